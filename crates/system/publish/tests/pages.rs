//! What the pages hold. That they play is tested in Chromium, by `crates/web/check`.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use base64::prelude::*;
use daventry_loader::{Archive, Files, Identity, MemoryFiles, load};
use daventry_publish::{GameFiles, WebPlayer};
use flate2::read::GzDecoder;
use tempfile::TempDir;

/// A copy of a probe in a folder of this name, with a stand-in for the player beside it.
fn prepare(name: &str) -> (TempDir, WebPlayer) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join(name);
    fs::create_dir(&folder).unwrap();
    let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../conformance/keys-walk/game");
    for entry in fs::read_dir(probe).unwrap().flatten() {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    for file in ["player.js", "player.wasm.gz", "worker.js", "worker.wasm.gz"] {
        fs::write(scratch.path().join(file), format!("/* {file} */")).unwrap();
    }
    let player = WebPlayer::read(scratch.path()).unwrap();
    (scratch, player)
}

fn game_in(page: &str) -> MemoryFiles {
    let file = |element: &str| {
        let (name, text) = element.split_once('<').unwrap().0.split_once("\">").unwrap();
        let mut data = Vec::new();
        GzDecoder::new(&BASE64_STANDARD.decode(text).unwrap()[..]).read_to_end(&mut data).unwrap();
        (name.to_owned(), data)
    };
    page.split(" data-file=\"").skip(1).map(file).collect()
}

#[test]
fn a_page_holds_the_same_game_and_nothing_that_lay_beside_it() {
    let (scratch, player) = prepare("Moat");
    let folder = scratch.path().join("Moat");
    fs::write(folder.join("AGIDATA.OVL"), "Adventure Game Interpreter\n      Version 2.440")
        .unwrap();
    fs::write(folder.join("diary.txt"), "private").unwrap();

    let mut files = game_in(&GameFiles::open(&folder, None).unwrap().page(&player));

    let names = "DAVENTRY.INF LOGDIR OBJECT PICDIR SNDDIR VIEWDIR VOL.0 WORDS.TOK";
    assert_eq!(files.names().join(" "), names);
    let game = load(&mut files, "", None).unwrap();
    assert_eq!((&game.title[..], game.profile.name), ("Moat", "2.440"));
    assert_eq!(Identity::of(&game), Identity::of(&daventry_host::open(&folder, None).unwrap()));
}

#[test]
fn a_title_stays_text() {
    let (scratch, player) = prepare("game");
    let mut game_files = GameFiles::open(scratch.path(), None).unwrap();
    game_files.title = "</title><b>%wasm% &lt;".into();
    assert!(
        game_files.page(&player).contains("<title>&lt;/title&gt;&lt;b&gt;%wasm% &amp;lt;</title>")
    );
}

#[test]
fn only_a_page_with_hints_holds_the_worker() {
    let (scratch, player) = prepare("game");
    let mut game_files = GameFiles::open(scratch.path(), None).unwrap();
    let has_worker = |page: &[u8]| String::from_utf8_lossy(page).contains("/* worker.js */");
    assert!(has_worker(game_files.page(&player).as_bytes()));
    game_files.forbidden = vec!["hints".parse().unwrap()];
    assert!(!has_worker(game_files.page(&player).as_bytes()));

    let site = daventry_publish::site(&player, None);
    assert!(!has_worker(&site["index.html"]) && has_worker(&site["worker.js"]));
}

#[test]
fn the_zip_holds_only_the_page() {
    let (scratch, player) = prepare("game");
    let game_files = GameFiles::open(scratch.path(), None).unwrap();
    let zip = game_files.itch_zip(&player);
    let page = Archive::new(Cursor::new(&zip)).unwrap().read("index.html").unwrap();
    assert_eq!(page, game_files.page(&player).as_bytes());
}
