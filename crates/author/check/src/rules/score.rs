//! A maximum score that is more than all the game's points.

use daventry_analysis::{Analysis, Arithmetic, ByteSet, Cell, Effect, Statement, Target, Unknown};
use daventry_formats::Var;
use daventry_formats::commands::Action;

use super::{Context, Found};
use crate::Rule;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let analysis = context.analysis;
    let Some(most) = analysis.max_score().filter(|_| context.unread_logic.is_none()) else {
        return;
    };
    let Some(total) = total(analysis).filter(|&total| total < usize::from(most)) else { return };
    let mut setters = analysis.writers(Cell::Var(Var::MAX_SCORE.0));
    if let Some((setter, _)) = setters.find(|(it, effect)| it.stored(*effect).only() == Some(most))
    {
        let message = format!("the maximum score is {most}, but all the points add up to {total}");
        found.add_once(Rule::UnreachableScore, setter, message);
    }
}

/// `None` if the score may rise in a way that cannot be counted.
fn total(analysis: &Analysis) -> Option<usize> {
    let mut writers =
        analysis.writers(Cell::SCORE).filter(|it| !analysis.debug().covers(it.0.site));
    if !writers.all(|(statement, effect)| is_counted(analysis, statement, effect)) {
        return None;
    }
    let mut total = 0;
    for points in analysis.points().iter().filter(|points| points.amount > 0) {
        total += points.amount as usize * times(analysis, &analysis[points.site])?;
    }
    Some(total)
}

/// Whether a change of the score is a loss, or among [`Analysis::points`].
fn is_counted(analysis: &Analysis, statement: &Statement, effect: Effect) -> bool {
    let amount =
        |statement: &Statement, effect| statement.stored(Effect { arithmetic: None, ..effect });
    match (effect.arithmetic, amount(statement, effect)) {
        (Some(Arithmetic::Decrement | Arithmetic::Subtract), _) => true,
        (None, value) => value.only() == Some(0),
        (Some(Arithmetic::Increment | Arithmetic::Add), value) => match value.unknown {
            None => !value.candidates().is_empty(),
            Some(Unknown::Stored(var)) => analysis
                .writers(Cell::Var(var))
                .all(|(it, effect)| amount(it, effect).only().is_some()),
            Some(_) => false,
        },
        _ => false,
    }
}

/// How often a gain is meant to be had: once for each call of its logic, and for each place that
/// sets a flag which it waits for and clears. `None` if a counter or a loop decides.
fn times(analysis: &Analysis, gain: &Statement) -> Option<usize> {
    let code = analysis.code(gain.site.logic)?;
    if code.loops().any(|body| body.contains(&gain.site.index)) {
        return None;
    }
    let tests: Vec<&Statement> = code.branches_to(gain).map(|it| &code[it.site.index]).collect();
    let beside = code.live().filter(|it| it.guard == gain.guard && it.site != gain.site);
    let mut times = 1;
    for effect in beside.flat_map(Statement::effects) {
        match effect.target {
            Target::Through { .. } => return None,
            Target::Cell(Cell::SCORE) => {}
            Target::Cell(Cell::Var(_)) if effect.arithmetic.is_some() => return None,
            Target::Cell(cell) => times = times.max(renewals(analysis, &tests, cell)),
        }
    }
    let calls_it = |it: &&Statement| {
        it.is(Action::Call)
            && it.resource().is_some_and(|it| it.1.candidates().contains(code.number))
    };
    if analysis.calls().is_only_a_room(code.number) {
        return Some(times);
    }
    Some(times * analysis.statements().filter(calls_it).count().max(1))
}

/// How many statements give a flag or a variable the value that the tests wait for.
fn renewals(analysis: &Analysis, tests: &[&Statement], cell: Cell) -> usize {
    let requirements = tests
        .iter()
        .flat_map(|test| test.conditions().filter_map(|it| it.requirement(|var| test.var(var))));
    let awaited: ByteSet = requirements.filter(|it| it.0 == cell).map(|it| it.1).collect();
    if matches!(cell, Cell::Item(_)) || awaited.contains(0) {
        return 1;
    }
    analysis.writers(cell).filter(|(it, effect)| it.stored(*effect).numbers.meets(awaited)).count()
}
