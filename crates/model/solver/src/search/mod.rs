//! The search: enforced hill climbing on the real machine, with the chart for its heuristic.
//!
//! An *episode* is one attempt at the game. It is a chain of *stages*, each a best-first search from
//! one piece of progress to the next. A step that loses something waits until nothing better is left.
//! When a stage finds nothing, the next episode keeps what was learnt. It goes on with the best
//! unfinished stage, or starts from an earlier point, or from the place that has been seen least.

mod attempt;
mod campaign;
mod child;
mod dead_ends;
mod episode;
mod expand;
mod knowledge;
mod leads;
mod loss;
mod map;
mod node;
mod outcome;
mod practice;
mod priority;
mod progress;
mod pursuit;
mod recipes;
mod restart;
mod retry;
mod shortcut;
mod stage;
mod trail;

use std::sync::Arc;

use daventry_analysis::{Analysis, ByteSet, Cell};
use daventry_engine::Machine;
use daventry_formats::Var;

use crate::bits::{Rng, hash};
use crate::chart::{Agenda, Builder, Chart, Mode, Outlook};
use crate::code::Code;
use crate::forecast::Forecasts;
use crate::memo::Memo;
use crate::offers::Phrases;
use crate::play::{Act, Cost, Routes, Runner};
use dead_ends::Judge;
use episode::Policy;
pub(crate) use knowledge::Discoveries;
use knowledge::Knowledge;
use node::{Node, Progress};
use priority::Needs;
use stage::{Stage, Task, Work};
pub(crate) use trail::Trail;

/// A task of a higher priority than this is not worth its time.
const HOPELESS: u32 = 1000;

/// An episode ends when it has gone on for this many times the patience of a stage, for nothing.
const STAGES_WITHOUT_GAIN: u64 = 2;

/// Of the budget. Points that cost something are put off no longer.
const LONGEST_DELAY: u64 = 150_000;

/// Of the budget. Small news can keep an episode going that wins nothing.
const LONGEST_DROUGHT: u64 = 350_000;

/// What any task counts for against the patience of its stage, and the most that its play does.
const TASK_CYCLES: u64 = 10;
const MOST_TASK_CYCLES: u64 = 1500;

pub(crate) struct Search {
    pub code: Code,
    phrases: Phrases,
    builder: Builder,
    pub judge: Judge,
    pub routes: Routes,
    forecasts: Memo<Arc<Forecasts>, 1500>,
    agendas: Memo<Arc<Agenda>, 200>,
    pub found: Discoveries,
    knowledge: Knowledge,
    leads: Vec<leads::Lead>,
    /// Whether it also plays for what the report lists: every message, death and dead end.
    wants_coverage: bool,

    pub start: Arc<Node>,
    /// The last root on the best trail, the most promising one of this episode, and those of others.
    best: Option<Arc<Node>>,
    tip: Option<Arc<Node>>,
    tips: Vec<Arc<Node>>,
    /// The roots that were reached at a loss.
    accepted_losses: Vec<Arc<Node>>,
    stage: Stage,
    earlier: Vec<Stage>,
    /// The most promising stage that was left unfinished, which is gone on with again and again.
    frontier: Option<Stage>,
    spent_on_frontier: u64,
    campaign: campaign::Campaign,
    pursuits: pursuit::Pursuits,
    policy: Policy,
    episodes: u32,
    setbacks: u32,
    is_episode_over: bool,
    /// For each agenda that has been asked about since anything was learnt, what each place is worth.
    needs: Vec<(Arc<Agenda>, Arc<Needs>)>,
    rng: Rng,

    /// Of the task in hand.
    cost: Cost,
    total: Cost,
    /// Of the budget. It is at least the cycles played.
    pub spent: u64,
    pub cycles: u64,
    episode_began: u64,
    /// The cycles that had been played when this episode last won points or found something new.
    last_gain: u64,
    /// What had been spent when it began, or last won points or found a room.
    last_prize: u64,
    spent_on_coverage: u64,
    spent_on_practice: u64,
    spent_on_roaming: u64,
    spent_on_evading: [u64; 2],
    /// What had been spent when something was last found.
    pub last_news: u64,
}

