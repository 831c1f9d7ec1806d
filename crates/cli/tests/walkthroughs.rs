//! Real games, played to their endings by the scripts in `walkthroughs/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use daventry_player::Script;

fn walkthroughs(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../walkthroughs").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> =
        paths.filter(|path| path.extension() == Some("play".as_ref())).collect();
    assert!(!scripts.is_empty());
    scripts.sort();
    scripts
}

#[test]
fn each_walkthrough_is_a_script_that_ends_in_an_expectation() {
    for path in [walkthroughs(""), walkthroughs("sierra")].concat() {
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(Script::parse(text.as_bytes()).err(), None, "{path:?}");
        assert!(text.lines().last().unwrap().starts_with("expect "), "{path:?}");
    }
}

#[test]
fn the_marks_of_points_add_up_to_each_score() {
    for path in walkthroughs("sierra") {
        let text = fs::read_to_string(&path).unwrap();
        let mut before = 0;
        for (step, mark) in text.lines().filter_map(|line| line.split_once("  # +")) {
            let score: u32 = step.split_whitespace().nth(2).unwrap().parse().unwrap();
            let gain: u32 = mark.split_whitespace().next().unwrap().parse().unwrap();
            // Points may be lost between two gains, but none are won unmarked.
            assert!(score <= before + gain, "{path:?}: {step}");
            before = score;
        }
    }
}

fn assert_all_pass(folder: &str, game_of: impl Fn(&Path) -> PathBuf, options: &[&str]) {
    let failure = |script: &PathBuf| {
        let game = game_of(script.file_stem()?.as_ref());
        let mut run = Command::new(env!("CARGO_BIN_EXE_daventry"));
        let output =
            run.arg("run").arg(game).arg("--script").arg(script).args(options).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        (!output.status.success()).then(|| format!("{}: {said}", script.display()))
    };
    let failures: Vec<_> = walkthroughs(folder).iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn each_walkthrough_reaches_its_ending() {
    let corpus = PathBuf::from(std::env::var_os("DAVENTRY_CORPUS").expect("DAVENTRY_CORPUS"));
    assert_all_pass("", |name| corpus.join("games").join(name).with_extension("zip"), &[]);
}

#[test]
#[ignore = "needs DAVENTRY_SIERRA"]
fn each_title_is_played_through_needs_sierra() {
    let games = PathBuf::from(std::env::var_os("DAVENTRY_SIERRA").expect("DAVENTRY_SIERRA"));
    assert_all_pass("sierra", |name| games.join(name), &["--strict"]);
}
