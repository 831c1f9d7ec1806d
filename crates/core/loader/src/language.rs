//! What a game in another language needs: its code page, its direction, its font and its words.

use daventry_formats::CodePage;
use daventry_formats::logic::Logic;
use daventry_formats::words::{self, Vocabulary};

use crate::load::GameFiles;
use crate::{Game, LoadError};

/// The commonest letters of an alphabet, which make up over half of any text, and its code pages.
const ALPHABETS: [(&str, &[u16]); 3] = [
    ("оеаинтсрвл", &[866, 1251, 855]),
    ("יוהאלמתרבש", &[1255, 862]),
    ("αοιετνσρυη", &[1253, 737, 869]),
];
/// The letters that languages add to the Latin alphabet, and the code pages that they are written in.
const ACCENTS: [(&[&str], &[u16]); 4] = [
    (
        &["àâçèéêëîïôùûœ", "äöüß", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòù", "åäæéöø", "áæðéíóöúýþ"],
        &[437, 1252, 850, 860, 861, 863, 865],
    ),
    (&["ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "ćčđšž", "ăâîşţ"], &[1250, 852]),
    (&["âçğıöşü"], &[1254, 857]),
    (&["ąčęėįšųūž", "āčēģīķļņšūž"], &[1257]),
];
/// Fewer letters than this say too little to choose any but the three commonest code pages.
const LEAST_EVIDENCE: usize = 16;

fn messages<'a>(logics: &'a [&Logic]) -> impl Iterator<Item = &'a [u8]> {
    logics.iter().flat_map(|logic| logic.numbered_messages()).map(|(_, text)| text)
}

/// How often each byte above 127 stands in a game's messages.
struct Census {
    /// Before another such byte, as in the words of another alphabet. A drawn line repeats one.
    in_runs: [usize; 256],
    beside_latin: [usize; 256],
    total: usize,
}

impl Census {
    fn of(logics: &[&Logic]) -> Self {
        let mut census = Self { in_runs: [0; 256], beside_latin: [0; 256], total: 0 };
        for text in messages(logics) {
            for (at, &byte) in text.iter().enumerate().filter(|(_, byte)| !byte.is_ascii()) {
                let before = at.checked_sub(1).map_or(0, |at| text[at]);
                let after = text.get(at + 1).copied().unwrap_or(0);
                census.total += 1;
                census.in_runs[usize::from(byte)] +=
                    usize::from(!after.is_ascii() && byte != after);
                census.beside_latin[usize::from(byte)] +=
                    usize::from(before.is_ascii_alphabetic() || after.is_ascii_alphabetic());
            }
        }
        census
    }

    fn other_alphabet(&self) -> Option<CodePage> {
        let runs: usize = self.in_runs.iter().sum();
        let readings = ALPHABETS.iter().flat_map(|(letters, numbers)| {
            pages(numbers).map(|page| (page, count(&self.in_runs, page, letters)))
        });
        let (page, common) = readings.rev().max_by_key(|&(_, common)| common)?;
        let least = if page == CodePage::Dos866 { 1 } else { LEAST_EVIDENCE };
        (2 * runs > self.total && 3 * common > runs && runs >= least).then_some(page)
    }

    fn latin(&self) -> CodePage {
        let sum = |bytes: std::ops::RangeInclusive<usize>| -> usize {
            self.beside_latin[bytes].iter().sum()
        };
        // A word has an apostrophe where code page 437 has Æ.
        let apostrophes = self.beside_latin[0x92];
        let windows = apostrophes + sum(0xDF..=0xE0) + sum(0xE2..=0xFC);
        let is_windows = windows > sum(0x80..=0xA8) - apostrophes;
        let usual = if is_windows { CodePage::Windows1252 } else { CodePage::Dos437 };

        let mut readings = Vec::new();
        for (languages, numbers) in ACCENTS {
            for page in pages(numbers) {
                let counts = languages.iter().map(|it| count(&self.beside_latin, page, it));
                readings.push((page, counts.max().unwrap_or(0)));
            }
        }
        let usual_count = readings.iter().find(|(page, _)| *page == usual).map_or(0, |it| it.1);
        let (best, best_count) =
            readings.into_iter().rev().max_by_key(|&(_, count)| count).unwrap_or((usual, 0));
        let is_clear = best_count >= LEAST_EVIDENCE
            && 4 * best_count >= 3 * sum(0x80..=0xFF)
            && 20 * usual_count < 19 * best_count;
        if is_clear { best } else { usual }
    }
}

fn pages(numbers: &[u16]) -> impl DoubleEndedIterator<Item = CodePage> {
    numbers.iter().copied().filter_map(CodePage::from_number)
}

fn count(bytes: &[usize; 256], page: CodePage, letters: &str) -> usize {
    let bytes_of_letters = letters.chars().filter_map(|letter| page.encode_char(letter));
    bytes_of_letters.map(|byte| bytes[usize::from(byte)]).sum()
}

/// The code page in which the game's bytes above 127 read best as the words of one language.
pub(crate) fn code_page(logics: &[&Logic]) -> CodePage {
    let census = Census::of(logics);
    if census.total == 0 {
        return CodePage::default();
    }
    census.other_alphabet().unwrap_or_else(|| census.latin())
}

/// Hebrew that was written for DOS is stored backwards already. Its final letters then come first.
pub(crate) fn is_right_to_left(logics: &[&Logic], page: CodePage) -> bool {
    let Ok(finals) = page.encode("ךםןףץ") else { return false };
    let words = messages(logics).flat_map(|text| text.split(|&byte| !page.is_hebrew(byte)));
    let (mut at_start, mut at_end) = (0, 0);
    for word in words {
        if let [first, .., last] = word {
            at_start += usize::from(finals.contains(first));
            at_end += usize::from(finals.contains(last));
        }
    }
    at_end >= at_start
}

impl GameFiles<'_> {
    pub(crate) fn keep_font(&mut self) -> Result<(), LoadError> {
        let Some(file) = self.read(Game::FONT_FILE)? else { return Ok(()) };
        if file.len() != Game::FONT_LENGTH {
            let length = Game::FONT_LENGTH;
            self.note(Game::FONT_FILE, format_args!("is not used: a font has {length} bytes"));
        }
        self.loose.insert(Game::FONT_FILE.into(), file);
        Ok(())
    }

    /// With the words that WORDS.TOK cannot hold, if the game has a file of them.
    pub(crate) fn extend_vocabulary(
        &mut self,
        vocabulary: Vocabulary,
        page: CodePage,
    ) -> Result<Vocabulary, LoadError> {
        let Some(file) = self.read(words::EXTENDED_FILE)? else { return Ok(vocabulary) };
        let extended = vocabulary.extended(&file, page).unwrap_or_else(|error| {
            self.note(words::EXTENDED_FILE, format_args!("is damaged: {error}"));
            vocabulary
        });
        self.loose.insert(words::EXTENDED_FILE.into(), file);
        Ok(extended)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logic(text: &str, page: CodePage) -> Logic {
        Logic { code: Vec::new(), messages: vec![Some(page.encode(text).unwrap())] }
    }

    #[test]
    fn a_few_words_show_one_of_the_commonest_code_pages() {
        for (text, page) in [
            ("Désolé, plus près.", CodePage::Windows1252),
            ("I’m here", CodePage::Windows1252),
            ("Désolé, plus près.", CodePage::Dos437),
            ("Die Straße ist grün", CodePage::Dos437),
            ("╔═══╗ ≡≡≡≡≡≡≡≡≡≡", CodePage::Dos437),
            ("Это облако!", CodePage::Dos866),
        ] {
            assert_eq!(code_page(&[&logic(text, page)]), page, "{text}");
        }
    }

    #[test]
    fn more_text_shows_any() {
        let samples: [(&str, &[u16]); 10] = [
            ("На старой яблоне висит одно яблоко, но достать его нельзя.", &[866, 1251, 855]),
            ("על העץ הישן יש תפוח אחד, אבל אי אפשר להגיע אליו מכאן.", &[1255, 862]),
            ("Στο παλιό δέντρο κρέμεται ένα μήλο, αλλά δεν το φτάνεις.", &[1253, 737, 869]),
            ("Na gałęzi wisi żółte jabłko, którego nie można dosięgnąć.", &[1250, 852]),
            ("Na větvi visí žluté jablko, ale nedosáhneš na něj. Zkus zatřást.", &[1250, 852]),
            ("Yaşlı ağacın dalında sarı bir elma görüyorsun.", &[1254, 857]),
            ("Ant aukštų šakų kabo obuolys. Mėgink jį numušti, tačiau žiūrėk į žemę.", &[1257]),
            ("A maçã está lá no alto, e a tua mão não a alcança.", &[1252, 850]),
            ("Une pomme mûre est cachée là-haut, près du faîte.", &[437, 1252]),
            ("╔═╦═╗ ░▒▓█▓▒░ ┌─┬┐└┴┘", &[437]),
        ];
        for (text, numbers) in samples {
            for page in pages(numbers) {
                assert_eq!(code_page(&[&logic(&text.repeat(4), page)]), page, "{text}");
            }
        }
    }

    #[test]
    fn hebrew_that_is_stored_backwards_is_not_turned_again() {
        let (text, page) = ("העץ הישן", CodePage::Dos862);
        let backwards: String = text.chars().rev().collect();
        assert!(is_right_to_left(&[&logic(text, page)], page));
        assert!(!is_right_to_left(&[&logic(&backwards, page)], page));
        assert!(!is_right_to_left(&[], CodePage::Dos866));
    }
}
