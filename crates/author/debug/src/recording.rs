//! Play from the game's start, and the test that is written of it.

use std::fmt::Write;

use daventry_drive::{Drive, Driver, Script, ScriptWriter, Step, one_line};
use daventry_engine::{Input, InputFocus, Key, Machine, Observer, Outcome, Shown};
use daventry_formats::inventory::CARRIED;
use daventry_formats::{EGO, Var};

use crate::{Program, Replay};

/// Of a message, as many words as a test expects.
const WORDS_EXPECTED: usize = 6;

#[derive(Clone)]
pub struct Recording {
    program: Program,
    seed: u32,
    /// Each with the number of ticks before it.
    inputs: Vec<(u32, Input)>,
    length: u32,
    /// The game has been changed or wound back, which no script could repeat.
    pub(crate) has_ended: bool,
}

/// The lines and messages since they were last taken.
#[derive(Default)]
struct Texts(Vec<(Shown, Vec<u8>)>);

impl Observer for Texts {
    fn text(&mut self, how: Shown, text: &[u8]) {
        self.0.push((how, text.into()));
    }
}

impl Recording {
    pub(crate) fn new(program: Program, seed: u32) -> Self {
        Self { program, seed, inputs: Vec::new(), length: 0, has_ended: false }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn note_tick(&mut self, inputs: &[Input]) {
        if !self.has_ended {
            self.inputs.extend(inputs.iter().map(|&input| (self.length, input)));
            self.length += 1;
        }
    }

    /// A script that expects what happened. Its steps are walks and typed lines, which outlast changes to
    /// the game. Where those do not come to the same, as when timing matters, they are the very keys.
    pub fn script(&self, title: &str) -> String {
        let readable = self.readable(title);
        let replay = Script::parse(readable.as_bytes()).ok();
        let replay = replay.and_then(|it| Replay::new(self.program.clone(), &it, self.seed).ok());
        if replay.is_some_and(|it| it.unmet().is_none()) { readable } else { self.exact(title) }
    }

    /// Calls `each` with the inputs of every tick before it runs, and gives the machine at the end.
    fn play(&self, mut each: impl FnMut(&[Input], &mut Driver<Texts>)) -> Driver<Texts> {
        let machine = Machine::new(self.program.prepared().clone(), self.seed);
        let (mut driver, mut rest) = (Driver::new(machine, Texts::default()), &self.inputs[..]);
        for tick in 0..self.length {
            let (now, later) = rest.split_at(rest.partition_point(|it| it.0 == tick));
            let inputs: Vec<_> = now.iter().map(|it| it.1).collect();
            each(&inputs, &mut driver);
            inputs.into_iter().for_each(|input| driver.input(input));
            driver.tick();
            rest = later;
        }
        driver
    }

    fn exact(&self, title: &str) -> String {
        let mut writer = ScriptWriter::new(title, None, Some(self.seed));
        writer.comment("The outcome depends on timing, so these are the very keys and waits.");
        let end = self.play(|inputs, driver| {
            writer.inputs(inputs);
            writer.step(&Step::Wait(1));
            driver.observer.0.clear();
        });
        let mut text = writer.finish();
        for condition in Progress::of(&end.machine).conditions(None, &end.machine) {
            _ = writeln!(text, "expect {condition}");
        }
        text
    }

    fn readable(&self, title: &str) -> String {
        let text = ScriptWriter::new(title, None, Some(self.seed)).finish();
        let mut narrator = Narrator { text, ..Narrator::default() };
        let mut end = self.play(|inputs, driver| {
            narrator.observe(driver);
            inputs.iter().for_each(|&input| narrator.hear(input, &driver.machine));
        });
        narrator.observe(&mut end);
        narrator.arrive(&end.machine);
        narrator.expect_progress(&end.machine);
        narrator.text
    }
}

/// What a test checks.
struct Progress {
    room: u8,
    score: u8,
    carried: Vec<bool>,
}

impl Progress {
    fn of(machine: &Machine) -> Self {
        let carried = machine.item_rooms().iter().map(|&room| room == CARRIED).collect();
        Self { room: machine.var(Var::ROOM), score: machine.var(Var::SCORE), carried }
    }

