//! The list of all that is in a project.

use std::collections::BTreeSet;

use daventry_formats::{Kind, ResourceId};
use eframe::egui::{Align2, FontId, Popup, Rect, Response, ScrollArea, Sense, Ui, vec2};

use crate::look::{self, Icon};
use crate::page::{Page, PageContext, Request};
use crate::project::{Addition, ITEMS, SETTINGS, WORDS, has_extension, name_in};
use crate::resources;
use crate::thumbnails::Thumbnails;

const SECTIONS: [(Kind, &str); 4] = [
    (Kind::Picture, "Pictures"),
    (Kind::View, "Views"),
    (Kind::Sound, "Sounds"),
    (Kind::Logic, "Logics"),
];
/// A section of a larger game starts closed, so that the others can be seen.
const MOST_SHOWN_AT_FIRST: usize = 12;

#[derive(Default)]
pub struct Browser {
    filter: String,
    /// The sections that are not as they started.
    toggled: BTreeSet<Kind>,
}

/// "Picture 1: orchard".
pub fn title(id: ResourceId, path: &str) -> String {
    let (id, name) = (id.to_string(), name_in(path));
    let colon = if name.is_empty() { "" } else { ": " };
    format!("{}{}{colon}{name}", id[..1].to_uppercase(), &id[1..])
}

fn write(ui: &Ui, row: &Response, x: f32, text: &str, colour: eframe::egui::Color32) -> f32 {
    let at = row.rect.left_center() + vec2(x, 0.0);
    let written = ui.painter_at(row.rect).text(
        at,
        Align2::LEFT_CENTER,
        text,
        FontId::proportional(14.0),
        colour,
    );
    written.right() - row.rect.left()
}

fn finish_row(ui: &Ui, row: &Response, page: Page, cx: &mut PageContext<'_>) {
    if matches!(&page, Page::File(path) if cx.project.is_unsaved(path)) {
        ui.painter().circle_filled(row.rect.right_center() - vec2(5.0, 0.0), 3.0, look::WARNING);
    }
    if row.clicked() {
        cx.requests.push(Request::Show(page));
    }
}

fn plain_row(ui: &mut Ui, name: &str, page: Page, shown: &Page, cx: &mut PageContext<'_>) {
    let row = look::row(ui, 25.0, name, page == *shown, Sense::click());
    write(ui, &row, 8.0, name, look::TEXT);
    finish_row(ui, &row, page, cx);
}

