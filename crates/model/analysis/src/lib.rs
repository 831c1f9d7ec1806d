//! What a game's code means, read without running it. Every tool that wants to know asks here.
//!
//! | Question | Ask |
//! | --- | --- |
//! | What does this statement do, and when? | [`Statement`], [`Analysis::conditions`] |
//! | What must the player do for it, and where? | [`Analysis::requirements`], [`Analysis::ways`] |
//! | What may this variable hold? | [`Statement::var`], [`Analysis::possible`] |
//! | Who reads or writes this flag, variable or item? | [`Analysis::uses`] |
//! | Which logics call which? | [`Analysis::calls`] |
//! | Which rooms are there, what runs in each, and where does it lead? | [`Analysis::rooms`] |
//! | What wins or loses points? | [`Analysis::points`] |
//! | What does a room show as it is entered? | [`Analysis::arrival`] |
//! | How does the player die? | [`Analysis::deaths`] |
//! | Where may the game end? | [`Analysis::finales`] |
//! | Where does it look for a key? | [`Analysis::key_tests`] |
//! | What did the author leave in for testing? | [`Analysis::debug`] |
//! | Which word names a group of synonyms? | [`Words`] |
//!
//! The answers say what may happen, not what must. Each logic is read once by itself, and what takes
//! all of them is worked out when first asked for, so an editor pays only for what changed.

mod arrival;
mod byte_set;
mod calls;
mod code;
mod deaths;
mod debug;
mod effect;
mod flow;
mod keys;
mod points;
mod requirements;
mod rooms;
mod story;
mod tallies;
mod trace;
mod uses;
mod value;
mod ways;
mod words;

use std::sync::{Arc, OnceLock};

use daventry_formats::Kind;
use daventry_formats::commands::Dialect;
use daventry_formats::logic::Logic;
use daventry_loader::Game;

pub use arrival::{Arrival, Prop};
pub use byte_set::ByteSet;
pub use calls::Calls;
pub use code::{Branch, Code, Condition, Form, Site, Statement};
pub use daventry_formats::EGO;
pub use deaths::{Death, Deaths};
pub use debug::DebugCommands;
pub use effect::{Arithmetic, Cell, Effect, Source, Target};
pub use keys::KeyTest;
pub use points::Points;
pub use requirements::{Clause, Requirement};
pub use rooms::{Cause, Edge, Exit, Room, Rooms};
pub use story::Finale;
pub use uses::Use;
pub use value::{Possible, Unknown, Value};
pub use ways::{Stage, Way};
pub use words::{Entry, Mentions, NOUNS, PARTICLES, VERBS, Words, rank};

pub struct Analysis {
    dialect: Dialect,
    /// How many inventory items have a name.
    item_count: usize,
    /// The group of the word "cheat".
    cheat: Option<daventry_formats::words::Group>,
    /// One for each number.
    logics: Vec<Option<Arc<Code>>>,
    derived: Derived,
}

/// What depends on all the logics.
#[derive(Default)]
struct Derived {
    first_ids: OnceLock<Vec<usize>>,
    vars: OnceLock<Vec<Possible>>,
    calls: OnceLock<Calls>,
    uses: OnceLock<Vec<Vec<Use>>>,
    debug: OnceLock<DebugCommands>,
    rooms: OnceLock<Rooms>,
    /// By [`Analysis::id`].
    rooms_running: OnceLock<Vec<ByteSet>>,
    /// By logic.
    call_requirements: OnceLock<Vec<Vec<Clause>>>,
    deaths: OnceLock<Deaths>,
}

impl Analysis {
    pub fn of(game: &Game) -> Self {
        let mut analysis = Self {
            dialect: game.profile.dialect,
            item_count: game.inventory.items.iter().filter(|item| item.name != b"?").count(),
            cheat: game.vocabulary.group_of(b"cheat").filter(|group| group.is_plain()),
            logics: vec![None; 256],
            derived: Derived::default(),
        };
        for number in game.listed(Kind::Logic) {
            if let Ok(logic) = game.logic(number) {
                analysis.set_logic(number, logic);
            }
        }
        analysis
    }

    /// Takes a new version of one logic.
    pub fn set_logic(&mut self, number: u8, logic: &Logic) {
        self.logics[usize::from(number)] = Some(Arc::new(Code::of(number, logic, self.dialect)));
        self.derived = Derived::default();
    }

    /// `None` for a logic that is absent or cannot be read.
    pub fn code(&self, logic: u8) -> Option<&Code> {
        self.logics[usize::from(logic)].as_deref()
    }

    pub fn logics(&self) -> impl Iterator<Item = &Code> + Clone {
        self.logics.iter().flatten().map(Arc::as_ref)
    }

    /// Empty for a logic that is absent.
    pub fn statements_of(&self, logic: u8) -> &[Statement] {
        self.code(logic).map_or(&[], Code::statements)
    }

    /// All that can run, by logic and in the order of the code.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> + Clone {
        self.logics().flat_map(Code::live)
    }

    /// A number below [`Self::id_count`] that no other statement has, for tables.
    #[inline]
    pub fn id(&self, site: Site) -> usize {
        self.first_ids()[usize::from(site.logic)] + usize::from(site.index)
    }

    pub fn id_count(&self) -> usize {
        self.first_ids()[256]
    }

    fn first_ids(&self) -> &[usize] {
        self.derived.first_ids.get_or_init(|| {
            let mut ids = vec![0];
            for logic in 0..=u8::MAX {
                ids.push(ids[usize::from(logic)] + self.statements_of(logic).len());
            }
            ids
        })
    }

    /// All that a value may be, wherever in the game its unknown part comes from.
    pub fn possible(&self, value: Value) -> Possible {
        value.possible(self.derived.vars.get_or_init(|| value::stored_anywhere(self)))
    }

    pub fn calls(&self) -> &Calls {
        self.derived.calls.get_or_init(|| Calls::of(self))
    }

    /// The statements that read or write a cell, also through a pointer whose values are known.
    pub fn uses(&self, cell: Cell) -> &[Use] {
        &self.derived.uses.get_or_init(|| uses::of(self))[cell.index()]
    }

    pub fn debug(&self) -> &DebugCommands {
        self.derived.debug.get_or_init(|| DebugCommands::of(self))
    }

    pub fn deaths(&self) -> &Deaths {
        self.derived.deaths.get_or_init(|| Deaths::of(self))
    }

    pub fn rooms(&self) -> &Rooms {
        self.derived.rooms.get_or_init(|| Rooms::of(self))
    }
}

impl std::ops::Index<Site> for Analysis {
    type Output = Statement;

    #[inline]
    fn index(&self, site: Site) -> &Statement {
        &self.statements_of(site.logic)[usize::from(site.index)]
    }
}
