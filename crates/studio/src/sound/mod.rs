//! A sound: its notes on a roll, where they are heard and changed.

mod note;
mod pointer;
mod roll;
mod score;
mod selection;
mod timeline;

use std::collections::BTreeSet;
use std::time::Duration;

use daventry_audio::{Cue, TICKS_PER_SECOND};
use daventry_formats::sound::{NOISE_VOICE, Sound};
use daventry_workspace::{BuildError, text};
use eframe::egui::{Color32, DragValue, Key, Panel, RichText, ScrollArea, Ui};

use crate::look::{self, Icon};
use crate::page::{Cached, PageContext, Ticker};
use crate::project::Version;
use pointer::Gesture;
use roll::{MARGIN, Roll};
use timeline::Placed;

const VOICES: [(&str, Color32); 4] = [
    ("Voice 1", look::ACCENT),
    ("Voice 2", look::GOOD),
    ("Voice 3", look::WARNING),
    ("Noise", look::ERROR),
];

/// The ticks between lines of the grid: a beat at 240 to the minute.
const USUAL_STEP: u32 = 15;
/// The least time that is shown at first.
const LEAST_SHOWN: u32 = 4 * TICKS_PER_SECOND;
/// The most of a note that is heard when it is touched.
const TRIAL: i64 = 12;

/// The voice and the starting tick of each note.
type Selection = BTreeSet<(usize, u32)>;

/// The file as a change found it.
struct Before {
    text: String,
    sound: Sound,
}

#[derive(Default)]
pub struct SoundEditor {
    path: String,
    sound: Cached<Version, Result<Sound, BuildError>>,
    is_muted: [bool; 4],
    tick: u32,
    playing: Option<Ticker>,
    /// A touched note, and how much of it has been heard.
    trial: Option<(Sound, u32, Ticker)>,
    /// The divisor of the note that was touched last.
    tried: Option<u16>,
    /// In the window's points. It is fitted to the sound once, so that notes stay under the pointer.
    tick_width: Option<f32>,
    step: u32,
    /// The pencil is chosen.
    draws: bool,
    /// Where new tones go.
    voice: usize,
    selection: Selection,
    gesture: Option<Gesture>,
    is_held: bool,
    remark: Option<String>,
}

fn clock(tick: u32) -> String {
    let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
    format!("{}:{:04.1}", (seconds / 60.0) as u32, seconds % 60.0)
}

