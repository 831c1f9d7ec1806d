//! What a move has gained and what it has lost, in the chart's terms.

use std::sync::Arc;

use daventry_analysis::{ByteSet, Cell};
use daventry_engine::Machine;
use daventry_formats::inventory::CARRIED;

use super::attempt::Attempt;
use super::node::{Node, Progress};
use super::{Search, Trail};
use crate::bits::{Bits, hash};
use crate::chart::{Agenda, Ending, Fact, Goal, GoalKind, Id, Outlook, Scope, UNWANTED};
use crate::code::{Role, Site, read};
use crate::offers::Offer;
use crate::play::Runner;

/// A fact counts as progress if it is wanted about as soon as the move that brought it.
const RANK_MARGIN: u32 = 25;
/// The most moves that points which repeat are taken to need.
const MOST_REPEATED: usize = 5;
/// The chart's cost of what takes a few steps in this room or the next.
const WITHIN_REACH: u16 = 30;

/// A counter that is further than this from its goal is for time, or for how often ego was idle.
const MOST_STEPS: u8 = 16;
/// Between two steps of a counter.
const MOST_WAITS: u8 = 4;
/// An agenda is made anew after so many moves, for what those have shown to be hard.
const AGENDA_LIFE: u32 = 40;
/// A passing fact that has come about this often is no longer a reason to go on from there.
const MOST_SIGHTINGS: u32 = 6;

#[derive(Default)]
pub(super) struct Step {
    /// It is worth beginning a new stage from.
    pub is_progress: bool,
    /// Something that is wanted has come to hold.
    pub is_novel: bool,
    /// If a counter has come nearer to what is wanted of it, how far it has still to go.
    pub steps_left: Option<u8>,
}

impl Search {
    /// The goals that are still open, each with its rank.
    fn open_goals(&self, progress: &Progress) -> Vec<(Id, u16)> {
        if let Some((goal, _)) = self.policy.target {
            return vec![(goal, 0)];
        }
        let open =
            self.chart().goals.iter().enumerate().filter(|(index, _)| !progress.goals.has(*index));
        let ranked = open.filter_map(|(_, goal)| {
            let rank = match goal.kind {
                GoalKind::Points(_) => 0,
                GoalKind::Ending(_) => 6,
                GoalKind::Item(_) => 8,
                GoalKind::Passage => 50,
                // After that there is a recipe for it.
                GoalKind::Winnings if self.knowledge.gambled_at.is_some() => return None,
                GoalKind::Winnings => 0,
                GoalKind::Room(room) if self.found.rooms.contains_key(&room) => return None,
                GoalKind::Room(_) => 35,
            };
            Some((goal.id, rank))
        });
        ranked.collect()
    }

    pub(super) fn agenda(&mut self, state: Bits, progress: &Progress) -> Arc<Agenda> {
        let knowledge = &self.knowledge;
        let goals = &self.open_goals(progress);
        let outlook = Outlook {
            goals,
            difficulty: &knowledge.difficulty,
            taken: &knowledge.taken,
            achieved: &progress.facts,
        };
        self.cost.work += 9 * self.builder.chart.vertices.len() as u64;
        Arc::new(self.builder.chart.agenda(&state, &outlook))
    }

