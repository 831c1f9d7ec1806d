//! What a running game sounds like.

use daventry_audio::{Chord, Cue};
use daventry_formats::sound::SILENT;

use crate::Machine;

/// A sound that is cut short is heard to fade at this many ticks a step.
const TICKS_PER_HEARD_STEP: u32 = 4;

impl Machine {
    /// What should be heard during this tick.
    pub fn sound(&self) -> Option<Cue<'_>> {
        let (game, speaker) = (self.game(), self.state.speaker);
        let playing = speaker.playing?;
        let attenuation =
            if game.profile.has_attenuation { speaker.attenuation(&self.state.memory) } else { 0 };
        let (sound, tick) = (game.sound(playing.sound).ok()?, playing.elapsed.checked_sub(1)?);
        Some(Cue { sound, tick, attenuation, envelope: game.profile.envelope })
    }

    /// The same, but with other machines' sounds as they are.
    pub fn chord(&self) -> Option<Chord> {
        let (cue, playing) = (self.sound()?, self.state.speaker.playing?);
        let Some(tune) = self.game().tune(playing.sound) else { return Some(cue.chord()) };
        let steps_left = playing.length.saturating_sub(cue.tick) / TICKS_PER_HEARD_STEP;
        let is_fading = playing.length < tune.ticks_if_left();
        let fade = if is_fading { u32::from(SILENT).saturating_sub(steps_left) as u8 } else { 0 };
        Some(Chord::of_tune(tune, cue.tick, cue.attenuation + fade))
    }
}
