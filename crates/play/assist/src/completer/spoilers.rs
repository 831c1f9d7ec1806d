//! What of a command a hint may name.

use daventry_engine::Machine;

use super::Completer;
use super::secrets::Secrecy;

impl Completer {
    /// Whether a line has a word that is to be spoken, and that no player would think of unaided.
    pub(crate) fn is_password(&self, line: &str) -> bool {
        self.entries_in(line).into_iter().any(|index| {
            let usage = self.usages.get(&self.words.entries[index].group);
            self.secrecy[index] != Secrecy::Open
                && usage
                    .is_some_and(|it| it.is_uttered && !it.is_looked_at && it.objects.is_empty())
        })
    }

    /// The last thing that a command names and that the player has met. What `is_here` is in sight,
    /// so a common noun will do for it.
    pub(crate) fn subject(&self, machine: &Machine, line: &str, is_here: bool) -> Option<String> {
        let mut carried = Vec::new();
        for (_, item) in
            (0..=u8::MAX).zip(&machine.game().inventory.items).filter(|it| machine.carries(it.0))
        {
            self.words.find_in(&item.name, |index, _| carried.push(index));
        }
        let is_met = |&index: &usize| {
            let group = self.words.entries[index].group;
            let is_open = is_here && self.secrecy[index] == Secrecy::Open;
            group.is_plain()
                && !self.words.is_particle(group)
                && (is_open || carried.contains(&index) || self.met[index] > 0)
        };
        let (_, things) = line.split_once(' ').filter(|_| !self.is_password(line))?;
        let index = self.entries_in(things).into_iter().rfind(is_met)?;
        Some(self.words.entries[index].text.clone())
    }

    fn entries_in(&self, text: &str) -> Vec<usize> {
        let mut found = Vec::new();
        self.words.find_in(text.as_bytes(), |index, _| found.push(index));
        found
    }
}
