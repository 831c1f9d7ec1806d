//! Writing a history to the store as it grows.

use std::io;

use daventry_engine::{Input, TICKS_PER_SECOND};

use super::log::{Header, LONGEST_STRETCH, Parent, SnapshotFile, Stretch};
use super::{LOG, Opened, snapshot_key};
use crate::edition::Edition;
use crate::history::History;

/// A browser appends by writing the whole log again, so a long one goes on in another.
const LONGEST_LOG: usize = 48 << 10;
/// A future that is replaced stays as a playthrough of its own if it has this much play.
const WORTH_KEEPING: u32 = 120 * TICKS_PER_SECOND;

pub(crate) struct Journal {
    edition: Edition,
    /// The log that ends with what was written last.
    last: Option<Parent>,
    /// Whether that log is ours, and can be appended to.
    is_open: bool,
    /// The stored history ends at this tick, and would be resumed at that one.
    to: u32,
    resume: u32,
    /// The tick of the last key or click that is stored.
    last_press: u32,
    snapshot_count: u32,
}

/// What a write is told.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    /// The tick to go on from.
    pub(crate) resume: u32,
    /// In milliseconds since 1970.
    pub(crate) written_at: u64,
    pub(crate) played_at: u64,
    /// Sets this window's logs apart from those that others begin at the same time.
    pub(crate) window: u32,
}

fn last_press(history: &History) -> u32 {
    let is_press = |input| matches!(input, Input::Press(_) | Input::Button { down: true, .. });
    let inputs = history.inputs(0..history.end());
    inputs.iter().rfind(|&&(_, input)| is_press(input)).map_or(0, |&(tick, _)| tick)
}

impl Journal {
    /// For a new playthrough.
    pub(crate) fn new(edition: &Edition) -> Self {
        Self {
            edition: edition.clone(),
            last: None,
            is_open: false,
            to: 0,
            resume: 0,
            last_press: 0,
            snapshot_count: 0,
        }
    }

    pub(crate) fn continuing(edition: &Edition, opened: &Opened) -> Self {
        Self {
            last: Some(opened.parent.clone()),
            to: opened.history.end(),
            resume: opened.resume,
            last_press: last_press(&opened.history),
            ..Self::new(edition)
        }
    }

    /// Whether a playthrough is this one.
    pub(crate) fn is_writing(&self, name: &str) -> bool {
        self.last.as_ref().is_some_and(|last| last.name == name)
    }

    pub(crate) fn is_behind(&self, history: &History, resume: u32) -> bool {
        (self.to, self.resume) != (history.end(), resume)
            || history.cut.is_some_and(|cut| cut < self.to)
            || history.trail.snapshots().iter().any(|snapshot| snapshot.key.is_none())
    }

    /// Stores all that is new. After a failure the next write stores that too.
    pub(crate) fn write(&mut self, history: &mut History, stamp: &Stamp) -> io::Result<()> {
        match self.write_news(history, stamp) {
            // Another window has deleted the playthrough that this one is playing.
            Err(error) if error.kind() == io::ErrorKind::NotFound && self.last.is_some() => {
                *self = Self::new(&self.edition);
                history.trail.snapshots_mut().iter_mut().for_each(|snapshot| snapshot.key = None);
                self.write_news(history, stamp)
            }
            written => written,
        }
    }

    fn write_news(&mut self, history: &mut History, stamp: &Stamp) -> io::Result<()> {
        if let Some(cut) = history.cut.filter(|&cut| self.last_press >= cut + WORTH_KEEPING) {
            if self.is_open {
                let (from, to) = (self.to, self.to);
                let Stamp { written_at, played_at, .. } = *stamp;
                let whole =
                    Stretch { from, to, resume: to, written_at, played_at, ..<_>::default() };
                self.append(&whole.encode())?;
            }
            self.branch();
            history.trail.replaced.clear();
            self.last_press = cut;
        }
        if let Some(cut) = history.cut.take() {
            self.to = self.to.min(cut);
        }
        while let Some(&start) = history.fresh_starts.first() {
            self.write_until(start.after, history, &Stamp { resume: start.run_up, ..*stamp })?;
            self.branch();
            history.fresh_starts.remove(0);
        }
        self.write_until(history.end(), history, stamp)?;
        self.last_press = last_press(history);
        let trail = &mut history.trail;
        for key in trail.thinned.drain(..).chain(trail.replaced.drain(..)) {
            // One that stays only takes room.
            _ = self.edition.store.remove(&key);
        }
        Ok(())
    }

