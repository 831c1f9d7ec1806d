//! The line to type for each `said`.

use std::sync::{Arc, OnceLock};

use daventry_analysis::{Mentions, Words};
use daventry_formats::words::Group;
use daventry_loader::Game;
use rustc_hash::FxHashMap;

use super::Situation;

type Lines = FxHashMap<Box<[Group]>, Arc<str>>;

pub(crate) struct Phrases {
    words: Words,
    mentions: Mentions,
    /// By logic, since each has its own names for things. They are spelt when first asked for.
    lines: Vec<OnceLock<Lines>>,
}

impl Phrases {
    pub(crate) fn of(game: &Game) -> Self {
        let words = Words::new(&game.vocabulary);
        Self { mentions: words.mentions(game), words, lines: vec![OnceLock::new(); 256] }
    }
}

impl Situation<'_> {
    /// `None` if no line satisfies it.
    pub(crate) fn spell(self, phrase: &[Group], logic: u8) -> Option<Arc<str>> {
        self.phrases.lines[usize::from(logic)]
            .get_or_init(|| self.lines_of(logic))
            .get(phrase)
            .cloned()
    }

    fn lines_of(self, logic: u8) -> Lines {
        let (game, words) = (self.machine.game(), &self.phrases.words);
        let mut mentions = self.phrases.mentions.clone();
        words.count_in_logic(game, logic, u16::MAX.into(), &mut mentions);
        let spell = |phrase: &[Group]| words.spell(game, phrase, &mentions);
        let any_words = |phrase: &[Group]| {
            let filler = words.entries.iter().find(|entry| entry.group.is_plain())?.group;
            phrase
                .iter()
                .all(|group| !group.is_plain())
                .then(|| spell(&vec![filler; phrase.len()]))?
        };
        let tests = self.code.ops_of(logic).iter().flat_map(|op| op.conditions());
        let line = |phrase: &[Group]| {
            Some((phrase.into(), spell(phrase).or_else(|| any_words(phrase))?.into()))
        };
        tests.filter(|it| !it.phrase.is_empty()).filter_map(|it| line(&it.phrase)).collect()
    }
}
