use daventry_fixture::Sources;
use daventry_player::{Command, Event, Store};

use crate::user::{User, orchard};

fn reopened(user: &User) -> User {
    User::with(orchard(), &user.disk)
}

#[test]
fn a_quick_save_is_of_any_moment_and_its_load_can_be_undone() {
    let mut user = User::new();
    assert_eq!(user.command(Command::QuickLoad).last_notice(), "There is no quick save");
    user.write("look tree").keys("enter").command(Command::QuickSave).keys("enter").score_a_point();
    user.wait(60).command(Command::QuickLoad);
    assert!(user.var(3) == 1 && user.session.machine().shows_message());
    assert_eq!(user.command(Command::Rewind).wait(15).var(3), 2);
}

#[test]
fn a_save_shows_its_room_score_time_and_screen() {
    let mut user = User::new();
    user.score_a_point()
        .wait(3700)
        .command(Command::Saves)
        .choose("New save")
        .command(Command::Saves);
    let row = &user.session.panel().unwrap().rows[3];
    assert_eq!(row.detail, "Room 1, score 1 of 9\nPlayed 1:02, saved just now");
    assert_eq!(row.thumbnail.as_ref().unwrap().pixels[160 * 20], [0, 0xAA, 0, 255]);

    user.keys("escape").score_a_point().command(Command::Saves).choose("Save").choose("Save over");
    assert_eq!(user.rows(), ["Keep it", "Save over it"]);
    user.choose("Save over");
    let mut later = reopened(&user);
    assert_eq!(later.choose("Continue").var(3), 2);
    later.command(Command::Saves).choose("Save").choose("Delete").choose("Delete");
    assert!(!later.rows().contains(&"Save"));
}

#[test]
fn a_game_that_was_only_looked_at_is_not_autosaved() {
    let mut user = User::new();
    user.wait(200).session.autosave();
    assert_eq!(user.disk.keys(""), [""; 0]);
}

#[test]
fn quitting_saves_a_moment_that_can_be_played_on() {
    let mut user = User::new();
    user.score_a_point().wait(200).keys("escape right up enter").wait(200).keys("enter");
    assert_eq!(user.events.last(), Some(&Event::Quit));
    assert_eq!(reopened(&user).choose("Continue").keys("enter").score_a_point().var(3), 2);
}

#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let mut user = User::new();
    user.score_a_point().command(Command::QuickSave).disk.is_full.set(true);
    for _ in 0..4 {
        user.score_a_point().events.clear();
        let notice = Event::Notice("The game was not saved: no storage space".into());
        assert!(user.command(Command::QuickSave).events.contains(&notice));
    }
    assert_eq!(user.command(Command::QuickLoad).var(3), 1);
}

#[test]
fn a_damaged_save_is_refused_by_name_and_the_one_before_is_offered() {
    let mut user = User::new();
    user.score_a_point().command(Command::QuickSave).score_a_point().command(Command::QuickSave);
    let key = user.disk.key_of("quick-");
    user.disk.write(&key, &user.disk.read(&key).unwrap()[..99]).unwrap();
    user.score_a_point().command(Command::QuickLoad);
    let name = key.rsplit('/').next().unwrap();
    assert_eq!(user.last_notice(), format!("{name} cannot be loaded: it is damaged or cut short"));
    assert_eq!(user.var(3), 3);
    assert_eq!(user.choose("Quick save").choose("Load").var(3), 1);
}

#[test]
fn saves_follow_the_game_and_not_its_name() {
    let mut user = User::new();
    user.score_a_point().command(Command::QuickSave);
    let renamed = orchard().with("daventry.toml", "format = 1\ntitle = \"../Other\"\n");
    assert_eq!(User::with(renamed, &user.disk).choose("Continue").var(3), 1);
    let namesake = Sources::new("").with("pictures/000.pic", "colour red\nfill 0,0\n");
    assert!(User::with(namesake, &user.disk).session.panel().is_none());
}

