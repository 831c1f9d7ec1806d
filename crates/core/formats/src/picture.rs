//! A PICTURE resource: drawing commands for the visual and priority screens.

pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 168;
/// An AGI256 picture is exactly this long: one palette index for each pixel.
pub const BITMAP_LENGTH: usize = WIDTH * HEIGHT;

/// As a picture's source spells them.
#[rustfmt::skip]
pub const COLOUR_NAMES: [&str; 16] = [
    "black", "blue", "green", "cyan", "red", "magenta", "brown", "grey",
    "dark-grey", "light-blue", "light-green", "light-cyan", "light-red", "light-magenta", "yellow", "white",
];

pub mod opcode {
    pub const COLOUR: u8 = 0xF0;
    pub const COLOUR_OFF: u8 = 0xF1;
    pub const PRIORITY: u8 = 0xF2;
    pub const PRIORITY_OFF: u8 = 0xF3;
    pub const CORNERS_Y: u8 = 0xF4;
    pub const CORNERS_X: u8 = 0xF5;
    pub const LINES: u8 = 0xF6;
    pub const STEPS: u8 = 0xF7;
    pub const FILL: u8 = 0xF8;
    pub const PEN: u8 = 0xF9;
    pub const PLOT: u8 = 0xFA;
    pub const END: u8 = 0xFF;
}

/// Which interpreter's brushes to draw with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Brushes {
    /// Version 2.411 ignores the pen and plots single pixels.
    Points,
    #[default]
    V2,
    /// The round brush of size 1 is smaller, and no brush passes the right edge.
    V3,
    /// The Amiga's from 2.310, and the IIgs's: version 3's shapes, which pass the right edge.
    LateAmiga,
    /// The Amiga's before that, whose round brush of size 1 ends in a row of the next size.
    EarlyAmiga,
}

/// The brush that [`Command::Plot`] uses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen(pub u8);

impl Pen {
    pub const SQUARE: u8 = 0x10;
    pub const SPRAY: u8 = 0x20;

    pub const fn size(self) -> u8 {
        self.0 & 7
    }

    pub const fn is_square(self) -> bool {
        self.0 & Self::SQUARE != 0
    }

    /// A spray takes a seed before each point.
    pub const fn is_spray(self) -> bool {
        self.0 & Self::SPRAY != 0
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    pub x: u8,
    pub y: u8,
}

impl Point {
    /// Coordinates past the picture are moved to its edge.
    pub fn clamped(x: u8, y: u8) -> Self {
        Self { x: x.min(WIDTH as u8 - 1), y: y.min(HEIGHT as u8 - 1) }
    }
}

/// How the operands of a line command name its points, after the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Path {
    /// A new y, then a new x, by turns.
    CornersY,
    /// A new x, then a new y, by turns.
    CornersX,
    /// An x and a y.
    Lines,
    /// A move of up to 7 each way, in one byte.
    Steps,
}

impl Path {
    /// The points to join. An incomplete last one is dropped.
    pub fn points(self, operands: &[u8]) -> impl Iterator<Item = Point> {
        let mut bytes = operands.iter().copied();
        let mut last: Option<Point> = None;
        let mut across = self == Self::CornersX;
        std::iter::from_fn(move || {
            let byte = bytes.next()?;
            let (x, y) = match (self, last) {
                (Self::Lines, _) | (_, None) => (byte, bytes.next()?),
                (Self::Steps, Some(from)) => (step(from.x, byte >> 4), step(from.y, byte & 15)),
                (_, Some(from)) => {
                    across = !across;
                    if across { (from.x, byte) } else { (byte, from.y) }
                }
            };
            last = Some(Point::clamped(x, y));
            last
        })
    }
}

/// A step below zero wraps, and so lands on the far edge.
fn step(from: u8, nibble: u8) -> u8 {
    if nibble & 8 == 0 { from + (nibble & 7) } else { from.wrapping_sub(nibble & 7) }
}

