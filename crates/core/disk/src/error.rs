use crate::{EarlyEdition, LARGEST_IMAGE, MOST_ENTRIES};

/// Why a disk, or one file on it, cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DiskError {
    #[error("it is larger than {} MiB, the limit for a disk image", LARGEST_IMAGE >> 20)]
    TooLarge,
    #[error("the disk has more than {MOST_ENTRIES} files and folders")]
    TooManyEntries,
    #[error("the disk has neither a known file system nor an AGI game")]
    NoFileSystem,
    /// With what the image is, and what can be done about it.
    #[error("it is {0}")]
    Unsupported(&'static str),
    #[error("it is {0}")]
    Early(EarlyEdition),
    #[error("the image is cut short, or a table points past its end")]
    PastEnd,
    #[error("track {track}, sector {sector} of the disk is unreadable")]
    BadSector { track: usize, sector: usize },
    /// With the table that has the loop.
    #[error("the disk is damaged: {0} goes round in a loop")]
    Loop(&'static str),
    #[error("the disk is damaged: its tables name the same sectors over and over")]
    CrossLinked,
    #[error("the disk is damaged: {0}")]
    Damaged(&'static str),
}
