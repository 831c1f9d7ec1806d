//! Finds where a line stops just short of another, and so lets a fill or a walker through.

use daventry_formats::picture::{BITMAP_LENGTH, HEIGHT, Point, WIDTH};

use super::shape::offset;

/// A pocket with fewer places than this is a nick in an outline, not somewhere to leak to.
const SMALLEST_AREA: usize = 8;
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const ROUND: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// From the loose end of a line to what it nearly meets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gap {
    pub from: Point,
    pub to: Point,
}

/// What spreads, and what stops it.
pub struct Flow {
    /// For each pixel.
    pub barrier: Vec<bool>,
    /// 1 for a fill, which goes four ways; more for a walker's feet, which go eight.
    pub width: usize,
    /// The first row that it can be in.
    pub top: usize,
}

pub fn index(point: Point) -> usize {
    usize::from(point.y) * WIDTH + usize::from(point.x)
}

pub fn point_at(index: usize) -> Point {
    Point { x: (index % WIDTH) as u8, y: (index / WIDTH) as u8 }
}

fn beside(at: usize, (across, down): (i32, i32)) -> Option<usize> {
    let (x, y) = ((at % WIDTH) as i32 + across, (at / WIDTH) as i32 + down);
    let is_inside = x >= 0 && x < WIDTH as i32 && y >= 0 && y < HEIGHT as i32;
    is_inside.then(|| y as usize * WIDTH + x as usize)
}

/// A gap, with the open pixels that would close it.
struct Bridge {
    gap: Gap,
    pixels: Vec<usize>,
}

impl Flow {
    fn ways(&self) -> &'static [(i32, i32)] {
        if self.width > 1 { &ROUND } else { &SIDES }
    }

    fn fits(&self, barrier: &[bool], at: usize) -> bool {
        at / WIDTH >= self.top
            && at % WIDTH + self.width <= WIDTH
            && !barrier[at..at + self.width].contains(&true)
    }

    /// Numbers the areas between barriers from 1, and gives the size of each.
    fn areas(&self, barrier: &[bool]) -> (Vec<usize>, Vec<usize>) {
        let mut open: Vec<bool> = (0..BITMAP_LENGTH).map(|at| self.fits(barrier, at)).collect();
        let (mut labels, mut sizes) = (vec![0; BITMAP_LENGTH], vec![0]);
        for seed in 0..BITMAP_LENGTH {
            if !std::mem::take(&mut open[seed]) {
                continue;
            }
            let (mut pending, mut size) = (vec![seed], 0);
            while let Some(at) = pending.pop() {
                labels[at] = sizes.len();
                size += 1;
                let next = self.ways().iter().filter_map(|&way| beside(at, way));
                pending.extend(next.filter(|&next| std::mem::take(&mut open[next])));
            }
            sizes.push(size);
        }
        (labels, sizes)
    }

    /// The way that a line was going, if it ends at this pixel.
    fn loose_end(&self, at: usize) -> Option<(i32, i32)> {
        let joins = |way: &(i32, i32)| beside(at, *way).is_some_and(|next| self.barrier[next]);
        let mut neighbours = ROUND.into_iter().filter(joins);
        match (neighbours.next()?, neighbours.next(), neighbours.next()) {
            ((x, y), None, _) => Some((-x, -y)),
            ((x, y), Some((u, v)), None) if (x - u).abs() + (y - v).abs() == 1 => Some((-x, -y)),
            _ => None,
        }
    }

    /// The nearest barrier or edge ahead of a loose end.
    fn bridge(
        &self,
        at: usize,
        heading: (i32, i32),
        nearest_first: &[(i32, i32)],
    ) -> Option<Bridge> {
        let mut ahead = nearest_first.iter().filter(|(x, y)| x * heading.0 + y * heading.1 > 0);
        ahead.find_map(|&(across, down)| {
            let end = beside(at, (across, down));
            if end.is_some_and(|end| !self.barrier[end] && end / WIDTH >= self.top) {
                return None;
            }
            let length = across.abs().max(down.abs());
            let part = |whole: i32, step: i32| (2 * whole * step + length).div_euclid(2 * length);
            let pixels = (1..length).map(|step| beside(at, (part(across, step), part(down, step))));
            let pixels: Vec<usize> = pixels.collect::<Option<_>>()?;
            let gap = Gap { from: point_at(at), to: point_at(end.or(pixels.last().copied())?) };
            pixels.iter().all(|&pixel| !self.barrier[pixel]).then_some(Bridge { gap, pixels })
        })
    }

    fn bridges(&self) -> Vec<Bridge> {
        let (far_across, far_down) = (3 + self.width as i32, 5_i32);
        let mut reach: Vec<(i32, i32)> = (-far_across..=far_across)
            .flat_map(|x| (-far_down..=far_down).map(move |y| (x, y)))
            .filter(|(x, y)| x.abs().max(y.abs()) > 1)
            .collect();
        reach.sort_by_key(|(x, y)| x * x + y * y);
        let ends = (0..BITMAP_LENGTH).filter(|&at| self.barrier[at]);
        ends.filter_map(|at| self.bridge(at, self.loose_end(at)?, &reach)).collect()
    }

    /// The gaps between areas that would otherwise be apart. With `seeds`, only those of their areas.
    pub fn gaps(&self, seeds: Option<&[Point]>) -> Vec<Gap> {
        let bridges = self.bridges();
        if bridges.is_empty() {
            return Vec::new();
        }
        // All are closed at once, so that an outline with two gaps shows both.
        let mut closed = self.barrier.clone();
        bridges.iter().flat_map(|bridge| &bridge.pixels).for_each(|&at| closed[at] = true);
        let (labels, sizes) = self.areas(&closed);
        let mut found: Vec<Gap> = Vec::new();
        for Bridge { gap, pixels } in bridges {
            let places = pixels.iter().flat_map(|&at| at.saturating_sub(self.width - 1)..=at);
            let places = places.filter(|&at| self.fits(&self.barrier, at));
            let round =
                places.flat_map(|at| self.ways().iter().filter_map(move |&it| beside(at, it)));
            let mut sides: Vec<usize> = round.map(|at| labels[at]).collect();
            sides.retain(|&side| sizes[side] >= SMALLEST_AREA);
            let is_wanted =
                seeds.is_none_or(|it| it.iter().any(|&seed| sides.contains(&labels[index(seed)])));
            let is_known = found.iter().any(|other| {
                let (across, down) = offset(other.to, gap.from);
                across.abs().max(down.abs()) <= 2
            });
            if is_wanted && !is_known && sides.iter().any(|&side| side != sides[0]) {
                found.push(gap);
            }
        }
        found
    }
}
