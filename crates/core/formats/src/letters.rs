//! The plain forms of letters and punctuation, in which the parser compares words.

/// Lower-case letters, each set after what stands for it. The code pages have no others.
const LETTERS: [(&str, &str); 32] = [
    ("a", "àáâãäåāăą"),
    ("ae", "æ"),
    ("c", "çćč"),
    ("d", "ðďđ"),
    ("e", "èéêëēėęě"),
    ("g", "ğģ"),
    ("i", "ìíîïīįı"),
    ("k", "ķ"),
    ("l", "ĺļľł"),
    ("n", "ñńņň"),
    ("o", "òóôõöøōő"),
    ("oe", "œ"),
    ("r", "ŕŗř"),
    ("s", "śşšș"),
    ("ss", "ß"),
    ("t", "ţťț"),
    ("th", "þ"),
    ("u", "ùúûüūůűų"),
    ("y", "ýÿ"),
    ("z", "źżž"),
    ("α", "ά"),
    ("ε", "έ"),
    ("η", "ή"),
    ("ι", "ίϊΐ"),
    ("ο", "ό"),
    ("σ", "ς"),
    ("υ", "ύϋΰ"),
    ("ω", "ώ"),
    ("е", "ё"),
    (" ", "¿¡"),
    ("'", "´׳"),
    ("\"", "״"),
];

/// What editors put in place of plain punctuation, and the DOS code pages lack.
const PUNCTUATION: [(&str, &str); 6] = [
    ("'", "‘’‚‹›"),
    ("\"", "“”„«»"),
    ("-", "‐‑–—־"),
    ("...", "…"),
    (" ", "\u{a0}\u{2009}\u{202f}"),
    ("", "\u{ad}\u{200b}\u{200e}\u{200f}"),
];

fn look_up(table: &[(&'static str, &str)], character: char) -> Option<&'static str> {
    table.iter().find(|(_, forms)| forms.contains(character)).map(|&(plain, _)| plain)
}

pub fn plain_punctuation(character: char) -> Option<&'static str> {
    look_up(&PUNCTUATION, character)
}

/// Whether it belongs on the letter before it, as an accent or a Hebrew vowel point does.
pub fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}'..='\u{5c2}')
}

/// In lower case, without accents, and with plain punctuation.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars().flat_map(char::to_lowercase) {
        match look_up(&LETTERS, character).or_else(|| plain_punctuation(character)) {
            Some(form) => plain.push_str(form),
            None if is_combining(character) => {}
            None => plain.push(character),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CodePage;

    #[test]
    fn words_lose_their_accents_and_keep_their_alphabet() {
        assert_eq!(plain("Öffne Straße e\u{301} ŁÓDŹ İ"), "offne strasse e lodz i");
        assert_eq!(plain("Ёлка твой Λόγος שָׁלוֹם"), "елка твой λογοσ שלום");
    }

    #[test]
    fn every_latin_letter_of_a_code_page_has_a_plain_form() {
        let all = CodePage::ALL.map(|page| (128..=255).map(move |byte| page.character(byte)));
        let latin = all.into_iter().flatten().filter(|it| ('À'..='ž').contains(it));
        for letter in latin.filter(|it| it.is_alphabetic()) {
            assert!(plain(&letter.to_string()).is_ascii(), "{letter}");
        }
    }
}
