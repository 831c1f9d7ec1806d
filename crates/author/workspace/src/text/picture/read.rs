use std::ops::Range;

use daventry_formats::picture::{COLOUR_NAMES, HEIGHT, Pen, Point, WIDTH, opcode};
use daventry_logic::{Diagnostic, Severity, SourceFile};

use super::group::{self, Group, Ink};
use super::{BACKWARDS, CONTROLS};
use crate::text::lines::Grammar;
use crate::text::tokens::{Parsed, Statement, choose, fault, number, read_statements};

/// Any higher byte would be a command.
const LARGEST_OPERAND: u8 = opcode::COLOUR - 1;
const POINT: &str = "a point, such as 80,100";
const DEEPEST_GROUP: usize = 8;
/// A longer picture fails to build anyway, so no time is spent on its areas.
const LONGEST: usize = 0xFFFF;

type Handler = for<'a> fn(&mut Reader, &mut Statement<'a>) -> Parsed<'a, ()>;

const COMMANDS: [(&str, Handler); 16] =
    [
        ("line", |reader, line| reader.points(opcode::LINES, line)),
        ("steps", Reader::steps),
        ("fill", Reader::fill),
        ("colour", Reader::colour),
        ("color", Reader::colour),
        ("priority", Reader::priority),
        ("corners", Reader::corners),
        ("polygon", Reader::polygon),
        ("box", Reader::rectangle),
        ("solid", Reader::solid),
        ("group", Reader::group),
        ("pen", Reader::pen),
        ("plot", Reader::plot),
        ("bytes", Reader::bytes),
        ("end", |reader, line| {
            if line.take("group") { reader.end_group(line) } else { reader.end(&[opcode::END]) }
        }),
        ("unterminated", |reader, _| reader.end(&[])),
    ];

/// What one statement of a `.pic` file built.
#[derive(Debug, Clone, Default)]
pub struct PictureStatement {
    /// Where its bytes end.
    pub end: usize,
    /// The points of a fill that its group encloses, which its bytes do not show.
    pub covering_seeds: Option<Vec<Point>>,
}

pub(crate) fn read(source: &SourceFile, problems: &mut Vec<Diagnostic>) -> Vec<u8> {
    read_by_statement(source, problems).0
}

pub(crate) fn read_by_statement(
    source: &SourceFile,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<u8>, Vec<PictureStatement>) {
    let (mut reader, mut statements) = (Reader::default(), Vec::new());
    problems.extend(read_statements(source, Grammar::Picture, |line| {
        let keyword = line.expect("a command")?;
        let handler = choose(keyword, "a drawing command", &COMMANDS)?;
        if reader.has_ended && !keyword.eq_ignore_ascii_case("bytes") {
            return fault(keyword, "only `bytes` can follow the end");
        }
        let start = reader.data.len();
        handler(&mut reader, line)?;
        reader.ink.follow(&reader.data[start..]);
        let covering_seeds = reader.covering_seeds.take();
        statements.push(PictureStatement { end: reader.data.len(), covering_seeds });
        Ok(())
    }));
    if let Some((_, span)) = reader.groups.pop() {
        let message = "this group has no `end group`".to_owned();
        problems.push(Diagnostic::in_text(Severity::Error, source, span, message));
    }
    if !reader.has_ended {
        reader.data.push(opcode::END);
    }
    (reader.data, statements)
}

pub(in crate::text) fn is_operand(token: &str) -> bool {
    matches!(token.as_bytes(), [b'0'..=b'9' | b'+' | b'-', ..] | [b'x' | b'y', b'0'..=b'9', ..])
}

/// One of the sixteen, by name or number.
pub(in crate::text) fn colour(token: &str) -> Parsed<'_, u8> {
    let names = COLOUR_NAMES.into_iter().zip(0..).chain([("gray", 7), ("dark-gray", 8)]);
    name_or_number(token, "a colour", &Vec::from_iter(names))
}

fn name_or_number<'a>(token: &'a str, what: &str, names: &[(&str, u8)]) -> Parsed<'a, u8> {
    if is_operand(token) { number(token, what, 0..=15) } else { choose(token, what, names) }
}

/// The interpreter moves a point that lies outside to the edge, and real pictures rely on it.
fn coordinate<'a>(line: &mut Statement<'a>, token: &'a str, is_x: bool) -> Parsed<'a, u8> {
    let (what, last) = if is_x { ("an x", WIDTH as u8 - 1) } else { ("a y", HEIGHT as u8 - 1) };
    number(token, what, 0..=last).or_else(|error| {
        let outside = number(token, what, 0..=LARGEST_OPERAND).or(Err(error))?;
        line.warn(token, format!("this is outside the picture, and is drawn at {last}"));
        Ok(outside)
    })
}

fn point<'a>(line: &mut Statement<'a>) -> Parsed<'a, [u8; 2]> {
    let (x, y) = line.pair(POINT)?;
    line.take(",");
    Ok([coordinate(line, x, true)?, coordinate(line, y, false)?])
}

/// `-0` is a nibble of its own.
fn step(token: &str, furthest_back: i8) -> Parsed<'_, u8> {
    let size = number(token, "a step", furthest_back..=7)?.unsigned_abs();
    Ok(if token.starts_with('-') { size | BACKWARDS } else { size })
}

#[derive(Default)]
struct Reader {
    data: Vec<u8>,
    ink: Ink,
    /// Those that are open, outermost first, each with the place of its keyword.
    groups: Vec<(Group, Range<usize>)>,
    /// See [`PictureStatement::covering_seeds`].
    covering_seeds: Option<Vec<Point>>,
    has_ended: bool,
}

