//! Sierra's OBJECT.TXT: `.numani 16`, and a line such as `.obj 1, "Wallet", 255` for each item.

use daventry_formats::CodePage;
use daventry_formats::inventory::{Inventory, Item};
use daventry_logic::{Diagnostic, Severity, SourceFile};

use crate::settings::usual_inventory;

/// The name of an item that has none.
const UNNAMED: &str = "?";

pub(super) fn read(
    source: &SourceFile,
    page: CodePage,
    problems: &mut Vec<Diagnostic>,
) -> Inventory {
    let mut inventory = Inventory { items: vec![unnamed()], ..usual_inventory() };
    for line in (1..).map_while(|line| source.line(line)) {
        let added =
            fields(&source.text()[line.clone()]).and_then(|it| add(&it, page, &mut inventory));
        if let Err(why) = added {
            problems.push(Diagnostic::in_text(Severity::Error, source, line, why));
        }
    }
    inventory
}

fn unnamed() -> Item {
    Item { name: UNNAMED.into(), room: 0 }
}

fn add(fields: &[String], page: CodePage, inventory: &mut Inventory) -> Result<(), String> {
    let byte = |text: &str, what: &str| {
        text.parse::<u8>().map_err(|_| format!("expected {what} from 0 to 255, found {text:?}"))
    };
    let Some((keyword, rest)) = fields.split_first() else { return Ok(()) };
    match (keyword.to_lowercase().as_str(), rest) {
        (".numani", [count]) => inventory.last_object = byte(count, "a number of objects")?,
        (".obj", [number, name @ .., room]) if name.len() <= 1 => {
            let number = usize::from(byte(number, "an item's number")?);
            let name = name.first().filter(|it| !it.is_empty()).map_or(UNNAMED, String::as_str);
            let encode = |it: char| {
                let byte = page.encode_char(it).filter(|&byte| byte != 0);
                byte.ok_or_else(|| format!("code page {} has no {it:?}", page.number()))
            };
            let name = name.chars().map(encode).collect::<Result<_, _>>()?;
            inventory.items.resize_with(inventory.items.len().max(number + 1), unnamed);
            inventory.items[number] = Item { name, room: byte(room, "a room")? };
        }
        _ => return Err("expected `.obj number, \"name\", room` or `.numani number`".into()),
    }
    Ok(())
}

/// Spaces, commas and semicolons part the fields, but not between quotes.
fn fields(line: &str) -> Result<Vec<String>, String> {
    let (mut fields, mut field, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => {
                is_quoted = !is_quoted;
                field.get_or_insert_default();
            }
            '\\' if is_quoted => {
                let escaped = characters.next().map(|it| if it == 'n' { '\n' } else { it });
                field.get_or_insert_default().extend(escaped);
            }
            '[' if !is_quoted => break,
            ',' | ';' | ' ' | '\t' if !is_quoted => fields.extend(field.take()),
            _ => field.get_or_insert_default().push(character),
        }
    }
    fields.extend(field);
    if is_quoted { Err("this name has no closing quote".into()) } else { Ok(fields) }
}
