use crate::Sample;

/// A wall down column 80, and a walled yard on its left.
const PICTURE: &str =
    "priority wall\nline 80,0 80,167\nline 81,0 81,167\nbox 20,100 40,120\nbox 21,101 39,119";
const EGO: &str = "loop\n  cel\n    1111\n    1111\n";

/// Room 1, where ego starts on the left.
fn room(setup: &str, rest: &str) -> Sample {
    let text = format!(
        "if (f5) {{ load.pic(v0); draw.pic(v0); set.horizon(60); load.view(1); set.view(o0, 1); \
         if (v1 == 0) {{ position(o0, 50, 140); }} {setup} }}\n{rest}"
    );
    let mut sample = Sample::room(&text).file("pictures/1.pic", PICTURE).file("views/1.view", EGO);
    sample.0.0.remove("pictures/1.bin");
    sample
}

#[test]
fn a_box_that_is_inside_out_or_off_the_picture_holds_nothing() {
    let boxes = "if (posn(o3, 9, 1, 8, 2)) {}\nif (!obj.in.box(o0, 1, 9, 50, 8)) {}\n\
        block(90, 9, 8, 20);\nif (posn(o0, 160, 0, 200, 9) || posn(o3, 5, 5, 5, 5)) {}";
    Sample::room(boxes).finds(&[
        "1.lgc:1 empty-box: nothing can be in this box: its left, 9, is beyond its right, 8",
        "1.lgc:2 empty-box: nothing can be in this box: its top, 9, is below its bottom, 8",
        "1.lgc:3 empty-box",
        "1.lgc:4 empty-box: nothing can be in this box: it lies outside",
    ]);
}

#[test]
fn a_box_behind_walls_or_without_footing_cannot_be_reached() {
    let boxes = "if (posn(o0, 25, 105, 30, 110)) {}\nif (posn(o0, 100, 100, 120, 120)) {}\n\
        if (posn(o0, 0, 0, 70, 60)) {}\nif (obj.in.box(o0, 50, 130, 52, 135)) {}\n\
        if (posn(o0, 0, 0, 70, 61) || posn(o3, 25, 105, 30, 110)) {}";
    room("", boxes).finds(&[
        "1.lgc:2 unreachable-box: ego cannot get into this box: walls cut it off",
        "1.lgc:3 unreachable-box: ego cannot get into this box: walls cut it off",
        "1.lgc:4 unreachable-box: ego cannot get into this box: walls, the horizon",
        "1.lgc:5 unreachable-box: ego cannot get into this box: walls, the horizon",
    ]);
}

#[test]
fn any_way_over_the_wall_opens_the_box() {
    const BEYOND: &str = "if (posn(o0, 100, 100, 120, 120)) {}";
    for way in [
        "set.priority(o0, 15);",
        "reposition.to(o0, 140, 140);",
        "get.posn(o3, v40, v41); position.v(o0, v40, v41);",
        "v40 = 9; step.size(o0, v40);",
    ] {
        room(way, BEYOND).finds(&[]);
    }
    room("if (posn(o0, 100, 100, 120, 120)) {}", "").finds(&[]);
    let from =
        |exit: &str| room("", &format!("{BEYOND} if (f2) {{ new.room(2); }}")).logic(2, exit);
    from("if (v2 == LEFT_EDGE) { new.room(1); }").finds(&[]);
    from("if (f2) { new.room(1); }").finds(&[]);
    from("if (v2 == RIGHT_EDGE) { new.room(1); }").finds(&["1.lgc:2 unreachable-box"]);
    from("if (f2) { position(o0, 9, 99); new.room(1); }").finds(&["1.lgc:2 unreachable-box"]);
}

#[test]
fn an_ego_that_ignores_the_horizon_reaches_the_top_row() {
    let speck = |setup| {
        room(setup, "if (posn(o0, 9, 0, 9, 0)) {}").file("views/1.view", "loop\n cel\n  1\n")
    };
    speck("ignore.horizon(o0);").finds(&[]);
    speck("").finds(&["1.lgc:2 unreachable-box"]);
}

#[test]
fn a_room_needs_a_way_in() {
    const DRAWS: &str = "v40 = 1; load.pic(v40); draw.pic(v40);";
    let game = |first: &str| {
        Sample::room(first).logic(2, &format!("{DRAWS} new.room(3);")).logic(3, DRAWS).logic(4, "")
    };
    game("").finds(&[
        "2.lgc:1 unreachable-room: nothing leads to room 2",
        "3.lgc:1 unreachable-room: logic 2 leads to room 3, but nothing leads there",
    ]);
    game("if (f2) { v50 = 2; } if (f4) { new.room.v(v50); }").finds(&[]);
    game("call(2);").finds(&[]);
}
