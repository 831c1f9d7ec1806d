//! Where a game's code looks for a key: a controller, `have.key`, or the character in v19.

use std::collections::BTreeMap;

use daventry_formats::commands::{Action, Test};
use daventry_formats::{Flag, Var};

use crate::{Analysis, Cell, Statement, Target};

const CHARACTER: Target = Target::Cell(Cell::Var(Var::KEY_PRESSED.0));

/// One place that looks for a key.
#[derive(Debug, Clone, Copy)]
pub struct KeyTest {
    /// With none, it takes whatever character was typed.
    pub controller: Option<u8>,
    /// The key works the interpreter and not the story: saving, speed, sound and the like.
    pub is_for_interpreter: bool,
}

impl Analysis {
    /// By logic and offset, without those of debug commands.
    pub fn key_tests(&self) -> BTreeMap<(u8, u16), KeyTest> {
        let mut tests = BTreeMap::new();
        for code in self.logics() {
            for statement in code.live().filter(|it| !self.debug().covers(it.site)) {
                let mut add = |offset, controller| {
                    let is_for_interpreter =
                        code[code.body(statement)].iter().any(works_interpreter);
                    tests.insert((code.number, offset), KeyTest { controller, is_for_interpreter });
                };
                if statement.action().is_some() && statement.reads().any(|it| it == CHARACTER) {
                    add(statement.offset, None);
                }
                for condition in statement.conditions() {
                    if condition.test == Test::Controller {
                        add(condition.offset, Some(condition.operands[0]));
                    } else if condition.test == Test::HaveKey
                        || condition.reads().any(|it| it == CHARACTER)
                    {
                        add(condition.offset, None);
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
