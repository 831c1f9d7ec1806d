//! Small games, and what their atlases say of them.

use std::sync::Arc;

use daventry_engine::PreparedGame;
use daventry_fixture::Sources;
use daventry_inspect::atlas::{Atlas, Background};
use serde_json::{Value, json};

const MAIN: &str = "if (v0 == 0) { v7 = 9; new.room(1); } call.v(v0);";
const ENTRY: &str = "if (isset(f5)) { v99 = 1; draw.pic(v99); }";
const WORDS: &str = "2: get\n3: open\n4: eat\n5: gem\n6: key\n7: door\n8: jump\n9: pie";
/// A pond at the left, and a screen in the middle that hides all who stand behind it.
const PICTURE: &str =
    "priority water\nbox 0,37 50,167\nfill 5,100\npriority 15\nbox 60,40 100,150\nfill 80,100";

fn atlas(logics: &[(u8, String)]) -> Atlas {
    let cel = "loop\n  cel\n    1111\n    1111\n";
    let mut sources = Sources::bare()
        .with("daventry.toml", "format = 1\ntitle = \"A \\\"<b>\\\" & co\"")
        .with("words.txt", WORDS)
        .with("items.txt", "0 \"?\"\n1 \"key\"\n2 \"<pie>\"")
        .with_logic(0, MAIN)
        .with("pictures/1.pic", PICTURE)
        .with("views/0.view", cel.repeat(4))
        .with("views/1.view", cel);
    for (number, source) in logics {
        sources = sources.with_logic(*number, &format!("{ENTRY}\n{source}"));
    }
    let game = sources.game();
    Atlas::of(&Arc::new(PreparedGame::new(game)), Background::default())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn room(atlas: &Atlas, number: u8) -> &Value {
    list(&atlas.data["rooms"]).iter().find(|room| room["number"] == number).unwrap()
}

fn cell(atlas: &Atlas, number: u8) -> [i64; 2] {
    ["column", "row"].map(|axis| room(atlas, number)[axis].as_i64().unwrap())
}

fn plain(texts: &Value) -> Vec<String> {
    let piece =
        |piece: &Value| piece.as_str().or(piece[0].as_str()).unwrap().replace('\u{a0}', " ");
    list(texts).iter().map(|text| list(text).iter().map(piece).collect()).collect()
}

/// Rooms 1 to 48 in rows of 8, wrapping both ways. A castle lies behind a door, and a cave and the
/// sky behind edges that also lead on through the countryside.
fn countryside() -> Atlas {
    let by_edge = |edge: u8, to: u8| format!("if (v2 == {edge}) {{ new.room({to}); }}\n");
    let mut logics = Vec::from_iter((0..48).map(|at: u8| {
        let number = |column: u8, row: u8| 1 + column % 8 + 8 * (row % 6);
        let (column, row) = (at % 8, at / 8);
        let beyond = [(column, row + 5), (column + 1, row), (column, row + 1), (column + 7, row)];
        let mut source = match at + 1 {
            2 => "if (said(\"open\", \"door\")) { new.room(55); }".into(),
            6 => format!("if (isset(f40)) {{ {} }}", by_edge(1, 70)),
            22 => format!("if (isset(f41)) {{ {} }}", by_edge(2, 50)),
            _ => String::new(),
        };
        // A river keeps two rooms from leading south.
        for (edge, (column, row)) in (1..).zip(beyond).filter(|it| at < 46 || it.0 != 3) {
            source += &by_edge(edge, number(column, row));
        }
        (at + 1, source)
    }));
    logics.extend([
        (50, by_edge(4, 22) + &by_edge(2, 51)),
        (51, by_edge(4, 50)),
        (53, by_edge(2, 54)),
        (54, by_edge(4, 53) + &by_edge(3, 55)),
        (55, by_edge(1, 54) + &by_edge(3, 2)),
        (70, by_edge(3, 6) + &by_edge(1, 71)),
        (71, by_edge(3, 70)),
    ]);
    atlas(&logics)
}

#[test]
fn a_wrapping_countryside_is_a_whole_grid_with_nothing_else_in_it() {
    let atlas = countryside();
    let region =
        json!({"origin": [0, 0], "size": [8, 6], "wraps": [true, true], "isRemainder": false});
    assert_eq!(atlas.data["regions"][0], region);
    for at in 0..48 {
        assert_eq!(cell(&atlas, at + 1), [at % 8, at / 8].map(i64::from), "room {}", at + 1);
    }
    for number in [50, 51, 53, 54, 55, 70, 71] {
        let [column, row] = cell(&atlas, number);
        assert!(column > 8 || row > 6, "room {number} is at {column},{row}");
    }
    let [hall, throne] = [54, 53].map(|number| cell(&atlas, number));
    assert_eq!(throne, [hall[0] - 1, hall[1]]);
    let wrapping = list(&room(&atlas, 1)["exits"]).iter().filter(|exit| exit["wraps"] == true);
    assert_eq!(Vec::from_iter(wrapping.map(|exit| &exit["to"])), [41, 8]);
}

/// Two gems must be brought to room 3, past a locked door and a jump with no way back.
fn quest() -> Atlas {
    let gem = |flag: u8| {
        format!(
            "if (said(\"get\", \"gem\") && !isset(f{flag})) {{ set(f{flag}); v50++; v3 += 2; }}"
        )
    };
    let first = r#"
        if (isset(f5)) { set.view(o0, 0); position(o0, 78, 100); }
        if (isset(f0)) { set.view(o0, 1); }
        if (said("get", "key") && posn(o0, 110, 120, 130, 140)) { get(i1); v3 += 1; print("Got it."); }
        if (said("get", "pie")) { get(i2); }
        if (said("eat", "pie") && has(i2)) { drop(i2); v3 -= 3; }
        if (said("open", "door") && has(i1)) { end.of.loop(o1, f200); }
        if (isset(f200)) { set(f60); v3 += 4; }
        if (v2 == 2 && isset(f60)) { new.room(2); }"#;
    let second = r#"if (v2 == 4) { new.room(1); } if (said("jump")) { new.room(3); }"#;
    let third = r#"if (v50 == 2) { print("The end."); }"#;
    atlas(&[
        (1, format!("{first} {}", gem(61))),
        (2, format!("{second} {}", gem(62))),
        (3, third.into()),
    ])
}

#[test]
fn a_gain_says_what_to_do_where_and_on_which_line() {
    let atlas = quest();
    let event = |points: i8| {
        list(&atlas.data["events"]).iter().find(|it| it["points"] == json!([points])).unwrap()
    };
    let key = event(1);
    let acts = ["stand at x 110\u{2013}130, y 120\u{2013}140", "type \u{201c}get key\u{201d}"];
    assert_eq!(plain(&key["ways"][0]["acts"]), acts);
    assert_eq!(key["ways"][0]["spots"], json!([{"box": [110, 120, 130, 140]}]));
    assert_eq!([&key["rooms"], &key["gives"]], [&json!([1]); 2]);
    let source = atlas.data["logics"][1]["source"].as_str().unwrap();
    let line = source.lines().nth(key["lines"][0][1].as_u64().unwrap() as usize - 1);
    assert_eq!(line.map(str::trim), Some("currentScore += 1;"));

    assert_eq!(plain(&event(4)["ways"][0]["acts"]), ["type \u{201c}open door\u{201d}"]);
    assert_eq!(plain(&event(4)["ways"][0]["conditions"]), ["you have key"]);
    assert_eq!(event(-3)["takes"], json!([2]));
    let exit = &room(&atlas, 1)["exits"][0]["ways"][0];
    assert_eq!(
        plain(&exit["conditions"]),
        ["f60 is set (after \u{201c}open door\u{201d} in room 1)"]
    );
}

#[test]
fn the_chart_leads_from_the_start_to_the_ending() {
    let atlas = quest();
    let steps = list(&atlas.data["steps"]);
    let name = |step: &Value| {
        let [act, place] = [0, 1].map(|line| step["label"][line].as_str().unwrap());
        format!("{}, {place}", act.trim_matches(['\u{201c}', '\u{201d}']))
    };
    let step = |wanted: &str| steps.iter().find(|it| name(it) == wanted).expect(wanted);
    let needs = |wanted: &str| {
        let needs = list(&step(wanted)["needs"]).iter();
        let mut names =
            Vec::from_iter(needs.map(|it| name(&steps[it["step"].as_u64().unwrap() as usize])));
        names.sort();
        names.dedup();
        names
    };
    assert_eq!(needs("open door, room 1"), ["get key, room 1"]);
    assert_eq!(needs("get gem, room 2"), ["open door, room 1"]);
    assert_eq!(needs("The end., room 3"), ["get gem, room 1", "get gem, room 2", "jump, room 2"]);
    assert_eq!(
        [&step("jump, room 2")["kind"], &step("The end., room 3")["kind"]],
        ["one way", "ending"]
    );
    assert_eq!(list(&step("jump, room 2")["closes"]).len(), 3, "both gems and the pie");
    assert_eq!(step("get pie, room 1")["isEssential"], false);
}

#[test]
fn a_games_text_stays_text_in_the_exported_chart() {
    let chart = quest().chart;
    let (svg, dot) = (chart.to_svg(), chart.to_dot());
    assert!(svg.contains("&lt;pie&gt;") && !svg.contains("<pie>") && !svg.contains("<b>"));
    assert!(dot.starts_with("digraph \"A \\\"<b>\\\" &amp; co\" {\n"), "{dot}");
    assert_eq!(dot.matches(" -> ").count(), svg.matches("class=\"need\"").count());
    assert_eq!(svg, quest().chart.to_svg());
}

#[test]
fn the_hero_walks_on_land_in_full_view() {
    let atlas = quest();
    let room = room(&atlas, 1);
    let x = room["egoAt"][0].as_i64().unwrap();
    assert_eq!(room["egoView"], 0);
    assert!((51..=56).contains(&x) || x > 100, "at {}", room["egoAt"]);
}

#[test]
fn scenery_is_in_the_room_and_not_in_the_picture() {
    let atlas = atlas(&[(1, "if (isset(f5)) { add.to.pic(1, 0, 0, 120, 100, 9, 0); }".into())]);
    let [bare, furnished] = list(&atlas.data["scenes"]) else { panic!() };
    assert_eq!((&room(&atlas, 1)["scenes"], &bare["isBare"]), (&json!([1]), &json!(true)));
    assert!(bare["visual"] != furnished["visual"] && bare["priority"] != furnished["priority"]);
}
