//! The editor's requests, each put to `daventry-ide`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use daventry_ide::{Query, Symbol};
use daventry_logic::Place;
use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use lsp_types::{self as lsp, OneOf};
use serde_json::Value;

use crate::convert::{self, QuickFix};
use crate::documents::{Document, Documents, path_of};
use crate::projects::OpenProject;

pub(crate) struct Refusal(pub ErrorCode, pub String);

pub(crate) fn capabilities() -> lsp::ServerCapabilities {
    let triggers = |characters: &[&str]| Some(characters.iter().map(|&it| it.into()).collect());
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion = lsp::CompletionOptions {
        trigger_characters: triggers(&["\"", ".", "#"]),
        ..Default::default()
    };
    let signatures = lsp::SignatureHelpOptions {
        trigger_characters: triggers(&["(", ","]),
        ..Default::default()
    };
    let rename = lsp::RenameOptions {
        prepare_provider: Some(true),
        work_done_progress_options: Default::default(),
    };
    let code_action_kinds = Some(vec![lsp::CodeActionKind::QUICKFIX]);
    lsp::ServerCapabilities {
        position_encoding: Some(lsp::PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        signature_help_provider: Some(signatures),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(
            lsp::CodeActionOptions { code_action_kinds, ..Default::default() }.into(),
        ),
        ..Default::default()
    }
}

/// `handler` fails with the reason for refusing.
fn handle<R: Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Result<Value, Refusal> {
    let params = serde_json::from_value(params)
        .map_err(|it| Refusal(ErrorCode::InvalidParams, it.to_string()))?;
    let result = handler(params).map_err(|reason| Refusal(ErrorCode::RequestFailed, reason))?;
    serde_json::to_value(result)
        .map_err(|error| Refusal(ErrorCode::InternalError, error.to_string()))
}

pub(crate) struct Requests<'a> {
    pub documents: &'a Documents,
    /// By their folders.
    pub projects: &'a BTreeMap<PathBuf, OpenProject>,
}

impl<'a> Requests<'a> {
    pub fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        use request::*;
        match method {
            Completion::METHOD => handle::<Completion>(params, |it| {
                let query = self.query(&it.text_document_position);
                Ok(query.and_then(|(query, _)| query.complete()).map(convert::completions))
            }),
            SignatureHelpRequest::METHOD => handle::<SignatureHelpRequest>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                Ok(query.and_then(|(query, _)| query.signature()).map(convert::signature))
            }),
            HoverRequest::METHOD => handle::<HoverRequest>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                Ok(query.and_then(|(query, _)| query.hover()).map(convert::hover))
            }),
            GotoDefinition::METHOD => handle::<GotoDefinition>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                let found = query
                    .and_then(|(query, root)| self.documents.location(root, &query.definition()?));
                Ok(found.map(Into::into))
            }),
            References::METHOD => handle::<References>(params, |it| Ok(self.references(&it))),
            DocumentHighlightRequest::METHOD => handle::<DocumentHighlightRequest>(params, |it| {
                let highlight =
                    |it: &Place| lsp::DocumentHighlight { range: convert::range(it), kind: None };
                let query = self.query(&it.text_document_position_params);
                Ok(query.and_then(|(query, _)| {
                    Some(query.highlights()?.iter().map(highlight).collect())
                }))
            }),
            PrepareRenameRequest::METHOD => handle::<PrepareRenameRequest>(params, |it| {
                let place = self.query(&it).map(|(query, _)| query.renamable()).transpose()?;
                Ok(place.map(|place| lsp::PrepareRenameResponse::Range(convert::range(&place))))
            }),
            Rename::METHOD => handle::<Rename>(params, |it| self.rename(&it)),
            Formatting::METHOD => handle::<Formatting>(params, |it| {
                let edits =
                    self.document(&it.text_document).and_then(|it| daventry_ide::format(&it.shown));
                Ok(edits.map(|edits| edits.into_iter().map(convert::edit).collect()))
            }),
            CodeActionRequest::METHOD => {
                handle::<CodeActionRequest>(params, |it| Ok(Some(quick_fixes(it))))
            }
            DocumentSymbolRequest::METHOD => handle::<DocumentSymbolRequest>(params, |it| {
                let document = self.document(&it.text_document);
                Ok(document.map(|it| {
                    self.symbols(it.root.as_deref(), daventry_ide::symbols(&it.source)).into()
                }))
            }),
            WorkspaceSymbolRequest::METHOD => handle::<WorkspaceSymbolRequest>(params, |it| {
                let builds =
                    self.projects.iter().filter_map(|(root, it)| Some((root, it.build.as_ref()?)));
                let found = builds.flat_map(|(root, build)| {
                    self.symbols(Some(root), daventry_ide::project_symbols(build, &it.query))
                });
                Ok(Some(lsp::WorkspaceSymbolResponse::Flat(found.collect())))
            }),
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("`{method}` is not offered"))),
        }
    }

    fn document(&self, id: &lsp::TextDocumentIdentifier) -> Option<&'a Document> {
        self.documents.0.get(&path_of(&id.uri))
    }

    /// With the folder of the document's project.
    fn query(&self, at: &lsp::TextDocumentPositionParams) -> Option<(Query<'a>, Option<&'a Path>)> {
        let Document { root, source, .. } = self.document(&at.text_document)?;
        let build = root.as_ref().and_then(|root| self.projects.get(root)?.build.as_ref());
        Some((Query::new(build, source, convert::offset(source, at.position)), root.as_deref()))
    }

    fn references(&self, params: &lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
        let (query, root) = self.query(&params.text_document_position)?;
        let mut references = query.references()?;
        references.retain(|it| params.context.include_declaration || !it.is_declaration);
        references.iter().map(|it| self.documents.location(root, &it.place)).collect()
    }

    fn rename(&self, params: &lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>, String> {
        let Some((query, root)) = self.query(&params.text_document_position) else {
            return Ok(None);
        };
        let mut changes = HashMap::<_, Vec<_>>::new();
        for edit in query.rename(&params.new_name)? {
            let location = self.documents.location(root, &edit.place).ok_or("a file has no URI")?;
            changes.entry(location.uri).or_default().push(convert::edit(edit));
        }
        Ok(Some(lsp::WorkspaceEdit::new(changes)))
    }

    fn symbols(&self, root: Option<&Path>, symbols: Vec<Symbol>) -> Vec<lsp::SymbolInformation> {
        let located = symbols.into_iter().filter_map(|Symbol { name, kind, place }| {
            Some(convert::symbol(name, kind, self.documents.location(root, &place)?))
        });
        located.collect()
    }
}

fn quick_fixes(params: lsp::CodeActionParams) -> lsp::CodeActionResponse {
    let actions = params.context.diagnostics.into_iter().filter_map(|diagnostic| {
        let QuickFix { title, edit } = serde_json::from_value(diagnostic.data.clone()?).ok()?;
        let changes = [(params.text_document.uri.clone(), vec![edit])];
        Some(lsp::CodeActionOrCommand::CodeAction(lsp::CodeAction {
            title,
            kind: Some(lsp::CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(lsp::WorkspaceEdit::new(changes.into())),
            ..Default::default()
        }))
    });
    actions.collect()
}
