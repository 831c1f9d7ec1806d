//! What a script may do in a project, on the game that a new project starts as.

use std::fs;

use daventry_host::{Outputs, Project, write_file};
use daventry_testing::TestRunner;

const SHAKEN: &str = "seed 5\nwalk 50 128\ndo shake tree\nstate shaken\nexpect score 99\n";

/// Why `tests/t.play` fails, with steps that are separated by semicolons. A logic's text is put
/// in front of what it had.
fn failure_with(files: &[(&str, &str)], steps: &str) -> Option<String> {
    let scratch = tempfile::tempdir().unwrap();
    for (path, data) in daventry_workspace::new_project("Orchard") {
        write_file(&scratch.path().join(path), &data).unwrap();
    }
    for (path, text) in files.iter().chain(&[("tests/t.play", &*steps.replace("; ", "\n"))]) {
        let path = scratch.path().join(path);
        let text = format!("{text}\n{}", fs::read_to_string(&path).unwrap_or_default());
        write_file(&path, text.as_bytes()).unwrap();
    }
    let build = Project::at(scratch.path()).unwrap().build().unwrap();
    let mut runner = TestRunner::new(&build, Outputs::new("test", false)).unwrap();
    let result = runner.run(&scratch.path().join("tests/t.play")).unwrap();
    result.failure.map(|failure| failure.message)
}

fn failure(steps: &str) -> Option<String> {
    failure_with(&[("tests/shaken.play", SHAKEN)], steps)
}

#[test]
fn names_stand_for_their_numbers() {
    let steps = "until room logic.orchard; expect flag appleFell clear; expect var egoDir STOPPED";
    assert_eq!(failure(steps), None);
    let unmet = failure("wait 1s; expect flag appleFell").unwrap();
    assert_eq!(unmet, "line 2: `expect flag appleFell` failed: f30 is clear");
}

#[test]
fn a_name_that_cannot_serve_is_refused_with_the_cause() {
    let refusal = |steps| failure(steps).unwrap();
    assert_eq!(refusal("expect flag pearFell"), "line 1: no logic knows the name `pearFell`");
    assert_eq!(refusal("expect var appleFell 1"), "line 1: `appleFell` is not a variable");
    let files = [
        ("logics/001-orchard.lgc", "#define done f200"),
        ("logics/091-replies.lgc", "#define done f201"),
    ];
    let refusal = failure_with(&files, "expect flag done").unwrap();
    assert!(refusal.contains("logics/001-orchard.lgc and logics/091-replies.lgc"), "{refusal}");
}

#[test]
fn do_closes_every_window_of_the_reply_and_keeps_their_text() {
    let talk = r#"if (said("help")) { print("One."); print("Two."); status(); print("Three."); }"#;
    let files = [("logics/001-orchard.lgc", talk)];
    let steps = "type look; until window; do help; expect message one; expect message three; \
        expect not message orchard; expect control; do look; expect not message three";
    assert_eq!(failure_with(&files, steps), None);
}

#[test]
fn do_leaves_a_question_open_and_fails_where_nothing_can_be_typed() {
    assert_eq!(failure("do quit; expect window; key enter; expect quit"), None);
    let unmet = failure("do quit; do look").unwrap();
    assert_eq!(unmet, "line 2: `do look` failed: the game does not take commands");
}

#[test]
fn a_test_starts_from_the_state_that_another_names() {
    assert_eq!(failure("start shaken; expect score 2; do get apple; expect has apple"), None);
    let fed = ("tests/more/fed.play", "start shaken\ndo get apple\nstate fed");
    assert_eq!(failure_with(&[("tests/a.play", SHAKEN), fed], "start fed; expect has apple"), None);
}

#[test]
fn a_state_that_is_not_reached_is_reported_in_both_files() {
    let unmet = failure_with(&[("tests/a.play", "wait 1s\nexpect room 9\nstate far")], "start far");
    let expected = "line 1: `start far` failed: tests/a.play, line 2: `expect room 9` failed: \
        the room is 1";
    assert_eq!(unmet.unwrap(), expected);
}

#[test]
fn states_that_are_absent_doubled_or_circular_are_refused() {
    let has = |failure: Option<String>, cause| assert!(failure.unwrap().contains(cause), "{cause}");
    has(failure("start shook"), "no test has the line `state shook`; there are shaken");
    has(failure("start shaken; state shaken"), "stands twice");
    has(failure("start here; state here"), "starts from itself");
    has(failure("wait 1s; start shaken"), "must be the first step");
    has(failure("start shaken; seed 3"), "must be the first step");
}

#[test]
fn set_takes_a_short_cut() {
    let room = ("logics/002-lane.lgc", "if (newRoom) { print(\"A lane.\"); } return();");
    let steps = "set flag appleFell; set has apple; set ego 50 128; set score 1; do shake tree; \
        expect message only leaves; do get apple; expect message already; expect score 1; \
        set not has apple; expect not has apple; set room logic.lane; expect message a lane";
    assert_eq!(failure_with(&[room], steps), None);
    assert!(failure("set has pear").unwrap().ends_with("the game has no item \"pear\""));
}

#[test]
fn a_test_fails_where_sierras_interpreter_would_stop() {
    let files = [("logics/001-orchard.lgc", "if (said(\"help\")) { sound(sound.chime, f200); }")];
    assert!(failure_with(&files, "do help").unwrap().starts_with("the game stopped: "));
}
