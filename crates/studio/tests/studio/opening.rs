use daventry_workspace::{build, new_project};
use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use crate::support::{Author, PICTURE};

#[test]
fn a_project_is_made_but_never_over_another() {
    let mut author = Author::with_nothing_open();
    let folder = author.project().to_string_lossy().into_owned();
    for _ in 0..2 {
        author.press_ctrl(Key::N);
        author.type_text("The Moat");
        author.fill_in("Folder of the project", &folder);
        author.click("Create");
        author.expect("Picture 1: orchard");
    }
    author.expect("holds a project already; choose another folder");
    assert!(author.read("daventry.toml").contains("title = \"The Moat\""));
}

#[test]
fn a_game_is_only_read_until_it_is_unpacked() {
    let mut author = Author::with_nothing_open();
    let game = author.scratch.path().join("game");
    let files = build(&new_project("Orchard"), "").unwrap().files;
    daventry_host::Outputs::default().write_game(&game, &files).unwrap();
    author.click("Open a project or a game…");
    author.fill_in("Path", &author.scratch.path().join("nowhere").to_string_lossy());
    author.click("Open");
    author.expect("cannot open");
    author.fill_in("Path", &game.to_string_lossy());
    author.click("Open");
    author.expect("for reading only");
    author.click("Command 1: line");
    author.press(Key::Delete);
    author.expect("Command 1: line");
    author.expect("Command 3: corners");
    author.press(Key::F5);
    author.wait_for("Running, with 0 of 5 points");
    author.click("Unpack…");
    author.fill_in("Folder of the project", &author.project().to_string_lossy());
    author.press(Key::Enter);
    assert!(!author.sees("for reading only"));
    assert!(author.read("pictures/001.pic").contains("colour green"));
    assert_eq!(std::fs::read_dir(game).unwrap().count(), files.len());
}

#[test]
fn a_project_that_does_not_build_is_opened_by_any_of_its_files() {
    let mut author = Author::with(&[("daventry.toml", "format = \n")]);
    author.open(&author.project().join(PICTURE));
    author.expect("The game does not build");
    author.expect("Command 1: line");
    author.click("Walk");
    author.expect("The character is at");
}

#[test]
fn resources_are_added_and_found() {
    let mut author = Author::with(&[]);
    for (kind, shown) in [("view", "Loop 0, cel 0"), ("sound", "1 note"), ("logic", "return();")] {
        author.click(&format!("New {kind}"));
        author.type_text("extra");
        author.press(Key::Enter);
        author.expect(shown);
    }
    author.fill_in("Find by name or number", "extra");
    author.expect("View 2: extra");
    assert!(!author.sees("View 1: apple"));
    daventry_host::open(&author.project(), None).unwrap();
}

#[test]
fn another_tools_project_is_followed_and_debugged_in_its_own_files() {
    let mut author = Author::with_nothing_open();
    let mut files = build(&new_project("Orchard"), "").unwrap().files;
    files.insert("moat.wag".into(), "[General]\nResDir = src\n[Logic1]\nID = Hall\n".into());
    files.insert("src/Hall.lgc".into(), "v40 = 1;\nreturn();\n".into());
    daventry_host::Outputs::default().write_game(&author.project(), &files).unwrap();
    author.open(&author.project().join("moat.wag"));
    author.expect("for reading only");
    author.expect("Command 1: line");
    author.click("Logic 1: Hall");
    author.write("src/Hall.lgc", "v40 = 1;\nv41 = v40;\nreturn();\n");
    author.wait_for("v41 = v40;");
    author.click("Breakpoint at line 2");
    author.press(Key::F5);
    author.wait_for("v41 = 0, v40 = 1");
}

#[test]
fn the_smallest_window_has_room_for_every_page_beside_the_game() {
    let mut author = Author::with(&[]);
    author.window.set_size([960.0, 600.0].into());
    author.press(Key::F5);
    author.click("Overlaid");
    assert!(author.window.get_by_label("Visual screen").rect().width() > 200.0);
    for (page, part) in [
        ("Room map", "New room…"),
        ("Words", "Words on line 2"),
        ("Items", "Name of item 1"),
        ("View 0: hero", "Cel"),
        ("Sound 1: chime", "Add a note"),
    ] {
        author.click(page);
        let [part, game] = [part, "Game screen"].map(|it| author.window.get_by_label(it).rect());
        assert!(part.right() < game.left(), "{page}");
    }
}
