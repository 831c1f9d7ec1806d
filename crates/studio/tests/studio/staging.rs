//! A room's logic, dragged on its picture and on the map.

use eframe::egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::{Author, LOGIC};

const ROOM: &str = r#"#define wellX 100
if (newRoom) {
  load.pic(currentRoom); draw.pic(currentRoom);
  set.horizon(40);
  load.view(view.hero);
  animate.obj(o2); set.view(o2, view.hero);
  position(o2, wellX, /* by the wall */ 150);
  draw(ego);
}
if (said("look") && posn(ego, 10, 100, 50, 140)) { print("A tree."); }
return();
"#;
const CAVE: &str = "logics/077-cave.lgc";

fn staged() -> Author {
    let mut author = Author::with(&[(LOGIC, ROOM)]);
    author.row("Picture 1: orchard").click();
    author.settle();
    author.click("Stage the room");
    author
}

/// With a second room, and an orchard that has these lines at its end.
fn mapped(lines: &str) -> Author {
    let cave = daventry_workspace::room_logic(77, true);
    let orchard = ROOM.replace("return();", &format!("{lines}return();"));
    let mut author =
        Author::with(&[(LOGIC, &orchard), (CAVE, &cave), ("pictures/077-cave.pic", "")]);
    author.click("Room map");
    author
}

fn card(author: &Author, name: &str) -> Pos2 {
    let cards = author.window.get_all_by_label(name).map(|it| it.rect());
    cards.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap().center()
}

fn join(author: &mut Author, to: Pos2) {
    let from = card(author, "Room 1 orchard");
    author.drag(&[from, from.lerp(to, 0.5), to], Modifiers::NONE);
}

#[test]
fn a_box_is_moved_and_resized_in_the_source() {
    let mut author = staged();
    author.expect("\"look\" at 10,100 to 50,140");
    author.stroke(&[(30, 120), (35, 110)]);
    author.stroke(&[(55, 130), (70, 160)]);
    author.press(Key::ArrowLeft);
    author.expect("posn(ego, 14, 90, 69, 160)");
    assert_eq!(author.saved(LOGIC), ROOM.replace("10, 100, 50, 140", "14, 90, 69, 160"));
    (0..3).for_each(|_| author.press_ctrl(Key::Z));
    author.expect("at 10,100 to 50,140");
    assert_eq!(author.saved(LOGIC), ROOM);
}

#[test]
fn an_object_keeps_its_names_and_comments_and_the_horizon_moves() {
    let mut author = staged();
    author.stroke(&[(103, 140), (123, 120)]);
    author.stroke(&[(80, 40), (20, 60)]);
    let expected =
        ROOM.replace("wellX 100", "wellX 120").replace("*/ 150", "*/ 130").replace("(40)", "(60)");
    assert_eq!(author.saved(LOGIC), expected);
}

#[test]
fn nothing_is_dragged_while_the_logic_has_an_error() {
    let mut author = staged();
    let broken = format!("oops(\n{ROOM}");
    author.write(LOGIC, &broken);
    author.wait_for("Nothing can be moved until the game builds");
    author.stroke(&[(30, 120), (35, 110)]);
    assert_eq!(author.saved(LOGIC), broken);
}

#[test]
fn a_drag_between_rooms_makes_exits_both_ways_as_one_step() {
    let mut author = mapped("");
    let to = card(&author, "Room 77 cave");
    join(&mut author, to);
    author.click("The right edge");
    author.click("Make the exit");
    author.expect("To room 77 by the right edge");
    let exit = "if (edgeEgoHit == RIGHT_EDGE) {\n  new.room(logic.cave);\n}\n\nreturn();";
    assert_eq!(author.saved(LOGIC), ROOM.replace("return();", exit));
    assert!(author.read(CAVE).contains("LEFT_EDGE) {\n  new.room(logic.orchard);"));
    author.press_ctrl(Key::Z);
    assert_eq!(author.saved(LOGIC), ROOM);
    assert!(!author.read(CAVE).contains("LEFT_EDGE"));
}

#[test]
fn a_drag_to_a_free_place_makes_a_room_and_replaces_the_edges_exit() {
    let mut author = mapped("if (edgeEgoHit == 3) { new.room(77); }\n");
    let beside = card(&author, "Room 1 orchard") + vec2(300.0, 0.0);
    join(&mut author, beside);
    author.type_text("moor");
    author.click("The bottom edge");
    author.expect("This replaces the exit from room 1's bottom edge to room 77");
    author.press(Key::Enter);
    assert!(
        author
            .saved(LOGIC)
            .ends_with("if (edgeEgoHit == 3) { new.room(logic.moor); }\nreturn();\n")
    );
}

#[test]
fn a_door_is_made_and_staged_and_ego_arrives_clear_of_the_way_back() {
    let mut author = mapped("");
    let to = card(&author, "Room 77 cave");
    join(&mut author, to);
    author.click("A door");
    author.click("Make the exit");
    author.expect("door to room 77 at 70,104 to 90,110");
    author.stroke(&[(80, 107), (130, 67)]);
    assert!(
        author.saved(LOGIC).contains("if (posn(ego, 120, 64, 140, 70)) {\n  new.room(logic.cave);")
    );
    let arrival =
        "  if (previousRoom == logic.orchard) {\n    position(ego, 77, 118);\n  }\n  draw(ego);";
    assert!(author.read(CAVE).contains(arrival));
}
