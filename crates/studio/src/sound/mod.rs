//! A sound: its notes on a roll, a way to hear them, and changes to one note at a time.

mod note;
mod roll;
mod score;

use std::time::Duration;

use daventry_audio::{Cue, TICKS_PER_SECOND};
use daventry_formats::sound::Sound;
use daventry_workspace::{BuildError, text};
use eframe::egui::{Color32, Key, Panel, RichText, ScrollArea, Ui, vec2};

use crate::look::{self, Icon};
use crate::page::{Cached, PageContext, Ticker};
use crate::project::Version;

const VOICES: [(&str, Color32); 4] = [
    ("Voice 1", look::ACCENT),
    ("Voice 2", look::GOOD),
    ("Voice 3", look::WARNING),
    ("Noise", look::ERROR),
];

#[derive(Default)]
pub struct SoundEditor {
    path: String,
    sound: Cached<Version, Result<Sound, BuildError>>,
    is_muted: [bool; 4],
    tick: u32,
    playing: Option<Ticker>,
    /// In octaves of width; 0 fits the whole sound.
    zoom: i32,
    /// A voice, and a note of it.
    chosen: Option<(usize, usize)>,
}

fn clock(tick: u32) -> String {
    let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
    format!("{}:{:04.1}", (seconds / 60.0) as u32, seconds % 60.0)
}

impl SoundEditor {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let read = || text::read_sound(&cx.project.source(&self.path));
        let mut sound = match self.sound.get(cx.project.version(&self.path), read).clone() {
            Ok(sound) => sound,
            Err(error) => return cx.show_broken(ui, &self.path, &error),
        };
        let length = sound.ticks();
        Panel::top("sound tools").frame(look::bar()).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.tools(ui, &sound, cx));
            if cx.is_editable() {
                ui.horizontal_wrapped(|ui| self.note_tools(ui, &sound, cx));
            }
        });
        let muted = sound.voices.iter_mut().zip(self.is_muted).filter(|(_, is_muted)| *is_muted);
        muted.for_each(|(notes, _)| notes.clear());
        self.play(ui, &sound, length, cx);
        look::well().show(ui, |ui| {
            let size = ui.available_size() * vec2((self.zoom as f32).exp2(), 1.0);
            ScrollArea::horizontal().show(ui, |ui| self.roll(ui, size, &sound, length.max(1)));
        });
    }

    fn tools(&mut self, ui: &mut Ui, sound: &Sound, cx: &mut PageContext<'_>) {
        let (icon, name) = if self.is_playing() {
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
        self.zoom -= i32::from(Icon::MINUS.button(ui, "Zoom out", self.zoom > 0));
        self.zoom += i32::from(Icon::PLUS.button(ui, "Zoom in", self.zoom < 6));
        if cx.speaker.is_absent() {
            ui.colored_label(look::WARNING, "There is no sound device.");
        }
    }

    fn play(&mut self, ui: &Ui, sound: &Sound, length: u32, cx: &mut PageContext<'_>) {
        let Some(ticker) = &mut self.playing else { return };
        for _ in 0..ticker.ticks(ui.ctx()) {
            let envelope = cx.project.profile.envelope;
            cx.speaker.tick(Some(Cue { sound, tick: self.tick, attenuation: 0, envelope }.chord()));
            self.tick += 1;
        }
        if self.tick >= length {
            (self.playing, self.tick) = (None, 0);
            cx.speaker.tick(None);
        }
        ui.ctx().request_repaint_after(Duration::from_millis(16));
    }
}