impl Browser {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shown: &Page,
        thumbnails: &mut Thumbnails,
        cx: &mut PageContext<'_>,
    ) {
        let width = ui.available_width();
        look::entry(ui, "Find by name or number", &mut self.filter, width);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            plain_row(ui, "Room map", Page::Map, shown, cx);
            plain_row(ui, "Words", Page::File(cx.project.spelling(WORDS)), shown, cx);
            plain_row(ui, "Items", Page::File(cx.project.spelling(ITEMS)), shown, cx);
            for (kind, name) in SECTIONS {
                ui.add_space(6.0);
                self.section(ui, kind, name, shown, thumbnails, cx);
            }
            if cx.is_editable() {
                self.other_files(ui, shown, cx);
            }
        });
    }

    fn other_files(&self, ui: &mut Ui, shown: &Page, cx: &mut PageContext<'_>) {
        ui.add_space(6.0);
        let filter = self.filter.trim().to_lowercase();
        let is_test =
            |path: &&String| has_extension(path, "play") && path.to_lowercase().contains(&filter);
        for path in cx.project.files().keys().filter(is_test).cloned().collect::<Vec<_>>() {
            plain_row(ui, &path, Page::File(path.clone()), shown, cx);
        }
        plain_row(ui, "Settings", Page::File(cx.project.spelling(SETTINGS)), shown, cx);
    }

    fn section(
        &mut self,
        ui: &mut Ui,
        kind: Kind,
        name: &str,
        shown: &Page,
        thumbnails: &mut Thumbnails,
        cx: &mut PageContext<'_>,
    ) {
        let filter = self.filter.trim().to_lowercase();
        let all = cx.project.resources.range(kind.id(0)..=kind.id(u8::MAX));
        let is_found = |id: ResourceId, path: &str| match filter.parse::<u8>() {
            Ok(number) => id.number == number,
            Err(_) => filter.is_empty() || title(id, path).to_lowercase().contains(&filter),
        };
        let found: Vec<_> = all
            .filter(|(id, path)| is_found(**id, path))
            .map(|(id, path)| (*id, path.clone()))
            .collect();
        let is_open = !filter.is_empty()
            || (found.len() <= MOST_SHOWN_AT_FIRST) != self.toggled.contains(&kind);
        ui.horizontal(|ui| {
            look::at_right(ui, |ui| {
                if cx.is_editable() && Icon::PLUS.button(ui, &format!("New {}", kind.name()), true)
                {
                    cx.requests.push(Request::Add(Addition::One(kind)));
                }
                let row = look::row(ui, 24.0, name, false, Sense::click());
                let mark = Rect::from_center_size(
                    row.rect.left_center() + vec2(11.0, 0.0),
                    vec2(16.0, 16.0),
                );
                if is_open { Icon::OPEN } else { Icon::CLOSED }.paint(ui, mark, look::FAINT);
                let end = write(ui, &row, 22.0, name, look::TEXT);
                write(ui, &row, end + 7.0, &found.len().to_string(), look::FAINT);
                if row.clicked() && !self.toggled.remove(&kind) {
                    self.toggled.insert(kind);
                }
            });
        });
        if !is_open {
            return;
        }
        for (id, path) in found {
            let row = resource_row(ui, id, &path, shown, thumbnails, cx);
            if cx.is_editable() {
                menu(ui, &row, id, shown.path() == Some(&path), cx);
            }
        }
        let includes =
            cx.project.files().keys().filter(|path| {
                kind == Kind::Logic && cx.is_editable() && has_extension(path, "lgh")
            });
        for path in includes
            .filter(|path| path.to_lowercase().contains(&filter))
            .cloned()
            .collect::<Vec<_>>()
        {
            plain_row(
                ui,
                path.rsplit('/').next().unwrap_or(&path),
                Page::File(path.clone()),
                shown,
                cx,
            );
        }
    }
}

/// At a right click, and from a button on the row that is shown.
fn menu(ui: &mut Ui, row: &Response, id: ResourceId, is_shown: bool, cx: &mut PageContext<'_>) {
    row.context_menu(|ui| resources::menu(ui, id, cx));
    if is_shown {
        let place =
            Rect::from_center_size(row.rect.right_center() - vec2(14.0, 0.0), vec2(28.0, 24.0));
        let button = ui
            .place(place, |ui: &mut Ui| Icon::MORE.toggle(ui, "Rename, duplicate or delete", true));
        Popup::menu(&button).show(|ui| resources::menu(ui, id, cx));
    }
}

fn resource_row(
    ui: &mut Ui,
    id: ResourceId,
    path: &str,
    shown: &Page,
    thumbnails: &mut Thumbnails,
    cx: &mut PageContext<'_>,
) -> Response {
    let has_looks = matches!(id.kind, Kind::Picture | Kind::View);
    let (name, page) = (name_in(path), Page::File(path.into()));
    let row = look::row(
        ui,
        if has_looks { 44.0 } else { 25.0 },
        &title(id, path),
        page == *shown,
        Sense::click(),
    );
    if !ui.is_rect_visible(row.rect) {
        finish_row(ui, &row, page, cx);
        return row;
    }
    if has_looks {
        let room = Rect::from_min_size(row.rect.min + vec2(4.0, 3.0), vec2(72.0, 38.0));
        ui.painter().rect_filled(room, 2, look::RAISED.lerp_to_gamma(look::FAINT, 0.15));
        if let Some(texture) = thumbnails.get(id, cx.project, cx.game_index.game()) {
            texture.paint_within(ui.painter(), room, 2.0);
        }
    }
    let colour = if name.is_empty() { look::TEXT } else { look::FAINT };
    let end = write(ui, &row, if has_looks { 84.0 } else { 8.0 }, &id.number.to_string(), colour);
    write(ui, &row, end + 7.0, &name, look::TEXT);
    finish_row(ui, &row, page, cx);
    row
}
