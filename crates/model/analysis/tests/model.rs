//! Small games, and what the analysis makes of them.

use daventry_analysis::{Analysis, ByteSet, Cell, Edge, Prop, Requirement, Statement, Words};
use daventry_fixture::Sources;
use daventry_formats::Area;
use daventry_formats::commands::Action;
use daventry_formats::logic::Logic;
use daventry_formats::words::Group;
use daventry_loader::Game;

const MAIN: &str = "if (v0 == 0) { if (isset(f6)) { new.room(2); } new.room(1); } call.v(v0);";

/// A game with logics and pictures from 0 to 5. Logics that are not given are empty.
fn game(logics: &[(u8, &str)]) -> Game {
    let words = "2: open\n3: door\n4: she, witch, hag\n5: check, examine, look\n6: cheat";
    let mut sources = Sources::bare().with("words.txt", words).with("items.txt", "0 \"?\"");
    for number in 0..=5 {
        sources =
            sources.with_logic(number, "").with(&format!("pictures/{number}.pic"), "colour red");
    }
    sources.with_logic(0, MAIN).with_logics(logics.iter().copied()).game()
}

fn analyse(logics: &[(u8, &str)]) -> Analysis {
    Analysis::of(&game(logics))
}

fn exits(model: &Analysis, room: u8) -> Vec<(u8, Option<Edge>)> {
    let exits = model.rooms().by_number[&room].exits.iter().filter(|exit| !exit.is_common);
    let mut exits = Vec::from_iter(exits.map(|exit| (exit.to, exit.cause.edge)));
    exits.sort();
    exits
}

fn pictures(model: &Analysis, room: u8) -> Vec<u8> {
    let room = &model.rooms().by_number[&room];
    let draws = room.live.iter().map(|&site| &model[site]).filter(|it| it.is(Action::DrawPic));
    draws.flat_map(|it| room.operand(it, 0).candidates().iter()).collect()
}

#[test]
fn a_game_opens_where_it_does_without_a_restart() {
    let model = analyse(&[]);
    assert_eq!(model.rooms().first(), Some(1));
    assert_eq!(Vec::from_iter(model.rooms().numbers().iter()), [1, 2]);
}

#[test]
fn a_picture_is_followed_through_variables_and_calls() {
    let model = analyse(&[
        (1, "v30 = v0; v30 += 2; call(5);"),
        (2, "v30 = 4; if (isset(f40)) { v30 = 2; } call(5);"),
        (5, "draw.pic(v30);"),
    ]);
    assert_eq!((pictures(&model, 1), pictures(&model, 2)), (vec![3], vec![2, 4]));
    assert!(!model.rooms().numbers().contains(5));
}

#[test]
fn an_edge_is_remembered_by_a_variable_or_a_flag() {
    let room = "
        if (isset(f50)) { new.room(5); }
        v30 = 0;
        if (v2 == 1) { v30 = 2; }
        if (v2 == 4) { v30 = 3; }
        if (v30 > 0) { new.room.v(v30); }
        if (posn(o0, 150, 60, 159, 100)) { move.obj(o0, 159, 80, 1, f50); }
        if (v2 != 3) { return(); }
        new.room(4);";
    let expected = [(2, Edge::North), (3, Edge::West), (4, Edge::South), (5, Edge::East)];
    assert_eq!(exits(&analyse(&[(1, room)]), 1), expected.map(|(to, edge)| (to, Some(edge))));
}

#[test]
fn logic_0_gives_a_room_its_own_exits_but_not_those_of_all() {
    let rest = "if (v0 == 2 && v2 == 2) { new.room(3); } if (controller(c1)) { new.room(4); }";
    let model = analyse(&[(0, &format!("{MAIN} {rest} call(5);"))]);
    assert_eq!((exits(&model, 1), exits(&model, 2)), (vec![], vec![(3, Some(Edge::East))]));
    assert_eq!(model.rooms().everywhere, ByteSet::from_iter([0, 5]));
}

