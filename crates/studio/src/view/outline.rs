//! A `.view` file as loops and cels, each with its own text.
//!
//! A cel that is cut from the sheet becomes rows of pixels when it is first changed. The sheet is
//! the author's own art, and is never written.

use daventry_formats::view::{Cel, View};
use daventry_workspace::text::lines::{self, Grammar, Piece};

use super::art::Art;

#[derive(Debug, Clone, Default)]
struct Part {
    /// Remarks, and statements that are about the whole view.
    lead: String,
    text: String,
}

#[derive(Debug, Clone, Default)]
struct Loop {
    head: Part,
    mirrors: Option<usize>,
    /// One may be a `cels` statement, until the loop is first changed.
    cels: Vec<Part>,
}

#[derive(Debug, Clone, Default)]
pub struct Outline {
    top: String,
    loops: Vec<Loop>,
    tail: String,
    /// What the text built before any change.
    pub view: View,
}

/// The words of a statement, with no commas.
fn words(statement: &str) -> Vec<String> {
    lines::tokens_of(statement).filter(|&token| token != ",").map(str::to_lowercase).collect()
}

impl Part {
    fn of(art: &Art, transparent: Option<u8>) -> Self {
        let mut part = Self { lead: String::new(), text: "  cel\n".into() };
        part.draw(art, transparent);
        part
    }

    fn draw(&mut self, art: &Art, transparent: Option<u8>) {
        let stated = transparent.filter(|&colour| !art.uses(colour));
        let head = stated.map_or("cel".into(), |colour| format!("cel transparent {colour}"));
        let lines: Vec<String> = std::iter::once(head).chain(art.rows()).collect();
        self.text = lines::rewrite(&self.text, &lines);
    }

    /// `cels 3 7,0 7x32` as three statements.
    fn spread(self) -> Vec<Self> {
        let words = words(&self.text);
        let number = |word: &str| word.parse::<usize>().unwrap_or(0);
        let (count, left, top, size, more) = match &words[..] {
            [keyword, count, left, top, size, more @ ..]
                if keyword == "cels" && number(count) > 1 =>
            {
                (number(count), left, top, size, more)
            }
            _ => return vec![self],
        };
        let width = number(size.split('x').next().unwrap_or_default());
        let code = |nth: usize| {
            format!("cel {},{top} {size} {}", number(left) + nth * width, more.join(" "))
                .trim()
                .to_owned()
        };
        let first = Self { text: lines::rewrite(&self.text, &[code(0)]), lead: self.lead };
        let others =
            (1..count).map(|nth| Self { lead: String::new(), text: format!("  {}\n", code(nth)) });
        std::iter::once(first).chain(others).collect()
    }

    fn remains(&self) -> String {
        format!("{}{}", self.lead, lines::only_comments(&self.text))
    }
}

impl Outline {
    /// `view` is what `file` builds.
    pub fn read(file: &str, view: View) -> Self {
        let (mut outline, mut lead) = (Self { view, ..Self::default() }, String::new());
        for piece in lines::split(file, Grammar::View) {
            let mut part = || Part { lead: std::mem::take(&mut lead), text: piece.text().into() };
            match (lines::keyword(piece.text()).as_str(), outline.loops.last_mut()) {
                ("loop", _) => {
                    let mirrors = words(piece.text()).get(2).and_then(|number| number.parse().ok());
                    outline.loops.push(Loop { head: part(), mirrors, cels: Vec::new() });
                }
                ("cel" | "cels", Some(last)) => last.cels.push(part()),
                (_, None) => outline.top.push_str(piece.text()),
                _ => lead.push_str(piece.text()),
            }
        }
        Self { tail: lead, ..outline }
    }

    pub fn text(&self) -> String {
        let parts =
            self.loops.iter().flat_map(|each| std::iter::once(&each.head).chain(&each.cels));
        let body: String = parts.flat_map(|part| [part.lead.as_str(), &part.text]).collect();
        format!("{}{body}{}", self.top, self.tail)
    }

    pub fn mirrors(&self, number: usize) -> Option<usize> {
        self.loops.get(number)?.mirrors
    }

    pub fn note(&self, number: usize) -> Option<&str> {
        lines::comment(&self.loops.get(number)?.head.text).filter(|it| it.parse::<u8>().is_err())
    }

    pub fn cel(&self, number: usize, cel: usize) -> Option<&Cel> {
        self.view.loops.get(number)?.cels.get(cel)
    }

    /// The statements that a cel is among, its place there, and whether it shows flipped.
    fn home(&mut self, number: usize, cel: usize) -> (&mut Vec<Part>, usize, bool) {
        let source = self.loops[number].mirrors;
        let inherited = source.map_or(0, |source| self.view.loops[source].cels.len());
        if let Some(source) = source.filter(|_| cel < inherited) {
            let (parts, at, is_flipped) = self.home(source, cel);
            return (parts, at, !is_flipped);
        }
        let parts = &mut self.loops[number].cels;
        *parts = std::mem::take(parts).into_iter().flat_map(Part::spread).collect();
        (parts, cel - inherited, false)
    }

