//! A table of names that forgives the wrong case, as AGI Studio does.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::OnceLock;

#[derive(Debug, Clone)]
pub(crate) struct Names<K, V> {
    exact: HashMap<K, V>,
    /// From lower case to the name as it was given. Most sources never need it.
    folded: OnceLock<HashMap<String, K>>,
}

impl<K, V> Default for Names<K, V> {
    fn default() -> Self {
        Self { exact: HashMap::new(), folded: OnceLock::new() }
    }
}

impl<K: Borrow<str> + Hash + Ord + Clone, V> Names<K, V> {
    pub fn insert(&mut self, name: K, value: V) {
        self.folded.take();
        self.exact.insert(name, value);
    }

    pub fn exact(&self, name: &str) -> Option<&V> {
        self.exact.get(name)
    }

    pub fn any_case(&self, name: &str) -> Option<&V> {
        self.entry(name).map(|(_, value)| value)
    }

    /// As [`Self::any_case`], with the name as it was given.
    pub fn entry(&self, name: &str) -> Option<(&str, &V)> {
        let found = self.exact.get_key_value(name).or_else(|| {
            let folded = self.folded.get_or_init(|| {
                let mut names: Vec<&K> = self.exact.keys().collect();
                names.sort();
                names.into_iter().map(|name| (name.borrow().to_lowercase(), name.clone())).collect()
            });
            self.exact.get_key_value::<str>(folded.get(&name.to_lowercase())?.borrow())
        });
        found.map(|(name, value)| (name.borrow(), value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.exact.iter().map(|(name, value)| (name.borrow(), value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }
}
