//! Picks the steps out of the plans for all goals, and joins them.

use std::rc::Rc;

use daventry_analysis::{Analysis, ByteSet, Cell, Points, Requirement, Site, Way};
use daventry_formats::words::Group;

use super::one_way::RoomGraph;
use super::plans::Plans;
use super::{Gain, Need, Puzzle};
use crate::bits::Bits;
use crate::chart::{Ending, GoalKind, Id, Scope};

/// How many of the scenes that are hardest to get to are considered as endings.
const LAST_SCENES: usize = 3;

/// A step, with what it stands for in the chart.
pub(super) struct Draft {
    pub puzzle: Puzzle,
    pub operators: Vec<Id>,
    /// How sure it is to be an ending, if it may be one.
    pub ending: Option<Ending>,
    /// For each act that it has taken in, whether that is only another place to do the same.
    acts: Vec<(Rc<Way>, bool)>,
}

struct Distiller<'a, 'p> {
    analysis: &'a Analysis,
    plans: &'p mut Plans<'a>,
    points: Vec<Points>,
    locals: Vec<Cell>,
    drafts: Vec<Draft>,
    /// Operators of drafts whose needs have not been looked for.
    pending: Vec<(usize, Id)>,
}

/// Each after all that it needs.
pub(super) fn drafts(plans: &mut Plans<'_>, rooms: &RoomGraph) -> Vec<Draft> {
    let (analysis, drafts, pending) = (plans.analysis, Vec::new(), Vec::new());
    let (points, locals) = (analysis.points(), analysis.local_cells());
    let mut distiller = Distiller { analysis, plans, points, locals, drafts, pending };
    distiller.add_goals();
    let gaining = distiller.drafts.iter().filter(|it| !it.puzzle.gains.is_empty());
    let busy: ByteSet = gaining.filter_map(|it| it.puzzle.rooms.only()).collect();
    while let Some((step, operator)) = distiller.pending.pop() {
        distiller.find_needs(step, operator, &|from, to| rooms.left_behind(from, to).meets(busy));
    }
    distiller.in_order()
}

/// The `if` that answers the player's last command along a way.
fn command(way: &Way) -> Option<Site> {
    Some(way.command()?.clauses.iter().find(|clause| clause.is_command())?.site)
}

fn phrase(way: &Way) -> Option<&[Group]> {
    way.command()?.clauses.iter().flat_map(|it| &it.any_of).find_map(|it| match it {
        Requirement::Said(groups) => Some(&**groups),
        _ => None,
    })
}

fn last(way: &Way) -> Site {
    way.stages[way.stages.len() - 1].site
}

impl Distiller<'_, '_> {
    fn add_goals(&mut self) {
        let Plans { chart, estimate, .. } = &*self.plans;
        let mut goals =
            Vec::from_iter(chart.goals.iter().copied().filter(|it| estimate.reaches(it.id)));
        goals.sort_by_key(|goal| estimate.cost(goal.id));
        // A game may have no closing words and no last room, but end in a scene that is hard to get to.
        let is_scene =
            |room| self.analysis.statements_of(room).iter().all(|it| it.phrases().next().is_none());
        let mut left = LAST_SCENES;
        for goal in goals.iter_mut().rev() {
            if left > 0 && matches!(goal.kind, GoalKind::Room(room) if is_scene(room)) {
                goal.kind = GoalKind::Ending(Ending::Likely);
                // The costs of doubtful plans tell nothing of their order.
                left -= usize::from(!self.plans.is_doubtful(goal.id));
            }
        }
        goals.retain(|goal| !matches!(goal.kind, GoalKind::Room(_) | GoalKind::Passage));
        for goal in goals {
            let Some(id) = self.plans.achiever(goal.id) else { continue };
            let Some((step, is_repeat)) = self.step_of(id) else { continue };
            let is_repeat = is_repeat || self.has_rival(step);
            let draft = &mut self.drafts[step];
            match goal.kind {
                GoalKind::Points(points) if !is_repeat => {
                    draft.puzzle.gains.push(Gain::Points(points))
                }
                GoalKind::Item(item) => draft.puzzle.gains.push(Gain::Item(item)),
                GoalKind::Ending(ending) if draft.ending != Some(Ending::Sure) => {
                    draft.ending = Some(ending);
                }
                _ => {}
            }
        }
    }

