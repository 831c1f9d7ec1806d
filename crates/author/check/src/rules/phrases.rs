//! `said` tests that can never hold.

use daventry_analysis::{ByteSet, Cell, Code, Condition, Source, Statement, Unknown};
use daventry_formats::Flag;
use daventry_formats::commands::{Action, Test};
use daventry_formats::parser::MOST_WORDS;
use daventry_formats::words::Group;

use super::{Context, Found};
use crate::Rule;

pub(super) fn apply(context: &Context<'_>, found: &mut Found<'_>) {
    let analysis = context.analysis;
    let rearming =
        analysis.statements().filter(|it| rearms_said(it)).map(|it| it.site.logic).collect();
    let before_rooms = before_rooms(context, rearming);
    for code in analysis.logics() {
        let (logic, fresh_starts) = (code.number, fresh_starts(context, code, rearming));
        let inherits = analysis.calls().is_only_a_room(logic) && fresh_starts.is_empty();
        let inherited = if inherits { &before_rooms[..] } else { &[] };
        for statement in code.live() {
            let since = last_before(&fresh_starts, statement.offset);
            for (clause, alternatives) in statement.clauses().iter().enumerate() {
                let shadow = |said: &Condition| {
                    let own = own_shadow(code, statement, clause, said, since);
                    let main = || inherited.iter().find(|it| covers(&it.phrase, &said.phrase));
                    own.map(|earlier| (logic, earlier)).or_else(|| main().map(|&it| (0, it)))
                };
                for (index, said) in alternatives.iter().enumerate().filter(|it| is_said(&it.1)) {
                    // Synonyms are often listed, and whichever of them matches leads to the same code.
                    if alternatives[..index]
                        .iter()
                        .filter(is_said)
                        .any(|it| covers(&it.phrase, &said.phrase))
                    {
                        continue;
                    }
                    let (rule, verdict) = if let Some(why) = why_unmatchable(context, &said.phrase)
                    {
                        (Rule::UnmatchablePhrase, format!("can never match: {why}"))
                    } else if let Some(why) = why_misread(context, said, alternatives) {
                        (Rule::UnmatchablePhrase, format!("does not match its own words: {why}"))
                    } else if let Some(shadow) = shadow(said) {
                        let why = blame(context, logic, said, shadow);
                        (Rule::ShadowedPhrase, format!("can never match: {why}"))
                    } else {
                        continue;
                    };
                    let spelt = context.vocabulary.spell(&said.phrase);
                    found.add(rule, logic, said.offset, format!("{spelt} {verdict}"));
                }
            }
        }
    }
}

fn is_said(condition: &&Condition) -> bool {
    condition.test == Test::Said
}

fn blame(context: &Context<'_>, logic: u8, said: &Condition, shadow: (u8, &Condition)) -> String {
    let (owner, earlier) = shadow;
    let other = context.vocabulary.spell(&earlier.phrase);
    let place = context.second_place(logic, owner, earlier.offset);
    match covers(&earlier.phrase, &said.phrase) {
        true => format!("{other} at {place} takes the line first"),
        false => format!("{other} at {place} has matched, and a line matches once"),
    }
}

/// For a phrase that the parser turns into another when it is typed as it is written. An alternative
/// may make up for that, as `said("look", "tree")` does for `said("look", "at", "tree")`.
fn why_misread(
    context: &Context<'_>,
    said: &Condition,
    alternatives: &[Condition],
) -> Option<String> {
    let (vocabulary, groups) = (context.vocabulary, &said.phrase);
    let why = match groups.iter().position(|&group| group == Group::IGNORED) {
        Some(index) => format!("the parser drops word {}, which is of group 0", index + 1),
        None => {
            let whole = groups.windows(2).find_map(|pair| vocabulary.joined(pair[0], pair[1]))?;
            format!("the parser takes {whole:?} as one word")
        }
    };
    let parsed = vocabulary.as_parsed(groups, &context.game.vocabulary);
    (!alternatives.iter().filter(is_said).any(|other| covers(&other.phrase, &parsed)))
        .then_some(why)
}

