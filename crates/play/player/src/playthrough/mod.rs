//! Histories in the store.
//!
//! A window appends its play to a log that no other writes to, and puts its snapshots beside it. A log
//! names the one that it goes on from, so the logs of a game form trees, and a playthrough is a path
//! from a root. Nothing is locked, and nothing that is stored is ever changed.

mod journal;
mod log;
mod resume;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;

pub(crate) use journal::{Journal, Stamp};
use log::{Log, Parent, SnapshotFile};
pub(crate) use resume::{last_good_tick, last_living_tick, last_safe_tick};

use crate::edition::Edition;
use crate::history::{History, Mark, Snapshot, Trail};
use crate::order::sort_descending;
use crate::{Player, SaveError, Store};

const LOG: &str = ".log";
/// Marks a log that was deleted at the length in this file, but that other playthroughs begin with.
const DELETED: &str = ".deleted";

fn snapshot_key(folder: &str, log: &str, number: u32) -> String {
    format!("{folder}{log}-{number}.save")
}

/// A playthrough goes by the name of its last log.
#[derive(Debug, Clone)]
pub(crate) struct Playthrough {
    pub(crate) name: String,
    /// In milliseconds since 1970: when the player last did something.
    pub(crate) played_at: u64,
}

/// A playthrough that has been read.
pub(crate) struct Opened {
    pub(crate) history: History,
    /// The tick at which it was left.
    pub(crate) resume: u32,
    pub(crate) played_at: u64,
    parent: Parent,
}

/// One edition's playthroughs, as they were when this was read.
pub(crate) struct Playthroughs {
    store: Rc<dyn Store>,
    folder: String,
    keys: BTreeSet<String>,
    logs: BTreeMap<String, Result<Log, SaveError>>,
}

impl Playthroughs {
    pub(crate) fn read(edition: &Edition) -> io::Result<Self> {
        let (store, folder) = (&edition.store, &edition.playthroughs());
        let keys: BTreeSet<_> = store.list(folder)?.into_iter().collect();
        let read = |key: &String| {
            let name = key.strip_prefix(folder)?.strip_suffix(LOG)?;
            let file = store.read(key).map_err(|error| SaveError::Unreadable(error.to_string()));
            Some((name.to_owned(), file.and_then(|file| Log::decode(&file))))
        };
        let logs = keys.iter().filter_map(read).collect();
        Ok(Self { store: Rc::clone(store), folder: folder.into(), keys, logs })
    }

    fn log(&self, name: &str) -> Option<&Log> {
        self.logs.get(name)?.as_ref().ok()
    }

    fn parent_of(&self, name: &str) -> Option<&Parent> {
        self.log(name)?.header.parent.as_ref()
    }

    /// Whether a log is only the beginning of other playthroughs.
    fn is_hidden(&self, name: &str) -> bool {
        let Some(length) = self.log(name).map(Log::length) else { return false };
        let mut parents = self.logs.keys().filter_map(|child| self.parent_of(child));
        let mark = format!("{}{name}{DELETED}", self.folder);
        parents.any(|parent| parent.name == name && parent.continued && parent.length == length)
            || self.keys.contains(&mark)
                && self.store.read(&mark).is_ok_and(|it| it == length.to_string().as_bytes())
    }

    /// The one played last first. One that cannot be read is listed too, so that it is not lost unseen.
    pub(crate) fn all(&self) -> Vec<Playthrough> {
        let played_at = |name| self.log(name).map_or(0, |log| log.last().played_at);
        let shown = self.logs.keys().rev().filter(|name| !self.is_hidden(name));
        let mut all: Vec<_> = shown
            .map(|name| Playthrough { name: name.clone(), played_at: played_at(name) })
            .collect();
        sort_descending(&mut all, |playthrough| playthrough.played_at);
        all
    }

    /// When any log was last written to.
    pub(crate) fn written_at(&self) -> u64 {
        self.logs.values().flatten().map(|log| log.last().written_at).max().unwrap_or(0)
    }

