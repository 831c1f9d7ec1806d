//! Boxes of the picture or of the screen, as LOGIC tests them.

use crate::picture::{HEIGHT, WIDTH};

/// An x and a y.
pub type Point = (i16, i16);

/// All four sides are part of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Area {
    pub const PICTURE: Self =
        Self { left: 0, top: 0, right: WIDTH as i16 - 1, bottom: HEIGHT as i16 - 1 };
    /// As AGI Mouse reports it, in wide pixels.
    pub const SCREEN: Self = Self { bottom: 199, ..Self::PICTURE };

    pub fn around((x, y): Point, reach: i16) -> Self {
        Self { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
    }

    #[inline]
    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// `None` if they do not meet.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn grown_to(self, (x, y): Point) -> Self {
        let (left, top) = (self.left.min(x), self.top.min(y));
        Self { left, top, right: self.right.max(x), bottom: self.bottom.max(y) }
    }

    pub fn centre(self) -> Point {
        ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    /// Its point that is nearest to another.
    pub fn nearest(self, (x, y): Point) -> Point {
        (x.min(self.right).max(self.left), y.min(self.bottom).max(self.top))
    }

    pub fn size(self) -> usize {
        let length = |from: i16, to: i16| (to - from + 1).max(0) as usize;
        length(self.left, self.right) * length(self.top, self.bottom)
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }
}
