//! Notes played on instruments: those of a SoundFont, or the built-in voice.

mod builtin;
mod font;
mod riff;

use std::fmt;

use daventry_formats::tune::MOST_VOICES;

use crate::TICKS_PER_SECOND;
use crate::chord::Held;
use builtin::BuiltIn;
pub use font::{BadSoundFont, SoundFont};

/// For this long after the last note, it may still be dying away.
const RING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Each voice plays one note at a time.
trait Instruments: Send + Sync {
    fn strike(&mut self, voice: usize, note: Held);
    fn set_volume(&mut self, voice: usize, volume: u8);
    fn release(&mut self, voice: usize);
    /// Adds to `samples`, and says whether it can go on.
    fn mix(&mut self, samples: &mut [f32]) -> bool;
}

/// Works out from each tick's held notes which to strike and which to let go.
pub(crate) struct Ensemble {
    sample_rate: u32,
    font: Option<SoundFont>,
    /// Made for the first note, and dropped when the last has died away.
    instruments: Option<Box<dyn Instruments>>,
    held: [Option<Held>; MOST_VOICES],
    quiet_for: u32,
}

impl Ensemble {
    pub(crate) fn new(sample_rate: u32, font: Option<SoundFont>) -> Self {
        Self { sample_rate, font, instruments: None, held: Default::default(), quiet_for: 0 }
    }

    pub(crate) fn set_font(&mut self, font: Option<SoundFont>) {
        if font != self.font {
            *self = Self::new(self.sample_rate, font);
        }
    }

    /// Adds one tick to `samples`.
    pub(crate) fn mix(&mut self, held: [Option<Held>; MOST_VOICES], samples: &mut [f32]) {
        if held.iter().any(Option::is_some) {
            self.quiet_for = 0;
            self.instruments.get_or_insert_with(|| {
                let from_font = self.font.as_ref().and_then(|it| it.instruments(self.sample_rate));
                from_font.unwrap_or_else(|| Box::new(BuiltIn::new(self.sample_rate)))
            });
        }
        let Some(instruments) = &mut self.instruments else { return };
        for (voice, (before, now)) in self.held.into_iter().zip(held).enumerate() {
            let identity = |note: Option<Held>| note.map(|note| Held { volume: 0, ..note });
            if identity(before) != identity(now) {
                instruments.release(voice);
                now.into_iter().for_each(|note| instruments.strike(voice, note));
            }
            now.into_iter().for_each(|note| instruments.set_volume(voice, note.volume));
        }
        self.held = held;
        self.quiet_for += 1;
        if !instruments.mix(samples) {
            self.set_font(None);
        } else if self.quiet_for > RING_TICKS {
            self.instruments = None;
        }
    }
}

/// The copy strikes afresh whatever is held.
impl Clone for Ensemble {
    fn clone(&self) -> Self {
        Self::new(self.sample_rate, self.font.clone())
    }
}

impl fmt::Debug for Ensemble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Ensemble").field("font", &self.font).finish_non_exhaustive()
    }
}
