//! What all the logics of one game share.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::OnceLock;

use daventry_analysis::{Mentions, Words};
use daventry_formats::CodePage;
use daventry_formats::commands::{Dialect, Operand};
use daventry_formats::inventory::Inventory;
use daventry_formats::words::{Group, Vocabulary};
use daventry_loader::Game;

use crate::names::Names;
use crate::syntax::{marker, marker_prefix};
use crate::{Diagnostic, Language, SourceFile, compile, reserved};

/// The names of the two wildcards, for a vocabulary that gives them none.
const WILDCARDS: [(&str, Group); 2] = [("anyword", Group::ANY_WORD), ("rol", Group::REST_OF_LINE)];

#[derive(Debug, Clone, Copy)]
pub(crate) struct KnownWord {
    pub group: Group,
    /// The vocabulary lists the word under another group too.
    pub ambiguous: bool,
}

/// Whose definition of a name counts.
pub(crate) enum Defined<'o, 'e, V> {
    Own(&'o V),
    /// The name as it was given, and the text of its value.
    Shared(&'e str, &'e str),
}

/// A game's words, items, interpreter and predefined names. Make one for all of its logics.
#[derive(Debug, Clone)]
pub struct Environment {
    pub(crate) dialect: Dialect,
    pub(crate) code_page: CodePage,
    /// What sources call the first word of the typed line.
    pub(crate) first_word: u8,
    pub(crate) ignores_case: bool,
    pub(crate) spaces_strings: bool,
    pub(crate) words: HashMap<String, KnownWord>,
    vocabulary: Vocabulary,
    /// The word that stands for each group: after a phrase's first word, and as that.
    group_names: OnceLock<HashMap<Group, [String; 2]>>,
    pub(crate) item_names: Vec<String>,
    /// Of items with one name, the first.
    pub(crate) items: Names<String, u8>,
    /// Each value is source text, as after `#define`.
    pub(crate) defines: Names<String, String>,
    /// A reserved name has been given another meaning, so the decompiler must use none.
    pub(crate) hides_reserved_names: bool,
}

impl Environment {
    pub fn new(
        vocabulary: &Vocabulary,
        inventory: &Inventory,
        dialect: Dialect,
        code_page: CodePage,
    ) -> Self {
        let item_names: Vec<String> =
            inventory.items.iter().map(|item| code_page.decode(&item.name).into()).collect();
        let mut items = Names::default();
        for (name, number) in item_names.iter().zip(0..=u8::MAX) {
            if items.exact(name).is_none() {
                items.insert(name.clone(), number);
            }
        }
        let mut defines = Names::default();
        for (name, operand, number) in reserved::all() {
            defines.insert(name.into(), format!("{}{number}", marker_prefix(operand)));
        }
        defines.insert("numberOfItems".into(), item_names.len().to_string());
        let words = meanings(vocabulary);
        Self {
            dialect,
            code_page,
            first_word: 0,
            ignores_case: false,
            spaces_strings: false,
            vocabulary: vocabulary.clone(),
            group_names: OnceLock::new(),
            words,
            item_names,
            items,
            defines,
            hides_reserved_names: false,
        }
    }

    /// For writing a game's code as text, with the synonyms that its own messages use.
    pub fn for_decompiling(game: &Game) -> Self {
        let environment =
            Self::new(&game.vocabulary, &game.inventory, game.profile.dialect, game.code_page);
        let names = environment.name_groups(|words| words.mentions(game));
        Self { group_names: names.into(), ..environment }
    }

    /// Makes `w1` the first word of the typed line, as in WinAGI, instead of `w0`.
    pub fn with_words_from_one(self) -> Self {
        Self { first_word: 1, ..self }
    }

    /// Lets a logic's own name hide a predefined one that differs in case, as `#define up 5` hides
    /// `UP` in AGI Studio. Otherwise case is overlooked only when no name matches exactly.
    pub fn ignoring_case(self) -> Self {
        Self { ignores_case: true, ..self }
    }

    /// Joins continued strings with a space, as AGI Studio for Linux does, unless the first ends in
    /// a space or a line break.
    pub fn with_spaced_strings(self) -> Self {
        Self { spaces_strings: true, ..self }
    }

    /// Gives every logic a name for a number, such as that of a resource. Of two definitions of
    /// one name the later counts, and a logic's own `#define` hides both.
    pub fn define_number(&mut self, name: &str, number: u8) {
        self.define(name, number.to_string());
    }

    /// Gives every logic the names of a file that holds only `#define`s.
    pub fn add_defines(&mut self, source: &SourceFile) -> Vec<Diagnostic> {
        compile::read_defines(source, |name, value| self.define(name, value.into()))
    }