#[test]
fn a_number_that_only_play_can_give_leads_nowhere() {
    let model = analyse(&[(1, r#"v30 = 3; get.num("Where?", v30); new.room.v(v30);"#)]);
    assert_eq!(exits(&model, 1), []);
}

#[test]
fn loops_and_calls_without_end_are_left() {
    let room = "v30 = 0; again: v30 += 1; if (v30 == 9) { new.room(3); } call(5); goto(again);";
    assert_eq!(exits(&analyse(&[(1, room), (5, "call(1); call(5);")]), 1), [(3, None)]);
}

#[test]
fn a_phrase_names_its_exit() {
    let room = r#"
        if (said("open", "door")) { if (isset(f40)) { new.room(3); } print("Locked."); }
        print("Time passes.");"#;
    let model = analyse(&[(1, room)]);
    let site = model.rooms().by_number[&1].exits[0].cause.said.unwrap();
    assert_eq!(*model[site].conditions().next().unwrap().phrase, [Group(2), Group(3)]);
}

#[test]
fn an_exit_is_traced_through_a_chase_and_a_variable_that_logic_0_acts_on() {
    let main = format!("{MAIN} if (v40 > 0) {{ new.room.v(v40); }}");
    let room =
        r#"if (said("open", "door")) { follow.ego(o1, 5, f50); } if (isset(f50)) { v40 = 4; }"#;
    let model = analyse(&[(0, &main), (1, room)]);
    let exits = &model.rooms().by_number[&1].exits;
    assert_eq!(
        Vec::from_iter(exits.iter().map(|it| (it.to, it.cause.said.is_some()))),
        [(4, true)]
    );
    assert!(model.rooms().numbers().contains(4));
}

fn first(model: &Analysis, action: Action) -> &Statement {
    model.statements().find(|statement| statement.is(action)).unwrap()
}

/// The flags that the branches test, below zero where the test fails.
fn flags(
    model: &Analysis,
    branches: impl IntoIterator<Item = daventry_analysis::Branch>,
) -> Vec<i16> {
    let flag = |it: daventry_analysis::Branch| {
        let number = i16::from(model[it.site].conditions().next().unwrap().operands[0]);
        if it.holds { number } else { -number }
    };
    branches.into_iter().map(flag).collect()
}

#[test]
fn guards_follow_early_returns_jumps_and_calls() {
    let room =
        "if (isset(f40)) { return(); } if (isset(f41)) { v9 = 1; } if (isset(f42)) { call(5); }";
    let shared = "if (isset(f43)) { goto(win); } if (isset(f44)) { goto(win); } return();
        win: shake.screen(1); if (isset(f45)) { } else { pause(); }";
    let model = analyse(&[(1, room), (5, shared)]);
    assert_eq!(flags(&model, first(&model, Action::ShakeScreen).guard.to_vec()), [43, 44]);
    let conditions =
        model.conditions(first(&model, Action::Pause).site, &model.rooms().by_number[&1]);
    assert_eq!(flags(&model, conditions), [-45, 42, -40, 0]);
}

#[test]
fn every_kind_of_write_is_a_use() {
    let room =
        "v50 = 60; set.v(v50); v51 *= 2; v52 /= v51; rindirect(v53, v50); follow.ego(o1, 1, f61);";
    let model = analyse(&[(1, room)]);
    let cells = [Cell::Flag(60), Cell::Var(51), Cell::Var(52), Cell::Var(53), Cell::Flag(61)];
    assert_eq!(cells.map(|cell| model.writers(cell).count()), [1; 5]);
    assert_eq!([50, 51, 60].map(|var| model.readers(Cell::Var(var)).count()), [2, 2, 1]);
}

#[test]
fn points_are_where_their_amounts_are() {
    let main = format!("{MAIN} if (v40 > 0) {{ v3++; v40--; }}");
    let model =
        analyse(&[(0, &main), (1, "v3 += 5; v41 = 2; v3 -= v41; v7 = 12;"), (2, "v40 = 7;")]);
    let points = Vec::from_iter(model.points().iter().map(|it| (it.site.logic, it.amount)));
    assert_eq!((points, model.max_score()), (vec![(1, 5), (1, -2), (2, 7)], Some(12)));
}

#[test]
fn a_group_is_named_by_the_source_or_the_text_and_not_by_a_pronoun() {
    let game = game(&[(1, r#"print("She is a witch. She says that she will check.");"#)]);
    let words = Words::new(&game.vocabulary);
    let mut mentions = words.mentions(&game);
    let phrase = [Group(5), Group(4)];
    assert_eq!(words.spell(&game, &phrase, &mentions).unwrap(), "look witch");
    words.count(b"examine hag", daventry_analysis::Mentions::IN_SOURCE, &mut mentions);
    assert_eq!(words.spell(&game, &phrase, &mentions).unwrap(), "examine hag");
}

#[test]
fn a_logic_that_a_variable_names_is_no_room_though_a_pointer_may_reach_the_variable() {
    let model = analyse(&[
        (1, "get.posn(o0, v50, v51); *v50 = v51; if (isset(f40)) { v60 = 5; } new.room(2);"),
        (2, "call.v(v60);"),
        (5, "draw.pic(v0);"),
    ]);
    assert!(!model.rooms().numbers().contains(5));
    assert!(model.rooms().by_number[&2].own.contains(5));
}

#[test]
fn a_key_that_ends_the_title_is_an_exit_of_the_title_alone() {
    let main = format!("if (isset(f42) && have.key()) {{ new.room(3); }} {MAIN}");
    let model = analyse(&[(0, &main), (1, "set(f42);")]);
    let own =
        |room| Vec::from_iter(model.own_exits(&model.rooms().by_number[&room]).map(|it| it.to));
    assert_eq!((own(1), own(2)), (vec![3], vec![]));
}

#[test]
fn guards_are_read_as_places_distances_and_chances() {
    let room = r#"
        if (said("look")) { return(); }
        get.posn(o0, v40, v41); distance(o2, o0, v42); random(1, 10, v43);
        if (v40 > 20 && v40 < 50 && posn(o0, 0, 100, 159, 120) && v42 < 15 && v43 > 7) {
            if (isset(f50) || v0 == 2) { return(); }
            pause();
        }"#;
    let model = analyse(&[(1, room)]);
    let clauses = model.requirements(first(&model, Action::Pause).site);
    let area = Area { left: 21, top: 100, right: 49, bottom: 120 };
    let expected = [
        Requirement::Holds { cell: Cell::Flag(50), values: ByteSet::one(0) },
        Requirement::Place { object: 0, area, is_inside: true },
        Requirement::Distance { objects: [0, 2], values: ByteSet::below(15) },
        Requirement::Chance { passing: 3, of: 10 },
    ];
    assert_eq!(Vec::from_iter(clauses.into_iter().flat_map(|it| it.any_of)), expected);
}

#[test]
fn a_way_goes_back_through_a_movement_and_a_timer_to_the_phrase() {
    let room = r#"
        if (said("open", "door") && isset(f60)) { end.of.loop(o1, f50); }
        if (isset(f50)) { v40 = 30; }
        if (v40 > 0) { v40--; }
        if (v40 == 1) { pause(); }"#;
    let model = analyse(&[(1, room)]);
    let ways = model.ways(first(&model, Action::Pause).site, ByteSet::one(1));
    let [way] = &ways[..] else { panic!("{ways:?}") };
    let expected = [
        Requirement::Said([Group(2), Group(3)].into()),
        Requirement::Holds { cell: Cell::Flag(60), values: ByteSet::above(0) },
    ];
    assert_eq!(Vec::from_iter(way.clauses().flat_map(|it| it.any_of.clone())), expected);
    assert_eq!(way.stages.len(), 3);
}

#[test]
fn deaths_are_what_sets_the_state_that_logic_0_mourns_or_leads_to_a_room_for_dying() {
    let main = format!(
        r#"{MAIN} if (isset(f70)) {{ v70 = 9; }}
        if (v70 == 9) {{ print("You can only restore or restart."); }}
        if (said("look")) {{ print("F7 is to restore, and F9 to restart."); }}"#
    );
    let model = analyse(&[
        (0, &main),
        (
            1,
            r#"if (said("open")) { set(f70); } if (v2 == 1) { new.room(3); } if (v2 == 2) { new.room(4); }"#,
        ),
        (2, "if (isset(f3)) { set(f70); }"),
        (3, r#"print("You are dead.");"#),
        (4, r#"print("The end.");"#),
    ]);
    let deaths =
        model.deaths().all.iter().map(|it| (it.site.logic, model[it.site].action().unwrap().0));
    assert_eq!(Vec::from_iter(deaths), [(1, Action::Set), (1, Action::NewRoom), (2, Action::Set)]);
    assert_eq!(model.deaths().rooms, ByteSet::one(3));
}

#[test]
fn a_room_is_furnished_as_on_a_first_visit() {
    let room = "
        if (isset(f5)) {
            draw.pic(v0);
            v40 = 30;
            add.to.pic.v(v0, v50, v50, v40, v40, v50, v50);
            if (isset(f40)) { add.to.pic(2, 0, 0, 9, 9, 0, 4); } else { set.view(o1, 7); position(o1, 5, 6); draw(o1); }
            set.view(o0, 3);
        }
        if (isset(f0)) { set.view(o0, 4); }";
    let game = game(&[(1, room)]);
    let model = Analysis::of(&game);
    let arrival = model.arrival(&game, &model.rooms().by_number[&1]);
    assert_eq!(arrival.scenery, [(Prop { view: 1, x: 30, y: 30, ..Prop::default() }, 0)]);
    assert_eq!(arrival.objects, [(1, Prop { view: 7, x: 5, y: 6, ..Prop::default() })].into());
    assert_eq!((arrival.picture, arrival.ego_view), (Some(1), Some(3)));
}

#[test]
fn any_bytes_can_be_analysed() {
    let mut model = analyse(&[]);
    let mut state = 1_u32;
    let mut random = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize
    };
    // Short jumps, which often land inside the tests of an `if`.
    let pieces: [&[u8]; 7] = [
        &[0xFF, 7, 40, 0xFF, 3, 0],
        &[0xFE, 2, 0],
        &[0xFE, 0xF8, 0xFF],
        &[3, 40, 2],
        &[0x13, 40],
        &[0x17, 40],
        &[1, 3],
    ];
    for _ in 0..300 {
        let code = (0..24).flat_map(|_| pieces[random() % pieces.len()]).copied().collect();
        model.set_logic(1, &Logic { code, messages: Vec::new() });
        let (code, room) = (model.code(1).unwrap(), &model.rooms().by_number[&1]);
        for statement in code.live() {
            let dominators = Vec::from_iter(code.dominators(statement).map(|it| it.site));
            assert!(code.branches_to(statement).all(|branch| dominators.contains(&branch.site)));
        }
        assert!(model.points().iter().all(|it| !model.ways(it.site, ByteSet::ALL).is_empty()));
        assert!(model.points().iter().all(|it| model[it.site].is_live) && room.own.contains(1));
    }
}

#[test]
fn cheating_is_a_debug_command_where_it_does_more_than_talk() {
    let phrases = |body: &str| {
        let main = format!("if (said(\"cheat\")) {{ {body} }} {MAIN}");
        analyse(&[(0, &main)]).debug().phrases.len()
    };
    assert_eq!([phrases("set(f68); new.room(5);"), phrases("print(\"No.\");")], [1, 0]);
}

#[test]
fn a_typed_number_that_goes_through_a_fixed_pointer_is_a_cheat() {
    let phrases = |body: &str| {
        let room = format!(r#"if (said("hag")) {{ {body} get.num("?", v41); *v40 = v41; }}"#);
        analyse(&[(1, &room)]).debug().phrases.len()
    };
    assert_eq!([phrases("v40 = 134;"), phrases("v40++;")], [1, 0]);
}

#[test]
fn a_tally_counts_deeds_that_can_each_be_done_once() {
    let deed = |flag| format!(r#"if (said("open") && !f{flag}) {{ set(f{flag}); v40++; }}"#);
    let flags = |more: &str| {
        let tally = analyse(&[(1, &deed(50)), (2, &format!("{} {more}", deed(51)))]).tally(40);
        tally.map(|flags| Vec::from_iter(flags.iter()))
    };
    for same in ["", "if (f60) { v40--; }", "if (f51) { reset(f51); v40--; }", &deed(51)] {
        assert_eq!(flags(same), Some(vec![50, 51]), "{same}");
    }
    let twice = "if (!f52) { if (f60) { set(f52); v40++; } if (f61) { set(f52); v40++; } }";
    let underflow = "if (f51) { reset(f51); v40--; } if (f60) { v40--; }";
    for none in ["if (f60) { v40++; }", "if (f60) { reset(f51); }", "v40 = 1;", twice, underflow] {
        assert_eq!(flags(none), None, "{none}");
    }
}

#[test]
fn a_word_that_only_sets_a_flag_of_other_rooms_skips_the_story() {
    let room = r#"if (said("open", "door")) { set(f40); } if (f40) { new.room(2); }"#;
    let phrases = |command: &str| {
        analyse(&[(0, &format!("{command} {MAIN}")), (1, room)]).debug().phrases.len()
    };
    assert_eq!(phrases(r#"if (said("hag")) { print("okay"); set(f40); }"#), 1);
    assert_eq!(
        phrases(r#"if (said("hag")) { print("The hag hears, and lifts the latch."); set(f40); }"#),
        0
    );
    assert_eq!(phrases(r#"if (said("hag") && f41) { set(f40); }"#), 0);
    assert_eq!(phrases(r#"if (said("hag")) { set(f41); } if (f41) { print("Hello."); }"#), 0);
}
