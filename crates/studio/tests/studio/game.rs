use eframe::egui::Key;

use crate::support::{Author, LOGIC};

const ROOM: &str = r#"#include "names.lgh"
if (newRoom) {
  accept.input();
}
if (said("shake")) {
  currentScore += 1;
  set(appleFell);
}
return();
"#;

fn playing() -> Author {
    let mut author = Author::with(&[(LOGIC, ROOM)]);
    author.click("Logic 1: orchard");
    author.press(Key::F5);
    author.wait_for("with 0 of 5 points");
    author
}

fn shake(author: &mut Author) {
    author.click("Game screen");
    author.type_text("shake");
    author.press(Key::Enter);
}

#[test]
fn a_saved_file_reaches_the_game_and_an_error_leaves_it_running() {
    let mut author = playing();
    shake(&mut author);
    author.wait_for("with 1 of 5");
    author.write(LOGIC, &ROOM.replace("+= 1", "+= nothing"));
    author.wait_for("The game does not build: 1 error");
    author.wait_for("001-orchard.lgc:6");
    shake(&mut author);
    author.wait_for("with 2 of 5");
    author.write(LOGIC, &ROOM.replace("+= 1", "+= 2"));
    author.wait_for("The game builds");
    shake(&mut author);
    author.wait_for("with 4 of 5");
}

#[test]
fn the_game_stops_at_a_breakpoint_and_steps_both_ways() {
    let mut author = playing();
    author.click("Breakpoint at line 6");
    author.click("Room map");
    shake(&mut author);
    author.wait_for("Stopped at a breakpoint");
    author.settle();
    author.expect("currentScore += 1; currentScore = 0");
    author.expect("called by logic 0");
    author.press(Key::F10);
    author.expect("set(appleFell); appleFell is not set");
    assert_eq!(author.value("Value of currentScore"), 1.0);
    author.click("Step back");
    assert_eq!(author.value("Value of currentScore"), 0.0);
    author.fill_in("Value of currentScore", "2");
    author.press(Key::Enter);
    author.click("Continue");
    author.wait_for("Running, with 3 of 5");
}

#[test]
fn the_game_stops_when_a_watched_flag_changes() {
    let mut author = playing();
    author.click("Flags");
    author.click("Stop when appleFell changes");
    shake(&mut author);
    author.wait_for("Stopped: appleFell was set at logics/001-orchard.lgc:7");
    author.click("Breakpoints");
    author.click("Stop watching appleFell");
    author.expect("Click a line's number in a logic");
}

#[test]
fn a_new_room_is_entered_and_its_objects_and_items_are_changed() {
    let mut author = Author::with(&[]);
    author.click("Room map");
    author.click("New room…");
    author.type_text("The Pond");
    author.press(Key::Enter);
    author.expect("Picture 2: the pond");
    author.click("Room map");
    author.wait_for("Room 2 the pond");
    author.click("Room 2 the pond");
    author.click("Play here");
    author.window.run_steps(5);
    assert_eq!(author.value("Value of currentRoom"), 2.0);
    author.click("Objects");
    author.fill_in("X of ego", "33");
    author.press(Key::Enter);
    assert_eq!(author.value("X of ego"), 33.0);
    author.click("Item rooms");
    author.click("apple is carried");
    assert_eq!(author.value("Room of apple"), 255.0);
    author.expect("The game builds");
    assert!(!author.sees("warnings"), "the one warning is that nothing leads to the room yet");
}

#[test]
fn a_finding_of_check_is_listed_and_leads_to_its_line() {
    let mut author = Author::with(&[]);
    author.write(LOGIC, &author.read(LOGIC).replacen('\n', "\nif (v99 == 1) { call(9); }\n", 1));
    author.wait_for("The game builds, with 1 error");
    author.click("The game builds, with 1 error");
    author.expect("[absent-logic]");
    author.click("001-orchard.lgc:2");
    author.expect("Breakpoint at line 2");
}
