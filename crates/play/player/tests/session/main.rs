//! A session, driven as a front end drives it.

mod assists;
mod buttons;
mod controls;
mod guide;
mod history;
mod playthroughs;
mod saving;
mod settings;
#[allow(dead_code, reason = "shared with the tests of play")]
#[path = "../play/support.rs"]
mod support;
mod survival;
mod user;
