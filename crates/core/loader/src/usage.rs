//! Directory entries that lead nowhere and that no logic can use. Sierra shipped some.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use daventry_formats::commands::{Access, Action, Operand};
use daventry_formats::{Kind, ResourceId, Var};

use crate::game::Resources;
use crate::survey::Survey;

/// `dangling` is by volume. One that lacks anything of use is damaged, so all that it lacks counts.
pub(crate) fn stale(
    resources: &Resources,
    dangling: &[Vec<ResourceId>],
    survey: &Survey<'_>,
) -> Vec<ResourceId> {
    if dangling.iter().all(Vec::is_empty) {
        return Vec::new();
    }
    let usable = usable(survey);
    let is_lost = |id: &ResourceId| {
        id.kind == Kind::Logic
            && resources.records.contains_key(id)
            && resources.logic(id.number).is_err()
    };
    // Nothing says what a lost logic would have used.
    if usable.iter().any(is_lost) {
        return Vec::new();
    }
    let is_unused = |entries: &&Vec<ResourceId>| !entries.iter().any(|id| usable.contains(id));
    dangling.iter().filter(is_unused).flatten().copied().collect()
}

/// What a command names, or finds in a variable. A variable may hold any constant that reaches it
/// from anywhere, and what the logic has just worked out. A room that the player types is no use.
fn usable(survey: &Survey<'_>) -> BTreeSet<ResourceId> {
    let mut usable = BTreeSet::from([Kind::Logic.id(0)]);
    let mut constants = vec![BTreeSet::new(); 256];
    let [room, previous_room] = [Var::ROOM, Var::PREVIOUS_ROOM].map(|var| usize::from(var.0));
    let (mut copies, mut pointers) = (BTreeSet::from([[previous_room, room]]), BTreeSet::new());
    for logic in &survey.logics {
        let mut typed = None;
        let mut computed = BTreeMap::<u8, RangeInclusive<u8>>::new();
        for &(action, values) in &logic.list {
            if typed.take() == values.first() && action == Action::NewRoomV {
                continue;
            }
            for ((operand, access), &value) in
                action.operands().iter().zip(action.accesses()).zip(values)
            {
                match (*operand, *access) {
                    (Operand::Resource(kind), _) => _ = usable.insert(kind.id(value)),
                    (_, Access::ReadThrough(Operand::Resource(kind))) => {
                        pointers.insert((kind, usize::from(value)));
                        usable.extend(
                            computed
                                .get(&value)
                                .cloned()
                                .into_iter()
                                .flatten()
                                .map(|it| kind.id(it)),
                        );
                    }
                    (Operand::Var, Access::Write) => _ = computed.remove(&value),
                    (Operand::Var, Access::Update) => _ = computed.insert(value, 0..=u8::MAX),
                    _ => {}
                }
            }
            match (action, values) {
                (Action::AssignN, &[var, value]) => _ = constants[usize::from(var)].insert(value),
                (Action::AssignV, &[to, from]) => {
                    copies.insert([to, from].map(usize::from));
                    computed.extend(computed.get(&from).cloned().map(|range| (to, range)));
                }
                (Action::NewRoom, &[number]) => _ = constants[room].insert(number),
                (Action::NewRoomV, &[var]) => {
                    copies.insert([room, usize::from(var)]);
                    constants[room].extend(computed.get(&var).cloned().into_iter().flatten());
                }
                (Action::GetNum, [_, var]) => typed = Some(var),
                (Action::AddN, &[var, value]) => _ = computed.insert(var, value..=u8::MAX),
                (Action::Random, &[low, high, var]) => _ = computed.insert(var, low..=high),
                _ => {}
            }
        }
    }
    while let Some(&[to, from]) =
        copies.iter().find(|&&[to, from]| !constants[from].is_subset(&constants[to]))
    {
        constants[to] = &constants[to] | &constants[from];
    }
    for (kind, var) in pointers {
        usable.extend(constants[var].iter().map(|&number| kind.id(number)));
    }
    usable
}
