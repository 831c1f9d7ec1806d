//! A `.pic` file as a list of drawings. Each keeps its ink wherever it is moved to: the `colour`,
//! `priority` and `pen` lines round it are mended to suit, and all other text stays as it is.

use std::ops::Range;

use daventry_formats::picture::{self, Brushes};
use daventry_graphics::Screens;
use daventry_logic::SourceFile;
use daventry_workspace::text::lines::{self, Grammar, Piece};
use daventry_workspace::{BuildError, text};

use super::ink::{Ink, Setting};
use super::shape::{Form, Shape};

/// A line between two drawings: a remark, or a choice of ink.
#[derive(Debug, Clone)]
struct Line {
    text: String,
    setting: Option<Setting>,
}

/// The first or the last line of a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Open,
    Close,
}

const INDENT: &str = "  ";

#[derive(Debug, Clone, Default)]
pub struct Drawing {
    /// `None` for raw `bytes`, and for a mark.
    pub shape: Option<Shape>,
    pub mark: Option<Mark>,
    /// How many groups lay round it when it was read.
    pub depth: usize,
    /// A solid, or a fill that its group encloses.
    pub is_covering: bool,
    pub ink: Ink,
    /// Its place in the built picture.
    pub bytes: Range<usize>,
    pub(super) text: String,
    /// The choices of ink that raw bytes hold.
    settings: Vec<Setting>,
}

impl Drawing {
    pub(super) fn marking(mark: Mark, depth: usize) -> Self {
        let code = if mark == Mark::Open { "group" } else { "end group" };
        let text = format!("{}{code}\n", INDENT.repeat(depth));
        Self { mark: Some(mark), depth, text, ..Self::default() }
    }

    pub fn form(&self) -> Option<Form> {
        self.shape.as_ref().map(|shape| shape.form)
    }

    pub fn comment(&self) -> Option<&str> {
        lines::comment(&self.text)
    }
}

/// The lines before a drawing, or after the last.
#[derive(Debug, Clone, Default)]
pub(super) struct Gap {
    lines: Vec<Line>,
    /// An edit was made beside it, so a choice of ink in it may be needless now.
    pub is_disturbed: bool,
}

#[derive(Debug, Clone, Default)]
pub struct List {
    /// The built picture.
    pub data: Vec<u8>,
    pub drawings: Vec<Drawing>,
    /// One more than there are drawings.
    pub(super) gaps: Vec<Gap>,
    /// From `end` or `unterminated` on.
    pub(super) tail: String,
}

impl List {
    pub fn read(source: &SourceFile) -> Result<Self, BuildError> {
        let (data, statements) = text::read_picture(source)?;
        let (mut list, mut gap, mut ink) = (Self::default(), Gap::default(), Ink::default());
        let (mut statements, mut start, mut depth) = (statements.into_iter(), 0, 0);
        for piece in lines::split(source.text(), Grammar::Picture) {
            let keyword = lines::keyword(piece.text());
            let mark = match keyword.as_str() {
                "group" => Some(Mark::Open),
                "end" if lines::tokens_of(piece.text()).count() > 1 => Some(Mark::Close),
                _ => None,
            };
            let is_end = mark.is_none() && (keyword == "end" || keyword == "unterminated");
            let text = match piece {
                _ if !list.tail.is_empty() || is_end => {
                    list.tail.push_str(piece.text());
                    continue;
                }
                Piece::Remark(text) => {
                    gap.lines.push(Line { text, setting: None });
                    continue;
                }
                Piece::Statement(text) => text,
            };
            let statement = statements.next().unwrap_or_default();
            let bytes = start..statement.end;
            start = bytes.end;
            let commands = || picture::commands(&data[bytes.clone()]);
            let settings: Vec<Setting> = commands().filter_map(Setting::of).collect();
            let before = ink;
            settings.iter().for_each(|&setting| ink.take(setting));
            if let (&[setting], true) = (&settings[..], keyword != "bytes") {
                gap.lines.push(Line { text, setting: Some(setting) });
            } else {
                let first = commands().next().filter(|_| keyword != "bytes");
                let is_covering = statement.covering_seeds.is_some() || keyword == "solid";
                let shape = match statement.covering_seeds {
                    Some(seeds) => Some(Shape::new(Form::Fill, seeds)),
                    None => first.and_then(|command| Shape::of(&text, command, ink.pen)),
                };
                depth -= usize::from(mark == Some(Mark::Close));
                let drawing =
                    Drawing { shape, mark, depth, is_covering, ink: before, bytes, text, settings };
                list.drawings.push(drawing);
                depth += usize::from(mark == Some(Mark::Open));
                list.gaps.push(std::mem::take(&mut gap));
            }
        }
        list.gaps.push(gap);
        Ok(Self { data, ..list })
    }

