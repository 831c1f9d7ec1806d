//! Follows the tutorial and the cookbook as a reader would. A `console` block is run, a `diff` block changes
//! the file named last before it, and any other block becomes that file.

use std::path::{Path, PathBuf};

use super::{Ended, Scratch, command};

#[test]
fn the_tutorial_ends_in_a_game_that_can_be_won() {
    let won = ["room 2, score 15 of 15"];
    follow("tutorial.md").expect("run goat/build --strict --script goat/tests/win.play", 0, &won);
}

#[test]
fn the_cookbook_uses_every_recipe_and_its_tests_pass() {
    let scratch = follow("cookbook.md");
    let logics = ["000-main", "001-orchard", "002-title", "003-pond"];
    let text = logics.map(|name| scratch.read(&format!("farm/logics/{name}.lgc"))).concat();
    let files = daventry_workspace::new_project("farm");
    for recipe in files.keys().filter(|path| path.starts_with("recipes/")) {
        assert!(text.contains(recipe), "{recipe}");
    }
}

fn follow(page: &str) -> Scratch {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let scratch = Scratch::new();
    let mut folder = PathBuf::new();
    for [prose, block] in page.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let file = || folder.join(prose.rsplit('`').nth(1).unwrap()).display().to_string();
        match language {
            "console" => run_commands(&scratch, &mut folder, text),
            "diff" => scratch.edit(&file(), &side(text, '+'), &side(text, '-')),
            _ => scratch.write(&file(), text),
        }
    }
    scratch
}

/// A diff's lines without those of the other side.
fn side(diff: &str, other: char) -> String {
    let lines = diff.lines().filter(|line| !line.starts_with(other));
    lines.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]).collect()
}

fn run_commands(scratch: &Scratch, folder: &mut PathBuf, block: &str) {
    for step in block.split("$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap();
        let words = line.split('"').enumerate().flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        match words.collect::<Vec<_>>().as_slice() {
            ["cd", inner] => folder.push(inner),
            ["daventry", arguments @ ..] => {
                let ran = Ended::of(
                    command().args(arguments).current_dir(scratch.0.path().join(&folder)),
                );
                let said = ran.said();
                assert_eq!(ran.status, i32::from(shown.starts_with("error")), "{line}: {said}");
                assert!(said.contains(shown), "{line}: {said}");
                assert!(!said.contains("warning"), "{line}: {said}");
            }
            _ => panic!("the tutorial has an unknown command: {line}"),
        }
    }
}
