//! Help with typing, from the game's own vocabulary.

mod line;
mod offers;
mod secrets;
mod spoilers;

use std::collections::BTreeMap;
use std::ops::Range;

use daventry_analysis::{Analysis, Entry, Mentions, Words};
use daventry_engine::{InputFocus, Machine};
use daventry_formats::Var;
use daventry_formats::words::Group;
use daventry_loader::Game;

use self::line::{LONGEST_LINE, Line};
use self::offers::Offers;
use self::secrets::{Secrecy, Usage};

const MOST_COMPLETIONS: usize = 8;
/// A word has just been used if it was in one of this many last texts.
const RECENT_TEXTS: u32 = 3;

/// A `said` test that is no debug command.
struct Phrase {
    logic: u8,
    groups: Vec<Group>,
    is_housekeeping: bool,
}

/// A game's words, and which of them the player has met. Ranges count characters.
///
/// Unless asked to `spoil`, it offers no password, name or debug word.
pub struct Completer {
    words: Words,
    phrases: Vec<Phrase>,
    /// Each logic with one that it calls or loads.
    helpers: Vec<(u8, u8)>,
    usages: BTreeMap<Group, Usage>,
    /// For each entry of `words`.
    secrecy: Vec<Secrecy>,
    mentions: Mentions,
    /// The count of texts noticed when the player last met it, or 0.
    met: Vec<u32>,
    texts_noticed: u32,
}

impl Completer {
    pub fn new(game: &Game) -> Self {
        let (words, analysis) = (Words::new(&game.vocabulary), Analysis::of(game));
        let debug = analysis.debug();
        let (mut phrases, mut helpers) = (Vec::new(), Vec::new());
        for code in analysis.logics() {
            let logic = code.number;
            helpers.extend(analysis.helpers(logic).map(|helper| (logic, helper)));
            for command in code.live().filter(|it| it.is_command() && !debug.covers(it.site)) {
                let is_housekeeping = code.is_housekeeping(command);
                let groups = command.phrases().map(|said| said.phrase.to_vec());
                phrases.extend(groups.map(|groups| Phrase { logic, groups, is_housekeeping }));
            }
        }
        let usages = secrets::usages(&words, &phrases);
        let (secrecy, mentions) = secrets::judge(game, &words, &usages, &debug.phrases.concat());
        let met = vec![0; words.entries.len()];
        Self { words, phrases, helpers, usages, secrecy, mentions, met, texts_noticed: 0 }
    }

    /// Takes note of text that the player has been shown or has typed: its words are secret no more.
    pub fn notice(&mut self, text: &str) {
        self.texts_noticed = self.texts_noticed.saturating_add(1);
        self.words.find_in(text.as_bytes(), |index, _| self.met[index] = self.texts_noticed);
    }

    fn is_recent(&self, index: usize) -> bool {
        self.met[index] > 0 && self.texts_noticed - self.met[index] < RECENT_TEXTS
    }

    /// Whole lines that finish the last word, best first, and eight at most.
    pub fn complete(&self, machine: &Machine, line: &str, spoil: bool) -> Vec<String> {
        if asks_free_text(machine) || line.chars().count() > LONGEST_LINE {
            return Vec::new();
        }
        let (line, offers) = (Line::new(line), Offers::new(self, machine, spoil));
        let mut found = Vec::new();
        // An entry of several words may have begun before the last.
        for from in 0..line.words.len() {
            let (tail, before) = (line.tail(from), line.groups(from, &machine.game().vocabulary));
            if before.is_none() && !found.is_empty() {
                break;
            }
            let context = offers.after(&before.unwrap_or_default());
            for index in self.words.starting_with(&tail).filter(|&index| offers.allows(index)) {
                if self.words.entries[index].text != tail {
                    found.push((offers.merit(index, &context), index, from));
                }
            }
        }
        found.sort_unstable();
        let (mut lines, mut meanings) = (Vec::new(), Vec::new());
        for (_, index, from) in found {
            let Entry { text, group } = &self.words.entries[index];
            let whole = line.slice(0..line.words[from].range.start) + text;
            let is_synonym = group.is_plain() && meanings.contains(group);
            if lines.len() < MOST_COMPLETIONS && !is_synonym && !lines.contains(&whole) {
                lines.push(whole);
                meanings.push(*group);
            }
        }
        lines
    }