    /// Brings the node's trail, progress, agenda and loss up to date.
    pub(super) fn advance(
        &mut self,
        from: &Node,
        offer: &Offer,
        result: &mut Attempt,
        mut trail: Trail,
        priority: u32,
    ) -> Step {
        let state = self.chart().state_of(&result.node.machine);
        self.cost.work += 3 * self.chart().facts.len() as u64;
        let mut progress = Progress::clone(&from.progress);
        let mut step =
            self.note_facts(from, &state, &mut progress, priority, trail.entered.is_empty());
        // A command that changes nothing for good can be given again, whatever else goes on.
        let is_lasting = |id: usize| self.chart().vertex(id as Id).is_lasting;
        let is_idle_command = offer.is_deliberate()
            && result.node.machine.item_rooms() == from.machine.item_rooms()
            && !state.difference(&from.progress.state).any(is_lasting);
        let has_new_fact = progress.facts != from.progress.facts && !is_idle_command;
        let mut reached = self.note_goals(result, &state, &mut progress);
        // A search from mid-game cannot tell whether points that repeat were won before it began.
        let is_stale_gain = trail.points > from.trail.peak
            && self.start.trail.score > 0
            && (result.sites.iter().any(|site| self.found.repeatable.contains(site))
                || self.leaves_no_trace(from, result, &state)
                || self.can_be_repeated(&trail, result));
        let is_points =
            |&goal: &usize| matches!(self.chart().goals[goal].kind, GoalKind::Points(_));
        if is_stale_gain {
            reached.retain(|goal| !is_points(goal));
            step = Step::default();
        }
        let is_won_now = |&site: &Site| {
            self.chart().goals_at(site).iter().any(|goal| is_points(goal) && reached.contains(goal))
        };
        trail.scored = result.sites.iter().copied().find(is_won_now);
        if is_stale_gain
            || trail.points > from.trail.peak && !has_new_fact && !reached.iter().any(is_points)
        {
            let again = result
                .sites
                .iter()
                .filter(|&&site| self.chart().goals_at(site).iter().any(is_points));
            let again = Vec::from_iter(again.copied());
            trail.repeated += if again.is_empty() { 0 } else { trail.points - from.trail.peak };
            self.found.repeatable.extend(again);
        }
        let lasting = state.iter().filter(|&id| self.chart().vertex(id as Id).is_lasting);
        let Node { machine, place, .. } = &result.node;
        let lasting = lasting.fold(0, |sum: u64, id| sum.wrapping_add(hash(id)));
        trail.signature = result
            .node
            .steers()
            .then(|| hash((place, machine.item_rooms(), trail.standing(), lasting)));
        let kinds = Vec::from_iter(reached.iter().map(|&goal| self.chart().goals[goal].kind));
        let is_ending =
            |goal: &usize| matches!(self.chart().goals[*goal].kind, GoalKind::Ending(_));
        let finales =
            result.sites.iter().filter(|&&it| self.chart().goals_at(it).iter().any(is_ending));
        trail.finale =
            finales.copied().min_by_key(|&it| !self.judge.is_farewell(self.code.op(it).site));
        // Characters speak of winning too, and then the game goes on.
        let is_early = result.node.steers()
            && 4 * trail.standing() < trail.max_score.into()
            && !self.judge.is_ending_named();
        trail.is_won = kinds.contains(&GoalKind::Ending(Ending::Sure)) && !is_early;
        step.is_progress |= trail.standing() > from.trail.standing()
            && trail.points > from.trail.peak
            || kinds.iter().any(|kind| {
                matches!(kind, GoalKind::Points(_) | GoalKind::Item(_) | GoalKind::Ending(_))
            });
        self.note_changes(from, offer, &result.node.machine, &mut progress, priority, &mut step);
        let wealth = result.node.wealth(&self.code);
        step.is_progress |= wealth > progress.wealth.max(from.wealth(&self.code));
        let has_scored = trail.points > from.trail.peak;
        progress.wealth = if has_scored { wealth } else { wealth.max(progress.wealth) };
        if let Some((_, site)) = self.policy.target {
            step.is_progress = false;
            self.is_episode_over |= result.sites.contains(&site) && !self.policy.is_pursuit;
        }
        if step.is_progress || step.is_novel {
            self.note_successes(from, result);
        }

        let node = &mut result.node;
        let is_known_way =
            node.room() == from.room() || self.knowledge.map.joins(node.place, from.place);
        node.trail = Arc::new(trail);
        let is_waited_for = |it: &(_, u8)| offer.play.act.is_wait() && it.1 < MOST_WAITS;
        let pending = from.to_repeat.filter(is_waited_for).map(|(id, waits)| (id, waits + 1));
        node.to_repeat =
            step.steps_left.map(|left| ((left > 0).then_some(offer.id), 0)).or(pending);
        let has_moved = node.room() != from.room();
        // What a room sets up for itself changes little in the plan for the whole game.
        let counts = |id: usize| {
            let fact = self.chart().fact(id as Id);
            fact.is_some_and(|it| {
                let is_noise = it.scope == Scope::Global && self.code.survey.is_scratch(it.cell);
                it.cell != Cell::ROOM && !is_noise && (!has_moved || it.scope == Scope::Global)
            })
        };
        let matters = |id: usize| from.agenda.rank(id as Id) < UNWANTED && counts(id);
        let is_new = step.is_progress
            || !reached.is_empty()
            || has_moved && !is_known_way
            || node.machine.item_rooms() != from.machine.item_rooms();
        let is_stale = state.difference(&from.progress.state).any(matters);
        progress.state.clone_from(&state);
        if is_new || is_stale || self.stage.moves % AGENDA_LIFE == AGENDA_LIFE - 1 {
            let is_telling = |&id: &usize| matters(id) || is_new && self.is_discrete(id as Id);
            let facts = state.iter().filter(is_telling).map(hash).fold(0, u64::wrapping_add);
            let age = (self.stage.number, self.stage.moves / AGENDA_LIFE);
            let key = hash((facts, &progress.goals, node.machine.item_rooms(), age));
            node.agenda = self.agendas.get(key).unwrap_or_else(|| {
                let agenda = self.agenda(state, &progress);
                self.agendas.keep(key, agenda)
            });
        }
        node.progress = Arc::new(progress);
        (node.loss, node.is_wasteful) = (self.loss(node), self.is_wasteful(node));
        step
    }