    /// A log and those that it goes on from, oldest first, each with the length that counts.
    fn chain<'a>(&'a self, name: &'a str) -> Vec<(&'a str, usize)> {
        let mut chain = vec![(name, usize::MAX)];
        while let Some(parent) = chain.last().and_then(|&(name, _)| self.parent_of(name))
            && self.logs.contains_key(&parent.name)
            && chain.iter().all(|&(name, _)| name != parent.name)
        {
            chain.push((&parent.name, parent.length));
        }
        chain.reverse();
        chain
    }

    /// The key of the last snapshot before where a playthrough was left.
    pub(crate) fn last_snapshot(&self, name: &str) -> Option<String> {
        let log = self.log(name)?;
        let files = log.stretches.iter().flat_map(|(stretch, _)| &stretch.snapshots);
        let earlier = files.filter(|file| file.tick <= log.last().resume);
        let mut keys = earlier.map(|file| snapshot_key(&self.folder, name, file.number));
        keys.rfind(|key| self.keys.contains(key))
    }

    fn readable(&self, name: &str) -> Result<&Log, SaveError> {
        let log = self.logs.get(name).ok_or(SaveError::Unreadable("it has been deleted".into()))?;
        log.as_ref().map_err(Clone::clone)
    }

    /// Why its last log cannot be read, if it cannot.
    pub(crate) fn problem(&self, name: &str) -> Option<SaveError> {
        self.readable(name).err()
    }

    /// The whole history, for the game of `player`.
    pub(crate) fn open(&self, name: &str, player: &Player) -> Result<Opened, SaveError> {
        self.open_with(name, player, usize::MAX)
    }

    /// Only enough of the history to show where it was left.
    pub(crate) fn glance(&self, name: &str, player: &Player) -> Result<Opened, SaveError> {
        self.open_with(name, player, 2).or_else(|_| self.open(name, player))
    }

    /// `depth` is how many snapshots are read from before where the playthrough was left.
    fn open_with(&self, name: &str, player: &Player, depth: usize) -> Result<Opened, SaveError> {
        let own = self.readable(name)?;
        let (mut inputs, mut marks, mut seed) = (Vec::new(), Vec::new(), None);
        let mut files: BTreeMap<u32, (String, SnapshotFile)> = BTreeMap::new();
        for (name, length) in self.chain(name) {
            let Some(log) = self.log(name) else { continue };
            seed = seed.or(log.header.seed);
            for (stretch, _) in log.stretches.iter().take_while(|&&(_, end)| end <= length) {
                inputs.truncate(inputs.partition_point(|&(tick, _)| tick < stretch.from));
                inputs.extend_from_slice(&stretch.inputs);
                while marks.pop_if(|it: &mut Mark| it.happened >= stretch.from).is_some() {}
                marks.extend_from_slice(&stretch.marks);
                files.split_off(&stretch.from.saturating_add(1));
                for &file in stretch.snapshots.iter().filter(|file| file.tick <= stretch.to) {
                    let key = snapshot_key(&self.folder, name, file.number);
                    if self.keys.contains(&key) {
                        files.insert(file.tick, (key, file));
                    }
                }
            }
        }
        let last = own.last();
        let skipped = files.range(..=last.resume).count().saturating_sub(depth);
        let read = |(key, file): (String, SnapshotFile)| {
            let SnapshotFile { tick, played, seam: is_seam, .. } = file;
            Some(Snapshot {
                tick,
                played,
                is_seam,
                file: self.store.read(&key).ok()?,
                key: Some(key),
            })
        };
        let snapshots = files.into_values().skip(skipped).filter_map(read).collect();
        let trail = Trail::new(snapshots, player.machine(), player.identity().build);
        let history =
            History::stored(trail.ok_or(SaveError::Damaged)?, seed, inputs, marks, last.to);
        Ok(Opened {
            resume: last.resume.clamp(history.start(), history.end()),
            history,
            played_at: last.played_at,
            parent: Parent { name: name.into(), length: own.length(), continued: true },
        })
    }

    /// Removes every file that no other playthrough needs.
    pub(crate) fn delete(&self, name: &str) -> io::Result<()> {
        let others = self.all().into_iter().filter(|other| other.name != name).collect::<Vec<_>>();
        let needed: Vec<_> =
            others.iter().flat_map(|other| self.chain(&other.name)).map(|(name, _)| name).collect();
        // The oldest first, or a kill on the way would bring back an earlier sitting.
        for (log, _) in self.chain(name) {
            let stem = format!("{}{log}", self.folder);
            if !needed.contains(&log) {
                let is_its = |key: &&String| {
                    key.strip_prefix(&stem).is_some_and(|rest| rest.starts_with(['.', '-']))
                };
                self.keys.iter().filter(is_its).try_for_each(|key| self.store.remove(key))?;
            } else if log == name || self.is_hidden(log) {
                let length = self.log(log).map_or(0, Log::length);
                self.store.write(&(stem + DELETED), length.to_string().as_bytes())?;
            }
        }
        Ok(())
    }
}
