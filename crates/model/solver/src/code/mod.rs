//! The analysis of a game as one table, with what each statement means to the search.

mod blocks;
mod holdings;
mod meaning;
mod survey;
mod tested;
mod weight;

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use daventry_analysis::{
    Analysis, Branch, ByteSet, Condition, EGO, Form, Statement, Target, Value,
};
use daventry_formats::commands::{Action, Test};
use daventry_formats::words::Group;
use daventry_formats::{Flag, Var};
use daventry_loader::Game;

pub(crate) use daventry_analysis::Cell;
pub(crate) use holdings::Selection;
pub(crate) use meaning::{Role, read, total};
use survey::Survey;
pub(crate) use survey::counts;

/// An index into [`Code::ops`].
pub(crate) type Site = u32;

#[derive(Debug, Clone)]
pub(crate) struct Op {
    statement: Statement,
    /// For an `if`, when it holds.
    pub(crate) next: Site,
    pub(crate) otherwise: Site,
    /// For an `if`: where all that hangs on it has ended, and whether its block does more than talk.
    pub(crate) block_end: Site,
    pub(crate) acts: bool,
    pub(crate) role: Role,
    pub(crate) is_debug: bool,
    /// It bears on more than what is shown.
    pub(crate) is_weighty: bool,
    /// It runs only if the player types, presses or stands somewhere, and never by itself.
    pub(crate) needs_player: bool,
    /// It looks at the item in hand.
    pub(crate) reads_selection: bool,
}

impl Deref for Op {
    type Target = Statement;

    fn deref(&self) -> &Statement {
        &self.statement
    }
}

impl Op {
    pub(crate) fn counts(&self) -> bool {
        self.effects().iter().any(|it| it.arithmetic.is_some())
    }

    pub(crate) fn reads_clock(&self) -> bool {
        let is_clock = |it| matches!(it, Target::Cell(Cell::Var(var)) if (Var::SECONDS..=Var::DAYS).contains(&Var(var)));
        self.is_weighty && self.reads().any(is_clock)
    }
}

pub(crate) struct Code {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) ops: Vec<Op>,
    pub(crate) survey: Survey,
    /// For each logic, the variables that it counts with while the player does nothing.
    pub(crate) timers: Vec<ByteSet>,
    /// For each cell, the `if`s that test it, in order.
    tests: Vec<Vec<Site>>,
    /// For each logic, the action at each offset. It is looked up for every command that is played.
    actions: Vec<Vec<Site>>,
    /// By room, made when first asked for.
    tested: Vec<OnceLock<tested::Tested>>,
    /// What debug commands test, whether or not other commands do too.
    debug_phrases: Vec<Box<[Group]>>,
}

impl Code {
    pub(crate) fn of(game: &Game, analysis: &Arc<Analysis>, ending: Option<Cell>) -> Self {
        let mut survey = Survey::of(analysis, game);
        survey.ending = ending;
        let op = |statement: &Statement| {
            let id =
                |index| analysis.id(daventry_analysis::Site { index, ..statement.site }) as Site;
            let otherwise = match statement.form {
                Form::If { otherwise, .. } => otherwise,
                _ => statement.next,
            };
            Op {
                statement: statement.clone(),
                needs_player: false,
                reads_selection: false,
                block_end: 0,
                acts: false,
                next: id(statement.next),
                otherwise: id(otherwise),
                role: Role::of(statement, &survey),
                is_debug: analysis.debug().covers(statement.site),
                is_weighty: false,
            }
        };
        let ops = Vec::from_iter(analysis.logics().flat_map(|code| code.statements()).map(op));
        let mut actions = vec![Vec::new(); 256];
        for (site, op) in (0..).zip(&ops).filter(|it| it.1.action().is_some()) {
            let (sites, at) = (&mut actions[usize::from(op.site.logic)], usize::from(op.offset));
            sites.resize(sites.len().max(at + 1), Site::MAX);
            sites[at] = site;
        }
        let debug = analysis.statements().filter(|it| analysis.debug().covers(it.site));
        let debug_phrases = debug.flat_map(|it| it.phrases()).map(|it| it.phrase.clone()).collect();
        let (analysis, tests) = (Arc::clone(analysis), Vec::new());
        let tested = vec![OnceLock::new(); 256];
        let timers = vec![ByteSet::NONE; 256];
        let mut code =
            Self { analysis, ops, survey, timers, tests, actions, tested, debug_phrases };
        blocks::measure(&mut code);
        code.find_player_tests();
        for op in code.ops.iter().filter(|op| !op.needs_player) {
            if let Role::Writes(cell @ Cell::Var(var)) = op.role
                && counts(op, cell)
            {
                code.timers[usize::from(op.site.logic)].insert(var);
            }
        }
        weight::weigh(&mut code);
        code.survey.find_room_inputs(&code.analysis);
        code.survey.selection = holdings::selection(&code);
        if let Some(Selection { var, .. }) = code.survey.selection {
            for reader in code.analysis.readers(Cell::Var(var)) {
                code.ops[code.analysis.id(reader.site)].reads_selection = true;
            }
        }
        code.survey.funds = holdings::funds(&code);
        code.survey.chapters = holdings::chapters(&code);
        code
    }

