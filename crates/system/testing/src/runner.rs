//! Playing one test, and saying why it failed.

use std::fmt;
use std::path::{Path, PathBuf};

use daventry_drive::{Record, Script};
use daventry_engine::{Frame, Machine, Outcome};
use daventry_host::{Format, Outputs, read_limited};
use daventry_player::Player;
use daventry_workspace::{Build, BuildError, Diagnostic, Linked};

use crate::{LARGEST_SCRIPT, ProjectScripts};

const LAST_MESSAGES: usize = 6;

/// Plays tests against one build, each from the game's start.
pub struct TestRunner<'a> {
    linked: Linked,
    project: ProjectScripts<'a>,
    outputs: Outputs,
    is_strict: bool,
}

#[derive(Debug, Default)]
pub struct TestResult {
    /// What the game did that it should not have, and went on from.
    pub warnings: Vec<String>,
    pub failure: Option<Failure>,
}

#[derive(Debug, Default)]
pub struct Failure {
    /// Of the script, if one of its lines is at fault.
    pub line: Option<usize>,
    pub message: String,
    /// The last texts shown and typed, oldest first.
    pub last_messages: Vec<String>,
    /// Where the last screen was written, or why it was not. `None` if the game never ran.
    pub screenshot: Option<Result<PathBuf, String>>,
}

impl<'a> TestRunner<'a> {
    /// Fails if the build has errors. The screens of failed tests are written through `outputs`.
    pub fn new(build: &'a Build, outputs: Outputs) -> Result<Self, BuildError> {
        let (linked, project) = (build.link()?, ProjectScripts::new(build));
        Ok(Self { linked, project, outputs, is_strict: true })
    }

    /// A test is strict unless this says otherwise: it fails wherever Sierra's interpreter would stop.
    pub fn with_strictness(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    pub fn build_warnings(&self) -> &[Diagnostic] {
        &self.linked.warnings
    }

    /// A script with the project's names and states, as for showing it in a live game.
    pub fn script(&self, path: &Path) -> Result<Script, Failure> {
        let file = read_limited(path, LARGEST_SCRIPT).map_err(|error| {
            Failure::new(None, format!("cannot read {}: {error}", path.display()))
        })?;
        Script::parse_in(&file, &self.project)
            .map_err(|error| Failure::new(Some(error.line), error.to_string()))
    }

    /// Fails only if the built game cannot be loaded.
    pub fn run(&mut self, path: &Path) -> Result<TestResult, BuildError> {
        let script = match self.script(path) {
            Ok(script) => script,
            Err(failure) => return Ok(TestResult { failure: Some(failure), warnings: Vec::new() }),
        };
        let game = self.linked.load()?;
        let mut record = Record::new(game.code_page);
        let mut player = Player::for_script(game, &script).with_strictness(self.is_strict);
        let played = script.play(&mut player, &mut record);
        let mut failure = match (played, player.machine().outcome()) {
            (_, Outcome::Fault(fault)) => {
                Some(Failure::new(None, format!("the game stopped: {}", fault.message)))
            }
            (Err(unmet), _) => Some(Failure::new(Some(unmet.line), unmet.to_string())),
            (Ok(()), _) => None,
        };
        let screenshot = path.with_extension("failed.png");
        match &mut failure {
            Some(failure) => {
                failure.last_messages = record.last_texts(LAST_MESSAGES);
                failure.screenshot = Some(self.write_screen(player.machine(), screenshot));
            }
            // One left by an earlier failure would mislead.
            None => self.outputs.remove(&screenshot, Format::Png),
        }
        Ok(TestResult { warnings: record.warnings, failure })
    }

    fn write_screen(&self, machine: &Machine, path: PathBuf) -> Result<PathBuf, String> {
        let mut frame = Frame::default();
        machine.render(&mut frame);
        let png = frame.image().to_png().map_err(|error| error.to_string())?;
        self.outputs.write(&[(&path, Format::Png, &png)]).map_err(|error| error.to_string())?;
        Ok(path)
    }
}

impl Failure {
    fn new(line: Option<usize>, message: String) -> Self {
        Self { line, message, ..Self::default() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if !self.last_messages.is_empty() {
            write!(f, "\nthe last messages:\n  {}", self.last_messages.join("\n  "))?;
        }
        match &self.screenshot {
            Some(Ok(path)) => write!(f, "\nthe screen: {}", path.display()),
            Some(Err(why)) => write!(f, "\n{why}"),
            None => Ok(()),
        }
    }
}
