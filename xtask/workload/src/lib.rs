//! The work that the benchmarks time. `bench-baseline` builds this crate in earlier commits too, so
//! it uses only what the release has.

pub mod cpu;
mod pictures;
mod random_play;

pub use pictures::Pictures;
pub use random_play::RandomPlay;
