use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use daventry_player::{Intent, MemoryStore, Panel, Store};
use daventry_storage::{Library, Location, Response};

const DAY: u64 = 24 * 3_600_000;

fn files_of(probe: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../conformance").join(probe).join("game");
    let files = fs::read_dir(folder).unwrap().flatten();
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
}

/// Two games in folders, two more in one zip, and a zip of something else.
fn collection(shop: &Path) -> PathBuf {
    for (folder, probe) in
        [("2016 Build/Quest 1", "keys-walk"), ("2016 Build/Quest 2/data", "keys-menu")]
    {
        for (name, data) in files_of(probe) {
            daventry_host::write_file(&shop.join(folder).join(name), &data).unwrap();
        }
    }
    let mut zip = zip::ZipWriter::new(fs::File::create(shop.join("extras.zip")).unwrap());
    for (folder, probe) in [("Fills", "picture-fills"), ("Walk", "keys-walk")] {
        for (name, data) in files_of(probe) {
            zip.start_file(format!("{folder}/{name}"), zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(&data).unwrap();
        }
    }
    zip.finish().unwrap();
    fs::write(shop.join("manuals.zip"), "not even a zip").unwrap();
    shop.into()
}

fn titles(panel: &Panel) -> Vec<&str> {
    panel.rows[1..].iter().map(|row| &row.text[..]).collect()
}

#[test]
fn every_game_of_a_collection_is_found_once_and_can_be_opened() {
    let (shop, mut library) =
        (tempfile::tempdir().unwrap(), Library::new(Rc::new(MemoryStore::default())));
    library.add(&collection(shop.path()));
    let panel = library.add_and_show(shop.path(), 0);
    assert_eq!(panel.note, "4 games were added.");
    assert_eq!(titles(&panel), ["data", "Fills", "Quest 1", "Walk"]);
    let cover = panel.rows[2].thumbnail.as_ref().unwrap();
    assert!(cover.width == 160 && cover.pixels.iter().any(|&pixel| pixel != cover.pixels[0]));

    let Response::Play(Some(place)) = library.act(Intent::Choose(2), "", 0).unwrap() else {
        panic!()
    };
    let game = std::sync::Arc::new(daventry_engine::PreparedGame::new(place.open().unwrap()));
    library.note(Some(place), &game, Some(DAY)).unwrap();
    let first = library.panel(3 * DAY).rows.swap_remove(1);
    assert_eq!((&first.text[..], &first.detail[..]), ("Fills", "PC 2.936\nPlayed 2 days ago"));

    let Response::Show(panel) = library.act(Intent::Remove(1), "", 0).unwrap() else { panic!() };
    assert_eq!(titles(&panel), ["data", "Quest 1", "Walk"]);
    assert!(shop.path().join("extras.zip").exists());
}

#[test]
fn a_game_is_renamed_for_good_and_twins_are_told_apart() {
    let (shop, store) = (tempfile::tempdir().unwrap(), Rc::new(MemoryStore::default()));
    let mut library = Library::new(store.clone());
    assert!(!library.holds_games());
    library.add_and_show(&collection(shop.path()), 0);
    let mut rename = |row, name| {
        library.act(Intent::Options(row), "", 0).unwrap();
        library.act(Intent::Choose(0), "", 0).unwrap();
        let Ok(Response::Show(panel)) = library.act(Intent::Choose(0), name, 0) else { panic!() };
        panel
    };
    let panel = rename(1, " Walk ");
    assert_eq!(titles(&panel), ["Fills", "Quest 1", "Walk", "Walk"]);
    assert_eq!(panel.rows[panel.selected].detail, "PC 2.936, data\nNot played yet");

    let mut later = Library::new(store);
    assert!(later.holds_games());
    assert_eq!(titles(&later.add_and_show(shop.path(), 0)), titles(&panel));
    assert_eq!(titles(&rename(panel.selected, ""))[0], "data");
}

#[test]
fn a_game_without_its_volume_is_not_added() {
    let shop = tempfile::tempdir().unwrap();
    for (name, data) in files_of("keys-walk").filter(|file| file.0 != "VOL.0") {
        fs::write(shop.path().join(name), data).unwrap();
    }
    let (added, problems) = Library::new(Rc::new(MemoryStore::default())).add(shop.path());
    assert!(added.is_empty() && problems[0].contains("VOL.0"), "{problems:?}");
}

#[test]
fn what_is_no_game_is_named() {
    let (shop, mut library) =
        (tempfile::tempdir().unwrap(), Library::new(Rc::new(MemoryStore::default())));
    fs::write(shop.path().join("RESOURCE.MAP"), "").unwrap();
    assert!(library.add_and_show(shop.path(), 0).note.contains("an SCI game"));
}

#[test]
fn released_formats_still_open() {
    let store = Rc::new(MemoryStore::default());
    let card =
        r#"{"format": 1, "place": {"path": "/no/moat.zip"}, "title": "Moat", "last_played": 5}"#;
    store.write("library/1.json", card.as_bytes()).unwrap();
    store.write("library/2.json", card.replace(": 1,", ": 3,").as_bytes()).unwrap();
    let renamed =
        r#"{"format": 2, "place": null, "title": "Fen", "name": "Bog", "edition": "Amiga"}"#;
    store.write("library/3.json", renamed.as_bytes()).unwrap();
    let mut library = Library::new(store);
    let panel = library.panel(0);
    assert_eq!(titles(&panel), ["Moat", "Bog"]);
    assert_eq!(
        [1, 2].map(|row| &panel.rows[row].detail[..]),
        ["Moved or deleted", "Amiga\nNot played yet"]
    );
    assert_eq!(panel.note, "library/2.json cannot be read: it needs a newer Daventry");
    let moat = Location::at(Path::new("/no/moat.zip"));
    assert_eq!(library.act(Intent::Choose(1), "", 0).unwrap(), Response::Play(Some(moat)));
}
