//! What the player could do now that the logics would notice.
//!
//! A cycle is read through on paper with the player doing nothing. Wherever an `if` turned on the
//! player, it is read through again with the player doing what would turn it the other way, and so
//! on. That gives each phrase with the place to say it in. It is only a forecast: the game itself
//! is changed by nothing but keys and clicks.

mod checks;
mod intent;
mod reading;
mod start;
mod triggers;

use std::collections::VecDeque;

use daventry_engine::Machine;
use daventry_formats::words::Group;
use rustc_hash::FxHashSet;

use crate::bits::Bits;
use crate::code::{Code, Role, Site};
pub(crate) use intent::{Control, Intent, Spot};
pub(crate) use reading::Effect;
use reading::{Fork, Reading};
use start::Start;
pub(crate) use triggers::Triggers;

/// Bounds the time that a room with very many tests takes.
const MOST_READINGS: usize = 800;

/// What doing one thing would bring about, beyond what happens anyway.
pub(crate) struct Forecast {
    pub(crate) intent: Intent<'static>,
    /// What is typed, with the logic that tests it.
    pub(crate) phrase: Option<(Box<[Group]>, u8)>,
    /// Empty if it changes no more than a simpler intent does.
    pub(crate) effects: Vec<Effect>,
    /// The first thing that it would show which has never been shown.
    pub(crate) unheard: Option<Site>,
}

#[derive(Default)]
pub(crate) struct Forecasts {
    pub(crate) forecasts: Vec<Forecast>,
    /// Where the game counts, draws a random number, or watches the clock or something that moves.
    pub(crate) ticking: Vec<Site>,
    /// How many operations were read.
    pub(crate) work: u64,
}

pub(crate) fn forecast<'a>(code: &'a Code, machine: &Machine, covered: Option<&Bits>) -> Forecasts {
    let mut start = Start::of(code, machine);
    let mut found = Forecasts::default();
    let mut taken = FxHashSet::default();
    let mut idle = Reading::new(&start, Intent::default(), None);
    idle.run(&start, &taken, &|_, _| false);
    idle.writes.sort_unstable();
    (start.usual, start.unsteady) = (idle.writes, idle.by_place);
    let mut usual: Option<Vec<Effect>> = None;
    let mut pending = VecDeque::from([(None::<Fork<'a>>, Vec::new())]);
    for _ in 0..MOST_READINGS {
        let mut untaken = std::iter::from_fn(|| pending.pop_front());
        let is_untaken =
            |fork: &Fork<'_>| !taken.contains(&fork.turn) && !taken.contains(&fork.plain_turn);
        let Some((fork, inherited)) = untaken.find(|each| each.0.as_ref().is_none_or(is_untaken))
        else {
            break;
        };
        let turn = fork.as_ref().map(|fork| fork.turn);
        let is_wanted = |site, holds| is_worth_turning(code, covered, site, holds);
        let is_aimed = fork.as_ref().is_some_and(|fork| fork.is_aimed);
        let intent = fork.map(|fork| fork.intent).unwrap_or_default();
        let mut reading = Reading::new(&start, intent, turn);
        reading.aim = reading.aim.filter(|_| is_aimed);
        reading.run(&start, &taken, &is_wanted);
        reading.fork_for_items(&start);
        found.work += u64::from(reading.work);
        pending.extend(reading.ways_round.drain(..).map(|fork| (Some(fork), inherited.clone())));
        let Some(Reading { intent, mut effects, said, forks, ticking, memory, .. }) =
            reading.if_on_course()
        else {
            continue;
        };
        taken.extend(turn);
        // Games ask for a stock reply with a flag that the same cycle clears.
        effects.retain(|effect| match code.op(effect.site).role {
            Role::Writes(cell) => memory.cells[cell.index()] != start.memory.cells[cell.index()],
            _ => true,
        });
        let leaves = |effect: &Effect| code.op(effect.site).role == Role::Leaves;
        // Where standing about leaves the room, it may be that ego must step out of a box first.
        let usual = usual.get_or_insert_with(|| {
            found.ticking = ticking;
            effects.iter().filter(|effect| !leaves(effect)).copied().collect()
        });
        let mut own: Vec<Effect> = effects.into_iter().filter(|it| !usual.contains(it)).collect();
        pending.extend(forks.into_iter().map(|fork| (Some(fork), own.clone())));
        if own.iter().all(|effect| inherited.contains(effect)) {
            own.clear();
        }
        let unheard =
            said.into_iter().find(|&site| covered.is_some_and(|it| !it.has(site as usize)));
        if !own.is_empty() || unheard.is_some() {
            let phrase = intent.phrase.map(|(phrase, logic)| (phrase.into(), logic));
            let intent = intent.without_phrase();
            found.forecasts.push(Forecast { intent, phrase, effects: own, unheard });
        }
    }
    // A line that is typed in a place is no move of its own if each of the two does as much alone.
    let is_both = |it: &Forecast| it.intent.has_input() && it.intent.has_place();
    let apart: FxHashSet<Effect> = found
        .forecasts
        .iter()
        .filter(|it| !is_both(it))
        .flat_map(|it| it.effects.iter().copied())
        .collect();
    found.forecasts.retain(|it| {
        !is_both(it)
            || it.unheard.is_some()
            || it.effects.iter().any(|effect| !apart.contains(effect))
    });
    found
}

/// Most of a room's phrases only print something, and once is enough for those.
fn is_worth_turning(code: &Code, covered: Option<&Bits>, site: Site, holds: bool) -> bool {
    let op = code.op(site);
    let is_unheard = |covered: &Bits| {
        (op.next..op.otherwise)
            .any(|it| code.op(it).role == Role::Talks && !covered.has(it as usize))
    };
    (!holds || op.acts || covered.is_some_and(is_unheard)) && !op.is_debug
}
