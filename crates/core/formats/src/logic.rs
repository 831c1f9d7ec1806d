//! A LOGIC resource: bytecode, then its messages.

use crate::container::{Record, Storage};
use crate::reader::{Reader, text_at};
use crate::{DecodeError, TextKey};

/// Messages may share bytes, so a small resource could otherwise claim megabytes.
const MOST_TEXT: usize = 128 << 10;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Logic {
    pub code: Vec<u8>,
    /// Message 1 comes first. `None` is a number that was never given a text.
    pub messages: Vec<Option<Vec<u8>>>,
}

impl Logic {
    /// Messages are in clear when the record was compressed, whatever the game's version.
    pub fn from_record(record: &Record, key: TextKey) -> Result<Self, DecodeError> {
        Self::decode(&record.data, (record.storage != Storage::Lzw).then_some(key))
    }

    pub fn decode(data: &[u8], key: Option<TextKey>) -> Result<Self, DecodeError> {
        let mut reader = Reader::at(data, 0);
        let code_length = reader.word()?;
        let overlong = |_| DecodeError::new(0, "a code length that runs past the end");
        let code = reader.bytes(code_length.into()).map_err(overlong)?.to_vec();
        let count = usize::from(reader.byte().map_err(overlong)?);
        if count == 0 {
            return Ok(Self { code, messages: Vec::new() });
        }
        // The table opens with the offset of the text's end, which some compilers get wrong.
        let table = reader.bytes(2 * (count + 1))?;
        let mut text = data[reader.offset..].to_vec();
        if let Some(key) = key {
            key.apply(&mut text);
        }
        let message = |&offset: &[u8; 2]| {
            let start = usize::from(u16::from_le_bytes(offset)).checked_sub(table.len())?;
            (start < text.len()).then(|| text_at(&text, start))
        };
        let messages = table.as_chunks().0[1..].iter().map(message);
        if messages.clone().flatten().map(<[u8]>::len).sum::<usize>() > MOST_TEXT {
            return Err(DecodeError::new(reader.offset, "messages that overlap past 128 KiB"));
        }
        Ok(Self { code, messages: messages.map(|text| text.map(Vec::from)).collect() })
    }

    /// The text of all messages as it is stored, which may be encrypted.
    pub fn message_text(data: &[u8]) -> Option<&[u8]> {
        let table = 2 + usize::from(Reader::at(data, 0).word().ok()?) + 1;
        data.get(table + 2 * (usize::from(*data.get(table - 1)?) + 1)..)
    }

    /// The code after its length, then the count, table and text of the messages.
    pub fn stored_size(&self) -> usize {
        let texts: usize = self.messages.iter().flatten().map(|text| text.len() + 1).sum();
        2 + self.code.len() + 3 + 2 * self.messages.len() + texts
    }

    pub fn message(&self, number: u8) -> Option<&[u8]> {
        self.messages.get(usize::from(number.checked_sub(1)?))?.as_deref()
    }

    /// The messages that have a text, even an empty one, by number.
    pub fn numbered_messages(&self) -> impl Iterator<Item = (u8, &[u8])> {
        (1..=u8::MAX)
            .zip(&self.messages)
            .filter_map(|(number, text)| Some((number, text.as_deref()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_text_cannot_claim_unbounded_memory() {
        let data = [vec![0, 0, 255], [0, 2].repeat(256), vec![b'x'; 1000]].concat();
        assert_eq!(
            Logic::decode(&data, None).unwrap_err().problem,
            "messages that overlap past 128 KiB"
        );
    }

    #[test]
    fn absent_empty_and_unterminated_messages() {
        let mut data = *b"\x01\x00\x00\x03\xff\xff\x00\x00\x08\x00\x09\x00\0hi";
        let clear = Logic::decode(&data, None).unwrap();
        assert_eq!(clear.code, [0]);
        assert_eq!(clear.messages, [None, Some(vec![]), Some(b"hi".into())]);
        assert_eq!((clear.message(0), clear.message(4)), (None, None));
        TextKey::AGDS.apply(&mut data[12..]);
        assert_eq!(Logic::decode(&data, Some(TextKey::AGDS)), Ok(clear));
    }
}
