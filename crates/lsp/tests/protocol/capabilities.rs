use serde_json::{Value, json};

use crate::{Editor, ROOM};

fn plain_editor() -> (Editor, Value) {
    let mut editor = Editor::connect();
    daventry_workspace::new_project("Test")
        .iter()
        .for_each(|(name, data)| editor.write(name, data));
    let offered = editor.request("initialize", json!({"capabilities": {}})).unwrap();
    (editor, offered["capabilities"].clone())
}

#[test]
fn an_editor_that_claims_nothing_gets_only_the_first_protocol() {
    let (mut editor, offered) = plain_editor();
    assert_eq!(offered["renameProvider"], true);
    assert_eq!([&offered["codeActionProvider"], &offered["workspace"]], [&Value::Null; 2]);
    let is_early = |list: Value| {
        let kinds = list.as_array().unwrap().iter().map(|it| it["kind"].as_u64().unwrap());
        kinds.max().unwrap() <= 18
    };
    assert!(is_early(editor.ask("completion", "load.view(|")));
    assert!(is_early(editor.ask("documentSymbol", "Top: if (said(\"look\")) {}|")));
    let help = editor.ask("signatureHelp", "set(|");
    assert_eq!(help["signatures"][0]["parameters"][0]["label"], "flag");
    assert_eq!(editor.ask("hover", "set(f|5);")["contents"]["language"], "text");

    let document = json!({"uri": editor.uri(ROOM), "version": 99});
    let change = json!({"textDocument": document, "contentChanges": [{"text": "set(nothing);"}]});
    editor.notify("textDocument/didChange", change);
    let lsp_server::Message::Notification(published) = editor.receive() else { panic!() };
    assert_eq!(published.params.get("version"), None);
    assert_eq!(published.params["diagnostics"][0].get("data"), None);
}

#[test]
fn a_change_that_the_editor_could_not_make_whole_is_refused() {
    let (mut editor, _) = plain_editor();
    let renamed =
        editor.ask_with("rename", ROOM, "call(logic.se|tup);", json!({"newName": "start"}));
    assert!(
        renamed.unwrap_err().ends_with("logics/090-setup.lgc must become logics/090-start.lgc")
    );
}
