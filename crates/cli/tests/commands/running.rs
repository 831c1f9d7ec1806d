use std::fs;

use serde_json::json;

use crate::{daventry, probe};

#[test]
fn outputs_are_written_even_when_an_expectation_fails() {
    let scratch = tempfile::tempdir().unwrap();
    let [script, screen, log, transcript] =
        ["steps.play", "screen.png", "log", "out/text"].map(|name| scratch.path().join(name));
    fs::write(&script, "wait 1s\r\ntype name\r\nwait 1s\r\ntype Ann\r\nexpect room 2\r\n").unwrap();
    let game = probe("keys-typing");
    let ended = daventry(&[
        &"run",
        &game,
        &"--script",
        &script,
        &"--screenshot",
        &screen,
        &"--log",
        &log,
        &"--transcript",
        &transcript,
        &"--json",
    ]);
    ended.complains(1, "steps.play, line 5: `expect room 2` failed: the room is 1");
    assert_eq!(
        [&ended.json()["outcome"], &ended.json()["rooms_visited"]],
        [&json!("running"), &json!([0, 1])]
    );
    assert_eq!(fs::read_to_string(transcript).unwrap(), "> name\nName? \n> Ann\n");
    assert!(fs::read_to_string(log).unwrap().ends_with("name [Ann]"));
    assert!(fs::read(screen).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_save_resumes_in_another_process() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, save) = (probe("sprite-updates"), scratch.path().join("save"));
    let first = daventry(&[&"run", &game, &"--seconds=0.25", &"--save", &save, &"--json"]).json();
    let rest = daventry(&[&"run", &game, &"--seconds=0.75", &"--restore", &save, &"--json"]).json();
    let whole = daventry(&[&"run", &game, &"--seconds=1", &"--json"]).json();
    assert_eq!(rest["state_hash"], whole["state_hash"]);
    assert_ne!(first["state_hash"], whole["state_hash"]);
    assert_eq!([&first["cycles"], &rest["cycles"]], [6, 15]);

    daventry(&[&"run", &probe("picture-fills"), &"--restore", &save])
        .complains(1, "a save of another game");
}

#[test]
fn wrong_usage_is_status_2() {
    let game = probe("keys-walk");
    daventry(&[&"run", &game, &"--profile=2.5"]).complains(2, "the profiles are 2.001, 2.089, ");
    daventry(&[&"run", &game, &"--seconds=-1"]).complains(2, "number of seconds");
    assert_eq!(
        daventry(&[&"info", &game, &"--profile=2.440", &"--json"]).json()["profile"],
        "2.440"
    );
}

#[test]
fn every_subcommand_has_a_manual_page_and_is_completed() {
    let scratch = crate::Scratch::empty();
    scratch.run("--write-manuals share", 0);
    scratch.run("--write-manuals share", 0);
    assert!(scratch.read("share/man/man1/daventry.1").contains(r"daventry\-explore(1)"));
    assert!(scratch.read("share/man/man1/daventry-translate-export.1").contains(r"\-\-output"));
    assert!(scratch.read("share/zsh/site-functions/_daventry").contains("--screenshot"));

    scratch.write("share/man/man1/daventry.1", "mine");
    scratch.expect("--write-manuals share", 1, &["daventry.1"]);
    assert_eq!(scratch.read("share/man/man1/daventry.1"), "mine");
    scratch.run("--write-manuals share --force", 0);
}
