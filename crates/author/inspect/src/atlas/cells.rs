//! Who sets and who tests each flag and variable.

use std::collections::BTreeSet;

use daventry_analysis::{Cell, Use};
use daventry_formats::{Flag, Var};
use serde_json::{Value, json};

use super::wording::Wording;

/// The `Cell`s of one kind that the code names.
pub(super) fn cells(wording: &Wording<'_>, kind: fn(u8) -> Cell) -> Value {
    let analysis = &wording.survey.analysis;
    let describe = |cell: Cell| {
        let is_in_play = |it: &&Use| !analysis.debug().covers(it.site);
        let uses = Vec::from_iter(analysis.uses(cell).iter().filter(is_in_play));
        let lines = |wanted: &dyn Fn(&Use) -> bool| {
            let sites = uses.iter().filter(|it| wanted(it)).map(|it| it.site);
            let mut lines = Vec::from_iter(sites.map(|site| wording.survey.cite(site)));
            lines.dedup();
            lines
        };
        let is_test = |it: &Use| !analysis[it.site].clauses().is_empty();
        let meaning = match cell {
            Cell::Flag(number) => Flag(number).meaning().filter(|_| cell.is_reserved()),
            _ => Var(cell.number()).meaning(),
        };
        let logics = BTreeSet::from_iter(uses.iter().map(|it| it.site.logic));
        let names = logics.into_iter().filter_map(|logic| wording.own_name(cell, logic));
        (!uses.is_empty()).then(|| {
            json!({
                "number": cell.number(),
                "names": BTreeSet::from_iter(names),
                "meaning": meaning,
                "sets": lines(&|it| it.effect.is_some()),
                "tests": lines(&is_test),
                "reads": lines(&|it| it.effect.is_none() && !is_test(it)),
            })
        })
    };
    (0..=u8::MAX).map(kind).filter_map(describe).collect()
}
