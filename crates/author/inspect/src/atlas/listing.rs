//! The decompiled logics, and the line of each statement in them.

use std::collections::BTreeMap;

use daventry_analysis::{Analysis, Site};
use daventry_formats::Kind;
use daventry_loader::Game;
use daventry_logic::{Environment, NoIncludes, SourceFile, compile, decompile};
use rayon::prelude::*;
use serde_json::{Value, json};

struct Listing {
    text: String,
    /// Offsets in the bytecode, rising, each with its line.
    lines: Vec<(usize, usize)>,
}

/// A logic that no source compiles to has none.
pub(super) struct Listings(BTreeMap<u8, Listing>);

impl Listings {
    pub fn of(game: &Game) -> Self {
        let environment = Environment::for_decompiling(game);
        let list = |number: u8| {
            let text = decompile(number, game.logic(number).ok()?, &environment).ok()?;
            let map = compile(&SourceFile::new("", text.as_str()), &environment, &NoIncludes).map;
            let lines = Vec::from_iter(map.places().map(|(offset, place)| (offset, place.line())));
            // The messages are declared once more after the code, under a comment.
            let code = text.split("\n\n//").next()?.to_owned();
            Some((number, Listing { text: code, lines }))
        };
        Self(Vec::from_iter(game.readable(Kind::Logic)).into_par_iter().filter_map(list).collect())
    }

    pub fn text(&self, logic: u8) -> Option<&str> {
        self.0.get(&logic).map(|listing| listing.text.as_str())
    }

    /// From 1, or 0 if the logic has no listing.
    pub fn line(&self, logic: u8, offset: u16) -> usize {
        let lines = self.0.get(&logic).map_or(&[][..], |listing| &listing.lines);
        let before = &lines[..lines.partition_point(|line| line.0 <= offset.into())];
        before.last().map_or(0, |line| line.1)
    }

    /// A `Line` for the page.
    pub fn cite(&self, analysis: &Analysis, site: Site) -> Value {
        json!([site.logic, self.line(site.logic, analysis[site].offset)])
    }
}
