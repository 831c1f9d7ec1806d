//! Version 3's packed pictures, in which a colour or priority operand takes half a byte.

use crate::picture::opcode;

/// `None` where packing would lose something: a wide operand, or anything but one terminator at
/// the very end.
pub(super) fn pack(picture: &[u8]) -> Option<Vec<u8>> {
    let mut nibbles = Vec::with_capacity(2 * picture.len());
    let mut bytes = picture.iter().copied();
    loop {
        let byte = bytes.next()?;
        nibbles.extend([byte >> 4, byte & 15]);
        match byte {
            opcode::END => break,
            opcode::COLOUR | opcode::PRIORITY => {
                nibbles.push(bytes.next().filter(|&operand| operand < 16)?);
            }
            _ => {}
        }
    }
    let join = |pair: &[u8]| pair[0] << 4 | pair.get(1).unwrap_or(&0);
    bytes.next().is_none().then(|| nibbles.chunks(2).map(join).collect())
}
