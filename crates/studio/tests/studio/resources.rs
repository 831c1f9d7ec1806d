use daventry_formats::Kind;
use eframe::egui::Key;

use crate::support::{Author, LOGIC, PICTURE};

const APPLE: &str = "views/001-apple.view";

fn choose(author: &mut Author, resource: &str, entry: &str) {
    author.row(resource).click_secondary();
    author.settle();
    author.click(entry);
}

fn has(author: &Author, path: &str) -> bool {
    author.project().join(path).exists()
}

#[test]
fn a_renamed_view_takes_its_uses_along_and_is_undone() {
    let mut author = Author::with(&[]);
    let before = author.read(LOGIC);
    author.click("View 1: apple");
    author.click("Rename, duplicate or delete");
    author.click("Rename or renumber…");
    author.fill_in("Name", "hero");
    author.press(Key::Enter);
    author.expect("view 0 has that name already");
    author.fill_in("Name", "red pippin");
    author.press(Key::Enter);
    assert!(has(&author, "views/001-red-pippin.view") && !has(&author, APPLE));
    assert_eq!(author.read(LOGIC), before.replace("view.apple", "view.red.pippin"));
    author.press_ctrl(Key::Z);
    assert!(has(&author, APPLE));
    assert_eq!(author.read(LOGIC), before);
}

#[test]
fn a_room_is_renumbered_with_its_picture() {
    let mut author = Author::with(&[]);
    choose(&mut author, "Picture 1: orchard", "Rename or renumber…");
    author.expect("Also logic 1");
    author.fill_in("Number", "42");
    author.click("Change it and its uses");
    assert!(!has(&author, PICTURE) && !has(&author, LOGIC));
    let game = daventry_host::open(&author.project(), None).unwrap();
    assert!(game.logic(42).is_ok() && game.picture(42).is_ok());
}

#[test]
fn a_copy_has_the_sheet_and_deleting_it_can_be_undone() {
    let mut author = Author::with(&[]);
    let image =
        daventry_graphics::Image { width: 2, pixels: &[2; 4], palette: &Default::default() };
    std::fs::write(author.project().join("views/001-apple.png"), image.to_png().unwrap()).unwrap();
    author.write(APPLE, "loop\n  cels 2 0,0 1x2\n");
    author.click("View 1: apple");
    author.wait_for("Loop 0, cel 1");
    choose(&mut author, "View 1: apple", "Duplicate…");
    author.fill_in("Number", "200");
    author.click("Make the copy");
    let has_copy = |author: &Author| {
        let game = daventry_host::open(&author.project(), None).unwrap();
        game.listed(Kind::View).any(|it| it == 200)
    };
    assert!(has_copy(&author));
    choose(&mut author, "View 200: apple copy", "Delete…");
    author.click("Delete it");
    assert!(!has_copy(&author) && !has(&author, "views/200-apple-copy.png"));
    author.press_ctrl(Key::Z);
    assert!(has_copy(&author));
}

#[test]
fn deleting_shows_the_uses_and_can_be_cancelled() {
    let mut author = Author::with(&[]);
    choose(&mut author, "View 1: apple", "Delete…");
    author.expect("load.view(view.apple)");
    author.press(Key::Escape);
    assert!(has(&author, APPLE) && !author.sees("Delete it"));
}

#[test]
fn a_picture_becomes_a_room() {
    let mut author = Author::with(&[("pictures/077-cave.pic", "colour red\nfill 0,0\n")]);
    choose(&mut author, "Picture 77: cave", "Make a room of it");
    author.click("Room map");
    author.expect("Room 77 cave");
}
