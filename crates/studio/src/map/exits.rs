//! The code that leads from one room to another, as edits to their logics.

use daventry_analysis::{EGO, Edge, Exit};
use daventry_formats::Kind;
use daventry_formats::commands::Action;
use daventry_ide::Edit;
use daventry_logic::SourceFile;
use daventry_logic::editing::NodeKind;
use daventry_workspace::resource_name;

use crate::stage::{Survey, argument};

/// A new door, which is there to be dragged: its left, top, right and bottom.
const DOOR: [u8; 4] = [70, 104, 90, 110];
/// From one new door of a room to the next, and from a door to where ego arrives by it.
const APART: u8 = 30;
const BELOW: u8 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Edge(Edge),
    Door,
}

impl Way {
    pub fn back(self) -> Self {
        match self {
            Self::Edge(edge) => Self::Edge(Edge::ALL[(edge as usize + 2) % 4]),
            Self::Door => Self::Door,
        }
    }
}

pub fn side_name(edge: Edge) -> &'static str {
    ["top", "right", "bottom", "left"][edge as usize]
}

/// A room's own ways out.
pub fn exits(survey: &Survey, room: u8) -> impl Iterator<Item = &Exit> {
    let all = survey.analysis.rooms().get(room).into_iter().flat_map(|room| &room.exits);
    all.filter(move |exit| !exit.is_common && exit.to != room)
}

pub fn exits_by(survey: &Survey, room: u8, edge: Edge) -> impl Iterator<Item = &Exit> {
    exits(survey, room).filter(move |exit| exit.cause.edge == Some(edge))
}

/// By its name, if it has one.
fn room_code(survey: &Survey, room: u8) -> String {
    let path = survey.build.resource_files().get(&Kind::Logic.id(room));
    let name = path.map(|path| resource_name(path)).filter(|name| !name.is_empty());
    name.map_or(room.to_string(), |name| format!("logic.{name}"))
}

fn source_of(survey: &Survey, room: u8) -> Result<&SourceFile, String> {
    let source = survey.build.source_map(room).and_then(|map| map.sources().first());
    source.ok_or_else(|| format!("room {room} has no logic to write in"))
}

/// Before the `return` that ends a logic.
fn appended(source: &SourceFile, code: &str) -> Edit {
    let mut last = 0..0;
    for node in source.syntax().nodes.iter().filter(|it| it.kind == NodeKind::Statement) {
        if node.span.start >= last.end {
            last = node.span.clone();
        }
    }
    let first_word =
        source.syntax().within(&last).first().map(|it| &source.text()[it.span.clone()]);
    if first_word.is_some_and(|word| word.eq_ignore_ascii_case("return")) {
        Edit::new(source, last.start..last.start, format!("{code}\n\n"))
    } else {
        let end = source.text().len();
        Edit::new(source, end..end, format!("\n{code}\n"))
    }
}

/// Clear of the doors that the room has, as far as those were put there in this way.
fn door_of(survey: &Survey, room: u8) -> [u8; 4] {
    let tests = survey.analysis.statements_of(room).iter().flat_map(|it| it.conditions());
    let taken: Vec<_> = tests.filter(|it| it.area(1).is_some()).map(|it| it.operands).collect();
    let [left, top, right, bottom] = DOOR;
    let places = [left, left + APART, left - APART, left + 2 * APART, left - 2 * APART];
    let is_free = |&x: &u8| !taken.iter().any(|it| it[1..3] == [x, top]);
    let x = places.into_iter().find(is_free).unwrap_or(left);
    [x, top, x + right - left, bottom]
}

/// Ego comes in just below the place of a door back, and so does not go out again at once.
fn arrival(survey: &Survey, from: u8, to: u8) -> Result<Edit, String> {
    let [left, _, _, bottom] = door_of(survey, to);
    let (source, from, place) = (
        source_of(survey, to)?,
        room_code(survey, from),
        format!("ego, {}, {}", left + 7, bottom + BELOW),
    );
    let draws = survey.analysis.statements_of(to).iter().filter(|statement| {
        statement
            .action()
            .is_some_and(|(action, operands)| action == Action::Draw && operands[0] == EGO)
    });
    let draws: Vec<_> = draws.filter_map(|it| survey.place_of(it.site)).collect();
    if let [draw] = &draws[..]
        && draw.source == *source
        && let Some(line) = source.line(draw.line())
        && let indent = &source.text()[line.start..draw.span.start]
        && indent.trim().is_empty()
    {
        let code = format!(
            "if (previousRoom == {from}) {{\n{indent}  position({place});\n{indent}}}\n{indent}"
        );
        return Ok(Edit::new(source, draw.span.start..draw.span.start, code));
    }
    Ok(appended(
        source,
        &format!("if (newRoom && previousRoom == {from}) {{\n  reposition.to({place});\n}}"),
    ))
}

/// An edge that has an exit already is made to lead to the other room.
pub fn exit(survey: &Survey, from: u8, to: u8, way: Way) -> Result<Vec<Edit>, String> {
    let (source, goal) = (source_of(survey, from)?, room_code(survey, to));
    let guarded =
        |test: String| appended(source, &format!("if ({test}) {{\n  new.room({goal});\n}}"));
    let Way::Edge(edge) = way else {
        let door = door_of(survey, from).map(|it| it.to_string()).join(", ");
        return Ok(vec![guarded(format!("posn(ego, {door})")), arrival(survey, from, to)?]);
    };
    let side = side_name(edge);
    let is_plain = |exit: &Exit| {
        let action = survey.analysis[exit.site].action();
        exit.site.logic == from && action.is_some_and(|(action, _)| action == Action::NewRoom)
    };
    match exits_by(survey, from, edge).collect::<Vec<_>>()[..] {
        [] => Ok(vec![guarded(format!("edgeEgoHit == {}_EDGE", side.to_uppercase()))]),
        [only] if only.to == to => Ok(Vec::new()),
        [only] if is_plain(only) => {
            let place = survey.place_of(only.site).and_then(|call| argument(&call, 0));
            Ok(place.into_iter().map(|place| Edit { place, text: goal.clone() }).collect())
        }
        _ => Err(format!(
            "room {from} decides in its logic where its {side} edge leads; change it there"
        )),
    }
}
