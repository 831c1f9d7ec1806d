//! Replaying a script in the debugger, and recording what is played in it.

use super::Debugger;
use crate::replay::Cue;
use crate::{Recording, Replay, swap};

impl Debugger {
    /// Starts the game afresh in the replay's build, with the replay's inputs in place of the player's.
    /// Breakpoints and watches hold, and the player goes on from its end.
    pub fn start_replay(&mut self, replay: Replay) {
        self.reload(replay.program.clone());
        self.restart_from(replay.seed);
        self.replay = Some(replay);
    }

    /// `None` once it is over.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// The player goes on from here.
    pub fn stop_replay(&mut self) {
        self.replay = None;
    }

    pub fn skip_replay(&mut self) {
        let Some(replay) = self.replay.take() else { return };
        self.restart();
        self.machine = swap(&replay.machine, &self.program);
        self.machine.set_followed(true);
    }

    /// Gives the machine what comes before its next tick.
    pub(super) fn give_inputs(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.note_tick(&self.inputs);
        }
        let Some(replay) = &mut self.replay else {
            return self.inputs.drain(..).for_each(|input| self.machine.input(input));
        };
        self.inputs.clear();
        while let Some((_, cue)) = replay.cues.pop_front_if(|(tick, _)| *tick == replay.played) {
            match cue {
                Cue::Input(input) => self.machine.input(input),
                Cue::Jump(machine) => {
                    self.machine = swap(&machine, &self.program);
                    self.machine.set_followed(true);
                }
            }
        }
        if replay.ticks_left() == 0 {
            self.replay = None;
        } else {
            replay.played += 1;
        }
    }

    /// Starts the game afresh, and keeps all that is played from there.
    pub fn start_recording(&mut self) {
        self.restart();
        self.recording = Some(Recording::new(self.program.clone(), self.seed));
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub fn take_recording(&mut self) -> Option<Recording> {
        self.recording.take()
    }

    /// What follows no longer comes of the inputs alone.
    pub(super) fn end_recording(&mut self) {
        self.recording.iter_mut().for_each(|recording| recording.has_ended = true);
    }
}
