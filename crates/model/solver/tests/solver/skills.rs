//! Small games that take more than a word in the right place.

use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_drive::{Drive, Driver};
use daventry_engine::{Machine, PreparedGame};
use daventry_loader::Game;
use daventry_solver::{Options, Solver};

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
fn it_slips_past_blows_that_come_at_intervals() {
    // Each of four bands is safe for only a few steps in its own beat.
    let bands = [(66, 40, 53), (50, 41, 61), (34, 42, 67), (18, 43, 71)].map(|(x, var, beat)| {
        format!(
            "v{var}++; if (v{var} == {beat}) {{ v{var} = 0; }}
            if (v{var} > 14 && posn(o0, {x}, 0, {}, 167)) {{ set(f50); }}",
            x + 3
        )
    });
    let room = format!(
        r#"if (f5) {{ animate.obj(o1); set.view(o1, 1); position(o1, 130, 70); draw(o1); }} {}
        if (f50) {{ program.control(); prevent.input(); }}
        if (v2 == 4 && !f50) {{ new.room(2); }}"#,
        bands.concat()
    );
    assert_eq!(checked(|| game_of([&room, "if (f5) { v3 = 5; }", "", ""]), 200_000).score, 5);
}

#[test]
fn it_waits_for_the_moment_at_which_a_command_works() {
    let room = r#"v40++; if (v40 == 250) { v40 = 0; }
        if (said("get", "key") && posn(o0, 10, 150, 14, 154)) {
          if (v40 > 200) { if (v40 < 208) { v3 = 5; } }
        }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_repeats_a_command_that_draws_its_own_number() {
    let room =
        r#"if (said("look")) { random(1, 12, v40); if (v40 == 7 && !f50) { set(f50); v3 += 5; } }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_gives_a_command_again_and_again_with_a_wait_for_each_answer() {
    let room = r#"if (f5) { v40 = 14; }
        if (v41 > 0) { v41--; if (v41 == 0 && v40 == 28) { v3 += 5; } }
        if (said("look") && v41 == 0) { v40++; v41 = 30; }"#;
    assert_eq!(checked(|| game(room), 4000).score, 5);
}

#[test]
fn it_puts_off_points_that_spoil_others_if_they_are_won_too_soon() {
    // The guard comes by for a short while, and lies where he is stunned.
    let room = r#"if (f5) {
          animate.obj(o1); set.view(o1, 1); position(o1, 5, 160); ignore.objs(o1); draw(o1);
          v46 = 4; step.time(o1, v46); move.obj(o1, 100, 160, 1, f51);
        }
        if (f51) { reset(f51); v45 = 1; }
        if (said("eat") && !f50) { set(f50); stop.motion(o1); v3 += 2; }
        if (said("eat") && v45 == 1) { v45 = 2; }
        get.posn(o1, v40, v41);
        if (said("get", "key") && f50 && v40 > 95 && !f52) { set(f52); v3 += 3; }"#;
    assert_eq!(score_in(|| game(room)), 5);
}

#[test]
fn it_takes_either_outcome_of_a_lucky_throw() {
    let room = r#"if (f5) { get(i1); }
        if (said("eat") && has(i1)) {
          random(0, 19, v40);
          if (v40 == 0) { drop(i1); set(f50); } else { if (v40 == 19) { drop(i1); set(f51); } }
        }
        if (said("look") && (f50 || f51)) { v3 = 5; }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_goes_to_meet_someone_who_cannot_get_to_it() {
    let room = "if (f5) {
          animate.obj(o1); set.view(o1, 1); position(o1, 112, 160); ignore.objs(o1); draw(o1);
          v46 = 200; step.time(o1, v46); follow.ego(o1, 12, f51);
        }
        if (f51 && !f52) { set(f52); v3 += 5; }";
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_hides_behind_the_scenery() {
    assert_eq!(checked(|| game(r#"if (said("look") && f1) { v3 = 5; }"#), 3000).score, 5);
}

#[test]
fn it_knows_that_a_line_ends_with_a_key() {
    let room = r#"if (said("look") && posn(o0, 10, 150, 12, 152)) { if (have.key()) { v3 = 5; } }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn it_goes_up_to_someone_whose_nearness_the_game_works_out() {
    let room = r#"if (f5) {
          animate.obj(o1); set.view(o1, 1); position(o1, 5, 160); ignore.objs(o1); draw(o1);
          v46 = 9; step.time(o1, v46); move.obj(o1, 5, 60, 1, f51);
        }
        get.posn(o0, v40, v41); get.posn(o1, v42, v43);
        v44 = v40; v44 += 12; v45 = v41; v45 += 12; v41 -= 12;
        if (said("look") && v42 < v44 && v40 < 20 && v43 < v45 && v43 > v41) { v3 = 5; }"#;
    assert_eq!(checked(|| game(room), 3000).score, 5);
}

#[test]
fn no_way_leads_down_a_hole_when_the_ending_is_up_here() {
    // The code has a way out of the hole, but it is behind the wall.
    let field = r#"if (said("eat")) { new.room(2); }
        if (said("open", "door") && v3 > 200) { print("The end."); }"#;
    let hole = r#"if (said("look") && !f50) { set(f50); v3 += 3; }
        if (v2 == 3) { new.room(3); }"#;
    let ways = |way_out: &str| {
        let game = game_of([field, hole, &format!("if ({way_out}) {{ new.room(1); }}"), ""]);
        points_of_ways(game)
    };
    assert_eq!((ways("v2 == 4"), ways("v2 == 2")), (vec![3], vec![]));
}

#[test]
fn no_way_leads_to_points_after_which_the_player_never_steers() {
    // Dropping the key changes something, which is no escape.
    let room = r#"if (f5) { get(i1); }
        if (said("get", "key") && !f50) { set(f50); v3 += 3; program.control(); }
        if (said("eat") && f50) { if (has(i1)) { drop(i1); } else { get(i1); } }
        if (said("look") && !f50 && !f51) { set(f51); v3 += 1; }"#;
    assert_eq!(points_of_ways(game(room)), [1]);
}

/// For a hint, a moment into the game.
fn points_of_ways(game: Game) -> Vec<u8> {
    let analysis = Arc::new(Analysis::of(&game));
    let mut driver = Driver::new(Machine::new(Arc::new(PreparedGame::new(game)), 1), ());
    (0..4).for_each(|_| _ = driver.finish_cycle(20));
    let mut solver =
        Solver::new(&analysis, driver.machine, Options { wants_coverage: false, ..OPTIONS });
    solver.step(u64::MAX);
    solver.ways(3).iter().map(|way| way.points).collect()
}
