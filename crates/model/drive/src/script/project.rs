//! What a script may use when its game is a project: names, and the states that tests reach.

use daventry_formats::commands::Operand;
use daventry_formats::decode_text;

use super::parse::{Words, expected};
use super::{Line, Script};

/// How many states may be built one upon another.
const LONGEST_CHAIN: usize = 64;

pub trait ScriptProject {
    /// The number that a name stands for, or else why it stands for no such operand.
    fn number(&self, operand: Operand, name: &str) -> Result<u8, String>;

    /// The name and the bytes of each test.
    fn tests(&self) -> &[(String, Vec<u8>)];
}

/// What is known while one file is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    pub project: Option<&'a dyn ScriptProject>,
    /// The states that this file is being read for, outermost first.
    pub wanted: &'a [&'a str],
}

impl<'a> Context<'a> {
    pub fn project_for(self, step: &str) -> Result<&'a dyn ScriptProject, String> {
        self.project.ok_or_else(|| format!("`{step}` works only where the game is a project"))
    }

    /// A number, a marker such as `f40`, or a name.
    pub fn number(self, operand: Operand, word: &str) -> Result<u8, String> {
        let digits = match operand {
            Operand::Var => word.strip_prefix('v'),
            Operand::Flag => word.strip_prefix('f'),
            _ => None,
        };
        if let Ok(number) = digits.unwrap_or(word).parse() {
            return Ok(number);
        }
        let is_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
        match self.project {
            Some(project) if is_name => project.number(operand, word),
            None if is_name => Err(expected("a number from 0 to 255", word)
                + "; names are known only where the game is a project"),
            _ => Err(expected("a number from 0 to 255", word)),
        }
    }

    /// The steps that lead to a state, as if they all stood on the line of its `start`.
    pub fn way_to(self, state: &str, line: usize) -> Result<Script, String> {
        if self.wanted.contains(&state) {
            return Err(format!("the state `{state}` starts from itself"));
        }
        if self.wanted.len() >= LONGEST_CHAIN {
            return Err(format!("more than {LONGEST_CHAIN} states start from one another"));
        }
        let (name, file) = test_with(self.project_for("start")?, state)?;
        let wanted = [self.wanted, &[state]].concat();
        let read = Script::read(file, Context { wanted: &wanted, ..self });
        let mut script = read.map_err(|error| format!("{name}, {error}"))?;
        for Line { number, origin, .. } in &mut script.lines {
            origin.get_or_insert_with(|| format!("{name}, line {number}"));
            *number = line;
        }
        script.start = Some(state.into());
        Ok(script)
    }
}

fn test_with<'a>(
    project: &'a dyn ScriptProject,
    state: &str,
) -> Result<&'a (String, Vec<u8>), String> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for test in project.tests() {
        for name in states_in(&test.1) {
            if name == state {
                found.push(test);
            } else {
                others.push(name);
            }
        }
    }
    match found[..] {
        [only] => Ok(only),
        [first, second, ..] => {
            Err(format!("`state {state}` stands twice, in {} and in {}", first.0, second.0))
        }
        [] if others.is_empty() => Err(format!("no test has the line `state {state}`")),
        [] => Err(format!("no test has the line `state {state}`; there are {}", others.join(", "))),
    }
}

fn states_in(file: &[u8]) -> Vec<String> {
    let decoded = decode_text(file, None);
    let mut states = Vec::new();
    for line in decoded.as_ref().unwrap_or_else(|error| &error.lossy).lines() {
        let mut words = Words(line.trim());
        if words.next().eq_ignore_ascii_case("state") {
            states.extend(words.state().ok().map(String::from));
        }
    }
    states
}
