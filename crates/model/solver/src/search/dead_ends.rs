//! Dead ends: living states from which the chart shows that no ending can be reached.

use std::collections::BTreeMap;
use std::sync::Arc;

use daventry_analysis::{Analysis, ByteSet, Cell, Finale, Source};
use daventry_engine::Machine;
use daventry_formats::inventory::CARRIED;
use rustc_hash::FxHashSet;

use super::loss::LOST_ENDING;
use super::node::Node;
use super::{Search, Trail};
use crate::bits::{Bits, hash};
use crate::chart::{Builder, Chart, Ending, Estimate, Fact, GoalKind, Id, Mode};
use crate::code::{Site, read};
use crate::offers::Offer;
use crate::play::{Act, Runner};

use blame::{Missing, Mistake, missing};

mod blame;
mod suspects;

/// Past this many, the ending was most likely mistaken.
const MOST_DEAD_ENDS: usize = 100;
/// In cycles. A fall that ends within this is a death.
const SHORT_WAIT: u32 = 100;
/// For a sound or a movement that may yet set a flag.
const LONG_WAIT: u32 = 1200;

pub(crate) struct DeadEnd {
    pub trail: Arc<Trail>,
    /// The statement that loses the game, if one does by itself.
    pub site: Option<Site>,
    /// What can no longer be had, and the test that needs it.
    pub lost: Fact,
    pub needed_at: Option<Site>,
    /// Nothing that is under way could change it.
    pub is_proved: bool,
}

/// Tells whether a game can still be won.
pub(crate) struct Judge {
    analysis: Arc<Analysis>,
    finales: Vec<Finale>,
    /// Sure endings that come too early to be played for.
    early: Vec<Finale>,
    named: Option<(Cell, u8)>,
    /// Made when it is first needed.
    builder: Option<Builder>,
    /// The most that the task in hand may play.
    pub allowance: u64,
    /// By the statement that loses the game, or else by the room and what was lost there.
    dead_ends: BTreeMap<Result<Site, (u8, Cell)>, DeadEnd>,
    /// Hashes of the moves that have been judged.
    judged: FxHashSet<u64>,
    suspects: suspects::Suspects,
}

impl Judge {
    pub fn new(analysis: &Arc<Analysis>, finales: Vec<Finale>, named: Option<(Cell, u8)>) -> Self {
        let (builder, allowance, dead_ends, judged, suspects) = Default::default();
        let mut early = analysis.finales();
        early.retain(|it| it.is_sure && !finales.contains(it));
        let analysis = Arc::clone(analysis);
        Self { analysis, finales, early, named, builder, allowance, dead_ends, judged, suspects }
    }

    pub fn is_ending_named(&self) -> bool {
        self.named.is_some()
    }

    pub fn is_farewell(&self, site: daventry_analysis::Site) -> bool {
        self.finales.iter().any(|it| it.site == site && it.is_farewell)
    }

    /// Of the endings that are named or have words.
    pub fn ending_rooms(&self) -> ByteSet {
        let Some((cell, value)) = self.named else {
            let sites = self.finales.iter().chain(&self.early).map(|it| it.site);
            let told = sites.filter(|&it| self.analysis[it].message().is_some());
            return told.map(|it| it.logic).collect();
        };
        match cell {
            Cell::ROOM => ByteSet::one(value),
            _ => self.analysis.writers(cell).map(|it| it.0.site.logic).collect(),
        }
    }

    /// Whether some ending that it knows of is likely to be the true one.
    fn has_likely_ending(&self, best: &Trail) -> bool {
        let is_told = |it: &Finale| self.analysis[it.site].message().is_some();
        self.has_closing_words()
            || 2 * best.standing() > best.max_score.into() && self.finales.iter().any(is_told)
    }

    pub fn has_closing_words(&self) -> bool {
        self.finales.iter().any(|finale| finale.is_sure)
    }

    /// The dead ends that stand in the light of the best play, each with whether it is certain.
    pub fn verdicts(&self, best: &Trail) -> Vec<(&DeadEnd, bool)> {
        let is_known = self.is_ending_named() || is_won_at_finale(best);
        let is_likely = self.has_likely_ending(best);
        // A win that passes through one shows that the chart is wrong about this game.
        let is_passed = |found: &DeadEnd| {
            best.is_won && best.legs().iter().any(|&leg| std::ptr::eq(leg, &*found.trail))
        };
        if !(is_known || is_likely) || self.dead_ends.values().any(is_passed) {
            return Vec::new();
        }
        self.dead_ends.values().map(|found| (found, is_known && found.is_proved)).collect()
    }

    fn chart(&mut self) -> &Chart {
        let builder = self.builder.get_or_insert_with(|| {
            let mut builder = Builder::new(&self.analysis, Mode::Proving);
            if let Some((cell, value)) = self.named {
                builder.add_named_ending(cell, value);
            } else {
                builder.add_endings(&[&self.finales[..], &self.early].concat());
            }
            builder
        });
        &builder.chart
    }
}