    /// Leaves what is stored as a playthrough of its own.
    fn branch(&mut self) {
        self.is_open = false;
        self.last.iter_mut().for_each(|last| last.continued = false);
    }

    fn write_until(&mut self, end: u32, history: &mut History, stamp: &Stamp) -> io::Result<()> {
        self.to = self.to.max(history.start());
        loop {
            let to = end.min(self.to + LONGEST_STRETCH);
            let resume = if to == end { stamp.resume } else { to };
            self.write_stretch(to, history, &Stamp { resume, ..*stamp })?;
            if to == end {
                return Ok(());
            }
        }
    }

    fn write_stretch(&mut self, to: u32, history: &mut History, stamp: &Stamp) -> io::Result<()> {
        let open = self.last.as_ref().filter(|last| self.is_open && last.length < LONGEST_LOG);
        let is_new = open.is_none();
        let name = match open {
            Some(last) => last.name.clone(),
            None => self.new_name(stamp)?,
        };
        let (from, Stamp { resume, written_at, played_at, .. }) = (self.to.min(to), *stamp);
        let inputs = history.inputs(from..to).to_vec();
        let later = history.marks().iter().skip_while(|mark| mark.happened < from);
        let marks = later.take_while(|mark| mark.happened < to).copied().collect();
        let mut stretch = Stretch {
            from,
            to,
            resume,
            written_at,
            played_at,
            inputs,
            marks,
            snapshots: Vec::new(),
        };

        let mut unstored: Vec<_> = history.trail.snapshots_mut().iter_mut().collect();
        unstored.retain(|snapshot| snapshot.key.is_none() && snapshot.tick <= to);
        let keys: Vec<_> = (self.snapshot_count..)
            .map(|number| snapshot_key(&self.edition.playthroughs(), &name, number))
            .take(unstored.len())
            .collect();
        let mut store = || {
            for ((snapshot, key), number) in unstored.iter().zip(&keys).zip(self.snapshot_count..) {
                self.edition.store.write(key, &snapshot.file)?;
                let (tick, played, seam) = (snapshot.tick, snapshot.played, snapshot.is_seam);
                stretch.snapshots.push(SnapshotFile { number, tick, played, seam });
            }
            if is_new {
                self.begin(&name, history.seed, &stretch)
            } else {
                self.append(&stretch.encode())
            }
        };
        if let Err(error) = store() {
            keys.iter().for_each(|key| _ = self.edition.store.remove(key));
            return Err(error);
        }
        self.snapshot_count += keys.len() as u32;
        unstored.into_iter().zip(keys).for_each(|(snapshot, key)| snapshot.key = Some(key));
        (self.to, self.resume) = (to, resume);
        Ok(())
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}{LOG}", self.edition.playthroughs())
    }

    fn new_name(&self, stamp: &Stamp) -> io::Result<String> {
        let keys = self.edition.store.list(&self.edition.playthroughs())?;
        if self.last.as_ref().is_some_and(|last| !keys.contains(&self.key(&last.name))) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut names = (stamp.written_at..).map(|time| format!("{time}_{:08x}", stamp.window));
        Ok(names.find(|name| !keys.contains(&self.key(name))).unwrap_or_default())
    }

    fn begin(&mut self, name: &str, seed: Option<u32>, first: &Stretch) -> io::Result<()> {
        let header =
            Header { seed: seed.filter(|_| self.last.is_none()), parent: self.last.clone() };
        let file = [header.encode(), first.encode()].concat();
        self.edition.store.write(&self.key(name), &file)?;
        self.last = Some(Parent { name: name.into(), length: file.len(), continued: true });
        self.is_open = true;
        Ok(())
    }

    /// A failure may have left part of a frame, so nothing more goes to that log.
    fn append(&mut self, frame: &[u8]) -> io::Result<()> {
        self.is_open = false;
        let name = self.last.as_ref().map_or("", |last| &last.name);
        self.edition.store.append(&self.key(name), frame)?;
        self.is_open = true;
        self.last.iter_mut().for_each(|last| last.length += frame.len());
        Ok(())
    }
}
