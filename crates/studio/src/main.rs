use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use daventry_studio::Studio;
use daventry_tasks::ManualArgs;
use eframe::egui::{Context, Ui, ViewportBuilder};

/// A visual editor for AGI games, with the running game and a debugger beside it.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A project to edit, or any game to read
    project: Option<PathBuf>,
    /// Open no sound device
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    manuals: ManualArgs,
}

struct Window(Studio);

impl eframe::App for Window {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.0.while_hidden(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.ui(ui);
    }
}

fn run(args: Args) -> Result<(), String> {
    if let Some(written) = args.manuals.write(Args::command) {
        return written.map_err(|error| format!("{error:#}"));
    }
    daventry_desktop::check_display().map_err(|error| error.to_string())?;
    let studio = Studio::new(daventry_storage::data_folder().ok().map(|data| data.join("studio")));
    let studio =
        studio.with_editor(std::env::var("DAVENTRY_EDITOR").ok().filter(|it| !it.is_empty()));
    let mut studio = if args.mute { studio.muted() } else { studio };
    let context = Context::default();
    if let Some(path) = &args.project {
        studio.open(path, &context)?;
    }
    let viewport =
        ViewportBuilder::default().with_app_id("daventry-studio").with_title("Daventry Studio");
    let viewport = viewport.with_inner_size([1440.0, 900.0]).with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native_ext(
        "daventry-studio",
        options,
        Some(context),
        Box::new(|_| Ok(Box::new(Window(studio)))),
    )
    .map_err(|error| format!("cannot open a window with OpenGL: {error}"))
}

fn main() -> ExitCode {
    let failure = run(Args::parse()).err();
    failure
        .inspect(|failure| eprintln!("error: {failure}"))
        .map_or(ExitCode::SUCCESS, |_| ExitCode::FAILURE)
}
