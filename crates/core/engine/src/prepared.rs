use std::sync::OnceLock;

use daventry_formats::InterpreterText;
use daventry_formats::commands::Action;
use daventry_graphics::font::Font;
use daventry_loader::{Game, ResourceError, Workaround};

use crate::program::Program;

/// What the game's interpreter makes of an action.
#[derive(Clone, Copy)]
pub(crate) struct Support {
    pub(crate) is_present: bool,
    /// It does nothing there.
    pub(crate) is_idle: bool,
}

/// A game made ready to run. It never changes, so any number of machines can share one.
pub struct PreparedGame {
    pub(crate) game: Game,
    pub(crate) font: Font,
    /// Each [`InterpreterText`], in the game's language and code page.
    pub(crate) wordings: Vec<Vec<u8>>,
    /// What `version` shows.
    pub(crate) banner: String,
    /// Those of the game's repairs.
    pub(crate) workarounds: Vec<Workaround>,
    support: [Support; Action::ALL.len()],
    programs: Box<[OnceLock<Program>; 256]>,
}

impl PreparedGame {
    pub fn new(game: Game) -> Self {
        let wording = |&text| game.code_page.encode_lossy(game.texts.get(text));
        Self {
            font: game.font().map_or_else(|| Font::new(game.code_page), Font::from_rows),
            wordings: InterpreterText::ALL.iter().map(wording).collect(),
            banner: format!("Adventure Game Interpreter\n      Version {}", game.profile.name),
            workarounds: game.repairs().map(|repair| repair.workaround).collect(),
            support: std::array::from_fn(|index| Support {
                is_present: game.profile.dialect.has(Action::ALL[index]),
                is_idle: game.profile.idle_actions.contains(&Action::ALL[index]),
            }),
            programs: Box::new([const { OnceLock::new() }; 256]),
            game,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn message(&self, logic: u8, number: u8) -> Option<&[u8]> {
        self.game.logic(logic).ok()?.message(number)
    }

    pub(crate) fn support(&self, action: Action) -> Support {
        self.support[action as usize]
    }

    #[inline]
    pub(crate) fn program(&self, number: u8) -> Result<&Program, ResourceError> {
        self.programs[usize::from(number)].get().map_or_else(|| self.decode(number), Ok)
    }

    #[cold]
    fn decode(&self, number: u8) -> Result<&Program, ResourceError> {
        let (logic, slot) = (self.game.logic(number)?, &self.programs[usize::from(number)]);
        Ok(slot.get_or_init(|| Program::decode(&logic.code, self.game.profile.dialect)))
    }
}
