//! A disk's sectors, and the guards on reading them.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;

use crate::DiskError;
use crate::image::apple2::{SECTOR, SECTORS_PER_TRACK};

/// Sectors in order, with no header.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Medium<'a> {
    bytes: Cow<'a, [u8]>,
    /// The Apple II sectors that a recording of a disk's bits does not give.
    pub(crate) bad_sectors: BTreeSet<usize>,
}

impl<'a> Medium<'a> {
    pub(crate) fn new(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { bytes: bytes.into(), bad_sectors: BTreeSet::new() }
    }

    pub(crate) fn into_owned(self) -> Medium<'static> {
        Medium { bytes: self.bytes.into_owned().into(), bad_sectors: self.bad_sectors }
    }

    /// For recognising a disk. Bad sectors are zeros.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn get(&self, start: usize, length: usize) -> Result<&[u8], DiskError> {
        let bytes = slice(&self.bytes, start, length)?;
        match self.bad_sectors.range(start / SECTOR..(start + length).div_ceil(SECTOR)).next() {
            Some(bad) => Err(DiskError::BadSector {
                track: bad / SECTORS_PER_TRACK,
                sector: bad % SECTORS_PER_TRACK,
            }),
            None => Ok(bytes),
        }
    }
}

/// Reads a medium for a file system. A sound disk needs each sector about once, so one that needs
/// far more is refused. That bounds time and memory, whatever the tables say.
pub(crate) struct Drive<'a> {
    medium: &'a Medium<'a>,
    allowance: Cell<usize>,
}

impl<'a> Drive<'a> {
    pub(crate) fn new(medium: &'a Medium<'a>) -> Self {
        Self { medium, allowance: Cell::new(3 * medium.bytes.len() + (1 << 20)) }
    }

    pub(crate) fn charge(&self, length: usize) -> Result<(), DiskError> {
        let left = self.allowance.get().checked_sub(length).ok_or(DiskError::CrossLinked)?;
        self.allowance.set(left);
        Ok(())
    }

    /// `length` bytes from the start of a block of `size` bytes.
    pub(crate) fn read(
        &self,
        block: usize,
        size: usize,
        length: usize,
    ) -> Result<&'a [u8], DiskError> {
        let bytes = self.medium.get(block.saturating_mul(size), length)?;
        self.charge(length)?;
        Ok(bytes)
    }

    pub(crate) fn block(&self, block: usize, size: usize) -> Result<&'a [u8], DiskError> {
        self.read(block, size, size)
    }
}

/// The links of one chain that have been followed.
pub(crate) struct Visited {
    table: &'static str,
    links: BTreeSet<usize>,
}

impl Visited {
    pub(crate) fn new(table: &'static str) -> Self {
        Self { table, links: BTreeSet::new() }
    }

    pub(crate) fn visit(&mut self, link: usize) -> Result<(), DiskError> {
        if self.links.insert(link) { Ok(()) } else { Err(DiskError::Loop(self.table)) }
    }
}

pub(crate) fn slice(bytes: &[u8], start: usize, length: usize) -> Result<&[u8], DiskError> {
    bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or(DiskError::PastEnd)
}

/// A big-endian number of up to four bytes, or 0 if the bytes end before it does.
pub(crate) fn be(bytes: &[u8], start: usize, width: usize) -> usize {
    let field = slice(bytes, start, width).unwrap_or_default();
    field.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// As [`be`], but little-endian.
pub(crate) fn le(bytes: &[u8], start: usize, width: usize) -> usize {
    let field = slice(bytes, start, width).unwrap_or_default();
    field.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte))
}
