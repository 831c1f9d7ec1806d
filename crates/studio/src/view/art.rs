//! One cel's pixels, while they are being changed.

use daventry_formats::view::Cel;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Art {
    pub width: usize,
    pub height: usize,
    /// `None` is clear.
    pixels: Vec<Option<u8>>,
}

pub type Point = (i32, i32);

impl Art {
    pub fn of(cel: &Cel) -> Self {
        let pixels = cel.pixels.iter().map(|&it| (it != cel.transparent).then_some(it)).collect();
        Self { width: cel.width.into(), height: cel.height.into(), pixels }
    }

    pub fn clear(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![None; width * height] }
    }

    fn index(&self, (x, y): Point) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }

    pub fn at(&self, place: Point) -> Option<u8> {
        self.pixels[self.index(place)?]
    }

    pub fn uses(&self, colour: u8) -> bool {
        self.pixels.contains(&Some(colour))
    }

    pub fn line(&mut self, from: Point, to: Point, colour: Option<u8>) {
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        for step in 0..=length {
            let along = |from: i32, to: i32| {
                from + (2 * (to - from) * step + length).div_euclid(2 * length)
            };
            if let Some(at) = self.index((along(from.0, to.0), along(from.1, to.1))) {
                self.pixels[at] = colour;
            }
        }
    }

    pub fn fill(&mut self, seed: Point, colour: Option<u8>) {
        let (old, mut pending) = (self.at(seed), vec![seed]);
        while let Some((x, y)) = pending.pop().filter(|_| old != colour) {
            if let Some(at) = self.index((x, y)).filter(|&at| self.pixels[at] == old) {
                self.pixels[at] = colour;
                pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
    }

    /// A new cel, each pixel of which comes from the place that `source` names.
    fn remade(&self, width: usize, height: usize, source: impl Fn(Point) -> Point) -> Self {
        let places = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|place| self.at(source(place))).collect() }
    }

    /// The left end of the baseline stays where it is, as it does in the game.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        self.remade(width, height, |(x, y)| (x, y + self.height as i32 - height as i32))
    }

    pub fn shifted(&self, (across, down): Point) -> Self {
        self.remade(self.width, self.height, |(x, y)| (x - across, y - down))
    }

    pub fn flipped(&self) -> Self {
        self.remade(self.width, self.height, |(x, y)| (self.width as i32 - 1 - x, y))
    }

    /// As a `.view` file has them.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let digit = |pixel: &Option<u8>| {
            pixel.and_then(|it| char::from_digit(it.into(), 16)).unwrap_or('.')
        };
        self.pixels.chunks(self.width.max(1)).map(move |row| row.iter().map(digit).collect())
    }
}
