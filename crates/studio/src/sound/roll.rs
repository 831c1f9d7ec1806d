//! The notes as bars on a grid: time goes across, and pitch up.

use daventry_audio::TICKS_PER_SECOND;
use daventry_formats::sound::{NOISE_VOICE, Note, SILENT, Sound};
use daventry_workspace::text::NAMED_KEYS;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

use super::score::{divisor_of, key_of, pitch};
use super::timeline::{Placed, all_placed, placed};
use super::{VOICES, clock};
use crate::look;

/// Under the keys is a row for each kind of noise.
const NOISES: i32 = 8;
/// C8. There are higher rows only for a sound that uses them.
const USUAL_HIGHEST: i32 = 108;
const LOWEST: i32 = *NAMED_KEYS.start();
const LEAST_ROW: f32 = 8.0;
/// Room for the names of keys, and for the times.
pub const MARGIN: Vec2 = vec2(76.0, 20.0);

pub struct Bar {
    pub placed: Placed,
    /// A rest lies beside the note before it.
    key: i32,
}

/// The rows of noise count on below the keys, after a blank one.
fn key_for(Placed { voice, note, .. }: Placed) -> i32 {
    if voice == NOISE_VOICE { LOWEST - 2 - i32::from(note.divisor & 7) } else { key_of(note) }
}

/// The voice and the divisor that a row stands for, when tones go into `voice`.
pub fn sound_of(key: i32, voice: usize) -> Option<(usize, u16)> {
    match LOWEST - 2 - key {
        noise @ 0..NOISES => Some((NOISE_VOICE, noise as u16)),
        _ => NAMED_KEYS.contains(&key).then(|| (voice, divisor_of(key))),
    }
}

pub fn bars(sound: &Sound) -> Vec<Bar> {
    let mut bars = Vec::new();
    for (voice, notes) in sound.voices.iter().enumerate() {
        let first = placed(voice, notes).find(|it| !it.is_rest());
        let mut key = first.map_or(LOWEST - 1, key_for);
        for placed in placed(voice, notes) {
            if !placed.is_rest() {
                key = key_for(placed);
            }
            bars.push(Bar { placed, key });
        }
    }
    bars
}

impl Bar {
    pub fn describe(&self) -> String {
        let Placed { voice, note, .. } = self.placed;
        let (length, volume) = (note.ticks(), SILENT - note.attenuation);
        format!(
            "{}: {} for {length} sixtieths, at volume {volume}",
            VOICES[voice].0,
            pitch(voice, note)
        )
    }
}

/// Where keys and times lie.
#[derive(Clone, Copy)]
pub struct Roll {
    pub rect: Rect,
    highest: i32,
    /// Of one tick and one key.
    pub unit: Vec2,
}

impl Roll {
    /// At the origin, with `room` to be seen in. There is always time for more notes at its end.
    pub fn new(sound: &Sound, room: Vec2, tick_width: f32) -> Self {
        let heard = all_placed(sound).filter(|it| !it.is_rest());
        let highest = heard.map(key_for).fold(USUAL_HIGHEST, i32::max);
        let rows = (highest - LOWEST + 2 + NOISES) as f32;
        let room = (room - MARGIN).floor() - Vec2::splat(1.0);
        let unit = vec2(tick_width, (room.y / rows).max(LEAST_ROW));
        let width = room.x.max(unit.x * sound.ticks() as f32 + room.x / 5.0);
        Self {
            rect: Rect::from_min_size(MARGIN.to_pos2(), vec2(width, unit.y * rows)),
            highest,
            unit,
        }
    }

    pub fn corner(&self, tick: u32, key: i32) -> Pos2 {
        self.rect.min + self.unit * vec2(tick as f32, (self.highest - key) as f32)
    }

    pub fn tick_at(&self, at: Pos2) -> f32 {
        ((at.x - self.rect.left()) / self.unit.x).max(0.0)
    }

    pub fn key_at(&self, at: Pos2) -> i32 {
        self.highest - ((at.y - self.rect.top()) / self.unit.y).floor() as i32
    }

