//! `daventry.toml`.

use std::collections::BTreeMap;
use std::fmt::Write;

use daventry_formats::container::Container;
use daventry_formats::inventory::Inventory;
use daventry_formats::{CodePage, InterpreterText, InterpreterTexts, TextKey};
use daventry_loader::{self as loader, Game, Manifest, Profile};
use daventry_logic::{Diagnostic, Severity, SourceFile};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

pub(crate) const FILE: &str = "daventry.toml";
const FORMAT: u32 = 1;
const USUAL_PREFIX: &str = "AG";
const USUAL_V3_PROFILE: &str = "3.002.149";
const USUAL_LAST_OBJECT: u8 = 16;

/// What a build must know beyond the resources.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    /// Builds with one id are one game, and share their saves.
    pub id: Option<String>,
    pub title: String,
    pub profile: Profile,
    pub container: Container,
    /// What a version 3 game's file names begin with.
    pub prefix: String,
    pub code_page: CodePage,
    pub key: TextKey,
    pub ending: Option<Ending>,
    pub texts: InterpreterTexts,
}

/// What tells the solver that the game is won.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// This flag is set. The name is as a logic would write it.
    Flag(String),
    Room(u8),
}

impl Ending {
    /// `None` for a flag that goes by a name, which only a build can look up.
    pub(crate) fn numbered(&self) -> Option<loader::Ending> {
        match self {
            Self::Flag(name) => name.strip_prefix('f')?.parse().ok().map(loader::Ending::Flag),
            Self::Room(room) => Some(loader::Ending::Room(*room)),
        }
    }
}

impl From<loader::Ending> for Ending {
    fn from(ending: loader::Ending) -> Self {
        match ending {
            loader::Ending::Flag(number) => Self::Flag(format!("f{number}")),
            loader::Ending::Room(room) => Self::Room(room),
        }
    }
}

#[derive(Deserialize)]
struct Version {
    format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    id: Option<String>,
    title: Option<String>,
    profile: Option<Spanned<String>>,
    container: Option<Spanned<String>>,
    prefix: Option<Spanned<String>>,
    code_page: Option<Spanned<u16>>,
    text_key: Option<Spanned<String>>,
    last_object: Option<u8>,
    encrypt_items: Option<bool>,
    ending: Option<Ending>,
    #[serde(default)]
    texts: BTreeMap<String, Spanned<String>>,
}

impl Settings {
    /// Those of a version 2 game, for Sierra's last interpreter of that kind.
    pub(crate) fn usual(title: &str) -> Self {
        Self {
            id: None,
            title: title.into(),
            profile: Profile::default(),
            container: Container::V2,
            prefix: USUAL_PREFIX.into(),
            code_page: CodePage::default(),
            key: TextKey::SIERRA,
            ending: None,
            texts: InterpreterTexts::default(),
        }
    }

    /// For a project that has no built game to tell the rest. Only version 3 has use for a prefix.
    pub(crate) fn for_interpreter(title: &str, profile: Profile, prefix: &str) -> Self {
        let mut settings = Self { profile, ..Self::usual(title) };
        if profile.name.starts_with("3.") {
            settings.container = Container::V3;
            if !prefix.is_empty() && is_prefix(prefix) {
                settings.prefix = prefix.to_ascii_uppercase();
            }
        }
        settings
    }

    pub(crate) fn of(game: &Game) -> Self {
        let is_kept = game.container == Container::V3 && is_prefix(&game.prefix);
        Self {
            id: game.id.clone(),
            title: game.title.clone(),
            profile: game.profile,
            container: game.container,
            prefix: if is_kept { game.prefix.clone() } else { USUAL_PREFIX.into() },
            code_page: game.code_page,
            key: game.key,
            ending: game.ending.map(Ending::from),
            texts: game.texts.clone(),
        }
    }

    /// For a source that is not Unicode. An editor's "ANSI" is never a DOS code page, so under those
    /// such a file has two readings.
    pub fn source_code_page(&self) -> Option<CodePage> {
        (self.code_page == CodePage::Windows1252).then_some(self.code_page)
    }

