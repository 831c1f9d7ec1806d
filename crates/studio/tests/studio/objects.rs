//! Solid shapes, groups and outlines with their fills, in the picture editor.

use daventry_graphics::Screens;
use daventry_logic::SourceFile;
use eframe::egui::{Event, Key, Modifiers};

use crate::support::{Author, PICTURE};

const POND: &str = "colour blue\npriority water\nbox 10,100 40,130\nfill 20,110\n";
const GROUND: &str =
    "priority off\ncolour green\nline 0,60 159,60\nfill 100,120\ncolour cyan\nfill 0,0\n";

fn at(picture: &str) -> Author {
    Author::with(&[(PICTURE, picture)])
}

fn drawn(text: &str) -> Screens {
    let (data, _) = daventry_workspace::text::read_picture(&SourceFile::new("", text)).unwrap();
    let mut screens = Screens::default();
    screens.draw_picture(&data, Default::default());
    screens
}

#[test]
fn the_manuals_pond_moves_as_one_and_floods_nothing() {
    let mut author = at("");
    for label in ["Colour blue", "Water", "Oval"] {
        author.click(label);
    }
    author.stroke(&[(10, 100), (50, 130)]);
    author.click("Fill");
    author.stroke(&[(30, 115)]);
    author.click("Priority off");
    author.click("Colour green");
    author.stroke(&[(100, 80)]);
    let before = drawn(&author.saved(PICTURE));
    author.click("Select");
    // It lands on the point that the ground is filled from.
    author.stroke(&[(25, 112), (60, 100), (95, 77)]);
    let after = drawn(&author.saved(PICTURE));
    for at in 0..160 * 168 {
        let from = (at + 35 * 160 - 70) % (160 * 168);
        assert_eq!(
            (after.visual[at], after.priority[at]),
            (before.visual[from], before.priority[from])
        );
    }
}

#[test]
fn a_moved_pond_covers_the_sky_and_takes_its_ripples_along() {
    let mut author = at(&format!("{POND}colour white\nline 15,120 25,120\n{GROUND}"));
    author.stroke(&[(30, 108), (40, 58)]);
    let expected = "colour green\nline 0,60 159,60\nfill 100,120\ncolour cyan\nfill 0,0
group\n  colour blue\n  priority water\n  box 20,50 50,80\n  fill 30,60
  colour white\n  line 25,70 35,70\nend group\n";
    assert_eq!(author.saved(PICTURE), expected);
    author.press_ctrl(Key::Z);
    assert!(author.saved(PICTURE).starts_with(POND));
}

#[test]
fn an_outline_that_other_fills_end_at_stays_behind() {
    let hills =
        "colour green\nline 0,110 10,110\nline 40,110 159,110\nfill 0,160\ncolour cyan\nfill 0,0\n";
    let mut author = at(&format!("{POND}priority off\n{hills}"));
    author.stroke(&[(30, 120), (60, 150)]);
    author.expect("a copy of its outline stays behind");
    let screens = drawn(&author.saved(PICTURE));
    assert_eq!([0, 160 * 167, 160 * 150 + 60].map(|at| screens.visual[at]), [3, 2, 1]);
}

#[test]
fn a_thing_leaves_the_wall_behind_it_and_the_fill_that_it_shares() {
    let wall = "colour grey\nbox 5,20 100,140\n";
    let shields = "colour red\nbox 10,30 30,60\nbox 60,30 80,60\nfill 20,40 70,40\n";
    let rest = "colour grey\nfill 50,100\ncolour green\nfill 130,100\n";
    let mut author = at(&format!("colour black\nbox 0,0 159,167\n{shields}{wall}{rest}"));
    author.stroke(&[(70, 50), (130, 50)]);
    let screens = drawn(&author.saved(PICTURE));
    assert_eq!([20, 70, 110, 130].map(|x| screens.visual[45 * 160 + x]), [4, 7, 2, 4]);
}

