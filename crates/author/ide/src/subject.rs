//! The thing that a term stands for, whatever it is called there.

use daventry_formats::commands::Operand;
use daventry_formats::words::Group;
use daventry_formats::{Kind, ResourceId};
use daventry_logic::editing::{Command, Meaning, Role, Scope};

use crate::term::Term;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Subject {
    Command(Command),
    /// In lower case.
    Label(String),
    /// A variable, a flag, an item or the like.
    Marker(Operand, u8),
    Resource(ResourceId),
    Word(Group),
}

impl Subject {
    pub fn of(term: &Term<'_>, scope: &Scope<'_>) -> Option<Self> {
        let (call, meaning) = match term.role {
            Role::Command => return scope.command(term.text).map(Self::Command),
            Role::Label | Role::Jump => return Some(Self::Label(term.text.to_lowercase())),
            Role::Path => return None,
            Role::Argument(call) => (Some(call), scope.meaning_as(term.role, term.text)?),
            Role::Statement
            | Role::Test
            | Role::Value
            | Role::NewName
            | Role::MessageNumber
            | Role::DirectiveValue
            | Role::Other => (None, scope.meaning(term.text)?),
        };
        let (wanted, is_said) =
            (call.and_then(|it| it.operand()), call.is_some_and(|it| it.is_said()));
        Some(match (meaning, wanted) {
            (Meaning::Text(word), _) if is_said => Self::Word(scope.group(&word)?),
            (Meaning::Text(name), Some(Operand::Item)) => {
                Self::Marker(Operand::Item, scope.item(&name)?)
            }
            (Meaning::Text(_), _) => return None,
            (Meaning::Numbered(Operand::Number, number), _) if is_said => {
                Self::Word(Group(number.try_into().ok()?))
            }
            (Meaning::Numbered(Operand::Number, number), _) => {
                let number = number.try_into().ok()?;
                match (wanted, term.role) {
                    (Some(Operand::Resource(kind)), _) => Self::Resource(kind.id(number)),
                    (_, Role::MessageNumber) => Self::Marker(Operand::Message, number),
                    _ => Self::Resource(kind_in_name(term.text)?.id(number)),
                }
            }
            (Meaning::Numbered(Operand::Resource(kind), number), _) => {
                Self::Resource(kind.id(number.try_into().ok()?))
            }
            (Meaning::Numbered(operand, number), _) => {
                Self::Marker(operand, number.try_into().ok()?)
            }
        })
    }

    /// Each logic has its own of these.
    pub fn is_local(&self) -> bool {
        matches!(
            self,
            Self::Label(_) | Self::Marker(Operand::Message, _) | Self::Marker(Operand::Object, 1..)
        )
    }
}

/// A project names its resources `view.hero` and the like.
pub(crate) fn kind_in_name(name: &str) -> Option<Kind> {
    let (lead, _) = name.split_once('.')?;
    Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(lead))
}
