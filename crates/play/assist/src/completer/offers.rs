//! Which words suit this moment of the game, and in what order.

use daventry_analysis::{Mentions, VERBS, rank};
use daventry_engine::Machine;
use daventry_formats::Var;
use daventry_formats::words::Group;

use super::{Completer, Phrase, Secrecy, Usage};

/// A picker shows this many of the game's most used verbs, before those of the room.
const STAPLE_VERBS: usize = 12;
/// Those that the game has just used come after this many.
const FIRST_VERBS: usize = 4;

/// Smaller is better.
pub(super) type Merit = [u32; 6];

/// What the words typed so far lead to.
pub(super) struct Context {
    is_start: bool,
    /// The groups that come next in some phrase of the game.
    followers: Vec<Group>,
    /// Those that do so in this room, if that may be given away.
    answers: Vec<Group>,
}

pub(super) struct Offers<'a> {
    completer: &'a Completer,
    spoil: bool,
    /// The phrases of the room's logic, then of those that it calls.
    local: Vec<&'a Phrase>,
    /// The entries in the name of each carried item.
    carried: Vec<Vec<usize>>,
}

impl<'a> Offers<'a> {
    pub fn new(completer: &'a Completer, machine: &Machine, spoil: bool) -> Self {
        let room = machine.var(Var::ROOM);
        let of = |logic| completer.phrases.iter().filter(move |phrase| phrase.logic == logic);
        let mut logics = vec![room];
        for &(_, helper) in completer.helpers.iter().filter(|(logic, _)| *logic == room) {
            if !logics.contains(&helper) {
                logics.push(helper);
            }
        }
        let items = (0..=u8::MAX).zip(&machine.game().inventory.items);
        let carried = items.filter(|&(number, _)| machine.carries(number)).map(|(_, item)| {
            let mut entries = Vec::new();
            completer.words.find_in(&item.name, |index, _| entries.push(index));
            entries
        });
        let local = logics.into_iter().flat_map(of).collect();
        Self { completer, spoil, local, carried: carried.collect() }
    }

    fn group(&self, index: usize) -> Group {
        self.completer.words.entries[index].group
    }

    fn is_carried(&self, index: usize) -> bool {
        self.carried.iter().any(|entries| entries.contains(&index))
    }

    pub fn allows(&self, index: usize) -> bool {
        match self.completer.secrecy[index] {
            _ if [Group::ANY_WORD, Group::REST_OF_LINE].contains(&self.group(index)) => false,
            Secrecy::Open => true,
            Secrecy::Secret => {
                self.spoil || self.completer.met[index] > 0 || self.is_carried(index)
            }
            Secrecy::Debug => self.spoil,
        }
    }

    pub fn after(&self, typed: &[Group]) -> Context {
        let next = |phrase: &Phrase| {
            let fits =
                |(&wanted, &got): (&Group, &Group)| wanted == got || wanted == Group::ANY_WORD;
            let next = phrase.groups.get(typed.len()).copied();
            next.filter(|_| phrase.groups.iter().zip(typed).all(fits))
        };
        let mut followers = Vec::new();
        for group in self.completer.phrases.iter().filter_map(next) {
            if !followers.contains(&group) {
                followers.push(group);
            }
        }
        let answers = self.local.iter().filter(|_| self.spoil).filter_map(|phrase| next(phrase));
        Context { is_start: typed.is_empty(), followers, answers: answers.collect() }
    }

    /// What is at hand comes first, then what the player met last, then what the game says most.
    pub fn merit(&self, index: usize, context: &Context) -> Merit {
        let (completer, group) = (self.completer, self.group(index));
        let text = &completer.words.entries[index].text;
        let usage = completer.usages.get(&group);
        let is_in_place = usage.is_some_and(|usage| {
            context.followers.contains(&group) || (!context.is_start && usage.follows > 0)
        });
        let unfit = u32::from(!is_in_place) + u32::from(usage.is_none());
        let (nearness, familiarity) = if context.is_start {
            let is_everyday = rank(VERBS, text).is_some();
            (u32::from(is_everyday), usage.map_or(0, |usage| usage.leads))
        } else {
            let is_here = self.local.iter().any(|phrase| phrase.groups.contains(&group));
            (u32::from(is_here || self.is_carried(index)), completer.met[index])
        };
        let is_answer = context.answers.contains(&group) && !context.is_start;
        [
            unfit,
            (!is_answer).into(),
            !nearness,
            !familiarity,
            !completer.mentions.0[index],
            text.len() as u32,
        ]
    }

