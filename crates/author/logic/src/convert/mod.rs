//! Source in Sierra's syntax, rewritten in the fan syntax with its names, comments and layout.

mod kinds;
mod rewriter;

use std::collections::HashMap;

use self::kinds::Kinds;
use self::rewriter::Rewriter;
use crate::editing::Scope;
use crate::{Environment, Includes, SourceFile};

/// Of all the logics of one game, since a name's kind shows only in how they use it.
pub struct Conversion<'e> {
    environment: &'e Environment,
    scopes: Vec<Scope<'e>>,
    /// By a file's name: the scope of its own logic, or else of the first that includes it.
    readers: HashMap<String, usize>,
    kinds: Kinds,
}

impl<'e> Conversion<'e> {
    /// The logics must compile.
    pub fn new(
        logics: &[SourceFile],
        environment: &'e Environment,
        includes: &dyn Includes,
    ) -> Self {
        let scopes: Vec<_> = logics.iter().map(|it| Scope::of(it, environment, includes)).collect();
        let mut readers: HashMap<_, _> =
            logics.iter().map(|it| it.name().into()).zip(0..).collect();
        for (index, scope) in scopes.iter().enumerate() {
            for source in scope.sources() {
                readers.entry(source.name().into()).or_insert(index);
            }
        }
        let kinds = Kinds::of(&scopes, environment.dialect);
        Self { environment, scopes, readers, kinds }
    }

    /// The text of a logic, or of a file that one includes. `relocate` gives the new path of each
    /// file that it includes itself.
    pub fn text(
        &self,
        source: &SourceFile,
        relocate: impl FnMut(&str) -> Option<String>,
    ) -> Option<String> {
        let scope = &self.scopes[*self.readers.get(source.name())?];
        let source = scope.sources().iter().find(|it| it.name() == source.name())?;
        let rewriter = Rewriter::new(source, scope, &self.kinds, self.environment.dialect);
        Some(rewriter.finish(relocate))
    }
}
