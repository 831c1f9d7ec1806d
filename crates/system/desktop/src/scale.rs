//! From the game's screen to a window of any size.
//!
//! Each pixel of the game covers exactly its share of the window. Where an edge falls inside one of
//! the window's pixels, that pixel alone mixes the two colours. So nothing is blurred, and no row or
//! column looks fatter than the next.

use std::ops::Range;

use daventry_engine::Frame;
use daventry_player::Picture;

/// The whole of a window's pixel, as a share.
const WHOLE: usize = 256;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) x: Range<usize>,
    pub(crate) y: Range<usize>,
}

impl Area {
    pub(crate) fn of(picture: &Picture) -> Self {
        Self { x: 0..picture.width, y: 0..picture.height() }
    }
}

pub(crate) fn colour_of([red, green, blue, _]: [u8; 4]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// What one row or column of the window shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Tap {
    first: usize,
    /// The same as `first`, unless an edge falls here.
    second: usize,
    second_share: usize,
}

#[derive(Debug)]
struct Axis {
    margin: usize,
    taps: Vec<Tap>,
}

impl Axis {
    fn new(source: usize, length: usize, window: usize) -> Self {
        let tap = |at: usize| {
            let first = at * source / length;
            let overhang = ((at + 1) * source).saturating_sub((first + 1) * length).min(source);
            let second = (first + usize::from(overhang > 0)).min(source - 1);
            Tap { first, second, second_share: overhang * WHOLE / source }
        };
        Self { margin: (window - length) / 2, taps: (0..length).map(tap).collect() }
    }

    /// The taps that show any of these pixels of the game.
    fn showing(&self, source: &Range<usize>) -> Range<usize> {
        self.taps.partition_point(|tap| tap.second < source.start)
            ..self.taps.partition_point(|tap| tap.first < source.end)
    }

    fn in_window(&self, taps: &Range<usize>) -> Range<usize> {
        taps.start + self.margin..taps.end + self.margin
    }

    /// Which of so many equal parts lies at a place in the window.
    fn part_at(&self, position: f64, parts: usize) -> u16 {
        let at = (position as usize).saturating_sub(self.margin).min(self.taps.len() - 1);
        (at * parts / self.taps.len()) as u16
    }
}

/// The game's screen, as large as fits and in the middle.
#[derive(Debug)]
pub(crate) struct Scaler {
    stride: usize,
    columns: Axis,
    rows: Axis,
}

impl Scaler {
    /// The picture has `width` by `height` pixels at the top left of a window that is `stride` wide.
    /// None of these is empty. `shape` is any width and height in the wanted proportion.
    pub(crate) fn new(
        picture: &Picture,
        stride: usize,
        (width, height): (usize, usize),
        shape: (usize, usize),
    ) -> Self {
        let across = (height * shape.0 / shape.1).clamp(1, width);
        let down = (width * shape.1 / shape.0).clamp(1, height);
        let (columns, rows) =
            (Axis::new(picture.width, across, width), Axis::new(picture.height(), down, height));
        Self { stride, columns, rows }
    }

    /// The pixel of the 320x200 screen that is nearest to a place in the window.
    pub(crate) fn locate(&self, x: f64, y: f64) -> (u16, u16) {
        (self.columns.part_at(x, Frame::WIDTH), self.rows.part_at(y, Frame::HEIGHT))
    }

    /// Paints an area of the game's screen, and gives the area of the window that it took.
    pub(crate) fn paint(&self, picture: &Picture, area: &Area, window: &mut [u32]) -> Area {
        let (columns, rows) = (self.columns.showing(&area.x), self.rows.showing(&area.y));
        let painted = Area { x: self.columns.in_window(&columns), y: self.rows.in_window(&rows) };
        let mut above = None;
        for (y, row) in painted.y.clone().zip(&self.rows.taps[rows]) {
            let span = y * self.stride + painted.x.start..y * self.stride + painted.x.end;
            if above.replace(row) == Some(row) {
                window.copy_within(span.start - self.stride..span.end - self.stride, span.start);
                continue;
            }
            for (pixel, column) in window[span].iter_mut().zip(&self.columns.taps[columns.clone()])
            {
                let at = |x: usize, y: usize| colour_of(picture.pixels[y * picture.width + x]);
                let across =
                    |y| mix(at(column.first, y), at(column.second, y), column.second_share);
                *pixel = mix(across(row.first), across(row.second), row.second_share);
            }
        }
        painted
    }
}

/// Mixes light, which is near the square of a level, so that a bright line keeps its weight.
fn mix(first: u32, second: u32, second_share: usize) -> u32 {
    if first == second {
        return first;
    }
    let share = second_share as f32 / WHOLE as f32;
    let channel = |shift: u32| {
        let light = |colour: u32| f32::from((colour >> shift) as u8).powi(2);
        ((light(first) * (1.0 - share) + light(second) * share).sqrt() + 0.5) as u32 * (1 << shift)
    };
    channel(16) | channel(8) | channel(0)
}

