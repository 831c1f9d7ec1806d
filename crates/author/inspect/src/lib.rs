//! Looks inside AGI games: vocabulary, exports, depth and the atlas. It makes bytes and text from
//! a [`daventry_loader::Game`], and knows no files and no terminal.

mod animation;
pub mod atlas;
pub mod depth;
pub mod export;
mod prose;
mod raster;
mod rooms;
mod scene;
mod sheet;
mod table;
pub mod words;
