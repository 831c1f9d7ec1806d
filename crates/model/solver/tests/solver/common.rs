use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_engine::{Machine, Outcome, PreparedGame};
use daventry_fixture::Sources;
use daventry_formats::Var;
use daventry_loader::Game;
use daventry_player::{Player, Record, Script};
use daventry_solver::{Findings, Options, Solver};

pub const BUDGET: u64 = 20_000;
pub const OPTIONS: Options =
    Options { seed: 7, budget: BUDGET, ending: None, wants_coverage: true };
/// A wall cuts off the picture's right-hand third, a signal line lies near its top, and a hedge
/// hides what is behind it.
const PICTURE: &str = "priority gate\nline 110,0 110,167\npriority signal\nline 20,50 30,50
priority 15\nline 60,130 68,130 68,131 60,131 60,132 68,132 68,133 60,133 60,134 68,134\n";

/// Room 1 has this logic, and rooms 2 to 4 are empty.
pub fn game(room: &str) -> Game {
    game_of([room, "", "", ""])
}

/// From the logics of rooms 1 to 4. Logic 0 is the least that a game needs.
pub fn game_of(rooms: [&str; 4]) -> Game {
    game_with("", rooms)
}

/// The same with more in logic 0, before it calls the room's.
pub fn game_with(everywhere: &str, rooms: [&str; 4]) -> Game {
    let main = format!("{everywhere}\ncall.v(v0);");
    Sources::room("v7 = 5; set.key(0, 62, c4);", &main)
        .with(
            "words.txt",
            "1: anyword\n9999: rol\n2: look\n3: get\n4: key\n5: open\n6: door\n7: tp\n8: eat\n",
        )
        .with("items.txt", "0 \"?\"\n1 \"key\" room 1\n")
        .with("pictures/000.pic", PICTURE)
        .with_logics((1..).zip(rooms))
        .game()
}

pub fn solver(game: Game, options: Options) -> Solver {
    let analysis = Arc::new(Analysis::of(&game));
    Solver::new(&analysis, Machine::new(Arc::new(PreparedGame::new(game)), options.seed), options)
}

pub fn solved(game: Game, options: Options) -> Findings {
    let mut solver = solver(game, options);
    assert!(solver.step(u64::MAX).is_finished);
    solver.finish()
}

pub fn findings_in(game: Game, budget: u64) -> Findings {
    solved(game, Options { budget, ..OPTIONS })
}

pub fn replay(game: Game, text: &str) -> (Player, Record) {
    let script = Script::parse(text.as_bytes()).unwrap();
    let mut record = Record::new(game.code_page);
    let mut player = Player::new(game, script.seed().unwrap());
    assert_eq!(script.play(&mut player, &mut record), Ok(()), "{text}");
    (player, record)
}

/// Explores, and checks that each script does what is said of it.
pub fn checked(make: impl Fn() -> Game, budget: u64) -> Findings {
    let findings = findings_in(make(), budget);
    assert!(findings.cycles <= budget);
    for (room, script) in &findings.rooms {
        assert!(replay(make(), &script.text).1.rooms.contains(room), "{}", script.text);
    }
    for (message, script) in &findings.faults {
        let (player, _) = replay(make(), &script.text);
        assert!(
            matches!(player.machine().outcome(), Outcome::Fault(fault) if fault.message == *message)
        );
    }
    assert_eq!(replay(make(), &findings.best.text).0.machine().var(Var::SCORE), findings.score);
    findings
}
