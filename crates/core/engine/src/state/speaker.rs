//! Sounds as the game knows them: things that last some ticks and then set a flag.

use daventry_formats::sound::SILENT;
use daventry_formats::{Flag, Var};
use serde::{Deserialize, Serialize};

use super::Memory;

/// The IIgs turns a sound down in this many steps.
const FADE_STEPS: u32 = 16;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Speaker {
    pub(crate) playing: Option<Playing>,
    pub(crate) scale: VolumeScale,
    /// v23 at the last tick.
    pub(crate) level: u8,
    /// The player wants the game to stand still during a sound, if its own machine did.
    #[serde(rename = "waited for", default, skip_serializing_if = "crate::save::is_default")]
    pub(crate) is_waited_for: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Playing {
    pub(crate) sound: u8,
    #[serde(rename = "flag")]
    pub(crate) done: Flag,
    pub(crate) elapsed: u32,
    pub(crate) length: u32,
}

/// Which way round the game takes v23.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum VolumeScale {
    #[default]
    Unknown,
    /// 15 is silent, as Sierra had it.
    Attenuation,
    /// 15 is loudest, as the common fan template believes. A PC's speaker ignored it either way.
    Loudness,
}

impl Speaker {
    pub(crate) fn stop(&mut self, memory: &mut Memory) {
        if let Some(playing) = self.playing.take() {
            memory[playing.done] = true;
        }
    }

    /// `pace` is the ticks that each step down takes.
    pub(crate) fn fade(&mut self, pace: u8) {
        if let Some(playing) = &mut self.playing {
            let end = playing.elapsed.saturating_add(FADE_STEPS * u32::from(pace));
            playing.length = playing.length.min(end);
        }
    }

    pub(crate) fn tick(&mut self, memory: &mut Memory) {
        let level = memory[Var::ATTENUATION];
        self.scale = match (self.scale, level) {
            // Nobody means to silence a game before its first sound.
            (VolumeScale::Unknown, SILENT..) => VolumeScale::Loudness,
            (VolumeScale::Unknown, 0) if self.playing.is_none() => VolumeScale::Unknown,
            (VolumeScale::Unknown, _) => VolumeScale::Attenuation,
            // A player turns it down by steps. A leap is an author undoing the template's 15.
            (VolumeScale::Loudness, 0) if self.level >= SILENT => VolumeScale::Attenuation,
            (scale, _) => scale,
        };
        self.level = level;
        match &mut self.playing {
            Some(playing) if memory[Flag::SOUND_ON] && playing.elapsed < playing.length => {
                playing.elapsed += 1
            }
            _ => self.stop(memory),
        }
    }

    pub(crate) fn attenuation(&self, memory: &Memory) -> u8 {
        let level = memory[Var::ATTENUATION].min(SILENT);
        if self.scale == VolumeScale::Loudness { SILENT - level } else { level }
    }
}
