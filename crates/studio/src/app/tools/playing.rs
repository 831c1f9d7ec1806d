//! The tools that play the game: the tests, the explorer, and the replay of what they find.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};
use daventry_check::Rule;
use daventry_debug::{Program, Replay};
use daventry_host::{Outputs, path_within};
use daventry_logic::{Diagnostic, Place};
use daventry_player::DEFAULT_SEED;
use daventry_solver::{Findings, Location};
use daventry_tasks::{Sources, USUAL_CYCLES};
use daventry_testing::{FOLDER, Failure, ProjectScripts, TestRunner, find_tests};
use daventry_workspace::Build;

use super::Report;
use super::job::Progress;
use crate::look::counted;
use crate::problems::{Kind, Problem, Script};
use crate::project::SETTINGS;

pub fn test(build: &Build, folder: &Path, progress: &Progress) -> anyhow::Result<Report> {
    let tests = find_tests(&folder.join(FOLDER));
    ensure!(!tests.is_empty(), "the project has no tests yet; Tools > Record a test makes one");
    let mut runner = TestRunner::new(build, Outputs::new("test", false).reading_game(folder))?;
    let (mut problems, mut run) = (Vec::new(), 0);
    for test in tests.iter().take_while(|_| !progress.is_stopped()) {
        let path = path_within(folder, test).unwrap_or_default();
        progress.tell(path.clone());
        problems.extend(runner.run(test)?.failure.map(|failure| failed_test(build, path, failure)));
        run += 1;
    }
    let rest = if run < tests.len() {
        format!(", and {} did not run", tests.len() - run)
    } else {
        String::new()
    };
    let summary = match problems.len() {
        0 => format!("{} passed{rest}.", counted(run, "test")),
        failed => format!("{failed} of {} failed{rest}.", counted(run, "test")),
    };
    Ok(Report { summary, problems, replay: None })
}

fn failed_test(build: &Build, path: String, Failure { line, message, .. }: Failure) -> Problem {
    let line = line.unwrap_or(1);
    let place =
        build.source(&path).and_then(|source| Some(Place { span: source.line(line)?, source }));
    let message = message.strip_prefix(&format!("line {line}: ")).unwrap_or(&message);
    let diagnostic = Diagnostic { place, ..Diagnostic::error(message) };
    Problem { kind: Kind::FailedTest, diagnostic, script: Some(Script::Test(path)) }
}

pub fn explore(build: &Build, progress: &Progress) -> anyhow::Result<Report> {
    let (program, sources) = (Program::load(build)?, Sources(Some(build.clone())));
    let found =
        daventry_tasks::explore(program.prepared(), &sources, DEFAULT_SEED, USUAL_CYCLES, |now| {
            let (rooms, share) = (counted(now.rooms, "room"), 100 * now.spent / USUAL_CYCLES);
            progress.tell(format!("{share}%: {rooms}, {} of {} points", now.score, now.max_score));
            if progress.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    let mut problems = problems_of(&found, &sources);
    let outcome = if found.is_won
        || build.settings().ending.is_some()
        || !found.dead_ends.is_empty()
    {
        counted(found.dead_ends.len(), "dead end")
    } else {
        let place = build
            .source(SETTINGS)
            .map(|source| Place { span: source.text().len()..source.text().len(), source });
        let advice = "dead ends cannot be told until the ending is known: add `ending.flag = \"gameWon\"` or `ending.room = 9`";
        problems.push(Diagnostic { place, ..Diagnostic::warning(advice) }.into());
        "dead ends unknown".into()
    };
    let summary = format!(
        "Explored {}{}: {} of {} points, {}, {outcome}.",
        counted(found.rooms.len(), "room"),
        if found.was_interrupted { " until stopped" } else { "" },
        found.score,
        found.max_score,
        if found.is_won { "the ending reached" } else { "no ending reached" },
    );
    Ok(Report { summary, problems, replay: None })
}

fn problems_of(found: &Findings, sources: &Sources) -> Vec<Problem> {
    let problem =
        |kind, at: Option<Location>, message: &str, script: Option<&daventry_solver::Script>| {
            let diagnostic = if kind == Kind::Error {
                Diagnostic::error(message)
            } else {
                Diagnostic::warning(message)
            };
            let place = at.and_then(|at| sources.source_of(at));
            let rule = (kind == Kind::DeadEnd).then(|| Rule::DeadEnd.name());
            let script = script.map(|script| Script::Text(script.text.clone()));
            Problem { kind, diagnostic: Diagnostic { place, rule, ..diagnostic }, script }
        };
    let mut problems = Vec::new();
    for (message, script) in &found.faults {
        let (at, cause) = Location::split_off(message);
        problems.push(problem(Kind::Error, at, &format!("the game stops: {cause}"), Some(script)));
    }
    for dead_end in &found.dead_ends {
        let message =
            dead_end.message(sources) + if dead_end.is_certain { "" } else { " (not certain)" };
        problems.push(problem(Kind::DeadEnd, dead_end.lost_at, &message, Some(&dead_end.script)));
    }
    for (at, warning) in &found.warnings {
        problems.push(problem(Kind::Warning, *at, &format!("in play: {warning}"), None));
    }
    for &at in &found.repeatable {
        problems.push(problem(
            Kind::Warning,
            Some(at),
            "these points can be won again and again",
            None,
        ));
    }
    let how = if found.is_won { "wins the game" } else { "reaches no ending" };
    let best = format!("the best play {how}, with {} of {} points", found.score, found.max_score);
    problems.push(problem(Kind::Note, None, &best, Some(&found.best)));
    for (room, _) in &found.unreached {
        problems.push(problem(Kind::Note, None, &format!("room {room} was not reached"), None));
    }
    for (_, item) in &found.unheld {
        problems.push(problem(Kind::Note, None, &format!("{item:?} was never held"), None));
    }
    for (said, script) in &found.deaths {
        problems.push(problem(Kind::Note, None, &format!("a death: {said}"), Some(script)));
    }
    problems
}

pub fn replay(build: &Build, script: &Script) -> anyhow::Result<Report> {
    let (name, text) = match script {
        Script::Test(path) => {
            (path.as_str(), build.bytes(path).ok().with_context(|| format!("there is no {path}"))?)
        }
        Script::Text(text) => ("the script", text.as_bytes()),
    };
    let script = daventry_player::Script::parse_in(text, &ProjectScripts::new(build))
        .with_context(|| name.to_owned())?;
    let replay =
        Replay::new(Program::load(build)?, &script, DEFAULT_SEED).map_err(anyhow::Error::msg)?;
    let summary = replay.unmet().map(|it| format!("The replay ends at {it}.")).unwrap_or_default();
    Ok(Report { summary, problems: Vec::new(), replay: Some(replay) })
}
