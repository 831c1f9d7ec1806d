//! Winning, dying, and living on with no way to win.

use std::sync::Arc;

use daventry_analysis::{Analysis, Cell};
use daventry_formats::Var;
use daventry_solver::{Findings, Lost, Options, Solver};

use crate::common::{OPTIONS, game, game_of, replay, solved};

const KEY: &str = r#"if (said("get", "key") && !f50) { set(f50); get(i1); v3 += 2; }"#;
const DOOR: &str = r#"if (said("open", "door") && has(i1)) { v3 += 3; new.room(2); }"#;
const EAT: &str = r#"if (said("eat", "key") && has(i1)) { drop(i1); print("Gulp."); }"#;
const THE_END: &str = r#"if (f5) { set(f60); print("The end."); }"#;

fn explored(rooms: [&str; 4]) -> Findings {
    solved(game_of(rooms), OPTIONS)
}

fn with_room(parts: &[&str]) -> Findings {
    explored([&parts.concat(), THE_END, "", ""])
}

fn losses(findings: &Findings) -> Vec<(Lost, bool)> {
    findings.dead_ends.iter().map(|it| (it.lost.clone(), it.is_certain)).collect()
}

#[test]
fn a_win_is_told_from_a_death_with_more_points() {
    let pit = r#"v7 = 20; if (said("look")) { v3 += 4; new.room(3); }"#;
    let death = r#"if (f5) { program.control(); print("You have died."); }"#;
    let rooms = [&[KEY, DOOR, pit].concat(), THE_END, death, ""];
    let findings = explored(rooms);
    assert!(findings.is_won);
    assert!(replay(game_of(rooms), &findings.best.text).0.machine().flags()[60]);
    assert_eq!(losses(&findings), []);
    let [(message, script)] = &findings.deaths[..] else { panic!("{:?}", findings.deaths) };
    assert!(message.ends_with("You have died."), "{message}");
    assert_eq!(replay(game_of(rooms), &script.text).0.machine().var(Var::ROOM), 3);
}

#[test]
fn a_game_whose_ending_is_out_of_reach_is_not_won() {
    let findings = with_room(&[DOOR]);
    assert!(!findings.is_won);
    assert_eq!(findings.unheld, [(1, "key".into())]);
}

#[test]
fn using_up_what_is_needed_is_a_dead_end() {
    let rooms = [&[KEY, DOOR, EAT].concat(), THE_END, "", ""];
    let findings = explored(rooms);
    assert_eq!(losses(&findings), [(Lost::Item("key".into()), true)]);
    let found = &findings.dead_ends[0];
    assert_eq!(found.step, "typing \"eat key\" in room 1");
    assert!(found.needed_at.unwrap().offset < found.lost_at.unwrap().offset);
    let (player, _) = replay(game_of(rooms), &found.script.text);
    assert!(player.machine().flags()[50] && !player.machine().carries(1));
}

#[test]
fn what_lies_in_a_room_at_first_is_used_up_once_it_is_held() {
    let key = r#"if (said("get", "key") && obj.in.room(i1, v0)) { get(i1); v3 += 2; }"#;
    assert_eq!(losses(&with_room(&[key, DOOR, EAT])), [(Lost::Item("key".into()), true)]);
}

#[test]
fn breaking_what_is_needed_is_a_dead_end() {
    let door = r#"if (said("eat", "door")) { set(f51); }
        if (said("open", "door") && has(i1) && !f51) { new.room(2); }"#;
    assert_eq!(
        losses(&with_room(&[KEY, door])),
        [(Lost::Flag { number: 51, is_set: false }, true)]
    );
}

