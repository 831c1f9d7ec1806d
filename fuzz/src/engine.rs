//! Any logics, under any input. A game that is saved half way and restored must end as the
//! original does.
//!
//! The first part of an input is the interpreter and then the player's events. Each later part is a
//! kind, a number and a resource, which is laid over a small game.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use daventry_engine::monitor::{Display, Monitor};
use daventry_engine::{Button, Frame, Input, Key, Machine, PreparedGame, Request, Slot};
use daventry_formats::container::Container;
use daventry_formats::encode::{self, Storing};
use daventry_formats::logic::Logic;
use daventry_formats::{Direction, Kind, ResourceId, TextKey};
use daventry_loader::{Game, load};
use daventry_player::Record;

use crate::{Samples, parts, pick, profile, profile_byte, starter_game};

const MOST_EVENTS: usize = 48;
const MOST_RESOURCES: usize = 24;
/// Kinds 0 to 3 are those of [`Kind::ALL`], where a logic is only its code.
const MESSAGES: u8 = 4;
/// Resources with numbers below this are there without being given.
const STOCK: u8 = 4;

static STARTER: LazyLock<Game> = LazyLock::new(|| load(&mut starter_game(), "", None).unwrap());

pub fn check(input: &[u8]) {
    let mut parts = parts::split(input);
    let Some([version, events @ ..]) = parts.next() else { return };
    let Some(game) = assemble(*version, parts) else { return };
    let mut machine = Machine::new(Arc::new(PreparedGame::new(game)), 1);
    machine.set_strict(*version >= 0xF0);
    let events = events.as_chunks().0;
    let events = &events[..events.len().min(MOST_EVENTS)];
    let (early, late) = events.split_at(events.len() / 2);
    play(&mut machine, early);
    // Other displays and saving cost more than all the rest, so only some inputs get them.
    if input.len() % 16 == 1 {
        Monitor::new(pick(Display::ALL, (input.len() / 16) as u8)).show(&machine);
    }
    if !input.len().is_multiple_of(4) {
        return play(&mut machine, late);
    }
    let mut restored = Machine::restore(Arc::clone(machine.prepared()), &machine.save()).unwrap();
    restored.set_strict(*version >= 0xF0);
    play(&mut machine, late);
    play(&mut restored, late);
    assert!(machine.save() == restored.save(), "a restored game went another way");
}

fn assemble<'a>(version: u8, parts: impl Iterator<Item = &'a [u8]>) -> Option<Game> {
    let mut resources = BTreeMap::<ResourceId, Vec<u8>>::new();
    for (kind, model) in [(Kind::Picture, 1), (Kind::View, 0), (Kind::Sound, 1)] {
        let data = &STARTER.record(kind.id(model)).unwrap().data;
        resources.extend((0..STOCK).map(|number| (kind.id(number), data.clone())));
    }
    let mut logics = BTreeMap::<u8, Logic>::new();
    for part in parts.take(MOST_RESOURCES) {
        match *part {
            [0, number, ref code @ ..] => logics.entry(number).or_default().code = code.into(),
            [MESSAGES, number, ref text @ ..] => {
                let messages = text.split(|&byte| byte == 0).map(|text| Some(text.into()));
                logics.entry(number).or_default().messages = messages.collect();
            }
            [kind @ 1..MESSAGES, number, ref data @ ..] => {
                resources.insert(pick(&Kind::ALL, kind).id(number), data.into());
            }
            _ => {}
        }
    }
    for (number, logic) in logics {
        resources.insert(Kind::Logic.id(number), encode::logic(&logic).ok()?);
    }
    let storing = Storing { container: Container::V2, prefix: "", key: TextKey::SIERRA };
    let mut files = encode::volumes(&resources, storing).ok()?;
    files.extend(STARTER.loose_files.clone());
    load(&mut files, "", Some(profile(version))).ok()
}

/// Each event is followed by a tick. The game's own Save has one slot, which lasts for this call.
pub(crate) fn play(machine: &mut Machine, events: &[[u8; 2]]) {
    let mut record = Record::new(machine.game().code_page);
    let mut saved = machine.clone();
    for &[kind, value] in events {
        send(machine, kind, value);
        machine.tick(&mut record);
        match machine.take_request() {
            Some(Request::ListSlots) => {
                let slot = Slot { number: 1, ..Default::default() };
                machine.offer_slots(vec![slot], &mut record);
            }
            Some(Request::Save { .. }) => saved = machine.clone(),
            Some(Request::Restore { .. }) => machine.adopt(saved.clone(), &mut record),
            None => {}
        }
        machine.sound().map(|cue| cue.chord());
    }
    machine.input_line();
    machine.render(&mut Frame::default());
}

fn send(machine: &mut Machine, kind: u8, value: u8) {
    let towards = Key::towards(Direction::from_number(value % 9));
    let button = pick(&[Button::Left, Button::Right, Button::Middle], value);
    machine.input(match kind % 10 {
        1 => Input::Press(Key::ENTER),
        2 => Input::Press(Key::ESCAPE),
        3 => Input::Press(Key::character(value)),
        4 => Input::Press(Key::scan(value)),
        5 => Input::Press(towards),
        6 => Input::Release(towards),
        7 => Input::Pointer { x: u16::from(value) * 2, y: kind.into() },
        8 => Input::Button { button, down: kind < 0x80 },
        _ => return,
    });
}

/// Some waiting, then a word, a walk and a visit to the menu.
pub(crate) const USUAL_EVENTS: &[u8] =
    b"\0\0\0\0\0\0\x01\0\0\0\x03l\x03o\x03o\x03k\x01\0\0\0\0\0\x01\0\x05\x03\0\0\0\0\
      \x06\x03\x02\0\0\0\0\0\x05\x05\x01\0\0\0\0\0\x01\0\x03a\x01\0\0\0";

pub fn seeds(samples: &Samples) -> Vec<Vec<u8>> {
    let seed = |game: &Game| {
        let mut parts = vec![[&[profile_byte(game)], USUAL_EVENTS].concat()];
        for number in game.readable(Kind::Logic) {
            let Ok(logic) = game.logic(number) else { continue };
            let texts = logic.messages.iter().map(|text| text.clone().unwrap_or_default());
            parts.push([&[0, number], &logic.code[..]].concat());
            parts.push([vec![MESSAGES, number], Vec::from_iter(texts).join(&0)].concat());
        }
        for kind in [Kind::Picture, Kind::View, Kind::Sound] {
            for number in game.readable(kind) {
                let data = &game.record(kind.id(number)).unwrap().data;
                parts.push([&[kind as u8, number], &data[..]].concat());
            }
        }
        parts::join(parts)
    };
    samples.games.iter().chain([&*STARTER]).map(seed).collect()
}
