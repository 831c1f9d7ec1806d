//! What each command may write over.

use std::fs;

use crate::Scratch;

/// The project `game`, its build, a save of the won game, another project and a note.
fn start() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("new other", 0);
    scratch.run("build game -o built", 0);
    scratch.write("my.play", scratch.read("game/tests/win.play"));
    scratch.run("run built --script my.play --save won.save", 0);
    scratch.write("notes.txt", "mine\n");
    scratch
}

/// Each command that writes one file, up to the name of that file.
const ONE_FILE: [&str; 6] = [
    "run built --screenshot",
    "run built --save",
    "atlas game -o",
    "depth game --room 1 -o",
    "translate export game -o",
    "dos export built start.save -o",
];

impl Scratch {
    #[track_caller]
    fn refuses(&self, line: &str, kept: &str, why: &str) {
        let before = self.bytes(kept);
        self.expect(line, 1, &[why]);
        assert!(self.bytes(kept) == before, "{line} changed {kept}");
    }

    fn append(&self, name: &str) {
        let file = self.bytes(name);
        fs::write(self.path(name), [&file[..], b"\n"].concat()).unwrap();
    }

    /// So that every output comes out differently.
    fn change_game(&self) {
        self.edit("game/items.txt", "\"apple\"", "\"apple\"\n2 \"pear\"");
        self.write("game/pictures/001-orchard.pic", "# Blank\n");
    }
}

#[test]
fn inputs_sources_and_games_are_kept_even_from_force() {
    let scratch = start();
    scratch.run("run built --seconds 1 --save start.save", 0);
    for command in ONE_FILE.into_iter().chain(["run built --log", "web built -o"]) {
        for (kept, why) in [
            ("other/words.txt", "sources"),
            ("other/logics/000-main.lgc", "sources"),
            ("other/tests/win.play", "sources"),
            ("built/WORDS.TOK", "part of a game"),
        ] {
            scratch.refuses(&format!("{command} nowhere/../{kept} --force"), kept, why);
        }
    }
    assert!(!scratch.path("nowhere").exists());
    scratch.write("other/extra.txt", "#define mine 1\n");
    scratch.edit("other/logics/001-orchard.lgc", "#include", "#include \"extra.txt\"\n#include");
    scratch.write("theirs/src/logic5.txt", "return();\n");
    fs::copy(scratch.path("built/LOGDIR"), scratch.path("theirs/LOGDIR")).unwrap();
    fs::copy(scratch.path("built/VOL.0"), scratch.path("theirs/VOL.0")).unwrap();
    let zip = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/zips/bzip2.zip");
    fs::copy(zip, scratch.path("game.zip")).unwrap();
    for (line, kept, why) in [
        ("run built --script my.play --log my.play", "my.play", "is being read"),
        ("run built --restore won.save --log won.save", "won.save", "is being read"),
        ("run built --log other/extra.txt", "other/extra.txt", "sources"),
        ("run built --log theirs/src/logic5.txt", "theirs/src/logic5.txt", "sources"),
        ("web built -o game.zip", "game.zip", "part of a game"),
        ("export built -o other", "other/items.txt", "sources"),
        ("explore built -o other/views/more", "other/items.txt", "sources"),
        ("build game -o game/files", "game/items.txt", "sources"),
        ("build other -o built", "built/DAVENTRY.INF", "holds another game"),
        ("unpack built -o other", "other/daventry.toml", "holds a project"),
        ("new other --title Another", "other/daventry.toml", "holds a project"),
        ("unpack built/VOL.0 -o built", "built/VOL.0", "is being read"),
    ] {
        scratch.refuses(&format!("{line} --force"), kept, why);
    }
    scratch.run("translate export built -o a.po", 0);
    scratch.refuses("translate build built a.po -o built --force", "built/VOL.0", "is being read");
}

#[cfg(unix)]
#[test]
fn a_file_is_known_through_links() {
    let scratch = start();
    let link = |target, name| std::os::unix::fs::symlink(target, scratch.path(name)).unwrap();
    link("other/words.txt", "soft");
    link("other/logics", "folder");
    link("other/logics/007.lgc", "dangling");
    fs::hard_link(scratch.path("game/words.txt"), scratch.path("hard")).unwrap();
    fs::rename(scratch.path("game/items.txt"), scratch.path("shared.txt")).unwrap();
    link("../shared.txt", "game/items.txt");
    for name in ["soft", "folder/../words.txt", "hard", "shared.txt"] {
        scratch.refuses(&format!("run game --force --log {name}"), name, "sources");
    }
    scratch.refuses("run built --force --log game/items.txt", "shared.txt", "sources");
    scratch.refuses("run built --log hard", "hard", "hard links");
    scratch.expect("run built --log dangling", 1, &["sources"]);

    link("notes.txt", "page.html");
    scratch.refuses("atlas built -o page.html", "notes.txt", "--force");
    scratch.run("atlas built -o page.html --force", 0);
    assert!(scratch.read("notes.txt").starts_with("<!doctype"));
}

