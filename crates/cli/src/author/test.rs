use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use daventry_engine::{Frame, Outcome};
use daventry_formats::counted;
use daventry_host::{Format, Outputs};
use daventry_loader::Game;
use daventry_player::{Player, Record, Script};

use super::report::{find_project, is_within, or_show, show};
use crate::session::{LARGEST_SCRIPT, read_limited};
use crate::{Status, output};

const TESTS: &str = "tests";
const DEEPEST: usize = 8;
const LAST_MESSAGES: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// A project, or a folder or script among its tests
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
    /// Fail wherever Sierra's interpreter would stop
    #[arg(long)]
    strict: bool,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let project = find_project(&args.path)?;
    let folder = project.folder().join(TESTS);
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    let is_chosen = is_within(&args.path, folder) || is_script(&args.path);
    let start = if is_chosen { &args.path } else { folder };
    let scripts = scripts(start);
    ensure!(!scripts.is_empty(), "there is no .play script in {}", start.display());

    let mut built = or_show(project.build().and_then(|build| build.link()))?;
    show(&built.warnings);
    let outputs = Outputs::new("test", args.force).reading_game(project.folder());
    let mut failed = 0;
    for path in &scripts {
        match play(path, or_show(built.load())?, args.strict, &outputs) {
            Ok(()) => output::print(format!("ok    {}", path.display()))?,
            Err(error) => {
                failed += 1;
                let report = format!("{error:#}").replace('\n', "\n  ");
                output::print(format!("FAIL  {}\n  {report}", path.display()))?;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} failed", counted(scripts.len(), "test"));
    output::print(format!("{} passed", counted(scripts.len(), "test")))?;
    Ok(Status::Done)
}

fn is_script(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.is_file() && daventry_host::has_extension(path, "play")
}

fn scripts(path: &Path) -> Vec<PathBuf> {
    if is_script(path) {
        return vec![path.into()];
    }
    let files = daventry_host::Folder::walk(path, DEEPEST).unwrap_or_default();
    files.paths().filter(|path| is_script(path)).map(PathBuf::from).collect()
}

fn play(path: &Path, game: Game, strict: bool, outputs: &Outputs) -> anyhow::Result<()> {
    let script = Script::parse(&read_limited(path, LARGEST_SCRIPT)?)?;
    let mut record = Record::new(game.code_page);
    let mut player = Player::for_script(game, &script).with_strictness(strict);
    let played = script.play(&mut player, &mut record);
    record.warnings.iter().for_each(output::warn);

    let screenshot = path.with_extension("failed.png");
    let mut report = match (played, player.machine().outcome()) {
        (_, Outcome::Fault(fault)) => format!("the game stopped: {}", fault.message),
        (Err(unmet), _) => unmet.to_string(),
        (Ok(()), _) => {
            // One left by an earlier failure would mislead.
            outputs.remove(&screenshot, Format::Png);
            return Ok(());
        }
    };
    let messages = record.last_texts(LAST_MESSAGES);
    if !messages.is_empty() {
        write!(report, "\nthe last messages:\n  {}", messages.join("\n  "))?;
    }
    let mut frame = Frame::default();
    player.machine().render(&mut frame);
    match outputs.write(&[(&screenshot, Format::Png, &frame.image().to_png()?)]) {
        Ok(()) => anyhow::bail!("{report}\nthe screen: {}", screenshot.display()),
        Err(error) => anyhow::bail!("{report}\n{error}"),
    }
}
