//! Every picture is proved by drawing it again.

use std::path::PathBuf;

use daventry_formats::Kind;
use daventry_formats::picture::{BITMAP_LENGTH, Brushes, WIDTH};
use daventry_graphics::{Image, Palette, Screens};
use daventry_import::{Art, Error, Framing, Imported, ScreenImage};
use daventry_loader::Picture;
use png::{BitDepth, ColorType};
use proptest::prelude::*;

fn read(file: &[u8]) -> Result<Imported<ScreenImage>, Error> {
    daventry_import::screen(&Art::decode(file)?, Framing::Refuse)
}

fn indexed(width: usize, pixels: &[u8]) -> Vec<u8> {
    Image { width, pixels, palette: &Palette::default() }.to_png().unwrap()
}

fn draw(data: &[u8], brushes: Brushes) -> Screens {
    let mut screens = Screens::default();
    screens.draw_picture(data, brushes);
    screens
}

/// Gives the size of the commands, having checked them under each interpreter's brushes.
fn reimport(screens: &Screens) -> usize {
    let [visual, priority] =
        [&screens.visual, &screens.priority].map(|pixels| read(&indexed(WIDTH, pixels)).unwrap());
    assert!(visual.approximations.is_empty() && priority.approximations.is_empty());
    let data = daventry_import::picture(&visual.resource, Some(&priority.resource));
    for brushes in [Brushes::Points, Brushes::V2, Brushes::V3] {
        assert!(draw(&data, brushes) == *screens, "{brushes:?} draws other pixels");
    }
    data.len()
}

fn painted(colour: impl Fn(usize, usize) -> u8) -> Screens {
    Screens {
        visual: std::array::from_fn(|at| colour(at % WIDTH, at / WIDTH)),
        ..Screens::default()
    }
}

#[test]
fn plain_shapes_take_few_bytes() {
    let in_box = |x, y| (20..90).contains(&x) && (30..99).contains(&y);
    assert_eq!(reimport(&Screens::default()), 1);
    assert_eq!(reimport(&painted(|_, _| 1)), 6);
    assert!(reimport(&painted(|x, y| if in_box(x, y) { 4 } else { 15 })) <= 13);
    assert!(reimport(&painted(|x, y| if in_box(x, y) { 4 } else { 2 })) <= 20);
    assert!(reimport(&draw(&[0xF0, 0, 0xF6, 3, 9, 150, 60, 20, 140], Brushes::V2)) <= 10);
}

#[test]
fn a_whole_screen_is_cropped_or_fitted() {
    // Bands of 25 rows, which are 21 when they are fitted.
    let framed = |scale: usize, framing| {
        let pixels = (0..64_000 * scale * scale).map(|at| (at / (8000 * scale * scale)) as u8);
        let art = Art::decode(&indexed(320 * scale, &pixels.collect::<Vec<_>>()))?;
        let image = daventry_import::screen(&art, framing)?.resource;
        Ok::<_, Error>(draw(&daventry_import::picture(&image, None), Brushes::V2))
    };
    for scale in [1, 2] {
        let cropped = framed(scale, Framing::Crop { top: 32 }).unwrap();
        assert!(cropped == painted(|_, y| ((y + 32) / 25) as u8));
        assert!(framed(scale, Framing::Fit).unwrap() == painted(|_, y| (y / 21) as u8));
    }
    let refusal = framed(1, Framing::Crop { top: 33 }).err().unwrap().to_string();
    assert_eq!(refusal, "it is 320x200, and can be cropped from row 32 at most, not 33");
}

#[test]
fn white_stars_are_dots_on_one_fill() {
    let sky = painted(|x, y| if x % 16 == 5 && y % 17 == 9 { 15 } else { 0 });
    assert!(reimport(&sky) <= 2 * 100 + 10);
}

#[test]
fn the_longest_diagonals_do_not_go_astray() {
    assert!(reimport(&painted(|x, y| if x == y || x + y == 162 { 0 } else { 15 })) < 30);
}

#[test]
fn dithering_and_noise_are_exact() {
    assert!(reimport(&painted(|x, y| if y < 40 { ((x + y) % 2) as u8 } else { 2 })) < 1500);
    let noise = |x: usize, y: usize| ((x * 7919 + y * 104_729).pow(2) % 1009 % 16) as u8;
    reimport(&painted(|x, y| if y < 30 { noise(x, y) } else { 15 }));
}

fn encode(kind: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 160, 168);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

