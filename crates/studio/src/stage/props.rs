//! What a room's logic puts at places on its picture.

use daventry_analysis::{Cell, Condition, EGO, Room, Site, Statement};
use daventry_formats::Var;
use daventry_formats::commands::{Action, Operands};
use daventry_formats::view::Cel;
use daventry_graphics::Priority;
use daventry_logic::Place;

use super::arguments::{argument, phrase};
use super::survey::Survey;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Horizon,
    Block,
    /// A test of where an object stands.
    Box,
    /// A box that leads to another room.
    Door,
    /// The goal of a `move.obj`.
    Goal,
    /// An object, or a cel that is added to the picture.
    Object,
}

#[derive(Debug, Clone)]
pub struct Prop {
    pub sort: Sort,
    pub name: String,
    pub logic: u8,
    /// The command or the test.
    pub place: Place,
    /// The index of the argument that is the first of its numbers.
    pub first: usize,
    /// A row; an x and a y; or the left, top, right and bottom.
    pub numbers: Vec<u8>,
    pub cel: Option<Cel>,
    /// `None` is that of the band that it stands in.
    pub priority: Option<Priority>,
}

struct Finder<'a> {
    survey: &'a Survey,
    room: &'a Room,
    statements: Vec<&'a Statement>,
}

/// Those of the room's own logic, and of what that calls here. The last is on top.
pub fn props(survey: &Survey, number: u8) -> Vec<Prop> {
    // Nothing may lead to the room yet.
    let unknown = Room::default();
    let room = survey.analysis.rooms().get(number).unwrap_or(&unknown);
    let called = room.live.iter().filter(|it| it.logic != number && room.own.contains(it.logic));
    let own = survey.analysis.statements_of(number).iter();
    let statements = own.chain(called.map(|&site| &survey.analysis[site])).collect();
    let finder = Finder { survey, room, statements };
    let mut props = Vec::new();
    for statement in &finder.statements {
        props.extend(finder.of_action(statement));
        props.extend(statement.conditions().filter_map(|it| finder.of_test(statement, it)));
    }
    // A small thing must not lie out of reach under a large one.
    let size = |prop: &Prop| match prop.numbers[..] {
        [left, top, right, bottom] => {
            u16::from(left.abs_diff(right)) * u16::from(top.abs_diff(bottom))
        }
        [_] => u16::MAX,
        _ => prop.cel.as_ref().map_or(0, |cel| u16::from(cel.width) * u16::from(cel.height)),
    };
    props.sort_by_key(|prop| (std::cmp::Reverse(size(prop)), prop.sort));
    props
}

impl Prop {
    fn new(
        sort: Sort,
        name: String,
        logic: u8,
        place: Place,
        first: usize,
        numbers: &[u8],
    ) -> Self {
        Self { sort, name, logic, place, first, numbers: numbers.into(), cel: None, priority: None }
    }
}

