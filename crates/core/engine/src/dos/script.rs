//! The fourth block, the script; and the fifth, which says where each loaded logic starts.

use daventry_formats::commands::Operands;
use daventry_formats::{Kind, ResourceId};

use super::ImportError;
use super::file::SCRIPT;
use crate::screen::Drawing;
use crate::state::{Load, State};

/// The kinds of resource, by the code of the entry that loads one.
const LOADS: [Kind; 4] = [Kind::Logic, Kind::View, Kind::Picture, Kind::Sound];
const DRAW: u8 = 4;
const ADD: u8 = 5;
const DISCARD_PICTURE: u8 = 6;
const DISCARD_VIEW: u8 = 7;
const OVERLAY: u8 = 8;
/// `script.size` takes a byte.
const MOST_ENTRIES: u16 = 255;
const END_OF_LOGICS: u16 = 0xFFFF;

/// Something that a room did, and that restoring does again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScriptEntry {
    Load(ResourceId),
    /// Only pictures and views.
    Discard(ResourceId),
    Draw(u8),
    Overlay(u8),
    /// With the operands of `add.to.pic`.
    Add(Operands),
}

impl ScriptEntry {
    /// How many pairs of bytes it takes.
    pub(super) fn size(&self) -> usize {
        if matches!(self, Self::Add(_)) { 4 } else { 1 }
    }

    /// What it draws.
    pub(super) fn needs(self) -> Option<ResourceId> {
        match self {
            Self::Draw(number) | Self::Overlay(number) => Some(Kind::Picture.id(number)),
            Self::Add([view, ..]) => Some(Kind::View.id(view)),
            Self::Load(_) | Self::Discard(_) => None,
        }
    }

    fn of(mark: &Drawing) -> Self {
        match *mark {
            Drawing::Picture { number } => Self::Draw(number),
            Drawing::Overlay { number } => Self::Overlay(number),
            Drawing::Cel { placed, base, .. } => {
                let (x, y, priority) = (placed.x as u8, placed.y as u8, placed.priority.0);
                Self::Add([placed.view, placed.loop_number, placed.cel, x, y, priority, base])
            }
        }
    }
}

/// Reads the first `length` pairs of bytes.
pub(super) fn read(block: &[u8], length: u16) -> Result<Vec<ScriptEntry>, ImportError> {
    let used = block.get(..2 * usize::from(length)).filter(|_| length <= MOST_ENTRIES);
    let mut rest = used.ok_or(ImportError::Damaged(SCRIPT))?;
    let mut entries = Vec::new();
    while !rest.is_empty() {
        let entry = match *rest {
            [kind @ ..DRAW, number, ..] => ScriptEntry::Load(LOADS[usize::from(kind)].id(number)),
            [DRAW, number, ..] => ScriptEntry::Draw(number),
            [ADD, _, view, loop_number, cel, x, y, both, ..] => {
                ScriptEntry::Add([view, loop_number, cel, x, y, both & 15, both >> 4])
            }
            [DISCARD_PICTURE, number, ..] => ScriptEntry::Discard(Kind::Picture.id(number)),
            [DISCARD_VIEW, number, ..] => ScriptEntry::Discard(Kind::View.id(number)),
            [OVERLAY, number, ..] => ScriptEntry::Overlay(number),
            _ => return Err(ImportError::Damaged(SCRIPT)),
        };
        entries.push(entry);
        rest = &rest[2 * entry.size()..];
    }
    Ok(entries)
}

pub(super) fn write(entries: &[ScriptEntry]) -> Vec<u8> {
    let mut block = Vec::new();
    for &entry in entries {
        match entry {
            ScriptEntry::Load(ResourceId { kind, number }) => {
                block
                    .extend([LOADS.iter().take_while(|&&each| each != kind).count() as u8, number]);
            }
            ScriptEntry::Discard(ResourceId { kind: Kind::View, number }) => {
                block.extend([DISCARD_VIEW, number]);
            }
            ScriptEntry::Discard(picture) => block.extend([DISCARD_PICTURE, picture.number]),
            ScriptEntry::Draw(number) => block.extend([DRAW, number]),
            ScriptEntry::Overlay(number) => block.extend([OVERLAY, number]),
            ScriptEntry::Add([view, loop_number, cel, x, y, priority, margin]) => {
                block.extend([ADD, 0, view, loop_number, cel, x, y, margin << 4 | priority & 15]);
            }
        }
    }
    block
}

