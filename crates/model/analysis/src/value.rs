//! What is known of a number at one place in the code.

use daventry_formats::Var;

use crate::{Analysis, ByteSet, Cell, Effect, Source, Target};

/// A variable that may hold more numbers than this is a counter, not the name of something.
const MOST_CANDIDATES: usize = 32;

/// Why a number is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    /// It is that of the current room.
    Room,
    /// It is whatever was left in this variable, by earlier cycles or by other logics.
    Stored(u8),
    Answer,
    Measurement,
    /// It is worked out from something unknown.
    Computed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value {
    /// The numbers that the code on the way here shows it to take.
    pub numbers: ByteSet,
    /// What else it may be. With none, `numbers` is complete.
    pub unknown: Option<Unknown>,
    /// A test, and no assignment, gave the numbers, so they say nothing once its branch has ended.
    is_from_test: bool,
}

impl Value {
    pub fn among(numbers: ByteSet) -> Self {
        Self { numbers, unknown: None, is_from_test: false }
    }

    pub fn exactly(number: u8) -> Self {
        Self::among(ByteSet::one(number))
    }

    pub fn unknown(why: Unknown) -> Self {
        Self { unknown: Some(why), ..Self::among(ByteSet::NONE) }
    }

    pub(crate) fn stored_in(var: u8) -> Self {
        Self::unknown(if Var(var) == Var::ROOM { Unknown::Room } else { Unknown::Stored(var) })
    }

    pub(crate) fn found_by_test(number: u8) -> Self {
        Self { is_from_test: true, ..Self::exactly(number) }
    }

    pub(crate) fn narrowed(self, numbers: ByteSet) -> Self {
        Self { numbers: self.numbers & numbers, ..self }
    }

    pub fn is_from_test(self) -> bool {
        self.is_from_test
    }

    /// All that it may be, if that is known.
    pub fn known(self) -> Option<ByteSet> {
        self.unknown.is_none().then_some(self.numbers)
    }

    pub fn only(self) -> Option<u8> {
        self.known()?.only()
    }

    /// The numbers, where they are few enough to be the names of things.
    pub fn candidates(self) -> ByteSet {
        if self.numbers.len() <= MOST_CANDIDATES { self.numbers } else { ByteSet::NONE }
    }

    /// For after code that may have changed the variable.
    pub(crate) fn doubted(self, var: u8) -> Self {
        self.join(Self::stored_in(var), var)
    }

    /// What a variable holds where two ways meet.
    pub(crate) fn join(self, other: Self, var: u8) -> Self {
        let unknown = match (self.unknown, other.unknown) {
            (Some(one), Some(other)) if one != other => Self::stored_in(var).unknown,
            (one, other) => one.or(other),
        };
        let kept = |value: Self| match unknown {
            Some(_) if value.is_from_test => ByteSet::NONE,
            _ => value.numbers,
        };
        let is_from_test = self.is_from_test && other.is_from_test;
        Self { numbers: kept(self) | kept(other), unknown, is_from_test }
    }

    /// What an effect stores, given the variables before it.
    pub fn stored_by(effect: Effect, var: impl Fn(u8) -> Self) -> Self {
        let of = |target| match target {
            Target::Cell(Cell::Var(number)) => var(number),
            _ => Self::unknown(Unknown::Computed),
        };
        let source = match effect.source {
            Source::Number(number) => Self::exactly(number),
            Source::Copy(from) => Self { is_from_test: false, ..of(from) },
            Source::Random(low, high) if low <= high => Self::among((low..=high).collect()),
            Source::Random(..) => Self::among(ByteSet::ALL),
            Source::Completion => Self::among([0, 1].into_iter().collect()),
            Source::Answer => Self::unknown(Unknown::Answer),
            Source::Measurement => Self::unknown(Unknown::Measurement),
        };
        let Some(arithmetic) = effect.arithmetic else { return source };
        let old = of(effect.target);
        match (old.known(), source.known()) {
            (Some(old), Some(operands)) if old.len() * operands.len() <= 256 => {
                let results = |old| operands.iter().map(move |it| arithmetic.apply(old, it));
                Self::among(old.iter().flat_map(results).collect())
            }
            _ if [old.unknown, source.unknown].contains(&Some(Unknown::Measurement)) => {
                Self::unknown(Unknown::Measurement)
            }
            _ => Self::unknown(Unknown::Computed),
        }
    }

    pub(crate) fn possible(self, vars: &[Possible]) -> Possible {
        let rest = match self.unknown {
            // What a tester types into a debug command is no part of the game.
            None | Some(Unknown::Answer) => Possible::default(),
            Some(Unknown::Room) => Possible::A_ROOM,
            Some(Unknown::Stored(var)) => vars[usize::from(var)],
            Some(Unknown::Measurement | Unknown::Computed) => Possible::ANY,
        };
        Possible { numbers: rest.numbers | self.numbers, ..rest }
    }
}

/// The numbers that something may be anywhere in the game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Possible {
    pub numbers: ByteSet,
    /// Also that of any room that the player has been in.
    pub or_a_room: bool,
}

impl Possible {
    const ANY: Self = Self { numbers: ByteSet::ALL, or_a_room: false };
    const A_ROOM: Self = Self { numbers: ByteSet::NONE, or_a_room: true };
}

/// All that each variable is given anywhere, whatever the order of the commands.
pub(crate) fn stored_anywhere(analysis: &Analysis) -> Vec<Possible> {
    let initial = |var| match Var(var) {
        Var::ROOM | Var::PREVIOUS_ROOM => Possible::A_ROOM,
        _ if Cell::Var(var).is_reserved() => Possible::ANY,
        _ => Possible { numbers: ByteSet::one(0), or_a_room: false },
    };
    let mut vars: Vec<Possible> = (0..=u8::MAX).map(initial).collect();
    let mut stores = Vec::new();
    for statement in analysis.statements() {
        for &effect in statement.effects() {
            let targets = match effect.target {
                Target::Cell(Cell::Var(var)) => Value::exactly(var),
                Target::Through { kind: Cell::Var(_), pointer } => statement.var(pointer),
                _ => continue,
            };
            stores.push((targets, statement.stored(effect)));
        }
    }
    loop {
        let before = vars.clone();
        for &(targets, value) in &stores {
            let is_answer = value.unknown == Some(Unknown::Answer);
            let value = if is_answer { Possible::ANY } else { value.possible(&vars) };
            let targets = targets.possible(&vars);
            let targets = if targets.or_a_room { ByteSet::ALL } else { targets.numbers };
            for var in targets.iter().filter(|&var| !Cell::Var(var).is_reserved()) {
                let var = &mut vars[usize::from(var)];
                var.numbers |= value.numbers;
                var.or_a_room |= value.or_a_room;
            }
        }
        if vars == before {
            return vars;
        }
        let is_stored = |value: &Value| matches!(value.unknown, Some(Unknown::Stored(_)));
        stores.retain(|(targets, value)| is_stored(targets) || is_stored(value));
    }
}