    pub(crate) fn manifest(&self) -> Manifest {
        Manifest {
            id: self.id.clone(),
            title: Some(self.title.clone()),
            profile: Some(self.profile.name.into()),
            text_key: Some(String::from_utf8_lossy(&self.key.0).into()),
            code_page: Some(self.code_page.number()),
            texts: self.texts.clone(),
            ending: self.ending.as_ref().and_then(Ending::numbered),
        }
    }

    /// The file also holds what OBJECT says apart from its items, which the `inventory` gives.
    pub(crate) fn text(&self, inventory: &Inventory) -> String {
        let mut file = format!("format = {FORMAT}\n");
        if let Some(id) = &self.id {
            _ = writeln!(file, "id = {} # saves go by this, so never change it", string(id));
        }
        _ = writeln!(file, "title = {}", string(&self.title));
        _ = writeln!(file, "profile = {}", string(self.profile.name));
        _ = writeln!(file, "container = {}", string(self.container.name()));
        if self.container == Container::V3 {
            _ = writeln!(file, "prefix = {}", string(&self.prefix));
        }
        _ = writeln!(file, "code_page = {}", self.code_page.number());
        if self.key != TextKey::SIERRA {
            _ = writeln!(file, "text_key = {}", string(&String::from_utf8_lossy(&self.key.0)));
        }
        match &self.ending {
            Some(Ending::Flag(name)) => _ = writeln!(file, "ending.flag = {}", string(name)),
            Some(Ending::Room(room)) => _ = writeln!(file, "ending.room = {room}"),
            None => {}
        }
        for (name, wording) in &self.texts.0 {
            if InterpreterText::from_name(name).is_some() {
                _ = writeln!(file, "texts.{name} = {}", string(wording));
            }
        }
        _ = writeln!(file, "last_object = {}", inventory.last_object);
        file + if inventory.encrypted { "" } else { "encrypt_items = false\n" }
    }
}

/// An OBJECT file as a project has it unless it says otherwise, with no items yet.
pub(crate) fn usual_inventory() -> Inventory {
    Inventory { last_object: USUAL_LAST_OBJECT, items: Vec::new(), encrypted: true }
}

/// An id that shows its title, and that the `salt` keeps apart from other games of that title.
pub(crate) fn make_id(title: &str, salt: u64) -> String {
    let words = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let stem: String = words.flat_map(|word| word.chars().chain(['-'])).take(40).collect();
    format!("{}{:08x}", stem.to_ascii_lowercase(), salt as u32)
}

fn string(text: &str) -> String {
    toml_writer::ToTomlValue::to_toml_value(&toml_writer::TomlStringBuilder::new(text).as_basic())
}

/// DOS allows eight characters before the dot, and `VOL` takes three. The others would make the
/// names of version 2's directories.
fn is_prefix(text: &str) -> bool {
    text.len() <= 5
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !["LOG", "PIC", "VIEW", "SND"].iter().any(|taken| taken.eq_ignore_ascii_case(text))
}

fn parse<T: DeserializeOwned>(source: &SourceFile) -> Result<T, Diagnostic> {
    toml::from_str(source.text()).map_err(|error| {
        Diagnostic::in_text(Severity::Error, source, error.span().unwrap_or(0..0), error.message())
    })
}

/// Puts a value that the file states in place of its default.
fn update<T, V>(
    source: &SourceFile,
    setting: &mut T,
    stated: Option<Spanned<V>>,
    convert: impl FnOnce(V) -> Result<T, String>,
) -> Result<(), Diagnostic> {
    let Some(stated) = stated else { return Ok(()) };
    let span = stated.span();
    *setting = convert(stated.into_inner())
        .map_err(|message| Diagnostic::in_text(Severity::Error, source, span, message))?;
    Ok(())
}

fn check_wording(name: &str, wording: &str, page: CodePage) -> Result<(), String> {
    let Some(text) = InterpreterText::from_name(name) else {
        let names: Vec<_> = InterpreterText::ALL.iter().map(|text| text.name()).collect();
        return Err(format!("the interpreter has no text {name:?}; it has {}", names.join(", ")));
    };
    page.encode(wording).map_err(|it| format!("code page {} has no {it:?}", page.number()))?;
    text.overflow(wording).map_or(Ok(()), Err)
}

