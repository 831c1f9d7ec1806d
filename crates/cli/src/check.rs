//! `daventry check`: a line for each finding, in the form that editors and CI logs can follow.

use std::path::PathBuf;

use anyhow::bail;
use daventry_check::Rule;
use daventry_formats::counted;
use daventry_host::Project;
use daventry_loader::Profile;
use daventry_logic::Address;
use daventry_workspace::{Diagnostic, Report};
use serde_json::{Value, json};

use crate::author::report::{or_show, show};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    /// A project, a game's folder, any file inside one of them, or a zip
    #[arg(value_name = "GAME", default_value = ".")]
    path: PathBuf,
    /// Check against this version of Sierra's interpreter, such as 2.936
    #[arg(long, value_name = "VERSION")]
    profile: Option<Profile>,
    /// Leave out the findings of these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule)]
    allow: Vec<Rule>,
    /// Fail on warnings too, not only on errors
    #[arg(long)]
    strict: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// List the rules, and check nothing
    #[arg(long, exclusive = true)]
    rules: bool,
}

fn rule(name: &str) -> Result<Rule, &'static str> {
    Rule::from_name(name).ok_or("there is no such rule; `daventry check --rules` lists them")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.rules {
        for rule in Rule::ALL {
            output::print(format!("{:20}{:9}{}", rule.name(), rule.severity(), rule.summary()))?;
        }
        return Ok(Status::Done);
    }
    let Report { diagnostics, mut allowed, notes } = match Project::meant_by(&args.path) {
        Some(project) => or_show(project.workspace())?.check(args.profile),
        None => {
            let game = daventry_host::open(&args.path, args.profile)?;
            game.problems().iter().for_each(output::warn);
            Report::of_game(&game)
        }
    };
    let (mut findings, mut built): (Vec<_>, Vec<_>) =
        diagnostics.into_iter().partition(|it| it.rule.is_some());
    if built.iter().any(Diagnostic::is_error) {
        built.retain(Diagnostic::is_error);
        show(&built);
        bail!("the project has {}, so it was not checked", counted(built.len(), "error"));
    }
    show(&built);
    allowed += findings
        .extract_if(.., |it| args.allow.iter().any(|rule| it.rule == Some(rule.name())))
        .count();
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let all = findings.len() + built.len();
    if args.json {
        let findings: Vec<_> = findings.iter().map(as_json).collect();
        output::print_json(&json!({"findings": findings, "allowed": allowed, "notes": notes}))?;
    } else {
        findings.iter().try_for_each(|finding| output::print(as_line(finding)))?;
        notes.iter().try_for_each(|note| output::print(format!("note: {note}")))?;
        output::print(tally(errors, all - errors, allowed))?;
    }
    let fails = errors > 0 || (args.strict && all > 0);
    Ok(if fails { Status::Failed } else { Status::Done })
}

fn tally(errors: usize, warnings: usize, allowed: usize) -> String {
    let found = match errors + warnings {
        0 => "nothing found".into(),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    if allowed == 0 { found } else { format!("{found}; {allowed} allowed") }
}

fn as_line(Diagnostic { severity, rule, message, address, place, .. }: &Diagnostic) -> String {
    let place = match place {
        Some(place) => format!("{}:{}:{}", place.source.name(), place.line(), place.column()),
        None => address.iter().map(Address::to_string).collect(),
    };
    format!("{place}: {severity}: {message} [{}]", rule.unwrap_or_default())
}

fn as_json(Diagnostic { severity, rule, message, address, place, .. }: &Diagnostic) -> Value {
    let (logic, offset, word) = match address {
        Some(Address::Code { logic, offset }) => (Some(logic), Some(offset), None),
        Some(Address::Word(word)) => (None, None, Some(word)),
        Some(Address::Comment) | None => (None, None, None),
    };
    json!({
        "rule": rule,
        "severity": severity.to_string(),
        "message": message,
        "file": place.as_ref().map(|place| place.source.name()),
        "line": place.as_ref().map(|place| place.line()),
        "column": place.as_ref().map(|place| place.column()),
        "logic": logic,
        "offset": offset,
        "word": word,
    })
}
