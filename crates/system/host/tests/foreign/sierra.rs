//! Sierra's syntax and folders.

use std::fs;

use daventry_formats::Kind;
use daventry_host::{Project, open};
use daventry_loader::{MemoryFiles, load};
use daventry_workspace::build;

use crate::{Folder, OLD_ROOM, game_files, logic, text};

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
    let files =
        [("game-main/src/rm0.cg", ""), ("game-main/words.txt", ""), ("game-main/object.txt", "")];
    let files: MemoryFiles = files.map(|(name, text)| (name.into(), text.into())).into();
    assert_eq!(build(&files, "").unwrap().load().unwrap().logic(0), Ok(&logic("return();")));
}
