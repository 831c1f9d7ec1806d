//! Sets of a row's 160 columns. Branches on pixels are hard to predict, so there are none here.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, Not, Range};

use daventry_formats::picture::WIDTH;
use wide::u8x16;

/// Column 0 is the lowest bit of the first word.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Columns([u64; 3]);

/// For each column, those to its left.
static LEFT_OF: [Columns; WIDTH + 1] = {
    let mut sets = [Columns::NONE; WIDTH + 1];
    let mut x = 0;
    while x < WIDTH {
        sets[x + 1] = sets[x];
        sets[x + 1].0[x / 64] |= 1 << (x % 64);
        x += 1;
    }
    sets
};

impl Columns {
    pub(crate) const NONE: Self = Self([0; 3]);

    #[inline(always)]
    pub(crate) fn span(columns: Range<usize>) -> Self {
        LEFT_OF[columns.end] & !LEFT_OF[columns.start]
    }

    /// Where a row has this value.
    #[inline(always)]
    pub(crate) fn holding(row: &[u8; WIDTH], value: u8) -> Self {
        let mut words = [0; 3];
        for (index, &pixels) in row.as_chunks().0.iter().enumerate() {
            let equal = u8x16::from_array(pixels).simd_eq(u8x16::splat(value));
            words[index / 4] |= u64::from(equal.to_bitmask()) << (index % 4 * 16);
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// The leftmost column of a set that is not empty.
    #[inline(always)]
    pub(crate) fn first(self) -> usize {
        let [low, middle, high] = self.0;
        let rest = select_unpredictable(middle != 0, (middle, 64), (high, 128));
        let (word, start) = select_unpredictable(low != 0, (low, 0), rest);
        start + word.trailing_zeros() as usize
    }

    /// The column after the rightmost, or 0.
    #[inline(always)]
    fn end(self) -> usize {
        let [low, middle, high] = self.0;
        let rest = select_unpredictable(middle != 0, (middle, 128), (low, 64));
        let (word, end) = select_unpredictable(high != 0, (high, 192), rest);
        end - word.leading_zeros() as usize
    }

    /// The unbroken run of members that one of them lies in.
    #[inline(always)]
    pub(crate) fn run_round(self, x: usize) -> Range<usize> {
        (!self & LEFT_OF[x]).end()..(!self & !LEFT_OF[x]).first()
    }
}

impl BitAnd for Columns {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// The result has the columns past the row's end, which is where a run stops.
impl Not for Columns {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
