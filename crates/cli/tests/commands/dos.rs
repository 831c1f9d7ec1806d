//! `daventry dos`, on a save that Sierra's interpreter made of one of our games.

use std::fs;

use crate::{Scratch, daventry};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../play/player/tests/dos_saves");

/// With `SG.1`, and its game in `GAME`.
fn folder() -> Scratch {
    let scratch = Scratch::empty();
    fs::copy(format!("{SAMPLES}/SG.1"), scratch.path("SG.1")).unwrap();
    assert_eq!(
        daventry(&[&"build", &format!("{SAMPLES}/game"), &"-o", &scratch.path("GAME")]).status,
        0
    );
    scratch
}

#[test]
fn a_save_goes_there_and_back_and_plays_on() {
    let folder = folder();
    let wrote = |name| format!("wrote {name}: room 1, score 5 of 20\n");
    assert_eq!(folder.run("dos import GAME SG.1 -o a.save", 0), wrote("a.save"));
    assert_eq!(folder.run("dos export GAME a.save -o sg.12 --description Moat", 0), wrote("sg.12"));
    assert!(folder.bytes("sg.12").starts_with(b"Moat\0"));
    for save in ["SG.1", "a.save", "sg.12"] {
        let line = format!("run GAME --restore {save} --seconds 3 --log log");
        folder.run(&line, 0);
        assert_eq!(
            folder.bytes("log"),
            fs::read(format!("{SAMPLES}/restored.log")).unwrap(),
            "{save}"
        );
    }
    folder.expect("dos export GAME a.save -o SG.13", 0, &["only under the names SG.1 to SG.12"]);
}

#[test]
fn a_refusal_names_its_cause_and_loses_nothing() {
    let folder = folder();
    let error = |message| format!("error: {message}\n");
    let original = folder.bytes("SG.1");
    folder.run("run GAME --restore SG.1 --seconds 3 --save end", 0);
    folder.run("run GAME --restore SG.1 --save start", 0);
    folder.expect("dos export GAME start -o SG.1", 1, &["SG.1 exists", "--force"]);
    assert_eq!(
        folder.run("dos export GAME end -o SG.1 --force", 1),
        error("cannot export end: the game has ended")
    );
    assert_eq!(folder.bytes("SG.1"), original);

    assert_eq!(
        folder.run("dos import GAME end -o new", 1),
        error("cannot import end: it is not a save of Sierra's DOS interpreter")
    );
    folder.write("SG.2", &original[..100]);
    assert_eq!(
        folder.run("dos import GAME SG.2 -o new", 1),
        error("cannot restore SG.2: it is cut short in its variables")
    );
    assert!(!folder.path("new").exists());
}