    pub fn place(&self, bar: &Bar) -> Rect {
        let size = self.unit * vec2(bar.placed.note.ticks() as f32, 1.0) - Vec2::splat(1.0);
        Rect::from_min_size(self.corner(bar.placed.start, bar.key), size.max(Vec2::splat(1.0)))
    }

    fn keys(&self) -> impl Iterator<Item = i32> + use<> {
        (LOWEST - 1 - NOISES..=self.highest).filter(|&key| key != LOWEST - 1)
    }

    /// The multiples of `apart` that can be seen.
    fn ticks(&self, painter: &Painter, apart: u32) -> impl Iterator<Item = u32> + use<> {
        let [first, last] =
            [painter.clip_rect().min, painter.clip_rect().max].map(|it| self.tick_at(it) as u32);
        (first / apart * apart..=last).step_by(apart as usize)
    }

    /// `step` is the ticks between lines of the grid.
    pub fn paint_grid(&self, painter: &Painter, step: u32) {
        for key in self.keys() {
            let size = vec2(self.rect.width(), self.unit.y - 1.0);
            let is_black = key >= LOWEST && matches!(key % 12, 1 | 3 | 6 | 8 | 10);
            let shade = look::PANEL.lerp_to_gamma(look::WELL, if is_black { 0.6 } else { 0.0 });
            painter.rect_filled(Rect::from_min_size(self.corner(0, key), size), 0, shade);
        }
        let spacings = (0..12).map(|power| step << (2 * power));
        let apart =
            spacings.into_iter().find(|&it| self.unit.x * it as f32 >= 6.0).unwrap_or(u32::MAX);
        for tick in self.ticks(painter, apart) {
            let strength = if (tick / apart).is_multiple_of(4) { 0.45 } else { 0.2 };
            let line = (1.0, look::FAINT.gamma_multiply(strength));
            painter.vline(self.corner(tick, 0).x, self.rect.y_range(), line);
        }
    }

    pub fn paint_bar(&self, painter: &Painter, bar: &Bar, is_selected: bool) {
        let (place, Placed { voice, note, .. }) = (self.place(bar), bar.placed);
        let strength =
            if bar.placed.is_rest() { 0.08 } else { 1.0 - 0.05 * f32::from(note.attenuation) };
        if painter.clip_rect().intersects(place) {
            painter.rect_filled(place, 2, VOICES[voice].1.gamma_multiply(strength));
            if is_selected {
                painter.rect_stroke(place, 2, (1.5, Color32::WHITE), StrokeKind::Outside);
            }
        }
    }

    /// The keys and the times, which stay in sight.
    pub fn paint_margins(&self, painter: &Painter) {
        let seen = painter.clip_rect();
        let mark = |at: Pos2, text: String| {
            painter.text(
                at,
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(self.unit.y.clamp(9.0, 11.5)),
                look::FAINT,
            );
        };
        painter.rect_filled(seen.with_max_x(seen.left() + MARGIN.x), 0, look::WELL);
        for key in self.keys().filter(|&key| key < LOWEST || matches!(key % 12, 0 | 4 | 7)) {
            let Some((voice, divisor)) = sound_of(key, 0) else { continue };
            let name = pitch(voice, Note { duration: 1, divisor, attenuation: 0 });
            mark(pos2(seen.left(), self.corner(0, key).y + self.unit.y / 2.0), name);
        }
        painter.rect_filled(seen.with_max_y(seen.top() + MARGIN.y), 0, look::WELL);
        let mut spacings = (0..26).map(|power| (TICKS_PER_SECOND / 2) << power);
        let apart = spacings.find(|&ticks| self.unit.x * ticks as f32 > 70.0).unwrap_or(u32::MAX);
        for tick in self.ticks(painter, apart) {
            mark(pos2(self.corner(tick, 0).x + 3.0, seen.top() + MARGIN.y / 2.0), clock(tick));
        }
    }
}
