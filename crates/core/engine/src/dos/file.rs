//! The envelope of a save, and how it differs between versions.

use daventry_loader::{Platform, Profile};

use super::ImportError;

/// With the zero that ends it.
const DESCRIPTION_LENGTH: usize = 31;
/// Every interpreter's first block has at least the game's name, its variables and its flags.
const SHORTEST_GLOBALS: usize = 7 + 256 + 32;

pub(super) const OBJECTS: &str = "screen objects";
pub(super) const ITEMS: &str = "items";
pub(super) const SCRIPT: &str = "list of resources";
const BLOCK_NAMES: [&str; 5] = ["variables", OBJECTS, ITEMS, SCRIPT, "list of logics"];

/// The shape of the first block, whose length tells them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct GlobalsLayout {
    pub(super) length: usize,
    /// There are two more words among the settings, and no spare keys.
    pub(super) is_early: bool,
    pub(super) keys: usize,
    /// With those past the last that the interpreter means to have, which games use too.
    pub(super) strings: u8,
}

const EARLY: GlobalsLayout = GlobalsLayout { length: 0x3DB, is_early: true, keys: 39, strings: 12 };
const MIDDLE: GlobalsLayout =
    GlobalsLayout { length: 0x5DF, is_early: false, keys: 39, strings: 24 };
/// Adds the mark of `push.script`.
const LATE: GlobalsLayout = GlobalsLayout { length: 0x5E1, ..MIDDLE };
/// Adds `allow.menu` and `hold.key`.
const V3: GlobalsLayout = GlobalsLayout { length: 0x5E4, ..MIDDLE };
const LAST: GlobalsLayout = GlobalsLayout { length: 0x404, is_early: false, keys: 49, strings: 12 };

/// What one range of versions writes.
#[derive(Debug, Clone, Copy)]
pub(super) struct SaveVersion {
    /// The first of them.
    since: &'static str,
    pub(super) layout: GlobalsLayout,
    pub(super) blocks: usize,
    /// OBJECT gives how many screen objects there are, not the number of the last.
    pub(super) counts_objects: bool,
    pub(super) encrypts_items: bool,
}

const V2: SaveVersion = SaveVersion {
    since: "2.411",
    layout: MIDDLE,
    blocks: 5,
    counts_objects: false,
    encrypts_items: false,
};
const VERSIONS: [SaveVersion; 7] = [
    SaveVersion { since: "2.089", layout: EARLY, blocks: 4, counts_objects: true, ..V2 },
    SaveVersion { since: "2.230", layout: EARLY, blocks: 4, ..V2 },
    V2,
    SaveVersion { since: "2.903", layout: LATE, ..V2 },
    SaveVersion { since: "3.002.086", layout: LATE, encrypts_items: true, ..V2 },
    SaveVersion { since: "3.002.098", layout: V3, encrypts_items: true, ..V2 },
    SaveVersion { since: "3.002.149", layout: LAST, encrypts_items: true, ..V2 },
];

impl SaveVersion {
    /// The names of the PC's versions sort from the oldest.
    pub(super) fn of(profile: &Profile) -> Option<Self> {
        let version = VERSIONS.iter().rfind(|version| version.since <= profile.name);
        version.copied().filter(|_| profile.platform == Platform::Pc)
    }
}

/// A save taken apart. A game may have been played on any version, so the file alone says which.
pub(super) struct File<'a> {
    pub(super) description: &'a [u8],
    pub(super) layout: GlobalsLayout,
    pub(super) blocks: [&'a [u8]; 5],
}

impl<'a> File<'a> {
    /// Whatever follows the last block is ignored, as by Sierra's interpreter.
    pub(super) fn parse(file: &'a [u8]) -> Result<Self, ImportError> {
        let (header, mut rest) =
            file.split_at_checked(DESCRIPTION_LENGTH).ok_or(ImportError::NotASave)?;
        let description = before_zero(header);
        let length = rest.first_chunk().map(|&word| usize::from(u16::from_le_bytes(word)));
        let length = (length.filter(|_| !description.iter().any(|&byte| byte < b' ')))
            .ok_or(ImportError::NotASave)?;
        let Some(version) = VERSIONS.iter().find(|version| version.layout.length == length) else {
            let count = std::iter::from_fn(|| take_block(&mut rest)).count();
            let is_alike =
                length >= SHORTEST_GLOBALS && (4..=8).contains(&count) && rest.is_empty();
            return Err(if is_alike {
                ImportError::OtherInterpreter(length)
            } else {
                ImportError::NotASave
            });
        };
        let mut blocks = [&[][..]; 5];
        for (index, block) in blocks.iter_mut().enumerate() {
            if index < version.blocks || !rest.is_empty() {
                *block = take_block(&mut rest).ok_or(ImportError::CutShort(BLOCK_NAMES[index]))?;
            }
        }
        Ok(Self { description, layout: version.layout, blocks })
    }
}

fn take_block<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (&length, after) = rest.split_first_chunk()?;
    let (block, after) = after.split_at_checked(u16::from_le_bytes(length).into())?;
    *rest = after;
    Some(block)
}

/// No block is longer than a word can say. The description is cut to fit.
pub(super) fn assemble(description: &[u8], blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut file = description[..description.len().min(DESCRIPTION_LENGTH - 1)].to_vec();
    file.resize(DESCRIPTION_LENGTH, 0);
    for block in blocks {
        file.extend((block.len() as u16).to_le_bytes());
        file.extend(block);
    }
    file
}

pub(super) fn before_zero(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == 0).next().unwrap_or(text)
}

/// Whether a file looks like such a save, whole or not. If so, [`import`](super::import) has the
/// best thing to say about it.
pub fn is_save(file: &[u8]) -> bool {
    !matches!(File::parse(file), Err(ImportError::NotASave))
}
