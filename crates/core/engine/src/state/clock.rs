use daventry_formats::Var;
use serde::{Deserialize, Serialize};

use super::Memory;

/// The timer behind the game's clock and pacing beats on every third tick.
pub(crate) const TICKS_PER_BEAT: u8 = 3;
const BEATS_PER_SECOND: u8 = 20;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Ticks since the last beat.
    pub(crate) ticks: u8,
    /// Beats into this second.
    pub(crate) beats: u8,
    /// Beats since the last cycle began.
    #[serde(rename = "rested")]
    pub(crate) beats_since_cycle: u8,
    /// For how many more cycles text just written counts as unread.
    #[serde(rename = "unread for", default, skip_serializing_if = "crate::save::is_default")]
    pub(crate) unread_for: u8,
    /// Ticks for which the game stands still so that it can be read.
    #[serde(default, skip_serializing_if = "crate::save::is_default")]
    pub(crate) reading: u8,
}

impl Clock {
    pub(crate) fn tick(&mut self, memory: &mut Memory) {
        if !count_to(&mut self.ticks, TICKS_PER_BEAT) {
            return;
        }
        self.beats_since_cycle = self.beats_since_cycle.saturating_add(1);
        if !count_to(&mut self.beats, BEATS_PER_SECOND) {
            return;
        }
        memory[Var::SECONDS] = memory[Var::SECONDS].wrapping_add(1);
        // Each is checked whether or not the one before carried, as a script may have set it.
        for (unit, limit, next) in [
            (Var::SECONDS, 60, Var::MINUTES),
            (Var::MINUTES, 60, Var::HOURS),
            (Var::HOURS, 24, Var::DAYS),
        ] {
            if memory[unit] >= limit {
                memory[unit] = 0;
                memory[next] = memory[next].wrapping_add(1);
            }
        }
    }
}

/// Counts one up, and says whether that reached the limit and so went back to zero.
fn count_to(counter: &mut u8, limit: u8) -> bool {
    *counter = if *counter < limit - 1 { *counter + 1 } else { 0 };
    *counter == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_out_of_range_roll_over() {
        for (before, after) in [([80, 80, 30, 7], [0, 0, 0, 8]), ([0, 60, 0, 0], [1, 0, 1, 0])] {
            let (mut clock, mut memory) = (Clock::default(), Memory::default());
            memory.vars[11..15].copy_from_slice(&before);
            (0..60).for_each(|_| clock.tick(&mut memory));
            assert_eq!(memory.vars[11..15], after);
        }
    }
}
