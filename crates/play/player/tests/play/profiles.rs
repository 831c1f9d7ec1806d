//! Where versions of the interpreter differ, by the descriptions of them.

use crate::support::Session;
use daventry_fixture::Sources;

/// What v40 comes to under each of two profiles.
#[track_caller]
fn differs(setup: &str, each_cycle: &str, steps: &str, expected: [(&str, u8); 2]) {
    let results = expected.map(|(profile, _)| {
        let session = Session::new(Sources::room(setup, each_cycle).game_as(profile))
            .play("wait 4t")
            .play(steps);
        (profile, session.var(40))
    });
    assert_eq!(results, expected);
}

#[test]
fn views_of_many_loops_turn_in_some_versions() {
    let read = "current.loop(o0, v40);";
    differs("", read, "key up; wait 1s", [("2.917", 0), ("2.936", 3)]);
    differs("", read, "key up; wait 1s", [("3.002.086", 3), ("3.002.149", 0)]);
    differs("set(f20);", read, "key up; wait 1s", [("2.917", 0), ("3.002.149", 3)]);
}

#[test]
fn column_zero_is_an_edge_in_one_version() {
    differs(
        "reposition.to(o0, 0, 100);",
        "v40 = v2;",
        "wait 1s",
        [("3.002.086", 4), ("3.002.102", 0)],
    );
}

#[test]
fn early_distances_wrap() {
    let far = "reposition.to(o0, 0, 167); animate.obj(o1); set.view(o1, 1); position(o1, 150, 37); draw(o1);";
    differs(far, "distance(o0, o1, v40);", "", [("2.272", 24), ("2.411", 254)]);
}

#[test]
fn early_moves_aim_a_cycle_later() {
    differs(
        "move.obj(o0, 80, 100, 1, f40); if (f40) { v40 = 1; }",
        "",
        "",
        [("2.272", 0), ("2.411", 1)],
    );
}

#[test]
fn the_first_version_has_no_rest_of_line() {
    differs(
        "",
        "if (said(\"look\", \"rol\")) { v40 = 1; }",
        "type look tree; wait 1s",
        [("2.089", 0), ("2.272", 1)],
    );
}

#[test]
fn a_prefix_compared_equal_for_a_while() {
    let compare = "set.string(s1, \"ab\"); set.string(s2, \"abcd\"); if (compare.strings(s1, s2)) { v40 = 1; }";
    differs(compare, "", "", [("2.439", 1), ("2.440", 0)]);
}

#[test]
fn a_game_can_read_the_version_through_a_far_string() {
    let probe = |text: &str, slot: u8| {
        format!("set.string(s1, \"{text}\"); if (compare.strings(s1, s{slot})) {{ v40 = 1; }}")
    };
    differs(&probe("ersion 2.440", 55), "", "", [("2.440", 1), ("2.936", 0)]);
    differs(&probe(".917", 56), "", "", [("2.917", 1), ("2.915", 0)]);
}

#[test]
fn early_versions_know_fewer_flags() {
    differs("set(f15); print(\"Stay\"); v40 = 1;", "", "", [("2.272", 0), ("2.411", 1)]);
    differs(
        "set(f13); get(i1); status(); v40 = v25;",
        "",
        "key enter; wait 1t",
        [("2.272", 0), ("2.411", 1)],
    );
}

#[test]
fn allow_menu_holds_the_menu_back_until_later() {
    let menu = "set.menu(\"A\"); set.menu.item(\"B\", c1); submit.menu(); set(f14); allow.menu(0); menu.input();";
    let sources =
        Sources::room(menu, "if (v11 == 2) { allow.menu(1); } if (controller(c1)) { v40++; }");
    Session::new(sources.game_as("3.002.149"))
        .play("wait 1s; key enter; wait 2s; expect var 40 0; key enter; wait 1s; expect var 40 1");
}

#[test]
fn position_searches_for_a_place_in_the_first_version() {
    let above_horizon = "position(o0, 80, 10); get.posn(o0, v41, v40);";
    differs(above_horizon, "", "", [("2.089", 37), ("2.230", 10)]);
}

#[test]
fn early_input_lines_have_their_own_limits() {
    let limits = ["2.089", "2.230", "2.272", "2.411"].map(|profile| {
        let setup = "set.string(s0, \">>\"); set.cursor.char(\"_\");";
        let session = Session::new(Sources::room(setup, "").game_as(profile)).play("wait 4t");
        session.machine().input_line().unwrap().limit
    });
    assert_eq!(limits, [35, 38, 38, 37]);
}

#[test]
fn the_amiga_turns_no_view_of_many_loops_and_may_keep_v7() {
    let read = "current.loop(o0, v40);";
    differs("set(f20);", read, "key up; wait 1s", [("amiga-2.202", 0), ("atari-st-v2", 3)]);
    differs("set(f20);", read, "key up; wait 1s", [("amiga-2.333", 0), ("iigs-v3", 3)]);
    let restart = "v40 = v7; if (v19 == 114) { v7 = 9; set(f16); restart.game(); }";
    differs("", restart, "key r; wait 1s", [("amiga-2.202", 0), ("amiga-2.333", 9)]);
}

#[test]
fn escape_opens_the_menu_where_the_interpreter_did() {
    let menu = "set.menu(\"A\"); set.menu.item(\"B\", c1); submit.menu(); set.key(27, 0, c2);";
    let note = "if (controller(c1)) { v40 = 1; } if (controller(c2)) { v40 = 2; }";
    let (allowed, steps) = (format!("{menu} set(f14);"), "key escape; wait 1s; key enter; wait 1s");
    differs(&allowed, note, steps, [("2.936", 2), ("amiga-2.202", 1)]);
    differs(&allowed, note, steps, [("atari-st-v3", 1), ("iigs-v2", 1)]);
    differs(menu, note, steps, [("amiga-2.082", 1), ("amiga-2.202", 2)]);
}
