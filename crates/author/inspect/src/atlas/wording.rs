//! Requirements in plain words.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use daventry_analysis::{ByteSet, Cell, Clause, EGO, Requirement, Way};
use daventry_engine::Key;
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;
use daventry_formats::words::Group;
use daventry_formats::{Area, Flag, Var};
use daventry_solver::{Location, Naming};

use super::survey::Survey;
use super::text::{Text, values};

/// Of the phrases that one test accepts, this many are given.
const MOST_PHRASES: usize = 2;
/// A cell that more statements than this set is not explained by them.
const MOST_SETTERS: usize = 4;

pub(super) struct Wording<'a> {
    pub survey: &'a Survey<'a>,
    pub naming: &'a dyn Naming,
    pub item_flags: BTreeMap<Cell, u8>,
    locals: Vec<Cell>,
    /// For a cell, some of its values and some rooms, what the player does to bring them about.
    causes: RefCell<HashMap<(Cell, ByteSet, ByteSet), Option<Text>>>,
}

impl<'a> Wording<'a> {
    pub fn new(survey: &'a Survey<'a>, naming: &'a dyn Naming) -> Self {
        let (item_flags, locals) = (survey.analysis.item_flags(), survey.analysis.local_cells());
        Self { survey, naming, item_flags, locals, causes: RefCell::default() }
    }

    /// What the player does, in order.
    pub fn acts(&self, way: &Way) -> Vec<Text> {
        let mut acts = Vec::new();
        for stage in &way.stages {
            // Where to be comes before what to type there.
            for is_command in [false, true] {
                let clauses = stage.clauses.iter().rev();
                let clauses = clauses.filter(|it| it.is_act() && it.is_command() == is_command);
                let texts = Vec::from_iter(clauses.map(|it| self.clause(it, MOST_PHRASES)));
                if !texts.is_empty() {
                    acts.push(Text::joined(texts, " and "));
                }
            }
            if let Some((Action::FollowEgo, [object, ..])) =
                self.survey.analysis[stage.site].action()
            {
                acts.push(format!("be reached by object {object}").into());
            }
        }
        acts.dedup();
        acts
    }

    /// What else must be so: first what must have been done, and last the flags that must be clear.
    pub fn conditions(&self, way: &Way) -> Vec<Text> {
        let clauses = way.stages.iter().flat_map(|stage| stage.clauses.iter().rev());
        let mut clauses = Vec::from_iter(clauses.filter(|clause| !clause.is_act()));
        clauses.sort_by_key(|clause| clause.cell().is_some_and(|(_, values)| values.contains(0)));
        let blocks = way.stages.iter().flat_map(|stage| self.survey.analysis.block(stage.site));
        let written = Vec::from_iter(blocks.flat_map(|it| it.effects()).filter_map(|it| it.cell()));
        let (mut texts, mut once, mut clear) = (Vec::new(), Vec::new(), Vec::new());
        for clause in &clauses {
            let text = self.clause(clause, MOST_PHRASES);
            let is_own =
                |(cell, _): &(Cell, ByteSet)| !cell.is_reserved() && !matches!(cell, Cell::Item(_));
            let Some((cell, values)) = clause.cell().filter(is_own) else {
                texts.push(text);
                continue;
            };
            let is_narrower = |(own, fewer): (Cell, ByteSet)| {
                own == cell && fewer != values && (fewer - values).is_empty()
            };
            if clauses.iter().filter_map(|it| it.cell()).any(is_narrower) {
                continue;
            }
            let is_clear = matches!(cell, Cell::Flag(_)) && values.contains(0);
            let (opening, set) =
                if values.contains(0) { (" (not after ", !values) } else { (" (after ", values) };
            match self.cause(cell, set, way.rooms) {
                _ if is_clear && written.contains(&cell) => {
                    once.push(self.cell(cell, clause.site.logic))
                }
                Some(cause) => texts.push(text.and(opening).and(cause).and(")")),
                None if is_clear => clear.push(self.cell(cell, clause.site.logic)),
                None => texts.push(text),
            }
        }
        for (flags, note) in [(once, " (not done before)"), (clear, "")] {
            let verb = if flags.len() == 1 { " is clear" } else { " are clear" };
            if !flags.is_empty() {
                texts.push(Text::joined(flags, ", ").and(verb).and(note));
            }
        }
        texts
    }

    /// The last thing that the player does, in a few words.
    pub fn headline(&self, way: &Way) -> Option<Text> {
        match way.command() {
            Some(stage) => {
                let clause = stage.clauses.iter().find(|clause| clause.is_command())?;
                Some(match self.phrases(clause).into_iter().next() {
                    Some(phrase) => phrase,
                    None => self.clause(clause, 1),
                })
            }
            None => self.acts(way).pop(),
        }
    }

