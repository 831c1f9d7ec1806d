//! Reading a game's logics without running them.

use daventry_formats::commands::Action;
use daventry_formats::commands::Operands;
use daventry_loader::Game;

use crate::PreparedGame;
use crate::program::Op;

/// Every action that a logic can reach, in order.
pub(super) fn actions(
    prepared: &PreparedGame,
    logic: u8,
) -> impl Iterator<Item = (Action, Operands)> {
    let steps = prepared.program(logic).map_or(&[][..], |program| &program.steps);
    steps.iter().filter_map(|step| match step.op {
        Op::Act(action, operands) => Some((action, operands)),
        _ => None,
    })
}

/// Whether a place in a logic is just after such an action.
pub(super) fn follows(prepared: &PreparedGame, logic: u8, offset: u16, wanted: Action) -> bool {
    prepared.program(logic).is_ok_and(|program| {
        let mut before = program.steps.iter().filter(|it| Some(it.next) == program.step_at(offset));
        before.any(|step| matches!(step.op, Op::Act(action, _) if action == wanted))
    })
}

pub(super) fn message(game: &Game, logic: u8, number: u8) -> &[u8] {
    game.logic(logic).ok().and_then(|logic| logic.message(number)).unwrap_or_default()
}
