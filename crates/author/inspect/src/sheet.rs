//! All the cels of a view on one image.

use daventry_formats::view::View;

use crate::raster::{CLEAR, Raster};

/// A long loop goes on in another row, which bounds the sheet of a view with absurd cels.
const WIDEST: usize = 2048;
/// Clear pixels between cels, so that a program that smooths one does not take in the next.
const GAP: usize = 1;

/// Where a cel lies on a sheet, in AGI pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CelOrigin {
    pub(crate) x: usize,
    pub(crate) y: usize,
}

pub(crate) struct Sheet {
    pub(crate) image: Raster,
    /// For each loop, for each cel.
    pub(crate) places: Vec<Vec<CelOrigin>>,
}

impl Sheet {
    /// Each loop starts a row, whose cels stand on one line as they do in the game.
    pub(crate) fn of(view: &View) -> Self {
        let (mut width, mut top) = (0, 0);
        let mut places = Vec::new();
        for cels in view.loops.iter().map(|each| &each.cels) {
            let tallest = cels.iter().map(|cel| usize::from(cel.height)).max().unwrap_or(0);
            let mut x = 0;
            let row = cels.iter().map(|cel| {
                if x + usize::from(cel.width) > WIDEST {
                    (x, top) = (0, top + tallest + GAP);
                }
                let place = CelOrigin { x, y: top + tallest - usize::from(cel.height) };
                x += usize::from(cel.width) + GAP;
                width = width.max(x);
                place
            });
            places.push(row.collect::<Vec<_>>());
            top += tallest + GAP;
        }
        let mut image = Raster::filled(width.saturating_sub(GAP), top.saturating_sub(GAP), CLEAR);
        let cels = view.loops.iter().flat_map(|each| &each.cels);
        for (cel, place) in cels.zip(places.iter().flatten()) {
            image.draw_cel(cel, place.x, place.y);
        }
        Self { image, places }
    }
}

#[cfg(test)]
mod tests {
    use daventry_formats::view::{Cel, Loop};

    use super::*;

    fn cel(width: u8, height: u8, colour: u8) -> Cel {
        let pixels = vec![colour; usize::from(width) * usize::from(height)];
        Cel { width, height, transparent: 5, pixels }
    }

    fn sheet(loops: Vec<Vec<Cel>>) -> Sheet {
        let loops = loops.into_iter().map(|cels| Loop { cels }).collect();
        Sheet::of(&View { loops, ..View::default() })
    }

    #[test]
    fn cels_stand_on_one_line() {
        let sheet = sheet(vec![vec![cel(1, 2, 7), cel(1, 1, 255)], vec![cel(2, 1, 5)]]);
        const C: u8 = CLEAR;
        assert_eq!(sheet.image.pixels, [7, C, C, 7, C, 0, C, C, C, C, C, C]);
        assert_eq!(sheet.places[1], [CelOrigin { x: 0, y: 3 }]);
    }

    #[test]
    fn a_long_loop_takes_several_rows() {
        let sheet = sheet(vec![vec![cel(160, 1, 1); 13]]);
        assert_eq!(sheet.places[0][12], CelOrigin { x: 0, y: 2 });
    }

    #[test]
    fn an_empty_view_still_has_an_image() {
        assert_eq!(sheet(vec![]).image.pixels, [CLEAR]);
    }
}
