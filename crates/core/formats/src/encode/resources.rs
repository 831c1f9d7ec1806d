//! Logics, sounds and the OBJECT file.

use std::collections::BTreeMap;

use super::{EncodeError, count, patch, push_text, word};
use crate::TextKey;
use crate::inventory::Inventory;
use crate::logic::Logic;
use crate::sound::{NOISE_VOICE, Note, SILENT, Sound};

/// The messages are in clear: [`super::volumes`] encrypts those that need it.
pub fn logic(logic: &Logic) -> Result<Vec<u8>, EncodeError> {
    let mut data = Vec::from(word(logic.code.len(), "the code")?.to_le_bytes());
    data.extend(&logic.code);
    data.push(count(logic.messages.len(), u8::MAX, "messages")?);
    let table = data.len();
    data.resize(table + 2 * (logic.messages.len() + 1), 0);
    for (index, text) in logic.messages.iter().enumerate() {
        let Some(text) = text else { continue };
        let offset = data.len() - table;
        patch(&mut data, table + 2 * (index + 1), offset);
        push_text(&mut data, text)?;
    }
    let end = data.len() - table;
    patch(&mut data, table, end);
    word(data.len(), "the logic")?;
    Ok(data)
}

pub fn sound(sound: &Sound) -> Result<Vec<u8>, EncodeError> {
    let mut data = vec![0; 2 * sound.voices.len()];
    for (voice, notes) in sound.voices.iter().enumerate() {
        let start = data.len();
        patch(&mut data, 2 * voice, start);
        for &each in notes {
            data.extend(note(each, voice)?);
        }
        data.extend([0xFF, 0xFF]);
    }
    word(data.len(), "the sound")?;
    Ok(data)
}

/// The last three bytes go to the sound chip as they are, so they name the voice's registers.
fn note(note: Note, voice: usize) -> Result<[u8; 5], EncodeError> {
    let largest_divisor = if voice == NOISE_VOICE { 7 } else { 0x3FF };
    if note.duration == u16::MAX || note.divisor > largest_divisor || note.attenuation > SILENT {
        return Err(EncodeError(format!("voice {} has a note that is out of range", voice + 1)));
    }
    let register = 0x80 | (voice as u8) << 5;
    let [low, high] = note.duration.to_le_bytes();
    let (upper, lower) = ((note.divisor >> 4) as u8, note.divisor as u8 & 15);
    Ok([low, high, upper, register | lower, register | 0x10 | note.attenuation])
}

/// Items of one name share it, because the file stays in the interpreter's small heap.
pub fn inventory(inventory: &Inventory, key: TextKey) -> Result<Vec<u8>, EncodeError> {
    if inventory.items.len() > 256 {
        let problem = format!("there are {} items, and the limit is 256", inventory.items.len());
        return Err(EncodeError(problem));
    }
    let table_length = 3 * inventory.items.len();
    let mut body = vec![0; table_length];
    let mut offsets = BTreeMap::new();
    for (index, item) in inventory.items.iter().enumerate() {
        let offset = *offsets.entry(&item.name).or_insert(body.len());
        if offset == body.len() {
            push_text(&mut body, &item.name)?;
        }
        patch(&mut body, 3 * index, offset);
        body[3 * index + 2] = item.room;
    }
    word(body.len(), "the list of items")?;
    let mut file = Vec::from((table_length as u16).to_le_bytes());
    file.push(inventory.last_object);
    file.append(&mut body);
    if inventory.encrypted {
        key.apply(&mut file);
    }
    Ok(file)
}