#[test]
fn one_side_of_a_filled_outline_takes_the_others_along() {
    let roof = "colour red\nline 10,50 30,20\nline 30,20 50,50\nline 50,50 10,50\nfill 30,40\n";
    let mut author = at(&format!("{roof}colour green\nfill 0,0\n"));
    author.stroke(&[(30, 50), (130, 50)]);
    let screens = drawn(&author.saved(PICTURE));
    assert_eq!([30, 80, 130].map(|x| screens.visual[40 * 160 + x]), [2, 2, 4]);
}

#[test]
fn solid_shapes_cover_and_stop_at_the_edge_whole() {
    let mut author = at("colour green\nfill 0,0\n");
    for label in ["Solid", "Colour red", "Box"] {
        author.click(label);
    }
    author.stroke(&[(10, 10), (30, 40)]);
    author.click("Line");
    author.click_points(&[(60, 60), (90, 60), (75, 90), (60, 60)]);
    author.click("Select");
    author.stroke(&[(25, 30), (2, 50)]);
    let expected = "colour green\nfill 0,0\ncolour red\nsolid box 0,30 20,60\nsolid polygon 60,60 90,60 75,90\n";
    assert_eq!(author.saved(PICTURE), expected);
}

#[test]
fn a_box_selects_and_a_group_is_named_flipped_entered_and_broken_up() {
    let ground = "colour green\nfill 30,45\n";
    let mut author = at(&format!(
        "{ground}colour red\nsolid box 10,10 20,40\nline 0,150 159,150\ncolour blue\nsolid polygon 30,10 50,10 50,40\n"
    ));
    author.stroke(&[(70, 60), (4, 4)]);
    author.click("Group");
    author.click("Flip left to right");
    author.fill_in("Name of the group", "old gate");
    author.press(Key::Enter);
    let start = format!("{ground}colour red\nline 0,150 159,150\n");
    let group = "group old gate\n  solid box 50,10 40,40\n  colour blue\n  solid polygon 30,10 10,10 10,40\nend group\n";
    assert_eq!(author.saved(PICTURE), format!("{start}{group}"));
    author.stroke(&[(45, 25)]);
    author.press(Key::ArrowRight);
    author.click("Command 3: group");
    author.click("Ungroup");
    let loose = "solid box 51,10 41,40\ncolour blue\nsolid polygon 30,10 10,10 10,40\n";
    assert_eq!(author.saved(PICTURE), format!("{start}{loose}"));
}

#[test]
fn a_corner_of_the_frame_resizes() {
    let mut author = at("colour red\nsolid polygon 10,10 30,10 20,30\n");
    author.stroke(&[(20, 15)]);
    let place =
        |point| author.pixel("Visual screen", [160.0, 168.0].into(), point) + [9.0, 9.0].into();
    author.drag(&[place((30, 30)), place((50, 70))], Modifiers::NONE);
    assert_eq!(author.saved(PICTURE), "colour red\nsolid polygon 10,10 50,10 30,70\n");
}

#[test]
fn an_object_is_pasted_over_the_ground_of_another_picture() {
    const OTHER: &str = "pictures/007-moor.pic";
    let mut author =
        Author::with(&[(PICTURE, &format!("{POND}{GROUND}")), (OTHER, "colour brown\nfill 0,0\n")]);
    author.click("Picture 1: orchard");
    author.stroke(&[(30, 120)]);
    author.window.event(Event::Cut);
    author.settle();
    assert!(!author.saved(PICTURE).contains("blue"));
    author.click("Picture 7: moor");
    author.click("Paste");
    let screens = drawn(&author.saved(OTHER));
    assert_eq!(
        [0, 120 * 160 + 30].map(|at| (screens.visual[at], screens.priority[at])),
        [(6, 4), (1, 3)]
    );
    author.window.event(Event::Paste("a letter".into()));
    author.settle();
    author.expect("The clipboard holds no drawings");
}

#[test]
fn a_fill_that_does_nothing_can_be_made_to_cover() {
    let mut author = at(&format!("colour green\nfill 0,0\n{POND}"));
    author.click("Command 3: fill");
    author.click("Cover what is beneath");
    assert_eq!(drawn(&author.saved(PICTURE)).visual[120 * 160 + 30], 1);
}
