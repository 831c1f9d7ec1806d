//! Loops that step a pointer over a run of flags or variables, as those that clear a room's own do.

use super::{Code, Form, Statement};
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
        let (mut vars, mut found) = ([None; 256], ByteSet::NONE);
        for _ in 0..MOST_STEPS {
            if at > round.end {
                return Some(found);
            }
            if at == index {
                found.insert(vars[usize::from(pointer)]?);
            }
            let value =
                |var: u8| vars[usize::from(var)].map_or(Value::stored_in(var), Value::exactly);
            let (step, mut written) = (&self[at], None);
            at = step.next;
            if let Form::If { clauses, otherwise } = &step.form {
                let [only] = &clauses.first().filter(|_| clauses.len() == 1)?[..] else {
                    return None;
                };
                let (Cell::Var(var), passing) = only.requirement(value)? else { return None };
                at = if passing.contains(value(var).only()?) { at } else { *otherwise };
            }
            for &effect in step.effects() {
                if let Some(Cell::Var(var)) = effect.cell() {
                    written = Some((var, Value::stored_by(effect, value).only()));
                }
            }
            written.into_iter().for_each(|(var, number)| vars[usize::from(var)] = number);
        }
        None
    }
}
