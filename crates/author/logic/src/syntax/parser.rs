//! The parser's place in the text, its blocks, and how it goes on after an error.

use std::collections::HashSet;

use super::lossless::{Node, NodeKind, Recorder, Role, Syntax};
use super::{Block, Kind, Lexer, Token};
use crate::reporter::Reporter;
use crate::source::{LARGEST_SOURCE, SourceFile, Span};
use crate::{Diagnostic, Language};

/// How deeply blocks and included files may nest, taken together.
pub(crate) const DEEPEST: usize = 100;

/// `None` means that an error has been reported.
pub(super) type Parsed<T> = Option<T>;

pub(super) struct Parser<'a, 'r> {
    pub text: &'a str,
    lexer: Lexer<'a>,
    pub next: Token<'a>,
    pub previous: Token<'a>,
    pub reporter: &'r mut Reporter,
    depth: usize,
    /// The compiler has no need of one.
    recorder: Option<Recorder>,
    pub language: Language,
    /// The labels that this file's `goto`s name. Only a source with a slip needs them.
    pub jump_targets: Option<HashSet<&'a str>>,
}

/// Parses one file, which is included `depth` levels down.
pub(crate) fn parse<'a>(source: &'a SourceFile, depth: usize, to: &mut Reporter) -> Block<'a> {
    Parser::new(source, depth, to).file()
}

pub(crate) fn parse_losslessly(source: &SourceFile, reporter: &mut Reporter) -> Syntax {
    let mut parser = Parser::new(source, 0, reporter);
    parser.recorder = Some(Recorder::default());
    parser.file();
    parser.recorder.unwrap_or_default().syntax
}

impl<'a, 'r> Parser<'a, 'r> {
    fn new(source: &'a SourceFile, depth: usize, reporter: &'r mut Reporter) -> Self {
        let (text, file, language) =
            (source.text(), reporter.add_source(source), source.language());
        let (lexer, start) =
            (Lexer::in_language(text, file, language), Lexer::new("", file).token());
        let (recorder, jump_targets) = (None, None);
        Self {
            text,
            lexer,
            next: start,
            previous: start,
            reporter,
            depth,
            recorder,
            language,
            jump_targets,
        }
    }

    fn file(&mut self) -> Block<'a> {
        if self.text.len() > LARGEST_SOURCE {
            let message = format!("the file is larger than {} MB", LARGEST_SOURCE >> 20);
            self.reporter.error(self.next.span, message);
            return Block::new();
        }
        self.advance();
        let mut block = self.statements();
        while self.at(Kind::CloseBrace) {
            let brace = self.advance();
            self.reporter.error(brace.span, "this `}` closes no block");
            block.append(&mut self.statements());
        }
        block
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn is_sierra(&self) -> bool {
        self.language == Language::Sierra
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.next.kind == kind
    }

