//! Writes the commands: walls, fills, details and last the blank strokes.

use daventry_formats::picture::{self, Brushes, opcode};
use daventry_graphics::{Painter, Screens};

use super::Plane;
use super::canvas::Canvas;
use super::stroke::{Stroke, point};

/// Any colour but the blank one makes a wall.
const SCAFFOLD: u8 = 0;

/// Strokes past the end of `lifted` are walls.
pub(super) fn emit(plane: Plane, canvas: &Canvas<'_>, lifted: &[bool]) -> Vec<u8> {
    let group = |is_blank: bool, is_lifted: bool| {
        (0..canvas.strokes.len()).filter(move |&number| {
            (canvas.strokes[number].colour == canvas.blank) == is_blank
                && (lifted.get(number) == Some(&true)) == is_lifted
        })
    };
    let mut writer = Writer::new(plane);
    writer.strokes(SCAFFOLD, canvas, group(true, false));
    writer.layers(canvas, group(false, false).collect());
    writer.fills(canvas);
    writer.layers(canvas, group(false, true).collect());
    writer.strokes(canvas.blank, canvas, group(true, false).chain(group(true, true)));
    writer.data
}

struct Writer {
    plane: Plane,
    data: Vec<u8>,
    colour: Option<u8>,
}

impl Writer {
    fn new(plane: Plane) -> Self {
        Self { plane, data: Vec::new(), colour: None }
    }

    fn choose(&mut self, colour: u8) {
        if self.colour.replace(colour) != Some(colour) {
            let code = if self.plane == Plane::Visual { opcode::COLOUR } else { opcode::PRIORITY };
            self.data.extend([code, colour]);
        }
    }

    fn strokes(&mut self, colour: u8, canvas: &Canvas<'_>, numbers: impl Iterator<Item = usize>) {
        let (mut dots, lines): (Vec<&Stroke>, Vec<_>) =
            numbers.map(|number| &canvas.strokes[number]).partition(|stroke| stroke.is_dot());
        for line in lines {
            self.choose(colour);
            line.write(&mut self.data);
        }
        if !dots.is_empty() {
            dots.sort_by_key(|dot| dot.points[0]);
            self.choose(colour);
            self.data.push(opcode::PLOT);
            self.data
                .extend(dots.iter().flat_map(|dot| [dot.points[0].0 as u8, dot.points[0].1 as u8]));
        }
    }

    /// Writes each stroke before those that hide it, with few changes of colour.
    fn layers(&mut self, canvas: &Canvas<'_>, mut waiting: Vec<usize>) {
        let hiders = |number: usize| {
            let stroke = &canvas.strokes[number];
            let overdrawn = stroke.pixels().filter(|&at| canvas.target[at] != stroke.colour);
            overdrawn.filter_map(|at| canvas.top[at]).map(|top| top as usize)
        };
        let mut beneath = vec![0_u32; canvas.strokes.len()];
        waiting.iter().flat_map(|&number| hiders(number)).for_each(|top| beneath[top] += 1);
        while !waiting.is_empty() {
            let mut ready = [0; 16];
            for &number in waiting.iter().filter(|&&number| beneath[number] == 0) {
                ready[usize::from(canvas.strokes[number].colour)] += 1;
            }
            let colour = (0..16).max_by_key(|&colour| ready[usize::from(colour)]).unwrap_or(0);
            let is_next = |&mut number: &mut usize| {
                beneath[number] == 0 && canvas.strokes[number].colour == colour
            };
            let layer: Vec<_> = waiting.extract_if(.., is_next).collect();
            layer.iter().flat_map(|&number| hiders(number)).for_each(|top| beneath[top] -= 1);
            self.strokes(colour, canvas, layer.into_iter());
        }
    }

    /// Draws what is written so far, and fills each pixel that is still missing.
    fn fills(&mut self, canvas: &Canvas<'_>) {
        let (mut painter, mut screens) = (Painter::new(Brushes::V2), Screens::default());
        let mut draw = |data: &[u8], screens: &mut Screens| {
            picture::commands(data).for_each(|command| painter.apply(command, screens));
        };
        draw(&self.data, &mut screens);
        let mut unpainted: Vec<_> =
            (0..canvas.top.len()).filter(|&at| canvas.top[at].is_none()).collect();
        unpainted.sort_by_key(|&at| (Some(canvas.target[at]) != self.colour, canvas.target[at]));
        let mut filling = None;
        for at in unpainted {
            let (colour, (x, y)) = (canvas.target[at], point(at));
            if self.plane.of(&screens)[at] == colour {
                continue;
            }
            if filling.replace(colour) != Some(colour) {
                let start = self.data.len();
                self.choose(colour);
                draw(&self.data[start..], &mut screens);
                self.data.push(opcode::FILL);
            }
            self.data.extend([x as u8, y as u8]);
            draw(&[opcode::FILL, x as u8, y as u8], &mut screens);
        }
    }
}