impl Search {
    pub fn new(
        analysis: &Arc<Analysis>,
        machine: Machine,
        seed: u32,
        ending: Option<(Cell, u8)>,
        wants_coverage: bool,
    ) -> Self {
        let code = Code::of(machine.game(), analysis, ending.map(|it| it.0));
        let mut builder = Builder::new(analysis, Mode::Planning);
        builder.add_goals(&machine);
        builder.add_winnings(&code.survey.funds);
        let finales = if ending.is_none() { builder.find_endings(&machine) } else { Vec::new() };
        builder.add_endings(&finales);
        ending.into_iter().for_each(|(cell, value)| builder.add_named_ending(cell, value));

        let mut knowledge = Knowledge::default();
        let [room, score, max_score] =
            [Var::ROOM, Var::SCORE, Var::MAX_SCORE].map(|var| machine.var(var));
        let mut trail = Trail::default();
        (trail.room, trail.score, trail.max_score) = (room, score, max_score);
        (trail.points, trail.peak) = (score.into(), score.into());
        let (state, mut progress) = (builder.chart.state_of(&machine), Progress::default());
        progress.goals =
            builder.chart.goals.iter().map(|goal| state.has(goal.id as usize)).collect();
        progress.state.clone_from(&state);
        let outlook = Outlook {
            goals: &[],
            difficulty: &[],
            taken: &knowledge.taken,
            achieved: &progress.facts,
        };
        let mut routes = Routes::default();
        let is_ready = machine.is_between_cycles() && !machine.has_unread_input();
        let mut runner = Runner::new(machine.clone(), &code, &mut routes, u64::MAX);
        let terrain = runner.terrain().filter(|_| is_ready);
        let start = Arc::new(Node {
            agenda: Arc::new(builder.chart.agenda(&state, &outlook)),
            place: match &terrain {
                Some(terrain) => knowledge.map.place_of(&machine, terrain),
                None => knowledge.map.place(room, u64::MAX, false),
            },
            trail: Arc::new(trail),
            progress: Arc::new(progress),
            terrain,
            entry: None,
            circumstances: 0,
            openers: Vec::new(),
            familiar: Arc::default(),
            answers: Vec::new(),
            mode: 0,
            lulls: 0,
            depth: 0,
            momentum: 0,
            loss: 0,
            lost: 0,
            opener: 0,
            to_repeat: None,
            is_at_rest: false,
            novelty: 0,
            is_fresh: false,
            staleness: 0,
            is_wasteful: false,
            level: 0,
            stopped_at: None,
            has_progressed: false,
            cause: None,
            root: None,
            machine,
        });
        let mut search = Self {
            phrases: Phrases::of(start.machine.game()),
            judge: Judge::new(analysis, finales, ending),
            code,
            builder,
            routes,
            forecasts: Memo::default(),
            agendas: Memo::default(),
            found: Discoveries { best: Arc::clone(&start.trail), ..Discoveries::default() },
            knowledge,
            leads: Vec::new(),
            wants_coverage,
            best: None,
            tip: None,
            tips: Vec::new(),
            accepted_losses: Vec::new(),
            stage: Stage::new(Arc::clone(&start), 0),
            earlier: Vec::new(),
            frontier: None,
            spent_on_frontier: 0,
            campaign: campaign::Campaign::default(),
            pursuits: pursuit::Pursuits::default(),
            policy: Policy::default(),
            episodes: 0,
            setbacks: 0,
            is_episode_over: false,
            needs: Vec::new(),
            rng: Rng(hash(seed)),
            cost: Cost::default(),
            total: Cost::default(),
            spent: 0,
            cycles: 0,
            episode_began: 0,
            last_gain: 0,
            last_prize: 0,
            spent_on_coverage: 0,
            spent_on_practice: 0,
            spent_on_roaming: 0,
            spent_on_evading: [0; 2],
            last_news: 0,
            start,
        };
        (search.policy.patience, search.policy.is_frugal) = (4, true);
        search.commit(Arc::clone(&search.start), None);
        search
    }

    fn chart(&self) -> &Chart {
        &self.builder.chart
    }

