//! Pictures, views and sounds, each made again only when its files have changed.

use std::collections::BTreeMap;

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Kind, ResourceId, encode};
use daventry_logic::Diagnostic;

use crate::Settings;
use crate::files::ProjectFiles;
use crate::layout::Form;
use crate::text::sheet::Sheet;
use crate::text::{picture, sound, view};

const WHITE: u8 = 15;

struct Art {
    path: String,
    file: Vec<u8>,
    sheet: Option<Vec<u8>>,
    /// After errors in the text, the bytes are of no use.
    data: Result<Vec<u8>, Diagnostic>,
    problems: Vec<Diagnostic>,
}

#[derive(Default)]
pub(crate) struct ArtCache {
    settings: Option<Settings>,
    made: BTreeMap<ResourceId, Art>,
}

impl ArtCache {
    pub fn make(
        &mut self,
        id: ResourceId,
        path: &str,
        files: &ProjectFiles,
        settings: &Settings,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        if self.settings.as_ref() != Some(settings) {
            *self = Self { settings: Some(settings.clone()), made: BTreeMap::new() };
        }
        let file = files.bytes(path)?;
        let sheet = match (id.kind, path.rsplit_once('.')) {
            (Kind::View, Some((stem, _))) => files.find(&format!("{stem}.png")),
            _ => None,
        };
        let sheet = sheet.map(|path| files.bytes(path)).transpose()?;
        let is_same = |it: &Art| (&*it.path, &*it.file, it.sheet.as_deref()) == (path, file, sheet);
        if !self.made.get(&id).is_some_and(is_same) {
            let mut problems = Vec::new();
            let data = encoded(id, path, sheet, files, settings, &mut problems);
            let (path, file, sheet) = (path.into(), file.into(), sheet.map(Vec::from));
            self.made.insert(id, Art { path, file, sheet, data, problems });
        }
        problems.extend_from_slice(&self.made[&id].problems);
        self.made[&id].data.clone()
    }
}

fn encoded(
    id: ResourceId,
    path: &str,
    sheet: Option<&[u8]>,
    files: &ProjectFiles,
    settings: &Settings,
    problems: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let data = match Form::of(id.kind, path) {
        Some(Form::Raw) | None => files.bytes(path)?.into(),
        Some(Form::Bitmap) => {
            bitmap(files.bytes(path)?).map_err(|cause| files.error(path, cause))?
        }
        Some(Form::Text) => {
            let source = files.source(path)?;
            if source.text().trim().is_empty() {
                problems.push(Diagnostic::warning(format!("{} is empty", source.name())));
            }
            let encoded = if id.kind == Kind::Sound {
                encode::sound(&sound::read(&source, problems))
            } else if id.kind == Kind::View {
                let view = view::read(&source, sheet, settings.code_page, problems);
                encode::view(&view, settings.profile.mirroring)
            } else {
                Ok(picture::read(&source, problems))
            };
            encoded.map_err(|error| files.error(path, error))?
        }
    };
    if data.len() > usize::from(u16::MAX) {
        return Err(
            files.error(path, format!("{id} takes {} bytes, and the limit is 65535", data.len()))
        );
    }
    Ok(data)
}

fn bitmap(png: &[u8]) -> Result<Vec<u8>, String> {
    let Sheet { width, height, pixels } = Sheet::decode(png, 0..=255)?;
    if (width, height) != (WIDTH, HEIGHT) {
        return Err(format!("an AGI256 picture is 160x168, and this is {width}x{height}"));
    }
    Ok(pixels.into_iter().map(|pixel| pixel.unwrap_or(WHITE)).collect())
}
