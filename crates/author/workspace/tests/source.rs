//! Projects in memory: what is built from them, and that unpacking loses nothing.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

use std::path::Path;

use daventry_fixture::Sources;
use daventry_formats::container::Container;
use daventry_formats::{Kind, TextKey};
use daventry_loader::{Game, MemoryFiles, load};
use daventry_workspace::translate::{export, translate};
use daventry_workspace::{Diagnostic, Unlinked, build, new_project, unpack};

fn game_of(compiled: Unlinked) -> Game {
    load(&mut compiled.link().unwrap().files, "", None).unwrap()
}

fn built(project: &MemoryFiles) -> Game {
    Sources(project.clone()).game()
}

fn with_files(files: &[(&str, &str)]) -> MemoryFiles {
    Sources::template().with_files(files).0
}

fn problems(files: &[(&str, &str)]) -> Vec<String> {
    let built = build(&with_files(files), "");
    built.map_or_else(|it| it.problems, |it| it.warnings).iter().map(Diagnostic::summary).collect()
}

/// What a player could tell apart. Pictures and whatever cannot be read must keep their bytes.
fn assert_same(name: &str, old: &Game, new: &Game) {
    let (before, after) = (Unlinked::from_game(old), Unlinked::from_game(new));
    assert!(before.resources.keys().eq(after.resources.keys()), "{name}: other resources");
    for (id, data) in before.resources.iter().filter(|(id, data)| after.resources[id] != **data) {
        let n = id.number;
        let is_same = match id.kind {
            Kind::Logic => old.logic(n).is_ok_and(|old| {
                let new = new.logic(n).unwrap();
                old.code == new.code && old.numbered_messages().eq(new.numbered_messages())
            }),
            Kind::Picture => false,
            Kind::View => old.view(n).is_ok() && old.view(n) == new.view(n),
            Kind::Sound => old.sound(n).is_ok() && old.sound(n) == new.sound(n),
        };
        assert!(is_same, "{name}: {id}, of {} bytes", data.len());
    }
    for word in old.vocabulary.words().iter().chain(new.vocabulary.words()) {
        let text = word.text.as_bytes();
        assert_eq!(old.vocabulary.group_of(text), new.vocabulary.group_of(text), "{name}");
    }
    assert_eq!(old.inventory, new.inventory, "{name}");
    assert!((100..110).all(|number| old.palette(number) == new.palette(number)), "{name}");
    let traits = |it: &Game| (it.container, it.profile, it.key, it.code_page, it.extensions);
    assert_eq!(traits(old), traits(new), "{name}");
}

#[test]
fn a_project_of_format_1_builds_the_same_game() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let game = game_of(
        daventry_host::Project::around(&folder).unwrap().build().unwrap().unlinked().unwrap(),
    );
    assert_eq!((game.id.as_deref(), game.title.as_str()), (Some("moat-1"), "The Moat"));
    assert_eq!((game.container, game.prefix.as_str()), (Container::V3, "MT"));
    assert_eq!((game.profile.name, game.key), ("3.002.102", TextKey::AGDS));
    assert_eq!((game.inventory.last_object, game.inventory.encrypted), (20, false));
    let logic = game.logic(0).unwrap();
    assert_eq!(logic.code, [0xFF, 14, 1, 3, 0, 9, 1, 0xFF, 7, 0, 0x65, 1, 0x63, 4, 40, 0x1E, 2, 0]);
    assert_eq!(logic.message(1), Some(&b"\xa4\xa0"[..]));
    let picture = &game.record(Kind::Picture.id(1)).unwrap().data;
    assert_eq!(picture, &[0xF0, 4, 0xF2, 0, 0xF5, 1, 2, 3, 4, 1, 2, 0xF7, 5, 5, 0x1A, 0xFF, 0x12]);
    let view = game.view(2).unwrap();
    let pixels = |number| view.cel(number, 0).unwrap().pixels.as_slice();
    assert_eq!([pixels(0), pixels(1), pixels(2)], [[4, 13], [13, 4], [15, 1]]);
    assert_eq!(game.sound(4).unwrap().voices.each_ref().map(Vec::len), [2, 0, 0, 1]);
    assert_eq!(game.loose_files["PAL.100"], b"kept");
}