fn first_pixel(file: &[u8]) -> (u8, Vec<String>) {
    let Imported { resource, approximations } = read(file).unwrap();
    (draw(&daventry_import::picture(&resource, None), Brushes::V2).visual[0], approximations)
}

#[test]
fn every_kind_of_png_is_read() {
    use {BitDepth::*, ColorType::*};
    let cases: [(_, _, &[u8], _); 6] = [
        (Grayscale, Eight, &[0x55], 8),
        (Grayscale, Sixteen, &[0xAA, 0xAA], 7),
        (GrayscaleAlpha, Eight, &[0, 0], 15),
        (Rgb, Eight, &[0xAA, 0x55, 0], 6),
        (Rgb, Sixteen, &[0, 0, 0, 0, 0xAA, 0xAA], 1),
        (Rgba, Eight, &[0xFF, 0xFF, 0x55, 0xFF], 14),
    ];
    for (kind, depth, pixel, colour) in cases {
        assert_eq!(
            first_pixel(&encode(kind, depth, &pixel.repeat(BITMAP_LENGTH))),
            (colour, vec![])
        );
    }
    assert_eq!(first_pixel(&encode(Grayscale, One, &[0; BITMAP_LENGTH / 8])), (0, vec![]));
}

#[test]
fn what_is_approximated_is_said() {
    let reddish = encode(ColorType::Rgba, BitDepth::Eight, &[180, 9, 0, 200].repeat(BITMAP_LENGTH));
    let (colour, notes) = first_pixel(&reddish);
    assert_eq!(colour, 4);
    assert!(notes[0].ends_with("#B40900 became #AA0000"), "{notes:?}");
    assert_eq!(notes[1], "26880 half-clear pixels became wholly clear or solid");

    let mut enlarged = vec![3; 4 * BITMAP_LENGTH];
    assert_eq!(first_pixel(&indexed(320, &enlarged)), (3, vec![]));
    enlarged[0] = 9;
    let lost = "1 wide pixel lost detail finer than AGI can show";
    assert_eq!(first_pixel(&indexed(320, &enlarged)), (3, vec![lost.into()]));
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let problem = |file: &[u8]| read(file).unwrap_err().to_string();
    assert!(problem(&indexed(320, &[0; 64_000])).starts_with("it is 320x200, and a picture must"));
    assert!(problem(b"\xFF\xD8\xFF\xE0").starts_with("it is a JPEG"));
    assert_eq!(problem(&indexed(160, &[0; BITMAP_LENGTH])[..110]), "the PNG is cut short");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_drawing_comes_back_exactly(
        data in prop::collection::vec(prop_oneof![3 => 0..168_u8, 1 => 0xF0..=0xFA_u8], 0..500),
    ) {
        reimport(&draw(&data, Brushes::V2));
    }
}

/// One picture in 200, or in `DAVENTRY_IMPORT_EVERY`. With `--nocapture` it prints the sizes.
#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
#[expect(clippy::disallowed_methods, reason = "real games are files")]
fn real_pictures_come_back_no_larger() {
    let corpus = PathBuf::from(std::env::var_os("DAVENTRY_CORPUS").expect("DAVENTRY_CORPUS"));
    let every = std::env::var("DAVENTRY_IMPORT_EVERY").map_or(200, |text| text.parse().unwrap());
    let games = corpus.join("games").read_dir().unwrap();
    let mut paths: Vec<_> = games.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut originals = Vec::new();
    for game in paths.iter().map(|path| daventry_host::open(path, None).unwrap()) {
        for number in game.readable(Kind::Picture) {
            if let Ok(Picture::Vector(data)) = game.picture(number) {
                let end =
                    data.iter().position(|&byte| byte == 0xFF).map_or(data.len(), |at| at + 1);
                originals.push((data[..end].to_vec(), game.profile.brushes));
            }
        }
    }
    let measure = |(data, brushes): &(Vec<u8>, _)| (data.len(), reimport(&draw(data, *brushes)));
    let sizes: Vec<_> = originals.iter().step_by(every).map(measure).collect();
    let (before, after) =
        sizes.iter().fold((0, 0), |sums, size| (sums.0 + size.0, sums.1 + size.1));
    let mut shares: Vec<_> = sizes.iter().map(|(before, after)| 100 * after / before).collect();
    shares.sort();
    let [median, ninth] = [5, 9].map(|tenths| shares[shares.len() * tenths / 10]);
    println!("{} pictures, {before} bytes became {after}", sizes.len());
    println!("median {median}% of the original's size, ninth decile {ninth}%");
    assert!(after <= before);
}
