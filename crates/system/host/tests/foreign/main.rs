//! Other tools' projects, made here around a small game.

mod agikit;
mod sierra;
mod winagi;

use std::fs;
use std::path::{Path, PathBuf};

use daventry_fixture::{Sources, logic_path};
use daventry_formats::logic::Logic;
use daventry_host::{OpenError, Project, open, open_to_play};
use daventry_loader::{Game, MemoryFiles, load};
use daventry_workspace::{Diagnostic, build};
use tempfile::TempDir;

const OLD_ROOM: &str = "if (said(\"look\")) { print(\"Old.\"); } return();";
const WAG: &str = "#\r\n# WinAGI Game Property File\r\n[General]\r\n   WinAGIVersion = 2.3\r\n\
    ResDir = Code\r\n GameID = MOAT\r\n Interpreter = 2.917\r\n SourceFileExt = AGI\r\n\
    About = \"By \"us\" # 1\\nC:\\x\"\r\n[::BEGIN Logics::]\r\n[Logic0]\r\n ID = lgc.Main\r\n\
    [Logic1]\r\n ID = rm.Hall!\r\n[Picture1]\r\n ID = pic.Hall\r\n";

/// A project of ours, with a few words, items and resources, and these logics.
fn game_files(logics: &[&str]) -> MemoryFiles {
    let mut sources = Sources::bare()
        .with("words.txt", "2: look\n3: tree")
        .with("items.txt", "\"?\"\n\"lamp\"")
        .with("pictures/001.bin", [0xFF]);
    for (number, &text) in (0..).zip(logics) {
        sources = sources.with(&logic_path(number), text);
    }
    let mut built = sources.files();
    built.remove(daventry_loader::Manifest::FILE);
    built
}

fn logic(text: &str) -> Logic {
    load(&mut game_files(&[text]), "", None).unwrap().logic(0).unwrap().clone()
}

struct Folder(TempDir);

impl Folder {
    /// The volumes hold logics 0 to 2, each `OLD_ROOM`.
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::without_volumes(files);
        for (name, data) in game_files(&[OLD_ROOM; 3]) {
            folder.write(&name.to_lowercase(), &data);
        }
        folder
    }

    fn without_volumes(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    fn write(&self, name: &str, data: &[u8]) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), data).unwrap();
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    fn game(&self) -> Game {
        open(self.path(), None).unwrap()
    }

    /// The warnings, or with `Err` all that a failed build found.
    fn problems(&self) -> Result<Vec<String>, Vec<String>> {
        let compiled = Project::around(self.path()).unwrap().build().and_then(|it| it.unlinked());
        compiled.map(|it| self.told(&it.warnings)).map_err(|failure| self.told(&failure.problems))
    }

    fn told(&self, problems: &[Diagnostic]) -> Vec<String> {
        let start = self.join("").display().to_string();
        problems.iter().map(|problem| problem.summary().replace(&start, "")).collect()
    }

    /// The converted project, after checking that it builds the same logics.
    fn converted(&self) -> MemoryFiles {
        let mut workspace = Project::at(self.path()).unwrap().workspace().unwrap();
        let files = workspace.convert().unwrap().unwrap().files;
        let ours = load(&mut build(&files, "").unwrap().files, "", None).unwrap();
        let theirs = self.game();
        for number in 0..=255 {
            assert_eq!(ours.logic(number).ok(), theirs.logic(number).ok(), "logic {number}");
        }
        files
    }
}

fn text(files: &MemoryFiles, name: &str) -> String {
    let names = || files.keys().collect::<Vec<_>>();
    String::from_utf8(files.get(name).unwrap_or_else(|| panic!("{:?}", names())).clone()).unwrap()
}

fn winagi() -> Folder {
    Folder::with(&[
        ("Moat.WAG", WAG),
        ("globals.txt", "#define gold v40 [ coins\r\n"),
        ("code/LGC.MAIN.agi", "call(rm.Hall!); call(Logic2); print(gameAboutMsg); return();"),
        ("code/rm.hall!.agi", "[ The hall\r\ngold = pic.Hall; word.to.string(s1, w1); return();"),
        ("code/Logic9.lgc", "removed from the game"),
    ])
}

