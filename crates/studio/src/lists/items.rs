//! The things that can be carried.

use daventry_formats::inventory::{CARRIED, Item};
use daventry_workspace::text::lines::Lines;
use daventry_workspace::{BuildError, text};
use eframe::egui::{CentralPanel, DragValue, Panel, ScrollArea, Ui};

use super::renaming::{Entry, Renaming};
use super::{ROW, count_button, edit_lines, number_label, show_uses, side_panel};
use crate::look::{self, Icon};
use crate::page::{Cached, PageContext};
use crate::project::Version;

/// A line of the file.
#[derive(Clone)]
struct Row {
    at: usize,
    number: u8,
    /// The line states its number.
    is_numbered: bool,
    item: Item,
}

#[derive(Default)]
pub struct ItemsEditor {
    path: String,
    rows: Cached<Version, Result<Vec<Row>, BuildError>>,
    chosen: Option<u8>,
    addition: String,
    refusal: Option<String>,
    pub renaming: Option<Renaming>,
}

fn read(path: &str, cx: &PageContext<'_>) -> Result<Vec<Row>, BuildError> {
    let source = cx.project.source(path);
    let items = text::read_items(&source, cx.project.code_page)?;
    let mut next = 0;
    let row = |(at, code, _): (usize, String, _)| {
        let stated =
            code.split(|it: char| !it.is_ascii_digit()).next().and_then(|it| it.parse().ok());
        let number: usize = stated.unwrap_or(next);
        next = number + 1;
        Some(Row {
            at,
            number: number as u8,
            is_numbered: stated.is_some(),
            item: items.get(number)?.clone(),
        })
    };
    Ok(Lines::of(source.text()).statements().filter_map(row).collect())
}

fn encoded(name: &str, cx: &PageContext<'_>) -> Result<Vec<u8>, String> {
    let page = cx.project.code_page;
    page.encode(name).map_err(|it| format!("Code page {} has no {it:?}", page.number()))
}

impl Row {
    fn code(&self, cx: &PageContext<'_>) -> String {
        let number = if self.is_numbered { format!("{} ", self.number) } else { String::new() };
        number + &text::item_code(&self.item, cx.project.code_page)
    }
}

impl ItemsEditor {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let rows =
            match self.rows.get(cx.project.version(&self.path), || read(&self.path, cx)).clone() {
                Ok(rows) => rows,
                Err(error) => return cx.show_broken(ui, &self.path, &error),
            };
        side_panel(ui).show(ui, |ui| self.uses(ui, &rows, cx));
        if cx.is_editable() {
            Panel::top("items tools")
                .frame(look::bar())
                .show(ui, |ui| ui.horizontal(|ui| self.tools(ui, &rows, cx)));
        }
        CentralPanel::no_frame().frame(look::bar()).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW,
                rows.len(),
                |ui, range| {
                    for row in &rows[range] {
                        ui.horizontal(|ui| self.row(ui, row, cx));
                    }
                },
            );
        });
    }

    fn tools(&mut self, ui: &mut Ui, rows: &[Row], cx: &mut PageContext<'_>) {
        let entry = look::entry(ui, "Name of a new item", &mut self.addition, 220.0);
        if ui.button("Add item").clicked() || look::is_entered(&entry) {
            self.refusal = self.add(rows, cx).err();
            entry.request_focus();
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(look::WARNING, refusal);
        }
    }

    fn add(&mut self, rows: &[Row], cx: &mut PageContext<'_>) -> Result<(), String> {
        let name = encoded(self.addition.trim(), cx)?;
        if name.is_empty() {
            return Err("An item needs a name".into());
        }
        let free = (1..=u8::MAX).filter(|&number| rows.iter().all(|row| row.number != number));
        let last = rows.iter().map(|row| row.number).max().unwrap_or(0);
        let number = last.checked_add(1).or(free.min()).ok_or("A game has at most 256 items")?;
        let code = Row { at: 0, number, is_numbered: true, item: Item { name, room: 0 } }.code(cx);
        edit_lines(&self.path, cx, |lines| lines.with_last(&code));
        self.addition.clear();
        Ok(())
    }

    fn row(&mut self, ui: &mut Ui, row: &Row, cx: &mut PageContext<'_>) {
        let (number, mut changed) = (row.number, row.clone());
        let name = cx.project.code_page.decode(&row.item.name).into_owned();
        number_label(ui, &number.to_string());
        ui.add_enabled_ui(cx.is_editable(), |ui| {
            let width = (ui.available_width() - 300.0).clamp(80.0, 320.0);
            let field = look::field(ui, &format!("Name of item {number}"), &name, width, |typed| {
                encoded(typed, cx).map(|name| changed.item.name = name)
            });
            Renaming::watch(&mut self.renaming, &field, &self.path, cx.project, || {
                Entry::Item(number)
            });
            self.chosen = field.gained_focus().then_some(number).or(self.chosen);
            let mut is_carried = row.item.room == CARRIED;
            if ui
                .checkbox(&mut is_carried, "Carried")
                .accessible_name(format!("Item {number} is carried"))
                .changed()
            {
                changed.item.room = if is_carried { CARRIED } else { 0 };
            }
            let room = DragValue::new(&mut changed.item.room).speed(0.1).prefix("Room ");
            ui.add_sized([84.0, 22.0], room).accessible_name(format!("Room of item {number}"));
        });
        let uses = cx.game_index.uses().items.iter().filter(|it| it.what.item == number).count();
        if count_button(ui, uses, &name, self.chosen == Some(number)) {
            self.chosen = Some(number);
        }
        if Icon::DELETE.button(ui, &format!("Delete {name}"), cx.is_editable()) {
            edit_lines(&self.path, cx, |lines| lines.with(row.at, None));
        } else if changed.item != row.item {
            let code = changed.code(cx);
            edit_lines(&self.path, cx, |lines| lines.with(row.at, Some(code)));
        }
    }

    fn uses(&self, ui: &mut Ui, rows: &[Row], cx: &mut PageContext<'_>) {
        look::caption(ui, "Uses");
        let Some(row) = rows.iter().find(|row| Some(row.number) == self.chosen) else {
            ui.weak("Choose an item to see where logics name it.");
            return;
        };
        let game_index = cx.game_index;
        let uses: Vec<_> =
            game_index.uses().items.iter().filter(|it| it.what.item == row.number).collect();
        if uses.is_empty() {
            ui.weak("No logic names this item.");
        }
        let name = cx.project.code_page.decode(&row.item.name).into_owned();
        show_uses(ui, cx, "uses", &uses, |command| format!("{}(\"{name}\")", command.name));
    }
}
