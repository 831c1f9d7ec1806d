use eframe::egui::{Key, Modifiers};

use crate::support::{Author, LOGIC};

const OTHER: &str = "logics/002.lgc";
const NAMES: &str = "logics/names.lgh";
const HEAD: &str = "#include \"names.lgh\"\n";

/// With the cursor where `|` is, in room 1 after its `#include`.
fn editing(text: &str, others: &[(&str, &str)]) -> Author {
    let (before, after) = text.split_once('|').unwrap();
    let whole = format!("{HEAD}{before}{after}");
    let mut author = Author::with(&[&[(LOGIC, &whole[..])], others].concat());
    author.click("Logic 1: orchard");
    author.put_cursor(LOGIC, HEAD.len() + before.len());
    author
}

fn room(author: &mut Author) -> String {
    author.saved(LOGIC).replacen(HEAD, "", 1)
}

#[test]
fn a_block_is_typed_with_completion_and_indentation() {
    let mut author = editing("|\nreturn();", &[]);
    author.type_keys("if (said(\"sha");
    author.expect("Complete to \"shake\"");
    author.type_keys("\n)) {\nset.hor");
    author.expect("Complete to set.horizon");
    author.type_keys("\t(");
    author.expect("set.horizon(number)");
    author.type_keys("9);\nset(fell");
    author.click("Complete to appleFell");
    author.type_keys(");\n}");
    let block = "if (said(\"shake\")) {\n  set.horizon(9);\n  set(appleFell);\n}\nreturn();";
    assert_eq!(room(&mut author), block);
    for _ in 0..2 {
        author.press_ctrl(Key::Z);
    }
    assert_eq!(room(&mut author), block.replace(");\n}", ""));
}

#[test]
fn errors_show_before_saving_and_have_fixes() {
    let mut author = editing("|\nreturn();", &[]);
    author.type_text("if (said(\"whistle\")) { get(\"flute\"); set(tuneHeard); }");
    author.wait_for("The game does not build: 3 errors");
    for (fix, left) in
        [("Add the word \"whistle\"", "2 errors"), ("Add the item \"flute\"", "1 error")]
    {
        author.wait_for(fix);
        author.press_ctrl(Key::Num1);
        author.wait_for(left);
    }
    author.wait_for("Define tuneHeard as a new flag");
    author.click_part("Define tuneHeard");
    author.wait_for("The game builds");
    assert!(author.saved("words.txt").ends_with("\nwhistle\n"));
    assert!(author.read("items.txt").ends_with(" \"flute\"\n"));
    assert!(author.read(NAMES).contains("#define tuneHeard f"));
}

#[test]
fn a_single_error_has_a_list_that_can_be_read() {
    let mut author = editing("|\nreturn();", &[]);
    author.type_text("set(applFell);");
    author.press_ctrl(Key::S);
    author.wait_for("001-orchard.lgc:2");
    let (row, bar) =
        (author.rect("001-orchard.lgc:2"), author.rect("The game does not build: 1 error"));
    assert!(row.height() > 10.0 && bar.top() - row.bottom() > 40.0, "{row:?} {bar:?}");
}

#[test]
fn a_bare_flag_is_named_everywhere_and_that_is_undone_at_once() {
    let other = "if (f99) { return(); }\nreturn();";
    let mut author = editing("set(f|99);\nreturn();", &[(OTHER, other)]);
    author.click_part("Name f99…");
    author.expect("2 places in 2 files: set in 1, tested in 1");
    author.type_text("gameWon");
    author.press(Key::Enter);
    author.expect("`gameWon` has a meaning already");
    author.fill_in("New name", "doorOpen");
    author.press(Key::Enter);
    assert_eq!(room(&mut author), "set(doorOpen);\nreturn();");
    assert_eq!(author.read(OTHER), format!("{HEAD}\n{}", other.replace("f99", "doorOpen")));

    author.press_with(Modifiers::SHIFT, Key::F12);
    for part in ["defined", "set", "tested", "002.lgc:3"] {
        author.expect(part);
    }
    author.press_ctrl(Key::Z);
    assert_eq!(author.saved(OTHER), other);
    assert!(!author.read(NAMES).contains("doorOpen"));
}

