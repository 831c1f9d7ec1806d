//! What some steps amount to, as a person would tell it: lines, keys and ways out of rooms.

use daventry_analysis::Edge;
use daventry_drive::{Drive, Driver, Step};
use daventry_engine::{Input, InputFocus, Key, Machine};
use daventry_formats::{EGO, Point, Var};

use crate::menus::menu_name;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Act {
    Type(String),
    /// To a question.
    Answer,
    /// With its name in the menus, which is what its button says.
    Key(Key, Option<String>),
    /// A row of a menu, or an item.
    Choose(String),
    Click(Point),
    Leave {
        edge: Option<Edge>,
        to: u8,
    },
    /// Points come of being in a place.
    Stand,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Deed {
    pub act: Act,
    pub room: u8,
    /// The middle of ego's baseline, when the player last steered it in that room.
    pub place: Option<Point>,
}

pub(crate) fn middle_of_ego(machine: &Machine) -> Option<Point> {
    let ego = machine.objects().find(|object| object.number == EGO)?;
    Some((ego.x + i16::from(ego.width / 2), ego.y))
}

/// Follows ego from tick to tick, to tell where and how it leaves each room.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tracker {
    pub room: Option<u8>,
    pub place: Option<Point>,
    edge: Option<Edge>,
}

impl Tracker {
    /// Call it after each tick.
    pub fn note(&mut self, machine: &Machine) -> Option<Deed> {
        let to = machine.var(Var::ROOM);
        let left = self.room.replace(to).filter(|&room| room != to).map(|room| Deed {
            act: Act::Leave { edge: self.edge.take(), to },
            room,
            place: self.place.take(),
        });
        if machine.player_steers() && machine.is_between_cycles() {
            self.place = middle_of_ego(machine);
            let number = usize::from(machine.var(Var::EGO_EDGE));
            self.edge = number.checked_sub(1).and_then(|at| Edge::ALL.get(at)).copied();
        }
        left
    }
}

struct Narrator {
    driver: Driver<()>,
    tracker: Tracker,
    deeds: Vec<Deed>,
}

pub(crate) fn deeds_of(start: &Machine, steps: &[Step]) -> Vec<Deed> {
    let driver = Driver::new(start.clone(), ());
    let mut narrator = Narrator { driver, tracker: Tracker::default(), deeds: Vec::new() };
    narrator.tracker.note(start);
    for step in steps {
        _ = narrator.take(step.clone());
    }
    narrator.deeds
}

impl Narrator {
    fn add(&mut self, act: Act) {
        let room = self.driver.machine.var(Var::ROOM);
        self.deeds.push(Deed { act, room, place: self.tracker.place });
    }
}

impl Drive for Narrator {
    fn machine(&self) -> &Machine {
        &self.driver.machine
    }

    fn input(&mut self, input: Input) {
        self.driver.input(input);
    }

    fn tick(&mut self) {
        let score = self.machine().var(Var::SCORE);
        self.driver.tick();
        self.deeds.extend(self.tracker.note(&self.driver.machine));
        if self.machine().var(Var::SCORE) > score {
            self.add(Act::Stand);
        }
    }

    fn note(&mut self, step: &Step) {
        let machine = self.machine();
        let act = match (step, machine.input_focus()) {
            (Step::Type(_), InputFocus::String(_) | InputFocus::Number(_)) => Some(Act::Answer),
            (Step::Type(line), _) => Some(Act::Type(line.to_string())),
            (Step::Key(Key::ENTER), InputFocus::Menu | InputFocus::Inventory) => {
                machine.highlighted().map(Act::Choose)
            }
            // Escape only opens the menu, and the others only walk or clear the line.
            (Step::Key(Key::ESCAPE | Key::BACKSPACE), _) => None,
            (Step::Key(key), InputFocus::Game)
                if key.direction().is_none() || !machine.player_steers() =>
            {
                let mapped = machine.mapped_keys().find(|it| it.0 == key.plain());
                Some(Act::Key(*key, mapped.and_then(|it| menu_name(machine, it.1))))
            }
            (&Step::Click { x, y, .. }, _) => {
                Some(Act::Click((x as i16 / 2, y as i16 - machine.picture_top() as i16)))
            }
            _ => None,
        };
        act.into_iter().for_each(|act| self.add(act));
    }
}
