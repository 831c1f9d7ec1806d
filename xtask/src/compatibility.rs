//! Explores folders of games, replays what was found, and writes the manual's table.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use daventry_analysis::Analysis;
use daventry_engine::{Machine, Outcome, PreparedGame};
use daventry_formats::Var;
use daventry_host::{open, write_file};
use daventry_loader::Game;
use daventry_player::{Player, Record, Script};
use daventry_solver::{Findings, Options, Solver};
use rayon::prelude::*;

use crate::{corpus, cpu};

const INTRODUCTION: &str = "# Compatibility

What [the solver](exploring.md) finds in each game unaided. A low figure says that the solver got stuck, not
that the game does not play. Each room, score and fault here was replayed from its script.

The share of points is the mean over the games that announce a maximum. An ending is as the solver
[tells it](exploring.md#endings-and-deaths). Rooms are those that a `new.room` names, some of which no player can
reach. A fault is a place where the game cannot go on, as when it names a resource that it lacks.

`cargo xtask compatibility FOLDER[=CYCLES]... --titles TITLES.tsv` writes this page.
";

#[derive(clap::Args)]
pub struct Args {
    /// Folders of zips, or of games' folders. `FOLDER=N` gives a folder's games N cycles each
    #[arg(required = true, value_name = "FOLDER", value_parser = parse_folder)]
    folders: Vec<(PathBuf, Option<u64>)>,
    /// For each game
    #[arg(long, default_value_t = 2_000_000)]
    cycles: u64,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// A table, with tabs between its fields, whose `title` column names the game in its first. Repeat for more
    #[arg(long, value_name = "FILE.tsv")]
    titles: Vec<PathBuf>,
    /// Keep each game's report and scripts in a folder under this one
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    #[arg(short, long, default_value = "docs/compatibility.md")]
    output: PathBuf,
}

fn parse_folder(text: &str) -> Result<(PathBuf, Option<u64>), std::convert::Infallible> {
    let with_cycles = || {
        let (folder, cycles) = text.rsplit_once('=')?;
        Some((folder.into(), Some(cycles.parse().ok()?)))
    };
    Ok(with_cycles().unwrap_or((text.into(), None)))
}

struct Row {
    title: String,
    /// Of the rooms that a `new.room` names.
    reached: usize,
    named: usize,
    findings: Findings,
    cpu_time: Duration,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let read = |path: &PathBuf| std::fs::read_to_string(path).context(path.display().to_string());
    let titles = args.titles.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
    let mut page = INTRODUCTION.to_owned();
    for (folder, cycles) in &args.folders {
        let cycles = cycles.unwrap_or(args.cycles);
        let row = |path: PathBuf| {
            let row = Row::of(&path, cycles, args, &titles).context(path.display().to_string())?;
            eprintln!("{} {:.1} CPU seconds", row.to_markdown(), row.cpu_time.as_secs_f64());
            anyhow::Ok(row)
        };
        let paths = corpus::paths(folder)?.into_iter().par_bridge();
        let mut rows = paths.map(row).collect::<anyhow::Result<Vec<Row>>>()?;
        rows.sort_by_key(|row| row.to_markdown().to_lowercase());
        let headline = headline(&rows);
        let median = cpu::median(rows.iter().map(|row| row.cpu_time))?.as_secs_f64();
        println!("{}: {headline} The median is {median:.1} CPU seconds.", folder.display());
        _ = write!(
            page,
            "\n## {} games, in {cycles} cycles each with seed {}\n\n{headline}\n\n\
             | Game | Best score | Ending | Rooms | Faults |\n| --- | --- | --- | --- | --- |\n",
            rows.len(),
            args.seed,
        );
        rows.iter().for_each(|row| _ = writeln!(page, "{}", row.to_markdown()));
    }
    Ok(write_file(&args.output, page.as_bytes())?)
}

fn title_of<'a>(name: &str, table: &'a str) -> Option<&'a str> {
    let mut lines = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let title = lines.next()?.iter().position(|&each| each == "title")?;
    lines.find(|fields| fields[0] == name)?.get(title).copied()
}

fn keep(folder: &Path, findings: &Findings) -> anyhow::Result<()> {
    let reports =
        [("report.json", findings.to_json(&()).to_string()), ("report.txt", findings.to_text(&()))];
    let scripts = findings.scripts().map(|script| (script.path.as_str(), script.text.clone()));
    reports
        .into_iter()
        .chain(scripts)
        .try_for_each(|(path, text)| Ok(write_file(&folder.join(path), text.as_bytes())?))
}