    /// The names that every logic has for variables, flags and the like: the reserved ones and those
    /// of [`Self::add_defines`]. In no order.
    pub fn names(&self) -> impl Iterator<Item = (Operand, u8, &str)> {
        self.defines.iter().filter_map(|(name, value)| {
            let (operand, number) = marker(value).filter(|(it, _)| *it != Operand::Number)?;
            Some((operand, u8::try_from(number).ok()?, name))
        })
    }

    /// A name spelt exactly so is preferred to one in another case, and a logic's `own` to the game's.
    /// In Sierra's syntax a logic has only its own names, and their case counts.
    pub(crate) fn resolve<'o, K: Borrow<str> + Hash + Ord + Clone, V>(
        &self,
        language: Language,
        own: &'o Names<K, V>,
        name: &str,
    ) -> Option<Defined<'o, '_, V>> {
        if language == Language::Sierra {
            return own.exact(name).map(Defined::Own);
        }
        let is_exactly_shared = || !self.ignores_case && self.defines.exact(name).is_some();
        match own.exact(name).or_else(|| (!is_exactly_shared()).then(|| own.any_case(name))?) {
            Some(found) => Some(Defined::Own(found)),
            None => self.defines.entry(name).map(|(name, text)| Defined::Shared(name, text)),
        }
    }

    /// The reserved name that a resource's id hides, as a view called `Ego` hides `ego`, if that is
    /// what is `wanted`. WinAGI takes such a name for whichever fits.
    pub(crate) fn hidden_reserved(
        &self,
        name: &str,
        wanted: Operand,
    ) -> Option<(&'static str, u8)> {
        let mut reserved = reserved::names_of(wanted).iter().zip(0..);
        let (&hidden, number) = reserved.find(|(it, _)| it.eq_ignore_ascii_case(name))?;
        let (found, _) = marker(self.defines.any_case(name)?)?;
        (found == Operand::Number).then_some((hidden, number))
    }

    fn define(&mut self, name: &str, value: String) {
        let changes = self.defines.exact(name).is_some_and(|earlier| *earlier != value);
        self.hides_reserved_names |= changes && reserved::all().any(|(it, ..)| it == name);
        self.defines.insert(name.into(), value);
    }

    /// The synonym that a reader would expect to stand for a group. None stands for the words that
    /// the parser drops, since `said` never sees them.
    pub fn word_for(&self, group: Group, is_first: bool) -> Option<&str> {
        let names = self.group_names.get_or_init(|| self.name_groups(Words::no_mentions));
        Some(&names.get(&group)?[usize::from(is_first)])
    }

    /// Only a word that compiles to its group without a warning can stand for it.
    fn name_groups(
        &self,
        mentions: impl FnOnce(&Words) -> Mentions,
    ) -> HashMap<Group, [String; 2]> {
        let words = Words::new(&self.vocabulary);
        let Mentions(counts) = mentions(&words);
        let is_clear = |word: &str| {
            self.words.get(word).is_some_and(|it| !it.ambiguous) && !word.contains('\0')
        };
        let mut names = HashMap::new();
        let listed = self.vocabulary.words().iter().map(|word| word.text.as_str());
        for word in
            WILDCARDS.map(|(name, _)| name).into_iter().chain(listed).filter(|it| is_clear(it))
        {
            let group = self.words[word].group;
            let name = |is_verb| {
                let synonyms = words
                    .synonyms(group)
                    .filter(|&it| group.is_plain() && is_clear(&words.entries[it].text));
                // A wildcard has no favourite, nor has a group whose words cannot be typed.
                words.favourite(synonyms, is_verb, |index| counts[index]).unwrap_or(word).to_owned()
            };
            names.entry(group).or_insert_with(|| [false, true].map(name));
        }
        names.remove(&Group::IGNORED);
        names
    }

    /// The item's name, if that says which item is meant.
    pub(crate) fn name_of_item(&self, item: u8) -> Option<&str> {
        let name = self.item_names.get(usize::from(item))?.as_str();
        let tells = !matches!(name.trim(), "" | "?") && !name.contains('\0');
        (tells && self.items.exact(name) == Some(&item)).then_some(name)
    }
}

/// No words and no items, for the latest interpreter.
impl Default for Environment {
    fn default() -> Self {
        let (dialect, code_page) = Default::default();
        Self::new(&Vocabulary::default(), &Inventory::default(), dialect, code_page)
    }
}

fn meanings(vocabulary: &Vocabulary) -> HashMap<String, KnownWord> {
    let mut words: HashMap<String, KnownWord> = HashMap::with_capacity(vocabulary.words().len());
    for word in vocabulary.words() {
        let fresh = KnownWord { group: word.group, ambiguous: false };
        let meaning = words.entry(word.text.clone()).or_insert(fresh);
        // The earlier entry is the one that the parser finds.
        meaning.ambiguous |= meaning.group != word.group;
    }
    for (name, group) in WILDCARDS {
        words.entry(name.into()).or_insert(KnownWord { group, ambiguous: false });
    }
    words
}
