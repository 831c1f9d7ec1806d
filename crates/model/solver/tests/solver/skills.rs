//! Small games that take more than a word in the right place.

use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_drive::{Drive, Driver};
use daventry_engine::{Machine, PreparedGame};
use daventry_loader::Game;
use daventry_solver::Solver;

use crate::common::{OPTIONS, checked, game, game_of, game_with};

fn score_in(make: impl Fn() -> Game) -> u8 {
    checked(make, 150_000).score
}

#[test]
fn it_goes_through_a_door_that_barred_the_way_before() {
    let room = r#"if (f5) {
          animate.obj(o1); set.view(o1, 1); position(o1, 24, 51); draw(o1);
          block(0, 0, 159, 52);
        }
        if (said("open", "door")) { unblock(); }
        if (f3) { new.room(2); }"#;
    assert_eq!(score_in(|| game_of([room, "if (f5) { v3 = 5; }", "", ""])), 5);
}

#[test]
fn it_uses_the_item_that_it_has_chosen() {
    let main = "if (f5) { get(i1); set.key(0, 61, c3); }
        if (controller(c3)) { set(f13); status(); if (v25 != 255) { v42 = v25; } }
        v60 = 0;
        if (controller(c4)) { get.room.v(v42, v61); if (v61 == 255) { v60 = v42; } }";
    let room = "if (posn(o0, 5, 160, 6, 161)) { if (v60 == 1) { drop(i1); v3 = 5; } }";
    assert_eq!(score_in(|| game_with(main, [room, "", "", ""])), 5);
}

#[test]
fn it_steps_out_of_a_box_in_which_a_command_is_wasted() {
    let room = r#"if (posn(o0, 10, 60, 109, 167) && said("open", "door")) { set(f50); }
        if (!f50 && said("open", "door")) { set(f50); v3 = 5; }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_keeps_its_distance_from_what_kills() {
    let room = "if (f5) {
          animate.obj(o1); set.view(o1, 1); position(o1, 40, 70); ignore.objs(o1); draw(o1);
          animate.obj(o2); set.view(o2, 1); position(o2, 20, 135); ignore.objs(o2); draw(o2);
        }
        distance(o0, o1, v40); distance(o0, o2, v41);
        if (v40 < 36 || v41 < 38) { program.control(); prevent.input(); set(f50); }
        if (v2 == 4 && !f50) { new.room(2); }";
    assert_eq!(checked(|| game_of([room, "if (f5) { v3 = 5; }", "", ""]), 4000).score, 5);
}

#[test]
fn it_climbs_a_rope_that_runs_aslant() {
    let room = r#"if (said("get", "key") && !f50) { set(f50); v40 = 0; }
        if (f50 && v6 != 0) {
          if (v6 == 8) { v40++; } else { program.control(); prevent.input(); reset(f50); }
          if (v40 == 50) { new.room(2); }
        }"#;
    assert_eq!(score_in(|| game_of([room, "if (f5) { v3 = 5; }", "", ""])), 5);
}

#[test]
fn its_best_play_stops_before_the_score_wraps_round() {
    let room = r#"v7 = 255;
        if (said("look") && !f50) { set(f50); v3 += 120; }
        if (said("eat") && f50 && !f51) { set(f51); v3 += 120; }
        if (said("open", "door") && f51 && !f52) { set(f52); v3 += 30; }"#;
    assert_eq!(score_in(|| game(room)), 240);
}

#[test]
fn it_gambles_until_it_can_pay() {
    let street = r#"if (f5 && !f50) { set(f50); v90 += 20; }
        if (said("look")) { new.room(2); }
        if (said("get", "key") && v90 > 199 && !has(i1)) { v90 -= 200; get(i1); v3 += 5; }"#;
    let casino = r#"if (f5) { program.control(); }
        random(1, 5, v40);
        if (controller(c4) && v90 > 4 && v41 == 0) { v90 -= 5; v41 = 10; v42 = v40; }
        if (v41 > 0) { v41--; if (v41 == 0 && v42 == 1) { v90 += 15; } }
        if (said("look") && v41 == 0) { player.control(); new.room(1); }"#;
    assert_eq!(score_in(|| game_of([street, casino, "", ""])), 5);
}

#[test]
fn it_leaves_and_comes_back_where_waiting_does_not_change_the_dice() {
    let street = r#"if (f5 && !f50) { set(f50); v90 += 20; }
        random(1, 9, v40);
        if (said("look")) { new.room(2); }
        if (said("get", "key") && v90 > 199 && !has(i1)) { v90 -= 200; get(i1); v3 += 5; }"#;
    let casino = r#"if (f5) { program.control(); }
        if (controller(c4) && v90 > 9 && v41 == 0) { v90 -= 10; v41 = 10; random(1, 5, v42); }
        if (v41 > 0) { v41--; if (v41 == 0 && v42 == 1) { v90 += 30; } }
        if (said("look") && v41 == 0) { player.control(); new.room(1); }"#;
    assert_eq!(score_in(|| game_of([street, casino, "", ""])), 5);
}

#[test]
fn it_dodges_until_an_arcade_scene_is_over() {
    // Every 20 cycles a rock lands where ego stood at the last one, and the third hit is fatal.
    let room = "if (f5) { animate.obj(o1); set.view(o1, 1); position(o1, 80, 100); ignore.objs(o1); draw(o1); }
        v40++;
        if (v40 == 20 && !f50) {
          v40 = 0; v41++;
          distance(o0, o1, v43); if (v43 < 3) { v42++; }
          get.posn(o0, v44, v45); reposition.to.v(o1, v44, v45);
          if (v42 == 3) { program.control(); prevent.input(); set(f50); }
          if (v41 == 40) { new.room(2); }
        }";
    assert_eq!(score_in(|| game_of([room, "if (f5) { v3 = 5; }", "", ""])), 5);
}

#[test]
fn no_way_leads_to_points_after_which_the_player_never_steers() {
    // Dropping the key changes something, which is no escape.
    let room = r#"if (f5) { get(i1); }
        if (said("get", "key") && !f50) { set(f50); v3 += 3; program.control(); }
        if (said("eat") && f50) { if (has(i1)) { drop(i1); } else { get(i1); } }
        if (said("look") && !f50 && !f51) { set(f51); v3 += 1; }"#;
    let game = game(room);
    let analysis = Arc::new(Analysis::of(&game));
    let mut driver = Driver::new(Machine::new(Arc::new(PreparedGame::new(game)), 1), ());
    (0..4).for_each(|_| _ = driver.finish_cycle(20));
    let mut solver = Solver::new(&analysis, driver.machine, OPTIONS);
    solver.step(u64::MAX);
    assert_eq!(Vec::from_iter(solver.ways(3).iter().map(|way| way.points)), [1]);
}
