//! One drawing command as points that can be moved.

use std::f32::consts::TAU;

use daventry_formats::picture::{Command, HEIGHT, Path, Pen, Point, WIDTH};
use daventry_workspace::text::lines;

/// A line of the file takes this many words, unless the author gave it more.
const WORDS_ON_A_LINE: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Line,
    Polygon,
    Box,
    Steps,
    /// Level and upright by turns.
    Corners {
        starts_level: bool,
    },
    Fill,
    Plot,
}

impl Form {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Polygon => "polygon",
            Self::Box => "box",
            Self::Steps => "steps",
            Self::Corners { .. } => "corners",
            Self::Fill => "fill",
            Self::Plot => "plot",
        }
    }

    pub fn is_outline(self) -> bool {
        !matches!(self, Self::Fill | Self::Plot)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    pub points: Vec<Point>,
    /// A polygon or a box with all that is inside it.
    pub is_solid: bool,
    /// A spray's pattern at each point, as far as they are settled.
    patterns: Vec<u8>,
}

pub fn clamped(x: i32, y: i32) -> Point {
    Point { x: x.clamp(0, WIDTH as i32 - 1) as u8, y: y.clamp(0, HEIGHT as i32 - 1) as u8 }
}

pub fn offset(from: Point, to: Point) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}

impl Shape {
    pub fn new(form: Form, points: Vec<Point>) -> Self {
        Self { form, points, is_solid: false, patterns: Vec::new() }
    }

    /// From a statement, and the first command that it builds.
    pub fn of(statement: &str, command: Command<'_>, pen: Pen) -> Option<Self> {
        let mut words = lines::tokens_of(statement).map(str::to_ascii_lowercase);
        let first = words.next()?;
        let is_solid = first == "solid";
        let keyword = if is_solid { words.next()? } else { first };
        Some(Self { is_solid, ..Self::plain(&keyword, command, pen)? })
    }

    fn plain(keyword: &str, command: Command<'_>, pen: Pen) -> Option<Self> {
        let pairs = |operands| Path::Lines.points(operands).collect();
        Some(match command {
            Command::Fill(operands) => Self::new(Form::Fill, pairs(operands)),
            Command::Plot(operands) if pen.is_spray() => {
                let dabs = operands.as_chunks().0.iter();
                let (patterns, points) = dabs.map(|&[it, x, y]| (it, Point::clamped(x, y))).unzip();
                Self { patterns, ..Self::new(Form::Plot, points) }
            }
            Command::Plot(operands) => Self::new(Form::Plot, pairs(operands)),
            Command::Path(path, operands) => {
                let mut points: Vec<Point> = path.points(operands).collect();
                match (keyword, path) {
                    ("box", _) => Self::new(Form::Box, vec![*points.first()?, *points.get(2)?]),
                    ("polygon", _) => {
                        points.pop();
                        Self::new(Form::Polygon, points)
                    }
                    (_, Path::Lines) => Self::new(Form::Line, points),
                    (_, Path::Steps) => Self::new(Form::Steps, points),
                    _ => Self::new(Form::Corners { starts_level: path == Path::CornersX }, points),
                }
            }
            _ => return None,
        })
    }

    /// The polygon that fits between two corners.
    pub fn oval(from: Point, to: Point) -> Self {
        let (across, down) = offset(from, to);
        let sides = 4 * (2 + (2 * across.abs() + down.abs()) / 40).min(7);
        let corner = |side: i32| {
            let (sine, cosine) = (TAU * side as f32 / sides as f32).sin_cos();
            let along = |start: u8, size: i32, turn: f32| {
                (f32::from(start) + size as f32 * (1.0 + turn) / 2.0).round() as i32
            };
            clamped(along(from.x, across, cosine), along(from.y, down, sine))
        };
        let mut points: Vec<Point> = (0..sides).map(corner).collect();
        points.dedup();
        Self::new(Form::Polygon, points)
    }

    /// The points that an outline joins, in order.
    pub fn outline(&self) -> Vec<Point> {
        match (self.form, &self.points[..]) {
            (Form::Box, &[a, b]) => vec![a, Point { x: b.x, ..a }, b, Point { x: a.x, ..b }, a],
            (Form::Polygon, points) => points.iter().chain(points.first()).copied().collect(),
            (Form::Fill | Form::Plot, _) => Vec::new(),
            (_, points) => points.into(),
        }
    }

