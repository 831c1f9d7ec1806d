//! Small games, each with one kind of obstacle, and the bundled one.

use std::collections::BTreeSet;

use daventry_formats::Var;
use daventry_solver::Options;

use crate::common::{BUDGET, OPTIONS, checked, findings_in, game, replay, solver};

fn rooms_reached(room: &str) -> Vec<u8> {
    checked(|| game(room), BUDGET).rooms.iter().map(|each| each.0).collect()
}

#[test]
fn it_wins_the_bundled_game() {
    let make = || daventry_bundled::game().unwrap();
    let findings = findings_in(make(), 150_000);
    assert_eq!((findings.score, findings.max_score), (100, 100));
    assert_eq!((findings.unreached.len(), findings.faults.len()), (0, 0));
    let (player, record) = replay(make(), &findings.best.text);
    assert_eq!(player.machine().var(Var::SCORE), 100);
    assert_eq!(record.rooms, BTreeSet::from_iter(1..=9));
    assert!(findings.best.text.contains("\nwalk "), "{}", findings.best.text);
}

#[test]
fn it_walks_to_edges_lines_and_boxes() {
    let room = "if (v2 == 4) { new.room(2); } if (f3) { new.room(3); }
        get.posn(o0, v40, v41); if (v40 > 100 && v41 == 160) { new.room(4); }";
    assert_eq!(rooms_reached(room), [1, 2, 3, 4]);
}

#[test]
fn it_keeps_out_of_a_box_that_lies_in_the_way() {
    let room = "if (posn(o0, 40, 0, 50, 160)) { new.room(3); } if (v2 == 4) { new.room(2); }";
    assert_eq!(rooms_reached(room), [1, 2, 3]);
}

#[test]
fn it_fetches_what_a_door_needs_and_does_not_use_it_up() {
    let room = r#"if (said("get", "key") && !f50) { if (posn(o0, 5, 160, 6, 161)) { set(f50); get(i1); } }
        if (said("eat", "key") && has(i1)) { drop(i1); set(f51); }
        if (f51 && said("look")) { new.room(3); }
        if (said("open", "door") && has(i1) && obj.in.box(o0, 100, 90, 109, 95)) { ignore.blocks(o0); }
        if (v2 == 2) { new.room(2); }"#;
    assert_eq!(rooms_reached(room), [1, 2, 3]);
}

#[test]
fn it_answers_prompts() {
    let room = r#"if (said("look")) { get.num("Code?", v40); if (v40 == 173) { new.room(2); } }
        if (said("open")) {
          get.string(s1, "Word?", 22, 0, 20); set.string(s2, "plugh");
          if (compare.strings(s1, s2)) { new.room(3); }
        }"#;
    assert_eq!(rooms_reached(room), [1, 2, 3]);
}

#[test]
fn it_presses_keys_repeats_itself_and_waits() {
    let room = "if (controller(c4)) { v40++; } if (v40 == 5) { new.room(2); }
        if (v19 == 121) { new.room(3); }
        v41++; if (v41 == 100) { v41 = 0; v42++; } if (v42 == 3) { new.room(4); }";
    assert_eq!(rooms_reached(room), [1, 2, 3, 4]);
}

#[test]
fn it_sets_a_combination() {
    let dial = |word: &str, var: u8| {
        format!("if (said(\"{word}\")) {{ v{var}++; if (v{var} == 9) {{ v{var} = 0; }} }}")
    };
    let dials = [dial("look", 40), dial("get", 41), dial("open", 42), dial("eat", 43)].concat();
    let lock = "if (v40 == 7 && v41 == 3 && v42 == 8 && v43 == 5) { new.room(2); }";
    assert_eq!(rooms_reached(&(dials + lock)), [1, 2]);
}

#[test]
fn it_clicks() {
    let room = "push.script(); if (v27 == 2 && v28 > 150 && v29 > 20 && v29 < 23) { new.room(2); }";
    let with_mouse = || {
        let mut game = game(room);
        game.extensions.mouse = true;
        game
    };
    assert_eq!(checked(with_mouse, BUDGET).unreached, []);
}

