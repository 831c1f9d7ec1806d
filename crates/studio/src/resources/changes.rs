//! What each task does to the project's files. The first of `ids` is the resource that was chosen.

use daventry_formats::commands::Operand;
use daventry_formats::{Kind, ResourceId};
use daventry_ide::move_resource;
use daventry_logic::Place;
use daventry_workspace::{SHARED_NAMES, resource_name, room_logic};

use crate::project::{Changes, OpenProject, has_extension, name_in};
use crate::stage::Survey;

/// A room's logic draws the picture of its own number, so the two are changed together. While the
/// game does not build, sharing a number is taken to be enough.
pub fn partner(
    project: &OpenProject,
    survey: Option<&Survey>,
    id: ResourceId,
) -> Option<ResourceId> {
    let other = match id.kind {
        Kind::Logic => Kind::Picture.id(id.number),
        Kind::Picture => Kind::Logic.id(id.number),
        Kind::View | Kind::Sound => return None,
    };
    let draws_it = |survey: &Survey| {
        survey.map().get(&id.number).is_some_and(|it| it.pictures.contains(&id.number))
    };
    (project.resources.contains_key(&other) && survey.is_none_or(draws_it)).then_some(other)
}

/// The commands of other logics that may name a resource.
pub fn uses(survey: &Survey, id: ResourceId) -> Vec<Place> {
    let anywhere = survey.analysis.logics().flat_map(|code| code.statements());
    let anywhere = anywhere.filter_map(|it| Some((it.site, it.resource()?)));
    let named = anywhere
        .filter(|(_, (kind, value))| *kind == id.kind && value.candidates().contains(id.number));
    let mut sites: Vec<_> = named.map(|(site, _)| site).collect();
    // A room's number is known only in that room.
    for room in survey.analysis.rooms().all().filter(|_| id.kind == Kind::Picture) {
        let draws = room.live.iter().filter(|&&site| {
            let statement = &survey.analysis[site];
            let operand = statement.operand_naming(Operand::Resource(id.kind));
            operand.is_some_and(|index| {
                room.operand(statement, index).candidates().contains(id.number)
            })
        });
        sites.extend(draws);
    }
    sites.retain(|site| Kind::Logic.id(site.logic) != id);
    sites.sort_unstable();
    sites.dedup();
    sites.into_iter().filter_map(|site| survey.place_of(site)).collect()
}

/// Its own file, and the image of the same name, which would be taken for the resource if it stayed.
pub fn files(project: &OpenProject, id: ResourceId) -> Vec<String> {
    let Some(path) = project.resources.get(&id) else { return Vec::new() };
    let image = project.sheet_path(path);
    let has_image = image != *path && project.files().contains_key(&image);
    [path.clone()].into_iter().chain(has_image.then_some(image)).collect()
}

/// A partner keeps a name of its own.
fn name_for(project: &OpenProject, ids: &[ResourceId], id: ResourceId, name: &str) -> String {
    let old = |id| project.resources.get(&id).map(|path| name_in(path)).unwrap_or_default();
    if old(id) == old(ids[0]) { name.into() } else { old(id) }
}

pub fn rename(
    project: &mut OpenProject,
    ids: &[ResourceId],
    number: u8,
    name: &str,
) -> Result<(), String> {
    if ids.contains(&Kind::Logic.id(0)) && number != 0 {
        return Err("the game begins with logic 0, so that keeps its number".into());
    }
    let (build, mut changes) = (project.build()?, Changes::default());
    for &id in ids {
        changes =
            changes.and(move_resource(&build, id, number, &name_for(project, ids, id, name))?);
    }
    let verb = if number == ids[0].number { "Rename" } else { "Renumber" };
    project.apply(&format!("{verb} {}", ids[0]), changes)
}

/// The path of a new resource, without its extension.
fn vacant_stem(project: &OpenProject, id: ResourceId, name: &str) -> Result<String, String> {
    let stem = project.stem_for(id, name);
    let name = resource_name(&format!("{stem}.bin"));
    for (other, path) in project.resources.range(id.kind.id(0)..=id.kind.id(u8::MAX)) {
        if *other == id {
            return Err(format!("there is a {id} already"));
        } else if !name.is_empty() && resource_name(path).eq_ignore_ascii_case(&name) {
            return Err(format!("{other} has that name already"));
        }
    }
    Ok(stem)
}

/// The copy has the unsaved edits too.
pub fn duplicate(
    project: &mut OpenProject,
    ids: &[ResourceId],
    number: u8,
    name: &str,
) -> Result<(), String> {
    let mut changes = Changes::default();
    for &id in ids {
        let stem = vacant_stem(project, id.kind.id(number), name)?;
        for path in files(project, id) {
            let bytes = match project.files().get(&path) {
                Some(bytes) if has_extension(&path, "png") || !project.is_unsaved(&path) => {
                    bytes.clone()
                }
                _ => project.source(&path).text().into(),
            };
            let extension = path.rsplit('.').next().unwrap_or_default();
            changes = changes.create(&format!("{stem}.{extension}"), bytes);
        }
    }
    project.apply(&format!("Duplicate {}", ids[0]), changes)
}

pub fn delete(project: &mut OpenProject, ids: &[ResourceId]) -> Result<(), String> {
    let paths: Vec<String> = ids.iter().flat_map(|&id| files(project, id)).collect();
    let changes = paths.iter().fold(Changes::default(), |changes, path| changes.delete(path));
    project.apply(&format!("Delete {}", ids[0]), changes)
}

/// Gives a picture the logic that shows it.
pub fn make_room(project: &mut OpenProject, picture: ResourceId) -> Result<(), String> {
    let name = project.resources.get(&picture).map(|path| name_in(path)).unwrap_or_default();
    let number = picture.number;
    let stem = vacant_stem(project, Kind::Logic.id(number), &name)?;
    let text = room_logic(number, project.has(&project.spelling(SHARED_NAMES)));
    project.apply(
        &format!("Make room {number}"),
        Changes::default().create(&format!("{stem}.lgc"), text.into()),
    )
}