    /// Where the next point would go if the pointer were at `wanted`.
    pub fn next_point(&self, wanted: Point) -> Point {
        let (Form::Corners { starts_level }, Some(&last)) = (self.form, self.points.last()) else {
            return wanted;
        };
        let (across, down) = offset(last, wanted);
        let is_level = match self.points.len() {
            1 => 2 * across.abs() >= down.abs(),
            count => starts_level == (count % 2 == 1),
        };
        if is_level { Point { y: last.y, ..wanted } } else { Point { x: last.x, ..wanted } }
    }

    /// From the last point, in rows. A column is as wide as two.
    pub fn distance_to(&self, point: Point) -> i32 {
        let (across, down) = self.points.last().map_or((0, 0), |&last| offset(last, point));
        (2 * across.abs()).max(down.abs())
    }

    pub fn push(&mut self, wanted: Point) {
        let point = self.next_point(wanted);
        if let (Form::Corners { starts_level }, &[first]) = (&mut self.form, &self.points[..]) {
            *starts_level = point.y == first.y;
        }
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    /// Goes on to a point in moves that are short enough for `steps`.
    pub fn step_to(&mut self, goal: Point) {
        let Some(&from) = self.points.last() else { return self.points.push(goal) };
        let (across, down) = offset(from, goal);
        let count = (across.abs().max(down.abs()) + 5) / 6;
        for step in 1..=count {
            let (x, y) = (across * step / count, down * step / count);
            self.push(clamped(i32::from(from.x) + x, i32::from(from.y) + y));
        }
    }

    /// A corner takes its neighbours along, so that the lines stay level and upright.
    pub fn move_point(&mut self, index: usize, to: Point) {
        let Some(point) = self.points.get_mut(index) else { return };
        *point = to;
        let Form::Corners { starts_level } = self.form else { return };
        for other in [index.wrapping_sub(1), index + 1] {
            match self.points.get_mut(other) {
                Some(point) if starts_level == index.min(other).is_multiple_of(2) => point.y = to.y,
                Some(point) => point.x = to.x,
                None => {}
            }
        }
    }

    /// Adds a point after the one at `index` in the outline.
    pub fn split(&mut self, index: usize, point: Point) {
        self.loosen();
        self.points.insert((index + 1).min(self.points.len()), point);
    }

    pub fn remove_point(&mut self, index: usize) {
        if self.form != Form::Box && self.points.len() > 1 && index < self.points.len() {
            self.loosen();
            self.points.remove(index);
            if index < self.patterns.len() {
                self.patterns.remove(index);
            }
        }
    }

    /// Takes a form in which points may lie anywhere.
    fn loosen(&mut self) {
        match self.form {
            Form::Box => (self.points, self.form) = (self.outline()[..4].into(), Form::Polygon),
            Form::Corners { .. } => self.form = Form::Line,
            _ => {}
        }
    }

    fn words(&self, pen: Pen) -> Vec<String> {
        let point = |(index, Point { x, y }): (usize, &Point)| match self.patterns.get(index) {
            Some(pattern) if pen.is_spray() => format!("{x},{y}*{pattern}"),
            _ => format!("{x},{y}"),
        };
        let mut words: Vec<String> = self.points.iter().enumerate().map(point).collect();
        let moves = || self.points.windows(2).map(|pair| offset(pair[0], pair[1]));
        let mut form = self.form;
        match form {
            Form::Steps if moves().all(|(x, y)| (-6..=7).contains(&x) && y.abs() <= 7) => {
                words.truncate(1);
                words.extend(moves().map(|(x, y)| format!("{x:+},{y:+}")));
            }
            Form::Steps => form = Form::Line,
            Form::Corners { starts_level } => {
                words.truncate(1);
                words.extend(self.points.iter().skip(1).enumerate().map(
                    |(turn, Point { x, y })| {
                        if starts_level == (turn % 2 == 0) {
                            format!("x{x}")
                        } else {
                            format!("y{y}")
                        }
                    },
                ));
            }
            _ => {}
        }
        words.insert(0, form.keyword().into());
        if self.is_solid {
            words.insert(0, "solid".into());
        }
        words
    }

    /// The statement, laid out as the `old` one was and with its comments.
    pub fn text(&self, pen: Pen, old: &str) -> String {
        let words = self.words(pen);
        let mut lengths: Vec<usize> =
            lines::code_lines(old).map(|line| line.split_whitespace().count()).collect();
        if let Some(last) = lengths.last_mut() {
            *last = WORDS_ON_A_LINE.max(*last);
        }
        let mut lengths = lengths.into_iter();
        let (mut rest, mut lines) = (&words[..], Vec::new());
        while !rest.is_empty() {
            let (line, after) =
                rest.split_at(lengths.next().unwrap_or(WORDS_ON_A_LINE).min(rest.len()));
            lines.push(line.join(" "));
            rest = after;
        }
        lines::rewrite(old, &lines)
    }
}
