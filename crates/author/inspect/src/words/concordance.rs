use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::{Analysis, Mentions, Words};
use daventry_formats::commands::Test;
use daventry_formats::words::{self, Group, INDEX_LENGTH, Vocabulary};
use daventry_formats::{DecodeError, Kind, counted};
use daventry_loader::Game;

use crate::prose::joined;

/// A file may end with these, which DOS tools pad with.
const PADDING: [u8; 2] = [0, 0x1A];

/// The groups of one `said` test.
pub(crate) type Phrase = Vec<Group>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("WORDS.TOK is missing")]
    Missing,
    #[error("WORDS.TOK is damaged: {0}")]
    Damaged(DecodeError),
}

/// A vocabulary by group, with the phrases that are made of it.
#[derive(Debug, Clone, Default)]
pub struct Concordance {
    pub(crate) file: Vec<u8>,
    pub(crate) vocabulary: Vocabulary,
    /// Each group's words, the one that names it first. A group that is only tested has none.
    pub(crate) groups: BTreeMap<Group, Vec<String>>,
    /// The logics that test each phrase. `None` for a file without its game.
    pub(crate) phrases: Option<BTreeMap<Phrase, BTreeSet<u8>>>,
    pub(crate) has_rest_of_line: bool,
    warnings: Vec<String>,
}

impl Concordance {
    /// From a WORDS.TOK alone.
    pub fn of_file(file: &[u8]) -> Result<Self, Unreadable> {
        let vocabulary = Vocabulary::decode(file).map_err(Unreadable::Damaged)?;
        let end = words::stored_words(file).last().map_or(INDEX_LENGTH, |word| word.bytes.end);
        let mut concordance = Self { file: file.into(), has_rest_of_line: true, ..Self::default() };
        if !file[end..].iter().all(|byte| PADDING.contains(byte)) {
            concordance.warnings.push(format!("WORDS.TOK ends inside a word, at offset {end}"));
        }
        concordance.arrange(vocabulary, Words::no_mentions);
        Ok(concordance)
    }

    pub fn of_game(game: &Game) -> Result<Self, Unreadable> {
        let file = game.loose_files.get("WORDS.TOK").ok_or(Unreadable::Missing)?;
        Ok(Self::of_file(file)?.used_by(game, &Analysis::of(game)))
    }

    /// What is doubtful in the answers.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds what a game's logics test, and names each group by the word that its messages use most.
    pub(crate) fn used_by(mut self, game: &Game, analysis: &Analysis) -> Self {
        let mut phrases = BTreeMap::<Phrase, BTreeSet<u8>>::new();
        for statement in analysis.logics().flat_map(|code| code.statements()) {
            for said in statement.conditions().filter(|condition| condition.test == Test::Said) {
                phrases.entry(said.phrase.to_vec()).or_default().insert(statement.site.logic);
            }
        }
        let is_unread =
            |&logic: &u8| analysis.code(logic).is_none_or(|code| code.damage().is_some());
        let unread = Vec::from_iter(game.listed(Kind::Logic).filter(is_unread));
        if !unread.is_empty() {
            let logics = counted(unread.len(), "logic");
            self.warnings.push(format!("{logics} cannot be read, so more words may be in use"));
        }
        self.phrases = Some(phrases);
        self.has_rest_of_line = game.profile.has_rest_of_line;
        self.arrange(game.vocabulary.clone(), |words| words.mentions(game));
        self
    }

    fn arrange(&mut self, vocabulary: Vocabulary, mentions: impl Fn(&Words) -> Mentions) {
        let typable = Words::new(&vocabulary);
        let mentions = mentions(&typable);
        let tested = self.phrases.iter().flat_map(BTreeMap::keys).flatten();
        self.groups = tested.map(|&group| (group, Vec::new())).collect();
        for word in vocabulary.words() {
            self.groups.entry(word.group).or_default().push(word.text.clone());
        }
        for (&group, words) in &mut self.groups {
            words.sort();
            words.dedup();
            let name = typable.name(group, typable.is_verb(group), &mentions);
            if let Some(best) = words.iter().position(|word| Some(word.as_str()) == name) {
                words[..=best].rotate_right(1);
            }
        }
        self.vocabulary = vocabulary;
    }

    /// One word that stands for a group.
    pub(crate) fn name(&self, group: Group) -> String {
        match (group, self.groups.get(&group).and_then(|words| words.first())) {
            (Group::ANY_WORD, _) => "<any word>".into(),
            (Group::REST_OF_LINE, _) => "<rest of line>".into(),
            (Group::IGNORED, _) => "<unknown word>".into(),
            (_, Some(word)) => word.clone(),
            (_, None) => format!("<group {}>", group.0),
        }
    }

    pub(crate) fn spell(&self, phrase: &[Group]) -> String {
        joined(phrase.iter().map(|&group| self.name(group)), " ")
    }

    /// With the synonyms that some texts use most.
    pub(crate) fn spell_as_in(
        &self,
        phrase: &[Group],
        words: &Words,
        mentions: &Mentions,
    ) -> String {
        let name = |(place, &group)| {
            words.name(group, place == 0, mentions).map_or_else(|| self.name(group), String::from)
        };
        joined(phrase.iter().enumerate().map(name), " ")
    }

    /// Each phrase with the logics that test it.
    pub(crate) fn tests(&self) -> impl Iterator<Item = (&Phrase, &BTreeSet<u8>)> {
        self.phrases.iter().flatten()
    }

    pub(crate) fn test_json(&self, phrase: &Phrase, logics: &BTreeSet<u8>) -> serde_json::Value {
        let groups: Vec<u16> = phrase.iter().map(|group| group.0).collect();
        serde_json::json!({"phrase": self.spell(phrase), "groups": groups, "logics": logics})
    }
}

/// What the parser does with one of the three special groups.
pub(crate) fn meaning(group: Group) -> Option<&'static str> {
    match group {
        Group::IGNORED => Some("ignored: the parser drops these words"),
        Group::ANY_WORD => Some("any word: in a said test, matches any one word"),
        Group::REST_OF_LINE => Some("rest of line: in a said test, matches all that is left"),
        _ => None,
    }
}
