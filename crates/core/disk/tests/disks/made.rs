//! Disks for tests: the samples that other programs made, and those that no other program writes.
//! The loader's tests and the fuzz target use this file too.

#![allow(dead_code)]

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use daventry_formats::{Kind, ResourceId};

/// The resources of one volume, as they are stored.
pub type Volume = Vec<(ResourceId, Vec<u8>)>;

/// Two items, `?` and `key`, with no header.
pub const ITEMS: &[u8] = b"\x06\0\0\x08\0\x02?\0key\0";

/// One red pixel, for the PC and for the Apple II.
const VIEW: &[u8] = &[1, 1, 1, 0, 0, 7, 0, 1, 3, 0, 1, 1, 3, 0x41, 0];
const APPLE_VIEW: &[u8] = &[1, 0, 0, 5, 0, 1, 3, 0, 1, 1, 0xE0, 0x11];

/// See `make-samples`.
pub fn sample(name: &str) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(include_bytes!("../samples.zip"))).unwrap();
    let mut image = Vec::new();
    zip.by_name(name).unwrap().read_to_end(&mut image).unwrap();
    image
}

/// A dictionary whose one word is `a`.
pub fn words() -> Vec<u8> {
    [&[0, 52][..], &[0; 50], &[0, (b'a' ^ 0x7F) | 0x80, 0, 2]].concat()
}

fn object() -> Vec<u8> {
    [&[6, 0, 16], ITEMS].concat()
}

/// Each volume has a resource of every kind under its own number and under that plus 100. Games
/// with another `edition` have them at other offsets.
pub fn volumes(count: u8, edition: u8) -> Vec<Volume> {
    let resource = |id: ResourceId| {
        let padding = vec![0; 300 + usize::from(id.number) + 7 * usize::from(edition)];
        let content: &[u8] = match id.kind {
            // Loads logics 1 and 2, so that the loader misses them.
            Kind::Logic => &[5, 0, 0x14, 1, 0x14, 2, 0, 0],
            Kind::Picture => &[0xF0, id.number % 16, 0xFF],
            Kind::View => return (id, VIEW.into()),
            Kind::Sound => &[8, 0, 10, 0, 10, 0, 10, 0, 0xFF, 0xFF, 0xFF, 0xFF],
        };
        (id, [content, &padding].concat())
    };
    let ids =
        |number| Kind::ALL.into_iter().flat_map(move |it| [it.id(number), it.id(number + 100)]);
    (0..count).map(|number| ids(number).map(resource).collect()).collect()
}

fn record(volume: usize, data: &[u8]) -> Vec<u8> {
    [&[0x12, 0x34, volume as u8][..], &(data.len() as u16).to_le_bytes(), data].concat()
}

/// The bytes of each volume, and the four directories.
fn stored(volumes: &[Volume], offset_bits: usize) -> (Vec<Vec<u8>>, [Vec<u8>; 4]) {
    let (mut files, mut directories) = (Vec::new(), <[Vec<u8>; 4]>::default());
    for (number, resources) in volumes.iter().enumerate() {
        let mut file = Vec::new();
        for (id, data) in resources {
            let entry = ((number << offset_bits | file.len()) as u32).to_be_bytes();
            let (directory, at) = (&mut directories[id.kind as usize], 3 * usize::from(id.number));
            directory.resize(directory.len().max(at + 3), 0xFF);
            put(directory, at, &entry[1..]);
            file.extend(record(number, data));
        }
        files.push(file);
    }
    (files, directories)
}

pub fn put(image: &mut [u8], at: usize, bytes: &[u8]) {
    image[at..at + bytes.len()].copy_from_slice(bytes);
}

pub fn dos_files(volumes: &[Volume]) -> BTreeMap<String, Vec<u8>> {
    let (volumes, directories) = stored(volumes, 20);
    let mut files = BTreeMap::from([("WORDS.TOK".into(), words()), ("OBJECT".into(), object())]);
    files.extend(Kind::ALL.iter().map(|it| it.directory_file().into()).zip(directories));
    files.extend((0..).map(|number| format!("VOL.{number}")).zip(volumes));
    files
}

/// A disk of 360 KiB with no folders. `jump` begins its boot sector.
pub fn fat<'a>(jump: u8, files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>) -> Vec<u8> {
    let mut image = vec![0; 360 << 10];
    image[0] = jump;
    put(&mut image, 11, &[0, 2, 2, 1, 0, 2, 112, 0, 0xD0, 2, 0xFD, 2, 0]);
    let mut table: Vec<u32> = vec![0xFFD, 0xFFF];
    for (index, (name, data)) in files.into_iter().enumerate() {
        let (row, first) = (5 * 512 + 32 * index, table.len());
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        put(&mut image, row, format!("{stem:8}{extension:3}").as_bytes());
        put(&mut image, row + 26, &(first as u16).to_le_bytes());
        put(&mut image, row + 28, &(data.len() as u32).to_le_bytes());
        put(&mut image, 12 * 512 + (first - 2) * 1024, data);
        table.extend((first + 1..first + data.len().div_ceil(1024)).map(|next| next as u32));
        table.push(0xFFF);
    }
    table.push(0);
    for (index, [even, odd]) in table.as_chunks().0.iter().enumerate() {
        put(&mut image, 512 + 3 * index, &(odd << 12 | even).to_le_bytes()[..3]);
    }
    image
}

