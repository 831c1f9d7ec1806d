//! The requests that are answered with changes to files.

use std::collections::BTreeMap;
use std::path::Path;

use daventry_host::path_within;
use daventry_ide::{Change, Fix, Move, Query, Reach, Renamable};
use daventry_workspace::{resource_files, resource_name};
use lsp_types::{self as lsp, DocumentChangeOperation as Operation, OneOf, ResourceOp};

use crate::convert;
use crate::documents::{path_in, path_of};
use crate::requests::Requests;

impl Requests<'_> {
    pub fn rename(&self, params: &lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>, String> {
        let Some((query, root)) = self.query(&params.text_document_position) else {
            return Ok(None);
        };
        self.workspace_edit(root, query.rename(&params.new_name)?).map(Some)
    }

    /// The author is about to give files other names, which are those of resources too.
    pub fn before_moves(&self, params: &lsp::RenameFilesParams) -> Option<lsp::WorkspaceEdit> {
        self.projects.iter().find_map(|(root, project)| {
            let build = project.build.as_ref().filter(|build| build.is_native())?;
            let within = |uri: &str| path_within(root, &path_of(&uri.parse().ok()?));
            let edits_for = |file: &lsp::FileRename| {
                let (old, new) = (within(&file.old_uri)?, within(&file.new_uri)?);
                let (&id, _) = build.resource_files().iter().find(|(_, path)| **path == old)?;
                let found = resource_files([new.as_str()].into_iter());
                let number = found.keys().find(|it| it.kind == id.kind)?.number;
                daventry_ide::resource_edits(build, id, number, &resource_name(&new)).ok()
            };
            let edits: Vec<_> = params.files.iter().filter_map(edits_for).flatten().collect();
            if edits.is_empty() { None } else { self.workspace_edit(Some(root), edits.into()).ok() }
        })
    }

    pub fn code_actions(&self, params: &lsp::CodeActionParams) -> Option<lsp::CodeActionResponse> {
        let document =
            self.document(&params.text_document).filter(|_| self.client.has_code_actions)?;
        let (root, lsp::Range { start, end }) = (document.root.as_deref(), params.range);
        let build = self.build(root);
        let is_wanted = |kind: &lsp::CodeActionKind| {
            let only = params.context.only.as_ref();
            only.is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
        };
        let mut actions = Vec::new();
        let mut offer = |Fix { title, change }, kind, diagnostics| {
            if let Ok(edit) = self.workspace_edit(root, change) {
                let (kind, edit) = (Some(kind), Some(edit));
                actions.push(
                    lsp::CodeAction { title, kind, diagnostics, edit, ..Default::default() }.into(),
                );
            }
        };
        let listing = self.published.get(&document.root);
        for diagnostic in listing.iter().flat_map(|it| &it.diagnostics) {
            // The author may have typed since it was found.
            let Some(place) = diagnostic.place.as_ref().filter(|it| it.source == document.source)
            else {
                continue;
            };
            let (range, kind) = (convert::range(place), lsp::CodeActionKind::QUICKFIX);
            if range.start <= end && start <= range.end && is_wanted(&kind) {
                for fix in daventry_ide::fixes(build, diagnostic) {
                    offer(fix, kind.clone(), Some(vec![convert::diagnostic(diagnostic, place)]));
                }
            }
        }
        if is_wanted(&lsp::CodeActionKind::REFACTOR_EXTRACT) {
            let offset = convert::offset(&document.source, start);
            for fix in namings(&Query::new(build, &document.source, offset)) {
                offer(fix, lsp::CodeActionKind::REFACTOR_EXTRACT, None);
            }
        }
        Some(actions)
    }

    fn workspace_edit(
        &self,
        root: Option<&Path>,
        change: Change,
    ) -> Result<lsp::WorkspaceEdit, String> {
        let Change { created, edits, moves } = change;
        if let Some(path) = created.first().filter(|_| !self.client.creates_files) {
            return Err(format!("this editor cannot make files; make an empty {path} first"));
        }
        if let Some(Move { from, to }) = moves.first().filter(|_| !self.client.moves_files) {
            return Err(format!("this editor cannot rename files, and {from} must become {to}"));
        }
        let uri = |name: &str| self.documents.uri(&path_in(root, name)).ok_or("a file has no URI");
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for edit in edits {
            by_file.entry(uri(edit.place.source.name())?).or_default().push(convert::edit(edit));
        }
        if created.is_empty() && moves.is_empty() {
            return Ok(lsp::WorkspaceEdit::new(by_file.into_iter().collect()));
        }
        let mut operations = Vec::new();
        for path in &created {
            let file = lsp::CreateFile { uri: uri(path)?, options: None, annotation_id: None };
            operations.push(Operation::Op(ResourceOp::Create(file)));
        }
        for (uri, edits) in by_file {
            let version = self.documents.0.get(&path_of(&uri)).map(|it| it.version);
            operations.push(Operation::Edit(lsp::TextDocumentEdit {
                text_document: lsp::OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            }));
        }
        for Move { from, to } in &moves {
            let (old_uri, new_uri) = (uri(from)?, uri(to)?);
            let file = lsp::RenameFile { old_uri, new_uri, options: None, annotation_id: None };
            operations.push(Operation::Op(ResourceOp::Rename(file)));
        }
        let document_changes = Some(lsp::DocumentChanges::Operations(operations));
        Ok(lsp::WorkspaceEdit { document_changes, ..Default::default() })
    }
}

/// The protocol cannot ask for a name, so a bare marker gets one such as `flag22`, to be renamed.
fn namings(query: &Query<'_>) -> Vec<Fix> {
    let Ok(Renamable { place, noun, naming: Some(usual) }) = query.renamable() else {
        return Vec::new();
    };
    let name = format!("{noun}{}", &place.text()[1..]);
    let reaches = [(Reach::Logic, "this logic"), (Reach::Project, "all logics")];
    let offered = reaches.into_iter().filter(|&(reach, _)| reach == Reach::Logic || reach == usual);
    let fixes = offered.filter_map(|(reach, extent)| {
        let title = format!("Name {} in {extent}", place.text());
        Some(Fix { title, change: query.name(&name, reach).ok()? })
    });
    fixes.collect()
}
