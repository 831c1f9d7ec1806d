//! The dialog that names a marker, or renames anything else in a logic.

use daventry_ide::{Edit, Query, Reach, Reference, Renamable, Usage, edited};
use daventry_logic::Place;
use eframe::egui::{Label, RichText, ScrollArea, Ui};

use super::dialogs::Form;
use super::session::Session;
use crate::look::{self, counted};
use crate::page::{PageContext, Request};
use crate::project::OpenProject;

pub struct Rename {
    target: Renamable,
    name: String,
    reach: Option<Reach>,
    uses: Vec<Reference>,
}

impl Rename {
    pub fn new(target: Renamable, project: &mut OpenProject) -> Self {
        let (Place { source, span }, build) = (&target.place, project.build().ok());
        let mut uses =
            Query::new(build.as_ref(), source, span.start).references().unwrap_or_default();
        uses.sort_by_key(|it| it.usage);
        let is_unnamed = target.naming.is_some() || target.place.text().parse::<u8>().is_ok();
        let name = if is_unnamed { "" } else { target.place.text() };
        Self { name: name.into(), reach: target.naming, uses, target }
    }

    /// What a marker is for shows in how it is used.
    fn list_uses(&self, ui: &mut Ui) {
        let own = self.target.place.source.name();
        let is_reached =
            |it: &&Reference| self.reach != Some(Reach::Logic) || it.place.source.name() == own;
        let uses: Vec<_> = self.uses.iter().filter(is_reached).collect();
        let mut files: Vec<_> = uses.iter().map(|it| it.place.source.name()).collect();
        files.sort_unstable();
        files.dedup();
        let count = |usage| uses.iter().filter(|it| it.usage == usage).count();
        let how = match (count(Usage::Set), count(Usage::Tested)) {
            (0, 0) => String::new(),
            (set, tested) => format!(": set in {set}, tested in {tested}"),
        };
        ui.weak(format!(
            "{} in {}{how}",
            counted(uses.len(), "place"),
            counted(files.len(), "file")
        ));
        ScrollArea::vertical().max_height(200.0).auto_shrink([false, true]).show_rows(
            ui,
            22.0,
            uses.len(),
            |ui, range| {
                for Reference { place, .. } in &uses[range] {
                    let line =
                        &place.source.text()[place.source.line(place.line()).unwrap_or_default()];
                    ui.horizontal(|ui| {
                        ui.weak(look::short_place(place.source.name(), place.line()));
                        ui.add(Label::new(RichText::new(line.trim()).monospace()).truncate());
                    });
                }
            },
        );
    }
}

impl Form for Rename {
    fn words(&self) -> (String, &'static str) {
        let verb = if self.reach.is_some() { "Name" } else { "Rename" };
        (format!("{verb} the {} {}", self.target.noun, self.target.place.text()), verb)
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, _: &mut PageContext<'_>) -> bool {
        let is_entered = look::first_entry(ui, "New name", &mut self.name, is_new);
        if self.target.naming == Some(Reach::Project) {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.reach, Some(Reach::Project), "In all logics");
                ui.radio_value(&mut self.reach, Some(Reach::Logic), "In this logic only");
            });
        }
        self.list_uses(ui);
        is_entered
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let (Place { source, span }, build) = (&self.target.place, session.project.build()?);
        let query = Query::new(Some(&build), source, span.start);
        let change = match self.reach {
            _ if self.name.trim() == self.target.place.text() => return Ok(()),
            Some(reach) => query.name(&self.name, reach)?,
            None => query.rename(&self.name)?,
        };
        // The cursor goes back to where it was, wherever that has moved.
        let is_earlier = |edit: &&Edit| edit.place.span.end <= span.start;
        let earlier: Vec<_> = change.edits.iter().filter(is_earlier).cloned().collect();
        let at = span.start + edited(source, &earlier).len() - source.text().len();
        let moved = change.moves.iter().find(|it| it.from == source.name());
        let path = moved.map_or(source.name(), |it| &it.to).to_owned();
        session
            .project
            .apply(&format!("{} {}", self.words().1, self.target.place.text()), change)?;
        session.requests.push(Request::ShowPlace(Place {
            source: session.project.source(&path),
            span: at..at,
        }));
        Ok(())
    }
}
