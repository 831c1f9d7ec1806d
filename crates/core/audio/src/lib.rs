//! Notes to samples, as each [`Device`] would play them. It knows no sound card.
//!
//! A [`Cue`] names a moment in a sound, and gives the [`Chord`] that is played for that tick.
//! A [`Synth`] turns chords into samples. Cues need not follow one another, so a game can be
//! restored or rewound in the middle of a tune.

mod burst;
mod chord;
mod cue;
mod device;
mod edges;
mod envelope;
mod midi;
mod oscillator;
mod synth;

pub use chord::Chord;
pub use cue::Cue;
pub use device::{Device, UnknownDevice};
pub use midi::{BadSoundFont, SoundFont};
pub use synth::{Synth, render};

/// Notes are timed in sixtieths of a second.
pub const TICKS_PER_SECOND: u32 = 60;
