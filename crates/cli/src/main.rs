//! The `daventry` command: arguments in, one call, output.

mod author;
mod check;
mod dos;
mod explore;
mod game;
mod hint;
mod import;
mod info;
mod inspect;
mod lsp;
mod output;
mod play;
mod run;
mod session;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use daventry_engine::Outcome;
use daventry_tasks::ManualArgs;

/// Play, take apart and make games for Sierra's Adventure Game Interpreter (AGI).
#[derive(Parser)]
#[command(name = "daventry", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
    #[command(flatten)]
    manuals: ManualArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window; this is also what `daventry [GAME]` does
    Play(play::Args),
    /// Choose from your games in a window, and add more
    Library(play::LibraryArgs),
    /// Play without a window, as fast as possible
    Run(run::Args),
    /// Say what a game is, what it holds and what is damaged
    Info(info::Args),
    #[command(flatten)]
    Inspect(inspect::Command),
    #[command(flatten)]
    Author(author::Command),
    #[command(flatten)]
    Import(import::Command),
    /// Find mistakes in a game without running it
    Check(check::Args),
    /// Convert saves from and to those of Sierra's DOS interpreter
    Dos(dos::Args),
    /// Play unaided and report what was reached
    Explore(explore::Args),
    /// Say what to do next, from any moment of a game
    Hint(hint::Args),
    /// Serve a code editor over the Language Server Protocol
    Lsp(lsp::Args),
    /// Put a game and the browser player in one file
    Web(web::Args),
}

/// How a command ended, when it got far enough to say. Wrong usage is 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// Bad input, a failed expectation, or an output that is incomplete.
    Failed = 1,
    /// The game reached something that it cannot go on from.
    Fault = 3,
}

impl Status {
    /// Says what an output lacks. One that lacks anything is a failure, though it was written.
    fn lacking(errors: &[String]) -> Self {
        /// A lost volume takes hundreds of resources with it.
        const MOST: usize = 20;
        errors.iter().take(MOST).for_each(output::error);
        if let Some(more @ 1..) = errors.len().checked_sub(MOST) {
            output::error(format_args!("and {more} more, which `daventry info` lists"));
        }
        if errors.is_empty() { Self::Done } else { Self::Failed }
    }

    /// Also reports a fault.
    fn after(outcome: &Outcome) -> Self {
        let Outcome::Fault(fault) = outcome else { return Self::Done };
        output::error(format_args!("the game cannot go on: {fault}"));
        Self::Fault
    }
}

fn main() -> ExitCode {
    let Cli { command, play, manuals } = Cli::parse();
    let result = match manuals.write(Cli::command) {
        Some(written) => written.map(|()| Status::Done),
        None => command.map_or_else(|| play::run_or_choose(play), run),
    };
    let status = result.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Play(args) => play::run(&args),
        Command::Library(args) => play::library(&args),
        Command::Run(args) => run::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Inspect(command) => inspect::run(command),
        Command::Author(command) => author::run(command),
        Command::Import(command) => import::run(command),
        Command::Check(args) => check::run(&args),
        Command::Dos(args) => dos::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Web(args) => web::run(&args),
    }
}
