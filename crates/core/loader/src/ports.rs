//! How the interpreters of other machines differ from the PC's, as data.

use daventry_formats::commands::{Action, Dialect};
use daventry_formats::container::Container;
use daventry_formats::picture::Brushes;
use daventry_formats::tune::TuneFormat;

use crate::titles::Title;
use crate::{ManyLoops, MenuOpening, Platform, Profile};

struct Port {
    name: &'static str,
    platform: Platform,
    /// The PC version that it is most like.
    like: u16,
    /// How it differs from that, beyond what all of its machine's interpreters do.
    differs: fn(&mut Profile),
}

const fn port(name: &'static str, platform: Platform, like: u16) -> Port {
    Port { name, platform, like, differs: |_| {} }
}

const AMIGA_2082: Port = Port {
    differs: |it| it.menu_opening = MenuOpening::Always,
    ..port("amiga-2.082", Platform::Amiga, 2272)
};
const AMIGA_2176: Port = port("amiga-2.176", Platform::Amiga, 2440);
const AMIGA_2202: Port = Port {
    differs: |it| it.dialect = Dialect::PC.ending_at(0xA9),
    ..port("amiga-2.202", Platform::Amiga, 2936)
};
const AMIGA_2333: Port = Port {
    differs: |it| {
        (it.dialect, it.brushes) = (Dialect::CLICKING, Brushes::LateAmiga);
        it.keeps_max_score = true;
    },
    ..port("amiga-2.333", Platform::Amiga, 3149)
};
const ATARI_V2: Port = port("atari-st-v2", Platform::AtariSt, 2936);
const ATARI_V3: Port = Port {
    differs: |it| it.dialect = Dialect::CLICKING,
    ..port("atari-st-v3", Platform::AtariSt, 3149)
};
const MAC_V2: Port = port("mac-v2", Platform::Mac, 2936);
const MAC_V3: Port = port("mac-v3", Platform::Mac, 3149);
const IIGS_V2: Port =
    Port { differs: |it| it.dialect = Dialect::IIGS_V2, ..port("iigs-v2", Platform::Iigs, 2936) };
const IIGS_V3: Port =
    Port { differs: |it| it.dialect = Dialect::IIGS_V3, ..port("iigs-v3", Platform::Iigs, 3149) };
const COCO: Port = port("coco3", Platform::Coco3, 3149);
const COCO_KQ3: Port = Port {
    differs: |it| it.tunes = Some(TuneFormat::SlowCoco),
    ..port("coco3-kq3", Platform::Coco3, 3149)
};
/// Its scripts ask for no delay at all, as the machine was slow enough without.
const APPLE_II: Port =
    Port { differs: |it| it.extra_delay = 2, ..port("apple2", Platform::AppleII, 2440) };

const PORTS: [Port; 13] = [
    AMIGA_2082, AMIGA_2176, AMIGA_2202, AMIGA_2333, ATARI_V2, ATARI_V3, MAC_V2, MAC_V3, IIGS_V2,
    IIGS_V3, COCO, COCO_KQ3, APPLE_II,
];

/// Ends the names of the ports as release 0.1.0 had them, which its recordings need.
pub(crate) const FIRST_RELEASE: &str = "-0.1.0";
const FIRST_RELEASE_PORTS: [Port; 3] = [
    Port { differs: as_first_released, ..port("coco3-0.1.0", Platform::Coco3, 2440) },
    Port {
        differs: |it| {
            as_first_released(it);
            it.tunes = Some(TuneFormat::SlowCoco);
        },
        ..port("coco3-kq3-0.1.0", Platform::Coco3, 2440)
    },
    Port {
        differs: |it| it.holds_lose_keys = true,
        ..port("apple2-0.1.0", Platform::AppleII, 2440)
    },
];

fn as_first_released(coco: &mut Profile) {
    (coco.computer, coco.monitor, coco.idle_actions) = (0, 3, &[]);
    (coco.has_coco_keys, coco.holds_lose_keys) = (false, true);
}

const IDLE_ON_COCO: &[Action] =
    &[Action::HoldKey, Action::ReleaseKey, Action::ShakeScreen, Action::Log, Action::DiscardSound];

impl Port {
    fn profile(&self) -> Profile {
        use Platform::*;
        let (platform, pc) = (self.platform, Profile::nearest(self.like));
        let mut profile = Profile {
            name: self.name,
            platform,
            computer: match platform {
                Pc => 0,
                AppleII => 3,
                AtariSt => 4,
                Amiga => 5,
                Mac => 6,
                Iigs => 7,
                Coco3 => 9,
            },
            // The CoCo's is an RGB monitor.
            monitor: if platform == Coco3 { 1 } else { pc.monitor },
            has_coco_keys: platform == Coco3,
            idle_actions: if platform == Coco3 { IDLE_ON_COCO } else { &[] },
            has_voices: matches!(platform, Amiga | AtariSt | Mac | Iigs),
            tunes: match platform {
                Iigs => Some(TuneFormat::Iigs),
                Coco3 => Some(TuneFormat::Coco),
                AppleII => Some(TuneFormat::AppleII),
                Pc | Amiga | AtariSt | Mac => None,
            },
            brushes: match platform {
                Amiga => Brushes::EarlyAmiga,
                Iigs => Brushes::LateAmiga,
                Pc | AtariSt | Mac | Coco3 | AppleII => pc.brushes,
            },
            many_loops: if platform == Amiga { ManyLoops::Never } else { pc.many_loops },
            menu_opening: match platform {
                Amiga | AtariSt | Iigs => MenuOpening::WhenAllowed,
                Pc | Mac | Coco3 | AppleII => MenuOpening::ByScript,
            },
            sound_blocks: matches!(platform, Coco3 | AppleII),
            extra_delay: (platform == Iigs).into(),
            counts_in_words: matches!(platform, Amiga | Iigs),
            banner_offset: None,
            ..pc
        };
        (self.differs)(&mut profile);
        profile
    }
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    PORTS.iter().map(|port| port.name)
}

pub(crate) fn named(name: &str) -> Option<Profile> {
    PORTS.iter().chain(&FIRST_RELEASE_PORTS).find(|port| port.name == name).map(Port::profile)
}

/// What decides which of a machine's interpreters a game had.
pub(crate) struct Edition {
    pub(crate) title: Option<&'static Title>,
    /// The profile that the game would have on a PC.
    pub(crate) on_pc: Profile,
    pub(crate) container: Container,
    /// The container whose headers its records have.
    pub(crate) headers: Container,
    /// From the interpreter that came with it.
    pub(crate) amiga_version: Option<u16>,
}

impl Edition {
    pub(crate) fn profile(&self, platform: Platform) -> Profile {
        let either = |v2, v3| if self.container == Container::V2 { v2 } else { v3 };
        let port = match platform {
            Platform::Pc => return self.on_pc,
            Platform::Amiga => {
                match self.amiga_version.or(self.title.and_then(|title| title.amiga_version)) {
                    Some(..2176) => AMIGA_2082,
                    Some(2176..2202) => AMIGA_2176,
                    Some(2300..) => AMIGA_2333,
                    _ => either(AMIGA_2202, AMIGA_2333),
                }
            }
            Platform::AtariSt => either(ATARI_V2, ATARI_V3),
            Platform::Mac => either(MAC_V2, MAC_V3),
            Platform::Iigs => either(IIGS_V2, IIGS_V3),
            // Only King's Quest III, the first for this machine, has the short headers.
            Platform::Coco3 if self.headers == Container::V2 => COCO_KQ3,
            Platform::Coco3 => COCO,
            Platform::AppleII => APPLE_II,
        };
        port.profile()
    }
}
