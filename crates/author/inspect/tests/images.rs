//! Exported images, decoded again.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::Cursor;
use std::path::Path;

use daventry_fixture::Sources;
use daventry_formats::picture::BITMAP_LENGTH;
use daventry_graphics::Palette;
use daventry_inspect::export::{Export, Options};
use daventry_loader::Game;

fn export(game: &Game, only: &str) -> BTreeMap<String, Vec<u8>> {
    let only = only.split(',').map(|each| each.parse().unwrap()).collect();
    let options = Options { only, native: true, animate: true, ..Options::default() };
    let Ok(outputs) = Export::new(game, &options).run(|output| Ok::<_, Infallible>(output.files));
    outputs.into_iter().flatten().collect()
}

fn garden() -> Game {
    daventry_host::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/garden"), None).unwrap()
}

fn png_pixels(file: &[u8], transformations: png::Transformations) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(transformations);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// The indexes that show after each frame, with 255 for none.
fn gif_frames(file: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(file).unwrap();
    let mut shown = vec![255; usize::from(decoder.width()) * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let band = &mut shown[usize::from(frame.top) * usize::from(frame.width)..];
        for (pixel, &index) in band.iter_mut().zip(frame.buffer.iter()) {
            *pixel = if frame.transparent == Some(index) { *pixel } else { index };
        }
        frames.push(shown.clone());
        if frame.dispose == gif::DisposalMethod::Background {
            shown.fill(255);
        }
    }
    frames
}

#[test]
fn a_drawing_starts_blank_and_ends_as_the_picture() {
    let files = export(&garden(), "picture:1");
    for (stem, blank, steps) in [("pictures/001", 15, 9), ("pictures/001.priority", 4, 11)] {
        let frames = gif_frames(&files[&format!("{stem}.gif")]);
        let picture = png_pixels(&files[&format!("{stem}.png")], png::Transformations::IDENTITY);
        assert_eq!(frames.len(), steps);
        assert!(frames[0] == [blank; BITMAP_LENGTH] && frames[steps - 1] == picture);
    }
}

#[test]
fn a_loop_shows_each_cel_on_a_clear_background() {
    let frames = gif_frames(&export(&garden(), "view:0")["views/000.loop0.gif"]);
    let feet: Vec<&[u8]> = frames.iter().map(|frame| &frame[12..]).collect();
    assert_eq!(feet, [[4, 255, 255, 4], [255, 4, 4, 255]]);
}

#[test]
fn all_256_colours_come_through() {
    let bitmap: Vec<u8> = (0..=255).cycle().take(BITMAP_LENGTH).collect();
    let view = [0x0F, 0xF0, 1, 0, 0, 7, 0, 1, 3, 0, 3, 1, 0x90, 40, 255, 0];
    let sources = Sources::bare()
        .with_logic(0, "set.simple(3);")
        .with("pictures/3.bin", bitmap.clone())
        .with("views/0.bin", view);
    let files = export(&sources.game(), "pictures,views");
    let colours = |name| png_pixels(&files[name], png::Transformations::EXPAND);
    let Palette(palette) = Palette::default();
    let expected: Vec<u8> = bitmap.iter().flat_map(|&index| palette[usize::from(index)]).collect();
    assert!(colours("pictures/003.png") == expected);
    let sheet = colours("views/000.png");
    assert_eq!((&sheet[..8], sheet[11]), (&[255, 0, 0, 255, 0, 0, 0, 255][..], 0));
}
