//! Doing what the pages and the menus ask for.

use daventry_formats::Kind;
use daventry_logic::Place;

use super::chooser::{Chooser, Wanted};
use super::dialogs::Question;
use super::dock::Tab;
use super::pages::{Editor, is_code};
use super::rename::Rename;
use super::session::Session;
use super::tools::SaveRecording;
use crate::code::{Code, Focus};
use crate::map::Joining;
use crate::page::{Page, Request};
use crate::resources::ResourceForm;
use crate::stage::{Stage, Survey};

/// How many pages Back goes through.
const LONGEST_TRAIL: usize = 50;

impl Session {
    pub(super) fn carry_out(&mut self, request: Request) -> Option<Question> {
        self.context.request_repaint();
        match request {
            Request::Show(page) => self.turn_to(page),
            Request::ShowResource(id) => {
                self.turn_to(Page::File(self.project.resources.get(&id)?.clone()))
            }
            Request::ShowPlace(place) => self.show_place(&place, Focus::Take),
            Request::MarkPlace(place) => self.show_place(&place, Focus::Leave),
            Request::ShowLine(path, line) => {
                // The game's lines are those of the text that it runs.
                let built = self.live.program().and_then(|it| it.build().source(&path));
                let source = built.unwrap_or_else(|| self.project.source(&path));
                self.show_place(
                    &Place { span: source.line(line).unwrap_or_default(), source },
                    Focus::Leave,
                );
            }
            Request::ShowCode(logic, offset) => {
                let place = self.live.program()?.place(logic, offset);
                return self.carry_out(
                    place.map_or(Request::ShowResource(Kind::Logic.id(logic)), Request::ShowPlace),
                );
            }
            Request::Back => {
                let (page, place) = self.trail.pop()?;
                self.page = page;
                place.iter().for_each(|place| self.reveal(place, Focus::Take));
            }
            Request::ShowUses(mut uses) => {
                uses.sort_by_key(|it| it.usage);
                self.dock.uses = uses;
                self.dock.open(Tab::Uses);
            }
            Request::Find { in_one_file } => {
                let selected = self.code().map(Code::place);
                self.dock.search.open(
                    selected.as_ref().map_or("", Place::text),
                    in_one_file && selected.is_some(),
                );
                self.dock.open(Tab::Search);
            }
            Request::Rename(target) => {
                return Some(Question::form(Rename::new(target, &mut self.project)));
            }
            Request::Replay(script) => self.replay(script),
            Request::KeepRecording => {
                return Some(Question::form(SaveRecording::new(
                    self.live.debugger.as_ref()?.recording()?.clone(),
                    &self.context,
                )));
            }
            Request::Use(tool) => return self.use_tool(tool),
            Request::OpenOutside(path) => {
                self.outside.open(&self.project.origin, &path, &self.context)
            }
            Request::GoToRoom(room) => self.live.go_to_room(room),
            Request::Add(addition) => {
                let number = self.project.free_number(addition);
                return Some(Question::Add { addition, number, name: String::new() });
            }
            Request::ChangeResource(id, task) => {
                return ResourceForm::new(id, task, &self.page, &mut self.project)
                    .map(Question::form);
            }
            Request::Join { from, to, towards } => match Survey::of(&mut self.project) {
                Ok(survey) => return Some(Question::form(Joining::new(survey, from, to, towards))),
                Err(error) => self
                    .project
                    .notify(format!("An exit can be made once the game builds: {error}")),
            },
            Request::Stage { room, picture } => {
                Stage::ask_for(&self.context, room, picture);
                return self.carry_out(Request::ShowResource(Kind::Picture.id(picture)));
            }
            Request::ChooseTracing => {
                let near = self.project.origin.ancestors().find(|it| it.is_dir())?;
                return Some(Question::Trace(Chooser::new(Wanted::Files(&["png"]), near)));
            }
        }
        None
    }

    /// The file that the project was opened by, if it is one that is edited.
    pub(super) fn start_at(&mut self, path: String) {
        if is_code(&path) && self.project.files().contains_key(&path) {
            self.show_place(&Place { source: self.project.source(&path), span: 0..0 }, Focus::Take);
        } else if self.project.id_of(&path).is_some() {
            self.page = Page::File(path);
        }
    }

    fn turn_to(&mut self, page: Page) {
        if page != self.page {
            self.leave();
            self.page = page;
            self.code_mut().into_iter().for_each(Code::take_focus);
        }
    }

    fn leave(&mut self) {
        if self.trail.len() == LONGEST_TRAIL {
            self.trail.remove(0);
        }
        self.trail.push((self.page.clone(), self.code().map(Code::place)));
    }

    /// A file that has an editor of its own is shown as text, unless the whole of it is meant.
    fn show_place(&mut self, place: &Place, focus: Focus) {
        let path = place.source.name().to_owned();
        let is_whole = place.source.text().is_empty();
        let page = if is_whole || is_code(&path) { Page::File(path) } else { Page::Text(path) };
        if page != self.page || focus == Focus::Take {
            self.leave();
        }
        self.page = page;
        if !is_whole {
            self.reveal(place, focus);
        }
    }

    fn reveal(&mut self, place: &Place, focus: Focus) {
        let editor = self.editors.entry(self.page.clone());
        if let Editor::Code(code) =
            editor.or_insert_with(|| Editor::code(place.source.name(), &mut self.project))
        {
            code.reveal(place, focus, &mut self.project);
        }
    }
}