/// `said` holds only while f2 is set and f4 is not.
fn rearms_said(statement: &Statement) -> bool {
    let rearms = |effect: &daventry_analysis::Effect| {
        let cell =
            effect.target.resolve(|pointer| statement.var(pointer.number()).only().unwrap_or(0));
        let may_be = |value| effect.arithmetic.is_some() || effect.source == Source::Number(value);
        (cell == Cell::Flag(Flag::INPUT_MATCHED.0) && may_be(0))
            || (cell == Cell::Flag(Flag::HAVE_INPUT.0) && may_be(1))
    };
    statement.is(Action::Parse) || statement.effects().iter().any(rearms)
}

/// The offsets, in order, after which a line that has matched may match again.
fn fresh_starts(context: &Context<'_>, code: &Code, rearming: ByteSet) -> Vec<u16> {
    let analysis = context.analysis;
    let calls_one = |it: &Statement| {
        let callees = it.resource().filter(|_| it.is(Action::Call));
        let mut callees =
            callees.into_iter().flat_map(|it| analysis.numbers(code.number, it.1).iter());
        callees.any(|callee| analysis.calls().runs(callee).meets(rearming))
    };
    code.live().filter(|it| rearms_said(it) || calls_one(it)).map(|it| it.offset).collect()
}

fn last_before(offsets: &[u16], offset: u16) -> Option<u16> {
    offsets[..offsets.partition_point(|&it| it < offset)].last().copied()
}

/// The phrases that have had their chance at the line on every way to a statement, since an offset.
fn tested_before<'a>(
    code: &'a Code,
    statement: &Statement,
    since: Option<u16>,
) -> Vec<&'a Condition> {
    let tests = code.dominators(statement).take_while(|it| Some(it.offset) > since);
    let first_clauses = tests.filter_map(|it| it.clauses().first());
    first_clauses.flat_map(|clause| clause.iter().take_while(is_said)).collect()
}

/// The phrases that logic 0 always tests before it calls the room.
fn before_rooms<'a>(context: &Context<'a>, rearming: ByteSet) -> Vec<&'a Condition> {
    let calls_room = |it: &&Statement| {
        it.is(Action::Call) && it.resource().is_some_and(|it| it.1.unknown == Some(Unknown::Room))
    };
    let calls = Vec::from_iter(context.analysis.statements().filter(calls_room));
    let (&[call], Some(main)) = (&calls[..], context.analysis.code(0)) else { return Vec::new() };
    let since = last_before(&fresh_starts(context, main, rearming), call.offset);
    if call.site.logic == 0 { tested_before(main, call, since) } else { Vec::new() }
}

/// A phrase of the same logic that takes the line first, or that has matched on every way here.
fn own_shadow<'a>(
    code: &'a Code,
    statement: &'a Statement,
    clause: usize,
    said: &Condition,
    since: Option<u16>,
) -> Option<&'a Condition> {
    let passed = code.branches_to(statement).filter(|branch| branch.holds);
    let passed = passed.flat_map(|branch| code[branch.site.index].clauses());
    let mut passed = statement.clauses()[..clause].iter().chain(passed);
    let has_matched = |clause: &&Vec<Condition>| {
        clause.iter().all(|it| is_said(&it) && !it.negated && Some(it.offset) > since)
    };
    let mut tested = tested_before(code, statement, since).into_iter();
    tested.find(|it| covers(&it.phrase, &said.phrase)).or_else(|| passed.find(has_matched)?.first())
}

/// Whether every line that matches the second phrase matches the first.
fn covers(first: &[Group], second: &[Group]) -> bool {
    match (first, second) {
        ([Group::REST_OF_LINE, ..], _) | ([], []) => true,
        (_, [Group::REST_OF_LINE, ..]) | ([], _) | (_, []) => false,
        ([wide, first @ ..], [narrow, second @ ..]) => {
            (wide == narrow || *wide == Group::ANY_WORD) && covers(first, second)
        }
    }
}

fn why_unmatchable(context: &Context<'_>, groups: &[Group]) -> Option<String> {
    let (vocabulary, profile) = (context.vocabulary, &context.game.profile);
    let wanted = groups.split(|&group| group == Group::REST_OF_LINE).next()?;
    if groups.is_empty() {
        return Some("it has no words".into());
    }
    if wanted.len() < groups.len() && !profile.has_rest_of_line {
        return Some(format!("interpreter {} does not know \"rol\"", profile.name));
    }
    if wanted.len() > MOST_WORDS {
        return Some(format!("the parser keeps {MOST_WORDS} words of a line"));
    }
    wanted.iter().find_map(|&group| vocabulary.why_untypable(group, &context.game.vocabulary))
}
