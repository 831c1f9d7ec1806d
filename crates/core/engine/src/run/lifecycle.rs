//! Starting, changing rooms, restarting, restoring and quitting.

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Flag, InterpreterText, Kind, USUAL_HORIZON, Var};
use daventry_graphics::Rect;

use super::Run;
use super::drawing::Layer;
use crate::Outcome;
use crate::dos::ScriptEntry;
use crate::screen::{Drawing, SCREEN};
use crate::state::{Address, EGO, Edge, Object, ObjectTable, Phase, Purpose, Speaker, State, Wait};

/// What changing rooms counts for against a tick's budget.
const ROOM_COST: u32 = 100;
const INPUT_LIMIT: u8 = 41;

impl Run<'_> {
    pub(crate) fn start(&mut self) {
        self.reset();
        self.state.memory[Flag::SOUND_ON] = true;
    }

    /// Strings, keys, menus, the screen and logic 0's scan start are left as they are.
    fn reset(&mut self) {
        let State { memory, stage, scripts, speaker, .. } = &mut *self.state;
        (memory.vars, memory.flags) = ([0; 256], [false; 256]);
        memory.items = self.game.inventory.items.iter().map(|item| item.room).collect();
        memory[Var::FREE_MEMORY] = u8::MAX;
        memory[Var::INPUT_LIMIT] = INPUT_LIMIT;
        let profile = &self.game.profile;
        memory[Var::COMPUTER] = profile.computer;
        memory[Var::MONITOR] = profile.monitor;
        memory[Var::VOICES] = if profile.has_voices { 3 } else { 1 };
        memory[Flag::HAS_NOISE] = profile.has_voices;
        memory[Flag::NEW_ROOM] = true;
        *stage = ObjectTable {
            horizon: stage.horizon,
            band_base: stage.band_base,
            ..ObjectTable::default()
        };
        *speaker = Speaker { is_waited_for: speaker.is_waited_for, ..Speaker::default() };
        scripts.unload_room();
        self.redraw(Layer::Frozen, &[]);
    }

    pub(super) fn new_room(&mut self, room: u8) {
        if self.require(self.game.logic(room)).is_none() {
            return;
        }
        self.spent += ROOM_COST;
        self.stop_sound();
        let State { memory, stage, scripts, keyboard, mouse, .. } = &mut *self.state;
        keyboard.queue.clear();
        (mouse.held, mouse.clicked) = (0, 0);
        scripts.unload_room();
        stage.objects.iter_mut().chain([&mut stage.unused]).for_each(Object::leave_room);
        (stage.player_steers, stage.block, stage.horizon) = (true, None, USUAL_HORIZON);

        let ego = &mut stage[EGO];
        match Edge::from_number(std::mem::take(&mut memory[Var::EGO_EDGE])) {
            Some(Edge::Top) => ego.y = HEIGHT as i16 - 1,
            Some(Edge::Right) => ego.x = self.game.profile.column_zero_is_edge.into(),
            Some(Edge::Bottom) => ego.y = i16::from(USUAL_HORIZON) + 1,
            Some(Edge::Left) => ego.x = WIDTH as i16 - i16::from(ego.width),
            None => {}
        }
        memory[Var::PREVIOUS_ROOM] = std::mem::replace(&mut memory[Var::ROOM], room);
        memory[Var::EGO_VIEW] = ego.view;
        memory[Var::FREE_MEMORY] = u8::MAX;
        memory[Flag::NEW_ROOM] = true;

        self.state.screen.scene.abandon_sprites(self.game);
        self.load(Kind::Logic.id(room));
        self.draw_status_line();
        self.draw_input_line();
        self.reenter();
        self.observer.room(room);
    }

    pub(super) fn ask_to_restart(&mut self) {
        self.stop_sound();
        if self.game.profile.restarts_at_once && self.state.memory[Flag::RESTART_AT_ONCE] {
            self.restart();
        } else {
            self.announce(&self.wording(InterpreterText::Restart), Purpose::Restart);
        }
    }

    pub(super) fn restart(&mut self) {
        self.cancel_line();
        let memory = &self.state.memory;
        let (sound_on, max_score) = (memory[Flag::SOUND_ON], memory[Var::MAX_SCORE]);
        self.reset();
        if self.game.profile.keeps_max_score {
            self.state.memory[Var::MAX_SCORE] = max_score;
        }
        self.state.memory[Flag::SOUND_ON] = sound_on;
        self.state.memory[Flag::RESTARTED] = true;
        self.observer.restart();
        self.state.menu.set_enabled(None, true);
        self.spent += ROOM_COST;
        self.reenter();
    }

    pub(super) fn ask_to_quit(&mut self, at_once: bool) {
        self.stop_sound();
        if at_once {
            self.state.outcome = Outcome::Quit;
        } else {
            self.announce(&self.wording(InterpreterText::Quit), Purpose::Quit);
        }
    }

    pub(super) fn pause(&mut self) {
        self.stop_sound();
        self.announce(&self.wording(InterpreterText::Paused), Purpose::Pause);
    }

    /// What Sierra's saves leave out carries on from before: chance, the last line, held keys.
    pub(crate) fn adopt(&mut self, mut saved: State) {
        let now = &*self.state;
        saved.screen.succeed(&now.screen);
        saved.random = now.random;
        saved.mouse = now.mouse;
        saved.speaker.is_waited_for = now.speaker.is_waited_for;
        saved.trace = now.trace.clone();
        saved.keyboard.queue = now.keyboard.queue.clone();
        saved.keyboard.held = now.keyboard.held;
        saved.console.last_line = now.console.last_line.clone();
        (saved.wait, saved.outcome) = (None, Outcome::Running);
        *self.state = saved;

        self.stop_sound();
        self.state.console.line.clear();
        self.state.menu.set_enabled(None, true);
        self.state.memory[Flag::RESTORED] = true;
        self.state.screen.picture_shown = true;
        self.redraw(Layer::Frozen, &[]);
        self.redraw_screen();
        self.reenter();
        self.observer.room(self.state.memory[Var::ROOM]);
    }

    /// Does again something that the room of one of Sierra's saves did.
    pub(crate) fn repeat(&mut self, entry: ScriptEntry) {
        match entry {
            ScriptEntry::Load(id) => self.load(id),
            ScriptEntry::Discard(id) => self.discard(id),
            ScriptEntry::Draw(number) => self.draw_picture(Drawing::Picture { number }),
            ScriptEntry::Overlay(number) => self.draw_picture(Drawing::Overlay { number }),
            ScriptEntry::Add(operands) => self.add_to_picture(operands),
        }
    }

    /// Gives each object on the screen a cel that this build has, and that cel's size.
    pub(crate) fn fit_objects(&mut self) {
        for number in self.state.stage.numbers() {
            if self.state.stage[number].is_shown() {
                self.set_view(number, self.state.stage[number].view);
            }
        }
    }

    /// Makes a state that was just read agree with this game, which may be another build.
    pub(crate) fn fit_to_game(&mut self) {
        let (prepared, game) = (self.prepared, self.game);
        let State { memory, scripts, screen, stage, .. } = &mut *self.state;
        screen.scene.replay(game);
        stage.objects.truncate(256);
        memory.items.truncate(game.inventory.items.len());
        memory
            .items
            .extend(game.inventory.items.iter().skip(memory.items.len()).map(|item| item.room));

        let still_holds = |place: &Address| {
            prepared.program(place.logic).is_ok_and(|now| now.fingerprint == place.fingerprint)
        };
        scripts.scan_starts.retain(still_holds);
        if !scripts.calls.iter().all(|call| still_holds(&call.place)) {
            scripts.calls.clear();
            scripts.phase = Phase::Resting;
            // What faulted may be what was mended.
            self.state.outcome = Outcome::Running;
            if self.state.wait.take().is_some() {
                self.redraw_screen();
            }
        }
    }

    pub(crate) fn redraw_picture(&mut self) {
        let State { screen, console, wait, .. } = &mut *self.state;
        if screen.follows_scene()
            && !matches!(wait, Some(Wait::Inventory { .. } | Wait::PriorityScreen))
        {
            let Rect { left, top, right, bottom } = console.window.unwrap_or_default();
            let around = [
                Rect { bottom: top, ..SCREEN },
                Rect { top: bottom, ..SCREEN },
                Rect { right: left, ..SCREEN },
                Rect { left: right, ..SCREEN },
            ];
            around.into_iter().for_each(|area| screen.uncover(area));
        }
    }
}
