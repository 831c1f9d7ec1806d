use daventry_host::Project;
use serde_json::{Value, json};

use crate::{Editor, MAIN, NAMES, ROOM, each, edited};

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
    assert_eq!(refusal("set(new|Room);", "first"), "`newRoom` is a reserved name");
    assert!(refusal("pri|nt(m1);", "say").starts_with("only a name, a label"));
    assert_eq!(refusal("call(logic.se|tup);", "replies"), "logic 91 has that name already");
}

#[test]
fn a_resource_is_renamed_by_its_uses_or_by_its_file() {
    let mut editor = Editor::new();
    editor.write(MAIN, "call(logic.setup); return();");
    let text = editor.read(MAIN).replace("logic.setup", "logic.se|tup");
    let change = editor.ask_with("rename", MAIN, &text, json!({"newName": "logic.start"})).unwrap();
    let [edit, moved] = &change["documentChanges"].as_array().unwrap()[..] else {
        panic!("{change}")
    };
    let expected = editor.read(MAIN).replace("logic.setup", "logic.start");
    assert_eq!(edited(&editor.read(MAIN), &edit["edits"]), expected);
    assert_eq!(moved["newUri"], editor.uri("logics/090-start.lgc"));

    let files = json!({"files": [{"oldUri": moved["oldUri"], "newUri": moved["newUri"]}]});
    let change = editor.request("workspace/willRenameFiles", files).unwrap();
    assert_eq!(edited(&editor.read(MAIN), &change["changes"][editor.uri(MAIN)]), expected);
}

#[test]
fn a_bare_marker_is_named_by_renaming_or_by_an_action() {
    let mut editor = Editor::new();
    let changes = rename(&mut editor, ROOM, "#include \"names.lgh\"\nset(f|99);", "lit").unwrap();
    assert!(edited(&editor.read(NAMES), &changes[editor.uri(NAMES)]).contains("#define lit f99\n"));

    let at = json!({"line": 1, "character": 5});
    let params = json!({"range": {"start": at, "end": at}, "context": {"diagnostics": []}});
    let actions = editor.ask_with("codeAction", ROOM, "\nset(f|99); return();", params).unwrap();
    assert_eq!(each(&actions, "title"), ["Name f99 in this logic", "Name f99 in all logics"]);
    let named = edited("\nset(f99); return();", &actions[0]["edit"]["changes"][editor.uri(ROOM)]);
    assert_eq!(named, "\n#define flag99 f99\n\nset(flag99); return();");
}
