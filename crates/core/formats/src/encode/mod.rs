//! Typed resources to bytes, laid out as Sierra's interpreter expects them.

mod container;
mod lzw;
mod nibbles;
mod resources;
#[cfg(test)]
mod tests;
mod view;
mod words;

pub use container::{Storing, crypt_messages, volumes};
pub use resources::{inventory, logic, sound};
pub use view::view;
pub use words::{word_files, words};

/// Why something cannot be stored in AGI's formats.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EncodeError(String);

/// Lengths and offsets have 16 bits everywhere.
fn word(value: usize, what: &str) -> Result<u16, EncodeError> {
    u16::try_from(value)
        .map_err(|_| EncodeError(format!("{what} takes {value} bytes, and the limit is 65535")))
}

fn count(value: usize, limit: u8, what: &str) -> Result<u8, EncodeError> {
    let fitting = u8::try_from(value).ok().filter(|&value| value <= limit);
    fitting
        .ok_or_else(|| EncodeError(format!("there are {value} {what}, and the limit is {limit}")))
}

/// Fills in an offset whose place was kept. One that does not fit fails the final check of length.
fn patch(data: &mut [u8], at: usize, offset: usize) {
    data[at..at + 2].copy_from_slice(&(offset as u16).to_le_bytes());
}

fn push_text(data: &mut Vec<u8>, text: &[u8]) -> Result<(), EncodeError> {
    if text.contains(&0) {
        return Err(EncodeError("a text holds a zero byte, which would end it".into()));
    }
    data.extend(text);
    data.push(0);
    Ok(())
}