#[test]
fn a_winagi_project_has_its_ids_globals_and_settings() {
    let folder = winagi();
    let game = folder.game();
    let main = r#"call(1); call(2); print("By \"us\" # 1\nC:\\x"); return();"#;
    assert_eq!(game.logic(0), Ok(&logic(main)));
    assert_eq!(game.logic(1), Ok(&logic("v40 = 1; word.to.string(s1, w0); return();")));
    assert_eq!(game.logic(2), Ok(&logic(OLD_ROOM)));
    assert_eq!((game.title.as_str(), game.profile.name), ("MOAT", "2.917"));
    assert_eq!(
        folder.problems().unwrap(),
        ["logics with no source in Code/ are taken from the volumes: 2"]
    );
}

#[test]
fn the_wag_file_opens_the_sources_and_a_volume_opens_the_volumes() {
    let folder = winagi();
    let room = |name| open(&folder.join(name), None).unwrap().logic(1).unwrap().clone();
    assert_eq!(&room("Moat.WAG"), folder.game().logic(1).unwrap());
    assert_eq!(room("vol.0"), logic(OLD_ROOM));
}

#[test]
fn converting_keeps_the_authors_text() {
    let files = winagi().converted();
    let expected = "#include \"names.lgh\"\n#include \"globals.lgh\"\n\
                    [ The hall\ngold = pic.Hall; word.to.string(s1, w0); return();";
    assert_eq!(text(&files, "logics/001-rm.Hall_.lgc"), expected);
    assert_eq!(text(&files, "logics/globals.lgh"), "#define gold v40 [ coins\n");
    assert!(text(&files, "logics/002.lgc").contains("print(\"Old.\");"));
    assert!(files.contains_key("pictures/001-pic.Hall.pic"));
}

#[test]
fn winagi_3_includes_its_names_and_winagi_1_has_globals_in_columns() {
    let includes =
        "#include \"resourceids.txt\"\n#include \"reserved.txt\"\n#include \"globals.txt\"\n";
    let third = Folder::with(&[
        ("a.wag", "[General]\nWinAGIVersion = 3.0"),
        ("globals.txt", "#define gold v1"),
        ("src/globals.txt", "#define gold v40"),
        ("src/reserved.txt", "#define thisRoom v0"),
        ("src/Logic0.lgc", &format!("{includes}gold = thisRoom; call(Logic1); return();")),
    ]);
    let first = Folder::with(&[
        ("a.wag", "\u{1}\0binary"),
        ("globals.txt", "# globals\ngold\tv40\n"),
        ("src/Logic0.lgc", "gold = currentRoom; call(Logic1); return();"),
    ]);
    assert!(first.problems().unwrap()[0].contains("has no [General] section"));
    for folder in [third, first] {
        assert_eq!(folder.game().logic(0), Ok(&logic("v40 = v0; call(1); return();")));
        assert_eq!(text(&folder.converted(), "logics/000.lgc").matches("globals.lgh").count(), 1);
    }
}

#[test]
fn an_agi_studio_project_finds_its_sources_and_includes() {
    let folder = Folder::with(&[
        ("SRC/Defines.TXT", "#define Gold v40\n#include \"..\\1st.txt\""),
        ("1st.txt", "#define one 1"),
        ("SRC/LOGIC0.TXT", "#include \"C:\\AGI\\src\\defines.txt\"\ngold = ONE; return();"),
        ("SRC/logic1.txt", "older"),
        ("SRC/logic.001", "word.to.string(s1, w1); return();"),
        ("SRC/logic7.txt", "return();"),
    ]);
    folder.write("SRC/logic.002", &[1, 0, 0, 0, 2, 0]);
    let game = folder.game();
    assert_eq!(game.logic(0), Ok(&logic("v40 = 1; return();")));
    assert_eq!(game.logic(1), Ok(&logic("word.to.string(s1, w1); return();")));
    assert_eq!((game.logic(2), game.logic(7)), (Ok(&logic(OLD_ROOM)), Ok(&logic("return();"))));
    assert_eq!(folder.problems().unwrap()[0], "logic 1 is SRC/logic.001, not SRC/logic1.txt");
    let files = folder.converted();
    assert_eq!(text(&files, "logics/Defines.lgh"), "#define Gold v40\n#include \"_1st.lgh\"");
}

