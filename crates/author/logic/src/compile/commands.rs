//! Commands written out by name, with their arguments.

use daventry_formats::commands::{Action, Operand, Test};
use daventry_formats::words::Group;

use super::Compiler;
use super::values::{Value, expectation, noun};
use crate::Language;
use crate::syntax::{Argument, Call, marker_prefix};

/// AGI Studio knows the actions from this one on only as `unknown170` and so on, and takes
/// plain numbers for their operands.
const FIRST_UNNAMED: u8 = 170;

impl<'a> Compiler<'a> {
    pub(super) fn action(&mut self, call: &Call<'a>) {
        if self.language == Language::Sierra {
            return self.declared_call(call, false);
        }
        let Some(action) = action_named(call.name.text) else {
            return self.unknown_command(call, false);
        };
        if !self.environment.dialect.has(action) {
            let message = format!("the game's interpreter has no `{}`", action.name());
            self.reporter.warning(call.name.span, message);
        }
        let mut operands = self.environment.dialect.operands(action);
        if action == Action::Quit && call.arguments.is_empty() && !operands.is_empty() {
            (self.reporter.warning(call.span, "`quit` has no operand"))
                .label("the interpreter will take the next byte of code for it")
                .help("`quit(0)` asks the player first, and `quit(1)` does not");
            operands = &[];
        }
        self.code.push(self.environment.dialect.opcode(action));
        // Interpreters disagree on the operands of these, which do nothing on a PC.
        let is_stub = matches!(
            action,
            Action::DiscardSound | Action::HideMouse | Action::FenceMouse | Action::MousePosn
        );
        if is_stub && operands.is_empty() && !call.arguments.is_empty() {
            let message = format!("`{}` takes no arguments in this interpreter", action.name());
            self.reporter.warning(call.span, message).label("they are left out");
        } else {
            self.arguments(call, operands);
        }
        self.ends_cleanly = action == Action::Return;
    }

    pub(super) fn test(&mut self, call: &Call<'a>) {
        if self.language == Language::Sierra {
            return self.declared_call(call, true);
        }
        let Some(test) = test_named(call.name.text) else {
            return self.unknown_command(call, true);
        };
        if !self.environment.dialect.has_test(test) {
            let message = format!("the game's interpreter has no `{}`", test.name());
            self.reporter.warning(call.name.span, message);
        }
        self.code.push(test.opcode());
        if test == Test::Said { self.words(call) } else { self.arguments(call, test.operands()) }
    }

    /// The arguments of `said`, after their count.
    pub(super) fn words(&mut self, call: &Call<'a>) {
        match u8::try_from(call.arguments.len()) {
            Ok(0) => _ = self.reporter.warning(call.span, "`said` has no words"),
            Ok(_) => {}
            Err(_) => _ = self.reporter.error(call.name.span, "`said` takes 255 words at most"),
        }
        self.code.push(call.arguments.len() as u8);
        for &argument in &call.arguments {
            let group = match self.language {
                Language::Fan => self.word_group(argument).unwrap_or(Group::IGNORED),
                Language::Sierra => self.unquoted_word(argument),
            };
            self.code.extend(group.0.to_le_bytes());
        }
    }

    fn arguments(&mut self, call: &Call<'a>, operands: &[Operand]) {
        if call.arguments.len() != operands.len() {
            let nouns: Vec<_> = operands.iter().map(|&operand| noun(operand)).collect();
            return self.wrong_count(call, &nouns);
        }
        for (index, (&argument, &wanted)) in call.arguments.iter().zip(operands).enumerate() {
            let value = self.argument_value(call, index, wanted);
            let byte = value.and_then(|value| {
                let kind = match value {
                    Value::Numbered(found, number) if found != wanted => {
                        self.tolerated(call, index, found, (wanted, number))
                    }
                    _ => wanted,
                };
                self.byte(argument, value, kind)
            });
            self.code.push(byte.unwrap_or(0));
        }
    }

