//! A machine's state as bytes: a format number, then the CBOR of [`State`].
//!
//! The keys and their order never change, as `state_hash` is a hash of these bytes. A field may be
//! added if it is left out at its default. For any other change, raise [`FORMAT`], migrate older
//! trees in [`decode`], and add a sample.

use std::sync::Arc;

use ciborium::Value;
use daventry_formats::Direction;
use daventry_formats::picture::BITMAP_LENGTH;
use daventry_graphics::{Rect, Screens};
use daventry_loader::Game;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteArray;

use crate::screen::{Canvas, Drawing, PIXEL_COUNT};
use crate::state::{Menu, State};

const FORMAT: u8 = 1;
/// No list in a real state is longer than this: there are 1,024 resources to load.
const LONGEST_LIST: usize = 1024;
/// Coordinates stay far inside this, and within it no sum of them overflows.
const FARTHEST: u128 = 8192;
const COORDINATES: [&str; 8] =
    ["x", "y", "previous x", "previous y", "left", "top", "right", "bottom"];

/// Why some bytes are no state of a machine.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadState {
    #[error("its state is in format {0}, which needs a newer Daventry")]
    Newer(u8),
    #[error("its state has a bad value: {0}")]
    Invalid(String),
    #[error("its state cannot be decoded")]
    Garbled,
}

pub(crate) fn encode(state: &State, game: &Game) -> Vec<u8> {
    // Which pixels are live makes no difference to play, so it must make none to the bytes.
    let mut state = state.clone();
    state.screen.freeze(Rect::PICTURE, game);
    let mut bytes = vec![FORMAT];
    ciborium::into_writer(&state, &mut bytes).expect("writing to memory cannot fail");
    bytes
}

pub(crate) fn decode(bytes: &[u8]) -> Result<State, BadState> {
    let (&format, body) = bytes.split_first().ok_or(BadState::Garbled)?;
    if format > FORMAT {
        return Err(BadState::Newer(format));
    }
    let tree: Value = ciborium::from_reader(body).map_err(|_| BadState::Garbled)?;
    check_limits("state", &tree)?;
    tree.deserialized().map_err(|ciborium::value::Error::Custom(why)| BadState::Invalid(why))
}

fn check_limits(key: &str, value: &Value) -> Result<(), BadState> {
    let is_far = |number| COORDINATES.contains(&key) && i128::unsigned_abs(number) > FARTHEST;
    let is_beyond_byte = |it: &Value| it.as_integer().is_some_and(|it| u8::try_from(it).is_err());
    match value {
        Value::Integer(number) if is_far((*number).into()) => {
            Err(BadState::Invalid(format!("`{key}` is far outside the screen")))
        }
        Value::Array(items) if items.len() > LONGEST_LIST => {
            Err(BadState::Invalid(format!("a list has more than {LONGEST_LIST} items")))
        }
        // `serde` would take a list of numbers for a struct, whose coordinates would have no keys.
        Value::Array(items) if items.iter().any(is_beyond_byte) => Err(BadState::Garbled),
        Value::Array(items) => items.iter().try_for_each(|item| check_limits(key, item)),
        Value::Tag(..) => Err(BadState::Garbled),
        Value::Map(entries) => entries.iter().try_for_each(|(key, value)| {
            check_limits(key.as_text().ok_or(BadState::Garbled)?, value)
        }),
        _ => Ok(()),
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Defines a module for `#[serde(with)]`, which stores a type as a simpler one.
macro_rules! stored_as {
    ($module:ident: $type:ty => $form:ty, $to:expr, $from:expr) => {
        pub(crate) mod $module {
            use super::*;

            pub(crate) fn serialize<S: Serializer>(it: &$type, to: S) -> Result<S::Ok, S::Error> {
                let convert: fn(&$type) -> $form = $to;
                convert(it).serialize(to)
            }

            pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
                from: D,
            ) -> Result<$type, D::Error> {
                <$form>::deserialize(from).map($from)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
struct StoredScreens {
    visual: ByteArray<BITMAP_LENGTH>,
    priority: ByteArray<BITMAP_LENGTH>,
}

stored_as!(direction: Direction => u8, |it| it.number(), Direction::from_number);
stored_as!(flags: [bool; 256] => ByteArray<256>, |it| it.map(u8::from).into(), |it| it.map(|byte| byte != 0));
stored_as!(canvas: Canvas => ByteArray<PIXEL_COUNT>, |it| (*it.pixels()).into(), |it| Canvas::painted(*it));
stored_as!(menus: Arc<Vec<Menu>> => Vec<Menu>, |it| it.to_vec(), Arc::new);
stored_as!(drawings: Arc<Vec<Drawing>> => Vec<Drawing>, |it| it.to_vec(), Arc::new);
stored_as!(
    screens: Option<Arc<Screens>> => Option<StoredScreens>,
    |it| it.as_ref().map(|it| StoredScreens { visual: it.visual.into(), priority: it.priority.into() }),
    |it| it.map(|it| Arc::new(Screens { visual: *it.visual, priority: *it.priority }))
);
