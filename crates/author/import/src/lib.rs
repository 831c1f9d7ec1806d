//! Turns images and MIDI files into AGI resources, and says what had to be approximated.

mod art;
mod colours;
mod midi;
mod picture;
mod trace;
mod view;

pub use art::Art;
pub use midi::sound;
pub use picture::{Framing, ScreenImage, picture, screen};
pub use view::{Slicing, view};

/// A resource, and the ways in which it differs from its source.
#[derive(Debug, Clone)]
pub struct Imported<T> {
    pub resource: T,
    /// A sentence each. None if the import is exact.
    pub approximations: Vec<String>,
}

/// Why a file cannot be imported. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }
}
