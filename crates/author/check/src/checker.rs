use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use daventry_analysis::Analysis;
use daventry_formats::Kind;
use daventry_formats::logic::Logic;
use daventry_loader::Game;
use daventry_logic::{Address, Compiled, Diagnostic, Place, SourceFile, SourceMap};

use crate::rules::{self, CheckedWords, Surveys};
use crate::{Rule, allow};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report {
    /// The build's, and then the findings, which have a rule: in the order of the logics and their
    /// code, and then those of the vocabulary.
    pub diagnostics: Vec<Diagnostic>,
    /// How many findings a comment allows.
    pub allowed: usize,
    /// Why some rules could not be applied.
    pub notes: Vec<String>,
}

impl Report {
    /// For a game with no sources.
    pub fn of_game(game: &Game) -> Self {
        Checker::new(game, None).report(game, Vec::new())
    }
}

pub(crate) struct CheckedLogic {
    pub logic: Logic,
    pub map: Option<SourceMap>,
    /// Its source has errors, so this is an earlier version.
    is_outdated: bool,
}

/// One game, ready to be checked again and again as its logics change. Every method takes the game
/// that it was made with.
pub struct Checker {
    pub(crate) analysis: Analysis,
    pub(crate) logics: BTreeMap<u8, CheckedLogic>,
    pub(crate) words: Option<SourceFile>,
    pub(crate) vocabulary: OnceLock<CheckedWords>,
    pub(crate) surveys: Surveys,
}

impl Checker {
    /// With the project's `words.txt`, findings in the vocabulary get their places.
    pub fn new(game: &Game, words: Option<&SourceFile>) -> Self {
        let read = |number| Some((number, CheckedLogic::new(game.logic(number).ok()?, None)));
        let logics = game.listed(Kind::Logic).filter_map(read).collect();
        Self {
            analysis: Analysis::of(game),
            logics,
            words: words.cloned(),
            vocabulary: OnceLock::new(),
            surveys: Surveys::default(),
        }
    }

    /// Takes a logic from its source, so that its findings have places there.
    ///
    /// A source with errors has no findings, and the version before it stands for it in those of
    /// the other logics.
    pub fn set_logic(&mut self, number: u8, compiled: &Compiled) {
        match (&compiled.logic, self.logics.get_mut(&number)) {
            (Some(logic), Some(script)) if script.logic == *logic => {
                (script.map, script.is_outdated) = (Some(compiled.map.clone()), false);
            }
            // Another tool's project takes the logic from its volumes when the source has no code.
            (Some(logic), _) if !logic.code.is_empty() => {
                self.analysis.set_logic(number, logic);
                self.logics.insert(number, CheckedLogic::new(logic, Some(compiled.map.clone())));
            }
            (_, Some(script)) => script.is_outdated = true,
            (_, None) => {}
        }
    }

    /// The model of the game as it is now.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Adds the findings to what the build has said. One stands for a warning that says the same.
    pub fn report(&self, game: &Game, mut diagnostics: Vec<Diagnostic>) -> Report {
        let (mut findings, notes) = rules::apply(self, game);
        findings.retain(|finding| match finding.address {
            Some(Address::Code { logic, .. }) => {
                self.logics.get(&logic).is_none_or(|it| !it.is_outdated)
            }
            _ => true,
        });
        findings.sort_by_cached_key(|it| (it.address.clone(), Rule::of(it)));
        // Code in a file that many logics include is found in each of them.
        let mut seen = BTreeSet::new();
        findings.retain(|Diagnostic { place, message, .. }| {
            (place.as_ref()).is_none_or(|it| {
                seen.insert((it.source.name().to_owned(), it.line(), message.clone()))
            })
        });
        let current = self.logics.values().filter(|script| !script.is_outdated);
        let sources = current.flat_map(|script| &script.map).flat_map(SourceMap::sources);
        let comments = allow::Comments::read(sources.chain(&self.words), &mut findings);
        diagnostics.retain(|it| !findings.iter().any(|finding| repeats(finding, it)));
        let allowed = findings.extract_if(.., |it| comments.allow(it)).count();
        diagnostics.extend(findings);
        Report { diagnostics, allowed, notes }
    }
}

fn repeats(finding: &Diagnostic, warning: &Diagnostic) -> bool {
    use Rule::{
        AbsentItem, AbsentMessage, DosCommand, DosString, DuplicateWord, UnmatchablePhrase,
    };
    let known_to_builds =
        [AbsentMessage, AbsentItem, UnmatchablePhrase, DuplicateWord, DosCommand, DosString];
    let holds = |(outer, inner): (&Place, &Place)| {
        outer.source.name() == inner.source.name() && outer.span.contains(&inner.span.start)
    };
    !warning.is_error()
        && finding.place.as_ref().zip(warning.place.as_ref()).is_some_and(holds)
        && Rule::of(finding).is_some_and(|rule| known_to_builds.contains(&rule))
}

impl CheckedLogic {
    /// A source that has never compiled leaves an empty logic in its place.
    pub fn is_known(&self) -> bool {
        !(self.is_outdated && self.logic.code.is_empty())
    }

    fn new(logic: &Logic, map: Option<SourceMap>) -> Self {
        Self { logic: logic.clone(), map, is_outdated: false }
    }
}
