//! From disk images to games.

#[path = "../../disk/tests/disks/made.rs"]
mod made;

use std::io::{Cursor, Write};

use daventry_formats::Kind;
use daventry_formats::bytecode::{self, Operation};
use daventry_formats::commands::Action;
use daventry_loader::{
    DiskGame, Game, Identity, LoadError, MemoryFiles, Platform, extract, load, mount, mount_named,
};
use made::*;

const PC: u8 = 0xEB;
const ATARI: u8 = 0x60;

/// The first has all but the volumes after 0. Each later one has VOL.0 again, as Sierra's do.
fn disks(edition: u8, jump: u8) -> [Vec<u8>; 3] {
    let files = dos_files(&volumes(3, edition));
    let with = |keeps: &dyn Fn(&str) -> bool| fat(jump, files.iter().filter(|it| keeps(it.0)));
    [
        with(&|name| !["VOL.1", "VOL.2"].contains(&name)),
        with(&|name| ["VOL.0", "VOL.1", "WORDS.TOK"].contains(&name)),
        with(&|name| ["VOL.0", "VOL.2"].contains(&name)),
    ]
}

fn folder<const N: usize>(files: [(&str, &Vec<u8>); N]) -> MemoryFiles {
    files.into_iter().map(|(name, data)| (name.into(), data.clone())).collect()
}

