//! Telling what each pixel of a frame belongs to.
//!
//! A machine keeps no such record, as it would slow every cycle and swell every save. So the frame
//! is compared with the scene, and what differs is looked for in the font.

use std::sync::Arc;

use daventry_formats::picture::WIDTH;
use daventry_graphics::font::Glyph;
use daventry_graphics::{Rect, Screens};
use daventry_loader::Game;

use crate::screen::{Drawing, SCREEN, Scene, cells};
use crate::state::{Purpose, Wait};
use crate::text::{COLUMNS, ROWS};
use crate::{Frame, Machine};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Picture,
    /// A sprite, or something added to the picture.
    Cel,
    /// A window's frame and its blank paper.
    Window,
    Text,
}

/// A colour that one of AGI's pixels has in the scene, and what gave it that.
type Origin = (u8, Source);
/// A bit for each text cell.
type Cells = [u64; ROWS as usize];

/// The source of each of the screen's wide pixels.
#[derive(Default)]
pub(super) struct Sources {
    sources: Vec<Source>,
    /// The drawings that `scenery` was worked out from.
    drawings: Option<Arc<Vec<Drawing>>>,
    scenery: Vec<Origin>,
    /// The scenery with the sprites on it.
    scene: Vec<Origin>,
}

impl Sources {
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Source]> {
        self.sources.chunks_exact(WIDTH)
    }

    pub(super) fn row(&self, y: usize) -> &[Source] {
        &self.sources[y * WIDTH..][..WIDTH]
    }

    pub(super) fn trace(&mut self, machine: &Machine, frame: &Frame) {
        let screen = &machine.state.screen;
        self.sources.clear();
        let source = if screen.text_mode { Source::Text } else { Source::Picture };
        self.sources.resize(WIDTH * Frame::HEIGHT, source);
        if screen.text_mode {
            return;
        }
        // Until `show.pic`, the display has the picture before.
        if screen.picture_shown || self.drawings.is_none() {
            self.follow(&screen.scene, machine.game());
        }
        let differing = self.compare(frame, screen.picture_top() as usize);
        if let Some(Wait::Message { purpose: Purpose::ShowObj { area }, .. }) = machine.state.wait {
            let top = screen.picture_top() as usize;
            for (x, y) in places(screen.on_screen(area)) {
                if frame.pixels[y * Frame::WIDTH + 2 * x] != self.scene[(y - top) * WIDTH + x].0 {
                    self.sources[y * WIDTH + x] = Source::Cel;
                }
            }
        }
        let window = machine.state.console.window.unwrap_or_default();
        places(window).for_each(|(x, y)| self.sources[y * WIDTH + x] = Source::Window);
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            let cell = cells(row, column, 1, 1);
            let may_be = differing[usize::from(row)] >> column & 1 != 0 || cell.overlaps(window);
            if may_be && is_written(machine, frame, cell) {
                (places(cell).filter(|&(x, y)| !screen.canvas.is_live(x, y)))
                    .for_each(|(x, y)| self.sources[y * WIDTH + x] = Source::Text);
            }
        }
    }

    fn follow(&mut self, scene: &Scene, game: &Game) {
        if !self.drawings.as_ref().is_some_and(|drawings| Arc::ptr_eq(drawings, &scene.drawings)) {
            self.drawings = Some(Arc::clone(&scene.drawings));
            self.scenery = origins(scene, game);
        }
        self.scene.clone_from(&self.scenery);
        for (index, drawn) in scene.sprites.iter().enumerate() {
            (scene.visible_pixels(drawn.placed, &scene.sprites[..index], game))
                .for_each(|(x, y, colour)| self.scene[y * WIDTH + x] = (colour, Source::Cel));
        }
    }

    /// Takes the scene's sources where the frame agrees with it. Gives the cells that differ.
    fn compare(&mut self, frame: &Frame, top: usize) -> Cells {
        let mut differing = [u64::MAX; ROWS as usize];
        let rows =
            self.sources.chunks_exact_mut(WIDTH).zip(frame.pixels.chunks_exact(Frame::WIDTH));
        let rows = rows.enumerate().skip(top).zip(self.scene.chunks_exact(WIDTH));
        for ((y, (sources, pixels)), origins) in rows {
            let mut cells = if y % 8 == 0 { 0 } else { differing[y / 8] };
            for (x, (pair, &(colour, source))) in
                pixels.as_chunks().0.iter().zip(origins).enumerate()
            {
                if *pair == [colour; 2] {
                    sources[x] = source;
                } else {
                    cells |= 1 << (x / 4);
                }
            }
            differing[y / 8] = cells;
        }
        differing
    }
}

fn places(area: Rect) -> impl Iterator<Item = (usize, usize)> {
    let Rect { left, top, right, bottom } = area.intersection(SCREEN);
    (top..bottom).flat_map(move |y| (left..right).map(move |x| (x as usize, y as usize)))
}

/// Draws the scenery again, noting where cels were added.
fn origins(scene: &Scene, game: &Game) -> Vec<Origin> {
    let mut screens = Screens::clone(&scene.foundation());
    let mut origins: Vec<_> = screens.visual.iter().map(|&at| (at, Source::Picture)).collect();
    for &drawing in scene.drawings.iter() {
        if let Drawing::Cel { placed, .. } = drawing {
            let pixels = placed.sprite(game).into_iter().flat_map(|sprite| sprite.opaque_pixels());
            (pixels.filter(|&(x, y, _)| screens.depth_at(x, y) <= placed.priority))
                .for_each(|(x, y, colour)| origins[y * WIDTH + x] = (colour, Source::Cel));
            drawing.draw(&mut screens, game);
        } else {
            drawing.draw(&mut screens, game);
            (origins.iter_mut().zip(&screens.visual).filter(|(origin, now)| origin.0 != **now))
                .for_each(|(origin, &now)| *origin = (now, Source::Picture));
        }
    }
    origins
}

/// Whether a cell holds a glyph, or some of one: nothing else has pixels as narrow.
fn is_written(machine: &Machine, frame: &Frame, cell: Rect) -> bool {
    let (left, top) = (cell.left as usize, cell.top as usize);
    let rows: [&[u8]; 8] =
        std::array::from_fn(|y| &frame.pixels[(top + y) * Frame::WIDTH + 2 * left..][..8]);
    let pixels = || rows.iter().flat_map(|row| row.iter().copied());
    let first = rows[0][0];
    let Some(second) = pixels().find(|&colour| colour != first) else { return false };
    if rows.iter().any(|row| row.as_chunks().0.iter().any(|[left, right]| left != right)) {
        return true;
    }
    let shape_of = |ink: u8| -> Glyph {
        rows.map(|row| row.iter().rfold(0, |bits, &colour| bits << 1 | u8::from(colour == ink)))
    };
    let shapes = [first, second].map(shape_of);
    // Over the picture, either the ink or the paper is black.
    (first == 0 || second == 0)
        && pixels().all(|colour| colour == first || colour == second)
        && (0..=255).any(|byte| shapes.contains(&machine.prepared.font.glyph(byte)))
}