    /// The one phrase after which a cell has some values, or else the item that comes with them.
    fn cause(&self, cell: Cell, values: ByteSet, rooms: ByteSet) -> Option<Text> {
        let rooms = if self.locals.contains(&cell) { rooms } else { ByteSet::ALL };
        let find = || {
            let analysis = &self.survey.analysis;
            let setters = analysis.setters(cell, values, rooms);
            if setters.len() > MOST_SETTERS {
                return None;
            }
            let ways = setters
                .iter()
                .flat_map(|&site| analysis.ways(site, rooms & analysis.rooms_running(site)));
            let mut causes = ways.map(|way| {
                let phrase = self.headline(&way).filter(|_| way.is_typed())?;
                Some(match way.rooms.only().filter(|_| way.rooms != rooms) {
                    Some(room) => phrase.and(" in ").and(Text::room(room)),
                    None => phrase,
                })
            });
            let first = causes.next()??;
            causes.all(|other| other.as_ref() == Some(&first)).then_some(first)
        };
        let phrase =
            self.causes.borrow_mut().entry((cell, values, rooms)).or_insert_with(find).clone();
        phrase.or_else(|| Some(Text::from("getting ").and(self.item(*self.item_flags.get(&cell)?))))
    }

    /// Those that can be typed as they stand come first.
    fn phrases(&self, clause: &Clause) -> Vec<Text> {
        let mut phrases = Vec::from_iter(clause.any_of.iter().filter_map(|it| match it {
            Requirement::Said(groups) => {
                Some(groups.strip_suffix(&[Group::REST_OF_LINE]).unwrap_or(groups))
            }
            _ => None,
        }));
        phrases.sort_by_key(|groups| (!groups.iter().all(|it| it.is_plain()), groups.len() < 2));
        phrases.dedup();
        if phrases.iter().any(|groups| !groups.contains(&Group::IGNORED)) {
            phrases.retain(|groups| !groups.contains(&Group::IGNORED));
        }
        let spelt = phrases.into_iter().map(|groups| match groups {
            [] => "anything".into(),
            _ => {
                let phrase = self.survey.spell(groups, clause.site.logic);
                Text::link(format!("\u{201c}{phrase}\u{201d}"), format!("words/{phrase}"))
            }
        });
        spelt.collect()
    }

    fn clause(&self, clause: &Clause, most_phrases: usize) -> Text {
        let mut phrases = self.phrases(clause);
        phrases.truncate(most_phrases);
        let typed =
            (!phrases.is_empty()).then(|| Text::from("type ").and(Text::joined(phrases, " or ")));
        let others = clause.any_of.iter().filter_map(|it| self.requirement(it, clause));
        Text::joined(typed.into_iter().chain(others), " or ")
    }

    /// Phrases are put together by the clause.
    fn requirement(&self, requirement: &Requirement, clause: &Clause) -> Option<Text> {
        let not = |holds: bool| if holds { "" } else { "not " };
        let logic = clause.site.logic;
        Some(match *requirement {
            Requirement::Said(_) => return None,
            Requirement::Controller(number) => self.controller(number).into(),
            Requirement::AnyKey => "press any key".into(),
            Requirement::Edge(edge) => format!("walk off to the {}", edge.name()).into(),
            Requirement::Entering => "enter the room".into(),
            Requirement::OnSignal => "step on a signal line".into(),
            Requirement::OnWater(true) => "be in the water".into(),
            Requirement::OnWater(false) => "you are out of the water".into(),
            Requirement::Place { object: EGO, area, is_inside: true } => {
                format!("stand at {}", place(area)).into()
            }
            Requirement::Place { object: EGO, area, .. } => {
                format!("you are not at {}", place(area)).into()
            }
            Requirement::Place { object, area, is_inside } => {
                format!("object {object} is {}at {}", not(is_inside), place(area)).into()
            }
            Requirement::Distance { objects: [EGO, other], values: set } => match set.iter().last()
            {
                Some(most) if set == ByteSet::below(most.saturating_add(1)) => {
                    format!("be within {most} of object {other}").into()
                }
                _ => format!("your distance from object {other} is {}", values(set)).into(),
            },
            Requirement::Distance { objects: [one, other], values: set } => {
                format!("the distance between objects {one} and {other} is {}", values(set)).into()
            }
            Requirement::Chance { passing, of } => {
                format!("a chance of {passing} in {of} comes up").into()
            }
            Requirement::Answer(set) => format!("your answer is {}", values(set)).into(),
            Requirement::ItemHere { item, is_here } => {
                self.item(item).and(format!(" is {}here", not(is_here)))
            }
            Requirement::Holds { cell, values } => self.holds(cell, values, logic),
            Requirement::Compares { vars: [one, other], order, holds } => {
                let relation = match order {
                    Ordering::Less => "under ",
                    Ordering::Equal => "",
                    Ordering::Greater => "over ",
                };
                let [one, other] = [one, other].map(|var| self.cell(Cell::Var(var), logic));
                one.and(format!(" is {}{relation}", not(holds))).and(other)
            }
            Requirement::StringsMatch { strings: [one, other], holds } => {
                format!("string s{one} is {}the same as s{other}", not(holds)).into()
            }
        })
    }

