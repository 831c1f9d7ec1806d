//! The third block: the OBJECT file without its header, and with each item's present room.

use daventry_formats::TextKey;
use daventry_formats::inventory::Item;
use daventry_loader::Game;

use super::file::{ITEMS, before_zero};
use super::{ExportError, ImportError};

const HEADER_LENGTH: usize = 3;
const ENTRY_LENGTH: usize = 3;

/// The block as a new game has it, if the game's OBJECT file is in the PC's form.
fn original(game: &Game) -> Option<Vec<u8>> {
    let mut file = game.loose_files.get("OBJECT")?.clone();
    if game.inventory.encrypted {
        game.key.apply(&mut file);
    }
    let block = file.get(HEADER_LENGTH..).filter(|block| block.len() <= u16::MAX.into())?;
    let items = &game.inventory.items;
    (!items.is_empty() && entries(block, items.len()) == *items).then(|| block.to_vec())
}

fn entries(block: &[u8], count: usize) -> Vec<Item> {
    let item = |&[low, high, room]: &[u8; ENTRY_LENGTH]| {
        let name = block.get(u16::from_le_bytes([low, high]).into()..).unwrap_or_default();
        Item { name: before_zero(name).to_vec(), room }
    };
    block.as_chunks().0.iter().take(count).map(item).collect()
}

/// The header had the table's length. Without it, the table ends where the first name begins.
fn decode(block: &[u8]) -> Option<Vec<Item>> {
    let (mut count, mut first_name) = (0, block.len());
    while count * ENTRY_LENGTH < first_name {
        let &[low, high, _] = block.as_chunks().0.get(count).filter(|_| count < 256)?;
        count += 1;
        // Some editors point the entries that they have no name for at the start, or anywhere.
        let name = usize::from(u16::from_le_bytes([low, high]));
        if name >= count * ENTRY_LENGTH {
            first_name = first_name.min(name);
        }
    }
    let is_sound = count * ENTRY_LENGTH == first_name && first_name < block.len();
    is_sound.then(|| entries(block, count))
}

pub(super) fn read(block: &[u8], game: &Game) -> Result<Vec<Item>, ImportError> {
    let own = &game.inventory.items;
    // A game with a mere placeholder for OBJECT has no rooms of items to restore.
    if own.is_empty() {
        return Ok(Vec::new());
    }
    let mut decrypted = block.to_vec();
    TextKey::SIERRA.apply(&mut decrypted);
    let forms = [block, &decrypted];
    let is_own =
        |items: &Vec<Item>| items.iter().map(|it| &it.name).eq(own.iter().map(|it| &it.name));
    (forms.iter().map(|block| entries(block, own.len())).find(is_own))
        .or_else(|| forms.into_iter().find_map(decode))
        .ok_or(ImportError::Damaged(ITEMS))
}

pub(super) fn are_alike(first: &Item, second: &Item) -> bool {
    first.name.eq_ignore_ascii_case(&second.name)
}

/// The room of each of the game's items. Those of another build are followed by their names, as
/// their numbers may have changed; a new one is where it starts.
pub(super) fn rooms(saved: &[Item], game: &Game) -> Vec<u8> {
    let own = &game.inventory.items;
    let room = |(number, item): (usize, &Item)| {
        let in_place = saved.get(number);
        let is_renamed = |old: &&Item| !own.iter().any(|item| are_alike(item, old));
        (in_place.filter(|old| are_alike(old, item)))
            .or_else(|| saved.iter().find(|old| are_alike(old, item)))
            .or(in_place.filter(is_renamed))
            .map_or(item.room, |old| old.room)
    };
    own.iter().enumerate().map(room).collect()
}

/// Sierra's interpreter reads this over its copy of OBJECT, so it has that file's very shape.
pub(super) fn write(rooms: &[u8], encrypted: bool, game: &Game) -> Result<Vec<u8>, ExportError> {
    let mut block = original(game).ok_or(ExportError::NoItems)?;
    for (entry, &room) in block.as_chunks_mut::<ENTRY_LENGTH>().0.iter_mut().zip(rooms) {
        entry[2] = room;
    }
    if encrypted {
        TextKey::SIERRA.apply(&mut block);
    }
    Ok(block)
}
