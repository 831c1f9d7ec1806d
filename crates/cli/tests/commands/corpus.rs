//! Real games, against tables of what their resources decode to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use daventry_graphics::Screens;
use daventry_loader::{BuildMatch, Game, Identity, Picture, fingerprint};

/// A table's row, by column name.
type Row = BTreeMap<String, String>;
/// What some of a row's columns should hold.
type Columns = Vec<(&'static str, String)>;
type Derive = fn(&Game, &Row) -> Columns;

fn hash(data: &[u8]) -> String {
    format!("{:016x}", fingerprint(data))
}

fn number(row: &Row) -> u8 {
    row["number"].parse().unwrap()
}

fn picture(game: &Game, row: &Row) -> Columns {
    let Ok(Picture::Vector(data)) = game.picture(number(row)) else {
        panic!("{row:?} is no picture")
    };
    let mut screens = Screens::default();
    screens.draw_picture(data, game.profile.brushes);
    vec![("visual_hash", hash(&screens.visual)), ("priority_hash", hash(&screens.priority))]
}

fn view(game: &Game, row: &Row) -> Columns {
    let cels = game.view(number(row)).unwrap().loops.iter().flat_map(|each| &each.cels);
    let data: Vec<u8> = cels
        .flat_map(|cel| [&[cel.width, cel.height, cel.transparent], &cel.pixels[..]].concat())
        .collect();
    vec![("hash", hash(&data))]
}

fn logic(game: &Game, row: &Row) -> Columns {
    let logic = game.logic(number(row)).unwrap();
    let messages = logic.numbered_messages().filter(|(_, text)| !text.is_empty());
    let lines: Vec<u8> = messages
        .flat_map(|(number, text)| [format!("{number}\t").as_bytes(), text, b"\n"].concat())
        .collect();
    vec![("bytecode_hash", hash(&logic.code)), ("messages_hash", hash(&lines))]
}

fn words(game: &Game, _: &Row) -> Columns {
    let lines: BTreeSet<_> = game
        .vocabulary
        .words()
        .iter()
        .map(|word| format!("{}\t{}\n", word.text, word.group.0))
        .collect();
    vec![("hash", hash(String::from_iter(lines).as_bytes()))]
}

fn objects(game: &Game, _: &Row) -> Columns {
    let lines = game
        .inventory
        .items
        .iter()
        .flat_map(|item| [&item.name, format!("\t{}\n", item.room).as_bytes()].concat());
    vec![("hash", hash(&lines.collect::<Vec<u8>>()))]
}

fn sound(game: &Game, row: &Row) -> Columns {
    vec![("ticks", game.sound(number(row)).unwrap().ticks().to_string())]
}

fn summary(game: &Game, row: &Row) -> Columns {
    let mut columns = vec![("container", game.container.name().into())];
    columns.extend(
        (!row["interpreter"].is_empty()).then(|| ("interpreter", game.profile.name.into())),
    );
    columns
}

fn read_table(path: &Path) -> Vec<Row> {
    let text = fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names: Vec<String> = lines.next().unwrap().collect();
    lines.map(|cells| names.iter().cloned().zip(cells).collect()).collect()
}

#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn real_games_decode_to_the_expected_hashes() {
    let corpus = PathBuf::from(std::env::var_os("DAVENTRY_CORPUS").expect("DAVENTRY_CORPUS"));
    let tables: [(&str, Derive); 7] = [
        ("games", summary),
        ("pictures", picture),
        ("views", view),
        ("logics", logic),
        ("words", words),
        ("objects", objects),
        ("sounds", sound),
    ];
    let mut games = BTreeMap::new();
    let mut wrong = Vec::new();
    for (table, columns) in tables {
        let rows = read_table(&corpus.join(format!("expected/{table}.tsv")));
        assert!(!rows.is_empty(), "{table} has no rows");
        for row in &rows {
            let open = |name: &String| {
                daventry_host::open(&corpus.join(format!("games/{name}.zip")), None).unwrap()
            };
            let game = games.entry(row["game"].clone()).or_insert_with_key(open);
            let differing =
                columns(game, row).into_iter().filter(|(column, found)| row[*column] != *found);
            wrong.extend(differing.map(|(column, found)| {
                format!("{table} {} {:?}: {column} is {found}", row["game"], row.get("number"))
            }));
        }
    }
    assert_eq!(wrong, [] as [&str; 0]);

    // Only builds of one game may share their saves. Their titles show which those are.
    let rows = read_table(&corpus.join("expected/games.tsv"));
    let known: Vec<_> =
        rows.iter().map(|row| (&row["title"], Identity::of(&games[&row["game"]]))).collect();
    for (index, (title, identity)) in known.iter().enumerate() {
        let kin = known[..index]
            .iter()
            .filter(|other| identity.build_match(&other.1) != BuildMatch::OtherGame);
        wrong.extend(
            kin.filter(|other| !other.0.starts_with(*title))
                .map(|other| format!("{title} is {}", other.0)),
        );
    }
    assert_eq!(wrong, [] as [&str; 0]);
}
