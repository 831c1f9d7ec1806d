//! Cut, copy and paste for the editors of art. What is copied is text in the resource's own format.

use eframe::egui::{Event, Id, Ui};

use crate::look::Icon;
use crate::page::PageContext;

pub enum Asked {
    Cut,
    Copy,
    Paste(String),
}

/// The system's clipboard can be read only at Ctrl+V, so the Paste button uses a copy that is kept
/// here, one for each kind of editor.
#[derive(Clone, Copy)]
pub struct Clipboard(pub &'static str);

impl Clipboard {
    fn id(self) -> Id {
        Id::unique(("clipboard", self.0))
    }

    pub fn put(self, ui: &Ui, text: String) {
        ui.data_mut(|data| data.insert_temp(self.id(), text.clone()));
        ui.ctx().copy_text(text);
    }

    pub fn keys(ui: &Ui, cx: &PageContext<'_>) -> Option<Asked> {
        let asked = |event: &Event| match event {
            Event::Copy => Some(Asked::Copy),
            Event::Cut if cx.is_editable() => Some(Asked::Cut),
            Event::Paste(text) if cx.is_editable() => Some(Asked::Paste(text.clone())),
            _ => None,
        };
        if cx.has_keys { ui.input(|input| input.events.iter().find_map(asked)) } else { None }
    }

    pub fn buttons(self, ui: &mut Ui, can_copy: bool) -> Option<Asked> {
        let kept = ui.data(|data| data.get_temp::<String>(self.id()));
        let cut = Icon::CUT.button(ui, "Cut (Ctrl+X)", can_copy).then_some(Asked::Cut);
        let copy = Icon::PAGES.button(ui, "Copy (Ctrl+C)", can_copy).then_some(Asked::Copy);
        let pastes = Icon::PASTE.button(ui, "Paste (Ctrl+V)", kept.is_some());
        cut.or(copy).or(kept.filter(|_| pastes).map(Asked::Paste))
    }
}
