//! Sound output. The game sends a chord each tick, and the device's thread makes the samples, so a
//! late tick holds a note a little longer instead of leaving a gap.

#[cfg_attr(target_os = "linux", path = "miniaudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

use daventry_audio::{Chord, Device, SoundFont, Synth, TICKS_PER_SECOND};

/// How far the game may run ahead of the device, in ticks.
const QUEUE_LENGTH: usize = 12;
/// Each sound starts this many ticks late, since a device takes its samples in bursts.
const HEAD_START: usize = 2;
/// A device that starts takes this many more at once, to fill its buffer.
const FIRST_BURST: usize = 5;
/// After this many ticks with no word from the game, the sound stops.
const LONGEST_HOLD: u32 = 6;
/// After this many ticks without a sound the device is stopped: it costs more CPU than the game.
const REST_AFTER: u32 = 3 * TICKS_PER_SECOND;

/// These have a queue of their own, as they must not be lost when that of the chords is full.
#[derive(Clone)]
enum Setting {
    Device(Device, Option<SoundFont>),
    Volume(u8),
}

/// The computer's sound output.
pub struct Speaker {
    chords: SyncSender<Chord>,
    settings: Sender<Setting>,
    /// Ticks since the last sound.
    quiet_for: u32,
    device: device::Device,
    /// The last of each kind, for a device that takes the place of a lost one.
    chosen: [Option<Setting>; 2],
    /// Ticks until a lost device is looked for again.
    retry_in: u32,
}

impl Speaker {
    /// `None` if no device can be opened.
    pub fn open() -> Option<Self> {
        let (chords, receiver) = sync_channel(QUEUE_LENGTH);
        let (settings, changes) = channel();
        let device = device::open(|sample_rate| Feed::new(receiver, changes, sample_rate))?;
        Some(Self {
            chords,
            settings,
            quiet_for: REST_AFTER + 1,
            device,
            chosen: [None, None],
            retry_in: 0,
        })
    }

    pub fn set_device(&mut self, device: Device, font: Option<SoundFont>) {
        self.choose(Setting::Device(device, font));
    }

    pub fn set_volume(&mut self, percent: u8) {
        self.choose(Setting::Volume(percent));
    }

    fn choose(&mut self, setting: Setting) {
        self.chosen[usize::from(matches!(setting, Setting::Volume(_)))] = Some(setting.clone());
        // It only fails if the device has gone away.
        let _ = self.settings.send(setting);
    }

    /// Goes over to the system's output as it is now. While there is none, the game plays silently.
    fn reopen(&mut self) {
        self.retry_in = TICKS_PER_SECOND;
        if let Some(mut speaker) = Self::open() {
            self.chosen.iter().flatten().for_each(|setting| speaker.choose(setting.clone()));
            *self = Self { retry_in: self.retry_in, ..speaker };
        }
    }

    /// Takes what plays at each tick, or `None` between sounds.
    pub fn tick(&mut self, chord: Option<Chord>) {
        self.retry_in = self.retry_in.saturating_sub(1);
        if chord.is_some() && self.retry_in == 0 && device::is_lost(&self.device) {
            self.reopen();
        }
        let was_running = self.quiet_for <= REST_AFTER;
        let silences = match (self.quiet_for, chord) {
            (_, Some(_)) if !was_running => HEAD_START + FIRST_BURST,
            (1.., Some(_)) => HEAD_START,
            (0, None) => 1,
            _ => 0,
        };
        for chord in std::iter::repeat_n(Chord::default(), silences).chain(chord) {
            // A device that has fallen behind loses the tick, and so catches up.
            let _ = self.chords.try_send(chord);
        }
        self.quiet_for = if chord.is_some() { 0 } else { self.quiet_for.saturating_add(1) };
        if was_running != (self.quiet_for <= REST_AFTER) {
            device::set_running(&mut self.device, !was_running);
        }
    }
}

/// The device's side of the queue.
struct Feed {
    chords: Receiver<Chord>,
    settings: Receiver<Setting>,
    synth: Synth,
    chord: Chord,
    held_for: u32,
    samples: Vec<f32>,
    played: usize,
}

impl Feed {
    fn new(chords: Receiver<Chord>, settings: Receiver<Setting>, sample_rate: u32) -> Self {
        let (synth, chord) = (Synth::new(sample_rate), Chord::default());
        Self { chords, settings, synth, chord, held_for: 0, samples: Vec::new(), played: 0 }
    }

    fn fill(&mut self, output: &mut [f32], channels: usize) {
        for frame in output.chunks_mut(channels) {
            while self.played == self.samples.len() {
                self.next_tick();
            }
            frame.fill(self.samples[self.played]);
            self.played += 1;
        }
    }

    fn next_tick(&mut self) {
        for setting in self.settings.try_iter() {
            match setting {
                Setting::Device(device, font) => self.synth.set_device(device, font),
                Setting::Volume(percent) => self.synth.set_volume(percent),
            }
        }
        match self.chords.try_recv() {
            Ok(chord) => (self.chord, self.held_for) = (chord, 0),
            Err(_) if self.held_for < LONGEST_HOLD => self.held_for += 1,
            Err(_) => self.chord = Chord::default(),
        }
        self.samples.clear();
        self.played = 0;
        self.synth.tick(self.chord, &mut self.samples);
    }
}

#[cfg(test)]
mod tests {
    use daventry_audio::{Cue, render};
    use daventry_formats::sound::{Note, Sound};
    use daventry_loader::Envelope;

    use super::*;

    #[test]
    fn a_stalled_game_holds_its_note_and_then_falls_silent() {
        let mut sound = Sound::default();
        sound.voices[0].push(Note { duration: 60, divisor: 254, attenuation: 0 });
        let (chords, receiver) = sync_channel(1);
        let cue = Cue { sound: &sound, tick: 0, attenuation: 0, envelope: Envelope::Flat };
        chords.send(cue.chord()).unwrap();
        let mut feed = Feed::new(receiver, channel().1, 48_000);
        let mut stereo = vec![1.0; 2 * 800 * 9];
        stereo.chunks_mut(2 * 441).for_each(|burst| feed.fill(burst, 2));

        let mut expected = render(&sound, Envelope::Flat, 48_000, 1 + LONGEST_HOLD);
        expected.resize(800 * 9, 0.0);
        assert!(stereo.into_iter().eq(expected.into_iter().flat_map(|sample| [sample; 2])));
    }
}
