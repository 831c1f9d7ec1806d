use daventry_host::Project;
use serde_json::{Value, json};

use crate::{Editor, MAIN, NAMES, ROOM, edited};

fn rename(editor: &mut Editor, file: &str, text: &str, name: &str) -> Result<Value, String> {
    editor.ask_with("rename", file, text, json!({"newName": name})).map(|it| it["changes"].clone())
}

#[test]
fn a_renamed_project_builds_the_same_game() {
    let mut editor = Editor::new();
    editor
        .write(ROOM, editor.read(ROOM).replace("set(appleFell);", "set(appleFell); set(GAMEWON);"));
    editor.write("logics/002.lgc", "#define gameWon f77\nset(gameWon); return();");
    let built = |editor: &Editor| {
        Project::around(editor.folder.path()).unwrap().build().unwrap().link().unwrap().files
    };
    let before = built(&editor);
    let text = editor.read(NAMES).replace("gameWon", "game|Won");
    let changes = rename(&mut editor, NAMES, &text, "victory").unwrap();
    assert_eq!(changes.as_object().unwrap().len(), 3, "logic 2 has a name of its own");
    for file in [MAIN, ROOM, NAMES] {
        editor.write(file, edited(&editor.read(file), &changes[editor.uri(file)]));
        assert!(editor.read(file).contains("victory"));
    }
    assert_eq!(built(&editor), before);
}

#[test]
fn definitions_that_an_included_file_shares_are_renamed_together() {
    let mut editor = Editor::new();
    let logic = |flag| format!("#define it f{flag}\n#include \"sets.lgh\"\nreturn();");
    editor.write("logics/sets.lgh", "set(it);");
    editor.write("logics/002.lgc", logic(40));
    editor.write("logics/003.lgc", logic(41));
    let changes = rename(&mut editor, "logics/002.lgc", &logic(40).replace("it ", "i|t "), "that");
    assert_eq!(changes.unwrap().as_object().unwrap().len(), 3);
}

#[test]
fn a_label_is_renamed_in_its_own_logic() {
    let mut editor = Editor::new();
    editor.write("logics/002.lgc", "Top: goto(Top);");
    let changes = rename(&mut editor, ROOM, "Top: goto(to|p);", "Again").unwrap();
    assert_eq!(changes.as_object().unwrap().len(), 1);
    assert_eq!(edited("Top: goto(top);", &changes[editor.uri(ROOM)]), "Again: goto(Again);");
}

#[test]
fn what_would_change_the_game_is_refused_with_a_reason() {
    let mut editor = Editor::new();
    let mut refusal = |text: &str, name| {
        rename(&mut editor, ROOM, &format!("#include \"names.lgh\"\n{text}"), name).unwrap_err()
    };
    assert_eq!(refusal("set(game|Won);", "applefell"), "`applefell` has a meaning already");
    assert_eq!(refusal("set(game|Won);", "newRoom"), "`newRoom` has a meaning already");
    assert_eq!(refusal("A: B|:", "a"), "`a` has a meaning already");
    assert_eq!(refusal("set(game|Won);", "f9"), "`f9` cannot be a name");
    assert!(refusal("set(new|Room);", "first").starts_with("only a label, or a name"));
    assert!(refusal("call(logic.se|tup);", "start").contains("name for logic 90"));
}
