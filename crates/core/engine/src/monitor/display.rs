//! The displays by name, and what each is made of.

use std::fmt;
use std::str::FromStr;

use daventry_loader::{Platform, Profile};

use super::cga::{self, Cga};

/// A way of showing the screen. It makes no difference to the game, which always sees an EGA.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Display {
    #[default]
    Ega,
    /// The EGA's colours, with pictures redrawn at a high resolution.
    Sharp,
    /// The EGA's colours on a picture tube.
    Crt,
    /// Black, cyan, magenta and white.
    Cga,
    /// Blue, green, red and brown.
    CgaRgb,
    /// The sixteen colours that a television made of the CGA's stripes.
    CgaComposite,
    Hercules,
    HerculesAmber,
    /// The colours of the games from 1986 and 1987.
    Amiga,
    /// Those from 1989.
    AmigaLate,
    AtariSt,
    Iigs,
    Mac,
}

/// Colours are written as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Plain,
    Palette(&'static [u32; 16]),
    Cga(&'static Cga),
    /// With the colour of a lit dot.
    Hercules(u32),
    Sharp,
    Crt,
}

const AMIGA: [u32; 16] = [
    0x000000, 0x0000FF, 0x008800, 0x00DDBB, 0xCC0000, 0xBB77DD, 0x885500, 0xBBBBBB, 0x777777,
    0x00BBFF, 0x00EE00, 0x00FFDD, 0xFF9988, 0xFF7700, 0xEEEE00, 0xFFFFFF,
];
const AMIGA_LATE: [u32; 16] = [
    0x000000, 0x0000BB, 0x00BB00, 0x00BBBB, 0xBB0000, 0xBB00BB, 0xCC7700, 0xBBBBBB, 0x777777,
    0x0000FF, 0x00FF00, 0x00FFFF, 0xFF0000, 0xFF00FF, 0xFFFF00, 0xFFFFFF,
];
const ATARI_ST: [u32; 16] = [
    0x000000, 0x0000FF, 0x009100, 0x00B691, 0xB60000, 0xB66DDA, 0x916D00, 0xB6B6B6, 0x6D6D48,
    0x00B6FF, 0x00DA00, 0x00FFDA, 0xFF486D, 0xFF91FF, 0xFFFF91, 0xFFFFFF,
];
const IIGS: [u32; 16] = {
    let mut colours = AMIGA;
    colours[13] = 0xDD99FF;
    colours
};
const MAC: [u32; 16] = [
    0x000000, 0x0000CA, 0x00B400, 0x00ADAD, 0xD60000, 0xCA00FF, 0xD77343, 0xCACACA, 0x727272,
    0x7A7AFF, 0x00FF00, 0x00FFFF, 0xFF6576, 0xFD27FF, 0xFFFF00, 0xFFFFFF,
];

impl Display {
    /// In the order in which to offer them.
    pub const ALL: &[Display] = &[
        Self::Ega,
        Self::Sharp,
        Self::Crt,
        Self::Cga,
        Self::CgaRgb,
        Self::CgaComposite,
        Self::Hercules,
        Self::HerculesAmber,
        Self::Amiga,
        Self::AmigaLate,
        Self::AtariSt,
        Self::Iigs,
        Self::Mac,
    ];

    const fn facts(self) -> (&'static str, &'static str, Method) {
        match self {
            Self::Ega => ("ega", "EGA", Method::Plain),
            Self::Sharp => ("sharp", "High resolution", Method::Sharp),
            Self::Crt => ("crt", "CRT", Method::Crt),
            Self::Cga => ("cga", "CGA cyan", Method::Cga(&cga::CYAN)),
            Self::CgaRgb => ("cga-rgb", "CGA RGB", Method::Cga(&cga::RGB)),
            Self::CgaComposite => ("cga-composite", "CGA composite", Method::Cga(&cga::COMPOSITE)),
            Self::Hercules => ("hercules", "Hercules green", Method::Hercules(0x00DD28)),
            Self::HerculesAmber => ("hercules-amber", "Hercules amber", Method::Hercules(0xDDB400)),
            Self::Amiga => ("amiga", "Amiga 1987", Method::Palette(&AMIGA)),
            Self::AmigaLate => ("amiga-late", "Amiga 1989", Method::Palette(&AMIGA_LATE)),
            Self::AtariSt => ("atari-st", "Atari ST", Method::Palette(&ATARI_ST)),
            Self::Iigs => ("iigs", "Apple IIgs", Method::Palette(&IIGS)),
            Self::Mac => ("mac", "Macintosh", Method::Palette(&MAC)),
        }
    }

    /// That of the machine which a game's files are for, or the EGA if there is none such here.
    pub fn native(profile: &Profile) -> Self {
        match profile.platform {
            Platform::Amiga if profile.name >= "amiga-2.3" => Self::AmigaLate,
            Platform::Amiga => Self::Amiga,
            Platform::AtariSt => Self::AtariSt,
            Platform::Iigs => Self::Iigs,
            Platform::Mac => Self::Mac,
            _ => Self::Ega,
        }
    }

    /// For flags and settings.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// For people.
    pub fn label(self) -> &'static str {
        self.facts().1
    }

    pub(super) fn method(self) -> Method {
        self.facts().2
    }
}

/// Writes the [name](Self::name).
impl fmt::Display for Display {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no display {0:?}; the displays are {names}", names = names())]
pub struct UnknownDisplay(String);

fn names() -> String {
    Display::ALL.iter().map(|display| display.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Display {
    type Err = UnknownDisplay;

    /// Case makes no difference.
    fn from_str(name: &str) -> Result<Self, UnknownDisplay> {
        let known = Self::ALL.iter().find(|display| display.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownDisplay(name.into()))
    }
}
