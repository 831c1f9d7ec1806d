//! A history as a script.

use daventry_drive::{ScriptWriter, Step};
use daventry_engine::{Input, Machine, Observer};

use super::History;
use crate::Player;

/// Hears of the last new room.
struct Entered(Option<u8>);

impl Observer for Entered {
    fn room(&mut self, number: u8) {
        self.0 = Some(number);
    }
}

impl History {
    /// The script is played while it is written, as `run` would play it. Where that parts from what
    /// happened, because of a save that only this player had or of other rules,
    /// the save goes into the script.
    pub(crate) fn to_script(&self, save: impl Fn(&Machine) -> Vec<u8>) -> String {
        let (start, first) = &self.trail.machine_before(0);
        let is_new =
            |&seed: &u32| Machine::new(first.prepared().clone(), seed).save() == first.save();
        let seed = self.seed.filter(is_new);
        let title = format!("A recording of {}.", first.game().title);
        let mut script = ScriptWriter::new(&title, Some(first.game().profile.name), seed);
        if seed.is_none() {
            script.step(&Step::Load(save(first).into()));
        }
        if first.waits_for_sounds() {
            script.inputs(&[Input::WaitForSounds(true)]);
        }
        let mut replay = Player::around(first.clone());
        for tick in *start..self.now + u32::from(self.is_live) {
            let inputs: Vec<_> =
                self.inputs(tick..tick + 1).iter().map(|&(_, input)| input).collect();
            script.inputs(&inputs);
            if tick == self.now {
                break;
            }
            inputs.into_iter().for_each(|input| replay.input(input));
            let mut entered = Entered(None);
            replay.tick(&mut entered);
            script.step(&Step::Wait(1));
            if let Some(room) = entered.0 {
                script.comment(&format!("Room {room}"));
            }
            let seam = self.trail.exactly_at(tick + 1);
            if let Some(machine) = seam.filter(|seam| seam.save() != replay.machine().save()) {
                script.step(&Step::Load(save(&machine).into()));
                replay = Player::around(machine);
            }
        }
        script.finish()
    }
}
