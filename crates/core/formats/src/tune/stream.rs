//! The IIgs's music: MIDI events, each after a byte that counts the ticks before it.

use super::{LOUDEST, MOST_VOICES, PITCH_STEPS, Tone, Tune, iigs_volume};

/// In place of a delay: 255 ticks, with another delay to come.
const LONG_DELAY: u8 = 0xF8;
pub(super) const END: u8 = 0xFC;

#[derive(Clone, Copy)]
struct Channel {
    program: u8,
    volume: u8,
}

struct Player {
    now: u32,
    channels: [Channel; 16],
    voices: [Vec<Tone>; MOST_VOICES],
    /// The channel and key of the tone that each voice holds.
    held: [Option<(usize, u8)>; MOST_VOICES],
}

/// A stream that stops short ends there.
pub(super) fn decode(stream: &[u8]) -> Tune {
    let mut player = Player {
        now: 0,
        channels: [Channel { program: 0, volume: LOUDEST }; 16],
        voices: Default::default(),
        held: Default::default(),
    };
    player.play(stream);
    (0..MOST_VOICES).for_each(|voice| player.release(voice));
    let voices = player.voices.into_iter().filter(|tones| !tones.is_empty()).collect();
    Tune { voices, sample: None, ticks: player.now }
}

impl Player {
    fn play(&mut self, stream: &[u8]) -> Option<()> {
        let (mut bytes, mut status) = (stream.iter().copied().peekable(), 0);
        loop {
            while bytes.next_if_eq(&LONG_DELAY).is_some() {
                self.now += 255;
            }
            self.now += u32::from(bytes.next()?);
            status = bytes.next_if(|&byte| byte >= 0x80).unwrap_or(status);
            let channel = usize::from(status & 15);
            let mut data = || Some(bytes.next()? & 0x7F);
            match status >> 4 {
                0x8 | 0x9 => match (data()?, data()?) {
                    (key, 1..) if status >> 4 == 0x9 => self.strike(channel, key),
                    (key, _) => {
                        let holder = self.held.iter().position(|&it| it == Some((channel, key)));
                        holder.into_iter().for_each(|voice| self.release(voice));
                    }
                },
                // Sierra's player takes every controller for the volume, and ignores velocity.
                0xB => self.channels[channel].volume = iigs_volume(data().and(data())?),
                0xC => self.channels[channel].program = data()?,
                _ if status == END => return Some(()),
                _ => {}
            }
        }
    }

    /// With every voice in use, the oldest tone gives way.
    fn strike(&mut self, channel: usize, key: u8) {
        let since = |voice: &usize| self.held[*voice].and(self.voices[*voice].last());
        let voice = (0..MOST_VOICES).min_by_key(|voice| since(voice).map(|tone| tone.start));
        let (voice, Channel { program, volume }) = (voice.unwrap_or(0), self.channels[channel]);
        self.release(voice);
        let (start, pitch) = (self.now, u16::from(key) * PITCH_STEPS);
        self.voices[voice].push(Tone { start, end: start, pitch, volume, program: Some(program) });
        self.held[voice] = Some((channel, key));
    }

    fn release(&mut self, voice: usize) {
        if self.held[voice].take().is_some()
            && let Some(tone) = self.voices[voice].pop().filter(|tone| tone.start < self.now)
        {
            self.voices[voice].push(Tone { end: self.now, ..tone });
        }
    }
}
