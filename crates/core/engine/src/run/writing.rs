//! Text written straight on the screen, the status line, and the two screen modes.

use daventry_formats::{Flag, InterpreterText, Var};
use daventry_graphics::Rect;

use super::Run;
use crate::Shown;
use crate::screen::{BLACK, SCREEN, WHITE, cells};
use crate::text::{COLUMNS, Caret, Colours, Line, Text, fit, wrap};

const LOG_COLUMNS: usize = 78;
const SOUND_COLUMN: u8 = 30;
const PICTURE_ROWS: u8 = 21;
/// What clearing counts for against a tick's budget.
const CLEARING_COST: u32 = 50;

impl Run<'_> {
    pub(super) fn write(&mut self, mut caret: Caret, text: &[u8], colours: Colours) -> Caret {
        if caret.is_mirrored {
            return self.write_mirrored(caret, text, colours);
        }
        for &byte in text {
            match byte {
                b'\n' | b'\r' => caret.new_line(),
                b'\x08' => caret.column = caret.column.saturating_sub(1),
                _ => {
                    let glyph = self.prepared.font.glyph(byte);
                    caret.changed |= self.state.screen.put(
                        caret.row,
                        caret.column,
                        glyph,
                        colours.ink,
                        colours.paper,
                    );
                    caret.advance();
                }
            }
        }
        caret
    }

    /// Turns each stretch of the text that lies in one row.
    fn write_mirrored(&mut self, mut caret: Caret, text: &[u8], colours: Colours) -> Caret {
        for (index, mut rest) in text.split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                caret.new_line();
            }
            while !rest.is_empty() {
                let room = usize::from(COLUMNS.saturating_sub(caret.column).max(1));
                let mut line: Line = fit(&rest[..room.min(rest.len())]);
                self.direction().arrange(&mut line);
                let left = self.direction().left_of(caret.column, line.len() as u8);
                caret.changed |= self.write(Caret::at(caret.row, left), &line, colours).changed;
                (caret, rest) = (caret.after(line.len()), &rest[line.len()..]);
            }
        }
        caret
    }

    pub(super) fn set_text_colours(&mut self, foreground: u8, background: u8) {
        let background = match self.state.screen.text_mode {
            false if background != BLACK => WHITE,
            _ => background & 15,
        };
        (self.state.console.foreground, self.state.console.background) =
            (foreground & 15, background);
    }

    pub(super) fn expand(&mut self, source: &[u8]) -> Text {
        let expansion = self.formatter().expand(source);
        self.spent += expansion.cost();
        expansion.text
    }

    pub(super) fn expanded_message(&mut self, number: u8) -> Text {
        let source = self.message(number);
        self.expand(source)
    }

    pub(super) fn log(&mut self, message: u8) {
        let text = wrap(&self.expanded_message(message), LOG_COLUMNS).text;
        let heading = format!("\n\nRoom {}\nInput line: ", self.state.memory[Var::ROOM]);
        self.observer
            .log(&[heading.as_bytes(), &self.state.console.last_line, b"\n", &text].concat());
    }

    pub(super) fn display(&mut self, row: u8, column: u8, message: u8) {
        let text = self.expanded_message(message);
        let mut wrapped = wrap(&text, COLUMNS.into());
        self.direction().arrange_in_place(&mut wrapped.text);
        let picture_row = row.wrapping_sub(self.state.screen.picture_row);
        let may_hold =
            picture_row < PICTURE_ROWS && self.has_reading_time() && !text.trim_ascii().is_empty();
        if may_hold {
            // A live pixel counts as changed, but no save says which are live, so it must not
            // decide the timing. Each line may spill into a second row.
            let rows = (2 * wrapped.height).min(PICTURE_ROWS.into()) as u8;
            self.state.screen.freeze(cells(picture_row, 0, rows, COLUMNS), self.game);
        }
        if self.write(Caret::at(row, column), &wrapped.text, self.state.text_colours()).changed {
            self.observer.text(Shown::Display, &text);
            if may_hold {
                self.note_unread_text();
            }
        }
    }

    pub(super) fn clear_cells(&mut self, [top, left, bottom, right]: [u8; 4], colour: u8) {
        self.state.clock.unread_for = 0;
        let (first, last) = (cells(top, left, 1, 1), cells(bottom, right, 1, 1));
        let screen = &mut self.state.screen;
        let colour = if colour == BLACK || screen.text_mode { BLACK } else { WHITE };
        screen.canvas.fill(Rect { right: last.right, bottom: last.bottom, ..first }, colour);
        self.spent += CLEARING_COST;
    }

    pub(super) fn clear_row(&mut self, row: u8, colour: u8) {
        self.spent += CLEARING_COST;
        self.state.screen.canvas.fill(cells(row, 0, 1, COLUMNS), colour);
    }

    pub(super) fn configure_screen(&mut self, picture_row: u8, input_row: u8, status_row: u8) {
        let screen = &mut self.state.screen;
        if screen.picture_row != picture_row {
            screen.freeze(Rect::PICTURE, self.game);
            screen.picture_row = picture_row;
        }
        (self.state.console.input_row, self.state.console.status_row) = (input_row, status_row);
    }

    pub(super) fn show_status_line(&mut self, shown: bool) {
        self.state.console.status_shown = shown;
        if shown {
            self.draw_status_line();
        } else {
            self.clear_row(self.state.console.status_row, BLACK);
        }
    }

    pub(super) fn draw_status_line(&mut self) {
        if !self.state.console.status_shown {
            return;
        }
        let row = self.state.console.status_row;
        let score = self.wording(InterpreterText::Score);
        let [on, off] =
            [InterpreterText::SoundOn, InterpreterText::SoundOff].map(|it| self.wording(it));
        let column = SOUND_COLUMN.min(COLUMNS - 1 - on.len().max(off.len()) as u8);
        let sound = if self.state.memory[Flag::SOUND_ON] { &on } else { &off };
        self.clear_row(row, WHITE);
        self.write(self.direction().caret(row, 1), &score, Colours::PRINTED);
        self.write(self.direction().caret(row, column), sound, Colours::PRINTED);
    }

    /// A background chosen on the text screen does not outlast it.
    fn leave_text_mode(&mut self) {
        if std::mem::take(&mut self.state.screen.text_mode) {
            self.state.console.background = BLACK;
        }
    }

    pub(super) fn enter_text_mode(&mut self) {
        self.leave_text_mode();
        self.state.screen.text_mode = true;
        self.state.screen.canvas.fill(SCREEN, self.state.console.background);
        self.spent += CLEARING_COST;
    }

    /// Shows the picture, the status line and the input line afresh, and nothing else.
    pub(super) fn redraw_screen(&mut self) {
        self.leave_text_mode();
        self.state.console.window = None;
        self.state.clock.unread_for = 0;
        self.state.screen.canvas.fill(SCREEN, BLACK);
        self.state.screen.reveal(Rect::PICTURE);
        self.draw_status_line();
        self.draw_input_line();
        self.spent += CLEARING_COST;
    }
}