#[test]
fn a_source_reads_alike_however_it_was_saved() {
    let source = "[ café\nprint(\"é\");\nreturn();\n";
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[]);
    let forms: [Vec<u8>; 4] = [
        source.into(),
        format!("\u{feff}{}", source.replace('\n', "\r\n")).into(),
        utf16(format!("\u{feff}{source}")),
        b"[ caf\x82\rprint(\"\x82\");\rreturn();\r\x1a".into(),
    ];
    for form in forms {
        folder.write("src/logic0.txt", &form);
        assert_eq!(folder.game().logic(0), Ok(&logic(source)));
    }
}

#[test]
fn a_source_that_is_only_out_of_date_gives_way_to_the_volumes() {
    let stale = OLD_ROOM.replace("look", "xyzzy");
    let sources =
        [("src/logic0.txt", &*stale), ("src/logic1.txt", "// none"), ("src/logic9.txt", &stale)];
    let folder = Folder::with(&sources);
    let game = folder.game();
    assert_eq!([game.logic(0), game.logic(1)], [Ok(&logic(OLD_ROOM)), Ok(&logic(OLD_ROOM))]);
    assert!(game.logic(9).is_err());
    assert!(
        folder
            .problems()
            .unwrap()
            .contains(&"src/logic0.txt:1: the vocabulary has no word \"xyzzy\"".into())
    );
    assert_eq!(text(&folder.converted(), "logics/original/000.txt"), stale);
    for edited in
        [stale.replace("Old", "New"), format!("v9++; {stale}"), OLD_ROOM.replace("look", "lok")]
    {
        folder.write("src/logic0.txt", edited.as_bytes());
        assert!(folder.problems().is_err(), "{edited}");
    }
}

#[test]
fn a_source_that_would_change_its_meaning_is_decompiled() {
    let source = "#define up 5\nv30 = UP; return();";
    let files = Folder::with(&[("src/logic0.txt", source)]).converted();
    assert_eq!(text(&files, "logics/000.lgc"), "v30 = 5;\nreturn();\n");
    assert_eq!(text(&files, "logics/original/000.txt"), source);
}

#[test]
fn continued_strings_are_joined_as_the_volumes_have_them() {
    let source = "print(\"Very\"\n\"old \"\n\"text.\"); print(\"a\"\n\"b\"); return();";
    for (stored, added) in [("Very old text.", "a b"), ("Veryold text.", "ab")] {
        let folder = Folder::with(&[("src/logic0.txt", source)]);
        for (name, data) in game_files(&[&format!("print(\"{stored}\"); return();")]) {
            folder.write(&name.to_lowercase(), &data);
        }
        let expected = logic(&format!("print(\"{stored}\"); print(\"{added}\"); return();"));
        assert_eq!(folder.game().logic(0), Ok(&expected));
        assert!(text(&folder.converted(), "logics/000.lgc").starts_with("print(\"Very\"\n"));
    }
}

#[test]
fn faults_are_named_once() {
    let includer = "#include \"defines.txt\"\nreturn();";
    let sources = [0, 1, 2].map(|number| format!("src/logic{number}.txt"));
    let folder = Folder::with(&[("src/defines.txt", "\n#define v1 2")]);
    sources.iter().for_each(|name| folder.write(name, includer.as_bytes()));
    assert_eq!(folder.problems().unwrap_err(), ["src/defines.txt:2: `v1` cannot be defined"]);

    let bare = Folder(tempfile::tempdir().unwrap());
    bare.write("a.wag", WAG.as_bytes());
    assert!(bare.problems().unwrap_err()[0].starts_with("there is no VOL.0"));
}

#[test]
fn a_game_with_other_files_beside_it_is_no_project() {
    let folder = Folder::with(&[("src/notes.txt", ""), ("logic.txt", ""), ("old/logic0.txt", "")]);
    assert_eq!(Project::around(folder.path()), None);
}

#[test]
fn sources_that_do_not_build_give_way_to_the_volumes_only_for_playing() {
    let folder = Folder::with(&[("src/logic0.txt", "\nset(nothing); return();")]);
    assert!(matches!(open(folder.path(), None), Err(OpenError::Rebuild { .. })));
    let mut notice = String::new();
    let (game, build) = open_to_play(folder.path(), None, |text| notice = text).unwrap();
    assert_eq!((game.logic(0), build.is_none()), (Ok(&logic(OLD_ROOM)), true));
    assert!(notice.starts_with("the sources do not build"), "{notice}");
    assert!(notice.contains("logic0.txt:2: unknown name `nothing`"), "{notice}");
}
