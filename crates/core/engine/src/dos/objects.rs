//! The second block: a record for each screen object.

use daventry_formats::Direction;
use daventry_loader::Game;

use super::file::OBJECTS;
use super::transfer::Transfer;
use super::{ExportError, ImportError};
use crate::state::{Cycling, Motion, Object, ObjectTable};

const RECORD_LENGTH: usize = 43;
const MOTIONS: [Motion; 4] = [Motion::Normal, Motion::Wander, Motion::Follow, Motion::MoveTo];
const CYCLINGS: [Cycling; 4] =
    [Cycling::Forward, Cycling::ToLast, Cycling::ToFirst, Cycling::Backward];
/// No command puts an object further out than this.
const FARTHEST: i16 = 400;

pub(super) fn read(block: &[u8]) -> Result<Vec<Object>, ImportError> {
    let (records, rest) = block.as_chunks::<RECORD_LENGTH>();
    if !rest.is_empty() || records.len() > 256 {
        return Err(ImportError::Damaged(OBJECTS));
    }
    let read_one = |record: &[u8; RECORD_LENGTH]| {
        let mut object = Object::default();
        transfer(&mut Transfer::reading(record), &mut object, 0, [0; 2]);
        (object.shown_width, object.shown_height) = (object.width, object.height);
        object.has_view |= object.drawn;
        object
    };
    Ok(records.iter().map(read_one).collect())
}

pub(super) fn write(
    stage: &ObjectTable,
    count: usize,
    game: &Game,
) -> Result<Vec<u8>, ExportError> {
    if let Some(number) = stage.numbers().skip(count).find(|&number| stage[number].is_shown()) {
        return Err(ExportError::TooManyObjects(number));
    }
    let mut block = vec![0; count * RECORD_LENGTH];
    for (number, record) in (0..=u8::MAX).zip(block.chunks_exact_mut(RECORD_LENGTH)) {
        let mut object = stage[number];
        let view = game.view(object.view).ok().filter(|_| object.has_view);
        let loops = view.map_or(&[][..], |view| &view.loops);
        let cels = loops.get(usize::from(object.loop_number)).map_or(0, |each| each.cels.len());
        let counts = [loops.len() as u8, cels as u8];
        transfer(&mut Transfer::writing(record), &mut object, number, counts);
    }
    Ok(block)
}

/// The number, the counts of loops and cels, and the pointers are worked out again on restoring.
fn transfer(record: &mut Transfer<'_>, object: &mut Object, mut number: u8, mut counts: [u8; 2]) {
    record.byte(&mut object.step_time);
    record.byte(&mut object.step_countdown);
    record.byte(&mut number);
    coordinate(record, &mut object.x);
    coordinate(record, &mut object.y);
    record.byte(&mut object.view);
    // The pointer to the view, which a new room clears.
    record.switch(&mut object.has_view);
    record.byte(&mut object.loop_number);
    record.byte(&mut counts[0]);
    record.skip(2);
    record.byte(&mut object.cel);
    record.byte(&mut counts[1]);
    record.switch(&mut { object.has_view });
    record.skip(4);
    coordinate(record, &mut object.previous_x);
    coordinate(record, &mut object.previous_y);
    record.small(&mut object.width);
    record.small(&mut object.height);
    record.byte(&mut object.step_size);
    record.byte(&mut object.cycle_time);
    record.byte(&mut object.cycle_countdown);
    let mut direction = object.direction.number();
    record.byte(&mut direction);
    object.direction = Direction::from_number(direction);
    record.choice(&mut object.motion, &MOTIONS);
    record.choice(&mut object.cycling, &CYCLINGS);
    record.byte(&mut object.priority.0);
    options(record, object);
    record.bytes(&mut object.parameters);
}

fn coordinate(record: &mut Transfer<'_>, field: &mut i16) {
    let mut word = field.cast_unsigned();
    record.word(&mut word);
    *field = word.cast_signed().clamp(-FARTHEST, FARTHEST);
}

fn options(record: &mut Transfer<'_>, object: &mut Object) {
    // From the lowest bit.
    let options = [
        &mut object.drawn,
        &mut object.ignores_blocks,
        &mut object.fixed_priority,
        &mut object.ignores_horizon,
        &mut object.updating,
        &mut object.cycles,
        &mut object.animated,
        // The block has stopped it, which nothing reads.
        &mut false,
        &mut object.needs_water,
        &mut object.ignores_objects,
        &mut object.repositioned,
        &mut object.needs_land,
        &mut object.holds_cel,
        &mut object.fixed_loop,
        &mut object.stuck,
    ];
    let mut bits = options.iter().rfold(0, |bits, option| bits << 1 | u16::from(**option));
    record.word(&mut bits);
    (0..).zip(options).for_each(|(index, option)| *option = bits >> index & 1 != 0);
}