#[test]
fn an_output_is_replaced_wherever_it_has_moved_until_it_is_edited() {
    let scratch = start();
    scratch.run("export game -o art --only pictures,views", 0);
    let outputs = [
        ("run game --seconds 1 --screenshot", "a.png", ""),
        ("atlas game -o", "a.html", ""),
        ("depth game --room 1 -o", "b.png", ""),
        ("translate export game -o", "a.po", ""),
        ("import picture art/pictures/001.png -o", "a.pic", ""),
        ("export game --only pictures,items -o", "export", "/items.txt"),
        ("explore game --cycles 100 -o", "report", "/report.html"),
    ];
    for (command, name, _) in outputs {
        scratch.run(&format!("{command} first/{name}"), 0);
    }
    assert_eq!(fs::read_dir(scratch.path("first")).unwrap().count(), outputs.len());
    fs::rename(scratch.path("first"), scratch.path("moved")).unwrap();
    scratch.change_game();
    scratch.run("export game -o art --only pictures", 0);
    for (command, name, inside) in outputs {
        let (line, file) = (format!("{command} moved/{name}"), format!("moved/{name}{inside}"));
        let before = scratch.bytes(&file);
        scratch.run(&line, 0);
        assert!(scratch.bytes(&file) != before, "{line}");
        scratch.append(&file);
        scratch.refuses(&line, &file, "--force");
        scratch.run(&format!("{line} --force"), 0);
    }
    scratch.refuses("depth game --room 1 -o moved/a.png", "moved/a.png", "--force");
}

#[test]
fn anything_else_needs_force_but_a_log_replaces_plain_text() {
    let scratch = start();
    scratch.run("run built --seconds 1 --save start.save", 0);
    for command in ONE_FILE {
        scratch.write("notes.txt", "mine\n");
        scratch.refuses(&format!("{command} notes.txt"), "notes.txt", "--force");
        scratch.run(&format!("{command} notes.txt --force"), 0);
        scratch.run(&format!("{command} notes.txt"), 0);
        scratch.write("empty", "");
        scratch.run(&format!("{command} empty"), 0);
    }
    scratch.refuses("run built --log won.save", "won.save", "not plain text");
    scratch.write("game/notes.txt", "mine\n");
    scratch.run("run game --script my.play --transcript game/notes.txt", 0);
    assert!(scratch.read("game/notes.txt").contains("> get apple"));
    scratch.expect("run game --log a --transcript ./a", 1, &["two outputs"]);
    scratch.expect("new built", 1, &["holds a game", "--force"]);
}

#[test]
fn a_save_gives_way_only_to_as_much_play() {
    let scratch = start();
    // The second has more ticks, and fewer points.
    for seconds in [0, 600] {
        let line = format!("run built --seconds {seconds} --save won.save --log a.log");
        scratch.refuses(&line, "won.save", "more play");
    }
    assert!(!scratch.path("a.log").exists());
    scratch.refuses("run other --script my.play --save won.save", "won.save", "--force");
    scratch.run("run built --script my.play --seconds 1 --save won.save", 0);
    scratch.run("run built --restore won.save --seconds 1 --save won.save", 0);
    scratch.run("run built --save won.save --force", 0);
}

#[test]
fn a_refusal_comes_before_anything_is_written() {
    let scratch = start();
    scratch.write("out/views/001.png", "mine");
    scratch.refuses("export game -o out", "out/views/001.png", "views/001.png");
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
    scratch.write("out/rooms/1.play", "mine");
    scratch.refuses("explore game -o out --cycles 9000000000", "out/rooms/1.play", "1.play");
}

#[test]
fn files_that_come_out_the_same_need_no_record() {
    let scratch = start();
    scratch.run("export game -o out --only pictures,items", 0);
    fs::remove_file(scratch.path("out/.daventry-outputs")).unwrap();
    for line in ["export game -o out --only pictures,items", "new game", "unpack built -o again"] {
        scratch.run(line, 0);
        scratch.run(line, 0);
    }
}

#[test]
fn import_replaces_only_the_sources_that_it_made() {
    let scratch = start();
    scratch.run("export game -o art --only views --native", 0);
    for sheet in ["001", "000"] {
        scratch.run(&format!("import view art/views/{sheet}.png -o game/views/009"), 0);
    }
    scratch.run("build game -o built", 0);
    scratch.append("game/views/009.view");
    let line = "import view art/views/001.png -o game/views/009 --force";
    scratch.refuses(line, "game/views/009.png", "009.view is among a project's sources");
}

#[test]
fn a_rebuild_removes_what_is_stale_and_keeps_the_rest() {
    let scratch = start();
    scratch.write("built/SG.1", "a save");
    for text in ["one", "two"] {
        scratch.write("game/files/docs/read.me", text);
        scratch.write("game/files/AGIDATA.OVL", text);
        scratch.run("build game -o built --container v3", 0);
        assert_eq!(
            [scratch.read("built/docs/read.me"), scratch.read("built/AGIDATA.OVL")],
            [text; 2]
        );
    }
    assert!(!scratch.path("built/LOGDIR").exists() && scratch.path("built/SG.1").exists());
    scratch.append("built/docs/read.me");
    scratch.refuses("build game -o built", "built/docs/read.me", "--force");
    assert!(!scratch.path("built/LOGDIR").exists());
}

#[test]
fn a_build_that_was_killed_where_there_are_no_links_opens_as_the_old_game() {
    let scratch = start();
    let undo = scratch.path("built/.daventry-build/undo");
    let files = Vec::from_iter(fs::read_dir(scratch.path("built")).unwrap().flatten());
    fs::create_dir_all(&undo).unwrap();
    files.iter().for_each(|file| fs::rename(file.path(), undo.join(file.file_name())).unwrap());
    scratch.run("run built --script my.play", 0);
    scratch.run("build game -o built", 0);
    assert_eq!(fs::read_dir(scratch.path("built")).unwrap().count(), files.len());
}
