//! From a save to a running game.

use std::sync::Arc;

use daventry_formats::commands::Action;
use daventry_formats::inventory::Item;
use daventry_formats::{Flag, Kind, Var};
use daventry_loader::Game;

use super::file::File;
use super::globals::{self, ScriptHeader};
use super::logics::follows;
use super::opening::{after_opening, lasting_settings, written_palette};
use super::script::{self, ScriptEntry};
use super::transfer::Transfer;
use super::{ImportError, items, matching, objects};
use crate::state::{Address, State};
use crate::{Machine, PreparedGame};

/// A save has no state of chance.
const SEED: u32 = 1;
/// These describe the computer that restores, not the one that saved.
const COMPUTER: [Var; 4] = [Var::FREE_MEMORY, Var::COMPUTER, Var::VOICES, Var::MONITOR];

/// What a save holds.
pub(super) struct Saved {
    pub(super) description: String,
    /// With no scenery, no loads and the items where they start.
    pub(super) state: State,
    header: ScriptHeader,
    pub(super) items: Vec<Item>,
    pub(super) entries: Vec<ScriptEntry>,
    pub(super) starts: Vec<(u8, u16)>,
}

impl Saved {
    /// What the file lacks is taken from `state`.
    pub(super) fn read(file: &[u8], mut state: State, game: &Game) -> Result<Self, ImportError> {
        let File { description, layout, blocks } = File::parse(file)?;
        let mut header = ScriptHeader::default();
        globals::transfer(&mut Transfer::reading(blocks[0]), layout, &mut state, &mut header);
        state.stage.objects = objects::read(blocks[1])?;
        state.stage.unused.leave_room();
        Ok(Self {
            description: game.code_page.decode(description).trim().into(),
            items: items::read(blocks[2], game)?,
            entries: script::read(blocks[3], header.length)?,
            starts: script::read_starts(blocks[4]),
            state,
            header,
        })
    }
}

/// Restores a save as Sierra's interpreter does: logic 0 is about to start, with f12 set. Gives
/// the save's description too. One of another game is refused; see [`differences`] for the rest.
pub fn import(prepared: Arc<PreparedGame>, file: &[u8]) -> Result<(String, Machine), ImportError> {
    let mut machine = Machine::new(prepared, SEED);
    let (prepared, game) = (machine.prepared(), machine.game());
    let opened = after_opening(machine.clone());
    let mut saved = Saved::read(file, lasting_settings(&machine.state, &opened), game)?;
    matching::examine(&saved, prepared)?;

    let mut restored = Machine { state: saved.state.clone(), ..machine.clone() };
    replay(&mut restored, &saved);
    let State { memory, scripts, screen, speaker, .. } = &mut restored.state;
    saved.state.memory.items = items::rooms(&saved.items, game);
    *memory = saved.state.memory;
    COMPUTER.into_iter().for_each(|var| memory[var] = machine.var(var));
    memory[Flag::HAS_NOISE] = machine.flag(Flag::HAS_NOISE);
    screen.palette = written_palette(prepared, memory[Var::ROOM]).or(screen.palette);
    speaker.level = memory[Var::ATTENUATION];
    scripts.record_size = saved.header.capacity.min(u8::MAX.into()) as u8;
    for (logic, offset) in saved.starts {
        if let Ok(program) = prepared.program(logic)
            && scripts.is_loaded(Kind::Logic.id(logic))
            && scripts.scan_start(logic) == 0
            && follows(prepared, logic, offset, Action::SetScanStart)
        {
            scripts.scan_starts.push(Address { logic, offset, fingerprint: program.fingerprint });
        }
    }
    machine.state.trace = opened.trace;
    machine.adopt(restored, &mut ());
    Ok((saved.description, machine))
}

/// The signs that a save which [`import`] takes is from another build of the game, and so may not
/// play properly. Each is a clause, such as "view 3 has changed".
pub fn differences(prepared: &PreparedGame, file: &[u8]) -> Vec<String> {
    let saved = Saved::read(file, State::default(), prepared.game());
    saved.and_then(|saved| matching::examine(&saved, prepared)).unwrap_or_default()
}

fn replay(machine: &mut Machine, saved: &Saved) {
    let prepared = Arc::clone(machine.prepared());
    let has = |id| matching::has(prepared.game(), id);
    machine.state.memory[Flag::SCRIPT_PAUSED] = false;
    // A room that draws no picture goes on with the last room's, which only the header has.
    let ScriptHeader { picture, mark, .. } = saved.header;
    let draws = saved.entries.iter().any(|entry| matches!(entry, ScriptEntry::Draw(_)));
    if !draws && picture != 0 && has(Kind::Picture.id(picture)) {
        machine.run(&mut ()).repeat(ScriptEntry::Draw(picture));
        machine.state.scripts.loads.clear();
    }
    let mut length = 0;
    for &entry in &saved.entries {
        if !matches!(entry, ScriptEntry::Load(id) if !has(id)) {
            machine.run(&mut ()).repeat(entry);
        }
        length += entry.size();
        if length <= mark.into() {
            machine.state.scripts.mark = machine.state.scripts.loads.len() as u16;
        }
    }
    machine.run(&mut ()).fit_objects();
}
