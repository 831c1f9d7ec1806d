use std::fmt::Write;

use daventry_formats::CodePage;
use daventry_formats::view::{Cel, View};
use daventry_logic::quote;

use crate::text::sheet::{self, MOST_PIXELS};

/// The two files of a view in a project.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ViewSource {
    /// The `.view` file.
    pub text: String,
    /// The `.png` file of the same name.
    pub sheet: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the view's sheet would have more than 16 million pixels")]
pub struct SheetTooLarge;

/// Each loop is a row of the sheet, but one that mirrors another is only named.
pub fn view_source(view: &View, page: CodePage) -> Result<ViewSource, SheetTooLarge> {
    let mut text = String::from(if view.has_256_colours { "colours 256\n" } else { "" });
    if let Some(description) = &view.description {
        _ = writeln!(text, "description {}", quote(description, page));
    }
    let (mut placed, mut width, mut top) = (Vec::new(), 1, 0);
    let mut unpaired: Vec<usize> = Vec::new();
    for (number, each) in view.loops.iter().enumerate() {
        if let Some(at) = unpaired.iter().position(|&other| each.mirrors(&view.loops[other])) {
            _ = writeln!(text, "loop mirror {} # {number}", unpaired.remove(at));
            continue;
        }
        unpaired.push(number);
        _ = writeln!(text, "loop # {number}");
        let mut left = 0;
        let shape = |cel: &Cel| (cel.width, cel.height, cel.transparent);
        for alike in each.cels.chunk_by(|a, b| shape(a) == shape(b)) {
            let keyword =
                if alike.len() == 1 { "cel".into() } else { format!("cels {}", alike.len()) };
            let (across, down, transparent) = shape(&alike[0]);
            _ = writeln!(
                text,
                "  {keyword} {left},{top} {across}x{down} transparent {transparent}"
            );
            for cel in alike {
                placed.push((cel, left, top));
                left += usize::from(across);
            }
        }
        width = width.max(left);
        top += each.cels.iter().map(|cel| usize::from(cel.height)).max().unwrap_or(0);
    }
    if width * top > MOST_PIXELS {
        return Err(SheetTooLarge);
    }
    Ok(ViewSource { text, sheet: draw(&placed, width, top.max(1), view.has_256_colours) })
}

fn draw(placed: &[(&Cel, usize, usize)], width: usize, height: usize, rich: bool) -> Vec<u8> {
    // A view of 256 colours cannot show colour 0, so that one is free.
    let (colours, clear) = if rich { (256, 0) } else { (17, 16) };
    let mut pixels = vec![clear; width * height];
    for &(cel, left, top) in placed {
        for (y, row) in cel.rows().enumerate() {
            for (to, &from) in pixels[(top + y) * width + left..].iter_mut().zip(row) {
                *to = if from == cel.transparent { clear } else { from };
            }
        }
    }
    sheet::encode(width, &pixels, colours, Some(clear))
}
