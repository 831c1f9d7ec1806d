//! Rooms that load or draw more than Sierra's interpreter has space for.
//!
//! Only what one logic does on every way to a place is counted, so the true load is no smaller.

use std::collections::BTreeMap;

use daventry_analysis::{Cell, Source, Statement};
use daventry_formats::commands::Action;
use daventry_formats::{Flag, Kind, ResourceId};

use super::absent::is_load;
use super::{Context, Found};
use crate::Rule;

/// What 64 KiB leave beside the interpreter's own data, in the version that has least of that.
const HEAP: usize = 58_000;
const STACK: usize = 2560;
const OBJECT_ENTRY: usize = 43;
const DIRECTORY_ENTRY: usize = 3;
const USUAL_SCRIPT_SIZE: usize = 50;

/// What a logic has done so far.
#[derive(Clone, Default)]
struct Load {
    /// Each resource with its size, oldest first.
    resources: Vec<(ResourceId, usize)>,
    entries: usize,
}

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let (free, script_size) = (HEAP.saturating_sub(always_loaded(context)), script_size(context));
    for code in context.analysis.logics() {
        let logic = code.number;
        let own = if logic == 0 { 0 } else { size(context, Kind::Logic.id(logic)) };
        let mut loads = BTreeMap::<u16, Load>::new();
        let mut first_excesses = BTreeMap::new();
        for step in code.live().filter(|it| is_recorded(it)) {
            let before = code.dominators(step).find_map(|it| loads.get(&it.site.index));
            let mut load = before.cloned().unwrap_or_default();
            load.add(context, logic, step);
            let bytes = own + load.resources.iter().map(|&(_, size)| size).sum::<usize>();
            // The interpreter that AGI256 patches keeps its bitmaps elsewhere.
            if bytes > free && !context.game.extensions.bitmaps {
                let message = format!(
                    "by here the logic and what it loads take {bytes} bytes, and Sierra's \
                     interpreter has at most {free} free"
                );
                first_excesses.entry(Rule::DosMemory).or_insert((step.offset, message));
            }
            if let Some(size) = script_size.filter(|&size| load.entries > size) {
                let message = format!(
                    "by here loads and drawing take {} entries, and Sierra's interpreter stops \
                     after {size}; `script.size` sets more",
                    load.entries
                );
                first_excesses.entry(Rule::DosScript).or_insert((step.offset, message));
            }
            loads.insert(step.site.index, load);
        }
        for (rule, (offset, message)) in first_excesses {
            found.add(rule, logic, offset, message);
        }
    }
}

/// Whether Sierra's interpreter notes it for saves.
fn is_recorded(statement: &Statement) -> bool {
    use Action::{AddToPic, DiscardPic, DiscardView, DrawPic, OverlayPic, PopScript};
    let others = [DrawPic, OverlayPic, AddToPic, PopScript, DiscardPic, DiscardView];
    is_load(statement) || others.into_iter().any(|action| statement.is(action))
}

impl Load {
    fn add(&mut self, context: &Context<'_>, logic: u8, step: &Statement) {
        let Some((action, _)) = step.action() else { return };
        let id = step.resource().and_then(|(kind, value)| {
            context.analysis.evident(logic, value).only().map(|number| kind.id(number))
        });
        let place = self.resources.iter().position(|&(loaded, _)| Some(loaded) == id);
        match (action.plain_form(), id) {
            (Action::PopScript, _) => self.entries = 0,
            (Action::AddToPic, _) => self.entries += 4,
            (Action::DrawPic | Action::OverlayPic, _) => self.entries += 1,
            // A discard frees all that was loaded later too.
            (Action::DiscardPic | Action::DiscardView, _) => {
                self.resources.truncate(place.unwrap_or(0));
                self.entries += 1;
            }
            (_, Some(id)) if place.is_none() && id != Kind::Logic.id(logic) => {
                self.resources.push((id, size(context, id)));
                self.entries += 1;
            }
            _ => {}
        }
    }
}

fn size(context: &Context<'_>, id: ResourceId) -> usize {
    match context.checker.logics.get(&id.number).filter(|_| id.kind == Kind::Logic) {
        Some(script) => script.logic.stored_size(),
        None => context.game.record(id).map_or(0, |record| record.data.len()),
    }
}

fn always_loaded(context: &Context<'_>) -> usize {
    let game = context.game;
    let directory = |kind| game.listed(kind).last().map_or(0, usize::from) * DIRECTORY_ENTRY;
    let file = |name| game.loose_files.get(name).map_or(0, Vec::len);
    let objects = OBJECT_ENTRY * (usize::from(game.inventory.last_object) + 1);
    let files = Kind::ALL.map(directory).iter().sum::<usize>() + file("WORDS.TOK") + file("OBJECT");
    STACK + files + objects + size(context, Kind::Logic.id(0))
}

/// `None` if the game may pause the record, so that nothing can be counted.
fn script_size(context: &Context<'_>) -> Option<usize> {
    let mut writers = context.analysis.writers(Cell::Flag(Flag::SCRIPT_PAUSED.0));
    let pauses = writers.any(|(_, it)| it.cell().is_some() && it.source != Source::Number(0));
    let actions = context.analysis.statements().filter_map(Statement::action);
    let stated = actions.filter(|it| it.0 == Action::ScriptSize).map(|it| it.1[0]);
    (!pauses).then(|| stated.max().map_or(USUAL_SCRIPT_SIZE, usize::from))
}
