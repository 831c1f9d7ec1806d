//! The parser's words in translation.

use std::collections::BTreeMap;

use daventry_formats::parser::Sentence;
use daventry_formats::words::{Group, Vocabulary, Word};

use super::WORDS;
use super::apply::Translator;
use super::spelling::as_typed;

/// Each group that a player can type, with its words as a PO entry lists them.
pub(super) fn listed_groups(vocabulary: &Vocabulary) -> BTreeMap<Group, String> {
    let mut groups = BTreeMap::<Group, Vec<&str>>::new();
    for word in vocabulary.words() {
        groups.entry(word.group).or_default().push(&word.text);
    }
    groups.retain(|group, _| ![Group::ANY_WORD, Group::REST_OF_LINE].contains(group));
    groups.into_iter().map(|(group, words)| (group, words.join(", "))).collect()
}

/// The old words stay wherever a new one does not take their place, so that a partial translation
/// can be played, and so can the game's scripts. `None` if no word is translated.
pub(super) fn translate(old: &Vocabulary, translator: &mut Translator) -> Option<Vec<Word>> {
    let groups = listed_groups(old);
    let mut new = BTreeMap::<String, (Group, usize)>::new();
    for (&group, listed) in &groups {
        let Some(index) = translator.find(Some(WORDS), listed) else { continue };
        for text in typed_words(translator, index) {
            let other = new.insert(text.clone(), (group, index)).filter(|other| other.0 != group);
            if let Some((other, _)) = other {
                let lost = &groups[&other];
                translator.warn(index, format!("{text:?} means this now, and no longer {lost:?}"));
            }
        }
    }
    let kept = old.words().iter().filter(|word| !new.contains_key(&word.text)).cloned();
    let added = new.iter().map(|(text, &(group, _))| Word { text: text.clone(), group });
    let words: Vec<Word> = kept.chain(added).collect();
    for (text, &(_, index)) in &new {
        let is_gone = |group: &Group| words.iter().all(|word| word.group != *group);
        if old.group_of(text.as_bytes()).is_some_and(|group| is_gone(&group)) {
            translator.warn(index, format!("no word is left for what {text:?} used to mean"));
        }
    }
    (!new.is_empty()).then_some(words)
}

/// As the parser sees them once they are typed.
fn typed_words(translator: &mut Translator, index: usize) -> Vec<String> {
    let listed = match as_typed(&translator.entries[index].translation) {
        Ok(listed) => listed,
        Err(letter) => {
            let message = format!("the parser knows only ASCII; spell {letter:?} in Latin letters");
            translator.fail(index, message);
            return Vec::new();
        }
    };
    let nothing = Vocabulary::default();
    let tidy = |word: &str| Sentence::parse(word.as_bytes(), &nothing).text;
    let words = listed.split([',', ';', '\n']).map(tidy).filter(|word| !word.is_empty());
    words.map(|word| String::from_utf8_lossy(&word).into()).collect()
}
