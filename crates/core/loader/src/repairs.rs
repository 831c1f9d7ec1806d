//! The one table of what is mended in single games. Sierra's scripts lean on how slow the
//! computers and the disks of the day were.

use daventry_formats::{Flag, Var};

use crate::Platform::{self, Amiga, AppleII, AtariSt, Iigs, Mac, Pc};
use crate::titles::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Gives a variable the cycles in a second while v10 is `delay`.
    CycleRate {
        var: Var,
        delay: u8,
    },
    Reset(Flag),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Workaround {
    /// On entering this room.
    InRoom(u8, Change),
    InEveryRoom(Change),
    /// On drawing this picture.
    WithPicture(u8, Change),
    /// Setting the seconds starts a new second.
    WholeSeconds,
    /// Text that a new room or picture is about to wipe out stays for a while.
    ReadingTime,
    /// Cycles are at least this many twentieths of a second apart.
    LeastDelay(u8),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Repair {
    titles: &'static [&'static Title],
    platforms: &'static [Platform],
    pub workaround: Workaround,
    pub reason: &'static str,
}

/// The CoCo 3's Gold Rush! has no test of speed.
const TESTING_SPEED: &[Platform] = &[Pc, Amiga, AtariSt, Mac, Iigs, AppleII];

static REPAIRS: [Repair; 8] = [
    Repair {
        titles: &[&GOLD_RUSH],
        platforms: TESTING_SPEED,
        workaround: Workaround::InRoom(1, Change::CycleRate { var: Var(165), delay: 1 }),
        reason: "v165 is set to the cycles in a second at Fast, which the game's own test misjudges",
    },
    Repair {
        titles: &[&GOLD_RUSH],
        platforms: TESTING_SPEED,
        workaround: Workaround::InRoom(1, Change::CycleRate { var: Var(167), delay: 0 }),
        reason: "v167 is set to the cycles in a second at Fastest, which come from the same test",
    },
    Repair {
        titles: &[&GOLD_RUSH],
        platforms: &[Pc],
        workaround: Workaround::InRoom(1, Change::Reset(Flag(172))),
        reason: "f172 is cleared, as that test can set it on a PC",
    },
    Repair {
        titles: &[&GOOSE],
        platforms: Platform::ALL,
        workaround: Workaround::WholeSeconds,
        reason: "zeroing the seconds starts a whole second, as the songs' verses are timed so",
    },
    Repair {
        titles: &[&GOLD_RUSH, &MH1, &MH2, &SQ1, &SQ2],
        platforms: Platform::ALL,
        workaround: Workaround::ReadingTime,
        reason: "text stays for two seconds where it was meant to be read while the disk loaded",
    },
    Repair {
        titles: &[
            &KQ1, &KQ3, &KQ4, &SQ1, &SQ2, &LARRY, &POLICE, &MH1, &GOLD_RUSH, &CAULDRON, &GOOSE,
        ],
        platforms: &[Iigs],
        workaround: Workaround::LeastDelay(2),
        reason: "there are at most 10 cycles a second, as the scripts count on a slow IIgs",
    },
    Repair {
        titles: &[&LARRY],
        platforms: Platform::ALL,
        workaround: Workaround::InEveryRoom(Change::Reset(Flag(36))),
        reason: "f36 is cleared in each new room, as the scripts can leave it set from the last",
    },
    Repair {
        titles: &[&SQ1],
        platforms: Platform::ALL,
        workaround: Workaround::WithPicture(20, Change::Reset(Flag(103))),
        reason: "f103 is cleared with picture 20, as the scripts can leave it set there",
    },
];

#[inline]
pub(crate) fn of(
    title: Option<&'static Title>,
    platform: Platform,
) -> impl Iterator<Item = &'static Repair> {
    let (name, rows) = title.map_or(("", &[][..]), |title| (title.name, &REPAIRS));
    rows.iter().filter(move |repair| {
        repair.titles.iter().any(|title| title.name == name) && repair.platforms.contains(&platform)
    })
}
