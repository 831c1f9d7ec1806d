//! Who reads and who writes each flag, variable and item.

use crate::{Analysis, ByteSet, Cell, Effect, Site, Statement, Target};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Use {
    pub site: Site,
    /// `None` for a read.
    pub effect: Option<Effect>,
}

impl Analysis {
    /// The cells that a statement may mean by a target. A pointer that could be anything names none.
    pub fn cells(
        &self,
        statement: &Statement,
        target: Target,
    ) -> impl Iterator<Item = Cell> + use<> {
        let (kind, numbers) = match target {
            Target::Cell(cell) => (cell, ByteSet::one(cell.number())),
            Target::Through { kind, pointer } => {
                let value = statement.var(pointer);
                let numbers = self.numbers(statement.site.logic, value);
                (kind, if numbers == ByteSet::ALL { value.candidates() } else { numbers })
            }
        };
        numbers.iter().map(move |number| kind.with_number(number))
    }

    pub fn readers(&self, cell: Cell) -> impl Iterator<Item = &Statement> {
        self.uses(cell).iter().filter(|it| it.effect.is_none()).map(|it| &self[it.site])
    }

    pub fn writers(&self, cell: Cell) -> impl Iterator<Item = (&Statement, Effect)> {
        self.uses(cell).iter().filter_map(|it| Some((&self[it.site], it.effect?)))
    }

    /// Whether some `if` looks at a cell. A change of any other decides nothing by itself.
    pub fn is_tested(&self, cell: Cell) -> bool {
        self.readers(cell).any(|reader| !reader.clauses().is_empty())
    }
}

/// By [`Cell::index`], each list in the order of the code.
pub(crate) fn of(analysis: &Analysis) -> Vec<Vec<Use>> {
    let mut uses = vec![Vec::new(); Cell::COUNT];
    for statement in analysis.statements() {
        let reads = statement.reads().map(|target| (target, None));
        let writes = statement.effects().iter().map(|&effect| (effect.target, Some(effect)));
        for (target, effect) in reads.chain(writes) {
            let found = Use { site: statement.site, effect };
            for cell in analysis.cells(statement, target) {
                if uses[cell.index()].last() != Some(&found) {
                    uses[cell.index()].push(found);
                }
            }
        }
    }
    uses
}
