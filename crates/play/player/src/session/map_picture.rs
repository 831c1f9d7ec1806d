//! The map, drawn round one room. Games wrap and fold, so only a neighbourhood can lie flat.

use std::collections::VecDeque;

use daventry_analysis::{Analysis, Edge};
use daventry_engine::Frame;
use daventry_graphics::Rgb;

use super::map::RoomMap;
use crate::Picture;
use crate::picture::OPAQUE;

/// How many rooms are shown on each side of the middle one.
const REACH: i32 = 2;
/// In pixels of the screen.
const CELL: (i32, i32) = (64, 40);
const THUMBNAIL: (i32, i32) = (52, 30);
const PAPER: Rgb = [0x18, 0x18, 0x20];
const WAY: Rgb = [0xAA, 0xAA, 0xAA];
const UNTRIED: Rgb = [0xFF, 0xFF, 0x55];
const CHOSEN: Rgb = [0xFF, 0xFF, 0xFF];
const HERE: Rgb = [0x55, 0xFF, 0x55];

impl RoomMap {
    pub(super) fn paint(&self, analysis: &Analysis, middle: u8, here: u8, picture: &mut Picture) {
        picture.tint(0..Frame::WIDTH as i32, 0..Frame::HEIGHT as i32, PAPER, OPAQUE);
        let map = self.map.with_ways_back();
        let (mut placed, mut pending) = (vec![(0, 0)], VecDeque::from([(middle, (0, 0))]));
        while let Some((number, cell)) = pending.pop_front() {
            for passage in map.rooms.get(&number).into_iter().flat_map(|it| &it.passages) {
                let Some(edge) = passage.edge else { continue };
                paint_way(picture, cell, edge, WAY, 1);
                let next = (cell.0 + edge.step().0, cell.1 + edge.step().1);
                if next.0.abs().max(next.1.abs()) <= REACH && !placed.contains(&next) {
                    placed.push(next);
                    pending.push_back((passage.to, next));
                }
            }
            for edge in map.untried(analysis, number) {
                paint_way(picture, cell, edge, UNTRIED, 3);
            }
            let frame =
                if number == here { Some(HERE) } else { (cell == (0, 0)).then_some(CHOSEN) };
            self.paint_room(picture, number, centre(cell), frame);
        }
    }

    fn paint_room(
        &self,
        picture: &mut Picture,
        number: u8,
        (x, y): (i32, i32),
        frame: Option<Rgb>,
    ) {
        let (width, height) = THUMBNAIL;
        let (left, top) = (x - width / 2, y - height / 2);
        if let Some(colour) = frame {
            picture.tint(left - 2..left + width + 2, top - 2..top + height + 2, colour, OPAQUE);
        }
        if let Some(thumbnail) = self.thumbnails.get(&number).filter(|it| it.height() > 0) {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let column = x as usize * thumbnail.width / width as usize;
                let row = y as usize * thumbnail.height() / height as usize;
                let [red, green, blue, _] = thumbnail.pixels[row * thumbnail.width + column];
                picture.tint(
                    left + x..left + x + 1,
                    top + y..top + y + 1,
                    [red, green, blue],
                    OPAQUE,
                );
            }
        }
        let label = number.to_string();
        picture.tint(left..left + 8 * label.len() as i32 + 1, top..top + 9, PAPER, OPAQUE);
        picture.write(left, top + 1, &label, CHOSEN, OPAQUE);
    }
}

fn centre((column, row): (i32, i32)) -> (i32, i32) {
    (Frame::WIDTH as i32 / 2 + column * CELL.0, Frame::HEIGHT as i32 / 2 + row * CELL.1)
}

/// From a thumbnail to the border of its cell, so many pixels to each side.
fn paint_way(picture: &mut Picture, cell: (i32, i32), edge: Edge, colour: Rgb, breadth: i32) {
    let span = |middle: i32, step: i32, inner: i32, outer: i32| match step {
        0 => middle - breadth..middle + breadth,
        1 => middle + inner / 2..middle + outer / 2,
        _ => middle - outer / 2..middle - inner / 2,
    };
    let ((x, y), (dx, dy)) = (centre(cell), edge.step());
    picture.tint(
        span(x, dx, THUMBNAIL.0, CELL.0),
        span(y, dy, THUMBNAIL.1, CELL.1),
        colour,
        OPAQUE,
    );
}
