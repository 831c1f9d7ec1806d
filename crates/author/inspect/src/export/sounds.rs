use std::io::Cursor;

use daventry_audio::{Chord, Cue, Synth, TICKS_PER_SECOND};
use daventry_loader::{Game, ResourceError};

use super::{Exported, Options, midi};

/// Real tunes end within eight minutes. What is longer has a note whose length is a mistake.
const MOST_MINUTES: u32 = 10;
const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND;
pub(crate) const MOST_TICKS: u32 = MOST_MINUTES * TICKS_PER_MINUTE;
const SAMPLE_RATE: u32 = 44_100;
/// The last note may ring for this long, or until it is 60 dB down.
const MOST_RING_TICKS: u32 = 2 * TICKS_PER_SECOND;
const RUNG_OUT: f32 = 1e-3;

pub(super) fn export(
    game: &Game,
    number: u8,
    options: &Options,
) -> Result<Exported, ResourceError> {
    let sound = game.sound(number)?;
    let mut output = Exported::default();
    if sound.ticks() > MOST_TICKS {
        let minutes = sound.ticks().div_ceil(TICKS_PER_MINUTE);
        output.warnings.push(format!(
            "sound {number} claims to last {} h {} min, and is cut at {MOST_MINUTES} minutes",
            minutes / 60,
            minutes % 60,
        ));
    }
    let ticks = sound.ticks().min(MOST_TICKS);
    let (tune, envelope) = (game.tune(number), game.profile.envelope);
    let chords = (0..ticks).map(|tick| match tune {
        Some(tune) => Chord::of_tune(tune, tick, 0),
        None => Cue { sound, tick, attenuation: 0, envelope }.chord(),
    });
    let wav = wav(chords, options).expect("ten minutes fit a WAV in memory");
    output.add(format!("sounds/{number:03}.wav"), wav);
    let notes = format!("sounds/{number:03}.mid");
    match tune {
        Some(tune) if tune.sample.is_some() => {}
        Some(tune) => output.add(notes, midi::file_of_tune(tune, ticks)),
        None => output.add(notes, midi::file(sound, ticks)),
    }
    Ok(output)
}

fn wav(chords: impl Iterator<Item = Chord>, options: &Options) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    let (mut synth, mut samples) = (Synth::new(SAMPLE_RATE), Vec::new());
    synth.set_device(options.device, options.sound_font.clone());
    // Says whether the tick ends loud enough to be heard.
    let mut play = |chord| {
        samples.clear();
        synth.tick(chord, &mut samples);
        let mut block = writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|sample| block.write_sample((sample * f32::from(i16::MAX)) as i16));
        block.flush()?;
        hound::Result::Ok(samples[samples.len() / 2..].iter().any(|it| it.abs() > RUNG_OUT))
    };
    for chord in chords {
        play(chord)?;
    }
    for _ in 0..MOST_RING_TICKS {
        if !play(Chord::default())? {
            break;
        }
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