/// Whether the last line that was typed, or what followed it, ran an ending's statement.
fn is_won_at_finale(best: &Trail) -> bool {
    let mut legs = best.legs().into_iter().rev();
    let last = legs.find(|leg| leg.finale.is_some() || matches!(leg.play.act, Act::Type(_)));
    best.is_won && last.is_some_and(|leg| leg.finale.is_some())
}

fn nearest_ending(chart: &Chart, estimate: &Estimate) -> Option<Id> {
    let endings = chart.goals.iter().filter(|goal| matches!(goal.kind, GoalKind::Ending(_)));
    endings
        .map(|goal| goal.id)
        .filter(|&id| estimate.reaches(id))
        .min_by_key(|&id| estimate.cost(id))
}

impl Search {
    /// Play that goes on to win points shows that what looked like an ending on its way was none.
    pub(super) fn strike_passed_endings(&mut self, from: &Node, offer: &Offer) {
        // A closing scene may give points while ego seems to be steered, but not for a typed line.
        let is_typed = matches!(offer.play.act, Act::Type(_)) && offer.worth.is_gt();
        let root = from.root.iter().flat_map(|it| it.checkpoints()).find(|it| it.steers());
        let free = if is_typed { Some(from) } else { root.map(Arc::as_ref) };
        let passed = free.filter(|_| from.steers()).map(|it| it.progress.goals.clone());
        self.strike_endings(|index, _| passed.as_ref().is_some_and(|it| it.has(index)));
    }

    /// A game that has words for its ending has no need of guesses at silent ones, nor one that bids
    /// farewell of praise in a room that leads on.
    pub(super) fn strike_lesser_endings(&mut self, win: &Trail) {
        let last = win.legs().iter().rev().find_map(|it| it.finale).map(|it| self.code.op(it));
        let Some(last) = last.filter(|it| is_won_at_finale(win) && it.message().is_some()) else {
            return;
        };
        let (analysis, own) = (Arc::clone(&self.code.analysis), last.site);
        let mut beside = self.judge.finales.iter().filter(|it| it.site.logic == own.logic);
        let (is_farewell, exits) =
            (beside.any(|it| it.is_farewell), self.code.survey.exits.clone());
        self.strike_endings(|_, Finale { site, is_farewell: is_too, .. }| {
            let leads_on = site.logic != own.logic && !exits[usize::from(site.logic)].is_empty();
            analysis[*site].message().is_none() || is_farewell && !is_too && leads_on
        });
    }

    /// `is_false` is given the index of each ending's goal.
    fn strike_endings(&mut self, is_false: impl Fn(usize, &Finale) -> bool) {
        let (chart, count) = (&mut self.builder.chart, self.judge.finales.len());
        self.judge.finales.retain(|finale| {
            let goals = chart.goals_at(self.code.analysis.id(finale.site) as Site);
            let is_likely =
                |&&it: &&usize| chart.goals[it].kind == GoalKind::Ending(Ending::Likely);
            let index = goals.iter().find(is_likely).copied().filter(|&it| is_false(it, finale));
            index.into_iter().for_each(|it| chart.goals[it].kind = GoalKind::Passage);
            index.is_none()
        });
        if self.judge.finales.len() < count {
            self.last_news = self.spent;
            let judge = &mut self.judge;
            (judge.builder, judge.judged, judge.suspects) = Default::default();
        }
    }

    /// Asks the chart that makes no guesses whether a loss is a dead end.
    pub(super) fn note_loss(&mut self, node: &Arc<Node>) {
        let is_new = self.wants_coverage
            && node.loss >= LOST_ENDING
            && node.steers()
            && self.judge.dead_ends.len() < MOST_DEAD_ENDS
            && self.judge.judged.insert(hash((
                node.opener,
                node.room(),
                node.machine.item_rooms(),
            )));
        if !is_new {
            return;
        }
        let root = Arc::clone(&self.stage.root);
        if self.may_win(&node.machine, &[]) || !self.may_win(&root.machine, &[]) {
            return;
        }
        let Mistake { trail, before, after, ran } = self.find_mistake(&root, node);
        let missing = missing(self.judge.chart(), &before, &after);
        // A flag that all rooms use may hold by accident, and hide a loss that was made long before.
        let is_accident = |it: &Missing| it.is_undone && self.builder.is_local(it.fact.cell);
        if missing.iter().any(is_accident) {
            return;
        }
        let culprit = self.losing_statement(&ran, &missing);
        // An item says most to a person, and best the one that the step itself took away.
        let telling = missing.iter().min_by_key(|it| {
            let kind = match it.fact.cell {
                Cell::Item(_) if it.fact.values.contains(CARRIED) => 0,
                Cell::Flag(_) | Cell::Var(_) if it.fact.cell != Cell::ROOM => 1,
                _ => 2,
            };
            (kind, culprit.is_none_or(|(_, cell)| cell != it.fact.cell), !it.is_undone)
        });
        let Some(&Missing { fact: lost, needed_at, .. }) = telling else { return };
        let site = culprit.map(|(site, _)| site);
        let key = site.ok_or((trail.room, lost.cell));
        if self.judge.dead_ends.get(&key).is_some_and(|known| known.is_proved) {
            return;
        }
        if let Some(is_proved) = self.stays_lost(&after, &self.found.covered.clone()) {
            let found = DeadEnd { trail, site, lost, needed_at, is_proved };
            if self.judge.dead_ends.insert(key, found).is_none() {
                self.last_news = self.spent;
            }
        }
    }

