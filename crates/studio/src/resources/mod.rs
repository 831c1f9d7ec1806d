//! Renaming, renumbering, duplicating and deleting a resource, each as one step to undo.

mod changes;

use daventry_formats::{Kind, ResourceId};
use daventry_logic::Place;
use eframe::egui::{DragValue, Ui};

use crate::app::{Form, Session};
use crate::browser::title;
use crate::look;
use crate::page::{Page, PageContext, Request};
use crate::project::{OpenProject, name_in};
use crate::stage::Survey;

/// Of the uses of a resource that is to be deleted.
const MOST_LISTED: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Move,
    Duplicate,
    Delete,
}

impl Task {
    /// Its name, and the button that confirms it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("Rename or renumber", "Change it and its uses"),
            Self::Duplicate => ("Duplicate", "Make the copy"),
            Self::Delete => ("Delete", "Delete it"),
        }
    }
}

/// The entries of a resource's menu.
pub fn menu(ui: &mut Ui, id: ResourceId, cx: &mut PageContext<'_>) {
    for task in [Task::Move, Task::Duplicate, Task::Delete] {
        if ui.button(format!("{}…", task.words().0)).clicked() {
            cx.requests.push(Request::ChangeResource(id, task));
        }
    }
    let logic = Kind::Logic.id(id.number);
    let is_bare = id.kind == Kind::Picture && !cx.project.resources.contains_key(&logic);
    if is_bare && ui.button("Make a room of it").clicked() {
        match changes::make_room(cx.project, id) {
            Ok(()) => cx.requests.push(Request::ShowResource(logic)),
            Err(why) => cx.project.notify(format!("No room was made: {why}.")),
        }
    }
}

pub struct ResourceForm {
    id: ResourceId,
    title: String,
    task: Task,
    number: u8,
    name: String,
    uses: Vec<Place>,
    /// The other half of a room: the logic or the picture of the same number.
    partner: Option<ResourceId>,
    takes_partner: bool,
    /// The file of the page behind the form.
    shown: Option<String>,
}

impl ResourceForm {
    pub fn new(
        id: ResourceId,
        task: Task,
        shown: &Page,
        project: &mut OpenProject,
    ) -> Option<Self> {
        let survey = Survey::of(project).ok();
        let partner = changes::partner(project, survey.as_ref(), id);
        let path = project.resources.get(&id)?;
        let (mut number, mut name) = (id.number, name_in(path));
        if task == Task::Duplicate {
            let is_free = |&number: &u8| {
                [id].iter()
                    .chain(&partner)
                    .all(|it| !project.resources.contains_key(&it.kind.id(number)))
            };
            number = (1..=u8::MAX).find(is_free).unwrap_or(0);
            if !name.is_empty() {
                name.push_str(" copy");
            }
        }
        Some(Self {
            title: title(id, path).to_lowercase(),
            uses: survey.map(|it| changes::uses(&it, id)).unwrap_or_default(),
            takes_partner: task == Task::Move
                || (task == Task::Duplicate && id.kind == Kind::Logic),
            shown: shown.path().map(Into::into),
            id,
            task,
            number,
            name,
            partner,
        })
    }

    fn ids(&self) -> Vec<ResourceId> {
        [self.id].into_iter().chain(self.partner.filter(|_| self.takes_partner)).collect()
    }

    fn losses(&self, ui: &mut Ui, project: &OpenProject) {
        let files: Vec<_> =
            self.ids().into_iter().flat_map(|id| changes::files(project, id)).collect();
        ui.label(format!(
            "This deletes {}. Undo works while the project is open.",
            files.join(", ")
        ));
        if !self.uses.is_empty() {
            let places = look::counted(self.uses.len(), "place");
            ui.colored_label(look::WARNING, format!("The logics use it in {places}:"));
        }
        for place in self.uses.iter().take(MOST_LISTED) {
            ui.weak(format!("{}:{}  {}", place.source.name(), place.line(), place.text()));
        }
    }
}

impl Form for ResourceForm {
    fn words(&self) -> (String, &'static str) {
        let (name, confirmation) = self.task.words();
        (format!("{name} {}", self.title), confirmation)
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, cx: &mut PageContext<'_>) -> bool {
        let mut is_entered = false;
        if self.task == Task::Delete {
            self.losses(ui, cx.project);
        } else {
            look::caption(ui, "Number");
            ui.add(DragValue::new(&mut self.number).speed(0.1)).accessible_name("Number");
            is_entered = look::first_entry(ui, "Name", &mut self.name, is_new);
        }
        if let Some(partner) = self.partner {
            ui.checkbox(
                &mut self.takes_partner,
                format!("Also {partner}, the other half of the room"),
            );
        }
        is_entered
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let (ids, project) = (self.ids(), &mut session.project);
        match self.task {
            Task::Move => changes::rename(project, &ids, self.number, &self.name)?,
            Task::Duplicate => {
                changes::duplicate(project, &ids, self.number, &self.name)?;
                session.requests.push(Request::ShowResource(self.id.kind.id(self.number)));
            }
            Task::Delete => {
                changes::delete(project, &ids)?;
                if self.shown.as_ref().is_some_and(|path| !project.has(path)) {
                    session.requests.push(Request::Show(Page::Map));
                }
            }
        }
        Ok(())
    }
}
