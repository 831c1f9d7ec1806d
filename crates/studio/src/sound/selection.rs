//! The selected notes: changing them where they are, and the clipboard.

use daventry_formats::sound::{NOISE_VOICE, Sound};
use daventry_logic::SourceFile;
use daventry_workspace::text;
use eframe::egui::{Key, Modifiers, Ui};

use super::timeline::{self, Placed, all_placed};
use super::{Before, SoundEditor, score};
use crate::clipboard::{Asked, Clipboard};
use crate::look;
use crate::page::PageContext;

const CLIPBOARD: Clipboard = Clipboard("sound");

impl SoundEditor {
    pub(super) fn is_selected(&self, note: Placed) -> bool {
        self.selection.contains(&(note.voice, note.start))
    }

    pub(super) fn selected(&self, sound: &Sound) -> Vec<Placed> {
        all_placed(sound).filter(|&note| self.is_selected(note)).collect()
    }

    pub(super) fn select(&mut self, notes: &[Placed]) {
        self.selection = notes.iter().map(|it| (it.voice, it.start)).collect();
    }

    pub(super) fn before(&self, cx: &PageContext<'_>) -> Before {
        let source = cx.project.source(&self.path);
        Before { sound: text::read_sound(&source).unwrap_or_default(), text: source.text().into() }
    }

    /// Selects what is added. All other notes keep their times.
    pub(super) fn change(
        &mut self,
        before: &Before,
        removed: &[Placed],
        added: &[Placed],
        cx: &mut PageContext<'_>,
    ) {
        let mut text = before.text.clone();
        if removed != added {
            let new = timeline::changed(&before.sound, removed, added);
            for (voice, (old, new)) in before.sound.voices.iter().zip(&new.voices).enumerate() {
                text = score::retimed(&text, voice, old, new);
            }
        }
        cx.project.document(&self.path).edit(text);
        self.select(added);
        self.remark = None;
    }

    pub(super) fn clipboard_tools(&mut self, ui: &mut Ui, sound: &Sound, cx: &mut PageContext<'_>) {
        if cx.has_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
            let heard = all_placed(sound).filter(|it| !it.is_rest() && !self.is_muted[it.voice]);
            self.select(&heard.collect::<Vec<_>>());
        } else if cx.pressed(ui, Key::Escape) {
            self.selection.clear();
        }
        let mut notes = self.selected(sound);
        notes.retain(|it| !it.is_rest());
        let clicked =
            if cx.is_editable() { CLIPBOARD.buttons(ui, !notes.is_empty()) } else { None };
        match (clicked.or(Clipboard::keys(ui, cx)), notes.iter().map(|it| it.start).min()) {
            (Some(Asked::Paste(text)), _) => self.paste(&text, cx),
            (Some(asked), Some(first)) => {
                let early: Vec<_> =
                    notes.iter().map(|it| Placed { start: it.start - first, ..*it }).collect();
                CLIPBOARD
                    .put(ui, text::sound_text(&timeline::changed(&Sound::default(), &[], &early)));
                if matches!(asked, Asked::Cut) {
                    self.change(&self.before(cx), &notes, &[], cx);
                }
            }
            _ => {}
        }
    }

    /// At the white line, which moves on past them. The tones of one voice go into the chosen voice.
    fn paste(&mut self, text: &str, cx: &mut PageContext<'_>) {
        let copy = match text::read_sound(&SourceFile::new("", text)) {
            Ok(copy) => copy,
            Err(error) => {
                let why = look::first_error(&error);
                return self.remark = Some(format!("The clipboard holds no notes: {why}."));
            }
        };
        let is_one_voice =
            copy.voices[..NOISE_VOICE].iter().filter(|it| !it.is_empty()).count() == 1;
        let moved = |note: Placed| Placed {
            voice: if is_one_voice && note.voice != NOISE_VOICE { self.voice } else { note.voice },
            start: note.start.saturating_add(self.tick),
            ..note
        };
        let notes: Vec<_> = all_placed(&copy).filter(|it| !it.is_rest()).map(moved).collect();
        self.change(&self.before(cx), &[], &notes, cx);
        self.tick = self.tick.saturating_add(copy.ticks());
    }
}
