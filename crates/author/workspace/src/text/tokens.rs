//! What the small text formats share: a statement a line, `#` comments, and faults that point at
//! the text.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use daventry_formats::CodePage;
use daventry_logic::{Diagnostic, Severity, SourceFile, read_quoted};

use super::lines::Grammar;

/// A file that is not what its name says would otherwise be wrong on every line.
const MOST_PROBLEMS: usize = 20;
const NO_BREAK_SPACE: char = '\u{a0}';

/// What is wrong, and the part of the file's own text that shows it.
pub(super) struct Fault<'a> {
    at: &'a str,
    message: String,
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

pub(super) fn fault<T>(at: &str, message: impl Display) -> Parsed<'_, T> {
    Err(Fault { at, message: message.to_string() })
}

/// The tokens of one statement. A token is a comma, a colon, quoted text or a run of other things.
pub(super) struct Statement<'a> {
    source: &'a SourceFile,
    tokens: Vec<&'a str>,
    taken: usize,
    problems: Vec<Diagnostic>,
}

/// Gives each statement to `read`, which must take all its tokens.
pub(super) fn read_statements<'a>(
    source: &'a SourceFile,
    grammar: Grammar,
    mut read: impl FnMut(&mut Statement<'a>) -> Parsed<'a, ()>,
) -> Vec<Diagnostic> {
    let mut statement = Statement { source, tokens: Vec::new(), taken: 0, problems: Vec::new() };
    for line in source.text().lines() {
        let mut tokens = tokens(line);
        let Some(first) = tokens.next() else { continue };
        if !grammar.continues(first) {
            statement.finish(&mut read);
        }
        statement.tokens.push(first);
        statement.tokens.extend(tokens);
    }
    statement.finish(&mut read);
    statement.problems
}

/// Those of one line, up to its comment. Each is a slice of the line.
pub(super) fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_ascii_start();
        if line.starts_with(NO_BREAK_SPACE) {
            line = line.trim_start();
        }
        let bytes = line.as_bytes();
        let length = match bytes.first()? {
            b'#' => return None,
            b',' | b':' => 1,
            b'"' => quoted_length(bytes),
            _ => plain_length(bytes),
        };
        let (token, rest) = line.split_at(length);
        line = rest;
        Some(token)
    })
}

/// By bytes, because a build spends much of its time here.
fn plain_length(line: &[u8]) -> usize {
    let ends = |at: &usize| match line[*at] {
        0xC2 => line[at + 1] == NO_BREAK_SPACE as u8,
        byte => byte.is_ascii_whitespace() || byte == b',' || byte == b':',
    };
    (1..line.len()).find(ends).unwrap_or(line.len())
}

fn quoted_length(line: &[u8]) -> usize {
    let mut escaped = true;
    let closes = |&byte: &u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    line.iter().position(closes).map_or(line.len(), |at| at + 1)
}

impl<'a> Statement<'a> {
    fn finish(&mut self, read: &mut impl FnMut(&mut Self) -> Parsed<'a, ()>) {
        if !self.tokens.is_empty() {
            let result = read(self).and_then(|()| match self.peek() {
                Some(extra) => fault(extra, "expected the end of the line"),
                None => Ok(()),
            });
            if let Err(Fault { at, message }) = result {
                self.report(Severity::Error, at, message);
            }
        }
        self.tokens.clear();
        self.taken = 0;
    }

    fn offset(&self, token: &str) -> usize {
        token.as_ptr() as usize - self.source.text().as_ptr() as usize
    }

    pub(super) fn span(&self, token: &str) -> Range<usize> {
        self.offset(token)..self.offset(token) + token.len()
    }

    fn report(&mut self, severity: Severity, at: &str, message: String) {
        let is_error = severity == Severity::Error;
        let alike = self.problems.iter().filter(|problem| problem.is_error() == is_error);
        if alike.count() < MOST_PROBLEMS {
            self.problems.push(Diagnostic::in_text(severity, self.source, self.span(at), message));
        }
    }

    pub(super) fn warn(&mut self, at: &'a str, message: impl Display) {
        self.report(Severity::Warning, at, message.to_string());
    }

    pub(super) fn begins_line(&self, token: &'a str) -> bool {
        self.source.text()[..self.offset(token)]
            .chars()
            .rfind(|&it| it == '\n' || !it.is_whitespace())
            == Some('\n')
    }

    pub(super) fn ahead(&self) -> &[&'a str] {
        &self.tokens[self.taken..]
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        self.ahead().first().copied()
    }

    pub(super) fn next(&mut self) -> Option<&'a str> {
        self.peek().inspect(|_| self.taken += 1)
    }

    /// The token taken last, or the first if none is.
    pub(super) fn last(&self) -> &'a str {
        self.tokens[self.taken.saturating_sub(1)]
    }

    pub(super) fn take(&mut self, word: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.eq_ignore_ascii_case(word));
        self.taken += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, what: &str) -> Parsed<'a, &'a str> {
        self.next().map_or_else(|| fault(self.last(), format!("expected {what} after this")), Ok)
    }

    pub(super) fn number<T: Number>(
        &mut self,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Parsed<'a, T> {
        number(self.expect(what)?, what, range)
    }

    /// The two sides of a comma.
    pub(super) fn pair(&mut self, what: &str) -> Parsed<'a, (&'a str, &'a str)> {
        let first = self.expect(what)?;
        match (self.next(), self.next()) {
            (Some(","), Some(second)) => Ok((first, second)),
            _ => fault(first, format!("expected {what}")),
        }
    }

    pub(super) fn quoted(&mut self, page: CodePage) -> Parsed<'a, Vec<u8>> {
        let token = self.expect("text in quotes")?;
        read_quoted(token, page).or_else(|message| fault(token, message))
    }
}

pub(super) trait Number: std::str::FromStr + PartialOrd + Display {}
impl<T: std::str::FromStr + PartialOrd + Display> Number for T {}

pub(super) fn number<'a, T: Number>(
    token: &'a str,
    what: &str,
    range: RangeInclusive<T>,
) -> Parsed<'a, T> {
    match token.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => fault(token, format!("expected {what} from {} to {}", range.start(), range.end())),
    }
}

/// The meaning of a keyword, in any case. A miss is answered with the nearest, or with them all.
pub(super) fn choose<'a, T: Copy>(
    token: &'a str,
    what: &str,
    choices: &[(&str, T)],
) -> Parsed<'a, T> {
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(token)) {
        return Ok(value);
    }
    let names = choices.iter().map(|&(name, _)| name);
    let typed: String = token.chars().take(40).collect();
    let nearest = names.clone().map(|name| (strsim::damerau_levenshtein(name, &typed), name)).min();
    match nearest {
        Some((..=2, name)) => fault(token, format!("expected {what}; did you mean `{name}`?")),
        _ => fault(token, format!("expected {what}: {}", names.collect::<Vec<_>>().join(", "))),
    }
}

/// Reads a sample, for tests: the result, or else the first error with its line.
#[cfg(test)]
pub(super) fn sample<T>(
    text: &str,
    read: impl FnOnce(&SourceFile, &mut Vec<Diagnostic>) -> T,
) -> Result<T, String> {
    let mut problems = Vec::new();
    let value = read(&SourceFile::new("sample", text), &mut problems);
    problems.iter().find(|problem| problem.is_error()).map_or(Ok(value), |it| Err(it.summary()))
}
