//! Version 3's LZW: codes of 9 to 11 bits, least significant bit first.

const RESET: u32 = 0x100;
const END: u32 = 0x101;
const FIRST_FREE: u32 = 0x102;
/// The table starts afresh here, before any decoder has to decide what a full one means.
const FULL: u32 = 0x800;
const CODE_BITS: u32 = 11;
const SLOT_BITS: u32 = 13;

struct Compressor {
    output: Vec<u8>,
    bits: u32,
    bit_count: u32,
    /// A hash table. Each slot holds a string, as a code and a byte, above its own code.
    slots: Vec<u32>,
    next_code: u32,
}

impl Compressor {
    fn emit(&mut self, code: u32) {
        self.bits |= code << self.bit_count;
        // The decoder's table is one string behind.
        self.bit_count += (self.next_code - 1).ilog2() + 1;
        while self.bit_count >= 8 {
            self.output.push(self.bits as u8);
            self.bits >>= 8;
            self.bit_count -= 8;
        }
    }

    /// The code of the string with one more byte, or else the slot where it belongs.
    fn find(&self, string: u32) -> Result<u32, usize> {
        let mut slot = (string.wrapping_mul(0x9E37_79B1) >> (32 - SLOT_BITS)) as usize;
        loop {
            match self.slots[slot] {
                0 => return Err(slot),
                held if held >> CODE_BITS == string => return Ok(held & (FULL - 1)),
                _ => slot = (slot + 1) % (1 << SLOT_BITS),
            }
        }
    }

    fn extend(&mut self, code: u32, byte: u8) -> u32 {
        let string = code << 8 | u32::from(byte);
        self.find(string).unwrap_or_else(|slot| {
            self.emit(code);
            self.slots[slot] = string << CODE_BITS | self.next_code;
            self.next_code += 1;
            if self.next_code == FULL {
                self.emit(RESET);
                self.slots.fill(0);
                self.next_code = FIRST_FREE;
            }
            byte.into()
        })
    }
}

pub(super) fn compress(data: &[u8]) -> Vec<u8> {
    let mut compressor = Compressor {
        output: Vec::with_capacity(data.len()),
        bits: 0,
        bit_count: 0,
        slots: vec![0; 1 << SLOT_BITS],
        next_code: FIRST_FREE,
    };
    compressor.emit(RESET);
    if let Some((&first, rest)) = data.split_first() {
        let last = rest.iter().fold(first.into(), |code, &byte| compressor.extend(code, byte));
        compressor.emit(last);
        compressor.next_code += 1;
    }
    compressor.emit(END);
    if compressor.bit_count > 0 {
        compressor.output.push(compressor.bits as u8);
    }
    compressor.output
}