    fn is_discrete(&self, id: Id) -> bool {
        let is_discrete = |cell| self.code.survey.discrete.binary_search(&cell).is_ok();
        self.chart().fact(id).is_some_and(|it| it.cell == Cell::ROOM || is_discrete(it.cell))
    }

    /// Whether nothing that lasts has changed with a gain, and the chart still has it in reach.
    fn leaves_no_trace(&mut self, from: &Node, result: &Attempt, state: &Bits) -> bool {
        let chart = &self.builder.chart;
        let before = chart.state_of(&from.machine);
        if result.node.machine.item_rooms() != from.machine.item_rooms()
            || state.difference(&before).any(|id| chart.vertex(id as Id).is_lasting)
        {
            return false;
        }
        self.cost.work += 5 * chart.vertices.len() as u64;
        let estimate = chart.estimate(state, &[]);
        let goals = result.sites.iter().flat_map(|&site| chart.goals_at(site));
        let mut points =
            goals.map(|&it| chart.goals[it]).filter(|it| matches!(it.kind, GoalKind::Points(_)));
        points.clone().next().is_some() && points.all(|goal| estimate.cost(goal.id) <= WITHIN_REACH)
    }

    /// Makes the last few moves again, to see whether they win the same points.
    fn can_be_repeated(&mut self, trail: &Trail, result: &Attempt) -> bool {
        let Some(before) = trail.before.as_deref() else { return false };
        let is_fruitless =
            |leg: &&Trail| leg.before.as_ref().is_some_and(|it| it.standing() == leg.standing());
        let earlier = std::iter::successors(Some(before), |leg| leg.before.as_deref())
            .take_while(|leg| leg.entered.is_empty() && is_fruitless(leg));
        let mut legs = Vec::from_iter([trail].into_iter().chain(earlier).take(MOST_REPEATED));
        legs.retain(|leg| leg.entered.is_empty());
        let allowance = self.judge.allowance.saturating_sub(self.cost.charge());
        let machine = result.node.machine.clone();
        let mut runner = Runner::new(machine, &self.code, &mut self.routes, allowance);
        legs.iter().rev().for_each(|leg| _ = runner.make(&leg.play));
        self.cost += runner.watch.cost;
        let chart = &self.builder.chart;
        let is_points = |&goal: &usize| matches!(chart.goals[goal].kind, GoalKind::Points(_));
        let mut scoring =
            result.sites.iter().filter(|&&it| chart.goals_at(it).iter().any(is_points));
        read(Cell::SCORE, &runner.machine) > trail.score
            && scoring.clone().next().is_some()
            && scoring.all(|site| runner.watch.sites.contains(site))
    }

