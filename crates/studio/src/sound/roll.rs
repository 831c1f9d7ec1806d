//! The notes as bars: time goes across, and pitch up.

use daventry_audio::TICKS_PER_SECOND;
use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};
use eframe::egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use super::score::{is_rest, key_of, pitch};
use super::{SoundEditor, VOICES, clock};
use crate::look;

/// Under the keys is a row for each kind of noise.
const NOISES: i32 = 8;
/// Room for the names of keys, and for the times.
const MARGIN: Vec2 = vec2(40.0, 18.0);

struct Bar {
    voice: usize,
    index: usize,
    start: u32,
    note: Note,
    /// What gives it its row. A rest lies beside the note before it.
    level: Note,
}

fn bars(voice: usize, notes: &[Note]) -> impl Iterator<Item = Bar> {
    let first = notes.iter().find(|&&note| !is_rest(voice, note)).or(notes.first()).copied();
    notes.iter().enumerate().scan((0_u32, first), move |(next, level), (index, &note)| {
        let start = std::mem::replace(next, next.saturating_add(note.ticks()));
        *level = if is_rest(voice, note) { *level } else { Some(note) };
        Some(Bar { voice, index, start, note, level: (*level)? })
    })
}

impl Bar {
    fn key(&self) -> Option<i32> {
        (self.voice != NOISE_VOICE && self.level.divisor > 0).then(|| key_of(self.level))
    }

    fn describe(&self) -> String {
        let (voice, pitch) = (VOICES[self.voice].0, pitch(self.voice, self.note));
        let (length, volume) = (self.note.ticks(), SILENT - self.note.attenuation);
        format!("{voice}: {pitch} for {length} sixtieths, at volume {volume}")
    }
}

/// Where keys and times lie.
struct Roll {
    rect: Rect,
    lowest: i32,
    highest: i32,
    has_noise: bool,
    /// Of one tick and one key.
    unit: Vec2,
}

impl Roll {
    fn new(whole: Rect, bars: &[Bar], length: u32) -> Self {
        let keys = || bars.iter().filter_map(Bar::key);
        let (lowest, highest) = (keys().min().unwrap_or(60) - 6, keys().max().unwrap_or(72) + 6);
        let has_noise = bars.iter().any(|bar| bar.voice == NOISE_VOICE);
        let rows = highest - lowest + 1 + if has_noise { NOISES + 1 } else { 0 };
        let rect = Rect::from_min_max(whole.min + MARGIN, whole.max);
        Self {
            rect,
            lowest,
            highest,
            has_noise,
            unit: rect.size() / vec2(length as f32, rows as f32),
        }
    }

    fn corner(&self, tick: u32, key: i32) -> Pos2 {
        self.rect.min + self.unit * vec2(tick as f32, (self.highest - key) as f32)
    }

    fn place(&self, bar: &Bar) -> Rect {
        let noise = self.lowest - 2 - i32::from(bar.level.divisor & 7);
        let key = if bar.voice == NOISE_VOICE { noise } else { bar.key().unwrap_or(self.lowest) };
        let size = self.unit * vec2(bar.note.ticks() as f32, 1.0) - Vec2::splat(1.0);
        Rect::from_min_size(self.corner(bar.start, key), size.max(Vec2::splat(1.0)))
    }

    fn paint(&self, painter: &Painter, length: u32) {
        let mark = |at: Pos2, text: String| {
            painter.text(at, Align2::LEFT_TOP, text, FontId::proportional(11.5), look::FAINT);
        };
        let beside = |key| self.corner(0, key) - vec2(MARGIN.x, 0.0);
        for key in self.lowest..=self.highest {
            let row = Rect::from_min_size(
                self.corner(0, key),
                vec2(self.rect.width(), self.unit.y - 1.0),
            );
            let is_black = matches!(key % 12, 1 | 3 | 6 | 8 | 10);
            painter.rect_filled(
                row,
                0,
                look::PANEL.lerp_to_gamma(look::WELL, if is_black { 0.6 } else { 0.0 }),
            );
            if key % 12 == 0 {
                mark(beside(key), format!("C{}", key / 12 - 1));
            }
        }
        if self.has_noise {
            mark(beside(self.lowest - 2), "noise".into());
        }
        let mut spacings = (0..26).map(|power| (TICKS_PER_SECOND / 2) << power);
        let apart = spacings.find(|&ticks| self.unit.x * ticks as f32 > 70.0).unwrap_or(u32::MAX);
        for tick in (0..length).step_by(apart as usize) {
            let x = self.corner(tick, 0).x;
            painter.vline(x, self.rect.y_range(), (1.0, look::RAISED));
            mark(pos2(x + 2.0, self.rect.top() - MARGIN.y), clock(tick));
        }
    }
}

impl SoundEditor {
    pub(super) fn roll(&mut self, ui: &mut Ui, size: Vec2, sound: &Sound, length: u32) {
        let voices = sound.voices.iter().enumerate();
        let bars: Vec<Bar> = voices.flat_map(|(voice, notes)| bars(voice, notes)).collect();
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let heard = bars.iter().filter(|bar| !is_rest(bar.voice, bar.note)).count();
        response
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, look::counted(heard, "note")));
        let (roll, painter) = (Roll::new(rect, &bars, length), ui.painter_at(rect));
        roll.paint(&painter, length);
        let mut hovered = None;
        for bar in &bars {
            let place = roll.place(bar);
            let rests = is_rest(bar.voice, bar.note);
            let strength = if rests { 0.08 } else { 1.0 - 0.05 * f32::from(bar.note.attenuation) };
            painter.rect_filled(place, 2, VOICES[bar.voice].1.gamma_multiply(strength));
            if self.chosen == Some((bar.voice, bar.index)) {
                painter.rect_stroke(place, 2, (2.0, Color32::WHITE), StrokeKind::Outside);
            }
            let is_under = response.hover_pos().is_some_and(|at| place.expand(1.0).contains(at));
            if is_under && (hovered.is_none() || !rests) {
                hovered = Some(bar);
            }
        }
        if let Some(bar) = hovered.filter(|_| response.clicked()) {
            (self.chosen, self.tick) = (Some((bar.voice, bar.index)), bar.start);
        } else if let Some(at) = response.interact_pointer_pos() {
            self.tick = (((at.x - roll.rect.left()) / roll.unit.x) as u32).min(length - 1);
        }
        let x = roll.corner(self.tick, 0).x;
        painter.vline(x, rect.y_range(), (1.5, Color32::WHITE));
        let head = Rect::from_x_y_ranges(x..=x + 1.0, rect.y_range());
        if self.is_playing() && !ui.is_rect_visible(head) {
            ui.scroll_to_rect(head, Some(Align::Min));
        }
        if let Some(bar) = hovered {
            response.on_hover_text_at_pointer(bar.describe());
        }
    }
}
