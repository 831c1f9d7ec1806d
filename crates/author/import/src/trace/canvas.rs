use super::Pixels;
use super::stroke::{Stroke, neighbours};

/// One screen, and the strokes chosen for it so far.
#[derive(Clone)]
pub(super) struct Canvas<'a> {
    pub(super) target: &'a Pixels,
    pub(super) blank: u8,
    /// Topmost first.
    pub(super) strokes: Vec<Stroke>,
    /// For each pixel, the stroke that has the last word on it.
    pub(super) top: Vec<Option<u32>>,
    /// What painting each pixel would gain: at first, its sides that face another colour.
    pub(super) gains: Vec<u8>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(target: &'a Pixels, blank: u8) -> Self {
        let borders = |at| neighbours(at).filter(|&next| target[next] != target[at]).count() as u8;
        let gains = (0..target.len()).map(borders).collect();
        Self { target, blank, strokes: Vec::new(), top: vec![None; target.len()], gains }
    }

    /// Blank strokes are drawn last of all, so they can hide under nothing.
    pub(super) fn allows(&self, at: usize, colour: u8) -> bool {
        self.target[at] == colour || (self.top[at].is_some() && colour != self.blank)
    }

    /// Adds a stroke beneath the others.
    pub(super) fn add(&mut self, stroke: Stroke, seals: bool) {
        for at in stroke.pixels() {
            if self.top[at].is_some() {
                continue;
            }
            self.top[at] = Some(self.strokes.len() as u32);
            self.gains[at] = 0;
            for next in neighbours(at).filter(|&next| seals && self.target[next] != stroke.colour) {
                self.gains[next] = self.gains[next].saturating_sub(1);
            }
        }
        self.strokes.push(stroke);
    }
}
