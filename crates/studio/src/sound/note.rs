//! The controls of the chosen note.

use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};
use eframe::egui::{DragValue, Key, Ui};

use super::score::{self, divisor_of, is_rest, key_of};
use super::{SoundEditor, VOICES};
use crate::look::Icon;
use crate::page::PageContext;

/// What a voice's first note is, and what a rest becomes: C5, or white noise.
fn plain_note(voice: usize, duration: u16) -> Note {
    Note {
        duration,
        divisor: if voice == NOISE_VOICE { 4 } else { divisor_of(72) },
        attenuation: 0,
    }
}

fn raised(voice: usize, note: Note, by: i32) -> Note {
    let noise = (i32::from(note.divisor) - by).clamp(0, 7) as u16;
    Note {
        divisor: if voice == NOISE_VOICE { noise } else { divisor_of(key_of(note) + by) },
        ..note
    }
}

impl SoundEditor {
    fn replace(&self, cx: &mut PageContext<'_>, voice: usize, index: usize, notes: &[Note]) {
        let document = cx.project.document(&self.path);
        document.edit(score::replaced(document.text(), voice, index, notes));
    }

    pub(super) fn note_tools(&mut self, ui: &mut Ui, sound: &Sound, cx: &mut PageContext<'_>) {
        ui.menu_button("Add a note", |ui| {
            for (voice, ((name, _), notes)) in VOICES.iter().zip(&sound.voices).enumerate() {
                if ui.button(format!("At the end of {}", name.to_lowercase())).clicked() {
                    let new = notes.last().copied().into_iter().chain([plain_note(voice, 15)]);
                    self.replace(
                        cx,
                        voice,
                        notes.len().saturating_sub(1),
                        &new.collect::<Vec<_>>(),
                    );
                    self.chosen = Some((voice, notes.len()));
                }
            }
        });
        ui.separator();
        let chosen =
            self.chosen.and_then(|(voice, at)| Some((voice, at, *sound.voices[voice].get(at)?)));
        let Some((voice, index, old)) = chosen else {
            ui.weak("Click a note to change it.");
            return;
        };
        let note = controls(ui, voice, old, cx);
        let last = sound.voices[voice].len() - 1;
        let mut next = index;
        if Icon::COPY.button(ui, "Repeat the note (Enter)", true) || cx.pressed(ui, Key::Enter) {
            self.replace(cx, voice, index, &[old, old]);
            next += 1;
        } else if Icon::DELETE.button(ui, "Delete the note (Del)", true)
            || cx.pressed(ui, Key::Delete)
        {
            self.replace(cx, voice, index, &[]);
            next = index.min(last.saturating_sub(1));
        } else if note != old {
            self.replace(cx, voice, index, &[note]);
        } else if cx.pressed(ui, Key::ArrowLeft) {
            next = index.saturating_sub(1);
        } else if cx.pressed(ui, Key::ArrowRight) {
            next = last.min(index + 1);
        }
        self.chosen = Some((voice, next));
        ui.colored_label(
            VOICES[voice].1,
            format!("Note {}: {}", index + 1, score::pitch(voice, old)),
        );
    }
}

/// Gives the note as they leave it.
fn controls(ui: &mut Ui, voice: usize, mut note: Note, cx: &PageContext<'_>) -> Note {
    let mut rests = is_rest(voice, note);
    for (icon, name, key, by) in [
        (Icon::UP, "Higher (Up)", Key::ArrowUp, 1),
        (Icon::DOWN, "Lower (Down)", Key::ArrowDown, -1),
    ] {
        if icon.button(ui, name, !rests) || (!rests && cx.pressed(ui, key)) {
            note = raised(voice, note, by);
        }
    }
    let length =
        DragValue::new(&mut note.duration).range(1..=u16::MAX - 1).clamp_existing_to_range(false);
    ui.add(length.speed(0.2).prefix("Length "))
        .accessible_name("Length")
        .on_hover_text("In sixtieths of a second");
    let mut volume = SILENT - note.attenuation;
    let level = DragValue::new(&mut volume).range(1..=SILENT).clamp_existing_to_range(false);
    ui.add_enabled(!rests, level.speed(0.1).prefix("Volume ")).accessible_name("Volume");
    note.attenuation = SILENT - volume;
    match ui.toggle_value(&mut rests, "Rest").changed() {
        true if rests => Note { divisor: 0, attenuation: SILENT, ..note },
        true => plain_note(voice, note.duration),
        false => note,
    }
}
