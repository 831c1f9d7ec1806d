//! The machines that Sierra's games came out on, and how to tell which one a copy is for.

use std::str::FromStr;

use daventry_formats::container::Container;
use daventry_formats::inventory::Inventory;
use daventry_formats::tune::TuneFormat;
use daventry_formats::{Kind, TextKey};

use crate::Profile;
use crate::find::Layout;
use crate::load::GameFiles;
use crate::records::{self, Records};
use crate::titles::Title;

/// What programs begin with.
const AMIGA_PROGRAM: [u8; 4] = [0, 0, 3, 0xF3];
const ATARI_PROGRAM: [u8; 2] = [0x60, 0x1A];
/// Fan games for the PC have a stray sound or two from the IIgs.
const LEAST_TELLING_SOUNDS: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Pc,
    Amiga,
    AtariSt,
    Mac,
    Iigs,
    Coco3,
    AppleII,
}

impl Platform {
    pub const ALL: &[Platform] =
        &[Self::Pc, Self::Amiga, Self::AtariSt, Self::Mac, Self::Iigs, Self::Coco3, Self::AppleII];

    /// For command lines and JSON.
    pub fn name(self) -> &'static str {
        ["pc", "amiga", "atari-st", "mac", "iigs", "coco3", "apple2"][self as usize]
    }

    /// For people.
    pub fn label(self) -> &'static str {
        ["PC", "Amiga", "Atari ST", "Macintosh", "Apple IIgs", "CoCo 3", "Apple II"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no platform {0:?}; the platforms are {names}", names = Vec::from_iter(Platform::ALL.iter().map(|it| it.name())).join(", "))]
pub struct UnknownPlatform(String);

impl FromStr for Platform {
    type Err = UnknownPlatform;

    fn from_str(name: &str) -> Result<Self, UnknownPlatform> {
        let known = Self::ALL.iter().find(|platform| platform.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownPlatform(name.into()))
    }
}

/// For a game that has no PC interpreter with it. `headers` are those of its records.
pub(crate) fn detect(
    files: &mut GameFiles<'_>,
    layout: &Layout,
    headers: Container,
    records: &Records,
    key: TextKey,
) -> Platform {
    let sounds = usual_tune_format(records);
    let is_iigs_file = |name: &str| name.starts_with("SIERRAST") || name.ends_with(".SYS16");
    let is_atari_name = |name: &str| name.ends_with(".PRG") || name.ends_with(".TOS");
    if let Some(platform) = files.disks.platform() {
        platform
    } else if sounds == Some(TuneFormat::Iigs) || files.folder.names().any(is_iigs_file) {
        Platform::Iigs
    } else if sounds == Some(TuneFormat::Coco) || headers != layout.container {
        Platform::Coco3
    } else if files.loose.get("OBJECT").is_some_and(|file| Inventory::is_padded(file, key)) {
        Platform::Amiga
    } else if files.programs(is_atari_name).iter().any(|it| it.starts_with(&ATARI_PROGRAM)) {
        Platform::AtariSt
    } else {
        layout.naming
    }
}

/// The format of most of the sounds, if it is not the PC's.
fn usual_tune_format(records: &Records) -> Option<TuneFormat> {
    let sounds = records::of_kind(records, Kind::Sound);
    let guesses = Vec::from_iter(sounds.map(|record| TuneFormat::guess(&record.data)));
    [TuneFormat::Iigs, TuneFormat::Coco].into_iter().find(|&format| {
        let count = guesses.iter().filter(|&&guess| guess == Some(format)).count();
        count >= LEAST_TELLING_SOUNDS && 2 * count > guesses.len()
    })
}

/// The version of the Amiga's interpreter, which is named after the company or the game.
pub(crate) fn amiga_version(files: &mut GameFiles<'_>) -> Option<u16> {
    let programs = files.programs(|name| name == "SIERRA" || Title::with_id(name).is_some());
    let mut programs = programs.iter().filter(|program| program.starts_with(&AMIGA_PROGRAM));
    programs.find_map(|program| Profile::version_in(program))
}
