//! Gathering the diagnostics of one compilation.

use crate::source::{SourceFile, Span};
use crate::{Diagnostic, Severity};

/// More errors than this, or more warnings, are not listed for one logic.
const MOST_OF_A_SEVERITY: usize = 200;
/// Longer names are neither offered nor corrected.
const LONGEST_NEAR_MISS: usize = 64;

#[derive(Default)]
pub(crate) struct Reporter {
    sources: Vec<SourceFile>,
    listed: Vec<(Span, Diagnostic)>,
    /// Takes the label and help of a diagnostic beyond the limit.
    unlisted: Option<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl Reporter {
    /// Gives the number by which spans name this source.
    pub fn add_source(&mut self, source: &SourceFile) -> u32 {
        self.sources.push(source.clone());
        self.sources.len() as u32 - 1
    }

    pub fn sources(&self) -> &[SourceFile] {
        &self.sources
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.errors += 1;
        self.add(Severity::Error, self.errors, span, message.into())
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.warnings += 1;
        self.add(Severity::Warning, self.warnings, span, message.into())
    }

    fn add(&mut self, severity: Severity, nth: usize, at: Span, text: String) -> &mut Diagnostic {
        let diagnostic =
            Diagnostic::in_text(severity, &self.sources[at.file as usize], at.range(), text);
        if nth > MOST_OF_A_SEVERITY {
            return self.unlisted.insert(diagnostic);
        }
        &mut self.listed.push_mut((at, diagnostic)).1
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors go unlisted, so that looking for their remedy would be wasted.
    pub fn is_full(&self) -> bool {
        self.errors >= MOST_OF_A_SEVERITY
    }

    /// A place as `name:line`, for a diagnostic that points at a second one.
    pub fn place(&self, span: Span) -> String {
        let source = &self.sources[span.file as usize];
        if self.is_full() {
            return source.name().into();
        }
        format!("{}:{}", source.name(), source.line_of(span.range().start))
    }

    /// The candidate that `name` is most likely a slip for, if one is close.
    pub fn near_miss<'c>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        if self.is_full() || name.len() > LONGEST_NEAR_MISS {
            return None;
        }
        let name = name.to_lowercase();
        let furthest = (name.len() / 3).clamp(1, 4);
        candidates
            .into_iter()
            .filter(|candidate| candidate.len().abs_diff(name.len()) <= furthest)
            .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
            .filter(|&(distance, _)| distance <= furthest && distance < name.len())
            .min()
            .map(|(_, candidate)| candidate)
    }

    /// In the order of the text.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.listed.sort_by_key(|(span, _)| (span.file, span.start));
        let mut diagnostics: Vec<_> = self.listed.into_iter().map(|(_, each)| each).collect();
        for (severity, count, plural) in [
            (Severity::Warning, self.warnings, "warnings"),
            (Severity::Error, self.errors, "errors"),
        ] {
            if let Some(last) = self.unlisted.as_ref().filter(|_| count > MOST_OF_A_SEVERITY) {
                let message =
                    format!("{} more {plural} are not listed", count - MOST_OF_A_SEVERITY);
                diagnostics.push(Diagnostic {
                    place: last.place.clone(),
                    ..Diagnostic::new(severity, message)
                });
            }
        }
        diagnostics
    }
}
