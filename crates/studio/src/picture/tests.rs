use daventry_formats::picture::{Brushes, Pen, Point};
use daventry_logic::SourceFile;
use daventry_workspace::text::picture_text;
use proptest::collection::vec;
use proptest::prelude::*;

use super::advice;
use super::ink::Ink;
use super::list::List;
use super::shape::{Form, Shape};

const SAMPLE: &str =
    "# Top\n\n# The tree\npriority 11\ncolour green # leaves\npolygon 1,1 9,1 # crown
  # its foot
  9,9\nfill 7,3\n\n# Spots\npen round 2 spray\nplot 20,20*4\ncolor off\npriority wall
box 30,30 40,40\npen square 1\nplot 5,50\nsteps 50,50 +1,+2\ncorners 60,60 x70 y70\n# End\n";

fn read(text: &str) -> List {
    List::read(&SourceFile::new("sample", text)).unwrap()
}

fn edited(text: &str, change: impl FnOnce(&mut List)) -> String {
    let mut list = read(text);
    change(&mut list);
    list.text()
}

/// Each drawing with as much of its ink as it uses.
fn looks(list: &List) -> Vec<(Option<Vec<Point>>, Ink)> {
    let look = |it: &super::list::Drawing| {
        let pen = if it.form() == Some(Form::Plot) { it.ink.pen } else { Pen(0) };
        (it.shape.as_ref().map(|shape| shape.points.clone()), Ink { pen, ..it.ink })
    };
    list.drawings.iter().map(look).collect()
}

fn comments(text: &str) -> std::collections::BTreeSet<&str> {
    text.lines().filter_map(|line| Some(line.split_once('#')?.1)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn edits_keep_every_ink_and_every_comment(edits in vec((0..5, any::<[u8; 3]>()), 1..12)) {
        let mut text = SAMPLE.to_owned();
        for (kind, [a, b, c]) in edits {
            let mut list = read(&text);
            let count = list.drawings.len();
            let [first, other] = [a, b].map(|it| usize::from(it) % (count + 1));
            let range = first..count.min(first + 1 + usize::from(c % 3));
            let (colour, priority) = (Some(a % 16).filter(|_| c > 50), Some(b % 16).filter(|_| c < 200));
            let ink = Ink { colour, priority, pen: Pen(c & 0x37) };
            match kind {
                0 => list.insert(first, Shape::new(Form::Plot, vec![Point::clamped(a, b)]), ink),
                _ if range.is_empty() => continue,
                1 => list.remove(range),
                2 => _ = list.relocate(range, other),
                3 => _ = list.insert_copies(range.end, &list.drawings.clone()[range]),
                _ => list.repaint(first, ink),
            }
            text = list.text();
            prop_assert_eq!(looks(&read(&text)), looks(&list), "{}", text);
            prop_assert_eq!(comments(&text), comments(SAMPLE));
        }
    }

    #[test]
    fn any_picture_is_written_back_as_it_was(
        data in vec(prop_oneof![6 => any::<u8>(), 3 => 0..64_u8, 2 => 0xF0..=0xFA_u8], 0..200),
    ) {
        let text = picture_text(&data);
        let list = read(&text);
        prop_assert_eq!(list.text(), text);
        for drawing in &list.drawings {
            let Some(shape) = &drawing.shape else { continue };
            let pen = super::ink::Setting::Pen(drawing.ink.pen).text();
            let again = read(&(pen + &shape.text(drawing.ink.pen, "-\n")));
            prop_assert_eq!(&again.drawings.last().unwrap().shape.as_ref().unwrap().points, &shape.points);
        }
    }
}

#[test]
fn a_moved_point_changes_only_its_own_line() {
    let moved =
        edited(SAMPLE, |list| list.reshape(0, |it| it.move_point(2, Point { x: 8, y: 12 })));
    assert_eq!(moved, SAMPLE.replace("  9,9", "  8,12"));
}

#[test]
fn forms_keep_their_rules_or_become_lines() {
    let moved =
        |text, x, y| edited(text, |list| list.reshape(0, |it| it.move_point(1, Point { x, y })));
    assert_eq!(moved("corners 1,1 x9 y9 x20\n", 12, 3), "corners 1,3 x12 y9 x20\n");
    assert_eq!(moved("steps 10,10 +1,+1\n", 4, 17), "steps 10,10 -6,+7\n");
    assert_eq!(moved("steps 10,10 +1,+1\n", 3, 17), "line 10,10 3,17\n");
}

#[test]
fn a_removed_drawing_takes_its_needless_ink_along() {
    let text = "colour red\nfill 1,1\ncolour blue\nfill 2,2\ncolour red\nfill 3,3\n";
    assert_eq!(edited(text, |list| list.remove(1..2)), "colour red\nfill 1,1\nfill 3,3\n");
}

#[test]
fn each_idle_fill_has_its_reason() {
    for (text, reason) in [
        ("fill 1,1", "both the colour and the priority are off"),
        ("colour white\npriority 9\nfill 1,1", "cannot be white itself"),
        ("priority 4\nfill 1,1", "cannot be 4 itself"),
        ("colour red\nline 0,1 5,1\nfill 1,1", "1,1 is already red, from command 1"),
        ("priority water\nfill 0,0\npriority 7\nfill 1,1", "1,1 is already water, from command 1"),
    ] {
        let list = read(text);
        let last = list.drawings.len() - 1;
        assert_eq!(advice::idle_fills(&list, Brushes::V2), [last], "{text}");
        assert!(advice::explain(&list, last, Brushes::V2).text.contains(reason), "{text}");
    }
}

#[test]
fn leaks_are_found_where_outlines_stop_short() {
    let leaks = |outline: &str| {
        let list = read(&format!("colour red\n{outline}\nfill 30,30"));
        advice::leaks(&list, list.drawings.len() - 1, Brushes::V2).len()
    };
    assert_eq!(leaks("polygon 10,10 50,14 55,50 12,45"), 0);
    assert_eq!(leaks("box 10,10 50,50\nline 20,20 25,20\nline 20,40 20,47"), 0);
    assert_eq!(leaks("line 10,10 50,14 55,50 12,45 10,13"), 1);
    assert_eq!(leaks("line 10,10 50,10 50,28\nline 50,31 50,50 10,50 10,12"), 2);
    assert_eq!(leaks("line 0,40 157,44"), 1);
    assert_eq!(leaks("line 100,100 120,100 120,120 100,120 100,102"), 1);
}

#[test]
fn a_wall_has_a_gap_only_if_ego_fits_through() {
    let gaps = |walls: &str| {
        let list = read(&format!("priority wall\n{walls}"));
        advice::wall_gaps(&list.draw(9, Brushes::V2), 7, 36).len()
    };
    assert_eq!(gaps("line 80,30 80,167"), 0);
    assert_eq!(gaps("line 80,30 80,99\nline 80,101 80,167"), 1);
    assert_eq!(gaps("line 80,39 80,167"), 1);
    assert_eq!(gaps("line 0,100 70,100\nline 77,100 159,100"), 0);
    assert_eq!(gaps("line 0,100 70,100\nline 78,100 159,100"), 1);
}
