//! Which disks make up which game. A disk belongs to a game when the game's directories lead to the
//! records on it, so names and order make no difference.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use daventry_disk::{Content, DiskError, FileTree, Format, Side};
use daventry_formats::container::{self, Container, Entry};
use daventry_formats::{Kind, ResourceId};

use super::scan::Found;
use super::{DiskGame, DiskImage, Disks};
use crate::find::{self, Folder, Layout};
use crate::load::GameFiles;
use crate::{ResourceError, records};

/// More games than this are not taken from one search.
const MOST_GAMES: usize = 256;
/// So many entries do not all lead to records by chance.
const TELLING_ENTRIES: usize = 3;
/// After a volume's last record, with that record's header.
const MOST_PADDING: usize = 1024;
/// No more unreadable images are blamed for a missing disk.
const MOST_SUSPECTS: usize = 4;

/// A disk with files.
struct Listed<'a> {
    image: DiskImage,
    file: &'a str,
    tree: &'a FileTree,
    /// The folders with a game's directories.
    games: Vec<(Folder, Layout)>,
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl<'a> Listed<'a> {
    fn of(found: &'a Found) -> Option<Self> {
        let disk = found.disk.as_ref().ok()?;
        let Content::Files(tree) = &disk.content else { return None };
        let mut games = find::games(&Vec::from_iter(tree.keys().cloned()));
        games.retain(|(folder, layout)| folder.file(&layout.directory(Kind::Logic)).is_some());
        let image = DiskImage { name: found.name.clone(), format: disk.format };
        Some(Self { image, file: &found.file, tree, games })
    }

    /// An Atari ST's disks may have been formatted on a PC.
    fn is_for_same_machine(&self, other: &Self) -> bool {
        let is_fat = |disk: &Self| matches!(disk.image.format, Format::Fat | Format::AtariFat);
        self.image.format == other.image.format || (is_fat(self) && is_fat(other))
    }

    fn directories(&self, (folder, layout): &(Folder, Layout)) -> [Option<&'a [u8]>; 4] {
        Kind::ALL.map(|kind| self.tree.get(folder.file(&layout.directory(kind))?)?.as_deref().ok())
    }

    /// Adds the files of a folder that the game lacks. Volumes are chosen apart.
    fn give(&self, folder: &str, game: &mut DiskGame, with_volumes: bool) {
        for (path, data) in self.tree {
            let (own_folder, name) = split(path);
            let name = name.to_ascii_uppercase();
            let lacks = !game.files.get(&name).is_some_and(Result::is_ok);
            if own_folder == folder && lacks && (with_volumes || !is_volume(&name)) {
                game.files.insert(name, data.clone());
            }
        }
        if !game.disks.images.contains(&self.image) {
            game.disks.images.push(self.image.clone());
        }
    }
}

fn is_volume(upper_case_name: &str) -> bool {
    upper_case_name.rsplit_once("VOL.").is_some_and(|(_, number)| number.parse::<u8>().is_ok())
}

pub(super) fn has_volumes(found: &Found) -> bool {
    found.disk.as_ref().is_ok_and(|disk| match &disk.content {
        Content::Files(tree) => tree.keys().any(|path| is_volume(&path.to_ascii_uppercase())),
        Content::Side(_) => true,
    })
}

/// How many bytes two names share at their starts and their ends.
pub(super) fn likeness(one: &str, other: &str) -> usize {
    let is_same = |(one, other): &(u8, u8)| one == other;
    one.bytes().zip(other.bytes()).take_while(is_same).count()
        + one.bytes().rev().zip(other.bytes().rev()).take_while(is_same).count()
}

/// Where copies of a disk differ, the one that comes first is used.
pub(super) fn games(found: &[Found]) -> Vec<DiskGame> {
    let disks = Vec::from_iter(found.iter().filter_map(Listed::of));
    let (mut games, mut seen) = (Vec::new(), Vec::new());
    for disk in &disks {
        for home in &disk.games {
            // Some games repeat their directories on every disk.
            let identity = (disk.image.format, disk.directories(home));
            if games.len() < MOST_GAMES && !seen.contains(&identity) {
                seen.push(identity);
                games.push(gather(disk, home, &disks));
            }
        }
    }
    games.extend(apple_games(found));
    let suspects = found.iter().filter_map(|Found { name, disk, .. }| match disk {
        Ok(_) | Err(DiskError::NoFileSystem | DiskError::Early(_)) => None,
        Err(error) => Some((name.clone(), format!("cannot read {name}: {error}"))),
    });
    for game in games.iter_mut().filter(|game| game.lacks_a_disk()) {
        game.disks.problems.extend(suspects.clone().take(MOST_SUSPECTS));
    }
    games
}

