use super::{EncodeError, word};
use crate::words::{END_BIT, INDEX_LENGTH, LETTER_MASK, Word};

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
