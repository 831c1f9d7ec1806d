//! How the versions of Sierra's PC interpreter differ, as data.

use std::str::FromStr;

use daventry_formats::commands::{Action, Dialect};
use daventry_formats::picture::Brushes;
use daventry_formats::tune::TuneFormat;
use daventry_formats::view::Mirroring;

use crate::{Platform, ports};

/// The known versions, oldest first, each with a number that sorts the same way.
const VERSIONS: [(&str, u16); 21] = [
    ("2.001", 2001),
    ("2.089", 2089),
    ("2.230", 2230),
    ("2.272", 2272),
    ("2.411", 2411),
    ("2.425", 2425),
    ("2.426", 2426),
    ("2.435", 2435),
    ("2.439", 2439),
    ("2.440", 2440),
    ("2.903", 2903),
    ("2.911", 2911),
    ("2.912", 2912),
    ("2.915", 2915),
    ("2.917", 2917),
    ("2.936", 2936),
    ("3.002.086", 3086),
    ("3.002.098", 3098),
    ("3.002.102", 3102),
    ("3.002.107", 3107),
    ("3.002.149", 3149),
];

/// Whether a view of more than four loops turns with its object's direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ManyLoops {
    Never,
    Always,
    /// While f20 is set.
    OnRequest,
}

/// How many characters the input line takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputLimit {
    Fixed(usize),
    /// 40, less the prompt.
    RestOfRow,
    /// As v24 says, if they fit between the prompt and the cursor.
    ByVar,
}

/// What opens the menu. Where the interpreter had a mouse do it, Escape does here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuOpening {
    /// Only `menu.input`.
    ByScript,
    /// The interpreter too, while f14 is set.
    WhenAllowed,
    Always,
}

/// How a note fades.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Envelope {
    Flat,
    V2,
    /// A little slower.
    V3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Profile {
    pub name: &'static str,
    pub platform: Platform,
    pub dialect: Dialect,
    /// Versions before 2.411 had no brushes. They get the usual ones, for fan games that use them.
    pub brushes: Brushes,
    pub mirroring: Mirroring,
    pub envelope: Envelope,
    /// v23 makes sound quieter.
    pub has_attenuation: bool,
    pub many_loops: ManyLoops,
    /// Loops follow the direction in every cycle, not only when a step is due.
    pub turns_between_steps: bool,
    /// Objects choose their directions before the keyboard is read, not after.
    pub steers_before_input: bool,
    /// `move.obj` chooses its first direction at once, not in the next cycle.
    pub aims_at_once: bool,
    /// `stop.motion` and `start.motion` end a scripted motion.
    pub stopping_ends_motion: bool,
    /// `position` moves a drawn object on to the nearest place where it may stand.
    pub position_searches: bool,
    /// Standing in column 0 counts as touching the left edge.
    pub column_zero_is_edge: bool,
    /// `distance` stops at 254 instead of wrapping.
    pub distance_saturates: bool,
    /// Frozen objects are drawn back to front, not by number.
    pub sorts_frozen_objects: bool,
    /// After `set.pri.base`, objects of fixed priority are drawn last.
    pub new_bands_missort: bool,
    /// `said` knows group 9999.
    pub has_rest_of_line: bool,
    /// `compare.strings` holds when the first string only begins the second.
    pub prefix_compares_equal: bool,
    /// How many strings `parse` accepts.
    pub parsed_strings: u8,
    /// How far the interpreter's banner lies past its first string, where that is known. Games
    /// tell versions apart by reading it through strings that are out of range.
    pub banner_offset: Option<usize>,
    /// How many keys `set.key` can map.
    pub key_limit: usize,
    /// The middle key of the keypad stops ego.
    pub has_stop_key: bool,
    pub input_limit: InputLimit,
    pub menu_opening: MenuOpening,
    /// f13 lets the player choose an item.
    pub selects_items: bool,
    /// f15 leaves a window open, and `show.pic` closes it.
    pub leaves_windows: bool,
    /// f16 restarts without asking.
    pub restarts_at_once: bool,
    /// A restart leaves v7 as it is.
    pub keeps_max_score: bool,
    /// The message of the trace logic that names test 0.
    pub first_test_message: u8,
    /// What v20 says that the computer is.
    pub computer: u8,
    /// What v26 says that the monitor is.
    pub monitor: u8,
    /// Games map the digits for F1 to F10, and 128 plus a character for Alt with it.
    pub has_coco_keys: bool,
    /// Actions that are read, and do nothing.
    pub idle_actions: &'static [Action],
    /// v22 says that there are three voices, and f11 that there is noise.
    pub has_voices: bool,
    /// How sounds are written, where that is not the PC's way.
    pub tunes: Option<TuneFormat>,
    /// Sounds are rows of writes to the sound chip.
    pub has_sound_rows: bool,
    /// The machine stood still until its sound ended or a key was pressed. A player may ask for that.
    pub sound_blocks: bool,
    /// Keys pressed while the game stands still are lost, up to the one that makes it go on.
    pub holds_lose_keys: bool,
    /// Twentieths of a second between cycles, beyond those of v10.
    pub extra_delay: u8,
    /// Wanderers and followers count their steps in words, which do not wrap.
    pub counts_in_words: bool,
}