fn zipped(name: &str, data: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file(name, stored).unwrap();
    zip.write_all(data).unwrap();
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn only(games: Result<Vec<DiskGame>, LoadError>) -> Game {
    let [mut game] = games.unwrap().try_into().unwrap();
    load(&mut game, "", None).unwrap()
}

#[track_caller]
fn is_whole(game: &Game, volumes: &[Volume]) {
    let from_files = load(&mut dos_files(volumes), "", None).unwrap();
    assert_eq!(game.problems(), [""; 0]);
    assert_eq!(Identity::of(game), Identity::of(&from_files));
}

fn images(game: &Game) -> Vec<&str> {
    game.disks.iter().map(|disk| disk.name.as_str()).collect()
}

#[test]
fn two_games_in_one_folder_each_find_their_own_disks_whatever_the_names() {
    let ([a1, a2, a3], [b1, b2, b3]) = (disks(0, PC), disks(1, PC));
    let mut files =
        folder([("1", &b3), ("2", &a2), ("3", &b1), ("4", &a3), ("5", &b2), ("6", &a1)]);
    let places = mount(&mut files).unwrap().into_iter().map(|game| game.place);
    assert_eq!(Vec::from_iter(places), ["3", "6"]);
    for (named, edition) in [("1", 1), ("2", 0), ("3", 1), ("4", 0), ("5", 1), ("6", 0)] {
        is_whole(&only(mount_named(&mut files, named)), &volumes(3, edition));
    }
}

#[test]
fn each_disk_may_have_a_zip_of_its_own() {
    let [one, two, three] = disks(0, PC).map(|image| zipped("disk.img", &image));
    let mut files = folder([("Moat (Disk 1).zip", &one), ("b.zip", &two), ("c/c.zip", &three)]);
    is_whole(&only(mount(&mut files)), &volumes(3, 0));
    let game = only(mount_named(&mut files, "b.zip"));
    assert_eq!(images(&game), ["Moat (Disk 1).zip/disk.img", "b.zip/disk.img", "c/c.zip/disk.img"]);
}

#[test]
fn copies_of_a_first_disk_are_one_game() {
    let [one, two, three] = disks(0, PC);
    let mut files = folder([("a", &one), ("a again", &one), ("b", &two), ("c", &three)]);
    is_whole(&only(mount(&mut files)), &volumes(3, 0));
}

#[test]
fn a_missing_disk_is_named_and_another_games_is_not_taken_for_it() {
    let ([one, _, three], [_, stranger, _]) = (disks(0, PC), disks(1, PC));
    let game = only(mount(&mut folder([("1", &one), ("2", &stranger), ("3", &three)])));
    assert_eq!(game.problems(), ["the disk with VOL.1 is missing, and with it 8 resources"]);
    let error = game.logic(1).unwrap_err().to_string();
    assert_eq!(error, "logic 1 is on the disk with VOL.1, which is missing");
    assert!(game.logic(2).is_ok());
}

#[test]
fn stale_entries_and_dead_records_do_not_hide_a_volume() {
    let mut resources = volumes(3, 0);
    resources[2].truncate(2);
    let mut files = dos_files(&resources);
    for directory in ["PICDIR", "VIEWDIR"] {
        // Numbers 1 and 101 no longer lead to a record.
        [5, 305].into_iter().for_each(|at| files.get_mut(directory).unwrap()[at] ^= 1);
    }
    files.get_mut("VOL.2").unwrap().extend([0x12; 5000]);
    let [first, second] = [false, true].map(|later| {
        fat(PC, files.iter().filter(|it| ["VOL.1", "VOL.2"].contains(&&**it.0) == later))
    });
    let game = only(mount(&mut folder([("1", &first), ("2", &second)])));
    assert!(game.logic(1).is_ok() && game.logic(2).is_ok());
}

#[test]
fn a_damaged_later_disk_is_blamed() {
    let [one, two, three] = disks(0, PC);
    let problems = |second: &[u8]| {
        only(mount(&mut folder([("1", &one), ("2", &second.into()), ("3", &three)]))).problems()
    };
    let cut = "the image is cut short, or a table points past its end";
    assert_eq!(problems(&two[..3000])[0], format!("cannot read 2: {cut}"));
    assert_eq!(problems(&two[..11_000])[0], format!("cannot read VOL.1: {cut}"));
}

#[test]
fn disks_that_give_no_game_say_why() {
    let why = |image: Vec<u8>| mount(&mut folder([("x.img", &image)])).unwrap_err().to_string();
    let [_, second, _] = disks(0, PC);
    assert!(why(second).contains("put its first disk, which has LOGDIR"));
    assert!(why(apple_sides(&volumes(3, 0), 2).remove(1)).contains("put side 1"));
    assert!(why(fat(PC, &folder([("RESOURCE.MAP", &vec![1])]))).contains("SCI"));
    assert!(why(sample("ofs.adf")).starts_with("no AGI game"));
    assert!(why(vec![0; 140 << 10]).starts_with("x.img: the disk has neither"));
    assert!(mount(&mut folder([("notes.img", &vec![b'x'; 9000])])).unwrap().is_empty());
}

#[test]
fn a_search_has_limits_which_a_named_disk_is_spared() {
    let [one, two, three] = disks(0, PC);
    let mut files = folder([("game 1", &one), ("game 2", &two), ("game 3", &three)]);
    let blank = fat(PC, []);
    files.extend((0..300).map(|number| (format!("blank {number}."), blank[..8000].into())));
    assert_eq!(mount(&mut files).unwrap_err(), LoadError::ManyDisks);
    is_whole(&only(mount_named(&mut files, "game 3")), &volumes(3, 0));
}

#[test]
fn the_disk_tells_the_platform_and_the_extracted_files_keep_it() {
    let whole = |jump| fat(jump, &dos_files(&volumes(2, 0)));
    let apple = apple_sides(&volumes(2, 0), 1).remove(0);
    for (image, platform) in
        [(whole(PC), Platform::Pc), (whole(ATARI), Platform::AtariSt), (apple, Platform::AppleII)]
    {
        let mut disks = mount(&mut folder([("disk", &image)])).unwrap().remove(0);
        let (game, mut files) = extract(&mut disks, "", None).unwrap();
        for game in [game, load(&mut files, "", None).unwrap()] {
            assert_eq!(game.profile.platform, platform);
            is_whole(&game, &volumes(2, 0));
        }
    }
}

#[test]
fn an_apple_game_may_have_more_volumes_than_dos_allows() {
    let resources = volumes(20, 0);
    let sides = apple_sides(&resources, 4);
    let mut files =
        folder([("d", &sides[0]), ("c", &sides[1]), ("b", &sides[2]), ("a", &sides[3])]);
    let game = only(mount_named(&mut files, "b"));
    for (id, data) in resources.iter().flatten() {
        assert_eq!(&game.record(*id).unwrap().data, data);
    }
    files.remove("c");
    let problems = only(mount(&mut files)).problems();
    assert_eq!(problems, ["side 2 of 4 is missing, and with it 40 resources"]);
}

#[test]
fn a_booter_has_its_own_command_items_and_sounds() {
    let mut volume = volumes(1, 0).remove(0);
    volume.retain(|(id, _)| ![Kind::Logic.id(0), Kind::Sound.id(0)].contains(id));
    volume.push((Kind::Logic.id(0), vec![3, 0, 0x8F, 25, 0, 0]));
    volume.push((Kind::Sound.id(0), vec![0x8E, 0x0F, 0x90, 0, 0, 0]));
    let game = only(mount(&mut folder([("donald.img", &booter(&volume))])));
    assert_eq!((game.profile.name, game.problems()), ("2.001", vec![]));
    let code = bytecode::reachable(&game.logic(0).unwrap().code, game.profile.dialect);
    assert!(matches!(
        code[&0].as_ref().unwrap().operation,
        Operation::Action(Action::MaxDrawn, [25])
    ));
    assert_eq!((&*game.inventory.items[1].name, game.inventory.items[1].room), (&b"key"[..], 2));
    assert_eq!(
        (game.sound(0).unwrap().voices[0][0].divisor, game.sound(0).unwrap().ticks()),
        (254, 10)
    );
}
