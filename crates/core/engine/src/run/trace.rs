//! Trace mode: a window that shows each command, and waits for a key before the next.

use daventry_formats::Flag;
use daventry_formats::commands::Operands;
use daventry_formats::commands::{Action, Operand, Test};
use daventry_graphics::Rect;

use super::Run;
use super::windows::{BORDER_COLOUR, frame_round};
use crate::Key;
use crate::program::Op;
use crate::screen::cells;
use crate::state::Wait;
use crate::text::{Caret, Colours, Line, ROWS, fit};

const FIRST_COLUMN: u8 = 2;
const WIDTH: usize = 36;
const CYCLE_RULE: &str = "==========================";
/// Runs on to the start of the next logic.
const SKIP_KEY: Key = Key::character(b'+');

impl Run<'_> {
    pub(super) fn configure_trace(&mut self, logic: u8, top: u8, height: u8) {
        let trace = &mut self.state.trace;
        (trace.names, trace.top, trace.height) =
            ((logic != 0).then_some(logic), top, height.clamp(2, ROWS));
    }

    pub(super) fn start_trace(&mut self) {
        if self.state.memory[Flag::TRACE_ALLOWED] && !self.state.trace.active {
            self.state.trace.active = true;
            self.add_trace_line(CYCLE_RULE);
        }
    }

    pub(crate) fn toggle_trace(&mut self) {
        let trace = &mut self.state.trace;
        if !trace.active {
            return self.start_trace();
        }
        (trace.active, trace.announced, trace.skipping) = (false, false, false);
        trace.lines.clear();
        self.state.wait.take_if(|wait| matches!(wait, Wait::TraceStep));
        let (_, frame) = self.trace_window();
        self.with_other_window_kept(|run| {
            run.state.console.window = Some(frame);
            run.close_window();
        });
    }

    pub(super) fn step_trace(&mut self, key: Key) {
        self.state.wait = None;
        self.state.trace.skipping = key == SKIP_KEY;
    }

    pub(super) fn trace_call(&mut self, logic: u8) {
        self.state.trace.skipping = false;
        if logic == 0 {
            self.add_trace_line(CYCLE_RULE);
        }
    }

    /// Shows an action before it is carried out, and says whether it must wait for a key first.
    pub(super) fn trace_action(&mut self, action: Action, operands: Operands) -> bool {
        if std::mem::take(&mut self.state.trace.announced) || self.state.trace.skipping {
            return false;
        }
        let logic = self.place.map_or(0, |(logic, _)| logic);
        let opcode = self.game.profile.dialect.opcode(action);
        let name = self.command_name(opcode, opcode);
        self.show_command(logic, &name, self.game.profile.dialect.operands(action), operands, "");
        self.state.trace.announced = true;
        true
    }

    pub(super) fn trace_test(&mut self, logic: u8, op: Op, holds: bool) {
        if !self.state.trace.skipping {
            let (test, operands) = if let Op::Test(test, operands) = op {
                (test, operands)
            } else {
                (Test::Said, Operands::default())
            };
            let name = self
                .command_name(self.game.profile.first_test_message + test.opcode(), test.opcode());
            self.show_command(
                logic,
                &name,
                test.operands(),
                operands,
                if holds { " :T" } else { " :F" },
            );
        }
    }

    /// The game's own name for a command. Where it has none, the opcode stands in.
    fn command_name(&self, message: u8, opcode: u8) -> String {
        let own = self.state.trace.names.and_then(|logic| self.prepared.message(logic, message));
        own.map_or_else(|| opcode.to_string(), |name| self.game.code_page.decode(name).into())
    }

    /// Operands that are variables get a second line with their values.
    fn show_command(
        &mut self,
        logic: u8,
        name: &str,
        kinds: &[Operand],
        operands: Operands,
        result: &str,
    ) {
        let list = |read: &dyn Fn(Operand, u8) -> u8| {
            let numbers =
                kinds.iter().zip(operands).map(|(&kind, operand)| read(kind, operand).to_string());
            numbers.collect::<Vec<_>>().join(",")
        };
        let written = list(&|_, operand| operand);
        let values =
            list(&|kind, operand| if kind == Operand::Var { self.var(operand) } else { operand });
        let lead = format!("{logic}: {name}");
        let mut line = format!("{lead}({written})");
        if kinds.contains(&Operand::Var) {
            self.add_trace_line(&line);
            line = format!("{:indent$}({values})", "", indent = lead.chars().count());
        }
        self.add_trace_line(&format!("{line:<room$.room$}{result}", room = WIDTH - result.len()));
        self.state.wait = Some(Wait::TraceStep);
    }

    fn add_trace_line(&mut self, text: &str) {
        let line: Line = fit(&fit::<WIDTH>(&self.game.code_page.encode_lossy(text)));
        let trace = &mut self.state.trace;
        trace.lines.push(line);
        trace.lines.drain(..trace.lines.len().saturating_sub(trace.height.into()));
        self.draw_trace();
    }

    /// The window's first row of text, and its frame.
    fn trace_window(&self) -> (u8, Rect) {
        let trace = &self.state.trace;
        let row = trace.top.saturating_add(self.state.screen.picture_row).saturating_add(1);
        (row, frame_round(cells(row, FIRST_COLUMN, trace.height, WIDTH as u8)))
    }

    fn draw_trace(&mut self) {
        let (top, frame) = self.trace_window();
        self.with_other_window_kept(|run| run.draw_frame(frame, BORDER_COLOUR));
        let rows = (top..top.saturating_add(self.state.trace.height)).rev();
        for (row, line) in rows.zip(self.state.trace.lines.clone().iter().rev()) {
            self.write(Caret::at(row, FIRST_COLUMN), line, Colours::PRINTED);
        }
    }

    /// The trace window is apart from the game's, which must still close when it is told to.
    fn with_other_window_kept(&mut self, change: impl FnOnce(&mut Self)) {
        let window = self.state.console.window;
        change(self);
        self.state.console.window = window;
    }
}
