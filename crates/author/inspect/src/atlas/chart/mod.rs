//! The puzzle chart, with a label for each step.

mod dot;
mod geometry;
mod svg;

use daventry_analysis::{Analysis, Site, Way};
use daventry_solver::{DeadEnd, Gain, Location, Lost, Need, Puzzle, Puzzles};
use serde_json::{Value, json};

use super::events::{narration, way_json};
use super::text::Text;
use super::wording::Wording;
use crate::prose::{joined, numbered};

/// A label has room for this many characters on a line.
const LINE_LENGTH: usize = 25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    OneWay,
    DeadEnd,
    Ending,
}

impl Kind {
    fn name(self) -> &'static str {
        ["step", "one way", "dead end", "ending"][self as usize]
    }

    /// Its outline and its fill.
    fn colours(self) -> [&'static str; 2] {
        match self {
            Self::Plain => ["#5f6475", "#ffffff"],
            Self::OneWay => ["#a55000", "#ffe9c7"],
            Self::DeadEnd => ["#b01010", "#ffdcdc"],
            Self::Ending => ["#0a6b2c", "#d5f5dd"],
        }
    }
}

#[derive(Debug, Clone)]
struct Node {
    kind: Kind,
    /// What is done, where, and what it gives.
    label: [String; 3],
    /// The nodes that it needs, each with whether that is only to get to its room.
    needs: Vec<(usize, bool)>,
    /// An ending needs it.
    is_essential: bool,
}

/// The steps of a game, and which needs which.
#[derive(Debug, Clone)]
pub struct Chart {
    title: String,
    /// The steps, and then the dead ends that are none of them.
    nodes: Vec<Node>,
}

impl Chart {
    /// Also gives the `Step`s for the page.
    pub(super) fn of(
        wording: &Wording<'_>,
        puzzles: &Puzzles,
        dead_ends: &[DeadEnd],
    ) -> (Self, Value) {
        let is_essential = puzzles.needed_for(puzzles.endings());
        let node = |(at, step): (usize, &Puzzle)| {
            let is_for_travel =
                |other| step.needs.iter().all(|it| it.step != other || it.is_for_travel);
            let needs = puzzles.nearest_needs(at).into_iter().map(|it| (it, is_for_travel(it)));
            Node {
                kind: kind(step),
                label: label(wording, step),
                needs: needs.collect(),
                is_essential: is_essential[at],
            }
        };
        let mut nodes = Vec::from_iter(puzzles.steps.iter().enumerate().map(node));
        let mut steps = Vec::from_iter(puzzles.steps.iter().map(|step| step_json(wording, step)));
        for (number, dead_end) in dead_ends.iter().enumerate() {
            let at =
                step_at(&wording.survey.analysis, puzzles, dead_end.lost_at).unwrap_or_else(|| {
                    let (node, step) = dead_end_node(wording, puzzles, dead_end);
                    nodes.push(node);
                    steps.push(step);
                    nodes.len() - 1
                });
            // A step on the way to the ending loses the game only if it is taken too soon.
            nodes[at].kind = if at < is_essential.len() && is_essential[at] {
                Kind::OneWay
            } else {
                Kind::DeadEnd
            };
            if let Some(list) = steps[at]["deadEnds"].as_array_mut() {
                list.push(number.into());
            }
        }
        for (node, step) in nodes.iter().zip(&mut steps) {
            step["kind"] = node.kind.name().into();
            step["label"] = json!(node.label);
            step["isEssential"] = node.is_essential.into();
        }
        (Self { title: wording.survey.game.title.clone(), nodes }, steps.into())
    }

    /// Every step, as an image.
    pub fn to_svg(&self) -> String {
        svg::draw(self, &Vec::from_iter(0..self.nodes.len()))
    }

    /// Only what an ending needs, unless that is nothing or everything.
    pub(super) fn essentials_to_svg(&self) -> Option<String> {
        let shown = Vec::from_iter((0..self.nodes.len()).filter(|&at| self.nodes[at].is_essential));
        (2..self.nodes.len()).contains(&shown.len()).then(|| svg::draw(self, &shown))
    }

    /// Every step, in Graphviz's language.
    pub fn to_dot(&self) -> String {
        dot::write(self)
    }
}

impl Node {
    /// The label, cut to fit, with a word for the kind so that colour alone does not tell it.
    fn lines(&self, number: usize) -> [String; 3] {
        let [act, place, gains] = &self.label;
        let mark = if self.kind == Kind::Plain {
            String::new()
        } else {
            format!(" \u{b7} {}", self.kind.name())
        };
        [act.clone(), format!("{} \u{b7} {place}{mark}", number + 1), gains.clone()].map(|line| {
            let line = daventry_drive::one_line(&line);
            match line.char_indices().nth(LINE_LENGTH).zip(line.char_indices().nth(LINE_LENGTH - 1))
            {
                Some((_, (end, _))) => format!("{}\u{2026}", line[..end].trim_end()),
                None => line,
            }
        })
    }
}

