//! What can be typed at the cursor. The editor narrows the list down.

use daventry_formats::commands::{Action, Operand, Test};
use daventry_formats::words::Group;
use daventry_logic::editing::{Command, Meaning, Parameter, Role, quoted};
use daventry_logic::{Language, Place};

use crate::subject::kind_in_name;
use crate::term::{slot_at, terms};
use crate::{Query, Signature};

const KEYWORDS: [&str; 3] = ["if", "else", "goto"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompletionKind {
    Command,
    Variable,
    Word,
    Keyword,
    File,
    Label,
    Constant,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    pub detail: String,
    pub summary: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completions {
    /// The word or string that is being typed, which each of them replaces.
    pub place: Place,
    /// In the order of their text.
    pub items: Vec<Completion>,
}

fn offer(text: impl Into<String>, kind: CompletionKind, detail: impl Into<String>) -> Completion {
    Completion { text: text.into(), kind, detail: detail.into(), summary: None }
}

impl Query<'_> {
    pub fn complete(&self) -> Option<Completions> {
        let slot = slot_at(self.source, self.offset)?;
        let markers = |wanted: &[Operand]| {
            self.names(
                |_, meaning| matches!(meaning, Meaning::Numbered(it, _) if wanted.contains(it)),
            )
        };
        let mut items = match slot.role {
            Role::Statement => {
                let actions = Action::ALL.iter().filter(|&&action| self.dialect().has(action));
                let keywords = KEYWORDS.iter().chain(self.source.language().directives());
                (self.commands(actions.map(|&action| Command::Action(action))).into_iter())
                    .chain(keywords.map(|&keyword| offer(keyword, CompletionKind::Keyword, "")))
                    .chain(markers(&[Operand::Var, Operand::Flag, Operand::String]))
                    .collect()
            }
            Role::Test => {
                (self.commands(Test::ALL.iter().map(|&test| Command::Test(test))).into_iter())
                    .chain(markers(&[Operand::Var, Operand::Flag]))
                    .collect()
            }
            Role::Value => markers(&[Operand::Var, Operand::Number]),
            Role::DirectiveValue => self.names(|_, _| true),
            Role::Argument(parameter) if parameter.is_said() => self.words(),
            Role::Argument(parameter) => self.arguments(parameter),
            Role::Jump => self.labels(),
            Role::Path => self.files(),
            Role::Command | Role::Label | Role::NewName | Role::MessageNumber | Role::Other => {
                return None;
            }
        };
        items.retain(|item| !slot.is_string() || item.text.starts_with('"'));
        items.sort_by(|one, other| one.text.cmp(&other.text));
        items.dedup_by(|one, other| one.text == other.text);
        Some(Completions { place: slot.place(), items })
    }

    /// In Sierra's syntax, by the names that the logic declares for them.
    fn commands(&self, wanted: impl Iterator<Item = Command>) -> Vec<Completion> {
        let offered = |name: &str, command| {
            let Signature { label, summary, .. } = Signature::of(command, self.dialect());
            Completion { summary: Some(summary), ..offer(name, CompletionKind::Command, label) }
        };
        if self.source.language() == Language::Fan {
            return wanted.map(|command| offered(command.name(), command)).collect();
        }
        let wanted: Vec<_> = wanted.collect();
        let declared = self.scope.definitions().filter_map(|definition| {
            let command = self.scope.command(definition.name).filter(|it| wanted.contains(it))?;
            Some(offered(definition.name, command))
        });
        declared.collect()
    }

    fn names(&self, fits: impl Fn(&str, &Meaning) -> bool) -> Vec<Completion> {
        let offers = self.scope.definitions().filter_map(|definition| {
            let name = definition.name;
            let kind = match self.scope.meaning(name).filter(|meaning| fits(name, meaning))? {
                Meaning::Numbered(Operand::Number, _) | Meaning::Text(_) => {
                    CompletionKind::Constant
                }
                Meaning::Numbered(..) => CompletionKind::Variable,
            };
            Some(offer(name, kind, definition.value))
        });
        offers.collect()
    }

    fn arguments(&self, parameter: Parameter) -> Vec<Completion> {
        let Some(wanted) = parameter.operand() else { return Vec::new() };
        let mut offers = self.names(|name, _| {
            match (&self.scope.meaning_as(Role::Argument(parameter), name), wanted) {
                (None, _) => false,
                (Some(Meaning::Numbered(Operand::Number, _)), Operand::Resource(kind)) => {
                    // The reserved numbers are colours, directions and the like, and all in capitals.
                    let is_reserved = || {
                        let is_shared =
                            self.scope.definition(name).is_some_and(|it| it.place.is_none());
                        is_shared && (name == "numberOfItems" || !name.contains(char::is_lowercase))
                    };
                    kind_in_name(name).map_or_else(|| !is_reserved(), |named| named == kind)
                }
                (Some(Meaning::Numbered(found, _)), _) => *found == wanted,
                (Some(Meaning::Text(text)), Operand::Item) => self.scope.item(text).is_some(),
                (Some(Meaning::Text(_)), _) => wanted == Operand::Message,
            }
        });
        if let Some(build) =
            self.build.filter(|it| wanted == Operand::Item && it.language() == Language::Fan)
        {
            let items =
                build.inventory().items.iter().enumerate().filter(|(_, it)| it.name != b"?");
            offers.extend(items.map(|(number, item)| {
                let name = build.settings().code_page.decode(&item.name);
                offer(quoted(&name), CompletionKind::Word, format!("item {number}"))
            }));
        }
        offers
    }

    fn words(&self) -> Vec<Completion> {
        let wildcards = [("anyword", "any one word"), ("rol", "the rest of the line")];
        let spelled = |word: &str| self.source.language().spell_word(word);
        let wildcards =
            wildcards.map(|(word, meaning)| offer(spelled(word), CompletionKind::Keyword, meaning));
        let words = self.build.iter().flat_map(|build| build.vocabulary().words());
        let words = (words.filter(|word| word.group != Group::IGNORED)).map(|word| {
            offer(spelled(&word.text), CompletionKind::Word, format!("group {}", word.group.0))
        });
        wildcards.into_iter().chain(words).collect()
    }

    fn labels(&self) -> Vec<Completion> {
        let labels =
            self.scope.sources().iter().flat_map(terms).filter(|it| it.role == Role::Label);
        labels.map(|label| offer(label.text, CompletionKind::Label, "")).collect()
    }

    /// The files beside this one that may be for including.
    fn files(&self) -> Vec<Completion> {
        let (Some(build), own) = (self.build, self.source.name()) else { return Vec::new() };
        let folder = &own[..own.rfind('/').map_or(0, |at| at + 1)];
        let is_logic = |path: &str| build.resource_files().values().any(|it| it == path);
        let is_text = |name: &&str| {
            !name.contains('/')
                && (build.language() == Language::Sierra
                    || [".lgh", ".lgc", ".txt"].iter().any(|it| name.to_lowercase().ends_with(it)))
        };
        let others = build.paths().filter(|&path| path != own && !is_logic(path));
        let names = others.filter_map(|path| path.strip_prefix(folder)).filter(is_text);
        names.map(|name| offer(format!("\"{name}\""), CompletionKind::File, "")).collect()
    }
}
