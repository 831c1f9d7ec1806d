use daventry_drive::Reach;
use daventry_engine::{Button, Input, InputFocus};
use daventry_player::{Command, Event, PadButton};

use crate::user::{User, orchard};

fn texts(user: &User) -> Vec<&str> {
    let texts = user.events.iter().filter_map(|event| match event {
        Event::Text(text) => Some(&text[..]),
        _ => None,
    });
    texts.collect()
}

#[test]
fn a_click_walks_there_and_a_click_at_the_edge_goes_no_further_than_the_next_room() {
    let mut user = User::new();
    assert_eq!(user.click(44, 158).wait(300).session.machine().position(0), Some((20, 150)));
    user.click(0, 158).wait(900);
    assert_eq!((user.var(0), user.var(6)), (2, 0));
}

#[test]
fn an_unreachable_click_is_marked() {
    let walled = "colour green\nfill 0,0\ncolour off\npriority 0\nline 60,0 60,167\n";
    let mut user = User::with(orchard().with("pictures/000.pic", walled), &Default::default());
    assert_eq!(
        user.click(40, 108).session.picture().pixels[108 * 320 + 40],
        [0xFF, 0x55, 0x55, 255]
    );
    assert_eq!(user.wait(300).session.machine().position(0), Some((61, 100)));
    assert_eq!(user.session.picture().pixels[108 * 320 + 40], [0, 0xAA, 0, 255]);
}

#[test]
fn a_click_in_a_doorway_goes_through_the_door_and_not_over_the_cliff() {
    // The cliff's line is thinner than the door's, and there is a way round behind it.
    let lines = "colour off\npriority 0\nline 0,80 70,80\nline 90,80 130,80\npriority 2\nline 71,80 89,80\nline 71,79 89,79\nline 131,80 159,80\n";
    let mut user = User::with(orchard().with("pictures/000.pic", lines), &Default::default());
    user.click(160, 78).wait(120);
    assert_eq!(user.session.machine().position(0), Some((78, 70)));
    let reach = daventry_drive::walkable(user.session.machine());
    assert_eq!([70, 100].map(|y| reach[y * 160]), [Reach::Freely, Reach::PastSignal]);
}

#[test]
fn the_mouse_works_menus_the_inventory_and_dialogs() {
    let mut user = User::new();
    assert_eq!(user.click(56, 3).click(60, 27).var(40), 1);
    assert_eq!(user.keys("tab").click(300, 19).var(25), 2);
    assert_eq!(user.keys("tab").click(20, 27).var(25), 3);
    user.keys("f5").click(100, 75).click(160, 90);
    assert!(user.disk.keys("saves/").iter().any(|it| it.ends_with("03.save")));
    user.click(56, 3).click(60, 35);
    assert_eq!(user.session.machine().input_focus(), InputFocus::Confirmation);
    assert_eq!(user.click(5, 190).session.machine().input_focus(), InputFocus::Game);
}

#[test]
fn the_line_is_edited_anywhere() {
    let mut user = User::new();
    user.write("lok trxee")
        .command(Command::CursorLeft)
        .command(Command::CursorLeft)
        .keys("backspace");
    user.command(Command::LineStart)
        .command(Command::CursorRight)
        .write("ao")
        .command(Command::LineStart);
    assert_eq!(user.command(Command::CursorRight).keys("delete").typed(), "look tree");
    assert_eq!(user.keys("enter").var(3), 1);
}

#[test]
fn earlier_lines_come_back_and_so_does_the_draft() {
    let mut user = User::new();
    user.score_a_point().write("look").keys("enter enter").write("cl");
    assert_eq!(
        user.command(Command::EarlierLine).command(Command::EarlierLine).typed(),
        "look tree"
    );
    assert_eq!(user.command(Command::LaterLine).command(Command::LaterLine).typed(), "cl");
}

#[test]
fn a_paste_longer_than_the_key_queue_arrives_whole_and_enters_nothing() {
    let mut user = User::new();
    user.session.paste("look\tat the tree’s 字bark once more\nfall\n");
    assert_eq!(user.wait(30).typed(), "look at the tree's bark once more");
    user.session.set_line("climb tree");
    user.wait(30).keys("enter").session.paste("to the top");
    assert_eq!(user.wait(5).keys("enter").session.machine().string(2), b"to the top");
}

#[test]
fn unknown_words_are_marked_and_mended() {
    let mut user = User::new();
    let line = user.write("lokk tree").session.line().unwrap();
    assert_eq!(
        (line.unknown.first(), line.correction.as_deref()),
        (Some(&(0..4)), Some("look tree"))
    );
    assert_eq!(user.session.picture().pixels[184 * 320 + 5], [0xFF, 0x55, 0x55, 255]);
    assert_eq!(user.command(Command::Complete).typed(), "look tree");
}

#[test]
fn the_key_gives_just_what_the_tip_offers() {
    let words = "2: look\n3: tree\n4: climb\n5: fall\n6: treetop\n7: trellis\n";
    let mut user = User::with(orchard().with("words.txt", words), &Default::default());
    user.session.set("completion=all".parse().unwrap());
    let mut seen = Vec::new();
    for typed in ["lokk tr", "look tr"] {
        user.session.set_line(typed);
        for _ in 0..2 {
            let line = user.wait(12).session.line().unwrap().clone();
            let offered = line.correction.or(line.completions.first().cloned()).unwrap();
            assert_eq!(user.command(Command::Complete).typed(), offered);
            seen.push(offered);
        }
    }
    assert_eq!(seen, ["look tree", "look treetop", "look tree", "look treetop"]);
}

#[test]
fn a_gamepad_walks_while_held_and_says_things() {
    let mut user = User::new();
    let mut press = |button, down| {
        user.session.pad(button, down);
        user.wait(9).var(6)
    };
    let ways = [
        (PadButton::Up, true),
        (PadButton::Left, true),
        (PadButton::Up, false),
        (PadButton::Left, false),
    ];
    assert_eq!(ways.map(|(button, down)| press(button, down)), [1, 8, 7, 0]);
    press(PadButton::West, true);
    user.choose("look").choose("tree").session.pad(PadButton::South, true);
    assert_eq!(user.wait(12).var(3), 1);
}

#[test]
fn all_that_is_said_is_streamed_once_and_can_be_read_again() {
    let mut user = User::new();
    user.score_a_point().keys("escape down escape tab right escape");
    let said = [
        "> look tree",
        "It is an oak.",
        "File: Save",
        "File: Restore",
        "You are carrying: key, rope, apple",
        "key",
        "rope",
    ];
    assert_eq!(texts(&user), said);
    assert_eq!(user.command(Command::Scrollback).rows(), [said[0], said[1], said[4]]);
}

#[test]
fn each_xray_shows_something_else_and_the_last_is_none() {
    let mut user = User::new();
    let mut seen = vec![user.session.picture().clone()];
    for _ in 0..4 {
        let picture = user.command(Command::Xray).session.picture().clone();
        assert!(!seen.contains(&picture) && user.session.status().is_some());
        seen.push(picture);
    }
    assert!(*user.command(Command::Xray).session.picture() == seen[0]);
}

#[test]
fn clicks_and_the_pad_leave_no_control_keys_in_the_line() {
    let sources = daventry_fixture::Sources::room("shake.screen(1);", "");
    let mut user = User::with(sources, &Default::default());
    user.session.input(Input::Button { button: Button::Right, down: true });
    user.wait(60).session.pad(PadButton::East, true);
    user.session.pad(PadButton::Select, true);
    assert_eq!(user.wait(9).write("a").wait(9).typed(), "a");
}
