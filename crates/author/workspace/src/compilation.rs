//! One logic's part of a build, which the next build keeps if all that it read is the same.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use daventry_formats::encode;
use daventry_formats::logic::Logic;
use daventry_logic::{Compiled, Diagnostic, Includes, SourceFile, compile};

use crate::Build;

/// By the numbers of their logics.
pub(crate) type Compilations = BTreeMap<u8, Arc<Compilation>>;

/// An `#include`, and what came of it.
struct Inclusion {
    from: SourceFile,
    path: String,
    found: Result<SourceFile, String>,
}

pub(crate) struct Compilation {
    source: Result<SourceFile, Diagnostic>,
    inclusions: Vec<Inclusion>,
    pub compiled: Compiled,
    /// The resource. `None` after an error, and for a leftover.
    pub data: Option<Vec<u8>>,
    pub diagnostics: Vec<Diagnostic>,
    /// In another tool's project, the volumes' logic stands in place of this one.
    pub is_leftover: bool,
    /// Worked out only in a project that has an AGI256 picture.
    pub draws_bitmaps: OnceLock<bool>,
}

impl Compilation {
    pub fn new(number: u8, path: &str, build: &Build) -> Self {
        let inclusions = RefCell::new(Vec::new());
        let noting = |from: &SourceFile, path: &str| {
            let found = build.read(from, path);
            inclusions.borrow_mut().push(Inclusion {
                from: from.clone(),
                path: path.into(),
                found: found.clone(),
            });
            found
        };
        let (source, name) = (build.files.source(path), build.files.shown(path));
        let mut compiled = match &source {
            Ok(source) => compile(source, &build.plan.environment, &noting),
            Err(problem) => Compiled { diagnostics: vec![problem.clone()], ..Compiled::default() },
        };
        let mut diagnostics = std::mem::take(&mut compiled.diagnostics);
        let foreign = build.plan.foreign.as_ref();
        let is_leftover = foreign
            .is_some_and(|it| it.excuse_leftover(number, &name, &compiled, &mut diagnostics));
        let encoded = compiled.logic.as_ref().filter(|_| !is_leftover).map(encode::logic);
        let data = encoded.and_then(|encoded| {
            encoded.map_err(|error| diagnostics.push(build.files.error(path, error))).ok()
        });
        Self {
            source,
            inclusions: inclusions.into_inner(),
            compiled,
            data,
            diagnostics,
            is_leftover,
            draws_bitmaps: OnceLock::new(),
        }
    }

    pub fn still_holds(&self, path: &str, build: &Build) -> bool {
        self.source == build.files.source(path)
            && self.inclusions.iter().all(|it| build.read(&it.from, &it.path) == it.found)
    }

    /// The logic that the game has from this source.
    pub fn logic(&self) -> Option<&Logic> {
        self.data.as_ref().and(self.compiled.logic.as_ref())
    }
}
