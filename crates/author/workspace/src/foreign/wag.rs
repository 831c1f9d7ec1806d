//! WinAGI's game file: sections in brackets, with lines of `Key = value`, or WinAGI 1's records.

use std::collections::BTreeMap;

use daventry_formats::{CodePage, Kind, ResourceId, decode_text};
use daventry_loader::{Profile, UnknownProfile};
use daventry_logic::Language;

use crate::files::ProjectFiles;
use crate::{Diagnostic, Settings};

/// What WinAGI calls a game that has been given no id.
const DEFAULT_ID: &str = "AGI";
/// WinAGI 1 ends its file with this many bytes, such as `WINAGI v1.0` and spaces.
const SIGNATURE_LENGTH: usize = 16;
/// The codes of WinAGI 1's records that later versions have as keys of `[General]`.
const GENERAL_CODES: [(u8, &str); 5] =
    [(131, "gameid"), (132, "interpreter"), (134, "gameversion"), (135, "about"), (137, "resdir")];
/// Those of its records about one resource.
const RESOURCE_CODES: [(u8, Kind); 4] =
    [(192, Kind::Logic), (208, Kind::Picture), (224, Kind::Sound), (240, Kind::View)];
/// The property of a resource that is its id.
const ID_PROPERTY: u8 = 0;

#[derive(Debug, Default)]
pub(crate) struct Wag {
    /// The `[General]` section, by key in lower case.
    general: BTreeMap<String, String>,
    /// The resources that have been given an id.
    pub ids: BTreeMap<ResourceId, String>,
    pub profile: Option<Profile>,
    pub code_page: Option<CodePage>,
    /// Whether WinAGI 1 wrote it.
    pub is_binary: bool,
}

impl Wag {
    /// Of several, it is the one named after the folder, or else the first.
    pub fn find(
        files: &ProjectFiles,
        name: &str,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Option<Self>, Diagnostic> {
        let all: Vec<_> =
            files.paths().filter(|path| !path.contains('/') && is_wag(path)).collect();
        let Some(path) = files.find(&format!("{name}.wag")).or(all.first().copied()) else {
            return Ok(None);
        };
        let shown = files.shown(path);
        let mut warn = |what: String| problems.push(Diagnostic::warning(format!("{shown} {what}")));
        if all.len() > 1 {
            warn(format!("is used, of the {} .wag files in its folder", all.len()));
        }
        let file = files.bytes(path)?;
        let read = |page| Self::parse(&decode_text(file, Some(page)).unwrap_or_default());
        let mut wag = match file.split_last_chunk::<SIGNATURE_LENGTH>() {
            Some((records, signature)) if signature.starts_with(b"WINAGI v1") => {
                Self::from_records(records)
                    .ok_or_else(|| files.error(path, "one of its records runs past its end"))?
            }
            // The text names its own code page.
            _ => read(read(CodePage::default()).stated_code_page().unwrap_or_default()),
        };
        if wag.general.is_empty() && !wag.is_binary {
            warn("has no [General] section, so the ids of resources are not known".into());
        }
        wag.profile = wag.get("interpreter").and_then(|version| {
            let unknown = |_| warn(format!("names the unknown interpreter {version:?}"));
            interpreter(version).map_err(unknown).ok()
        });
        let page = wag.get("codepage").map(str::parse::<CodePage>).transpose();
        wag.code_page = page.map_err(|error| Diagnostic::error(format!("{shown}: {error}")))?;
        Ok(Some(wag))
    }

    /// Each record is a code, a property, a resource's number, a length and that much text.
    fn from_records(mut records: &[u8]) -> Option<Self> {
        let mut wag = Self { is_binary: true, ..Self::default() };
        while !records.is_empty() {
            let (&[code, property, number, low, high], rest) = records.split_first_chunk()?;
            let value;
            (value, records) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
            let text = decode_text(value, Some(CodePage::Windows1252)).unwrap_or_default();
            if let Some(&(_, key)) = GENERAL_CODES.iter().find(|(it, _)| *it == code) {
                wag.general.insert(key.into(), text.replace('\n', "\\n"));
            } else if let Some(&(_, kind)) = RESOURCE_CODES.iter().find(|(it, _)| *it == code)
                && property == ID_PROPERTY
                && !text.is_empty()
            {
                wag.ids.insert(kind.id(number), text);
            }
        }
        Some(wag)
    }

    fn parse(text: &str) -> Self {
        let mut wag = Self::default();
        let mut section = String::new();
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';'])) {
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                section = name.trim().to_ascii_lowercase();
            } else if let Some((key, value)) = line.split_once('=') {
                let (key, value) = (key.trim().to_ascii_lowercase(), unquote(value.trim()));
                match resource_of(&section) {
                    Some(id) if key == "id" && !value.is_empty() => _ = wag.ids.insert(id, value),
                    None if section == "general" => _ = wag.general.insert(key, value),
                    _ => {}
                }
            }
        }
        wag
    }

    /// A value of the `[General]` section that is not empty.
    pub fn get(&self, lower_case_key: &str) -> Option<&str> {
        self.general.get(lower_case_key).map(String::as_str).filter(|value| !value.is_empty())
    }

    fn stated_code_page(&self) -> Option<CodePage> {
        CodePage::from_number(self.get("codepage")?.parse().ok()?)
    }

    pub fn language(&self) -> Language {
        match self.get("sierrasyntax") {
            Some(value) if value.eq_ignore_ascii_case("true") => Language::Sierra,
            _ => Language::Fan,
        }
    }

    /// For a project that has no volumes.
    pub fn settings(&self, name: &str) -> Settings {
        let (title, id) = (self.title().unwrap_or(name), self.get("gameid").unwrap_or_default());
        let settings = Settings::for_interpreter(title, self.profile.unwrap_or_default(), id);
        Settings { code_page: self.code_page.unwrap_or_default(), ..settings }
    }

    pub fn title(&self) -> Option<&str> {
        self.get("gameid").filter(|id| !id.eq_ignore_ascii_case(DEFAULT_ID))
    }

    /// The id that the file gives, or the one that WinAGI would: `Logic3`.
    pub fn id_of(&self, id: ResourceId) -> String {
        self.ids.get(&id).cloned().unwrap_or_else(|| default_id(id))
    }
}

pub(super) fn is_wag(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".wag") && !path.starts_with('.')
}

/// WinAGI and agikit write 3.002.086 as 3.002086.
pub(super) fn interpreter(version: &str) -> Result<Profile, UnknownProfile> {
    match version.strip_prefix("3.002") {
        Some(build) if !build.starts_with('.') => format!("3.002.{build}").parse(),
        _ => version.parse(),
    }
}

pub(super) fn default_id(id: ResourceId) -> String {
    let (first, rest) = id.kind.name().split_at(1);
    format!("{}{rest}{}", first.to_ascii_uppercase(), id.number)
}

fn resource_of(section: &str) -> Option<ResourceId> {
    let of_kind = |kind: Kind| Some(kind.id(section.strip_prefix(kind.name())?.parse().ok()?));
    Kind::ALL.into_iter().find_map(of_kind)
}

/// A value in quotes may hold anything, and a comment may follow either kind.
fn unquote(value: &str) -> String {
    match value.strip_prefix('"') {
        Some(rest) => rest.rsplit_once('"').map_or(rest, |(inside, _)| inside).into(),
        None => value.split_once(" #").map_or(value, |(before, _)| before).trim_end().into(),
    }
}
