//! A script that is being replayed, and play that is being recorded.

use daventry_debug::{Debugger, Recording, Replay};
use daventry_engine::TICKS_PER_SECOND;
use eframe::egui::{ProgressBar, Ui};

use super::Live;
use crate::look;
use crate::page::{PageContext, Request};

/// The end of a replay is what it is for, so this much of it goes at the game's own pace.
const SLOW_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// All before that takes no longer than this.
const FAST_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A script closes a window at once, and a person wants to read it.
const READING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

/// Decides how many of the game's ticks each of the clock's is.
#[derive(Default)]
pub struct Pace {
    read: u32,
}

impl Pace {
    pub fn ticks(&mut self, debugger: &Debugger) -> u32 {
        let Some(replay) = debugger.replay() else { return 1 };
        if replay.ticks_left() > SLOW_TICKS {
            return (replay.length() / FAST_TICKS).max(2).min(replay.ticks_left() - SLOW_TICKS);
        }
        self.read = if debugger.machine().shows_message() { self.read + 1 } else { 0 };
        u32::from(!(1..=READING_TICKS).contains(&self.read))
    }
}

impl Live {
    pub fn replay(&mut self, replay: Replay) {
        self.show();
        self.warnings.0.clear();
        self.debugger.iter_mut().zip([replay]).for_each(|(debugger, it)| debugger.start_replay(it));
    }

    pub fn record(&mut self) -> Result<(), String> {
        self.debugger.as_mut().ok_or("the game does not build")?.start_recording();
        self.show();
        Ok(())
    }

    pub(super) fn script_bar(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let Some(debugger) = &mut self.debugger else { return };
        if let Some(replay) = debugger.replay() {
            let share = 1.0 - replay.ticks_left() as f32 / replay.length().max(1) as f32;
            ui.horizontal(|ui| {
                if ui.button("Skip to the end").clicked() {
                    debugger.skip_replay();
                }
                if ui.button("Take over").clicked() {
                    debugger.stop_replay();
                    self.screen.wants_focus = true;
                }
                ui.add(ProgressBar::new(share).text("Replaying"));
            });
        }
        if let Some(has_ended) = debugger.recording().map(Recording::has_ended) {
            ui.horizontal_wrapped(|ui| {
                cx.requests.extend(
                    ui.button("Keep as a test…").clicked().then_some(Request::KeepRecording),
                );
                if ui.button("Discard").clicked() {
                    debugger.take_recording();
                }
                ui.colored_label(
                    look::ERROR,
                    if has_ended { "Recorded, until the game was changed" } else { "Recording" },
                );
            });
        }
    }
}
