//! Boxes that nothing can be in, and boxes that ego cannot get to.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use daventry_analysis::{Code, Condition, EGO, Statement};
use daventry_drive::{Marks, Terrain, Terrains};
use daventry_engine::EmptyRoom;
use daventry_formats::commands::{Action, Test};
use daventry_formats::{Area, Direction, Flag, Point};
use daventry_graphics::spiral;
use daventry_loader::Game;

use super::staging::{Entrances, Staging};
use super::{Context, Found};
use crate::Rule;

/// For each room, what was last asked and the answers, so that an edit surveys only its own room.
#[derive(Default)]
pub(crate) struct Surveys(Mutex<BTreeMap<u8, (Question, Vec<Access>)>>);

#[derive(PartialEq)]
struct Question {
    staging: Staging,
    /// Where the left end of ego's baseline has to be, for each test.
    targets: Vec<Area>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    NoFooting,
    CutOff,
    Open,
}

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    for statement in context.analysis.statements() {
        let logic = statement.site.logic;
        for condition in statement.conditions() {
            if let Some(fault) = condition.area(1).and_then(fault_of) {
                found.add(Rule::EmptyBox, logic, condition.offset, fault);
            }
        }
        if let Some((Action::Block, [left, top, right, bottom, ..])) = statement.action() {
            let [left, top, right, bottom] = [left, top, right, bottom].map(i16::from);
            if let Some(fault) = fault_of(Area { left, top, right, bottom }) {
                found.add(Rule::EmptyBox, logic, statement.offset, fault);
            }
        }
    }
    match context.unread_logic {
        Some(logic) => found.skip(Rule::UnreachableBox, format!("logic {logic} cannot be read")),
        None => {
            let entrances = Entrances::of(context.analysis);
            context
                .analysis
                .logics()
                .for_each(|code| unreachable(context, &entrances, code, found));
        }
    }
}

fn fault_of(Area { left, top, right, bottom }: Area) -> Option<String> {
    let fault = if left > right {
        format!("its left, {left}, is beyond its right, {right}")
    } else if top > bottom {
        format!("its top, {top}, is below its bottom, {bottom}")
    } else if left > Area::PICTURE.right || top > Area::PICTURE.bottom {
        "it lies outside the 160x168 picture".into()
    } else {
        return None;
    };
    Some(format!("nothing can be in this box: {fault}; the order is left, top, right, bottom"))
}

fn unreachable(context: &Context<'_>, entrances: &Entrances, code: &Code, found: &mut Found<'_>) {
    let tests = code.live().filter(|it| !it.clauses().is_empty() && !is_on_entering(code, it));
    let is_of_ego = |it: &&Condition| {
        it.operands[0] == EGO && it.area(1).is_some_and(|area| fault_of(area).is_none())
    };
    let tests: Vec<&Condition> = tests.flat_map(Statement::conditions).filter(is_of_ego).collect();
    if tests.is_empty() {
        return;
    }
    let Some(staging) = Staging::of(context, entrances, code.number) else { return };
    let targets = tests.iter().filter_map(|test| target(test, &staging)).collect();
    let answers =
        context.checker.surveys.ask(context.game, code.number, Question { staging, targets });
    for (test, access) in tests.iter().zip(answers) {
        let why = match access {
            Access::Open => continue,
            Access::NoFooting => {
                "walls, the horizon or ego's own size leave no place to stand in it"
            }
            Access::CutOff => "walls cut it off from everywhere that ego enters the room",
        };
        let message = format!("ego cannot get into this box: {why}");
        found.add(Rule::UnreachableBox, code.number, test.offset, message);
    }
}

/// In a room's first cycle, ego is still where the last room left it.
fn is_on_entering(code: &Code, statement: &Statement) -> bool {
    let tests_new_room = |test: &Statement| {
        let mut conditions = test.conditions();
        conditions.any(|it| it.test == Test::IsSet && Flag(it.operands[0]) == Flag::NEW_ROOM)
    };
    tests_new_room(statement)
        || code.branches_to(statement).any(|it| it.holds && tests_new_room(&code[it.site.index]))
}

/// Takes in the places for any width that ego may have.
fn target(test: &Condition, staging: &Staging) -> Option<Area> {
    let (narrow, wide) = (test.area(staging.smallest.0)?, test.area(staging.widest)?);
    Some(Area { left: wide.left, ..narrow })
}

impl Surveys {
    fn ask(&self, game: &Game, room: u8, question: Question) -> Vec<Access> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, answers)) = kept.get(&room).filter(|(asked, _)| *asked == question) {
            return answers.clone();
        }
        let mut answers = vec![Access::NoFooting; question.targets.len()];
        for picture in question.staging.pictures.iter() {
            for (best, access) in answers.iter_mut().zip(survey(game, picture, &question)) {
                *best = access.max(*best);
            }
        }
        kept.insert(room, (question, answers.clone()));
        answers
    }
}

fn survey(game: &Game, picture: u8, Question { staging, targets }: &Question) -> Vec<Access> {
    let room = EmptyRoom::new(game, picture, staging.horizon);
    let walk_rules = room.walk_rules(game, staging.smallest, staging.ignores_blocks);
    let can_stand = |place: &Point| {
        walk_rules
            .walk_step(*place, Direction::Still)
            .is_some_and(|walk_step| walk_step.to == *place)
    };
    let access = |target: &Area| {
        let mut places = target.intersection(Area::PICTURE).into_iter().flat_map(Area::points);
        if staging.starts.iter().any(|&start| target.contains(start)) {
            Access::Open
        } else if !places.any(|place| can_stand(&place)) {
            Access::NoFooting
        } else if staging.starts_anywhere {
            Access::Open
        } else {
            Access::CutOff
        }
    };
    let mut answers: Vec<Access> = targets.iter().map(access).collect();
    let mut terrains = Terrains::default();
    let mut surveyed: Vec<Arc<Terrain>> = Vec::new();
    let first_row = staging.horizon.map_or(0, |row| i16::from(row) + 1);
    let sides = staging.sides.iter().flat_map(|side| side.points());
    for (x, y) in staging.starts.iter().copied().chain(sides) {
        if !answers.contains(&Access::CutOff) {
            break;
        }
        // The interpreter moves ego to the nearest place where it may stand.
        let Some(start) = spiral(x, y.max(first_row)).find(can_stand) else {
            break;
        };
        if surveyed.iter().any(|it| it.has(start, Marks::NONE)) {
            continue;
        }
        let (terrain, _) = terrains.at(&walk_rules, start);
        for (answer, &target) in answers.iter_mut().zip(targets) {
            if terrain.places(target, Marks::NONE).next().is_some() {
                *answer = Access::Open;
            }
        }
        surveyed.push(terrain);
    }
    answers
}
