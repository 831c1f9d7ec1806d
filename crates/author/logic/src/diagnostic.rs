//! Errors and warnings, as data and as text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{Place, SourceFile};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Nothing is built, or for a finding of `check`, the game stops there.
    Error,
    /// Suspect, but built as written.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// Where in a built game a finding of `check` is.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    /// The offset is that of a command or a test, from the start of the logic's code.
    Code { logic: u8, offset: usize },
    /// An entry of WORDS.TOK.
    Word(String),
    /// Only in source text.
    Comment,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code { logic, offset } => write!(f, "logic {logic}, offset {offset}"),
            Self::Word(_) => f.write_str("WORDS.TOK"),
            Self::Comment => f.write_str("a comment"),
        }
    }
}

/// Whatever the compiler, a build, a translation or `check` has to say.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// `None` for what is about a whole file or the game, or has no source.
    pub place: Option<Place>,
    /// A few words to stand under the place, such as what was expected there.
    pub label: Option<String>,
    /// What to write instead.
    pub help: Option<String>,
    /// The text that was most likely meant at the place.
    pub replacement: Option<String>,
    /// A finding of `check` has both of these.
    pub rule: Option<&'static str>,
    pub address: Option<Address>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl fmt::Display) -> Self {
        let (place, label, help, replacement, rule, address) = Default::default();
        Self {
            severity,
            message: message.to_string(),
            place,
            label,
            help,
            replacement,
            rule,
            address,
        }
    }

    pub fn error(message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl fmt::Display) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// The span is made to fit the text.
    pub fn in_text(
        severity: Severity,
        source: &SourceFile,
        span: Range<usize>,
        message: impl fmt::Display,
    ) -> Self {
        let start = source.text().floor_char_boundary(span.start);
        let span = start..source.text().ceil_char_boundary(span.end).max(start);
        Self { place: Some(Place { source: source.clone(), span }), ..Self::new(severity, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// On one line, after the file and line if it has them.
    pub fn summary(&self) -> String {
        match &self.place {
            Some(place) => format!("{}:{}: {}", place.source.name(), place.line(), self.message),
            None => self.message.clone(),
        }
    }

    /// The message over the source line, with or without a terminal's colour codes.
    pub fn render(&self, colour: bool) -> String {
        let Some(place @ Place { source, span }) = &self.place else {
            return format!("{}: {}", self.severity, self.message);
        };
        let line = source.line(place.line()).unwrap_or_default();
        let [start, end] = [span.start, span.end].map(|at| at.min(line.end) - line.start);
        let text = &source.text()[line];
        let snippet = Snippet::source(if text.is_empty() { " " } else { text })
            .path(source.name())
            .line_start(place.line())
            .annotation(AnnotationKind::Primary.span(start..end).label(self.label.as_deref()));
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let help = self.help.iter().map(|help| Level::HELP.message(printable(help)));
        let group = level.primary_title(&self.message).element(snippet).elements(help);
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    pub(crate) fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    pub(crate) fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn suggest(&mut self, near_miss: Option<impl fmt::Display>) -> &mut Self {
        let Some(name) = near_miss else { return self };
        self.replacement = Some(name.to_string());
        self.help(format!("did you mean `{name}`?"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Help may quote a game's words, and the renderer passes it to the terminal as it is.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
