use daventry_graphics::rgba_to_png;
use eframe::egui::Key;

use crate::support::{Author, LOGIC};

const MAIN: &str = "logics/000-main.lgc";

/// Eating the apple before it is shaken leaves no way to win.
const PUZZLE: &str = r#"if (newRoom) {
  load.view(0); animate.obj(ego); set.view(ego, 0); position(ego, 80, 140); draw(ego);
  accept.input(); maxScore = 5;
}
if (said("get", "apple") && !f40) { set(f40); get("apple"); print("Taken."); }
if (said("eat", "apple") && has("apple")) {
  drop("apple");
  print("It is gone for good.");
}
if (said("shake", "apple") && has("apple")) {
  currentScore = 5;
  print("You have won.");
  quit(1);
}
return();
"#;

fn puzzle(others: &[(&str, &str)]) -> Author {
    let main = "if (currentRoom == 0) { new.room(1); }\ncall.v(currentRoom);\nreturn();";
    let files = [
        (MAIN, main),
        (LOGIC, PUZZLE),
        ("tests/win.play", "do get apple\ndo shake apple\nexpect score 5\n"),
    ];
    let author = Author::with(&[&files, others].concat());
    let tests = std::fs::read_dir(author.project().join("tests")).unwrap().flatten();
    let is_own = |path: &std::path::Path| files.iter().chain(others).any(|it| path.ends_with(it.0));
    tests
        .map(|it| it.path())
        .filter(|it| !is_own(it))
        .for_each(|it| std::fs::remove_file(it).unwrap());
    author
}

fn choose(author: &mut Author, tool: &str) {
    author.click("Tools");
    author.click_part(tool);
}

#[test]
fn a_dead_end_is_listed_replayed_and_mended() {
    let mut author = puzzle(&[]);
    choose(&mut author, "Explore for dead ends");
    author.wait_for("the ending reached, 1 dead end.");
    author.click_part("can no longer be had");
    author.expect("Text of logics/001-orchard.lgc");
    author.wait_for("Skip to the end");
    author.wait_until_gone("Skip to the end");
    author.click("Item rooms");
    assert_eq!(author.value("Room of apple"), 0.0);

    author.put_cursor(LOGIC, PUZZLE.find("drop").unwrap());
    author.press_ctrl(Key::Slash);
    author.press(Key::F8);
    author.wait_for("the ending reached, 0 dead ends.");
    assert!(!author.sees("can no longer be had"));
}

#[test]
fn a_failed_test_is_listed_at_its_line_and_its_replay_stops_at_a_breakpoint() {
    let mut author =
        puzzle(&[("tests/eat.play", "do get apple\ndo eat apple\nexpect has apple\n")]);
    author.click("Logic 1: orchard");
    author.click("Breakpoint at line 7");
    author.press(Key::F7);
    author.wait_for("1 of 2 tests failed.");
    author.expect("eat.play:3");
    author.click("Replay this in the game");
    author.wait_for("Stopped at a breakpoint");
    author.settle();
    author.expect("\"apple\" is carried");
}

#[test]
fn play_is_recorded_as_a_test_that_passes() {
    let mut author = puzzle(&[]);
    choose(&mut author, "Record a test");
    author.wait_for("with 0 of 5 points");
    author.type_text("get apple");
    author.press(Key::Enter);
    author.settle();
    author.press(Key::Enter);
    author.click("Keep as a test…");
    author.wait_for("do get apple\nexpect message Taken.\nuntil has apple");
    author.type_text("Taking it");
    author.press(Key::Enter);
    author.expect("Text of tests/taking-it.play");
    author.press(Key::F7);
    author.wait_for("2 tests passed.");
}

