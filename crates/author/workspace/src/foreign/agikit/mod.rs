//! agikit's projects, which have a file for everything and no volumes.

mod picture;

use std::collections::BTreeMap;

use daventry_formats::Kind;
use daventry_formats::inventory::{Inventory, Item};
use daventry_formats::words::{Group, Vocabulary, Word};
use daventry_logic::{Diagnostic, Severity, SourceFile};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::assets::Assets;
use super::sources::number_between;
use super::wag::interpreter;
use crate::Settings;
use crate::files::ProjectFiles;

pub(super) const FILE: &str = "agikit-project.json";
pub(super) const LOGICS: &str = "src/logic/";
const WORDS: &str = "src/words.txt";
const ITEMS: &str = "src/object.json";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    agi_version: Option<Version>,
    game_id: Option<String>,
}

#[derive(Deserialize)]
struct Version {
    major: u8,
    minor: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Items {
    max_animated_objects: u8,
    objects: Vec<ListedItem>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedItem {
    name: String,
    starting_room_number: u8,
}

pub(super) fn settings(files: &ProjectFiles, name: &str) -> Result<Settings, Diagnostic> {
    let Project { agi_version, game_id } = json(&files.source(FILE)?)?;
    let version = agi_version.map(|Version { major, minor }| match major {
        3 => format!("3.{minor:06}"),
        _ => format!("{major}.{minor:03}"),
    });
    let profile = version.map(|it| interpreter(&it).map_err(|error| files.error(FILE, error)));
    let (profile, id) = (profile.transpose()?.unwrap_or_default(), game_id.unwrap_or_default());
    Ok(Settings::for_interpreter(name, profile, &id))
}

/// Gives the path of each logic's source.
pub(super) fn read(
    files: &ProjectFiles,
    assets: &mut Assets,
) -> Result<BTreeMap<u8, String>, Diagnostic> {
    let vocabulary = words(&files.source(WORDS)?, &mut assets.game.warnings);
    assets.set_words(files, WORDS, vocabulary)?;
    let inventory = items(files, &assets.game.settings)?;
    assets.set_items(files, ITEMS, inventory)?;
    let mut logics = BTreeMap::new();
    for path in files.paths() {
        let number = |name| number_between(&format!("src/{name}/"), path, &format!(".agi{name}"));
        logics.extend(number("logic").map(|number| (number, path.into())));
        if let Some(number) = number("pic") {
            assets.add(Kind::Picture.id(number), path, picture::read(files, path));
        }
        for kind in [Kind::View, Kind::Sound] {
            if let Some(number) = number(kind.name()) {
                assets.add(kind.id(number), path, files.bytes(path).map(Vec::from));
            }
        }
    }
    Ok(logics)
}

fn json<T: DeserializeOwned>(source: &SourceFile) -> Result<T, Diagnostic> {
    serde_json::from_str(source.text()).map_err(|error| {
        let line = source.line(error.line().max(1)).unwrap_or_default();
        Diagnostic::in_text(Severity::Error, source, line, error)
    })
}

fn items(files: &ProjectFiles, settings: &Settings) -> Result<Inventory, Diagnostic> {
    let Items { max_animated_objects, objects } = json(&files.source(ITEMS)?)?;
    let page = settings.code_page;
    let items = objects.into_iter().map(|ListedItem { name, starting_room_number: room }| {
        let bytes = name.chars().map(|it| page.encode_char(it)).collect::<Option<_>>();
        let lacking =
            || files.error(ITEMS, format!("code page {} cannot spell {name:?}", page.number()));
        Ok(Item { name: bytes.ok_or_else(lacking)?, room })
    });
    let items = items.collect::<Result<_, Diagnostic>>()?;
    Ok(Inventory { last_object: max_animated_objects, items, encrypted: true })
}

/// A line is such as `2: look see "look at"`.
fn words(source: &SourceFile, problems: &mut Vec<Diagnostic>) -> Vocabulary {
    let mut words = Vec::new();
    for line in (1..).map_while(|line| source.line(line)) {
        let text = source.text()[line.clone()].trim();
        let entry =
            text.split_once(':').and_then(|(group, rest)| Some((group.trim().parse().ok()?, rest)));
        match entry {
            Some((group, rest)) if rest.matches('"').count() % 2 == 0 => {
                let pieces = rest.split('"').zip([false, true].into_iter().cycle());
                let texts = pieces.flat_map(|(piece, is_quoted)| {
                    piece.split(move |it: char| !is_quoted && it.is_whitespace())
                });
                let texts = texts.filter(|text| !text.is_empty());
                words.extend(texts.map(|text| Word { text: text.into(), group: Group(group) }));
            }
            _ if text.is_empty() => {}
            _ => {
                let message = "expected a group and its words, such as `2: look \"look at\"`";
                problems.push(Diagnostic::in_text(Severity::Error, source, line, message));
            }
        }
    }
    Vocabulary::new(words)
}
