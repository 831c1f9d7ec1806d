//! Message windows.

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::{Flag, Var};
use daventry_graphics::{Priority, Rect, Sprite};

use super::Run;
use crate::screen::{BLACK, WHITE, cells};
use crate::state::{Purpose, Wait};
use crate::text::{COLUMNS, Caret, Colours, wrap};
use crate::{Key, Outcome, Request, Shown, TICKS_PER_SECOND};

pub(super) const BORDER_COLOUR: u8 = 4;
/// What a window counts for against a tick's budget.
const FRAME_COST: u32 = 200;
const USUAL_WIDTH: u8 = 30;
/// The widest and tallest text whose frame stays inside the picture.
const WIDEST: u8 = 36;
const TALLEST: u8 = 19;

/// Where a window goes. By default it is centred, and wraps at 30 columns.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WindowPlacement {
    /// The row, counted from the picture's top, and the column of its first character.
    pub(super) corner: Option<(u8, u8)>,
    /// Zero for the usual one.
    pub(super) width: u8,
}

fn grown(Rect { left, top, right, bottom }: Rect, by: i16) -> Rect {
    Rect { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
}

/// The area of a window whose text has this one.
pub(super) fn frame_round(text: Rect) -> Rect {
    grown(text, 5)
}

impl Run<'_> {
    pub(super) fn print(&mut self, message: u8, at: Option<[u8; 3]>) {
        let Some(source) = self.find_message(message) else { return };
        let placement = at.map_or_else(WindowPlacement::default, |[row, column, width]| {
            WindowPlacement { corner: Some((row, column)), width }
        });
        let text = self.expand(source);
        self.show_message(&text, placement, Purpose::Read);
    }

    /// Shows one of the interpreter's own messages, to which f15 and v21 apply as to any other.
    pub(super) fn announce(&mut self, text: &[u8], purpose: Purpose) {
        self.show_message(text, WindowPlacement::default(), purpose);
    }

    /// Shows a message that waits for the player whatever the game has asked for.
    pub(crate) fn tell(&mut self, text: &[u8], purpose: Purpose) {
        self.observer.text(Shown::Message, text);
        self.open_window(text, WindowPlacement::default());
        self.state.wait = Some(Wait::Message { purpose, ticks_left: None });
    }

    fn show_message(&mut self, text: &[u8], placement: WindowPlacement, purpose: Purpose) {
        self.observer.text(Shown::Message, text);
        self.open_window(text, placement);
        if self.game.profile.leaves_windows
            && std::mem::take(&mut self.state.memory[Flag::LEAVE_WINDOW])
        {
            self.note_unread_text();
            return self.conclude(purpose, true);
        }
        let half_seconds = u16::from(self.state.memory[Var::WINDOW_TIMEOUT]);
        let ticks_left =
            (half_seconds != 0).then_some(half_seconds * (TICKS_PER_SECOND / 2) as u16);
        self.state.wait = Some(Wait::Message { purpose, ticks_left });
    }

    /// `key` is `None` when the time has run out. A timed window counts as accepted however it ends.
    pub(super) fn answer_message(&mut self, purpose: Purpose, timed: bool, key: Option<Key>) {
        if matches!(key, None | Some(Key::ENTER | Key::ESCAPE)) {
            self.state.wait = None;
            if timed {
                self.state.memory[Var::WINDOW_TIMEOUT] = 0;
            }
            self.close_window();
            self.conclude(purpose, timed || key == Some(Key::ENTER));
        }
    }

    fn conclude(&mut self, purpose: Purpose, accepted: bool) {
        match purpose {
            Purpose::ShowObj { area } => self.state.screen.reveal(area),
            Purpose::Quit if accepted => self.state.outcome = Outcome::Quit,
            Purpose::Restart if accepted => self.restart(),
            Purpose::Restore { slot } if accepted => {
                self.unsaved.request = Some(Request::Restore { slot })
            }
            _ => {}
        }
    }

    /// Draws a window, and gives the place of its first character.
    pub(super) fn open_window(&mut self, text: &[u8], placement: WindowPlacement) -> Caret {
        self.close_window();
        let mut wrapped =
            wrap(text, if placement.width == 0 { USUAL_WIDTH } else { placement.width }.into());
        if wrapped.height > TALLEST.into() {
            // The original shows only a complaint. Wider lines save more of the text.
            self.warn(format_args!(
                "a message of {} lines is too tall for a window",
                wrapped.height
            ));
            wrapped = wrap(text, WIDEST.into());
        }
        let (height, width) =
            (wrapped.height.min(TALLEST.into()) as u8, wrapped.width.min(COLUMNS.into()) as u8);
        let (row, column) =
            placement.corner.unwrap_or(((TALLEST - height) / 2 + 1, (COLUMNS - width) / 2));
        let row = row.saturating_add(self.state.screen.picture_row);

        self.draw_frame(frame_round(cells(row, column, height, width)), BORDER_COLOUR);
        let turns = self.direction().turns(text);
        let margin = if turns { self.direction().left_of(column, width) } else { column };
        let first = Caret::indented(row, margin).mirrored_if(turns);
        for (line, text) in (0..height).zip(wrapped.text.split(|&byte| byte == b'\n')) {
            self.write(first.below(line), text, Colours::PRINTED);
        }
        first
    }

    /// A white box with a line just inside its edge. On the text screen only the text shows.
    pub(super) fn draw_frame(&mut self, area: Rect, line_colour: u8) {
        self.spent += FRAME_COST;
        self.state.console.window = Some(area);
        if !self.state.screen.text_mode {
            for (inset, colour) in [(0, WHITE), (1, line_colour), (2, WHITE)] {
                self.state.screen.canvas.fill(grown(area, -inset), colour);
            }
        }
    }

    pub(super) fn close_window(&mut self) {
        self.state.console.in_dialogue = false;
        let screen = &mut self.state.screen;
        let Some(area) = self.state.console.window.take().filter(|_| !screen.text_mode) else {
            return;
        };
        self.state.clock.unread_for = 0;
        if screen.on_screen(Rect::PICTURE).contains(area) {
            return screen.uncover(area);
        }
        // The original leaves litter where a window stuck out of the picture.
        screen.canvas.fill(area, BLACK);
        screen.uncover(area);
        let covered = |row| area.overlaps(cells(row, 0, 1, COLUMNS));
        if covered(self.state.console.status_row) {
            self.draw_status_line();
        }
        if covered(self.state.console.input_row) {
            self.draw_input_line();
        }
    }

    pub(super) fn show_object(&mut self, number: u8) {
        let Some(view) = self.optional(self.game.view(number)) else { return };
        self.close_window();
        let mut area = Rect::default();
        if let Some(cel) = view.cel(0, 0).filter(|_| !self.state.screen.text_mode) {
            let x = (WIDTH as i16 - 1 - i16::from(cel.width)) / 2;
            let sprite = Sprite { cel, x, y: HEIGHT as i16 - 1, priority: Priority::TOP };
            self.state.screen.show_cel(sprite);
            area = sprite.rect();
        }
        let text = self.expand(view.description.as_deref().unwrap_or_default());
        self.show_message(&text, WindowPlacement::default(), Purpose::ShowObj { area });
    }

    pub(super) fn show_object_status(&mut self, number: u8) {
        let object = &self.state.stage[number];
        let report = format!(
            "Object {number}:\nx: {}  xsize: {}\ny: {}  ysize: {}\npri: {}\nstepsize: {}",
            object.x, object.width, object.y, object.height, object.priority.0, object.step_size
        );
        self.announce(report.as_bytes(), Purpose::Read);
    }
}
