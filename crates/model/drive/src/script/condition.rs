//! What `until` waits for and `expect` checks.

use std::ops::RangeInclusive;

use daventry_engine::{Machine, Outcome};
use daventry_formats::commands::Operand;
use daventry_formats::{Area, EGO, Flag, Var};

use super::parse::{Words, expected};
use super::project::Context;
use crate::Record;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition {
    /// As it was written.
    pub(crate) text: String,
    pub(super) subject: Subject,
    /// False after `not`.
    pub(super) wanted: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Subject {
    Var(Var, RangeInclusive<i16>),
    Flag(Flag),
    /// An item's name or number.
    Has(String),
    /// In lower case, with single spaces.
    Message(String),
    Window,
    /// The direction keys move ego.
    Control,
    EgoIn(Area),
    Quit,
}

impl Condition {
    pub(super) fn read(words: &mut Words<'_>, context: Context<'_>) -> Result<Box<Self>, String> {
        let text = words.0.into();
        let mut wanted = words.accept(&[("not", false)]).unwrap_or(true);
        let name = words.next().to_lowercase();
        let mut number = |operand| context.number(operand, words.next());
        let subject = match name.as_str() {
            "room" => Subject::Var(Var::ROOM, comparison(words, context)?),
            "score" => Subject::Var(Var::SCORE, comparison(words, context)?),
            "var" => Subject::Var(Var(number(Operand::Var)?), comparison(words, context)?),
            "flag" => {
                let flag = Flag(number(Operand::Flag)?);
                wanted ^= !words.is_set();
                Subject::Flag(flag)
            }
            "has" => Subject::Has(words.text("an item's name or number")?),
            "message" => Subject::Message(words.text("some text of the message")?.to_lowercase()),
            "window" => Subject::Window,
            "control" => Subject::Control,
            "ego" => {
                let mut side = || number(Operand::Number).map(i16::from);
                Subject::EgoIn(Area {
                    left: side()?,
                    top: side()?,
                    right: side()?,
                    bottom: side()?,
                })
            }
            "quit" => Subject::Quit,
            _ => {
                return Err(expected(
                    "a condition (room, score, var, flag, has, message, window, control, ego or quit)",
                    &name,
                ));
            }
        };
        Ok(Box::new(Self { text, subject, wanted }))
    }

    pub(crate) fn holds(&self, machine: &Machine, record: Option<&Record>) -> bool {
        self.subject.is_so(machine, record) == Some(self.wanted)
    }

    /// Fails with what is so instead.
    pub(crate) fn check(&self, machine: &Machine, record: Option<&Record>) -> Result<(), String> {
        if self.holds(machine, record) {
            return Ok(());
        }
        let has_quit = *machine.outcome() == Outcome::Quit && self.subject != Subject::Quit;
        Err(self.subject.describe(machine, record)
            + if has_quit { ", and the game has quit" } else { "" })
    }
}

impl Subject {
    /// `None` for an item that the game lacks, which is a mistake either way round.
    fn is_so(&self, machine: &Machine, record: Option<&Record>) -> Option<bool> {
        Some(match self {
            Self::Var(var, range) => range.contains(&machine.var(*var).into()),
            Self::Flag(flag) => machine.flag(*flag),
            Self::Has(item) => {
                items_called(machine, item).map(|number| machine.carries(number)).max()?
            }
            Self::Message(text) => record
                .into_iter()
                .flat_map(Record::replies)
                .any(|reply| reply.to_lowercase().contains(text)),
            Self::Window => machine.shows_message(),
            Self::Control => machine.player_steers(),
            Self::EgoIn(area) => machine.position(EGO).is_some_and(|place| area.contains(place)),
            Self::Quit => *machine.outcome() == Outcome::Quit,
        })
    }

    fn describe(&self, machine: &Machine, record: Option<&Record>) -> String {
        let is_so = self.is_so(machine, record);
        let either = |yes: &str, no: &str| if is_so == Some(true) { yes } else { no }.to_owned();
        match self {
            Self::Var(Var::ROOM, _) => format!("the room is {}", machine.var(Var::ROOM)),
            Self::Var(Var::SCORE, _) => format!("the score is {}", machine.var(Var::SCORE)),
            Self::Var(var, _) => format!("v{} is {}", var.0, machine.var(*var)),
            Self::Flag(flag) => format!("f{} is {}", flag.0, either("set", "clear")),
            Self::Has(item) if is_so.is_none() => format!("the game has no item \"{item}\""),
            Self::Has(_) => either("it is carried", "it is not carried"),
            Self::Message(_) => match record.into_iter().flat_map(Record::replies).next() {
                Some(reply) => format!("the last text was \"{reply}\""),
                None => "no text has been shown since the last input".into(),
            },
            Self::Window => either("a window is open", "no window is open"),
            Self::Control => either("the player has control", "the game has control"),
            Self::EgoIn(_) => machine
                .position(EGO)
                .map_or("ego is not on the screen".into(), |(x, y)| format!("ego is at {x} {y}")),
            Self::Quit => either("the game has quit", "the game goes on"),
        }
    }
}

fn comparison(words: &mut Words<'_>, context: Context<'_>) -> Result<RangeInclusive<i16>, String> {
    const FAR: i16 = 256;
    let operators = [
        ("=", (0, 0)),
        ("==", (0, 0)),
        ("<", (-FAR, -1)),
        ("<=", (-FAR, 0)),
        (">", (1, FAR)),
        (">=", (0, FAR)),
    ];
    let (below, above) = words.accept(&operators).unwrap_or((0, 0));
    let value = i16::from(context.number(Operand::Number, words.next())?);
    Ok(value + below..=value + above)
}

/// Names need not be unique, so there may be several.
pub(super) fn items_called<'a>(machine: &'a Machine, name: &'a str) -> impl Iterator<Item = u8> {
    let game = machine.game();
    (0..=u8::MAX).zip(&game.inventory.items).filter_map(move |(number, item)| {
        let matches = name.parse() == Ok(number)
            || game.code_page.decode(&item.name).trim().to_lowercase() == name.to_lowercase();
        matches.then_some(number)
    })
}
