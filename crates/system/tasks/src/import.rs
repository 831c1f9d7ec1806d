//! Images and MIDI files as a project's sources, within what a game can hold.

use std::path::Path;

use anyhow::{Context, ensure};
use daventry_formats::view::{Mirroring, View};
use daventry_formats::{CodePage, encode};
use daventry_host::read_limited;
use daventry_import::{Imported, ScreenImage};
use daventry_workspace::text::{ViewSource, view_source};

/// The most that a volume's record can hold.
const MOST_BYTES: usize = 0xFFFF;
const LARGEST_INPUT: usize = 64 << 20;

pub fn import_file<T>(
    path: &Path,
    convert: impl FnOnce(&[u8]) -> Result<Imported<T>, daventry_import::Error>,
) -> anyhow::Result<Imported<T>> {
    let file = read_limited(path, LARGEST_INPUT);
    let file = file.with_context(|| format!("cannot read {}", path.display()))?;
    convert(&file).with_context(|| cannot_import(path))
}

/// The drawing commands for the screens that came of the image at `path`.
pub fn picture_data(
    path: &Path,
    visual: &ScreenImage,
    priority: Option<&ScreenImage>,
) -> anyhow::Result<Vec<u8>> {
    let data = daventry_import::picture(visual, priority);
    ensure!(
        data.len() <= MOST_BYTES,
        "{}: it takes {} bytes to draw, and a picture holds {MOST_BYTES}; use less dithering or noise",
        cannot_import(path),
        data.len()
    );
    Ok(data)
}

/// The text and the sheet of the view that came of the image at `path`.
pub fn view_files(path: &Path, view: &View) -> anyhow::Result<ViewSource> {
    encode::view(view, Mirroring::InCels).with_context(|| cannot_import(path))?;
    Ok(view_source(view, CodePage::default())?)
}

fn cannot_import(path: &Path) -> String {
    format!("cannot import {}", path.display())
}
