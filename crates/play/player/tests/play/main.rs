//! Whole games, played through the public interface.
#![allow(clippy::disallowed_methods, reason = "tests read their samples")]

mod approach;
mod conformance;
mod extensions;
mod faults;
mod profiles;
mod properties;
mod saves;
mod scripts;
mod sound;
mod support;
mod walking;
