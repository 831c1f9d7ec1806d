//! The list of what can be typed at the cursor.

use std::ops::Range;

use daventry_ide::{Completion, Completions};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align2, Area, Event, FontId, Frame, Id, Key, Modifiers, Order, Sense, Ui, vec2,
};

use super::colours::font;
use super::{Code, Focus};
use crate::look;
use crate::project::OpenProject;

const MOST_SHOWN: usize = 9;
const WIDTH: f32 = 460.0;
const ROW: f32 = 21.0;

#[derive(Default)]
pub struct Completer {
    /// The best first. The list is closed while there are none.
    items: Vec<Completion>,
    /// What each replaces.
    span: Range<usize>,
    chosen: usize,
    cursor: usize,
}

impl Completer {
    pub fn close(&mut self) {
        self.items.clear();
    }
}

/// Lower is better: the start of the text, the start of one of its parts, or anywhere in it.
fn rank(text: &str, typed: &str) -> Option<usize> {
    let text = text.trim_matches('"').to_lowercase();
    Some(match text.find(typed)? {
        0 if text == typed => 0,
        0 => 1,
        at if text[..at].ends_with(['.', ' ', '_']) => 2,
        _ => 3,
    })
}

impl Code {
    /// A letter opens the list, and taking one back keeps it open.
    pub(super) fn complete_after(&mut self, typed: Option<char>, project: &OpenProject) {
        let is_open = !self.completer.items.is_empty();
        match typed {
            Some(it) if it.is_alphabetic() || "\"._#".contains(it) => self.complete(project, false),
            Some(it) if !it.is_numeric() && it != ' ' => self.completer.close(),
            Some(_) | None if is_open => self.complete(project, false),
            Some(_) | None => {}
        }
    }

    pub(super) fn complete(&mut self, project: &OpenProject, is_asked: bool) {
        let cursor = self.cursor();
        let found = self.is_logic.then(|| self.query(project, cursor).complete()).flatten();
        let Some(Completions { place, mut items }) = found else { return self.completer.close() };
        let written = &self.buffer.text[place.span.start..cursor];
        let typed = written.trim_start_matches('"').to_lowercase();
        items.retain(|item| rank(&item.text, &typed).is_some());
        items.sort_by_cached_key(|item| rank(&item.text, &typed));
        // Enter must still make a new line after a word that is whole.
        let is_whole =
            items.first().is_some_and(|it| it.text == place.text() || it.text == written);
        if !is_asked && (written.is_empty() || is_whole) {
            items.clear();
        }
        // A word that follows the cursor was there before, but a closing quote belongs to this one.
        let span = if written.starts_with('"') { place.span } else { place.span.start..cursor };
        self.completer = Completer { items, span, chosen: 0, cursor };
    }

    /// Comes before the text box, which would take these keys too.
    pub(super) fn completion_keys(&mut self, ui: &Ui, project: &mut OpenProject) {
        // What is typed in this very frame comes before the key, and may close the list.
        let has_text = ui.input(|input| input.events.iter().any(|it| matches!(it, Event::Text(_))));
        if self.completer.cursor != self.cursor() {
            self.completer.close();
        }
        let Completer { items, chosen, .. } = &mut self.completer;
        let (count, pressed) =
            (items.len(), |key| ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
        if count == 0 || has_text {
            return;
        }
        if pressed(Key::ArrowDown) {
            *chosen = (*chosen + 1) % count;
        } else if pressed(Key::ArrowUp) {
            *chosen = (*chosen + count - 1) % count;
        } else if pressed(Key::Escape) {
            items.clear();
        } else if pressed(Key::Enter) || pressed(Key::Tab) {
            self.accept(project);
        }
    }

    fn accept(&mut self, project: &mut OpenProject) {
        let Completer { items, span, chosen, .. } = std::mem::take(&mut self.completer);
        let Some(item) = items.get(chosen).filter(|_| !self.buffer.is_read_only) else { return };
        self.buffer.text.replace_range(span.clone(), &item.text);
        let end = span.start + item.text.len();
        self.select(end..end, Focus::Take);
        self.commit(project);
    }

    pub(super) fn completions(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        project: &mut OpenProject,
    ) {
        let Completer { items, span, chosen, .. } = &self.completer;
        if items.is_empty() {
            return;
        }
        let word = output.galley.pos_from_cursor(self.buffer.cursor(span.start));
        let word = word.translate(output.galley_pos.to_vec2() - vec2(12.0, 0.0));
        let has_room =
            word.bottom() + ROW * (MOST_SHOWN + 4) as f32 <= ui.ctx().content_rect().bottom();
        let (pivot, at) = if has_room {
            (Align2::LEFT_TOP, word.left_bottom())
        } else {
            (Align2::LEFT_BOTTOM, word.left_top())
        };
        let mut clicked = None;
        let area = Area::new(Id::unique("completions"))
            .order(Order::Foreground)
            .pivot(pivot)
            .fixed_pos(at);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                let first = (chosen + 1).saturating_sub(MOST_SHOWN);
                for (index, item) in items.iter().enumerate().skip(first).take(MOST_SHOWN) {
                    let name = format!("Complete to {}", item.text);
                    let row = look::row(ui, ROW, &name, index == *chosen, Sense::CLICK);
                    let (painter, rect) =
                        (ui.painter_at(row.rect), row.rect.shrink2(vec2(7.0, 0.0)));
                    let text = painter.text(
                        rect.left_center(),
                        Align2::LEFT_CENTER,
                        &item.text,
                        font(),
                        look::TEXT,
                    );
                    let detail = item.detail.strip_prefix(&item.text).unwrap_or(&item.detail);
                    let (at, small) =
                        (text.right_center() + vec2(10.0, 0.0), FontId::proportional(12.0));
                    painter.text(at, Align2::LEFT_CENTER, detail, small, look::FAINT);
                    clicked = row.clicked().then_some(index).or(clicked);
                }
                if let Some(summary) = items[*chosen].summary {
                    ui.separator();
                    ui.weak(summary);
                }
            });
        });
        if let Some(index) = clicked {
            self.completer.chosen = index;
            self.accept(project);
        } else if !Self::has_focus(&self.path, ui.ctx()) && !shown.response.contains_pointer() {
            self.completer.close();
        }
    }
}