impl SoundEditor {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), step: USUAL_STEP, draws: true, ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some() || self.trial.is_some()
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let read = || text::read_sound(&cx.project.source(&self.path));
        let sound = match self.sound.get(cx.project.version(&self.path), read).clone() {
            Ok(sound) => sound,
            Err(error) => return cx.show_broken(ui, &self.path, &error),
        };
        Panel::top("sound tools").frame(look::bar()).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.tools(ui, &sound, cx));
            ui.horizontal_wrapped(|ui| {
                if cx.is_editable() {
                    self.grid_tools(ui, cx);
                }
                self.clipboard_tools(ui, &sound, cx);
            });
            if cx.is_editable() {
                ui.horizontal(|ui| self.note_tools(ui, &sound, cx));
            }
        });
        self.play(ui, &sound, cx);
        look::well().show(ui, |ui| {
            let room = ui.available_size();
            let fitting =
                0.8 * (room.x - MARGIN.x).max(1.0) / sound.ticks().max(LEAST_SHOWN) as f32;
            let roll = Roll::new(&sound, room, *self.tick_width.get_or_insert(fitting));
            ScrollArea::both().show(ui, |ui| self.roll(ui, roll, &sound, cx));
        });
    }

    fn grid_tools(&mut self, ui: &mut Ui, cx: &PageContext<'_>) {
        for (draws, icon, name, key) in [
            (true, Icon::PENCIL, "Pencil (P)", Key::P),
            (false, Icon::SELECT, "Select (V)", Key::V),
        ] {
            if icon.toggle(ui, name, self.draws == draws).clicked() || cx.pressed(ui, key) {
                self.draws = draws;
            }
        }
        ui.separator();
        for (voice, (name, colour)) in VOICES[..NOISE_VOICE].iter().enumerate() {
            let name = RichText::new(format!("Into {}", name.to_lowercase())).color(*colour);
            ui.selectable_value(&mut self.voice, voice, name);
        }
        ui.separator();
        let step = DragValue::new(&mut self.step).range(1..=240).speed(0.1).prefix("Grid ");
        ui.add(step).accessible_name("Grid").on_hover_text("In sixtieths of a second");
        ui.separator();
    }

    fn try_out(&mut self, note: Placed) {
        let mut alone = Sound::default();
        alone.voices[note.voice].push(note.lasting(TRIAL.min(note.note.ticks().into())).note);
        (self.trial, self.tried) = (Some((alone, 0, Ticker::default())), Some(note.note.divisor));
    }

    fn tools(&mut self, ui: &mut Ui, sound: &Sound, cx: &mut PageContext<'_>) {
        let (icon, name) = if self.playing.is_some() {
            (Icon::STOP, "Stop (Space)")
        } else {
            (Icon::PLAY, "Play (Space)")
        };
        if icon.button(ui, name, true) || cx.pressed(ui, Key::Space) {
            self.playing = self.playing.is_none().then(Ticker::default);
            cx.speaker.tick(None);
        }
        if Icon::FIRST.button(ui, "To the start", self.tick > 0) {
            self.tick = 0;
        }
        ui.monospace(format!("{} / {}", clock(self.tick), clock(sound.ticks())));
        ui.separator();
        for (((name, colour), notes), is_muted) in
            VOICES.into_iter().zip(&sound.voices).zip(&mut self.is_muted)
        {
            let mut is_heard = !*is_muted;
            let voice =
                eframe::egui::Checkbox::new(&mut is_heard, RichText::new(name).color(colour));
            ui.add_enabled(!notes.is_empty(), voice)
                .on_hover_text(look::counted(notes.len(), "note"));
            *is_muted = !is_heard;
        }
        ui.separator();
        for (icon, name, factor) in [(Icon::MINUS, "Zoom out", 0.5), (Icon::PLUS, "Zoom in", 2.0)] {
            if icon.button(ui, name, true) {
                self.tick_width = self.tick_width.map(|it| (it * factor).clamp(0.001, 40.0));
            }
        }
        if ui.button("Fit").clicked() {
            self.tick_width = None;
        }
        if let Some(remark) = &self.remark {
            ui.colored_label(look::WARNING, remark);
        }
        if cx.speaker.is_absent() {
            ui.colored_label(look::WARNING, "There is no sound device.");
        }
    }

    fn play(&mut self, ui: &Ui, sound: &Sound, cx: &mut PageContext<'_>) {
        if let Some(ticker) = &mut self.playing {
            let mut heard = sound.clone();
            let muted =
                heard.voices.iter_mut().zip(self.is_muted).filter(|(_, is_muted)| *is_muted);
            muted.for_each(|(notes, _)| notes.clear());
            self.trial = None;
            if !advance(ui, &heard, &mut self.tick, ticker, sound.ticks(), cx) {
                (self.playing, self.tick) = (None, 0);
            }
        } else if let Some((note, tick, ticker)) = &mut self.trial
            && !advance(ui, note, tick, ticker, note.ticks(), cx)
        {
            self.trial = None;
        }
    }
}

/// Plays on for the time since the last frame, and says whether any of `length` is left.
fn advance(
    ui: &Ui,
    sound: &Sound,
    tick: &mut u32,
    ticker: &mut Ticker,
    length: u32,
    cx: &mut PageContext<'_>,
) -> bool {
    for _ in 0..ticker.ticks(ui.ctx()) {
        let envelope = cx.project.profile.envelope;
        cx.speaker.tick(Some(Cue { sound, tick: *tick, attenuation: 0, envelope }.chord()));
        *tick = tick.saturating_add(1);
    }
    if *tick >= length {
        cx.speaker.tick(None);
    }
    ui.ctx().request_repaint_after(Duration::from_millis(16));
    *tick < length
}
