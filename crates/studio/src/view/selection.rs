//! A rectangle of a cel's pixels that can be moved over the rest, and the clipboard.

use daventry_formats::CodePage;
use daventry_logic::SourceFile;
use daventry_workspace::text::{self, lines};
use eframe::egui::{Key, Ui};

use super::ViewEditor;
use super::art::{Art, Point};
use crate::clipboard::{Asked, Clipboard};
use crate::look::{self, Icon};
use crate::page::PageContext;

const CLIPBOARD: Clipboard = Clipboard("view");

/// What it passes over or leaves behind is kept until it is put down.
#[derive(Debug, Clone)]
pub struct Selection {
    under: Art,
    pub art: Art,
    /// Of its top left corner.
    pub at: Point,
}

impl Selection {
    /// Between two corners, as far as that lies in the cel.
    pub fn of(cel: &Art, from: Point, to: Point) -> Self {
        let inside =
            |(x, y): Point| (x.clamp(0, cel.width as i32 - 1), y.clamp(0, cel.height as i32 - 1));
        let (from, to) = (inside(from), inside(to));
        let at = (from.0.min(to.0), from.1.min(to.1));
        let [width, height] =
            [from.0.abs_diff(to.0), from.1.abs_diff(to.1)].map(|it| it as usize + 1);
        let mut under = cel.clone();
        under.rectangle(from, to, None, true);
        Self { under, art: cel.cropped(at, width, height), at }
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        self.art.index((x - self.at.0, y - self.at.1)).is_some()
    }

    /// The cel with the selection where it is now.
    pub fn laid(&self) -> Art {
        self.under.overlaid(&self.art, self.at)
    }
}

fn cel_text(art: &Art) -> String {
    art.rows().fold("  cel\n".into(), |text, row| format!("{text}    {row}\n"))
}

impl ViewEditor {
    pub(super) fn selection_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let what = if self.canvas.selection.is_some() { "selection" } else { "cel" };
        if Icon::FLIP.button(ui, &format!("Flip the {what} (H)"), true) {
            self.change_selection(cx, Art::flipped);
        }
        if Icon::FLIP_UP.button(ui, &format!("Turn the {what} upside down (Shift+H)"), true) {
            self.change_selection(cx, Art::upside_down);
        }
        if let Some(asked) = CLIPBOARD.buttons(ui, self.cel_count() > 0) {
            self.use_clipboard(ui, asked, cx);
        }
    }

    pub(super) fn selection_keys(&mut self, ui: &Ui, cx: &mut PageContext<'_>) {
        if self.outline.view.has_256_colours {
            return;
        } else if let Some(asked) = Clipboard::keys(ui, cx) {
            self.use_clipboard(ui, asked, cx);
        }
        if cx.is_editable() && cx.pressed(ui, Key::H) {
            let is_shifted = ui.input(|input| input.modifiers.shift);
            self.change_selection(cx, if is_shifted { Art::upside_down } else { Art::flipped });
        }
        let Some(selection) = &mut self.canvas.selection else { return };
        if let Some((across, down)) = cx.arrow(ui) {
            selection.at = (selection.at.0 + across, selection.at.1 + down);
            let art = selection.laid();
            self.draw(cx, &art);
        } else if cx.pressed(ui, Key::Delete) || cx.pressed(ui, Key::Backspace) {
            self.clear(cx);
        } else if cx.pressed(ui, Key::Escape) || cx.pressed(ui, Key::Enter) {
            self.canvas.selection = None;
        }
    }

    /// With no selection, the whole cel is changed.
    fn change_selection(&mut self, cx: &mut PageContext<'_>, change: fn(&Art) -> Art) {
        let changed = match &mut self.canvas.selection {
            Some(selection) => {
                selection.art = change(&selection.art);
                Some(selection.laid())
            }
            None => self.art().as_ref().map(change),
        };
        if let Some(art) = changed {
            self.draw(cx, &art);
        }
    }

    fn clear(&mut self, cx: &mut PageContext<'_>) {
        self.change_selection(cx, |art| Art::clear(art.width, art.height));
        self.canvas.selection = None;
    }

    pub(super) fn copy_loop(&self, ui: &Ui) {
        let cels = self.outline.view.loops.get(self.number).into_iter().flat_map(|it| &it.cels);
        CLIPBOARD.put(ui, cels.fold("loop\n".into(), |text, cel| text + &cel_text(&Art::of(cel))));
    }

    fn use_clipboard(&mut self, ui: &Ui, asked: Asked, cx: &mut PageContext<'_>) {
        if let Asked::Paste(text) = &asked {
            return self.paste(text, cx);
        }
        if let Some(art) = self.canvas.selection.as_ref().map(|it| it.art.clone()).or(self.art()) {
            CLIPBOARD.put(ui, cel_text(&art));
        }
        if matches!(asked, Asked::Cut) {
            self.clear(cx);
        }
    }

    /// Loops go after the last. Pixels come as a selection, and the cel grows to hold them.
    fn paste(&mut self, text: &str, cx: &mut PageContext<'_>) {
        let is_loop = lines::keyword(text) == "loop";
        let source =
            SourceFile::new("", if is_loop { text.into() } else { format!("loop\n{text}") });
        let loops: Vec<Vec<Art>> = match text::read_view(&source, None, CodePage::default()) {
            Ok(view) => view.loops.iter().map(|it| it.cels.iter().map(Art::of).collect()).collect(),
            Err(error) => {
                let why = look::first_error(&error);
                return self.refusal = Some(format!("the clipboard holds no pixels: {why}"));
            }
        };
        let Some(art) = loops.iter().flatten().next().cloned() else { return };
        if is_loop || self.outline.view.loops.is_empty() {
            self.edit(cx, |outline, _, _| loops.iter().for_each(|cels| outline.add_loop(cels)));
            return self.choose(usize::MAX, 0);
        }
        let Some(cel) = self.art() else {
            return self.edit(cx, |outline, number, cel| outline.add_cel(number, cel, &art));
        };
        let under = cel.resized(cel.width.max(art.width), cel.height.max(art.height));
        let selection = Selection { at: (0, (under.height - art.height) as i32), under, art };
        self.draw(cx, &selection.laid());
        self.canvas.take_up(selection);
    }
}
