//! Moving a running game over to a new build.

use daventry_analysis::{Code, Condition, EGO, Form, Statement};
use daventry_drive::{Drive, Driver};
use daventry_engine::Machine;
use daventry_formats::commands::{Action, Operand, Operands, Test};
use daventry_formats::{Flag, Kind, Var};
use daventry_loader::Game;

use crate::Program;

/// A room that has not set itself up after this many ticks is left to go on by itself.
const MOST_SETUP_TICKS: u32 = 60;

/// The same game in a new build, with everything where it was. Pictures and views show at once, and
/// logics run from the next cycle.
///
/// If the code that sets the room up has changed, the room is entered again, and ego put back.
pub fn swap(machine: &Machine, program: &Program) -> Machine {
    let mut swapped = machine.clone();
    swapped.set_prepared(program.prepared().clone());
    let room = machine.var(Var::ROOM);
    let mut logics = machine.loaded_logics().chain([room]);
    let (old, new) = (machine.game(), swapped.game());
    let has_new_setup =
        !has_same_logics(old, new) && logics.any(|it| setup(old, it) != setup(new, it));
    // A room whose setting up was cut short will start it again anyway.
    let is_restarting = swapped.flag(Flag::NEW_ROOM) && swapped.calls().next().is_none();
    if has_new_setup && !is_restarting && swapped.game().logic(room).is_ok() {
        return enter_again(swapped);
    }
    swapped
}

pub fn has_same_logics(old: &Game, new: &Game) -> bool {
    (0..=u8::MAX).all(|number| {
        let [old, new] = [old, new].map(|game| game.record(Kind::Logic.id(number)).ok());
        old.map(|record| &record.data) == new.map(|record| &record.data)
    })
}

fn enter_again(mut machine: Machine) -> Machine {
    let [room, previous, score] =
        [Var::ROOM, Var::PREVIOUS_ROOM, Var::SCORE].map(|it| machine.var(it));
    let position = machine.position(EGO);
    machine.go_to_room(room);
    machine.set_var(Var::PREVIOUS_ROOM, previous);
    let mut driver = Driver::new(machine, ());
    driver.finish_cycle(MOST_SETUP_TICKS);
    let mut machine = driver.machine;
    machine.set_var(Var::SCORE, score);
    if let Some((x, y)) = position
        && machine.var(Var::ROOM) == room
        && machine.position(EGO).is_some()
    {
        machine.place_object(EGO, x as u8, y as u8);
    }
    machine
}

/// A statement without what changes when code or messages are added elsewhere.
#[derive(PartialEq)]
enum Normalised<'a> {
    /// With the text of its message, in place of the number.
    Action(Action, Operands, Option<&'a [u8]>),
    /// Its clauses without their offsets, and how many statements it skips.
    If(Vec<Vec<Condition>>, usize),
    /// Where it leads among the statements that are described, if it stays among them.
    Goto(Option<usize>),
    Damaged,
}

/// A logic's `if (newRoom)` blocks, and the logics that they call.
fn setup(game: &Game, number: u8) -> Vec<Normalised<'_>> {
    let code_of = |number| Some(Code::of(number, game.logic(number).ok()?, game.profile.dialect));
    let Some(code) = code_of(number) else { return Vec::new() };
    let is_new_room = |it: &Condition| {
        it.test == Test::IsSet && !it.negated && it.operands[0] == Flag::NEW_ROOM.0
    };
    let (mut statements, mut helpers) = (Vec::new(), Vec::new());
    for head in code.statements().iter().filter(|it| it.conditions().any(is_new_room)) {
        let block = &code[head.site.index..code.body(head).end];
        statements.extend(block.iter().map(|it| normalise(game, &code, block, it)));
        let calls =
            block.iter().filter_map(Statement::action).filter(|(it, _)| *it == Action::Call);
        helpers.extend(calls.map(|(_, operands)| operands[0]));
    }
    for helper in helpers.into_iter().filter_map(code_of) {
        statements.extend(
            helper.statements().iter().map(|it| normalise(game, &helper, helper.statements(), it)),
        );
    }
    statements
}

fn normalise<'a>(
    game: &'a Game,
    code: &Code,
    block: &[Statement],
    statement: &Statement,
) -> Normalised<'a> {
    match statement.form {
        Form::Action(action, mut operands) => {
            let message = action.operands().iter().position(|&kind| kind == Operand::Message);
            let number = message.map(|index| std::mem::take(&mut operands[index]));
            let text = number.and_then(|number| game.logic(code.number).ok()?.message(number));
            Normalised::Action(action, operands, text)
        }
        Form::If { ref clauses, .. } => {
            let test = |condition| Condition { offset: 0, ..condition };
            let clauses = clauses.iter().map(|clause| clause.iter().cloned().map(test).collect());
            Normalised::If(clauses.collect(), code.body(statement).len())
        }
        Form::Goto => Normalised::Goto(block.iter().position(|it| it.site.index == statement.next)),
        Form::Damaged(_) => Normalised::Damaged,
    }
}
