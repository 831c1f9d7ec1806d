//! Calls in Sierra's syntax, where the source declares each command's number and parameters.

use daventry_formats::commands::{Operand, Test};
use daventry_formats::words::Group;

use super::Compiler;
use super::values::{LONGEST_CHAIN, Value, expectation, noun};
use crate::syntax::{Argument, Call, Declared, Prototype, Type, sierra};

/// Stands for a word that the vocabulary lacks. Sierra's tools gave no word a group above 9999.
pub(crate) const NO_GROUP: Group = Group(u16::MAX);

impl<'a> Compiler<'a> {
    pub(super) fn declared_call(&mut self, call: &Call<'a>, in_condition: bool) {
        let Some(prototype) = self.prototype(call.name.text).cloned() else {
            return self.undeclared(call.name, in_condition);
        };
        if prototype.is_test != in_condition {
            return self.misplaced(call.name, prototype.is_test);
        }
        self.code.push(prototype.opcode);
        if prototype.parameters == [Type::Words] {
            return self.words(call);
        }
        if call.arguments.len() != prototype.parameters.len() {
            let nouns: Vec<_> = prototype.parameters.iter().map(|&it| type_noun(it)).collect();
            return self.wrong_count(call, &nouns);
        }
        let operands = self.true_operands(call, &prototype);
        for (index, (&argument, &declared)) in
            call.arguments.iter().zip(&prototype.parameters).enumerate()
        {
            if declared == Type::Word {
                let group = self.unquoted_word(argument);
                self.code.extend(group.0.to_le_bytes());
            } else {
                let byte = self.declared_byte(argument, declared, operands.get(index).copied());
                self.code.push(byte.unwrap_or(0));
            }
        }
    }

    /// Follows `%define`s.
    fn prototype(&self, mut name: &'a str) -> Option<&Prototype> {
        for _ in 0..LONGEST_CHAIN {
            let define = self.defines.exact(name)?;
            match &define.declared {
                Declared::Alias => name = define.value.text,
                Declared::Typed(_) => break,
                Declared::Command(prototype) => return Some(prototype),
            }
        }
        None
    }

    fn undeclared(&mut self, name: Argument<'a>, in_condition: bool) {
        let fits = |name: &&str| {
            let found = self.defines.exact(name).and_then(|it| self.prototype(it.name.text));
            found.is_some_and(|it| it.is_test == in_condition)
        };
        let near = self.reporter.near_miss(name.text, self.defines.names().filter(fits));
        let (what, directive) =
            if in_condition { ("test", "%test") } else { ("command", "%action") };
        (self.reporter.error(name.span, format!("unknown {what} `{}`", name.text)))
            .label(format!("expected a {what}"))
            .help(format!("declare it with `{directive}`, or include the file that does"))
            .suggest(near);
    }

    /// What the interpreter takes the arguments for, whatever the declaration says.
    fn true_operands(&mut self, call: &Call<'a>, prototype: &Prototype) -> &'static [Operand] {
        let (dialect, opcode) = (self.environment.dialect, prototype.opcode);
        let operands = match prototype.is_test {
            true => dialect.test(opcode).map(Test::operands),
            false => {
                let action = dialect.action(opcode).filter(|&action| dialect.has(action));
                action.map(|action| dialect.operands(action))
            }
        };
        let (name, declared) = (call.name.text, prototype.parameters.len());
        let message = match operands {
            Some(operands) if operands.len() == declared => return operands,
            Some(operands) => format!(
                "`{name}` is declared with {declared} parameters, and the game's interpreter reads {}",
                operands.len()
            ),
            None => format!("the game's interpreter has no `{name}`"),
        };
        self.reporter.warning(call.name.span, message);
        &[]
    }

    fn declared_byte(
        &mut self,
        argument: Argument<'a>,
        declared: Type,
        operand: Option<Operand>,
    ) -> Option<u8> {
        let (wanted, expected) = match declared {
            Type::Of(Operand::Message) => (Some(Operand::Number), "the number of a `%message`"),
            Type::Of(Operand::Object) => (Some(Operand::Object), "an object"),
            Type::Of(Declared::VIEW) => (Some(Declared::VIEW), "a view"),
            Type::Of(wanted) => (Some(wanted), expectation(wanted)),
            Type::Any | Type::Word | Type::Words => (None, "a number or a name"),
        };
        let (found, number) = match self.value(argument, expected)? {
            Value::Numbered(found, number) if wanted.is_none_or(|it| it == found) => {
                (found, number)
            }
            other => return self.mismatch(argument, other, expected),
        };
        let kind = refined(found, operand);
        self.byte(argument, Value::Numbered(kind, number), kind)
    }

    /// Sierra's own sources name words that were dropped from their vocabularies.
    pub(super) fn unquoted_word(&mut self, argument: Argument<'a>) -> Group {
        if argument.text.starts_with('"') {
            (self.reporter.error(argument.span, "a word is written with no quotes"))
                .help("`$` stands for a space in it, as in `look$at`");
            return NO_GROUP;
        }
        let word = sierra::word_of(argument.text);
        self.known_group(&word, argument.span).unwrap_or_else(|| {
            let near = self.near_word(&word);
            let message = format!("the vocabulary has no word `{}`", argument.text);
            (self.reporter.warning(argument.span, message))
                .label("so this test never holds")
                .suggest(near);
            NO_GROUP
        })
    }
}

fn type_noun(declared: Type) -> &'static str {
    match declared {
        Type::Of(operand) => noun(operand),
        Type::Word | Type::Words => "word",
        Type::Any => "anything",
    }
}

/// What a value is where the interpreter wants this operand. Sierra's types are the coarser.
pub(super) fn refined(found: Operand, wanted: Option<Operand>) -> Operand {
    use Operand::*;
    match (found, wanted) {
        (Object, Some(Item)) => Item,
        (Number, Some(finer @ (Message | String | Controller))) => finer,
        (Resource(_), _) => Number,
        _ => found,
    }
}
