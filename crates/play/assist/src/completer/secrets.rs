//! Which words may be offered before the player has met them.

use std::collections::BTreeMap;

use daventry_analysis::{Mentions, NOUNS, PARTICLES, VERBS, Words};
use daventry_formats::words::Group;
use daventry_loader::Game;

use super::Phrase;

/// A group is a verb if it leads phrases with this many different second words.
const FEWEST_OBJECTS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Secrecy {
    Open,
    /// Until the player has met it, since it may be a name or a password.
    Secret,
    /// Only debug commands use it.
    Debug,
}

/// How the game's ordinary commands use a group.
#[derive(Default)]
pub(super) struct Usage {
    pub leads: u32,
    pub follows: u32,
    pub objects: Vec<Group>,
    pub is_looked_at: bool,
    /// It is a whole command, or comes after "say".
    pub is_uttered: bool,
}

impl Usage {
    pub fn is_verb(&self) -> bool {
        self.objects.len() >= FEWEST_OBJECTS && self.leads > self.follows
    }
}

pub(super) fn usages(words: &Words, phrases: &[Phrase]) -> BTreeMap<Group, Usage> {
    let (look, say) = (words.group_of("look"), words.saying());
    let mut usages = BTreeMap::<Group, Usage>::new();
    for Phrase { groups, is_housekeeping, .. } in phrases {
        let is_alone = groups.iter().filter(|&&group| group.is_plain()).count() == 1;
        for (place, &group) in groups.iter().enumerate().filter(|&(_, &it)| it.is_plain()) {
            let usage = usages.entry(group).or_default();
            usage.is_uttered |= is_alone;
            if place > 0 {
                usage.follows += 1;
                usage.is_looked_at |= Some(groups[0]) == look;
                usage.is_uttered |= Some(groups[0]) == say;
                continue;
            }
            usage.leads += u32::from(!is_housekeeping);
            let object = groups.get(1).filter(|it| it.is_plain() && !usage.objects.contains(it));
            usage.objects.extend(object);
        }
    }
    usages
}

/// For each entry, its secrecy and how often the game's messages use it.
pub(super) fn judge(
    game: &Game,
    words: &Words,
    usages: &BTreeMap<Group, Usage>,
    debug_groups: &[Group],
) -> (Vec<Secrecy>, Mentions) {
    let (mut mentions, mut capitals) = (vec![0; words.entries.len()], vec![0; words.entries.len()]);
    for logic in (0..=u8::MAX).filter_map(|number| game.logic(number).ok()) {
        for (_, text) in logic.numbered_messages() {
            words.find_in(text, |index, has_capital| {
                mentions[index] += 1;
                capitals[index] += u32::from(has_capital);
            });
        }
    }
    let everyday = [VERBS, PARTICLES, NOUNS].into_iter().flat_map(|list| list.split(' '));
    let everyday: Vec<usize> = everyday.filter_map(|word| words.find(word)).collect();
    let secrecy = words.entries.iter().enumerate().map(|(index, entry)| {
        let is_common_noun = 2 * capitals[index] < mentions[index];
        match usages.get(&entry.group) {
            None if debug_groups.contains(&entry.group) => Secrecy::Debug,
            _ if everyday.contains(&index) => Secrecy::Open,
            Some(usage) if usage.is_verb() => Secrecy::Open,
            Some(usage) if usage.is_looked_at && !usage.is_uttered && is_common_noun => {
                Secrecy::Open
            }
            _ => Secrecy::Secret,
        }
    });
    (secrecy.collect(), Mentions(mentions))
}
