//! Lays source out in one style. Only white space changes.

use crate::reporter::Reporter;
use crate::source::line_breaks;
use crate::syntax::lossless::NodeKind;
use crate::syntax::{Kind, Lexer, Token, parse_losslessly};
use crate::{Diagnostic, SourceFile};

/// Spaces for each level of blocks.
pub(crate) const INDENT: usize = 2;
/// Further spaces before a line that goes on with a statement. It is the width of `if (`.
pub(crate) const CONTINUATION: usize = 4;

/// One statement to a line, indented by block, with every comment where it was.
///
/// Single blank lines, line breaks inside parentheses, the gaps that align `#define`s and comments,
/// and CRLF line endings are kept. Source with a syntax error is refused.
pub fn format(source: &SourceFile) -> Result<String, Vec<Diagnostic>> {
    let text = source.text();
    let mut reporter = Reporter::default();
    let syntax = parse_losslessly(source, &mut reporter);
    if reporter.has_errors() {
        return Err(reporter.finish());
    }
    let mut formatter = Formatter { out: String::with_capacity(text.len()), ..Default::default() };
    let statements = syntax.nodes.iter().filter(|node| node.kind == NodeKind::Statement);
    let mut starts = statements.map(|node| node.span.start as u32).peekable();
    let mut lexer = Lexer::in_language(text, 0, source.language());
    let mut end = 0;
    // The code that follows the present run of comments.
    let mut upcoming = lexer.clone().next();
    loop {
        let token = lexer.token();
        let gap = &text[end..token.span.range().start];
        end = token.span.range().end;
        match token.kind {
            Kind::End => break,
            Kind::LineComment | Kind::BlockComment => {
                if upcoming.is_some_and(|next| next.span.start <= token.span.start) {
                    upcoming = lexer.clone().find(|token| !token.kind.is_comment());
                }
                formatter.comment(token, gap, upcoming, starts.peek().copied());
            }
            _ => formatter.code(token, gap, starts.next_if_eq(&token.span.start).is_some()),
        }
    }
    let mut out = formatter.out;
    if !out.is_empty() {
        out.push('\n');
    }
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) {
        out = out.replace('\n', "\r\n");
    }
    // What follows a Ctrl-Z is not compiled, but it is still the author's.
    let tail = &text[end..];
    Ok(if tail.bytes().any(|byte| byte > b' ') { out + tail } else { out })
}

#[derive(Default)]
struct Formatter {
    out: String,
    depth: usize,
    parentheses: usize,
    /// The last token written, which may be a comment.
    last: Option<Kind>,
    /// The last token that is not a comment.
    last_code: Option<Kind>,
    /// The last token is a prefix, such as `!` or the `*` of a pointer.
    after_prefix: bool,
    /// How many tokens of a directive have been written.
    in_directive: Option<usize>,
}

