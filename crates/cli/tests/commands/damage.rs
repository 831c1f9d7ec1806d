//! What counts as damage to a game, and what the commands make of it.

use std::fs;

use crate::Scratch;

fn problems(scratch: &Scratch) -> Vec<String> {
    daventry_host::open(&scratch.path("out"), None).unwrap().problems()
}

#[test]
fn a_file_that_is_cut_anywhere_is_a_problem() {
    let scratch = Scratch::new();
    scratch.run("build game -o out", 0);
    for name in ["WORDS.TOK", "OBJECT", "VIEWDIR"] {
        let path = scratch.path("out").join(name);
        let whole = fs::read(&path).unwrap();
        let words = Vec::from_iter(daventry_formats::words::stored_words(&whole));
        // Nothing shows a cut between entries, or between words that no index comes after.
        let is_seamless = |length: usize| match name {
            "WORDS.TOK" => words.iter().any(|it| {
                it.word.text[..1] == words[words.len() - 1].word.text[..1] && it.bytes.end == length
            }),
            "VIEWDIR" => length.is_multiple_of(3),
            _ => false,
        };
        for length in (0..whole.len()).filter(|&length| !is_seamless(length)) {
            fs::write(&path, &whole[..length]).unwrap();
            let found = problems(&scratch);
            assert!(found.iter().any(|it| it.starts_with(name)), "{name} at {length}: {found:?}");
        }
        fs::write(&path, whole).unwrap();
        assert_eq!(problems(&scratch), [""; 0]);
    }
}

#[test]
fn an_output_that_lacks_something_is_a_failure() {
    let scratch = Scratch::new();
    scratch.run("build game -o out", 0);
    scratch.run("translate export out -o a.po", 0);
    for name in ["player.js", "player.wasm.gz", "worker.js", "worker.wasm.gz"] {
        scratch.write(&format!("player/{name}"), "a stand-in");
    }
    scratch.run("web out -o a.zip", 0);
    fs::remove_file(scratch.path("out/VIEWDIR")).unwrap();
    scratch.expect("web out -o a.zip", 1, &["VIEWDIR is missing", "wrote a.zip"]);
    scratch.run("export out -o art --only pictures,items", 0);
    scratch.expect("export out -o art --only views", 1, &["VIEWDIR is missing"]);
    scratch.expect("translate build out a.po -o translated", 1, &["VIEWDIR is missing"]);
    let items = scratch.bytes("out/OBJECT");
    fs::write(scratch.path("out/OBJECT"), &items[..items.len() - 2]).unwrap();
    scratch.expect("export out -o art --only items", 1, &["OBJECT is cut short"]);
}

#[test]
fn an_entry_that_leads_nowhere_is_damage_only_if_a_logic_can_use_it() {
    let scratch = Scratch::new();
    for (code, is_used) in [
        ("", false),
        ("load.view(3); load.sound(2); v200 = 2;", false),
        ("v200 = 2; v201 = 1; load.view.v(v201);", false),
        ("v200 = v201; v200 += 3; show.obj.v(v200);", false),
        ("load.view(2);", true),
        ("load.view.v(v200); v200 = v201; v201 = 2;", true),
        ("v200 = 1; v200++; load.view.v(v200);", true),
        ("random(1, 2, v200); load.view.v(v200);", true),
    ] {
        scratch.write("game/logics/050.lgc", format!("{code} return();"));
        scratch.run("build game -o out", 0);
        let views = scratch.bytes("out/VIEWDIR");
        // In a volume that is missing, past the end of one, and in the middle of a record.
        for entry in [[0x60, 0, 0], [0x0F, 0, 0], [0, 0, 1]] {
            fs::write(scratch.path("out/VIEWDIR"), [&views[..], &entry].concat()).unwrap();
            assert_eq!(problems(&scratch).len(), usize::from(is_used), "{code} {entry:?}");
        }
    }
}

#[test]
fn a_rooms_picture_is_of_use_only_if_a_logic_leads_to_the_room() {
    let scratch = Scratch::new();
    scratch.write("game/logics/002.lgc", "load.pic(currentRoom); return();");
    for (code, is_used) in [
        ("call(2);", false),
        ("v200 = 2; get.num(\"Room?\", v200); new.room.v(v200);", false),
        ("new.room(2);", true),
        ("v200 = 2; new.room.v(v200);", true),
    ] {
        scratch.write("game/logics/050.lgc", format!("{code} return();"));
        scratch.run("build game -o out", 0);
        let pictures = scratch.bytes("out/PICDIR");
        fs::write(scratch.path("out/PICDIR"), [&pictures[..], &[0x60, 0, 0]].concat()).unwrap();
        assert_eq!(problems(&scratch).len(), usize::from(is_used), "{code}");
    }
}