impl Reader {
    fn colour<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        if line.take("off") {
            self.data.push(opcode::COLOUR_OFF);
        } else {
            self.data.extend([opcode::COLOUR, colour(line.expect("a colour or `off`")?)?]);
        }
        Ok(())
    }

    fn priority<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        if line.take("off") {
            self.data.push(opcode::PRIORITY_OFF);
        } else {
            let token = line.expect("a priority or `off`")?;
            self.data.extend([opcode::PRIORITY, name_or_number(token, "a priority", &CONTROLS)?]);
        }
        Ok(())
    }

    fn points<'a>(&mut self, code: u8, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        self.data.push(code);
        while line.peek().is_some() {
            self.data.extend(point(line)?);
        }
        Ok(())
    }

    fn polygon<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let first = self.data.len() + 1;
        self.points(opcode::LINES, line)?;
        self.data.extend_from_within(first..self.data.len().min(first + 2));
        Ok(())
    }

    fn rectangle<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let ([left, top], [right, bottom]) = (point(line)?, point(line)?);
        self.data.extend([opcode::CORNERS_X, left, top, right, bottom, left, top]);
        Ok(())
    }

    fn solid<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let shapes: [(&str, Handler); 2] = [("polygon", Self::polygon), ("box", Self::rectangle)];
        let start = self.data.len();
        choose(line.expect("`polygon` or `box`")?, "a shape", &shapes)?(self, line)?;
        if start < LONGEST {
            self.data.extend(group::inside(&self.data[start..]));
        }
        Ok(())
    }

    fn fill<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let start = self.data.len();
        self.points(opcode::FILL, line)?;
        let Some((group, _)) = self.groups.last_mut() else { return Ok(()) };
        let operands = self.data.split_off(start);
        let seeds: &[[u8; 2]] = operands[1..].as_chunks().0;
        let mut plain = vec![opcode::FILL];
        for &[x, y] in seeds {
            let has_room = self.data.len() + plain.len() < LONGEST;
            match has_room.then(|| group.cover(&self.data, Point::clamped(x, y), self.ink)) {
                Some(Some(strokes)) => self.data.extend(strokes),
                _ => plain.extend([x, y]),
            }
        }
        if plain.len() < operands.len() {
            self.covering_seeds = Some(seeds.iter().map(|&[x, y]| Point::clamped(x, y)).collect());
        }
        if plain.len() > 1 || seeds.is_empty() {
            self.data.extend(plain);
        }
        Ok(())
    }

    /// The rest of the line is its name, which is only for people.
    fn group<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let keyword = line.last();
        if self.groups.len() == DEEPEST_GROUP {
            return fault(keyword, format!("groups can lie only {DEEPEST_GROUP} deep"));
        }
        self.groups.push((Group::new(self.data.len(), self.ink), line.span(keyword)));
        while let Some(word) = line.next() {
            if line.begins_line(word) {
                return fault(word, "expected a drawing command");
            }
        }
        Ok(())
    }

    fn end_group<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        match self.groups.pop() {
            Some(_) => Ok(()),
            None => fault(line.last(), "no group is open here"),
        }
    }

    fn steps<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        self.data.push(opcode::STEPS);
        self.data.extend(point(line)?);
        while line.peek().is_some() {
            let (x, y) = line.pair("a step, such as +2,-1")?;
            line.take(",");
            self.data.push(step(x, -6)? << 4 | step(y, -7)?);
        }
        Ok(())
    }

    fn corners<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let start = point(line)?;
        let is_alone = line.ahead().len() == 1 && line.take("x");
        let mut across = is_alone || line.peek().is_some_and(|token| token.starts_with(['x', 'X']));
        self.data.push(if across { opcode::CORNERS_X } else { opcode::CORNERS_Y });
        self.data.extend(start);
        while let Some(token) = line.next() {
            let (letters, what) = if across {
                (['x', 'X'], "an x, such as x30")
            } else {
                (['y', 'Y'], "a y, such as y30")
            };
            let Some(digits) = token.strip_prefix(letters) else {
                return fault(token, format!("expected {what}: x and y take turns"));
            };
            self.data.push(coordinate(line, digits, across)?);
            across = !across;
        }
        Ok(())
    }

    fn pen<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let shapes = [("round", 0), ("square", Pen::SQUARE)];
        let shape = choose(line.expect("`round` or `square`")?, "a shape", &shapes)?;
        let size = line.number("a size", 0..=7)?;
        let spray = if line.take("spray") { Pen::SPRAY } else { 0 };
        self.data.extend([opcode::PEN, shape | size | spray]);
        Ok(())
    }

    fn plot<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        self.data.push(opcode::PLOT);
        while line.peek().is_some() {
            let (x, rest) = line.pair(POINT)?;
            line.take(",");
            let (y, pattern) = rest.split_once('*').map_or((rest, None), |(y, it)| (y, Some(it)));
            let (x, y) = (coordinate(line, x, true)?, coordinate(line, y, false)?);
            match (self.ink.pen.is_spray(), pattern) {
                (true, Some(it)) => self.data.push(number(it, "a pattern", 0..=LARGEST_OPERAND)?),
                // Neighbouring dabs with one pattern would look tiled.
                (true, None) => self.data.push(x.wrapping_mul(7).wrapping_add(y) % 120 * 2),
                (false, Some(it)) => return fault(it, "only a spray takes a pattern"),
                (false, None) => {}
            }
            self.data.extend([x, y]);
        }
        Ok(())
    }

    fn bytes<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        while let Some(token) = line.next() {
            let byte = u8::from_str_radix(token, 16);
            self.data.push(byte.or_else(|_| fault(token, "expected a byte from 00 to FF"))?);
        }
        Ok(())
    }

    fn end<'a>(&mut self, terminator: &[u8]) -> Parsed<'a, ()> {
        self.data.extend(terminator);
        self.has_ended = true;
        Ok(())
    }
}
