//! Loops, cross-links, cut images and changed bytes.

use daventry_disk::{Content, DiskError, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::made::*;
use crate::samples::lines;
use crate::{files, place_of};

#[track_caller]
fn is_refused_for_a_loop(image: &[u8]) {
    assert!(matches!(read(image), Err(DiskError::Loop(_))), "{:?}", read(image).err());
}

#[test]
fn a_loop_in_a_files_clusters_costs_only_that_file() {
    let game = dos_files(&volumes(1, 0));
    let mut image = fat(0xEB, game.iter().filter(|(name, _)| name.starts_with(['V', 'W'])).skip(1));
    // Cluster 2, the first of VOL.0, leads to itself.
    image[512 + 3] = 2;
    let files = files(&image);
    assert_eq!(files["VOL.0"], Err(DiskError::Loop("its table of clusters")));
    assert_eq!(files["WORDS.TOK"], Ok(words()));
}

#[test]
fn a_fat_folder_inside_itself_is_refused() {
    let mut image = sample("pc.img");
    let (folder, file) = (place_of(&image, b"DATA       "), place_of(&image, b"LARGE   0  "));
    image.copy_within(folder + 11..folder + 32, file + 11);
    is_refused_for_a_loop(&image);
}

#[test]
fn an_amiga_chain_that_leads_to_itself_is_refused() {
    let mut image = sample("ffs.adf");
    let block = place_of(&image, b"\x06MEDIUM") / 512;
    let header = &mut image[512 * block..][..512];
    put(header, 496, &(block as u32).to_be_bytes());
    put(header, 20, &[0; 4]);
    let sum = header
        .as_chunks()
        .0
        .iter()
        .fold(0_u32, |sum, it| sum.wrapping_sub(u32::from_be_bytes(*it)));
    put(header, 20, &sum.to_be_bytes());
    is_refused_for_a_loop(&image);
}

#[test]
fn an_hfs_leaf_that_leads_to_itself_is_refused() {
    let mut image = sample("mac.dsk");
    let word = |at: usize| usize::from(u16::from_be_bytes([image[at], image[at + 1]]));
    let catalog = 512 * word(1024 + 28) + word(1024 + 22) * word(1024 + 150);
    let leaf = catalog + 512 * word(catalog + 26);
    image.copy_within(catalog + 24..catalog + 28, leaf);
    is_refused_for_a_loop(&image);
}

#[test]
fn a_prodos_folder_that_leads_to_its_start_is_refused() {
    let mut image = sample("iigs.po");
    put(&mut image, 3 * 512 + 2, &[2, 0]);
    is_refused_for_a_loop(&image);
}

#[test]
fn an_os9_folder_that_holds_the_root_is_refused() {
    let mut image = sample("coco.jvc").split_off(2);
    let entry = place_of(&image, b"LARGE.\xB0");
    image.copy_within(8..11, entry + 29);
    is_refused_for_a_loop(&image);
}

#[test]
fn a_hundred_names_for_one_file_are_refused() {
    let mut image = sample("dos1.img");
    let entry = place_of(&image, b"MEDIUM     ");
    for copy in 1..100 {
        image.copy_within(entry..entry + 32, entry + 32 * copy);
    }
    assert_eq!(read(&image), Err(DiskError::CrossLinked));
}

#[test]
fn a_cut_image_keeps_the_files_before_the_cut() {
    for name in ["pc.img", "atari.msa", "iigs.2mg", "coco.vdk"] {
        let image = sample(name);
        let last_line = image.windows(7).rposition(|it| it == b"divides").unwrap();
        let files = files(&image[..last_line - 2000]);
        let lost = Vec::from_iter(files.values().filter_map(|file| file.as_ref().err()));
        assert!(!lost.is_empty() && lost.iter().all(|&it| *it == DiskError::PastEnd), "{name}");
        let is_whole = |name, length| files.get(name) == Some(&lines(length));
        assert!(is_whole("MEDIUM", 60_000) || is_whole("DATA/LARGE.0", 140_000), "{name}");
    }
}

#[test]
fn a_sector_that_fails_its_checksum_is_never_taken_for_data() {
    let mut nib = as_nib(&sample("small.woz"));
    let track = &mut nib[5 * 6656..6 * 6656];
    let data = place_of(track, b"\xD5\xAA\xAD");
    track[data + 50] = if track[data + 50] == 0x96 { 0x97 } else { 0x96 };
    let files = files(&nib);
    assert!(matches!(files["MEDIUM"], Err(DiskError::BadSector { track: 5, .. })));
    assert_eq!(files["SMALL.TXT"], lines(100));
}

/// For every reader: no panic, and no more bytes out than the allowance for a disk of that size.
#[test]
fn changed_bytes_give_files_or_an_error() {
    for (reader, make) in READERS {
        let image = make();
        let places = telling_places(&image);
        // Headers are a small part of an image, so half the changes keep near its start.
        let place = (any::<Index>(), any::<bool>());
        let changes = vec((place, prop_oneof![Just(0), Just(0xFF), any::<u8>()]), 1..12);
        let cut = proptest::option::weighted(0.1, any::<Index>());
        let mut runner = TestRunner::new(ProptestConfig::with_cases(40));
        let outcome = runner.run(&(changes, cut), |(changes, cut)| {
            let mut image = image.clone();
            for ((place, is_early), byte) in changes {
                image[*place.get(if is_early { &places[..400] } else { &places })] = byte;
            }
            image.truncate(cut.map_or(image.len(), |cut| cut.index(image.len())));
            if let Ok(disk) = read(&image) {
                prop_assert!(disk.size() <= 4 << 20);
                if let Content::Side(side) = disk.content {
                    prop_assert_eq!(side.assemble(&[&side]).is_some(), side.is_first());
                }
            }
            Ok(())
        });
        assert_eq!(outcome.map_err(|failure| failure.to_string()), Ok(()), "{reader}");
    }
}
