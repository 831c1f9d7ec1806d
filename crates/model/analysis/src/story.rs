//! The shape of a game as a whole: which cells last only for a room, and where it may end.

use daventry_formats::Flag;
use daventry_formats::commands::Action;

use crate::{Analysis, ByteSet, Cell, EGO, Room, Site, Source, Statement, Value};

/// What a game says when it is over and won, and what it may also say on the way.
const CLOSING_WORDS: [&str; 6] = [
    "to be continued",
    "ve won the game",
    "finished the game",
    "completed the game",
    "you beat the game",
    "beaten the game",
];
/// These are also said of a bet or a prize.
const WINNING_WORDS: [&str; 4] = ["you won the game", "you have won", "you've won", "you win"];
const PRAISE: [&str; 2] = ["congratulat", "well done"];
const FAREWELLS: [&str; 5] =
    ["for playing", "ever after", "end of the demo", "end of this", "credits"];
/// What it says when it is over and lost.
const DEATH_WORDS: [&str; 14] = [
    "too bad",
    "failed",
    "restore",
    "restart",
    "you die",
    "have died",
    "you've died",
    "are dead",
    "you're dead",
    "try again",
    "next time",
    "better luck",
    "sorry",
    "you lose",
];

/// A statement that may mark the end of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finale {
    pub site: Site,
    /// Its text says that the game is over and won.
    pub is_sure: bool,
    /// Its text takes leave of the player, which praise on the way does not.
    pub is_farewell: bool,
}

impl Analysis {
    /// The flags and variables that are cleared whenever a room is entered.
    pub fn local_cells(&self) -> Vec<Cell> {
        let rooms = &self.rooms().by_number;
        let is_entry = Some((Cell::Flag(Flag::NEW_ROOM.0), ByteSet::above(0)));
        let mut cells = Vec::new();
        for statement in self.statements() {
            let [effect] = *statement.effects() else { continue };
            if effect.source != Source::Number(0) || effect.arithmetic.is_some() {
                continue;
            }
            let mut homes = rooms.values().filter(|room| room.runs(statement.site));
            let Some(room) = homes.next().filter(|_| 4 * (1 + homes.count()) > 3 * rooms.len())
            else {
                continue;
            };
            let (mut is_on_entry, mut is_conditional) = (false, false);
            for branch in self.conditions(statement.site, room).into_iter().filter(|it| it.holds) {
                let test = &self[branch.site];
                let required = || test.conditions().map(|it| it.requirement(Value::stored_in));
                let is_of_pointer = |it| statement.reads().any(|read| read == it);
                if test.clauses().len() == 1 && required().any(|it| it == is_entry) {
                    is_on_entry = true;
                } else {
                    is_conditional |= !test
                        .reads()
                        .all(|it| is_of_pointer(it) || it == crate::Target::Cell(Cell::ROOM));
                }
            }
            let is_known = effect.cell().is_some()
                || statement.operand(0, |var| statement.var(var)).known().is_some();
            if is_on_entry && !is_conditional && is_known {
                cells.extend(self.cells(statement, effect.target));
            }
        }
        cells.retain(|cell| !cell.is_reserved() && !matches!(cell, Cell::Item(_)));
        cells
    }

    /// The variables in which logic 0 notes where ego is, and those that it copies them to.
    pub fn ego_place(&self) -> ByteSet {
        let mut vars = ByteSet::NONE;
        for action in self.statements_of(0).iter().filter_map(Statement::action) {
            if let (Action::GetPosn, [EGO, x, y, ..]) = action {
                vars |= ByteSet::from_iter([x, y]);
            }
        }
        let copies = self.statements_of(0).iter().filter_map(|it| match it.action()? {
            (Action::AssignV, [to, from, ..]) => vars.contains(from).then_some(to),
            _ => None,
        });
        vars | copies.collect()
    }

