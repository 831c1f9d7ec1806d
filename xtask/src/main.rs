//! Benchmarks and chores: `cargo xtask --help`.

mod baseline;
mod bench_baseline;
mod bench_clicks;
mod bench_diagnostics;
mod bench_engine;
mod bench_explore;
mod bench_hints;
mod bench_pictures;
mod bench_playthrough;
mod bench_reload;
mod bench_rewind;
mod bench_solver;
mod bench_toolchain;
mod bench_walk;
mod bench_web;
mod bench_window;
mod check_targets;
mod command;
mod compatibility;
mod corpus;
mod dist;
mod install;
mod memory;
mod player;
mod site;
mod template_parts;
mod toolchain;
mod walkthroughs;

use clap::Parser;
use daventry_workload::cpu;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Measure pictures drawn per CPU second
    BenchPictures(bench_pictures::Args),
    /// Measure cycles and pictures a CPU second beside the release, or another commit
    BenchBaseline(bench_baseline::Args),
    /// Measure `unpack` and `build` beside agikit
    BenchToolchain(bench_toolchain::Args),
    /// Measure how often `walk` arrives, and how long it plans
    BenchWalk(bench_walk::Args),
    /// Measure the window's memory and idle CPU beside ScummVM
    BenchWindow(bench_window::Args),
    /// Print the fingerprints of the art and logics that unrelated games share
    TemplateParts(template_parts::Args),
    /// Measure how soon the language server's diagnostics follow an edit
    BenchDiagnostics(bench_diagnostics::Args),
    /// Measure a cycle, a snapshot and a restore, and how the cost of play grows
    BenchEngine(bench_engine::Args),
    /// Measure the room that ten hours of play take in the data folder
    BenchPlaythrough(bench_playthrough::Args),
    /// Measure how soon an edit reaches the running game
    BenchReload(bench_reload::Args),
    /// Measure the memory of an hour's rewind, and the time to reach a point in it
    BenchRewind(bench_rewind::Args),
    /// Measure the browser player's size and its time to the first frame
    BenchWeb(bench_web::Args),
    /// Measure how often the solver finds a next gain of points, from each in the walkthroughs
    BenchSolver(bench_solver::Args),
    /// Measure the CPU time of `explore`, beside that of version 0.1.0
    BenchExplore(bench_explore::Args),
    /// Measure how often and how soon there is a hint, along the walkthroughs
    BenchHints(bench_hints::Args),
    /// Measure how many clicks kill, in the rooms of the walkthroughs
    BenchClicks(bench_clicks::Args),
    /// Explore folders of games and write the compatibility table
    Compatibility(compatibility::Args),
    /// Build the browser player and the static site
    Site(site::Args),
    /// Build the browser player alone
    Player(player::Args),
    /// Install `daventry` and `daventry-studio`, with the browser player
    Install(install::Args),
    /// Build all that a release holds, into target/dist
    Dist(dist::Args),
    /// Check that the programs compile for Windows and macOS
    CheckTargets,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::BenchPictures(args) => bench_pictures::run(&args),
        Task::BenchBaseline(args) => bench_baseline::run(&args),
        Task::BenchToolchain(args) => bench_toolchain::run(&args),
        Task::BenchWalk(args) => bench_walk::run(&args),
        Task::BenchWindow(args) => bench_window::run(&args),
        Task::TemplateParts(args) => template_parts::run(&args),
        Task::BenchDiagnostics(args) => bench_diagnostics::run(&args),
        Task::BenchEngine(args) => bench_engine::run(&args),
        Task::BenchPlaythrough(args) => bench_playthrough::run(&args),
        Task::BenchReload(args) => bench_reload::run(&args),
        Task::BenchRewind(args) => bench_rewind::run(&args),
        Task::BenchWeb(args) => bench_web::run(&args),
        Task::BenchSolver(args) => bench_solver::run(&args),
        Task::BenchExplore(args) => bench_explore::run(&args),
        Task::BenchHints(args) => bench_hints::run(&args),
        Task::BenchClicks(args) => bench_clicks::run(&args),
        Task::Compatibility(args) => compatibility::run(&args),
        Task::Site(args) => site::run(&args),
        Task::Player(args) => player::run(&args),
        Task::Install(args) => install::run(&args),
        Task::Dist(args) => dist::run(&args),
        Task::CheckTargets => check_targets::run(),
    }
}
