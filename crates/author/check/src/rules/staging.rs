//! How a room is set for walking, as far as its code shows. Each doubt is settled in ego's favour.

use std::collections::BTreeMap;

use daventry_analysis::{Analysis, ByteSet, Cell, Code, EGO, Edge, Site, Statement, Value};
use daventry_formats::commands::Action;
use daventry_formats::{Area, Flag, Point, USUAL_HORIZON, Var};
use daventry_graphics::Priority;

use super::Context;

#[derive(PartialEq)]
pub(super) struct Staging {
    pub pictures: ByteSet,
    /// `None` if ego may ignore it.
    pub horizon: Option<u8>,
    pub ignores_blocks: bool,
    /// The least width and the least height of the cels that ego may show.
    pub smallest: (u8, u8),
    pub widest: u8,
    /// Where ego may be put.
    pub starts: Vec<Point>,
    /// The sides of the picture by which it may come in.
    pub sides: Vec<Area>,
    /// There may be other such places.
    pub starts_anywhere: bool,
}

pub(super) struct Entrances {
    /// For each room, the `new.room` commands that may lead there.
    by_room: BTreeMap<u8, Vec<Site>>,
    /// Ego keeps its view from room to room.
    views: ByteSet,
}

impl Entrances {
    pub fn of(analysis: &Analysis) -> Self {
        let mut entrances = Self { by_room: BTreeMap::new(), views: ByteSet::NONE };
        for statement in analysis.statements() {
            let is_exit = statement.is(Action::NewRoom);
            if !(is_exit || acts_on_ego(statement, Action::SetView))
                || analysis.debug().covers(statement.site)
            {
                continue;
            }
            let numbers = numbers_of(analysis, statement, usize::from(!is_exit));
            if is_exit {
                numbers
                    .iter()
                    .for_each(|it| entrances.by_room.entry(it).or_default().push(statement.site));
            } else {
                entrances.views |= numbers;
            }
        }
        entrances
    }
}

fn acts_on_ego(statement: &Statement, action: Action) -> bool {
    statement.is(action) && statement.action().is_some_and(|(_, operands)| operands[0] == EGO)
}

fn value_of(statement: &Statement, operand: usize) -> Value {
    statement.operand(operand, |var| statement.var(var))
}

fn numbers_of(analysis: &Analysis, statement: &Statement, operand: usize) -> ByteSet {
    analysis.numbers(statement.site.logic, value_of(statement, operand))
}

fn placing(statement: &Statement) -> bool {
    acts_on_ego(statement, Action::Position) || acts_on_ego(statement, Action::RepositionTo)
}

fn place_of(statement: &Statement) -> Option<Point> {
    Some((value_of(statement, 1).only()?.into(), value_of(statement, 2).only()?.into()))
}

/// What the tests round a statement require, each of one cell. `None` stands for any other test.
fn requirements(code: &Code, statement: &Statement) -> Vec<Option<(Cell, ByteSet)>> {
    let mut all = Vec::new();
    for branch in code.branches_to(statement) {
        let test = &code[branch.site.index];
        let clauses = test.clauses();
        for clause in clauses {
            let mut each = clause.iter().map(|it| it.requirement(|var| test.var(var)));
            let first = each.next().flatten();
            let either = each.fold(first, |sum, next| {
                let ((cell, values), (other, more)) = sum.zip(next)?;
                (cell == other).then_some((cell, values | more))
            });
            all.push(match either {
                Some((cell, values)) if !branch.holds && clauses.len() == 1 => {
                    Some((cell, !values))
                }
                _ if !branch.holds => None,
                holding => holding,
            });
        }
    }
    all
}

fn required(code: &Code, statement: &Statement, var: Var) -> Option<u8> {
    let mut all = requirements(code, statement).into_iter().flatten();
    all.find_map(|(cell, values)| values.only().filter(|_| cell == Cell::Var(var.0)))
}

/// Whether a statement runs each time that its room is entered from one of these.
fn runs_on_entering(code: &Code, statement: &Statement, from: ByteSet) -> bool {
    statement.guard.len() <= 1
        && requirements(code, statement).into_iter().all(|requirement| match requirement {
            Some((Cell::Flag(flag), values)) => Flag(flag) == Flag::NEW_ROOM && values.contains(1),
            Some((Cell::Var(var), values)) => {
                Var(var) == Var::PREVIOUS_ROOM && (from - values).is_empty()
            }
            _ => false,
        })
}

