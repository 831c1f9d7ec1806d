//! Finding again what a save leaves out: menus, and other settings that a game makes once.

use std::sync::Arc;

use daventry_formats::Kind;
use daventry_formats::commands::Action;

use super::logics::{actions, message};
use crate::state::{MenuBar, State, Wait};
use crate::text::fit;
use crate::{Input, Key, Machine, PreparedGame, TICKS_PER_SECOND};

/// How long a game's opening is played for, at most, to see it set up its menus.
const LONGEST_OPENING: u32 = 10 * TICKS_PER_SECOND;

/// Sierra's saves leave out what a game sets up once, because they are restored into a game that
/// has started. So this plays the opening, as far as the menus.
pub(super) fn after_opening(mut machine: Machine) -> State {
    let prepared = Arc::clone(machine.prepared());
    let written = written_menus(&prepared);
    for _ in 0..LONGEST_OPENING {
        if matches!(machine.state.wait, Some(Wait::Message { .. } | Wait::Prompt { .. })) {
            machine.input(Input::Press(Key::ENTER));
        }
        machine.tick(&mut ());
        if machine.is_between_cycles() && (machine.state.menu.submitted || written.is_none()) {
            break;
        }
    }
    // Which way round the game takes its volume is noted at the start of a tick.
    machine.tick(&mut ());
    if let Some(menus) = written.filter(|_| !machine.state.menu.submitted) {
        machine.state.menu = menus;
    }
    machine.state
}

/// A new game's state, with what its opening set up and a save does not hold.
pub(super) fn lasting_settings(new: &State, opened: &State) -> State {
    let mut state = new.clone();
    (state.menu.menus, state.menu.submitted) = (opened.menu.menus.clone(), opened.menu.submitted);
    state.keyboard.release_stops = opened.keyboard.release_stops;
    state.console.simple_name = opened.console.simple_name.clone();
    state.stage.band_base = opened.stage.band_base;
    state.screen.palette = opened.screen.palette;
    state.speaker.scale = opened.speaker.scale;
    state
}

/// The menus of the first logic that submits any, whatever its conditions. They serve a game that
/// sets them up only after the player has done something.
fn written_menus(prepared: &PreparedGame) -> Option<MenuBar> {
    let game = prepared.game();
    game.readable(Kind::Logic).find_map(|logic| {
        let mut bar = MenuBar::default();
        for (action, [number, controller, ..]) in actions(prepared, logic) {
            match action {
                Action::SetMenu => bar.add_menu(fit(message(game, logic, number))),
                Action::SetMenuItem => bar.add_item(fit(message(game, logic, number)), controller),
                Action::SubmitMenu => bar.submitted = true,
                _ => {}
            }
        }
        bar.submitted.then_some(bar)
    })
}

/// The first AGIPAL palette that a room's logic asks for, which is likely the one that it starts with.
pub(super) fn written_palette(prepared: &PreparedGame, room: u8) -> Option<u8> {
    let game = prepared.game();
    let shakes = actions(prepared, room).filter(|&(action, _)| action == Action::ShakeScreen);
    let mut counts = shakes.map(|(_, [count, ..])| count);
    counts.find(|&count| game.extensions.palettes && game.palette(count).is_some())
}