#[test]
fn extensions_and_unreadable_resources_survive_in_both_containers() {
    let rich = "colours 256\nloop\ncel transparent 200\n1.f";
    let mut project =
        with_files(&[("logics/2.lgc", "set.simple(30); return();"), ("views/9.view", rich)]);
    let bad_code = [[1, 0, 0xEE, 1, 0, 0, 4, 0].as_slice(), &[b'a'; 99], &[0]].concat();
    project.insert("logics/3.bin".into(), bad_code);
    project.insert("sounds/3.bin".into(), b"/* not a sound */".into());
    project.insert("views/3.bin".into(), vec![1, 1, 9]);
    project.insert("pictures/3.bin".into(), (0..=255).cycle().take(160 * 168).collect());
    project.insert("files/pal.101".into(), (0..192).collect());
    for container in [Container::V2, Container::V3] {
        let mut compiled = Unlinked::from_game(&built(&project));
        compiled.settings.container = container;
        compiled.loose_files.insert("WORDS.TOK".into(), b"*****".into());
        let game = game_of(compiled);
        let unpacked = unpack(&game);
        let kept = ["logics/003.bin", "sounds/003.bin", "views/003.bin", "files/WORDS.TOK"];
        for name in kept.iter().chain(&["pictures/003.png", "files/PAL.101"]) {
            assert!(unpacked.files.contains_key(*name), "{name}");
        }
        assert_eq!(unpacked.problems.len(), kept.len());
        assert!(!unpacked.problems.iter().any(Diagnostic::is_error));
        assert_same(container.name(), &game, &built(&unpacked.files));
    }
}

#[test]
fn names_may_be_in_any_case_and_lie_among_clutter() {
    let clean = new_project("Test");
    let mut other: MemoryFiles = clean
        .iter()
        .map(|(name, data)| (format!("a/{}", name.replace("s/", "S/")), data.clone()))
        .collect();
    for name in ["logicS/._000-main.lgc", "logicS/000-main.lgc~", "viewS/000-hero.ase", "notes.txt"]
    {
        other.insert(format!("a/{name}"), vec![0, 5, 22, 7]);
    }
    assert_eq!(build(&other, ""), build(&clean.clone(), ""));
}

#[test]
fn files_that_would_go_astray_are_named() {
    let typed_wrong = problems(&[("pictures/2.pic.txt", "")]);
    assert_eq!(typed_wrong, ["pictures/2.pic.txt is not used: picture 2 needs a .pic file"]);
    assert_eq!(
        problems(&[("files/vol.0", "")]),
        ["files/vol.0: the build makes the file of this name"]
    );
    assert_eq!(problems(&[("sounds/2.snd", "\n")]), ["sounds/2.snd is empty"]);
    let outside = problems(&[("logics/2.lgc", "#include \"../../x\"\nreturn();")]);
    assert!(outside[0].starts_with("logics/2.lgc:1:"), "{outside:?}");
    let long = "fill 1,1\n".repeat(22_000);
    let expected = "pictures/2.pic: picture 2 takes 66001 bytes, and the limit is 65535";
    assert_eq!(problems(&[("pictures/2.pic", &long)]), [expected]);
}

