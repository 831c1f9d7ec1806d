//! What an exploration found.

use std::collections::BTreeSet;

use daventry_analysis::ByteSet;
use daventry_drive::{ScriptWriter, Step, one_line};
use daventry_formats::commands::{Action, Operand};
use daventry_loader::Game;

use crate::bits::Bits;
use crate::code::{Cell, Code, Op, Site};
use crate::play::Act;
use crate::search::{Search, Trail};

/// A script that `daventry run` replays as it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    /// Where the report says that it is, from the report's folder.
    pub path: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Findings {
    pub title: String,
    pub seed: u32,
    /// How many were played.
    pub cycles: u64,
    pub was_interrupted: bool,
    /// By number, each with the quickest way that was found into it.
    pub rooms: Vec<(u8, Script)>,
    /// How many rooms a `new.room` names. One that takes a variable may lead to others.
    pub named_rooms: usize,
    /// Those of them that were not reached, with the logics that name each.
    pub unreached: Vec<(u8, Vec<u8>)>,
    pub score: u8,
    pub max_score: u8,
    pub best: Script,
    /// Whether that reaches an ending.
    pub is_won: bool,
    pub dead_ends: Vec<DeadEnd>,
    /// How many more [`Self::allow_dead_ends`] has taken out.
    pub allowed_dead_ends: usize,
    /// Each with the room and what the game said there.
    pub deaths: Vec<(String, Script)>,
    /// The items that the player never carried, with their names.
    pub unheld: Vec<(u8, String)>,
    /// The statements whose points can be won again.
    pub repeatable: Vec<Location>,
    /// What would have stopped Sierra's interpreter.
    pub warnings: Vec<(Option<Location>, String)>,
    /// Each thing that the game could not go on from.
    pub faults: Vec<(String, Script)>,
    /// By number.
    pub logics: Vec<Coverage>,
}

/// A statement in the bytecode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location {
    pub logic: u8,
    pub offset: u16,
}

impl Location {
    /// Takes apart a fault's message, which begins with its place if it has one.
    pub fn split_off(message: &str) -> (Option<Self>, &str) {
        let split = || {
            let (logic, rest) = message.strip_prefix("logic ")?.split_once(", offset ")?;
            let (offset, problem) = rest.split_once(": ")?;
            Some((Some(Self { logic: logic.parse().ok()?, offset: offset.parse().ok()? }), problem))
        };
        split().unwrap_or((None, message))
    }
}

/// A step after which the player lives and the game can no longer be won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeadEnd {
    /// What the player does, and where.
    pub step: String,
    pub lost_at: Option<Location>,
    /// The `if`s whose blocks that statement lies in.
    pub guards: Vec<Location>,
    /// What can no longer be had.
    pub lost: Lost,
    pub needed_at: Option<Location>,
    /// The code proves that no ending can be reached, and which the endings are is not in doubt.
    pub is_certain: bool,
    pub script: Script,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lost {
    Item(String),
    Room(u8),
    Flag {
        number: u8,
        is_set: bool,
    },
    /// With the value that is needed, if only one will do.
    Var(u8, Option<u8>),
}

/// How much of one logic ran. Debug commands are left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Coverage {
    pub logic: u8,
    pub commands: usize,
    pub commands_run: usize,
    /// The offsets of the first and last command of each stretch that never ran.
    pub unrun: Vec<(u16, u16)>,
    /// How many of its messages a command shows by number.
    pub messages: usize,
    /// Those of them that were never shown.
    pub unseen: Vec<(u8, String)>,
}