#[test]
fn a_save_moves_to_another_store() {
    let save = User::new().score_a_point().session.export_save();
    let mut user = User::new();
    assert!(user.session.import_save(b"nonsense").is_err());
    user.session.import_save(&save).unwrap();
    assert_eq!(reopened(&user).choose("Continue").var(3), 1);
}

#[test]
fn a_game_that_has_not_begun_or_has_failed_is_not_saved() {
    let mut user = User::new();
    user.score_a_point().session.autosave();
    assert_eq!(
        reopened(&user).command(Command::QuickSave).last_notice(),
        "There is nothing to save now"
    );
    user.write("fall").keys("enter").session.act(daventry_player::Intent::Dismiss);
    assert_eq!(user.choose("Saves").rows(), ["Playthroughs"]);
}

#[test]
fn a_newer_daventrys_files_are_named_and_never_replaced() {
    let mut user = User::new();
    user.keys("a").command(Command::QuickSave);
    let files = [("quick-", b"Daventry save\x1a\x09"), (".log", b"Daventry play\x1a\x09")];
    let keys = files.map(|(name, _)| user.disk.key_of(name));
    keys.iter().zip(files).for_each(|(key, (_, newer))| user.disk.write(key, newer).unwrap());
    let mut later = reopened(&user);
    let names = |event: &&Event| matches!(event, Event::Notice(it) if it.ends_with("format 9, which needs a newer Daventry"));
    assert_eq!(later.events.iter().filter(names).count(), 2);
    (0..5).for_each(|_| later.keys("a").command(Command::QuickSave).session.autosave());
    assert_eq!(keys.map(|key| later.disk.read(&key).unwrap()), files.map(|(_, newer)| newer));
}

#[test]
fn a_save_that_is_written_over_pushed_out_or_deleted_can_be_had_back() {
    let mut user = User::new();
    user.keys("f5 enter a enter").score_a_point().keys("f5 enter b enter");
    (0..4).for_each(|_| _ = user.score_a_point().command(Command::QuickSave));
    assert_eq!(user.command(Command::Saves).scores("Quick save"), [5, 4, 3]);
    user.choose("Quick save").choose("Delete").choose("Delete").choose("Deleted and replaced");
    assert_eq!(user.scores(""), [5, 2, 0]);

    user.choose("Slot 1: a").choose("Put it back");
    assert_eq!(user.choose("Deleted and replaced").scores(""), [1, 5, 2]);
    user.choose("Slot 1: ab").choose("Delete").choose("Delete");
    assert_eq!(user.scores(""), [5, 2]);
    assert_eq!(user.command(Command::Menu).keys("f7 enter").var(3), 0);
}

