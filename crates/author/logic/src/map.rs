//! From a logic's bytecode back to its text.

use std::ops::Range;

use daventry_formats::commands::Operand;

use crate::SourceFile;
use crate::source::Span;

/// Some bytes of a source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub source: SourceFile,
    pub span: Range<usize>,
}

impl Place {
    /// From 1.
    pub fn line(&self) -> usize {
        self.source.line_of(self.span.start)
    }

    /// In characters, from 1.
    pub fn column(&self) -> usize {
        let start = self.source.line(self.line()).map_or(0, |line| line.start);
        1 + self.source.text()[start..self.span.start].chars().count()
    }

    pub fn text(&self) -> &str {
        &self.source.text()[self.span.clone()]
    }
}

/// Where each command and test of one logic was written, and what the logic calls things.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SourceMap {
    sources: Vec<SourceFile>,
    /// In the order of the code.
    marks: Vec<(usize, Span)>,
    named: Vec<(Operand, u8, Span)>,
}

impl SourceMap {
    pub(crate) fn new(
        sources: Vec<SourceFile>,
        marks: Vec<(usize, Span)>,
        named: Vec<(Operand, u8, Span)>,
    ) -> Self {
        Self { sources, marks, named }
    }

    /// The logic's own file, and then each that it includes.
    pub fn sources(&self) -> &[SourceFile] {
        &self.sources
    }

    /// The action, `if`, `goto` or test whose opcode is at this offset. The jump over an `else` was
    /// not written, so it has no place.
    pub fn place(&self, offset: usize) -> Option<Place> {
        let found = self.marks.binary_search_by_key(&offset, |&(offset, _)| offset).ok()?;
        Some(self.at(self.marks[found].1))
    }

    /// Every offset that has a place, in order.
    pub fn places(&self) -> impl Iterator<Item = (usize, Place)> {
        self.marks.iter().map(|&(offset, span)| (offset, self.at(span)))
    }

    /// Each use of a name for a variable, flag, object, item, string, controller or message, in the
    /// order of the code.
    pub fn names(&self) -> impl Iterator<Item = (Operand, u8, &str)> {
        self.named.iter().map(|&(operand, number, span)| {
            (operand, number, &self.sources[span.file as usize].text()[span.range()])
        })
    }

    fn at(&self, span: Span) -> Place {
        Place { source: self.sources[span.file as usize].clone(), span: span.range() }
    }
}

#[cfg(test)]
mod tests {
    use daventry_formats::bytecode::{Operation, reachable};

    use super::*;
    use crate::{Compiled, Environment, compile};

    fn compiled() -> Compiled {
        let text = "#define door f40\r\nif (!door &&\r\n  v3 != 2) {\r\n#include \"x\"\r\n\
                    } else { v30 = v31 + 1; }\r\nreturn();";
        let includes = |_: &SourceFile, _: &str| Ok(SourceFile::new("x", "\nerase(ego);"));
        compile(&SourceFile::new("main", text), &Environment::default(), &includes)
    }

    #[test]
    fn every_written_command_and_test_has_its_place() {
        let Compiled { logic, map, .. } = compiled();
        let logic = logic.unwrap();
        let mut found = Vec::new();
        for (offset, instruction) in reachable(&logic.code, Default::default()) {
            let instruction = instruction.unwrap();
            if matches!(instruction.operation, Operation::Goto(_)) {
                assert_eq!(map.place(offset), None);
                continue;
            }
            for offset in [offset].into_iter().chain(instruction.conditions().map(|it| it.offset)) {
                let place = map.place(offset).unwrap();
                found.push(format!("{}:{} {}", place.source.name(), place.line(), place.text()));
            }
        }
        let expected = [
            "main:2 if",
            "main:2 door",
            "main:3 v3 != 2",
            "x:2 erase(ego)",
            "main:5 v30 = v31 + 1",
            "main:5 v30 = v31 + 1",
            "main:6 return()",
        ];
        assert_eq!(found, expected);
        assert_eq!(map.places().count(), expected.len());
    }

    #[test]
    fn the_names_that_were_used_are_kept() {
        let map = compiled().map;
        let names: Vec<_> = map.names().collect();
        assert_eq!(names, [(Operand::Flag, 40, "door"), (Operand::Object, 0, "ego")]);
    }
}
