//! PulseAudio or ALSA, loaded when the program runs, so that building needs no headers.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use rustix::stdio::dup2_stderr;

use super::Feed;

/// Each with its period in milliseconds. PulseAudio takes that for its whole buffer, and ALSA for
/// a third. Left to choose, miniaudio would end with a device that plays nothing.
const BACKENDS: [(Backend, u32); 2] = [(Backend::PulseAudio, 60), (Backend::Alsa, 20)];

pub(super) type Device = maudio::device::Device<f32>;

pub(super) fn open(feed: impl FnOnce(u32) -> Feed) -> Option<Device> {
    let mut feed = feed(48_000);
    without_stderr(|| {
        let (context, period) = BACKENDS.into_iter().find_map(|(backend, period)| {
            Some((ContextBuilder::new().preferred_backends([backend]).build().ok()?, period))
        })?;
        DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr48000)
            .period_size_millis(period)
            .fixed_callback_size(false)
            .with_callback(move |_, output| feed.fill(output, 1))
            .ok()
    })
}

/// If the device has gone away, the game plays on in silence.
pub(super) fn set_running(device: &mut Device, running: bool) {
    let _ = without_stderr(|| if running { device.device_start() } else { device.device_stop() });
}

/// The sound server moves a stream to another output by itself.
pub(super) fn is_lost(_: &Device) -> bool {
    false
}

/// Looking for a card that is not there, libasound prints dozens of lines.
fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    let silence = || -> io::Result<_> {
        let original = io::stderr().as_fd().try_clone_to_owned()?;
        dup2_stderr(File::options().write(true).open("/dev/null")?)?;
        Ok(original)
    };
    let original = silence();
    let result = work();
    if let Ok(original) = original {
        // Nobody could be told of a failure.
        let _ = dup2_stderr(original);
    }
    result
}
