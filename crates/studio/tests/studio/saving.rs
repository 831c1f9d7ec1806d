use std::fs;

use eframe::egui::Key;

use crate::support::{Author, PICTURE};

const FIRST: &str = "colour black\n";
const MINE: &str = "colour black\nfill 9,9\n";
const THEIRS: &str = "colour green\nbox 1,1 5,5\n";

fn with_an_edit() -> Author {
    let mut author = Author::with(&[(PICTURE, FIRST)]);
    author.click("Fill");
    author.stroke(&[(9, 9)]);
    author
}

#[test]
fn changes_made_elsewhere_are_followed() {
    let mut author = Author::with(&[]);
    author.write(PICTURE, "bx 1,1\n");
    author.wait_for("did you mean `box`?");
    author.write(PICTURE, THEIRS);
    author.wait_for("Command 1: box");
    author.write("sounds/007-bell.snd", "C5 10\n");
    author.wait_for("Sound 7: bell");
    fs::remove_file(author.project().join(PICTURE)).unwrap();
    author.wait_for("is no longer there");
}

#[test]
fn a_file_changed_on_disk_is_not_written_over_until_the_author_says() {
    let mut author = with_an_edit();
    author.write(PICTURE, THEIRS);
    assert_eq!(author.saved(PICTURE), THEIRS);
    author.expect("was changed on disk");
    author.click("Keep mine");
    assert_eq!(author.read(PICTURE), THEIRS);
    assert_eq!(author.saved(PICTURE), MINE);
}

#[test]
fn taking_the_disks_text_can_be_undone() {
    let mut author = with_an_edit();
    author.write(PICTURE, THEIRS);
    author.wait_for("was changed on disk");
    author.click("Take the disk's");
    author.expect("Command 1: box");
    author.press_ctrl(Key::Z);
    assert_eq!(author.saved(PICTURE), MINE);
}

#[test]
fn unsaved_work_survives_a_crash() {
    let mut author = with_an_edit();
    author.window.run_steps(6);
    author.crash(|author| assert_eq!(author.read(PICTURE), FIRST));
    author.expect("is restored");
    assert_eq!(author.saved(PICTURE), MINE);
    author.crash(|_| {});
    assert!(!author.sees("is restored"));
}

#[test]
fn restored_work_does_not_replace_a_file_that_changed_meanwhile() {
    let mut author = with_an_edit();
    author.window.run_steps(6);
    author.crash(|author| author.write(PICTURE, THEIRS));
    author.expect("was changed on disk");
    author.expect("Command 1: fill");
    assert_eq!(author.saved(PICTURE), THEIRS);
}

#[test]
fn closing_asks_about_unsaved_work() {
    for (answer, expected) in [("Save all", MINE), ("Discard", FIRST)] {
        let mut author = with_an_edit();
        author.press_ctrl(Key::W);
        author.click("Cancel");
        author.press_ctrl(Key::W);
        author.click(answer);
        author.expect("New project…");
        assert_eq!(author.read(PICTURE), expected);
        author.crash(|_| {});
        assert!(!author.sees("is restored"));
    }
}

#[test]
fn a_failed_save_says_why_and_keeps_the_work() {
    let mut author = with_an_edit();
    let place = author.project().join(PICTURE);
    fs::remove_file(&place).unwrap();
    fs::create_dir(&place).unwrap();
    author.press_ctrl(Key::S);
    author.expect("001-orchard.pic is not saved");
    fs::remove_dir(&place).unwrap();
    author.write(PICTURE, FIRST);
    assert_eq!(author.saved(PICTURE), MINE);
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    let mut author = Author::with(&[(PICTURE, "\u{feff}# café\r\ncolour black")]);
    author.click("Fill");
    author.stroke(&[(9, 9)]);
    assert_eq!(author.saved(PICTURE), "\u{feff}# café\r\ncolour black\r\nfill 9,9\r\n");
}

#[test]
fn a_file_in_an_unknown_encoding_is_never_saved_garbled() {
    let mut author = Author::with(&[(PICTURE, FIRST)]);
    let ansi = b"# caf\xE9\ncolour black\n";
    fs::write(author.project().join(PICTURE), ansi).unwrap();
    author.wait_for("once it is saved as UTF-8");
    author.click("Fill");
    author.stroke(&[(9, 9)]);
    author.press_ctrl(Key::S);
    assert_eq!(fs::read(author.project().join(PICTURE)).unwrap(), ansi);
}
