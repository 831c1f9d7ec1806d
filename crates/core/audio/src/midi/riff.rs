//! Checks the sizes and indexes in a SoundFont, which `rustysynth` takes on trust.

use super::BadSoundFont::{self, Compressed, Damaged, Foreign};

type Chunk<'a> = (&'a [u8; 4], &'a [u8]);

/// Tables whose rows point into others: the name, the length of a row and where in it the index
/// is, then the name of the table that it points into, whose rows have four bytes.
const LINKS: [(&[u8; 4], usize, usize, &[u8; 4]); 4] = [
    (b"phdr", 38, 24, b"pbag"),
    (b"pbag", 4, 0, b"pgen"),
    (b"inst", 22, 20, b"ibag"),
    (b"ibag", 4, 0, b"igen"),
];

pub(super) fn check(file: &[u8]) -> Result<(), BadSoundFont> {
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"sfbk") {
        return Err(Foreign);
    }
    let mut rest = &file[12..];
    let mut tables = Vec::new();
    // The description, the samples and the instruments.
    for _ in 0..3 {
        let mut list = next_chunk(&mut rest)?.1.get(4..).unwrap_or_default();
        while !list.is_empty() {
            match next_chunk(&mut list)? {
                (b"ifil", [3, 0, ..]) => return Err(Compressed),
                (b"ifil" | b"iver", version) if version.len() != 4 => {
                    return Err(Damaged("its version cannot be read"));
                }
                chunk => tables.push(chunk),
            }
        }
    }
    let table = |name| tables.iter().rfind(|it| it.0 == name).map_or(&[][..], |it| it.1);
    for (name, row_length, at, target) in LINKS {
        let rows = table(name).chunks_exact(row_length);
        let indexes = Vec::from_iter(rows.map(|row| u16::from_le_bytes([row[at], row[at + 1]])));
        let fits = indexes.last().is_some_and(|&last| usize::from(last) < table(target).len() / 4);
        if !fits || !indexes.is_sorted() {
            return Err(Damaged("its tables do not agree"));
        }
    }
    Ok(())
}

fn next_chunk<'a>(data: &mut &'a [u8]) -> Result<Chunk<'a>, BadSoundFont> {
    let mut split = || {
        let (name, rest) = data.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (content, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        *data = rest;
        Some((name, content))
    };
    split().ok_or(Damaged("it ends too soon"))
}