    /// As [`Self::value`], but for two habits of other tools.
    fn argument_value(
        &mut self,
        call: &Call<'a>,
        index: usize,
        wanted: Operand,
    ) -> Option<Value<'a>> {
        let argument = call.arguments[index];
        if let Some((_, number)) = self.environment.hidden_reserved(argument.text, wanted)
            && self.defines.exact(argument.text).is_none()
            && !argument.pointer
        {
            return Some(Value::Numbered(wanted, number.into()));
        }
        match self.value(argument, expectation(wanted))? {
            // agikit takes this operand for a word group, and writes one of that group's words.
            Value::Text(_)
                if index == 0 && action_named(call.name.text) == Some(Action::WordToString) =>
            {
                let Group(number) = self.word_group(argument)?;
                (self
                    .reporter
                    .warning(argument.span, "expected a string such as s1, found a word"))
                .label(format!("the interpreter takes this as s{number}"));
                Some(Value::Numbered(wanted, number.into()))
            }
            value => Some(value),
        }
    }

    /// The kind to hold an argument to. Where AGI Studio has an operand's kind wrong, it made its
    /// users write the wrong one, so that is let through.
    fn tolerated(
        &mut self,
        call: &Call<'a>,
        index: usize,
        found: Operand,
        (wanted, number): (Operand, i32),
    ) -> Operand {
        match (action_named(call.name.text), index, found) {
            _ if unnamed_action(call.name.text).is_some() => found,
            (Some(Action::MoveObjV), 3, Operand::Number)
            | (Some(Action::WordToString), 0, Operand::Word)
            | (Some(Action::WordToString), 1, Operand::String) => {
                let message =
                    format!("expected {}, found {}", expectation(wanted), expectation(found));
                (self.reporter.warning(call.arguments[index].span, message)).label(format!(
                    "the interpreter takes this as {}{number}",
                    marker_prefix(wanted)
                ));
                found
            }
            _ => wanted,
        }
    }

    pub(super) fn wrong_count(&mut self, call: &Call<'a>, kinds: &[&str]) {
        let (name, given) = (call.name.text, call.arguments.len());
        let wanted = match kinds.len() {
            0 => "no arguments".into(),
            1 => "1 argument".into(),
            count => format!("{count} arguments"),
        };
        (self.reporter.error(call.span, format!("`{name}` takes {wanted}, not {given}")))
            .label(format!("expected `{name}({})`", kinds.join(", ")));
    }

    fn unknown_command(&mut self, call: &Call<'a>, in_condition: bool) {
        let (name, span) = (call.name.text, call.name.span);
        if test_named(name).is_some() || action_named(name).is_some() {
            return self.misplaced(call.name, !in_condition);
        }
        let (expected, near) = match in_condition {
            true => ("test", self.reporter.near_miss(name, Test::ALL.iter().map(|it| it.name()))),
            false => {
                ("command", self.reporter.near_miss(name, Action::ALL.iter().map(|it| it.name())))
            }
        };
        (self.reporter.error(span, format!("unknown {expected} `{name}`")))
            .label(format!("expected a {expected}"))
            .suggest(near);
    }

    pub(super) fn misplaced(&mut self, name: Argument<'a>, is_test: bool) {
        let (what, label) = match is_test {
            true => ("a test, which belongs inside `if (…)`", "expected a command"),
            false => ("an action, which cannot be tested", "expected a test"),
        };
        self.reporter.error(name.span, format!("`{}` is {what}", name.text)).label(label);
    }
}

/// In any case, and by the other names that old compilers have.
pub fn action_named(name: &str) -> Option<Action> {
    Action::from_name(name).or_else(|| match name.to_ascii_lowercase().as_str() {
        "assign.n" => Some(Action::AssignN),
        "assign.v" => Some(Action::AssignV),
        lower => Action::from_name(lower).or_else(|| unnamed_action(lower)),
    })
}

fn unnamed_action(name: &str) -> Option<Action> {
    let (_, digits) =
        name.split_at_checked(7).filter(|(stem, _)| stem.eq_ignore_ascii_case("unknown"))?;
    Action::from_opcode(digits.parse().ok().filter(|&opcode| opcode >= FIRST_UNNAMED)?)
}

/// In any case, and by the other names that old compilers have.
pub fn test_named(name: &str) -> Option<Test> {
    Test::from_name(name).or_else(|| match name.to_ascii_lowercase().as_str() {
        "isset.v" => Some(Test::IsSetV),
        lower => Test::from_name(lower),
    })
}
