//! The studio through its real widgets, with no window.

mod code;
mod corpus;
mod game;
mod lists;
mod objects;
mod opening;
mod pictures;
mod resources;
mod saving;
mod sounds;
mod staging;
mod support;
mod tools;
mod views;
