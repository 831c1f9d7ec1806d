use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use daventry_engine::{Button, Frame, Input, Key, TICKS_PER_SECOND};
use daventry_formats::{NotText, decode_text, picture};

use super::project::Context;
use super::{Change, Condition, Line, Script, ScriptProject};
use crate::step::BUTTONS;
use crate::{Step, one_line};

/// How long `until` waits, unless `within` says otherwise.
const USUAL_LIMIT: u32 = 120 * TICKS_PER_SECOND;
/// A thousand hours.
const LONGEST_WAIT: u32 = 1000 * 3600 * TICKS_PER_SECOND;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ScriptError {
    pub line: usize,
    pub problem: String,
}

/// Rounded to the nearest tick. `None` below zero or above a thousand hours.
pub fn seconds_to_ticks(seconds: f64) -> Option<u32> {
    let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round();
    (0.0..=f64::from(LONGEST_WAIT)).contains(&ticks).then_some(ticks as u32)
}

impl Script {
    /// Reads a script file, in Unicode and with any line ends. A comment's line may be in any encoding.
    pub fn parse(file: &[u8]) -> Result<Self, ScriptError> {
        Self::read(file, Context::default())
    }

    /// As [`Self::parse`], with a project's names and the steps `start` and `set`.
    pub fn parse_in(file: &[u8], project: &dyn ScriptProject) -> Result<Self, ScriptError> {
        Self::read(file, Context { project: Some(project), wanted: &[] })
    }

    /// Stops at the state that is wanted, if one is.
    pub(super) fn read(file: &[u8], context: Context<'_>) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        let decoded = decode_text(file, None);
        let text = decoded.as_ref().unwrap_or_else(|error| &error.lossy);
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            if !text.is_empty() && !text.starts_with('#') {
                if decoded.is_err() && text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                    return Err(ScriptError { line, problem: NotText::CAUSE.into() });
                }
                let added = script.add(line, text, context);
                added.map_err(|problem| ScriptError { line, problem })?;
                let mut words = Words(text);
                if words.next().eq_ignore_ascii_case("state")
                    && context.wanted.last() == Some(&words.next())
                {
                    break;
                }
            }
        }
        script.migrate(text.lines().next().unwrap_or_default());
        Ok(script)
    }

    fn add(&mut self, line: usize, text: &str, context: Context<'_>) -> Result<(), String> {
        let mut words = Words(text);
        let verb = words.next().to_lowercase();
        let step = match verb.as_str() {
            "seed" if self.seed.is_some() || !self.lines.is_empty() => {
                return Err("`seed` must be the first step".into());
            }
            "seed" => {
                self.seed = Some(words.number("a seed from 0 to 4294967295")?);
                return words.end();
            }
            "profile" if self.profile.is_some() || !self.lines.is_empty() => {
                return Err("`profile` must come once, before any step but `seed`".into());
            }
            "profile" => {
                self.profile = Some(words.next().parse().map_err(|error| format!("{error}"))?);
                return words.end();
            }
            "start" if *self != Self::default() => {
                return Err(
                    "`start` must be the first step: a state has its own seed and profile".into()
                );
            }
            "start" => {
                *self = context.way_to(words.state()?, line)?;
                return words.end();
            }
            "state" => return words.state().and_then(|_| words.end()),
            "set" => Step::Set(Change::read(&mut words, context)?),
            "sounds" => match words.accept(&[("wait", true), ("play", false)]) {
                Some(waits) => Step::Input(Input::WaitForSounds(waits)),
                None => return Err(expected("`wait` or `play`", words.next())),
            },
            "wait" => Step::Wait(duration(words.next())?),
            "key" => Step::Key(words.key()?),
            "press" | "release" => match (words.accept(&BUTTONS), verb == "press") {
                (Some(button), down) => Step::Input(Input::Button { button, down }),
                (None, true) => Step::Input(Input::Press(words.key()?)),
                (None, false) => Step::Input(Input::Release(words.key()?)),
            },
            "point" => words.pixel().map(|(x, y)| Step::Input(Input::Pointer { x, y }))?,
            "load" => Step::Load(
                STANDARD
                    .decode(words.next())
                    .map_err(|_| "expected a whole save, in Base64")?
                    .into(),
            ),
            "type" => Step::Type(words.typed()),
            "do" if words.0.is_empty() => return Err(expected("a line to type", "")),
            "do" => Step::Do(words.typed()),
            "click" => words.click()?,
            "walk" => words.place().map(|(x, y)| Step::Walk { x, y })?,
            "approach" => words.place().map(|(x, y)| Step::Approach { x, y })?,
            "until" => Step::Until {
                limit: words.time_limit(),
                condition: Condition::read(&mut words, context)?,
            },
            "expect" => Step::Expect(Condition::read(&mut words, context)?),
            _ => {
                return Err(expected(
                    "a step (seed, profile, start, state, set, sounds, wait, key, press, release, type, do, click, point, walk, approach, until, expect or load)",
                    &verb,
                ));
            }
        };
        let text = if matches!(step, Step::Load(_)) { "load" } else { text };
        self.lines.push(Line { number: line, text: text.into(), origin: None, step });
        words.end()
    }
}

