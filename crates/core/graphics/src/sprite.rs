use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::view::Cel;
use serde::{Deserialize, Serialize};

use crate::{Bands, Control, Priority, Screens};

/// An area of the picture. `right` and `bottom` are just outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Rect {
    pub const PICTURE: Self = Self { left: 0, top: 0, right: WIDTH as i16, bottom: HEIGHT as i16 };

    /// The area of a cel whose bottom left pixel is at `x`, `y`.
    pub const fn standing(x: i16, y: i16, width: u8, height: u8) -> Self {
        Self { left: x, top: y + 1 - height as i16, right: x + width as i16, bottom: y + 1 }
    }

    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn contains(self, other: Self) -> bool {
        self.intersection(other) == other
    }
}

/// The places round a point, in the order in which the interpreter looks for somewhere to stand:
/// 1 left, 1 down, 2 right, 2 up, 3 left and so on, until they have covered the picture.
pub fn spiral(x: i16, y: i16) -> impl Iterator<Item = (i16, i16)> {
    let reach = x.max(y).max(Rect::PICTURE.right - x).max(Rect::PICTURE.bottom - y);
    let steps = (1..=2 * reach + 2).flat_map(|length| {
        let sign = if length % 2 == 1 { 1 } else { -1 };
        let leg = move |step| std::iter::repeat_n(step, length as usize);
        leg((-sign, 0)).chain(leg((0, sign)))
    });
    std::iter::once((0, 0)).chain(steps).scan((x, y), |at, (dx, dy)| {
        *at = (at.0 + dx, at.1 + dy);
        Some(*at)
    })
}

/// A cel at a place and a priority.
#[derive(Debug, Clone, Copy)]
pub struct Sprite<'a> {
    pub cel: &'a Cel,
    /// The left end of the baseline.
    pub x: i16,
    /// The baseline's row.
    pub y: i16,
    pub priority: Priority,
}

impl Sprite<'_> {
    pub const fn rect(self) -> Rect {
        Rect::standing(self.x, self.y, self.cel.width, self.cel.height)
    }

    /// The column, row and colour of each opaque pixel inside the picture, from the top.
    pub fn opaque_pixels(self) -> impl Iterator<Item = (usize, usize, u8)> {
        let rows = (self.rect().top..).zip(self.cel.rows());
        rows.filter(|(y, _)| (0..HEIGHT as i16).contains(y)).flat_map(move |(y, row)| {
            (self.x..).zip(row).filter_map(move |(x, &colour)| {
                let shows = colour != self.cel.transparent && (0..WIDTH as i16).contains(&x);
                shows.then_some((x as usize, y as usize, colour))
            })
        })
    }

    pub fn is_opaque_at(self, x: usize, y: usize) -> bool {
        let (Ok(column), Ok(row)) =
            (u8::try_from(x as i16 - self.x), u8::try_from(y as i16 - self.rect().top))
        else {
            return false;
        };
        let index = usize::from(row) * usize::from(self.cel.width) + usize::from(column);
        column < self.cel.width
            && self.cel.pixels.get(index).is_some_and(|&colour| colour != self.cel.transparent)
    }

    /// Draws each pixel that nothing nearer hides. Walls and signal lines stay as they are.
    pub fn draw(self, screens: &mut Screens) {
        self.opaque_pixels().for_each(|(x, y, colour)| {
            if screens.depth_at(x, y) <= self.priority {
                let at = y * WIDTH + x;
                screens.visual[at] = colour;
                if !Control::is_line(screens.priority[at]) {
                    screens.priority[at] = self.priority.0;
                }
            }
        });
    }

    /// Outlines the sprite's foot with a control value, up to the top of the band it stands in.
    pub fn draw_base(self, screens: &mut Screens, control: Control, bands: Bands) {
        let band_top = bands.top_of(bands.priority_at(self.y));
        let base = self.rect().intersection(Rect { top: band_top, ..Rect::PICTURE });
        for y in base.top..base.bottom {
            for x in base.left..base.right {
                if y == base.top || y == base.bottom - 1 || x == base.left || x == base.right - 1 {
                    screens.priority[y as usize * WIDTH + x as usize] = control as u8;
                }
            }
        }
    }
}
