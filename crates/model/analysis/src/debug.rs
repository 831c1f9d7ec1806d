//! The commands that an author left in for testing, known by what they do.

use std::ops::Range;

use daventry_formats::commands::{Action, Test};
use daventry_formats::words::Group;
use daventry_formats::{Flag, Var};

use crate::{Analysis, ByteSet, Cell, Code, Condition, EGO, Site, Statement, Target};

/// Code is there for debugging if it has this many tools, and they are a third of its commands.
const FEWEST_TOOLS: usize = 3;
/// A command cheats if it gives this many items, and they are most of the game's.
const FEWEST_GIFTS: usize = 6;
/// In characters. A command that skips part of the story has no more to say of it.
const LONGEST_REPLY: usize = 16;

/// A game's teleports, item cheats and inspection tools, and whatever switches them on.
#[derive(Debug, Clone, Default)]
pub struct DebugCommands {
    /// For each logic, the indexes of its statements.
    stretches: Vec<Vec<Range<u16>>>,
    /// The logics that are there only for debugging.
    pub logics: ByteSet,
    /// The flags that are set while debug commands are switched on.
    pub flags: ByteSet,
    /// The `said` patterns that only debug commands test.
    pub phrases: Vec<Box<[Group]>>,
    /// The controllers that only debug commands test.
    pub controllers: ByteSet,
}

impl DebugCommands {
    /// Whether a statement is part of a debug command or a debug logic. A command's own `if` counts,
    /// and ordinary play passes through that.
    pub fn covers(&self, Site { logic, index }: Site) -> bool {
        self.logics.contains(logic)
            || self.stretches[usize::from(logic)].iter().any(|it| it.contains(&index))
    }

    pub(crate) fn of(analysis: &Analysis) -> Self {
        let mut found = Self { stretches: vec![Vec::new(); 256], ..Self::default() };
        for code in analysis.logics() {
            found.mark_commands(code, |statement, body| is_tool(analysis, code, statement, body));
            if code.number != 0 && found.is_toolbox(code.statements()) {
                found.logics.insert(code.number);
            }
        }
        analysis.logics().for_each(|code| found.mark_guards(code));
        let Self { flags, logics, .. } = found;
        for code in analysis.logics() {
            found.mark_commands(code, |statement, body| {
                let switches_on = match statement.action() {
                    Some((Action::Set | Action::Toggle, [flag, ..])) => flags.contains(flag),
                    Some((Action::Call | Action::LoadLogics, [logic, ..])) => {
                        logics.contains(logic)
                    }
                    _ => false,
                };
                switches_on && !code[body].iter().any(advances_story)
            });
        }
        found.list_inputs(analysis);
        found
    }

    /// Marks the innermost command round each statement that tells.
    fn mark_commands(&mut self, code: &Code, tells: impl Fn(&Statement, Range<u16>) -> bool) {
        let mut open: Vec<&Statement> = Vec::new();
        for statement in code.statements() {
            open.retain(|command| statement.site.index < code.body(command).end);
            if statement.is_command() {
                open.push(statement);
            } else if let Some(command) = open.last()
                && code.body(command).contains(&statement.site.index)
                && tells(statement, code.body(command))
                && !self.covers(command.site)
            {
                let stretch = command.site.index..code.body(command).end;
                self.stretches[usize::from(code.number)].push(stretch);
            }
        }
    }

    fn is_toolbox(&self, statements: &[Statement]) -> bool {
        let commands = || statements.iter().filter(|it| it.is_command());
        let tools = commands().filter(|command| self.covers(command.site)).count();
        tools >= FEWEST_TOOLS && 3 * tools >= commands().count()
    }

    /// Finds each `if (flag)` that has nothing in it but debugging.
    fn mark_guards(&mut self, code: &Code) {
        for test in code.statements().iter().filter(|it| !it.is_command()) {
            let Some(flag) = required_flag(test) else { continue };
            let body = &code[code.body(test)];
            let mut actions = body.iter().filter(|it| it.action().is_some()).peekable();
            let debugs = |statement: &Statement| match statement.action() {
                Some((Action::Call | Action::LoadLogics, [logic, ..])) => {
                    self.logics.contains(logic)
                }
                _ => self.covers(statement.site),
            };
            if actions.peek().is_some()
                && !self.covers(test.site)
                && (actions.all(debugs) || self.is_toolbox(body))
            {
                self.stretches[usize::from(code.number)].push(code.body(test));
                self.flags.insert(flag);
            }
        }
    }

    fn list_inputs(&mut self, analysis: &Analysis) {
        let commands = analysis.statements().filter(|it| it.is_command());
        let (debug, plain): (Vec<_>, Vec<_>) = commands.partition(|it| self.covers(it.site));
        let controllers =
            |of: &[&Statement]| of.iter().flat_map(|it| it.controllers()).collect::<ByteSet>();
        self.controllers = controllers(&debug) - controllers(&plain);
        for said in debug.iter().flat_map(|command| command.phrases()) {
            let is_plain =
                plain.iter().flat_map(|it| it.phrases()).any(|it| it.phrase == said.phrase);
            if !is_plain && !self.phrases.contains(&said.phrase) {
                self.phrases.push(said.phrase.clone());
            }
        }
    }
}

