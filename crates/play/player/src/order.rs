//! Sorting short lists.

use std::cmp::Reverse;

/// The greatest key first, and equals in their order. Every caller shares one sort of keys, where
/// `sort_by_key` would add a sort of 4 KB to the browser player for each.
pub(crate) fn sort_descending<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    items.sort_by_cached_key(|item| Reverse(key(item)));
}