#[test]
fn it_does_not_teleport() {
    let room = r#"if (said("tp")) { get.num("new room: ", v40); new.room.v(v40); }
        if (f99 && v40 == 2) { new.room(2); }"#;
    let findings = checked(|| game(room), BUDGET);
    assert_eq!(findings.unreached, [(2, vec![1])]);
    assert!(findings.scripts().all(|script| !script.text.contains("type tp")));
}

#[test]
fn it_prefers_a_line_that_is_no_debug_command_too() {
    let room = r#"if (!f98 && (said("tp") || said("open"))) { set(f98); v3 += 5; }
        if (f99) { if (said("tp")) { get.num("new room: ", v40); new.room.v(v40); } }"#;
    let findings = checked(|| game(room), BUDGET);
    assert_eq!(findings.score, 5);
    assert!(findings.best.text.contains("type open"), "{}", findings.best.text);
}

#[test]
fn it_reports_faults_and_what_never_ran() {
    let room = r#"if (said("look")) { print("Dark."); } if (f99) { print("Light."); }
        if (said("open")) { v40 = 77; new.room.v(v40); }"#;
    let findings = checked(|| game(room), BUDGET);
    assert!(matches!(&findings.faults[..], [(message, _)] if message.contains("no logic 77")));
    let logic = &findings.logics[1];
    assert_eq!((logic.commands, logic.commands_run, logic.unrun.len()), (4, 3, 1));
    assert_eq!(logic.unseen, [(2, "Light.".into())]);
    assert!(findings.to_text(&()).contains("never shown, m2: Light."));
    assert_eq!(findings.to_json(&())["faults"][0]["script"], "faults/1.play");
}

#[test]
fn the_walkthrough_has_no_detours() {
    let room = r#"if (said("look")) { set(f50); } if (f50 && said("eat")) { print("Seen."); }
        if (said("open") && !f52) { set(f52); draw(o0); }
        if (said("get", "key") && !has(i1) && posn(o0, 10, 150, 20, 160)) { get(i1); v3 += 5; print("Got\nit."); }"#;
    let script = checked(|| game(room), BUDGET).best.text;
    let lines =
        Vec::from_iter(script.lines().filter(|line| !line.is_empty() && !line.starts_with("wait")));
    let expected =
        ["# Room 1", "walk 19 150", "type get key", "# Score 5 (+5)", "# Got it.", "key enter"];
    assert_eq!(lines[3..], expected);
}

#[test]
fn games_that_never_yield_are_given_up() {
    for room in [
        "again: v40++; goto(again);",
        "again: print(\"No.\"); goto(again);",
        "new.room(1);",
        "quit(1);",
    ] {
        let findings = checked(|| game(room), 2000);
        assert!(!findings.is_won && findings.rooms.iter().all(|it| it.0 == 1), "{room}");
    }
}

#[test]
fn a_tiny_budget_is_kept_to() {
    for budget in [0, 1, 40, 100] {
        checked(|| game("if (v2 == 4) { new.room(2); }"), budget);
    }
}

#[test]
fn slicing_changes_nothing() {
    let in_slices_of = |cycles| {
        let mut solver = solver(daventry_bundled::game().unwrap(), OPTIONS);
        while !solver.step(cycles).is_finished {}
        solver.finish()
    };
    let whole = in_slices_of(u64::MAX);
    assert!(whole.score > 0);
    assert!(whole == in_slices_of(1) && whole == in_slices_of(777));
}

#[test]
fn an_interruption_keeps_what_was_found() {
    let make = || daventry_bundled::game().unwrap();
    let mut solver = solver(make(), Options { budget: u64::MAX, ..OPTIONS });
    solver.step(10_000);
    let findings = solver.finish();
    assert!(findings.was_interrupted && findings.score > 0);
    assert_eq!(replay(make(), &findings.best.text).0.machine().var(Var::SCORE), findings.score);
}
