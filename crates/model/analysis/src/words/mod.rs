//! The words of a game that can be typed, and which of them stands for a group.

mod everyday;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use daventry_formats::Kind;
use daventry_formats::parser::{self, Sentence};
use daventry_formats::words::{Group, Vocabulary};
use daventry_loader::Game;

use everyday::PRONOUNS;
pub use everyday::{NOUNS, PARTICLES, VERBS, rank};

/// For each entry of [`Words`], how often some texts use it, each use with the weight of its text.
#[derive(Debug, Clone)]
pub struct Mentions(pub Vec<u32>);

impl Mentions {
    /// The weight of a word that the author chose in the source, which nothing outranks.
    pub const IN_SOURCE: u32 = u32::MAX;
}

pub struct Entry {
    pub text: String,
    pub group: Group,
}

/// An entry is known by its index, and tables about entries are in the same order.
pub struct Words {
    /// By the alphabet.
    pub entries: Vec<Entry>,
    groups: BTreeMap<Group, Vec<usize>>,
}

impl Words {
    /// Leaves out what the parser could never find, such as a word with a hyphen or a capital.
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut entries = Vec::new();
        for word in vocabulary.words() {
            let sentence = Sentence::parse(word.text.as_bytes(), vocabulary);
            if sentence.text.to_ascii_lowercase() == word.text.as_bytes()
                && !word.text.contains(char::is_control)
                && sentence.tokens.first().is_some_and(|token| token.group == Some(word.group))
            {
                entries.push(Entry { text: word.text.clone(), group: word.group });
            }
        }
        entries.sort_unstable_by(|a, b| a.text.cmp(&b.text));
        entries.dedup_by(|a, b| a.text == b.text);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            groups.entry(entry.group).or_default().push(index);
        }
        Self { entries, groups }
    }

    pub fn starting_with(&self, prefix: &str) -> Range<usize> {
        let start = self.entries.partition_point(|entry| entry.text.as_str() < prefix);
        start..start + self.entries[start..].partition_point(|it| it.text.starts_with(prefix))
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.text.as_str().cmp(text)).ok()
    }

    pub fn group_of(&self, text: &str) -> Option<Group> {
        self.find(text).map(|index| self.entries[index].group)
    }

    pub fn synonyms(&self, group: Group) -> impl Iterator<Item = usize> {
        self.groups.get(&group).into_iter().flatten().copied()
    }

    pub fn is_verb(&self, group: Group) -> bool {
        self.synonyms(group).any(|index| rank(VERBS, &self.entries[index].text).is_some())
    }

    pub fn is_particle(&self, group: Group) -> bool {
        let mut words = self.synonyms(group).map(|index| &self.entries[index].text);
        words.any(|word| rank(PARTICLES, word).is_some())
            && !NOUNS.split(' ').any(|noun| self.group_of(noun) == Some(group))
    }

    /// The verb after which a password would come, if it does not also mean talking to someone.
    pub fn saying(&self) -> Option<Group> {
        self.group_of("say").filter(|&group| Some(group) != self.group_of("talk"))
    }

    /// Calls back for each entry that the text uses, and says whether it is written with a capital.
    /// A plural counts for its singular, if it is no entry itself.
    pub fn find_in(&self, text: &[u8], mut found: impl FnMut(usize, bool)) {
        // "%s1" is no word, and nor is the end of "I'd".
        let mut words = text
            .split(|&byte| !byte.is_ascii_alphanumeric() && !b"'-%".contains(&byte))
            .filter(|word| word.first().is_some_and(|&first| first != b'%'));
        let mut phrase = String::new();
        let spell = |phrase: &mut String, word: &[u8]| {
            let letters = word.iter().filter(|byte| byte.is_ascii_alphanumeric());
            phrase.extend(letters.map(|byte| char::from(byte.to_ascii_lowercase())));
        };
        while let Some(word) = words.next() {
            let has_capital = word.iter().any(u8::is_ascii_uppercase);
            let mut rest = words.clone();
            phrase.clear();
            spell(&mut phrase, word);
            loop {
                let singular = || self.find(phrase.strip_suffix('s').filter(|it| it.len() > 2)?);
                if let Some(index) = self.find(&phrase).or_else(singular) {
                    found(index, has_capital);
                }
                phrase.push(' ');
                match rest.next() {
                    Some(next) if !self.starting_with(&phrase).is_empty() => {
                        spell(&mut phrase, next)
                    }
                    _ => break,
                }
            }
        }
    }

    pub fn no_mentions(&self) -> Mentions {
        Mentions(vec![0; self.entries.len()])
    }

    /// In all of a game's messages and the names of its items.
    pub fn mentions(&self, game: &Game) -> Mentions {
        let mut mentions = self.no_mentions();
        game.listed(Kind::Logic).for_each(|it| self.count_in_logic(game, it, 1, &mut mentions));
        game.inventory.items.iter().for_each(|item| self.count(&item.name, 1, &mut mentions));
        mentions
    }

    /// Adds a weight for each use in a text.
    pub fn count(&self, text: &[u8], weight: u32, Mentions(counts): &mut Mentions) {
        self.find_in(text, |index, _| counts[index] = counts[index].saturating_add(weight));
    }

    pub fn count_in_logic(&self, game: &Game, number: u8, weight: u32, mentions: &mut Mentions) {
        for (_, text) in game.logic(number).iter().flat_map(|logic| logic.numbered_messages()) {
            self.count(text, weight, mentions);
        }
    }

    /// The word that stands for a group. The wildcards and the ignored words have none.
    pub fn name(&self, group: Group, is_verb: bool, mentions: &Mentions) -> Option<&str> {
        let synonyms = self.synonyms(group).filter(|_| group.is_plain());
        self.favourite(synonyms, is_verb, |index| mentions.0[index])
    }

    /// A line that the parser takes for these groups. Where any word will do, an everyday one stands.
    pub fn spell(&self, game: &Game, groups: &[Group], mentions: &Mentions) -> Option<String> {
        let groups = groups.split(|&group| group == Group::REST_OF_LINE).next()?;
        let mut words = Vec::new();
        for (place, &group) in groups.iter().enumerate() {
            let mut fillers = if place == 0 { VERBS } else { PARTICLES }.split(' ');
            words.push(match group {
                Group::ANY_WORD => {
                    fillers.find(|it| self.group_of(it).is_some_and(Group::is_plain))?
                }
                _ => self.name(group, place == 0, mentions)?,
            });
        }
        let line = words.join(" ");
        // Two words may run together into an entry of the vocabulary, as "pick" and "up" do.
        let sentence = Sentence::parse(line.as_bytes(), &game.vocabulary);
        let parsed: Vec<Group> =
            sentence.words().map(|token| token.group).collect::<Option<_>>()?;
        let is_meant = parser::matches(groups, &parsed);
        (is_meant && groups.iter().any(|&group| group.is_plain())).then_some(line)
    }

    /// Of some synonyms, the one that the author wrote, or else that a player would use: an everyday
    /// verb for a verb, the one most mentioned, an everyday one, or the shortest. Abbreviations and
    /// pronouns come last, however often they are mentioned.
    pub fn favourite(
        &self,
        synonyms: impl Iterator<Item = usize>,
        is_verb: bool,
        mentions: impl Fn(usize) -> u32,
    ) -> Option<&str> {
        let best = synonyms.min_by_key(|&index| {
            let text = &self.entries[index].text;
            let place = |list| rank(list, text).unwrap_or(usize::MAX);
            let expected = place(if is_verb { VERBS } else { PARTICLES });
            let is_vague = text.len() < 3 || rank(PRONOUNS, text).is_some();
            let is_written = mentions(index) == Mentions::IN_SOURCE;
            (!is_written, expected, is_vague, Reverse(mentions(index)), place(NOUNS), text.len())
        });
        best.map(|index| self.entries[index].text.as_str())
    }
}
