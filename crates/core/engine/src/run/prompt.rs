//! Questions that wait for a typed answer.

use daventry_formats::Var;
use daventry_formats::message::take_number;

use super::Run;
use crate::state::{Answer, Wait};
use crate::text::{COLUMNS, Caret, Line, ROWS, wrap};
use crate::{Key, Shown};

const NUMBER_DIGITS: u8 = 3;
/// Ctrl+C and Ctrl+X empty the answer.
const CLEARING_KEYS: [Key; 2] = [Key::character(3), Key::character(24)];

impl Run<'_> {
    pub(super) fn ask_string(&mut self, slot: u8, prompt: u8, row: u8, column: u8, limit: u8) {
        self.set_string(slot, b"");
        let caret =
            if row < ROWS { self.direction().caret(row, column) } else { self.input_caret() };
        self.ask(caret, prompt, Answer::String { slot }, limit.min(COLUMNS - 1));
    }

    pub(super) fn ask_number(&mut self, prompt: u8, var: Var) {
        self.ask(
            self.direction().caret(self.state.console.input_row, 0),
            prompt,
            Answer::Number { var },
            NUMBER_DIGITS,
        );
    }

    fn ask(&mut self, caret: Caret, prompt: u8, answer: Answer, limit: u8) {
        let prompt = self.expanded_message(prompt);
        self.observer.text(Shown::Prompt, &prompt);
        let start =
            self.write(caret, &wrap(&prompt, COLUMNS.into()).text, self.state.text_colours());
        self.await_answer(start, answer, limit, Line::new());
    }

    pub(super) fn await_answer(&mut self, start: Caret, answer: Answer, limit: u8, text: Line) {
        self.show_field(start, &text, 0, self.state.answer_colours(answer));
        self.state.wait =
            Some(Wait::Prompt { answer, row: start.row, column: start.column, limit, text });
    }

    pub(super) fn edit_answer(&mut self, key: Key) {
        let direction = self.direction();
        let Some(Wait::Prompt { answer, row, column, limit, text }) = &mut self.state.wait else {
            return;
        };
        let (answer, start, old_length) = (*answer, direction.caret(*row, *column), text.len());
        match key {
            Key::BACKSPACE => text.truncate(old_length.saturating_sub(1)),
            _ if key == Key::ESCAPE || CLEARING_KEYS.contains(&key) => text.clear(),
            _ if key.byte() >= b' ' && old_length < usize::from(*limit).min(text.capacity()) => {
                text.push(key.byte())
            }
            _ => {}
        }
        let (text, colours) = (text.clone(), self.state.answer_colours(answer));
        self.show_field(start, &text, old_length, colours);
        if matches!(key, Key::ENTER | Key::ESCAPE) {
            self.state.wait = None;
            if self.state.console.cursor != 0 {
                self.write(start.after(text.len()), b" ", colours);
            }
            self.take_answer(answer, &text, key == Key::ENTER);
        }
    }

    fn take_answer(&mut self, answer: Answer, text: &[u8], entered: bool) {
        if entered {
            self.observer.text(Shown::Typed, text);
        }
        match answer {
            Answer::String { slot } => self.state.memory.set_string(slot, text),
            Answer::Number { var } => {
                self.state.memory[var] = take_number(&mut text.trim_ascii_start()) as u8;
                self.draw_input_line();
            }
            Answer::SaveName { slot } => {
                self.close_window();
                if entered {
                    self.request_save(slot, text);
                }
            }
        }
    }
}
