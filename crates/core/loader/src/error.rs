use daventry_disk::DiskError;
use daventry_formats::{DecodeError, ResourceId};

/// Why no game could be opened at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("it is {0}")]
    Foreign(&'static str),
    #[error("no AGI game is in it (a game has LOGDIR and VOL.0, or files like GRDIR and GRVOL.0)")]
    NoGame,
    #[error("it holds {} games; name one of them:\n  {}", .0.len(), .0.join("\n  "))]
    SeveralGames(Vec<String>),
    /// With what is wrong with it.
    #[error("{0}, so no logic can be found")]
    NoDirectory(String),
    #[error("{file} is damaged: {error}")]
    BadDirectory { file: String, error: DecodeError },
    #[error("{0} is larger than 4 MiB, the limit for one file of a game")]
    TooLarge(String),
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("{file} {why}; unpack the zip first")]
    Packed { file: String, why: String },
    #[error("it is a damaged or unsupported zip: {0}")]
    BadArchive(String),
    /// The image is not named again if it is the very file that was to be opened.
    #[error("{}{error}", .image.as_ref().map_or(String::new(), |image| format!("{image}: ")))]
    BadDisk { image: Option<String>, error: DiskError },
    /// With the disk that is missing.
    #[error("it is only a later part of a game; put {0}, in the same folder or zip")]
    NoFirstDisk(&'static str),
    #[error(
        "it holds too much to search for disks (256 images, 256 MiB or 4,096 files); name one image"
    )]
    ManyDisks,
    #[error("{file} cannot be used: {0}", file = crate::Manifest::FILE)]
    BadManifest(String),
}

/// Why one resource cannot be had.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ResourceError {
    #[error("the game has no {0}")]
    Absent(ResourceId),
    #[error("{id} is in {file}, which is missing")]
    MissingVolume { id: ResourceId, file: String },
    /// With what is known of the disk: its number, or a file on it.
    #[error("{id} is on {disk}, which is missing")]
    MissingDisk { id: ResourceId, disk: String },
    #[error("{id} cannot be read: {error}")]
    BadDisk { id: ResourceId, error: DiskError },
    /// The offset counts from the start of the volume.
    #[error("{id} cannot be read from {file}: {error}")]
    BadRecord { id: ResourceId, file: String, error: DecodeError },
    /// The offset counts from the start of the resource.
    #[error("{id} in {file} is damaged: {error}")]
    BadContent { id: ResourceId, file: String, error: DecodeError },
}

impl ResourceError {
    pub fn id(&self) -> ResourceId {
        match *self {
            Self::Absent(id)
            | Self::MissingVolume { id, .. }
            | Self::MissingDisk { id, .. }
            | Self::BadDisk { id, .. }
            | Self::BadRecord { id, .. }
            | Self::BadContent { id, .. } => id,
        }
    }
}
