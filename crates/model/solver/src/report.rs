//! The findings as text and as JSON.

use std::fmt::Write;

use daventry_analysis::Cell;
use daventry_drive::one_line;
use serde_json::{Value, json};

use crate::{Coverage, DeadEnd, Findings, Location, Lost};

/// Of `report.json`.
const FORMAT: u32 = 1;

/// Puts places and cells into words. A project has files, lines and names for them.
pub trait Naming {
    fn logic(&self, logic: u8) -> String {
        format!("Logic {logic}")
    }

    fn place(&self, Location { logic, offset }: Location) -> String {
        format!("logic {logic}, offset {offset}")
    }

    /// The stretch of a logic between two offsets.
    fn stretch(&self, _logic: u8, first: u16, last: u16) -> String {
        if first == last { format!("offset {first}") } else { format!("offsets {first}-{last}") }
    }

    /// As the logic that needs it calls it.
    fn cell(&self, _at: Option<Location>, _cell: Cell) -> Option<String> {
        None
    }
}

/// For a game that has no source.
impl Naming for () {}

impl DeadEnd {
    pub fn message(&self, naming: &dyn Naming) -> String {
        let name = |cell: Cell, letter: char| {
            let name =
                naming.cell(self.needed_at, cell).or_else(|| naming.cell(self.lost_at, cell));
            name.unwrap_or_else(|| format!("{letter}{}", cell.number()))
        };
        let lost = match self.lost {
            Lost::Item(ref name) => format!("{name:?} can no longer be had"),
            Lost::Room(room) => format!("room {room} can no longer be reached"),
            Lost::Flag { number, is_set } => {
                let verb = if is_set { "set" } else { "reset" };
                format!("{} can no longer be {verb}", name(Cell::Flag(number), 'f'))
            }
            Lost::Var(number, value) => {
                let value = value.map_or("brought into range".into(), |it| it.to_string());
                format!("{} can no longer be {value}", name(Cell::Var(number), 'v'))
            }
        };
        let at = self.lost_at.map(|at| format!(" ({})", naming.place(at))).unwrap_or_default();
        let needed = self.needed_at.map(|at| format!(", and {} needs that", naming.place(at)));
        format!("after {}{at}, {lost}{}", self.step, needed.unwrap_or_default())
    }
}

impl Coverage {
    fn unrun_places(&self, naming: &dyn Naming) -> Vec<String> {
        self.unrun.iter().map(|&(first, last)| naming.stretch(self.logic, first, last)).collect()
    }
}

impl Findings {
    /// A few lines for a person.
    pub fn summary(&self, naming: &dyn Naming) -> String {
        let total = |part: fn(&Coverage) -> usize| self.logics.iter().map(part).sum::<usize>();
        let (messages, unseen) = (total(|it| it.messages), total(|it| it.unseen.len()));
        let ending = if self.was_interrupted { ", until it was interrupted" } else { "" };
        let mut text =
            format!("{}: {} cycles with seed {}{ending}\n", self.title, self.cycles, self.seed);
        let mut line = |name: &str, value: String| _ = write!(text, "\n{name:<12}{value}");
        line("rooms", share(self.rooms.len(), self.rooms.len() + self.unreached.len()));
        if !self.unreached.is_empty() {
            line("not reached", ranges(&Vec::from_iter(self.unreached.iter().map(|each| each.0))));
        }
        line("best score", format!("{} of {}, in {}", self.score, self.max_score, self.best.path));
        line("ending", if self.is_won { "reached" } else { "not reached" }.into());
        for found in &self.dead_ends {
            let doubt = if found.is_certain { "" } else { " (not certain)" };
            line(
                "dead end",
                format!("{}{doubt}; see {}", found.message(naming), found.script.path),
            );
        }
        match (self.allowed_dead_ends, self.dead_ends.len()) {
            (0, 0) => line("dead ends", "none found".into()),
            (0, _) => {}
            (allowed, _) => line("dead ends", format!("{allowed} allowed")),
        }
        line("deaths", self.deaths.len().to_string());
        line("commands", share(total(|it| it.commands_run), total(|it| it.commands)));
        line("messages", share(messages - unseen, messages));
        if self.faults.is_empty() {
            line("faults", "none".into());
        }
        for (message, script) in &self.faults {
            line("fault", format!("{}, in {}", fault_text(naming, message), script.path));
        }
        text
    }

