//! Source text to a logic: first everything that is declared, then the code.

mod commands;
mod conditions;
mod declarations;
mod declared;
mod messages;
mod operands;
mod scope;
mod statements;
mod values;

use daventry_formats::commands::{Action, Operand};
use daventry_formats::logic::Logic;
use typed_arena::Arena;

pub(crate) use self::commands::{action_named, test_named};
use self::declarations::Declarations;
pub(crate) use self::declared::NO_GROUP;
use self::messages::Messages;
pub use self::scope::{Definition, Meaning, Scope};
pub use self::values::noun;
use crate::names::Names;
use crate::reporter::Reporter;
use crate::source::Span;
use crate::syntax::{Jump, Statement};
use crate::{Diagnostic, Environment, Includes, Language, NoIncludes, SourceFile, SourceMap};

/// A resource's length is stored in 16 bits.
pub(crate) const LARGEST_LOGIC: usize = u16::MAX as usize;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Compiled {
    /// `None` when there is an error.
    pub logic: Option<Logic>,
    /// If the only errors are words and items that the game lacks, and not all look like slips of
    /// the pen: the logic with 0 in their places.
    pub draft: Option<Logic>,
    /// Errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// Where the code of `logic` or `draft` came from.
    pub map: SourceMap,
}

/// Compiles one logic, going on after errors to report them all.
pub fn compile(
    source: &SourceFile,
    environment: &Environment,
    includes: &dyn Includes,
) -> Compiled {
    let included = Arena::new();
    let mut reporter = Reporter::default();
    let mut declarations = Declarations::new(&included, includes);
    let program = declarations.read(source, &mut reporter);
    let mut compiler = Compiler {
        environment,
        language: source.language(),
        reporter,
        defines: declarations.defines,
        messages: Messages::default(),
        labels: Names::default(),
        jumps: Vec::new(),
        code: Vec::with_capacity(1024),
        marks: Vec::new(),
        named: Vec::new(),
        ends_cleanly: false,
        absentees: 0,
        slips: 0,
        expanded: 0,
        text: Vec::new(),
    };
    for (number, text) in declarations.messages {
        compiler.declare_message(number, text);
    }
    compiler.block(&program);
    compiler.finish(source)
}

/// Hands over the name and the value's text of each `#define` in a file that has nothing else.
pub(crate) fn read_defines(
    source: &SourceFile,
    mut define: impl FnMut(&str, &str),
) -> Vec<Diagnostic> {
    let included = Arena::new();
    let mut reporter = Reporter::default();
    let mut declarations = Declarations::new(&included, &NoIncludes);
    let program = declarations.read(source, &mut reporter);
    if !program.iter().all(|statement| matches!(statement, Statement::Define { .. })) {
        let start = Span { file: 0, start: 0, end: 0 };
        reporter.error(start, "a file of names for every logic can hold only `#define`s");
    }
    for (name, each) in declarations.defines.iter() {
        define(name, &source.text()[each.value.span.range()]);
    }
    reporter.finish()
}

struct Compiler<'a> {
    environment: &'a Environment,
    language: Language,
    reporter: Reporter,
    defines: Names<&'a str, declarations::Define<'a>>,
    messages: Messages,
    /// Each label's offset in the code, and its place in the text.
    labels: Names<&'a str, (usize, Span)>,
    /// Where in the code the distance to a label is still to be written.
    jumps: Vec<(usize, Jump<'a>)>,
    code: Vec<u8>,
    /// The offset of each command and test so far, and its place in the text.
    marks: Vec<(usize, Span)>,
    /// Each use of a name for a variable, a flag or the like.
    named: Vec<(Operand, u8, Span)>,
    /// Whether execution cannot run past the end of the code so far.
    ends_cleanly: bool,
    /// How many of the errors are words and items that the game lacks.
    absentees: usize,
    /// How many of those are near misses.
    slips: usize,
    /// The bytes of text that names have stood for so far.
    expanded: usize,
    /// The bytes of the string last read, in a buffer that is used again.
    text: Vec<u8>,
}

impl Compiler<'_> {
    /// Says where the next byte of code comes from.
    fn mark(&mut self, span: Span) {
        self.marks.push((self.code.len(), span));
    }

    fn finish(mut self, source: &SourceFile) -> Compiled {
        if self.language == Language::Sierra {
            self.code.push(Action::Return.opcode());
            self.ends_cleanly = true;
        }
        self.link();
        self.check_numbered_messages();
        let end = source.text().trim_end_matches(|c: char| c <= ' ').len();
        let end = Span { file: 0, start: end as u32, end: end as u32 };
        let logic = Logic { code: self.code, messages: self.messages.into_table() };
        let size = logic.stored_size();
        if size > LARGEST_LOGIC {
            (self.reporter)
                .error(
                    end,
                    format!("the logic takes {size} bytes, and {LARGEST_LOGIC} is the most"),
                )
                .help("move a part of it to another logic, and `call` that");
        }
        if !self.ends_cleanly && !self.reporter.has_errors() {
            (self.reporter.warning(end, "the logic does not end with `return();`"))
                .help("add it: Sierra's interpreter would run on into the messages");
        }
        let (logic, draft) = match self.reporter.errors() {
            0 => (Some(logic), None),
            errors => (None, (errors == self.absentees && errors > self.slips).then_some(logic)),
        };
        let map = SourceMap::new(self.reporter.sources().into(), self.marks, self.named);
        Compiled { logic, draft, diagnostics: self.reporter.finish(), map }
    }
}
