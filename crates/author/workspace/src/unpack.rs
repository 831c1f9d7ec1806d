//! From a game to a project that builds it again.

use std::error::Error;

use daventry_formats::inventory::Inventory;
use daventry_formats::logic::Logic;
use daventry_formats::picture::WIDTH;
use daventry_formats::sound::Sound;
use daventry_formats::view::View;
use daventry_formats::words::{EXTENDED_FILE, Vocabulary};
use daventry_formats::{Kind, ResourceId, encode};
use daventry_loader::{Game, MemoryFiles, Picture, fingerprint};
use daventry_logic::{Environment, decompile};

use crate::layout::{COPIED, OBJECT, RAW, WORDS, path_of, text_extension};
use crate::link::in_clear;
use crate::text::{items, picture_text, sheet, sound_text, view_source, words};
use crate::{Diagnostic, Settings, settings};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unpacked {
    pub files: MemoryFiles,
    /// An error is something that is missing from the files; a warning, something kept as bytes.
    pub problems: Vec<Diagnostic>,
}

pub fn unpack(game: &Game) -> Unpacked {
    let mut unpacked = Unpacked { files: MemoryFiles::new(), problems: Vec::new() };
    unpacked.add_loose_files(game);
    let environment = Environment::for_decompiling(game);
    for id in game.resource_ids() {
        let Ok(record) = game.record(id) else { continue };
        if let Err(cause) = unpacked.add_resource(game, id, &environment) {
            let path = path_of(id, RAW);
            unpacked.warn_of_bytes(&id.to_string(), &path, &*cause);
            unpacked.files.insert(path, in_clear(id.kind, record, game.key));
        }
    }
    unpacked
}

impl Unpacked {
    fn warn_of_bytes(&mut self, what: &str, path: &str, cause: &dyn Error) {
        let message = format!("{what} cannot be read ({cause}), and is kept as it is in {path}");
        self.problems.push(Diagnostic::warning(message));
    }

    fn add_loose_files(&mut self, game: &Game) {
        let mut inventory = settings::usual_inventory();
        let mut damaged = Vec::new();
        for (name, file) in &game.loose_files {
            let text = match name.as_str() {
                WORDS => words_file(file, game),
                EXTENDED_FILE if game.file_problem(name).is_none() => continue,
                OBJECT => Inventory::decode(file, game.key).map_err(Into::into).and_then(|found| {
                    encode::inventory(&found, game.key)?;
                    inventory = found;
                    Ok(Some((items::FILE, items::items_text(&inventory.items, game.code_page))))
                }),
                _ => Ok(None),
            };
            let path = format!("{COPIED}{name}");
            if let Err(cause) = &text {
                self.warn_of_bytes(name, &path, &**cause);
                damaged.push(format!("{name} is damaged"));
            }
            match text {
                Ok(Some((path, text))) => self.files.insert(path.into(), text.into()),
                _ => self.files.insert(path, file.clone()),
            };
        }
        let is_kept = |problem: &String| damaged.iter().any(|start| problem.starts_with(start));
        let lost = game.problems().into_iter().filter(|problem| !is_kept(problem));
        self.problems.extend(lost.map(Diagnostic::error));

        let mut settings = Settings::of(game);
        settings.id.get_or_insert_with(|| settings::make_id(&game.title, salt(game)));
        self.files.insert(settings::FILE.into(), settings.text(&inventory).into());
    }

    /// Fails where the source could not be built again.
    fn add_resource(
        &mut self,
        game: &Game,
        id: ResourceId,
        environment: &Environment,
    ) -> Result<(), Box<dyn Error>> {
        let record = game.record(id)?;
        let text = match id.kind {
            Kind::Logic => {
                let logic = Logic::from_record(record, game.key)?;
                encode::logic(&logic)?;
                decompile(id.number, &logic, environment)?
            }
            Kind::Picture => match game.picture(id.number)? {
                Picture::Vector(data) => picture_text(data),
                Picture::Bitmap(pixels) => {
                    self.files.insert(path_of(id, "png"), sheet::encode(WIDTH, pixels, 256, None));
                    return Ok(());
                }
            },
            Kind::View => {
                let view = View::decode(&record.data, game.profile.mirroring)?;
                if might_overflow(&view) {
                    encode::view(&view, game.profile.mirroring)?;
                }
                let source = view_source(&view, game.code_page)?;
                self.files.insert(path_of(id, "png"), source.sheet);
                source.text
            }
            // Another machine's sounds have no text form.
            Kind::Sound if game.tune(id.number).is_some() => {
                self.files.insert(path_of(id, RAW), record.data.clone());
                return Ok(());
            }
            Kind::Sound => {
                let sound = Sound::decode(&record.data)?;
                encode::sound(&sound)?;
                sound_text(&sound)
            }
        };
        // The build takes a file with nothing at all in it for an accident.
        let text = if text.is_empty() && id.kind != Kind::Logic {
            format!("# This {} is blank.\n", id.kind.name())
        } else {
            text
        };
        self.files.insert(path_of(id, text_extension(id.kind)), text.into());
        Ok(())
    }
}

/// Cels that share their bytes are built apart. This counts a byte for every pixel, and is quicker
/// than encoding them.
fn might_overflow(view: &View) -> bool {
    let cels = view.loops.iter().flat_map(|each| &each.cels);
    let rows: usize = cels.map(|cel| 5 + cel.pixels.len() + usize::from(cel.height)).sum();
    let description = view.description.as_ref().map_or(0, Vec::len);
    6 + 3 * view.loops.len() + rows + description > usize::from(u16::MAX)
}

type TextFile = Option<(&'static str, String)>;

fn words_file(file: &[u8], game: &Game) -> Result<TextFile, Box<dyn Error>> {
    Vocabulary::decode(file)?;
    encode::word_files(game.vocabulary.words(), game.code_page)?;
    Ok(Some((words::FILE, words::words_text(&game.vocabulary))))
}

/// The same for each unpacking of one game, and quick to find: the lengths of its resources.
fn salt(game: &Game) -> u64 {
    let ids = game.resource_ids();
    let lengths = ids.map(|id| game.record(id).map_or(0, |record| record.data.len() as u16));
    fingerprint(&lengths.flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}
