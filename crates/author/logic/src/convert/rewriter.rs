//! The edits that turn one file from Sierra's syntax into the fan syntax.

use std::collections::BTreeMap;
use std::ops::Range;

use daventry_formats::commands::{Dialect, Operand};

use super::kinds::{Kinds, Wanted, arguments};
use crate::compile::NO_GROUP;
use crate::editing::{Class, Lexeme, Meaning, NodeKind, Role, Scope, quoted};
use crate::syntax::{marker, marker_prefix, sierra};
use crate::text::inside_quotes;
use crate::{Language, SourceFile, is_name};

pub(super) struct Rewriter<'a> {
    source: &'a SourceFile,
    scope: &'a Scope<'a>,
    kinds: &'a Kinds,
    dialect: Dialect,
    /// What is to stand in place of the bytes from the first offset to the second.
    edits: BTreeMap<(usize, usize), String>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        source: &'a SourceFile,
        scope: &'a Scope<'a>,
        kinds: &'a Kinds,
        dialect: Dialect,
    ) -> Self {
        Self { source, scope, kinds, dialect, edits: BTreeMap::new() }
    }

    pub fn finish(mut self, mut relocate: impl FnMut(&str) -> Option<String>) -> String {
        let (text, syntax) = (self.source.text(), self.source.syntax());
        for lexeme in &syntax.lexemes {
            let new = match lexeme.role {
                Role::Path => {
                    relocate(inside_quotes(self.text(lexeme))).map(|it| format!("\"{it}\""))
                }
                _ => self.respelled(lexeme),
            };
            if let Some(new) = new {
                self.replace(&lexeme.span, new);
            }
        }
        for (argument, wanted) in arguments(self.source, self.scope, self.dialect) {
            let new = match wanted {
                Wanted::Operand(operand) => self.operand(self.text(argument), operand),
                Wanted::Word => self.word(self.text(argument)),
            };
            self.replace(&argument.span, new);
        }
        for node in syntax.nodes.iter().filter(|node| node.kind == NodeKind::Statement) {
            self.statement(&node.span);
        }
        if self.scope.sources()[0].name() == self.source.name() {
            let end = syntax.lexemes.last().map_or(0, |last| last.span.end);
            self.insert(end, "\n\nreturn();");
        }
        let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
        for (&(start, end), new) in &self.edits {
            // Only an insertion at its end outlives a statement that is removed.
            out.extend([text.get(copied..start).unwrap_or_default(), new]);
            copied = copied.max(end);
        }
        out + &text[copied..]
    }

    fn text(&self, lexeme: &Lexeme) -> &'a str {
        &self.source.text()[lexeme.span.clone()]
    }

    fn replace(&mut self, span: &Range<usize>, new: impl Into<String>) {
        self.edits.insert((span.start, span.end), new.into());
    }

    fn insert(&mut self, at: usize, new: &str) {
        self.edits.entry((at, at)).or_default().push_str(new);
    }

    /// With its line, if nothing else is on that.
    fn remove(&mut self, span: &Range<usize>) {
        self.edits
            .extract_if((span.start, 0)..(span.end, 0), |&(start, end), _| start < end)
            .count();
        let text = self.source.text();
        let before = text[..span.start].trim_end_matches([' ', '\t']);
        let after = text[span.end..].trim_start_matches([' ', '\t']).strip_prefix('\n');
        match after.filter(|_| before.is_empty() || before.ends_with('\n')) {
            Some(after) => self.replace(&(before.len()..text.len() - after.len()), ""),
            None => self.replace(span, ""),
        }
    }

    /// What changes wherever it stands.
    fn respelled(&self, lexeme: &Lexeme) -> Option<String> {
        let text = self.text(lexeme);
        Some(match (lexeme.class, lexeme.role) {
            (Class::Text, _) => sierra::fan_string(text, "\"\n\""),
            (Class::Keyword, _) => match text.strip_prefix(['%', '#'])? {
                kept @ ("include" | "message") => format!("#{kept}"),
                _ => "#define".into(),
            },
            (Class::Symbol, Role::Argument(_)) if text == ";" => ",".into(),
            (Class::Symbol, _) if text.starts_with('!') && text.ends_with('=') => "!=".into(),
            (Class::Symbol | Class::Comment, _) => return None,
            (Class::Word, Role::Command) => self.scope.command(text)?.name().into(),
            (Class::Word, Role::Label | Role::Jump) => fan_name(text),
            (Class::Word, Role::Value) => match self.kinds.of_name(text, self.scope) {
                Some(Operand::Var) => self.name(text),
                _ => self.operand(text, Operand::Number),
            },
            // The number of a `#message` takes no `&`.
            (Class::Word, Role::MessageNumber) => match self.kinds.of_name(text, self.scope) {
                Some(Operand::Number | Operand::Message) => self.name(text),
                _ => self.number(text)?.to_string(),
            },
            (Class::Word, _) => self.name(text),
        })
    }

    /// A name keeps a spelling such as `v30` if the marker means the same.
    fn name(&self, name: &str) -> String {
        if self.is_own_marker(name) { name.into() } else { fan_name(name) }
    }

    fn is_own_marker(&self, name: &str) -> bool {
        let meant = || Some((self.kinds.of_name(name, self.scope)?, self.number(name)?.into()));
        marker(name).is_some_and(|spelled| Some(spelled) == meant())
    }

    fn number(&self, text: &str) -> Option<u8> {
        match self.scope.meaning(text)? {
            Meaning::Numbered(_, number) => Some(number as u8),
            Meaning::Text(_) => None,
        }
    }

    fn operand(&self, text: &str, wanted: Operand) -> String {
        let Some(number) = self.number(text) else { return self.name(text) };
        let marker = format!("{}{number}", marker_prefix(wanted));
        match self.kinds.of_name(text, self.scope) {
            None => marker,
            Some(kind) if kind == wanted => self.name(text),
            Some(_) if wanted == Operand::Number => format!("&{}", self.name(text)),
            Some(_) => format!("{marker} /* {} */", fan_name(text)),
        }
    }

    fn word(&self, text: &str) -> String {
        let word = sierra::word_of(text);
        match self.scope.group(&word) {
            Some(_) => quoted(&word),
            None => format!("{} /* {} */", NO_GROUP.0, fan_name(text)),
        }
    }

    fn statement(&mut self, span: &Range<usize>) {
        let lexemes = self.source.syntax().within(span);
        let mut code = lexemes.iter().filter(|it| it.class != Class::Comment);
        let (Some(first), Some(last)) = (code.next(), lexemes.last()) else { return };
        let (second, third) = (code.next(), code.next());
        let text = self.text(first);
        let directive = text.strip_prefix(['%', '#']).filter(|_| first.class == Class::Keyword);
        match (directive.unwrap_or(text), first.class, second) {
            (_, Class::Word, _) if first.role == Role::Label => {
                self.insert(first.span.end, ":");
                second.into_iter().for_each(|separator| self.replace(&separator.span, ""));
            }
            (_, Class::Word, _) | ("++" | "--" | "goto", ..) => self.command(first, second, last),
            (";" | "," | "{" | "(" | ")" | ":", _, None) | ("action" | "test" | "tokens", ..) => {
                self.remove(span)
            }
            ("else", _, Some(open)) => {
                let label = format!("Skipped{}", span.start);
                self.replace(&first.span, format!("goto({label});"));
                self.replace(&open.span, "");
                self.replace(&last.span, format!(":{label}"));
            }
            ("define" | "var" | "flag" | "object" | "view", _, Some(name)) => {
                third.into_iter().for_each(|value| self.definition(span, text, name, value));
            }
            _ => {}
        }
    }

    fn command(&mut self, first: &Lexeme, second: Option<&Lexeme>, last: &Lexeme) {
        match second.map(|it| (self.text(it), it)) {
            Some(("@=", operator)) => {
                self.replace(&first.span, format!("*{}", self.name(self.text(first))));
                self.replace(&operator.span, "=");
            }
            Some(("=@", operator)) => {
                let rest = &self.source.text()[operator.span.end..];
                let gap = rest.len() - rest.trim_start_matches([' ', '\t']).len();
                self.replace(&(operator.span.start..operator.span.end + gap), "= *");
            }
            _ => {}
        }
        match self.text(last) {
            ";" | "," => self.replace(&last.span, ";"),
            _ => self.insert(last.span.end, ";"),
        }
    }

    fn definition(&mut self, span: &Range<usize>, directive: &str, name: &Lexeme, value: &Lexeme) {
        let (name, written) = (self.text(name), self.text(value));
        if self.scope.command(name).is_some() || self.is_own_marker(name) {
            return self.remove(span);
        }
        let is_alias = directive.ends_with("define") && Language::Sierra.is_name(written);
        if let (Some(kind), Some(number), false) =
            (self.kinds.of_name(name, self.scope), self.number(written), is_alias)
        {
            self.replace(&value.span, format!("{}{number}", marker_prefix(kind)));
        }
    }
}

/// Sierra's names may hold a `/`, or look like markers and keywords.
fn fan_name(name: &str) -> String {
    if is_name(name) {
        return name.into();
    }
    let fits = |it: char| is_name(&format!("x{it}"));
    let name: String = name.chars().map(|it| if fits(it) { it } else { '_' }).collect();
    if is_name(&name) { name } else { name + "_" }
}