#[test]
fn a_game_that_saves_without_end_fills_neither_the_trash_nor_the_trail() {
    let sources = Sources::room(r#"set.string(s1, "auto"); set.simple(1);"#, "v40++; save.game();");
    let mut user = User::with(sources, &Default::default());
    user.keys("a").wait(400);
    let snapshots = user.disk.keys("playthroughs/").len();
    assert_eq!(user.disk.keys("saves/").iter().filter(|key| key.contains("trash")).count(), 100);
    assert!(snapshots < 5, "{snapshots}");
}

#[test]
fn a_save_list_left_open_does_not_write_over_another_windows_save() {
    let mut slow = User::new();
    let mut quick = reopened(&slow);
    slow.keys("f5");
    quick.score_a_point().keys("f5 enter q enter");
    let told = "The game was not saved: another window has used slot 1 meanwhile, so choose again.";
    assert!(slow.keys("enter s enter").events.contains(&Event::Text(told.into())));
    slow.keys("enter f5 down enter s enter").command(Command::Saves);
    assert_eq!((slow.scores("Slot 1: q"), slow.scores("Slot 2: s")), (vec![1], vec![0]));
}

fn exported(user: &mut User, row: &str) -> Vec<u8> {
    user.command(Command::Saves).choose(row).choose("Export");
    let Some(Event::File { data, .. }) = user.events.pop() else { panic!("no file") };
    user.command(Command::Menu);
    data
}

#[test]
fn a_save_keeps_its_name_and_slot_through_export_and_import() {
    let mut user = User::new();
    user.keys("f5 down down enter o a k enter").score_a_point().command(Command::Saves);
    user.choose("Name a new").write("Moat!").keys("backspace enter").command(Command::Saves);
    user.choose("Moat").choose("Rename").session.paste(" and\n keep, with far too long a name");
    user.keys("enter").command(Command::Menu);

    let mut elsewhere = User::new();
    for row in ["Slot 3", "Moat"] {
        elsewhere.session.import_save(&exported(&mut user, row)).unwrap();
    }
    let names = ["Moat and keep, with far too lo", "Slot 3: oak"];
    assert_eq!(elsewhere.command(Command::Saves).rows()[3..], names);
    assert_eq!(elsewhere.command(Command::Menu).keys("enter f7 enter").var(3), 0);
}

#[test]
fn a_save_made_during_a_click_walk_resumes_standing() {
    let saves: [fn(&mut User); 3] = [
        |user| _ = user.command(Command::QuickSave),
        |user| _ = user.keys("f5 enter a enter"),
        |user| user.session.autosave(),
    ];
    for save in saves {
        let mut user = User::new();
        save(user.click(40, 108).wait(30));
        let mut later = reopened(&user);
        later.choose("Continue").keys("enter");
        let (x, y) = later.session.machine().position(0).unwrap();
        assert!((30..79).contains(&x), "{x}");
        assert_eq!(later.wait(400).session.machine().position(0), Some((x, y)));
    }
    let mut user = User::new();
    user.click(40, 108).wait(30).keys("f5 enter a enter").wait(300).keys("f7 enter");
    let place = user.session.machine().position(0);
    assert_eq!(user.wait(400).session.machine().position(0), place);
}

/// Two builds without an `id`, which share their art and a title.
fn editions() -> [Sources; 2] {
    let mut first = orchard();
    for (number, colour) in (1..).zip(["red", "blue", "cyan", "brown"]) {
        first =
            first.with(&format!("pictures/00{number}.pic"), format!("colour {colour}\nfill 1,1\n"));
    }
    [first.clone(), first.with("logics/003.lgc", "return();")]
}

#[test]
fn editions_keep_their_own_saves_and_import_each_others_with_a_warning() {
    let [first, second] = editions();
    let mut user = User::with(first.clone(), &Default::default());
    user.score_a_point().command(Command::QuickSave);
    let mut other = User::with(second, &user.disk);
    assert!(other.session.panel().unwrap().note.contains("another edition"));
    other.choose("New game");
    (0..4).for_each(|_| _ = other.command(Command::QuickSave));
    assert_eq!(other.command(Command::Saves).scores("Quick save"), [0; 3]);

    other.choose("Other editions").choose("Quick save");
    assert!(other.session.panel().unwrap().note.contains("may not play properly"));
    assert_eq!(other.choose("Import").var(3), 1);
    assert!(
        other
            .events
            .iter()
            .any(|it| matches!(it, Event::Notice(it) if it.contains("another build")))
    );
    assert_eq!(User::with(first, &user.disk).choose("Other saves").scores("Quick save"), [1]);
}

#[test]
fn editions_that_shared_a_folder_in_the_first_release_are_parted() {
    let [first, second] = editions();
    let mut user = User::with(first.clone(), &Default::default());
    user.command(Command::QuickSave);
    let folder = user.disk.list("saves/").unwrap().remove(0);
    let save =
        User::with(second.clone(), &Default::default()).score_a_point().session.export_save();
    user.disk.write(&format!("{folder}quick-2.save"), &save).unwrap();
    user.disk.write(&format!("{folder}settings.txt"), b"volume = 25").unwrap();

    let scores = |sources| User::with(sources, &user.disk).choose("Other saves").scores("");
    let panel =
        User::with(first.clone(), &user.disk).choose("Other saves").session.panel().cloned();
    assert_eq!(
        panel.unwrap().rows.iter().filter(|row| row.detail.contains("another build")).count(),
        1
    );
    assert_eq!([scores(second.clone()), scores(first)], [[1], [0]]);
    assert_eq!(User::with(second, &user.disk).session.presentation().volume, 25);
}
