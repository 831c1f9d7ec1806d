//! Every logic of the real games, through the decompiler, the formatter and the compiler.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

mod common;

use std::path::PathBuf;
use std::{env, fs};

use daventry_logic::{NoIncludes, SourceFile, compile, decompile, format};

#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn every_real_logic_comes_back_the_same() {
    let corpus =
        env::var_os("DAVENTRY_CORPUS").map(PathBuf::from).expect("DAVENTRY_CORPUS is not set");
    let table = fs::read_to_string(corpus.join("expected/logics.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let game = common::game_in_zip(&corpus.join(format!("games/{}.zip", rows[0][0])));
        let environment = daventry_logic::Environment::for_decompiling(&game);
        for row in rows {
            let (name, number) = (format!("{}/{}", row[0], row[1]), row[1].parse().unwrap());
            let logic = game.logic(number).unwrap();
            let text = decompile(number, logic, &environment).expect(&name);
            let build = |text: &str| {
                common::logic_of(compile(&SourceFile::new(&name, text), &environment, &NoIncludes))
            };
            assert!(build(&text) == common::trimmed(logic), "{name} compiles to another logic");
            let formatted = format(&SourceFile::new(&name, &text)).unwrap();
            assert!(formatted == text, "{name} is not as the formatter would have it");
            let squeezed: Vec<_> = text.lines().map(str::trim).collect();
            let formatted = format(&SourceFile::new(&name, squeezed.join("\r"))).unwrap();
            assert!(formatted == text, "{name} does not get its indentation back");
        }
    }
}
