//! Sierra's disks that have no files: the records of a volume lie straight on the sectors.

pub(crate) mod apple2;
pub(crate) mod booter;
pub(crate) mod early;

use daventry_formats::container::{self, Container};

/// A record's signature, volume and length.
const RECORD_HEADER: usize = 5;

/// How many records end just where another begins, as other data all but never does.
fn chained_records(sectors: &[u8]) -> usize {
    let starts = (0..sectors.len()).filter(|&at| sectors[at] == 0x12);
    starts.filter(|&at| container::is_whole_record(sectors, at, Container::V2)).count()
}