    /// With the bytes and depths that its edits have given it.
    pub fn rebuilt(&self) -> Result<Self, BuildError> {
        Self::read(&SourceFile::new("", self.text()))
    }

    pub fn shape(&self, index: usize) -> Option<&Shape> {
        self.drawings.get(index)?.shape.as_ref()
    }

    /// The first line of the last comment that stands before a drawing.
    pub fn heading(&self, index: usize) -> Option<&str> {
        let lines = self.gaps[index].lines.iter().rev();
        let comments = lines.map(|it| lines::comment(&it.text).filter(|_| it.setting.is_none()));
        comments.skip_while(Option::is_none).map_while(|comment| comment).last()
    }

    /// The screens after the first `count` drawings.
    pub fn draw(&self, count: usize, brushes: Brushes) -> Box<Screens> {
        let end = self.drawings.get(count).map_or(self.data.len(), |next| next.bytes.start);
        let mut screens = Box::<Screens>::default();
        screens.draw_picture(&self.data[..end], brushes);
        screens
    }

    pub fn insert(&mut self, at: usize, shape: Shape, ink: Ink) {
        let text = shape.text(ink.pen, "-\n");
        let drawing = Drawing { shape: Some(shape), ink, text, ..Drawing::default() };
        self.put(at, vec![(Gap::default(), drawing)]);
    }

    /// What stood before the drawing at `at` stays with it, unless it heads the file or ends it.
    pub(super) fn put(&mut self, at: usize, mut block: Vec<(Gap, Drawing)>) {
        if let Some((first, _)) = block.first_mut() {
            let lines = &mut self.gaps[at].lines;
            let heading = match at {
                _ if at == self.drawings.len() => lines.len(),
                0 => lines.iter().position(|it| it.text.trim().is_empty()).map_or(0, |it| it + 1),
                _ => 0,
            };
            first.lines.splice(..0, lines.drain(..heading));
            first.is_disturbed = true;
        }
        self.gaps[at].is_disturbed = true;
        let (gaps, drawings): (Vec<_>, Vec<_>) = block.into_iter().unzip();
        self.gaps.splice(at..at, gaps);
        self.drawings.splice(at..at, drawings);
    }

    /// Takes drawings out with what lies between them.
    pub(super) fn take(&mut self, range: Range<usize>) -> Vec<(Gap, Drawing)> {
        let mut gaps: Vec<Gap> = self.gaps.drain(range.clone()).collect();
        let before = gaps.first_mut().map(std::mem::take).unwrap_or_default();
        self.gaps[range.start].lines.splice(..0, before.lines);
        self.gaps[range.start].is_disturbed = true;
        gaps.into_iter().zip(self.drawings.drain(range)).collect()
    }

    /// Comments are kept, as they may be about the neighbours too.
    pub fn remove(&mut self, range: Range<usize>) {
        let at = range.start;
        for (gap, drawing) in self.take(range) {
            let texts = gap.lines.into_iter().map(|line| line.text).chain([drawing.text]);
            let comments = texts.map(|it| lines::only_comments(&it)).filter(|it| it.contains('#'));
            self.gaps[at].lines.extend(comments.map(|text| Line { text, setting: None }));
        }
    }

