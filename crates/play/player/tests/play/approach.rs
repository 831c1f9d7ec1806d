//! `approach`, which is a click. Ego starts at 80, 100, and is 4 wide.

use crate::support::{Session, Start};
use daventry_fixture::Sources;

/// Sets f99 and leaves nothing to be done.
const DIE: &str = "set(f99); stop.motion(o0); program.control(); prevent.input();";

fn room(priorities: &str, each_cycle: &str) -> Session {
    let sources = Sources::room("", each_cycle).with("pictures/000.pic", priorities);
    sources.with("views/002.view", "loop\n  cel\n    cccc\n").start().play("wait 5t")
}

#[test]
fn it_goes_round_a_fatal_box_that_no_line_shows() {
    let pit = format!("if (posn(o0, 40, 50, 60, 150)) {{ {DIE} }}");
    room("", &pit).play("walk 20 100; expect flag 99");
    room("", &pit).play("approach 22 100; wait 1s; expect ego 20 100 20 100; expect not flag 99");
}

#[test]
fn of_two_signal_lines_it_crosses_the_harmless_one() {
    let cliff = format!("if (f3 && posn(o0, 0, 0, 159, 140)) {{ {DIE} }}");
    let lines = "priority signal\nline 50,0 50,167\n";
    room(lines, &cliff)
        .play("approach 22 100; wait 1s; expect ego 20 100 20 100; expect not flag 99");
}

#[test]
fn it_leaves_by_the_safe_part_of_an_edge_and_stops_in_the_next_room() {
    let edge = format!(
        "if (v2 == 3) {{ if (posn(o0, 20, 160, 30, 167)) {{ new.room(2); }} else {{ {DIE} }} }}"
    );
    room("", &edge)
        .play("approach 80 166; wait 1s; expect room 2; expect not flag 99; expect var 6 0");
}

#[test]
fn it_stops_short_where_every_way_is_fatal() {
    let chasm = format!("if (posn(o0, 40, 0, 60, 167)) {{ {DIE} }}");
    room("", &chasm).play("approach 22 100; wait 1s; expect ego 61 100 64 100; expect not flag 99");
}

#[test]
fn a_fall_is_avoided_even_if_it_does_no_harm() {
    let slip = "if (posn(o0, 40, 90, 60, 110) && !f98) { set(f98); load.view(2); set.view(o0, 2); move.obj(o0, 50, 160, 4, f97); }
        if (f97) { reset(f97); set.view(o0, 1); }";
    room("", slip).play("approach 22 100; wait 1s; expect ego 20 100 20 100; expect not flag 98");
}

#[test]
fn a_scene_that_does_no_harm_is_walked_into() {
    let greeting = "if (posn(o0, 60, 90, 60, 110) && !f98) { set(f98); print(\"Hello\"); }";
    room("", greeting).play("approach 22 100; expect message hello");
}

#[test]
fn a_click_on_a_well_or_a_door_means_the_ground_in_front_of_it() {
    // The well's foot is at row 124, and there is room behind it.
    let well = "priority 11\nbox 30,100 44,123\nfill 36,110\npriority wall\nline 30,124 44,124\n";
    room(well, "").play("approach 38 104; expect ego 36 125 36 125");
    // The floor comes nearer to the door from the side than from below.
    let door = "priority wall\nline 0,90 60,90 60,37\n";
    room(door, "").play("approach 46 66; expect ego 44 91 44 91");
}
