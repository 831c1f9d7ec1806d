//! What the editor says that it understands. Nothing else is sent to it.

use serde_json::Value;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Client {
    pub watches_files: bool,
    pub has_diagnostic_versions: bool,
    /// Without these, an editor knows only the kinds of the protocol's first version.
    pub has_all_completion_kinds: bool,
    pub has_all_document_symbol_kinds: bool,
    pub has_all_workspace_symbol_kinds: bool,
    pub has_plain_hovers: bool,
    pub has_label_offsets: bool,
    pub has_code_actions: bool,
    pub prepares_renames: bool,
    pub creates_files: bool,
    pub moves_files: bool,
    pub announces_moves: bool,
}

impl Client {
    /// Each is looked up alone, so that a fault in one that is not wanted cannot end the session.
    pub fn of(capabilities: &Value) -> Self {
        let at = |path: &str| capabilities.pointer(path).unwrap_or(&Value::Null);
        let is_true = |path: &str| at(path) == true;
        let is_given = |path: &str| !at(path).is_null();
        let lists = |path: &str, value: &str| {
            at(path).as_array().is_some_and(|it| it.contains(&value.into()))
        };
        let operates = |how: &str| {
            is_true("/workspace/workspaceEdit/documentChanges")
                && lists("/workspace/workspaceEdit/resourceOperations", how)
        };
        Self {
            watches_files: is_true("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            has_diagnostic_versions: is_true("/textDocument/publishDiagnostics/versionSupport"),
            has_all_completion_kinds: is_given(
                "/textDocument/completion/completionItemKind/valueSet",
            ),
            has_all_document_symbol_kinds: is_given(
                "/textDocument/documentSymbol/symbolKind/valueSet",
            ),
            has_all_workspace_symbol_kinds: is_given("/workspace/symbol/symbolKind/valueSet"),
            has_plain_hovers: lists("/textDocument/hover/contentFormat", "plaintext"),
            has_label_offsets: is_true(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            has_code_actions: is_given("/textDocument/codeAction/codeActionLiteralSupport"),
            prepares_renames: is_true("/textDocument/rename/prepareSupport"),
            creates_files: operates("create"),
            moves_files: operates("rename"),
            announces_moves: is_true("/workspace/fileOperations/willRename"),
        }
    }
}
