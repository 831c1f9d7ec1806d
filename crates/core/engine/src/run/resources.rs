//! Loading, using and discarding resources. All are at hand anyway, but the original notes which are loaded.

use daventry_formats::tune::Tune;
use daventry_formats::{Flag, Kind, ResourceId};

use super::Run;
use crate::state::{Load, Playing, Purpose};

/// About what Sierra's interpreter had for resources.
const HEAP_SIZE: usize = 57_000;

impl<'a> Run<'a> {
    /// A resource that is absent only stops the game once it is used.
    pub(super) fn load(&mut self, id: ResourceId) {
        if !self.state.scripts.is_loaded(id) {
            self.optional(self.game.record(id));
            let recorded = !self.state.memory[Flag::SCRIPT_PAUSED];
            self.state.scripts.loads.push(Load { id, recorded });
            self.redraw_for_memory();
        }
    }

    pub(super) fn discard(&mut self, id: ResourceId) {
        if !self.state.scripts.is_loaded(id) {
            self.warn(format_args!("{id} is discarded without being loaded"));
        }
        self.state.scripts.discard(id);
        self.redraw_for_memory();
    }

    pub(super) fn expect_loaded(&mut self, id: ResourceId) {
        if !self.state.scripts.is_loaded(id) {
            self.warn(format_args!("{id} is used without being loaded"));
            self.load(id);
        }
    }

    /// A sound that is absent or damaged is over at once.
    pub(super) fn play_sound(&mut self, number: u8, done: Flag) {
        self.stop_sound();
        self.state.memory[done] = false;
        self.expect_loaded(Kind::Sound.id(number));
        let length = self.optional(self.game.sound(number)).map_or(0, |sound| sound.ticks());
        let length = self.game.tune(number).map_or(length, Tune::ticks_if_left);
        self.state.speaker.playing = Some(Playing { sound: number, done, elapsed: 0, length });
    }

    /// A message of the running logic, as written. One that is absent is empty.
    pub(super) fn message(&mut self, number: u8) -> &'a [u8] {
        self.find_message(number).unwrap_or_default()
    }

    pub(super) fn find_message(&mut self, number: u8) -> Option<&'a [u8]> {
        let text = self.prepared.message(self.state.scripts.running_logic(), number);
        if text.is_none() {
            self.warn(format_args!("there is no message {number}"));
        }
        text
    }

    pub(super) fn show_memory(&mut self) {
        let loads = &self.state.scripts.loads;
        let size = |id| self.game.record(id).map_or(0, |record| record.data.len());
        let lasting = size(Kind::Logic.id(0));
        let used = lasting + loads.iter().map(|load| size(load.id)).sum::<usize>();
        let recorded = loads.iter().filter(|load| load.recorded).count();
        let report = format!(
            "heapsize: {HEAP_SIZE}\nnow: {used}\nrm.0, etc.: {lasting}\nscript: {recorded}"
        );
        self.announce(report.as_bytes(), Purpose::Read);
    }
}
