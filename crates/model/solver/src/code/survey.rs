//! Which cells matter to which logics.

use daventry_analysis::{Analysis, ByteSet, Cell, Statement, Target, Unknown};
use daventry_formats::commands::Action;
use daventry_loader::Game;

/// A cell that more logics than this read is each room's own, and says nothing of where to go.
const MOST_READERS: usize = 10;

#[derive(Default)]
pub(crate) struct Survey {
    /// The cell that the author names as the ending. No logic need read it.
    pub(crate) ending: Option<Cell>,
    /// For each cell, the logics that read what was in it before they ran.
    pub(crate) readers: Vec<ByteSet>,
    /// For each cell, the logics that use it as scratch.
    scratchers: Vec<ByteSet>,
    /// Whether choosing an item on the inventory screen does more than show it.
    pub(crate) chooses_items: bool,
    pub(crate) selection: Option<super::Selection>,
    /// The variables that hold money.
    pub(crate) funds: Vec<Cell>,
    /// Those that say how far the story has got.
    pub(crate) chapters: Vec<Cell>,
    /// For each cell, whether it bears on more than what is shown.
    pub(crate) weighty: Vec<bool>,
    /// For each variable, the value above which no test tells its values apart.
    pub(crate) ceilings: Vec<u8>,
    /// For each logic, the rooms that it may lead to.
    pub(crate) exits: Vec<ByteSet>,
    pub(crate) rooms: ByteSet,
    /// Whether ego may walk only while a key is held.
    pub(crate) holds_keys: bool,
    /// For each room, the flags, items and tallies that its logic reads and that only few others do.
    pub(crate) room_inputs: Vec<Vec<Cell>>,
    /// For each cell, whether it is one of those for a room that does not write it.
    pub(crate) is_room_input: Vec<bool>,
    /// The weighty cells that neither count nor measure.
    pub(crate) discrete: Vec<Cell>,
    /// For each cell, whether no room puts zero in it.
    pub(crate) is_never_cleared: Vec<bool>,
}

impl Survey {
    pub(super) fn of(analysis: &Analysis, game: &Game) -> Self {
        let mut survey = Self {
            scratchers: vec![ByteSet::NONE; Cell::COUNT],
            readers: vec![ByteSet::NONE; Cell::COUNT],
            ceilings: vec![0; 256],
            exits: vec![ByteSet::NONE; 256],
            ..Self::default()
        };
        for statement in analysis.statements().filter(|it| !analysis.debug().covers(it.site)) {
            survey.note(statement);
        }
        let rooms = analysis.rooms();
        for room in rooms.by_number.values().chain([&rooms.opening]) {
            for exit in room.exits.iter().filter(|exit| game.logic(exit.to).is_ok()) {
                let owner = if exit.is_common { exit.site.logic } else { room.number };
                survey.exits[usize::from(owner)].insert(exit.to);
                survey.rooms.insert(exit.to);
            }
        }
        let is_mouse_var = |cell| matches!(cell, Cell::Var(27..=29));
        for cell in Cell::all()
            .filter(|it| it.is_reserved() && (game.extensions.mouse || !is_mouse_var(*it)))
        {
            survey.readers[cell.index()] = ByteSet::NONE;
        }
        survey
    }

