use std::str::FromStr;

/// What plays a game's sounds. It changes what is heard, and nothing that the game can see.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// Three square waves and noise, from NCR's chip.
    #[default]
    Tandy,
    /// The same from Texas Instruments' chip, whose noise has another grain.
    Pcjr,
    /// The first voice alone, at one volume and a whole tone lower.
    Speaker,
    /// The tones on a [`SoundFont`](crate::SoundFont)'s instruments, or else on a built-in voice.
    Midi,
}

impl Device {
    pub const ALL: &[Device] = &[Self::Tandy, Self::Pcjr, Self::Speaker, Self::Midi];

    /// For command lines and settings.
    pub fn name(self) -> &'static str {
        ["tandy", "pcjr", "speaker", "midi"][self as usize]
    }

    /// For menus.
    pub fn label(self) -> &'static str {
        ["Tandy", "PCjr", "PC speaker", "General MIDI"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no sound device {0:?}; the devices are {names}", names = Vec::from_iter(Device::ALL.iter().map(|device| device.name())).join(", "))]
pub struct UnknownDevice(String);

impl FromStr for Device {
    type Err = UnknownDevice;

    fn from_str(name: &str) -> Result<Self, UnknownDevice> {
        let known = Self::ALL.iter().find(|device| device.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownDevice(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_go_by_their_names() {
        assert!(Device::ALL.iter().all(|device| device.name().parse() == Ok(*device)));
        assert_eq!("PCjr".parse(), Ok(Device::Pcjr));
        let error = "adlib".parse::<Device>().unwrap_err().to_string();
        assert!(error.ends_with("\"adlib\"; the devices are tandy, pcjr, speaker, midi"));
    }
}
