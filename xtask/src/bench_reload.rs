//! The time from saving a file of a project to a frame of the running game that has the change.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daventry_debug::{Program, swap};
use daventry_engine::{Frame, Machine};
use daventry_formats::{Kind, ResourceId, Var};
use daventry_host::{Project, Watcher};
use daventry_loader::Game;
use daventry_workspace::{Unlinked, resource_files, unpack};

const PATIENCE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// A game, which is unpacked into a temporary project
    game: PathBuf,
    /// Edits of each kind
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..))]
    edits: u8,
}

/// Gives a file's new text from its first text and the number of the edit.
type Editor = fn(&str, u8) -> String;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let game = daventry_host::open(&args.game, None)?;
    let files = unpack(&game).files;
    let folder = tempfile::tempdir()?;
    daventry_host::Outputs::default().write_project(folder.path(), &files)?;
    let began = Instant::now();
    let watcher =
        Watcher::new(Project::around(folder.path()).context("no project")?, Program::load)?;
    let mut machine = Machine::new(next_build(&watcher)?.prepared().clone(), 1);
    println!("{}: {} files, first built in {:.0?}", game.title, files.len(), began.elapsed());
    (0..600).for_each(|_| machine.tick(&mut ()));

    let paths = resource_files(files.keys().map(String::as_str));
    let largest = |kind| {
        let of_kind = paths.iter().filter(|(id, it)| id.kind == kind && !it.ends_with(".bin"));
        let path = of_kind.map(|(_, path)| path.as_str()).max_by_key(|&path| files[path].len());
        path.with_context(|| format!("the game has no {}", kind.name()))
    };
    let room: ResourceId = Kind::Logic.id(machine.var(Var::ROOM));
    let edits: [(&str, &str, Editor); 5] = [
        ("the largest logic", largest(Kind::Logic)?, |text, n| format!("v255 = {n};\n{text}")),
        ("the room's setting up", &paths[&room], |text, n| {
            format!("if (f5) {{ v255 = {n}; }}\n{text}")
        }),
        ("the largest picture", largest(Kind::Picture)?, |text, n| {
            format!("colour {}\n{text}", n % 16)
        }),
        ("the largest view", largest(Kind::View)?, |text, n| {
            format!("{text}\nloop\n  cel\n    {:x}e\n", n % 16)
        }),
        ("the vocabulary", "words.txt", |text, n| format!("{text}\n9000: word{n}\n")),
    ];
    for (what, path, editor) in edits {
        let (file, text) = (folder.path().join(path), String::from_utf8_lossy(&files[path]));
        let times =
            (0..args.edits).map(|n| reload(&file, &editor(&text, n), &watcher, &mut machine));
        let times = times.collect::<anyhow::Result<Vec<_>>>().context(what)?;
        let [median, longest] = crate::cpu::percentiles(times, [50, 100])?;
        println!("{what} ({path}): median {median:.0?}, longest {longest:.0?}");
    }
    Ok(())
}

fn next_build(watcher: &Watcher<Program>) -> anyhow::Result<Program> {
    Ok(watcher.wait(PATIENCE).context("no build came")??)
}

fn reload(
    file: &Path,
    text: &str,
    watcher: &Watcher<Program>,
    machine: &mut Machine,
) -> anyhow::Result<Duration> {
    let contents = |game: &Game| {
        let Unlinked { resources, loose_files, .. } = Unlinked::from_game(game);
        (resources, loose_files)
    };
    let before = contents(machine.game());
    let began = Instant::now();
    fs::write(file, text)?;
    *machine = swap(machine, &next_build(watcher)?);
    machine.tick(&mut ());
    machine.render(&mut Frame::default());
    let taken = began.elapsed();
    ensure!(contents(machine.game()) != before, "the edit did not reach the game");
    Ok(taken)
}