    fn holds(&self, cell: Cell, set: ByteSet, logic: u8) -> Text {
        let name = self.cell(cell, logic);
        match cell {
            Cell::Item(_) if set.only() == Some(CARRIED) => Text::from("you have ").and(name),
            Cell::Item(_) if (!set).only() == Some(CARRIED) => {
                Text::from("you do not have ").and(name)
            }
            Cell::Item(_) => name.and(format!("'s room is {}", values(set))),
            Cell::Flag(_) => name.and(if set.contains(0) { " is clear" } else { " is set" }),
            Cell::Var(var) => match (Var(var), set.only()) {
                (Var::PREVIOUS_ROOM, Some(room)) => {
                    Text::from("you came from ").and(Text::room(room))
                }
                (Var::SELECTED_ITEM, Some(item)) => Text::from("you chose ").and(self.item(item)),
                _ => name.and(format!(" is {}", values(set))),
            },
        }
    }

    pub fn item(&self, number: u8) -> Text {
        Text::link(self.survey.item_name(number), format!("item/{number}"))
    }

    /// By the name that a logic's source has for it, if there is one.
    fn cell(&self, cell: Cell, logic: u8) -> Text {
        let (letter, page) = match cell {
            Cell::Item(number) => return self.item(number),
            Cell::Flag(_) => ('f', "flag"),
            Cell::Var(_) => ('v', "variable"),
        };
        let name = reserved_name(cell).map(String::from).or_else(|| self.own_name(cell, logic));
        let number = cell.number();
        Text::link(name.unwrap_or_else(|| format!("{letter}{number}")), format!("{page}/{number}"))
    }

    pub fn own_name(&self, cell: Cell, logic: u8) -> Option<String> {
        self.naming.cell(Some(Location { logic, offset: 0 }), cell)
    }

    /// By its key, or else by its entry in the menu.
    fn controller(&self, number: u8) -> String {
        let statements = || self.survey.analysis.statements();
        let key = statements().find_map(|statement| match statement.action()? {
            (Action::SetKey, [low, high, own, ..]) if own == number => {
                Some(format!("press {}", Key(u16::from_le_bytes([low, high])).name()))
            }
            _ => None,
        });
        let entry = || {
            statements().find_map(|statement| match statement.action()? {
                (Action::SetMenuItem, [message, own, ..]) if own == number => {
                    let text = self.survey.message(statement.site.logic, message)?;
                    Some(format!("choose \u{201c}{}\u{201d} in the menu", text.trim()))
                }
                _ => None,
            })
        };
        key.or_else(entry).unwrap_or_else(|| format!("use controller {number}"))
    }
}

fn reserved_name(cell: Cell) -> Option<&'static str> {
    Some(match cell {
        Cell::Var(var) => match Var(var) {
            Var::ROOM => "the room",
            Var::PREVIOUS_ROOM => "the room before",
            Var::EGO_EDGE => "the edge that you touch",
            Var::SCORE => "the score",
            Var::EGO_DIRECTION => "your direction",
            Var::SECONDS => "the clock's second",
            Var::MINUTES => "the clock's minute",
            Var::HOURS => "the clock's hour",
            Var::EGO_VIEW => "your view",
            Var::KEY_PRESSED => "the key's code",
            Var::SELECTED_ITEM => "the chosen item",
            _ => return None,
        },
        Cell::Flag(flag) if Flag(flag) == Flag::EGO_HIDDEN => "the flag for being hidden",
        _ => return None,
    })
}

/// Leaves out an axis that does not matter.
fn place(area: Area) -> String {
    let area = area.intersection(Area::PICTURE).unwrap_or(area);
    let span = |name: char, from: i16, to: i16| match from == to {
        true => format!("{name}\u{a0}{from}"),
        false => format!("{name}\u{a0}{from}\u{2013}{to}"),
    };
    let (across, down) = (span('x', area.left, area.right), span('y', area.top, area.bottom));
    if (area.left, area.right) == (Area::PICTURE.left, Area::PICTURE.right) {
        down
    } else if (area.top, area.bottom) == (Area::PICTURE.top, Area::PICTURE.bottom) {
        across
    } else {
        format!("{across}, {down}")
    }
}
