//! What a term means, and what a command takes. All is plain text, since much of it is a game's.

use std::ops::Range;

use daventry_formats::commands::{Dialect, Operand, Test};
use daventry_formats::inventory::CARRIED;
use daventry_formats::words::Group;
use daventry_formats::{Flag, Var};
use daventry_logic::Place;
use daventry_logic::editing::{Class, Command, Meaning, Role, noun};

use crate::Query;
use crate::subject::Subject;
use crate::term::{Term, slot_at};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hover {
    pub place: Place,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    pub name: &'static str,
    /// Such as `sound(sound, flag)`.
    pub label: String,
    /// Bytes of the label, which is ASCII.
    pub parameters: Vec<Range<usize>>,
    pub summary: &'static str,
}

/// A variable, a flag, an item or the like, by whatever name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marker {
    pub place: Place,
    pub operand: Operand,
    pub number: u8,
}

impl Signature {
    pub(crate) fn of(command: Command, dialect: Dialect) -> Self {
        let nouns = |operands: &[Operand]| operands.iter().map(|&operand| noun(operand)).collect();
        let (name, summary, nouns): (_, _, Vec<&str>) = match command {
            Command::Test(Test::Said) => (
                Test::Said.name(),
                "The typed line is these words, or synonyms of them. \"anyword\" matches one word, \
                 and \"rol\" the rest of the line. A line matches once.",
                vec!["word, ..."],
            ),
            Command::Action(action) => {
                (action.name(), action.summary(), nouns(dialect.operands(action)))
            }
            Command::Test(test) => (test.name(), test.summary(), nouns(test.operands())),
        };
        let mut start = name.len() + "(".len();
        let parameters = nouns.iter().map(|noun| {
            let span = start..start + noun.len();
            start = span.end + ", ".len();
            span
        });
        Self {
            name,
            parameters: parameters.collect(),
            label: format!("{name}({})", nouns.join(", ")),
            summary,
        }
    }
}

impl Query<'_> {
    pub fn hover(&self) -> Option<Hover> {
        let term = self.term()?;
        let subject = Subject::of(&term, &self.scope).and_then(|subject| self.describe(subject));
        let paragraphs: Vec<_> = self.define_line(&term).into_iter().chain(subject).collect();
        (!paragraphs.is_empty())
            .then(|| Hover { place: term.place(), text: paragraphs.join("\n\n") })
    }

    /// Those among some bytes of the source, for a debugger to show their values.
    pub fn markers(&self, span: &Range<usize>) -> Vec<Marker> {
        let lexemes = self.source.syntax().within(span).iter();
        let terms = lexemes.filter_map(|lexeme| Term::of(self.source, lexeme));
        let markers = terms.filter_map(|term| match Subject::of(&term, &self.scope)? {
            Subject::Marker(operand, number) => {
                Some(Marker { place: term.place(), operand, number })
            }
            _ => None,
        });
        markers.collect()
    }

    /// Of the command whose arguments are being typed, with the index of the parameter at the cursor.
    pub fn signature(&self) -> Option<(Signature, usize)> {
        let Role::Argument(parameter) = slot_at(self.source, self.offset)?.role else {
            return None;
        };
        let index = if parameter.is_said() { 0 } else { parameter.index };
        Some((Signature::of(parameter.command?, self.dialect()), index))
    }

    fn define_line(&self, term: &Term<'_>) -> Option<String> {
        let definition = self.scope.definition(term.text).filter(|_| term.is_name())?;
        let mut text = format!("{} {} {}", definition.directive, definition.name, definition.value);
        if let Some(place) = self.define_of(term) {
            text.extend(comment_after(&place).map(|comment| format!(" {comment}")));
            text += &format!("\nin {}, line {}", place.source.name(), place.line());
        }
        Some(text)
    }

    fn describe(&self, subject: Subject) -> Option<String> {
        Some(match subject {
            Subject::Command(command) => {
                let is_lacking = matches!(command, Command::Action(it) if !self.dialect().has(it));
                let warning = if is_lacking { "\n\nThe game's interpreter lacks it." } else { "" };
                let Signature { label, summary, .. } = Signature::of(command, self.dialect());
                format!("{label}\n\n{summary}{warning}")
            }
            Subject::Label(_) => return None,
            Subject::Marker(operand, number) => {
                let about = self.about_marker(operand, number).map(|about| format!(": {about}"));
                format!("{} {number}{}", noun(operand), about.unwrap_or_default())
            }
            Subject::Resource(id) => {
                match (self.build?.resource_files().get(&id), self.build?.resource(id)) {
                    (Some(file), _) => format!("{id}: {file}"),
                    (None, Some(data)) => format!("{id}: {} bytes", data.len()),
                    (None, None) => format!("the game has no {id}"),
                }
            }
            Subject::Word(Group::ANY_WORD) => "Matches any one word.".into(),
            Subject::Word(Group::REST_OF_LINE) => "Matches the rest of the line, even none.".into(),
            Subject::Word(group) => {
                let words = self.build?.vocabulary().words().iter();
                let mut synonyms: Vec<_> =
                    words.filter(|it| it.group == group).map(|it| &*it.text).collect();
                synonyms.sort_unstable();
                let dropped = if group == Group::IGNORED { ", which the parser drops" } else { "" };
                format!("word group {}{dropped}: {}", group.0, synonyms.join(", "))
            }
        })
    }

    fn about_marker(&self, operand: Operand, number: u8) -> Option<String> {
        let decode = |text| Some(self.build?.settings().code_page.decode(text).into_owned());
        let reserved = match operand {
            Operand::Var => Var(number).meaning(),
            Operand::Flag => Flag(number).meaning(),
            Operand::Item => {
                let item = self.build?.inventory().items.get(usize::from(number))?;
                let name = decode(&item.name)?;
                return Some(match item.room {
                    0 => format!("\"{name}\""),
                    CARRIED => format!("\"{name}\", carried from the start"),
                    room => format!("\"{name}\", at first in room {room}"),
                });
            }
            Operand::Message => {
                let (_, compiled) = self.build?.logics().find(|&(it, _)| Some(it) == self.logic)?;
                return decode(compiled.logic.as_ref()?.message(number)?);
            }
            Operand::Number | Operand::Resource(_) | Operand::Object => None,
            Operand::String | Operand::Word | Operand::Controller => None,
        };
        reserved.map(String::from).or_else(|| {
            let meant = Some(Meaning::Numbered(operand, number.into()));
            let names = self.scope.definitions().map(|definition| definition.name);
            let mut names: Vec<_> =
                names.filter(|name| self.scope.meaning(name) == meant).collect();
            names.sort_unstable();
            (!names.is_empty()).then(|| names.join(", "))
        })
    }
}

fn comment_after(place: &Place) -> Option<&str> {
    let rest = place.span.end..place.source.line(place.line())?.end;
    let comment =
        place.source.syntax().within(&rest).iter().find(|it| it.class == Class::Comment)?;
    Some(&place.source.text()[comment.span.start..comment.span.end.min(rest.end)])
}