#[test]
fn a_variable_is_named_in_one_logic() {
    let mut author = editing("v9|9 = 1;\nreturn();", &[(OTHER, "v99++; return();")]);
    author.press(Key::F2);
    author.type_text("steps");
    author.click("In this logic only");
    author.click("Name");
    assert_eq!(room(&mut author), "#define steps v99\nsteps = 1;\nreturn();");
    assert_eq!(author.read(OTHER), "v99++; return();");
}

#[test]
fn a_resource_is_renamed_from_its_use_and_its_page_follows() {
    let mut author = editing("new.room(logic.or|chard);", &[]);
    author.press(Key::F2);
    author.type_text("grove");
    author.press(Key::Enter);
    author.expect("Text of logics/001-grove.lgc");
    assert!(author.read("logics/000-main.lgc").contains("logic.grove"));
    author.wait_for("The game builds");
}

#[test]
fn a_definition_is_gone_to_and_come_back_from() {
    let mut author = editing("set(apple|Fell);\nreturn();", &[]);
    author.hover_cursor();
    author.wait_for("#define appleFell f30");
    author.press(Key::F12);
    author.type_text("my");
    assert!(author.saved(NAMES).contains("#define myappleFell"));
    author.press_with(Modifiers::CTRL, Key::B);
    author.type_text("_");
    assert_eq!(room(&mut author), "set(apple_Fell);\nreturn();");
}

#[test]
fn text_is_found_and_replaced_in_the_whole_project() {
    let mut author =
        editing("|print(\"A Goat.\"); // goats\nreturn();", &[("tests/a.play", "type pat goat")]);
    author.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    author.type_text("goat");
    author.expect("a.play:1");
    author.click("Whole words");
    author.fill_in("Text to put instead", "ram");
    author.click("Replace all 2");
    assert_eq!(room(&mut author), "print(\"A ram.\"); // goats\nreturn();");
    assert_eq!(author.read("tests/a.play"), "type pat ram");
}

#[test]
fn lines_are_commented_and_the_file_is_formatted() {
    let mut author = editing("|v50=1;\nif(f50){v51=2;}\nreturn();", &[]);
    author.press_ctrl(Key::Slash);
    author.click("At the cursor");
    author.click_part("Format the file");
    assert_eq!(room(&mut author), "// v50=1;\nif (f50) {\n  v51 = 2;\n}\nreturn();\n");
}

#[test]
fn a_broken_picture_is_mended_as_text() {
    let mut author = Author::with(&[(crate::support::PICTURE, "lin 1,1 5,5\n")]);
    author.click("Edit it as text");
    (0..3).for_each(|_| author.press(Key::ArrowRight));
    author.type_text("e");
    author.wait_for("The game builds");
}

#[test]
fn words_and_items_take_their_uses_along_when_renamed_in_their_lists() {
    let code = "if (said(\"oak\") && has(\"key\")) { print(\"oak key\"); }\nreturn();";
    let mut author = Author::with(&[(LOGIC, code)]);
    author.write("words.txt", &format!("oak, ash\n{}", author.read("words.txt")));
    author.write("items.txt", &format!("{}9 \"key\"\n", author.read("items.txt")));
    author.wait_for("The game builds");
    author.click("Words");
    author.fill_in("Words on line 1", "el");
    author.type_text("m, ash");
    author.click("Items");
    author.fill_in("Name of item 9", "iron key");
    let renamed = code.replacen("oak", "elm", 1).replacen("\"key", "\"iron key", 1);
    assert_eq!(author.saved(LOGIC), renamed);
    author.click("Room map");
    (0..2).for_each(|_| author.press_ctrl(Key::Z));
    assert_eq!(author.saved(LOGIC), code);
    assert!(author.read("words.txt").starts_with("oak, ash\n"));
}

#[test]
#[cfg(unix)]
fn an_outside_editor_that_fails_is_reported() {
    let mut author = editing("|return();", &[]);
    author.click("Open in your editor");
    author.wait_for("cannot be opened in another program: false ended with");
}

#[test]
fn completion_keeps_the_word_that_follows_the_cursor() {
    let mut author = editing("|return();", &[]);
    author.type_keys("show.pi\n(); ");
    assert_eq!(room(&mut author), "show.pic(); return();");
}
