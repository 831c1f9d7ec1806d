use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use daventry_engine::PreparedGame;
use daventry_host::OutputFolder;
use daventry_inspect::atlas::{Atlas, Background};
use daventry_player::DEFAULT_SEED;
use daventry_solver::{Findings, Progress};
use daventry_tasks::{Sources, USUAL_CYCLES};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::game::GameArgs;
use crate::{Status, output};

const JSON: &str = "report.json";
const TEXT: &str = "report.txt";
const PAGE: &str = "report.html";
const BEST: &str = "best.play";
const SCRIPT_FOLDERS: [&str; 4] = ["rooms", "faults", "deaths", "dead-ends"];

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The folder for the report and its scripts
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
    /// Play at most this many cycles
    #[arg(long, value_name = "N", default_value_t = USUAL_CYCLES)]
    cycles: u64,
    /// Start the game's chance, and the solver's, from this number
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (game, build) = args.game.edition.open_with_sources(&args.game.path)?;
    let (prepared, sources) = (Arc::new(PreparedGame::new(game)), Sources(build));
    sources.ending()?;
    catch_interrupts();
    let outputs = args.game.outputs("explore", args.force);
    let mut folder = outputs.folder(&args.output)?;
    let earlier = earlier_files(&folder);
    earlier.iter().try_for_each(|name| folder.check(name, None))?;
    prepared.game().problems().iter().for_each(output::warn);

    let findings = play(&prepared, &sources, args)?;

    write_report(&folder, &prepared, &findings, &sources)?;
    folder.remove_stale(&earlier);
    folder.finish()?;
    if args.json {
        output::print_json(&findings.to_json(&sources))?;
    } else {
        let page = args.output.join(PAGE);
        output::print(format_args!("{}\n\nwrote {}", findings.summary(&sources), page.display()))?;
    }
    if findings.was_interrupted {
        output::warn("interrupted; the report has what was found until then");
    }
    Ok(if findings.was_interrupted { Status::Failed } else { Status::Done })
}

/// The first Ctrl+C ends the search, and the second the program.
fn catch_interrupts() {
    // Without a handler, Ctrl+C does what it always does.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Failed as i32);
        }
    });
}

fn play(prepared: &Arc<PreparedGame>, sources: &Sources, args: &Args) -> anyhow::Result<Findings> {
    // The bar draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(args.cycles).with_finish(ProgressFinish::AndClear);
    if let Ok(style) = ProgressStyle::with_template("{bar:24} {percent:>3}%  {wide_msg}") {
        bar.set_style(style);
    }
    daventry_tasks::explore(prepared, sources, args.seed, args.cycles, |progress| {
        let Progress { spent, rooms, score, max_score, faults, .. } = progress;
        bar.set_message(format!("rooms {rooms}, score {score} of {max_score}, faults {faults}"));
        bar.set_position(spent);
        if INTERRUPTED.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// The files there that have the names of a report's.
fn earlier_files(folder: &OutputFolder<'_>) -> Vec<String> {
    let is_numbered = |name: &String| {
        let file = name.rsplit('/').next().and_then(|file| file.strip_suffix(".play"));
        file.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let scripts = SCRIPT_FOLDERS.iter().flat_map(|it| folder.names_in(it)).filter(is_numbered);
    [JSON, TEXT, PAGE, BEST].map(String::from).into_iter().chain(scripts).collect()
}

fn write_report(
    folder: &OutputFolder<'_>,
    prepared: &Arc<PreparedGame>,
    findings: &Findings,
    sources: &Sources,
) -> anyhow::Result<()> {
    let report = findings.to_json(sources);
    folder.write(JSON, format!("{report:#}\n").as_bytes())?;
    for script in findings.scripts() {
        folder.write(&script.path, script.text.as_bytes())?;
    }
    folder.write(TEXT, findings.to_text(sources).as_bytes())?;
    let background =
        Background { naming: sources, ending: sources.ending()?, findings: Some(findings) };
    Ok(folder.write(PAGE, Atlas::of(prepared, background).to_html().as_bytes())?)
}