#[test]
fn losing_one_of_the_things_that_are_counted_is_a_dead_end() {
    let treasures = r#"if (said("look") && !f50) { set(f50); v40++; v3 += 1; }
        if (said("get", "key") && !f51) { set(f51); set(f52); v40++; v3 += 1; }
        if (said("open", "door") && v40 == 2) { v3 += 3; new.room(2); }"#;
    let theft = |more: &str| {
        let thief = format!(r#"if (said("eat") && f52) {{ reset(f52); v40--; {more} }}"#);
        losses(&with_room(&[treasures, &thief]))
    };
    assert_eq!(theft(""), [(Lost::Var(40, Some(2)), true)]);
    assert_eq!(theft("reset(f51);"), []);
}

#[test]
fn leaving_what_is_needed_behind_is_a_dead_end() {
    let findings = explored([&[KEY, "if (v2 == 4) { new.room(3); }"].concat(), THE_END, DOOR, ""]);
    assert_eq!(losses(&findings), [(Lost::Item("key".into()), true)]);
    assert_eq!(findings.dead_ends[0].step, "going from room 1 to room 3");
}

#[test]
fn the_move_that_loses_is_blamed_and_not_a_later_one() {
    let field = [KEY, "if (v2 == 4) { new.room(3); }"].concat();
    let yard = r#"if (said("look")) { new.room(4); }"#;
    let findings = explored([&field, THE_END, yard, DOOR]);
    let steps = Vec::from_iter(findings.dead_ends.iter().map(|it| &it.step[..]));
    assert_eq!(steps, ["going from room 1 to room 3"]);
}

#[test]
fn praise_on_the_way_is_no_ending_and_hides_no_dead_end() {
    for praise in ["Well done!", "You've won her heart."] {
        let hall = format!(r#"if (f5) {{ print("{praise}"); }} v7 = 6; {KEY} {EAT} {DOOR}"#);
        let field = r#"if (said("look") && !f51) { set(f51); v3 += 1; new.room(3); }"#;
        let lobby = r#"if (said("look")) { new.room(4); }"#;
        let findings = explored([field, THE_END, lobby, &hall]);
        assert_eq!((findings.score, findings.is_won), (6, true), "{praise}");
        assert_eq!(losses(&findings), [(Lost::Item("key".into()), true)], "{praise}");
    }
}

#[test]
fn a_timer_that_can_no_longer_be_started_is_a_dead_end() {
    let fuse = r#"if (said("open", "door") && has(i1)) { v40 = 9; }
        v40--; if (v40 == 1) { v3 += 3; new.room(2); }"#;
    assert_eq!(losses(&with_room(&[KEY, EAT, fuse])), [(Lost::Item("key".into()), true)]);
}

#[test]
fn an_ending_that_costs_points_is_a_win_by_the_farewell_at_its_close() {
    let room = r#"v7 = 12; if (v2 == 4) { new.room(2); }
        if (said("look") && !f50) { set(f50); v3 += 9; }
        if (said("open", "door") && f50 && !f51) {
          set(f51); v3 -= 1; program.control(); prevent.input();
          print("Well done!"); print("Thank you for playing.");
        }"#;
    let findings = explored([room, "if (v2 == 4) { new.room(1); }", "", ""]);
    assert_eq!((findings.score, findings.is_won), (8, true));
}

#[test]
fn a_farewell_is_a_win_with_fewer_points_than_praise_needs() {
    let is_won = |words: &str| {
        let room = format!(
            r#"v7 = 7; {KEY} if (v2 == 4) {{ new.room(2); }}
            if (said("open", "door") && has(i1)) {{
              v3 += 3; program.control(); prevent.input(); print("{words}");
            }}"#
        );
        explored([&room, "if (v2 == 3) { new.room(1); }", "", ""]).is_won
    };
    assert_eq!([is_won("Thank you for playing."), is_won("Well done.")], [true, false]);
}

#[test]
fn a_loss_that_can_be_made_good_is_no_dead_end() {
    let spare = r#"if (said("look") && f50) { get(i1); }"#;
    let window = r#"if (said("look") && f50 && !has(i1)) { new.room(2); }"#;
    for remedy in [spare, window] {
        let findings = with_room(&[KEY, DOOR, EAT, remedy]);
        assert!(findings.is_won);
        assert_eq!(losses(&findings), [], "{remedy}");
    }
}

#[test]
fn a_loss_that_is_being_made_good_is_no_dead_end() {
    // The key comes back when a slow walker arrives.
    let errand = r#"if (said("eat", "key") && has(i1)) {
          drop(i1); animate.obj(o1); set.view(o1, 1); ignore.objs(o1); position(o1, 0, 160); draw(o1);
          v40 = 4; step.time(o1, v40); move.obj(o1, 100, 160, 1, f52);
        }
        if (f52) { reset(f52); get(i1); }"#;
    let findings = with_room(&[KEY, DOOR, errand]);
    assert!(findings.is_won && findings.logics[1].unrun.iter().all(|it| it.0 > 40));
    assert_eq!(losses(&findings), []);
}

#[test]
fn a_dead_end_is_allowed_at_its_statement_or_at_an_if_around_it() {
    let findings = with_room(&[KEY, DOOR, EAT]);
    let found = &findings.dead_ends[0];
    for (place, left) in [(found.lost_at, 0), (Some(found.guards[0]), 0), (found.needed_at, 1)] {
        let mut findings = findings.clone();
        findings.allow_dead_ends(|at| Some(at) == place);
        assert_eq!((findings.dead_ends.len(), findings.allowed_dead_ends), (left, 1 - left));
    }
}

#[test]
fn a_named_ending_needs_no_closing_words() {
    let room = [KEY, EAT, r#"if (said("open", "door") && has(i1)) { set(f60); }"#].concat();
    let findings = solved(game(&room), Options { ending: Some((Cell::Flag(60), 1)), ..OPTIONS });
    assert!(findings.is_won);
    assert_eq!(losses(&findings), [(Lost::Item("key".into()), true)]);
}

#[test]
fn the_walkthrough_reaches_a_named_ending_that_gives_no_points() {
    for (deed, ending) in [("set(f60);", (Cell::Flag(60), 1)), ("new.room(3);", (Cell::ROOM, 3))] {
        let room = format!(r#"{KEY} if (said("open", "door") && has(i1)) {{ {deed} }}"#);
        let findings = solved(game(&room), Options { ending: Some(ending), ..OPTIONS });
        assert!(
            findings.is_won && findings.best.text.contains("open door"),
            "{}",
            findings.best.text
        );
    }
}

#[test]
fn all_the_points_are_not_the_named_ending() {
    let room = r#"if (said("look")) { v3 = 5; program.control(); print("You have died."); }"#;
    let findings = solved(game(room), Options { ending: Some((Cell::Flag(60), 1)), ..OPTIONS });
    assert_eq!((findings.score, findings.is_won), (5, false));
}

#[test]
fn points_that_repeat_are_reported_and_count_once() {
    let findings = with_room(&[KEY, DOOR, r#"v7 = 20; if (said("look")) { v3 += 1; }"#]);
    assert!(findings.is_won);
    assert_eq!((findings.score, findings.repeatable.len()), (6, 1), "{}", findings.best.text);
}

#[test]
fn it_goes_on_from_the_middle_of_a_game() {
    let rooms = [&[KEY, DOOR, EAT].concat(), THE_END, "", ""];
    let from = |steps: &str| {
        let (player, _) = replay(game_of(rooms), &format!("seed 1\nwait 1s\n{steps}\nwait 1s"));
        let analysis = Arc::new(Analysis::of(player.machine().game()));
        let mut solver = Solver::new(&analysis, player.machine().clone(), OPTIONS);
        solver.step(u64::MAX);
        solver.finish()
    };
    let holding = from("type get key");
    assert_eq!((holding.score, holding.is_won), (5, true));
    assert!(!holding.best.text.contains("get key"), "{}", holding.best.text);
    let lost = from("type get key\ntype eat key\nuntil window\nkey enter");
    assert_eq!((lost.score, lost.is_won), (2, false));
}