    /// Whether one act does both: they run together, or the second only goes further.
    fn is_same_act(&self, one: &Way, other: &Way) -> bool {
        let leads_to = |outer: &Way, inner: &Way| {
            let guard = &self.analysis[last(outer)].guard;
            inner.stages.iter().any(|stage| {
                let mut branches = self.analysis.branches_to(stage.site);
                branches.any(|branch| **guard == [branch])
            })
        };
        self.analysis.block(last(one)).any(|it| it.site == last(other))
            || command(one).is_some_and(|it| Some(it) == command(other))
                && (leads_to(one, other) || leads_to(other, one))
    }

    fn points_of(&self, way: &Way) -> i16 {
        let own = self.points.iter().filter(|it| it.site.logic == last(way).logic && it.amount > 0);
        let own =
            own.filter(|points| self.analysis.block(last(way)).any(|it| it.site == points.site));
        own.map(|it| it.amount).sum()
    }

    /// Whether a step's newest act scores instead of an earlier one, and not as well.
    fn has_rival(&self, step: usize) -> bool {
        let Some(((newest, _), earlier)) = self.drafts[step].acts.split_last() else {
            return false;
        };
        let is_rival = |way: &Way| self.points_of(way) > 0 && !self.is_same_act(way, newest);
        earlier.iter().any(|(way, is_repeat)| !is_repeat && is_rival(way))
    }

    /// Whether two acts are one puzzle written twice, as for each room that has water to fetch: the
    /// same words win the same points, and change the same thing.
    fn is_repeat(&self, one: &Way, other: &Way) -> bool {
        let is_apart = command(one) != command(other);
        let changes = |way: &Way| {
            let answer = command(way).filter(|_| is_apart).and_then(|site| {
                let code = self.analysis.code(site.logic)?;
                Some(&code[code.body(&self.analysis[site])])
            });
            let statements = self.analysis.block(last(way)).chain(answer.into_iter().flatten());
            let cells = statements.flat_map(|it| it.effects()).filter_map(|it| it.cell());
            Vec::from_iter(cells.filter(|cell| !cell.is_reserved() && !self.locals.contains(cell)))
        };
        // What nearly everything sets, such as a flag for a jingle, tells nothing.
        let asks =
            |way: &Way, cell: Cell| way.clauses().filter_map(|it| it.cell()).any(|it| it.0 == cell);
        let is_telling = |cell: Cell| match cell {
            Cell::Flag(_) => asks(one, cell) && asks(other, cell),
            Cell::Item(_) => is_apart,
            Cell::Var(_) => false,
        };
        phrase(one) == phrase(other)
            && self.points_of(one) == self.points_of(other)
            && changes(one)
                .into_iter()
                .any(|cell| is_telling(cell) && changes(other).contains(&cell))
    }

    /// The step that an operator belongs to, and whether it only repeats that.
    fn known_step(&self, way: &Way) -> Option<(usize, bool)> {
        let acts = || {
            let drafts = self.drafts.iter().enumerate();
            drafts.flat_map(|(step, draft)| draft.acts.iter().map(move |act| (step, act)))
        };
        let same = acts().find(|(_, (known, _))| self.is_same_act(known, way));
        let repeated = || acts().find(|(_, (known, _))| self.is_repeat(known, way));
        same.map(|(step, act)| (step, act.1)).or_else(|| Some((repeated()?.0, true)))
    }

    /// As [`Self::known_step`], with a new step if there is none.
    fn step_of(&mut self, id: Id) -> Option<(usize, bool)> {
        if let Some(step) = self.drafts.iter().position(|draft| draft.operators.contains(&id)) {
            let at = self.drafts[step].operators.iter().position(|&it| it == id)?;
            return Some((step, self.drafts[step].acts[at].1));
        }
        let way = self.plans.way(id)?;
        let (step, is_repeat) = self.known_step(&way).unwrap_or_else(|| {
            let (sites, gains, needs, closes, operators, acts) = Default::default();
            let puzzle =
                Puzzle { rooms: way.rooms, way: Way::clone(&way), sites, gains, needs, closes };
            self.drafts.push(Draft { puzzle, operators, ending: None, acts });
            (self.drafts.len() - 1, false)
        });
        let draft = &mut self.drafts[step];
        draft.operators.push(id);
        draft.puzzle.sites.push(last(&way));
        draft.puzzle.rooms |= way.rooms;
        draft.acts.push((way, is_repeat));
        if !is_repeat {
            self.pending.push((step, id));
        }
        Some((step, is_repeat))
    }

