//! Measures what each device plays.

mod chip;
mod devices;
mod fonts;
mod measure;
mod tunes;
