//! A text file as statements among comments, with every byte kept, so that an edit changes only what
//! it must.

use super::tokens::tokens;

/// Which lines go on with the statement before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    Picture,
    View,
    /// None do, as in sounds, words and items.
    Lines,
}

impl Grammar {
    pub(super) fn continues(self, first_token: &str) -> bool {
        match self {
            Self::Picture => super::picture::is_operand(first_token),
            Self::View => super::view::is_row(first_token),
            Self::Lines => false,
        }
    }
}

/// Whole lines of a file, each with its line end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// A blank line or a comment.
    Remark(String),
    Statement(String),
}

impl Piece {
    pub fn text(&self) -> &str {
        let (Self::Remark(text) | Self::Statement(text)) = self;
        text
    }
}

/// The remarks between the lines of a statement belong to it.
pub fn split(text: &str, grammar: Grammar) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut last_statement = None;
    for line in text.lines() {
        let whole = format!("{line}\n");
        match (tokens(line).next(), last_statement) {
            (None, _) => pieces.push(Piece::Remark(whole)),
            (Some(word), Some(at)) if grammar.continues(word) => {
                let between = join(&pieces.split_off(at + 1));
                if let Piece::Statement(statement) = &mut pieces[at] {
                    statement.extend([between, whole]);
                }
            }
            _ => {
                last_statement = Some(pieces.len());
                pieces.push(Piece::Statement(whole));
            }
        }
    }
    pieces
}

pub fn join(pieces: &[Piece]) -> String {
    pieces.iter().map(Piece::text).collect()
}

fn code_and_comment(line: &str) -> (&str, &str) {
    let last = if line.contains('#') { tokens(line).last() } else { return (line, "") };
    let end =
        last.map_or(0, |token| token.as_ptr() as usize - line.as_ptr() as usize + token.len());
    line.split_at(line[end..].find('#').map_or(line.len(), |gap| end + gap))
}

/// As the readers see them, commas and colons included.
pub fn tokens_of(statement: &str) -> impl Iterator<Item = &str> {
    statement.lines().flat_map(tokens)
}

/// What each line says without its comment, leaving out lines that say nothing.
pub fn code_lines(statement: &str) -> impl Iterator<Item = &str> {
    statement.lines().map(|line| code_and_comment(line).0.trim()).filter(|code| !code.is_empty())
}

pub fn code(statement: &str) -> String {
    code_lines(statement).collect::<Vec<_>>().join(" ")
}

/// In lower case.
pub fn keyword(statement: &str) -> String {
    tokens_of(statement).next().unwrap_or_default().to_ascii_lowercase()
}

/// The text of the first comment, without its `#`.
pub fn comment(piece: &str) -> Option<&str> {
    let comments = piece.lines().map(|line| code_and_comment(line).1);
    comments.map(|it| it.trim_start_matches('#').trim()).find(|text| !text.is_empty())
}

/// Gives a statement new lines of code. Each takes the indentation and the comment of the line that
/// it replaces, and the comments of lines that go are kept on lines of their own.
pub fn rewrite(statement: &str, lines: &[String]) -> String {
    let mut new = lines.iter();
    let mut text = String::new();
    let (mut indent, mut replaced) = ("", 0);
    for line in statement.lines() {
        let (old, comment) = code_and_comment(line);
        if old.trim().is_empty() {
            text.extend([line, "\n"]);
            continue;
        }
        indent = &old[..old.len() - old.trim_start().len()];
        replaced += 1;
        let gap = &old[old.trim_end().len()..];
        match (new.next(), comment) {
            (Some(code), "") => text.extend([indent, code, "\n"]),
            (Some(code), _) => {
                text.extend([indent, code, if gap.is_empty() { " " } else { gap }, comment, "\n"]);
            }
            (None, "") => {}
            (None, _) => text.extend([indent, comment, "\n"]),
        }
    }
    for code in new {
        text.extend([indent, if replaced == 1 { "  " } else { "" }, code, "\n"]);
    }
    text
}

/// What is left of a statement that is removed.
pub fn only_comments(statement: &str) -> String {
    rewrite(statement, &[])
}

/// A file with a statement a line, as `words.txt` and `items.txt` have.
pub struct Lines(Vec<Piece>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(split(text, Grammar::Lines))
    }

    /// Each statement's place and code, with the comment line just above it.
    pub fn statements(&self) -> impl Iterator<Item = (usize, String, Option<&str>)> {
        self.0.iter().enumerate().filter_map(|(at, piece)| {
            let Piece::Statement(text) = piece else { return None };
            let above = at.checked_sub(1).and_then(|above| match &self.0[above] {
                Piece::Remark(remark) => comment(remark),
                Piece::Statement(_) => None,
            });
            Some((at, code(text), above))
        })
    }

    /// The file with other code for one statement, or none.
    pub fn with(&self, at: usize, code: Option<String>) -> String {
        let changed = rewrite(self.0[at].text(), code.as_slice());
        [join(&self.0[..at]), changed, join(&self.0[at + 1..])].concat()
    }

    pub fn with_last(&self, code: &str) -> String {
        format!("{}{code}\n", join(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(codes: &[&str]) -> Vec<String> {
        codes.iter().map(|&code| code.into()).collect()
    }

    #[test]
    fn remarks_inside_a_statement_belong_to_it() {
        let text = "# top\nline 1,2\n  # bend\n  3,4\n\nfill 5,5\n";
        let pieces = split(text, Grammar::Picture);
        let texts: Vec<_> = pieces.iter().map(Piece::text).collect();
        assert_eq!(texts, ["# top\n", "line 1,2\n  # bend\n  3,4\n", "\n", "fill 5,5\n"]);
    }

    #[test]
    fn a_hash_in_quotes_or_in_a_word_is_no_comment() {
        assert_eq!(code(r##"1 "a \" #1" F#5,# real"##), r##"1 "a \" #1" F#5,"##);
    }

    #[test]
    fn rewriting_keeps_every_comment() {
        let old = "  a   # one\n    # two\n    b # three\n";
        assert_eq!(rewrite(old, &lines(&["x"])), "  x   # one\n    # two\n    # three\n");
        let longer = rewrite(old, &lines(&["x", "y", "z"]));
        assert_eq!(longer, "  x   # one\n    # two\n    y # three\n    z\n");
        assert_eq!(rewrite("a\n", &lines(&["x", "y"])), "x\n  y\n");
    }
}
