//! `daventry check` and `daventry lsp`, as a user and an editor run them.

use std::fs::File;

use serde_json::json;

use crate::{Ended, Scratch, command};

/// A new project, with this as logic 2.
fn project(text: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.run("new .", 0);
    scratch.write("logics/002.lgc", format!("{text}\nreturn();"));
    scratch
}

#[test]
fn errors_fail_and_warnings_fail_only_when_strict() {
    let folder = project("if (f50) { new.room(3); }");
    let expected = "\
logics/002.lgc:1:5: warning: f50 is tested, but nothing sets it [flag-never-set]
logics/002.lgc:1:12: error: there is no room 3: the game has no logic 3 [absent-room]
1 error, 1 warning
";
    assert_eq!(folder.attempt("check").stdout, expected);
    assert_eq!(folder.run("check", 1), expected);
    folder.run("check --allow absent-room", 0);
    folder.run("check --allow absent-room --strict", 1);
    let all_allowed = folder.run("check --strict --allow absent-room,flag-never-set", 0);
    assert_eq!(all_allowed, "nothing found; 2 allowed\n");
    folder.run("check --allow absent-rooms", 2);
    assert!(folder.run("check --rules", 0).starts_with("absent-room"));
}

#[test]
fn a_build_inside_a_project_is_checked_as_a_game() {
    let folder = project("v40 = 1; call(3);");
    folder.run("build -o out", 0);
    let finding = |line| {
        let report = folder.attempt(line).json();
        let keys = ["rule", "severity", "file", "line", "column", "logic", "offset"];
        json!(keys.map(|key| &report["findings"][0][key]))
    };
    let in_source = json!(["absent-logic", "error", "logics/002.lgc", 1, 10, 2, 3]);
    assert_eq!(finding("check views/000-hero.view --json"), in_source);
    assert_eq!(
        finding("check out --json"),
        json!(["absent-logic", "error", null, null, null, 2, 3])
    );
}

#[test]
fn the_builds_own_warnings_count() {
    let ended = project("v40 = -1;").attempt("check --strict");
    ended.complains(1, "-1 is stored as 255");
    assert_eq!(ended.stdout, "0 errors, 1 warning\n");
}

#[test]
fn a_project_that_does_not_build_shows_why() {
    let ended = project("set(lost);").attempt("check");
    ended.complains(1, "unknown name `lost`");
    assert!(ended.stdout.is_empty() && ended.stderr.contains("it was not checked"));
}

#[test]
fn the_language_server_speaks_on_standard_streams() {
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {}}),
        json!({"id": 2, "method": "shutdown"}),
        json!({"method": "exit"}),
    ];
    let framed = messages.map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len()));
    let serve = |arguments: &[&str], input: &str| {
        let scratch = Scratch::empty();
        scratch.write("input", input);
        Ended::of(command().args(arguments).stdin(File::open(scratch.path("input")).unwrap()))
    };
    let Ended { status, stdout, .. } = serve(&["lsp", "--stdio"], &framed.concat());
    assert!(status == 0 && stdout.contains("\"hoverProvider\":true"), "{stdout}");
    assert_eq!(serve(&["lsp"], &framed[0]).status, 1);
}
