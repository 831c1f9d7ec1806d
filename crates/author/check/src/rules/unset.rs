//! Flags and items that are tested, and that nothing brings about.

use daventry_analysis::{ByteSet, Cell, Condition, Statement, Target, Unknown};
use daventry_formats::Flag;
use daventry_formats::commands::{Action, Test};
use daventry_formats::inventory::CARRIED;

use super::{Context, Found};
use crate::Rule;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    for (rule, apply) in [(Rule::FlagNeverSet, flags as Apply), (Rule::UnobtainableItem, items)] {
        let outcome = match context.unread_logic {
            Some(logic) => Err(format!("logic {logic} cannot be read")),
            None => apply(context, found),
        };
        outcome.unwrap_or_else(|why| found.skip(rule, why));
    }
}

type Apply = fn(&Context<'_>, &mut Found<'_>) -> Result<(), String>;

/// For each number, the logics with a command that brings it about. A command that may bring about
/// any number leaves nothing to be found, and that is the error.
fn sources(
    context: &Context<'_>,
    doing: &str,
    kind: Cell,
    wanted: ByteSet,
) -> Result<[ByteSet; 256], String> {
    let analysis = context.analysis;
    let mut sources = [ByteSet::NONE; 256];
    for statement in analysis.statements() {
        let logic = statement.site.logic;
        for &effect in statement.effects() {
            let numbers = match effect.target {
                Target::Cell(cell) if cell.with_number(0) == kind => ByteSet::one(cell.number()),
                Target::Through { kind: own, pointer } if own == kind => {
                    analysis.numbers(logic, statement.var(pointer))
                }
                _ => continue,
            };
            if !analysis.possible(statement.stored(effect)).numbers.meets(wanted) {
                continue;
            }
            if numbers != ByteSet::ALL {
                numbers.iter().for_each(|number| _ = sources[usize::from(number)].insert(logic));
            } else if !analysis.debug().covers(statement.site) && !is_for_testers(context, logic) {
                let place = context.second_place(logic, logic, statement.offset);
                return Err(format!("at {place}, logic {logic} {doing} whose number is computed"));
            }
        }
    }
    Ok(sources)
}

/// Whether a logic sets any flag or gives any item that is asked for by number.
fn is_for_testers(context: &Context<'_>, logic: u8) -> bool {
    context.analysis.statements_of(logic).iter().any(|statement| {
        statement.effects().iter().any(|effect| match effect.target {
            Target::Through { pointer, .. } => {
                statement.var(pointer).unknown == Some(Unknown::Answer)
            }
            Target::Cell(_) => false,
        })
    })
}

fn tested<'a>(
    context: &Context<'a>,
    test: Test,
) -> impl Iterator<Item = (&'a Statement, &'a Condition)> {
    let all =
        context.analysis.statements().flat_map(|it| it.conditions().map(move |each| (it, each)));
    all.filter(move |(_, condition)| condition.test == test)
}

fn flags(context: &Context<'_>, found: &mut Found<'_>) -> Result<(), String> {
    let setters = sources(context, "sets a flag", Cell::Flag(0), ByteSet::one(1))?;
    for (statement, &Condition { offset, operands: [flag, ..], .. }) in tested(context, Test::IsSet)
    {
        let logic = statement.site.logic;
        let is_unset = flag > Flag::LEAVE_WINDOW.0 && setters[usize::from(flag)].is_empty();
        if is_unset && !is_cycling_switch(context, statement) {
            let message =
                format!("{} is tested, but nothing sets it", context.flag_name(logic, flag));
            found.add_once_at(Rule::FlagNeverSet, logic, offset, message);
        }
    }
    Ok(())
}

/// In the usual templates, logic 0 offers flags that make ego cycle always or never. Few games need them.
fn is_cycling_switch(context: &Context<'_>, test: &Statement) -> bool {
    let after = &context.analysis.statements_of(test.site.logic)[test.site.index.into()..];
    let next = after.iter().find_map(Statement::action);
    test.site.logic == 0
        && matches!(next, Some((Action::StartCycling | Action::StopCycling, [0, ..])))
}

fn items(context: &Context<'_>, found: &mut Found<'_>) -> Result<(), String> {
    let game = context.game;
    let givers = sources(context, "gives an item", Cell::Item(0), ByteSet::one(CARRIED))?;
    let reachable = context.analysis.calls().reachable();
    for (statement, &Condition { offset, operands: [number, ..], .. }) in tested(context, Test::Has)
    {
        let logic = statement.site.logic;
        let givers = givers[usize::from(number)];
        let Some(item) = game.inventory.items.get(usize::from(number)) else { continue };
        let is_cut_off = reachable.contains(logic) && (givers & reachable).is_empty();
        if item.room == CARRIED || !(givers.is_empty() || is_cut_off) {
            continue;
        }
        let why = match givers.iter().next() {
            None => "nothing gives it to the player".into(),
            Some(giver) => format!("nothing leads to logic {giver}, which gives it"),
        };
        let name = game.code_page.decode(&item.name);
        let message = format!("{name:?} (i{number}) is tested, but {why}");
        found.add_once_at(Rule::UnobtainableItem, logic, offset, message);
    }
    Ok(())
}
