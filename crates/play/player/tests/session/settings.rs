use std::rc::Rc;

use daventry_engine::Key;
use daventry_fixture::Sources;
use daventry_player::{Binding, Choice, Command, Event, Player, Session, Store};

use crate::user::{Disk, User, orchard};

fn with_file(file: &[u8]) -> User {
    let disk = Rc::new(Disk::default());
    disk.write("settings.txt", file).unwrap();
    User::with(orchard(), &disk)
}

#[test]
fn released_formats_still_open() {
    let user = with_file(include_bytes!("settings-1.txt"));
    let presentation = user.session.presentation();
    assert!(presentation.square_pixels && presentation.volume == 50 && !presentation.gamepad);
    assert!(!user.events.iter().any(|event| matches!(event, Event::Warning(_))));
}

#[test]
fn a_bad_line_is_named_and_kept_while_the_rest_holds() {
    let mut user = with_file(b"\xEF\xBB\xBF# mine\r\nspeed = fast\r\nVolume=\"25%\" # quiet\r\n");
    let warning =
        "settings.txt, line 2: `speed` cannot be `fast`; it can be 100, 150, 200, 300, 25, 50, 75";
    assert_eq!(user.events[0], Event::Warning(warning.into()));
    user.command(Command::Settings).choose("Volume");
    assert_eq!(
        user.disk.read("settings.txt").unwrap(),
        b"# mine\nspeed = fast\nvolume = 50  # quiet\n"
    );
    assert!("sped=2".parse::<Choice>().unwrap_err().starts_with("there is no setting `sped`"));
}

#[test]
fn a_binding_is_read_as_people_write_it_or_refused_with_the_remedy() {
    let user = with_file(b"key.Ctrl + Q = Alt + X\nkey.# = f5\nkey.= = f5\nkey.w =\n");
    assert_eq!(user.session.binding("ctrl+q"), Key::from_name("alt+x").map(Binding::Key));
    for (event, remedy) in user.events[..3].iter().zip(["`hash`", "equals", "`none`"]) {
        assert!(matches!(event, Event::Warning(text) if text.contains(remedy)), "{event:?}");
    }
}

#[test]
fn a_games_own_setting_outranks_that_of_all_games() {
    let mut user = with_file(b"volume = 25");
    user.command(Command::Settings).choose("Settings for").choose("Volume");
    let volume = |sources| User::with(sources, &user.disk).session.presentation().volume;
    assert_eq!((volume(orchard()), volume(Sources::new(""))), (50, 25));
}

#[test]
fn the_plain_original_has_no_assist() {
    let mut user = with_file(b"plain = on");
    user.click(20, 150).write("loo xyzzy").command(Command::Xray).command(Command::Hints);
    assert_eq!(user.last_notice(), "Hints is off in the settings");
    assert_eq!(user.session.machine().position(0), Some((80, 100)));
    let mut frame = daventry_engine::Frame::default();
    user.session.machine().render(&mut frame);
    let plain = frame.pixels.iter().map(|&index| frame.palette.0[usize::from(index)]);
    assert!(
        user.session.picture().pixels.iter().zip(plain).all(|(ours, plain)| ours[..3] == plain)
    );
    user.session.autosave();
    assert!(user.session.timeline().is_none() && user.disk.keys("") == ["settings.txt"]);
}

#[test]
fn a_coco_game_waits_for_its_sounds_if_the_setting_says_so() {
    let cycles = |profile, file: &[u8]| {
        let disk = Rc::new(Disk::default());
        disk.write("settings.txt", file).unwrap();
        let game = Sources::room("sound(1, f40);", "v40++;").game_as(profile);
        let session = Session::new(Player::new(game, 1), disk.clone());
        User { session, disk, events: Vec::new() }.wait(30).var(40)
    };
    let on = b"sound-wait = on";
    assert_eq!([cycles("coco3", b""), cycles("coco3", on), cycles("2.936", on)], [11, 0, 11]);
}