    /// Those that hold now and did not `before`.
    fn conditions(&self, before: Option<&Self>, machine: &Machine) -> Vec<String> {
        let mut conditions = Vec::new();
        if before.is_none_or(|it| it.room != self.room) {
            conditions.push(format!("room {}", self.room));
        }
        let game = machine.game();
        for (number, (item, &is_carried)) in
            game.inventory.items.iter().zip(&self.carried).enumerate()
        {
            if before.is_some_and(|it| it.carried[number]) != is_carried {
                let name = one_line(&game.code_page.decode(&item.name));
                let is_clear = name.starts_with(char::is_alphabetic);
                let name = if is_clear { name } else { number.to_string() };
                conditions.push(format!("{}has {name}", if is_carried { "" } else { "not " }));
            }
        }
        if before.is_none_or(|it| it.score != self.score) {
            conditions.push(format!("score {}", self.score));
        }
        if *machine.outcome() == Outcome::Quit {
            conditions.push("quit".into());
        }
        conditions
    }
}

/// Writes what a player meant, in place of the keys.
#[derive(Default)]
struct Narrator {
    text: String,
    expected: Option<Progress>,
    room: u8,
    /// The last direction key since a step was written, and where ego was when it was pressed.
    steering: Option<(Key, (i16, i16))>,
    /// The windows of this cycle answer a `do`, which closes them.
    is_in_reply: bool,
    /// The ticks since a step was written.
    idle: u32,
    was_asked: bool,
}

impl Narrator {
    fn line(&mut self, step: impl std::fmt::Display) {
        _ = writeln!(self.text, "{step}");
        self.idle = 0;
    }

    /// Ego has been steered to where it is.
    fn arrive(&mut self, machine: &Machine) {
        if let (Some(_), Some((x, y))) = (self.steering.take(), machine.position(EGO)) {
            self.line(format_args!("walk {x} {y}"));
        }
    }

    /// Ego has been steered into something that happens.
    fn run_into(&mut self) {
        if let Some((key, (x, y))) = self.steering.take() {
            self.line(format_args!("walk {x} {y}"));
            self.line(Step::Key(key));
        }
    }

    fn expect_progress(&mut self, machine: &Machine) {
        let now = Progress::of(machine);
        for condition in now.conditions(self.expected.as_ref(), machine) {
            self.line(format_args!("until {condition}"));
        }
        self.expected = Some(now);
    }

    /// Takes up what the last tick did.
    fn observe(&mut self, driver: &mut Driver<Texts>) {
        let machine = &driver.machine;
        self.idle += 1;
        for (how, text) in driver.observer.0.drain(..) {
            let text = one_line(&machine.game().code_page.decode(&text));
            let start = text.split(' ').take(WORDS_EXPECTED).collect::<Vec<_>>().join(" ");
            match how {
                Shown::Typed if std::mem::take(&mut self.was_asked) => {
                    self.line(Step::Type(text.into()));
                    self.is_in_reply = false;
                }
                Shown::Typed => {
                    self.arrive(machine);
                    self.line(Step::Do(text.into()));
                    self.is_in_reply = true;
                }
                Shown::Message if start.is_empty() => {}
                Shown::Message if self.is_in_reply => {
                    self.line(format_args!("expect message {start}"))
                }
                Shown::Message => {
                    self.run_into();
                    self.line(format_args!("until message {start}"));
                }
                Shown::Prompt => self.was_asked = true,
                Shown::Display => {}
            }
        }
        if machine.is_between_cycles() && !machine.has_unread_input() {
            self.is_in_reply = false;
            if std::mem::replace(&mut self.room, machine.var(Var::ROOM)) != self.room {
                self.run_into();
                self.text.push('\n');
            }
            if self.steering.is_none() && self.room != 0 && *machine.outcome() == Outcome::Running {
                self.expect_progress(machine);
            }
        }
    }

    fn hear(&mut self, input: Input, machine: &Machine) {
        let Input::Press(key) = input else { return };
        let is_character = u8::try_from(key.0).is_ok_and(|byte| byte >= b' ');
        let is_typed = is_character || [Key::ENTER, Key::BACKSPACE].contains(&key);
        match (machine.input_focus(), machine.position(EGO)) {
            (InputFocus::Game, Some(at))
                if key.direction().is_some() && machine.player_steers() =>
            {
                self.steering = Some((key, at));
            }
            (InputFocus::Game, _) if is_typed && machine.takes_commands() => {}
            (InputFocus::String(_) | InputFocus::Number(_), _) if is_typed => {}
            (InputFocus::Message { .. } | InputFocus::Inventory | InputFocus::AnyKey, _)
                if self.is_in_reply => {}
            (InputFocus::Message { .. }, _) => self.line(Step::Key(key)),
            _ => {
                self.arrive(machine);
                self.line(Step::Wait(self.idle.next_multiple_of(30).max(30)));
                self.line(Step::Key(key));
            }
        }
    }
}
