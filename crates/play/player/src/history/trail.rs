//! The snapshots of a history, which thin out with age.

use std::sync::Arc;

use daventry_engine::{Machine, PreparedGame, TICKS_PER_SECOND};

use crate::save_file::SaveFile;

/// The next snapshot comes this much later for each block of a disk that the last one takes. So ten
/// hours of them take 7 MiB in any game, even before they thin out.
pub(super) const SPACING: u32 = 20 * TICKS_PER_SECOND;
const BLOCK: usize = 4096;
/// A gap may be this fraction of its age, up to [`WIDEST_GAP`].
const AGE_TO_GAP: u32 = 32;
/// Replaying this much takes a few hundredths of a second.
const WIDEST_GAP: u32 = 16 * SPACING;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) tick: u32,
    pub(crate) played: u64,
    /// Input alone does not lead to a seam, so it is never thinned out.
    pub(crate) is_seam: bool,
    /// A save.
    pub(crate) file: Vec<u8>,
    /// Where it is in the store, once it is.
    pub(crate) key: Option<String>,
}

pub(crate) struct Trail {
    /// In the order of their ticks. The first can be restored.
    snapshots: Vec<Snapshot>,
    prepared: Arc<PreparedGame>,
    build: u64,
    strict: bool,
    /// The keys of the snapshots that were thinned out, until they are taken.
    pub(crate) thinned: Vec<String>,
    /// The same for those of a future that was replaced.
    pub(crate) replaced: Vec<String>,
}

impl Trail {
    /// Its machines are of the same game as `like`. `None` if no snapshot can be restored.
    pub(crate) fn new(snapshots: Vec<Snapshot>, like: &Machine, build: u64) -> Option<Self> {
        let (prepared, strict) = (Arc::clone(like.prepared()), like.is_strict());
        let (thinned, replaced) = Default::default();
        let mut trail = Self { snapshots, prepared, build, strict, thinned, replaced };
        let first = trail.snapshots.iter().position(|it| trail.restore(it).is_some())?;
        trail.snapshots.drain(..first);
        Some(trail)
    }

    pub(super) fn set_build(&mut self, prepared: Arc<PreparedGame>, build: u64) {
        (self.prepared, self.build) = (prepared, build);
    }

    pub(super) fn start(&self) -> u32 {
        self.snapshots[0].tick
    }

    pub(crate) fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    pub(crate) fn snapshots_mut(&mut self) -> &mut [Snapshot] {
        &mut self.snapshots
    }

    fn up_to(&self, tick: u32) -> &[Snapshot] {
        &self.snapshots[..self.snapshots.partition_point(|it| it.tick <= tick).max(1)]
    }

    /// The last one at or before a tick.
    pub(crate) fn before(&self, tick: u32) -> &Snapshot {
        &self.snapshots[self.up_to(tick).len() - 1]
    }

    fn restore(&self, snapshot: &Snapshot) -> Option<Machine> {
        let save = SaveFile::decode(&snapshot.file).ok()?;
        let mut machine = Machine::restore(Arc::clone(&self.prepared), &save.state).ok()?;
        if save.build != self.build {
            machine.redraw_picture();
        }
        machine.set_strict(self.strict);
        Some(machine)
    }

    /// With its tick. A damaged snapshot is passed over.
    pub(super) fn machine_before(&self, tick: u32) -> (u32, Machine) {
        let restored =
            self.up_to(tick).iter().rev().find_map(|it| Some(it.tick).zip(self.restore(it)));
        restored.expect("the first snapshot can be restored")
    }

    pub(super) fn exactly_at(&self, tick: u32) -> Option<Machine> {
        Some(self.before(tick)).filter(|it| it.tick == tick).and_then(|it| self.restore(it))
    }

    pub(crate) fn is_due(&self, tick: u32) -> bool {
        let last = self.before(tick);
        ((tick - last.tick) / SPACING) as usize >= last.file.len().div_ceil(BLOCK)
    }

    pub(super) fn is_of_other_build(&self, tick: u32) -> bool {
        SaveFile::decode(&self.before(tick).file).is_ok_and(|save| save.build != self.build)
    }

    /// It takes the place of any other at its tick.
    pub(crate) fn add(&mut self, snapshot: Snapshot) {
        let now = snapshot.tick;
        let earlier = self.snapshots.partition_point(|it| it.tick < now);
        self.snapshots.splice(earlier..self.up_to(now).len(), [snapshot]);
        let mut index = 1;
        while let [before, middle, after, ..] = &self.snapshots[index - 1..] {
            let allowed = (now.saturating_sub(after.tick) / AGE_TO_GAP).min(WIDEST_GAP);
            if middle.is_seam || after.tick - before.tick > allowed {
                index += 1;
            } else {
                self.thinned.extend(self.snapshots.remove(index).key);
            }
        }
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        let future = self.snapshots.split_off(self.up_to(tick).len());
        // Another window may have gone on from that future, and needs its seams.
        self.replaced.extend(future.into_iter().filter(|it| !it.is_seam).filter_map(|it| it.key));
    }
}
