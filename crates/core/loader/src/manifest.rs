use daventry_formats::InterpreterTexts;
use serde::{Deserialize, Serialize};

use crate::LoadError;

/// What a game's data cannot tell, kept in a small file beside it. Absent keys are detected.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// Builds with the same id are one game, and share their saves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// Eleven ASCII characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code_page: Option<u16>,
    #[serde(default, skip_serializing_if = "InterpreterTexts::is_empty")]
    pub texts: InterpreterTexts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

/// What shows that a game is won, where its author has said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// This flag is set.
    Flag(u8),
    Room(u8),
}

#[derive(Serialize, Deserialize)]
struct Versioned {
    format: u32,
    #[serde(flatten)]
    manifest: Manifest,
}

impl Manifest {
    /// Short enough for DOS, where a built game may be copied.
    pub const FILE: &str = "DAVENTRY.INF";
    const FORMAT: u32 = 1;

    pub fn decode(file: &[u8]) -> Result<Self, LoadError> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let Versioned { format, manifest } = serde_json::from_slice(file)
            .map_err(|error| LoadError::BadManifest(error.to_string()))?;
        if format > Self::FORMAT {
            return Err(LoadError::BadManifest(format!("format {format} needs a newer Daventry")));
        }
        Ok(manifest)
    }

    pub fn encode(&self) -> Vec<u8> {
        let versioned = Versioned { format: Self::FORMAT, manifest: self.clone() };
        let text =
            serde_json::to_string_pretty(&versioned).expect("strings and numbers always serialise");
        (text + "\n").into_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens() {
        let file = br#"{"format": 1, "id": "moat", "profile": "2.440", "code_page": 866}"#;
        let manifest = Manifest::decode(file).unwrap();
        assert_eq!((manifest.id.as_deref(), manifest.code_page), (Some("moat"), Some(866)));
        assert_eq!(Manifest::decode(&manifest.encode()), Ok(manifest));
    }

    #[test]
    fn a_later_format_is_refused() {
        assert!(Manifest::decode(br#"{"format": 2}"#).unwrap_err().to_string().contains("newer"));
    }
}
