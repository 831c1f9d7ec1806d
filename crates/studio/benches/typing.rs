//! How long a key takes in the studio's editor, and how long until its errors show.
//!
//!     cargo bench -p daventry-studio -- /path/to/sqx.zip
//!
//! A frame is all that the studio does on the processor, up to the triangles for the graphics card.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use daventry_studio::Studio;
use eframe::egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, Shape, vec2};

const FRAME: Duration = Duration::from_micros(16_667);
const DIAGNOSTICS: Duration = Duration::from_millis(50);
const ROUNDS: usize = 10;
const NAMES: &str = "logics/names.lgh";

struct Window {
    context: Context,
    studio: Studio,
    began: Instant,
    /// All the text that the last frame painted.
    painted: Vec<String>,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0)));
        let time = Some(self.began.elapsed().as_secs_f64());
        let input = RawInput { screen_rect, time, events, ..RawInput::default() };
        let start = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.studio.ui(ui));
        let built = start.elapsed();
        let texts = output.shapes.iter().filter_map(|it| match &it.shape {
            Shape::Text(text) if text.galley.rows.len() == 1 => Some(text.galley.text().into()),
            _ => None,
        });
        self.painted = texts.collect();
        output.textures_delta.clear();
        let start = Instant::now();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        built + start.elapsed()
    }

    /// The studio is woken when a build ends, so frames follow closely here.
    fn wait_for(&mut self, text: &str) -> anyhow::Result<()> {
        let start = Instant::now();
        while !self.painted.iter().any(|it| it.contains(text)) {
            ensure!(start.elapsed().as_secs() < 300, "{text:?} is not among {:?}", self.painted);
            std::thread::sleep(Duration::from_millis(2));
            self.frame(Vec::new());
        }
        Ok(())
    }

    /// Types a line at the top of a file, a key at a time, and takes it back. `check` faults its last word,
    /// which it does only once all is compiled.
    fn measure(&mut self, what: &str, path: &Path) -> anyhow::Result<bool> {
        self.studio.open(path, &self.context).map_err(anyhow::Error::msg)?;
        self.painted.clear();
        self.wait_for("The game builds")?;
        (0..3).for_each(|_| _ = self.frame(Vec::new()));
        let key = |key| {
            vec![Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            }]
        };
        let (mut frames, mut waits) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            let word = format!("typo{round}");
            let line = format!("#define speed 1 // check: allow {word}");
            for (index, character) in line.char_indices() {
                let pressed = Instant::now();
                frames.push(self.frame(vec![Event::Text(character.into())]));
                if index + 1 == line.len() {
                    self.wait_for(&word)?;
                    waits.push(pressed.elapsed());
                }
                // No one types faster.
                std::thread::sleep(Duration::from_millis(80));
                self.frame(Vec::new());
            }
            (0..line.len()).for_each(|_| frames.push(self.frame(key(Key::Backspace))));
        }
        let [frame, wait] = [frames, waits].map(|mut times| {
            times.sort();
            (times[times.len() / 2], times[times.len() - 1])
        });
        let show =
            |(median, slowest): (Duration, Duration)| format!("{median:.1?} | {slowest:.1?}");
        println!("| {what} | {} | {} |", show(frame), show(wait));
        Ok(frame.0 <= FRAME && wait.0 <= DIAGNOSTICS)
    }
}

fn main() -> anyhow::Result<()> {
    let Some(game) = std::env::args_os().skip(1).map(PathBuf::from).find(|it| it.exists()) else {
        println!("Name a game to unpack and type in, by its whole path.");
        return Ok(());
    };
    let mut files = daventry_workspace::unpack(&daventry_host::open(&game, None)?).files;
    let logics = files.iter_mut().filter(|(name, _)| name.ends_with(".lgc"));
    let sizes = logics.map(|(name, text)| {
        text.splice(..0, *b"\n#include \"names.lgh\"\n");
        (text.len(), name.clone())
    });
    let (bytes, largest) = sizes.max().context("the game has no logic")?;
    let names = (0..200).map(|n| format!("\n#define flag{n} f{n}\n#define var{n} v{n}"));
    files.insert(NAMES.into(), names.collect::<String>().into());
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    daventry_host::Outputs::default().write_project(&project, &files)?;

    let studio = Studio::new(Some(scratch.path().join("home"))).muted();
    let mut window =
        Window { context: Context::default(), studio, began: Instant::now(), painted: Vec::new() };
    println!(
        "| Typing in | A key's frame, median | Slowest | Until its error shows, median | Slowest |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let in_logic =
        window.measure(&format!("{largest}, of {bytes} bytes"), &project.join(&largest))?;
    let in_names =
        window.measure("A file of 400 names that every logic includes", &project.join(NAMES))?;
    ensure!(in_logic && in_names, "a key takes over {FRAME:?}, or its error over {DIAGNOSTICS:?}");
    Ok(())
}
