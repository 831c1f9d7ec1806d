//! An `.agipic` file: a picture's commands as JSON, or in older projects its bytes.

use daventry_formats::picture::{Pen, opcode};
use daventry_logic::Diagnostic;
use serde::Deserialize;

use super::json;
use crate::files::ProjectFiles;

#[derive(Deserialize)]
struct Document {
    commands: Vec<Command>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
enum Command {
    SetPictureColor { color_number: u8 },
    DisablePictureDraw,
    SetPriorityColor { color_number: u8 },
    DisablePriorityDraw,
    DrawYCorner { start_position: Point, steps: Vec<Corner> },
    DrawXCorner { start_position: Point, steps: Vec<Corner> },
    AbsoluteLine { points: Vec<Point> },
    RelativeLine { start_position: Point, relative_points: Vec<Step> },
    Fill { start_positions: Vec<Point> },
    ChangePen { settings: Brush },
    PlotWithPen { points: Vec<Dab> },
}

#[derive(Deserialize)]
struct Point {
    x: u8,
    y: u8,
}

#[derive(Deserialize)]
struct Corner {
    position: u8,
}

#[derive(Deserialize)]
struct Step {
    x: i8,
    y: i8,
}

#[derive(Deserialize)]
struct Brush {
    splatter: bool,
    shape: Shape,
    size: u8,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Circle,
    Rectangle,
}

#[derive(Deserialize)]
struct Dab {
    texture: Option<u8>,
    position: Point,
}

pub(super) fn read(files: &ProjectFiles, path: &str) -> Result<Vec<u8>, Diagnostic> {
    let file = files.bytes(path)?;
    // No text ends with this byte.
    if file.last() == Some(&opcode::END) {
        return Ok(file.into());
    }
    let Document { commands } = json(&files.source(path)?)?;
    let mut data = Vec::new();
    for (number, command) in (1..).zip(&commands) {
        let failed = |why| files.error(path, format!("command {number}: {why}"));
        data.extend(bytes(command).map_err(failed)?);
    }
    data.push(opcode::END);
    Ok(data)
}

fn bytes(command: &Command) -> Result<Vec<u8>, &'static str> {
    let pairs = |points: &[Point]| points.iter().flat_map(|it| [it.x, it.y]).collect();
    let corners = |start: &Point, steps: &[Corner]| {
        [start.x, start.y].into_iter().chain(steps.iter().map(|it| it.position)).collect()
    };
    let (code, operands): (_, Vec<u8>) = match command {
        Command::SetPictureColor { color_number } => {
            return Ok(vec![opcode::COLOUR, *color_number]);
        }
        Command::SetPriorityColor { color_number } => {
            return Ok(vec![opcode::PRIORITY, *color_number]);
        }
        Command::DisablePictureDraw => (opcode::COLOUR_OFF, Vec::new()),
        Command::DisablePriorityDraw => (opcode::PRIORITY_OFF, Vec::new()),
        Command::DrawYCorner { start_position, steps } => {
            (opcode::CORNERS_Y, corners(start_position, steps))
        }
        Command::DrawXCorner { start_position, steps } => {
            (opcode::CORNERS_X, corners(start_position, steps))
        }
        Command::AbsoluteLine { points } => (opcode::LINES, pairs(points)),
        Command::Fill { start_positions } => (opcode::FILL, pairs(start_positions)),
        Command::RelativeLine { start_position: start, relative_points } => {
            let steps = relative_points.iter().map(|it| Ok(nibble(it.x)? << 4 | nibble(it.y)?));
            let operands = [Ok(start.x), Ok(start.y)].into_iter().chain(steps);
            (opcode::STEPS, operands.collect::<Result<_, &str>>()?)
        }
        Command::ChangePen { settings: Brush { splatter, shape, size: size @ 0..=7 } } => {
            let square = if *shape == Shape::Rectangle { Pen::SQUARE } else { 0 };
            (opcode::PEN, vec![size | square | if *splatter { Pen::SPRAY } else { 0 }])
        }
        Command::ChangePen { .. } => return Err("a pen's size is from 0 to 7"),
        Command::PlotWithPen { points } => {
            let dab = |it: &Dab| it.texture.into_iter().chain([it.position.x, it.position.y]);
            (opcode::PLOT, points.iter().flat_map(dab).collect())
        }
    };
    if operands.iter().any(|&byte| byte >= opcode::COLOUR) {
        return Err("a number is too large, and would be taken for a command");
    }
    Ok([vec![code], operands].concat())
}

fn nibble(step: i8) -> Result<u8, &'static str> {
    match step {
        0..=7 => Ok(step.unsigned_abs()),
        -7..0 => Ok(8 | step.unsigned_abs()),
        _ => Err("a step is from -7 to 7"),
    }
}