impl Finder<'_> {
    fn of_test(&self, statement: &Statement, test: &Condition) -> Option<Prop> {
        test.area(1)?;
        let (site, analysis) = (statement.site, &self.survey.analysis);
        let place = self.survey.place(site.logic, test.offset)?;
        let is_inside = |exit: Site| {
            let mut branches = analysis.conditions(exit, self.room).into_iter();
            branches.any(|it| it.site == site && it.holds != test.negated)
        };
        let exit =
            self.room.exits.iter().find(|exit| test.operands[0] == EGO && is_inside(exit.site));
        let (sort, name) = match (exit, self.typed_line(statement)) {
            (Some(exit), _) => (Sort::Door, format!("door to room {}", exit.to)),
            (None, Some(words)) => (Sort::Box, format!("\"{words}\"")),
            (None, None) => (Sort::Box, format!("box for {}", argument(&place, 0)?.text())),
        };
        Some(Prop::new(sort, name, site.logic, place, 1, &test.operands[1..5]))
    }

    /// What the player has typed, when this `if` is reached.
    fn typed_line(&self, statement: &Statement) -> Option<String> {
        let (logic, analysis) = (statement.site.logic, &self.survey.analysis);
        let outer = analysis.code(logic)?.branches_to(statement).filter(|it| it.holds);
        let mut tests = std::iter::once(statement).chain(outer.map(|it| &analysis[it.site]));
        let said = tests.find_map(|it| it.phrases().next())?;
        Some(phrase(&self.survey.place(logic, said.offset)?))
    }

    /// The room that ego must have come from, for a statement to run.
    fn previous_room(&self, statement: &Statement) -> Option<u8> {
        let analysis = &self.survey.analysis;
        let outer =
            analysis.code(statement.site.logic)?.branches_to(statement).filter(|it| it.holds);
        let mut wanted = outer
            .flat_map(|it| analysis[it.site].conditions())
            .filter_map(|it| it.requirement(|var| statement.var(var)));
        wanted.find(|(cell, _)| *cell == Cell::Var(Var::PREVIOUS_ROOM.0))?.1.only()
    }

    fn of_action(&self, statement: &Statement) -> Option<Prop> {
        let (action, operands) = statement.action()?;
        let (sort, numbers) = match action {
            Action::SetHorizon => (Sort::Horizon, 0..1),
            Action::Block => (Sort::Block, 0..4),
            Action::MoveObj => (Sort::Goal, 1..3),
            Action::Position | Action::RepositionTo => (Sort::Object, 1..3),
            Action::AddToPic => (Sort::Object, 3..5),
            _ => return None,
        };
        let place = self.survey.place_of(statement.site)?;
        let subject = argument(&place, 0)?.text().to_owned();
        let name = match sort {
            Sort::Horizon => "horizon".into(),
            Sort::Block => "block".into(),
            Sort::Goal => format!("{subject} goes here"),
            _ if action == Action::AddToPic && subject.parse::<u8>().is_ok() => {
                format!("view {subject}")
            }
            _ => match self.previous_room(statement) {
                Some(from) if from > 0 => format!("{subject} from room {from}"),
                _ => subject,
            },
        };
        let mut prop =
            Prop::new(sort, name, statement.site.logic, place, numbers.start, &operands[numbers]);
        if sort == Sort::Object {
            self.dress(&mut prop, statement, action, operands);
        }
        Some(prop)
    }

    fn dress(&self, prop: &mut Prop, statement: &Statement, action: Action, operands: Operands) {
        let [view, loop_number, cel, priority] = if action == Action::AddToPic {
            [0, 1, 2, 5].map(|index| Some(operands[index]))
        } else {
            [Action::SetView, Action::SetLoop, Action::SetCel, Action::SetPriority]
                .map(|setter| self.setting(statement, setter, operands[0]))
        };
        let usual = || self.usual_ego_view().filter(|_| operands[0] == EGO);
        let view = view.or_else(usual).and_then(|view| self.survey.game.view(view).ok());
        let cel =
            view.and_then(|it| it.cel(loop_number.unwrap_or(0), cel.unwrap_or(0)).or(it.cel(0, 0)));
        prop.cel = cel.cloned();
        prop.priority = priority.filter(|&it| it >= Priority::BACKGROUND.0).map(Priority);
    }

    /// The one that ego has in most rooms.
    fn usual_ego_view(&self) -> Option<u8> {
        let views = || self.survey.map().values().filter_map(|room| room.ego_view);
        views().max_by_key(|&view| views().filter(|&other| other == view).count())
    }

    /// What the nearest command of a kind gives an object, of those that are sure to run with this
    /// one. Any view will do for an object other than ego, which has one already.
    fn setting(&self, near: &Statement, setter: Action, object: u8) -> Option<u8> {
        let sets_it = |it: &&Statement| {
            it.is(setter) && it.action().is_some_and(|(_, operands)| operands[0] == object)
        };
        let code = self.survey.analysis.code(near.site.logic)?;
        let beside = code.statements().iter().filter(|it| it.guard == near.guard).filter(sets_it);
        let nearest = beside.min_by_key(|it| it.site.index.abs_diff(near.site.index));
        let will_do = setter == Action::SetView && object != EGO;
        let others = self.statements.iter().copied().filter(|_| will_do);
        let found = nearest.or_else(|| code.dominators(near).chain(others).find(sets_it))?;
        self.room.operand(found, 1).candidates().iter().next()
    }
}