#[test]
fn the_examples_in_the_manual_build() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/projects.md");
    let page = std::fs::read_to_string(path).unwrap();
    let example = |kind| page.split("```").find_map(|block| block.strip_prefix(kind)).unwrap();
    let mut project = MemoryFiles::from([("logics/0.lgc".into(), "return();".into())]);
    for (kind, name) in [
        ("toml", "daventry.toml"),
        ("words", "words.txt"),
        ("items", "items.txt"),
        ("picture", "pictures/1.pic"),
        ("view", "views/1.view"),
        ("sound", "sounds/1.snd"),
    ] {
        project.insert(name.into(), example(kind).into());
    }
    let palette = daventry_graphics::Palette::default();
    let sheet = daventry_graphics::Image { width: 28, pixels: &[1; 28 * 32], palette: &palette };
    project.insert("views/1.png".into(), sheet.to_png().unwrap());
    assert_eq!(build(&project, "").unwrap().warnings, []);
}

#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn real_games_survive_unpacking_and_translation() {
    let corpus = std::env::var_os("DAVENTRY_CORPUS").expect("DAVENTRY_CORPUS is not set");
    let mut count = 0;
    for path in Path::new(&corpus).join("games").read_dir().unwrap().map(|it| it.unwrap().path()) {
        let (name, game) = (path.display().to_string(), daventry_host::open(&path, None).unwrap());
        assert_same(&name, &game, &built(&unpack(&game).files));
        let mut compressed = Unlinked::from_game(&game);
        compressed.settings.container = Container::V3;
        assert_eq!(
            Unlinked::from_game(&game_of(compressed.clone())).resources,
            compressed.resources
        );
        let untranslated = translate(&game, "po", export(&game).text.as_bytes(), None).unwrap();
        assert_eq!(untranslated.game, Unlinked::from_game(&game), "{name}");
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn a_text_in_a_code_page_is_refused_unless_only_one_can_be_meant() {
    let room = "logics/001-orchard.lgc";
    let texts = ["logics/names.lgh", "words.txt", "items.txt", "pictures/001-orchard.pic"];
    let more = [room, "views/000-hero.view", "sounds/001-chime.snd", "daventry.toml"];
    for path in texts.into_iter().chain(more) {
        let mut files = new_project("test");
        let comment: &[u8] = if path.starts_with("logics") { b"// \xE9\n" } else { b"# \xE9\n" };
        files.get_mut(path).unwrap().splice(0..0, comment.iter().copied());
        let said = build(&files, "").unwrap_err().errors().next().unwrap().summary();
        assert!(said.contains(&format!("{path}:1: the file is not in UTF-8")), "{said}");
    }
    let mut files = new_project("test");
    files.insert("daventry.toml".into(), "format = 1\ncode_page = 1252".into());
    files.insert(room.into(), b"print(\"caf\xE9\"); return();".into());
    let game = load(&mut build(&files, "").unwrap().files, "", None).unwrap();
    assert_eq!(game.logic(1).unwrap().message(1), Some(&b"caf\xE9"[..]));
}

#[test]
fn unpacking_names_a_group_as_the_game_does_and_dropped_words_by_number() {
    let texts = [
        ("words.txt", "0: abominable, the\n2: check, look\n3: dwarf, gnome\n4: x-ray"),
        (
            "logics/000.lgc",
            r#"if (said("check", 0, "dwarf", "x-ray", "rol")) { print("A gnome."); } return();"#,
        ),
    ];
    let game = Sources::bare().with_files(&texts).game();
    let files = unpack(&game).files;
    let text = String::from_utf8_lossy(&files["logics/000.lgc"]);
    assert!(text.contains(r#"said("look", 0, "gnome", "x-ray", "rol")"#), "{text}");
    assert_eq!(build(&files, "").unwrap().warnings, []);
}

#[test]
fn a_bitmap_that_no_logic_draws_is_a_warning() {
    let mut files = new_project("test");
    let png = daventry_graphics::rgba_to_png(160, &vec![[0, 0, 0, 255]; 160 * 168]).unwrap();
    files.insert("pictures/002.png".into(), png);
    assert!(
        build(&files, "").unwrap().warnings[0].message.contains("no logic has the `set.simple`")
    );
    files.insert("logics/002.lgc".into(), "set.simple(0); return();".into());
    assert_eq!(build(&files, "").unwrap().warnings, []);
}
