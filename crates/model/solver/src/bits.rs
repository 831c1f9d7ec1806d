//! Small sets, hashes and rng, all of which give the same answers on every run.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

/// A set of small numbers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(crate) fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    pub(crate) fn has(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    /// Says whether it is new.
    pub(crate) fn add(&mut self, number: usize) -> bool {
        let is_new = !self.has(number);
        if self.0.len() <= number / 64 {
            self.0.resize(number / 64 + 1, 0);
        }
        self.0[number / 64] |= 1 << (number % 64);
        is_new
    }

    pub(crate) fn remove(&mut self, number: usize) {
        self.0.get_mut(number / 64).into_iter().for_each(|word| *word &= !(1 << (number % 64)));
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        ones(self.0.iter().copied())
    }

    /// The numbers that are in just one of two sets.
    pub(crate) fn difference(&self, other: &Self) -> impl Iterator<Item = usize> {
        let word = |bits: &Self, at: usize| bits.0.get(at).copied().unwrap_or(0);
        ones((0..self.0.len().max(other.0.len())).map(move |at| word(self, at) ^ word(other, at)))
    }
}

fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(at, word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * at + rest.trailing_zeros() as usize)
    })
}

/// Whether each number, from 0, is in the set.
impl FromIterator<bool> for Bits {
    fn from_iter<T: IntoIterator<Item = bool>>(members: T) -> Self {
        let (mut words, mut word) = (Vec::new(), 0);
        for (at, is_member) in members.into_iter().enumerate() {
            word |= u64::from(is_member) << (at % 64);
            if at % 64 == 63 {
                words.push(std::mem::take(&mut word));
            }
        }
        words.push(word);
        Self(words)
    }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    Rng(hasher.finish()).roll()
}

/// SplitMix64. It is ours so that no upgrade of a crate changes what a seed finds.
#[derive(Debug, Clone)]
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    pub(crate) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub(crate) fn fork(&mut self) -> Self {
        Self(self.roll())
    }

    /// Zero if the bound is.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.roll() % bound.max(1) as u64) as usize
    }

    pub(crate) fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }
}

/// Each once, in the order in which they first come.
pub(crate) fn distinct<T: PartialEq>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for each in all {
        if !kept.contains(&each) {
            kept.push(each);
        }
    }
    kept
}
