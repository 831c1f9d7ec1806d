//! Finds the strokes that no fill needs as a wall. Drawn after the fills, they leave no pockets
//! between them that would each take a fill of their own.

use super::canvas::Canvas;
use super::stroke::neighbours;

pub(super) struct Lifting {
    /// For each stroke, whether it is no wall.
    pub(super) lifted: Vec<bool>,
    /// The pixels that would still take a whole fill each.
    pub(super) specks: Vec<usize>,
}

/// Blank strokes are always tried, and the others if `details_last`.
pub(super) fn lift(canvas: &Canvas<'_>, details_last: bool) -> Lifting {
    let mut walls = vec![0_u32; canvas.target.len()];
    canvas.strokes.iter().flat_map(|stroke| stroke.pixels()).for_each(|at| walls[at] += 1);
    let mut areas = Areas::new(canvas);
    areas.open((0..walls.len()).filter(|&at| walls[at] == 0), &walls);
    let mut lifted = Vec::new();
    for stroke in &canvas.strokes {
        let stays_hidden = |at: usize| {
            [stroke.colour, canvas.blank].contains(&canvas.target[at])
                || canvas.top[at].is_some_and(|top| lifted[top as usize])
        };
        let mut lifts =
            stroke.colour == canvas.blank || (details_last && stroke.pixels().all(stays_hidden));
        if lifts {
            stroke.pixels().for_each(|at| walls[at] -= 1);
            lifts = areas.open(stroke.pixels().filter(|&at| walls[at] == 0), &walls);
            stroke.pixels().for_each(|at| walls[at] += u32::from(!lifts));
        }
        lifted.push(lifts);
    }
    let is_speck = |&at: &usize| {
        let unpainted = canvas.top[at].is_none() && canvas.target[at] != canvas.blank;
        unpainted && areas.0[areas.root(at)].unpainted == 1
    };
    Lifting { lifted, specks: (0..walls.len()).filter(is_speck).collect() }
}

#[derive(Clone, Copy)]
struct Area {
    parent: usize,
    size: u32,
    /// How many of its pixels no stroke paints, and what they must be filled with.
    unpainted: u32,
    colour: Option<u8>,
}

/// What each fill would spread over, as disjoint sets of pixels.
struct Areas(Vec<Area>);

impl Areas {
    fn new(canvas: &Canvas<'_>) -> Self {
        let alone = |at: usize| {
            let colour = canvas.top[at].is_none().then_some(canvas.target[at]);
            Area { parent: at, size: 1, unpainted: colour.is_some().into(), colour }
        };
        Self((0..canvas.target.len()).map(alone).collect())
    }

    fn root(&self, mut at: usize) -> usize {
        while self.0[at].parent != at {
            at = self.0[at].parent;
        }
        at
    }

    /// Lets fills into these pixels, unless two colours would then meet.
    fn open(&mut self, pixels: impl Iterator<Item = usize>, walls: &[u32]) -> bool {
        let mut undo = Vec::new();
        for at in pixels {
            for next in neighbours(at).filter(|&next| walls[next] == 0) {
                let mut roots = [self.root(at), self.root(next)];
                roots.sort_by_key(|&root| self.0[root].size);
                let [small, large] = roots.map(|root| self.0[root]);
                if small.colour.zip(large.colour).is_some_and(|(one, other)| one != other) {
                    undo.into_iter().rev().for_each(|area: Area| self.0[area.parent] = area);
                    return false;
                }
                if small.parent != large.parent {
                    undo.extend([small, large]);
                    self.0[small.parent].parent = large.parent;
                    self.0[large.parent] = Area {
                        size: small.size + large.size,
                        unpainted: small.unpainted + large.unpainted,
                        colour: small.colour.or(large.colour),
                        ..large
                    };
                }
            }
        }
        true
    }
}
