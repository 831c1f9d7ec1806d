//! Playing a copy of the game with keys and clicks, and writing down the script that does the same.

mod checkpoint;
mod dodge;
mod gamble;
mod moves;
mod roam;
mod settle;
mod tree;
mod walk;

use std::sync::Arc;

use daventry_engine::{Input, InputFocus, Key, Machine, Observer, Outcome, Shown, Warning};
use daventry_formats::{Point, Var};

use crate::bits::Bits;
use crate::code::{Code, Role, Site};
use daventry_drive::{Drive, Reply, Slots, Step};
pub(crate) use gamble::RICH;
pub(crate) use moves::{Act, Move};
pub(crate) use walk::{Goal, Routes};

/// Of a window's text, in characters.
const LONGEST_QUOTE: usize = 72;

/// What play has cost.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) cycles: u64,
    /// All work, roughly in commands. It bounds the time that a game of slow cycles takes.
    pub(crate) work: u64,
}

impl Cost {
    /// Several times what an ordinary cycle takes, with its share of the planning.
    const WORK_PER_CYCLE: u64 = 1300;

    /// How much of a budget of cycles it uses up.
    pub(crate) fn charge(self) -> u64 {
        self.cycles.max(self.work / Self::WORK_PER_CYCLE)
    }
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.cycles += other.cycles;
        self.work += other.work;
    }
}

/// Hears what a move does.
pub(crate) struct Watch<'a> {
    code: &'a Code,
    seen: Bits,
    /// The actions that ran, in the order in which each first did.
    pub(crate) sites: Vec<Site>,
    pub(crate) cost: Cost,
    entered: Vec<u8>,
    /// The text of the last window.
    message: Vec<u8>,
    /// That of the last one from a logic that does not run everywhere, which says more of a death.
    own_message: Vec<u8>,
    logic: u8,
    pub(crate) warnings: Vec<(Option<(u8, u16)>, String)>,
    /// The game stored a save, or ran a debug command.
    pub(crate) is_spoilt: bool,
}

impl Observer for Watch<'_> {
    fn text(&mut self, how: Shown, text: &[u8]) {
        if how == Shown::Message {
            text.clone_into(&mut self.message);
            if self.own_message.is_empty() || self.code.survey.rooms.contains(self.logic) {
                text.clone_into(&mut self.own_message);
            }
        }
    }

    fn warn(&mut self, warning: Warning<'_>) {
        if self.warnings.iter().all(|known| known.0 != warning.place) {
            self.warnings.push((warning.place, warning.problem.to_string()));
        }
    }

    fn room(&mut self, number: u8) {
        self.entered.push(number);
        self.cost.work += 50_000;
    }

    fn steps_taken(&mut self, count: u32) {
        self.cost.work += u64::from(count);
    }

    fn action(&mut self, logic: u8, offset: u16) {
        if let Some(site) = self.code.action_at(logic, offset)
            && !self.seen.has(site as usize)
        {
            self.note_first_run(site, logic);
        }
    }
}

impl Watch<'_> {
    /// Apart, so that what every action goes through is small.
    #[cold]
    fn note_first_run(&mut self, site: Site, logic: u8) {
        self.seen.add(site as usize);
        self.sites.push(site);
        self.logic = logic;
        let op = self.code.op(site);
        self.is_spoilt |=
            op.is_debug && matches!(op.role, Role::Asks | Role::Leaves | Role::WritesAny);
    }
}

pub(crate) struct Runner<'a> {
    pub(crate) machine: Machine,
    pub(crate) steps: Vec<Step>,
    /// The rooms entered, each with how many steps came before.
    pub(crate) entered: Vec<(u8, usize)>,
    slots: Slots,
    pub(crate) watch: Watch<'a>,
    pub(crate) ticks: u64,
    /// Whether the script is for reading: it quotes windows, and has `walk` for direction keys.
    pub(crate) narrates: bool,
    pub(crate) uses_walk: bool,
    routes: &'a mut Routes,
    allowance: u64,
    held: Option<Key>,
    rooms_entered: u32,
    /// A wait found that nothing more would happen by itself.
    pub(crate) is_at_rest: bool,
    /// Where the game took ego over in mid-walk.
    pub(crate) stopped_at: Option<Point>,
}

