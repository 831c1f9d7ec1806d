//! The puzzle chart as a person would draw it: the steps of a game, and which needs which.
//!
//! Each goal is given its cheapest plan. Walking about and the stages of a scene are then left out,
//! so that what remains is what a walkthrough would mention.

mod distil;
mod one_way;
mod plans;

use std::sync::Arc;

use daventry_analysis::{Analysis, ByteSet, Cell, Site, Way};
use daventry_engine::Machine;

use crate::chart::{Builder, Ending, Id, Mode};
use one_way::RoomGraph;
use plans::Plans;

/// What a step brings about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Points(u8),
    Item(u8),
    /// It leads to this room, from which the code shows no way back.
    Passage(u8),
    Ending,
}

/// That a step needs an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    /// An index into [`Puzzles::steps`].
    pub step: usize,
    /// It is needed only to get to the room.
    pub is_for_travel: bool,
    /// It is needed for giving this.
    pub item: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    /// How it is done.
    pub way: Way,
    /// Where it can be done.
    pub rooms: ByteSet,
    /// The statements that it stands for.
    pub sites: Vec<Site>,
    /// None for a step that only makes others possible.
    pub gains: Vec<Gain>,
    pub needs: Vec<Need>,
    /// The steps that could be taken before this one, and cannot after it.
    pub closes: Vec<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Puzzles {
    /// Each comes after all that it needs.
    pub steps: Vec<Puzzle>,
}

impl Puzzles {
    /// From the moment that a machine is at. `ending` is as in [`crate::Options`].
    pub fn of(analysis: &Arc<Analysis>, start: &Machine, ending: Option<(Cell, u8)>) -> Self {
        let mut builder = Builder::new(analysis, Mode::Planning);
        builder.add_goals(start);
        match ending {
            Some((cell, value)) => builder.add_named_ending(cell, value),
            None => builder.add_endings(&analysis.finales()),
        }
        plans::add_timers(&mut builder, analysis);
        let mut plans = Plans::of(analysis, &builder.chart, start);
        let rooms = RoomGraph::of(analysis);
        let (mut puzzles, mut operators, mut endings) = (Self::default(), Vec::new(), Vec::new());
        for draft in distil::drafts(&mut plans, &rooms) {
            puzzles.steps.push(draft.puzzle);
            operators.push(draft.operators);
            endings.push(draft.ending);
        }
        puzzles.choose_endings(&endings, ending.is_some(), analysis, &rooms);
        puzzles.drop_idle_steps(&mut operators);
        one_way::mark(&mut puzzles, &operators, &plans, &rooms, start);
        puzzles
    }

    /// Praise is also given along the way. Words that end a game count if they come late in it or in
    /// a room that leads nowhere. Failing those, the ending is what most leads up to.
    fn choose_endings(
        &mut self,
        endings: &[Option<Ending>],
        is_named: bool,
        analysis: &Analysis,
        rooms: &RoomGraph,
    ) {
        let depth = |at: usize| self.needed_for([at]).into_iter().filter(|&it| it).count();
        let mut found = Vec::from_iter((0..endings.len()).filter(|&at| endings[at].is_some()));
        found.sort_by_cached_key(|&at| std::cmp::Reverse((depth(at), at)));
        let Some(&deepest) = found.first() else { return };
        found.retain(|&at| {
            let (step, is_sure) = (&self.steps[at], endings[at] == Some(Ending::Sure));
            let is_last = step.rooms.only().is_some_and(|room| rooms.is_last(room));
            let is_late = 2 * depth(at) > depth(deepest);
            let has_words = step.sites.iter().any(|&site| analysis[site].shows_text());
            is_named || (is_sure && (is_last || is_late)) || (has_words && is_last && is_late)
        });
        // A closing scene may have several closing lines.
        let mut logics = ByteSet::NONE;
        found.retain(|&at| logics.insert(self.steps[at].sites[0].logic));
        if found.is_empty() {
            found.push(deepest);
        }
        found.into_iter().for_each(|at| self.steps[at].gains.push(Gain::Ending));
    }

    /// Those that lead to no points, no item and no ending.
    fn drop_idle_steps(&mut self, operators: &mut Vec<Vec<Id>>) {
        let is_goal =
            |at: &usize| self.steps[*at].gains.iter().any(|it| !matches!(it, Gain::Passage(_)));
        let is_kept = self.needed_for((0..self.steps.len()).filter(is_goal));
        let mut kept = is_kept.iter().chain(&is_kept);
        self.steps.retain(|_| kept.next() == Some(&true));
        operators.retain(|_| kept.next() == Some(&true));
        for need in self.steps.iter_mut().flat_map(|step| &mut step.needs) {
            need.step = is_kept[..need.step].iter().filter(|&&it| it).count();
        }
    }

    /// For each step, whether one of these needs it, directly or not. They count themselves.
    pub fn needed_for(&self, goals: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_needed = vec![false; self.steps.len()];
        goals.into_iter().for_each(|goal| is_needed[goal] = true);
        for (at, step) in self.steps.iter().enumerate().rev() {
            if is_needed[at] {
                step.needs.iter().for_each(|need| is_needed[need.step] = true);
            }
        }
        is_needed
    }

    /// The steps that a step needs, without those that it needs through another of them.
    pub fn nearest_needs(&self, step: usize) -> Vec<usize> {
        let mut needs = Vec::from_iter(self.steps[step].needs.iter().map(|need| need.step));
        needs.dedup();
        let further = needs.iter().flat_map(|&it| &self.steps[it].needs).map(|need| need.step);
        let is_implied = self.needed_for(further);
        needs.retain(|&it| !is_implied[it]);
        needs
    }

    pub fn endings(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&at| self.steps[at].gains.contains(&Gain::Ending))
    }
}