    /// Moves drawings to stand before the one that is now at `before`, and gives their new place.
    pub fn relocate(&mut self, range: Range<usize>, before: usize) -> Range<usize> {
        if (range.start..=range.end).contains(&before) {
            return range;
        }
        let at = if before < range.start { before } else { before - range.len() };
        let block = self.take(range.clone());
        self.put(at, block);
        at..at + range.len()
    }

    pub fn reshape(&mut self, index: usize, change: impl FnOnce(&mut Shape)) {
        let Some(Drawing { shape: Some(shape), ink, text, .. }) = self.drawings.get_mut(index)
        else {
            return;
        };
        let old = shape.clone();
        change(shape);
        if *shape != old {
            *text = shape.text(ink.pen, text);
        }
    }

    pub fn repaint(&mut self, index: usize, ink: Ink) {
        let Drawing { shape: Some(shape), ink: old, text, .. } = &mut self.drawings[index] else {
            return;
        };
        if shape.form == Form::Plot && old.pen.is_spray() && !ink.pen.is_spray() {
            *text = shape.text(ink.pen, text);
        }
        *old = ink;
        self.gaps[index..=index + 1].iter_mut().for_each(|gap| gap.is_disturbed = true);
    }

    /// The file, in which every drawing has its ink.
    pub fn text(&self) -> String {
        let (mut file, mut ink, mut depth) = (String::new(), Ink::default(), 0);
        for (index, gap) in self.gaps.iter().enumerate() {
            let drawing = self.drawings.get(index);
            let uses_pen = drawing.is_some_and(|it| matches!(it.form(), None | Some(Form::Plot)));
            let inked = drawing.filter(|drawing| drawing.mark.is_none());
            let wanted = inked.into_iter().flat_map(|drawing| drawing.ink.settings());
            let wanted = wanted.filter(|it| uses_pen || !matches!(it, Setting::Pen(_)));
            let (start, text) = (file.len(), drawing.map_or("", |it| &it.text));
            let indent = &text[..text.len() - text.trim_start().len()];
            gap.write(&wanted.collect::<Vec<_>>(), indent, &mut ink, &mut file);
            let Some(drawing) = drawing else { break };
            file.push_str(text);
            drawing.settings.iter().for_each(|&setting| ink.take(setting));
            depth -= usize::from(drawing.mark == Some(Mark::Close));
            if depth != drawing.depth {
                let lines = file.split_off(start);
                file.extend(lines.lines().map(|line| indented(line, drawing.depth, depth)));
            }
            depth += usize::from(drawing.mark == Some(Mark::Open));
        }
        file + &self.tail
    }
}

/// A line that has moved into or out of groups.
fn indented(line: &str, old_depth: usize, depth: usize) -> String {
    let bare = line.strip_prefix(&INDENT.repeat(old_depth)).unwrap_or(line);
    format!("{}{bare}\n", INDENT.repeat(if bare.is_empty() { 0 } else { depth }))
}

impl Gap {
    /// Leaves `ink` with the `wanted` settings.
    fn write(&self, wanted: &[Setting], indent: &str, ink: &mut Ink, file: &mut String) {
        for line in &self.lines {
            match line.setting {
                Some(it) if self.is_disturbed && (ink.has(it) || !wanted.contains(&it)) => {
                    file.push_str(&lines::only_comments(&line.text));
                }
                setting => {
                    file.push_str(&line.text);
                    setting.into_iter().for_each(|setting| ink.take(setting));
                }
            }
        }
        for &setting in wanted {
            if !ink.has(setting) {
                file.extend([indent, &setting.text()]);
                ink.take(setting);
            }
        }
    }
}