impl Profile {
    pub fn names() -> impl Iterator<Item = &'static str> {
        VERSIONS.iter().map(|&(name, _)| name).chain(ports::names())
    }

    /// The latest known version that is not after `number`: 2936, or 3149 for 3.002.149.
    pub(crate) fn nearest(number: u16) -> Self {
        let (name, version) =
            *VERSIONS.iter().rfind(|known| known.1 <= number).unwrap_or(&VERSIONS[0]);
        let mut dialect = match version {
            ..2089 => Dialect::BOOTER,
            2089..2272 => Dialect::PC.ending_at(0x9A),
            2272..2411 => Dialect::PC.ending_at(0xA0),
            2411..2903 => Dialect::PC.ending_at(0xA9),
            2903..2936 => Dialect::PC.ending_at(0xAD),
            2936..3086 => Dialect::PC_WITH_STUBS.ending_at(0xAF),
            3086..3098 => Dialect::PC_WITH_STUBS.ending_at(0xB1),
            3098..3149 => Dialect::PC_WITH_STUBS,
            _ => Dialect::PC,
        };
        dialect.quit_has_operand = version >= 2272;
        Self {
            name,
            platform: Platform::Pc,
            dialect,
            brushes: match version {
                2411 => Brushes::Points,
                3000.. => Brushes::V3,
                _ => Brushes::V2,
            },
            mirroring: match version {
                ..=2089 => Mirroring::Never,
                2230 => Mirroring::InLoops,
                _ => Mirroring::InCels,
            },
            envelope: match version {
                ..2903 => Envelope::Flat,
                2903..3000 => Envelope::V2,
                _ => Envelope::V3,
            },
            has_attenuation: version >= 2272,
            many_loops: match version {
                ..2936 => ManyLoops::Never,
                2936..3098 => ManyLoops::Always,
                _ => ManyLoops::OnRequest,
            },
            turns_between_steps: version < 2411,
            steers_before_input: version < 2411,
            aims_at_once: version >= 2411,
            stopping_ends_motion: version >= 2272,
            position_searches: version <= 2089,
            column_zero_is_edge: version == 3086,
            distance_saturates: version >= 2411,
            sorts_frozen_objects: version > 2089,
            new_bands_missort: version < 3098,
            has_rest_of_line: version > 2089,
            prefix_compares_equal: (2230..2440).contains(&version),
            parsed_strings: if version < 2411 { 6 } else { 12 },
            banner_offset: match version {
                2411..2903 => Some(2166),
                2903..2936 => Some(2198),
                2936 => Some(2206),
                3098..3149 => Some(2275),
                _ => None,
            },
            key_limit: if version == 3149 { 49 } else { 39 },
            has_stop_key: version >= 2272,
            input_limit: match version {
                ..=2089 => InputLimit::Fixed(35),
                2230 | 2272 => InputLimit::RestOfRow,
                _ => InputLimit::ByVar,
            },
            menu_opening: MenuOpening::ByScript,
            selects_items: version >= 2411,
            leaves_windows: version >= 2411,
            restarts_at_once: version >= 2425,
            keeps_max_score: false,
            first_test_message: if version < 2411 { 160 } else { 220 },
            computer: 0,
            monitor: 3,
            has_coco_keys: false,
            idle_actions: &[],
            has_voices: false,
            tunes: None,
            has_sound_rows: version < 2089,
            sound_blocks: false,
            holds_lose_keys: false,
            extra_delay: 0,
            counts_in_words: false,
        }
    }

    /// The profile that replays a recording of release 0.1.0, which names the one that it had.
    pub fn of_first_release(name: &str) -> Option<Self> {
        ports::named(&format!("{name}{}", ports::FIRST_RELEASE)).or_else(|| name.parse().ok())
    }

    /// Reads the banner in an interpreter's files, such as `Version 3.002.149`.
    pub fn from_banner(file: &[u8]) -> Option<Self> {
        Self::version_in(file).map(Self::nearest)
    }

    pub(crate) fn version_in(file: &[u8]) -> Option<u16> {
        const LEAD: &[u8] = b"Version ";
        let mut places = (0..file.len()).filter_map(|at| file[at..].strip_prefix(LEAD));
        places.find_map(|rest| {
            let (major, minor) = match rest {
                [b'2', b'.', minor @ ..] => (2000, minor),
                [b'3', b'.', b'0', b'0', b'2', b'.', minor @ ..] => (3000, minor),
                _ => return None,
            };
            let minor: u16 = str::from_utf8(minor.get(..3)?).ok()?.parse().ok()?;
            Some(major + minor)
        })
    }
}

impl Default for Profile {
    /// The last version 2 interpreter, which most fan games were made for.
    fn default() -> Self {
        Self::nearest(2936)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no profile {0:?}; the profiles are {names}", names = Profile::names().collect::<Vec<_>>().join(", "))]
pub struct UnknownProfile(String);

impl FromStr for Profile {
    type Err = UnknownProfile;

    fn from_str(name: &str) -> Result<Self, UnknownProfile> {
        let known = VERSIONS.iter().find(|known| known.0 == name);
        let profile = known.map(|known| Self::nearest(known.1)).or_else(|| ports::named(name));
        profile.ok_or_else(|| UnknownProfile(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn banners_name_their_profile() {
        let name =
            |banner: &str| Profile::from_banner(banner.as_bytes()).map(|profile| profile.name);
        assert_eq!(name("Interpreter\n  Version 2.915\0"), Some("2.915"));
        assert_eq!(name("Version of it, Version 3.002.149"), Some("3.002.149"));
        assert_eq!(name("Version 2.950"), Some("2.936"));
        assert_eq!(name("Version 2."), None);
    }
}
