//! A game that is ready to run, and the lines that its code came from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use daventry_engine::PreparedGame;
use daventry_formats::bytecode::IF;
use daventry_logic::{Place, SourceFile};
use daventry_workspace::{Build, BuildError, Diagnostic};

use crate::names::Names;

/// A line of a project.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceLine {
    /// The name of the source.
    pub path: String,
    /// From 1.
    pub line: usize,
}

impl SourceLine {
    pub fn of(place: &Place) -> Self {
        Self { path: place.source.name().into(), line: place.line() }
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.line)
    }
}

/// The first command or test of a line, which is where a debugger stops.
struct Head {
    offset: u16,
    place: Place,
    line: usize,
}

struct Contents {
    prepared: Arc<PreparedGame>,
    warnings: Vec<Diagnostic>,
    build: Build,
    /// Each logic's, in the order of the code. They are worked out when needed, so that a reload
    /// need not wait.
    heads: BTreeMap<u8, OnceLock<Vec<Head>>>,
    names: OnceLock<Names>,
}

/// One build of a project. Clones share it.
#[derive(Clone)]
pub struct Program(Arc<Contents>);

impl Program {
    /// Fails if the build has errors.
    pub fn load(build: &Build) -> Result<Self, BuildError> {
        let mut linked = build.link()?;
        Ok(Self(Arc::new(Contents {
            prepared: Arc::new(PreparedGame::new(linked.load()?)),
            warnings: linked.warnings,
            build: build.clone(),
            heads: build.source_maps().map(|(number, _)| (number, OnceLock::new())).collect(),
            names: OnceLock::new(),
        })))
    }

    pub fn prepared(&self) -> &Arc<PreparedGame> {
        &self.0.prepared
    }

    pub fn build(&self) -> &Build {
        &self.0.build
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The head of the line that the code at this offset belongs to. `None` for a logic that has no source.
    pub fn place(&self, logic: u8, offset: u16) -> Option<Place> {
        let heads = self.heads(logic);
        let head = heads[..heads.partition_point(|head| head.offset <= offset)].last();
        Some(head.or(heads.first())?.place.clone())
    }

    pub(crate) fn line(&self, logic: u8, offset: u16) -> Option<SourceLine> {
        self.place(logic, offset).as_ref().map(SourceLine::of)
    }

    pub fn path_of(&self, logic: u8) -> Option<&str> {
        Some(self.0.build.source_map(logic)?.sources().first()?.name())
    }

    /// The text of a logic or of an included file, as it was built.
    pub fn source(&self, path: &str) -> Option<&str> {
        let mut sources = self.0.build.source_maps().flat_map(|(_, map)| map.sources());
        sources.find(|source| source.name() == path).map(SourceFile::text)
    }

    /// The line at which a breakpoint stops: the first from there on that has code.
    pub fn stopping_line(&self, place: &SourceLine) -> Option<usize> {
        self.heads_in(&place.path).map(|(_, head)| head.line).filter(|&it| it >= place.line).min()
    }

    /// The logics and offsets at which a breakpoint stops. An included line may have several.
    pub(crate) fn sites<'a>(
        &'a self,
        place: &'a SourceLine,
    ) -> impl Iterator<Item = (u8, u16)> + 'a {
        let line = self.stopping_line(place);
        let heads = self.heads_in(&place.path).filter(move |(_, head)| Some(head.line) == line);
        heads.map(|(logic, head)| (logic, head.offset))
    }

    pub(crate) fn starts_line(&self, logic: u8, offset: u16) -> bool {
        self.heads(logic).binary_search_by_key(&offset, |head| head.offset).is_ok()
    }

    pub(crate) fn names(&self) -> &Names {
        self.0.names.get_or_init(|| Names::new(&self.0.build))
    }

    fn heads(&self, logic: u8) -> &[Head] {
        let Some(heads) = self.0.heads.get(&logic) else { return &[] };
        heads.get_or_init(|| {
            let code = self.0.prepared.game().logic(logic).map_or(&[][..], |logic| &logic.code);
            let places = self.0.build.source_map(logic).into_iter().flat_map(|map| map.places());
            // The engine steps to the tests of an `if`, never to the `if` itself.
            let steps = places.filter(|(at, _)| code.get(*at) != Some(&IF));
            let steps =
                steps.map(|(at, it)| Head { offset: at as u16, line: it.line(), place: it });
            let mut heads: Vec<Head> = steps.collect();
            heads.dedup_by(|next, head| {
                next.line == head.line && next.place.source == head.place.source
            });
            heads
        })
    }

    fn heads_in<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (u8, &'a Head)> {
        let is_it = move |source: &SourceFile| source.name() == path;
        let users =
            self.0.build.source_maps().filter(move |(_, map)| map.sources().iter().any(is_it));
        let heads =
            users.flat_map(|(number, _)| self.heads(number).iter().map(move |head| (number, head)));
        heads.filter(move |(_, head)| is_it(&head.place.source))
    }
}