pub(super) fn expected(what: &str, found: &str) -> String {
    match found.chars().take(40).collect::<String>().as_str() {
        "" => format!("expected {what}"),
        found => format!("expected {what}, found `{found}`"),
    }
}

fn duration(word: &str) -> Result<u32, String> {
    let seconds =
        word.strip_suffix(['s', 'S']).and_then(|number| seconds_to_ticks(number.parse().ok()?));
    let ticks =
        || word.strip_suffix(['t', 'T'])?.parse().ok().filter(|&ticks| ticks <= LONGEST_WAIT);
    seconds
        .or_else(ticks)
        .ok_or_else(|| expected("a time of up to 1,000 hours, such as 2.5s or 90t", word))
}

/// What is left of a line.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub(super) &'a str);

impl<'a> Words<'a> {
    /// Empty at the end.
    pub(super) fn next(&mut self) -> &'a str {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        word
    }

    /// Takes the next word if it is one of these.
    pub(super) fn accept<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let mut after = *self;
        let word = after.next();
        let &(_, value) = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word))?;
        *self = after;
        Some(value)
    }

    fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    fn end(self) -> Result<(), String> {
        if self.0.is_empty() || self.0.starts_with('#') {
            Ok(())
        } else {
            Err(expected("the end of the line", self.0))
        }
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.next();
        word.parse().map_err(|_| expected(what, word))
    }

    fn key(&mut self) -> Result<Key, String> {
        let name = self.next();
        Key::from_name(name)
            .ok_or_else(|| expected("a key, such as enter, left, f5, a or ctrl+r", name))
    }

    fn pixel(&mut self) -> Result<(u16, u16), String> {
        let (x, y) = (self.number("an x from 0 to 319")?, self.number("a y from 0 to 199")?);
        if usize::from(x) >= Frame::WIDTH || usize::from(y) >= Frame::HEIGHT {
            return Err(format!("{x} {y} is outside the 320x200 screen"));
        }
        Ok((x, y))
    }

    fn click(&mut self) -> Result<Step, String> {
        let (x, y) = self.pixel()?;
        let button = self.accept(&[
            ("left", Button::Left),
            ("right", Button::Right),
            ("middle", Button::Middle),
        ]);
        Ok(Step::Click { x, y, button: button.unwrap_or(Button::Left) })
    }

    fn place(&mut self) -> Result<(u8, u8), String> {
        let (x, y) = (self.number("an x from 0 to 159")?, self.number("a y from 0 to 167")?);
        if usize::from(x) >= picture::WIDTH || usize::from(y) >= picture::HEIGHT {
            return Err(format!("{x} {y} is outside the 160x168 picture"));
        }
        Ok((x, y))
    }

    /// Takes `within TIME` off the end of the line.
    fn time_limit(&mut self) -> u32 {
        let stated = self.0.rsplit_once(" within ").and_then(|(condition, rest)| {
            let mut rest = Words(rest.trim_start());
            Some((condition.trim_end(), duration(rest.next()).ok().filter(|_| rest.end().is_ok())?))
        });
        let limit;
        (self.0, limit) = stated.unwrap_or((self.0, USUAL_LIMIT));
        limit
    }

    /// The rest of the line, without the quotes that may stand round it.
    pub(super) fn text(&mut self, what: &str) -> Result<String, String> {
        let text = self.rest();
        let unquoted =
            text.strip_prefix(['"', '“']).and_then(|inner| inner.strip_suffix(['"', '”']));
        Some(one_line(unquoted.unwrap_or(text)))
            .filter(|text| !text.is_empty())
            .ok_or_else(|| expected(what, ""))
    }

    /// The word that may follow a flag.
    pub(super) fn is_set(&mut self) -> bool {
        self.accept(&[("set", true), ("on", true), ("clear", false), ("off", false)])
            .unwrap_or(true)
    }

    pub(super) fn state(&mut self) -> Result<&'a str, String> {
        match self.next() {
            name if name.starts_with(char::is_alphanumeric) => Ok(name),
            other => Err(expected("the name of a state", other)),
        }
    }

    fn typed(&mut self) -> Box<str> {
        self.rest().replace(char::is_whitespace, " ").into()
    }
}

