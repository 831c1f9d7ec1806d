//! The probes' sources against the bytecode that Sierra's interpreter was given.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

mod common;

use std::fs;
use std::path::Path;

use daventry_logic::{NoIncludes, SourceFile, compile};

#[test]
fn every_probe_compiles_to_its_shipped_logics() {
    let conformance = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../conformance");
    let mut compared = 0;
    for probe in fs::read_dir(conformance).unwrap().map(|entry| entry.unwrap().path()) {
        if !probe.join("game").is_dir() {
            continue;
        }
        let game = common::game_in_folder(&probe.join("game"));
        let environment = daventry_logic::Environment::for_decompiling(&game);
        for path in fs::read_dir(&probe).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_name().unwrap().to_str().unwrap();
            let Some(stem) = name.strip_suffix(".lgc") else { continue };
            let number = stem.trim_start_matches("logic").parse().unwrap();
            let source =
                SourceFile::new(path.display().to_string(), fs::read_to_string(&path).unwrap());
            let logic = common::logic_of(compile(&source, &environment, &NoIncludes));
            assert_eq!(logic, common::trimmed(game.logic(number).unwrap()), "{}", source.name());
            compared += 1;
        }
    }
    assert!(compared >= 114, "only {compared} sources were found");
}
