//! Version 3's packed pictures, in which a colour or priority operand takes half a byte.

use crate::picture::opcode;

pub(super) fn expand(stored: &[u8]) -> Vec<u8> {
    let mut nibbles = stored.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut output = Vec::with_capacity(stored.len() + stored.len() / 8);
    while let (Some(high), Some(low)) = (nibbles.next(), nibbles.next()) {
        let byte = high << 4 | low;
        output.push(byte);
        match byte {
            opcode::END => break,
            opcode::COLOUR | opcode::PRIORITY => output.push(nibbles.next().unwrap_or(0)),
            _ => {}
        }
    }
    output
}
