use crate::Sample;

#[test]
fn each_kind_of_resource_is_missed_once_in_a_logic() {
    let room = "call(7);\nload.view(9); set.view(ego, 9);\nload.sound(4);\nget(i9);\nnew.room(5);";
    Sample::room(room).finds(&[
        "1.lgc:1 absent-logic: the game has no logic 7",
        "1.lgc:2 absent-view: the game has no view 9",
        "1.lgc:3 absent-sound: the game has no sound 4",
        "1.lgc:4 absent-item: there is no item 9: the game has 3",
        "1.lgc:5 absent-room: there is no room 5",
    ]);
}

#[test]
fn numbers_are_followed_through_variables() {
    Sample::room("v40 = 2; v41 = v40; v41 += 3;\nload.pic(v41);")
        .finds(&["1.lgc:2 absent-picture: the game has no picture 5"]);
    Sample::room("#message 1 \"a\"\n#message 2 \"b\"\nrandom(1, 3, v40); print.v(v40);")
        .finds(&["1.lgc:3 absent-message: the logic has no message 3"]);
}

#[test]
fn a_number_that_a_test_a_call_or_a_loop_may_change_raises_no_alarm() {
    Sample::room("v40 = 9; if (f5) { v40 = 1; } if (v40 != 9) { load.pic(v40); }").finds(&[]);
    Sample::room("v40 = 9; call(2); load.pic(v40);").logic(2, "v40 = 1;").finds(&[]);
    Sample::room("v40 = 9; Again: if (f5) { load.pic(v40); } v40 = 1; goto(Again);").finds(&[]);
    Sample::room("v40 = 9; set.scan.start(); if (f5) { load.pic(v40); } v40 = 1;").finds(&[]);
}

#[test]
fn the_current_room_is_a_number_only_in_a_logic_that_nothing_calls() {
    let paints = "load.pic(currentRoom);";
    Sample::room("new.room(2);").logic(2, paints).finds(&["2.lgc:1 absent-picture"]);
    Sample::room("call(2);").logic(2, paints).finds(&[]);
}

#[test]
fn texts_name_messages_too() {
    Sample::room("#message 2 \"b\"\nprint(\"%m2 %m3 \\\\%m4 %g1\");").finds(&[
        "1.lgc:2 absent-message: the text has %m3, and logic 1 has no message 3",
        "1.lgc:2 absent-message: the text has %g1, and logic 0 has no message 1",
    ]);
}

#[test]
fn loops_and_cels_are_held_to_their_view() {
    let room = "load.view(1); set.view(ego, 1); set.cel(ego, 1);\nset.cel(ego, 2);\n\
                set.loop(ego, 1); set.cel(ego, 1);\nadd.to.pic(1, 2, 0, 9, 99, 4, 4);";
    Sample::room(room).finds(&[
        "1.lgc:2 absent-cel: no loop of view 1 has a cel 2",
        "1.lgc:3 absent-cel: loop 1 of view 1 has no cel 1",
        "1.lgc:4 absent-cel: view 1 has no loop 2",
    ]);
}

#[test]
fn a_resource_must_be_loaded_by_a_logic_of_the_same_room() {
    let (uses, loads) = ("sound(1, f40);", "load.sound(1);");
    Sample::room(uses).finds(&["1.lgc:1 never-loaded: no logic loads sound 1"]);
    Sample::room(uses).logic(2, loads).finds(&["1.lgc:1 never-loaded: no logic that runs here"]);
    Sample::room("call(2); call(3);").logic(2, loads).logic(3, uses).finds(&[]);
    Sample::room("show.obj(1);").finds(&[]);
}

#[test]
fn damage_is_found_and_silences_what_it_could_disprove() {
    let sample = Sample::room("if (f40) { load.view(2); } call(2);")
        .file("views/2.bin", [1])
        .file("logics/2.bin", [1, 0, 0xC8, 0, 2, 0]);
    sample.finds(&["1.lgc:1 damaged: view 2", "logic 2, offset 0 damaged: this is not code"]);
    let note = "flag-never-set was not applied: logic 2 cannot be read".to_owned();
    assert!(sample.report().notes.contains(&note));
}
