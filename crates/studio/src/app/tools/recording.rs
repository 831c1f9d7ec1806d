//! The dialog that makes a test of what has been recorded.

use daventry_debug::Recording;
use daventry_testing::FOLDER;
use eframe::egui::{Context, RichText, ScrollArea, Ui};

use super::explain;
use super::job::Job;
use crate::app::dialogs::{Form, folder_name};
use crate::app::session::Session;
use crate::look;
use crate::page::{Page, PageContext, Request};
use crate::project::Changes;

const TITLE: &str = "Recorded in the studio.";

pub struct SaveRecording {
    name: String,
    job: Job<String>,
    script: Option<Result<String, String>>,
}

impl SaveRecording {
    pub fn new(recording: Recording, context: &Context) -> Self {
        Self {
            name: String::new(),
            job: Job::start(context, move |_| Ok(recording.script(TITLE))),
            script: None,
        }
    }
}

impl Form for SaveRecording {
    fn words(&self) -> (String, &'static str) {
        ("Keep this play as a test".into(), "Keep")
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, _: &mut PageContext<'_>) -> bool {
        if self.script.is_none() {
            self.script = self.job.poll().map(|result| result.map_err(|error| explain(&error)));
        }
        let is_entered = look::first_entry(ui, "Name of the test", &mut self.name, is_new);
        ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| {
            match &self.script {
                None => ui.weak("Writing the script…"),
                Some(Ok(script)) => ui.label(RichText::new(script).monospace()),
                Some(Err(problem)) => ui.colored_label(look::ERROR, problem),
            }
        });
        is_entered
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let script = self.script.clone().ok_or("The script is not written yet.")??;
        let path =
            format!("{FOLDER}/{}.play", folder_name(&self.name).ok_or("A test needs a name.")?);
        session.project.apply("Record a test", Changes::default().create(&path, script.into()))?;
        session.live.debugger.iter_mut().for_each(|debugger| _ = debugger.take_recording());
        session.requests.push(Request::Show(Page::File(path)));
        Ok(())
    }
}
