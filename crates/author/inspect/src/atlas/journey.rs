//! The explorer's way to a room, played again to see where ego goes.

use std::sync::Arc;

use daventry_analysis::EGO;
use daventry_drive::{Drive, Driver, Script, Step};
use daventry_engine::{Input, Machine, PreparedGame};
use daventry_formats::{Point, Var};
use daventry_solver::Findings;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Ego was put there, and did not walk, if it is further than this from where it was.
const LONGEST_STRIDE: i16 = 8;

/// One stay in a room.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Visit {
    room: u8,
    /// The corners of each stretch that ego walks.
    paths: Vec<Vec<Point>>,
    typed: Vec<String>,
}

impl Visit {
    fn step_to(&mut self, (x, y): Point) {
        let heading = |from: Point, to: Point| ((to.0 - from.0).signum(), (to.1 - from.1).signum());
        let is_near = |last: &Point| (x - last.0).abs().max((y - last.1).abs()) <= LONGEST_STRIDE;
        let Some(path) = self.paths.last_mut().filter(|path| path.last().is_some_and(is_near))
        else {
            self.paths.pop_if(|path| path.len() == 1);
            return self.paths.push(vec![(x, y)]);
        };
        match path[..] {
            [.., last] if last == (x, y) => {}
            [.., corner, ref mut last] if heading(corner, *last) == heading(*last, (x, y)) => {
                *last = (x, y)
            }
            _ => path.push((x, y)),
        }
    }
}

struct Tracker {
    driver: Driver<()>,
    visits: Vec<Visit>,
}

impl Drive for Tracker {
    fn machine(&self) -> &Machine {
        self.driver.machine()
    }

    fn input(&mut self, input: Input) {
        self.driver.input(input);
    }

    fn tick(&mut self) {
        self.driver.tick();
        let (room, place) = (self.machine().var(Var::ROOM), self.machine().position(EGO));
        if room != 0 && self.visits.last().is_none_or(|visit| visit.room != room) {
            self.visits.push(Visit { room, ..Visit::default() });
        }
        if let Some((visit, place)) = self.visits.last_mut().zip(place) {
            visit.step_to(place);
        }
    }

    fn note(&mut self, step: &Step) {
        if let (Some(visit), Step::Type(line)) = (self.visits.last_mut(), step) {
            visit.typed.push(line.to_string());
        }
    }
}

/// The page's `Journeys`. The ways to most rooms begin alike, so each visit is given once.
pub(super) fn journeys(prepared: &Arc<PreparedGame>, findings: &Findings) -> Value {
    let (seed, scripts) = (findings.seed, &findings.rooms);
    let play = |text: &str| {
        let driver = Driver::new(Machine::new(Arc::clone(prepared), seed), ());
        let mut tracker = Tracker { driver, visits: Vec::new() };
        for (_, step) in Script::parse(text.as_bytes()).ok()?.steps() {
            tracker.take(step.clone()).ok()?;
        }
        Some(tracker.visits)
    };
    let played: Vec<_> =
        scripts.par_iter().filter_map(|(room, it)| Some((*room, play(&it.text)?))).collect();
    let mut visits: Vec<Visit> = Vec::new();
    let mut intern = |visit: Visit| {
        visits.iter().position(|known| *known == visit).unwrap_or_else(|| {
            visits.push(visit);
            visits.len() - 1
        })
    };
    let ways = Value::from_iter(played.into_iter().map(|(room, own)| {
        json!({"number": room, "visits": Value::from_iter(own.into_iter().map(&mut intern))})
    }));
    let visit =
        |Visit { room, paths, typed }| json!({"room": room, "paths": paths, "typed": typed});
    json!({"ways": ways, "visits": Value::from_iter(visits.into_iter().map(visit))})
}
