//! Resources as files that other programs open.

mod midi;
mod pictures;
mod selection;
mod sounds;
mod text;
mod views;

use daventry_audio::{Device, SoundFont};
use daventry_formats::Kind;
use daventry_graphics::Palette;
use daventry_loader::{Game, ResourceError};
use rayon::prelude::*;

use selection::Part;
pub use selection::{BadSelection, Selection};
pub(crate) use sounds::MOST_TICKS;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Everything, if this is empty.
    pub only: Vec<Selection>,
    /// One image pixel for each AGI pixel, instead of two side by side.
    pub native: bool,
    /// Adds GIFs of pictures drawing themselves, and of loops.
    pub animate: bool,
    /// Adds both screens redrawn from their vectors, at each of these multiples of their size.
    pub redraw: Vec<u8>,
    /// For visual screens and views. Priority screens keep the EGA's colours.
    pub palette: Palette,
    /// What plays the sounds into their WAV files.
    pub device: Device,
    pub sound_font: Option<SoundFont>,
}

impl Options {
    fn pixel_width(&self) -> usize {
        if self.native { 1 } else { 2 }
    }
}

/// What came of one resource.
#[derive(Debug, Clone, Default)]
pub struct Exported {
    /// Paths, with `/` between folders, and contents.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<String>,
    /// Why there are no files, or what they lack.
    pub error: Option<String>,
}

impl Exported {
    fn add(&mut self, path: String, content: impl Into<Vec<u8>>) {
        self.files.push((path, content.into()));
    }
}

pub struct Export<'a> {
    game: &'a Game,
    options: &'a Options,
    parts: Vec<Part>,
}

impl<'a> Export<'a> {
    /// In the order of [`Kind::ALL`].
    pub const FOLDERS: [&'static str; 4] = ["messages", "pictures", "views", "sounds"];
    pub const ITEMS: &'static str = "items.txt";

    pub fn new(game: &'a Game, options: &'a Options) -> Self {
        Self { game, options, parts: selection::parts(game, &options.only) }
    }

    /// The same, for only the resources that might have a file among `paths`.
    pub fn near(&self, paths: &[String]) -> Self {
        let is_near = |part: &Part| {
            let start = match part {
                Part::Items => Self::ITEMS.into(),
                Part::Resource(id) => {
                    format!("{}/{:03}.", Self::FOLDERS[id.kind as usize], id.number)
                }
            };
            paths.iter().any(|path| path.to_lowercase().starts_with(&start))
        };
        Self { parts: self.parts.iter().copied().filter(is_near).collect(), ..*self }
    }

    /// The damage that hides from the export which resources there are.
    pub fn missing_directories(&self) -> Vec<String> {
        let kinds = Kind::ALL.into_iter().filter(|&kind| selection::has(&self.options.only, kind));
        let mut problems = Vec::from_iter(kinds.filter_map(|it| self.game.directory_problem(it)));
        problems.dedup();
        problems.into_iter().map(Into::into).collect()
    }

    /// How many outputs [`Self::run`] makes.
    pub fn steps(&self) -> usize {
        self.parts.len()
    }

    /// Hands over each output as it is made, from several threads, until `store` fails. What
    /// `store` gives back comes in the order of the resources.
    pub fn run<T: Send, E: Send>(
        &self,
        store: impl Fn(Exported) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let failed = |error: String| Exported { error: Some(error), ..Exported::default() };
        let parts = self.parts.par_iter().with_max_len(1);
        parts.map(|&part| store(self.make(part).unwrap_or_else(failed))).collect()
    }

    fn make(&self, part: Part) -> Result<Exported, String> {
        let Self { game, options, .. } = *self;
        let Part::Resource(id) = part else { return text::items(game) };
        let output = match id.kind {
            Kind::Logic => text::messages(game, id.number),
            Kind::Picture => pictures::export(game, id.number, options),
            Kind::View => views::export(game, id.number, options),
            Kind::Sound => sounds::export(game, id.number, options),
        };
        output.map_err(|error: ResourceError| error.to_string())
    }
}
