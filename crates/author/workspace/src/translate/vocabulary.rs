//! The parser's words in translation.

use std::collections::BTreeMap;

use daventry_formats::letters;
use daventry_formats::parser::is_elided;
use daventry_formats::words::{Group, Vocabulary, Word, as_listed};

use super::WORDS;
use super::apply::Translator;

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
    let mut words = Vec::new();
    let translation = letters::plain(&translator.entries[index].translation);
    // The parser passes over an elided word such as `l'` by itself.
    let listed = translation.split([',', ';', '\n']).map(str::trim);
    for word in listed.filter(|word| {
        word.contains(char::is_alphanumeric) && !word.strip_suffix('\'').is_some_and(is_elided)
    }) {
        match as_listed(word).map(|text| (translator.to.encode(&text), text)) {
            Some((Ok(_), text)) => words.push(text),
            Some((Err(letter), _)) => {
                let page = translator.to.number();
                translator.fail(index, format!("code page {page} has no {letter:?}"));
            }
            None => translator.fail(index, format!("{word:?} may have only letters and digits")),
        }
    }
    words
}
