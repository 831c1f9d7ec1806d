//! The statements that win or lose points.

use daventry_formats::Var;

use crate::{Analysis, Arithmetic, Cell, Effect, Site, Source, Statement, Target, Unknown};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Points {
    pub site: Site,
    /// Below zero for a loss.
    pub amount: i16,
}

impl Analysis {
    /// In the order of the code, without debug commands. Where a game leaves an amount in a variable
    /// for one routine to add, it is the statement that leaves it.
    pub fn points(&self) -> Vec<Points> {
        let mut found = Vec::new();
        for (statement, effect) in self.writers(Cell::SCORE) {
            let sign = match effect.arithmetic {
                Some(Arithmetic::Increment | Arithmetic::Add) => 1,
                Some(Arithmetic::Decrement | Arithmetic::Subtract) => -1,
                _ => continue,
            };
            let amount = statement.stored(Effect { arithmetic: None, ..effect });
            let sources = match (amount.unknown, self.countdown(statement)) {
                (_, Some(var)) | (Some(Unknown::Stored(var)), _) => self.amounts_left_in(var),
                _ => {
                    Vec::from_iter(amount.candidates().iter().last().map(|it| (statement.site, it)))
                }
            };
            let signed =
                |(site, amount): (Site, u8)| Points { site, amount: sign * i16::from(amount) };
            found.extend(sources.into_iter().map(signed));
        }
        found.retain(|points| points.amount != 0 && !self.debug().covers(points.site));
        found.sort_by_key(|points| (points.site, -points.amount));
        found.dedup_by_key(|points| points.site);
        found
    }

    /// The highest score that the code announces in v7.
    pub fn max_score(&self) -> Option<u8> {
        let writers = self.writers(Cell::Var(Var::MAX_SCORE.0));
        writers.filter_map(|(statement, effect)| statement.stored(effect).only()).max()
    }

    /// The variable that is counted down as a statement counts the score up, a point a cycle.
    fn countdown(&self, statement: &Statement) -> Option<u8> {
        let code = self.code(statement.site.logic)?;
        let test = &code[code.branches_to(statement).next()?.site.index];
        let block = code[code.body(test)].iter().filter(|it| it.guard == statement.guard);
        block.flat_map(Statement::effects).find_map(|effect| match *effect {
            Effect {
                target: target @ Target::Cell(Cell::Var(var)),
                arithmetic: Some(Arithmetic::Decrement),
                ..
            } if statement.effects()[0].source == Source::Number(1)
                && test.conditions().count() == 1
                && test.reads().any(|it| it == target) =>
            {
                Some(var)
            }
            _ => None,
        })
    }

    fn amounts_left_in(&self, var: u8) -> Vec<(Site, u8)> {
        let adds = |effect: &Effect| matches!(effect.arithmetic, None | Some(Arithmetic::Add));
        let writers =
            self.writers(Cell::Var(var)).filter(|(_, it)| adds(it) && it.cell().is_some());
        let amount = |(statement, effect): (&Statement, Effect)| {
            Some((statement.site, statement.stored(Effect { arithmetic: None, ..effect }).only()?))
        };
        writers.filter_map(amount).collect()
    }
}
