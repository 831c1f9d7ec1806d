//! Real games, so that a change which helps one kind does not quietly harm another.

use std::path::PathBuf;

use daventry_solver::Options;

use crate::common::{OPTIONS, solved};

/// As in the table's heading.
const SETTINGS: Options = Options { seed: 1, budget: 300_000, ..OPTIONS };

#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn fan_games_give_the_recorded_rooms_and_points() {
    let corpus = std::env::var_os("DAVENTRY_CORPUS").expect("DAVENTRY_CORPUS is not set");
    let rows = include_str!("floors.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('\t'))));
    assert!(rows.len() >= 12);
    let mut shortfalls = Vec::new();
    for row in rows {
        let [name, rooms, points] = row[..] else { panic!("{row:?} is not three fields") };
        let path = PathBuf::from(&corpus).join(format!("games/{name}.zip"));
        let findings = solved(daventry_host::open(&path, None).unwrap(), SETTINGS);
        let (reached, score) = (findings.rooms.len(), findings.score);
        if reached < rooms.parse().unwrap() || score < points.parse().unwrap() {
            shortfalls
                .push(format!("{name}: {reached} of {rooms} rooms, {score} of {points} points"));
        }
    }
    assert!(shortfalls.is_empty(), "{shortfalls:#?}");
}
