//! Fitting a translator's Unicode into a code page, and into the parser's ASCII.

use daventry_formats::CodePage;

/// Lower-case letters with accents, each set after the letters that a player types for it.
const ACCENTS: [(&str, &str); 13] = [
    ("a", "àáâãäå"),
    ("ae", "æ"),
    ("c", "ç"),
    ("d", "ð"),
    ("e", "èéêë"),
    ("i", "ìíîï"),
    ("n", "ñ"),
    ("o", "òóôõöø"),
    ("oe", "œ"),
    ("ss", "ß"),
    ("th", "þ"),
    ("u", "ùúûü"),
    ("y", "ýÿ"),
];

/// What editors put in place of plain punctuation, and the DOS code pages lack.
const PUNCTUATION: [(&str, &str); 6] = [
    ("'", "‘’‚‹›"),
    ("\"", "“”„«»"),
    ("-", "‐‑–—"),
    ("...", "…"),
    (" ", "\u{a0}\u{2009}\u{202f}"),
    ("", "\u{ad}\u{200b}"),
];

const COMBINING_ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

fn plain(table: &[(&'static str, &str)], character: char) -> Option<&'static str> {
    table.iter().find(|(_, fancy)| fancy.contains(character)).map(|&(plain, _)| plain)
}

/// The bytes, with `?` for each character that the code page lacks, and the first of those.
pub(super) fn encode(text: &str, page: CodePage) -> (Vec<u8>, Option<char>) {
    let (mut bytes, mut lacking) = (Vec::with_capacity(text.len()), None);
    for character in text.chars() {
        match page.encode_char(character).ok_or_else(|| plain(&PUNCTUATION, character)) {
            Ok(byte) => bytes.push(byte),
            Err(Some(plain)) => bytes.extend(plain.bytes()),
            Err(None) => {
                bytes.push(b'?');
                lacking.get_or_insert(character);
            }
        }
    }
    (bytes, lacking)
}

/// In lower case and without accents. Fails with a character that has no such form.
pub(super) fn as_typed(word: &str) -> Result<String, char> {
    let mut typed = String::new();
    for character in word.to_lowercase().chars() {
        match plain(&ACCENTS, character).or_else(|| plain(&PUNCTUATION, character)) {
            Some(plain) => typed.push_str(plain),
            None if character.is_ascii() => typed.push(character),
            None if COMBINING_ACCENTS.contains(&character) => {}
            None => return Err(character),
        }
    }
    Ok(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_is_made_plain_only_where_it_must_be() {
        assert_eq!(encode("«l’é…»", CodePage::Dos437), (b"\xael'\x82...\xaf".into(), None));
        assert_eq!(encode("’ł", CodePage::Windows1252), (b"\x92?".into(), Some('ł')));
    }

    #[test]
    fn words_lose_their_accents() {
        assert_eq!(as_typed("Öffne Straße e\u{301}").as_deref(), Ok("offne strasse e"));
        assert_eq!(as_typed("дверь"), Err('д'));
    }
}
