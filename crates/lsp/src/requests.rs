//! The editor's requests, each put to `daventry-ide`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use daventry_ide::{Query, Reference, Symbol, Usage};
use daventry_workspace::Build;
use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use lsp_types::{self as lsp, OneOf};
use serde_json::Value;

use crate::client::Client;
use crate::convert;
use crate::documents::{Document, Documents, path_of};
use crate::listing::Listing;
use crate::projects::OpenProject;

pub(crate) struct Refusal(pub ErrorCode, pub String);

pub(crate) fn capabilities(client: Client) -> lsp::ServerCapabilities {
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
    let code_action_kinds =
        Some(vec![lsp::CodeActionKind::QUICKFIX, lsp::CodeActionKind::REFACTOR_EXTRACT]);
    let actions = lsp::CodeActionOptions { code_action_kinds, ..Default::default() };
    let pattern = lsp::FileOperationPattern {
        glob: "**/{logics,pictures,views,sounds}/*".into(),
        ..Default::default()
    };
    let filters = vec![lsp::FileOperationFilter { scheme: Some("file".into()), pattern }];
    let will_rename = Some(lsp::FileOperationRegistrationOptions { filters });
    let file_operations =
        Some(lsp::WorkspaceFileOperationsServerCapabilities { will_rename, ..Default::default() });
    lsp::ServerCapabilities {
        position_encoding: Some(lsp::PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        signature_help_provider: Some(signatures),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if client.prepares_renames {
            OneOf::Right(rename)
        } else {
            OneOf::Left(true)
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: client.has_code_actions.then(|| actions.into()),
        workspace: client.announces_moves.then_some(lsp::WorkspaceServerCapabilities {
            file_operations,
            workspace_folders: None,
        }),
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
    pub client: Client,
    pub documents: &'a Documents,
    /// By their folders.
    pub projects: &'a BTreeMap<PathBuf, OpenProject>,
    pub published: &'a BTreeMap<Option<PathBuf>, Listing>,
}

impl<'a> Requests<'a> {
    pub fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        use request::*;
        match method {
            Completion::METHOD => handle::<Completion>(params, |it| {
                let query = self.query(&it.text_document_position);
                Ok(query
                    .and_then(|(query, _)| query.complete())
                    .map(|it| convert::completions(it, self.client)))
            }),
            SignatureHelpRequest::METHOD => handle::<SignatureHelpRequest>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                Ok(query
                    .and_then(|(query, _)| query.signature())
                    .map(|it| convert::signature(it, self.client)))
            }),
            HoverRequest::METHOD => handle::<HoverRequest>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                Ok(query
                    .and_then(|(query, _)| query.hover())
                    .map(|it| convert::hover(it, self.client)))
            }),
            GotoDefinition::METHOD => handle::<GotoDefinition>(params, |it| {
                let query = self.query(&it.text_document_position_params);
                let found = query
                    .and_then(|(query, root)| self.documents.location(root, &query.definition()?));
                Ok(found.map(Into::into))
            }),
            References::METHOD => handle::<References>(params, |it| Ok(self.references(&it))),
            DocumentHighlightRequest::METHOD => handle::<DocumentHighlightRequest>(params, |it| {
                let highlight = |it: &Reference| lsp::DocumentHighlight {
                    range: convert::range(&it.place),
                    kind: Some(match it.usage {
                        Usage::Set => lsp::DocumentHighlightKind::WRITE,
                        Usage::Tested => lsp::DocumentHighlightKind::READ,
                        Usage::Declared | Usage::Other => lsp::DocumentHighlightKind::TEXT,
                    }),
                };
                let query = self.query(&it.text_document_position_params);
                Ok(query.and_then(|(query, _)| {
                    Some(query.highlights()?.iter().map(highlight).collect())
                }))
            }),
            PrepareRenameRequest::METHOD => handle::<PrepareRenameRequest>(params, |it| {
                let found = self.query(&it).map(|(query, _)| query.renamable()).transpose()?;
                Ok(found.map(|it| lsp::PrepareRenameResponse::Range(convert::range(&it.place))))
            }),
            Rename::METHOD => handle::<Rename>(params, |it| self.rename(&it)),
            WillRenameFiles::METHOD => {
                handle::<WillRenameFiles>(params, |it| Ok(self.before_moves(&it)))
            }
            Formatting::METHOD => handle::<Formatting>(params, |it| {
                let edits =
                    self.document(&it.text_document).and_then(|it| daventry_ide::format(&it.shown));
                Ok(edits.map(|edits| edits.into_iter().map(convert::edit).collect()))
            }),
            CodeActionRequest::METHOD => {
                handle::<CodeActionRequest>(params, |it| Ok(self.code_actions(&it)))
            }
            DocumentSymbolRequest::METHOD => handle::<DocumentSymbolRequest>(params, |it| {
                let document = self.document(&it.text_document);
                Ok(document.map(|it| {
                    self.symbols(
                        it.root.as_deref(),
                        daventry_ide::symbols(&it.source),
                        self.client.has_all_document_symbol_kinds,
                    )
                    .into()
                }))
            }),
            WorkspaceSymbolRequest::METHOD => handle::<WorkspaceSymbolRequest>(params, |it| {
                let builds =
                    self.projects.iter().filter_map(|(root, it)| Some((root, it.build.as_ref()?)));
                let found = builds.flat_map(|(root, build)| {
                    self.symbols(
                        Some(root),
                        daventry_ide::project_symbols(build, &it.query),
                        self.client.has_all_workspace_symbol_kinds,
                    )
                });
                Ok(Some(lsp::WorkspaceSymbolResponse::Flat(found.collect())))
            }),
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("`{method}` is not offered"))),
        }
    }

    pub fn build(&self, root: Option<&Path>) -> Option<&'a Build> {
        self.projects.get(root?)?.build.as_ref()
    }

    pub fn document(&self, id: &lsp::TextDocumentIdentifier) -> Option<&'a Document> {
        self.documents.0.get(&path_of(&id.uri))
    }

    /// With the folder of the document's project.
    pub fn query(
        &self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Option<(Query<'a>, Option<&'a Path>)> {
        let Document { root, source, .. } = self.document(&at.text_document)?;
        let build = self.build(root.as_deref());
        Some((Query::new(build, source, convert::offset(source, at.position)), root.as_deref()))
    }

    fn references(&self, params: &lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
        let (query, root) = self.query(&params.text_document_position)?;
        let mut references = query.references()?;
        references.retain(|it| params.context.include_declaration || it.usage != Usage::Declared);
        references.iter().map(|it| self.documents.location(root, &it.place)).collect()
    }

    fn symbols(
        &self,
        root: Option<&Path>,
        symbols: Vec<Symbol>,
        has_all_kinds: bool,
    ) -> Vec<lsp::SymbolInformation> {
        let located = symbols.into_iter().filter_map(|Symbol { name, kind, place }| {
            Some(convert::symbol(name, kind, self.documents.location(root, &place)?, has_all_kinds))
        });
        located.collect()
    }
}
