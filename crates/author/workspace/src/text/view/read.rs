use std::ops::RangeInclusive;

use daventry_formats::CodePage;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::view::{Cel, Loop, View};
use daventry_logic::{Diagnostic, SourceFile};

use crate::text::lines::Grammar;
use crate::text::picture::colour;
use crate::text::sheet::Sheet;
use crate::text::tokens::{Parsed, Statement, choose, fault, number, read_statements};

/// The most that the game can read back, counting each cel as a few pixels more.
const MOST_PIXELS: usize = 2 << 20;

#[derive(Clone, Copy)]
enum Keyword {
    Loop,
    Cel,
    Cels,
    Description,
    Colours,
}

const KEYWORDS: [(&str, Keyword); 6] = [
    ("loop", Keyword::Loop),
    ("cel", Keyword::Cel),
    ("cels", Keyword::Cels),
    ("description", Keyword::Description),
    ("colours", Keyword::Colours),
    ("colors", Keyword::Colours),
];

pub(crate) fn read(
    source: &SourceFile,
    png: Option<&[u8]>,
    page: CodePage,
    problems: &mut Vec<Diagnostic>,
) -> View {
    let mut reader = Reader { png, sheet: None, view: View::default(), pixels: 0 };
    problems.extend(read_statements(source, Grammar::View, |line| {
        let keyword = line.expect("a keyword")?;
        match choose(keyword, "a part of a view", &KEYWORDS)? {
            Keyword::Loop => reader.begin_loop(line),
            Keyword::Cel => reader.cels(line, 1),
            Keyword::Cels => {
                let count = line.number("a count", 1..=255)?;
                reader.cels(line, count)
            }
            Keyword::Description => line.quoted(page).map(|it| reader.view.description = Some(it)),
            Keyword::Colours if reader.view.loops.is_empty() => {
                let choices = [("16", false), ("256", true)];
                reader.view.has_256_colours = choose(line.expect("256")?, "a count", &choices)?;
                Ok(())
            }
            Keyword::Colours => fault(keyword, "this must come before the first loop"),
        }
    }));
    reader.view
}

/// A cel's pixels before a colour stands for the clear ones.
struct Drawing {
    width: usize,
    height: usize,
    pixels: Vec<Option<u8>>,
}

pub(in crate::text) fn is_row(token: &str) -> bool {
    token.starts_with('.') || token.bytes().all(|it| it == b'.' || it.is_ascii_hexdigit())
}

struct Reader<'p> {
    png: Option<&'p [u8]>,
    /// Decoded when it is first needed, since the text says how many colours it has.
    sheet: Option<Result<Sheet, String>>,
    view: View,
    pixels: usize,
}