    fn note_facts(
        &mut self,
        from: &Node,
        state: &Bits,
        progress: &mut Progress,
        priority: u32,
        has_stayed: bool,
    ) -> Step {
        let mut step = Step::default();
        for &id in from.agenda.subgoals.iter().filter(|&&id| state.has(id as usize)) {
            let is_urgent = u32::from(from.agenda.rank(id)) <= priority + RANK_MARGIN;
            let is_first = is_urgent && progress.facts.add(id as usize);
            let is_chapter =
                |it: &Fact| it.values.len() == 1 && self.code.survey.chapters.contains(&it.cell);
            let is_lasting =
                self.chart().vertex(id).is_lasting || self.chart().fact(id).is_some_and(is_chapter);
            if is_first && has_stayed && !is_lasting {
                let sightings = self.knowledge.sightings.entry(id).or_default();
                *sightings += 1;
                step.is_novel |= *sightings <= MOST_SIGHTINGS;
            }
            step.is_novel |= is_first && is_lasting;
            // Most tests that an item is not carried only keep it from being taken twice.
            let is_riddance = self.chart().fact(id).is_some_and(|it| {
                matches!(it.cell, Cell::Item(_)) && it.values == !ByteSet::one(CARRIED)
            });
            step.is_progress |= is_first && is_lasting && !is_riddance;
        }
        step
    }

    /// Gives the indexes of the goals that the trail reaches for the first time.
    fn note_goals(
        &mut self,
        result: &Attempt,
        state: &Bits,
        progress: &mut Progress,
    ) -> Vec<usize> {
        let chart = &self.builder.chart;
        let by_statement = result.sites.iter().flat_map(|&site| chart.goals_at(site)).copied();
        let by_fact =
            chart.goals.iter().enumerate().filter(|(_, goal)| state.has(goal.id as usize));
        let reached = by_statement.chain(by_fact.map(|(index, _)| index));
        let reached = Vec::from_iter(reached.filter(|&goal| progress.goals.add(goal)));
        reached.iter().for_each(|&goal| _ = self.knowledge.attained.add(goal));
        reached
    }

    /// Notes whether the player has brought a counter nearer to what is wanted of it than ever, or,
    /// with nothing better to do, has changed something that another room looks at.
    fn note_changes(
        &self,
        from: &Node,
        offer: &Offer,
        after: &Machine,
        progress: &mut Progress,
        priority: u32,
        step: &mut Step,
    ) {
        for &site in offer.sites.iter().filter(|_| offer.is_deliberate()) {
            let Role::Writes(cell) = self.code.op(site).role else { continue };
            let (old, new) = (read(cell, &from.machine), read(cell, after));
            let is_read_elsewhere = self.code.survey.is_room_input[cell.index()];
            step.is_novel |= old != new
                && is_read_elsewhere
                && priority >= 50
                && progress.changes.add(site as usize);
            // The chart may miss what it is for, but a flag that stays set marks a step of the story.
            let is_for_good = matches!(cell, Cell::Flag(_))
                && old < new
                && self.code.survey.is_never_cleared[cell.index()];
            step.is_progress |= is_for_good && is_read_elsewhere && self.code.op(site).is_weighty;
            if old == new || !self.code.op(site).counts() || self.code.survey.funds.contains(&cell)
            {
                continue;
            }
            let facts =
                from.agenda.subgoals.iter().filter_map(|&id| Some((id, self.chart().fact(id)?)));
            for (id, fact) in facts.filter(|it| it.1.cell == cell) {
                let nearest =
                    progress.nearest.entry((cell, hash(fact.values))).or_insert(fact.distance(old));
                let is_nearer = fact.distance(new) < *nearest;
                let is_urgent = u32::from(from.agenda.rank(id)) <= 2 * priority + RANK_MARGIN;
                let is_close = is_nearer && fact.distance(new) <= MOST_STEPS;
                // Doing one thing again and again needs no stage for each time.
                let steps = self.code.analysis.writers(cell).filter(|it| it.1.arithmetic.is_some());
                step.is_novel |= is_nearer && is_urgent || is_close;
                step.steps_left = step.steps_left.max(is_close.then_some(fact.distance(new)));
                step.is_progress |= is_close && is_urgent && steps.count() > 1;
                *nearest = fact.distance(new).min(*nearest);
            }
        }
    }

