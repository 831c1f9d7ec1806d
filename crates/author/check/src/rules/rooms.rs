//! Rooms that nothing leads to.

use daventry_analysis::{ByteSet, Cell, Statement, Unknown};
use daventry_formats::commands::Action;

use super::{Context, Found};
use crate::Rule;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let (analysis, calls) = (context.analysis, context.analysis.calls());
    let reachable = calls.reachable();
    let cut_off = analysis.logics().filter(|code| !reachable.contains(code.number));
    let rooms = cut_off.filter(|code| calls.is_only_a_room(code.number));
    let drawings: Vec<&Statement> =
        rooms.filter_map(|code| code.live().find(|it| it.is(Action::DrawPic))).collect();
    if drawings.is_empty() {
        return;
    }
    if let Some(why) = doubt(context, reachable) {
        return found.skip(Rule::UnreachableRoom, why);
    }
    let exits: Vec<&Statement> =
        analysis.statements().filter(|it| it.is(Action::NewRoom)).collect();
    for drawing in drawings {
        let room = drawing.site.logic;
        let leads_here = |exit: &&&Statement| {
            let to = exit.resource().map(|(_, value)| value.candidates());
            exit.site.logic != room && to.is_some_and(|to| to.contains(room))
        };
        let message = match exits.iter().find(leads_here).map(|exit| exit.site.logic) {
            None => format!("nothing leads to room {room}"),
            Some(from) => format!("logic {from} leads to room {room}, but nothing leads there"),
        };
        found.add(Rule::UnreachableRoom, room, drawing.offset, message);
    }
}

/// Why any room at all may be entered.
fn doubt(context: &Context<'_>, reachable: ByteSet) -> Option<String> {
    if let Some(logic) = context.unread_logic {
        return Some(format!("logic {logic} cannot be read"));
    }
    let analysis = context.analysis;
    let is_answer = |it: &&Statement| {
        it.is(Action::NewRoom)
            && it.resource().is_some_and(|it| it.1.unknown == Some(Unknown::Answer))
    };
    let setters = analysis.writers(Cell::ROOM).map(|(statement, _)| statement);
    let mut all = analysis.statements().filter(is_answer).chain(setters);
    let first =
        all.find(|it| reachable.contains(it.site.logic) && !analysis.debug().covers(it.site))?;
    let logic = first.site.logic;
    let place = context.second_place(logic, logic, first.offset);
    Some(format!("at {place}, logic {logic} chooses a room in a way that cannot be followed"))
}
