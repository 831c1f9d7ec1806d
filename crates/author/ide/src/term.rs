//! The words and strings of a source.

use std::ops::Range;

use daventry_formats::commands::{Access, Operand};
use daventry_logic::editing::{Class, Command, Lexeme, Parameter, Role, Scope};
use daventry_logic::{Language, Place, SourceFile};

use crate::Usage;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", ">", "<=", ">="];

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
        let language = self.source.language();
        let is_own_kind = match language {
            Language::Fan => self.role == Role::Command,
            Language::Sierra => self.is_in_said(),
        };
        !is_own_kind && !self.is_label() && language.is_name(self.text)
    }

    pub fn is_declaration(&self) -> bool {
        matches!(self.role, Role::NewName | Role::Label | Role::MessageNumber)
    }

    /// The name in its `#define`, which may be in the file that WinAGI gives to every logic.
    pub fn define(&self, scope: &Scope<'_>, globals: Option<&SourceFile>) -> Option<Place> {
        let definition = scope.definition(self.text).filter(|_| self.is_name())?;
        definition.place.cloned().or_else(|| {
            let is_it = |it: &Term<'_>| it.role == Role::NewName && it.text == definition.name;
            terms(globals?).find(is_it).map(|it| it.place())
        })
    }

    /// The token before this one, or nothing.
    pub fn before(&self) -> &'a str {
        self.first_token(self.source.syntax().within(&(0..self.span.start)).iter().rev())
    }

    /// The token after this one, or nothing.
    pub fn after(&self) -> &'a str {
        self.first_token(self.source.syntax().within(&(self.span.end..usize::MAX)).iter())
    }

    fn first_token<'l>(&self, mut lexemes: impl Iterator<Item = &'l Lexeme>) -> &'a str {
        let found = lexemes.find(|it| it.class != Class::Comment);
        found.map_or("", |it| &self.source.text()[it.span.clone()])
    }

    pub fn is_compared(&self) -> bool {
        COMPARISONS.contains(&self.before()) || COMPARISONS.contains(&self.after())
    }

    /// What its command takes here.
    pub fn operand(&self) -> Option<Operand> {
        let Role::Argument(parameter) = self.role else { return None };
        parameter.operand()
    }

    pub fn is_in_said(&self) -> bool {
        matches!(self.role, Role::Argument(parameter) if parameter.is_said())
    }

    /// What its action does with it.
    pub fn access(&self) -> Option<Access> {
        match self.role {
            Role::Argument(Parameter { command: Some(Command::Action(action)), index }) => {
                action.accesses().get(index).copied()
            }
            _ => None,
        }
    }

    pub fn usage(&self) -> Usage {
        match (self.role, self.access()) {
            _ if self.is_declaration() => Usage::Declared,
            (Role::Statement, _) if self.before() != "*" && self.after() != "@=" => Usage::Set,
            (_, Some(Access::Write | Access::Update | Access::SetOnCompletion)) => Usage::Set,
            (Role::Test | Role::Argument(Parameter { command: Some(Command::Test(_)), .. }), _) => {
                Usage::Tested
            }
            _ if self.is_compared() => Usage::Tested,
            _ => Usage::Other,
        }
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
    let typed = source.with_text(format!("{}{stand_in}", &source.text()[..span.start]));
    let role = typed.syntax().lexemes.last().filter(|it| it.span.start == span.start)?.role;
    Some(Term { source, text, span, role })
}
