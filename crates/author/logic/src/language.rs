//! The two syntaxes of LOGIC, and what differs between them at the level of one word.

use std::borrow::Cow;

use daventry_formats::commands::Operand;

use crate::syntax::{Kind, Lexer, marker, sierra};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    /// That of AGI Studio and WinAGI, and of our own projects.
    #[default]
    Fan,
    /// That of Sierra's compiler, in which a source declares even its commands.
    Sierra,
}

impl Language {
    /// Only Sierra's `.cg` tells. A file that is included has the language of its project.
    pub fn of_file(name: &str) -> Self {
        match name.rsplit_once('.') {
            Some((_, extension)) if extension.eq_ignore_ascii_case("cg") => Self::Sierra,
            _ => Self::Fan,
        }
    }

    /// Whether a directive can give this text a meaning.
    pub fn is_name(self, text: &str) -> bool {
        let token = Lexer::in_language(text, 0, self).token();
        token.kind == Kind::Word && token.text == text && self.literal(text).is_none()
    }

    /// What begins a comment that runs to the end of its line.
    pub const fn comment_opener(self) -> &'static str {
        match self {
            Self::Fan => "//",
            Self::Sierra => "[",
        }
    }

    pub const fn directives(self) -> &'static [&'static str] {
        match self {
            Self::Fan => &["#define", "#include", "#message"],
            Self::Sierra => &[
                "%action", "%define", "%flag", "%include", "%message", "%object", "%test",
                "%tokens", "%var", "%view",
            ],
        }
    }

    /// A word of the vocabulary as an argument of `said`.
    pub fn spell_word(self, word: &str) -> String {
        match self {
            Self::Fan => crate::text::quoted(word),
            Self::Sierra => word.replace(' ', "$"),
        }
    }

    /// Reads a number, or a marker such as `v3`. Sierra's syntax has no markers.
    pub(crate) fn literal(self, text: &str) -> Option<(Operand, i32)> {
        match self {
            Self::Fan => marker(text),
            Self::Sierra => marker(sierra::number(text)?),
        }
    }

    /// Text in quotes, as the fan syntax has it.
    pub(crate) fn strings(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Fan => text.into(),
            Self::Sierra => sierra::fan_string(text, "").into(),
        }
    }
}
