//! The CPU time of `unpack` and `build` beside agikit's, each as a whole process.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use daventry_loader::{Archive, Files};

/// agikit's core has no command of its own. These take the game and the project as arguments.
const AGIKIT_UNPACK: &str = "const kit = require('@agikit/core'), [, game, project] = process.argv;
    new kit.GameExtractor(game, new kit.Project(project, kit.detectGame(game).config)).extractGame()";
const AGIKIT_BUILD: &str = "const kit = require('@agikit/core'), [, project] = process.argv;
    new kit.ProjectBuilder(new kit.Project(project)).buildProject()";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of zipped games
    games: PathBuf,
    /// A folder in which `npm install @agikit/core@0.8.2` was run
    #[arg(long, value_name = "DIR")]
    agikit: PathBuf,
    /// The build of Daventry to measure
    #[arg(long, default_value = "target/release/daventry")]
    bin: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "ruby,ltec,enclos")]
    only: Vec<String>,
    /// How often to run each; the median is shown
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    println!("| Game | Step | Daventry | agikit | Ratio |\n| --- | --- | --- | --- | --- |");
    for name in &args.only {
        let scratch = tempfile::tempdir()?;
        let game = scratch.path().join("game");
        unzip_in_upper_case(&args.games.join(format!("{name}.zip")), &game)?;
        let round = |number| measure(args, &game, &scratch.path().join(format!("round-{number}")));
        let rounds = (0..args.rounds).map(round).collect::<anyhow::Result<Vec<_>>>()?;
        let median = |step: usize, tool: usize| {
            let time = crate::cpu::median(rounds.iter().map(|round| round[step][tool]))?;
            anyhow::Ok(time.as_secs_f64() * 1000.0)
        };
        for (index, step) in ["unpack", "build"].into_iter().enumerate() {
            let (ours, theirs) = (median(index, 0)?, median(index, 1)?);
            let ratio = theirs / ours;
            println!("| `{name}` | `{step}` | {ours:.1} ms | {theirs:.0} ms | {ratio:.0} |");
        }
    }
    Ok(())
}

/// For unpacking and then building: our time, and agikit's.
fn measure(args: &Args, game: &Path, scratch: &Path) -> anyhow::Result<[[Duration; 2]; 2]> {
    let [project, built, their_project] = ["project", "built", "agikit"].map(|it| scratch.join(it));
    fs::create_dir_all(&their_project)?;
    let ours = |verb: &str, from: &Path, to: &Path| {
        cpu_time_of(Command::new(&args.bin).arg(verb).arg(from).arg("-o").arg(to))
    };
    let theirs = |script: &str, paths: &[&Path]| {
        cpu_time_of(Command::new("node").current_dir(&args.agikit).args(["-e", script]).args(paths))
    };
    let times = [
        [ours("unpack", game, &project)?, theirs(AGIKIT_UNPACK, &[game, &their_project])?],
        [ours("build", &project, &built)?, theirs(AGIKIT_BUILD, &[&their_project])?],
    ];
    for folder in [built, their_project.join("build")] {
        daventry_host::open(&folder, None).context("a build gave no game")?;
    }
    Ok(times)
}

/// agikit finds no file whose name is in lower case.
fn unzip_in_upper_case(zip: &Path, folder: &Path) -> anyhow::Result<()> {
    let file = File::open(zip).with_context(|| format!("cannot open {}", zip.display()))?;
    let mut archive = Archive::new(file)?;
    fs::create_dir_all(folder)?;
    for name in archive.names() {
        let last = name.rsplit('/').next().unwrap_or_default();
        fs::write(folder.join(last.to_uppercase()), archive.read(&name)?)?;
    }
    Ok(())
}

fn cpu_time_of(command: &mut Command) -> anyhow::Result<Duration> {
    let before = crate::cpu::children_time()?;
    let output = command.stdout(Stdio::null()).output();
    let output =
        output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {said}");
    Ok(crate::cpu::children_time()? - before)
}
