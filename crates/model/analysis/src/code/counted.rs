//! Loops that step a pointer over a run of flags or variables, as those that clear a room's own do.

use super::{Code, Statement};
use crate::trace::Memory;
use crate::{ByteSet, Cell, Target, Value};

/// Enough for a loop of a dozen statements over every cell.
const MOST_STEPS: usize = 4000;

impl Code {
    /// Gives each such pointer the values that it takes.
    pub(super) fn bound_pointers(&mut self) {
        for at in 0..self.statements.len() {
            let statement = &self.statements[at];
            if let [effect] = statement.effects()
                && let Target::Through { pointer, .. } = effect.target
                && let Some(numbers) = self.counted(statement, pointer)
            {
                let vars = &mut self.statements[at].vars;
                vars.retain(|known| known.0 != pointer);
                vars.push((pointer, Value::among(numbers)));
            }
        }
    }

    /// Runs the loop round a statement from the assignments before it, if they alone decide its course.
    fn counted(&self, statement: &Statement, pointer: u8) -> Option<ByteSet> {
        let index = statement.site.index;
        let round = self.loops().filter(|it| it.contains(&index)).min_by_key(|it| it.len())?;
        let is_lead_in =
            |it: &&Statement| it.action().is_some() && it.guard == self[round.start].guard;
        let mut at = round.start
            - self[0..round.start].iter().rev().take_while(is_lead_in).take(8).count() as u16;
        let (mut memory, mut found) = (Memory::filled(None), ByteSet::NONE);
        for _ in 0..MOST_STEPS {
            if at > round.end {
                return Some(found);
            }
            if at == index {
                found.insert(memory.get(Cell::Var(pointer))?);
            }
            at = memory.run(&self[at], |_| None)?;
        }
        None
    }
}
