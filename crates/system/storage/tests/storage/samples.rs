//! Data folders as each version wrote them, with the bundled game.

use std::path::Path;
use std::rc::Rc;

use daventry_player::{Command, Event, Intent, Player, Session, Store};
use daventry_storage::{DiskStore, Library};
use tempfile::TempDir;

fn files(store: &dyn Store, folder: &str) -> Vec<(String, Vec<u8>)> {
    let within = |key: String| match store.read(&key) {
        Ok(file) => vec![(key, file)],
        Err(_) => files(store, &key),
    };
    store.list(folder).unwrap().into_iter().flat_map(within).collect()
}

/// At the question whether to continue, in a copy of the sample.
fn open(sample: &str) -> (Session, Rc<DiskStore>, TempDir) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let home = tempfile::tempdir().unwrap();
    let store = Rc::new(DiskStore::new(home.path()));
    for (key, file) in files(&DiskStore::new(&samples.join(sample)), "") {
        store.write(&key, &file).unwrap();
    }
    let mut session =
        Session::new(Player::new(daventry_bundled::game().unwrap(), 1), store.clone());
    session.offer_to_resume(0);
    assert!(
        !session.take_events().iter().any(|it| matches!(it, Event::Warning(_) | Event::Notice(_)))
    );
    (session, store, home)
}

fn rows(session: &Session) -> Vec<String> {
    let rows = session.panel().unwrap().rows.iter();
    rows.map(|row| format!("{}: {}", row.text, row.detail.lines().next().unwrap_or(""))).collect()
}

#[test]
fn the_data_folder_of_the_first_release_opens_whole_and_stays_as_it_is() {
    let (mut session, store, _home) = open("0.1.0");
    let before = files(&*store, "");
    assert_eq!(Library::new(store.clone()).panel(0).rows[1].text, "The Borrowed Light");
    session.act(Intent::Choose(2));
    let saves =
        ["Autosave", "Quick save", "Autosave"].map(|it| format!("{it}: Room 2, score 0 of 100"));
    assert_eq!(rows(&session)[1..], saves);
    session.act(Intent::Close);
    session.act(Intent::Choose(0));
    session.command(Command::Pause);
    session.command(Command::Pause);
    (0..100).for_each(|_| session.advance(0));
    assert_eq!(session.timeline().unwrap().now, 150, "the speed is set to 150%");
    session.autosave();

    let after = files(&*store, "");
    assert!(before.iter().all(|file| after.contains(file)));
    assert!(after.iter().any(|(key, _)| key.ends_with(".log")));
}

#[test]
fn a_playthrough_of_format_1_opens() {
    let (mut session, _, _home) = open("playthroughs-1");
    let score = |session: &Session| session.machine().vars()[3];
    session.act(Intent::Choose(0));
    assert!(score(&session) > 0);
    session.command(Command::UndoCommand);
    assert_eq!((score(&session), session.timeline().unwrap().start), (0, 0));
}
