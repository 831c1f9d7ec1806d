//! The compiler, decompiler and formatter for AGI's LOGIC language.
//!
//! Nothing here knows files: text arrives as a [`SourceFile`], and included files through
//! [`Includes`]. What all the logics of a game share is in its [`Environment`]. Each source is in
//! one of two syntaxes, its [`Language`].
//!
//! ```
//! use daventry_logic::{Environment, NoIncludes, SourceFile, compile};
//!
//! let source = SourceFile::new("room.lgc", "if (newRoom) { print(\"Hello.\"); } return();");
//! let logic = compile(&source, &Environment::default(), &NoIncludes).logic.unwrap();
//! assert_eq!(logic.message(1), Some(&b"Hello."[..]));
//! ```

mod compile;
mod convert;
mod decompile;
mod diagnostic;
pub mod editing;
mod environment;
mod format;
mod language;
mod map;
mod names;
mod reporter;
mod reserved;
mod respell;
mod source;
mod syntax;
mod text;

pub use compile::{Compiled, compile};
pub use convert::Conversion;
pub use decompile::decompile;
pub use diagnostic::{Address, Diagnostic, Severity};
pub use environment::Environment;
pub use format::format;
pub use language::Language;
pub use map::{Place, SourceMap};
pub use source::{Includes, NoIncludes, SourceFile};
pub use syntax::is_name;
pub use text::{quote, read_quoted};
