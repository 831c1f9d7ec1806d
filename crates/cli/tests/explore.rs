//! `daventry explore`, as far as files, signals and exit statuses go.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../bundled/game");

fn daventry(verb: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_daventry"));
    command.args([verb, GAME, "--json"]);
    command
}

fn explore(folder: &Path, cycles: &str) -> Output {
    daventry("explore").args(["--cycles", cycles, "-o"]).arg(folder).output().unwrap()
}

fn json_of(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn the_scripts_replay_and_a_second_report_replaces_the_first() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/report");
    let report = json_of(&explore(&folder, "5000"));
    assert!(report["cycles"].as_u64().unwrap() <= 5000);
    assert_eq!(
        serde_json::from_slice::<Value>(&fs::read(folder.join("report.json")).unwrap()).unwrap(),
        report
    );
    let rooms = report["rooms"].as_array().unwrap();
    assert!(rooms.len() > 1, "{report}");
    for found in rooms {
        let script = folder.join(found["script"].as_str().unwrap());
        let replay = json_of(&daventry("run").arg("--script").arg(script).output().unwrap());
        assert_eq!(replay["room"], found["room"]);
    }

    fs::write(folder.join("rooms/mine.play"), "wait 1s").unwrap();
    assert!(explore(&folder, "0").status.success());
    let left = Vec::from_iter(
        fs::read_dir(folder.join("rooms")).unwrap().map(|it| it.unwrap().file_name()),
    );
    assert_eq!(left, ["mine.play"]);
}

#[test]
fn a_file_that_is_not_a_reports_is_not_replaced() {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("best.play"), "mine").unwrap();
    let output = explore(scratch.path(), "100");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("best.play exists"));
    assert_eq!(fs::read(scratch.path().join("best.play")).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_findings() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("report");
    let mut command = daventry("explore");
    command.args(["--cycles", "1000000000", "-o"]).arg(&folder);
    let pipe = std::process::Stdio::piped;
    let mut child = command.stdout(pipe()).stderr(pipe()).spawn().unwrap();
    // The folder is made once the command is listening.
    while !folder.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report = json_of(&output);
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(1), &Value::Bool(true)));
    assert!(folder.join(report["rooms"][0]["script"].as_str().unwrap()).exists());
}

/// A project whose key can be eaten, with this before the line that eats it and in its settings.
fn explore_moat(comment: &str, settings: &str) -> (Output, String) {
    let scratch = tempfile::tempdir().unwrap();
    let main = "if (v0 == 0) { v10 = 1; new.room(1); }
        if (f5) {
          load.pic(v255); draw.pic(v255); show.pic(); load.view(1);
          animate.obj(o0); set.view(o0, 1); position(o0, 80, 100); draw(o0); accept.input();
        }
        call.v(v0); return();";
    let room = format!(
        r#"#define gameWon f60
        if (said("open") && has("key")) {{ set(gameWon); }}
        if (f99) {{ print("Never."); }}
        {comment}
        if (said("eat")) {{
          drop("key");
        }}
        if (said("look")) {{ new.room(9); }}
        return();"#
    );
    for (path, text) in [
        ("daventry.toml", &*format!("format = 1\n{settings}\n")),
        ("words.txt", "2: open\n3: eat\n4: look\n"),
        ("items.txt", "0 \"?\"\n1 \"key\" carried\n"),
        ("pictures/000.pic", ""),
        ("views/001.view", "loop\n  cel\n    eeee\n"),
        ("logics/000.lgc", main),
        ("logics/001.lgc", &room),
    ] {
        let path = scratch.path().join("moat").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_daventry"));
    command.args(["explore", "moat", "--json", "--cycles", "8000", "-o", "out"]);
    let output = command.current_dir(scratch.path()).output().unwrap();
    (output, fs::read_to_string(scratch.path().join("out/report.txt")).unwrap_or_default())
}

#[test]
fn a_projects_report_has_lines_and_no_offsets() {
    let (output, text) = explore_moat("", "ending.flag = 'gameWon'");
    let report = json_of(&output);
    assert_eq!(report["best"]["won"], true);
    let message = "after typing \"eat\" in room 1 (logics/001.lgc:6), \"key\" can no longer be had, \
                   and logics/001.lgc:2 needs that";
    let expected =
        serde_json::json!([{"message": message, "script": "dead-ends/1.play", "certain": true}]);
    assert_eq!(report["dead_ends"], expected);
    assert!(text.contains("never run: logics/001.lgc:3"), "{text}");
    assert!(text.contains("fault") && !text.contains("offset"), "{text}");
}

#[test]
fn a_comment_allows_a_dead_end() {
    let report = json_of(&explore_moat("// check: allow dead-end", "ending.flag = 'f60'").0);
    assert_eq!(report["dead_ends"], serde_json::json!([]));
    assert_eq!(report["allowed_dead_ends"], 1);
}

#[test]
fn an_ending_that_the_game_lacks_is_refused() {
    for (ending, cause) in [
        ("ending.flag = 'gameWin'", "no logic uses a flag called \"gameWin\""),
        ("ending.room = 7", "room 7 has no logic"),
    ] {
        let (output, _) = explore_moat("", ending);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
