use daventry_formats::Kind;
use daventry_loader::Game;
use serde_json::json;

use crate::game::GameArgs;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let game = args.game.open()?;
    let mut problems = game.problems();
    problems.extend(game.content_problems().iter().map(ToString::to_string));
    if args.json {
        output::print_json(&to_json(&game, &problems))?;
    } else {
        output::print(to_text(&game, problems.len()))?;
    }
    problems.iter().for_each(output::warn);
    Ok(Status::Done)
}

fn to_json(game: &Game, problems: &[String]) -> serde_json::Value {
    let [logics, pictures, views, sounds] =
        Kind::ALL.map(|kind| game.readable(kind).collect::<Vec<_>>());
    let items = game.inventory.items.iter();
    let items: Vec<_> = items
        .map(|item| json!({"name": game.code_page.decode(&item.name), "room": item.room}))
        .collect();
    json!({
        "title": game.title,
        "sierra_title": game.sierra_title(),
        "platform": game.profile.platform.name(),
        "container": game.container.name(),
        "profile": game.profile.name,
        "disks": Vec::from_iter(game.disks.iter().map(|disk| json!({"image": disk.name, "format": disk.format.name()}))),
        "extensions": game.extensions.names().collect::<Vec<_>>(),
        "code_page": game.code_page.number(),
        "logics": logics,
        "pictures": pictures,
        "views": views,
        "sounds": sounds,
        "items": items,
        "repairs": game.repairs().map(|repair| repair.reason).collect::<Vec<_>>(),
        "problems": problems,
    })
}

fn to_text(game: &Game, problem_count: usize) -> String {
    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
    let mut rows = vec![
        ("title".into(), game.title.clone()),
        ("platform".into(), game.profile.platform.label().into()),
        ("container".into(), game.container.name().into()),
        ("profile".into(), game.profile.name.into()),
        ("extensions".into(), or_none(game.extensions.names().collect::<Vec<_>>().join(", "))),
        ("code page".into(), game.code_page.number().to_string()),
    ];
    for disk in &game.disks {
        rows.push(("disk".into(), format!("{} ({})", disk.name, disk.format.name())));
    }
    for kind in Kind::ALL {
        let numbers: Vec<u8> = game.readable(kind).collect();
        let listing = if numbers.is_empty() {
            String::new()
        } else {
            format!("{} ({})", numbers.len(), ranges(&numbers))
        };
        rows.push((format!("{}s", kind.name()), or_none(listing)));
    }
    rows.push(("words".into(), game.vocabulary.words().len().to_string()));
    rows.push(("items".into(), game.inventory.items.len().to_string()));
    rows.extend(game.repairs().map(|repair| ("repair".into(), repair.reason.into())));
    rows.push(("problems".into(), problem_count.to_string()));
    rows.iter()
        .map(|(name, value): &(String, String)| format!("{name:<11} {value}"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Such as `0-3, 7`.
fn ranges(numbers: &[u8]) -> String {
    let runs = numbers.chunk_by(|low, high| high - low == 1).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
