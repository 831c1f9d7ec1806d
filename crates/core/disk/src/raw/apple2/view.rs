//! Views as the Apple II keeps them, which differ from the PC's in four ways. They lack the first two
//! bytes, a row fills its cel's width and has no zero after it, the halves of a cel's control byte are
//! swapped, and colours have the Apple's numbers.

use std::collections::BTreeMap;

use crate::medium::le;

/// The PC's number for each of the Apple's, from the views that both editions of Larry have.
const COLOURS: [u8; 16] = [0, 4, 1, 5, 2, 8, 9, 11, 6, 13, 7, 12, 10, 14, 3, 15];

/// The same view in the PC's layout, with its loops shared as they were.
pub(super) fn for_pc(view: &[u8]) -> Option<Vec<u8>> {
    let loop_count = *view.first()?;
    let mut out = vec![1, 1, loop_count];
    out.resize(5 + 2 * usize::from(loop_count), 0);
    let mut moved = BTreeMap::new();
    for number in 0..usize::from(loop_count) {
        let start = le(view.get(3 + 2 * number..5 + 2 * number)?, 0, 2);
        let end = out.len();
        let new_start = *moved.entry(start).or_insert(end);
        set_word(&mut out, 5 + 2 * number, new_start)?;
        if new_start == end {
            push_loop(&mut out, view.get(start..)?)?;
        }
    }
    let description = le(view, 1, 2);
    if description != 0 {
        let start = out.len();
        set_word(&mut out, 3, start)?;
        out.extend(view.get(description..)?);
    }
    Some(out)
}

fn push_loop(out: &mut Vec<u8>, data: &[u8]) -> Option<()> {
    let (start, cel_count) = (out.len(), *data.first()?);
    out.push(cel_count);
    out.resize(out.len() + 2 * usize::from(cel_count), 0);
    for at in (1..).step_by(2).take(cel_count.into()) {
        let offset = out.len() - start;
        set_word(out, start + at, offset)?;
        push_cel(out, data.get(le(data.get(at..at + 2)?, 0, 2)..)?)?;
    }
    Some(())
}

fn push_cel(out: &mut Vec<u8>, data: &[u8]) -> Option<()> {
    let (&[width, height, control], runs) = data.split_first_chunk()?;
    let colour = |byte: u8| COLOURS[usize::from(byte >> 4)];
    out.extend([width, height, control << 4 | colour(control)]);
    let mut runs = runs.iter();
    for _ in 0..height {
        let mut left = width;
        while left > 0 {
            let &run = runs.next().filter(|&run| run & 15 != 0)?;
            left = left.checked_sub(run & 15)?;
            out.push(colour(run) << 4 | run & 15);
        }
        out.push(0);
    }
    Some(())
}

/// Fails past 64 KiB, which also ends the work on a view whose cels share their bytes.
fn set_word(out: &mut [u8], at: usize, value: usize) -> Option<()> {
    out[at..at + 2].copy_from_slice(&u16::try_from(value).ok()?.to_le_bytes());
    Some(())
}

#[cfg(test)]
mod tests {
    use daventry_formats::view::{Mirroring, View};

    use super::*;

    #[test]
    fn a_view_keeps_its_colours_mirroring_and_description() {
        let apple = b"\x02\x10\0\x07\0\x07\0\x01\x03\0\x03\x02\xe8\xb1\xe2\x13Hi\0";
        let view = View::decode(&for_pc(apple).unwrap(), Mirroring::InCels).unwrap();
        let [right, left] = [0, 1].map(|number| view.cel(number, 0).unwrap());
        assert_eq!((right.transparent, &right.pixels[..]), (3, &[12, 3, 3, 4, 4, 4][..]));
        assert_eq!(left.pixels, [3, 3, 12, 4, 4, 4]);
        assert_eq!(view.description, Some(b"Hi".into()));
        assert_eq!(for_pc(&apple[..15]), None);
    }
}
