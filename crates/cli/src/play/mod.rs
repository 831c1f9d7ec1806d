//! `play` and `library`: the window.

mod host;
mod watch;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daventry_audio::SoundFont;
use daventry_desktop::{Host as _, Next, Options};
use daventry_player::{Choice, Script};
use daventry_storage::{DiskStore, Library, Location};

use crate::game::EditionArgs;
use crate::session::{SessionArgs, read_limited, read_script};
use crate::{Status, output};
use host::Host;

const LARGEST_SOUND_FONT: usize = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A game's folder, any file inside it, a zip, a disk image or a project. Without it, the bundled game,
    /// or for plain `daventry` the library once that holds others
    #[arg(value_name = "GAME")]
    path: Option<PathBuf>,
    #[command(flatten)]
    edition: EditionArgs,
    /// Show this script being played. Any key takes over
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Rebuild the project whenever a file of it is saved, and play on in the new build
    #[arg(long, requires = "path", conflicts_with = "script")]
    watch: bool,
    /// Start a new game without offering to resume
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    session: SessionArgs,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
pub struct LibraryArgs {
    /// Add the games in these folders and zips first
    #[arg(value_name = "GAMES")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
struct WindowArgs {
    /// Start in full screen. F11 and Alt+Enter switch
    #[arg(long)]
    full_screen: bool,
    /// Play the plain original, with no assists
    #[arg(long)]
    plain: bool,
    /// Show the screen as this display did, such as crt, cga, hercules or amiga; or sharp
    #[arg(long, value_name = "NAME", value_parser = |name: &str| choice("display", name))]
    display: Option<Choice>,
    /// Show the screen at 16:10, not 4:3
    #[arg(long)]
    square_pixels: bool,
    /// Play sound on this device: tandy, speaker or midi
    #[arg(long, value_name = "NAME", value_parser = |name: &str| choice("device", name))]
    device: Option<Choice>,
    /// Play General MIDI with this SoundFont
    #[arg(long, value_name = "FILE.sf2")]
    soundfont: Option<PathBuf>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// Override a setting for this run, such as speed=150
    #[arg(long = "set", value_name = "NAME=VALUE")]
    choices: Vec<Choice>,
    /// Print all that the game shows and is told, for a screen reader
    #[arg(long)]
    text: bool,
}

fn choice(name: &str, value: &str) -> Result<Choice, String> {
    format!("{name}={value}").parse()
}

impl WindowArgs {
    fn host(&self) -> Host {
        let switches = [
            (self.plain, "plain=on"),
            (self.square_pixels, "shape=16:10"),
            (self.soundfont.is_some(), "device=midi"),
        ];
        let switched = switches.iter().filter(|it| it.0).filter_map(|it| it.1.parse().ok());
        let named = self.display.into_iter().chain(self.device).chain(self.choices.iter().copied());
        Host::new(switched.chain(named).collect(), self.text)
    }

    fn options(&self) -> anyhow::Result<Options> {
        let mut options =
            Options { full_screen: self.full_screen, mute: self.mute, ..Options::default() };
        if let Some(path) = &self.soundfont {
            let font = SoundFont::read(&read_limited(path, LARGEST_SOUND_FONT)?);
            options.sound_font = Some(font.with_context(|| path.display().to_string())?);
        }
        // Ctrl+C, a closed terminal and a shutdown autosave too. Without it they only end the game.
        let stop = Arc::clone(&options.stop);
        let mut first = None;
        _ = ctrlc::set_handler(move || {
            stop.store(true, Ordering::Relaxed);
            // A shutdown sends two signals at once. One much later means that the window hangs.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(2) {
                std::process::exit(Status::Failed as i32);
            }
        });
        Ok(options)
    }
}

fn show(first: Next, host: &mut Host, options: Options) -> anyhow::Result<Status> {
    let last = daventry_desktop::play(first, host, options)?;
    Ok(last.map_or(Status::Done, |session| Status::after(session.machine().outcome())))
}

/// With no subcommand.
pub fn run_or_choose(args: Args) -> anyhow::Result<Status> {
    let names_a_play = args.path.is_some()
        || args.script.is_some()
        || args.new
        || args.edition.is_given()
        || args.session.says_where_to_start();
    let holds_games =
        |folder: PathBuf| Library::new(Rc::new(DiskStore::new(&folder))).holds_games();
    if !names_a_play && daventry_storage::data_folder().is_ok_and(holds_games) {
        return library(&LibraryArgs { paths: Vec::new(), window: args.window });
    }
    run(&args)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut notice = None;
    let (mut game, sources) = match &args.path {
        Some(path) => args.edition.open_to_play(path, |text| notice = Some(text))?,
        None => (daventry_bundled::game()?, None),
    };
    let script = args.script.as_deref().map(|it| read_script(it, sources.as_ref())).transpose()?;
    if let Some(script) = &script {
        args.edition.follow(script, &mut game);
    }
    let seed = match &script {
        Some(script) => Script::seed(script).unwrap_or(daventry_player::DEFAULT_SEED),
        None => host::random_seed(),
    };
    let mut warnings = Vec::new();
    let player = args.session.start(game, seed, &mut warnings)?;
    warnings.iter().for_each(output::warn);
    let watch = args.path.as_deref().filter(|_| args.watch).map(watch::Watch::new).transpose()?;
    let options = args.window.options()?;
    daventry_desktop::check_display()?;

    let mut host = args.window.host();
    host.watch = watch;
    let profile = args.edition.is_given().then_some(player.machine().game().profile);
    let place = args.path.as_deref().map(|path| Location::at(path).with_profile(profile));
    let mut session = host.begin(player, place);
    notice.into_iter().for_each(|text| session.alert(text));
    if let Some((script, path)) = script.zip(args.script.as_ref()) {
        if let Err(unmet) = session.replay(&script) {
            output::warn(format_args!("{}, {unmet}", path.display()));
        }
    } else if !args.new && !args.session.says_where_to_start() {
        session.offer_to_resume(daventry_desktop::now());
    }
    show(Next::Play(Box::new(session)), &mut host, options)
}

pub fn library(args: &LibraryArgs) -> anyhow::Result<Status> {
    let options = args.window.options()?;
    let mut host = args.window.host();
    for path in &args.paths {
        ensure!(host.add_to_library(path), "no game was added from {}", path.display());
    }
    show(Next::Library(host.open_library()), &mut host, options)
}
