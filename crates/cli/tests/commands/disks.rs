//! Opening games from disk images.

#[path = "../../../core/disk/tests/disks/made.rs"]
mod made;

use std::io::{Cursor, Write};
use std::path::PathBuf;

use daventry_formats::Kind;
use daventry_loader::{Identity, Platform};

use crate::Scratch;

/// Writes a game's two disks as `NAME (Disk 1).bin` and `NAME (Disk 2).bin`.
fn write_disks(scratch: &Scratch, name: &str, edition: u8) {
    let files = made::dos_files(&made::volumes(2, edition));
    for (number, is_second) in [(1, false), (2, true)] {
        let image = made::fat(0xEB, files.iter().filter(|file| (file.0 == "VOL.1") == is_second));
        scratch.write(&format!("{name} (Disk {number}).bin"), image);
    }
}

fn write_zip(scratch: &Scratch, name: &str, files: &[&str]) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(*file, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&scratch.bytes(file)).unwrap();
    }
    scratch.write(name, zip.finish().unwrap().into_inner());
}

#[test]
fn disks_open_from_their_folder_a_zip_or_any_one_of_them() {
    let scratch = Scratch::empty();
    write_disks(&scratch, "set/Moat", 0);
    let [first, second] = ["set/Moat (Disk 1).bin", "set/Moat (Disk 2).bin"];
    write_zip(&scratch, "both.zip", &[first, second]);
    write_zip(&scratch, "apart/1.zip", &[first]);
    write_zip(&scratch, "apart/2.zip", &[second]);
    for path in ["set", first, second, "both.zip", "apart", "apart/1.zip", "apart/2.zip"] {
        let info = scratch.attempt(&format!("info {} --json", path.replace(' ', "|"))).json();
        assert_eq!(info["title"], "Moat", "{path}");
        assert_eq!(info["logics"], serde_json::json!([0, 1, 100, 101]), "{path}");
        assert_eq!(info["disks"][1]["format"], "FAT12", "{path}");
    }
    std::fs::remove_file(scratch.path(second)).unwrap();
    scratch.expect("info set", 0, &["the disk with VOL.1 is missing"]);
}

#[test]
fn one_of_several_games_is_named_by_its_disk() {
    let scratch = Scratch::empty();
    write_disks(&scratch, "Moat", 0);
    write_disks(&scratch, "Keep", 1);
    scratch.expect("info .", 1, &["2 games", "Keep (Disk 1).bin", "Moat (Disk 1).bin"]);
    scratch.expect("info Keep|(Disk|2).bin", 0, &["title       Keep", "problems    0"]);
    write_zip(&scratch, "all.zip", &["Moat (Disk 1).bin", "Keep (Disk 1).bin"]);
    scratch.expect("info all.zip", 1, &["2 games", "\n  Moat (Disk 1).bin"]);
    scratch.expect("info all.zip/Moat|(Disk|1).bin", 0, &["title       Moat"]);
    scratch.expect("info all.zip/Tower", 1, &["not found"]);
}

#[test]
fn a_disk_inside_a_project_stands_for_itself_and_is_never_written_over() {
    let scratch = Scratch::new();
    write_disks(&scratch, "game/Moat", 0);
    scratch.expect("info game/Moat|(Disk|1).bin", 0, &["title       Moat"]);
    let before = scratch.bytes("game/Moat (Disk 2).bin");
    scratch.run("run game --force --log game/Moat|(Disk|2).bin", 1);
    assert!(scratch.bytes("game/Moat (Disk 2).bin") == before);
}

#[test]
#[ignore = "needs DAVENTRY_SIERRA"]
fn the_apple_ii_larry_is_the_same_from_sectors_and_from_bits_needs_sierra() {
    let games = PathBuf::from(std::env::var_os("DAVENTRY_SIERRA").expect("DAVENTRY_SIERRA"));
    let open = |name: &str| daventry_host::open(&games.join("apple2").join(name), None);
    let [sectors, bits] = ["larry.dsk", "larry.woz"].map(|name| open(name).unwrap());
    assert_eq!(Identity::of(&sectors), Identity::of(&bits));
    assert_eq!((bits.profile.platform, bits.content_problems()), (Platform::AppleII, vec![]));
    assert!(bits.vocabulary.words().iter().any(|word| word.text == "taxi"));
    assert_eq!(bits.title, "Leisure Suit Larry");
    assert_eq!(bits.view(0).unwrap().loops.len(), 4);
    assert_eq!(bits.readable(Kind::Picture).count(), 8);
    for name in ["kq1.dsk", "kq1.woz"] {
        assert!(open(name).err().unwrap().to_string().contains("King's Quest of 1984"));
    }
}
