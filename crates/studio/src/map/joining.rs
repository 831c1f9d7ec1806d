//! The question that follows a drag from one room to another.

use daventry_analysis::Edge;
use daventry_ide::Change;
use eframe::egui::Ui;

use super::exits::{Way, exit, exits_by, side_name};
use crate::app::{Form, Session};
use crate::look;
use crate::page::{PageContext, Request};
use crate::project::Addition;
use crate::stage::Survey;

pub struct Joining {
    survey: Survey,
    from: u8,
    /// `None` for a room that is to be made.
    to: Option<u8>,
    name: String,
    way: Way,
    goes_back: bool,
}

impl Joining {
    /// The edge that the drag went towards is offered, or a door if that would replace an exit.
    pub fn new(survey: Survey, from: u8, to: Option<u8>, towards: Edge) -> Self {
        let mut joining = Self {
            survey,
            from,
            to,
            name: String::new(),
            way: Way::Edge(towards),
            goes_back: true,
        };
        if !joining.replacements().is_empty() {
            joining.way = Way::Door;
        }
        joining
    }

    /// A warning for each exit that would be lost.
    fn replacements(&self) -> Vec<String> {
        let back =
            self.to.filter(|_| self.goes_back).map(|to| (to, Some(self.from), self.way.back()));
        let replaced = |(from, to, way)| {
            let Way::Edge(edge) = way else { return None };
            let old = exits_by(&self.survey, from, edge).find(|it| Some(it.to) != to)?.to;
            Some(format!(
                "This replaces the exit from room {from}'s {} edge to room {old}.",
                side_name(edge)
            ))
        };
        [(self.from, self.to, self.way)].into_iter().chain(back).filter_map(replaced).collect()
    }
}

impl Form for Joining {
    fn words(&self) -> (String, &'static str) {
        let to = self.to.map_or("a new room".into(), |to| format!("room {to}"));
        (format!("From room {} to {to}", self.from), "Make the exit")
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, _: &mut PageContext<'_>) -> bool {
        let is_entered = self.to.is_none() && look::first_entry(ui, "Name", &mut self.name, is_new);
        look::caption(ui, "Ego leaves by");
        ui.horizontal(|ui| {
            for edge in Edge::ALL {
                ui.selectable_value(
                    &mut self.way,
                    Way::Edge(edge),
                    format!("The {} edge", side_name(edge)),
                );
            }
            ui.selectable_value(&mut self.way, Way::Door, "A door");
        });
        ui.checkbox(&mut self.goes_back, "And can come back");
        for warning in self.replacements() {
            ui.colored_label(look::WARNING, warning);
        }
        is_entered
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let (from, project) = (self.from, &mut session.project);
        let to = self.to.unwrap_or_else(|| project.free_number(Addition::Room));
        if self.to.is_none() {
            project.add(Addition::Room, to, &self.name)?;
            self.to = Some(to);
        }
        self.survey = Survey::of(project)?;
        let mut edits = exit(&self.survey, from, to, self.way)?;
        if self.goes_back {
            edits.extend(exit(&self.survey, to, from, self.way.back())?);
        }
        project.apply(&format!("Join room {from} to room {to}"), Change::from(edits))?;
        let picture = self.survey.map().get(&from).and_then(|room| room.pictures.first());
        if let Some(&picture) = picture.filter(|_| self.way == Way::Door) {
            session.requests.push(Request::Stage { room: from, picture });
        }
        Ok(())
    }
}
