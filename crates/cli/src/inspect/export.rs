use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use daventry_audio::{Device, SoundFont};
use daventry_formats::counted;
use daventry_host::{OutputError, OutputFolder};
use daventry_inspect::export::{Export, Exported, Options, Selection};
use indicatif::{ProgressBar, ProgressFinish};

use super::TextArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: TextArgs,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
    /// Any of pictures, views, sounds, messages and items, or numbers: sound:3,view:10-19
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<Selection>,
    /// One image pixel for each AGI pixel, instead of two side by side
    #[arg(long)]
    native: bool,
    /// Add GIFs of each picture drawing itself, and of each loop
    #[arg(long)]
    animate: bool,
    /// Add pictures redrawn from their vectors at this many times the size, from 2 to 8
    #[arg(long, value_name = "TIMES", value_delimiter = ',', value_parser = times)]
    redraw: Vec<u8>,
    /// Use the colours of one of an AGIPAL game's files, such as 101 for PAL.101
    #[arg(long, value_name = "NUMBER")]
    palette: Option<u8>,
    /// What plays the sounds: tandy, pcjr, speaker or midi [default: tandy, or midi with a SoundFont]
    #[arg(long, value_name = "NAME")]
    device: Option<Device>,
    /// The instruments for the midi device and for Apple IIgs music
    #[arg(long, value_name = "FILE.sf2")]
    soundfont: Option<PathBuf>,
}

fn sound_font(path: &Path) -> anyhow::Result<SoundFont> {
    let read = || anyhow::Ok(SoundFont::read(&fs::read(path)?)?);
    read().with_context(|| format!("cannot use {}", path.display()))
}

fn times(text: &str) -> Result<u8, &'static str> {
    let number = text.trim().trim_end_matches(['x', 'X']).parse().ok();
    number.filter(|times| (2..=8).contains(times)).ok_or("it must be a number from 2 to 8")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let game = args.game.open()?;
    let usual_device = if args.soundfont.is_some() { Device::Midi } else { Device::default() };
    let options = Options {
        only: args.only.clone(),
        native: args.native,
        animate: args.animate,
        redraw: args.redraw.clone(),
        palette: super::palette(&game, args.palette)?,
        device: args.device.unwrap_or(usual_device),
        sound_font: args.soundfont.as_deref().map(sound_font).transpose()?,
    };
    let export = Export::new(&game, &options);
    let outputs = args.game.game.outputs("export", args.force).reading_files(&args.soundfont);
    let folder = outputs.folder(&args.output)?;
    check(&export, &folder)?;
    // The bar draws on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(export.steps() as u64).with_finish(ProgressFinish::AndClear);
    let results = export.run(|Exported { files, warnings, error }| {
        files.iter().try_for_each(|(name, data)| folder.write(name, data))?;
        progress.inc(1);
        Ok::<_, OutputError>((files.len(), warnings, error))
    });
    drop(progress);
    let indexed = folder.finish();
    let results = results?;
    indexed?;
    results.iter().flat_map(|(_, warnings, _)| warnings).for_each(output::warn);
    let mut errors = export.missing_directories();
    errors.extend(results.iter().filter_map(|(.., error)| error.clone()));
    let status = Status::lacking(&errors);
    let written: usize = results.iter().map(|(files, ..)| files).sum();
    output::print(format_args!("wrote {} to {}", counted(written, "file"), args.output.display()))?;
    Ok(status)
}

/// A file that may be in the way is made in memory first, since it may come out the same.
fn check(export: &Export<'_>, folder: &OutputFolder<'_>) -> Result<(), OutputError> {
    let mut doubtful = Vec::from_iter(Export::FOLDERS.iter().flat_map(|it| folder.names_in(it)));
    doubtful.push(Export::ITEMS.into());
    doubtful.retain(|name| folder.check(name, None).is_err());
    let judge = |(name, data): &(String, Vec<u8>)| folder.check(name, Some(data));
    export.near(&doubtful).run(|output| output.files.iter().try_for_each(judge)).map(drop)
}