impl Findings {
    pub(crate) fn of(search: &Search, best: &Trail, seed: u32) -> Self {
        let (game, code, knowledge) = (search.start.machine.game(), &search.code, &search.found);
        let locate =
            |site: Site| Location { logic: code.op(site).site.logic, offset: code.op(site).offset };
        let script = |path: String, what: String, steps: &mut dyn Iterator<Item = &Step>| {
            let mut writer = ScriptWriter::new(
                &format!("{}: {what}", game.title),
                Some(game.profile.name),
                Some(seed),
            );
            steps.for_each(|step| writer.step(step));
            Script { path, text: writer.finish() }
        };
        let rooms = knowledge.rooms.iter().filter(|(room, _)| **room != 0).map(|(&room, trail)| {
            let mut steps = Vec::from_iter(trail.all_steps());
            let last = trail.entered.iter().find(|it| it.0 == room).map_or(0, |it| it.1);
            steps.truncate(steps.len() - trail.steps.len() + last);
            (
                room,
                script(
                    format!("rooms/{room:03}.play"),
                    format!("the way to room {room}"),
                    &mut steps.into_iter(),
                ),
            )
        });
        let faults = (1..).zip(&knowledge.faults).map(|(number, (message, trail))| {
            (
                message.clone(),
                script(
                    format!("faults/{number}.play"),
                    Location::split_off(message).1.into(),
                    &mut trail.all_steps(),
                ),
            )
        });
        let deaths = (1..).zip(&knowledge.deaths).map(|(number, ((room, said), trail))| {
            let message = format!("room {room}: {said}");
            (
                message.clone(),
                script(format!("deaths/{number}.play"), message, &mut trail.all_steps()),
            )
        });
        let item_name = |item: u8| {
            Some(
                game.code_page
                    .decode(&game.inventory.items.get(usize::from(item))?.name)
                    .into_owned(),
            )
        };
        let guards = |site: Site| {
            let op = code.op(site);
            let branches =
                code.analysis.code(op.site.logic).into_iter().flat_map(|it| it.branches_to(op));
            let tests = branches.map(|branch| code.analysis.id(branch.site) as Site);
            tests.filter(move |&test| site < code.op(test).block_end).map(locate)
        };
        let verdicts = search.judge.verdicts(&knowledge.best);
        let dead_ends = (1..).zip(verdicts).map(|(number, (found, is_certain))| {
            let (step, values) = (last_choice(&found.trail), found.lost.values);
            let title = format!("a dead end, after {step}");
            DeadEnd {
                script: script(dead_end_path(number), title, &mut found.trail.all_steps()),
                step,
                lost_at: found.site.map(locate),
                guards: found.site.into_iter().flat_map(guards).collect(),
                lost: match (found.lost.cell, values.only()) {
                    (Cell::Item(item), _) => Lost::Item(item_name(item).unwrap_or_default()),
                    (Cell::ROOM, Some(room)) => Lost::Room(room),
                    (Cell::Flag(number), _) => Lost::Flag { number, is_set: values.contains(1) },
                    (Cell::Var(number), value) => Lost::Var(number, value),
                },
                needed_at: found.needed_at.filter(|&it| (it as usize) < code.ops.len()).map(locate),
                is_certain,
            }
        });
        let unheld =
            (!knowledge.items_held).iter().filter_map(|item| Some((item, item_name(item)?)));
        let place = |(logic, offset)| Location { logic, offset };
        let unreached = code.survey.rooms - ByteSet::from_iter(knowledge.rooms.keys().copied());
        let named_by = |room| {
            (0..=u8::MAX)
                .filter(|&logic| code.survey.exits[usize::from(logic)].contains(room))
                .collect()
        };
        let (score, max_score) = (best.score, best.max_score);
        Self {
            title: game.title.clone(),
            seed,
            cycles: 0,
            was_interrupted: false,
            rooms: rooms.collect(),
            named_rooms: code.survey.rooms.len(),
            unreached: unreached.iter().map(|room| (room, named_by(room))).collect(),
            score,
            max_score,
            best: script(
                "best.play".into(),
                format!("{score} of {max_score} points"),
                &mut best.all_steps(),
            ),
            is_won: knowledge.best.is_won,
            dead_ends: dead_ends.collect(),
            allowed_dead_ends: 0,
            deaths: deaths.collect(),
            unheld: unheld.filter(|(_, name)| !matches!(name.trim(), "" | "?")).collect(),
            repeatable: knowledge.repeatable.iter().map(|&site| locate(site)).collect(),
            warnings: knowledge
                .warnings
                .iter()
                .map(|(at, text)| (at.map(place), text.clone()))
                .collect(),
            faults: faults.collect(),
            logics: (0..=u8::MAX)
                .filter_map(|logic| Coverage::of(game, code, &knowledge.covered, logic))
                .collect(),
        }
    }

