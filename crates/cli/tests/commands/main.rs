//! The commands, as a user runs them.

mod authoring;
mod checking;
mod corpus;
mod damage;
mod disks;
mod dos;
mod hint;
mod import;
mod inspect;
mod opening;
mod outputs;
mod running;
mod translating;
mod tutorial;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How a command ended, and what it printed.
struct Ended {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ended {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// All that it printed, with `/` between folders on every system.
    fn said(&self) -> String {
        format!("{}{}", self.stdout, self.stderr).replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn json(&self) -> serde_json::Value {
        self.stdout.parse().unwrap_or_else(|_| panic!("no JSON; it said: {}", self.stderr))
    }

    #[track_caller]
    fn complains(&self, status: i32, cause: &str) {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(cause), "{}", self.stderr);
    }
}

/// The binary, with no display.
fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_daventry"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

fn daventry(arguments: &[&dyn AsRef<OsStr>]) -> Ended {
    Ended::of(command().args(arguments))
}

fn probe(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance").join(name).join("game")
}

/// A folder in which commands run.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a new project in `game`.
    fn new() -> Self {
        let scratch = Self::empty();
        scratch.run("new game", 0);
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A `|` in the line stands for a space inside an argument.
    fn attempt(&self, line: &str) -> Ended {
        let arguments = line.split(' ').map(|word| word.replace('|', " "));
        let mut command = command();
        command.env("DAVENTRY_WEB_PLAYER", self.path("player"));
        Ended::of(command.args(arguments).current_dir(&self.0))
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> String {
        let ended = self.attempt(line);
        assert_eq!(ended.status, status, "{line}: {}", ended.said());
        ended.said()
    }

    /// Runs a command that must print all the `wanted` texts.
    #[track_caller]
    fn expect(&self, line: &str, status: i32, wanted: &[&str]) {
        let said = self.run(line, status);
        wanted.iter().for_each(|text| assert!(said.contains(text), "no {text:?} in:\n{said}"));
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        daventry_host::write_file(&self.path(name), content.as_ref()).unwrap();
    }

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name).replace("\r\n", "\n");
        assert_eq!(text.matches(old).count(), 1, "{old:?} in {name}");
        self.write(name, text.replace(old, new));
    }
}