    /// The known word that this one is a slip for, or the two that were run together in it.
    pub fn mend(&self, slip: &str, context: &Context) -> Option<String> {
        let words = &self.completer.words;
        let length = slip.chars().count();
        let distance = |index: usize| {
            let text = words.entries[index].text.as_str();
            let furthest = if length < 6 { 1 } else { 2 };
            if text.len().abs_diff(length) > furthest || length < 3 || text.len() < 2 {
                return None;
            }
            // A short word with another first letter is another word: "cat" is no slip for "hat".
            let is_swapped = text.bytes().take(2).eq(slip.as_bytes()[..2].iter().rev().copied());
            let begins_alike = text.as_bytes()[0] == slip.as_bytes()[0] || is_swapped;
            let distance = strsim::osa_distance(slip, text);
            let limit = if begins_alike { furthest } else { usize::from(length >= 5) };
            let has_other_letters = !slip.chars().all(|letter| text.contains(letter));
            (distance <= limit).then_some((distance, has_other_letters))
        };
        let allowed = (0..words.entries.len()).filter(|&index| self.allows(index));
        let near =
            allowed.filter_map(|it| Some((distance(it)?, self.merit(it, context), it))).min();
        let is_word =
            |text: &str| text.len() > 1 && words.find(text).is_some_and(|it| self.allows(it));
        let mut halves = (1..slip.len()).filter_map(|at| slip.split_at_checked(at));
        match (near, halves.find(|(first, second)| is_word(first) && is_word(second))) {
            (Some(((1, _), _, index)), _) | (Some((_, _, index)), None) => {
                Some(words.entries[index].text.clone())
            }
            (_, halves) => halves.map(|(first, second)| format!("{first} {second}")),
        }
    }

    /// The game's most used verbs, then the room's others.
    pub fn verbs(&self) -> Vec<Group> {
        let usages = self.completer.usages.iter().filter(|(_, usage)| usage.leads > 0);
        let mut verbs: Vec<_> = usages.map(|(&group, usage)| (!usage.leads, group)).collect();
        verbs.sort_unstable();
        let is_here = |group| self.local.iter().any(|it| it.groups.first() == Some(&group));
        let is_action = |group| self.spoil || self.is_verb(group) || is_here(group);
        let verbs = verbs.into_iter().map(|(_, group)| group).filter(|&group| is_action(group));
        let wanted = verbs.enumerate().filter(|&(rank, it)| rank < STAPLE_VERBS || is_here(it));
        let mut verbs: Vec<Group> = wanted.map(|(_, group)| group).collect();
        let at = FIRST_VERBS.min(verbs.len());
        verbs.splice(at..at, self.recent(|usage| usage.leads > 0 && usage.leads >= usage.follows));
        // What can be done with a carried item is often answered by a logic that all rooms share.
        let items: Vec<Group> = self.items().collect();
        for phrase in &self.completer.phrases {
            if let [verb, object, ..] = phrase.groups[..]
                && items.contains(&object)
                && self.is_verb(verb)
            {
                verbs.push(verb);
            }
        }
        verbs
    }

    /// The words that the game has just used and that its commands use in some way, the last first.
    fn recent(&self, suits: impl Fn(&Usage) -> bool) -> Vec<Group> {
        let completer = self.completer;
        let entries =
            (0..completer.met.len()).filter(|&it| completer.is_recent(it) && self.allows(it));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&index| !completer.met[index]);
        let groups = entries.into_iter().map(|index| self.group(index));
        let groups = groups.filter(|&group| !completer.words.is_particle(group));
        groups.filter(|group| completer.usages.get(group).is_some_and(&suits)).collect()
    }

    fn is_verb(&self, group: Group) -> bool {
        self.completer.usages.get(&group).is_some_and(|usage| usage.is_verb())
            || self.completer.words.is_verb(group)
    }

    /// The last word of an item's name says what it is, and the others only which.
    fn items(&self) -> impl Iterator<Item = Group> {
        self.carried.iter().filter_map(|entries| {
            let mut groups = entries.iter().rev().map(|&index| self.group(index));
            groups.find(|group| self.completer.usages.get(group).is_some_and(|it| it.follows > 0))
        })
    }

    /// Without spoiling, a verb is followed by all of the room's nouns, and not just the right ones.
    pub fn objects(&self, typed: &[Group]) -> Vec<Group> {
        let (words, context) = (&self.completer.words, self.after(typed));
        if context.followers.is_empty() {
            return Vec::new();
        }
        let nouns = self.local.iter().flat_map(|phrase| phrase.groups.iter().skip(1)).copied();
        let mut nouns: Vec<_> = nouns.filter(|&group| group.is_plain()).collect();
        nouns.sort_unstable();
        nouns.dedup();
        nouns.retain(|&group| !words.is_particle(group));
        let last_met = |group| words.synonyms(group).map(|index| self.completer.met[index]).max();
        let mut nouns: Vec<_> =
            nouns.into_iter().map(|it| (!last_met(it).unwrap_or(0), it)).collect();
        nouns.sort_unstable();
        let particles = context.followers.iter().copied().filter(|&group| words.is_particle(group));
        let recent = self.recent(|usage| usage.follows > 0 && !usage.is_verb());
        let nouns = recent.into_iter().chain(nouns.into_iter().map(|(_, group)| group));
        let rest = nouns.chain(self.items()).chain(particles);
        context.answers.iter().copied().chain(rest).filter(|it| !typed.contains(it)).collect()
    }

    /// Prefers the word that is in the inventory, then one just used, then the room's most mentioned.
    pub fn name(&self, group: Group, is_verb: bool, in_room: &Mentions) -> Option<&'a str> {
        let completer = self.completer;
        let synonyms = completer.words.synonyms(group).filter(|&index| self.allows(index));
        completer.words.favourite(synonyms, is_verb, |index| match in_room.0[index] {
            _ if self.is_carried(index) => u32::MAX - 1,
            _ if completer.is_recent(index) => u32::MAX - 2,
            0 => completer.mentions.0[index],
            count => count.saturating_add(u32::MAX / 2),
        })
    }
}
