//! Disks with no files.

use daventry_disk::{Content, Format, Side, read};
use daventry_formats::Kind;

use crate::files;
use crate::made::*;

#[track_caller]
fn side(image: &[u8]) -> Side {
    match read(image).unwrap().content {
        Content::Side(side) => side,
        Content::Files(_) => panic!("the disk has files"),
    }
}

#[test]
fn apple_sides_in_any_order_give_the_files_of_dos() {
    let game = volumes(7, 0);
    let images = apple_sides(&game, 3);
    let stranger = side(&apple_sides(&volumes(7, 1), 3)[1]);
    let [first, second, third] =
        [&images[0], &in_prodos_order(&images[1]), &images[2]].map(|it| side(it));
    let assembly = first.assemble(&[&stranger, &third, &second]).unwrap();
    assert!(
        assembly.files == dos_files(&game).into_iter().map(|(name, it)| (name, Ok(it))).collect()
    );
    assert_eq!((assembly.used, assembly.missing), ([1, 2].into(), [].into()));
    assert_eq!(side(&in_prodos_order(&images[0])), first);
    assert_eq!(second.assemble(&[&first]), None);
}

#[test]
fn a_missing_side_is_named_for_each_resource() {
    let images = apple_sides(&volumes(4, 0), 3);
    let assembly = side(&images[0]).assemble(&[&side(&images[2])]).unwrap();
    assert_eq!(assembly.missing.len(), 8);
    assert_eq!(assembly.missing[&Kind::View.id(102)], "side 2 of 3");
}

#[test]
fn a_booter_gives_the_files_of_dos() {
    let game = volumes(1, 0);
    let image = booter(&game[0]);
    assert_eq!(read(&image).unwrap().format, Format::Booter);
    let (files, mut expected) = (files(&image), dos_files(&game));
    expected.get_mut("OBJECT").unwrap()[2] = 25;
    assert_eq!(files.len(), expected.len());
    for (name, data) in expected {
        assert!(files[&name].as_ref().unwrap().starts_with(&data), "{name}");
    }
}

#[test]
fn editions_before_version_2_are_named() {
    let name = |length: usize, has_records: bool, text: &str| {
        let mut image = vec![0; length << 10];
        if has_records {
            put(&mut image, 0x4000, &dos_files(&volumes(1, 0))["VOL.0"]);
        }
        put(&mut image, 0x9000, text.as_bytes());
        match read(&image).map(|disk| disk.content) {
            Ok(Content::Side(side)) => {
                side.early_edition().map_or("a side".into(), |it| it.to_string())
            }
            other => other.unwrap_err().to_string(),
        }
    };
    for (length, has_records, text, expected) in [
        (360, false, "King's Quest", "PC booter of the King's Quest of 1984"),
        (140, false, "King Edward", "Apple II disk of the King's Quest of 1984"),
        (360, true, "King's Quest: Hagatha", "King's Quest II. That edition is for version 1"),
        (140, true, "Hen Wen", "Apple II disk of the first Black Cauldron"),
        (360, true, "", "PC booter of an early AGI game"),
        (140, true, "King's Quest III", "a side"),
        (360, false, "", "neither a known file system nor an AGI game"),
    ] {
        let said = name(length, has_records, text);
        assert!(said.contains(expected), "{said}");
    }
}