impl Staging {
    /// `None` unless the logic is a room, in which ego walks a pixel at a time on pictures that are known.
    pub fn of(context: &Context<'_>, entrances: &Entrances, room: u8) -> Option<Self> {
        let (analysis, calls) = (context.analysis, context.analysis.calls());
        let code = analysis.code(room).filter(|_| calls.is_only_a_room(room))?;
        let always = |action| {
            code.live().find(|it| it.is(action) && runs_on_entering(code, it, ByteSet::ALL))
        };
        let mut staging = Self {
            pictures: ByteSet::NONE,
            horizon: Some(always(Action::SetHorizon).map_or(USUAL_HORIZON, |_| u8::MAX)),
            ignores_blocks: false,
            smallest: (u8::MAX, u8::MAX),
            widest: 0,
            starts: Vec::new(),
            sides: Vec::new(),
            starts_anywhere: false,
        };
        let mut views = ByteSet::NONE;
        let logics = (calls.runs(0) | calls.runs(room)).iter();
        // A call of a computed number may be of any logic, but is nearly always that of the room.
        let logics = logics.filter(|&it| it == room || !calls.is_only_a_room(it));
        for statement in logics.flat_map(|it| analysis.code(it)).flat_map(Code::live) {
            if statement.action().is_some() && !analysis.debug().covers(statement.site) {
                staging.note(analysis, statement, room)?;
                if acts_on_ego(statement, Action::SetView) {
                    views |= numbers_of(analysis, statement, 1);
                }
            }
        }
        let dresses =
            |it| acts_on_ego(it, Action::SetView) && runs_on_entering(code, it, ByteSet::ALL);
        staging.measure(context, if code.live().any(dresses) { views } else { entrances.views })?;
        for &site in entrances.by_room.get(&room)? {
            staging.enter(analysis, code, &analysis[site]);
        }
        (!staging.pictures.is_empty()).then_some(staging)
    }

    fn note(&mut self, analysis: &Analysis, statement: &Statement, room: u8) -> Option<()> {
        let may_be =
            |operand, wanted: ByteSet| numbers_of(analysis, statement, operand).meets(wanted);
        let (action, operands) = statement.action()?;
        match action.plain_form() {
            Action::DrawPic => {
                let value = value_of(statement, 0);
                let pictures = analysis.evident(room, value);
                self.pictures |= Some(pictures).filter(|it| !it.is_empty())?;
            }
            Action::OverlayPic => return None,
            Action::SetHorizon => self.horizon = self.horizon.min(Some(operands[0])),
            _ if operands[0] != EGO => {}
            Action::IgnoreHorizon => self.horizon = None,
            Action::IgnoreBlocks => self.ignores_blocks = true,
            // At the top priority ego passes over walls, and with longer steps over thin ones.
            Action::SetPriority if may_be(1, ByteSet::one(Priority::TOP.0)) => return None,
            Action::StepSize if may_be(1, ByteSet::above(1)) => self.starts_anywhere = true,
            Action::MoveObj if may_be(3, ByteSet::above(1)) => self.starts_anywhere = true,
            Action::Reposition => self.starts_anywhere = true,
            Action::Position | Action::RepositionTo => match place_of(statement) {
                Some(place) => self.starts.push(place),
                None => self.starts_anywhere = true,
            },
            _ => {}
        }
        Some(())
    }

    fn measure(&mut self, context: &Context<'_>, views: ByteSet) -> Option<()> {
        let views = views.iter().filter_map(|number| context.game.view(number).ok());
        for cel in views.flat_map(|view| &view.loops).flat_map(|each| &each.cels) {
            self.smallest = (self.smallest.0.min(cel.width), self.smallest.1.min(cel.height));
            self.widest = self.widest.max(cel.width);
        }
        (self.smallest.0 > 0 && self.widest > 0).then_some(())
    }

    fn enter(&mut self, analysis: &Analysis, room: &Code, exit: &Statement) {
        let Some(code) = analysis.code(exit.site.logic) else { return };
        let from = match required(code, exit, Var::ROOM) {
            Some(number) => ByteSet::one(number),
            None if analysis.calls().is_only_a_room(code.number) => ByteSet::one(code.number),
            None => ByteSet::ALL,
        };
        if room.live().any(|it| placing(it) && runs_on_entering(room, it, from)) {
            return;
        }
        let edge = required(code, exit, Var::EGO_EDGE);
        let Area { left, right, bottom, .. } = Area::PICTURE;
        let first_row = i16::from(USUAL_HORIZON) + 1;
        let side = match edge.and_then(|number| Edge::ALL.get(usize::from(number).checked_sub(1)?))
        {
            Some(Edge::North) => Area { top: bottom, ..Area::PICTURE },
            Some(Edge::East) => Area { right: left, ..Area::PICTURE },
            Some(Edge::South) => Area { top: first_row, bottom: first_row, ..Area::PICTURE },
            Some(Edge::West) => Area { left: right, ..Area::PICTURE },
            None => {
                match code
                    .last_before(exit, placing)
                    .filter(|it| it.guard == exit.guard)
                    .and_then(place_of)
                {
                    Some(place) => self.starts.push(place),
                    None => self.starts_anywhere = true,
                }
                return;
            }
        };
        if !self.sides.contains(&side) {
            self.sides.push(side);
        }
    }
}