    /// The summary, and then all that was never reached.
    pub fn to_text(&self, naming: &dyn Naming) -> String {
        let mut text = self.summary(naming) + "\n";
        let mut list = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                _ = write!(text, "\n{title}\n  {}\n", lines.join("\n  "));
            }
        };
        list(
            "Deaths",
            self.deaths.iter().map(|(said, script)| format!("{}  {said}", script.path)).collect(),
        );
        list(
            "Items never held",
            self.unheld
                .iter()
                .map(|(item, name)| format!("{item:>3}  {}", one_line(name)))
                .collect(),
        );
        list(
            "Points that can be won again, counted once",
            self.repeatable.iter().map(|&at| naming.place(at)).collect(),
        );
        list("What would have stopped Sierra's interpreter", self.warning_texts(naming));
        if !self.unreached.is_empty() {
            text += "\nRooms not reached\n";
        }
        for (room, logics) in &self.unreached {
            let plural = if logics.len() == 1 { "" } else { "s" };
            let _ = writeln!(text, "  {room:>3}  named by logic{plural} {}", ranges(logics));
        }
        for each in self.logics.iter().filter(|each| !each.unrun.is_empty()) {
            let _ = writeln!(
                text,
                "\n{}: {} commands ran",
                naming.logic(each.logic),
                share(each.commands_run, each.commands)
            );
            let _ = writeln!(text, "  never run: {}", each.unrun_places(naming).join(", "));
            for (number, message) in &each.unseen {
                let _ = writeln!(text, "  never shown, m{number}: {message}");
            }
        }
        text
    }

    fn warning_texts(&self, naming: &dyn Naming) -> Vec<String> {
        self.warnings.iter().map(|(at, text)| placed(naming, *at, text)).collect()
    }

    pub fn to_json(&self, naming: &dyn Naming) -> Value {
        let dead_end = |found: &DeadEnd| json!({"message": found.message(naming), "script": found.script.path, "certain": found.is_certain});
        let deaths = self
            .deaths
            .iter()
            .map(|(message, script)| json!({"message": message, "script": script.path}));
        let unheld =
            self.unheld.iter().map(|(number, name)| json!({"number": number, "name": name}));
        let logic = |each: &Coverage| {
            let unseen =
                each.unseen.iter().map(|(number, text)| json!({"number": number, "text": text}));
            json!({
                "logic": each.logic,
                "commands": each.commands,
                "commands_run": each.commands_run,
                "unrun": each.unrun,
            "unrun_places": each.unrun_places(naming),
                "messages": each.messages,
                "unseen": Value::from_iter(unseen),
            })
        };
        let rooms =
            self.rooms.iter().map(|(room, script)| json!({"room": room, "script": script.path}));
        let unreached =
            self.unreached.iter().map(|(room, logics)| json!({"room": room, "named_by": logics}));
        let faults = self
            .faults
            .iter()
            .map(|(message, script)| json!({"message": fault_text(naming, message), "script": script.path}));
        json!({
            "format": FORMAT,
            "title": self.title,
            "seed": self.seed,
            "cycles": self.cycles,
            "interrupted": self.was_interrupted,
            "rooms": Value::from_iter(rooms),
            "unreached_rooms": Value::from_iter(unreached),
            "best": {"score": self.score, "max_score": self.max_score, "script": self.best.path, "won": self.is_won},
            "dead_ends": Value::from_iter(self.dead_ends.iter().map(dead_end)),
            "allowed_dead_ends": self.allowed_dead_ends,
            "deaths": Value::from_iter(deaths),
            "items_never_held": Value::from_iter(unheld),
            "repeatable_points": Value::from_iter(self.repeatable.iter().map(|&at| naming.place(at))),
            "warnings": self.warning_texts(naming),
            "faults": Value::from_iter(faults),
            "logics": Value::from_iter(self.logics.iter().map(logic)),
        })
    }
}

fn placed(naming: &dyn Naming, at: Option<Location>, text: &str) -> String {
    at.map_or_else(|| text.into(), |at| format!("{}: {text}", naming.place(at)))
}

fn fault_text(naming: &dyn Naming, message: &str) -> String {
    let (at, problem) = Location::split_off(message);
    placed(naming, at, problem)
}

fn share(part: usize, whole: usize) -> String {
    match (100 * part).checked_div(whole) {
        Some(percent) => format!("{part} of {whole} ({percent}%)"),
        None => "none".into(),
    }
}

fn span(first: u16, last: u16) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// As in "1-3, 7". The numbers must rise.
fn ranges(numbers: &[u8]) -> String {
    let runs = numbers.chunk_by(|&one, &next| next - one == 1);
    Vec::from_iter(runs.map(|run| span(run[0].into(), run[run.len() - 1].into()))).join(", ")
}
