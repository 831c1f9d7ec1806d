//! The system's default output, outside Linux.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Feed;

pub(super) struct Device {
    stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

pub(super) fn open(feed: impl FnOnce(u32) -> Feed) -> Option<Device> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (mut feed, channels) = (feed(config.sample_rate), usize::from(config.channels.max(1)));
    let fill = move |output: &mut [f32], _: &_| feed.fill(output, channels);
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_lost);
    let on_error = move |error: cpal::Error| {
        // After these the stream plays on.
        let is_passing = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        flag.fetch_or(!is_passing, Ordering::Relaxed);
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    Some(Device { stream, is_lost })
}

pub(super) fn set_running(device: &mut Device, running: bool) {
    let result = if running { device.stream.play() } else { device.stream.pause() };
    device.is_lost.fetch_or(running && result.is_err(), Ordering::Relaxed);
}

/// Windows never moves a stream to another output: it ends the stream.
pub(super) fn is_lost(device: &Device) -> bool {
    device.is_lost.load(Ordering::Relaxed)
}
