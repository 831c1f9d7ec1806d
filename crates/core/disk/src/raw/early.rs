//! Editions from before version 2 of the interpreter, which are named and not played.

use std::fmt;

use super::chained_records;

/// A disk with fewer chained records is not laid out as AGI's are.
const LEAST_RECORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Game {
    KingsQuest,
    KingsQuest2,
    BlackCauldron,
    Unknown,
}

/// Their messages are not encrypted, so a game is known by the names in them.
const NAMES: [(Game, [&str; 2]); 3] = [
    (Game::KingsQuest2, ["hagatha", "kolyma"]),
    (Game::BlackCauldron, ["black cauldron", "hen wen"]),
    (Game::KingsQuest, ["king's quest", "king edward"]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EarlyEdition {
    game: Game,
    is_booter: bool,
}

impl EarlyEdition {
    pub(crate) fn of_booter(sectors: &[u8]) -> Option<Self> {
        let has_records = chained_records(sectors) >= LEAST_RECORDS;
        let game = named_game(sectors, has_records).or(has_records.then_some(Game::Unknown))?;
        Some(Self { game, is_booter: true })
    }

    /// A side with records and no known name may be a later side of any game.
    pub(crate) fn of_apple_side(sectors: &[u8]) -> Option<Self> {
        let game = named_game(sectors, chained_records(sectors) >= LEAST_RECORDS)?;
        Some(Self { game, is_booter: false })
    }
}

fn named_game(sectors: &[u8], has_records: bool) -> Option<Game> {
    // The Apple II's text often has the high bit set.
    let text =
        String::from_iter(sectors.iter().map(|it| char::from(it & 0x7F).to_ascii_lowercase()));
    let (game, _) = NAMES.iter().find(|(_, names)| names.iter().any(|it| text.contains(it)))?;
    // The sequels have the first game's name too, and it alone has no records.
    (*game != Game::KingsQuest || !has_records).then_some(*game)
}

impl fmt::Display for EarlyEdition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const VERSION_1: &str = "is for version 1 of the interpreter, whose commands differ,";
        let (game, why) = match self.game {
            Game::KingsQuest => ("the King's Quest of 1984", "is older than AGI's commands,"),
            Game::KingsQuest2 => ("the first King's Quest II", VERSION_1),
            Game::BlackCauldron => ("the first Black Cauldron", VERSION_1),
            Game::Unknown => ("an early AGI game", "has no index of the kind that version 2 has,"),
        };
        let disk = if self.is_booter { "a PC booter" } else { "an Apple II disk" };
        write!(out, "{disk} of {game}. That edition {why} and cannot be played")
    }
}
