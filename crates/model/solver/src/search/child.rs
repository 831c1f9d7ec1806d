//! Makes a move on a copy of a node, and the node that comes of that.

use super::attempt::Attempt;
use super::node::Node;
use super::stage::Task;
use super::{Search, Trail};
use crate::bits::{distinct, hash};
use crate::code::{Op, Role, Site, read, total};
use crate::offers::{Kind, Offer};
use crate::play::{Act, Runner, Watch};
use daventry_analysis::Cell;
use daventry_drive::Drive;
use daventry_engine::InputFocus;
use daventry_formats::Var;
use std::sync::Arc;

/// Prompts that come in a row are answered in every combination, up to this many deep.
const MOST_ANSWERS: usize = 3;
/// How many moves are remembered as what may have opened a way.
const MOST_OPENERS: usize = 5;
const MOST_WITH_WAITS: usize = 20;
/// In cycles. A logic that waits in a loop makes a few cycles count for very many.
const MOST_FOR_MOVE: u64 = 40_000;
const MOST_FOR_RANDOM_MOVE: u64 = 4000;

impl Search {
    /// `None` if nothing came of it that a script could repeat.
    pub(super) fn play(
        &mut self,
        task: &Task,
        offer: &Offer,
        allowance: u64,
    ) -> Option<(Attempt, Trail)> {
        let from = &task.node;
        let allowance = match offer.play.act {
            Act::Gamble(..) => allowance,
            _ if offer.kind == Kind::Random => allowance.min(MOST_FOR_RANDOM_MOVE),
            _ => allowance.min(MOST_FOR_MOVE),
        };
        let mut runner = Runner::new(from.machine.clone(), &self.code, &mut self.routes, allowance);
        let has_arrived = runner.make(&offer.play);
        let terrain = runner.terrain();
        let trail = from.trail.extended(&offer.play, &mut runner);
        let is_sound = runner.ticks > 0
            && !runner.watch.is_spoilt
            && (runner.is_running() || !runner.is_cut_short());
        let Runner {
            machine,
            watch: Watch { sites, cost, warnings, .. },
            is_at_rest,
            stopped_at,
            ..
        } = runner;
        self.cost += cost;
        if !is_sound {
            return None;
        }
        for (place, warning) in warnings {
            self.found.warnings.entry(place).or_insert(warning);
        }
        let has_stayed = trail.entered.is_empty();
        let place = match &terrain {
            Some(terrain)
                if has_stayed
                    && from.terrain.as_ref().is_some_and(|it| it.bounds == terrain.bounds) =>
            {
                from.place
            }
            Some(terrain) => {
                self.cost.work += 20_000;
                self.knowledge.map.place_of(&machine, terrain)
            }
            None if has_stayed => from.place,
            // A room with no walking is often a menu, which goes back to where it was opened.
            None => {
                self.knowledge.map.place(trail.room, machine.var(Var::PREVIOUS_ROOM).into(), false)
            }
        };
        let mut openers = if place == from.place { from.openers.clone() } else { Vec::new() };
        if place == from.place
            && !matches!(offer.play.act, Act::Gamble(..))
            && (offer.is_deliberate() || !openers.is_empty() && offer.play.act.is_wait())
        {
            openers.push(offer.play.clone());
            let mut deeds = (0..openers.len()).rev().filter(|&at| !openers[at].act.is_wait());
            let oldest = deeds.nth(MOST_OPENERS - 1).unwrap_or(0);
            openers.drain(..oldest.max(openers.len().saturating_sub(MOST_WITH_WAITS)));
        }
        let is_asked_more = offer.kind == Kind::Answer
            && machine.input_focus() != InputFocus::Game
            && machine.calls().last() != from.machine.calls().last();
        let goes_on = is_asked_more && from.answers.len() < MOST_ANSWERS;
        let ran_out = matches!(offer.play.act, Act::Wait(limit, _) if cost.cycles >= limit.into());
        let entry = if has_stayed {
            from.entry
        } else {
            machine.position(0).map(|(x, y)| (x / 54, y / 42))
        };
        let survey = &self.code.survey;
        let tested =
            survey.discrete.iter().filter(|cell| survey.readers[cell.index()].contains(trail.room));
        let tested = Vec::from_iter(tested.map(|&cell| read(cell, &machine)));
        let ground = terrain
            .as_ref()
            .map(|it| (it.bounds, it.patches.len(), machine.walk_rules().obstacles().count()));
        let node = Node {
            mode: if has_stayed { self.mode_after(from, offer, &machine) } else { 0 },
            familiar: self.familiar_after(from, offer, sites.clone(), has_stayed),
            answers: if goes_on { [&from.answers[..], &[offer.id]].concat() } else { Vec::new() },
            lulls: if has_stayed && offer.play.act.is_wait() {
                from.lulls.saturating_add(ran_out.into())
            } else {
                0
            },
            depth: from.depth + if from.steers() { cost.cycles.min(1500) as u32 } else { 30 },
            to_repeat: None,
            is_at_rest,
            entry,
            circumstances: hash((entry, tested, ground, total(&survey.funds, &machine) / 16)),
            novelty: from.novelty,
            is_fresh: false,
            staleness: from.staleness,
            is_wasteful: false,
            level: from.level,
            stopped_at: stopped_at.or(from.stopped_at.filter(|_| !from.steers())),
            has_progressed: from.has_progressed,
            cause: match (&terrain, from.steers() || !offer.play.act.is_wait()) {
                (Some(_), _) => None,
                (None, true) => Some(Arc::new(task.clone())),
                (None, false) => from.cause.clone(),
            },
            momentum: if from.steers() || !offer.play.act.is_wait() {
                Self::urgency(task)
            } else {
                Self::urgency(task).min(from.momentum)
            },
            opener: if from.steers() || !offer.play.act.is_wait() {
                offer.family
            } else {
                from.opener
            },
            root: Some(Arc::clone(&self.stage.root)),
            trail: Arc::clone(&from.trail),
            progress: Arc::clone(&from.progress),
            agenda: Arc::clone(&from.agenda),
            loss: from.loss,
            lost: from.lost,
            machine,
            terrain,
            place,
            openers,
        };
        Some((Attempt { node, sites, has_arrived, cycles: cost.cycles }, trail))
    }

    fn familiar_after(
        &self,
        from: &Node,
        offer: &Offer,
        mut sites: Vec<Site>,
        has_stayed: bool,
    ) -> Arc<[Site]> {
        if has_stayed && offer.play.act.is_wait() {
            sites.extend(from.familiar.iter());
        } else if has_stayed && !from.trail.play.act.is_wait() {
            // What was started stays in mind until it has been waited for.
            sites.extend(
                from.familiar
                    .iter()
                    .filter(|&&it| matches!(self.code.op(it).role, Role::Starts(_))),
            );
        }
        sites.sort_unstable();
        sites.dedup();
        sites.into()
    }

    fn mode_after(&self, from: &Node, offer: &Offer, after: &daventry_engine::Machine) -> u64 {
        let written = offer.sites.iter().filter_map(|&site| match self.code.op(site) {
            Op { role: Role::Writes(cell), is_weighty: true, .. } => Some(*cell),
            _ => None,
        });
        let change =
            |cell: Cell| hash((cell, read(cell, &from.machine))) ^ hash((cell, read(cell, after)));
        match distinct(written).into_iter().map(change).fold(0, |all, each| all ^ each) {
            0 if offer.is_deliberate() && offer.family != from.opener => from.mode ^ offer.id,
            changes => from.mode ^ changes,
        }
    }
}