/// One command with its operands as stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command<'a> {
    /// The colour to draw on the visual screen, or `None` to leave that screen alone.
    Colour(Option<u8>),
    /// The same for the priority screen.
    Priority(Option<u8>),
    Path(Path, &'a [u8]),
    /// An x and a y for each place to fill from.
    Fill(&'a [u8]),
    Pen(Pen),
    /// An x and a y for each dab, after a seed if the pen is a spray.
    Plot(&'a [u8]),
}

/// How many bytes come before the next opcode. They are tested sixteen at a time, as the end of a
/// loop over each could not be predicted.
#[inline]
fn operands_length(data: &[u8]) -> usize {
    let (words, rest) = data.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let bits = u128::from_le_bytes(word);
        let pairs = bits & bits >> 1;
        // Bit 4 of each byte whose high nibble is all ones.
        let opcodes = pairs & pairs >> 2 & u128::from_le_bytes([0x10; 16]);
        if opcodes != 0 {
            return index * word.len() + opcodes.trailing_zeros() as usize / 8;
        }
    }
    data.len() - rest.len() + rest.iter().take_while(|&&byte| byte < opcode::COLOUR).count()
}

/// The commands up to the terminator. Any bytes are a picture: what is no command is skipped.
pub fn commands(mut data: &[u8]) -> impl Iterator<Item = Command<'_>> {
    std::iter::from_fn(move || {
        loop {
            let code = *data.split_off_first()?;
            let mut operands = || data.split_off(..operands_length(data));
            return Some(match code {
                opcode::COLOUR => Command::Colour(Some(data.split_off_first()? & 15)),
                opcode::COLOUR_OFF => Command::Colour(None),
                opcode::PRIORITY => Command::Priority(Some(data.split_off_first()? & 15)),
                opcode::PRIORITY_OFF => Command::Priority(None),
                opcode::CORNERS_Y => Command::Path(Path::CornersY, operands()?),
                opcode::CORNERS_X => Command::Path(Path::CornersX, operands()?),
                opcode::LINES => Command::Path(Path::Lines, operands()?),
                opcode::STEPS => Command::Path(Path::Steps, operands()?),
                opcode::FILL => Command::Fill(operands()?),
                opcode::PEN => Command::Pen(Pen(*data.split_off_first()?)),
                opcode::PLOT => Command::Plot(operands()?),
                opcode::END => return None,
                _ => continue,
            });
        }
    })
    .fuse()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(path: Path, operands: &[u8]) -> Vec<(u8, u8)> {
        path.points(operands).map(|point| (point.x, point.y)).collect()
    }

    #[test]
    fn commands_stop_at_the_terminator() {
        let data = [0x05, 0xF2, 0x9D, 0xF6, 1, 2, 3, 0xF8, 0xFF, 0xF1];
        let expected = [
            Command::Priority(Some(13)),
            Command::Path(Path::Lines, &[1, 2, 3]),
            Command::Fill(&[]),
        ];
        assert_eq!(commands(&data).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn operands_of_any_length_end_at_an_opcode_or_with_the_data() {
        let operands = Vec::from_iter((0..opcode::COLOUR).rev());
        for length in 0..operands.len() {
            assert_eq!(operands_length(&operands[..length]), length);
            for code in opcode::COLOUR..=opcode::END {
                let data = [&operands[..length], &[code], &operands[..length % 20]].concat();
                assert_eq!(operands_length(&data), length);
            }
        }
    }

    #[test]
    fn paths_name_their_points() {
        assert_eq!(points(Path::Lines, &[200, 200, 3]), [(159, 167)]);
        assert_eq!(points(Path::CornersY, &[1, 2, 3, 4]), [(1, 2), (1, 3), (4, 3)]);
        assert_eq!(points(Path::CornersX, &[1, 2, 3, 4]), [(1, 2), (3, 2), (3, 4)]);
        assert_eq!(points(Path::Steps, &[0, 5, 0x9A]), [(0, 5), (159, 3)]);
    }
}
