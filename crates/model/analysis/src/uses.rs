//! Who reads and who writes each flag, variable and item.

use std::collections::BTreeMap;

use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;

use crate::{Analysis, ByteSet, Cell, Effect, Site, Statement, Target, Value};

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

    /// The numbers that a variable is given by name, if it is given nothing else that way. Unlike
    /// [`Self::possible`], this takes no stray pointer to reach it.
    pub(crate) fn constants(&self, var: u8) -> Value {
        let named = self.writers(Cell::Var(var)).filter(|it| it.1.cell().is_some());
        let stored = named.map(|(statement, effect)| statement.stored(effect).known());
        Value::among(stored.collect::<Option<ByteSet>>().unwrap_or_default())
    }

    /// The flags that stand for having got an item, since only the statements that give it set them.
    pub fn item_flags(&self) -> BTreeMap<Cell, u8> {
        let mut flags = BTreeMap::new();
        for item in 0..=u8::MAX {
            let giving = self.setters(Cell::Item(item), ByteSet::one(CARRIED), ByteSet::ALL);
            let statements = Vec::from_iter(giving.into_iter().flat_map(|site| self.block(site)));
            let set = statements.iter().filter(|it| it.is(Action::Set));
            for flag in set.flat_map(|it| it.effects()).filter_map(|effect| effect.cell()) {
                let setters = self.setters(flag, ByteSet::above(0), ByteSet::ALL);
                if setters.iter().all(|&site| statements.iter().any(|it| it.site == site)) {
                    flags.insert(flag, item);
                }
            }
        }
        flags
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
