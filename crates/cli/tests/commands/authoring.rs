use std::fs;
use std::io::Write;

use super::Scratch;

const ROOM: &str = "game/logics/001-orchard.lgc";

#[test]
fn a_new_game_is_tidy_and_can_be_won_in_either_container() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("fmt --check game", 0), "");
    assert_eq!(scratch.run("test game --strict", 0), "ok    game/tests/win.play\n1 test passed\n");
    for container in ["v3", "v2"] {
        scratch.run(&format!("build game -o out --container {container}"), 0);
        scratch.expect("info out", 0, &[&format!("container   {container}")]);
        scratch.expect("run out --script game/tests/win.play", 0, &["score 5 of 5"]);
    }
}

#[test]
fn a_new_game_saves_and_restores_through_its_menu() {
    let scratch = Scratch::new();
    let save = "until room 1\nkey escape\nwait 1s\nkey down\nkey enter\nwait 1s\n\
        key enter\ntype start\nkey enter\nwait 1s\n";
    let restore = "until message won\nkey enter\nkey f7\nwait 1s\nkey enter\nwait 1s\nkey enter\n\
        until score 0 within 5s\n";
    let script = format!("{save}{}{restore}", scratch.read("game/tests/win.play"));
    scratch.write("game/tests/saving.play", &script);
    scratch.expect("test game/tests/saving.play", 0, &["1 test passed"]);
}

#[test]
fn a_project_is_a_game_by_any_path() {
    let scratch = Scratch::new();
    let mut zip = zip::ZipWriter::new(fs::File::create(scratch.path("game/source.zip")).unwrap());
    for (name, data) in daventry_workspace::new_project("game") {
        zip.start_file(format!("main/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&data).unwrap();
    }
    zip.finish().unwrap();
    let clean = scratch.run("info game", 0);
    for path in [".", "game/daventry.toml", "game/views", ROOM, "game/source.zip"] {
        assert_eq!(scratch.run(&format!("info {path}"), 0), clean, "{path}");
    }
    scratch.run("build game -o game/build", 0);
    scratch.edit("game/daventry.toml", "title = \"game\"", "title = \"Edited\"");
    scratch.expect("info game/words.txt", 0, &["Edited"]);
    assert_eq!(scratch.run("info game/build", 0), clean);
}

#[test]
fn one_run_names_every_error_and_leaves_the_last_build() {
    let scratch = Scratch::new();
    scratch.run("build game -o out", 0);
    let volume = scratch.bytes("out/VOL.0");
    scratch.write("game/logics/002.lgc", "\nnew.room(logic.orchid);");
    scratch.write("game/pictures/002.pic", "\n\ncolour rde");
    scratch.write("game/sounds/002.snd", "H4 10");
    scratch.write("game/sounds/300.snd", "");
    scratch.write("game/views/1-twin.view", "loop");
    let wanted = [
        "game/logics/002.lgc:2:",
        "game/pictures/002.pic:3:8",
        "did you mean `red`?",
        "game/sounds/002.snd:1:1",
        "game/sounds/300.snd: a sound's name must begin with its number",
        "game/views/001-apple.view and game/views/1-twin.view are both view 1",
    ];
    scratch.expect("build game -o out", 1, &wanted);
    scratch.expect("info game", 1, &wanted);
    assert_eq!(scratch.bytes("out/VOL.0"), volume);
}

#[test]
fn an_unpacked_game_builds_the_same_files() {
    let scratch = Scratch::new();
    scratch.run("build game -o first", 0);
    scratch.run("unpack first -o again", 0);
    scratch.run("fmt --check again", 0);
    scratch.run("build again -o second", 0);
    for entry in fs::read_dir(scratch.path("first")).unwrap().map(Result::unwrap) {
        let second = scratch.path("second").join(entry.file_name());
        assert_eq!(fs::read(entry.path()).unwrap(), fs::read(&second).unwrap(), "{second:?}");
    }
}

#[test]
fn unpacking_a_damaged_game_writes_the_rest_and_fails() {
    let scratch = Scratch::new();
    scratch.run("build game -o out", 0);
    fs::write(scratch.path("out/SNDDIR"), [0xFF, 0xFF, 0xFF, 0x30, 0, 0]).unwrap();
    scratch.expect("unpack out -o again", 1, &["VOL.3 is missing"]);
    scratch.run("build again -o rebuilt", 0);
}

#[test]
fn a_failed_test_shows_the_step_the_messages_and_the_screen() {
    let scratch = Scratch::new();
    scratch.edit(ROOM, "currentScore += 3", "currentScore += 2");
    let wanted = ["FAIL", "expect score 5", "> get apple", "You pick up", "win.failed.png"];
    scratch.expect("test game", 1, &wanted);
    let screenshot = scratch.path("game/tests/win.failed.png");
    assert!(fs::read(&screenshot).unwrap().starts_with(b"\x89PNG"));
    scratch.edit("game/tests/win.play", "score 5", "score 4");
    scratch.run("test game", 0);
    assert!(!screenshot.exists());
}

#[test]
fn a_fault_or_a_lack_of_tests_is_a_failure() {
    let scratch = Scratch::new();
    scratch.write("game/tests/win.play", "wait 1s");
    scratch.edit(ROOM, "show.pic();", "call(77);");
    scratch.expect("test game", 1, &["the game stopped", "logic 77"]);
    fs::remove_file(scratch.path("game/tests/win.play")).unwrap();
    scratch.expect("test game", 1, &["there is no .play script in game/tests"]);
}

#[test]
fn fmt_keeps_comments_and_line_ends_and_leaves_what_it_cannot_read() {
    let scratch = Scratch::new();
    let (untidy, broken) = ("if(f1){ // why\r\nreturn( );}\r\n", "if (f1 {");
    scratch.write(ROOM, untidy);
    scratch.expect("fmt --check game", 1, &[ROOM]);
    scratch.run("fmt game/logics/names.lgh", 0);
    assert_eq!(scratch.read(ROOM), untidy);
    scratch.write("game/logics/002.lgc", broken);
    scratch.expect("fmt game", 1, &["game/logics/002.lgc:1:"]);
    assert_eq!(scratch.read(ROOM), "if (f1) { // why\r\n  return();\r\n}\r\n");
    assert_eq!(scratch.read("game/logics/002.lgc"), broken);
}

#[test]
fn fmt_takes_a_logic_outside_any_project() {
    let scratch = Scratch::new();
    scratch.write("alone.lgc", "return( ) ;");
    scratch.run("fmt alone.lgc", 0);
    assert_eq!(scratch.read("alone.lgc"), "return();\n");
}

#[test]
fn another_tools_broken_source_gives_way_to_its_built_game() {
    let scratch = Scratch::new();
    scratch.run("build game -o theirs", 0);
    scratch.write("theirs/src/logic0.txt", "no such command();");
    scratch.expect("info theirs", 0, &["the sources do not build", "logic0.txt:1:"]);
    scratch.expect("check theirs", 1, &["logic0.txt:1:"]);
    scratch.run("info theirs/VOL.0", 0);
}

#[test]
fn a_misnamed_logic_is_reported_and_logic_0_is_needed() {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("game/logics/room5.lgc"), "return();").unwrap();
    scratch.expect("build game -o built", 0, &["room5.lgc is not used"]);
    std::fs::remove_dir_all(scratch.path("game/logics")).unwrap();
    scratch.expect("build game -o built", 1, &["there is no logic 0"]);
}
