//! Small games, and what the analysis makes of them.

use daventry_analysis::{Analysis, ByteSet, Cell, Edge, Statement, Words};
use daventry_formats::commands::Action;
use daventry_formats::logic::Logic;
use daventry_formats::words::Group;
use daventry_loader::{Game, MemoryFiles};

const MAIN: &str = "if (v0 == 0) { if (isset(f6)) { new.room(2); } new.room(1); } call.v(v0);";

/// A game with logics and pictures from 0 to 5. Logics that are not given are empty.
fn game(logics: &[(u8, &str)]) -> Game {
    let mut files = MemoryFiles::from([
        ("daventry.toml".into(), b"format = 1".into()),
        (
            "words.txt".into(),
            b"2: open\n3: door\n4: she, witch, hag\n5: check, examine, look".into(),
        ),
        ("items.txt".into(), b"0 \"?\"".into()),
    ]);
    for number in 0..=5 {
        let given = logics.iter().find(|logic| logic.0 == number).map(|logic| logic.1);
        let source = given.unwrap_or(if number == 0 { MAIN } else { "" });
        files.insert(format!("logics/{number}.lgc"), format!("{source}\nreturn();").into());
        files.insert(format!("pictures/{number}.pic"), b"colour red".into());
    }
    let mut built = daventry_workspace::build(&files, "test").unwrap().files;
    daventry_loader::load(&mut built, "test", None).unwrap()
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
        assert!(model.points().iter().all(|it| model[it.site].is_live) && room.own.contains(1));
    }
}
