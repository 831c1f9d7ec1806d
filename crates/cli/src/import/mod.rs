//! `daventry import`: images and MIDI files as project source.

mod destination;
mod room;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use daventry_host::Format;
use daventry_import::{Art, Framing, Imported, Slicing};
use daventry_tasks::{import_file, picture_data, view_files};
use daventry_workspace::text::{picture_text, sound_text};

use crate::{Status, output};
use destination::Destination;
use room::Room;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turn an image or a MIDI file into a picture, a view or a sound
    #[command(subcommand)]
    Import(Resource),
}

#[derive(clap::Subcommand)]
pub enum Resource {
    /// Turn an image into drawing commands that give exactly its pixels
    Picture(PictureArgs),
    /// Cut a PNG sheet or an Aseprite file into loops and cels
    View(ViewArgs),
    /// Arrange a MIDI file for three voices and noise
    Sound(SoundArgs),
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// A PNG or Aseprite file of 160x168 or 320x168 pixels
    image: PathBuf,
    /// The priority screen, each priority in the colour of that number
    #[arg(long, value_name = "IMAGE")]
    priority: Option<PathBuf>,
    /// Keep 168 rows of a higher image, such as one of 320x200
    #[arg(long)]
    crop: bool,
    /// The first row that --crop keeps
    #[arg(long, value_name = "ROW", requires = "crop", default_value_t = Framing::USUAL_TOP)]
    top: usize,
    /// Squeeze or stretch an image of any size into the picture
    #[arg(long, conflicts_with = "crop")]
    fit: bool,
    /// Also write a logic of the same number, which makes a room of the picture
    #[arg(long)]
    room: bool,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
pub struct ViewArgs {
    /// A PNG or Aseprite file
    image: PathBuf,
    /// Cut the image into a grid of this size, such as 7x32, with a loop in each row
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    cel: Option<(usize, usize)>,
    /// Take each two pixels side by side as one
    #[arg(long)]
    double_wide: bool,
    /// A colour to make transparent, such as FF00FF
    #[arg(long, value_name = "RRGGBB", value_parser = parse_colour)]
    background: Option<[u8; 3]>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
pub struct SoundArgs {
    /// A standard MIDI file
    midi: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Command::Import(resource): Command) -> anyhow::Result<Status> {
    match resource {
        Resource::Picture(args) => picture(&args),
        Resource::View(args) => view(&args),
        Resource::Sound(args) => sound(&args),
    }?;
    Ok(Status::Done)
}

fn picture(args: &PictureArgs) -> anyhow::Result<()> {
    let [path] = args.destination.paths(["pic"])?;
    let room = args.room.then(|| Room::of(&path)).transpose()?;
    let framing = match (args.crop, args.fit) {
        (true, _) => Framing::Crop { top: args.top },
        (_, true) => Framing::Fit,
        _ => Framing::Refuse,
    };
    let screen =
        |path: &Path| import(path, |file| daventry_import::screen(&Art::decode(file)?, framing));
    let visual = screen(&args.image)?;
    let priority = args.priority.as_deref().map(screen).transpose()?;
    let data = picture_data(&args.image, &visual, priority.as_ref())?;
    let outputs = args.destination.outputs([&args.image].into_iter().chain(&args.priority));
    let text = picture_text(&data);
    let mut files = vec![(path.as_path(), Format::Commented, text.as_bytes())];
    if let Some(Room { logic, text: Some(text), .. }) = &room {
        files.push((logic, Format::Other, text.as_bytes()));
    }
    outputs.write(&files)?;
    output::print(format_args!("Wrote {}: {} bytes when built", path.display(), data.len()))?;
    if let Some(Room { number, logic, text }) = room {
        let done = if text.is_some() { "Wrote" } else { "Kept" };
        output::print(format_args!("{done} {}: the logic of room {number}", logic.display()))?;
    }
    Ok(())
}

fn view(args: &ViewArgs) -> anyhow::Result<()> {
    let [path, sheet_path] = args.destination.paths(["view", "png"])?;
    let slicing =
        Slicing { cell: args.cel, double_wide: args.double_wide, background: args.background };
    let view = import(&args.image, |file| daventry_import::view(&Art::decode(file)?, slicing))?;
    let source = view_files(&args.image, &view)?;
    args.destination.outputs([&args.image]).write(&[
        (&sheet_path, Format::Png, &source.sheet),
        (&path, Format::Commented, source.text.as_bytes()),
    ])?;
    let cels = Vec::from_iter(view.loops.iter().map(|each| each.cels.len().to_string())).join(", ");
    let (path, sheet_path) = (path.display(), sheet_path.display());
    Ok(output::print(format_args!("Wrote {path} and {sheet_path}; cels in each loop: {cels}"))?)
}

fn sound(args: &SoundArgs) -> anyhow::Result<()> {
    let [path] = args.destination.paths(["snd"])?;
    let sound = import(&args.midi, daventry_import::sound)?;
    let outputs = args.destination.outputs([&args.midi]);
    outputs.write(&[(&path, Format::Commented, sound_text(&sound).as_bytes())])?;
    let seconds = f64::from(sound.ticks()) / f64::from(daventry_audio::TICKS_PER_SECOND);
    Ok(output::print(format_args!("Wrote {}: {seconds:.1} seconds", path.display()))?)
}

/// Converts a file, and warns of what was approximated.
fn import<T>(
    path: &Path,
    convert: impl FnOnce(&[u8]) -> Result<Imported<T>, daventry_import::Error>,
) -> anyhow::Result<T> {
    let Imported { resource, approximations } = import_file(path, convert)?;
    approximations.iter().for_each(|note| output::warn(format_args!("{}: {note}", path.display())));
    Ok(resource)
}

fn parse_size(text: &str) -> anyhow::Result<(usize, usize)> {
    let side = |text: &str| text.parse().ok().filter(|&length| length > 0);
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or(anyhow!("expected a width and a height, such as 7x32"))
}

fn parse_colour(text: &str) -> anyhow::Result<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
    let [_, colour @ ..] = number.context("expected six hexadecimal digits")?.to_be_bytes();
    Ok(colour)
}
