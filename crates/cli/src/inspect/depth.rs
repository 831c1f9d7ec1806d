use std::path::PathBuf;

use daventry_host::Format;
use daventry_inspect::depth::{self, Placement, Question};

use crate::game::GameArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The room, whose logic gives the picture, the horizon and ego's view
    #[arg(long, value_name = "NUMBER", required_unless_present = "picture")]
    room: Option<u8>,
    /// The picture, in place of a room's
    #[arg(long, value_name = "NUMBER")]
    picture: Option<u8>,
    /// Write the two screens side by side, with a legend
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
    /// The row that sprites must stay below [default: the room's, or 36]
    #[arg(long, value_name = "ROW")]
    horizon: Option<u8>,
    /// The first row of priority 5, as set.pri.base sets it [default: the room's, or 48]
    #[arg(long, value_name = "ROW")]
    band_base: Option<u8>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sprite: SpriteArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Placing a sprite")]
struct SpriteArgs {
    /// Where its bottom left pixel is, from 0,0 to 159,167
    #[arg(long, value_name = "X,Y", value_parser = position)]
    at: Option<(u8, u8)>,
    /// The sprite's view [default: ego's]
    #[arg(long, value_name = "NUMBER", requires = "at")]
    view: Option<u8>,
    /// The view's loop
    #[arg(long = "loop", value_name = "NUMBER", requires = "at", default_value_t = 0)]
    loop_number: u8,
    /// The loop's cel
    #[arg(long, value_name = "NUMBER", requires = "at", default_value_t = 0)]
    cel: u8,
    /// A fixed priority, as after set.priority
    #[arg(long, value_name = "0-15", requires = "at", value_parser = clap::value_parser!(u8).range(..=15))]
    priority: Option<u8>,
    /// Let it cross conditional walls, as after ignore.blocks
    #[arg(long, requires = "at")]
    ignore_blocks: bool,
    /// Let it go above the horizon, as after ignore.horizon
    #[arg(long, requires = "at")]
    ignore_horizon: bool,
}

fn position(text: &str) -> Result<(u8, u8), &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let position = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    position.ok_or("it must be a column and a row, such as 80,120")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let SpriteArgs { at, view, loop_number, cel, priority, ignore_blocks, ignore_horizon } =
        args.sprite;
    let sprite = at.map(|(x, y)| Placement {
        view,
        loop_number,
        cel,
        x,
        y,
        priority,
        ignores_blocks: ignore_blocks,
        ignores_horizon: ignore_horizon,
    });
    let Args { room, picture, horizon, band_base, .. } = *args;
    let question = Question { room, picture, horizon, band_base, sprite };
    let explanation = depth::explain(&args.game.open()?, &question)?;
    if let Some(path) = &args.output {
        args.game.outputs("depth", args.force).write(&[(path, Format::Png, &explanation.png)])?;
    }
    if args.json {
        output::print_json(&explanation.json)?;
    } else {
        output::print(&explanation.text)?;
    }
    Ok(Status::Done)
}
