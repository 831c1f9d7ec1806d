use serde::{Deserialize, Serialize};

/// Sierra's generator.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Random {
    pub(crate) state: u16,
    /// The original reads the BIOS clock whenever its state is zero. This stands in for it.
    pub(crate) clock: u16,
}

impl Random {
    const MULTIPLIER: u16 = 31821;
    /// Odd, so that the stand-in clock takes every value before it repeats.
    const CLOCK_STRIDE: u16 = 40503;

    pub(crate) fn new(seed: u32) -> Self {
        let (low, high) = (seed as u16, (seed >> 16) as u16);
        Self { state: low ^ high, clock: low }
    }

    pub(crate) fn byte(&mut self) -> u8 {
        if self.state == 0 {
            self.clock = self.clock.wrapping_add(Self::CLOCK_STRIDE);
            self.state = self.clock;
        }
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        let [low, high] = self.state.to_le_bytes();
        low ^ high
    }

    /// Draws remainders of `modulus` until one is `least` or more, which must be below it.
    pub(crate) fn at_least(&mut self, least: u8, modulus: u16) -> u8 {
        loop {
            let value = (u16::from(self.byte()) % modulus) as u8;
            if value >= least {
                return value;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_sierras() {
        let mut random = Random::new(1);
        assert_eq!([(); 10].map(|()| random.byte()), [50, 92, 122, 150, 204, 146, 104, 83, 4, 175]);
    }
}
