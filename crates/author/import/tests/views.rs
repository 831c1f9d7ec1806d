//! Sheets and Aseprite files, both made here.

use std::io::Write;

use daventry_formats::view::View;
use daventry_graphics::{Image, Palette};
use daventry_import::{Art, Error, Imported, Slicing};
use flate2::write::ZlibEncoder;
use proptest::prelude::*;

/// A hexadecimal digit for each colour. The background is a colour outside the sixteen.
fn png(rows: &[&str]) -> Vec<u8> {
    let pixels: Vec<_> =
        rows.concat().chars().map(|c| c.to_digit(16).unwrap_or(40) as u8).collect();
    Image { width: rows[0].len(), pixels: &pixels, palette: &Palette::default() }.to_png().unwrap()
}

fn import(
    file: &[u8],
    cell: Option<(usize, usize)>,
    double_wide: bool,
) -> Result<Imported<View>, Error> {
    let slicing = Slicing { cell, double_wide, background: Some([255, 0, 0]) };
    daventry_import::view(&Art::decode(file)?, slicing)
}

/// A line for each loop, and a word for each cel.
fn text(view: &View) -> Vec<String> {
    let word = |cel: &daventry_formats::view::Cel| -> String {
        let digit =
            |&pixel: &u8| if pixel == cel.transparent { ".".into() } else { format!("{pixel:x}") };
        cel.pixels.iter().map(digit).collect()
    };
    view.loops.iter().map(|each| Vec::from_iter(each.cels.iter().map(word)).join(" ")).collect()
}

#[test]
fn rows_are_loops_and_padding_is_dropped() {
    let sheet = png(&["01..4.", "23...5", "f.....", ".e....", "......", "......"]);
    let imported = import(&sheet, Some((2, 2)), false).unwrap();
    assert_eq!(text(&imported.resource), ["0123 .... 4..5", "f..e"]);
    assert!(imported.approximations.is_empty());
}

#[test]
fn a_double_wide_image_is_halved() {
    assert_eq!(text(&import(&png(&["11..", "2233"]), None, true).unwrap().resource), ["1.23"]);
}

#[test]
fn a_cel_of_sixteen_colours_gives_one_up() {
    let imported = import(&png(&["00112233445566778899aabbccddeef."]), None, false).unwrap();
    assert_eq!(text(&imported.resource), ["00112233445566778899aabbccddee7."]);
    assert!(imported.approximations[0].starts_with("the rarest colour was replaced in 1 cel"));
}

#[test]
fn a_sheet_that_does_not_fit_is_explained() {
    let problem =
        |rows: &[&str], cell, wide| import(&png(rows), cell, wide).unwrap_err().to_string();
    assert_eq!(problem(&["123"], Some((2, 1)), false), "it is 3x1, which is no grid of 2x1 cels");
    assert_eq!(problem(&["123"], Some((0, 1)), false), "it is 3x1, which is no grid of 0x1 cels");
    assert_eq!(problem(&["123"], None, true), "a double-wide cel cannot be 3 pixels wide");
    assert_eq!(problem(&["..."], None, false), "all of it is transparent");
    assert!(problem(&[&"1".repeat(161)], None, false).starts_with("a cel of 161x1 is larger"));
    assert!(problem(&[&"1".repeat(256)], Some((1, 1)), false).contains("255 cels"));
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [&(data.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), data].concat()
}

fn layer(flags: u16, depth: u16) -> Vec<u8> {
    record(0x2004, &words(&[flags, 0, depth, 0, 0, 0, 255, 0, 0]))
}

fn cel(layer: u16, x: i16, kind: u8, content: &[u8]) -> Vec<u8> {
    record(0x2005, &[&words(&[layer, x as u16, 0]), &[255, kind][..], &[0; 8], content].concat())
}

fn packed(pixels: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(words(&[pixels.len() as u16, 1]), Default::default());
    encoder.write_all(pixels).unwrap();
    encoder.finish().unwrap()
}

/// Four indexed frames of 2x1: a hidden group, a layer in it, a body and a hat; and two tags.
fn aseprite() -> Vec<u8> {
    let colours = Palette::default().0[..16].as_flattened().to_vec();
    let tag = |first, last, way| [words(&[first, last, way]), vec![0; 13]].concat();
    let first = [
        record(0x0004, &[vec![1, 0, 0, 16], colours].concat()),
        [layer(0, 0), layer(1, 1), layer(1, 0), layer(1, 0)].concat(),
        record(0x2018, &[words(&[2, 0, 0, 0, 0]), tag(0, 2, 2), tag(0, 1, 1)].concat()),
        [cel(3, 0, 2, &packed(&[0, 4])), cel(2, 0, 0, &[2, 0, 1, 0, 1, 1])].concat(),
    ];
    let second = [cel(1, 0, 2, &packed(&[9, 9])), cel(2, -1, 2, &packed(&[3, 2]))];
    let mut file = words(&[0, 0, 0xA5E0, 4, 2, 1, 8, 1, 0]);
    file.resize(128, 0);
    for chunks in [first.concat(), second.concat(), cel(3, 0, 1, &[0, 0]), Vec::new()] {
        file.extend(record(0xF1FA, &[vec![0; 10], chunks].concat()));
    }
    file
}

#[test]
fn aseprite_tags_are_loops_of_the_visible_layers() {
    let imported = import(&aseprite(), None, false).unwrap();
    assert_eq!(text(&imported.resource), ["14 2. .4 2.", "2. 14"]);
    assert_eq!(imported.approximations, ["the loops leave out 1 frame"]);
}

#[test]
fn an_aseprite_file_cut_anywhere_is_refused() {
    let file = aseprite();
    assert!((0..file.len()).all(|length| Art::decode(&file[..length]).is_err()));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn damage_gives_an_error_or_a_whole_view(at: prop::sample::Index, byte: u8) {
        let mut file = aseprite();
        *at.get_mut(&mut file) = byte;
        for cel in import(&file, None, false).iter().flat_map(|view| &view.resource.loops).flat_map(|each| &each.cels) {
            prop_assert_eq!(cel.pixels.len(), usize::from(cel.width) * usize::from(cel.height));
        }
    }
}
