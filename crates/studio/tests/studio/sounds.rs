use eframe::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::Author;

const SOUND: &str = "sounds/001-chime.snd";

fn at(sound: &str) -> Author {
    let mut author = Author::with(&[(SOUND, sound)]);
    author.click("Sound 1: chime");
    author
}

/// Drags through places of the roll, each a tick and a number of semitones above C4.
fn stroke(author: &mut Author, places: &[(u16, i8)]) {
    let origin = author.window.get_by_label("The start of C4").rect();
    let place = |&(tick, key): &(u16, i8)| {
        origin.center() + origin.size() * vec2(tick.into(), (-key).into())
    };
    author.drag(&places.iter().map(place).collect::<Vec<_>>(), Modifiers::NONE);
}

#[test]
fn a_sound_shows_its_notes_and_plays_to_its_end() {
    let sound = "voice 1\nC5 30, rest 30, E5 60\nvoice noise\nwhite-high 10\n";
    let mut author = Author::with(&[("sounds/001-chime.snd", sound)]);
    author.click("Sound 1: chime");
    author.expect("3 notes");
    author.click("Noise");
    author.expect("2 notes");
    author.press(Key::Space);
    author.wait_for("0:01.");
    author.wait_for("0:00.0 / 0:02.0");
    assert!(!author.sees("Stop"));
}

#[test]
fn notes_are_changed_one_by_one_and_comments_stay() {
    let path = "sounds/001-chime.snd";
    let mut author = Author::with(&[(path, "voice 1 # tune\n  volume 9, F#5 30, E5 60 # end\n")]);
    author.click("Sound 1: chime");
    author.click("Add a note");
    author.click("At the end of voice 1");
    author.click("Higher");
    author.press(Key::ArrowLeft);
    author.click("Rest");
    author.press(Key::ArrowLeft);
    author.expect("Note 1: F#5");
    author.press(Key::Enter);
    author.press(Key::ArrowDown);
    author.click("Add a note");
    author.click("At the end of noise");
    let expected = "voice 1 # tune\n  volume 9, F#5 30, F5 30, rest 60, C#5 15 15 # end
\nvoice noise\n  white-high 15\n";
    assert_eq!(author.saved(path), expected);
}

#[test]
fn notes_are_placed_on_the_grid_and_rests_keep_their_time() {
    let mut author = at("voice 1\n  volume 9, C4 15 # first\n");
    stroke(&mut author, &[(47, 4)]);
    author.click("Into voice 2");
    stroke(&mut author, &[(17, 7), (46, 7)]);
    stroke(&mut author, &[(2, -21)]);
    let expected = "voice 1\n  volume 9, C4 15, rest 30, E4 15 # first
\nvoice 2\n  rest 15, G4 45\n\nvoice noise\n  white-high 15\n";
    assert_eq!(author.saved(SOUND), expected);
}

#[test]
fn a_note_is_dragged_in_time_pitch_and_length() {
    let tune = "C4 15, D4 15 # bar 1\nE4 15, F4 15 # bar 2\n";
    let mut author = at(tune);
    stroke(&mut author, &[(5, 0), (20, 3), (34, 12)]);
    assert_eq!(author.saved(SOUND), "rest 15, D4 15 # bar 1\nC5 15, F4 15 # bar 2\n");
    author.press_ctrl(Key::Z);
    assert_eq!(author.saved(SOUND), tune);
    stroke(&mut author, &[(59, 5), (88, 5)]);
    stroke(&mut author, &[(20, 2)]);
    author.press(Key::Delete);
    assert_eq!(author.saved(SOUND), "C4 15, rest 15 # bar 1\nE4 15, F4 45 # bar 2\n");
}

#[test]
fn notes_are_boxed_transposed_and_copied() {
    let mut author = at("C4 15, D4 15, G4 30\n");
    author.click("Select");
    stroke(&mut author, &[(25, 4), (2, -2)]);
    author.expect("2 notes selected");
    author.press(Key::ArrowUp);
    author.click("Copy");
    stroke(&mut author, &[(61, 10)]);
    author.click("Paste");
    assert_eq!(author.saved(SOUND), "C#4 15, D#4 15, G4 30, C#4 15, D#4 15\n");
    author.window.event(Event::Paste("a letter".into()));
    author.settle();
    author.expect("The clipboard holds no notes");
}
