//! A way to the next gain, told so that it gives away no more than its first step.

use daventry_analysis::Edge;
use daventry_engine::Machine;
use daventry_formats::{Area, Point, Var};

use super::{Hint, Met};
use crate::deeds::{Act, Deed};

/// Ego need not be told to go to a place that is this near.
const NEAR: i16 = 3;
/// Nobody remembers more directions.
const MOST_TURNS: usize = 4;

/// A hint with no steps and no points.
pub(super) fn of(start: &Machine, deeds: &[Deed], met: Met<'_>) -> Hint {
    // Rooms that the game passes through by itself are no part of the way.
    let is_chosen = |it: &&Deed| it.place.is_some() || !matches!(it.act, Act::Leave { .. });
    let deeds = Vec::from_iter(deeds.iter().filter(is_chosen).cloned());
    let here = deeds.first().map_or(start.var(Var::ROOM), |first| first.room);
    let is_seen = |room: u8| room == here || met.rooms.contains(room);
    // All before the first thing to do is the way there.
    let way = deeds.iter().take_while(|it| matches!(it.act, Act::Leave { .. })).count();
    let (way, task) = (&deeds[..way], deeds.get(way));
    let known = way.iter().take_while(|it| is_seen(it.room)).count();
    let task = task.filter(|it| known == way.len() && is_seen(it.room));
    let place = deeds.first().and_then(|first| first.place);
    let place = place.filter(|&it| !way.is_empty() || !is_near(start, it));

    let thing = task.and_then(|task| match &task.act {
        Act::Type(line) => met.words.subject(start, line, way.is_empty()),
        _ => None,
    });
    let nudge = match (way.first(), task.map(|it| &it.act), thing) {
        (None, _, Some(thing)) => format!("Think about the {thing}."),
        (None, Some(Act::Answer), _) => "The game is waiting for the right answer.".into(),
        (None, Some(Act::Stand) | None, _) if place.is_none() => "Have a little patience.".into(),
        (None, Some(Act::Stand), _) => "A part of this room deserves a closer look.".into(),
        (None, ..) => match place {
            Some(place) => format!("There is something to do here, {}.", whereabouts(place)),
            None => "There is something to do right where you are.".into(),
        },
        (Some(_), Some(_), Some(thing)) => format!("Think about the {thing}, {}.", away(way)),
        (Some(_), Some(_), None) => format!("There is more to do in a place {}.", away(way)),
        (Some(Deed { act: Act::Leave { edge: Some(edge), .. }, .. }), None, _) => {
            format!("There is more to be found, starting to the {}.", edge.name())
        }
        (Some(_), None, _) => "This room has a way on that is not at its edges.".into(),
    };

    let mut parts = directions(&way[..known]);
    match task {
        _ if parts.len() > MOST_TURNS => {
            parts.truncate(MOST_TURNS - 1);
            parts.push("ask again".into());
        }
        Some(task) => parts.push(instruction(task, !way.is_empty() || place.is_some(), met)),
        None if known < way.len() || deeds.len() > way.len() => parts.push("ask again".into()),
        None if parts.is_empty() => parts.push("wait".into()),
        None => {}
    }
    let mut answer = parts.join(", then ") + ".";
    answer[..1].make_ascii_uppercase();
    let room = task.map(|it| it.room).filter(|&room| room != here);
    // The game may take ego to the first room by itself.
    let place = place.filter(|_| here == start.var(Var::ROOM));
    Hint { nudge, answer, place, room, points: 0, wins: false, steps: Vec::new() }
}

fn is_near(machine: &Machine, place: Point) -> bool {
    crate::deeds::middle_of_ego(machine).is_some_and(|it| Area::around(it, NEAR).contains(place))
}

fn away(way: &[Deed]) -> String {
    match way.len() {
        1 => "one room away".into(),
        count => format!("{count} rooms away"),
    }
}

fn directions(way: &[Deed]) -> Vec<String> {
    let edge_of = |deed: &Deed| match deed.act {
        Act::Leave { edge, .. } => edge,
        _ => None,
    };
    let runs = way.chunk_by(|a, b| edge_of(a).is_some() && edge_of(a) == edge_of(b));
    let words = |run: &[Deed]| match (edge_of(&run[0]).map(Edge::name), run.len(), run[0].place) {
        (Some(edge), 1, _) => format!("go {edge}"),
        (Some(edge), 2, _) => format!("go {edge} twice"),
        (Some(edge), count, _) => format!("go {edge} {count} times"),
        (None, _, place) => format!("take the way out {}", place.map_or("", whereabouts)),
    };
    runs.map(words).collect()
}

fn instruction(task: &Deed, needs_place: bool, met: Met<'_>) -> String {
    let act = match &task.act {
        Act::Type(line) if met.words.is_password(line) => "say the right word".into(),
        Act::Type(line) => format!("type \"{line}\""),
        Act::Answer => "give the answer that the game wants".into(),
        Act::Key(key, None) => format!("press {}", key.name()),
        Act::Key(key, Some(name)) => format!("press \"{name}\" ({})", key.name()),
        Act::Choose(what) => format!("choose \"{what}\""),
        Act::Click(place) => return format!("click {}", whereabouts(*place)),
        Act::Stand | Act::Leave { .. } => "wait".into(),
    };
    match task.place.filter(|_| needs_place) {
        Some(place) if matches!(task.act, Act::Stand) => {
            format!("walk to the place {}", whereabouts(place))
        }
        Some(place) => format!("stand {} and {act}", whereabouts(place)),
        None => act,
    }
}

/// By thirds of the picture's width, and of the rows that can usually be walked on.
fn whereabouts((x, y): Point) -> &'static str {
    const PARTS: [[&str; 3]; 3] = [
        ["at the back left", "at the back", "at the back right"],
        ["on the left", "in the middle", "on the right"],
        ["at the front left", "at the front", "at the front right"],
    ];
    PARTS[usize::from(y >= 85) + usize::from(y >= 130)]
        [usize::from(x >= 53) + usize::from(x >= 107)]
}
