//! Daventry's visual editor. A [`Studio`] is all of it but the window.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `project` | The project's text: edits, undo, saving, recovery and conflicts |
//! | `picture`, `view`, `lists`, `sound`, `code`, `map` | A page each, which is given a `page::PageContext` |
//! | `stage`, `resources` | A room's logic on its picture; renaming, copying and deleting a resource |
//! | `game`, `index` | The last good build: playing and debugging it, and what its logics use |
//! | `problems`, `search` | The lists at the foot of the window |
//! | `app`, `browser`, `look` | What surrounds the pages |

mod app;
mod browser;
mod clipboard;
mod code;
mod game;
mod index;
mod lists;
mod look;
mod map;
mod marquee;
mod page;
mod picture;
mod problems;
mod project;
mod resources;
mod search;
mod sound;
mod speaker;
mod stage;
mod thumbnails;
mod view;

pub use app::Studio;
