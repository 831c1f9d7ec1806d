//! A folder laid out as Sierra's were.

use serde_json::{Value, json};

use crate::{Editor, each, edited};

const ROOM: &str = "SRC/RM0.CG";
const SYSDEFS: &str = "%action Set(FLAG) 12\n%action Print(MSGNUM) 101\n%action Get(OBJECT) 92\n\
    %test Said(WORDLIST) 14\n%flag door/open 40 [ the gate\n%object iKey 1\n%message 1 \"A\n b.\"\n";

fn editor() -> Editor {
    let files = [
        ("SRC/SYSDEFS", SYSDEFS),
        (ROOM, "%include \"sysdefs\"\nSet(door/open)"),
        ("WORDS.TXT", ".d look 2\n.s look$at look"),
        ("OBJECT.TXT", ".obj 1, \"Key\", 3"),
    ];
    Editor::with_files(files.map(|(name, text)| (name.into(), text.into())))
}

fn ask(editor: &mut Editor, method: &str, text: &str) -> Value {
    let text = format!("%include \"sysdefs\"\n{text}");
    editor.ask_with(method, ROOM, &text, json!({"newName": "gate/open"})).unwrap()
}

#[test]
fn an_included_file_has_the_projects_syntax() {
    let mut editor = editor();
    editor.open("SRC/SYSDEFS", SYSDEFS);
    editor.shows(&[]);
    editor.replace("SRC/SYSDEFS", &SYSDEFS.replace("%flag", "%var"));
    editor.shows(&["SRC/RM0.CG:1:4 expected a flag, found variable v40"]);
    let edits = editor.ask_with("formatting", "SRC/SYSDEFS", "%action  x( ) 1|", json!({}));
    assert_eq!(edited("%action  x( ) 1", &edits.unwrap()), "%action x() 1\n");
}

#[test]
fn commands_names_and_messages_lead_to_their_declarations() {
    let mut editor = editor();
    for (text, expected) in [
        ("P|rint(1)", "SRC/SYSDEFS:1:8"),
        ("Print(|1)", "SRC/SYSDEFS:6:9"),
        ("Set(|door/open)", "SRC/SYSDEFS:4:6"),
    ] {
        let answer = ask(&mut editor, "definition", text);
        assert_eq!(editor.places(&answer), [expected]);
    }
    let renamed = ask(&mut editor, "rename", "Set(|door/open)").to_string();
    assert_eq!(renamed.matches("gate/open").count(), 2);
}

#[test]
fn hovering_and_completing_use_the_declarations() {
    let mut editor = editor();
    for (text, expected) in [
        ("Set(|door/open)", "%flag door/open 40 [ the gate"),
        ("Get(|iKey)", "at first in room 3"),
        ("if (Said(|look$at)) {}", "word group 2: look, look at"),
    ] {
        let hover = ask(&mut editor, "hover", text).to_string();
        assert!(hover.contains(expected), "{hover}");
    }
    assert_eq!(each(&ask(&mut editor, "completion", "Get(|"), "label"), ["iKey"]);
    assert_eq!(each(&ask(&mut editor, "completion", "if (|"), "label"), ["Said", "door/open"]);
    let words = ask(&mut editor, "completion", "if (Said(|");
    assert_eq!(each(&words, "label"), ["anyword", "look", "look$at", "rol"]);
}
