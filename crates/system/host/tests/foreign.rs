//! Other tools' projects, made here around a small game.

use std::fs;
use std::path::{Path, PathBuf};

use daventry_formats::Kind;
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
    let fixed = [
        ("daventry.toml", "format = 1"),
        ("words.txt", "2: look\n3: tree"),
        ("items.txt", "\"?\"\n\"lamp\""),
    ];
    let mut files: MemoryFiles = fixed.map(|(name, text)| (name.into(), text.into())).into();
    files.insert("pictures/001.bin".into(), vec![0xFF]);
    files.extend((0..).zip(logics).map(|(n, &text)| (format!("logics/{n}.lgc"), text.into())));
    let mut built = build(&files, "game").unwrap().files;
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

#[test]
fn an_id_that_hides_a_reserved_name_means_whichever_fits() {
    for id in ["Ego", "ego"] {
        let wag = format!("[General]\nResDir = src\n[View3]\nID = {id}");
        let source = format!("set.view({id}, {id}); return();");
        let folder = Folder::with(&[("a.wag", &wag), ("src/Logic0.lgc", &source)]);
        assert_eq!(folder.game().logic(0), Ok(&logic("set.view(o0, 3); return();")));
        assert!(text(&folder.converted(), "logics/000.lgc").contains(&format!(", {id});")));
    }
}

#[test]
fn winagi_1_has_a_binary_file_and_names_of_its_own() {
    let record =
        |head: [u8; 3], text: &str| [&head[..], &[text.len() as u8, 0], text.as_bytes()].concat();
    let records = [
        record([131, 0, 0], "MOAT"),
        record([132, 0, 0], "3.002086"),
        record([137, 0, 0], "code"),
        record([192, 0, 1], "Hall"),
        record([192, 3, 1], "1DBD1A34"),
    ];
    let source = "if (new_room) { ego_dir = downleft; call(Hall); v9 = num_invobjects; } return();";
    let folder = Folder::with(&[("code/Hall.lgc", source)]);
    folder.write("a.wag", &[&records.concat()[..], b"WINAGI v1.0     "].concat());
    let game = folder.game();
    assert_eq!(game.logic(1), Ok(&logic("if (f5) { v6 = 6; call(1); v9 = 2; } return();")));
    assert_eq!((game.title.as_str(), game.profile.name), ("MOAT", "3.002.086"));
    assert!(text(&folder.converted(), "logics/001-Hall.lgc").ends_with(source));

    folder.write("a.wag", &[&records.concat()[..7], b"WINAGI v1.0     "].concat());
    assert_eq!(folder.problems().unwrap_err(), ["a.wag: one of its records runs past its end"]);
}

#[test]
fn an_exported_resource_stands_in_for_what_the_volumes_lack() {
    let picture =
        |game: &Game, number| game.record(Kind::Picture.id(number)).ok().map(|it| it.data.clone());
    let wag = "[General]\nResDir = src\n[Picture1]\nID = Hall\n[Picture2]\nID = Moat";
    let folder = Folder::with(&[("a.wag", wag), ("src/Logic0.lgc", "return();")]);
    let drawn = vec![0xF1, 0xFF];
    for name in ["Hall.agp", "Moat.AGP", "Picture3.agp", "picture.004"] {
        folder.write(&format!("src/{name}"), &drawn);
    }
    let pictures = |folder: &Folder| [1, 2, 3, 4].map(|number| picture(&folder.game(), number));
    let file = Some(drawn.clone());
    assert_eq!(pictures(&folder), [Some(vec![0xFF]), file.clone(), None, file.clone()]);
    let warning = "files that differ from the volumes are not used: src/Hall.agp".to_owned();
    assert!(folder.problems().unwrap().contains(&warning));

    for name in ["vol.0", "logdir", "picdir", "viewdir", "snddir"] {
        fs::remove_file(folder.join(name)).unwrap();
    }
    assert_eq!(pictures(&folder), [0; 4].map(|_| file.clone()));
    assert_eq!(folder.game().logic(0), Ok(&logic("return();")));
}

const SYSDEFS: &str = "%tokens \"..\\\\words.tok\"\r\n%action Print(MSGNUM) 101\r\n\
    %action Get(OBJECT) 92\r\n%test Said(WORDLIST) 14\r\n%object iLamp 1 [ it is lit\r\n";
const SIERRA_ROOM: &str = "%include \"sysdefs\"\r\n%include \"rm0.msg\"\r\nif (Said( look$at))\r\n\t{Print( 1); Get( iLamp)}\r\n";
const FAN_ROOM: &str = "if (said(\"look\")) { print(\"Café au lait.\"); get(\"lamp\"); } return();";

