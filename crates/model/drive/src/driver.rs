//! Taking steps, and answering the game's windows as someone would who only wants to go on.

use std::collections::BTreeMap;

use daventry_engine::{
    Input, InputFocus, Key, Machine, Observer, Outcome, Request, Slot, TICKS_PER_SECOND,
};

use crate::script::enter_command;
use crate::{Approach, Progress, Record, Step, Walker};

/// How long a step waits for the game to read its keys: just over the slowest cycle.
pub const PATIENCE: u32 = 13 * TICKS_PER_SECOND;
/// Crossing the picture twenty times over at a normal speed takes less.
pub(crate) const LONGEST_WALK: u32 = 600 * TICKS_PER_SECOND;
/// No cycle shows more windows, unless it never ends.
pub(crate) const MOST_WINDOWS: u32 = 300;
pub(crate) const CANNOT_SET: &str = "nothing can be set here";

/// What to do about whatever the game is showing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Wait,
    Press(Key),
    /// It wants a real answer.
    Stop,
}

impl Reply {
    /// Reads on through messages, and backs out of menus and questions that would end the game.
    pub fn usual(machine: &Machine) -> Self {
        match machine.input_focus() {
            InputFocus::Game | InputFocus::Nothing => Self::Wait,
            InputFocus::String(_) | InputFocus::Number(_) => Self::Stop,
            InputFocus::Message { .. } | InputFocus::Inventory | InputFocus::AnyKey => {
                Self::Press(Key::ENTER)
            }
            InputFocus::Confirmation
            | InputFocus::SaveName
            | InputFocus::Menu
            | InputFocus::Slots => Self::Press(Key::ESCAPE),
        }
    }
}

/// How an attempt to play one cycle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CycleEnd {
    Finished,
    /// A logic is waiting in a loop, for a key, a sound or the clock.
    Spinning,
    /// The game wants an answer, or it is over.
    Stopped,
}

/// Something that holds a machine and can be played. Every step takes the same ticks in all of them.
pub trait Drive {
    fn machine(&self) -> &Machine;

    fn input(&mut self, input: Input);

    /// Advances by a tick. Call it only while [`Self::is_running`].
    fn tick(&mut self);

    fn is_running(&self) -> bool {
        *self.machine().outcome() == Outcome::Running
    }

    /// Hears of each step before it is taken.
    fn note(&mut self, _step: &Step) {}

    /// What has been shown, for conditions on that.
    fn record(&self) -> Option<&Record> {
        None
    }

    fn restore(&mut self, _save: &[u8]) -> Result<(), String> {
        Err("no save can be loaded here".into())
    }

    /// Goes on with a machine that `set` has changed.
    fn replace(&mut self, _machine: Machine) -> Result<(), String> {
        Err(CANNOT_SET.into())
    }

    fn reply(&mut self) -> Reply {
        Reply::usual(self.machine())
    }

    /// Fails with what was found instead of what the step wanted.
    fn take(&mut self, step: Step) -> Result<(), String> {
        self.note(&step);
        match step {
            Step::Wait(ticks) => _ = self.tick_until(ticks, |_| false),
            Step::Key(key) => send(self, &[Input::Press(key), Input::Release(key)]),
            Step::Input(input @ Input::WaitForSounds(_)) => self.input(input),
            Step::Input(input) => send(self, &[input]),
            Step::Type(text) => type_line(self, &text),
            Step::Do(text) => return enter_command(self, &text),
            Step::Set(change) => return change.make(self),
            Step::Click { x, y, button } => {
                let [down, up] = [true, false].map(|down| Input::Button { button, down });
                send(self, &[Input::Pointer { x, y }, down, up]);
            }
            Step::Walk { x, y } => return walk(self, x, y),
            Step::Approach { x, y } => {
                await_control(self)?;
                Approach::careful(self.machine(), x, y).follow(self, |_| {});
            }
            Step::Load(save) => return self.restore(&save),
            Step::Until { condition, limit } => {
                let reading = self.tick_until(limit.min(PATIENCE), has_read_input);
                self.tick_until(limit - reading, |it| condition.holds(it.machine(), it.record()));
                return condition.check(self.machine(), self.record());
            }
            // A condition is about what the steps before it did, so the game must have seen them.
            Step::Expect(condition) => {
                self.tick_until(PATIENCE, has_read_input);
                return condition.check(self.machine(), self.record());
            }
            Step::Comment(_) => {}
        }
        Ok(())
    }

    /// Presses a key and lets it go.
    fn key(&mut self, key: Key) {
        _ = self.take(Step::Key(key));
    }

    /// Lets a tick pass, and says whether the game was running.
    fn wait_tick(&mut self) -> bool {
        self.is_running() && self.take(Step::Wait(1)).is_ok()
    }

    /// Gives the ticks that passed. They are no step of their own.
    fn tick_until(&mut self, limit: u32, done: impl Fn(&Self) -> bool) -> u32 {
        for tick in 0..limit {
            if !self.is_running() || done(self) {
                return tick;
            }
            self.tick();
        }
        limit
    }

