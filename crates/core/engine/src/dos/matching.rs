//! Whether a save is of this game, and of this build. It has no checksum of either, so this goes by
//! what it happens to hold.

use daventry_formats::commands::Action;
use daventry_formats::inventory::Item;
use daventry_formats::{Kind, ResourceId, Var};
use daventry_loader::Game;

use super::ImportError;
use super::globals::ID_LENGTH;
use super::import::Saved;
use super::items::are_alike;
use super::logics::{actions, follows, message};
use super::script::ScriptEntry;
use crate::PreparedGame;

/// Gives the signs that it is from another build.
pub(super) fn examine(saved: &Saved, prepared: &PreparedGame) -> Result<Vec<String>, ImportError> {
    let game = prepared.game();
    let mut signs = Vec::from_iter(compare_ids(&saved.state.scripts.game_id, prepared)?);
    signs.extend(compare_items(&saved.items, game)?);

    let shown = || saved.state.stage.objects.iter().filter(|object| object.is_shown());
    let needs = (saved.entries.iter().filter_map(|entry| entry.needs()))
        .chain(shown().map(|object| Kind::View.id(object.view)));
    // A room's logic is loaded first, whatever the game has done to v0 since.
    let room = match saved.entries.first() {
        Some(&ScriptEntry::Load(id)) if id == Kind::Logic.id(saved.state.memory[Var::ROOM]) => {
            Some(id)
        }
        _ => None,
    };
    if let Some(id) = room.into_iter().chain(needs).find(|&id| !has(game, id)) {
        return Err(ImportError::Lacking(id));
    }
    signs.extend(saved.entries.iter().find_map(|&entry| match entry {
        ScriptEntry::Load(id) if !has(game, id) => {
            Some(format!("it loads {id}, which this build lacks"))
        }
        _ => None,
    }));
    let changed = shown().find(|object| {
        let cel = game.view(object.view).ok().and_then(|it| it.cel(object.loop_number, object.cel));
        cel.is_none_or(|cel| (cel.width, cel.height) != (object.width, object.height))
    });
    signs.extend(changed.map(|object| format!("view {} has changed", object.view)));
    let moved = (saved.starts.iter())
        .find(|&&(logic, offset)| !follows(prepared, logic, offset, Action::SetScanStart));
    signs.extend(moved.map(|(logic, _)| format!("logic {logic} has changed")));

    // Versions differ on whether the last object counts.
    let (count, last) = (saved.state.stage.objects.len(), usize::from(game.inventory.last_object));
    if !game.inventory.items.is_empty() && !(last..=last + 1).contains(&count) {
        signs.push(format!("it has {count} screen objects, and this build {}", last + 1));
    }
    Ok(signs)
}

pub(super) fn has(game: &Game, id: ResourceId) -> bool {
    match id.kind {
        Kind::View => game.view(id.number).is_ok(),
        _ => game.record(id).is_ok(),
    }
}

fn compare_ids(id: &[u8], prepared: &PreparedGame) -> Result<Option<String>, ImportError> {
    if id.is_empty() {
        return Ok(None);
    }
    let game = prepared.game();
    let own: Vec<_> = (game.readable(Kind::Logic))
        .flat_map(|logic| actions(prepared, logic).map(move |action| (logic, action)))
        .filter(|(_, (action, _))| *action == Action::SetGameId)
        .map(|(logic, (_, [number, ..]))| message(game, logic, number))
        .map(|own| &own[..own.len().min(ID_LENGTH)])
        .collect();
    let text = |id| game.code_page.decode(id);
    match own.first() {
        _ if own.contains(&id) => Ok(None),
        None => Ok(Some(format!("its game is called {:?}, and this has no such name", text(id)))),
        Some(own) => Err(ImportError::OtherGame(format!("{:?}, not {:?}", text(id), text(own)))),
    }
}

fn compare_items(saved: &[Item], game: &Game) -> Result<Option<String>, ImportError> {
    let own = &game.inventory.items;
    if saved.iter().map(|item| &item.name).eq(own.iter().map(|item| &item.name)) {
        return Ok(None);
    }
    // Unused numbers are called "?".
    let named = || saved.iter().filter(|item| !matches!(item.name[..], [] | [b'?']));
    let strangers: Vec<_> =
        named().filter(|it| !own.iter().any(|own| are_alike(own, it))).collect();
    let Some(example) = strangers.first().map(|item| game.code_page.decode(&item.name)) else {
        return Ok(Some("its list of items differs".into()));
    };
    if 2 * strangers.len() > named().count() {
        let sign = format!("most of its items, such as {example:?}, are not in this one");
        return Err(ImportError::OtherGame(sign));
    }
    Ok(Some(format!("it has an item {example:?}, which this build lacks")))
}
