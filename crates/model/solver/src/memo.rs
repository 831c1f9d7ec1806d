//! Keeps what is slow to work out, for states that are much the same.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

/// A key tells states apart only roughly, so a value is worked out again after this many uses.
const MOST_USES: u8 = 12;

/// It forgets all that it has when that is `MOST` values.
pub(crate) struct Memo<V, const MOST: usize>(FxHashMap<u64, (V, u8)>);

impl<V, const MOST: usize> Default for Memo<V, MOST> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<V: Clone, const MOST: usize> Memo<V, MOST> {
    pub fn get(&mut self, key: u64) -> Option<V> {
        let Entry::Occupied(mut entry) = self.0.entry(key) else { return None };
        entry.get_mut().1 += 1;
        Some(if entry.get().1 < MOST_USES { entry.get().0.clone() } else { entry.remove().0 })
    }

    pub fn keep(&mut self, key: u64, value: V) -> V {
        if self.0.len() == MOST {
            self.0.clear();
        }
        self.0.insert(key, (value.clone(), 0));
        value
    }
}
