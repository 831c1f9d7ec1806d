//! Hints, dead ends, deaths and the map.

use std::rc::Rc;

use daventry_fixture::Sources;
use daventry_player::{Command, Intent, Store};

use crate::user::{User, cliff, orchard};

const MAIN: &str = r#"
    v7 = 6;
    call.v(v0);
    if (said("eat", "apple") && has("apple")) { drop("apple"); print("Gone."); }"#;
const GARDEN: &str = r#"
    if (said("look", "apple")) { print("An apple hangs there."); }
    if (said("get", "apple") && posn(o0, 20, 140, 30, 150) && !f50) { set(f50); get("apple"); v3 += 1; print("Picked."); }
    if (v2 == 2) { new.room(2); }
    return();"#;
const GATE: &str = r#"
    if (said("say", "quince") && has("apple") && !f51) { set(f51); v3 += 5; new.room(3); }
    if (v2 == 4) { new.room(1); }
    if (v2 == 1) { new.room(4); }
    return();"#;
const END: &str =
    r#"if (f5) { print("You have won. The end."); program.control(); prevent.input(); } return();"#;

/// An apple in the garden is needed, with a password, at the gate to its east.
fn quest() -> Sources {
    Sources::room("", MAIN)
        .with("logics/001.lgc", GARDEN)
        .with("logics/002.lgc", GATE)
        .with("logics/003.lgc", END)
        .with("logics/004.lgc", "if (v2 == 3) { new.room(2); } return();")
        .with("words.txt", "1: anyword\n9999: rol\nlook\nget\neat\nsay\napple\nquince\n")
        .with("items.txt", "0 \"?\"\n1 \"apple\" room 1\n")
}

impl User {
    /// Waits for the guide, and gives what it says.
    fn told(&mut self) -> String {
        for _ in 0..2000 {
            if self.rows() != ["Stop thinking"] {
                break;
            }
            self.wait(1);
        }
        self.session.panel().unwrap().note.clone()
    }

    fn says(&mut self, line: &str) -> &mut Self {
        self.write(line).keys("enter enter")
    }

    fn picks_the_apple(&mut self) -> &mut Self {
        self.click(54, 153).wait(300).says("get apple").wait(120)
    }
}

#[test]
fn a_hint_is_a_nudge_then_an_answer_with_a_mark_and_then_shown() {
    let mut user = User::with(quest(), &Rc::default());
    let plain = user.session.picture().clone();
    assert_eq!(user.command(Command::Hints).told(), "Think about the apple.");
    assert!(*user.session.picture() == plain);
    assert_eq!(user.choose("Any points").told(), "There are points left in this room.");
    let answer = user.choose("Back").choose("Tell me the answer").told();
    assert_eq!(answer, "Stand at the front left and type \"get apple\".");
    assert!(*user.session.picture() != plain);
    user.choose("Show me").wait(900);
    assert_eq!((user.var(3), user.session.status().as_deref()), (1, Some("Any key plays on")));
}

#[test]
fn a_key_takes_over_from_the_showing() {
    let mut user = User::with(quest(), &Rc::default());
    user.command(Command::Hints).told();
    user.command(Command::Hints).command(Command::Hints).keys("a").wait(900);
    assert_eq!((user.var(3), user.typed()), (0, "a"));
}

#[test]
fn a_room_that_was_never_seen_is_not_told_of_and_a_password_is_only_shown() {
    let mut user = User::with(quest(), &Rc::default());
    let nudge = user.picks_the_apple().command(Command::Hints).told();
    assert_eq!(nudge, "There is more to be found, starting to the east.");
    assert_eq!(user.choose("Any points").told(), "There are no points left in this room.");
    assert_eq!(user.choose("Back").choose("Tell me").told(), "Go east, then ask again.");
    user.choose("Play on").click(319, 150).wait(600).command(Command::Hints).told();
    assert_eq!(user.choose("Tell me").told(), "Say the right word.");
    user.choose("Show me").wait(900);
    assert_eq!(user.var(3), 6);
}

#[test]
fn a_dead_end_is_told_without_its_cause_and_can_be_undone() {
    let mut user = User::with(quest(), &Rc::default());
    user.session.set("dead-ends=on".parse().unwrap());
    assert_eq!(
        user.picks_the_apple().command(Command::CanIWin).told(),
        "The game can still be won."
    );
    assert_eq!(user.choose("Play on").last_notice(), "");
    assert!(user.says("eat apple").last_notice().starts_with("The game can no longer be won."));
    user.click(200, 100).wait(600);
    assert_eq!(user.command(Command::CanIWin).told(), "The game can no longer be won.");
    assert_eq!(user.choose("Go back to before the mistake").wait(120).rows(), [""; 0]);
    assert!(user.session.machine().carries(1));
    assert_eq!((user.var(3), user.typed()), (1, ""));
}

