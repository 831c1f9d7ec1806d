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

    pub fn index(&self, (x, y): Point) -> Option<usize> {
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

    /// Paints the shape between two corners, which `holds` tells by a pixel's place in it, from -1
    /// to 1 each way.
    fn shape(
        &mut self,
        from: Point,
        to: Point,
        colour: Option<u8>,
        is_solid: bool,
        holds: fn(f32, f32) -> bool,
    ) {
        let share = |place: i32, from: i32, to: i32| {
            (2 * place - from - to) as f32 / ((to - from).abs() + 1) as f32
        };
        let is_in = |(x, y): Point| holds(share(x, from.0, to.0), share(y, from.1, to.1));
        for (at, pixel) in self.pixels.iter_mut().enumerate() {
            let (x, y) = ((at % self.width) as i32, (at / self.width) as i32);
            let is_deep = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_in);
            if is_in((x, y)) && (is_solid || !is_deep) {
                *pixel = colour;
            }
        }
    }

    pub fn rectangle(&mut self, from: Point, to: Point, colour: Option<u8>, is_solid: bool) {
        self.shape(from, to, colour, is_solid, |x, y| x.abs() < 1.0 && y.abs() < 1.0);
    }

    pub fn oval(&mut self, from: Point, to: Point, colour: Option<u8>, is_solid: bool) {
        self.shape(from, to, colour, is_solid, |x, y| x.hypot(y) <= 1.0);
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

    pub fn upside_down(&self) -> Self {
        self.remade(self.width, self.height, |(x, y)| (x, self.height as i32 - 1 - y))
    }

    pub fn cropped(&self, (left, top): Point, width: usize, height: usize) -> Self {
        self.remade(width, height, |(x, y)| (x + left, y + top))
    }

    /// With another's pixels over it, where those are not clear.
    pub fn overlaid(&self, other: &Self, (left, top): Point) -> Self {
        let over = other.cropped((-left, -top), self.width, self.height).pixels;
        let pixels = over.into_iter().zip(&self.pixels).map(|(over, &under)| over.or(under));
        Self { pixels: pixels.collect(), ..*self }
    }

    /// As a `.view` file has them.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let digit = |pixel: &Option<u8>| {
            pixel.and_then(|it| char::from_digit(it.into(), 16)).unwrap_or('.')
        };
        self.pixels.chunks(self.width.max(1)).map(move |row| row.iter().map(digit).collect())
    }
}
