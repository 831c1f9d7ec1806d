use eframe::egui::{Key, Modifiers, vec2};

use crate::support::Author;

const VIEW: &str = "views/001-apple.view";

fn at(view: &str) -> Author {
    let mut author = Author::with(&[(VIEW, view)]);
    author.click("View 1: apple");
    author
}

/// On a cel of 3 by 2.
fn paint(author: &mut Author, points: &[(u8, u8)]) {
    let places: Vec<_> = points.iter().map(|&it| author.pixel("Cel", vec2(3.0, 2.0), it)).collect();
    author.drag(&places, Modifiers::NONE);
}

#[test]
fn pixels_are_painted_and_comments_stay() {
    let mut author = at("loop # right\n  cel\n    ... # hat\n    .1.\n");
    author.click("Colour red");
    paint(&mut author, &[(0, 0), (2, 0)]);
    author.click("Fill");
    author.click("Colour yellow");
    paint(&mut author, &[(0, 1)]);
    author.click("Flip the cel");
    author.fill_in("Description", "A \"hat\"");
    let expected = "description \"A \\\"hat\\\"\"\nloop # right\n  cel\n    444 # hat\n    .1e\n";
    assert_eq!(author.saved(VIEW), expected);
}

#[test]
fn a_mirror_image_is_painted_through_its_original() {
    let mut author = at("loop\n  cel\n    1..\n    ...\nloop\n  cel\n    2\n");
    author.click("Loop 1");
    author.click("Mirroring");
    author.click("Mirror of loop 0");
    paint(&mut author, &[(0, 1)]);
    assert_eq!(author.saved(VIEW), "loop\n  cel\n    1..\n    ..0\nloop mirror 0\n");
    author.click("Loop 0");
    author.click("Delete the loop");
    assert_eq!(author.saved(VIEW), "loop\n  cel transparent 15\n    ..1\n    0..\n");
}

#[test]
fn cels_and_loops_are_added_moved_and_previewed() {
    let mut author = at("loop\n  cel\n    1\n");
    author.click("Add a cel");
    author.click("Move the cel left");
    author.wait_for("Preview of cel 1");
    author.wait_for("Preview of cel 0");
    author.click("Add a loop");
    author.fill_in("Width", "2");
    author.press(Key::Enter);
    author.click("Move the loop up");
    assert_eq!(author.saved(VIEW), "\nloop\n  cel\n    ..\nloop\n  cel\n    .\n  cel\n    1\n");
}

#[test]
fn a_cel_of_the_sheet_becomes_rows_and_the_sheet_is_left_alone() {
    let mut author = at("loop\n  cel\n    1\n");
    let palette = Default::default();
    let sheet = daventry_graphics::Image { width: 6, pixels: &[2; 12], palette: &palette }
        .to_png()
        .unwrap();
    let place = author.project().join("views/001-apple.png");
    std::fs::write(&place, &sheet).unwrap();
    author.write(VIEW, "loop\n  cels 2 0,0 3x2 # both\n");
    author.wait_for("Loop 0, cel 1");
    author.click("Loop 0, cel 1");
    paint(&mut author, &[(1, 1)]);
    assert_eq!(author.saved(VIEW), "loop\n  cel 0,0 3x2 # both\n  cel\n    222\n    202\n");
    assert_eq!(std::fs::read(place).unwrap(), sheet);
}

/// On a cel of 6 by 4.
fn drag(author: &mut Author, points: &[(u8, u8)]) {
    let places: Vec<_> = points.iter().map(|&it| author.pixel("Cel", vec2(6.0, 4.0), it)).collect();
    author.drag(&places, Modifiers::NONE);
}

fn cel(rows: &str) -> String {
    rows.split(' ').fold("loop\n  cel\n".into(), |text, row| format!("{text}    {row}\n"))
}

#[test]
fn boxes_and_ovals_are_drawn_hollow_or_solid() {
    let mut author = at(&cel("...... ...... ...... ......"));
    author.click("Box");
    drag(&mut author, &[(0, 0), (2, 2), (5, 3)]);
    assert_eq!(author.saved(VIEW), cel("000000 0....0 0....0 000000"));
    for label in ["Oval", "Solid", "Colour red"] {
        author.click(label);
    }
    drag(&mut author, &[(5, 3), (0, 0)]);
    assert_eq!(author.saved(VIEW), cel("044440 444444 444444 044440"));
}

#[test]
fn a_selection_passes_over_other_pixels_without_harm() {
    let mut author = at(&cel("12.... 3..4.. ...... ......"));
    author.click("Select");
    drag(&mut author, &[(0, 0), (1, 1)]);
    drag(&mut author, &[(0, 0), (3, 1)]);
    assert_eq!(author.saved(VIEW), cel("...... ...12. ...3.. ......"));
    author.press(Key::ArrowDown);
    author.click("Flip the selection");
    assert_eq!(author.saved(VIEW), cel("...... ...4.. ...21. ....3."));
    author.press(Key::Delete);
    assert_eq!(author.saved(VIEW), cel("...... ...4.. ...... ......"));
}

#[test]
fn pixels_and_loops_are_pasted_into_another_view() {
    const OTHER: &str = "views/007-pip.view";
    let mut author = Author::with(&[(VIEW, &cel("1. 23")), (OTHER, &cel("4 4 4"))]);
    for label in ["View 1: apple", "Copy", "View 7: pip", "Paste"] {
        author.click(label);
    }
    assert_eq!(author.saved(OTHER), cel("4. 1. 23"));
    for label in ["View 1: apple", "Copy the loop", "View 7: pip", "Paste"] {
        author.click(label);
    }
    assert_eq!(author.saved(OTHER), format!("{}\n{}", cel("4. 1. 23"), cel("1. 23")));
}

#[test]
fn a_view_is_previewed_in_a_room() {
    let mut author = at(&cel("1111"));
    author.click("Room of the preview");
    author.click("In picture 1: orchard");
    let place = author.pixel("Room", vec2(160.0, 168.0), (50, 100));
    author.drag(&[place], Modifiers::NONE);
    author.expect("At 48,100 with priority 9");
}
