use super::{EncodeError, word};
use crate::CodePage;
use crate::words::{END_BIT, EXTENDED_FILE, INDEX_LENGTH, LETTER_MASK, Word};

/// WORDS.TOK, and if some words are not ASCII, the file that lists them all. Each has its name.
pub fn word_files(
    all: &[Word],
    page: CodePage,
) -> Result<Vec<(&'static str, Vec<u8>)>, EncodeError> {
    let ascii: Vec<Word> = all.iter().filter(|word| word.text.is_ascii()).cloned().collect();
    let mut files = vec![("WORDS.TOK", words(&ascii)?)];
    if ascii.len() < all.len() {
        let mut file = b"The words of WORDS.TOK, and those that it cannot hold\n".to_vec();
        for Word { text, group } in all.iter().filter(|word| !word.text.contains(['\0', '\n'])) {
            file.extend(page.encode(&format!("{text}\0{}\n", group.0)).map_err(|letter| {
                EncodeError(format!("code page {} has no {letter:?}, for {text:?}", page.number()))
            })?);
        }
        files.push((EXTENDED_FILE, file));
    }
    Ok(files)
}

/// Sierra's interpreter starts where the index points and counts on each word sharing all that it
/// can with the one before, so the words are sorted. Those listed twice keep their order.
pub fn words(words: &[Word]) -> Result<Vec<u8>, EncodeError> {
    let mut sorted: Vec<&Word> = words.iter().collect();
    sorted.sort_by_key(|word| &word.text);
    let mut file = vec![0; INDEX_LENGTH];
    let mut previous: &[u8] = &[];
    for Word { text, group } in sorted {
        let letters = text.as_bytes();
        let Some((last, leading)) = letters.split_last().filter(|_| text.is_ascii()) else {
            return Err(EncodeError(format!("the word {text:?} is empty or not ASCII")));
        };
        if letters[0].is_ascii_lowercase() && previous.first() != letters.first() {
            let slot = 2 * usize::from(letters[0] - b'a');
            let offset = word(file.len(), "the vocabulary")?;
            file[slot..slot + 2].copy_from_slice(&offset.to_be_bytes());
        }
        let shared = leading.iter().zip(previous).take(255).take_while(|(a, b)| a == b).count();
        file.push(shared as u8);
        file.extend(leading[shared..].iter().map(|letter| letter ^ LETTER_MASK));
        file.push(last ^ LETTER_MASK | END_BIT);
        file.extend(group.0.to_be_bytes());
        previous = letters;
    }
    file.push(0);
    word(file.len(), "the vocabulary")?;
    Ok(file)
}
