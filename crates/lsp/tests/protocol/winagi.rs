//! A WinAGI project, whose files are in code page 437.

use daventry_workspace::{build, new_project};
use serde_json::json;

use crate::{Editor, each};

const WAG: &str = "[General]\r\nWinAGIVersion = 2.3\r\nResDir = Src\r\nCodePage = 437\r\n\
                   [Logic1]\r\nID = rmHall\r\n";
const HALL: &str = "Src/rmHall.lgc";
const GLOBALS: &str = "/* \u{e9} */ #define fDoor f60\r\n";

fn hall(accent: char) -> String {
    format!(
        "#include \"C:\\AGI\\Src\\DEFINES.TXT\"\r\nprint(\"caf{accent}\"); set(fDoor); set(fLamp);\r\n\
         get(\"apple\"); return();\r\n"
    )
}

fn editor() -> Editor {
    let mut files = build(&new_project("Test"), "").unwrap().files;
    let in_437 =
        |text: &str| text.chars().map(|it| if it == 'é' { 0x82 } else { it as u8 }).collect();
    let texts =
        [("MOAT.wag", WAG), ("globals.txt", GLOBALS), ("Src/defines.txt", "#define fLamp f61\r\n")];
    files.extend(texts.map(|(name, text)| (name.into(), in_437(text))));
    files.insert(HALL.into(), in_437(&hall('é')));
    Editor::with_files(files)
}

#[test]
fn a_source_is_clean_whether_it_is_shown_in_its_code_page_or_as_latin_1() {
    for accent in ['é', '\u{82}', '‚'] {
        let mut editor = editor();
        editor.open(HALL, &hall(accent));
        editor.shows(&[]);
    }
}

#[test]
fn a_source_that_the_editor_has_garbled_gets_advice() {
    let mut editor = editor();
    editor.open(HALL, &hall('\u{FFFD}'));
    editor.shows(&[
        "Src/rmHall.lgc:1:6 `\u{FFFD}` (U+FFFD) is not in the game's code page, 437\nreopen",
    ]);
}

#[test]
fn globals_includes_and_ids_are_known() {
    let mut editor = editor();
    let cases = [
        ("fDoor", "globals.txt:0:16"),
        ("fLamp", "Src/defines.txt:0:8"),
        ("return", "Src/rmHall.lgc:0:0"),
    ];
    for (name, expected) in cases {
        let text = hall('é')
            .replace(name, &format!("|{name}"))
            .replace("|return", "call(|rmHall); return");
        let answer = editor.ask_with("definition", HALL, &text, json!({})).unwrap();
        assert_eq!(editor.places(&answer), [expected]);
    }
    let offered = editor.ask_with("completion", HALL, "new.room(|", json!({})).unwrap();
    assert!(each(&offered, "label").contains(&"rmHall"));
}

#[test]
fn a_global_is_renamed_and_counts_before_it_is_saved() {
    let mut editor = editor();
    let text = hall('é').replace("fDoor", "f|Door");
    let edit = editor.ask_with("rename", HALL, &text, json!({"newName": "fGate"})).unwrap();
    let uri = editor.uri("globals.txt");
    assert_eq!(editor.place(&uri, &edit["changes"][&uri][0]["range"]), "globals.txt:0:16");
    editor.replace(HALL, &hall('é').replace("fDoor", "fGate"));
    editor.shows(&["Src/rmHall.lgc:1:19 unknown name `fGate`"]);
    editor.open("globals.txt", &GLOBALS.replace("fDoor", "fGate"));
    editor.shows(&[]);
}
