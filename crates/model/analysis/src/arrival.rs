//! What a room sets up as it is entered with nothing yet done: its picture, scenery and objects.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use daventry_formats::commands::{Action, Operands};
use daventry_formats::{Flag, Var};
use daventry_loader::Game;

use crate::trace::Memory;
use crate::{Analysis, Cell, EGO, Form, Room, Source, Statement};

/// A logic that waits in a loop is left after this many statements.
const MOST_STEPS: usize = 20_000;
const DEEPEST_CALL: usize = 8;
/// What the interpreter tells a game that runs on a PC with EGA.
const MACHINE: [(Var, u8); 2] = [(Var::MONITOR, 3), (Var::FREE_MEMORY, 255)];

/// A cel in the picture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prop {
    pub view: u8,
    pub loop_number: u8,
    pub cel: u8,
    /// The left end of the baseline.
    pub x: u8,
    pub y: u8,
    /// With 0, that of its row.
    pub priority: u8,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Arrival {
    pub picture: Option<u8>,
    pub overlay: Option<u8>,
    /// Each `add.to.pic`, with the control value of its base.
    pub scenery: Vec<(Prop, u8)>,
    /// Those that are drawn, by number. Ego is not among them.
    pub objects: BTreeMap<u8, Prop>,
    pub ego_view: Option<u8>,
    pub ego_at: Option<(u8, u8)>,
}

impl Analysis {
    /// Follows the game's opening and then the room's first cycle, as if it were entered from the
    /// first room that leads to it. Nothing is typed, and chance gives its middle number.
    pub fn arrival(&self, game: &Game, room: &Room) -> Arrival {
        let mut walk = Walk::new(self, game);
        walk.cycle(0, 0);
        let leads_here = |it: &&Room| {
            it.number != room.number
                && it.exits.iter().any(|it| it.to == room.number && !it.is_common)
        };
        walk.cycle(room.number, self.rooms().all().find(leads_here).map_or(0, |it| it.number));
        let Walk { mut found, objects, drawn, .. } = walk;
        found.objects = objects;
        found.objects.retain(|number, _| *number != EGO && drawn.contains(number));
        found
    }

    /// Whether no command in a room moves an object, once it has its place.
    pub fn stays_put(&self, room: &Room, object: u8) -> bool {
        use Action::{FollowEgo, MoveObj, Position, Reposition, RepositionTo, SetDir, Wander};
        let own = room.live.iter().filter(|site| !self.rooms().is_common(**site));
        let commands = own.filter_map(|&site| self[site].action());
        let commands = commands.filter(|(_, operands)| operands[0] == object);
        let moves = commands.map(|(action, _)| match action.plain_form() {
            MoveObj | FollowEgo | Wander | SetDir | Reposition | RepositionTo => 2,
            Position => 1,
            _ => 0,
        });
        moves.sum::<usize>() <= 1
    }
}

struct Walk<'a> {
    analysis: &'a Analysis,
    memory: Memory,
    objects: BTreeMap<u8, Prop>,
    drawn: Vec<u8>,
    found: Arrival,
    steps: usize,
}

impl<'a> Walk<'a> {
    fn new(analysis: &'a Analysis, game: &Game) -> Self {
        let mut memory = Memory::filled(Some(0));
        for (number, item) in (0..=u8::MAX).zip(&game.inventory.items) {
            memory.set(Cell::Item(number), item.room);
        }
        MACHINE.iter().for_each(|&(var, value)| memory.set(Cell::Var(var.0), value));
        let (objects, drawn, found) = Default::default();
        Self { analysis, memory, objects, drawn, found, steps: 0 }
    }

    fn cycle(&mut self, room: u8, previous: u8) {
        let ego_view = self.found.ego_view;
        self.found = Arrival { ego_view, ..Arrival::default() };
        (self.objects, self.drawn, self.steps) = Default::default();
        for (cell, value) in [
            (Cell::ROOM, room),
            (Cell::Var(Var::PREVIOUS_ROOM.0), previous),
            (Cell::Var(Var::EGO_VIEW.0), ego_view.unwrap_or(0)),
            (Cell::Flag(Flag::NEW_ROOM.0), 1),
        ] {
            self.memory.set(cell, value);
        }
        _ = self.run(0, 0);
    }

    /// Breaks where the cycle ends.
    fn run(&mut self, logic: u8, depth: usize) -> ControlFlow<()> {
        let Some(code) = self.analysis.code(logic).filter(|_| depth < DEEPEST_CALL) else {
            return ControlFlow::Continue(());
        };
        let mut at = 0;
        while self.steps < MOST_STEPS {
            self.steps += 1;
            let statement = &code[at];
            let numbers = self.numbers(statement);
            at = self.advance(statement);
            match &statement.form {
                Form::If { .. } | Form::Goto => {}
                Form::Damaged(_) | Form::Action(Action::Return, _) => {
                    return ControlFlow::Continue(());
                }
                Form::Action(Action::NewRoom | Action::NewRoomV, _) => break,
                Form::Action(Action::Call | Action::CallV, _) => {
                    self.run(numbers[0], depth + 1)?;
                }
                Form::Action(action, _) => self.act(*action, numbers),
            }
        }
        ControlFlow::Break(())
    }

    /// Every test of the player or the screen fails, and what they would put in a cell leaves it as it is.
    fn advance(&mut self, statement: &Statement) -> u16 {
        let stand_ins = Vec::from_iter(statement.effects().iter().filter_map(|effect| {
            let cell = effect.cell()?;
            match effect.source {
                Source::Random(low, high) => Some((cell, low.midpoint(high))),
                Source::Answer | Source::Measurement => Some((cell, self.memory.get(cell)?)),
                _ => None,
            }
        }));
        let next = self.memory.run(statement, |condition| Some(condition.negated));
        stand_ins.into_iter().for_each(|(cell, value)| self.memory.set(cell, value));
        next.unwrap_or(statement.next)
    }

    fn numbers(&self, statement: &Statement) -> Operands {
        let number = |at| statement.operand(at, |var| self.memory.var(var)).only();
        std::array::from_fn(|at| number(at).unwrap_or(0))
    }

    fn act(&mut self, action: Action, [a, b, c, x, y, priority, base]: Operands) {
        match action.plain_form() {
            Action::DrawPic => {
                (self.found.picture, self.found.overlay) = (Some(a), None);
                self.found.scenery.clear();
            }
            Action::OverlayPic => self.found.overlay = Some(a),
            Action::AddToPic => {
                let prop = Prop { view: a, loop_number: b, cel: c, x, y, priority: priority & 15 };
                self.found.scenery.push((prop, base));
            }
            Action::SetView if a == EGO => self.found.ego_view = Some(b),
            Action::Position if a == EGO => self.found.ego_at = Some((b, c)),
            Action::SetView => self.objects.entry(a).or_default().view = b,
            Action::SetLoop => self.objects.entry(a).or_default().loop_number = b,
            Action::SetCel => self.objects.entry(a).or_default().cel = b,
            Action::SetPriority => self.objects.entry(a).or_default().priority = b & 15,
            Action::Position | Action::RepositionTo => {
                let object = self.objects.entry(a).or_default();
                (object.x, object.y) = (b, c);
            }
            Action::Draw => self.drawn.push(a),
            Action::Erase => self.drawn.retain(|&object| object != a),
            _ => {}
        }
    }
}
