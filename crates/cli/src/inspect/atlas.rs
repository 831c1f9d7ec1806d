use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use daventry_engine::PreparedGame;
use daventry_host::Format;
use daventry_inspect::atlas::{Atlas, Background};
use daventry_tasks::Sources;

use super::TextArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: TextArgs,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html", required_unless_present = "chart")]
    output: Option<PathBuf>,
    /// Write the puzzle chart as an image (.svg) or as Graphviz text (.dot or .gv)
    #[arg(long, value_name = "FILE")]
    chart: Vec<PathBuf>,
    /// Write over files that are in the way
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy)]
enum Product {
    Page,
    Svg,
    Dot,
}

impl Product {
    fn of_chart(path: &Path) -> anyhow::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("dot" | "gv") => Ok(Self::Dot),
            _ => bail!("{}: the name of a chart must end in .svg, .dot or .gv", path.display()),
        }
    }

    /// SVG has the comments of HTML.
    fn format(self) -> Format<'static> {
        match self {
            Self::Page | Self::Svg => Format::Html,
            Self::Dot => Format::Commented,
        }
    }

    fn text(self, atlas: &Atlas) -> String {
        match self {
            Self::Page => atlas.to_html(),
            Self::Svg => atlas.chart.to_svg(),
            Self::Dot => atlas.chart.to_dot(),
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut wanted = Vec::from_iter(args.output.as_deref().map(|path| (path, Product::Page)));
    for path in &args.chart {
        wanted.push((path, Product::of_chart(path)?));
    }
    let outputs = args.game.game.outputs("atlas", args.force);
    outputs.check(&Vec::from_iter(wanted.iter().map(|&(path, it)| (path, it.format()))))?;

    let (game, build) = args.game.open_with_sources()?;
    let sources = Sources(build);
    let ending = sources.ending().unwrap_or_else(|error| {
        output::warn(format_args!("{error:#}"));
        None
    });
    let background = Background { naming: &sources, ending, findings: None };
    let atlas = Atlas::of(&Arc::new(PreparedGame::new(game)), background);

    let texts = Vec::from_iter(wanted.iter().map(|(_, product)| product.text(&atlas)));
    let files =
        wanted.iter().zip(&texts).map(|(&(path, it), text)| (path, it.format(), text.as_bytes()));
    outputs.write(&Vec::from_iter(files))?;
    let status = Status::lacking(&atlas.problems);
    for (path, _) in wanted {
        output::print(format_args!("wrote {}", path.display()))?;
    }
    Ok(status)
}
