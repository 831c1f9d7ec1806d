//! Where a game's code looks for a key: a controller, `have.key`, or the character in v19.

use std::collections::BTreeMap;

use daventry_formats::commands::{Action, Test};
use daventry_formats::{Flag, Var};

use crate::{Analysis, Cell, Condition, Statement, Target, Value};

const CHARACTER: Target = Target::Cell(Cell::Var(Var::KEY_PRESSED.0));

/// One place that looks for a key.
#[derive(Debug, Clone)]
pub struct KeyTest {
    /// With none, it takes whatever character was typed.
    pub controller: Option<u8>,
    /// The key works the interpreter and not the story: saving, speed, sound and the like.
    pub is_for_interpreter: bool,
    /// The clauses of its `if` that come after its own.
    later_clauses: Vec<Vec<Condition>>,
}

impl KeyTest {
    /// Whether the rest of its `if` may hold, as far as memory decides that.
    pub fn may_hold(&self, read: impl Fn(Cell) -> u8) -> bool {
        let may_pass = |condition: &Condition| {
            let requirement = condition.requirement(|var| Value::exactly(read(Cell::Var(var))));
            condition.reads().any(|it| it == CHARACTER)
                || requirement.is_none_or(|(cell, passing)| passing.contains(read(cell)))
        };
        self.later_clauses.iter().all(|clause| clause.iter().any(may_pass))
    }
}

impl Analysis {
    /// By logic and offset, without those of debug commands.
    pub fn key_tests(&self) -> BTreeMap<(u8, u16), KeyTest> {
        let mut tests = BTreeMap::new();
        for code in self.logics() {
            for statement in code.live().filter(|it| !self.debug().covers(it.site)) {
                let mut add = |offset, controller, later_clauses: &[Vec<Condition>]| {
                    let is_for_interpreter =
                        code[code.body(statement)].iter().any(works_interpreter);
                    let later_clauses = later_clauses.to_vec();
                    let test = KeyTest { controller, is_for_interpreter, later_clauses };
                    tests.insert((code.number, offset), test);
                };
                if statement.action().is_some() && statement.reads().any(|it| it == CHARACTER) {
                    add(statement.offset, None, &[]);
                }
                for (index, clause) in statement.clauses().iter().enumerate() {
                    for condition in clause {
                        // What follows a negated test runs when the key is not pressed.
                        let later =
                            if condition.negated { &[] } else { &statement.clauses()[index + 1..] };
                        if condition.test == Test::Controller {
                            add(condition.offset, Some(condition.operands[0]), later);
                        } else if condition.test == Test::HaveKey
                            || condition.reads().any(|it| it == CHARACTER)
                        {
                            add(condition.offset, None, &[]);
                        }
                    }
                }
            }
        }
        tests
    }
}

fn works_interpreter(statement: &Statement) -> bool {
    use Action::*;
    const ACTIONS: [Action; 11] = [
        SaveGame,
        RestoreGame,
        RestartGame,
        Quit,
        Pause,
        InitJoy,
        ToggleMonitor,
        Version,
        EchoLine,
        CancelLine,
        MenuInput,
    ];
    const CELLS: [Cell; 3] = [
        Cell::Flag(Flag::SOUND_ON.0),
        Cell::Var(Var::CYCLE_DELAY.0),
        Cell::Var(Var::ATTENUATION.0),
    ];
    let mut written = statement.effects().iter().filter_map(|effect| effect.cell());
    statement.action().is_some_and(|(action, _)| ACTIONS.contains(&action))
        || written.any(|cell| CELLS.contains(&cell))
}