    /// Takes out the dead ends whose losing statement is allowed, or an `if` around it.
    pub fn allow_dead_ends(&mut self, is_allowed: impl Fn(Location) -> bool) {
        let is_meant =
            |it: &mut DeadEnd| it.lost_at.iter().chain(&it.guards).any(|&at| is_allowed(at));
        self.allowed_dead_ends += self.dead_ends.extract_if(.., is_meant).count();
        for (number, found) in (1..).zip(&mut self.dead_ends) {
            found.script.path = dead_end_path(number);
        }
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let rooms = self.rooms.iter().map(|each| &each.1);
        [&self.best]
            .into_iter()
            .chain(rooms)
            .chain(self.faults.iter().chain(&self.deaths).map(|each| &each.1))
            .chain(self.dead_ends.iter().map(|each| &each.script))
    }
}

fn dead_end_path(number: usize) -> String {
    format!("dead-ends/{number}.play")
}

/// The last thing that the player did, and where.
fn last_choice(trail: &Trail) -> String {
    let mut legs = std::iter::successors(Some(trail), |leg| leg.before.as_deref());
    let leg = legs.find(|leg| !leg.play.act.is_wait()).unwrap_or(trail);
    let room = leg.before.as_ref().map_or(leg.room, |before| before.room);
    match &leg.play.act {
        Act::Type(text) => format!("typing {text:?} in room {room}"),
        Act::Key(key) => format!("pressing {} in room {room}", key.name()),
        _ if trail.room != room => format!("going from room {room} to room {}", trail.room),
        _ => format!("what happens in room {room}"),
    }
}

impl Coverage {
    fn of(game: &Game, code: &Code, covered: &Bits, logic: u8) -> Option<Self> {
        let is_command = |(_, op): &(Site, &Op)| {
            !op.is_debug && op.action().is_some_and(|it| it.0 != Action::Return)
        };
        let commands = code.sites(logic).zip(code.ops_of(logic)).filter(is_command);
        let commands = Vec::from_iter(commands.map(|(site, op)| (covered.has(site as usize), op)));
        let stretches =
            commands.chunk_by(|one, other| one.0 == other.0).filter(|stretch| !stretch[0].0);
        let unrun =
            stretches.map(|stretch| (stretch[0].1.offset, stretch[stretch.len() - 1].1.offset));
        let texts = game.logic(logic).ok().filter(|_| !commands.is_empty())?;
        let shown_if = |has_run: bool| -> BTreeSet<u8> {
            let ops = commands.iter().filter(|each| each.0 == has_run);
            ops.filter_map(|each| shown_message(each.1))
                .filter(|&it| texts.message(it).is_some())
                .collect()
        };
        let (seen, unseen) = (shown_if(true), shown_if(false));
        let text =
            |&number: &u8| Some((number, one_line(&game.code_page.decode(texts.message(number)?))));
        Some(Self {
            logic,
            commands: commands.len(),
            commands_run: commands.iter().filter(|each| each.0).count(),
            unrun: unrun.collect(),
            messages: seen.union(&unseen).count(),
            unseen: unseen.difference(&seen).filter_map(text).collect(),
        })
    }
}

fn shown_message(op: &Op) -> Option<u8> {
    use Action::{Display, GetNum, GetString, Print, PrintAt};
    let (action, operands) =
        op.action().filter(|it| matches!(it.0, Print | PrintAt | Display | GetString | GetNum))?;
    Some(operands[action.operands().iter().position(|&kind| kind == Operand::Message)?])
}