    /// Does one task, which plays no more than `allowance` cycles.
    pub fn step(&mut self, allowance: u64) {
        self.cost = Cost { cycles: 0, work: 3000 };
        self.judge.allowance = allowance;
        let is_dry = self.stage.least_priority().is_none_or(|least| least > HOPELESS);
        if self.is_episode_over {
            self.begin_episode();
        } else if self.total.cycles > self.last_gain + STAGES_WITHOUT_GAIN * self.patience()
            || self.spent > self.last_prize + LONGEST_DROUGHT
        {
            if !self.take_one_way_step() {
                self.give_up_episode();
            }
        } else if is_dry || self.stage.is_doomed() || self.stage.spent > self.patience() {
            self.give_up_stage(is_dry);
        } else if self.spent > self.stage.reviewed + LONGEST_DELAY {
            self.take_dear_points();
        } else if let Some(task) = self.next_task() {
            self.work_on(task, allowance);
        }
        self.total += self.cost;
        let cycles = self.cost.cycles.min(MOST_TASK_CYCLES);
        // A walk that finds no route plays next to nothing, and practice would never tire of it.
        let is_practice = self.policy.practised.is_some();
        let spent = if is_practice { self.cost.charge().min(MOST_TASK_CYCLES) } else { cycles };
        self.stage.spent += spent + TASK_CYCLES;
        self.last_gain += self.cost.cycles - cycles;
        self.spent = self.total.charge().min(self.spent + allowance).max(self.spent + 1);
        self.cycles = self.total.cycles;
    }

    /// A priority may have grown since its task was queued.
    fn next_task(&mut self) -> Option<Task> {
        loop {
            let task = self.stage.pop()?;
            let priority = self.priority(&task.node, &task.work);
            if self.stage.least_priority().is_none_or(|next| priority <= next.max(task.priority)) {
                return Some(Task::with_priority(task, priority));
            }
            self.stage.push(priority, task.node, task.work);
        }
    }

    fn work_on(&mut self, task: Task, allowance: u64) {
        let offer = match &task.work {
            Work::Commit if self.policy.is_short && self.last_news < self.episode_began => return,
            Work::Commit if self.policy.practised.is_some() => return,
            Work::Commit => {
                let node = self.shortcut(&task.node).map_or(task.node, Arc::new);
                return self.commit(node, None);
            }
            Work::Expand(_) => {
                let offers = self.offers(&task.node);
                return self.expand(&task.node, offers);
            }
            Work::Offer { offer, .. } | Work::Travel { offer, .. } | Work::Repeat(offer) => {
                Arc::clone(offer)
            }
            Work::Random(count) => {
                let mut rng = self.rng.fork();
                self.knowledge.map.places[task.node.place].random_moves += 1;
                let Some(offer) = self.situation(&task.node).random_move(&mut rng) else { return };
                self.stage.push(
                    task.priority + 12,
                    Arc::clone(&task.node),
                    Work::Random(count + 1),
                );
                Arc::new(offer)
            }
        };
        if offer.kind == crate::offers::Kind::Talk && self.knowledge.record(offer.family).tries > 0
        {
            return;
        }
        let (rooms, goals) = (self.found.rooms.len(), self.knowledge.attained.len());
        self.attempt(&task, &offer, allowance);
        if matches!(offer.play.act, Act::Roam(..)) {
            self.spent_on_roaming += self.cost.charge();
        }
        let has_gained = (rooms, goals) != (self.found.rooms.len(), self.knowledge.attained.len());
        if rooms < self.found.rooms.len() {
            self.last_prize = self.spent;
        }
        let map = &self.knowledge.map;
        let is_passing_through = matches!(task.work, Work::Travel { way, .. }
            if map.places[map.ways[way].to].room != task.node.room());
        let effort = self.knowledge.effort.entry(task.node.room()).or_default();
        if has_gained {
            *effort = 0;
        } else if !is_passing_through {
            *effort += self.cost.charge();
        }
    }

    /// Whether there is nothing left to find, or nothing has been for a good while.
    pub fn is_finished(&self, budget: u64) -> bool {
        let Discoveries { rooms, best, .. } = &self.found;
        let unreached = self.code.survey.rooms - ByteSet::from_iter(rooms.keys().copied());
        let is_perfect = best.standing() >= best.max_score.into()
            && (best.is_won || !self.judge.is_ending_named());
        let lull = match (unreached.is_empty(), is_perfect) {
            (true, true) => budget / 40,
            (true, false) => budget / 6,
            (false, true) if best.is_won => budget / 6,
            (false, _) => return false,
        };
        let is_losing = self.judge.has_suspects() || self.policy.target.is_some();
        self.spent > 2 * self.last_news + lull && !(self.wants_coverage && is_losing)
    }
}
