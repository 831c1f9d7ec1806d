//! All that is worked out about a game before any part of its atlas is written.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use daventry_analysis::{Analysis, ByteSet, Mentions, Site, Words};
use daventry_formats::words::Group;
use daventry_loader::Game;
use serde_json::Value;

use super::listing::Listings;
use crate::rooms::{self, Room};
use crate::words::Concordance;

/// A room that works its picture's number out could claim any; the rest are under "Pictures".
const MOST_SCENES_IN_ROOM: usize = 12;

pub(super) struct Survey<'a> {
    pub game: &'a Game,
    pub analysis: Arc<Analysis>,
    pub rooms: BTreeMap<u8, Room>,
    pub concordance: Concordance,
    pub listings: Listings,
    words: Words,
    mentions: Mentions,
    /// For each logic, the same with its own messages counting most.
    own_mentions: Vec<OnceLock<Mentions>>,
}

impl<'a> Survey<'a> {
    pub fn of(game: &'a Game) -> Self {
        let analysis = Arc::new(Analysis::of(game));
        let mut rooms = rooms::rooms(game, &analysis);
        rooms.values_mut().for_each(|room| room.scenes.truncate(MOST_SCENES_IN_ROOM));
        let words = Words::new(&game.vocabulary);
        Self {
            concordance: Concordance::default().used_by(game, &analysis),
            listings: Listings::of(game),
            mentions: words.mentions(game),
            own_mentions: vec![OnceLock::new(); 256],
            game,
            analysis,
            rooms,
            words,
        }
    }

    /// With the synonyms that a logic's messages use.
    pub fn spell(&self, phrase: &[Group], logic: u8) -> String {
        let mentions = self.own_mentions[usize::from(logic)].get_or_init(|| {
            let mut mentions = self.mentions.clone();
            self.words.count_in_logic(self.game, logic, u16::MAX.into(), &mut mentions);
            mentions
        });
        self.concordance.spell_as_in(phrase, &self.words, mentions)
    }

    pub fn message(&self, logic: u8, number: u8) -> Option<String> {
        Some(self.game.code_page.decode(self.game.logic(logic).ok()?.message(number)?).into_owned())
    }

    /// A name of "?" marks a number that is not in use.
    pub fn named_item(&self, number: u8) -> Option<String> {
        let name =
            self.game.code_page.decode(&self.game.inventory.items.get(usize::from(number))?.name);
        (!matches!(name.trim(), "" | "?")).then(|| name.trim().to_owned())
    }

    pub fn item_name(&self, number: u8) -> String {
        self.named_item(number).unwrap_or_else(|| format!("item {number}"))
    }

    /// Whether these are most of the game's rooms, and more than a few.
    pub fn is_everywhere(&self, rooms: ByteSet) -> bool {
        rooms.len() > 2 && 2 * rooms.len() > self.rooms.len()
    }

    pub fn cite(&self, site: Site) -> Value {
        self.listings.cite(&self.analysis, site)
    }
}
