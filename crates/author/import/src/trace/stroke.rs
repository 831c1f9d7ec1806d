use daventry_formats::picture::{HEIGHT, WIDTH, opcode};

/// A pixel's point, or a move.
pub(super) type Point = (i32, i32);

pub(super) fn index((x, y): Point) -> Option<usize> {
    let (x, y) = (x as usize, y as usize);
    (x < WIDTH && y < HEIGHT).then(|| y * WIDTH + x)
}

pub(super) fn point(index: usize) -> Point {
    ((index % WIDTH) as i32, (index / WIDTH) as i32)
}

/// The pixels that a fill spreads to.
pub(super) fn neighbours(at: usize) -> impl Iterator<Item = usize> {
    let (x, y) = point(at);
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter_map(index)
}

/// A line's pixels, with both its ends. Halves round towards `to`.
pub(super) fn line(from: Point, to: Point) -> impl Iterator<Item = usize> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.abs().max(dy.abs());
    (0..=length).filter_map(move |step| {
        let along = |span: i32| span.signum() * ((length / 2 + step * span.abs()) / length.max(1));
        index((from.0 + along(dx), from.1 + along(dy)))
    })
}

/// How a stroke's points are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Steps,
    Corners,
    Lines,
}

impl Style {
    pub(super) const ALL: [Self; 3] = [Self::Steps, Self::Corners, Self::Lines];

    pub(super) fn bytes_per_move(self) -> usize {
        if self == Self::Lines { 2 } else { 1 }
    }

    pub(super) fn can_store(self, (dx, dy): Point) -> bool {
        match self {
            // Seven to the left would be a byte from 0xF0 up, which is a command.
            Self::Steps => (-6..=7).contains(&dx) && dy.abs() <= 7,
            Self::Corners => dx == 0 || dy == 0,
            // A longer diagonal overflows the interpreter's arithmetic, and goes overdrawn.
            Self::Lines => dx.abs() + dy.abs() <= 255,
        }
    }
}

/// One line command, or a dot if it has one point.
#[derive(Debug, Clone)]
pub(super) struct Stroke {
    pub(super) colour: u8,
    pub(super) style: Style,
    pub(super) points: Vec<Point>,
}

impl Stroke {
    pub(super) fn is_dot(&self) -> bool {
        self.points.len() == 1
    }

    /// Dots share one command, so they have no opcode of their own.
    pub(super) fn bytes(&self) -> usize {
        2 + usize::from(!self.is_dot()) + (self.points.len() - 1) * self.style.bytes_per_move()
    }

    /// Some come more than once.
    pub(super) fn pixels(&self) -> impl Iterator<Item = usize> {
        let lines = self.points.windows(2).flat_map(|ends| line(ends[0], ends[1]).skip(1));
        index(self.points[0]).into_iter().chain(lines)
    }

    pub(super) fn write(&self, data: &mut Vec<u8>) {
        let (x, y) = self.points[0];
        let code = match self.style {
            Style::Steps => opcode::STEPS,
            Style::Lines => opcode::LINES,
            Style::Corners if self.points[1].1 == y => opcode::CORNERS_X,
            Style::Corners => opcode::CORNERS_Y,
        };
        data.extend([code, x as u8, y as u8]);
        let nibble = |step: i32| step.unsigned_abs() as u8 | u8::from(step < 0) << 3;
        for ends in self.points.windows(2) {
            let (from, (x, y)) = (ends[0], ends[1]);
            match self.style {
                Style::Steps => data.push(nibble(x - from.0) << 4 | nibble(y - from.1)),
                Style::Lines => data.extend([x as u8, y as u8]),
                Style::Corners => data.push(if y == from.1 { x } else { y } as u8),
            }
        }
    }
}
