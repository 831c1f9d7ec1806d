//! A language server for AGI LOGIC source. `docs/editors.md` says what it does.
//!
//! Only the protocol is here. `daventry-workspace` builds and checks, and `daventry-ide` answers.

mod changes;
mod client;
mod convert;
mod documents;
mod listing;
mod projects;
mod requests;
mod server;

pub use server::{Ending, serve};
