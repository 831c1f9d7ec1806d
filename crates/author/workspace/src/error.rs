use std::fmt::{self, Display};

use daventry_logic::Diagnostic;

/// All that a failed build found, its warnings too.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct BuildError {
    pub problems: Vec<Diagnostic>,
}

impl BuildError {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// Gives the warnings back if there is no error among them.
    pub fn check(problems: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        if problems.iter().any(Diagnostic::is_error) {
            Err(Self { problems })
        } else {
            Ok(problems)
        }
    }
}

impl From<Diagnostic> for BuildError {
    fn from(problem: Diagnostic) -> Self {
        Self { problems: vec![problem] }
    }
}

impl Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.errors().count() {
            1 => write!(f, "it has an error")?,
            count => write!(f, "it has {count} errors")?,
        }
        self.errors().try_for_each(|error| write!(f, "\n\n{error}"))
    }
}