    fn find_player_tests(&mut self) {
        for at in 0..self.ops.len() {
            let needs_player = |branch: &Branch| {
                let test = &self.ops[self.analysis.id(branch.site)];
                let asks = |it: &Condition| asks_player(it, branch.holds);
                test.needs_player
                    || match branch.holds {
                        true => test.clauses().iter().any(|clause| clause.iter().all(asks)),
                        false => test.clauses().iter().all(|clause| clause.iter().any(asks)),
                    }
            };
            let guard = &self.ops[at].guard;
            self.ops[at].needs_player = !guard.is_empty() && guard.iter().all(needs_player);
        }
    }

    /// Whether a statement does more than what the menus do in every room.
    pub(crate) fn is_of_story(&self, site: Site) -> bool {
        let op = self.op(site);
        op.role == Role::Leaves
            || !(self.analysis.rooms().everywhere.contains(op.site.logic)
                || op.is(Action::RestartGame))
    }

    /// Whether a cell is tested by an `if`, or by what hangs on that.
    pub(crate) fn is_tested_under(&self, cell: Cell, test: Site) -> bool {
        let tests = &self.tests[cell.index()];
        tests
            .get(tests.partition_point(|&it| it < test))
            .is_some_and(|&it| it < self.op(test).block_end)
    }

    pub(crate) fn is_debug_phrase(&self, phrase: &[Group]) -> bool {
        self.debug_phrases.iter().any(|it| **it == *phrase)
    }

    pub(crate) fn op(&self, site: Site) -> &Op {
        &self.ops[site as usize]
    }

    /// Empty for a logic that is absent or damaged.
    pub(crate) fn sites(&self, logic: u8) -> Range<Site> {
        let first = self.analysis.id(daventry_analysis::Site { logic, index: 0 }) as Site;
        first..first + self.analysis.statements_of(logic).len() as Site
    }

    pub(crate) fn ops_of(&self, logic: u8) -> &[Op] {
        let Range { start, end } = self.sites(logic);
        &self.ops[start as usize..end as usize]
    }

    pub(crate) fn action_at(&self, logic: u8, offset: u16) -> Option<Site> {
        let site = *self.actions[usize::from(logic)].get(usize::from(offset))?;
        (site != Site::MAX).then_some(site)
    }
}

/// Whether a test comes out this way only when the player does something.
fn asks_player(condition: &Condition, holds: bool) -> bool {
    let passes = holds != condition.negated;
    match (
        condition.test,
        condition.requirement(|_| Value::unknown(daventry_analysis::Unknown::Computed)),
    ) {
        (Test::Said | Test::Controller | Test::HaveKey, _) => passes,
        (_, Some((cell, values))) => {
            let inputs = [
                Cell::Var(Var::EGO_EDGE.0),
                Cell::Var(Var::KEY_PRESSED.0),
                Cell::Flag(Flag::ON_SIGNAL.0),
                Cell::Flag(Flag::HAVE_INPUT.0),
            ];
            inputs.contains(&cell) && values.contains(0) != holds
        }
        _ => passes && condition.operands[0] == EGO && condition.area(1).is_some(),
    }
}