#[cfg(test)]
mod tests {
    use daventry_formats::{Flag, Var};

    use super::super::condition::Subject;
    use super::*;

    fn step(text: &str) -> Step {
        Script::parse(text.as_bytes()).unwrap().lines.remove(0).step
    }

    #[test]
    fn steps_are_read() {
        assert_eq!(step("# start\r\n\r\n  Wait\t2.5s  # a while"), Step::Wait(150));
        assert_eq!(step("seed 7\nwait 90t"), Step::Wait(90));
        assert_eq!(step("key #"), Step::Key(Key::character(b'#')));
        assert_eq!(step("type dial\u{a0}#5"), Step::Type("dial #5".into()));
        assert_eq!(step("click 1 2 right"), Step::Click { x: 1, y: 2, button: Button::Right });
    }

    #[test]
    fn a_step_in_a_code_page_is_refused_and_a_comment_is_not() {
        assert!(Script::parse(b"# caf\xE9\nwait 1s").is_ok());
        let refusal = Script::parse(b"# caf\xE9\ntype caf\xE9").unwrap_err();
        assert_eq!(refusal, ScriptError { line: 2, problem: NotText::CAUSE.into() });
    }

    #[test]
    fn conditions_are_read() {
        let read = |text| match step(text) {
            Step::Expect(condition) => (condition.subject, condition.wanted, 0),
            Step::Until { condition, limit } => (condition.subject, condition.wanted, limit),
            other => panic!("{other}"),
        };
        assert_eq!(read("expect flag f40 clear"), (Subject::Flag(Flag(40)), false, 0));
        assert_eq!(read("expect not var 9 > 3"), (Subject::Var(Var(9), 4..=259), false, 0));
        let until = |limit| (Subject::Message("deep within it".into()), true, limit);
        assert_eq!(read("until message Deep within  it"), until(USUAL_LIMIT));
        assert_eq!(read("until message \"deep within it\" within 2s"), until(120));
    }

    #[test]
    fn each_step_is_written_as_it_is_read() {
        let steps = "wait 2.5s, wait 7t, key f5, press left, release mouse2, point 1 2, sounds wait, \
            type get lamp, do rub lamp, click 3 4 right, walk 5 6, load AAEC, until room 3 within 9t, expect quit";
        for text in steps.split(", ") {
            assert_eq!(step(text).to_string(), text);
        }
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        let problem = |text: &str| Script::parse(text.as_bytes()).unwrap_err().to_string();
        assert_eq!(problem("key up\nseed 3"), "line 2: `seed` must be the first step");
        assert_eq!(problem("click 320 0"), "line 1: 320 0 is outside the 320x200 screen");
        assert_eq!(
            problem("expect room 300"),
            "line 1: expected a number from 0 to 255, found `300`"
        );
        for wait in ["wait 2", "wait -1s", "wait NaNs", "wait 2,5s", "wait 1e99s"] {
            assert!(problem(wait).contains("such as 2.5s or 90t"), "{wait}");
        }
    }
}
