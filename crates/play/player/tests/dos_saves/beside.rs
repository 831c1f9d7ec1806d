use std::rc::Rc;

use daventry_formats::Flag;
use daventry_player::{Command, Intent, MemoryStore, Player};

use super::*;

/// Logic 0 sets it on a restore.
const RESTORED: Flag = Flag(100);

/// The game no longer saves itself, and has Sierra's save in slot 3 among files that are no use.
fn game() -> daventry_loader::Game {
    let mut files = edited("logics/001.lgc", "save.game();", "").files();
    files.insert("sg.3".into(), SIERRAS_SAVE.into());
    files.insert("SG.1".into(), SIERRAS_SAVE[..99].into());
    files.insert("SG.13".into(), SIERRAS_SAVE.into());
    let (game, own_files) = daventry_loader::extract(&mut files, "", None).unwrap();
    assert!(own_files.keys().all(|name| !name.starts_with("SG")), "they would be published");
    game
}

#[test]
fn the_games_restore_offers_them_until_their_slot_is_saved_in() {
    let session = Session::new(game()).play("wait 3s; key f7; wait 1s");
    assert_eq!(session.machine().highlighted().unwrap(), "3. at ten");
    let session = session.play("key enter; until quit");
    assert_eq!(session.record.log.unwrap(), SIERRAS_LOG);

    let save = "wait 3s; key f5; wait 1s; key enter; wait 1s; type !; wait 1s; key f7; wait 1s";
    let session = Session::new(game()).play(save);
    assert_eq!(session.machine().highlighted().unwrap(), "3. at ten!");
    session.play("key enter; wait 1s; expect flag 100; expect var 100 > 60");
}

#[test]
fn a_recording_does_without_them() {
    let mut session = Session::new(game());
    session.player = session.player.with_history();
    let mut session = session.play("wait 1s; key f7; wait 1s; key enter; wait 9t");
    let mut bare = game();
    bare.dos_saves.clear();
    let recording = session.player.recording().unwrap();
    let mut replayed = Session::new(bare).play(&recording);
    assert!(replayed.machine().flag(RESTORED));
    assert_eq!(replayed.player.state_hash(), session.player.state_hash());
}

#[test]
fn the_saves_panel_offers_them() {
    let store = Rc::new(MemoryStore::default());
    let mut session = daventry_player::Session::new(Player::new(game(), 1), store);
    session.command(Command::Saves);
    let rows = &session.panel().unwrap().rows;
    let listed = Vec::from_iter(rows.iter().filter(|row| row.detail.starts_with("DOS")));
    assert_eq!(
        (listed.len(), &*listed[0].text, &*listed[0].detail),
        (1, "at ten", "DOS save SG.3")
    );
    session.act(Intent::Choose(rows.len() - 1));
    assert!(session.panel().is_none() && session.machine().flag(Flag::RESTORED));
}
