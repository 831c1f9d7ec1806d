use std::time::{Duration, Instant};

use daventry_audio::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall, such as a suspended computer, the lost time is not made up.
const MOST_TICKS_AT_ONCE: u32 = 6;

/// Says when the game's ticks are due.
pub(crate) struct Clock {
    pub(crate) next_tick: Instant,
}

impl Clock {
    /// How many ticks to run now.
    pub(crate) fn take_due(&mut self, now: Instant) -> u32 {
        let mut due = 0;
        while self.next_tick <= now {
            due += 1;
            self.next_tick = if due < MOST_TICKS_AT_ONCE { self.next_tick } else { now } + TICK;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_waking_keeps_time_and_a_stall_is_forgiven() {
        let start = Instant::now();
        let mut clock = Clock { next_tick: start };
        let mut due = |milliseconds| clock.take_due(start + Duration::from_millis(milliseconds));
        assert_eq!((0..10_000).step_by(37).map(&mut due).sum::<u32>(), 600);
        assert_eq!([60_000, 60_001, 60_017].map(due), [MOST_TICKS_AT_ONCE, 0, 1]);
    }
}