fn gather(first: &Listed<'_>, home: &(Folder, Layout), disks: &[Listed<'_>]) -> DiskGame {
    let (folder, layout) = home;
    let place = match first.games.len() {
        1 => first.image.name.clone(),
        _ => format!("{}/{}", first.image.name, folder.path),
    };
    let (files, file) = (FileTree::new(), first.file.into());
    let mut game = DiskGame { place, file, files, disks: Disks::default() };
    first.give(&folder.path, &mut game, true);
    // Other machines keep the program above its data.
    first.give(split(&folder.path).0, &mut game, false);

    let mut others = Vec::new();
    for disk in disks.iter().filter(|disk| disk.is_for_same_machine(first)) {
        match disk.games.iter().find(|it| disk.directories(it) == first.directories(home)) {
            Some((folder, _)) if disk.image.format == first.image.format => {
                disk.give(&folder.path, &mut game, false);
                others.push(disk);
            }
            _ if disk.games.is_empty() => others.push(disk),
            _ => {}
        }
    }
    others.sort_by_key(|disk| Reverse(likeness(&disk.image.name, &first.image.name)));

    for (number, entries) in entries_by_volume(&mut game, home) {
        let name = layout.volume(number);
        if !game.files.get(&name).is_some_and(Result::is_ok) {
            find_volume(&name, &entries, &others, &mut game);
        }
        if !game.files.contains_key(&name) {
            let disk = format!("the disk with {name}");
            let lose =
                |&(id, _): &(_, _)| (id, ResourceError::MissingDisk { id, disk: disk.clone() });
            game.disks.lost.extend(entries.iter().map(lose));
        }
    }
    game
}

type Entries = Vec<(ResourceId, Entry)>;

/// There are none if the directories cannot be read, which loading the game then reports.
fn entries_by_volume(game: &mut DiskGame, (_, layout): &(Folder, Layout)) -> BTreeMap<u8, Entries> {
    let folder = Folder::flat(game.files.keys());
    let entries = records::entries(&mut GameFiles::new(game, folder), layout).unwrap_or_default();
    let mut by_volume = BTreeMap::<u8, Entries>::new();
    for (id, entry) in entries {
        by_volume.entry(entry.volume).or_default().push((id, entry));
    }
    by_volume
}

/// Takes the copy that fits best. Failing that, one that cannot be read says why.
fn find_volume(name: &str, entries: &Entries, disks: &[&Listed<'_>], game: &mut DiskGame) {
    let copies = disks.iter().flat_map(|&disk| {
        let named = disk.tree.iter().filter(|(path, _)| split(path).1.eq_ignore_ascii_case(name));
        named.map(move |(path, data)| (disk, path, data))
    });
    let scored = copies.filter_map(|(disk, path, data)| {
        let score = data.as_ref().map_or(Some(0), |volume| fit(volume, entries))?;
        Some((score, disk, path, data))
    });
    if let Some((_, disk, path, data)) = scored.min_by_key(|&(score, ..)| Reverse(score)) {
        game.files.insert(name.into(), data.clone());
        if data.is_ok() {
            disk.give(split(path).0, game, false);
        } else if !game.disks.images.contains(&disk.image) {
            game.disks.images.push(disk.image.clone());
        }
    }
}

/// How many of the entries lead to a record, if that shows the volume to be theirs. Entries may be
/// stale, any volume has a record at its start, and another build's may agree up to its first change.
fn fit(volume: &[u8], entries: &Entries) -> Option<usize> {
    let offsets = entries.iter().map(|(_, entry)| entry.offset);
    let found = Vec::from_iter(offsets.filter(|&offset| container::has_record(volume, offset)));
    let (count, last) = (found.len(), found.into_iter().max()?);
    let ends_the_volume = |offset: usize| {
        let containers = [Container::V2, Container::V3].into_iter();
        let mut records = containers.flat_map(|it| container::read_record(volume, offset, it));
        records.any(|record| volume.len() - offset <= record.data.len() + MOST_PADDING)
    };
    let nearly_all_fit = last > 0 && 4 * count >= 3 * entries.len();
    let many_fit = count >= TELLING_ENTRIES || 2 * count >= entries.len();
    (nearly_all_fit || (many_fit && ends_the_volume(last))).then_some(count)
}

fn apple_games(found: &[Found]) -> Vec<DiskGame> {
    let sides: Vec<(&Found, &Side)> = Vec::from_iter(found.iter().filter_map(|found| {
        let Content::Side(side) = &found.disk.as_ref().ok()?.content else { return None };
        Some((found, side))
    }));
    let (later_found, later): (Vec<&Found>, Vec<&Side>) =
        sides.iter().copied().filter(|(_, side)| !side.is_first()).unzip();
    let mut games: Vec<DiskGame> = Vec::new();
    for &(first, side) in &sides {
        let Some(assembly) = side.assemble(&later) else { continue };
        let is_copy = |game: &DiskGame| {
            let mut directories = Kind::ALL.iter().map(|kind| kind.directory_file());
            directories.all(|name| game.files.get(name) == assembly.files.get(name))
        };
        if games.iter().any(is_copy) {
            continue;
        }
        let used = [first].into_iter().chain(assembly.used.iter().map(|&it| later_found[it]));
        let images = used.map(|it| DiskImage { name: it.name.clone(), format: Format::AppleII });
        let missing = (assembly.missing.into_iter())
            .map(|(id, disk)| (id, ResourceError::MissingDisk { id, disk }));
        let damaged = (assembly.damaged.into_iter())
            .map(|(id, error)| (id, ResourceError::BadDisk { id, error }));
        let mut lost = BTreeMap::new();
        lost.extend(missing.chain(damaged));
        games.push(DiskGame {
            place: first.name.clone(),
            file: first.file.clone(),
            files: assembly.files,
            disks: Disks { images: images.collect(), lost, problems: BTreeMap::new() },
        });
    }
    games
}
