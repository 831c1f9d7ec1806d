//! What the room would answer, told in three steps.

mod effect;
mod trial;

use daventry_analysis::{Analysis, Code, Mentions, Site, Statement, Words};
use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_formats::words::Group;

use self::effect::Payoff;
use self::trial::Trial;

/// How much a mention counts for in choosing among synonyms. One in a shared logic counts 1.
const ROOM_WEIGHT: u32 = 100;
const ITEM_WEIGHT: u32 = 10_000;
/// More commands than this are not tried for one request.
const MOST_TRIALS: usize = 1000;

/// How much to give away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HintLevel {
    /// The things that the room has words for.
    Nouns,
    /// The commands that it answers, and those for carried items.
    Phrases,
    /// The commands that would change something at this moment and on this spot.
    Effective,
}

/// Each is ready to type, and the room's own come first. None is a debug command.
pub fn hints(machine: &Machine, level: HintLevel) -> Vec<String> {
    let analysis = Analysis::of(machine.game());
    let survey = Survey::new(machine, &analysis);
    let handlers = survey.handlers();
    let found = match level {
        HintLevel::Nouns => survey.nouns(&handlers),
        HintLevel::Phrases => survey.phrases(&handlers),
        HintLevel::Effective => survey.effective(&handlers),
    };
    let mut hints = Vec::new();
    for hint in found {
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    hints
}

/// An `if` with phrases, in a logic that is running.
struct Handler<'a> {
    code: &'a Code,
    test: &'a Statement,
    /// Its logic is the room's, or one that the room calls.
    is_local: bool,
}

struct Survey<'a> {
    start: Machine,
    analysis: &'a Analysis,
    words: Words,
    /// A cycle with a line that no phrase matches, and so passes every test that a line could meet.
    idle: Trial,
    /// Its steps, sorted.
    passed: Vec<Site>,
    /// The logics that run, each with whether it is local. The room's is first.
    logics: Vec<(u8, bool)>,
    mentions: Mentions,
    /// The groups in the names of carried items.
    carried: Vec<Group>,
}

impl<'a> Survey<'a> {
    fn new(machine: &Machine, analysis: &'a Analysis) -> Self {
        let (game, start) = (machine.game(), trial::settled(machine));
        let words = Words::new(&game.vocabulary);
        let idle = Trial::run(analysis, &start, &nonsense(&words, analysis));
        let logics = running_logics(start.var(Var::ROOM), &idle.steps, analysis);
        let (mut mentions, mut carried) = (words.no_mentions(), Vec::new());
        for &(logic, is_local) in &logics {
            words.count_in_logic(
                game,
                logic,
                if is_local { ROOM_WEIGHT } else { 1 },
                &mut mentions,
            );
        }
        for (number, item) in (0..=u8::MAX).zip(&game.inventory.items) {
            words.find_in(&item.name, |index, _| {
                let is_carried = start.carries(number);
                let weight = if is_carried { ITEM_WEIGHT } else { 1 };
                mentions.0[index] = mentions.0[index].saturating_add(weight);
                if is_carried {
                    carried.push(words.entries[index].group);
                }
            });
        }
        carried.retain(|&group| group.is_plain() && !words.is_particle(group));
        let mut passed = idle.steps.clone();
        passed.sort_unstable();
        Self { start, analysis, words, idle, passed, logics, mentions, carried }
    }

    fn has_passed(&self, site: Site) -> bool {
        self.passed.binary_search(&site).is_ok()
    }

