//! One voice of the chip.

use crate::chord::{Voice, Wave};
use crate::edges::Edges;

/// A change of volume takes this long: too short to blur a note, too long to click.
const FADE_SECONDS: f32 = 0.003;
/// The length of the noise voice's shift register.
const BITS: u16 = 15;
/// Any value with its bits well mixed, so that white noise is white from its first moment.
const WHITE_SEED: u16 = 0x5A67;

#[derive(Debug, Clone, Default)]
pub(crate) struct Oscillator {
    /// Texas Instruments' chip and NCR's copy feed other bits back to make white noise.
    is_texas: bool,
    wave: Wave,
    /// The lowest bit is the output.
    register: u16,
    /// Samples from one shift of the register to the next.
    period: f64,
    until_shift: f64,
    edges: Edges,
    gain: f32,
    wanted_gain: f32,
    gain_step: f32,
}

impl Oscillator {
    /// The wave runs on through a change of pitch, and fades out at the pitch that it had.
    pub(crate) fn set(&mut self, voice: Option<Voice>, sample_rate: u32) {
        let gain = voice.map_or(0.0, |voice| 10_f32.powf(-0.1 * f32::from(voice.attenuation)));
        if gain != self.wanted_gain {
            self.wanted_gain = gain;
            self.gain_step = (gain - self.gain).abs() / (FADE_SECONDS * sample_rate as f32);
        }
        let Some(Voice { wave, millihertz, .. }) = voice else { return };
        if wave != self.wave {
            self.wave = wave;
            self.register = if wave == Wave::White { WHITE_SEED } else { 1 << (BITS - 1) };
        }
        let shifts_per_cycle = if wave == Wave::Square { 2.0 } else { 1.0 };
        self.period = 1000.0 * f64::from(sample_rate) / f64::from(millihertz) / shifts_per_cycle;
    }

    pub(crate) fn set_maker(&mut self, is_texas: bool) {
        self.is_texas = is_texas;
        // Each maker's register has a value that it never leaves, and that the other's passes.
        if self.wave == Wave::White {
            self.register = WHITE_SEED;
        }
    }

    pub(crate) fn is_quiet(&self) -> bool {
        self.gain == 0.0 && self.wanted_gain == 0.0
    }

    pub(crate) fn sample(&mut self) -> f32 {
        self.until_shift -= 1.0;
        while self.until_shift <= 0.0 {
            let level = self.shift();
            self.edges.jump(level, -self.until_shift);
            self.until_shift += self.period;
        }
        self.gain = self.wanted_gain.clamp(self.gain - self.gain_step, self.gain + self.gain_step);
        self.gain * self.edges.sample()
    }

    /// Gives the new level. Every wave averages zero, or a change of volume would thump.
    fn shift(&mut self) -> f32 {
        let bits = self.register;
        let (register, duty) = match self.wave {
            Wave::Square => (bits ^ 1, 0.5),
            Wave::Periodic => (bits >> 1 | (bits & 1) << (BITS - 1), 1.0 / f32::from(BITS)),
            Wave::White => {
                let feedback = if self.is_texas { bits ^ bits >> 1 } else { !(bits ^ bits >> 4) };
                (bits >> 1 | (feedback & 1) << (BITS - 1), 0.5)
            }
        };
        self.register = register;
        2.0 * (f32::from(register & 1) - duty)
    }
}