    fn note_successes(&mut self, from: &Node, result: &Attempt) {
        for &job in &from.agenda.jobs {
            let Some(operator) = self.chart().operator(job) else { continue };
            let is_idle = from.familiar.binary_search(&operator.site).is_ok();
            if operator.rooms.contains(from.room())
                && result.sites.contains(&operator.site)
                && !is_idle
            {
                self.knowledge.note_success(job, self.job_place(job, from.place));
            }
        }
    }

    /// Whether something that looks like an ending has run since the player last had control.
    pub(super) fn has_passed_ending(&self, node: &Node) -> bool {
        let legs = || std::iter::successors(Some(&*node.trail), |it| it.before.as_deref());
        // A closing scene may move ego in such a way that the player seems to steer.
        let scene = legs().find(|leg| leg.finale.is_some()).map(|leg| leg.room);
        let free =
            node.root.iter().flat_map(|root| root.checkpoints()).find(|root| {
                root.steers() && root.room() != node.room() && Some(root.room()) != scene
            });
        let is_fresh = |index| {
            node.progress.goals.has(index) && free.is_none_or(|it| !it.progress.goals.has(index))
        };
        let mut goals = self.chart().goals.iter().enumerate();
        let Trail { score, max_score, .. } = *node.trail;
        // Praise is also given for a won bet, but some endings do stop the game as a death does.
        let leads_on = !self.code.survey.exits[usize::from(node.room())].is_empty();
        let is_doubtful = leads_on || node.is_dead(&self.code);
        // After a farewell that ends it, the player never steers again.
        let mut last_legs = legs().take_while(|leg| leg.signature.is_none());
        let is_told = !node.is_dead(&self.code)
            && last_legs.any(|leg| {
                leg.finale.is_some_and(|it| self.judge.is_farewell(self.code.op(it).site))
            });
        let has_enough = |goal: &Goal| {
            let eighths = match (is_doubtful || self.comes_early(goal), is_told) {
                (false, _) => 4,
                (true, true) => 5,
                (true, false) => 7,
            };
            8 * node.trail.standing() >= eighths * i32::from(max_score)
        };
        // A full score shows little where points repeat, and the game has closing words of its own.
        let is_score_telling = self.found.repeatable.is_empty() || !self.judge.has_closing_words();
        (!self.judge.is_ending_named()
            && is_score_telling
            && 0 < max_score
            && max_score <= score
            && node.trail.standing() >= max_score.into())
            || goals.any(|(index, goal)| {
                matches!(goal.kind, GoalKind::Ending(_)) && is_fresh(index) && has_enough(goal)
            })
    }

    fn comes_early(&self, goal: &Goal) -> bool {
        let (chart, fresh) =
            (self.chart(), Machine::new(Arc::clone(self.start.machine.prepared()), 0));
        chart.comes_early(&chart.estimate(&chart.state_of(&fresh), &[]), goal.id)
    }
}