#[test]
fn the_game_is_built_alone_and_beside_an_interpreter() {
    let mut author = puzzle(&[]);
    choose(&mut author, "Build the game");
    author.press(Key::Enter);
    author.wait_for("Built ");
    assert!(daventry_host::open(&author.project().join("build/orchard"), None).is_ok());

    author.write("../sierra/AGI.EXE", "program");
    author.write("../sierra/AGIDATA.OVL", "Version 2.936");
    choose(&mut author, "Build a release for DOS");
    author.type_text("../sierra");
    author.press(Key::Enter);
    author.wait_for("dos.");
    assert_eq!(author.read("build/dos/AGI.EXE"), "program");
}

#[test]
fn a_file_in_the_way_is_written_over_only_when_that_is_ticked() {
    let mut author = puzzle(&[("build/orchard.html", "mine"), ("orchard.po", "mine")]);
    choose(&mut author, "Publish for the web");
    author.press(Key::Enter);
    author.wait_for("orchard.html");
    author.wait_for("tick \"Write over\"");
    assert_eq!(author.read("build/orchard.html"), "mine");

    choose(&mut author, "Export the text");
    author.click("Write over files that are in the way");
    author.click("Export");
    author.wait_for("Wrote ");
    let english = "msgid \"You have won.\"\nmsgstr \"";
    author.write(
        "de.po",
        &author.read("orchard.po").replace(english, &format!("{english}Gewonnen.")),
    );
    choose(&mut author, "Build a translation");
    author.type_text("de.po");
    author.press(Key::Enter);
    author.wait_for("Translated 1 of");
    let game =
        daventry_host::open(&author.project().join("build/orchard-translated"), None).unwrap();
    assert_eq!(game.logic(1).unwrap().message(3), Some(&b"Gewonnen."[..]));
}

fn write_image(author: &Author, name: &str, width: usize, height: usize) {
    let pixels = (0..width * height)
        .map(|at| if at < 8 * width { [170, 0, 0, 255] } else { [0, 170, 0, 255] });
    let image = rgba_to_png(width, &pixels.collect::<Vec<_>>()).unwrap();
    daventry_host::write_file(&author.project().join(name), &image).unwrap();
}

#[test]
fn an_image_is_previewed_and_becomes_a_room_in_one_step() {
    let mut author = puzzle(&[]);
    write_image(&author, "../Green Field.png", 320, 200);
    choose(&mut author, "Import a picture");
    author.type_text("../Green Field.png");
    author.wait_for("The picture and its priorities");
    author.fill_in("Number", "40");
    author.click("Import");
    author.expect("Picture 40: green field");
    assert!(author.read("logics/040-green-field.lgc").contains("draw.pic"));
    assert!(
        !author.read("pictures/040-green-field.pic").contains("red"),
        "the top rows are cropped"
    );
    author.press_ctrl(Key::Z);
    assert!(!author.project().join("logics/040-green-field.lgc").exists());
}

#[test]
fn a_sheet_is_cut_into_cels_and_a_tune_is_heard_or_says_what_is_wrong() {
    let mut author = puzzle(&[("../tune.mid", "no tune")]);
    write_image(&author, "../cat.png", 24, 16);
    choose(&mut author, "Import a view");
    author.type_text("../cat.png");
    author.fill_in("Width of a cel", "8");
    author.fill_in("Height of a cel", "8");
    author.wait_for("Loop 1, of 3 cels");
    author.wait_until_gone("Converting");
    author.click("Import");
    author.wait_for(": cat");
    choose(&mut author, "Import a sound");
    author.type_text("../tune.mid");
    author.wait_for("cannot import");
    let tune =
        b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0c\0\x90\x3c\x7f\x60\x80\x3c\0\0\xff\x2f\0";
    daventry_host::write_file(&author.project().join("../bell.mid"), tune).unwrap();
    author.fill_in("MIDI file", "../bell.mid");
    author.wait_for("Hear its 0.5 seconds");
    author.click("Import");
    author.wait_for(": bell");
}

#[test]
fn a_game_with_no_known_ending_is_not_said_to_have_no_dead_ends() {
    let mut author = puzzle(&[(LOGIC, "return();")]);
    author.press(Key::F8);
    author.wait_for("dead ends unknown.");
    author.click_part("until the ending is known");
    author.expect("Text of daventry.toml");
}
