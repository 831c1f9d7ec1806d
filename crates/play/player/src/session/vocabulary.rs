use std::cell::OnceCell;

use daventry_assist::Completer;
use daventry_engine::Machine;

/// Past this many texts, the completer is made rather than more kept.
const MOST_WAITING: usize = 200;

/// A completer takes a pass over all the logics, which a title screen should not wait for.
#[derive(Default)]
pub(super) struct Vocabulary {
    completer: OnceCell<Completer>,
    /// What was shown before it was made.
    waiting: Vec<String>,
}

impl Vocabulary {
    pub(super) fn of(&self, machine: &Machine) -> &Completer {
        self.completer.get_or_init(|| {
            let mut completer = Completer::new(machine.game());
            self.waiting.iter().for_each(|text| completer.notice(text));
            completer
        })
    }

    pub(super) fn notice(&mut self, machine: &Machine, text: &str) {
        if self.waiting.len() == MOST_WAITING {
            self.of(machine);
        }
        match self.completer.get_mut() {
            Some(completer) => completer.notice(text),
            None => self.waiting.push(text.into()),
        }
    }
}
