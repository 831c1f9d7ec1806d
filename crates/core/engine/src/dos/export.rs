//! From a running game to a save.

use daventry_formats::commands::Action;
use daventry_formats::{Kind, ResourceId};
use daventry_loader::Picture;

use super::file::{self, SaveVersion};
use super::globals::{self, ScriptHeader};
use super::logics::follows;
use super::script::{self, ScriptEntry};
use super::transfer::Transfer;
use super::{ExportError, items, matching, objects};
use crate::state::State;
use crate::{Machine, Outcome};

/// The script's size in a game that does not use `script.size`.
const USUAL_CAPACITY: usize = 50;

/// A save for the version of Sierra's interpreter that the game's profile names. The description
/// is cut to 30 characters.
///
/// Such a save starts logic 0 afresh, so it can be made only between cycles or at `save.game`.
pub fn export(machine: &Machine, description: &str) -> Result<Vec<u8>, ExportError> {
    let game = machine.game();
    let version = SaveVersion::of(&game.profile).ok_or(ExportError::OtherPlatform)?;
    check_moment(machine)?;
    let room = version.layout.strings;
    if let Some(slot) = (room..=u8::MAX).find(|&it| !machine.state.memory.string(it).is_empty()) {
        return Err(ExportError::TooManyStrings { slot, room });
    }
    let mut state = machine.state.clone();
    // Sierra's interpreter stops a sound before it saves, or the game would wait for it for ever.
    if let Some(playing) = state.speaker.playing {
        state.memory[playing.done] = true;
    }
    let mut lasting = script::lasting(&state);
    lasting.retain(|&id| matching::has(game, id));
    let (script, mut header) = write_script(machine, &lasting)?;

    let mut globals = vec![0; version.layout.length];
    globals::transfer(
        &mut Transfer::writing(&mut globals),
        version.layout,
        &mut state,
        &mut header,
    );
    let items = items::write(&state.memory.items, version.encrypts_items, game)?;
    let count = usize::from(game.inventory.last_object) + usize::from(!version.counts_objects);
    let objects = objects::write(&state.stage, count, game)?;
    let blocks = [globals, objects, items, script, script::write_starts(&state, &lasting)];

    let encode = |character| game.code_page.encode_char(character).filter(|&byte| byte >= b' ');
    let description: Vec<_> = description.chars().map(|it| encode(it).unwrap_or(b'?')).collect();
    // The interpreter takes a slot with no description for an empty one.
    let description = if description.is_empty() { b"Daventry" } else { &description[..] };
    Ok(file::assemble(description, &blocks[..version.blocks]))
}

/// What Sierra's interpreter calls the file of a slot from 1 to 12, such as `KQ1SG.1`.
pub fn file_name(machine: &Machine, slot: u8) -> String {
    let id = machine.state.scripts.game_id.iter().filter(|byte| byte.is_ascii_alphanumeric());
    format!("{}SG.{slot}", String::from_iter(id.map(|&byte| char::from(byte.to_ascii_uppercase()))))
}

fn check_moment(machine: &Machine) -> Result<(), ExportError> {
    let State { outcome, scripts, screen, .. } = &machine.state;
    if *outcome != Outcome::Running {
        return Err(ExportError::Ended);
    }
    match scripts.calls.last().map(|call| call.place) {
        Some(at) if follows(machine.prepared(), at.logic, at.offset, Action::SaveGame) => Ok(()),
        Some(at) => Err(ExportError::InLogic(at.logic)),
        None if screen.text_mode => Err(ExportError::TextScreen),
        None => Ok(()),
    }
}

fn write_script(
    machine: &Machine,
    lasting: &[ResourceId],
) -> Result<(Vec<u8>, ScriptHeader), ExportError> {
    let State { scripts, screen, .. } = &machine.state;
    let capacity = Some(scripts.record_size.into()).filter(|&size| size != 0);
    let capacity = capacity.unwrap_or(USUAL_CAPACITY);
    let entries = script::compose(&screen.scene.drawings, lasting);
    let mut pictures =
        entries.iter().filter_map(|it| it.needs()).filter(|it| it.kind == Kind::Picture);
    if pictures.any(|id| matches!(machine.game().picture(id.number), Ok(Picture::Bitmap(_)))) {
        return Err(ExportError::Bitmap);
    }
    let mut block = script::write(&entries);
    let length = block.len() / 2;
    if length > capacity || screen.scene.flattened.is_some() {
        return Err(ExportError::ScriptFull(capacity));
    }
    block.resize(2 * capacity, 0);

    // `pop.script` is to forget the loads since `push.script`, and nothing else.
    let later = scripts.loads.get(scripts.mark.into()..).unwrap_or_default();
    let is_later =
        |entry: &&ScriptEntry| later.iter().any(|load| **entry == ScriptEntry::Load(load.id));
    let mark = if scripts.mark == 0 {
        0
    } else {
        length - entries.iter().rev().take_while(is_later).count()
    };
    let picture = entries.iter().find_map(|entry| match *entry {
        ScriptEntry::Draw(number) => Some(number),
        _ => None,
    });
    let [capacity, length, mark] = [capacity, length, mark].map(|count| count as u16);
    Ok((block, ScriptHeader { picture: picture.unwrap_or(0), capacity, length, mark }))
}
