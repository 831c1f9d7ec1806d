//! The variables that stand for what the player holds: money, the item in hand, and a place in the story.

use daventry_analysis::{Arithmetic, ByteSet, Source, Target};
use daventry_formats::Var;
use daventry_formats::commands::Test;

use super::{Cell, Code, Op, Site};

/// Money is spent in at least this many logics.
const FEWEST_SHOPS: usize = 2;
/// A variable marks the chapters of a story if so many rooms give it so many values, and more test it.
const FEWEST_CHAPTERS: usize = 4;

/// The item that a game without a parser acts with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Selection {
    pub var: u8,
    /// It opens the inventory to choose another.
    pub controller: u8,
}

/// A variable that keeps the choice made on the inventory screen, for any room to test.
pub(super) fn selection(code: &Code) -> Option<Selection> {
    let analysis = &code.analysis;
    let chosen = Source::Copy(Target::Cell(Cell::Var(Var::SELECTED_ITEM.0)));
    let ops = code.ops.iter().filter(|op| analysis.rooms().everywhere.contains(op.site.logic));
    ops.filter(|op| op.is_weighty).find_map(|op| {
        let effect = op.effects().first().filter(|it| it.source == chosen)?;
        let cell @ Cell::Var(var) = effect.cell()? else { return None };
        let mut sources = analysis.writers(cell).map(|it| it.1.source);
        let is_kept = sources.all(|it| it == chosen || matches!(it, Source::Number(_)));
        Some(Selection { var, controller: controller_of(code, op).filter(|_| is_kept)? })
    })
}

fn controller_of(code: &Code, op: &Op) -> Option<u8> {
    let [branch] = op.guard[..] else { return None };
    let test = code.op(code.analysis.id(branch.site) as Site);
    let mut checks = test.conditions().filter(|it| branch.holds && !it.negated);
    let own = checks.find(|it| it.test == Test::Controller).map(|it| it.operands[0]);
    own.or_else(|| controller_of(code, test))
}

/// The variables that the player's commands spend in several logics, and that something adds to.
pub(super) fn funds(code: &Code) -> Vec<Cell> {
    let analysis = &code.analysis;
    let is_fund = |&cell: &Cell| {
        let (mut shops, mut setters, mut is_earned) = (ByteSet::NONE, ByteSet::NONE, false);
        // What only goes up and down by one is a place in a conversation, or the like.
        let has_amounts = analysis
            .writers(cell)
            .any(|it| matches!(it.1.arithmetic, Some(Arithmetic::Add | Arithmetic::Subtract)));
        for (statement, effect) in analysis.writers(cell) {
            let op = code.op(analysis.id(statement.site) as Site);
            match effect.arithmetic {
                _ if op.is_debug || effect.cell().is_none() => {}
                Some(Arithmetic::Subtract | Arithmetic::Decrement) if op.needs_player => {
                    shops.insert(op.site.logic);
                }
                Some(Arithmetic::Add | Arithmetic::Increment) => is_earned = true,
                Some(_) => {}
                None => _ = setters.insert(op.site.logic),
            }
        }
        // Scratch variables are worked on too, but are set before each use.
        is_earned
            && has_amounts
            && shops.len() >= FEWEST_SHOPS
            && 2 * (shops - setters).len() > shops.len()
    };
    let vars = (0..=u8::MAX).map(Cell::Var);
    vars.filter(|it| !it.is_reserved() && code.survey.weighty[it.index()]).filter(is_fund).collect()
}

/// The variables that many rooms test, and that take each of their values in only a few places.
pub(super) fn chapters(code: &Code) -> Vec<Cell> {
    let analysis = &code.analysis;
    let is_chapter = |&cell: &Cell| {
        let writers = analysis.writers(cell).filter(|it| !analysis.debug().covers(it.0.site));
        let writers = Vec::from_iter(writers.filter(|it| it.1.cell().is_some()));
        let logics: ByteSet = writers.iter().map(|it| it.0.site.logic).collect();
        let values: ByteSet = writers.iter().filter_map(|it| it.0.stored(it.1).only()).collect();
        let readers = code.survey.readers[cell.index()];
        logics.len().min(values.len()) >= FEWEST_CHAPTERS
            && writers.len() <= 3 * values.len()
            && 2 * readers.len() >= 3 * logics.len()
    };
    let vars = code.survey.discrete.iter().copied().filter(|it| matches!(it, Cell::Var(_)));
    vars.filter(is_chapter).collect()
}
