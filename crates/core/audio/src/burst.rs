//! Sampled sound, a tick at a time.

use daventry_formats::tune::{LOUDEST, Sample};

use crate::TICKS_PER_SECOND;
use crate::chord::quieter;

/// Levels in a tick: as near as can be to the 26,320 a second at which the IIgs reads them.
const LENGTH: usize = 440;
/// A sample at its loudest is as strong as three voices of the chip.
const GAIN: f32 = 0.5 / 128.0;

/// A tick's worth of a sample. It is a copy, so that a chord can be sent to another thread.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Burst {
    /// With the first level of the next tick.
    levels: [i8; LENGTH + 1],
    volume: u8,
}

impl Burst {
    pub(crate) fn of(sample: &Sample, tick: u32, attenuation: u8) -> Option<Self> {
        let level = |step: usize| {
            let steps = u128::from(tick) * LENGTH as u128 + step as u128;
            let index =
                steps * u128::from(sample.rate) / (LENGTH as u128 * u128::from(TICKS_PER_SECOND));
            let index = if sample.repeats { index % sample.levels.len() as u128 } else { index };
            sample.levels.get(usize::try_from(index).ok()?).copied()
        };
        level(0)?;
        let levels = std::array::from_fn(|step| level(step).unwrap_or(0));
        Some(Self { levels, volume: quieter(sample.volume, attenuation) })
    }

    /// Stretches it over the samples of a tick.
    pub(crate) fn mix(&self, samples: &mut [f32]) {
        let gain = GAIN * (f32::from(self.volume) / f32::from(LOUDEST)).powi(2);
        let count = samples.len();
        for (index, sample) in samples.iter_mut().enumerate() {
            let (step, rest) = (index * LENGTH / count, index * LENGTH % count);
            let (from, to) = (f32::from(self.levels[step]), f32::from(self.levels[step + 1]));
            *sample += gain * (from + (to - from) * rest as f32 / count as f32);
        }
    }
}
