//! What the logics of the last good build do with its rooms, words and items. Each answer is worked
//! out when it is first wanted.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use daventry_analysis::{Analysis, Cell, Mentions, Target, Words};
use daventry_debug::{Program, has_same_logics};
use daventry_formats::Kind;
use daventry_formats::commands::{Operand, Test};
use daventry_formats::words::Group;
use daventry_inspect::atlas::{MappedRoom, room_map};
use daventry_loader::Game;
use daventry_logic::editing::Role;

/// A place in a logic, and what it does there.
pub struct Use<T> {
    pub logic: u8,
    pub offset: u16,
    pub what: T,
}

pub struct ItemCommand {
    pub item: u8,
    pub name: &'static str,
}

#[derive(Default)]
pub struct Uses {
    /// The groups of each `said`.
    pub phrases: Vec<Use<Vec<Group>>>,
    pub items: Vec<Use<ItemCommand>>,
}

#[derive(Default)]
pub struct GameIndex {
    program: Option<Program>,
    rooms: OnceCell<BTreeMap<u8, MappedRoom>>,
    uses: OnceCell<Uses>,
    words: OnceCell<(Words, Mentions)>,
}

impl GameIndex {
    /// The answers outlast a build that changes only what is in pictures, views and sounds.
    pub fn follow(&mut self, program: Option<&Program>) {
        let [old, new] = [self.program.as_ref(), program].map(|it| it.map(Program::prepared));
        if old.map(Arc::as_ptr) == new.map(Arc::as_ptr) {
            return;
        }
        if !old.zip(new).is_some_and(|(old, new)| differ_only_in_art(old.game(), new.game())) {
            *self = Self::default();
        }
        (self.program, self.words) = (program.cloned(), OnceCell::new());
    }

    pub fn game(&self) -> Option<&Game> {
        Some(self.program.as_ref()?.prepared().game())
    }

    pub fn rooms(&self) -> &BTreeMap<u8, MappedRoom> {
        self.rooms.get_or_init(|| self.game().map(room_map).unwrap_or_default())
    }

    pub fn uses(&self) -> &Uses {
        self.uses.get_or_init(|| {
            self.game().map(|game| Uses::of(&Analysis::of(game))).unwrap_or_default()
        })
    }

    /// A phrase in the words that the sources have for its groups.
    pub fn spell(&self, phrase: &[Group]) -> String {
        let Some(program) = &self.program else { return String::new() };
        let (words, mentions) = self.words.get_or_init(|| words_of(program));
        let name = |(index, &group)| match group {
            Group::ANY_WORD => "anyword".into(),
            Group::REST_OF_LINE => "rol".into(),
            _ => words.name(group, index == 0, mentions).map_or(group.0.to_string(), String::from),
        };
        phrase.iter().enumerate().map(name).collect::<Vec<_>>().join(" ")
    }
}

fn words_of(program: &Program) -> (Words, Mentions) {
    let words = Words::new(program.build().vocabulary());
    let mut mentions = words.mentions(program.prepared().game());
    for source in program.build().source_maps().filter_map(|(_, map)| map.sources().first()) {
        let lexemes = source.syntax().lexemes.iter();
        for word in lexemes.filter(|it| matches!(it.role, Role::Argument(it) if it.is_said())) {
            if let Some(index) = words.find(source.text()[word.span.clone()].trim_matches('"')) {
                mentions.0[index] = Mentions::IN_SOURCE;
            }
        }
    }
    (words, mentions)
}

fn differ_only_in_art(old: &Game, new: &Game) -> bool {
    Kind::ALL.into_iter().all(|kind| old.listed(kind).eq(new.listed(kind)))
        && has_same_logics(old, new)
}

impl Uses {
    /// Code that can never run counts too, since it would not build without its word or item.
    fn of(analysis: &Analysis) -> Self {
        let mut uses = Self::default();
        for statement in analysis.logics().flat_map(|code| code.statements()) {
            let logic = statement.site.logic;
            let item = statement.named(Operand::Item).and_then(|value| value.only());
            if let (Some(item), Some((action, _))) = (item, statement.action()) {
                let what = ItemCommand { item, name: action.name() };
                uses.items.push(Use { logic, offset: statement.offset, what });
            }
            for condition in statement.conditions() {
                let (offset, name) = (condition.offset, condition.test.name());
                if condition.test == Test::Said {
                    uses.phrases.push(Use { logic, offset, what: condition.phrase.to_vec() });
                }
                if let Some(Target::Cell(Cell::Item(item))) = condition.reads().next() {
                    uses.items.push(Use { logic, offset, what: ItemCommand { item, name } });
                }
            }
        }
        uses
    }
}