fn sierra() -> Folder {
    let folder = Folder::without_volumes(&[
        ("SRC/SYSDEFS", SYSDEFS),
        ("SRC/RM0.CG", SIERRA_ROOM),
        ("SRC/TEST0.CG", "not part of the game"),
        (
            "WORDS.TXT",
            "[ words\r\n.i the\r\n.D\tLOOK\r\n 2 seeing\r\n.s look$at look[ too\r\n.d tree 3\x1a",
        ),
        (
            "SRC/OBJECT.TXT",
            ".numani 20\r\n.obj 1, \"lamp\", 255 [ lit\r\n.obj 3; \"a \\\"b\\\" [c\" 7",
        ),
        ("LGC/RM.9", ""),
    ]);
    folder.write("SRC/RM0.MSG", b"%message 1\r\n\"Caf\x82 au\r\n lait.\"\r\n\x1a");
    folder.write("PIC/PIC.12", &[0xFF]);
    folder.write("LGC/RM.0", b"out of date");
    let stored = load(&mut game_files(&[OLD_ROOM]), "", None).unwrap();
    folder.write("LGC/RM.5", &stored.record(Kind::Logic.id(0)).unwrap().data);
    folder
}

#[test]
fn a_folder_laid_out_as_sierras_is_a_project() {
    let folder = sierra();
    let game = open(&folder.join("SRC/RM0.CG"), None).unwrap();
    assert_eq!((game.logic(0), game.logic(5)), (Ok(&logic(FAN_ROOM)), Ok(&logic(OLD_ROOM))));
    assert_eq!(game.resource_ids().count(), 3);
    let words: Vec<_> = game.vocabulary.words().iter().map(|it| (&*it.text, it.group.0)).collect();
    assert_eq!(words, [("anyword", 1), ("look", 2), ("look at", 2), ("the", 0), ("tree", 3)]);
    let items: Vec<_> = game.inventory.items.iter().map(|it| (&it.name[..], it.room)).collect();
    assert_eq!(items, [(&b"?"[..], 0), (b"lamp", 255), (b"?", 0), (b"a \"b\" [c", 7)]);
    assert_eq!(game.inventory.last_object, 20);
    let compiled = "logics with no source are taken as they were compiled: LGC/RM.5";
    assert_eq!(folder.problems().unwrap(), [compiled]);

    // The files that Sierra's tools made from the lists serve as well.
    for (text, made) in [("WORDS.TXT", "WORDS.TOK"), ("SRC/OBJECT.TXT", "OBJECT")] {
        fs::remove_file(folder.join(text)).unwrap();
        assert!(folder.problems().unwrap_err()[0].starts_with(&format!("there is no {made}")));
        folder.write(made, &game.loose_files[made]);
    }
    assert_eq!(folder.game().loose_files, game.loose_files);
}

#[test]
fn faults_in_sierras_lists_name_their_lines() {
    let folder = sierra();
    folder.write("WORDS.TXT", b".d look$at 2\n.s see peer\n.i look$at\nlook\n.d get x");
    folder.write("SRC/OBJECT.TXT", b".obj 1, \"lamp\", 256\n.obj 2, \"key\n.obj 2");
    let expected = [
        "WORDS.TXT:2: \"peer\" is not listed above, so this entry is left out",
        "WORDS.TXT:3: \"look at\" is in another group already, so this entry is left out",
        "WORDS.TXT:4: expected `.d word group`, `.s word word` or `.i word`, so this entry is left out",
        "WORDS.TXT:5: expected a group from 0 to 65535, so this entry is left out",
        "SRC/OBJECT.TXT:1: expected a room from 0 to 255, found \"256\"",
        "SRC/OBJECT.TXT:2: this name has no closing quote",
        "SRC/OBJECT.TXT:3: expected `.obj number, \"name\", room` or `.numani number`",
    ];
    assert_eq!(folder.problems().unwrap_err()[..7], expected);
}

