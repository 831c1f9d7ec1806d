//! Sets of bytes: the values that a variable may hold, or some rooms or logics.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn one(number: u8) -> Self {
        let mut set = Self::NONE;
        set.insert(number);
        set
    }

    /// The numbers below this one.
    pub fn below(number: u8) -> Self {
        Self(std::array::from_fn(|word| {
            let bits = u32::from(number).saturating_sub(64 * word as u32);
            1_u64.checked_shl(bits).map_or(u64::MAX, |bit| bit - 1)
        }))
    }

    pub fn above(number: u8) -> Self {
        !(Self::below(number) | Self::one(number))
    }

    /// Tells whether it is new.
    pub fn insert(&mut self, number: u8) -> bool {
        let is_new = !self.contains(number);
        self.0[usize::from(number / 64)] |= 1 << (number % 64);
        is_new
    }

    pub fn remove(&mut self, number: u8) {
        self.0[usize::from(number / 64)] &= !(1 << (number % 64));
    }

    #[inline]
    pub fn contains(&self, number: u8) -> bool {
        self.0[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn only(self) -> Option<u8> {
        if self.len() == 1 { self.iter().next() } else { None }
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let number = (64 * word as u32 + self.0[word].trailing_zeros()) as u8;
            self.remove(number);
            Some(number)
        })
    }

    /// With all that these numbers lead to, and all that those lead to.
    pub fn closure(mut self, next: impl Fn(u8) -> Self) -> Self {
        let mut frontier = self;
        while !frontier.is_empty() {
            frontier = frontier.iter().map(&next).collect::<Self>() - self;
            self |= frontier;
        }
        self
    }
}

impl std::fmt::Debug for ByteSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.len() {
            ..=128 => f.debug_set().entries(self.iter()).finish(),
            _ => write!(f, "all but {:?}", !*self),
        }
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<T: IntoIterator<Item = u8>>(numbers: T) -> Self {
        numbers.into_iter().map(Self::one).collect()
    }
}

/// The union.
impl FromIterator<Self> for ByteSet {
    fn from_iter<T: IntoIterator<Item = Self>>(sets: T) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl Not for ByteSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Sub for ByteSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self & !other
    }
}

impl BitOrAssign for ByteSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_split_the_bytes() {
        for bound in [0, 1, 63, 64, 65, 128, 254, 255] {
            assert!(ByteSet::below(bound).iter().eq(0..bound));
            assert!(ByteSet::above(bound).iter().eq((0..=255).filter(|&it| it > bound)));
        }
    }
}