    /// Takes the next token, and passes over the comments after it.
    pub fn advance(&mut self) -> Token<'a> {
        self.previous = self.next;
        self.record(|recorder, taken| recorder.take(taken.kind));
        let mut starts_line = false;
        loop {
            let token = self.lexer.token();
            self.record(|recorder, _| recorder.read(token));
            starts_line |= token.starts_line;
            if token.unclosed {
                self.report_unclosed(token);
            }
            if !token.kind.is_comment() {
                self.next = Token { starts_line, ..token };
                return self.previous;
            }
        }
    }

    /// `note` is given the token that was taken last.
    fn record(&mut self, note: impl FnOnce(&mut Recorder, Token<'a>)) {
        if let Some(recorder) = &mut self.recorder {
            note(recorder, self.previous);
        }
    }

    /// Says what belongs next, whether or not it is there.
    pub fn expecting(&mut self, role: Role) {
        self.record(|recorder, _| recorder.role = role);
    }

    /// Says what the token that was taken last has turned out to be.
    pub fn recast(&mut self, role: Role) {
        self.record(|recorder, _| recorder.recast(role));
    }

    /// All from `first` that `parse` takes is one node, even after an error.
    pub fn node<T>(
        &mut self,
        kind: NodeKind,
        first: Span,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (start, mut index) = (first.range().start, 0);
        self.record(|recorder, _| {
            index = recorder.syntax.nodes.len();
            recorder.syntax.nodes.push(Node { kind, span: start..start });
        });
        let parsed = parse(self);
        self.record(|recorder, last| {
            recorder.syntax.nodes[index].span.end = start.max(last.span.range().end)
        });
        parsed
    }

    fn report_unclosed(&mut self, token: Token<'a>) {
        let (what, help) = match token.kind {
            Kind::Text if self.is_sierra() => ("string", "a `\"` is missing here, or in one above"),
            Kind::Text => {
                ("string", "end it with `\"`, and open another on the next line to go on")
            }
            _ => ("comment", "end it with `*/`; a `/*` inside it needs a `*/` of its own"),
        };
        self.reporter.error(token.span, format!("this {what} never ends")).help(help);
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, kind: Kind, what: &str) -> Parsed<Token<'a>> {
        if self.at(kind) { Some(self.advance()) } else { self.expected(what) }
    }

    pub fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        // A string that never ends has swallowed the rest of its line, and has been reported.
        if !self.previous.unclosed && !self.next.unclosed {
            self.report_expected(what);
        }
        None
    }

    /// What is missing at the end of a line is pointed at there, not on the next.
    pub fn report_expected(&mut self, what: &str) -> &mut Diagnostic {
        let (span, found) = match self.next.kind {
            Kind::End => (self.previous.span.after(), "the end of the file".into()),
            _ if self.next.starts_line => {
                (self.previous.span.after(), "the end of the line".into())
            }
            _ => (self.next.span, describe(self.next)),
        };
        let curly = matches!(self.next.text, "“" | "”");
        let error = self.reporter.error(span, format!("expected {what}, found {found}"));
        if curly {
            error.help("strings take straight quotes: `\"`");
        }
        error.label(format!("expected {what}"))
    }

    fn statements(&mut self) -> Block<'a> {
        let mut block = Block::new();
        let statement = match self.language {
            Language::Fan => Self::statement,
            Language::Sierra => Self::sierra_statement,
        };
        while !self.at(Kind::CloseBrace) && !self.at(Kind::End) {
            let first = self.next.span;
            self.expecting(Role::Statement);
            match self.node(NodeKind::Statement, first, statement) {
                Some(statement) => block.push(statement),
                None => self.skip_statement(first, &mut block),
            }
        }
        block
    }

    /// Skips to where a statement is likely to start. A block on the way is still read.
    fn skip_statement(&mut self, first: Span, block: &mut Block<'a>) {
        loop {
            let moved = self.next.span != first;
            match self.next.kind {
                Kind::End | Kind::CloseBrace => return,
                Kind::OpenBrace => return block.append(&mut self.block().unwrap_or_default()),
                Kind::Text | Kind::CloseParen | Kind::Comma => {}
                _ if moved && self.next.starts_line && self.previous.kind != Kind::Comma => return,
                _ => {}
            }
            if self.advance().kind == Kind::Semicolon {
                return;
            }
        }
    }

    pub fn block(&mut self) -> Parsed<Block<'a>> {
        let open = self.expect(Kind::OpenBrace, "`{`")?;
        if self.depth >= DEEPEST {
            self.reporter.error(open.span, format!("blocks are nested more than {DEEPEST} deep"));
            self.skip_block();
            return Some(Block::new());
        }
        self.depth += 1;
        let block = self.statements();
        self.depth -= 1;
        if !self.eat(Kind::CloseBrace) {
            self.reporter
                .error(open.span, "this `{` is never closed")
                .label("expected a `}` for it");
        }
        Some(block)
    }

    fn skip_block(&mut self) {
        let mut open = 1_usize;
        while open > 0 && !self.at(Kind::End) {
            match self.advance().kind {
                Kind::OpenBrace => open += 1,
                Kind::CloseBrace => open -= 1,
                _ => {}
            }
        }
    }
}

pub(super) fn describe(token: Token<'_>) -> String {
    match token.kind {
        Kind::Text => "a string".into(),
        _ if token.text.starts_with(char::is_control) => {
            format!("the character {}", token.text.escape_unicode())
        }
        _ => format!("`{:.60}`", token.text),
    }
}
