//! Band-limited edges. A wave that jumps between two samples would alias, so each jump is spread
//! over its neighbours as the step response of a low-pass filter.

use std::f64::consts::PI;
use std::sync::LazyLock;

/// How many samples an edge is spread over. The output is late by half as many.
const WIDTH: usize = 32;
/// Table entries for each sample.
const PHASES: usize = 64;
/// As a share of the sample rate. The filter has all but closed by one half.
const CUTOFF: f64 = 0.42;

/// A filtered step, rising from 0 to 1: the running sum of a sinc under a Blackman window.
static STEP: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut sum = 0.0;
    let mut sums = vec![0.0];
    sums.extend((0..WIDTH * PHASES).map(|index| {
        let time = (index as f64 + 0.5) / PHASES as f64 - WIDTH as f64 / 2.0;
        let turn = 2.0 * PI * time / WIDTH as f64;
        let window = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
        sum += window * (2.0 * PI * CUTOFF * time).sin() / time;
        sum
    }));
    sums.iter().map(|partial| (partial / sum) as f32).collect()
});

/// A signal that is flat between its edges.
#[derive(Debug, Clone, Default)]
pub(crate) struct Edges {
    level: f32,
    /// How far each coming sample falls short of `level`, as a ring.
    shortfall: [f32; WIDTH],
    next: usize,
}

impl Edges {
    /// Moves to `level` at `ago`, from 0 to 1 samples, before the next sample.
    pub(crate) fn jump(&mut self, level: f32, ago: f64) {
        let height = level - std::mem::replace(&mut self.level, level);
        if height == 0.0 {
            return;
        }
        let position = ago as f32 * PHASES as f32;
        let phase = (position as usize).min(PHASES - 1);
        let between = position - phase as f32;
        for (ahead, pair) in STEP[phase..].windows(2).step_by(PHASES).enumerate() {
            let risen = pair[0] + (pair[1] - pair[0]) * between;
            self.shortfall[(self.next + ahead) % WIDTH] += height * (1.0 - risen);
        }
    }

    pub(crate) fn sample(&mut self) -> f32 {
        let shortfall = std::mem::take(&mut self.shortfall[self.next]);
        self.next = (self.next + 1) % WIDTH;
        self.level - shortfall
    }
}