    /// The statements by which a room's own logic clears a cell whenever the room is entered.
    pub fn cleared_on_entry(&self) -> impl Iterator<Item = (Site, Cell)> {
        let is_entry = Some((Cell::Flag(Flag::NEW_ROOM.0), ByteSet::above(0)));
        let rooms = self.rooms().by_number.keys().filter(|&&it| self.calls().is_only_a_room(it));
        rooms.flat_map(|&room| self.statements_of(room)).filter_map(move |statement| {
            let ([effect], [branch]) = (statement.effects(), &*statement.guard) else {
                return None;
            };
            let test = &self[branch.site];
            let clears = effect.source == Source::Number(0) && effect.arithmetic.is_none();
            let is_on_entry = branch.holds
                && test.guard.is_empty()
                && test.conditions().all(|it| it.requirement(Value::stored_in) == is_entry);
            let cell =
                effect.cell().filter(|it| !it.is_reserved() && !matches!(it, Cell::Item(_)))?;
            (clears && is_on_entry).then_some((statement.site, cell))
        })
    }

    /// Closing words, and the start of each room that leads nowhere and does not speak of death.
    /// The code alone does not tell which of them come late enough in the game to be its ending.
    pub fn finales(&self) -> Vec<Finale> {
        let mut found = Vec::new();
        for statement in self.statements().filter(|it| !self.debug().covers(it.site)) {
            let Some(text) = self.text_of(statement) else { continue };
            let sentences = || text.split(['.', '!', '"', '*', '-', '~']).map(str::trim);
            let closes = |it: &str| it == "the end" || it.ends_with("ve won") && it.contains("you");
            let is_sure = sentences().any(closes) || speaks_of(&text, &CLOSING_WORDS);
            let wins = speaks_of(&text, &WINNING_WORDS);
            let is_farewell = speaks_of(&text, &FAREWELLS);
            if (is_sure || wins || is_farewell || speaks_of(&text, &PRAISE))
                && !speaks_of(&text, &DEATH_WORDS)
            {
                let is_last =
                    self.rooms().get(statement.site.logic).is_some_and(|it| self.is_final(it));
                let is_sure = is_sure && !text.contains("you w") || is_last && (is_sure || wins);
                found.push(Finale { site: statement.site, is_sure, is_farewell });
            }
        }
        for room in self.rooms().by_number.values().filter(|room| self.is_final(room)) {
            let statements = self.statements_of(room.number);
            let is_death = statements.iter().any(|it| {
                it.is(Action::RestoreGame)
                    || self.text_of(it).is_some_and(|text| speaks_of(&text, &DEATH_WORDS))
            });
            if !is_death && found.iter().all(|it| it.site.logic != room.number) {
                let first =
                    statements.iter().find(|it| it.action().is_some() && !it.is(Action::Return));
                found.extend(first.map(|it| Finale {
                    site: it.site,
                    is_sure: false,
                    is_farewell: false,
                }));
            }
        }
        found
    }

    /// The message that a statement shows, in lower case and on one line, for finding English in it.
    pub(crate) fn text_of(&self, statement: &Statement) -> Option<String> {
        let index = usize::from(statement.message()?).checked_sub(1)?;
        let text = self.code(statement.site.logic)?.messages.get(index)?.as_ref()?;
        let text = String::from_utf8_lossy(text).to_lowercase();
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Whether a room's own code leads on to no room but the game's first.
    pub(crate) fn is_final(&self, room: &Room) -> bool {
        let leaves = |site: &Site| room.own.contains(site.logic) && self[*site].is(Action::NewRoom);
        let stays = |site: &Site| {
            let to = room.operand(&self[*site], 0).only();
            to.is_some_and(|to| to == room.number || to == 0 || Some(to) == self.rooms().first())
        };
        room.live.iter().filter(|site| leaves(site)).all(stays)
            && room.exits.iter().all(|it| it.is_common || stays(&it.site))
    }
}

pub(crate) fn speaks_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
