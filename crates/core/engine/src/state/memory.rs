use std::ops::{Index, IndexMut};

use daventry_formats::{Flag, Var};
use serde::{Deserialize, Serialize};

use crate::text::{Line, fit};

/// A slot has 40 bytes, and one of them ends the text.
const LONGEST_STRING: usize = 39;

/// What scripts read and write.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Memory {
    #[serde(with = "serde_bytes")]
    pub(crate) vars: [u8; 256],
    #[serde(with = "crate::save::flags")]
    pub(crate) flags: [bool; 256],
    /// Grows to the highest slot set. The original has 24 at most, but real games go past that.
    pub(crate) strings: Vec<Line>,
    /// The room of each item.
    pub(crate) items: Vec<u8>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { vars: [0; 256], flags: [false; 256], strings: Vec::new(), items: Vec::new() }
    }
}

impl Memory {
    pub(crate) fn string(&self, slot: u8) -> &[u8] {
        self.strings.get(usize::from(slot)).map_or(&[], Line::as_slice)
    }

    pub(crate) fn set_string(&mut self, slot: u8, text: &[u8]) {
        let slot = usize::from(slot);
        if slot >= self.strings.len() {
            self.strings.resize(slot + 1, Line::new());
        }
        self.strings[slot] = fit(&text[..text.len().min(LONGEST_STRING)]);
    }
}

impl Index<Var> for Memory {
    type Output = u8;

    fn index(&self, var: Var) -> &u8 {
        &self.vars[usize::from(var.0)]
    }
}

impl IndexMut<Var> for Memory {
    fn index_mut(&mut self, var: Var) -> &mut u8 {
        &mut self.vars[usize::from(var.0)]
    }
}

impl Index<Flag> for Memory {
    type Output = bool;

    fn index(&self, flag: Flag) -> &bool {
        &self.flags[usize::from(flag.0)]
    }
}

impl IndexMut<Flag> for Memory {
    fn index_mut(&mut self, flag: Flag) -> &mut bool {
        &mut self.flags[usize::from(flag.0)]
    }
}