    /// Goes back through an operator's plan, as far as the nearest steps.
    fn find_needs(&mut self, step: usize, operator: Id, is_one_way: &dyn Fn(u8, u8) -> bool) {
        // What the step itself tests comes first, and then what the way to its room does.
        let (mut near, mut far) = (self.plans.inputs(operator), Vec::new());
        let own = self.plans.way(operator).and_then(|way| command(&way));
        let mut seen = Bits::default();
        loop {
            let is_far = near.is_empty();
            let Some(id) = near.pop().or_else(|| far.pop()) else { return };
            if self.plans.estimate.cost(id) == 0 || !seen.add(id as usize) {
                continue;
            }
            let cell = self.plans.chart.fact(id).map(|fact| fact.cell);
            let is_for_travel = is_far || cell == Some(Cell::ROOM);
            let earlier = self.earlier_step(id, own, is_one_way).filter(|&it| it != step);
            if let Some(earlier) = earlier {
                let item = if let Some(Cell::Item(item)) = cell { Some(item) } else { None };
                self.drafts[step].puzzle.needs.push(Need { step: earlier, is_for_travel, item });
            }
            // A count needs more than the one step that the plan names.
            if earlier.is_none() || matches!(cell, Some(Cell::Var(1..))) {
                if is_for_travel { &mut far } else { &mut near }.extend(self.plans.inputs(id));
            }
        }
    }

    /// The step that brings a fact or an operator about, if it is worth a mention.
    fn earlier_step(
        &mut self,
        id: Id,
        own_command: Option<Site>,
        is_one_way: &dyn Fn(u8, u8) -> bool,
    ) -> Option<usize> {
        let fact = self.plans.chart.fact(id).copied();
        let achiever = if fact.is_some() { self.plans.achiever(id)? } else { id };
        let ((operator, _), way) = (self.plans.operator(achiever)?, self.plans.way(achiever)?);
        if let Some(to) = operator.exit {
            way.rooms.only().filter(|&from| is_one_way(from, to))?;
            let (step, _) = self.step_of(achiever)?;
            let gains = &mut self.drafts[step].puzzle.gains;
            if !gains.contains(&Gain::Passage(to)) {
                gains.push(Gain::Passage(to));
            }
            return Some(step);
        }
        if own_command.is_some() && command(&way) == own_command {
            return None;
        }
        let is_notable = way.is_typed() && fact.is_some_and(|it| it.scope == Scope::Global);
        let is_known =
            || self.drafts.iter().flat_map(|it| &it.acts).any(|it| self.is_same_act(&it.0, &way));
        if is_notable || is_known() { Some(self.step_of(achiever)?.0) } else { None }
    }

    /// The easiest first. Merging statements into steps can make a circle, which is cut.
    fn in_order(self) -> Vec<Draft> {
        let cost = |step: usize| self.plans.estimate.cost(self.drafts[step].operators[0]);
        let mut stack = Vec::from_iter((0..self.drafts.len()).map(|step| (step, false)));
        stack.sort_by_key(|&(step, _)| std::cmp::Reverse((cost(step), step)));
        let (mut places, mut seen) = (vec![0; self.drafts.len()], Bits::default());
        let mut count = 0;
        while let Some((step, is_done)) = stack.pop() {
            if is_done {
                places[step] = count;
                count += 1;
            } else if seen.add(step) {
                stack.push((step, true));
                stack.extend(self.drafts[step].puzzle.needs.iter().map(|it| (it.step, false)));
            }
        }
        let mut placed = Vec::from_iter(places.iter().copied().zip(self.drafts));
        placed.sort_by_key(|(place, _)| *place);
        for (place, Draft { puzzle, .. }) in &mut placed {
            puzzle.needs.iter_mut().for_each(|need| need.step = places[need.step]);
            puzzle.needs.retain(|need| need.step < *place);
            puzzle.needs.sort_unstable();
            puzzle.needs.dedup();
        }
        placed.into_iter().map(|(_, draft)| draft).collect()
    }
}
