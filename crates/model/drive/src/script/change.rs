//! What `set` does: a short cut to a state, which no player could take.

use std::fmt;

use daventry_engine::Machine;
use daventry_formats::commands::Operand;
use daventry_formats::inventory::CARRIED;
use daventry_formats::{EGO, Flag, Var};

use super::condition::items_called;
use super::parse::{Words, expected};
use super::project::Context;
use crate::{Drive, PATIENCE};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Room(u8),
    Var(Var, u8),
    Flag(Flag, bool),
    /// An item's name or number, and whether it is to be carried.
    Has(Box<str>, bool),
    Ego(u8, u8),
}

impl Change {
    pub(super) fn read(words: &mut Words<'_>, context: Context<'_>) -> Result<Self, String> {
        context.project_for("set")?;
        let wanted = words.accept(&[("not", false)]).unwrap_or(true);
        let name = words.next().to_lowercase();
        let mut number = |operand| context.number(operand, words.next());
        Ok(match name.as_str() {
            "flag" => Self::Flag(Flag(number(Operand::Flag)?), words.is_set() == wanted),
            "has" => Self::Has(words.text("an item's name or number")?.into(), wanted),
            _ if !wanted => return Err(expected("`has` or `flag` after `set not`", &name)),
            "room" => Self::Room(number(Operand::Number)?),
            "score" => Self::Var(Var::SCORE, number(Operand::Number)?),
            "var" => Self::Var(Var(number(Operand::Var)?), number(Operand::Number)?),
            "ego" => Self::Ego(number(Operand::Number)?, number(Operand::Number)?),
            _ => return Err(expected("what to set (room, score, var, flag, has or ego)", &name)),
        })
    }

    pub(crate) fn make(&self, driver: &mut (impl Drive + ?Sized)) -> Result<(), String> {
        // The first cycle sets the game up, and would undo the change.
        driver.tick_until(PATIENCE, |it| it.machine().cycles() > 0);
        if !driver.is_running() {
            return Err("the game has ended".into());
        }
        let mut machine = driver.machine().clone();
        self.apply(&mut machine)?;
        driver.replace(machine)?;
        if matches!(self, Self::Room(_)) {
            driver.tick_until(1, |_| false);
        }
        Ok(())
    }

    fn apply(&self, machine: &mut Machine) -> Result<(), String> {
        match *self {
            Self::Room(room) => machine.go_to_room(room),
            Self::Var(var, value) => machine.set_var(var, value),
            Self::Flag(flag, value) => machine.set_flag(flag, value),
            Self::Has(ref name, is_carried) => {
                let items: Vec<u8> = items_called(machine, name).collect();
                let first = items.first().ok_or(format!("the game has no item \"{name}\""))?;
                if is_carried {
                    machine.set_item_room(*first, CARRIED);
                }
                for &item in &items {
                    if !is_carried && machine.carries(item) {
                        machine.set_item_room(item, 0);
                    }
                }
            }
            Self::Ego(x, y) => {
                machine.position(EGO).ok_or("ego is not on the screen")?;
                machine.place_object(EGO, x, y);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Room(room) => write!(f, "room {room}"),
            Self::Var(var, value) => write!(f, "var {} {value}", var.0),
            Self::Flag(flag, true) => write!(f, "flag {}", flag.0),
            Self::Flag(flag, false) => write!(f, "flag {} clear", flag.0),
            Self::Has(item, true) => write!(f, "has {item}"),
            Self::Has(item, false) => write!(f, "not has {item}"),
            Self::Ego(x, y) => write!(f, "ego {x} {y}"),
        }
    }
}