/// The table counts only what replays.
fn replay(path: &Path, findings: &Findings) -> anyhow::Result<()> {
    let play = |script: &daventry_solver::Script| {
        let game: Game = open(path, None)?;
        let mut record = Record::new(game.code_page);
        let mut player = Player::new(game, findings.seed);
        let played = Script::parse(script.text.as_bytes())?.play(&mut player, &mut record);
        played.with_context(|| script.path.clone())?;
        anyhow::Ok((player, record.rooms))
    };
    let mut visited = BTreeSet::new();
    let mut rooms = Vec::from_iter(&findings.rooms);
    // The longest pass through most of the others.
    rooms.sort_by_key(|(_, script)| std::cmp::Reverse(script.text.len()));
    for (room, script) in rooms {
        if !visited.contains(room) {
            visited.extend(play(script)?.1);
            ensure!(visited.contains(room), "{} does not reach its room", script.path);
        }
    }
    let score = play(&findings.best)?.0.machine().var(Var::SCORE);
    ensure!(score == findings.score, "the best script scores {score}, not {}", findings.score);
    for (message, script) in &findings.faults {
        let (player, _) = play(script)?;
        let recurs = matches!(player.machine().outcome(), Outcome::Fault(fault) if fault.message == *message);
        ensure!(recurs, "{} does not end in its fault", script.path);
    }
    Ok(())
}

impl Row {
    fn of(path: &Path, budget: u64, args: &Args, titles: &[String]) -> anyhow::Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let prepared = Arc::new(PreparedGame::new(open(path, None)?));
        let began = cpu::thread_time()?;
        let analysis = Arc::new(Analysis::of(prepared.game()));
        let options = Options { seed: args.seed, budget, ending: None, wants_coverage: true };
        let mut solver = Solver::new(&analysis, Machine::new(prepared, args.seed), options);
        solver.step(budget);
        let findings = solver.finish();
        let cpu_time = cpu::thread_time()? - began;
        if let Some(folder) = &args.keep {
            keep(&folder.join(&*name), &findings)?;
        }
        replay(path, &findings)?;
        Ok(Self {
            title: titles
                .iter()
                .find_map(|it| title_of(&name, it))
                .unwrap_or(&findings.title)
                .to_owned(),
            reached: findings.named_rooms - findings.unreached.len(),
            named: findings.named_rooms,
            findings,
            cpu_time,
        })
    }

    fn to_markdown(&self) -> String {
        let Findings { score, max_score, faults, .. } = &self.findings;
        let score = match (score, max_score) {
            (0, 0) => String::new(),
            (_, 0) => score.to_string(),
            _ => format!("{score} of {max_score}"),
        };
        let faults = match &faults[..] {
            [] => String::new(),
            [(only, _)] => escaped(only),
            [(first, _), rest @ ..] => format!("{}; and {} more", escaped(first), rest.len()),
        };
        format!(
            "| {} | {score} | {} | {} of {} | {faults} |",
            escaped(&self.title),
            if self.findings.is_won { "reached" } else { "" },
            self.reached,
            self.named
        )
    }
}

fn escaped(text: &str) -> String {
    let escape = |each: char| match each {
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '&' => format!("\\{each}"),
        _ if each.is_control() => " ".into(),
        _ => each.into(),
    };
    text.chars().map(escape).collect()
}

fn headline(rows: &[Row]) -> String {
    let count =
        |holds: fn(&Findings) -> bool| rows.iter().filter(|row| holds(&row.findings)).count();
    let points = rows.iter().map(|row| (row.findings.score.into(), row.findings.max_score.into()));
    let wins = match count(|findings| findings.max_score > 0) {
        0 => String::new(),
        games => {
            let share = mean_percentage(points);
            format!("wins {share:.0}% of the points in the {games} games that keep a score, and ")
        }
    };
    format!(
        "The solver {wins}reaches an ending in {} of all {}. \
         It reaches {:.0}% of a game's rooms on average, and finds a fault in {}.",
        count(|findings| findings.is_won),
        rows.len(),
        mean_percentage(rows.iter().map(|row| (row.reached, row.named))),
        count(|findings| !findings.faults.is_empty()),
    )
}

/// Of parts in their wholes. A whole of nothing does not count.
fn mean_percentage(parts: impl Iterator<Item = (usize, usize)>) -> f64 {
    let parts = parts.filter(|&(_, whole)| whole > 0);
    let shares = Vec::from_iter(parts.map(|(part, whole)| part.min(whole) as f64 / whole as f64));
    100.0 * shares.iter().fold(0.0, |sum, share| sum + share) / shares.len().max(1) as f64
}
