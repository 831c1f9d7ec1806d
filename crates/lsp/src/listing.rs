//! What the editor is told is wrong with one project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::convert;
use crate::documents::{Documents, path_in};
use crate::projects::OpenProject;

#[derive(Default)]
pub(crate) struct Listing {
    pub diagnostics: Vec<daventry_logic::Diagnostic>,
    pub by_file: BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>,
    /// The build's errors that belong to no place in a file.
    pub general: Vec<String>,
}

impl Listing {
    /// With no `root`, of the documents that belong to no project.
    pub fn new(
        root: Option<&Path>,
        project: Option<&mut OpenProject>,
        documents: &Documents,
    ) -> Self {
        let (mut diagnostics, build) = match project {
            Some(project) => (project.workspace.check(None).diagnostics, project.build.as_ref()),
            None => (Vec::new(), None),
        };
        for document in documents.0.values().filter(|it| it.root.as_deref() == root) {
            let mut more = daventry_ide::stray_diagnostics(build, &document.source);
            more.retain(|it| !diagnostics.contains(it));
            diagnostics.extend(more);
        }
        let mut listing = Self::default();
        for diagnostic in &diagnostics {
            if let Some(place) = &diagnostic.place {
                let file = listing.by_file.entry(path_in(root, place.source.name())).or_default();
                file.push(convert::diagnostic(diagnostic, place));
            } else if diagnostic.is_error() && diagnostic.rule.is_none() {
                listing.general.push(diagnostic.summary());
            }
        }
        Self { diagnostics, ..listing }
    }
}
