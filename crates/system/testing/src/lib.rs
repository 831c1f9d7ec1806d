//! A project's tests: finding them, reading them with the project's names, and playing them.
//!
//! ```no_run
//! use daventry_host::{Outputs, Project};
//! use daventry_testing::{FOLDER, TestRunner, find_tests};
//!
//! let project = Project::at("goat".as_ref()).unwrap();
//! let build = project.build()?;
//! let mut runner = TestRunner::new(&build, Outputs::new("test", false))?;
//! for path in find_tests(&project.folder().join(FOLDER)) {
//!     if let Some(failure) = runner.run(&path)?.failure {
//!         println!("{}: {failure}", path.display());
//!     }
//! }
//! # Ok::<(), daventry_workspace::BuildError>(())
//! ```

mod runner;
mod scripts;

pub use runner::{Failure, TestResult, TestRunner};
pub use scripts::{FOLDER, LARGEST_SCRIPT, ProjectScripts, find_tests, is_script};
