//! Messages and items, in UTF-8.

use daventry_loader::{Game, ResourceError};

use super::{Export, Exported};

pub(super) fn messages(game: &Game, number: u8) -> Result<Exported, ResourceError> {
    let messages = game.logic(number)?.numbered_messages().filter(|(_, text)| !text.is_empty());
    let lines: String =
        messages.map(|(number, text)| format!("{number:>3}  {}\n", quoted(game, text))).collect();
    let mut output = Exported::default();
    if !lines.is_empty() {
        output.add(format!("messages/{number:03}.txt"), lines);
    }
    Ok(output)
}

pub(super) fn items(game: &Game) -> Result<Exported, String> {
    let error = game.file_problem("OBJECT").map(String::from);
    // A game without items and one that has lost them have the same empty inventory.
    if let Some(error) = error.as_ref().filter(|_| game.inventory.items.is_empty()) {
        return Err(error.clone());
    }
    let lines = game.inventory.items.iter().enumerate().map(|(number, item)| {
        format!("{number:>3}  room {:>3}  {}\n", item.room, quoted(game, &item.name))
    });
    let mut output = Exported { error, ..Exported::default() };
    output.add(Export::ITEMS.into(), lines.collect::<String>());
    Ok(output)
}

/// As a JSON string, so that it takes one line and its spaces and control codes can be seen.
fn quoted(game: &Game, text: &[u8]) -> String {
    serde_json::Value::from(game.code_page.decode(text)).to_string()
}
