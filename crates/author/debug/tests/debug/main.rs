//! The live game and the debugger, on the project that `daventry new` makes.

mod debugger;
mod scripts;
mod swapping;
mod watching;

use daventry_debug::{Debugger, Program, SourceLine};
use daventry_engine::{Input, Key, Observer, Shown};
use daventry_loader::MemoryFiles;
use daventry_workspace::{Workspace, new_project};

const MAIN: &str = "logics/000-main.lgc";
const ROOM: &str = "logics/001-orchard.lgc";

#[derive(Clone)]
struct Sources(MemoryFiles);

impl Sources {
    fn new() -> Self {
        Self(new_project("test"))
    }

    fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.0[path]).unwrap()
    }

    fn with(mut self, path: &str, text: &str) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }

    fn replacing(self, path: &str, old: &str, new: &str) -> Self {
        assert!(self.text(path).contains(old), "{path} has no {old}");
        let text = self.text(path).replacen(old, new, 1);
        self.with(path, &text)
    }

    /// The first line that holds this text.
    fn place(&self, path: &str, text: &str) -> SourceLine {
        let line = 1 + self.text(path).lines().position(|line| line.contains(text)).unwrap();
        SourceLine { path: path.into(), line }
    }

    fn build(&self) -> Program {
        Program::load(&Workspace::new(self.0.clone(), "test").build().unwrap()).unwrap()
    }

    /// In the first room.
    fn debug(&self) -> Debugger {
        let mut debugger = Debugger::new(self.build(), 1);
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
