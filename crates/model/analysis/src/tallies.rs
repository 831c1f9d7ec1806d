//! Variables that count deeds which can each be done once, such as the treasures that have been found.

use daventry_formats::commands::Action;

use crate::{Analysis, Arithmetic, ByteSet, Cell, Clause, Site, Source, Statement};

impl Analysis {
    /// If a variable is one, it can rise by at most one for each of these flags that is clear.
    pub fn tally(&self, var: u8) -> Option<ByteSet> {
        let (cell, mut deeds) = (Cell::Var(var), Vec::<(&Statement, u8)>::new());
        for (statement, effect) in self.writers(cell).filter(|it| !self.debug().covers(it.0.site)) {
            match (effect.arithmetic, effect.source) {
                (Some(Arithmetic::Decrement), _) | (None, Source::Number(0)) => {}
                (Some(Arithmetic::Increment), _) => {
                    let (flag, test) = self.done_once(statement, var)?;
                    let mut same = deeds.iter().filter(|it| it.1 == flag);
                    same.all(|it| self.excludes(it.0, statement, test)).then_some(())?;
                    deeds.push((statement, flag));
                }
                _ => return None,
            }
        }
        (!cell.is_reserved() && !deeds.is_empty()).then(|| deeds.iter().map(|it| it.1).collect())
    }

    /// A flag that a statement needs clear and that is set with it, and the test of that. The flag is
    /// never cleared, or else only as the tally is counted down again.
    fn done_once(&self, statement: &Statement, var: u8) -> Option<(u8, Site)> {
        let Site { logic, index } = statement.site;
        let is_repeated = self.code(logic)?.loops().any(|it| it.contains(&index));
        let once = |clause: Clause| {
            let (cell @ Cell::Flag(flag), values) = clause.cell()? else { return None };
            let writers = self.writers(cell).map(|it| it.0);
            let mut clearers = writers
                .filter(|it| !it.is(Action::Set) && !self.debug().covers(it.site))
                .peekable();
            let is_final = clearers.peek().is_none();
            let is_once = values == ByteSet::one(0)
                && clause.site.logic == logic
                && self.comes_with(statement, Action::Set, flag)
                && clearers.all(|it| self.comes_with(it, Action::Decrement, var));
            is_once.then_some((is_final, flag, clause.site))
        };
        let found = self.requirements(statement.site).into_iter().filter_map(once).max()?;
        let (is_final, flag, test) = found;
        (!is_repeated && (is_final || self.never_underflows(var))).then_some((flag, test))
    }

    /// Whether each step down takes back a flag that only a step up sets.
    fn never_underflows(&self, var: u8) -> bool {
        let is_counted = |flag| {
            let writers = self.writers(Cell::Flag(flag)).map(|it| it.0);
            let mut setters =
                writers.filter(|it| !it.is(Action::Reset) && !self.debug().covers(it.site));
            setters.all(|it| self.comes_with(it, Action::Increment, var))
        };
        let writers = self.writers(Cell::Var(var)).map(|it| it.0);
        writers.filter(|it| it.is(Action::Decrement)).all(|step| {
            self.requirements(step.site).iter().filter_map(Clause::awaited).any(|(cell, _)| {
                matches!(cell, Cell::Flag(flag) if self.comes_with(step, Action::Reset, flag) && is_counted(flag))
            })
        })
    }

    fn comes_with(&self, statement: &Statement, action: Action, operand: u8) -> bool {
        let mut actions = self.block(statement.site).filter_map(Statement::action);
        actions.any(|it| (it.0, it.1[0]) == (action, operand))
    }

    /// Whether one pass through a logic cannot run both. `test` is where the later looks at their flag.
    fn excludes(&self, earlier: &Statement, later: &Statement, test: Site) -> bool {
        let is_spoilt = |clause: &Clause| {
            let Some((cell, values)) = clause.cell() else { return false };
            let is_before = |it: &Statement| it.site.logic == test.logic && it.site < clause.site;
            self.writers(cell).filter(|it| is_before(it.0)).last().is_some_and(|(last, effect)| {
                last.guard == earlier.guard
                    && last.stored(effect).known().is_some_and(|it| !it.meets(values))
            })
        };
        earlier.site < test || self.requirements(later.site).iter().any(is_spoilt)
    }
}
