//! Small changes to an author's text, for moving it to another project.

use daventry_formats::commands::Operand;

use crate::Environment;
use crate::syntax::{Kind, Lexer, marker};
use crate::text::inside_quotes;

impl Environment {
    /// Source written for this environment, as it must read where `w0` is the first typed word,
    /// strings are joined as they stand, and included files have the paths that `relocate` gives
    /// them. All else stays as it is.
    pub fn respell(&self, text: &str, mut relocate: impl FnMut(&str) -> Option<String>) -> String {
        let mut out = String::with_capacity(text.len());
        let (mut copied, mut previous) = (0, Kind::End);
        let mut needs_space = false;
        for token in Lexer::new(text, 0).filter(|token| !token.kind.is_comment()) {
            let replacement = match (previous, token.kind, marker(token.text)) {
                (Kind::Include, Kind::Text, _) => {
                    relocate(inside_quotes(token.text)).map(|path| format!("\"{path}\""))
                }
                (Kind::Text, Kind::Text, _) if needs_space => {
                    Some(format!("\" {}", &token.text[1..]))
                }
                (Kind::Ampersand, ..) => None,
                (_, Kind::Word, Some((Operand::Word, number @ 1..))) => {
                    Some(format!("w{}", number - i32::from(self.first_word)))
                }
                _ => None,
            };
            if let Some(replacement) = replacement {
                out.extend([&text[copied..token.span.range().start], &replacement]);
                copied = token.span.range().end;
            }
            previous = token.kind;
            let is_spaced = token.text == "\"\""
                || token.text.ends_with(" \"")
                || token.text.ends_with("\\n\"");
            needs_space = self.spaces_strings && !is_spaced;
        }
        out + &text[copied..]
    }
}
