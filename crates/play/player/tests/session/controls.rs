use std::rc::Rc;

use daventry_engine::Key;
use daventry_fixture::Sources;
use daventry_player::{Binding, Command, Event, Intent, PadButton, Store};

use crate::user::{Disk, User, orchard};

const REWIND: Option<Binding> = Some(Binding::Command(Command::Rewind));

fn settings(user: &User) -> String {
    String::from_utf8(user.disk.read("settings.txt").unwrap()).unwrap()
}

fn with_file(file: &[u8]) -> User {
    let disk = Rc::new(Disk::default());
    disk.write("settings.txt", file).unwrap();
    User::with(orchard(), &disk)
}

#[test]
fn a_key_is_rebound_in_the_panel_and_stays_so() {
    let mut user = User::new();
    assert!(!user.session.learn_chord("f8"));
    user.command(Command::Help).choose("Rewind").choose("Remove [").choose("Add a key");
    assert!(!user.session.learn_chord("shift+shift") && !user.session.learn_chord("f12"));
    assert!(user.session.learn_chord("shift+ctrl+h"));
    assert_eq!(user.wait(1).last_notice(), "Ctrl+Shift+H was for: Hints");
    assert_eq!(settings(&user), "format = 1\nkey.[ = none\nkey.ctrl+shift+h = rewind\n");

    let later = User::with(orchard(), &user.disk).session;
    assert_eq!([later.binding("ctrl+shift+h"), later.binding("[")], [REWIND, None]);
    assert_eq!([Command::Rewind, Command::Hints].map(|it| later.key_of(it)), ["Ctrl+Shift+H", ""]);
    assert_eq!(settings(user.choose("Undo my changes")), "format = 1\n");
}

#[test]
fn a_pad_button_is_bound_to_one_of_this_games_keys() {
    let mut user = User::new();
    user.command(Command::Help).choose("Keys for").choose("Save (F5)").choose("Add a key");
    user.session.pad(PadButton::North, true);
    user.session.pad(PadButton::North, false);
    user.command(Command::Menu).session.pad(PadButton::North, true);
    assert_eq!(user.wait(12).session.machine().input_focus(), daventry_engine::InputFocus::Slots);

    let mut other = User::with(Sources::room("", ""), &user.disk);
    other.session.pad(PadButton::North, true);
    assert_eq!(other.session.panel().unwrap().title, "Hints");
}

#[test]
fn stored_bindings_still_open_and_a_bad_one_is_named() {
    let user = with_file(include_bytes!("settings-1-bindings.txt"));
    assert_eq!(user.events, []);
    let bound = ["Ctrl+Q", "]", "#"].map(|chord| user.session.binding(chord));
    let f5 = Key::function(5).map(Binding::Key);
    assert_eq!(bound, [Some(Binding::Command(Command::QuickSave)), None, f5]);

    let user = with_file(b"key.f12 = none\nkey.hyper = hints\npad.l3 = hints\nkey.f1 = fly");
    let causes = ["F12 cannot be rebound", "no key `hyper`", "no button `l3`", "`fly` is no key"];
    for (event, cause) in user.events.iter().zip(causes) {
        assert!(matches!(event, Event::Warning(text) if text.contains(cause)), "{event:?}");
    }
    assert_eq!(user.events.len(), causes.len());
}

#[test]
fn a_single_key_gives_way_to_typing_and_to_a_game_that_maps_it() {
    let mut user = with_file(b"key.r = rewind");
    assert_eq!([user.session.binding("["), user.session.binding("r")], [REWIND, None]);
    assert_eq!(user.write("climb tree").keys("enter").session.binding("["), None);

    let mapping = Sources::room("set.key(91, 0, c1); prevent.input();", "");
    let user = User::with(mapping, &user.disk);
    assert_eq!([user.session.binding("["), user.session.binding("r")], [None, REWIND]);
}

#[test]
fn a_click_on_rewind_opens_the_timeline_and_another_goes_back_a_second() {
    let mut user = User::new();
    let now = user.wait(200).now();
    for back in [0, 60] {
        user.command(Command::Rewind).session.let_go(Command::Rewind);
        let timeline = user.wait(30).session.timeline().unwrap();
        assert_eq!((timeline.is_active, timeline.now), (true, now - back));
    }
}

#[test]
fn an_assist_that_the_author_forbids_cannot_be_had() {
    let mut user = with_file(b"hints = on");
    user.session.forbid("hints".parse().unwrap());
    assert_eq!(user.command(Command::Hints).last_notice(), "Hints is off in this game");
    for command in [Command::Menu, Command::Settings, Command::Help] {
        let rows = user.command(command).rows();
        assert!(rows.contains(&"X-ray") && !rows.contains(&"Hints"), "{rows:?}");
    }
    assert!("speed".parse::<daventry_player::Assist>().unwrap_err().contains("rewind, mouse"));
}

#[test]
fn a_setting_turns_both_ways_and_a_touch_screen_is_not_told_of_keys() {
    let mut user = User::new();
    let row = user.command(Command::Settings).rows().iter().position(|&it| it == "Volume").unwrap();
    assert!(user.session.panel().unwrap().rows[row].turns);
    user.session.act(Intent::Turn { row, onward: false });
    assert_eq!(user.session.presentation().volume, 75);

    user.command(Command::Menu).session.set_touch(true);
    let menu = user.command(Command::Menu).session.panel().unwrap();
    assert!(menu.rows[1..].iter().all(|row| row.detail.is_empty()), "{menu:?}");
    assert_eq!(user.choose("Controls").session.panel().unwrap().rows[0].detail, "Tap the picture");
}
