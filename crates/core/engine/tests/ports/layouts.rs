//! File names, record headers and OBJECT, and telling the machine from them.

use daventry_formats::container::split_directory;
use daventry_formats::{Kind, Var};
use daventry_loader::{Game, MemoryFiles, Platform, extract};

use crate::making::*;

fn draft() -> Draft {
    Draft::new(&[])
}

fn renamed(files: MemoryFiles, rename: impl Fn(&str) -> String) -> MemoryFiles {
    files.into_iter().map(|(name, data)| (rename(&name), data)).collect()
}

fn with(mut files: MemoryFiles, name: &str, data: &[u8]) -> MemoryFiles {
    files.insert(name.into(), data.into());
    files
}

/// Checks that all of it is read, that it runs, and that it is the same without its other files.
#[track_caller]
fn profile_of(mut files: MemoryFiles) -> &'static str {
    let (game, own_files) = extract(&mut files, "", None).unwrap();
    for game in [&game, &load(own_files.clone())] {
        assert_eq!((game.problems(), game.content_problems()), (vec![], vec![]));
        assert_eq!(game.logic(0).unwrap().messages, [Some(b"Hello".into())]);
        assert_eq!(
            (&*game.inventory.items[1].name, game.inventory.items[1].room),
            (&b"key"[..], 2)
        );
    }
    let profile = game.profile;
    assert_eq!(load(own_files).profile, profile);
    assert!(after(30, start(game)).var(Var(100)) >= 10);
    profile.name
}

#[test]
fn the_amiga_is_known_by_its_object_and_its_version_by_its_program() {
    let files = draft().object(AMIGA_OBJECT).files();
    let files = renamed(files, |name| format!("game/data/{}", name.to_lowercase()));
    assert_eq!(profile_of(files.clone()), "amiga-2.202");
    let program = b"\0\0\x03\xf3...Adventure Game Interpreter\n      Version 2.082\0";
    assert_eq!(profile_of(with(files.clone(), "game/Sierra", program)), "amiga-2.082");
    assert_eq!(profile_of(with(files, "other/Sierra", program)), "amiga-2.202");
}

#[test]
fn the_amigas_version_3_has_dirs_and_plain_volume_names() {
    let mut files = draft().object(AMIGA_OBJECT).version_3("X").files();
    // One more sound, which is absent.
    files.get_mut("XDIR").unwrap().extend([0xF0, 0, 5]);
    let name = |name: &str| name.replace("XDIR", "dirs").replace("XVOL", "vol");
    assert_eq!(profile_of(renamed(files, name)), "amiga-2.333");
}

#[test]
fn the_macs_version_3_has_a_prefix_only_on_its_directory() {
    let files = draft().version_3("GR").files();
    assert_eq!(profile_of(files.clone()), "3.002.149");
    assert_eq!(profile_of(renamed(files, |name| name.replace("GRVOL", "vol"))), "mac-v3");
}

#[test]
fn the_atari_is_known_by_its_program() {
    assert_eq!(profile_of(with(draft().files(), "SIERRA.PRG", b"\x60\x1a\0\0")), "atari-st-v2");
    let files = draft().version_3("MH").files();
    assert_eq!(profile_of(with(files, "mh.prg", b"\x60\x1a\0\0")), "atari-st-v3");
    assert_eq!(profile_of(with(draft().files(), "NOTES.PRG", b"? 'dBase'")), "2.936");
}

#[test]
fn the_iigs_is_known_by_its_sounds_or_its_waves() {
    assert_eq!(profile_of(draft().sounds(IIGS_SOUND).files()), "iigs-v2");
    assert_eq!(profile_of(with(draft().version_3("X").files(), "SierraStandard", b"")), "iigs-v3");
}

#[test]
fn a_pc_game_with_borrowed_sounds_stays_a_pc_game() {
    let stray = load(draft().with(Kind::Sound.id(1), IIGS_SOUND).files());
    assert_eq!((stray.profile.platform, stray.content_problems().len()), (Platform::Pc, 1));
    let files = with(draft().sounds(IIGS_SOUND).files(), "AGIDATA.OVL", b"Version 2.917");
    assert_eq!(load(files).profile.name, "2.917");
}

#[test]
fn the_coco_has_either_header_under_version_2_directories() {
    let draft = draft().sounds(COCO_SOUND);
    let mut files = draft.clone().version_3("").files();
    let directory = files.remove("DIR").unwrap();
    let tables = Kind::ALL.into_iter().zip(split_directory(&directory).unwrap());
    files.extend(tables.map(|(kind, table)| (kind.directory_file().into(), table.into())));
    for (files, profile, ticks) in [(files, "coco3", 30), (draft.files(), "coco3-kq3", 180)] {
        assert_eq!(load(files.clone()).sound(1).unwrap().ticks(), ticks);
        assert_eq!(profile_of(files), profile);
    }
}

#[test]
fn the_platform_can_be_overruled_both_ways() {
    let apple = [0xFF, 3, 50, 0, 0xFF, 0xFF];
    let mut game = load(draft().with(Kind::Sound.id(1), &apple).files());
    let lengths = |game: &Game| [1, 2].map(|number| game.sound(number).ok().map(|it| it.ticks()));
    assert_eq!(lengths(&game), [None, Some(30)]);
    game.set_platform(Platform::AppleII);
    assert_eq!((game.profile.name, lengths(&game)), ("apple2", [Some(60), Some(30)]));
    game.set_platform(Platform::Pc);
    assert_eq!((game.profile.name, lengths(&game)), ("2.936", [None, Some(30)]));
    for &platform in Platform::ALL {
        game.set_platform(platform.name().parse().unwrap());
        assert_eq!(game.profile.name.parse(), Ok(game.profile));
        assert_eq!(game.profile.platform, platform);
    }
}