#[test]
fn the_ending_that_a_project_names_is_the_guides() {
    let garden = GARDEN.replace("f50", "picked");
    let verdict = |ending: &str| {
        let sources = quest()
            .with("logics/001.lgc", format!("#define picked f50\n{garden}"))
            .with("daventry.toml", format!("format = 1\n{ending}"));
        let mut user = User::with(sources, &Rc::default());
        user.picks_the_apple().command(Command::CanIWin).told()
    };
    assert_eq!(verdict("ending.flag = 'picked'"), "The game is won.");
    assert_eq!(verdict("ending.room = 1"), "The game is won.");
    assert_eq!(verdict("ending.room = 4"), "The game can still be won.");
}

#[test]
fn a_quiz_that_quits_at_a_wrong_key_is_no_death_and_a_death_is() {
    let quiz = r#"
        if (f5) { stop.motion(o0); prevent.input(); }
        if (v19 == 99) { start.motion(o0); v3 += 1; new.room(2); }
        if (v19 == 13) { quit(1); }
        return();"#;
    let sources = Sources::room("v7 = 9;", "call.v(v0);").with("logics/001.lgc", quiz);
    let mut user = User::with(sources, &Rc::default());
    user.command(Command::Hints).told();
    assert_eq!(user.choose("Tell me").told(), "Press c.");

    let mut dead = User::with(cliff(), &Rc::default());
    let told = dead.write("climb").keys("enter").wait(600).command(Command::Hints).told();
    assert_eq!(told, "The game is lost: nothing can be done from here.");
}

#[test]
fn a_hint_calls_a_key_what_its_button_does() {
    let setup = r#"v7 = 1; set.key(0, 64, c1); set.menu("Action"); set.menu.item("Do <F6>", c1);
        submit.menu(); prevent.input();"#;
    let sources = Sources::room(setup, "if (controller(c1)) { v3 = 1; }");
    let mut user = User::with(sources, &Rc::default());
    user.command(Command::Hints).told();
    assert_eq!(user.choose("Tell me").told(), "Press \"Do\" (f6).");
}

#[test]
fn one_key_goes_back_from_a_death() {
    let mut user = User::with(cliff(), &Rc::default());
    assert_eq!(
        user.score_a_point().command(Command::SafeMoment).last_notice(),
        "You are in no danger"
    );
    user.write("climb").keys("enter").wait(600);
    assert!(user.session.status().unwrap().starts_with("Backspace"));
    user.keys("backspace enter").wait(600);
    assert_eq!((user.var(3), user.var(50), user.session.status()), (1, 0, None));
}

#[test]
fn a_click_stops_short_of_a_danger_and_a_second_goes_on() {
    let chasm = "if (posn(o0, 40, 0, 60, 167)) { v40 = 1; stop.motion(o0); prevent.input(); }";
    let mut user = User::with(Sources::room("", chasm), &Rc::default());
    // A double click is not yet an answer to the warning.
    user.click(40, 108).click(40, 108).wait(120);
    assert_eq!(
        (user.var(40), user.last_notice()),
        (0, "That way is not safe. Click there again to go on")
    );
    assert_eq!(user.click(40, 108).wait(120).var(40), 1);
}

#[test]
fn a_click_on_the_input_line_moves_nobody() {
    let mut user = User::with(orchard(), &Rc::default());
    assert_eq!(user.click(40, 180).wait(60).session.machine().position(0), Some((80, 100)));
}

#[test]
fn the_map_outlasts_its_window_with_its_notes_and_walks_to_a_room() {
    let mut first = User::with(quest(), &Rc::default());
    first.click(319, 150).wait(600).click(160, 9).wait(600).command(Command::Map);
    assert_eq!(first.rows(), ["Room 4", "Room 2", "Room 1"]);
    first.choose("Room 4").write("a blind alley").keys("enter");

    let mut user = User::with(quest(), &first.disk);
    user.session.act(Intent::Close);
    let plain = user.wait(6).session.picture().clone();
    assert_eq!(user.command(Command::Map).rows(), ["Room 1", "Room 2", "Room 4: a blind alley"]);
    assert!(user.session.panel().unwrap().rows.iter().all(|row| row.thumbnail.is_some()));
    assert!(*user.session.picture() != plain);
    assert_eq!(user.choose("Room 4").wait(1200).var(0), 4);
}

#[test]
fn the_map_names_the_exits_that_were_never_taken() {
    let mut user = User::with(quest(), &Rc::default());
    user.click(319, 150).wait(600).command(Command::Map);
    assert_eq!(user.session.panel().unwrap().rows[0].detail, "here; untried: north");
}

#[test]
fn a_room_of_map_format_1_opens() {
    let mut user = User::with(quest(), &Rc::default());
    let key = user.keys("a").disk.key_of("001.room").replace("001", "002");
    user.disk.write(&key, include_bytes!("map-1.room")).unwrap();
    let row = &user.command(Command::Map).session.panel().unwrap().rows[1];
    assert_eq!((&row.text[..], &row.detail[..]), ("Room 2", "no known way; untried: north, west"));
    assert_eq!(row.thumbnail.as_ref().map(|it| (it.width, it.height())), Some((160, 100)));
}