#[test]
fn sierras_sources_convert_and_are_formatted_in_their_code_page() {
    let folder = sierra();
    let files = folder.converted();
    let expected = "#include \"sysdefs.lgh\"\n#include \"rm0-msg.lgh\"\nif (said( \"look at\"))\n\
                    \t{print( m1); get( iLamp);}\n\nreturn();\n";
    assert_eq!(text(&files, "logics/000.lgc"), expected);
    assert_eq!(text(&files, "logics/sysdefs.lgh"), "#define iLamp i1 [ it is lit\n");

    let mut workspace = Project::at(folder.path()).unwrap().workspace().unwrap();
    let changes = workspace.format(|_| true).unwrap().changes;
    let [(room, _), (messages, bytes)] = &changes[..] else { panic!("{changes:?}") };
    assert!(room.ends_with("RM0.CG") && messages.ends_with("RM0.MSG"));
    assert_eq!(bytes, b"%message 1\r\n    \"Caf\x82 au\r\n lait.\"\r\n");
}

#[test]
fn a_winagi_project_may_have_sierras_syntax() {
    let folder = Folder::with(&[
        ("a.wag", "[General]\nSierraSyntax = True\nResDir = src\n[Logic1]\nID = Hall"),
        ("src/sysdefs", SYSDEFS),
        ("src/rm0.msg", "%message 1 \"Café au lait.\""),
        ("src/RM0.CG", &SIERRA_ROOM.replace("$at", "")),
        ("src/Hall.lgc", "%var v30 30 %var w1 31 v30 =@ w1"),
    ]);
    let game = folder.game();
    assert_eq!(game.logic(0), Ok(&logic(FAN_ROOM)));
    assert_eq!(game.logic(1), Ok(&logic("v30 = *v31; return();")));
    assert!(text(&folder.converted(), "logics/001-Hall.lgc").contains("v30 = *w1_;"));
}

#[test]
fn a_project_with_no_volumes_is_found_in_a_folder_below() {
    let files = [
        ("game-main/src/rm0.cg", "[ nothing yet"),
        ("game-main/words.txt", ""),
        ("game-main/object.txt", ""),
    ];
    let files: MemoryFiles = files.map(|(name, text)| (name.into(), text.into())).into();
    assert_eq!(build(&files, "").unwrap().load().unwrap().logic(0), Ok(&logic("return();")));
}

#[test]
fn an_agikit_project_has_a_file_for_everything() {
    let picture = r#"{"commands": [
        {"type": "SetPictureColor", "colorNumber": 4}, {"type": "DisablePriorityDraw"},
        {"type": "RelativeLine", "startPosition": {"x": 9, "y": 8}, "relativePoints": [{"x": -1, "y": 2}]},
        {"type": "DrawXCorner", "startPosition": {"x": 1, "y": 2}, "steps": [{"axis": "x", "position": 3}]},
        {"type": "ChangePen", "settings": {"splatter": true, "shape": "rectangle", "size": 2}},
        {"type": "PlotWithPen", "points": [{"texture": 6, "position": {"x": 5, "y": 7}}]}]}"#;
    let items = r#"{"maxAnimatedObjects": 9, "objects": [{"name": "?", "startingRoomNumber": 0},
        {"name": "lamp", "startingRoomNumber": 255}]}"#;
    let folder = Folder::without_volumes(&[
        ("agikit-project.json", r#"{"agiVersion": {"major": 3, "minor": 2086}, "gameId": "MOAT"}"#),
        ("src/words.txt", "0: a the\n2: look \"look at\"\n"),
        ("src/object.json", items),
        ("src/logic/defines.agilogic", "#define gold v40"),
        (
            "src/logic/0.agilogic",
            "#include \"defines.agilogic\"\nif (said(\"look at\")) { gold++; get(\"lamp\"); } return();",
        ),
        ("src/pic/7.agipic", picture),
    ]);
    let game = folder.game();
    assert_eq!(game.logic(0), Ok(&logic("if (said(\"look\")) { v40++; get(i1); } return();")));
    let drawn = [0xF0, 4, 0xF3, 0xF7, 9, 8, 0x92, 0xF5, 1, 2, 3, 0xF9, 0x32, 0xFA, 6, 5, 7, 0xFF];
    assert_eq!(game.record(Kind::Picture.id(7)).unwrap().data, drawn);
    assert_eq!(
        (game.profile.name, &*game.prefix, game.inventory.last_object),
        ("3.002.086", "MOAT", 9)
    );
    assert_eq!(text(&folder.converted(), "logics/defines.lgh"), "#define gold v40");

    folder.write("src/pic/7.agipic", picture.replace("-1", "-8").as_bytes());
    assert_eq!(
        folder.problems().unwrap_err(),
        ["src/pic/7.agipic: command 3: a step is from -7 to 7"]
    );
    folder.write("src/object.json", items.replace("255", "256").as_bytes());
    assert!(folder.problems().unwrap_err()[0].starts_with("src/object.json:2: invalid value"));
}