fn required_flag(test: &Statement) -> Option<u8> {
    test.clauses().iter().find_map(|clause| match &clause[..] {
        [only] if only.test == Test::IsSet && !only.negated => {
            Some(only.operands[0]).filter(|&flag| Flag(flag).meaning().is_none())
        }
        _ => None,
    })
}

fn advances_story(statement: &Statement) -> bool {
    let scores = statement
        .effects()
        .iter()
        .any(|it| it.cell() == Some(Cell::SCORE) && it.arithmetic.is_some());
    scores || matches!(statement.action(), Some((Action::NewRoom | Action::Get | Action::Drop, _)))
}

/// Whether a command is one word that needs nothing, says next to nothing, and sets or clears flags.
fn only_sets_flags(analysis: &Analysis, code: &Code, command: &Statement) -> bool {
    let is_curt = |it: &Statement| analysis.text_of(it).is_some_and(|it| it.len() <= LONGEST_REPLY);
    let is_plain = |it: &Statement| it.is(Action::Set) || it.is(Action::Reset) || is_curt(it);
    let is_of_input = |test: &Statement| {
        test.reads().all(|it| matches!(it, Target::Cell(cell) if cell.is_reserved()))
    };
    command.conditions().all(|it| it.test == Test::Said && it.phrase.len() == 1)
        && code[code.body(command)].iter().all(is_plain)
        && code.branches_to(command).all(|it| is_of_input(&code[it.site.index]))
}

/// Whether a flag belongs to the story of other rooms, which both set it and test it.
fn is_of_other_rooms(analysis: &Analysis, flag: u8, logic: u8) -> bool {
    let cell = Cell::Flag(flag);
    let readers: ByteSet = analysis.readers(cell).map(|it| it.site.logic).collect();
    let setters = analysis.writers(cell).map(|it| it.0).filter(|it| it.is(Action::Set));
    let others = !analysis.helpers(0).chain([0, logic]).collect::<ByteSet>();
    !cell.is_reserved()
        && readers.meets(others)
        && !readers.contains(logic)
        && setters.map(|it| it.site.logic).any(|it| others.contains(it))
}

/// Whether a statement shows the interpreter's insides, or lets the player reach into them.
fn is_tool(analysis: &Analysis, code: &Code, statement: &Statement, body: Range<u16>) -> bool {
    let Some((action, [a, b, ..])) = statement.action() else { return false };
    let is_last_written = |var: u8, action| {
        let mut before = code[body.start..statement.site.index].iter().rev();
        let last =
            before.find(|it| it.effects().iter().any(|it| it.cell() == Some(Cell::Var(var))));
        last.is_some_and(|last| last.is(action))
    };
    // A number that is worked on first is the game's own, such as a floor for a lift.
    let is_as_typed = |var| is_last_written(var, Action::GetNum);
    let is_cheat = |said: &Condition| analysis.cheat.is_some_and(|it| *said.phrase == [it]);
    let command = body.start.checked_sub(1).map(|at| &code.statements()[usize::from(at)]);
    let is_everywhere = || code.number == 0 || analysis.helpers(0).any(|it| it == code.number);
    if command.is_some_and(|it| it.phrases().any(is_cheat)) && is_everywhere() {
        return advances_story(statement);
    }
    let repeats =
        || code.loops().any(|it| body.contains(&it.start) && it.contains(&statement.site.index));
    match action {
        Action::TraceOn | Action::ShowMem | Action::ObjStatusV | Action::ShowPriScreen => true,
        Action::Set if Flag(a) == Flag::TRACE_ALLOWED => true,
        Action::Set => {
            command.is_some_and(|it| only_sets_flags(analysis, code, it))
                && is_of_other_rooms(analysis, a, code.number)
        }
        Action::GetNum => [Var::ROOM, Var::SCORE].contains(&Var(b)),
        Action::GetV => is_as_typed(a) || repeats(),
        Action::Get => {
            let gifts = code[body.start..statement.site.index + 1].iter();
            let gifts = gifts.filter(|it| it.is(Action::Get)).count();
            gifts >= FEWEST_GIFTS && 2 * gifts > analysis.item_count
        }
        Action::NewRoomV | Action::PutV | Action::GetRoomV => is_as_typed(a),
        Action::SetV | Action::ResetV | Action::ToggleV => is_as_typed(a),
        // A game would ask for the number straight into a variable that is fixed.
        Action::LIndirectV if is_as_typed(b) && is_last_written(a, Action::AssignN) => true,
        Action::LIndirectV | Action::LIndirectN => is_as_typed(a),
        Action::RIndirect => is_as_typed(b),
        Action::PositionV | Action::RepositionToV | Action::SetPriorityV => {
            a == EGO && is_as_typed(b)
        }
        _ => false,
    }
}
