//! WinAGI's game file: sections in brackets, with lines of `Key = value`.

use std::collections::BTreeMap;

use daventry_formats::{CodePage, Kind, ResourceId, decode_text};
use daventry_loader::Profile;

use super::sources::is_wag;
use crate::Diagnostic;
use crate::files::ProjectFiles;

/// What WinAGI calls a game that has been given no id.
const DEFAULT_ID: &str = "AGI";

#[derive(Debug, Default)]
pub(crate) struct Wag {
    /// The `[General]` section, by key in lower case.
    general: BTreeMap<String, String>,
    /// The resources that have been given an id.
    pub ids: BTreeMap<ResourceId, String>,
    pub profile: Option<Profile>,
    pub code_page: Option<CodePage>,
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
        // The file names its own code page. WinAGI 1's is no text, and so has no sections.
        let file = files.bytes(path)?;
        let read = |page| Self::parse(&decode_text(file, Some(page)).unwrap_or_default());
        let mut wag = read(read(CodePage::default()).stated_code_page().unwrap_or_default());
        if wag.general.is_empty() {
            warn(
                "has no [General] section, so the ids of resources are not known; if it is from \
                 WinAGI 1, saving it in WinAGI 2 or later mends that"
                    .into(),
            );
        }
        if wag.get("sierrasyntax").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            let what = "asks for Sierra's own syntax, and only the fan syntax can be compiled";
            return Err(Diagnostic::error(format!("{shown} {what}")));
        }
        wag.profile = wag.get("interpreter").and_then(|version| {
            let unknown = |_| warn(format!("names the unknown interpreter {version:?}"));
            version.parse().map_err(unknown).ok()
        });
        wag.code_page = wag.get("codepage").map(|number| {
            wag.stated_code_page().unwrap_or_else(|| {
                warn(format!(
                    "names code page {number:?}; its bytes are kept, but shown as in 437"
                ));
                CodePage::Dos437
            })
        });
        Ok(Some(wag))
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

    pub fn title(&self) -> Option<&str> {
        self.get("gameid").filter(|id| !id.eq_ignore_ascii_case(DEFAULT_ID))
    }

    /// The id that the file gives, or the one that WinAGI would: `Logic3`.
    pub fn id_of(&self, id: ResourceId) -> String {
        self.ids.get(&id).cloned().unwrap_or_else(|| default_id(id))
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