impl<'a> Runner<'a> {
    /// It stops playing before its cost passes the allowance.
    pub(crate) fn new(
        mut machine: Machine,
        code: &'a Code,
        routes: &'a mut Routes,
        allowance: u64,
    ) -> Self {
        machine.set_reports_actions(true);
        let watch = Watch {
            code,
            seen: Bits::new(code.ops.len()),
            sites: Vec::new(),
            cost: Cost { cycles: 0, work: 10_000 },
            entered: Vec::new(),
            message: Vec::new(),
            own_message: Vec::new(),
            logic: 0,
            warnings: Vec::new(),
            is_spoilt: false,
        };
        Self {
            machine,
            steps: Vec::new(),
            entered: Vec::new(),
            slots: Slots::default(),
            watch,
            ticks: 0,
            narrates: false,
            uses_walk: false,
            routes,
            allowance,
            held: None,
            rooms_entered: 0,
            is_at_rest: false,
            stopped_at: None,
        }
    }

    /// What the game said last, on one line.
    pub(crate) fn message(&self) -> Option<Arc<str>> {
        let text = Some(&self.watch.own_message).filter(|text| !text.is_empty())?;
        Some(daventry_drive::one_line(&self.machine.game().code_page.decode(text)).into())
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        // Looking ahead for ego's limits takes a cycle or two at a time.
        self.watch.cost.charge() + 3 > self.allowance
    }
}

impl Drive for Runner<'_> {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn input(&mut self, input: Input) {
        self.machine.input(input);
    }

    fn tick(&mut self) {
        let (cycles, score) = (self.machine.cycles(), self.machine.var(Var::SCORE));
        self.machine.tick(&mut self.watch);
        self.slots.answer(&mut self.machine, &mut self.watch);
        // A save would not be there when the search goes on from another snapshot.
        self.watch.is_spoilt |= !self.slots.is_empty();
        self.ticks += 1;
        self.watch.cost += Cost { cycles: self.machine.cycles() - cycles, work: 8 };
        self.rooms_entered += self.watch.entered.len() as u32;
        for room in self.watch.entered.drain(..) {
            self.steps.push(Step::Comment(format!("Room {room}").into()));
            self.entered.push((room, self.steps.len()));
        }
        let now = self.machine.var(Var::SCORE);
        if now != score {
            let change = i16::from(now) - i16::from(score);
            self.steps.push(Step::Comment(format!("Score {now} ({change:+})").into()));
        }
    }

    fn is_running(&self) -> bool {
        *self.machine.outcome() == Outcome::Running && !self.watch.is_spoilt && !self.is_cut_short()
    }

    fn note(&mut self, step: &Step) {
        match (self.steps.last_mut(), step) {
            (Some(Step::Wait(ticks)), Step::Wait(more)) => *ticks += more,
            _ => self.steps.push(step.clone()),
        }
    }

    fn reply(&mut self) -> Reply {
        let reply = match self.machine.input_focus() {
            InputFocus::Inventory if self.offers_items() => Reply::Stop,
            InputFocus::Confirmation if self.restarts_to_begin() => Reply::Press(Key::ENTER),
            _ => Reply::usual(&self.machine),
        };
        if matches!(reply, Reply::Press(_)) {
            let message = std::mem::take(&mut self.watch.message);
            if self.narrates && !message.is_empty() {
                let text = self.machine.game().code_page.decode(&message);
                let quote: String = text.chars().take(LONGEST_QUOTE).collect();
                let rest = if quote.len() < text.len() { "..." } else { "" };
                self.steps.push(Step::Comment(format!("{quote}{rest}").into()));
            }
        }
        reply
    }
}
