//! Plays one game in each program, in turn, on an X server of its own. Needs Linux, Xvfb, xdotool
//! and ScummVM. Both programs use whatever sound server the environment names.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::memory;

/// The unit of the times in `/proc/PID/stat`, on every Linux.
const JIFFIES_PER_SECOND: f64 = 100.0;
/// The most of ScummVM's memory and CPU that we may use.
const TARGET: f64 = 0.2;
const STARTING_SECONDS: u32 = 60;
const SETTLING: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// A game's folder
    game: PathBuf,
    /// Keys that lead into a room, by xdotool's names, pressed a second apart
    #[arg(long, value_delimiter = ',', default_values = ["Return"; 15])]
    keys: Vec<String>,
    /// How long to measure each program
    #[arg(long, default_value_t = 30)]
    seconds: u64,
    /// A daventry binary to measure, instead of a fresh release build
    #[arg(long)]
    bin: Option<PathBuf>,
    #[arg(long, default_value = "/usr/games/scummvm")]
    scummvm: PathBuf,
    /// Keep each program's last screen in this folder, as an XWD image
    #[arg(long)]
    screenshots: Option<PathBuf>,
}

struct Usage {
    peak_mib: f64,
    /// Percentages of a core.
    cpu: f64,
    server_cpu: f64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut daventry = Command::new(args.bin.clone().map_or_else(build_release, Ok)?);
    daventry.arg("play").arg(&args.game);
    let mut scummvm = Command::new(&args.scummvm);
    scummvm.arg("-p").arg(&args.game).arg("--auto-detect");

    let desktop = Desktop::start()?;
    println!("{:8} {:>9} {:>9} {:>13}", "", "peak MiB", "idle CPU", "X server CPU");
    let mut usages = Vec::new();
    for (name, command) in [("daventry", daventry), ("scummvm", scummvm)] {
        let usage =
            desktop.measure(name, command, args).with_context(|| format!("measuring {name}"))?;
        let Usage { peak_mib, cpu, server_cpu } = usage;
        println!("{name:8} {peak_mib:9.1} {cpu:8.2}% {server_cpu:12.2}%");
        usages.push(usage);
    }
    let (memory, cpu) = (usages[0].peak_mib / usages[1].peak_mib, usages[0].cpu / usages[1].cpu);
    println!("daventry takes {memory:.2} of ScummVM's memory and {cpu:.2} of its CPU");
    ensure!(memory <= TARGET && cpu <= TARGET, "the target is {TARGET} of each");
    Ok(())
}

fn build_release() -> anyhow::Result<PathBuf> {
    let build = ["build", "--quiet", "--release", "--package", "daventry"];
    ensure!(Command::new(env!("CARGO")).args(build).status()?.success(), "the build failed");
    let profiles = std::env::current_exe()?.ancestors().nth(2).map(Path::to_owned);
    Ok(profiles.context("cannot find the target folder")?.join("release/daventry"))
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> anyhow::Result<Self> {
        let child = command.stdin(Stdio::null()).stderr(Stdio::null()).spawn();
        Ok(Self(child.with_context(|| format!("cannot run {}", command.get_program().display()))?))
    }

    /// User and system time, of all threads.
    fn cpu_seconds(&self) -> anyhow::Result<f64> {
        let stat = memory::read_proc(self.0.id(), "stat")?;
        let after_name = stat.rsplit(") ").next().unwrap_or_default();
        let times = after_name.split(' ').skip(11).take(2).map(str::parse::<f64>);
        Ok(times.sum::<Result<f64, _>>()? / JIFFIES_PER_SECOND)
    }

    fn peak_mib(&self) -> anyhow::Result<f64> {
        memory::peak_mib(self.0.id())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The program may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    server: Running,
    display: String,
    /// Holds the screen's file, and stands in for the user's own settings and saves.
    home: TempDir,
}

impl Desktop {
    fn start() -> anyhow::Result<Self> {
        let home = tempfile::tempdir()?;
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x1024x24", "-fbdir"]);
        let mut server = Running::start(command.arg(home.path()).stdout(Stdio::piped()))?;
        let number =
            server.0.stdout.take().and_then(|output| BufReader::new(output).lines().next());
        let display = format!(":{}", number.context("Xvfb did not start")??);
        Ok(Self { server, display, home })
    }

    fn xdotool(&self, arguments: &[&str]) -> anyhow::Result<()> {
        let status = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).status();
        ensure!(status.context("cannot run xdotool")?.success(), "xdotool {} failed", arguments[0]);
        Ok(())
    }

    fn measure(&self, name: &str, mut command: Command, args: &Args) -> anyhow::Result<Usage> {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
        for folder in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(folder, self.home.path().join(name));
        }
        let program = Running::start(&mut command)?;
        let focus = || self.xdotool(&["search", "--onlyvisible", "--name", ".", "windowfocus"]);
        let has_window = (0..STARTING_SECONDS).any(|_| {
            sleep(Duration::from_secs(1));
            focus().is_ok()
        });
        ensure!(has_window, "it opened no window");
        // ScummVM replaces its first window.
        sleep(SETTLING);
        focus()?;
        for key in &args.keys {
            sleep(Duration::from_secs(1));
            self.xdotool(&["key", key])?;
        }
        sleep(SETTLING);

        let (start, before) =
            (Instant::now(), [program.cpu_seconds()?, self.server.cpu_seconds()?]);
        sleep(Duration::from_secs(args.seconds));
        let percent = |used: f64| 100.0 * used / start.elapsed().as_secs_f64();
        let cpu = percent(program.cpu_seconds()? - before[0]);
        let server_cpu = percent(self.server.cpu_seconds()? - before[1]);
        if let Some(folder) = &args.screenshots {
            let screen = fs::read(self.home.path().join("Xvfb_screen0"))?;
            daventry_host::write_file(&folder.join(format!("{name}.xwd")), &screen)?;
        }
        Ok(Usage { peak_mib: program.peak_mib()?, cpu, server_cpu })
    }
}
