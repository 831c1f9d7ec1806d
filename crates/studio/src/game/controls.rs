//! Running, stepping either way, and where the game stands.

use daventry_debug::{Debugger, SourceLine, Step, Stop};
use daventry_engine::Outcome;
use daventry_formats::Var;
use eframe::egui::{ComboBox, Key, Modifiers, RichText, Ui};

use super::Live;
use crate::look::{self, Icon};
use crate::map::room_name;
use crate::page::{PageContext, Request};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Step(Step),
    Back,
    RunBack,
}

const MOTIONS: [(Motion, Icon, &str, Modifiers, Key); 5] = [
    (
        Motion::RunBack,
        Icon::REWIND,
        "Run back to a breakpoint (Shift+F5)",
        Modifiers::SHIFT,
        Key::F5,
    ),
    (Motion::Back, Icon::STEP_BACK, "Step back (Shift+F10)", Modifiers::SHIFT, Key::F10),
    (Motion::Step(Step::Out), Icon::STEP_OUT, "Step out (Shift+F11)", Modifiers::SHIFT, Key::F11),
    (Motion::Step(Step::Over), Icon::STEP_OVER, "Step over (F10)", Modifiers::NONE, Key::F10),
    (Motion::Step(Step::Into), Icon::STEP_INTO, "Step into (F11)", Modifiers::NONE, Key::F11),
];

/// A link to a line.
pub fn place_link(ui: &mut Ui, place: &SourceLine, cx: &mut PageContext<'_>) {
    if look::place_link(ui, &place.path, place.line) {
        cx.requests.push(Request::ShowLine(place.path.clone(), place.line));
    }
}

impl Live {
    pub(super) fn controls(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.buttons(ui, cx);
            ui.separator();
            self.rooms(ui, cx);
        });
        let Some(debugger) = &self.debugger else { return };
        let machine = debugger.machine();
        let hint = if self.has_keys(ui.ctx()) { "" } else { " Click the screen to play." };
        let (score, most) = (machine.var(Var::SCORE), machine.var(Var::MAX_SCORE));
        ui.label(match debugger.stop() {
            Some(fault @ Stop::Fault(_)) => {
                RichText::new(format!("The game cannot go on: {fault}.")).color(look::ERROR)
            }
            Some(Stop::Breakpoint) => {
                RichText::new("Stopped at a breakpoint.").color(look::WARNING)
            }
            Some(change @ Stop::Changed { .. }) => {
                RichText::new(format!("Stopped: {}.", debugger.describe(change)))
                    .color(look::WARNING)
            }
            Some(_) => RichText::new("Paused.").color(look::WARNING),
            None if *machine.outcome() == Outcome::Quit => RichText::new("The game has quit."),
            None => RichText::new(format!("Running, with {score} of {most} points.{hint}")).weak(),
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(look::WARNING, format!("That was not done: {refusal}."));
        }
        if debugger.stop().is_some() {
            call_stack(ui, debugger, cx);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let Some(debugger) = &mut self.debugger else { return };
        let is_stopped = debugger.stop().is_some();
        let pressed = |ui: &Ui, modifiers, key| {
            is_stopped && ui.input_mut(|it| it.consume_key(modifiers, key))
        };
        let by_key = MOTIONS.iter().find(|it| pressed(ui, it.3, it.4)).map(|it| it.0);
        let (icon, name) =
            if is_stopped { (Icon::PLAY, "Continue (F5)") } else { (Icon::PAUSE, "Pause") };
        let toggles = icon.button(ui, name, true) || pressed(ui, Modifiers::NONE, Key::F5);
        let clicked =
            MOTIONS.iter().filter(|it| it.1.button(ui, it.2, is_stopped)).last().map(|it| it.0);
        let restarts = Icon::RESTART.button(ui, "Restart the game", true);
        let goes_on = match clicked.or(by_key) {
            _ if restarts => {
                debugger.restart();
                true
            }
            _ if toggles => {
                if is_stopped {
                    debugger.resume()
                } else {
                    debugger.pause()
                }
                true
            }
            Some(Motion::Step(step)) => {
                debugger.step(step);
                debugger.tick(&mut self.warnings);
                true
            }
            Some(Motion::Back) => debugger.step_back(Step::Into),
            Some(Motion::RunBack) => debugger.run_back(),
            None => return,
        };
        self.refusal = (!goes_on).then(|| "there is nothing earlier to stop at".into());
        self.screen.wants_focus = true;
        self.show_stop(cx);
        ui.ctx().request_repaint();
    }

    fn rooms(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let Some(debugger) = &self.debugger else { return };
        let (current, game) = (debugger.machine().var(Var::ROOM), debugger.machine().game());
        let choices =
            ComboBox::from_id_salt("room").selected_text(room_name(current, cx)).height(400.0);
        let choices = choices.width(140.0).truncate().show_ui(ui, |ui| {
            let rooms = cx.game_index.rooms();
            let (known, others): (Vec<u8>, _) =
                game.listed(daventry_formats::Kind::Logic).partition(|it| rooms.contains_key(it));
            for number in known.into_iter().chain(others).filter(|&number| number != 0) {
                // Any logic can be entered, though the map does not take it for a room.
                let name = RichText::new(room_name(number, cx));
                let name = if rooms.contains_key(&number) { name } else { name.weak() };
                if ui.selectable_label(number == current, name).clicked() {
                    cx.requests.push(Request::GoToRoom(number));
                }
            }
        });
        choices.response.accessible_name("Go to a room").on_hover_text("Go to a room");
    }
}

fn call_stack(ui: &mut Ui, debugger: &Debugger, cx: &mut PageContext<'_>) {
    let calls = debugger.call_stack();
    let area = eframe::egui::ScrollArea::vertical().id_salt("calls").max_height(80.0);
    area.auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (depth, call) in calls.iter().enumerate() {
            ui.horizontal(|ui| {
                ui.weak(format!(
                    "{} logic {}",
                    if depth == 0 { "in" } else { "called by" },
                    call.logic
                ));
                call.place.iter().for_each(|place| place_link(ui, place, cx));
            });
        }
    });
}