    /// Plays to the end of the next cycle, or of the one that has begun, giving [`Self::reply`] to
    /// each window. A logic that runs on for more than `longest_spin` ticks is left where it is.
    fn finish_cycle(&mut self, longest_spin: u32) -> CycleEnd {
        let mut has_begun = !self.machine().is_between_cycles();
        let (mut spun, mut windows) = (0, 0);
        loop {
            let reply = self.reply();
            match reply {
                Reply::Stop => return CycleEnd::Stopped,
                Reply::Press(key) => {
                    self.key(key);
                    windows += 1;
                }
                Reply::Wait => {}
            }
            let cycles = self.machine().cycles();
            if windows > MOST_WINDOWS || !self.wait_tick() {
                return CycleEnd::Stopped;
            }
            let machine = self.machine();
            has_begun |= machine.cycles() != cycles;
            if has_begun && machine.is_between_cycles() {
                return CycleEnd::Finished;
            }
            spun += u32::from(
                has_begun && reply == Reply::Wait && machine.input_focus() == InputFocus::Game,
            );
            if spun > longest_spin {
                return CycleEnd::Spinning;
            }
        }
    }
}

pub(crate) fn has_read_input(driver: &(impl Drive + ?Sized)) -> bool {
    !driver.machine().has_unread_input()
}

pub(crate) fn send(driver: &mut (impl Drive + ?Sized), inputs: &[Input]) {
    if *driver.machine().outcome() == Outcome::Running {
        inputs.iter().for_each(|&input| driver.input(input));
    }
}

/// Characters that are on no key in the game's code page are skipped.
pub(crate) fn type_line(driver: &mut (impl Drive + ?Sized), text: &str) {
    let code_page = driver.machine().game().code_page;
    let keys = text.chars().filter_map(|it| code_page.key_for(it)).map(Key::character);
    let mut patience = PATIENCE;
    for key in keys.chain([Key::ENTER]) {
        driver.tick_until(patience, |it| it.machine().has_room_for_key());
        if !driver.machine().has_room_for_key() {
            patience = 0;
        }
        send(driver, &[Input::Press(key), Input::Release(key)]);
        driver.tick_until(1, |_| false);
    }
}

fn await_control(driver: &mut (impl Drive + ?Sized)) -> Result<(), String> {
    driver.tick_until(PATIENCE, has_read_input);
    driver.tick_until(PATIENCE, |it| it.machine().player_steers());
    if !driver.machine().player_steers() || !driver.is_running() {
        return Err("the game does not let ego walk".into());
    }
    Ok(())
}

fn walk(driver: &mut (impl Drive + ?Sized), x: u8, y: u8) -> Result<(), String> {
    await_control(driver)?;
    let mut walker = Walker::new(driver.machine(), x, y);
    let (mut inputs, mut progress) = (Vec::new(), Progress::Walking);
    for _ in 0..LONGEST_WALK {
        progress = walker.steer(driver.machine(), &mut inputs);
        inputs.drain(..).for_each(|input| driver.input(input));
        if progress != Progress::Walking || !driver.is_running() {
            break;
        }
        driver.tick();
    }
    match (progress, driver.machine().position(0)) {
        (Progress::Blocked | Progress::Walking, Some((x, y))) => {
            Err(format!("ego got no further than {x} {y}"))
        }
        _ => Ok(()),
    }
}

/// A machine with someone listening, whose saves leave nothing behind.
#[derive(Clone)]
pub struct Driver<O> {
    pub machine: Machine,
    pub observer: O,
    slots: Slots,
}

impl<O: Observer> Driver<O> {
    pub fn new(machine: Machine, observer: O) -> Self {
        Self { machine, observer, slots: Slots::default() }
    }
}

impl<O: Observer> Drive for Driver<O> {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn input(&mut self, input: Input) {
        self.machine.input(input);
    }

    fn tick(&mut self) {
        self.machine.tick(&mut self.observer);
        self.slots.answer(&mut self.machine, &mut self.observer);
    }
}

/// The game's own Save and Restore, kept in memory: each slot's name and state.
#[derive(Clone, Default)]
pub struct Slots(BTreeMap<u8, (String, Vec<u8>)>);

impl Slots {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Call it after each tick.
    #[inline]
    pub fn answer(&mut self, machine: &mut Machine, observer: &mut dyn Observer) {
        while let Some(request) = machine.take_request() {
            match request {
                Request::ListSlots => {
                    let slots = self.0.iter().map(|(&number, (name, _))| Slot {
                        number,
                        name: name.clone(),
                        ..Slot::default()
                    });
                    machine.offer_slots(slots.collect(), observer);
                }
                Request::Save { slot, name } => _ = self.0.insert(slot, (name, machine.save())),
                Request::Restore { slot } => {
                    let state = self.0.get(&slot).map_or(&[][..], |(_, state)| state);
                    match Machine::restore(machine.prepared().clone(), state) {
                        Ok(saved) => machine.adopt(saved, observer),
                        Err(error) => machine.tell(&format!("Cannot restore: {error}"), observer),
                    }
                }
            }
        }
    }
}
