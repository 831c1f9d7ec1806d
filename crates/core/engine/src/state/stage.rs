use daventry_graphics::Bands;
use serde::{Deserialize, Serialize};

use super::Object;

pub(crate) use daventry_formats::EGO;

/// The rectangle that `block` sets.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Block {
    pub(crate) left: u8,
    pub(crate) top: u8,
    pub(crate) right: u8,
    pub(crate) bottom: u8,
}

impl Block {
    /// The outline counts as outside.
    fn holds(self, x: i16, y: i16) -> bool {
        let between =
            |low: u8, value: i16, high: u8| i16::from(low) < value && value < i16::from(high);
        between(self.left, x, self.right) && between(self.top, y, self.bottom)
    }
}

/// The objects, and the limits that they move within.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ObjectTable {
    /// Grows to the highest number used, so that a cycle passes over no more than that.
    pub(crate) objects: Vec<Object>,
    /// The state of all the objects past those.
    #[serde(rename = "other objects")]
    pub(crate) unused: Object,
    pub(crate) horizon: u8,
    pub(crate) block: Option<Block>,
    /// `None` until `set.pri.base` is used.
    #[serde(rename = "priority base")]
    pub(crate) band_base: Option<u8>,
    #[serde(rename = "player control")]
    pub(crate) player_steers: bool,
}

impl Default for ObjectTable {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            unused: Object::default(),
            horizon: 0,
            block: None,
            band_base: None,
            player_steers: true,
        }
    }
}

impl ObjectTable {
    pub(crate) fn bands(&self) -> Bands {
        self.band_base.map_or_else(Bands::default, |base| Bands { base })
    }

    /// Whether an object's next step would take it into the block or out of it.
    pub(crate) fn block_stops(&self, object: &Object) -> bool {
        let (x, y) = object.next_place();
        let crosses = |block: Block| block.holds(object.x, object.y) != block.holds(x, y);
        !object.ignores_blocks && self.block.is_some_and(crosses)
    }

    #[cold]
    fn grow_to(&mut self, number: usize) {
        self.objects.resize(number + 1, self.unused);
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = u8> + use<> {
        (0..self.objects.len()).map(|number| number as u8)
    }
}

impl std::ops::Index<u8> for ObjectTable {
    type Output = Object;

    fn index(&self, number: u8) -> &Object {
        self.objects.get(usize::from(number)).unwrap_or(&self.unused)
    }
}

impl std::ops::IndexMut<u8> for ObjectTable {
    #[inline]
    fn index_mut(&mut self, number: u8) -> &mut Object {
        let number = usize::from(number);
        if number >= self.objects.len() {
            self.grow_to(number);
        }
        &mut self.objects[number]
    }
}