    /// For a moment that the search did not come to by itself, so any statement may have run.
    pub fn is_dead_end(&mut self, machine: &Machine) -> bool {
        let fresh = Machine::new(Arc::clone(machine.prepared()), 0);
        let is_known = self.judge.is_ending_named() || self.judge.has_closing_words();
        if !is_known || self.may_win(machine, &[]) || !self.may_win(&fresh, &[]) {
            return false;
        }
        (self.cost, self.judge.allowance) = (Default::default(), u64::MAX);
        let all = self.code.ops.iter().map(|_| true).collect();
        self.stays_lost(machine, &all) == Some(true)
    }

    /// Whether the start is past the ending. Where play is over, the score and the room tell.
    pub fn starts_won(&self, is_over: bool) -> bool {
        let Node { machine, trail, .. } = &*self.start;
        if let Some((cell, value)) = self.judge.named {
            return read(cell, machine) == value;
        }
        let room = self.code.analysis.rooms().get(trail.room);
        let is_here = |it: &Finale| room.is_some_and(|room| room.own.contains(it.site.logic));
        let (score, most) = (u32::from(trail.score), u32::from(trail.max_score));
        is_over
            && (0 < most && most <= score
                || 2 * score >= most && self.judge.finales.iter().any(is_here))
    }

    /// Lets the game run on. `None` if the player dies or the loss is made good, and else whether
    /// nothing is under way that still might make it good. `started` has the statements that may have run.
    fn stays_lost(&mut self, machine: &Machine, started: &Bits) -> Option<bool> {
        let mut machine = machine.clone();
        for cycles in [SHORT_WAIT, LONG_WAIT] {
            let allowance = self.judge.allowance.saturating_sub(self.cost.charge());
            let mut runner = Runner::new(machine, &self.code, &mut self.routes, allowance);
            runner.idle(cycles);
            self.cost += runner.watch.cost;
            let (is_cut_short, ran) = (runner.is_cut_short(), runner.watch.sites);
            machine = runner.machine;
            let has_ended = ran
                .iter()
                .flat_map(|&site| self.chart().goals_at(site))
                .any(|&goal| matches!(self.chart().goals[goal].kind, GoalKind::Ending(_)));
            let is_dead = cycles == SHORT_WAIT && !machine.player_steers();
            if is_cut_short || has_ended || is_dead || self.may_win(&machine, &[]) {
                return None;
            }
            // A logic that resumes in mid-code skips the tests that the chart takes it to need.
            let is_suspended = (0..=u8::MAX).any(|logic| machine.scan_start(logic) != 0);
            if !is_suspended
                && !self.may_win(&machine, &self.awaited_flags(&machine, started, &ran))
            {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The flags that a sound or a movement may have been started here to set.
    fn awaited_flags(&self, machine: &Machine, started: &Bits, ran: &[Site]) -> Vec<Cell> {
        let analysis = &self.code.analysis;
        let room = analysis.rooms().get(read(Cell::ROOM, machine));
        let mut flags = Vec::new();
        for site in started.iter().chain(ran.iter().map(|&site| site as usize)) {
            let op = self.code.op(site as Site);
            for effect in op.effects().iter().filter(|it| it.source == Source::Completion) {
                if room.is_none_or(|room| room.runs(op.site)) {
                    flags.extend(effect.cell());
                }
            }
        }
        flags
    }

    /// Whether an ending is in reach, if some flags may also come to be set.
    pub fn may_win(&mut self, machine: &Machine, flags: &[Cell]) -> bool {
        let chart = self.judge.chart();
        self.cost.work += 5 * chart.vertices.len() as u64;
        let mut state = chart.state_of(machine);
        let later = chart.state(|cell| if flags.contains(&cell) { 1 } else { read(cell, machine) });
        later.iter().for_each(|id| _ = state.add(id));
        nearest_ending(chart, &chart.estimate(&state, &[])).is_some()
    }
}
