//! The names that a game's menus give to its keys.

use daventry_engine::{Key, Machine};

/// A menu item without the key that follows its name, as in `Save <F5>`, `Do (6)` or `Quit  Alt-Z`.
pub fn item_name(text: &str) -> &str {
    let text = text.trim();
    let end = ["<", "(", "[", "  ", ".."].iter().filter_map(|it| text.find(it)).min();
    let name = end.filter(|&end| end > 0).map_or(text, |end| text[..end].trim_end());
    let is_function_key = |word: &str| {
        word.len() > 1
            && Key::from_name(word).is_some_and(|it| it.0 > 0xFF && it.direction().is_none())
    };
    name.rsplit_once(' ').filter(|it| is_function_key(it.1)).map_or(name, |it| it.0)
}

/// What the menus call the key that sets a controller off.
pub fn menu_name(machine: &Machine, controller: u8) -> Option<String> {
    let (.., text, _) = machine.menu_items().find(|item| item.3 == controller)?;
    let name = item_name(&machine.game().code_page.decode(text)).to_owned();
    name.contains(char::is_alphanumeric).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_items_name_is_without_its_key() {
        let items =
            ["Save  <F5>", "Do (6)", "Quit   Alt-Z", "Look F8", "Speed Up", "(none)", "Plan B "];
        assert_eq!(
            items.map(item_name),
            ["Save", "Do", "Quit", "Look", "Speed Up", "(none)", "Plan B"]
        );
    }
}
