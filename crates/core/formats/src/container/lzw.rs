//! Version 3's LZW: codes of 9 to 11 bits, least significant bit first.

const RESET: usize = 0x100;
const END: usize = 0x101;
const FIRST_FREE: usize = 0x102;
/// The width stays here when the table is full; the encoder resets in its own time.
const WIDEST: u32 = 11;

fn code_width(table_length: usize) -> u32 {
    (table_length.ilog2() + 1).min(WIDEST)
}

/// Expands `stored`, or gives `None` if a code is undefined or the result would pass `limit`.
pub(super) fn expand(stored: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut output = Vec::with_capacity(limit);
    // Each string of the table has already been written out, so it is kept as a range there.
    let mut table = Vec::new();
    let mut previous_start = None;
    let (mut bytes, mut bits, mut bit_count) = (stored.iter(), 0, 0);
    loop {
        let width = code_width(FIRST_FREE + table.len());
        while bit_count < width {
            let Some(&byte) = bytes.next() else { return Some(output) };
            bits |= usize::from(byte) << bit_count;
            bit_count += 8;
        }
        let code = bits & ((1 << width) - 1);
        bits >>= width;
        bit_count -= width;

        if code == END {
            return Some(output);
        }
        if code == RESET {
            table.clear();
            previous_start = None;
            continue;
        }
        let start = output.len();
        if let Some(previous) = previous_start.replace(start) {
            table.push(previous..start + 1);
        }
        match u8::try_from(code) {
            Ok(literal) => output.push(literal),
            // Byte by byte, because the newest string ends with its own first byte.
            Err(_) => table.get(code - FIRST_FREE)?.clone().for_each(|at| output.push(output[at])),
        }
        if output.len() > limit {
            return None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(codes: &[(usize, u32)]) -> Vec<u8> {
        let bits: Vec<u8> = codes
            .iter()
            .flat_map(|&(code, width)| (0..width).map(move |bit| (code >> bit & 1) as u8))
            .collect();
        bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |sum, bit| sum << 1 | bit)).collect()
    }

    #[test]
    fn a_code_may_name_the_string_that_it_defines() {
        let codes = [RESET, 97, 98, FIRST_FREE, FIRST_FREE + 2, END].map(|code| (code, 9));
        assert_eq!(expand(&pack(&codes), 7).unwrap(), b"abababa");
        assert_eq!(expand(&pack(&codes), 6), None);
    }

    #[test]
    fn an_undefined_code_is_refused() {
        assert_eq!(expand(&pack(&[(RESET, 9), (FIRST_FREE, 9)]), 10), None);
    }

    #[test]
    fn the_width_stays_at_eleven_bits_when_the_table_is_full() {
        let width = |index| match index {
            0..=254 => 9,
            255..=766 => 10,
            _ => 11,
        };
        let codes: Vec<_> = (0..2500).map(|index| (index % 251, width(index))).collect();
        let expected: Vec<u8> = codes.iter().map(|&(code, _)| code as u8).collect();
        assert_eq!(expand(&pack(&codes), 2500).unwrap(), expected);
    }
}
