//! `walk`. Ego starts at 80, 100, and is 4 wide.

use crate::support::{Session, Start};
use daventry_fixture::Sources;

const COUNT_HAZARDS: &str = "if ((f0 || f3)) { v40++; }";

fn room(priorities: &str, setup: &str, each_cycle: &str) -> Session {
    Sources::room(setup, each_cycle).with("pictures/000.pic", priorities).start().play("wait 5t")
}

#[test]
fn it_goes_round_walls_blocks_and_objects_and_stops() {
    let cast = "block(20, 60, 40, 166); animate.obj(o1); set.view(o1, 1); position(o1, 14, 100); draw(o1);";
    for setup in [cast, &format!("{cast} hold.key(); v40 = 2; step.time(o0, v40);")] {
        let session = room("priority wall\nline 90,70 60,70 60,130 90,130\n", setup, "");
        session.play("walk 6 100; wait 1s; expect ego 6 100 6 100");
    }
}

#[test]
fn water_and_signals_are_crossed_only_when_they_must_be() {
    let pond =
        "priority water\nbox 30,60 70,140\nfill 50,100\npriority signal\nline 100,37 100,167\n";
    room(pond, "", COUNT_HAZARDS).play("walk 10 100; expect var 40 0; walk 50 100; expect flag 0");
    room(pond, "", COUNT_HAZARDS).play("walk 120 100; expect var 40 4");
}

#[test]
fn a_limit_that_lasts_one_cycle_is_known() {
    let mut session =
        room("priority water\nbox 30,60 70,140\nfill 50,100\n", "", "object.on.land(o0);");
    assert_eq!(
        session.attempt("walk 60 100"),
        Err("line 1: `walk 60 100` failed: ego got no further than 68 100".into())
    );
}

#[test]
fn an_edge_is_touched_only_to_leave() {
    let leave = "if (v2 != 0) { v40 = v2; new.room(2); }";
    room("", "", leave).play("walk 1 37; walk 156 166; expect room 1");
    for (goal, edge) in [("0 80", 4), ("159 80", 2), ("50 167", 3), ("50 20", 1)] {
        room("", "", leave).play(&format!("walk {goal}; expect room 2; expect var 40 {edge}"));
    }
}

#[test]
fn a_way_that_closes_is_planned_again() {
    let close = "if (posn(o0, 0, 0, 70, 167)) { block(40, 80, 60, 120); }";
    room("", "", close).play("walk 20 100; expect ego 20 100 20 100");
}

#[test]
fn long_steps_end_within_one_of_the_goal() {
    room("", "v40 = 3; step.size(o0, v40);", "").play("walk 21 111; expect ego 20 112 20 112");
}

#[test]
fn the_game_may_break_in_but_must_let_it_start() {
    room("", "", "if (posn(o0, 60, 0, 60, 167)) { print(\"Halt\"); }")
        .play("walk 20 100; expect message halt");
    let failure = room("", "program.control();", "").attempt("walk 20 100").unwrap_err();
    assert!(failure.ends_with("the game does not let ego walk"));
}
