use std::path::{Path, PathBuf};

use daventry_engine::Outcome;
use daventry_engine::monitor::{Display, Monitor};
use daventry_formats::Var;
use daventry_host::{EarlierSave, Format, Outputs};
use daventry_player::{DEFAULT_SEED, Player, Record, seconds_to_ticks};
use serde_json::json;

use crate::game::GameArgs;
use crate::session::{SessionArgs, compare_save, read_script};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Play the steps in this file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Play this much more game time after the script
    #[arg(long = "seconds", value_name = "N", default_value = "0", value_parser = parse_seconds)]
    ticks: u32,
    #[command(flatten)]
    session: SessionArgs,
    /// Save the game as it stands at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the final 320x200 screen
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Take the screenshot on this display, such as cga or sharp, at its own resolution
    #[arg(long, value_name = "NAME", requires = "screenshot")]
    display: Option<Display>,
    /// Write what the game's log() commands wrote
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write all text shown and typed
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .and_then(seconds_to_ticks)
        .ok_or("expected a number of seconds from 0 to 3600000")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (mut game, sources) = args.game.edition.open_with_sources(&args.game.path)?;
    let script = args.script.as_deref().map(|path| read_script(path, sources.as_ref()));
    let mut script = script.transpose()?.unwrap_or_default();
    script.then_wait(args.ticks);
    args.game.edition.follow(&script, &mut game);
    let mut record = Record::new(game.code_page);
    record.transcript = args.transcript.as_ref().map(|_| String::new());
    record.log = args.log.as_ref().map(|_| Vec::new());
    let mut player =
        args.session.start(game, script.seed().unwrap_or(DEFAULT_SEED), &mut record.warnings)?;
    record.rooms.insert(player.machine().var(Var::ROOM));
    let outputs = args.game.outputs("run", args.force).reading_files(&args.script);
    let outputs = outputs.restoring(args.session.restore.as_deref());
    // How much play the new save has is known only at the end.
    let compare = |earlier: &[u8]| match compare_save(&player, earlier) {
        EarlierSave::Ahead => EarlierSave::Behind,
        other => other,
    };
    outputs.check(&Vec::from_iter(targets(args, Format::Save(&compare)).into_iter().flatten()))?;

    let played = script.play(&mut player, &mut record);

    record.warnings.iter().for_each(output::warn);
    let written = write_outputs(args, &outputs, &mut player, &record);
    let mut errors = Vec::from_iter(written.err().map(|error| error.to_string()));
    if let (Err(unmet), Some(path)) = (played, &args.script) {
        errors.push(format!("{}, {unmet}", path.display()));
    }
    if args.json {
        output::print_json(&to_json(&mut player, &record))?;
    } else {
        output::print(summary(&player))?;
    }
    errors.iter().for_each(output::error);
    let status = Status::after(player.machine().outcome());
    Ok(if status == Status::Done && !errors.is_empty() { Status::Failed } else { status })
}

/// The save, the log, the transcript and the screenshot.
fn targets<'a>(args: &'a Args, save: Format<'a>) -> [Option<(&'a Path, Format<'a>)>; 4] {
    let Args { log, transcript, screenshot, .. } = args;
    [(&args.save, save), (log, Format::Log), (transcript, Format::Log), (screenshot, Format::Png)]
        .map(|(path, format)| Some((path.as_deref()?, format)))
}

fn write_outputs(
    args: &Args,
    outputs: &Outputs,
    player: &mut Player,
    record: &Record,
) -> anyhow::Result<()> {
    let save = if args.save.is_some() { player.save() } else { Vec::new() };
    let screenshot = match args.screenshot {
        Some(_) => {
            Monitor::new(args.display.unwrap_or_default()).show(player.machine()).to_png()?
        }
        None => Vec::new(),
    };
    let log = record.log.as_deref().unwrap_or_default();
    let transcript = record.transcript.as_deref().unwrap_or_default().as_bytes();
    let compare = |earlier: &[u8]| compare_save(player, earlier);
    let files = targets(args, Format::Save(&compare))
        .into_iter()
        .zip([&save, log, transcript, &screenshot])
        .filter_map(|(target, data)| target.map(|(path, format)| (path, format, data)));
    Ok(outputs.write(&Vec::from_iter(files))?)
}

fn outcome_name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Running => "running",
        Outcome::Quit => "quit",
        Outcome::Fault(_) => "fault",
    }
}

fn summary(player: &Player) -> String {
    let machine = player.machine();
    let [room, score, most] = [Var::ROOM, Var::SCORE, Var::MAX_SCORE].map(|var| machine.var(var));
    format!(
        "{}: room {room}, score {score} of {most}, after {} cycles",
        outcome_name(machine.outcome()),
        machine.cycles()
    )
}

fn to_json(player: &mut Player, record: &Record) -> serde_json::Value {
    let state_hash = format!("{:016x}", player.state_hash());
    let machine = player.machine();
    let fault = match machine.outcome() {
        Outcome::Fault(fault) => {
            let resource =
                fault.resource.map(|id| json!({"kind": id.kind.name(), "number": id.number}));
            Some(json!({"message": fault.message, "resource": resource}))
        }
        Outcome::Running | Outcome::Quit => None,
    };
    json!({
        "outcome": outcome_name(machine.outcome()),
        "cycles": machine.cycles(),
        "room": machine.var(Var::ROOM),
        "score": machine.var(Var::SCORE),
        "max_score": machine.var(Var::MAX_SCORE),
        "rooms_visited": record.rooms,
        "state_hash": state_hash,
        "warnings": record.warnings,
        "fault": fault,
    })
}
