//! The first pass: parses a logic and what it includes, and gathers its names and messages.

use typed_arena::Arena;

use crate::names::Names;
use crate::reporter::Reporter;
use crate::source::LARGEST_SOURCE;
use crate::syntax::{Argument, Block, DEEPEST, Declared, Statement, parse};
use crate::text::inside_quotes;
use crate::{Includes, SourceFile};

const DEEPEST_INCLUDE: usize = 16;
/// With the limit on text, this stops files that each include the next many times.
const MOST_INCLUDES: usize = 256;

pub(super) struct Define<'a> {
    pub name: Argument<'a>,
    pub value: Argument<'a>,
    pub declared: Declared,
    /// How many `#include`s lead to it.
    level: usize,
}

pub(super) struct Declarations<'a> {
    arena: &'a Arena<SourceFile>,
    includes: &'a dyn Includes,
    /// The files being read, outermost first.
    open: Vec<&'a SourceFile>,
    files: usize,
    bytes: usize,
    pub defines: Names<&'a str, Define<'a>>,
    /// The number and text of each `#message`.
    pub messages: Vec<(Argument<'a>, Argument<'a>)>,
}

impl<'a> Declarations<'a> {
    pub fn new(arena: &'a Arena<SourceFile>, includes: &'a dyn Includes) -> Self {
        let (open, defines, messages) = Default::default();
        Self { arena, includes, open, files: 0, bytes: 0, defines, messages }
    }

    pub fn read(&mut self, source: &'a SourceFile, reporter: &mut Reporter) -> Block<'a> {
        self.file(source, 0, reporter)
    }

    fn file(&mut self, source: &'a SourceFile, depth: usize, reporter: &mut Reporter) -> Block<'a> {
        self.bytes += source.text().len();
        self.open.push(source);
        let mut block = parse(source, depth, reporter);
        self.gather(&mut block, depth, reporter);
        self.open.pop();
        block
    }

    fn gather(&mut self, block: &mut Block<'a>, depth: usize, reporter: &mut Reporter) {
        for statement in block {
            match statement {
                Statement::Define { name, value, declared } => {
                    let (declared, level) = (declared.clone(), self.open.len());
                    self.define(Define { name: *name, value: *value, declared, level }, reporter);
                }
                Statement::Message { number, text } => self.messages.push((*number, *text)),
                Statement::Include { path, body } => {
                    let name = inside_quotes(path.text);
                    match self.find(name, depth) {
                        Ok(source) => *body = self.file(source, depth + 1, reporter),
                        Err(why) => {
                            reporter.error(path.span, format!("cannot include `{name}`: {why}"));
                        }
                    }
                }
                Statement::If { arms, otherwise } => {
                    for body in arms.iter_mut().map(|arm| &mut arm.body).chain(otherwise) {
                        self.gather(body, depth + 1, reporter);
                    }
                }
                Statement::Skipped(body) => self.gather(body, depth + 1, reporter),
                _ => {}
            }
        }
    }

    fn find(&mut self, path: &str, depth: usize) -> Result<&'a SourceFile, String> {
        self.files += 1;
        if self.files > MOST_INCLUDES {
            return Err(format!("a logic may include {MOST_INCLUDES} files at most"));
        }
        let source = self.includes.read(self.open[self.open.len() - 1], path)?;
        if let Some(first) = self.open.iter().position(|open| open.name() == source.name()) {
            let cycle: Vec<_> = self.open[first..].iter().map(|open| open.name()).collect();
            return Err(format!("it includes itself ({} > {})", cycle.join(" > "), source.name()));
        }
        if self.open.len() > DEEPEST_INCLUDE {
            return Err(format!("includes are nested more than {DEEPEST_INCLUDE} deep"));
        }
        if depth >= DEEPEST {
            return Err(format!("blocks and includes are nested more than {DEEPEST} deep"));
        }
        if self.bytes + source.text().len() > LARGEST_SOURCE {
            return Err(format!("the logic would have over {} MB of text", LARGEST_SOURCE >> 20));
        }
        Ok(self.arena.alloc(source.in_language(self.open[0].language())))
    }

    /// A file's own definition hides one that it includes, as a local name hides a global one.
    fn define(&mut self, define: Define<'a>, reporter: &mut Reporter) {
        let Define { name, value, .. } = define;
        if self.open[0].language().literal(name.text).is_some() {
            (reporter.error(name.span, format!("`{}` cannot be defined", name.text)))
                .label("expected a name, not a number or a marker");
            return;
        }
        let Some(earlier) = self.defines.exact(name.text) else {
            return self.defines.insert(name.text, define);
        };
        let has_same_value = matches!(define.declared, Declared::Command(_))
            || (earlier.value.text, earlier.value.pointer) == (value.text, value.pointer);
        if has_same_value && earlier.declared == define.declared {
            return;
        }
        let message = format!("`{}` is defined twice", name.text);
        if earlier.value.span.file == value.span.file {
            let place = reporter.place(earlier.value.span);
            reporter.error(name.span, message).help(format!("the first time is at {place}"));
        } else if define.level <= earlier.level {
            reporter.warning(name.span, message).label("this one counts");
            self.defines.insert(name.text, define);
        } else {
            reporter.warning(name.span, message).label("the including file's definition counts");
        }
    }
}