    /// All the words that the game does not know, apart from an end that may yet become one.
    pub fn unknown(&self, machine: &Machine, line: &str) -> Vec<Range<usize>> {
        let line = Line::new(line);
        let finished = self.finished_words(&line);
        let unknown = unknown_words(machine, &line).filter(|&word| word < finished);
        unknown.map(|word| line.words[word].range.clone()).collect()
    }

    /// How many words come before an end that may yet become an entry.
    fn finished_words(&self, line: &Line<'_>) -> usize {
        let is_begun = |&from: &usize| !self.words.starting_with(&line.tail(from)).is_empty();
        (0..line.words.len()).find(is_begun).unwrap_or(line.words.len())
    }

    /// The line with its slips mended, if it has any and all of them can be. A last word that was
    /// only begun is finished.
    pub fn correct(&self, machine: &Machine, line: &str, spoil: bool) -> Option<String> {
        let mend_all = || self.mend(machine, line, usize::MAX, spoil);
        let finished = self.finished_words(&Line::new(line));
        let Some(mended) = self.mend(machine, line, finished, spoil) else { return mend_all() };
        if unknown_words(machine, &Line::new(&mended)).next().is_none() {
            return Some(mended);
        }
        self.complete(machine, &mended, spoil).into_iter().next().or_else(mend_all)
    }

    /// Mends the slips among the first so many words.
    fn mend(&self, machine: &Machine, line: &str, count: usize, spoil: bool) -> Option<String> {
        let (line, offers) = (Line::new(line), Offers::new(self, machine, spoil));
        let (mut mended, mut copied) = (String::new(), 0);
        let slips = unknown_words(machine, &line).filter(|&word| word < count);
        for word in slips.map(|word| &line.words[word]) {
            mended += &line.slice(copied..word.range.start);
            let before = Line::new(&mended);
            let before = before.groups(before.words.len(), &machine.game().vocabulary);
            mended += &offers.mend(&word.text, &offers.after(&before.unwrap_or_default()))?;
            copied = word.range.end;
        }
        (copied > 0).then(|| mended + &line.slice(copied..usize::MAX))
    }

    /// Words for a picker: verbs on an empty line, and then those that could follow, with the
    /// carried items among them. Both have the words that the game has just used.
    pub fn next_words(&self, machine: &Machine, line: &str, spoil: bool) -> Vec<String> {
        let line = Line::new(line);
        let typed = line.groups(line.words.len(), &machine.game().vocabulary);
        let Some(typed) = typed.filter(|_| !asks_free_text(machine)) else { return Vec::new() };
        let offers = Offers::new(self, machine, spoil);
        let groups = if typed.is_empty() { offers.verbs() } else { offers.objects(&typed) };
        let mut words: Vec<String> = Vec::new();
        let mut mentions = self.words.no_mentions();
        self.words.count_in_logic(machine.game(), machine.var(Var::ROOM), 1, &mut mentions);
        for group in groups.into_iter().filter(|&group| group.is_plain()) {
            let word = offers.name(group, typed.is_empty(), &mentions);
            words.extend(word.filter(|word| !words.iter().any(|it| it == word)).map(String::from));
        }
        words
    }
}

/// A name or a number is not for the parser.
fn asks_free_text(machine: &Machine) -> bool {
    matches!(
        machine.input_focus(),
        InputFocus::String(_) | InputFocus::Number(_) | InputFocus::SaveName
    )
}

fn unknown_words(machine: &Machine, line: &Line<'_>) -> impl Iterator<Item = usize> + use<> {
    let count = if asks_free_text(machine) { 0 } else { line.words.len() };
    let tokens = line.tokens(count, &machine.game().vocabulary).into_iter();
    tokens.filter(|(_, group)| group.is_none()).map(|(word, _)| word)
}
