//! Real games, which are not ours to ship.

use std::path::PathBuf;

use daventry_formats::Kind;
use daventry_workspace::unpack;
use eframe::egui::Key;

use crate::support::Author;

fn drawings(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !["colour", "priority", "pen"].iter().any(|it| line.starts_with(it)))
}

/// A file that has not changed is not written, so each picture is saved with a fill at its end, and
/// again once that is undone.
#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
fn saving_every_picture_changes_no_byte_of_the_game() {
    let corpus =
        std::env::var_os("DAVENTRY_CORPUS").map(PathBuf::from).expect("DAVENTRY_CORPUS is not set");
    for name in ["ruby", "ltec", "demo3"] {
        let game = daventry_host::open(&corpus.join(format!("games/{name}.zip")), None).unwrap();
        let mut author = Author::with_nothing_open();
        let folder = author.project();
        daventry_host::Outputs::default().write_project(&folder, &unpack(&game).files).unwrap();
        let build = || {
            daventry_host::Project::around(&folder)
                .unwrap()
                .build()
                .unwrap()
                .unlinked()
                .unwrap()
                .link()
                .unwrap()
                .files
        };
        let before = build();
        author.open(&folder);
        for number in game.readable(Kind::Picture) {
            let path = format!("pictures/{number:03}.pic");
            let original = author.read(&path);
            author.fill_in("Find by name or number", &number.to_string());
            author.click(&format!("Picture {number}"));
            author.press(Key::F);
            author.stroke(&[(80, 80)]);
            let edited = author.saved(&path).replacen("\nfill 80,80\n", "\n", 1);
            assert_ne!(author.read(&path), original, "{name}/{path}");
            assert!(drawings(&edited).eq(drawings(&original)), "{name}/{path}");
            author.press_ctrl(Key::Z);
            author.press_ctrl(Key::S);
        }
        assert!(build() == before, "{name} has changed");
        eprintln!("{name}: {} pictures", game.readable(Kind::Picture).count());
    }
}
