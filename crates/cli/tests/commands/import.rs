//! What `daventry import` writes is built as a project, and compared with what went in.

use std::fs;
use std::path::Path;

use daventry_formats::picture::{Brushes, WIDTH};
use daventry_graphics::{Image, Palette, Screens};
use daventry_loader::{Game, Picture};

use crate::Scratch;

/// Half a second of the A below the chip's range.
const MIDI: &[u8] = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0C\
    \0\x90\x21\x64\x60\x80\x21\0\0\xFF\x2F\0";

fn project() -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("daventry.toml", "format = 1");
    scratch.write("logics/000.lgc", "return();");
    scratch
}

fn write_png(path: &Path, width: usize, pixels: &[u8]) {
    fs::write(path, Image { width, pixels, palette: &Palette::default() }.to_png().unwrap())
        .unwrap();
}

/// The exit status and standard error.
fn import(folder: &Scratch, arguments: &str) -> (i32, String) {
    let ended = folder.attempt(&format!("import {arguments}"));
    (ended.status, ended.stderr)
}

fn build(folder: &Scratch) -> Game {
    daventry_host::open(folder.0.path(), None).unwrap()
}

#[test]
fn a_picture_is_built_with_exactly_its_pixels() {
    let rings = |at: usize| ((at % WIDTH).abs_diff(70).pow(2) + (at / WIDTH).pow(2)) / 900 % 16;
    let wanted = Screens {
        visual: std::array::from_fn(|at| rings(at) as u8),
        priority: std::array::from_fn(|at| (at / WIDTH / 11) as u8),
    };
    let folder = project();
    write_png(&folder.path("a.png"), 320, wanted.visual.map(|it| [it; 2]).as_flattened());
    write_png(&folder.path("b.png"), 160, &wanted.priority);
    assert_eq!(import(&folder, "picture a.png --priority b.png -o pictures/007"), (0, "".into()));
    let game = build(&folder);
    let Ok(Picture::Vector(data)) = game.picture(7) else { panic!("picture 7 was not built") };
    let mut drawn = Screens::default();
    drawn.draw_picture(data, Brushes::V2);
    assert!(drawn == wanted);
}

#[test]
fn a_sheet_is_built_as_a_view() {
    let folder = project();
    write_png(&folder.path("a.png"), 4, &[1, 13, 2, 3, 4, 5, 13, 13]);
    let arguments = "view a.png --cel 2x1 --background #ff55ff -o views/003-cat.view";
    assert_eq!(import(&folder, arguments), (0, "".into()));
    let game = build(&folder);
    let view = game.view(3).unwrap();
    assert_eq!(Vec::from_iter(view.loops.iter().map(|each| each.cels.len())), [2, 1]);
    let cel = view.cel(0, 0).unwrap();
    assert_eq!(cel.pixels, [1, cel.transparent]);
}

#[test]
fn a_tune_is_built_and_its_changes_are_said() {
    let folder = project();
    folder.write("a.mid", MIDI);
    let warning = "warning: a.mid: 1 note below A2 moved up by octaves\n";
    assert_eq!(import(&folder, "sound a.mid -o sounds/001.snd"), (0, warning.into()));
    let note = build(&folder).sound(1).unwrap().voices[0][0];
    assert_eq!((note.duration, note.divisor), (30, 1017));
}

#[test]
fn import_and_build_choose_the_same_colours() {
    let folder = project();
    let colours = (0..216).map(|it: u8| [it / 36 * 51, it / 6 % 6 * 51, it % 6 * 51, 255]);
    // Light magenta is left out, to be the transparent colour.
    let colours = colours.filter(|&[rgb @ .., _]| Palette::default().nearest(rgb, 0..16) != 13);
    let colours = Vec::from_iter(colours.take(150));
    let sheet = daventry_graphics::rgba_to_png(colours.len(), &colours).unwrap();
    folder.write("views/001.png", sheet);
    assert_eq!(import(&folder, "view views/001.png -o views/002").0, 0);
    let text = fs::read_to_string(folder.path("views/002.view")).unwrap();
    folder.write("views/001.view", text);
    let game = build(&folder);
    assert_eq!(game.view(1).unwrap(), game.view(2).unwrap());
}

#[test]
fn nothing_is_replaced_unasked_and_the_source_never() {
    let folder = project();
    let path = |name| folder.path(name);
    write_png(&path("a.png"), 1, &[1]);
    fs::write(path("b.png"), "mine").unwrap();
    let exists = "error: b.png exists, and is not as this command left it; \
                  choose another name, or add --force to write over it\n";
    assert_eq!(import(&folder, "view a.png -o b"), (1, exists.into()));
    assert!(fs::read(path("b.png")).unwrap() == b"mine" && !path("b.view").exists());
    assert_eq!(import(&folder, "view a.png -o b --force").0, 0);
    assert!(import(&folder, "view a.png -o ./a --force").1.contains("is being read"));
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let folder = project();
    folder.write("a.mid", MIDI);
    let wrong = "error: cannot import a.mid: it is neither a PNG nor an Aseprite file\n";
    assert_eq!(import(&folder, "picture a.mid -o new/1"), (1, wrong.into()));
    assert!(import(&folder, "sound a.mid -o logics").1.contains("logics is a folder"));
    assert_eq!(import(&folder, "view a.png --cel 0x3 -o new/1").0, 2);
    assert!(!folder.path("new").exists());
}

#[test]
fn a_whole_screen_becomes_a_room_and_its_logic_is_never_replaced() {
    let folder = project();
    write_png(&folder.path("a.png"), 320, &[2; 64_000]);
    let (status, refusal) = import(&folder, "picture a.png -o pictures/002-cave --room");
    assert!(status == 1 && refusal.contains("crop it or fit it"), "{refusal}");
    let (status, refusal) = import(&folder, "picture a.png --fit -o cave --room");
    assert!(status == 1 && refusal.contains("not a picture of a project"), "{refusal}");
    assert_eq!(import(&folder, "picture a.png --fit -o pictures/002-cave --room"), (0, "".into()));
    assert!(build(&folder).logic(2).is_ok());
    folder.write("logics/002-cave.lgc", "return(); // mine");
    let again = "picture a.png --crop --top 32 -o pictures/002-cave --room";
    assert_eq!(import(&folder, again), (0, "".into()));
    assert_eq!(fs::read(folder.path("logics/002-cave.lgc")).unwrap(), b"return(); // mine");
}