pub(crate) fn read(source: &SourceFile, name: &str) -> Result<(Settings, Inventory), Diagnostic> {
    let Version { format } = parse(source)?;
    update(source, &mut (), Some(format), |format| match format {
        FORMAT => Ok(()),
        0 => Err(format!("the format is {FORMAT}")),
        _ => Err(format!("a project of format {format} needs a newer Daventry")),
    })?;
    let file: File = parse(source)?;
    let usual = Settings::usual(file.title.as_deref().unwrap_or(name));
    let mut it = Settings { id: file.id, ending: file.ending, ..usual };
    update(source, &mut it.container, file.container, |name| {
        let named = |container: &Container| container.name().eq_ignore_ascii_case(&name);
        let found = [Container::V2, Container::V3].into_iter().find(named);
        found.ok_or("the container is \"v2\" or \"v3\"".into())
    })?;
    if it.container == Container::V3 {
        it.profile = USUAL_V3_PROFILE.parse().unwrap_or(it.profile);
    }
    update(source, &mut it.profile, file.profile, |name| {
        name.parse::<Profile>().map_err(|error| error.to_string())
    })?;
    update(source, &mut it.prefix, file.prefix, |prefix| {
        let fitting = is_prefix(&prefix).then(|| prefix.to_ascii_uppercase());
        fitting.ok_or(
            "a prefix is up to five letters and digits, but not LOG, PIC, VIEW or SND".into(),
        )
    })?;
    update(source, &mut it.code_page, file.code_page, |number| {
        number.to_string().parse::<CodePage>().map_err(|error| error.to_string())
    })?;
    update(source, &mut it.key, file.text_key, |key| {
        let bytes = key.as_bytes().try_into().ok().filter(|_| key.is_ascii());
        bytes.map(TextKey).ok_or("the key is 11 ASCII characters".into())
    })?;
    for (name, wording) in file.texts {
        update(source, &mut (), Some(wording.clone()), |text| {
            check_wording(&name, &text, it.code_page)
        })?;
        it.texts.0.insert(name, wording.into_inner());
    }
    let mut inventory = usual_inventory();
    inventory.last_object = file.last_object.unwrap_or(inventory.last_object);
    inventory.encrypted = file.encrypt_items.unwrap_or(inventory.encrypted);
    Ok((it, inventory))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(text: &str) -> Result<(Settings, Inventory), String> {
        read(&SourceFile::new("toml", text), "folder").map_err(|problem| problem.summary())
    }

    #[test]
    fn every_setting_survives() {
        let given = Settings {
            id: Some(make_id("Où? The Moat", 0xBEEF)),
            title: "A \"moat\"\\\n\u{7f}é".into(),
            profile: "2.440".parse().unwrap(),
            container: Container::V3,
            prefix: "GR".into(),
            code_page: CodePage::Dos866,
            key: TextKey::AGDS,
            ending: Some(Ending::Flag("gameWon".into())),
            texts: InterpreterTexts([("sound-on".into(), "Звук".into())].into()),
        };
        assert_eq!(given.id.as_deref(), Some("o-the-moat-0000beef"));
        let inventory = Inventory { last_object: 30, ..Inventory::default() };
        assert_eq!(settings(&given.text(&inventory)), Ok((given, inventory)));
    }

    #[test]
    fn the_rest_has_defaults() {
        assert_eq!(settings("format = 1"), Ok((Settings::usual("folder"), usual_inventory())));
        assert_eq!(settings("format = 1\ncontainer = 'v3'").unwrap().0.profile.name, "3.002.149");
    }

    #[test]
    fn faults_name_their_line() {
        let error = |text| settings(text).unwrap_err();
        let later = "toml:2: a project of format 2 needs a newer Daventry";
        assert_eq!(error("new_key = 1\nformat = 2"), later);
        assert!(error("format = 1\ntitel = 'x'").starts_with("toml:2: unknown field `titel`"));
        assert!(error("format = 1\nprefix = '../'").starts_with("toml:2: a prefix is"));
        assert!(error("format = 1\ntexts.scor = 'x'").contains("no text \"scor\"; it has score, "));
        assert_eq!(error("format = 1\ntexts.score = 'ж'"), "toml:2: code page 437 has no 'ж'");
    }
}
