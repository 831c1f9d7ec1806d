//! Giving a resource another name or number.

use daventry_formats::commands::{Access, Action, Operand, Test};
use daventry_formats::{Kind, ResourceId, Var};
use daventry_logic::editing::{Class, Command, Meaning, Parameter, Role, Scope};
use daventry_workspace::text::lines::tokens_of;
use daventry_workspace::{Build, resource_name};

use crate::references::for_each_scope;
use crate::respell::{replacing, respell};
use crate::term::{Term, terms};
use crate::{Change, Edit, Move, scripts};

/// Moves the resource's file, and those that share its stem, such as a view's sheet, and changes
/// its uses. `name` is in any words, and may be empty.
pub fn move_resource(
    build: &Build,
    id: ResourceId,
    number: u8,
    name: &str,
) -> Result<Change, String> {
    let files = build.resource_files();
    let path = files.get(&id).ok_or_else(|| format!("the game has no file for {id}"))?;
    if !build.is_native() {
        return Err("another tool's project lists its resources, so change them there".into());
    }
    let (folder, _) = path.rsplit_once('/').unwrap_or_default();
    let words = name.split(|it: char| !it.is_alphanumeric() && it != '_');
    let suffix: String = words.filter(|it| !it.is_empty()).flat_map(|word| ["-", word]).collect();
    let (old, new) = (stem(path), format!("{folder}/{number:03}{suffix}"));
    let new_path = format!("{new}{}", &path[old.len()..]);
    let new_name = resource_name(&new_path);
    for (other, path) in files.iter().filter(|(it, _)| it.kind == id.kind && **it != id) {
        if other.number == number {
            return Err(format!("there is a {other} already"));
        }
        if !new_name.is_empty() && resource_name(path).eq_ignore_ascii_case(&new_name) {
            return Err(format!("{other} has that name already"));
        }
    }
    let mut change = Change::from(resource_edits(build, id, number, &new_name)?);
    for from in build.paths().filter(|it| stem(it).eq_ignore_ascii_case(old) && old != new) {
        let to = format!("{new}{}", &from[old.len()..]);
        if build.find(&to).is_some_and(|found| found != from) {
            return Err(format!("{to} is in the way"));
        }
        change.moves.push(Move { from: from.into(), to });
    }
    Ok(change)
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The edits to the uses of a resource that gets this number, and this name after `view.` or the like.
///
/// A number counts where a command takes it, where it is put in a variable that a command then takes,
/// and where it is compared with the room or with ego's view. One that is worked out does not.
pub fn resource_edits(
    build: &Build,
    id: ResourceId,
    number: u8,
    name: &str,
) -> Result<Vec<Edit>, String> {
    let full = |name: &str| (!name.is_empty()).then(|| format!("{}.{name}", id.kind.name()));
    let old = build.resource_files().get(&id).and_then(|path| full(&resource_name(path)));
    let new = full(name).unwrap_or_else(|| number.to_string());
    let (mut named, mut is_hidden) = (Vec::new(), false);
    for_each_scope(build, |scope, sources| {
        let count = named.len();
        let is_old = |term: &Term<'_>| {
            old.as_ref().is_some_and(|old| term.text.to_lowercase() == old.to_lowercase())
                && scope.definition(term.text).is_some_and(|it| it.place.is_none())
        };
        named.extend(sources.iter().flat_map(terms).filter(is_old).map(|it| it.place()));
        is_hidden |=
            named.len() > count && scope.definition(&new).is_some_and(|it| it.place.is_some());
    });
    if is_hidden {
        return Err(format!("`{new}` has a meaning already"));
    }
    let mut edits = replacing(named, &new);
    edits.extend(old.iter().flat_map(|old| scripts::name_edits(build, old, &new)));
    if number != id.number {
        let is_meant = |scope: &Scope<'_>, terms: &[Term<'_>], index: usize| {
            scope.meaning(terms[index].text)
                == Some(Meaning::Numbered(Operand::Number, id.number.into()))
                && kind_meant(scope, terms, index) == Some(id.kind)
        };
        edits.extend(respell(build, &number.to_string(), is_meant));
        if id.kind == Kind::Logic && id.number != 0 {
            edits.extend(item_rooms(build, id.number, number));
            edits.extend(scripts::room_edits(build, id.number, number));
        }
    }
    Ok(edits)
}

/// The kind of resource that a number stands for.
fn kind_meant(scope: &Scope<'_>, terms: &[Term<'_>], index: usize) -> Option<Kind> {
    let term = &terms[index];
    if let Some(Operand::Resource(kind)) = term.operand() {
        return Some(kind);
    }
    let variable = &terms[index.checked_sub(1)?];
    let holder = scope.meaning(variable.text)?;
    let Meaning::Numbered(Operand::Var, number) = holder else { return None };
    let is_second_of = |command| term.role == Role::Argument(Parameter { command, index: 1 });
    let is_assigned = is_second_of(Some(Command::Action(Action::AssignN)))
        || (is_assignment(variable) && term.after() == ";");
    let is_matched =
        is_second_of(Some(Command::Test(Test::EqualN))) || ["==", "!="].contains(&term.before());
    match Var(number.try_into().ok()?) {
        _ if !is_assigned && !is_matched => return None,
        // Room 0 is no room, whatever becomes of logic 0.
        Var::ROOM | Var::PREVIOUS_ROOM if term.text != "0" => return Some(Kind::Logic),
        Var::EGO_VIEW => return Some(Kind::View),
        _ if !is_assigned => return None,
        _ => {}
    }
    let mut from = term.span.end;
    for next in
        terms[index + 1..].iter().filter(|it| scope.meaning(it.text).as_ref() == Some(&holder))
    {
        let mut between = term.source.syntax().within(&(from..next.span.start)).iter();
        let is_alternative = between.any(|it| {
            it.class == Class::Keyword
                && term.source.text()[it.span.clone()].eq_ignore_ascii_case("else")
        });
        if !(is_alternative && is_assignment(next)) {
            return kind_taken(next);
        }
        from = next.span.end;
    }
    None
}

fn is_assignment(variable: &Term<'_>) -> bool {
    variable.role == Role::Statement && variable.after() == "=" && variable.before() != "*"
}

/// The kind of resource whose number a command takes from this variable.
fn kind_taken(variable: &Term<'_>) -> Option<Kind> {
    const ITEM_ROOMS: [Command; 3] = [
        Command::Action(Action::Put),
        Command::Action(Action::PutV),
        Command::Test(Test::ObjInRoom),
    ];
    match (variable.access(), variable.role) {
        (Some(Access::ReadThrough(Operand::Resource(kind))), _) => Some(kind),
        (_, Role::Argument(Parameter { command: Some(command), index: 1 })) => {
            ITEM_ROOMS.contains(&command).then_some(Kind::Logic)
        }
        _ => None,
    }
}

/// The items that start in a room go with it.
fn item_rooms(build: &Build, room: u8, number: u8) -> Vec<Edit> {
    let Some(source) = build.items() else {
        return Vec::new();
    };
    let tokens: Vec<_> = tokens_of(source.text()).collect();
    let rooms = tokens
        .windows(2)
        .filter(|pair| pair[0].eq_ignore_ascii_case("room") && pair[1].parse() == Ok(room));
    rooms.map(|pair| Edit::of_slice(source, pair[1], &number.to_string())).collect()
}
