use anyhow::Context;
use daventry_inspect::words::{self, Concordance, Query};
use daventry_loader::LARGEST_FILE;

use crate::game::GameArgs;
use crate::session::read_limited;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Show this word's synonyms, and the phrases and logics that test it
    #[arg(group = "query")]
    word: Option<String>,
    /// Show the groups with a word that starts so
    #[arg(long, value_name = "LETTERS", group = "query")]
    prefix: Option<String>,
    /// Show one group, and the phrases and logics that test it
    #[arg(long, value_name = "NUMBER", group = "query")]
    group: Option<u16>,
    /// Show the words that no logic tests
    #[arg(long, group = "query")]
    unused: bool,
    /// Parse a sentence as the game would
    #[arg(long, value_name = "SENTENCE", group = "query", allow_hyphen_values = true)]
    parse: Option<String>,
    /// Show the phrases of every group listed
    #[arg(long, conflicts_with_all = ["parse", "explain"])]
    phrases: bool,
    /// Decode WORDS.TOK byte by byte: all of it, or the words looked up
    #[arg(long, conflicts_with = "parse")]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let concordance = open(&args.game)?;
    let query = query(args);
    let is_lookup = matches!(query, Query::Word(_) | Query::Group(_));
    let report = match &args.parse {
        Some(sentence) => concordance.parse(sentence),
        None if args.explain => words::explain(&concordance, &query),
        None => concordance.list(&query, args.phrases || is_lookup),
    };
    if args.json {
        output::print_json(&report.json)?;
    } else if args.csv {
        output::print_raw(&report.csv)?;
    } else if !report.text.is_empty() {
        output::print(&report.text)?;
    }
    concordance.warnings().iter().for_each(output::warn);
    report.failure.map_or(Ok(Status::Done), |failure| Err(anyhow::anyhow!(failure)))
}

fn query(args: &Args) -> Query {
    (args.word.clone().map(Query::Word))
        .or(args.prefix.clone().map(Query::Prefix))
        .or(args.group.map(Query::Group))
        .unwrap_or(if args.unused { Query::Unused } else { Query::All })
}

/// A WORDS.TOK brings the game beside it, if there is one. Under another name it stands alone.
fn open(args: &GameArgs) -> anyhow::Result<Concordance> {
    let name = args.path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_tok = name.contains(".tok") && !args.path.is_dir();
    let game = match name.as_str() {
        _ if !is_tok => Some(args.open()?),
        "words.tok" if args.path.is_file() => args.open().ok(),
        _ => None,
    };
    let concordance = match game {
        Some(game) => Concordance::of_game(&game),
        None => Concordance::of_file(&read_limited(&args.path, LARGEST_FILE)?),
    };
    concordance.with_context(|| format!("cannot read the words of {}", args.path.display()))
}
