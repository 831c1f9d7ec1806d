//! The live game: the project's last good build, running beside the editors under a debugger.

mod controls;
mod keys;
mod screen;
mod scripts;
mod state;

use std::collections::BTreeSet;
use std::time::Duration;

use daventry_debug::{Debugger, Edit, Program};
use daventry_engine::{Observer, Outcome, Warning};
use daventry_host::Watcher;
use daventry_player::DEFAULT_SEED;
use daventry_workspace::{BuildError, Diagnostic, Workspace};
use eframe::egui::{Context, Ui};

use crate::page::{PageContext, Request, Ticker};
use crate::project::OpenProject;
use screen::GameView;
use scripts::Pace;
use state::State;

/// A game that warns of more than this has one fault many times over.
const MOST_WARNINGS: usize = 50;

/// What would have stopped Sierra's interpreter, each with its logic and offset.
#[derive(Default)]
struct Warnings(BTreeSet<(Option<(u8, u16)>, String)>);

impl Observer for Warnings {
    fn warn(&mut self, warning: Warning<'_>) {
        if self.0.len() < MOST_WARNINGS {
            self.0.insert((warning.place, warning.problem.to_string()));
        }
    }
}

#[derive(Default)]
pub struct Live {
    /// The game runs only while it can be seen.
    pub is_shown: bool,
    /// `None` until a build has worked.
    pub debugger: Option<Debugger>,
    watcher: Option<Watcher<Program>>,
    /// The files on disk do not build.
    pub has_error: bool,
    warnings: Warnings,
    /// Why the last change to the game's state was not made.
    refusal: Option<String>,
    ticker: Ticker,
    pace: Pace,
    screen: GameView,
    state: State,
}

impl Live {
    pub fn new(project: &mut OpenProject, context: &Context) -> Self {
        let mut live = Self::default();
        let Some(on_disk) = project.on_disk.clone() else {
            let mut unpacked = Workspace::new(project.files().clone(), &project.title);
            live.take(unpacked.build().and_then(|build| Program::load(&build)));
            return live;
        };
        let context = context.clone();
        match Watcher::waking(on_disk, Program::load, move || context.request_repaint()) {
            Ok(watcher) => {
                // The editors begin with what the first build says of rooms and horizons.
                watcher
                    .wait(Duration::from_secs(10))
                    .into_iter()
                    .for_each(|built| live.take(built));
                live.watcher = Some(watcher);
            }
            Err(error) => project.notify(format!("The game cannot be built as you work: {error}")),
        }
        project.refresh();
        project.convert(live.program());
        live
    }

    /// Takes up what has changed on disk.
    pub fn follow(&mut self, project: &mut OpenProject) {
        let Some(watcher) = &self.watcher else { return };
        let (built, paths) = (watcher.poll(), watcher.changed_paths());
        let has_news = built.is_some();
        if has_news || !paths.is_empty() {
            project.reread(&paths);
        }
        built.into_iter().for_each(|built| self.take(built));
        if has_news {
            project.convert(self.program());
        }
    }

    fn take(&mut self, built: Result<Program, BuildError>) {
        self.has_error = built.is_err();
        let Ok(build) = built else { return };
        self.warnings.0.clear();
        match &mut self.debugger {
            Some(debugger) => debugger.reload(build),
            None => self.debugger = Some(Debugger::new(build, DEFAULT_SEED)),
        }
    }

    pub fn program(&self) -> Option<&Program> {
        self.debugger.as_ref().map(Debugger::program)
    }

    /// What the game has done that Sierra's interpreter would not have gone on from.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.warnings.0.iter().map(|(address, message)| Diagnostic {
            place: address.and_then(|(logic, offset)| self.program()?.place(logic, offset)),
            ..Diagnostic::warning(format!("in play: {message}"))
        })
    }

    fn is_running(&self) -> bool {
        let runs =
            |it: &Debugger| it.stop().is_none() && *it.machine().outcome() == Outcome::Running;
        self.is_shown && self.debugger.as_ref().is_some_and(runs)
    }

    /// Whether keys go to the game and not to the studio.
    pub fn has_keys(&self, context: &Context) -> bool {
        self.is_running() && GameView::has_focus(context)
    }

    /// The game has its own use for the key, and so has the debugger once the game is stopped.
    pub fn takes_f5(&self, context: &Context) -> bool {
        self.has_keys(context) || (self.is_shown && !self.is_running())
    }

    pub fn show(&mut self) {
        (self.is_shown, self.screen.wants_focus) = (true, true);
    }

    pub fn go_to_room(&mut self, room: u8) {
        self.show();
        self.edit(Edit::Room(room));
    }

    fn edit(&mut self, edit: Edit) {
        self.refusal =
            self.debugger.as_mut().and_then(|it| it.edit(edit).err()).map(|it| it.to_string());
    }

    /// Plays the time since the last frame. `is_heard` is false while something else has the speaker.
    pub fn advance(&mut self, context: &Context, is_heard: bool, cx: &mut PageContext<'_>) {
        if !self.is_running() {
            self.ticker = Ticker::default();
            return;
        }
        let Some(debugger) = &mut self.debugger else { return };
        for _ in 0..self.ticker.ticks(context) {
            let ticks = self.pace.ticks(debugger);
            (0..ticks).for_each(|_| debugger.tick(&mut self.warnings));
            if is_heard {
                cx.speaker.tick(
                    debugger.machine().chord().filter(|_| debugger.stop().is_none() && ticks == 1),
                );
            }
        }
        let wait = if debugger.machine().sound().is_some() { 16 } else { 40 };
        context.request_repaint_after(Duration::from_millis(wait));
        self.show_stop(cx);
    }

    /// Turns to the line at which the game stands.
    fn show_stop(&self, cx: &mut PageContext<'_>) {
        let stopped = self.debugger.as_ref().filter(|debugger| debugger.stop().is_some());
        let place = stopped.and_then(|it| it.call_stack().into_iter().next()?.place);
        cx.requests.extend(place.map(|place| Request::ShowLine(place.path, place.line)));
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let (is_running, has_error) = (self.is_running(), self.has_error);
        let Some(debugger) = &mut self.debugger else {
            ui.weak("The game starts here once the project builds.");
            return;
        };
        self.screen.ui(ui, debugger, is_running);
        if has_error {
            ui.colored_label(crate::look::ERROR, "This is the last build that worked.");
        } else if cx.project.unsaved().next().is_some() {
            ui.weak("Your edits reach the game when you save.");
        }
        self.script_bar(ui, cx);
        self.controls(ui, cx);
        ui.separator();
        self.state(ui, cx);
    }
}
