//! Disks that other programs wrote.

use daventry_disk::{DiskError, Format, HEAD_LENGTH, may_be_image, read};

use crate::made::*;
use crate::{files, place_of};

pub fn lines(length: usize) -> Result<Vec<u8>, DiskError> {
    Ok(b"A line that no sector's length divides\n".iter().copied().cycle().take(length).collect())
}

#[track_caller]
fn holds_the_files(image: &[u8], format: Format, has_large_file: bool) {
    assert!(may_be_image(&image[..HEAD_LENGTH], image.len() as u64));
    assert_eq!(read(image).unwrap().format, format);
    let files = files(image);
    assert!(files["SMALL.TXT"] == lines(100) && files["MEDIUM"] == lines(60_000));
    assert!(files.get("DATA/LARGE.0") == has_large_file.then(|| lines(140_000)).as_ref());
    assert!(files.values().all(Result::is_ok) && !files.contains_key("DATA/GAP10"));
}

#[test]
fn each_file_system_gives_its_files() {
    for (name, format) in [
        ("pc.img", Format::Fat),
        ("atari.st", Format::AtariFat),
        ("atari.msa", Format::AtariFat),
        ("ofs.adf", Format::Amiga),
        ("ffs.adf", Format::Amiga),
        ("mac.dsk", Format::Hfs),
        ("mac.dc42", Format::Hfs),
        ("iigs.po", Format::ProDos),
        ("iigs.2mg", Format::ProDos),
        ("coco.jvc", Format::Os9),
        ("coco.vdk", Format::Os9),
    ] {
        println!("{name}");
        holds_the_files(&sample(name), format, true);
    }
    holds_the_files(&sample("coco.jvc")[2..], Format::Os9, true);
    holds_the_files(&sample("dos1.img"), Format::Fat, false);
}

#[test]
fn an_apple_disk_reads_the_same_in_every_form() {
    let woz = sample("small.woz");
    for image in [sample("small.po"), sample("small.do"), as_woz_1(&woz), as_nib(&woz), woz] {
        holds_the_files(&image, Format::ProDos, false);
    }
}

#[test]
fn an_amiga_boot_block_and_extra_cylinders_make_no_difference() {
    let mut image = sample("ofs.adf");
    put(&mut image, 4, b"a loader with no checksum");
    image.resize(83 * 22 * 512, 0);
    holds_the_files(&image, Format::Amiga, true);
}

#[test]
fn a_prodos_file_may_have_holes_and_a_second_fork() {
    let mut image = sample("iigs.po");
    let entry = place_of(&image, b"MEDIUM") - 1;
    let index = 512 * usize::from(u16::from_le_bytes([image[entry + 17], image[entry + 18]]));
    (image[index + 1], image[index + 257]) = (0, 0);
    let fork = [&[2], &image[entry + 17..entry + 24]].concat();
    put(&mut image, 512 * 1599, &fork);
    put(&mut image, entry, &[0x56]);
    put(&mut image, entry + 17, &1599_u16.to_le_bytes());
    let mut expected = lines(60_000).unwrap();
    expected[512..1024].fill(0);
    assert!(files(&image)["MEDIUM"] == Ok(expected));
}

#[test]
fn other_files_are_not_images() {
    for file in [lines(5000).unwrap(), vec![0; 5000], vec![0xFF; 5000], b"DOS".into(), Vec::new()] {
        assert!(!may_be_image(&file, file.len() as u64));
        assert_eq!(read(&file), Err(DiskError::NoFileSystem));
    }
}

#[test]
fn forms_that_cannot_be_read_are_named() {
    let cause = |image: &[u8]| read(image).unwrap_err().to_string();
    assert!(cause(b"DMS!....").contains("DiskMasher"));
    let mut woz = sample("small.woz");
    woz[21] = 2;
    assert!(cause(&woz).contains("3.5-inch"));
    let mut mac = sample("mac.dsk");
    put(&mut mac, 1024, b"\xD2\xD7");
    assert!(cause(&mac).contains("MFS"));
    assert!(cause(&vec![0; 34 << 20]).contains("larger than 33 MiB"));
}
