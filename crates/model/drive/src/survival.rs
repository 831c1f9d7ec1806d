//! Whether the player can live from a moment on, told by playing copies of the machine forward.
//!
//! AGI has no command for death. A player is dead, or has won, once nothing that they do leads
//! anywhere but to restarting, restoring and quitting.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use daventry_analysis::{Cell, Code, Words};
use daventry_engine::{Button, Input, InputFocus, Key, Machine, Observer, TICKS_PER_SECOND};
use daventry_formats::{Direction, Var};

use crate::{Drive, Driver, Reply, Step};

const SECOND: u32 = TICKS_PER_SECOND;
/// A player who has control for this long is alive.
const HOLD: u32 = 10 * SECOND;
/// How long a cut scene may last. Its windows are closed at once.
const LONGEST_SCENE: u32 = 240 * SECOND;
/// How long a key or a command is given to lead somewhere.
const EFFECT: u32 = 8 * SECOND;
/// In cycles: time enough for a chase to end in a death.
const PEACE: u32 = 400;
const MOST_COMMANDS: usize = 200;
/// Of the moves that make a difference in the face of death, this many are played to the end.
const MOST_RESCUES: usize = 8;
const MOST_PREPARATIONS: usize = 3;
const ARROWS: [Key; 4] = [Key::LEFT, Key::RIGHT, Key::UP, Key::DOWN];

/// Whether the player lives on by standing still, by making off in some direction, or by one move.
pub fn can_live(machine: &Machine) -> bool {
    let start = Trial::of(machine);
    let flees = |number| {
        let mut trial = start.clone();
        trial.0.input(Input::Press(Key::towards(Direction::from_number(number))));
        trial.gains_control(HOLD)
    };
    start.clone().lives(HOLD)
        || start.has_control() && (1..=8).any(flees)
        || start.ways_on().take(MOST_RESCUES).any(|trial| trial.lives(HOLD))
}

/// Whether the player lives on without having to act at once.
pub fn is_safe(machine: &Machine) -> bool {
    keeps_control(machine, HOLD)
}

/// The same after standing still for so many ticks.
pub fn is_safe_after(machine: &Machine, ticks: u32) -> bool {
    let mut trial = Trial::of(machine);
    trial.pass(ticks);
    trial.lives(HOLD)
}

/// Whether the player has control for so many ticks, now or after a scene, or has another way on.
pub(crate) fn keeps_control(machine: &Machine, hold: u32) -> bool {
    Trial::of(machine).lives(hold)
}

/// Whether a player who steers ego, and who does nothing, still does a little later.
pub fn is_left_in_peace(machine: &Machine) -> bool {
    let mut driver = Driver::new(machine.clone(), ());
    machine.player_steers() && {
        (0..PEACE).for_each(|_| _ = driver.finish_cycle(1));
        driver.machine.player_steers()
    }
}

/// A line for each `said` that the game tries on a command now, the room's own first.
pub fn commands(machine: &Machine) -> Vec<String> {
    Trial::of(machine).commands()
}

/// The machine with no direction key down or unread, and with ego stopped if the player steers it.
pub fn standing(machine: &Machine) -> Machine {
    let mut machine = machine.clone();
    if let Some(key) = machine.held_key() {
        machine.input(Input::Release(key));
    }
    for _ in 0..SECOND {
        if !machine.player_steers() || !machine.has_unread_input() {
            break;
        }
        machine.tick(&mut ());
    }
    let mut unhindered = Trial::exactly(machine.clone());
    for _ in 0..SECOND {
        if unhindered.machine().input_focus() == InputFocus::Game {
            break;
        }
        unhindered.pass(1);
    }
    if unhindered.machine().player_steers() {
        machine.set_var(Var::EGO_DIRECTION, 0);
    }
    machine
}

/// A copy of the game, with someone who closes its windows.
#[derive(Clone)]
struct Trial(Driver<TrialObserver>);

enum Move {
    Key(Key),
    Command(String),
    Click { x: u16, y: u16 },
}

/// What must differ for a player to have got somewhere.
#[derive(PartialEq)]
struct Situation {
    room: u8,
    score: u8,
    items: Vec<u8>,
    views: Vec<(u8, u8)>,
    steers: bool,
    is_asked: bool,
}

#[derive(Clone, Default)]
struct TrialObserver {
    has_restarted: bool,
    /// The logics and offsets that ran, while the machine is followed.
    steps: BTreeSet<(u8, u16)>,
}

impl Observer for TrialObserver {
    fn restart(&mut self) {
        self.has_restarted = true;
    }

    fn step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        self.steps.insert((logic, offset));
        ControlFlow::Continue(())
    }
}

impl Trial {
    fn exactly(machine: Machine) -> Self {
        Self(Driver::new(machine, TrialObserver::default()))
    }

    fn of(machine: &Machine) -> Self {
        Self::exactly(standing(machine))
    }

    fn machine(&self) -> &Machine {
        &self.0.machine
    }

    fn is_over(&self) -> bool {
        self.0.observer.has_restarted || !self.0.is_running()
    }

    fn is_asked(&self) -> bool {
        self.0.is_running() && Reply::usual(self.machine()) == Reply::Stop
    }