/// What must be loaded after a restore: what the room recorded, and what its objects show.
pub(super) fn lasting(state: &State) -> Vec<ResourceId> {
    let objects = || state.stage.objects.iter().filter(|object| object.animated && object.has_view);
    let is_used = |id| objects().any(|object| Kind::View.id(object.view) == id);
    let loads = state.scripts.loads.iter().filter(|load| load.recorded || is_used(load.id));
    let mut lasting: Vec<_> = loads.map(|&Load { id, .. }| id).collect();
    for view in objects().filter(|object| object.drawn).map(|object| Kind::View.id(object.view)) {
        if !lasting.contains(&view) {
            lasting.push(view);
        }
    }
    lasting
}

/// A script that draws `drawings` and leaves `lasting` loaded in that order.
///
/// The room's own script is not kept, as it has much that makes no difference. Sierra's memory is a
/// small stack, so what does not last is discarded soon, and nothing that lasts is loaded over it.
pub(super) fn compose(drawings: &[Drawing], lasting: &[ResourceId]) -> Vec<ScriptEntry> {
    let drawings: Vec<_> = drawings.iter().map(ScriptEntry::of).collect();
    let is_needed =
        |id, from: usize| drawings[from..].iter().any(|entry| entry.needs() == Some(id));
    let needed = lasting.iter().rposition(|&id| is_needed(id, 0)).map_or(0, |last| last + 1);
    let (early, late) = lasting.split_at(needed);
    let mut entries: Vec<_> = early.iter().copied().map(ScriptEntry::Load).collect();
    let mut borrowed = Vec::<ResourceId>::new();
    for (index, &drawing) in drawings.iter().enumerate() {
        if let Some(id) = drawing.needs().filter(|id| !early.contains(id) && !borrowed.contains(id))
        {
            borrowed.push(id);
            entries.push(ScriptEntry::Load(id));
        }
        entries.push(drawing);
        let kept = borrowed.iter().rposition(|&id| is_needed(id, index + 1));
        let done = borrowed.split_off(kept.map_or(0, |last| last + 1));
        // Discarding one takes all the later ones of its kind with it.
        let firsts = done.iter().enumerate().rev();
        let firsts =
            firsts.filter(|&(at, id)| done[..at].iter().all(|other| other.kind != id.kind));
        entries.extend(firsts.map(|(_, &id)| ScriptEntry::Discard(id)));
    }
    entries.extend(late.iter().copied().map(ScriptEntry::Load));
    entries
}

/// Each logic that does not start at its top, with the offset at which it does.
pub(super) fn read_starts(block: &[u8]) -> Vec<(u8, u16)> {
    // The first record only heads the list.
    let records = block.as_chunks::<4>().0.iter().skip(1).take(256);
    let starts = records.map_while(|&[logic, high, offset @ ..]| {
        (high == 0).then_some((logic, u16::from_le_bytes(offset)))
    });
    starts.filter(|&(_, offset)| offset != 0).collect()
}

pub(super) fn write_starts(state: &State, lasting: &[ResourceId]) -> Vec<u8> {
    let logics = lasting.iter().filter(|id| id.kind == Kind::Logic).map(|id| id.number);
    let starts = [0].into_iter().chain(logics);
    let starts = starts.map(|logic| [logic.into(), state.scripts.scan_start(logic)]);
    let records = [[0, 0]].into_iter().chain(starts).chain([[END_OF_LOGICS, 0]]);
    records.flatten().flat_map(u16::to_le_bytes).collect()
}