/// Boxes round all that differs between two pictures of one size, one for each run of changed rows.
pub(crate) fn changes(old: &Picture, new: &Picture) -> Vec<Area> {
    let width = new.width;
    let mut areas: Vec<Area> = Vec::new();
    for (y, (old, new)) in old.pixels.chunks(width).zip(new.pixels.chunks(width)).enumerate() {
        if old == new {
            continue;
        }
        let mut changed = (0..width).filter(|&x| old[x] != new[x]);
        let left = changed.next().unwrap_or(0);
        let right = changed.next_back().unwrap_or(left) + 1;
        match areas.last_mut() {
            Some(area) if area.y.end == y => {
                *area = Area {
                    x: area.x.start.min(left)..area.x.end.max(right),
                    y: area.y.start..y + 1,
                };
            }
            _ => areas.push(Area { x: left..right, y: y..y + 1 }),
        }
    }
    areas
}

#[cfg(test)]
mod tests {
    use daventry_graphics::Palette;

    use super::*;

    const WIDTH: usize = Frame::WIDTH;
    const HEIGHT: usize = Frame::HEIGHT;
    const SIZES: [(usize, usize); 7] =
        [(960, 720), (1001, 700), (333, 999), (1920, 1080), (320, 240), (100, 50), (1, 1)];

    fn pattern() -> Vec<u8> {
        (0..WIDTH * HEIGHT).map(|at| (at * at / 7 % 16) as u8).collect()
    }

    fn picture(pixels: &[u8]) -> Picture {
        let colours = Palette::default().0.map(|[red, green, blue]| [red, green, blue, 255]);
        Picture {
            width: WIDTH,
            pixels: pixels.iter().map(|&it| colours[usize::from(it)]).collect(),
        }
    }

    fn painted(pixels: &[u8], size: (usize, usize)) -> Vec<u32> {
        let mut window = vec![0; size.0 * size.1];
        let picture = picture(pixels);
        Scaler::new(&picture, size.0, size, (4, 3)).paint(
            &picture,
            &Area::of(&picture),
            &mut window,
        );
        window
    }

    #[test]
    fn whole_multiples_have_only_the_exact_colours() {
        let (pixels, palette) = (pattern(), Palette::default());
        for (at, shown) in painted(&pixels, (1600, 1200)).into_iter().enumerate() {
            let index = pixels[at / 1600 / 6 * WIDTH + at % 1600 / 5];
            assert_eq!(shown.to_be_bytes()[1..], palette.0[usize::from(index)]);
        }
    }

    #[test]
    fn every_row_gives_the_same_light_and_has_a_pure_middle() {
        for y in 0..10 {
            let mut pixels = vec![0; WIDTH * HEIGHT];
            pixels[y * WIDTH..][..WIDTH].fill(15);
            let column = painted(&pixels, (960, 720)).into_iter().step_by(960);
            let lights: Vec<_> =
                column.map(|pixel| (f64::from(pixel as u8) / 255.0).powi(2)).collect();
            assert!((lights.iter().sum::<f64>() - 3.6).abs() < 0.02, "row {y}");
            assert!(lights.iter().filter(|&&light| light > 0.0 && light < 1.0).count() <= 2);
        }
    }

    #[test]
    fn painting_the_changes_is_as_good_as_painting_everything() {
        let (old, mut new) = (pattern(), pattern());
        for at in [0, 319, 5 * WIDTH + 77, 6 * WIDTH + 71, 101 * WIDTH + 3, WIDTH * HEIGHT - 1] {
            new[at] ^= 9;
        }
        let (changed, after) = (changes(&picture(&old), &picture(&new)), picture(&new));
        assert_eq!(changed[1], Area { x: 71..78, y: 5..7 });
        for size in SIZES {
            let mut window = painted(&old, size);
            for area in &changed {
                Scaler::new(&after, size.0, size, (4, 3)).paint(&after, area, &mut window);
            }
            assert!(window == painted(&new, size), "{size:?}");
        }
    }

    #[test]
    fn the_pointer_is_found_inside_the_margins() {
        let scaler = Scaler::new(&picture(&pattern()), 1920, (1920, 1080), (4, 3));
        assert_eq!(scaler.locate(960.0, 540.0), (160, 100));
        assert_eq!(scaler.locate(245.0, 6.0), (1, 1));
        assert_eq!(
            [scaler.locate(-5.0, -5.0), scaler.locate(1900.0, 2000.0)],
            [(0, 0), (319, 199)]
        );
    }
}
