use serde_json::json;

use crate::{Editor, MAIN, NAMES, ROOM, edited};

/// With room 1 open, and `text` as its first line.
fn editing(text: &str) -> (Editor, String) {
    let mut editor = Editor::new();
    let room = format!("{text}\n{}", editor.read(ROOM));
    editor.open(ROOM, &room);
    (editor, room)
}

#[test]
fn errors_come_and_go_with_edits_counted_in_utf16() {
    let (mut editor, _) = editing("/* é😀 */ set(applFell);");
    editor.shows(&["logics/001-orchard.lgc:0:14 unknown name `applFell`"]);
    let at = json!({"line": 0, "character": 18});
    let change = json!({"contentChanges": [{"range": {"start": at, "end": at}, "text": "e"}]});
    editor.tell("didChange", &editor.uri(ROOM), change);
    editor.shows(&[]);
}

#[test]
fn a_text_reads_the_same_however_the_editor_holds_it() {
    let (mut editor, room) = editing("print(\"cafe\u{301}\"); oops();");
    for ending in ["\n", "\r\n", "\r"] {
        editor.replace(ROOM, &format!("\u{FEFF}\n{room}").replace('\n', ending));
        editor.shows(&["logics/001-orchard.lgc:1:16 unknown command `oops`"]);
    }
}

#[test]
fn findings_reach_other_files_and_closing_takes_the_edit_back() {
    let (mut editor, room) = editing("");
    editor.replace(ROOM, &room.replace("get(\"apple\");", ""));
    editor.shows(&[
        "logics/001-orchard.lgc:63:6 \"apple\" (i1) is tested",
        "logics/091-replies.lgc:2:4 \"apple\" (i1) is tested",
    ]);
    editor.tell("didClose", &editor.uri(ROOM), json!({}));
    editor.shows(&[]);
}

#[test]
fn a_finding_stands_for_the_compilers_warning_of_the_same() {
    editing("if (said(\"look\", \"at\", \"fence\")) {}")
        .0
        .shows(&["logics/001-orchard.lgc:0:4 said("]);
}

#[test]
fn an_unsaved_include_counts_and_its_faults_are_told_once() {
    let mut editor = Editor::new();
    editor.open(NAMES, &format!("#define\n{}", editor.read(NAMES).replace("cEcho", "cRepeat")));
    editor.shows(&[
        "logics/000-main.lgc:47:15 unknown name `cEcho`",
        "logics/090-setup.lgc:24:15 unknown name `cEcho`",
        "logics/090-setup.lgc:39:34 unknown name `cEcho`",
        "logics/names.lgh:0:7 expected a name",
    ]);
}

#[test]
fn files_that_change_on_disk_are_read_again() {
    let (mut editor, _) = editing("if (said(\"sing\")) { new.room(2); }");
    editor.shows(&["logics/001-orchard.lgc:0:9 the vocabulary has no word"]);
    editor.write("words.txt", editor.read("words.txt") + "sing\n");
    editor.tell("didSave", &editor.uri(ROOM), json!({}));
    editor.shows(&["logics/001-orchard.lgc:0:20 there is no room 2"]);
    editor.write("logics/002.lgc", "return();");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    editor.receive();
    editor.shows(&[]);
}

#[test]
fn without_a_game_only_syntax_is_judged() {
    let mut editor = Editor::new();
    editor.write("daventry.toml", "format = 1\ntitel = 3");
    editor.open(MAIN, "set(unknown)");
    editor.tell("didOpen", "untitled:1", json!({"textDocument": {"text": "if (said(\"x\")) {"}}));
    editor.shows(&[
        "daventry.toml:1:0 unknown field",
        "logics/000-main.lgc:0:12 expected `;`",
        "untitled:1:0:15 this `{` is never closed",
    ]);
}

#[test]
fn a_file_that_was_never_saved_has_the_projects_names() {
    let mut editor = Editor::new();
    editor.open("logics/more.lgh", "#include \"names.lgh\"\nset(gameWon); set(lost);");
    editor.shows(&["logics/more.lgh:1:18 unknown name `lost`"]);
}

#[test]
fn quick_fixes_mend_a_slip_and_allow_a_finding() {
    for line in ["set(applFell);", "  call(9);"] {
        let (mut editor, room) = editing(line);
        let uri = editor.uri(ROOM);
        let context = json!({"diagnostics": editor.diagnostics[&uri]});
        let range = &context["diagnostics"][0]["range"];
        let params = json!({"textDocument": {"uri": uri}, "range": range, "context": context});
        let actions = editor.request("textDocument/codeAction", params).unwrap();
        editor.replace(ROOM, &edited(&room, &actions[0]["edit"]["changes"][&uri]));
        editor.shows(&[]);
    }
}
