//! Whether the points that a walkthrough wins are on the pages of the rooms where it wins them.

#![expect(clippy::disallowed_methods, reason = "the walkthroughs are files")]

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use daventry_drive::{Playable, Record, Script, Slots};
use daventry_engine::{Input, Machine, Observer, PreparedGame, Shown};
use daventry_formats::Var;
use daventry_inspect::atlas::{Atlas, Background};
use serde_json::Value;

/// A command that raised the score.
#[derive(Debug, Clone, Copy, Default)]
struct Gain {
    room: u8,
    logic: u8,
    offset: u16,
    amount: u8,
}

#[derive(Default)]
struct Scorer {
    /// The command that runs now, and the score before it.
    running: Gain,
    score: u8,
    gains: Vec<Gain>,
}

struct Listener<'a>(&'a mut Scorer, &'a mut dyn Observer);

impl Observer for Listener<'_> {
    fn text(&mut self, how: Shown, text: &[u8]) {
        self.1.text(how, text);
    }

    fn memory(&mut self, _depth: usize, vars: &[u8; 256], _flags: &[bool; 256]) {
        let [room, score] = [Var::ROOM, Var::SCORE].map(|var| vars[usize::from(var.0)]);
        if score > self.0.score {
            self.0.gains.push(Gain { amount: score - self.0.score, ..self.0.running });
        }
        (self.0.running.room, self.0.score) = (room, score);
    }

    fn step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        (self.0.running.logic, self.0.running.offset) = (logic, offset);
        ControlFlow::Continue(())
    }
}

struct Watched {
    machine: Machine,
    slots: Slots,
    scorer: Scorer,
}

impl Playable for Watched {
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn input(&mut self, input: Input) {
        self.machine.input(input);
    }

    fn tick(&mut self, observer: &mut dyn Observer) {
        self.machine.tick(&mut Listener(&mut self.scorer, observer));
        self.slots.answer(&mut self.machine, observer);
    }

    fn load(&mut self, _save: &[u8]) -> Result<(), String> {
        Err("a walkthrough loads nothing".into())
    }
}

/// Gives how many gains there are, and those that no event of that room, logic and amount stands for.
fn measure(game: &Path, walkthrough: &Path) -> (usize, Vec<Gain>) {
    let script = Script::parse(&std::fs::read(walkthrough).unwrap()).unwrap();
    let prepared =
        Arc::new(PreparedGame::new(daventry_host::open(game, script.profile()).unwrap()));
    let mut machine = Machine::new(Arc::clone(&prepared), script.seed().unwrap_or(1));
    machine.set_followed(true);
    let mut watched = Watched { machine, slots: Slots::default(), scorer: Scorer::default() };
    script.play(&mut watched, &mut Record::new(prepared.game().code_page)).unwrap();

    let atlas = Atlas::of(&prepared, Background::default());
    let has = |list: &Value, number: u8| list.as_array().unwrap().contains(&number.into());
    let is_listed = |gain: &Gain| {
        let mut rooms = atlas.data["rooms"].as_array().unwrap().iter();
        let mut events = atlas.data["events"].as_array().unwrap().iter();
        rooms.any(|room| room["number"] == gain.room)
            && events.any(|event| {
                has(&event["rooms"], gain.room)
                    && has(&event["points"], gain.amount)
                    && event["lines"][0][0] == gain.logic
            })
    };
    let gains = watched.scorer.gains;
    (gains.len(), gains.into_iter().filter(|gain| !is_listed(gain)).collect())
}

#[test]
fn every_gain_of_the_bundled_game_is_on_its_page() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bundled/game");
    let (count, missed) = measure(&game, &game.join("tests/win.play"));
    assert!(count > 10 && missed.is_empty(), "{count} gains, but not {missed:?}");
}

#[test]
#[ignore = "needs Sierra's games, in the folder that DAVENTRY_SIERRA names"]
fn gains_are_on_their_pages_needs_sierra() {
    let games = std::env::var("DAVENTRY_SIERRA").expect("DAVENTRY_SIERRA is not set");
    let walkthroughs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../walkthroughs/sierra");
    let mut shortfalls = Vec::new();
    for name in "kq1 kq2 kq3 kq4 kq4-pc sq1 sq2 pq1 larry goldrush cauldron".split(' ') {
        let (count, missed) =
            measure(&Path::new(&games).join(name), &walkthroughs.join(format!("{name}.play")));
        println!("{name}: {} of {count} gains", count - missed.len());
        assert!(count > 0, "{name}");
        // Two gains there are of amounts that play adds up in variables.
        let allowed = if name == "kq2" { 2 } else { 0 };
        if missed.len() > allowed {
            shortfalls.push((name, missed));
        }
    }
    assert!(shortfalls.is_empty(), "{shortfalls:?}");
}
