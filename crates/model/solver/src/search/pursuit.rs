//! Episodes for the points and endings that the best trail lacks, each from where it came nearest.
//! With one goal and no commits, a stage tries the orders and moments that a greedy trail passes by.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::episode::Policy;
use super::node::Node;
use super::priority::FATAL;
use super::{Search, Trail};
use crate::bits::{distinct, hash};
use crate::chart::GoalKind;
use crate::code::{Cell, Code, Site};

/// Of the best trail's checkpoints, spread evenly. Each takes an estimate.
const MOST_STARTS: usize = 100;
/// What each pursuit of a goal adds to its turn. Each point that it is worth takes one off, up to
/// the most, and every second room that it is away adds one.
const ROUND: u32 = 8;
const MOST_WORTH: u8 = 10;

#[derive(Default)]
pub(super) struct Pursuits {
    pub spent: u64,
    /// By [`family`].
    rounds: FxHashMap<u64, u32>,
    /// The points of the trail that was surveyed, its checkpoints from the last back, and what it lacks.
    standing: Option<i32>,
    starts: Vec<Arc<Node>>,
    missed: Vec<Missed>,
}

struct Missed {
    goal: usize,
    site: Site,
    worth: u8,
    /// The chart's, from each start.
    costs: Vec<u16>,
}

impl Search {
    /// Says whether there was anything to pursue.
    pub(super) fn pursue_missed_points(&mut self) -> bool {
        self.survey_best_trail();
        let Pursuits { rounds, starts, missed, .. } = &mut self.pursuits;
        let least = |it: &Missed| it.costs.iter().copied().min().unwrap_or(u16::MAX);
        let turn = |it: &&Missed| {
            let rounds = rounds.get(&family(&self.code, it.site)).copied().unwrap_or(0);
            ROUND * rounds + u32::from(least(it)) / 20 + u32::from(MOST_WORTH - it.worth)
        };
        let Some(chosen) = missed.iter().filter(|it| least(it) < u16::MAX).min_by_key(turn) else {
            return false;
        };
        let round = rounds.entry(family(&self.code, chosen.site)).or_default();
        *round += 1;
        let patience = (2 + u64::from(least(chosen)) / 12).min(8) * u64::from(*round).min(3);
        let near = least(chosen).saturating_add([0, 2, 6][self.rng.below(3)]);
        let nearest = Vec::from_iter((0..starts.len()).filter(|&at| chosen.costs[at] <= near));
        // What looks like the last step towards the points may be the one that spoilt them.
        let at = nearest[self.rng.below(nearest.len())] + [0, 0, 1, 1, 2, 4][self.rng.below(6)];
        let start = Arc::clone(&starts[at.min(starts.len() - 1)]);
        let target = (self.builder.chart.goals[chosen.goal].id, chosen.site);
        self.pursue(&start, target);
        (self.policy.is_pursuit, self.policy.patience) = (true, patience);
        true
    }

    fn survey_best_trail(&mut self) {
        let standing = Some(self.found.best.standing());
        let Some(best) = self.best.clone().filter(|_| self.pursuits.standing != standing) else {
            return;
        };
        let chart = &self.builder.chart;
        let starts = Vec::from_iter(best.checkpoints().filter(|it| it.steers()).cloned());
        let step = starts.len().div_ceil(MOST_STARTS).max(1);
        let starts = Vec::from_iter(starts.into_iter().step_by(step));
        let Trail { is_won, max_score, .. } = *self.found.best;
        let is_ending_due = !is_won && 2 * self.found.best.standing() > max_score.into();
        let sites = 0..self.code.ops.len() as Site;
        let goals = sites.flat_map(|site| chart.goals_at(site).iter().map(move |&it| (it, site)));
        let mut missed = Vec::from_iter(goals.filter_map(|(goal, site)| {
            let worth = match chart.goals[goal].kind {
                GoalKind::Points(amount) if !best.progress.goals.has(goal) => {
                    amount.min(MOST_WORTH)
                }
                GoalKind::Ending(_) if is_ending_due && !self.knowledge.attained.has(goal) => {
                    MOST_WORTH
                }
                _ => return None,
            };
            Some(Missed { goal, site, worth, costs: Vec::new() })
        }));
        for start in &starts {
            let estimate = chart.estimate(&start.progress.state, &[]);
            missed.iter_mut().for_each(|it| it.costs.push(estimate.cost(chart.goals[it.goal].id)));
            self.cost.work += 5 * chart.vertices.len() as u64;
        }
        let pursuits = &mut self.pursuits;
        (pursuits.standing, pursuits.starts, pursuits.missed) = (standing, starts, missed);
    }

    /// Whether a move has won what is pursued. The episode then goes on as any other does.
    pub(super) fn has_caught_up(&mut self, node: &Node, sites: &[Site]) -> bool {
        let is_won =
            |site: &Site| self.policy.is_pursuit && sites.contains(site) && node.loss < FATAL;
        let won = self.policy.target.map(|it| it.1).filter(is_won);
        if let Some(site) = won {
            self.pursuits.spent += self.spent - self.episode_began;
            // If the best trail still lacks them after this, it has won others in their place.
            *self.pursuits.rounds.entry(family(&self.code, site)).or_default() += 2;
            (self.episode_began, self.last_prize) = (self.spent, self.spent);
            self.last_gain = self.total.cycles;
            let Policy { salt, is_frugal, .. } = self.policy;
            self.policy =
                Policy { salt, is_frugal, is_bold: true, patience: 4, ..Policy::default() };
        }
        won.is_some()
    }
}

/// The same for statements that give the same points in other rooms, as they write the same cells.
fn family(code: &Code, site: Site) -> u64 {
    let effects = code.analysis.block(code.op(site).site).flat_map(|it| it.effects());
    let mut cells = distinct(effects.filter_map(|it| it.cell()).filter(|&it| it != Cell::SCORE));
    cells.sort_unstable();
    if cells.is_empty() { hash(site) } else { hash(cells) }
}
