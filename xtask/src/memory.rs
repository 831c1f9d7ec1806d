//! A process's memory, as Linux reports it.

use anyhow::Context;

pub fn resident_kib() -> anyhow::Result<u64> {
    status_field(std::process::id(), "VmRSS:")
}

pub fn peak_mib(process: u32) -> anyhow::Result<f64> {
    Ok(status_field(process, "VmHWM:")? as f64 / 1024.0)
}

fn status_field(process: u32, name: &str) -> anyhow::Result<u64> {
    let status = read_proc(process, "status")?;
    let kib = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"));
    Ok(kib.context("the process has ended")?.trim().parse()?)
}

pub fn read_proc(process: u32, file: &str) -> anyhow::Result<String> {
    std::fs::read_to_string(format!("/proc/{process}/{file}")).context("this needs Linux's /proc")
}