    /// The room's logic counts whole, since most of its conditions are about where ego stands. Of
    /// another, only what a line would reach now counts.
    fn handlers(&self) -> Vec<Handler<'a>> {
        let (mut handlers, room) = (Vec::new(), self.start.var(Var::ROOM));
        for &(logic, is_local) in &self.logics {
            let Some(code) = self.analysis.code(logic) else { continue };
            let mut later = Vec::new();
            for test in code.live().filter(|it| it.phrases().next().is_some()) {
                if self.analysis.debug().covers(test.site) || code.is_housekeeping(test) {
                    continue;
                }
                let handler = Handler { code, test, is_local };
                if self.has_passed(test.site) {
                    handlers.push(handler);
                } else if logic == room {
                    later.push(handler);
                }
            }
            handlers.append(&mut later);
        }
        handlers
    }

    /// Ways to say what a handler answers, best first: a verb and a noun read better than either alone.
    fn lines(&self, handler: &Handler<'_>, is_wanted: impl Fn(&[Group]) -> bool) -> Vec<String> {
        let (mut lines, mut lesser) = (Vec::new(), Vec::new());
        for groups in handler.test.phrases().map(|said| &said.phrase).filter(|it| is_wanted(it)) {
            let is_whole = groups.get(1).is_some_and(|&second| second.is_plain());
            let is_best = is_whole && !groups.contains(&Group::ANY_WORD);
            if is_best { &mut lines } else { &mut lesser }.extend(self.words.spell(
                self.start.game(),
                groups,
                &self.mentions,
            ));
        }
        lines.append(&mut lesser);
        lines
    }

    fn nouns(&self, handlers: &[Handler<'_>]) -> Vec<String> {
        let phrases =
            handlers.iter().filter(|handler| handler.is_local).flat_map(|it| it.test.phrases());
        let groups = phrases.filter_map(|said| said.phrase.split_first());
        // What must be said aloud is an answer, which the first step does not give.
        let nouns = groups
            .clone()
            .filter(|&(&verb, _)| Some(verb) != self.words.saying())
            .flat_map(|it| it.1);
        let is_verb = |it| self.words.is_verb(it) && groups.clone().any(|(&verb, _)| verb == it);
        let nouns =
            nouns.filter(|&&it| it.is_plain() && !self.words.is_particle(it) && !is_verb(it));
        nouns
            .filter_map(|&group| self.words.name(group, false, &self.mentions).map(String::from))
            .collect()
    }

    fn phrases(&self, handlers: &[Handler<'_>]) -> Vec<String> {
        let has_own = handlers.iter().any(|handler| handler.is_local);
        let first_line = |handler: &Handler<'_>| {
            let is_wanted = |groups: &[Group]| {
                let names_item = groups.iter().skip(1).any(|group| self.carried.contains(group));
                (handler.is_local || names_item || !has_own) && !groups.contains(&Group::ANY_WORD)
            };
            self.lines(handler, is_wanted).into_iter().next()
        };
        handlers
            .iter()
            .filter(|_| has_own || self.start.takes_commands())
            .filter_map(first_line)
            .collect()
    }

    fn effective(&self, handlers: &[Handler<'_>]) -> Vec<String> {
        let Some(field) = self.start.input_line() else { return Vec::new() };
        let mut trials = 0..MOST_TRIALS;
        let mut found = [const { Vec::new() }; 4];
        for handler in handlers {
            let lines =
                self.lines(handler, |_| true).into_iter().filter(|it| it.len() <= field.limit);
            let mut tried = lines.zip(&mut trials).map(|(line, _)| line);
            if let Some((effect, line)) =
                tried.find_map(|it| Some((self.payoff(handler, &it)?, it)))
            {
                // A lone word that works in every room is mostly a curse, and its effect a death.
                if handler.is_local || effect == Payoff::Gain || line.contains(' ') {
                    let rank =
                        2 * usize::from(!handler.is_local) + usize::from(effect != Payoff::Gain);
                    found[rank].push(line);
                }
            }
        }
        found.concat()
    }
}

/// A line of known words that no phrase begins with, and longer than phrases are.
fn nonsense(words: &Words, analysis: &Analysis) -> String {
    let phrases = || analysis.statements().flat_map(Statement::phrases);
    let mut short = words.entries.iter().filter(|it| it.group.is_plain() && it.text.len() <= 6);
    let leads_none = |group| phrases().all(|said| said.phrase.first() != Some(&group));
    let word = short.clone().find(|entry| leads_none(entry.group)).or_else(|| short.next());
    [word.map_or("x", |entry| &entry.text); 5].join(" ")
}

fn running_logics(room: u8, steps: &[Site], analysis: &Analysis) -> Vec<(u8, bool)> {
    let in_room = |site: &Site| site.logic == room;
    let first = steps.iter().position(in_room).unwrap_or(0);
    let last = steps.iter().rposition(in_room).unwrap_or(0);
    let mut logics = vec![(room, true)];
    let mut add = |logic: u8, is_local: bool| {
        if logics.iter().all(|&(known, _)| known != logic) {
            logics.push((logic, is_local));
        }
    };
    steps[first..last].iter().for_each(|site| add(site.logic, site.logic != 0));
    // A room may load a logic and leave it to logic 0 to call.
    let helpers = analysis.helpers(room);
    helpers.filter(|&it| steps.iter().any(|site| site.logic == it)).for_each(|it| add(it, true));
    steps.iter().for_each(|site| add(site.logic, false));
    logics
}
