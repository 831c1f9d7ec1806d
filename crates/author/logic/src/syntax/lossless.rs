//! The syntax of a file as editors need it: every token and comment, with what the parser took it for.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use daventry_formats::commands::{Action, Operand, Test};

use super::{Kind, Token, parse_losslessly};
use crate::SourceFile;
use crate::compile::{action_named, test_named};
use crate::reporter::Reporter;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A name, a marker such as `v3`, or a number.
    Word,
    /// A string in quotes.
    Text,
    /// `if`, `else`, `goto` or a directive, in any case.
    Keyword,
    Comment,
    Symbol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Action(Action),
    Test(Test),
}

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        action_named(name).map(Self::Action).or_else(|| test_named(name).map(Self::Test))
    }

    /// For a file that is read without the declarations that it includes. Sierra's teams wrote
    /// `new.room.v` as `new.room.f` or `NewRoomV`. [`Scope::command`] has the exact answer.
    ///
    /// [`Scope::command`]: crate::editing::Scope::command
    pub(crate) fn usually_declared_as(name: &str) -> Option<Self> {
        static BY_LETTERS: LazyLock<HashMap<String, Command>> = LazyLock::new(|| {
            let actions = Action::ALL.iter().map(|&it| Command::Action(it));
            let all = actions.chain(Test::ALL.iter().map(|&it| Command::Test(it)));
            all.map(|command| (command.name().replace('.', ""), command)).collect()
        });
        let name = name.strip_suffix(".f").map_or(name.into(), |stem| format!("{stem}v"));
        BY_LETTERS.get(&name.replace('.', "").to_ascii_lowercase()).copied()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Test(test) => test.name(),
        }
    }
}

/// A position between the parentheses after a command's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Parameter {
    /// `None` for a name that is no command.
    pub command: Option<Command>,
    pub index: usize,
}

impl Parameter {
    pub fn is_said(self) -> bool {
        self.command == Some(Command::Test(Test::Said))
    }

    pub fn operand(self) -> Option<Operand> {
        let operands = match self.command? {
            Command::Action(action) => action.operands(),
            Command::Test(test) => test.operands(),
        };
        operands.get(self.index).copied()
    }
}

/// What the grammar has where a word or a string stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// The start of one.
    Statement,
    /// The start of one, inside an `if`.
    Test,
    Argument(Parameter),
    /// After an operator.
    Value,
    /// The name before a `(`.
    Command,
    Label,
    Jump,
    /// The name after `#define`, or after one of Sierra's declarations.
    NewName,
    MessageNumber,
    /// What ends a `#define` or a `#message`.
    DirectiveValue,
    Path,
    /// No word belongs here, or an error has made the parser pass over it.
    #[default]
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lexeme {
    pub class: Class,
    pub role: Role,
    pub span: Range<usize>,
    /// A string or block comment that never closes.
    pub is_unclosed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    /// An `if` holds the statements of its blocks.
    Statement,
    /// An action or a test with its arguments.
    Call,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Range<usize>,
}

/// Broken source has one too. Only white space lies between the lexemes, up to a Ctrl-Z.
#[derive(Debug, Default)]
pub struct Syntax {
    pub lexemes: Vec<Lexeme>,
    /// Each comes before those that lie inside it.
    pub nodes: Vec<Node>,
}

impl Syntax {
    pub(crate) fn of(source: &SourceFile) -> Self {
        parse_losslessly(source, &mut Reporter::default())
    }

    /// The lexemes that overlap these bytes.
    pub fn within(&self, span: &Range<usize>) -> &[Lexeme] {
        let rest = &self.lexemes[self.lexemes.partition_point(|it| it.span.end <= span.start)..];
        &rest[..rest.partition_point(|it| it.span.start < span.end)]
    }
}

/// Makes a [`Syntax`] of what the parser does.
#[derive(Default)]
pub(super) struct Recorder {
    pub syntax: Syntax,
    /// Of the token that the parser takes next.
    pub role: Role,
    /// The lexemes of the parser's next and previous tokens.
    next: Option<usize>,
    previous: Option<usize>,
}

impl Recorder {
    pub fn read(&mut self, token: Token<'_>) {
        let class = match token.kind {
            Kind::End => return,
            Kind::Word => Class::Word,
            Kind::Text => Class::Text,
            Kind::If | Kind::Else | Kind::Goto => Class::Keyword,
            Kind::Define | Kind::Include | Kind::Message => Class::Keyword,
            Kind::Prototype | Kind::Tokens => Class::Keyword,
            Kind::LineComment | Kind::BlockComment => Class::Comment,
            _ => Class::Symbol,
        };
        if class != Class::Comment {
            self.next = Some(self.syntax.lexemes.len());
        }
        let (span, is_unclosed) = (token.span.range(), token.unclosed);
        self.syntax.lexemes.push(Lexeme { class, role: Role::Other, span, is_unclosed });
    }

    /// An argument may have several tokens. Any other role is for one.
    pub fn take(&mut self, kind: Kind) {
        self.previous = self.next.take();
        self.recast(self.role);
        let goes_on = matches!(self.role, Role::Argument(_) | Role::DirectiveValue);
        if !goes_on || kind == Kind::CloseParen {
            self.role = Role::Other;
        }
    }

    /// For a token whose role only the one after it shows.
    pub fn recast(&mut self, role: Role) {
        if let Some(previous) = self.previous {
            self.syntax.lexemes[previous].role = role;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BROKEN: &str = "#define n &v3 // c\nTop: if (f1 && said(\"a\", b) { n += 2 goto Top; }\n\
                          set(f1 @ /* é";

    #[test]
    fn only_white_space_is_left_out() {
        let source = SourceFile::new("", BROKEN);
        let mut end = 0;
        for lexeme in &source.syntax().lexemes {
            assert_eq!(BROKEN[end..lexeme.span.start].trim(), "");
            end = lexeme.span.end;
        }
        assert_eq!(end, BROKEN.len());
    }

    #[test]
    fn broken_source_has_roles_and_nodes() {
        let source = SourceFile::new("", BROKEN);
        let syntax = source.syntax();
        let words = syntax.lexemes.iter().filter(|it| it.class == Class::Word);
        let found: Vec<_> = words.map(|it| (&BROKEN[it.span.clone()], it.role)).collect();
        let argument =
            |name, index| Role::Argument(Parameter { command: Command::named(name), index });
        let expected = [
            ("n", Role::NewName),
            ("v3", Role::DirectiveValue),
            ("Top", Role::Label),
            ("f1", Role::Test),
            ("said", Role::Command),
            ("b", argument("said", 1)),
            ("n", Role::Statement),
            ("2", Role::Value),
            ("Top", Role::Other),
            ("set", Role::Command),
            ("f1", argument("set", 0)),
            ("@", argument("set", 0)),
        ];
        assert_eq!(found, expected);
        let calls = syntax.nodes.iter().filter(|node| node.kind == NodeKind::Call);
        let calls: Vec<_> = calls.map(|node| &BROKEN[node.span.clone()]).collect();
        assert_eq!(calls, ["said(\"a\", b)", "set(f1"]);
    }
}
