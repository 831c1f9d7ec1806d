use daventry_formats::picture::{COLOUR_NAMES, Pen, opcode};

use super::{BACKWARDS, CONTROLS};

/// A line is broken once it is this long.
const LINE_WIDTH: usize = 88;

/// A picture resource as the text of a `.pic` file.
pub fn picture_text(mut data: &[u8]) -> String {
    let mut writer = Writer { text: String::with_capacity(5 * data.len()), ..Writer::default() };
    loop {
        let length = match data {
            [] => {
                writer.begin("unterminated");
                break;
            }
            [opcode::END] => break,
            [opcode::END, rest @ ..] => {
                writer.begin("end");
                writer.bytes(rest);
                break;
            }
            [opcode::COLOUR | opcode::PRIORITY | opcode::PEN, ..] => data.len().min(2),
            [opcode::COLOUR_OFF | opcode::PRIORITY_OFF, ..] => 1,
            [_, rest @ ..] => 1 + rest.iter().take_while(|&&byte| byte < opcode::COLOUR).count(),
        };
        let (command, rest) = data.split_at(length);
        writer.command(command);
        data = rest;
    }
    writer.begin("");
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    line_start: usize,
    pen: Pen,
    /// A change of ink after some drawing starts a paragraph.
    has_drawn: bool,
}

impl Writer {
    fn command(&mut self, command: &[u8]) {
        match *command {
            [opcode::COLOUR, colour @ 0..16] => {
                self.ink("colour ", COLOUR_NAMES[usize::from(colour)])
            }
            [opcode::COLOUR_OFF] => self.ink("colour ", "off"),
            [opcode::PRIORITY, line @ 0..4] => self.ink("priority ", CONTROLS[usize::from(line)].0),
            [opcode::PRIORITY, priority @ 4..16] => self.ink("priority ", &priority.to_string()),
            [opcode::PRIORITY_OFF] => self.ink("priority ", "off"),
            [opcode::PEN, pen] => self.pen(Pen(pen)),
            [opcode::LINES, ref operands @ ..] => self.points("line", operands, 2),
            [opcode::FILL, ref operands @ ..] => self.points("fill", operands, 2),
            [opcode::PLOT, ref operands @ ..] => {
                self.points("plot", operands, if self.pen.is_spray() { 3 } else { 2 });
            }
            [opcode::STEPS, _, _, ref steps @ ..] => {
                self.points("steps", &command[1..3], 2);
                steps.iter().for_each(|&step| self.step(step));
            }
            [code @ (opcode::CORNERS_X | opcode::CORNERS_Y), _, _, ref corners @ ..] => {
                self.points("corners", &command[1..3], 2);
                self.corners(code == opcode::CORNERS_X, corners);
            }
            _ => self.bytes(command),
        }
    }

    fn begin(&mut self, keyword: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line_start = self.text.len();
        self.text.push_str(keyword);
    }

    fn space(&mut self) {
        if self.text.len() - self.line_start >= LINE_WIDTH {
            self.begin(" ");
        }
        self.text.push(' ');
    }

    /// Pictures are mostly numbers, and `write!` would take most of the time of unpacking.
    fn number(&mut self, number: u8) {
        let digits = [number / 100, number / 10 % 10, number % 10];
        let first = usize::from(number < 100) + usize::from(number < 10);
        digits[first..].iter().for_each(|digit| self.text.push(char::from(b'0' + digit)));
    }

    fn ink(&mut self, keyword: &str, value: &str) {
        if std::mem::take(&mut self.has_drawn) {
            self.text.push('\n');
        }
        self.begin(keyword);
        self.text.push_str(value);
    }

    fn pen(&mut self, pen: Pen) {
        self.pen = pen;
        if pen.0 & !(Pen::SQUARE | Pen::SPRAY) != pen.size() {
            return self.bytes(&[opcode::PEN, pen.0]);
        }
        self.begin(if pen.is_square() { "pen square " } else { "pen round " });
        self.number(pen.size());
        self.text.push_str(if pen.is_spray() { " spray" } else { "" });
    }

    /// A point takes `size` bytes: 3 where a spray's pattern comes first.
    fn points(&mut self, keyword: &str, operands: &[u8], size: usize) {
        self.has_drawn = true;
        self.begin(keyword);
        let points = operands.chunks_exact(size);
        let incomplete = points.remainder();
        for point in points {
            self.space();
            self.number(point[size - 2]);
            self.text.push(',');
            self.number(point[size - 1]);
            if size == 3 {
                self.text.push('*');
                self.number(point[0]);
            }
        }
        self.bytes(incomplete);
    }

    fn step(&mut self, step: u8) {
        let sign = |nibble: u8| if nibble & BACKWARDS == 0 { '+' } else { '-' };
        let size = |nibble: u8| char::from(b'0' + (nibble & 7));
        self.space();
        for character in [sign(step >> 4), size(step >> 4), ',', sign(step), size(step)] {
            self.text.push(character);
        }
    }

    fn corners(&mut self, mut across: bool, corners: &[u8]) {
        if across && corners.is_empty() {
            self.text.push_str(" x");
        }
        for &corner in corners {
            self.space();
            self.text.push(if across { 'x' } else { 'y' });
            self.number(corner);
            across = !across;
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble & 15)]);
        for line in bytes.chunks(LINE_WIDTH / 3) {
            self.begin("bytes");
            for &byte in line {
                self.text.push(' ');
                self.text.push(digit(byte >> 4));
                self.text.push(digit(byte));
            }
        }
    }
}
