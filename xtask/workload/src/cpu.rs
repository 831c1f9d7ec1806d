//! CPU time, user and system together, which other work on the machine hardly disturbs.

use std::cmp::Ordering;
use std::time::Duration;

pub fn own_time() -> anyhow::Result<Duration> {
    time(false)
}

/// That of the child processes that have ended.
pub fn children_time() -> anyhow::Result<Duration> {
    time(true)
}

/// The figures that so many in a hundred of the others lie below.
pub fn percentiles<T: Copy + PartialOrd, const N: usize>(
    figures: impl IntoIterator<Item = T>,
    shares: [usize; N],
) -> anyhow::Result<[T; N]> {
    let mut figures = Vec::from_iter(figures);
    anyhow::ensure!(!figures.is_empty(), "nothing was measured");
    figures.sort_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
    Ok(shares.map(|share| figures[(figures.len() - 1) * share / 100]))
}

pub fn median<T: Copy + PartialOrd>(figures: impl IntoIterator<Item = T>) -> anyhow::Result<T> {
    Ok(percentiles(figures, [50])?[0])
}

/// The median, the 99th percentile and the longest.
pub fn spread(times: Vec<Duration>) -> anyhow::Result<String> {
    let [median, high, longest] = percentiles(times, [50, 99, 100])?;
    Ok(format!(
        "median {median:.2?}, 99th percentile {high:.2?}, longest {longest:.2?} of CPU time"
    ))
}

/// That of the calling thread.
#[cfg(unix)]
pub fn thread_time() -> anyhow::Result<Duration> {
    Ok(nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now()?.into())
}

#[cfg(not(unix))]
pub fn thread_time() -> anyhow::Result<Duration> {
    time(false)
}

#[cfg(unix)]
fn time(of_children: bool) -> anyhow::Result<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage =
        getrusage(if of_children { UsageWho::RUSAGE_CHILDREN } else { UsageWho::RUSAGE_SELF })?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Ok(Duration::from_micros(microseconds.try_into()?))
}

#[cfg(not(unix))]
fn time(_: bool) -> anyhow::Result<Duration> {
    anyhow::bail!("the benchmarks read CPU time as Unix gives it")
}
