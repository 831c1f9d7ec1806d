//! The system's default output, outside Linux.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Feed;

pub(super) type Device = cpal::Stream;

pub(super) fn open(feed: impl FnOnce(u32) -> Feed) -> Option<Device> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (mut feed, channels) = (feed(config.sample_rate), usize::from(config.channels.max(1)));
    let fill = move |output: &mut [f32], _: &_| feed.fill(output, channels);
    device.build_output_stream(config, fill, |_| {}, None).ok()
}

/// If the device has gone away, the game plays on in silence.
pub(super) fn set_running(device: &mut Device, running: bool) {
    let _ = if running { device.play() } else { device.pause() };
}
