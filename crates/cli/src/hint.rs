use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use daventry_analysis::Analysis;
use daventry_assist::{Completer, Guide, Hint, Met, PointsLeft, Question, State, USUAL_BUDGET};
use daventry_player::{DEFAULT_SEED, Record};
use daventry_tasks::Sources;
use serde_json::json;

use crate::game::GameArgs;
use crate::session::{SessionArgs, read_script};
use crate::{Status, output};

const MOST_HINTS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Play the steps in this file first
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    session: SessionArgs,
    /// Look ahead for at most this many cycles
    #[arg(long, value_name = "N", default_value_t = USUAL_BUDGET)]
    cycles: u64,
    /// Go on looking until the game is won, to tell whether it can be
    #[arg(long)]
    to_the_end: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (mut game, build) = args.game.edition.open_with_sources(&args.game.path)?;
    let script = args.script.as_deref().map(|path| read_script(path, build.as_ref()));
    let script = script.transpose()?.unwrap_or_default();
    args.game.edition.follow(&script, &mut game);
    let (analysis, mut words) = (Arc::new(Analysis::of(&game)), Completer::new(&game));
    let mut record = Record::new(game.code_page);
    record.unread = Some(Vec::new());
    let mut player =
        args.session.start(game, script.seed().unwrap_or(DEFAULT_SEED), &mut record.warnings)?;
    record.rooms.insert(player.machine().var(daventry_formats::Var::ROOM));
    let played = script.play(&mut player, &mut record);
    record.warnings.iter().for_each(output::warn);
    if let Some(path) = &args.script {
        played.with_context(|| path.display().to_string())?;
    }
    record.unread.iter().flatten().for_each(|(_, text)| words.notice(text));

    // The built game has its ending, unless that is in error.
    Sources(build).ending()?;
    let mut guide = Guide::new(&analysis, player.machine(), args.cycles);
    let question = if args.to_the_end { Question::CanIWin } else { Question::WhatNext };
    while guide.think(question, args.cycles.max(1)).is_some() {}
    let met = Met { words: &words, rooms: record.rooms.iter().copied().collect() };
    let (hints, is_winnable) = (guide.hints(met, MOST_HINTS), guide.is_winnable());
    if args.json {
        output::print_json(&to_json(&guide, is_winnable, &hints))?;
    } else {
        output::print(summary(&guide, is_winnable, &hints))?;
    }
    Ok(Status::after(player.machine().outcome()))
}

fn to_json(guide: &Guide, is_winnable: Option<bool>, hints: &[Hint]) -> serde_json::Value {
    let hint = |hint: &Hint| {
        json!({
            "nudge": hint.nudge,
            "answer": hint.answer,
            "place": hint.place.map(|(x, y)| [x, y]),
            "points": hint.points,
            "script": hint.script(),
        })
    };
    json!({
        "state": match guide.state() {
            State::Playing => "playing",
            State::Dead => "dead",
            State::Won => "won",
        },
        "winnable": is_winnable,
        "points_here": match guide.points_left() {
            PointsLeft::Yes => Some(true),
            PointsLeft::Perhaps => None,
            PointsLeft::No => Some(false),
        },
        "hints": Vec::from_iter(hints.iter().map(hint)),
    })
}

fn summary(guide: &Guide, is_winnable: Option<bool>, hints: &[Hint]) -> String {
    let mut lines = vec![guide.state().verdict(is_winnable).to_owned()];
    if guide.state() == State::Playing && is_winnable != Some(false) {
        lines.push(daventry_assist::points_remark(guide.points_left()).into());
        lines.push(match hints.first() {
            Some(hint) => format!("\nNudge:  {}\nAnswer: {}", hint.nudge, hint.answer),
            None => "\nNo way on was found. More --cycles may find one.".into(),
        });
    }
    lines.join("\n")
}
