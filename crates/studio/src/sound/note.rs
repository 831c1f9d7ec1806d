//! The controls of the selected notes.

use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};
use eframe::egui::{DragValue, Key, Ui};

use super::score::{self, divisor_of, is_rest};
use super::timeline::{Placed, placed};
use super::{SoundEditor, VOICES};
use crate::look::{self, Icon};
use crate::page::PageContext;

/// What a voice's first note is, and what a rest becomes: C5, or white noise.
fn plain_note(voice: usize, duration: u16) -> Note {
    Note {
        duration,
        divisor: if voice == NOISE_VOICE { 4 } else { divisor_of(72) },
        attenuation: 0,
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
                    self.selection =
                        [(voice, placed(voice, notes).last().map_or(0, Placed::end))].into();
                }
            }
        });
        ui.separator();
        let notes = self.selected(sound);
        if notes.is_empty() {
            let hint = if self.draws {
                "Click to place a note, or drag one."
            } else {
                "Click a note, or drag a box."
            };
            ui.weak(hint);
            return;
        }
        let heard: Vec<Placed> = notes.iter().copied().filter(|it| !it.is_rest()).collect();
        for (icon, name, key, by) in [
            (Icon::UP, "Higher (Up)", Key::ArrowUp, 1),
            (Icon::DOWN, "Lower (Down)", Key::ArrowDown, -1),
        ] {
            if (icon.button(ui, name, !heard.is_empty()) || cx.pressed(ui, key))
                && !heard.is_empty()
            {
                let by = if ui.input(|input| input.modifiers.shift) { 12 * by } else { by };
                let raised: Vec<Placed> = heard.iter().map(|it| it.raised(by)).collect();
                self.change(&self.before(cx), &[], &raised, cx);
                self.try_out(raised[0]);
            }
        }
        let deletes = Icon::DELETE.button(ui, "Delete (Del)", true) || cx.pressed(ui, Key::Delete);
        match notes[..] {
            _ if deletes && !heard.is_empty() => self.change(&self.before(cx), &heard, &[], cx),
            [note] => self.one_note(ui, sound, note, deletes, cx),
            _ => _ = ui.label(format!("{} selected", look::counted(notes.len(), "note"))),
        }
    }

    /// What changes its length moves the notes after it.
    fn one_note(
        &mut self,
        ui: &mut Ui,
        sound: &Sound,
        own: Placed,
        deletes: bool,
        cx: &mut PageContext<'_>,
    ) {
        let Placed { voice, note: old, .. } = own;
        let all: Vec<Placed> = placed(voice, &sound.voices[voice]).collect();
        let index = all.partition_point(|it| it.start < own.start);
        let note = controls(ui, voice, old);
        if Icon::COPY.button(ui, "Repeat the note (Enter)", true) || cx.pressed(ui, Key::Enter) {
            self.replace(cx, voice, index, &[old, old]);
            self.selection = [(voice, own.end())].into();
        } else if deletes {
            self.replace(cx, voice, index, &[]);
        } else if note != old {
            self.replace(cx, voice, index, &[note]);
        } else if cx.pressed(ui, Key::ArrowLeft) {
            self.select(&[all[index.saturating_sub(1)]]);
        } else if cx.pressed(ui, Key::ArrowRight) {
            self.select(&[*all.get(index + 1).unwrap_or(&own)]);
        }
        ui.colored_label(
            VOICES[voice].1,
            format!("Note {}: {}", index + 1, score::pitch(voice, old)),
        );
    }
}

/// Gives the note as they leave it.
fn controls(ui: &mut Ui, voice: usize, mut note: Note) -> Note {
    let mut rests = is_rest(voice, note);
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
