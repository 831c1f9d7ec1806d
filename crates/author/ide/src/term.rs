//! The words and strings of a source.

use std::ops::Range;

use daventry_logic::editing::{Class, Lexeme, Role};
use daventry_logic::{Place, SourceFile};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Term<'a> {
    pub source: &'a SourceFile,
    pub text: &'a str,
    pub span: Range<usize>,
    pub role: Role,
}

impl<'a> Term<'a> {
    pub fn of(source: &'a SourceFile, Lexeme { class, role, span, .. }: &Lexeme) -> Option<Self> {
        let text = &source.text()[span.clone()];
        matches!(class, Class::Word | Class::Text).then(|| Self {
            source,
            text,
            span: span.clone(),
            role: *role,
        })
    }

    pub fn place(&self) -> Place {
        Place { source: self.source.clone(), span: self.span.clone() }
    }

    pub fn is_string(&self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_label(&self) -> bool {
        matches!(self.role, Role::Label | Role::Jump)
    }

    /// Whether `#define` could be what gives it its meaning.
    pub fn is_name(&self) -> bool {
        self.role != Role::Command && !self.is_label() && daventry_logic::is_name(self.text)
    }

    pub fn is_declaration(&self) -> bool {
        matches!(self.role, Role::NewName | Role::Label | Role::MessageNumber)
    }
}

pub(crate) fn terms(source: &SourceFile) -> impl Iterator<Item = Term<'_>> {
    source.syntax().lexemes.iter().filter_map(|lexeme| Term::of(source, lexeme))
}

/// The term that a cursor is in, or at the end of.
pub(crate) fn term_at(source: &SourceFile, offset: usize) -> Option<Term<'_>> {
    let near = source.syntax().within(&(offset.saturating_sub(1)..offset + 1));
    near.iter().rev().find_map(|lexeme| Term::of(source, lexeme))
}

/// What may be typed at a cursor, and the word or string that is being typed there, which may be
/// empty. `None` in a comment.
pub(crate) fn slot_at(source: &SourceFile, offset: usize) -> Option<Term<'_>> {
    let before = source.syntax().within(&(offset.saturating_sub(1)..offset)).first();
    let span = match before.map(|it| (it.class, it.span.clone(), it.is_unclosed)) {
        Some((Class::Comment, span, _))
            if offset < span.end || !source.text()[..offset].ends_with("*/") =>
        {
            return None;
        }
        // An open string runs on over the code that follows it.
        Some((Class::Text, span, true)) => span.start..offset,
        Some((Class::Text | Class::Word | Class::Keyword, span, _)) => span,
        Some((Class::Comment | Class::Symbol, ..)) | None => offset..offset,
    };
    // The parser says what it takes a stand-in for, with nothing after it.
    let text = &source.text()[span.clone()];
    let stand_in = if text.starts_with('"') { "\"\"" } else { "x" };
    let typed = SourceFile::new("", format!("{}{stand_in}", &source.text()[..span.start]));
    let role = typed.syntax().lexemes.last().filter(|it| it.span.start == span.start)?.role;
    Some(Term { source, text, span, role })
}
