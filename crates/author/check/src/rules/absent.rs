//! Resources, cels and items that are named and are not there, or are not loaded.

use std::collections::BTreeMap;

use daventry_analysis::{ByteSet, Code, Statement};
use daventry_formats::commands::{Action, Operand};
use daventry_formats::{Kind, ResourceId};
use daventry_loader::ResourceError;

use super::{Context, Found};
use crate::Rule;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    if let Some(error) = trouble_with(context, Kind::Logic.id(0)) {
        found.add(Rule::AbsentLogic, 0, 0, format!("{error}, so it cannot start"));
    }
    for code in context.analysis.logics() {
        if let Some((offset, error)) = code.damage() {
            found.add(Rule::Damaged, code.number, offset, format!("this is not code: {error}"));
        }
        for statement in code.live() {
            items(context, statement, found);
            resources(context, statement, found);
            if let Some(message) = lacking_cel(context, code, statement) {
                found.add_once(Rule::AbsentCel, statement, message);
            }
        }
    }
    never_loaded(context, found);
}

fn items(context: &Context<'_>, statement: &Statement, found: &mut Found<'_>) {
    let count = context.game.inventory.items.len();
    let named = context.evident(statement, Operand::Item).iter().map(|it| (statement.offset, it));
    let tests =
        statement.conditions().filter(|it| it.test.operands().first() == Some(&Operand::Item));
    for (offset, item) in named.chain(tests.map(|it| (it.offset, it.operands[0]))) {
        if usize::from(item) >= count {
            let message = format!("there is no item {item}: the game has {count}");
            found.add_once_at(Rule::AbsentItem, statement.site.logic, offset, message);
        }
    }
}

fn resources(context: &Context<'_>, statement: &Statement, found: &mut Found<'_>) {
    let Some((kind, _)) = statement.resource() else { return };
    let rule = if statement.is(Action::NewRoom) { Rule::AbsentRoom } else { rule_for(kind) };
    let numbers = context.evident(statement, Operand::Resource(kind));
    for error in numbers.iter().filter_map(|number| trouble_with(context, kind.id(number))) {
        let (rule, message) = match error {
            ResourceError::Absent(id) if rule == Rule::AbsentRoom => {
                (rule, format!("there is no room {}: {error}", id.number))
            }
            ResourceError::Absent(_) => (rule, error.to_string()),
            _ if kind == Kind::Sound => (rule, error.to_string()),
            _ => (Rule::Damaged, error.to_string()),
        };
        found.add_once(rule, statement, message);
    }
}

pub(super) fn is_load(statement: &Statement) -> bool {
    use Action::{LoadLogics, LoadPic, LoadSound, LoadView};
    [LoadLogics, LoadPic, LoadView, LoadSound].into_iter().any(|action| statement.is(action))
}

const fn rule_for(kind: Kind) -> Rule {
    match kind {
        Kind::Logic => Rule::AbsentLogic,
        Kind::Picture => Rule::AbsentPicture,
        Kind::View => Rule::AbsentView,
        Kind::Sound => Rule::AbsentSound,
    }
}

fn trouble_with(context: &Context<'_>, id: ResourceId) -> Option<ResourceError> {
    let (game, number) = (context.game, id.number);
    match id.kind {
        Kind::Logic if context.checker.logics.contains_key(&number) => None,
        Kind::Logic => game.logic(number).err(),
        Kind::Picture => game.picture(number).err(),
        Kind::View => game.view(number).err(),
        Kind::Sound => game.sound(number).err(),
    }
}

fn never_loaded(context: &Context<'_>, found: &mut Found<'_>) {
    if let Some(logic) = context.unread_logic {
        return found.skip(Rule::NeverLoaded, format!("logic {logic} cannot be read"));
    }
    let analysis = context.analysis;
    // The logics that may load each resource.
    let mut loaders = Kind::ALL.map(|_| [ByteSet::NONE; 256]);
    let (loads, others): (Vec<_>, Vec<_>) = (analysis.statements())
        .filter_map(|statement| Some((statement, statement.resource()?)))
        .partition(|(statement, _)| is_load(statement));
    for (Statement { site, .. }, (kind, value)) in loads {
        for number in analysis.numbers(site.logic, value).iter() {
            loaders[kind as usize][usize::from(number)].insert(site.logic);
        }
    }
    let mut companions = BTreeMap::new();
    for (statement, (kind, value)) in others {
        let logic = statement.site.logic;
        // Logics and `show.obj` load what they need themselves.
        let needs_load = kind != Kind::Logic && !statement.is(Action::ShowObj);
        let Some(number) = analysis.evident(logic, value).only().filter(|_| needs_load) else {
            continue;
        };
        let companions =
            *companions.entry(logic).or_insert_with(|| analysis.calls().companions(logic));
        let (id, loaders) = (kind.id(number), loaders[kind as usize][usize::from(number)]);
        if !loaders.meets(companions) && trouble_with(context, id).is_none() {
            let who = if loaders.is_empty() { "no logic" } else { "no logic that runs here" };
            let message = format!("{who} loads {id}, so Sierra's interpreter stops here");
            found.add_once(Rule::NeverLoaded, statement, message);
        }
    }
}

/// The view, the loop and the cel that a statement chooses, as far as they are sure.
fn pose(code: &Code, statement: &Statement) -> Option<(u8, Option<u8>, Option<u8>)> {
    use Action::{AddToPic, Call, SetCel, SetLoop, SetView};
    let (action, [object, ..]) = statement.action()?;
    let number = |of: &Statement, index| of.operand(index, |var| of.var(var)).only();
    let last_set_by = |actions: &[Action]| {
        let sets = |it: &Statement| {
            let is_of_object = it.action().is_some_and(|it| it.1[0] == object);
            it.is(Call) || (is_of_object && actions.iter().any(|&action| it.is(action)))
        };
        number(code.last_before(statement, sets).filter(|it| it.is(actions[0]))?, 1)
    };
    match action.plain_form() {
        AddToPic => Some((number(statement, 0)?, number(statement, 1), number(statement, 2))),
        SetLoop => Some((last_set_by(&[SetView])?, number(statement, 1), None)),
        SetCel => {
            Some((last_set_by(&[SetView])?, last_set_by(&[SetLoop, SetView]), number(statement, 1)))
        }
        _ => None,
    }
}

fn lacking_cel(context: &Context<'_>, code: &Code, statement: &Statement) -> Option<String> {
    let (view, loop_number, cel) = pose(code, statement)?;
    let loops = &context.game.view(view).ok()?.loops;
    let last = |count: usize| count.saturating_sub(1);
    let Some(number) = loop_number else {
        let (cel, most) = (cel?, loops.iter().map(|each| each.cels.len()).max()?);
        return (usize::from(cel) >= most).then(|| {
            format!("no loop of view {view} has a cel {cel}: the last is {}", last(most))
        });
    };
    let Some(chosen) = loops.get(usize::from(number)) else {
        return Some(format!(
            "view {view} has no loop {number}: the last is {}",
            last(loops.len())
        ));
    };
    let (cel, count) = (cel?, chosen.cels.len());
    (usize::from(cel) >= count).then(|| {
        format!("loop {number} of view {view} has no cel {cel}: the last is {}", last(count))
    })
}