impl Reader<'_> {
    fn colours(&self) -> RangeInclusive<u8> {
        if self.view.has_256_colours { 1..=255 } else { 0..=15 }
    }

    fn begin_loop<'a>(&mut self, line: &mut Statement<'a>) -> Parsed<'a, ()> {
        let earlier = self.view.loops.len();
        if earlier == 255 {
            return fault(line.last(), "a view has at most 255 loops");
        }
        self.view.loops.push(Loop::default());
        if line.take("mirror") {
            let source = line.number("a loop", 0..=254)?;
            if source >= earlier {
                return fault(line.last(), "a loop can only mirror an earlier one");
            }
            for mut cel in self.view.loops[source].cels.clone() {
                cel.mirror();
                self.add(line.last(), cel)?;
            }
        }
        Ok(())
    }

    fn add<'a>(&mut self, at: &'a str, cel: Cel) -> Parsed<'a, ()> {
        self.pixels += cel.pixels.len() + size_of::<Cel>();
        match self.view.loops.last_mut() {
            None => fault(at, "a cel belongs in a loop; put `loop` before it"),
            Some(last) if last.cels.len() == 255 => fault(at, "a loop has at most 255 cels"),
            Some(_) if self.pixels > MOST_PIXELS => {
                fault(at, "a view has at most 2 million pixels")
            }
            Some(last) => {
                last.cels.push(cel);
                Ok(())
            }
        }
    }

    fn cels<'a>(&mut self, line: &mut Statement<'a>, count: usize) -> Parsed<'a, ()> {
        let at = line.last();
        let is_on_sheet = count > 1 || matches!(line.ahead(), [_, ",", ..]);
        let mut drawings = if is_on_sheet { self.cut(line, count)? } else { Vec::new() };
        let transparent = match line.take("transparent") {
            true if self.view.has_256_colours => Some(line.number("a colour", 0..=255)?),
            true => Some(colour(line.expect("a colour")?)?),
            false => None,
        };
        if !is_on_sheet {
            drawings.push(drawn_in_place(line)?);
        }
        for Drawing { width, height, pixels } in drawings {
            let unused = || self.colours().rev().find(|&colour| !pixels.contains(&Some(colour)));
            let Some(transparent) = transparent.or_else(unused) else {
                return fault(at, "all colours are used, so none is left for transparency");
            };
            if pixels.contains(&Some(transparent)) && pixels.contains(&None) {
                line.warn(
                    at,
                    format!("the pixels of colour {transparent} will be transparent too"),
                );
            }
            let pixels = pixels.iter().map(|pixel| pixel.unwrap_or(transparent)).collect();
            self.add(at, Cel { width: width as u8, height: height as u8, transparent, pixels })?;
        }
        Ok(())
    }

    fn cut<'a>(&mut self, line: &mut Statement<'a>, count: usize) -> Parsed<'a, Vec<Drawing>> {
        let (x, y) = line.pair("a corner, such as 0,0")?;
        let (left, top) = (number(x, "an x", 0..=65535)?, number(y, "a y", 0..=65535)?);
        let size = line.expect("a size, such as 7x32")?;
        let Some((across, down)) = size.split_once(['x', 'X']) else {
            return fault(size, "expected a size, such as 7x32");
        };
        let width = number(across, "a width", 0..=WIDTH)?;
        let height = number(down, "a height", 0..=HEIGHT)?;
        let sheet = self.sheet().as_ref().or_else(|problem| fault(x, problem))?;
        if width * height > 0 && (left + count * width > sheet.width || top + height > sheet.height)
        {
            let (across, down) = (sheet.width, sheet.height);
            return fault(
                size,
                format!("this reaches outside the sheet, which is {across}x{down}"),
            );
        }
        let cut = |index: usize| {
            let mut pixels = Vec::with_capacity(width * height);
            for y in (top..top + height).filter(|_| width > 0) {
                let start = y * sheet.width + left + index * width;
                pixels.extend_from_slice(&sheet.pixels[start..start + width]);
            }
            Drawing { width, height, pixels }
        };
        Ok((0..count).map(cut).collect())
    }

    fn sheet(&mut self) -> &Result<Sheet, String> {
        let (png, colours) = (self.png, self.colours());
        self.sheet.get_or_insert_with(|| {
            let png = png.ok_or("there is no sheet: it is the PNG with this file's name")?;
            Sheet::decode(png, colours).map_err(|cause| format!("the sheet is of no use: {cause}"))
        })
    }
}

fn drawn_in_place<'a>(line: &mut Statement<'a>) -> Parsed<'a, Drawing> {
    let Some(first) = line.peek() else {
        return fault(line.last(), "expected a corner and a size, or rows of pixels below");
    };
    let mut drawing = Drawing { width: first.len(), height: 0, pixels: Vec::new() };
    while let Some(row) = line.next() {
        if !line.begins_line(row) {
            return fault(row, "expected a corner such as 0,0, or each row on a line of its own");
        }
        for pixel in row.chars() {
            drawing.pixels.push(match pixel.to_digit(16) {
                None if pixel != '.' => return fault(row, "a pixel is 0 to 9, a to f, or a dot"),
                colour => colour.map(|colour| colour as u8),
            });
        }
        drawing.height += 1;
        if row.len() != drawing.width {
            let (this, first) = (row.len(), first.len());
            return fault(row, format!("this row has {this} pixels, and the first has {first}"));
        }
        if drawing.width > WIDTH || drawing.height > HEIGHT {
            return fault(row, "a cel is at most 160x168");
        }
    }
    Ok(drawing)
}