impl Formatter {
    fn comment(
        &mut self,
        token: Token<'_>,
        gap: &str,
        next: Option<Token<'_>>,
        start: Option<u32>,
    ) {
        if token.starts_line {
            let between = next.is_none_or(|next| {
                Some(next.span.start) == start
                    || matches!(next.kind, Kind::OpenBrace | Kind::CloseBrace | Kind::Else)
            });
            let inside = if between { 0 } else { self.continuation() };
            self.new_line(INDENT * self.depth + inside, between && line_breaks(gap) > 1);
        } else {
            self.keep_gap(gap);
        }
        let text = token.text.replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            self.out.push_str(if index == 0 { "" } else { "\n" });
            self.out.push_str(line.trim_end());
        }
        self.last = Some(token.kind);
    }

    fn code(&mut self, token: Token<'_>, gap: &str, starts_statement: bool) {
        let kind = token.kind;
        self.depth -= usize::from(kind == Kind::CloseBrace);
        if starts_statement {
            let directive = matches!(kind, Kind::Define | Kind::Include | Kind::Message);
            self.in_directive = directive.then_some(0);
        }
        let is_prefix = self.is_prefix(kind, starts_statement);
        let is_separator = matches!(kind, Kind::Semicolon | Kind::Comma | Kind::CloseParen);
        // Only the number in Sierra's `%action` or `%test` stands there.
        let is_opcode = (self.last_code, kind) == (Some(Kind::CloseParen), Kind::Word);
        let indent = INDENT * self.depth;
        let after_comment = self.last == Some(Kind::LineComment);
        let keeps_break = token.starts_line && (self.parentheses > 0 || kind == Kind::Text);
        if kind == Kind::CloseBrace {
            self.new_line(indent, false);
        } else if starts_statement && (!is_separator || after_comment) {
            let is_label = kind == Kind::Colon;
            self.new_line(
                indent - usize::from(is_label) * indent.min(INDENT),
                line_breaks(gap) > 1,
            );
        } else if after_comment && matches!(kind, Kind::OpenBrace | Kind::Else) {
            self.new_line(indent, false);
        } else if after_comment || keeps_break {
            self.new_line(indent + self.continuation(), false);
        } else if self.last == Some(Kind::BlockComment) || self.in_directive == Some(2) || is_opcode
        {
            self.keep_gap(if kind == Kind::Semicolon { "" } else { gap });
        } else if self.spaced(kind) {
            self.out.push(' ');
        }
        if kind == Kind::Colon && !starts_statement {
            self.outdent_label();
        }
        if token.text.contains('\r') {
            // One of Sierra's strings, which goes on over lines.
            self.out.push_str(&token.text.replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            self.out.push_str(token.text);
        }
        // In Sierra's syntax these may stand by themselves, and then open and close nothing.
        if !starts_statement {
            self.depth += usize::from(kind == Kind::OpenBrace);
            self.parentheses += usize::from(kind == Kind::OpenParen);
            self.parentheses -= usize::from(kind == Kind::CloseParen);
        }
        self.in_directive = self.in_directive.map(|count| count + 1);
        (self.last, self.last_code, self.after_prefix) = (Some(kind), Some(kind), is_prefix);
    }

    fn is_prefix(&self, kind: Kind, starts_statement: bool) -> bool {
        let after_value = matches!(self.last_code, Some(Kind::Word | Kind::Text));
        match kind {
            Kind::OpenParen | Kind::Not | Kind::Ampersand => true,
            Kind::Star | Kind::Minus => {
                starts_statement || !after_value || self.in_directive.is_some()
            }
            Kind::Increment | Kind::Decrement | Kind::Colon => starts_statement,
            _ => false,
        }
    }

    fn spaced(&self, kind: Kind) -> bool {
        use Kind::*;
        match kind {
            _ if self.after_prefix => false,
            Comma | Semicolon | CloseParen | Colon | Increment | Decrement => false,
            OpenParen => !matches!(self.last, Some(Word | Goto)),
            _ => true,
        }
    }

    /// A name has turned out to be a label, which stands one level out.
    fn outdent_label(&mut self) {
        let line = self.out.rfind('\n').map_or(0, |at| at + 1);
        if self.depth > 0 && self.last == Some(Kind::Word) {
            self.out.drain(line..line + INDENT);
        }
    }

    fn continuation(&self) -> usize {
        CONTINUATION + self.parentheses.saturating_sub(1)
    }

    fn keep_gap(&mut self, gap: &str) {
        let plain = !gap.is_empty() && gap.bytes().all(|byte| matches!(byte, b' ' | b'\t'));
        self.out.push_str(if plain { gap } else { " " });
    }

    fn new_line(&mut self, indent: usize, after_blank: bool) {
        if !self.out.is_empty() {
            let blank = after_blank && self.last != Some(Kind::OpenBrace);
            self.out.push_str(if blank { "\n\n" } else { "\n" });
        }
        self.out.extend(std::iter::repeat_n(' ', indent));
    }
}
