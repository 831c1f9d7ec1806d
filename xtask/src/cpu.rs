//! CPU time, user and system together, which other work on the machine hardly disturbs.

use std::time::Duration;

pub fn own_time() -> anyhow::Result<Duration> {
    time(false)
}

/// That of the child processes that have ended.
pub fn children_time() -> anyhow::Result<Duration> {
    time(true)
}

/// The median, the 99th percentile and the longest.
pub fn spread(mut times: Vec<Duration>) -> anyhow::Result<String> {
    anyhow::ensure!(!times.is_empty(), "nothing was measured");
    times.sort();
    let [median, high, longest] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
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
