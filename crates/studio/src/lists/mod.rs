//! The editors of `words.txt` and `items.txt`, which show where logics use each entry.

mod items;
mod renaming;
mod sentence;
mod words;

use daventry_formats::Kind;
use daventry_workspace::text::lines::Lines;
use eframe::egui::{Panel, RichText, ScrollArea, Ui};
pub use items::ItemsEditor;
pub use renaming::Renaming;
pub use words::WordsEditor;

use crate::index::Use;
use crate::look;
use crate::page::{PageContext, Request};
use crate::project::name_in;

const ROW: f32 = 24.0;

fn edit_lines(path: &str, cx: &mut PageContext<'_>, change: impl FnOnce(Lines) -> String) {
    let document = cx.project.document(path);
    document.edit(change(Lines::of(document.text())));
}

fn side_panel(ui: &Ui) -> Panel {
    Panel::right("uses")
        .frame(look::bar())
        .resizable(false)
        .exact_size(f32::min(300.0, 0.4 * ui.available_width()))
}

/// Each is a link to its line.
fn show_uses<T>(
    ui: &mut Ui,
    cx: &mut PageContext<'_>,
    id: &str,
    uses: &[&Use<T>],
    spell: impl Fn(&T) -> String,
) {
    let list = ScrollArea::vertical().id_salt(id).auto_shrink([false, true]);
    list.show_rows(ui, 22.0, uses.len(), |ui, range| {
        for each in &uses[range] {
            let path = cx.project.resources.get(&Kind::Logic.id(each.logic));
            let place =
                format!("logic {} {}", each.logic, path.map(|it| name_in(it)).unwrap_or_default());
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
                if ui.link(spell(&each.what)).clicked() {
                    cx.requests.push(Request::ShowCode(each.logic, each.offset));
                }
                ui.label(RichText::new(place).small().weak());
            });
        }
    });
}

/// How often an entry is used, as a button that chooses it.
fn count_button(ui: &mut Ui, count: usize, name: &str, is_chosen: bool) -> bool {
    let text = if count == 0 {
        RichText::new("unused").weak()
    } else {
        look::counted(count, "use").into()
    };
    let button = eframe::egui::Button::selectable(is_chosen, text);
    ui.add_sized([74.0, 22.0], button).accessible_name(format!("Uses of {name}")).clicked()
}

fn number_label(ui: &mut Ui, text: &str) {
    ui.add_sized([44.0, ROW], eframe::egui::Label::new(RichText::new(text).weak()));
}
