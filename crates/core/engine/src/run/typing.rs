//! The input line, the parser's results, and strings.

use daventry_formats::parser::Sentence;
use daventry_formats::words::Group;
use daventry_formats::{Flag, Var};

use super::Run;
use crate::screen::BLACK;
use crate::state::TypedWord;
use crate::text::{Caret, Colours, Line, fit};
use crate::{Key, Shown};

/// No version of the original has more strings.
const STRING_COUNT: u8 = 24;

impl Run<'_> {
    pub(super) fn show_input_line(&mut self, shown: bool) {
        self.state.console.input_shown = shown;
        if shown {
            self.draw_input_line();
        } else {
            self.clear_row(self.state.console.input_row, BLACK);
        }
    }

    pub(super) fn draw_input_line(&mut self) {
        if self.state.console.input_shown {
            let (row, colours) = (self.state.console.input_row, self.state.text_colours());
            self.clear_row(row, if self.state.screen.text_mode { BLACK } else { colours.paper });
            let prompt = self.prompt();
            self.write(self.direction().caret(row, 0), &prompt, colours);
            self.show_edited_line(0);
        }
    }

    fn prompt(&mut self) -> Line {
        let prompt = self.formatter().prompt();
        self.spent += prompt.cost();
        fit(&prompt.text)
    }

    /// Where the next typed character would go.
    pub(super) fn input_caret(&mut self) -> Caret {
        let shown = if self.state.console.input_shown {
            self.prompt().len() + self.state.console.line.len()
        } else {
            0
        };
        self.direction().caret(self.state.console.input_row, 0).after(shown)
    }

    fn show_edited_line(&mut self, old_length: usize) {
        if self.state.console.input_shown {
            let start =
                self.direction().caret(self.state.console.input_row, 0).after(self.prompt().len());
            self.show_field(
                start,
                &self.state.console.line.clone(),
                old_length,
                self.state.text_colours(),
            );
        }
    }

    /// Writes text that is being edited, with the cursor, and blanks what it has shrunk by.
    pub(super) fn show_field(
        &mut self,
        start: Caret,
        text: &[u8],
        old_length: usize,
        colours: Colours,
    ) {
        let mut caret = self.write(start, text, colours);
        if self.state.console.cursor != 0 {
            caret = self.write(caret, &[self.state.console.cursor], colours);
        }
        (text.len()..old_length).for_each(|_| caret = self.write(caret, b" ", colours));
    }

    pub(super) fn type_key(&mut self, key: Key) {
        if !self.state.console.input_shown {
            return;
        }
        let prompt_length = self.prompt().len();
        let limit = self.state.input_limit(prompt_length, &self.game.profile);
        let console = &mut self.state.console;
        let old_length = console.line.len();
        match key {
            Key::ENTER if console.line.is_empty() => return,
            Key::ENTER => {
                let line = std::mem::take(&mut console.line);
                self.observer.text(Shown::Typed, &line);
                self.parse(&line);
                self.state.console.last_line = line;
                return self.draw_input_line();
            }
            Key::BACKSPACE => console.line.truncate(old_length.saturating_sub(1)),
            _ if key.is_typed() && old_length < limit => console.line.push(key.byte()),
            _ => return,
        }
        self.show_edited_line(old_length);
    }

    /// Completes the input line from the last one entered.
    pub(super) fn echo_line(&mut self) {
        let console = &mut self.state.console;
        if console.input_shown {
            console.line.extend(console.last_line.iter().copied().skip(console.line.len()));
            self.show_edited_line(0);
        }
    }

    pub(super) fn cancel_line(&mut self) {
        let old_length = std::mem::take(&mut self.state.console.line).len();
        if old_length != 0 {
            self.show_edited_line(old_length);
        }
    }

    pub(super) fn parse_string(&mut self, slot: u8) {
        self.state.memory[Flag::HAVE_INPUT] = false;
        self.state.memory[Flag::INPUT_MATCHED] = false;
        if slot < self.game.profile.parsed_strings {
            let line: Line = fit(self.state.memory.string(slot));
            self.spent += line.len() as u32;
            self.parse(&line);
        }
    }

    fn parse(&mut self, line: &[u8]) {
        let page = self.game.code_page;
        let sentence = Sentence::parse(page.decode(line).as_bytes(), &self.game.vocabulary);
        let (words, memory) = (&mut self.state.console.words, &mut self.state.memory);
        if sentence.words().next().is_none() {
            // The original blanks the last line's words, but goes on counting them.
            return words.fill(TypedWord { text: Line::new(), group: Group::IGNORED });
        }
        words.clear();
        for token in sentence.words() {
            let text = String::from_utf8_lossy(&sentence.text[token.span.clone()]);
            words.push(TypedWord {
                text: fit(&page.encode_lossy(&text)),
                group: token.group.unwrap_or(Group::IGNORED),
            });
            if token.group.is_none() {
                memory[Var::UNKNOWN_WORD] = words.len() as u8;
            }
        }
        memory[Flag::HAVE_INPUT] = true;
    }

    pub(super) fn set_string(&mut self, slot: u8, text: &[u8]) {
        if slot >= STRING_COUNT {
            self.warn(format_args!("s{slot} is past the last string"));
        }
        self.state.memory.set_string(slot, text);
    }

    pub(super) fn word_to_string(&mut self, slot: u8, word: u8) {
        let word = self.state.console.words.get(usize::from(word));
        self.set_string(slot, &word.map(|word| word.text.clone()).unwrap_or_default());
    }
}
