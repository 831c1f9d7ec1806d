//! The live game and the debugger, on the project that `daventry new` makes.

mod debugger;
mod scripts;
mod swapping;
mod watching;

use daventry_debug::{Debugger, Program, SourceLine};
use daventry_engine::{Input, Key, Observer, Shown};
use daventry_fixture::Sources;

const MAIN: &str = "logics/000-main.lgc";
const ROOM: &str = "logics/001-orchard.lgc";

trait Debugged {
    /// The first line that holds this text.
    fn place(&self, path: &str, text: &str) -> SourceLine;
    fn program(&self) -> Program;
    /// In the first room.
    fn debug(&self) -> Debugger;
}

impl Debugged for Sources {
    fn place(&self, path: &str, text: &str) -> SourceLine {
        let line = 1 + self.text(path).lines().position(|line| line.contains(text)).unwrap();
        SourceLine { path: path.into(), line }
    }

    fn program(&self) -> Program {
        Program::load(&self.build()).unwrap()
    }

    fn debug(&self) -> Debugger {
        let mut debugger = Debugger::new(self.program(), 1);
        run(&mut debugger, 12);
        debugger
    }
}

struct Messages(Vec<String>);

impl Observer for Messages {
    fn text(&mut self, how: Shown, text: &[u8]) {
        self.0.extend((how == Shown::Message).then(|| String::from_utf8_lossy(text).into()));
    }
}

/// Gives the messages that were shown.
fn run(debugger: &mut Debugger, ticks: u32) -> Vec<String> {
    let mut messages = Messages(Vec::new());
    (0..ticks).for_each(|_| debugger.tick(&mut messages));
    messages.0
}

fn say(debugger: &mut Debugger, line: &str) -> Vec<String> {
    let keys = line.bytes().map(Key::character).chain([Key::ENTER]);
    keys.for_each(|key| debugger.input(Input::Press(key)));
    run(debugger, 12)
}