    fn pass(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if let Reply::Press(key) = self.0.reply()
                && !self.machine().has_unread_input()
            {
                self.0.key(key);
            }
            self.0.wait_tick();
        }
    }

    /// Whether an arrow key moves anything: ego, a cursor or a car.
    fn has_control(&self) -> bool {
        let after = |key: Option<Key>| {
            let mut trial = self.clone();
            if let Some(held) = trial.machine().held_key() {
                trial.0.input(Input::Release(held));
            }
            key.into_iter().for_each(|key| trial.0.input(Input::Press(key)));
            trial.pass(SECOND / 2);
            let shown = trial.machine().objects().map(|it| (it.number, it.x, it.y));
            (trial.machine().var(Var::ROOM), shown.collect::<Vec<_>>())
        };
        let left_alone = after(None);
        !self.is_over() && ARROWS.into_iter().any(|key| after(Some(key)) != left_alone)
    }

    /// Presses Enter through any cut scene, until the player has kept control or is asked something.
    fn gains_control(&mut self, hold: u32) -> bool {
        let (mut now, mut held) = (0, 0);
        while !self.is_over() {
            let has_control = self.has_control();
            if self.is_asked() || has_control && held >= hold {
                return true;
            }
            if !has_control && now >= LONGEST_SCENE {
                break;
            }
            // Most time is spent on a screen where nothing will ever change.
            let step = if has_control { 2 * SECOND } else { SECOND + now / 4 };
            held = if has_control { held + step } else { 0 };
            if !has_control && self.machine().typed().is_empty() {
                self.0.key(Key::ENTER);
            }
            self.pass(step);
            now += step;
        }
        false
    }

    fn situation(&self) -> Situation {
        let machine = self.machine();
        Situation {
            room: machine.var(Var::ROOM),
            score: machine.var(Var::SCORE),
            items: machine.item_rooms().into(),
            views: machine.objects().map(|it| (it.number, it.view)).collect(),
            steers: machine.player_steers(),
            is_asked: self.is_asked(),
        }
    }

    /// A title screen, a close-up or a card table gives no control, but has a way on.
    fn lives(mut self, hold: u32) -> bool {
        self.gains_control(hold)
            || self.ways_on().next().is_some()
            || self.preparations().any(|trial| trial.ways_on().next().is_some())
    }

    /// The game after each command that only changes a flag, as unbuckling a seat belt does.
    fn preparations(&self) -> impl Iterator<Item = Self> {
        let left_alone = self.after(None);
        let is_steady =
            |&flag: &usize| self.machine().flags()[flag] == left_alone.machine().flags()[flag];
        let is_own = |&flag: &usize| !Cell::Flag(flag as u8).is_reserved();
        let flags = Vec::from_iter((0..256).filter(is_own).filter(is_steady));
        let changes = move |trial: &Self| {
            !trial.is_over()
                && flags.iter().any(|&it| trial.machine().flags()[it] != self.machine().flags()[it])
        };
        let lines = if self.is_over() { Vec::new() } else { self.commands() };
        lines
            .into_iter()
            .map(|line| self.after(Some(Move::Command(line))))
            .filter(changes)
            .take(MOST_PREPARATIONS)
    }

    /// The game a little after each key, command or click that makes a difference.
    fn ways_on(&self) -> impl Iterator<Item = Self> {
        let mut moves = Vec::new();
        if !self.is_over() {
            moves.extend([Key::ENTER, Key::ESCAPE].map(Move::Key));
            moves.extend(self.commands().into_iter().map(Move::Command));
            let characters = (b'a'..=b'z').chain(b'0'..=b'9').chain([b' ']).map(Key::character);
            moves.extend(characters.chain(ARROWS).map(Move::Key));
        }
        if !self.is_over() && self.machine().game().extensions.mouse {
            let row = |y| (8..320).step_by(32).map(move |x| Move::Click { x, y });
            moves.extend((4..200).step_by(16).flat_map(row));
        }
        let left_alone = self.after(None).situation();
        // Where views change by themselves, a mere change of speed would look like a way on.
        let is_still = left_alone.views == self.situation().views;
        let differs = move |trial: &Self| {
            let mut situation = trial.situation();
            if !is_still {
                situation.views.clone_from(&left_alone.views);
            }
            !trial.is_over() && situation != left_alone
        };
        moves.into_iter().map(|each| self.after(Some(each))).filter(differs)
    }

    fn after(&self, each: Option<Move>) -> Self {
        let mut trial = self.clone();
        match each {
            Some(Move::Key(key)) => trial.0.key(key),
            Some(Move::Command(line)) => trial.0.machine.suppose_line(line.as_bytes()),
            Some(Move::Click { x, y }) => {
                _ = trial.0.take(Step::Click { x, y, button: Button::Left })
            }
            None => {}
        }
        trial.pass(EFFECT);
        trial
    }

    fn commands(&self) -> Vec<String> {
        let game = self.machine().game();
        let known = game.vocabulary.words().iter().rfind(|word| word.group.is_plain());
        let Some(known) = known.filter(|_| self.machine().takes_commands()) else {
            return Vec::new();
        };
        let mut trial = self.clone();
        trial.0.machine.set_followed(true);
        trial.0.machine.suppose_line(known.text.as_bytes());
        trial.pass(SECOND / 2);
        let steps = trial.0.observer.steps;

        let words = Words::new(&game.vocabulary);
        let (mentions, mut lines) = (words.no_mentions(), Vec::new());
        let logics: BTreeSet<_> = steps.iter().map(|&(logic, _)| logic).collect();
        // A room's own commands are likelier than those of logic 0.
        for &number in logics.iter().rev() {
            let Ok(logic) = game.logic(number) else { continue };
            let code = Code::of(number, logic, game.profile.dialect);
            for said in code.live().flat_map(|statement| statement.phrases()) {
                if steps.contains(&(number, said.offset)) {
                    lines.extend(words.spell(game, &said.phrase, &mentions));
                }
            }
        }
        lines.truncate(MOST_COMMANDS);
        lines
    }
}
