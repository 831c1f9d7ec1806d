use std::sync::OnceLock;

use daventry_formats::InterpreterText;
use daventry_graphics::font::Font;
use daventry_loader::{Game, ResourceError};

use crate::program::Program;

/// A game made ready to run. It never changes, so any number of machines can share one.
pub struct PreparedGame {
    pub(crate) game: Game,
    pub(crate) font: Font,
    /// Each [`InterpreterText`], in the game's language and code page.
    pub(crate) wordings: Vec<Vec<u8>>,
    /// What `version` shows.
    pub(crate) banner: String,
    programs: Box<[OnceLock<Program>; 256]>,
}

impl PreparedGame {
    pub fn new(game: Game) -> Self {
        let wording = |&text| game.code_page.encode_lossy(game.texts.get(text));
        Self {
            font: game.font().map_or_else(|| Font::new(game.code_page), Font::from_rows),
            wordings: InterpreterText::ALL.iter().map(wording).collect(),
            banner: format!("Adventure Game Interpreter\n      Version {}", game.profile.name),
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

    pub(crate) fn program(&self, number: u8) -> Result<&Program, ResourceError> {
        let slot = &self.programs[usize::from(number)];
        if let Some(program) = slot.get() {
            return Ok(program);
        }
        let logic = self.game.logic(number)?;
        Ok(slot.get_or_init(|| Program::decode(&logic.code, self.game.profile.dialect)))
    }
}
