//! What an action does to flags, variables and items.

use daventry_formats::Var;
use daventry_formats::commands::{Access, Action, Operand, Operands};
use daventry_formats::inventory::CARRIED;

/// A byte of the game's memory. A flag holds 0 or 1, and an item the number of its room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Flag(u8),
    Var(u8),
    Item(u8),
}

impl Cell {
    pub const COUNT: usize = 3 * 256;
    pub const ROOM: Self = Self::Var(Var::ROOM.0);
    pub const SCORE: Self = Self::Var(Var::SCORE.0);

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Flag, Self::Var, Self::Item].into_iter().flat_map(|kind| (0..=u8::MAX).map(kind))
    }

    pub(crate) fn named(kind: Operand, number: u8) -> Option<Self> {
        match kind {
            Operand::Flag => Some(Self::Flag(number)),
            Operand::Var => Some(Self::Var(number)),
            Operand::Item => Some(Self::Item(number)),
            _ => None,
        }
    }

    /// Flags come first, then variables, then items.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Flag(number) => number.into(),
            Self::Var(number) => 256 + usize::from(number),
            Self::Item(number) => 512 + usize::from(number),
        }
    }

    pub fn number(self) -> u8 {
        self.index() as u8
    }

    /// The cell of the same kind with another number.
    pub fn with_number(self, number: u8) -> Self {
        match self {
            Self::Flag(_) => Self::Flag(number),
            Self::Var(_) => Self::Var(number),
            Self::Item(_) => Self::Item(number),
        }
    }

    /// Whether the interpreter writes or reads it by itself. AGI Mouse has v27 to v29.
    pub fn is_reserved(self) -> bool {
        matches!(self, Self::Flag(..16) | Self::Var(..30))
    }
}

/// A cell as a command names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Cell(Cell),
    /// The cell of this one's kind whose number is in a variable.
    Through {
        kind: Cell,
        pointer: u8,
    },
}

impl Target {
    /// What an operand names, if that is a cell. A pointer names the cell that it points to.
    pub(crate) fn of(kind: Operand, access: Access, number: u8) -> Option<Self> {
        match access {
            Access::ReadThrough(kind) | Access::WriteThrough(kind) => {
                Some(Self::Through { kind: Cell::named(kind, 0)?, pointer: number })
            }
            _ => Cell::named(kind, number).map(Self::Cell),
        }
    }

    #[inline]
    pub fn resolve(self, read: impl Fn(Cell) -> u8) -> Cell {
        match self {
            Self::Cell(cell) => cell,
            Self::Through { kind, pointer } => kind.with_number(read(Cell::Var(pointer))),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// Stops at 255.
    Increment,
    /// Stops at 0.
    Decrement,
    Add,
    Subtract,
    Multiply,
    Divide,
    Toggle,
}

impl Arithmetic {
    pub fn apply(self, old: u8, operand: u8) -> u8 {
        match self {
            Self::Increment => old.saturating_add(operand),
            Self::Decrement => old.saturating_sub(operand),
            Self::Add => old.wrapping_add(operand),
            Self::Subtract => old.wrapping_sub(operand),
            Self::Multiply => old.wrapping_mul(operand),
            Self::Divide => old.checked_div(operand).unwrap_or(old),
            Self::Toggle => old ^ operand,
        }
    }
}

/// Where a number comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Number(u8),
    Copy(Target),
    /// From the first to the second, both included.
    Random(u8, u8),
    /// The player's answer to `get.num`, or choice on the inventory screen.
    Answer,
    /// Something of a screen object: its place, its cel or its distance from another.
    Measurement,
    /// The flag is cleared now, and set when what the action starts has ended.
    Completion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effect {
    pub target: Target,
    /// How the source is combined with the old value. With none, it replaces that.
    pub arithmetic: Option<Arithmetic>,
    pub source: Source,
}

impl Effect {
    pub(crate) fn all_of(action: Action, operands: Operands) -> Vec<Self> {
        use Action::*;
        let operand = |index: usize| {
            let target =
                Target::of(action.operands()[index], action.accesses()[index], operands[index]);
            target.map_or(Source::Number(operands[index]), Source::Copy)
        };
        let (arithmetic, source) = match action.plain_form() {
            Status => {
                let target = Target::Cell(Cell::Var(Var::SELECTED_ITEM.0));
                return vec![Self { target, arithmetic: None, source: Source::Answer }];
            }
            Increment => (Some(Arithmetic::Increment), Source::Number(1)),
            Decrement => (Some(Arithmetic::Decrement), Source::Number(1)),
            Toggle => (Some(Arithmetic::Toggle), Source::Number(1)),
            AddN => (Some(Arithmetic::Add), operand(1)),
            SubN => (Some(Arithmetic::Subtract), operand(1)),
            MulN => (Some(Arithmetic::Multiply), operand(1)),
            DivN => (Some(Arithmetic::Divide), operand(1)),
            AssignN | LIndirectN | RIndirect | Put => (None, operand(1)),
            GetRoomV => (None, operand(0)),
            Set => (None, Source::Number(1)),
            Reset | Drop => (None, Source::Number(0)),
            Get => (None, Source::Number(CARRIED)),
            Random => (None, Source::Random(operands[0], operands[1])),
            GetNum => (None, Source::Answer),
            _ => (None, Source::Measurement),
        };
        let all = action.operands().iter().zip(action.accesses()).zip(operands);
        all.filter_map(|((&kind, &access), number)| {
            let source = match access {
                Access::Read | Access::ReadThrough(_) => return None,
                Access::SetOnCompletion => Source::Completion,
                Access::Write | Access::Update | Access::WriteThrough(_) => source,
            };
            Some(Self { target: Target::of(kind, access, number)?, arithmetic, source })
        })
        .collect()
    }

    /// The cell, unless a pointer names it.
    pub fn cell(self) -> Option<Cell> {
        match self.target {
            Target::Cell(cell) => Some(cell),
            Target::Through { .. } => None,
        }
    }

    /// What the cell holds afterwards, if memory alone decides that.
    #[inline]
    pub fn result(self, read: impl Fn(Cell) -> u8) -> Option<u8> {
        let number = match self.source {
            Source::Number(number) => number,
            Source::Copy(from) => read(from.resolve(&read)),
            Source::Completion => 0,
            Source::Random(..) | Source::Answer | Source::Measurement => return None,
        };
        let old = || read(self.target.resolve(&read));
        Some(self.arithmetic.map_or(number, |arithmetic| arithmetic.apply(old(), number)))
    }
}
