#![expect(clippy::disallowed_methods, reason = "these tests edit files as an author would")]

use std::fs;
use std::time::Duration;

use daventry_debug::{Debugger, Program};
use daventry_host::{Outputs, Project, Watcher};
use daventry_workspace::BuildError;
use tempfile::TempDir;

use crate::{Debugged, ROOM, Sources, run, say};

fn watch(folder: &TempDir) -> Watcher<Program> {
    Watcher::new(Project::around(folder.path()).unwrap().with_short_names(), Program::load).unwrap()
}

/// A busy machine may show a file that is half written, so earlier outcomes are passed over.
fn until<T>(
    watcher: &Watcher<Program>,
    wanted: impl Fn(Result<Program, BuildError>) -> Option<T>,
) -> T {
    std::iter::from_fn(|| watcher.wait(Duration::from_secs(60))).find_map(wanted).unwrap()
}

fn until_built(watcher: &Watcher<Program>, path: &str, text: &str) -> Program {
    until(watcher, |outcome| outcome.ok().filter(|build| build.source(path) == Some(text)))
}

#[test]
fn an_error_is_reported_and_its_mending_is_built() {
    let folder = tempfile::tempdir().unwrap();
    let sources = Sources::template();
    Outputs::default().write_project(folder.path(), &sources.0).unwrap();
    let watcher = watch(&folder);
    let mut debugger = Debugger::new(until(&watcher, Result::ok), 1);
    run(&mut debugger, 12);

    let broken = sources.clone().replacing(ROOM, "show.pic();", "show.pik();");
    fs::write(folder.path().join(ROOM), broken.text(ROOM)).unwrap();
    let error = until(&watcher, Result::err).errors().next().unwrap().summary();
    assert!(error.contains(&format!("orchard.lgc:{}", broken.place(ROOM, "pik").line)), "{error}");
    assert!(watcher.changed_paths().contains(&ROOM.to_owned()));

    // As editors save: the old file goes first.
    let mended = sources.replacing(ROOM, "It shakes so much that", "Somehow");
    fs::rename(folder.path().join(ROOM), folder.path().join(".old")).unwrap();
    fs::write(folder.path().join(ROOM), mended.text(ROOM)).unwrap();
    debugger.reload(until_built(&watcher, ROOM, mended.text(ROOM)));
    assert_eq!(say(&mut debugger, "climb tree"), ["Somehow you think better of it."]);
}

#[test]
fn a_winagi_project_is_watched_and_mapped() {
    let folder = tempfile::tempdir().unwrap();
    Outputs::default().write_game(folder.path(), &Sources::template().files()).unwrap();
    let wag =
        "[General]\r\nWinAGIVersion = 2.3\r\nResDir = src\r\n[Logic91]\r\nID = lgc.Replies\r\n";
    fs::write(folder.path().join("game.wag"), wag).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    let watcher = watch(&folder);
    let mut debugger = Debugger::new(until(&watcher, Result::ok), 1);
    run(&mut debugger, 12);

    let (path, text) = ("src/lgc.Replies.lgc", "[ A comment.\nprint(\"Eh?\");\nreturn();");
    fs::write(folder.path().join(path), text).unwrap();
    debugger.reload(until_built(&watcher, path, text));
    assert_eq!(say(&mut debugger, "eat"), ["Eh?"]);
    let stack = debugger.call_stack().into_iter().map(|call| call.place.map(|it| it.to_string()));
    assert_eq!(stack.collect::<Vec<_>>(), [Some(format!("{path}:2")), None]);
}