    pub(super) fn find_room_inputs(&mut self, analysis: &Analysis) {
        (self.room_inputs, self.is_room_input) = (vec![Vec::new(); 256], vec![false; Cell::COUNT]);
        let locals = analysis.local_cells();
        let clears = |(statement, effect): (&Statement, daventry_analysis::Effect)| {
            effect.cell().is_some()
                && statement.stored(effect).known().is_none_or(|it| it.contains(0))
                && !analysis.debug().covers(statement.site)
                && analysis.rooms().by_number.values().any(|room| room.runs(statement.site))
        };
        let is_discrete = |cell: &Cell| {
            let is_plain = |(statement, effect): (&Statement, daventry_analysis::Effect)| {
                effect.cell().is_none() || statement.stored(effect).known().is_some()
            };
            self.weighty[cell.index()]
                && !cell.is_reserved()
                && (!matches!(cell, Cell::Var(_)) || analysis.writers(*cell).all(is_plain))
        };
        self.discrete = Cell::all().filter(is_discrete).collect();
        self.is_never_cleared =
            Cell::all().map(|cell| !analysis.writers(cell).any(clears)).collect();
        for cell in Cell::all().filter(|it| self.weighty[it.index()] && !locals.contains(it)) {
            let readers = self.readers[cell.index()];
            let writers: ByteSet = analysis.writers(cell).map(|it| it.0.site.logic).collect();
            let is_lasting = matches!(cell, Cell::Item(_)) || readers.len() <= MOST_READERS;
            let is_steady = !matches!(cell, Cell::Var(var) if analysis.tally(var).is_none());
            for room in (readers & self.rooms).iter().filter(|_| is_lasting) {
                self.is_room_input[cell.index()] |= !writers.contains(room);
                if is_steady && writers != ByteSet::one(room) {
                    self.room_inputs[usize::from(room)].push(cell);
                }
            }
        }
    }

    /// Whether a variable counts or measures in many rooms, each for its own ends.
    pub(crate) fn is_scratch(&self, cell: Cell) -> bool {
        self.readers[cell.index()].len() > MOST_READERS
            && matches!(cell, Cell::Var(_))
            && self.discrete.binary_search(&cell).is_err()
            && !self.funds.contains(&cell)
    }

    /// Whether what this logic puts in a cell can last until something reads it.
    pub(super) fn matters(&self, cell: Cell, logic: u8) -> bool {
        let (readers, scratchers) = (self.readers[cell.index()], self.scratchers[cell.index()]);
        cell == Cell::SCORE
            || Some(cell) == self.ending
            || readers.contains(logic)
            || !(readers.is_empty() || scratchers.contains(logic))
    }

    fn note(&mut self, statement: &Statement) {
        self.holds_keys |= statement.is(Action::HoldKey);
        for target in statement.reads() {
            let Target::Cell(cell) = target else { continue };
            let is_scratch = match cell {
                Cell::Var(var) => statement.var(var).unknown != Some(Unknown::Stored(var)),
                _ => false,
            };
            if is_scratch {
                self.scratchers[cell.index()].insert(statement.site.logic);
            } else if decides(statement).any(|it| it == cell) || counts(statement, cell) {
                self.readers[cell.index()].insert(statement.site.logic);
            }
        }
        for cell in decides(statement) {
            let Cell::Var(var) = cell else { continue };
            let mut tests =
                statement.conditions().filter(|it| it.reads().any(|it| it == Target::Cell(cell)));
            let bound = |it: &daventry_analysis::Condition| match it.test.operands() {
                [_, daventry_formats::commands::Operand::Number] => {
                    it.operands[1].saturating_add(1)
                }
                _ => u8::MAX,
            };
            let ceiling = &mut self.ceilings[usize::from(var)];
            *ceiling = tests.by_ref().map(bound).max().unwrap_or(u8::MAX).max(*ceiling);
        }
    }
}

/// Whether a statement counts on from what a cell held before.
pub(crate) fn counts(statement: &Statement, cell: Cell) -> bool {
    let is_stored =
        matches!(cell, Cell::Var(var) if statement.var(var).unknown == Some(Unknown::Stored(var)));
    is_stored
        && statement.effects().iter().any(|it| it.arithmetic.is_some() && it.cell() == Some(cell))
}

/// The cells whose values decide what a statement does to the story.
pub(super) fn decides(statement: &Statement) -> impl Iterator<Item = Cell> {
    let used = statement.action().and_then(|(action, [a, b, ..])| match action {
        Action::NewRoomV | Action::CallV => Some(Cell::Var(a)),
        Action::AssignV | Action::AddV | Action::SubV => Some(Cell::Var(b)),
        _ => None,
    });
    let tested =
        statement.conditions().flat_map(|it| it.reads()).filter_map(|target| match target {
            Target::Cell(cell) => Some(cell),
            Target::Through { .. } => None,
        });
    tested.chain(used)
}
