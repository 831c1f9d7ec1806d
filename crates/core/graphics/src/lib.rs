//! Drawing: pictures, cels against the priority screen, glyphs and palettes. It knows no game state.

mod brush;
mod fill;
pub mod font;
mod image;
mod line;
mod painter;
mod palette;
mod png_file;
mod priority;
mod redraw;
mod screens;
mod sprite;

pub use image::Image;
pub use painter::Painter;
pub use palette::{Palette, Rgb, colour_distance};
pub use png_file::{Png, PngError, PngOptions, Rgba, rgba_to_png};
pub use priority::{Bands, Control, Footing, Priority};
pub use redraw::{Redrawing, Scale};
pub use screens::Screens;
pub use sprite::{Rect, Sprite, spiral};
