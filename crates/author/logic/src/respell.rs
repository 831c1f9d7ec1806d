//! Small changes to an author's text, for moving it to another project.

use daventry_formats::commands::Operand;

use crate::syntax::lossless::Role;
use crate::syntax::{Kind, Lexer, Token, marker, marker_prefix};
use crate::text::inside_quotes;
use crate::{Environment, SourceFile};

impl Environment {
    /// Source written for this environment, as it must read where `w0` is the first typed word,
    /// strings are joined as they stand, and included files have the paths that `relocate` gives
    /// them. All else stays as it is.
    pub fn respell(
        &self,
        source: &SourceFile,
        mut relocate: impl FnMut(&str) -> Option<String>,
    ) -> String {
        let text = source.text();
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
                (_, Kind::Word, None) => self.unhidden(source, token),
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

    /// What to write for a resource's id where it stands for the reserved name that it hides.
    fn unhidden(&self, source: &SourceFile, word: Token<'_>) -> Option<String> {
        let Role::Argument(parameter) = source.syntax().within(&word.span.range()).first()?.role
        else {
            return None;
        };
        let wanted = parameter.operand()?;
        let (name, number) = self.hidden_reserved(word.text, wanted)?;
        let is_usable = self.hidden_reserved(name, wanted).is_none();
        Some(if is_usable { name.into() } else { format!("{}{number}", marker_prefix(wanted)) })
    }
}
