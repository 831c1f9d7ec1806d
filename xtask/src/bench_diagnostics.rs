//! The time from an edit to its diagnostics, as an editor sees it over the protocol.

use std::io::{self, BufReader, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, ensure};
use daventry_workspace::unpack;
use lsp_server::Message;
use serde_json::{Value, json};

const BAR: Duration = Duration::from_millis(50);
/// Any game has this many flags and variables to name.
const NAMES: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The game to unpack and edit
    game: PathBuf,
    /// How many edits of each kind to time
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut files = unpack(&daventry_host::open(&args.game, None)?).files;
    let is_logic = |name: &&String| name.ends_with(".lgc");
    let largest = files.keys().filter(is_logic).max_by_key(|name| files[*name].len());
    let largest = largest.context("the game has no logic")?.clone();
    let logics = files.keys().filter(is_logic).count();
    println!("{logics} logics; the largest is {largest}, of {} bytes\n", files[&largest].len());
    println!("| Edit | Median | Slowest |\n| --- | --- | --- |");

    let mut editor = Editor::start(&files)?;
    let opening = editor.open(&largest)?;
    let mut medians = Vec::new();
    for (what, line, expected) in [
        ("The largest logic, with an error", "set(nothing{});", "unknown name"),
        ("The largest logic, with a finding of `check`", "print(\"{} %m0\");", "absent-message"),
    ] {
        medians.push(editor.measure(what, line, expected, args.rounds)?);
    }

    // An unpacked game includes nothing, but in an author's game all logics share a file of names.
    for (_, text) in files.iter_mut().filter(|(name, _)| is_logic(name)) {
        text.splice(..0, *b"#include \"names.lgh\"\n");
    }
    let define = |n| format!("#define flag{n} f{n}\n#define var{n} v{n}\n");
    files.insert("logics/names.lgh".into(), (0..NAMES).map(define).collect::<String>().into());
    let mut editor = Editor::start(&files)?;
    editor.open("logics/names.lgh")?;
    let what = format!("A file of {} names that every logic includes", 2 * NAMES);
    let line = "#define new{} 1 // check: allow no{}";
    medians.push(editor.measure(&what, line, "unknown-rule", args.rounds)?);

    println!("\nOpening the project took {:.0} ms.", milliseconds(opening));
    ensure!(medians.iter().all(|&median| median <= BAR), "an edit takes over {BAR:?}");
    Ok(())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

struct Editor {
    folder: tempfile::TempDir,
    to_server: PipeWriter,
    from_server: BufReader<PipeReader>,
    uri: String,
    version: u32,
}

impl Editor {
    fn start(files: &daventry_loader::MemoryFiles) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        daventry_host::Outputs::default().write_project(folder.path(), files)?;
        let ((input, to_server), (from_server, output)) = (io::pipe()?, io::pipe()?);
        thread::spawn(|| daventry_lsp::serve(BufReader::new(input), output));
        let from_server = BufReader::new(from_server);
        let mut editor = Self { folder, to_server, from_server, uri: String::new(), version: 0 };
        let capabilities =
            json!({"textDocument": {"publishDiagnostics": {"versionSupport": true}}});
        editor.send(
            json!({"id": 1, "method": "initialize", "params": {"capabilities": capabilities}}),
        )?;
        Ok(editor)
    }

    fn open(&mut self, file: impl AsRef<Path>) -> anyhow::Result<Duration> {
        let path = self.folder.path().join(file);
        self.uri =
            lsp_types::Url::from_file_path(&path).ok().context("the path has no URI")?.into();
        let text = format!("\n{}", fs::read_to_string(path)?);
        Ok(self.tell("didOpen", json!({"textDocument": {"text": text, "languageId": "agi"}}))?.0)
    }

    /// Types `line` as the first, with a new number for each `{}`. Gives the median.
    fn measure(
        &mut self,
        what: &str,
        line: &str,
        expected: &str,
        rounds: u16,
    ) -> anyhow::Result<Duration> {
        let range =
            json!({"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}});
        let mut times = Vec::new();
        for round in 0..rounds {
            let text = line.replace("{}", &round.to_string()) + "\n";
            let change = json!({"contentChanges": [{"range": range, "text": text}]});
            let (time, diagnostics) = self.tell("didChange", change)?;
            ensure!(diagnostics.to_string().contains(expected), "no {expected} in {diagnostics}");
            times.push(time);
        }
        let [median, slowest] = crate::cpu::percentiles(times, [50, 100])?;
        println!("| {what} | {:.1} ms | {:.1} ms |", milliseconds(median), milliseconds(slowest));
        Ok(median)
    }

    /// Gives the time until the diagnostics of the document's new version, and those.
    fn tell(&mut self, event: &str, mut params: Value) -> anyhow::Result<(Duration, Value)> {
        self.version += 1;
        params["textDocument"]["uri"] = json!(self.uri);
        params["textDocument"]["version"] = json!(self.version);
        let start = Instant::now();
        self.send(json!({"method": format!("textDocument/{event}"), "params": params}))?;
        loop {
            let mut params = self.receive()?["params"].take();
            if params["uri"] == self.uri && params["version"] == self.version {
                return Ok((start.elapsed(), params["diagnostics"].take()));
            }
        }
    }

    fn send(&mut self, message: Value) -> io::Result<()> {
        serde_json::from_value::<Message>(message)?.write(&mut self.to_server)
    }

    fn receive(&mut self) -> anyhow::Result<Value> {
        let message = Message::read(&mut self.from_server)?.context("the server has stopped")?;
        Ok(serde_json::to_value(message)?)
    }
}
