//! `daventry dos`: saves from and to those of Sierra's DOS interpreter.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daventry_engine::dos::{self, ImportError};
use daventry_engine::{Machine, SLOT_COUNT};
use daventry_formats::Var;
use daventry_host::Format;
use daventry_loader::BuildMatch;
use daventry_player::{DEFAULT_SEED, LARGEST_SAVE, Player};

use crate::game::GameArgs;
use crate::session::{compare_save, read_limited};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a Daventry save of one of Sierra's
    Import {
        #[command(flatten)]
        game: GameArgs,
        /// Sierra's save, such as SG.1 or KQ1SG.1
        #[arg(value_name = "SG.N")]
        save: PathBuf,
        /// Where to write the Daventry save
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Write over files that are in the way
        #[arg(long)]
        force: bool,
    },
    /// Make a save that Sierra's interpreter restores, for the version that is the game's profile
    Export {
        #[command(flatten)]
        game: GameArgs,
        /// A Daventry save
        save: PathBuf,
        /// Where to write Sierra's save
        #[arg(short, long, value_name = "SG.N")]
        output: PathBuf,
        /// What Sierra's list of saves shows, up to 30 characters [default: the room and the score]
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
        /// Write over files that are in the way
        #[arg(long)]
        force: bool,
    },
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (Command::Import { game, save, output, force }
    | Command::Export { game, save, output, force, .. }) = &args.command;
    let file = read_limited(save, LARGEST_SAVE)?;
    let mut player = Player::new(game.open()?, DEFAULT_SEED);

    let converted = match &args.command {
        Command::Import { .. } => {
            ensure!(
                dos::is_save(&file),
                "cannot import {}: {}",
                save.display(),
                ImportError::NotASave
            );
            restore(&mut player, save, &file)?;
            player.save()
        }
        Command::Export { description, .. } => {
            restore(&mut player, save, &file)?;
            let description = description.clone().unwrap_or_else(|| progress(player.machine()));
            let exported = dos::export(player.machine(), &description);
            let exported = exported.with_context(|| format!("cannot export {}", save.display()))?;
            check_name(player.machine(), output);
            exported
        }
    };
    let compare = |earlier: &[u8]| compare_save(&player, earlier);
    let is_import = matches!(args.command, Command::Import { .. });
    let format = if is_import { Format::Save(&compare) } else { Format::Other };
    game.outputs("dos", *force).reading_files([save]).write(&[(output, format, &converted)])?;
    output::print(format_args!("wrote {}: {}", output.display(), progress(player.machine())))?;
    Ok(Status::Done)
}

fn restore(player: &mut Player, path: &Path, file: &[u8]) -> anyhow::Result<()> {
    let build_match =
        player.restore(file).with_context(|| format!("cannot restore {}", path.display()))?;
    if build_match == BuildMatch::OtherBuild {
        let signs = dos::differences(player.machine().prepared(), file).join("; ");
        let reason = if signs.is_empty() { signs } else { format!(": {signs}") };
        output::warn(format_args!(
            "{} was saved from another build of this game{reason}",
            path.display()
        ));
    }
    Ok(())
}

fn progress(machine: &Machine) -> String {
    let [room, score, most] = [Var::ROOM, Var::SCORE, Var::MAX_SCORE].map(|var| machine.var(var));
    format!("room {room}, score {score} of {most}")
}

fn check_name(machine: &Machine, path: &Path) {
    let name = |slot| dos::file_name(machine, slot);
    let given = path.file_name().unwrap_or_default();
    if !(1..=SLOT_COUNT).any(|slot| given.eq_ignore_ascii_case(name(slot))) {
        output::warn(format_args!(
            "Sierra's interpreter finds this game's saves only under the names {} to {}",
            name(1),
            name(SLOT_COUNT)
        ));
    }
}