fn kind(step: &Puzzle) -> Kind {
    if step.gains.contains(&Gain::Ending) {
        Kind::Ending
    } else if !step.closes.is_empty() || step.gains.iter().any(|it| matches!(it, Gain::Passage(_)))
    {
        Kind::OneWay
    } else {
        Kind::Plain
    }
}

fn label(wording: &Wording<'_>, step: &Puzzle) -> [String; 3] {
    let survey = wording.survey;
    let told = || {
        let statement = narration(&survey.analysis, &step.way)?;
        survey
            .message(statement.site.logic, statement.message()?)
            .map(|it| daventry_drive::one_line(&it))
    };
    let headline = wording.headline(&step.way).map(|text| text.to_string());
    // What the game says tells more than a place to stand does.
    let act = if step.way.command().is_some() { headline } else { told().or(headline) };
    let place = match step.rooms.len() {
        _ if survey.is_everywhere(step.rooms) => "any room".into(),
        count @ 3.. => format!("{count} rooms"),
        _ => numbered("room", step.rooms.iter()),
    };
    [act.unwrap_or_else(|| "happens by itself".into()), place, joined(gains(wording, step), ", ")]
}

fn gains(wording: &Wording<'_>, step: &Puzzle) -> Vec<Text> {
    let (mut points, mut texts) = (0, Vec::new());
    for gain in &step.gains {
        match *gain {
            Gain::Points(amount) => points += u32::from(amount),
            Gain::Item(item) if wording.survey.named_item(item).is_none() => {}
            Gain::Item(item) => texts.push(wording.item(item)),
            Gain::Passage(room) => texts.push(Text::from("to ").and(Text::room(room))),
            Gain::Ending => texts.push("the ending".into()),
        }
    }
    if points > 0 {
        texts.insert(0, format!("+{points}").into());
    }
    texts
}

fn step_json(wording: &Wording<'_>, step: &Puzzle) -> Value {
    let survey = wording.survey;
    let need =
        |it: &Need| json!({"step": it.step, "isForTravel": it.is_for_travel, "item": it.item});
    let says =
        narration(&survey.analysis, &step.way).map(|it| json!([it.site.logic, it.message()]));
    json!({
        "rooms": Value::from_iter(step.rooms.iter()),
        "way": way_json(wording, &step.way),
        "says": says,
        "lines": Value::from_iter(step.sites.iter().map(|&site| survey.cite(site))),
        "gains": Value::from_iter(gains(wording, step).iter().map(Text::to_json)),
        "needs": Value::from_iter(step.needs.iter().map(need)),
        "closes": step.closes,
        "deadEnds": [],
    })
}

fn site_at(analysis: &Analysis, at: Option<Location>) -> Option<Site> {
    Some(analysis.code(at?.logic)?.containing(at?.offset)?.site)
}

/// The step that a statement runs with.
fn step_at(analysis: &Analysis, puzzles: &Puzzles, at: Option<Location>) -> Option<usize> {
    let block = analysis.block(site_at(analysis, at)?);
    puzzles.steps.iter().position(|step| block.clone().any(|it| step.sites.contains(&it.site)))
}

/// Hangs from the step that gave what is lost.
fn dead_end_node(wording: &Wording<'_>, puzzles: &Puzzles, dead_end: &DeadEnd) -> (Node, Value) {
    let (survey, analysis) = (wording.survey, &wording.survey.analysis);
    let gives_it = |gain: &Gain| match (gain, &dead_end.lost) {
        (Gain::Item(item), Lost::Item(name)) => survey.item_name(*item) == name.trim(),
        _ => false,
    };
    let site = site_at(analysis, dead_end.lost_at);
    let is_dropped = site.is_some_and(|site| !analysis[site].effects().is_empty());
    let giver = puzzles.steps.iter().position(|step| is_dropped && step.gains.iter().any(gives_it));
    let lost = match &dead_end.lost {
        Lost::Item(name) => format!("loses {name}"),
        Lost::Room(room) => format!("loses room {room}"),
        Lost::Flag { number, .. } => format!("loses f{number}"),
        Lost::Var(number, _) => format!("loses v{number}"),
    };
    let way =
        site.and_then(|site| analysis.ways(site, analysis.rooms_running(site)).into_iter().next());
    let way = way.unwrap_or(Way { rooms: Default::default(), stages: Vec::new() });
    let needs = giver.map(|step| Need { step, is_for_travel: false, item: None });
    let (gains, closes) = Default::default();
    let step = Puzzle {
        rooms: way.rooms,
        way,
        sites: Vec::from_iter(site),
        gains,
        needs: Vec::from_iter(needs),
        closes,
    };
    let label = match label(wording, &step) {
        [act, place, _] if site.is_some() => [act, place, lost],
        _ => [dead_end.step.clone(), "in play".into(), lost],
    };
    let needs = Vec::from_iter(giver.map(|step| (step, false)));
    (Node { kind: Kind::DeadEnd, label, needs, is_essential: false }, step_json(wording, &step))
}