    /// A change to a mirror image is made to its original.
    pub fn draw(&mut self, number: usize, cel: usize, art: &Art) {
        let Some(old) = self.cel(number, cel).filter(|old| Art::of(old) != *art) else { return };
        let transparent = old.transparent;
        let (parts, at, is_flipped) = self.home(number, cel);
        let is_stated = words(&parts[at].text).iter().any(|word| word == "transparent");
        parts[at].draw(
            &if is_flipped { art.flipped() } else { art.clone() },
            is_stated.then_some(transparent),
        );
    }

    pub fn add_cel(&mut self, number: usize, after: usize, art: &Art) {
        let skip = usize::from(self.cel(number, after).is_some());
        let (parts, at, _) = self.home(number, after);
        parts.insert(at + skip, Part::of(art, None));
    }

    pub fn copy_cel(&mut self, number: usize, cel: usize) {
        let (parts, at, _) = self.home(number, cel);
        parts.insert(at + 1, Part { lead: String::new(), text: parts[at].text.clone() });
    }

    pub fn remove_cel(&mut self, number: usize, cel: usize) {
        let (parts, at, _) = self.home(number, cel);
        parts[at] = Part { lead: parts[at].remains(), text: String::new() };
    }

    /// With the one after it.
    pub fn swap_cels(&mut self, number: usize, cel: usize) {
        let (parts, at, _) = self.home(number, cel);
        if at + 1 < parts.len() {
            parts.swap(at, at + 1);
        }
    }

    pub fn add_loop(&mut self, cels: &[Art]) {
        let head = Part { lead: std::mem::take(&mut self.tail) + "\n", text: "loop\n".into() };
        let cels = cels.iter().map(|art| Part::of(art, None)).collect();
        self.loops.push(Loop { head, mirrors: None, cels });
    }

    /// The copy goes last, so that no loop changes its number.
    pub fn copy_loop(&mut self, number: usize) {
        let mut copy = self.loops[number].clone();
        copy.head.lead = "\n".into();
        copy.cels.iter_mut().for_each(|cel| cel.lead.clear());
        self.loops.push(copy);
    }

    fn point_mirror(&mut self, number: usize, source: Option<usize>) {
        let each = &mut self.loops[number];
        if std::mem::replace(&mut each.mirrors, source) != source {
            let code = source.map_or("loop".into(), |source| format!("loop mirror {source}"));
            each.head.text = lines::rewrite(&each.head.text, &[code]);
        }
    }

    /// A loop that stops being a mirror image keeps its looks, in cels of its own.
    pub fn set_mirror(&mut self, number: usize, source: Option<usize>) {
        let each = &mut self.loops[number];
        if source.is_some() {
            each.cels
                .iter_mut()
                .for_each(|cel| *cel = Part { lead: cel.remains(), text: String::new() });
        } else if let Some(old) = each.mirrors {
            let inherited = &self.view.loops[number].cels[..self.view.loops[old].cels.len()];
            each.cels.splice(
                ..0,
                inherited.iter().map(|it| Part::of(&Art::of(it), Some(it.transparent))),
            );
        }
        self.point_mirror(number, source);
    }

    /// Gives each loop a new number, or none. A mirror image must come after its original.
    fn renumber(&mut self, new: impl Fn(usize) -> Option<usize>) {
        for number in 0..self.loops.len() {
            let Some(source) = self.loops[number].mirrors else { continue };
            match (new(source), new(number)) {
                (_, None) => {}
                (Some(source), Some(own)) if source < own => {
                    self.point_mirror(number, Some(source))
                }
                _ => self.set_mirror(number, None),
            }
        }
    }

    pub fn remove_loop(&mut self, number: usize) {
        self.renumber(|old| (old != number).then(|| old - usize::from(old > number)));
        let each = &mut self.loops[number];
        let lead = std::iter::once(&each.head).chain(&each.cels).map(Part::remains).collect();
        *each = Loop { head: Part { lead, text: String::new() }, ..Loop::default() };
    }

    /// With the one after it.
    pub fn swap_loops(&mut self, number: usize) {
        self.renumber(|old| {
            Some(old + usize::from(old == number) - usize::from(old == number + 1))
        });
        self.loops.swap(number, number + 1);
    }
}

/// The file with another description, which is in quotes already, or with none.
pub fn described(file: &str, quoted: Option<String>) -> String {
    let mut pieces = lines::split(file, Grammar::View);
    let code = quoted.map(|quoted| format!("description {quoted}"));
    let is = |keyword: &'static str| move |piece: &Piece| lines::keyword(piece.text()) == keyword;
    match (pieces.iter().rposition(is("description")), code) {
        (Some(at), code) => {
            pieces[at] = Piece::Statement(lines::rewrite(pieces[at].text(), code.as_slice()))
        }
        (None, Some(code)) => pieces
            .insert(pieces.iter().position(is("loop")).unwrap_or(0), Piece::Statement(code + "\n")),
        (None, None) => {}
    }
    lines::join(&pieces)
}