/// Volume 0 is on every side, and the others take the sides in turn.
pub fn apple_sides(volumes: &[Volume], side_count: usize) -> Vec<Vec<u8>> {
    let mut volumes = volumes.to_vec();
    for (_, data) in volumes.iter_mut().flatten().filter(|(id, _)| id.kind == Kind::View) {
        *data = APPLE_VIEW.into();
    }
    let (volumes, directories) = stored(&volumes, if volumes.len() > 15 { 19 } else { 20 });
    let mut sides = vec![vec![0; 140 << 10]; side_count];
    let mut index = vec![side_count as u8];
    let loose = [Vec::new(), object(), words()].into_iter().chain(directories).chain([Vec::new()]);
    for (slot, data) in loose.enumerate() {
        let sector = 32 + 4 * slot;
        index.extend([1, sector as u8 / 16, sector as u8 % 16, 0]);
        put(&mut sides[0], 256 * sector, &record(0, &data));
    }
    for (number, volume) in volumes.iter().enumerate() {
        for (side, image) in sides.iter_mut().enumerate() {
            let sector = if number == 0 { 64 } else { 96 + 32 * ((number - 1) / side_count) };
            let is_here = number == 0 || (number - 1) % side_count == side;
            index.extend(if is_here { sector as u16 } else { 0xFFFF }.to_le_bytes());
            if is_here {
                put(image, 256 * sector, volume);
            }
        }
    }
    put(&mut sides[0], 256 * 19, &record(0, &index));
    sides
}

/// From DOS 3.3's order of sectors to ProDOS's.
pub fn in_prodos_order(side: &[u8]) -> Vec<u8> {
    let order = [0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15];
    let sectors = side.chunks(4096).flat_map(|track| order.map(|it| &track[256 * it..][..256]));
    sectors.flatten().copied().collect()
}

pub fn booter(volume: &Volume) -> Vec<u8> {
    const VOLUME: usize = 0x1_C200;
    let (volumes, directories) = stored(std::slice::from_ref(volume), 20);
    let mut image = vec![0; 360 << 10];
    put(&mut image, VOLUME, &volumes[0]);
    let loose = [b"Version 2.001".into(), ITEMS.into(), words()].into_iter().chain(directories);
    // The interpreter itself is no record.
    let mut offsets = vec![0x3600];
    for (slot, data) in loose.enumerate() {
        offsets.push(0x1_0000 + 0x1200 * slot);
        put(&mut image, offsets[slot + 1], &record(0, &data));
    }
    for (slot, offset) in offsets.into_iter().chain([VOLUME]).enumerate() {
        put(&mut image, 512 + 3 * slot, &(offset as u32).to_be_bytes()[1..]);
    }
    image
}

/// The tracks of a WOZ 2 image, each as its bytes and its count of bits.
fn woz_tracks(woz: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    (0..35).map(move |track| {
        let row = &woz[256 + 8 * usize::from(woz[88 + 4 * track])..];
        let count = u32::from_le_bytes(*row[4..].first_chunk().unwrap()) as usize;
        (
            &woz[512 * usize::from(u16::from_le_bytes([row[0], row[1]]))..][..count.div_ceil(8)],
            count,
        )
    })
}

pub fn as_woz_1(woz: &[u8]) -> Vec<u8> {
    let mut image = woz[..256].to_vec();
    image[3] = b'1';
    for (track, (bits, count)) in woz_tracks(woz).enumerate() {
        image[88 + 4 * track] = track as u8;
        image.extend(bits);
        image.resize(256 + 6656 * (track + 1), 0);
        put(&mut image, 256 + 6656 * track + 6648, &(count as u16).to_le_bytes());
    }
    image
}

/// Each track begins in the middle of a sector.
pub fn as_nib(woz: &[u8]) -> Vec<u8> {
    let nibbles = |(bytes, count): (&[u8], usize)| {
        let mut bits = (0..count).map(|at| bytes[at / 8] >> (7 - at % 8) & 1);
        let mut track = Vec::new();
        while bits.any(|bit| bit == 1) {
            track.push(bits.by_ref().take(7).fold(1, |nibble, bit| nibble << 1 | bit));
        }
        track.resize(6656, 0xFF);
        track.rotate_left(1000);
        track
    };
    woz_tracks(woz).flat_map(nibbles).collect()
}

type Maker = fn() -> Vec<u8>;

/// An image for each reader, by the reader's name.
pub const READERS: [(&str, Maker); 15] = [
    ("fat", || sample("pc.img")),
    ("msa", || sample("atari.msa")),
    ("ofs", || sample("ofs.adf")),
    ("ffs", || sample("ffs.adf")),
    ("hfs", || sample("mac.dsk")),
    ("diskcopy", || sample("mac.dc42")),
    ("prodos", || sample("iigs.po")),
    ("2mg", || sample("iigs.2mg")),
    ("os9", || sample("coco.vdk")),
    ("woz2", || sample("small.woz")),
    ("woz1", || as_woz_1(&sample("small.woz"))),
    ("nib", || as_nib(&sample("small.woz"))),
    ("apple2", || apple_sides(&volumes(3, 0), 2).remove(0)),
    ("later apple2", || apple_sides(&volumes(20, 0), 4).remove(0)),
    ("booter", || booter(&volumes(1, 0)[0])),
];

/// The places where a change is most likely to matter: the file's start, and whatever is neither
/// filler nor the text of the samples' files.
pub fn telling_places(image: &[u8]) -> Vec<usize> {
    let is_dull = |run: &[u8]| {
        run.iter().all(|&it| it == run[0]) || run.iter().all(|it| matches!(it, b'\n' | b' '..=b'z'))
    };
    let runs = image.chunks(16).enumerate().filter(|&(index, run)| index < 16 || !is_dull(run));
    runs.flat_map(|(index, run)| 16 * index..16 * index + run.len()).collect()
}
