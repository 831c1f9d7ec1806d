//! What the buttons and keys do to the selection as a whole.

use daventry_formats::picture::Point;
use daventry_logic::SourceFile;
use eframe::egui::{Button, Key, Modifiers, Ui};

use super::figures::Figures;
use super::groups::{Bounds, Selection};
use super::list::{List, Mark};
use super::shape::Form;
use super::tools::Tool;
use super::transform::{Corners, Grip};
use super::{Ink, PictureEditor};
use crate::clipboard::{Asked, Clipboard};
use crate::look::{self, Icon};
use crate::page::PageContext;

const CLIPBOARD: Clipboard = Clipboard("picture");
/// From a drawing to its duplicate, so that both can be seen.
const BESIDE: (i32, i32) = (3, 4);

impl PictureEditor {
    pub(super) fn arrange_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let any = !self.selection.is_empty();
        ui.horizontal(|ui| {
            self.order_buttons(ui, cx);
            if Icon::COPY.button(ui, "Duplicate (Ctrl+D)", any) {
                self.duplicate(cx);
            }
            if Icon::DELETE.button(ui, "Delete (Del)", any) {
                self.delete(cx);
            }
            let repaint = look::at_right(ui, |ui| ui.add_enabled(any, Button::new("Repaint")));
            if repaint.on_hover_text("Gives the selection the chosen colour and priority").clicked()
            {
                self.repaint(cx);
            }
        });
        ui.horizontal(|ui| {
            if let Some(asked) = CLIPBOARD.buttons(ui, any) {
                self.use_clipboard(ui, asked, cx);
            }
            if Icon::FLIP.button(ui, "Flip left to right (H)", any) {
                self.flip(true, cx);
            }
            if Icon::FLIP_UP.button(ui, "Flip top to bottom (Shift+H)", any) {
                self.flip(false, cx);
            }
            if Icon::GROUP.button(ui, "Group (Ctrl+G)", any) {
                self.group(cx);
            }
            if Icon::UNGROUP.button(ui, "Ungroup (Ctrl+Shift+G)", self.chosen_group().is_some()) {
                self.ungroup(cx);
            }
        });
    }

    pub(super) fn arrange_keys(&mut self, ui: &Ui, cx: &mut PageContext<'_>) {
        if let Some(asked) = Clipboard::keys(ui, cx) {
            self.use_clipboard(ui, asked, cx);
        }
        if !cx.has_keys {
            return;
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::A) {
            self.choose_tool(Tool::Select);
            let all = (0..self.shown()).flat_map(|at| self.list.span(at));
            self.select(all.collect::<Selection>());
        } else if self.selection.is_empty() || !cx.is_editable() {
        } else if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::G) {
            self.ungroup(cx);
        } else if pressed(Modifiers::COMMAND, Key::G) {
            self.group(cx);
        } else if pressed(Modifiers::COMMAND, Key::D) {
            self.duplicate(cx);
        } else if pressed(Modifiers::SHIFT, Key::H) {
            self.flip(false, cx);
        } else if pressed(Modifiers::NONE, Key::H) {
            self.flip(true, cx);
        }
    }

    /// A neighbour that is a group is passed whole.
    fn order_buttons(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let earlier = self.selection.first().and_then(|first| first.checked_sub(1));
        let later = self.selection.last().map(|last| last + 1);
        let later = later.filter(|&it| it < self.list.drawings.len());
        let passed = |list: &List, at: usize, entrance| {
            if list.mark(at) == Some(entrance) { list.span(at) } else { at..at + 1 }
        };
        if let (true, Some(at)) = (Icon::UP.button(ui, "Draw earlier", earlier.is_some()), earlier)
        {
            self.relocate(cx, passed(&self.list, at, Mark::Close).start);
        } else if let (true, Some(at)) =
            (Icon::DOWN.button(ui, "Draw later", later.is_some()), later)
        {
            self.relocate(cx, passed(&self.list, at, Mark::Open).end);
        }
    }

    pub(super) fn relocate(&mut self, cx: &mut PageContext<'_>, before: usize) {
        let selection = self.selection.clone();
        let moved = self.edit(cx, |list| list.gather(&selection, before));
        self.select(moved);
    }

    /// The selected point, if its drawing can spare it, or else the selected drawings.
    pub(super) fn delete(&mut self, cx: &mut PageContext<'_>) {
        let shape = self.chosen().and_then(|at| self.list.shape(at));
        let can_spare = shape.is_some_and(|it| it.points.len() > 1 && it.form != Form::Box);
        if let Some(point) = self.point.take().filter(|_| can_spare) {
            return self.reshape(cx, |shape| shape.remove_point(point));
        }
        let figures = self.figures.get(self.version, || Figures::of(&self.list));
        let detached = figures.detached(&self.list, &self.selection);
        let (list, selection) =
            detached.unwrap_or_else(|| (self.list.clone(), self.selection.clone()));
        self.remove(list, &selection, cx);
    }

    fn remove(&mut self, mut list: List, selection: &Selection, cx: &mut PageContext<'_>) {
        let added = list.drawings.len() - self.list.drawings.len();
        self.step = self.step.map(|step| step + added - selection.range(..step + added).count());
        list.remove_all(selection);
        self.edit(cx, |own| *own = list);
        self.select([]);
    }

    fn repaint(&mut self, cx: &mut PageContext<'_>) {
        let (ink, takes_pen, selection) =
            (self.ink, self.tool == Tool::Brush, self.selection.clone());
        self.edit(cx, |list| {
            for at in selection {
                let pen = if takes_pen { ink.pen } else { list.drawings[at].ink.pen };
                list.repaint(at, Ink { pen, ..ink });
            }
        });
    }

    /// The selection with all that belongs to it, in a list that may have had fills split for that.
    fn whole_selection(&mut self) -> (List, Selection) {
        let figures = self.figures.get(self.version, || Figures::of(&self.list));
        let whole = figures.completed(&self.list, &self.selection);
        figures.detached(&self.list, &whole).unwrap_or_else(|| (self.list.clone(), whole))
    }

    pub(super) fn grip(&mut self) -> Option<Grip> {
        let (list, selection) = self.whole_selection();
        let added = list.drawings.len() - self.list.drawings.len();
        let own = (added > 0).then(|| Figures::of(&list));
        let shown = self.shown() + added;
        let known = self.figures.get(self.version, || Figures::of(&self.list));
        Grip::new(list, own.as_ref().unwrap_or(known), selection, shown, self.brushes)
    }

    pub(super) fn transform(&mut self, grip: &Grip, corners: Corners, cx: &mut PageContext<'_>) {
        let changed = grip.moved_to(corners);
        self.replace(changed.list, changed.selection, cx);
        if changed.leaves_outline {
            self.remark =
                Some("Other fills end at this, so a copy of its outline stays behind.".into());
        }
    }

    /// What was out of sight stays so.
    fn replace(&mut self, list: List, selection: Selection, cx: &mut PageContext<'_>) {
        let hidden = self.step.map(|step| self.list.drawings.len() - step);
        self.step = hidden.map(|hidden| list.drawings.len().saturating_sub(hidden));
        self.edit(cx, |own| *own = list);
        self.select(selection);
    }

    pub(super) fn shift(&mut self, by: (i32, i32), cx: &mut PageContext<'_>) {
        if let Some(grip) = self.grip() {
            self.transform(&grip, grip.shifted(by), cx);
        }
    }

    fn flip(&mut self, is_sideways: bool, cx: &mut PageContext<'_>) {
        let Some(grip) = self.grip() else { return };
        let Bounds { min, max } = grip.bounds;
        let (top_right, bottom_left) = (Point { x: max.x, ..min }, Point { x: min.x, ..max });
        let corners = if is_sideways { [top_right, bottom_left] } else { [bottom_left, top_right] };
        self.transform(&grip, corners, cx);
    }

    /// The first line of the selection, if that is one group.
    pub(super) fn chosen_group(&self) -> Option<usize> {
        let first = *self.selection.first()?;
        let is_whole = self.list.span(first).len() == self.selection.len();
        (self.list.mark(first) == Some(Mark::Open) && is_whole).then_some(first)
    }

    /// The group stands where the last of its drawings did.
    pub(super) fn group(&mut self, cx: &mut PageContext<'_>) {
        let (mut list, selection) = self.whole_selection();
        let Some(&last) = selection.last() else { return };
        let range = list.gather(&selection, last + 1);
        let range = list.group(range);
        self.replace(list, range.collect(), cx);
    }

    fn ungroup(&mut self, cx: &mut PageContext<'_>) {
        let Some(open) = self.chosen_group() else { return };
        let (close, mut list) = (self.list.span(open).end - 1, self.list.clone());
        list.remove_all(&[open, close].into());
        self.replace(list, (open..close - 1).collect(), cx);
    }

    fn duplicate(&mut self, cx: &mut PageContext<'_>) {
        let (list, selection) = self.whole_selection();
        self.paste(&list.extract(&selection).text(), cx);
        self.shift(BESIDE, cx);
    }

    fn use_clipboard(&mut self, ui: &Ui, asked: Asked, cx: &mut PageContext<'_>) {
        if let Asked::Paste(text) = &asked {
            return self.paste(text, cx);
        }
        let (list, selection) = self.whole_selection();
        if !selection.is_empty() {
            CLIPBOARD.put(ui, list.extract(&selection).text());
        }
        if matches!(asked, Asked::Cut) {
            self.remove(list, &selection, cx);
        }
    }

    /// Over all that is shown. Several drawings come as one group, so that their fills cover.
    fn paste(&mut self, text: &str, cx: &mut PageContext<'_>) {
        let copy = match List::read(&SourceFile::new("", text)) {
            Ok(copy) => copy,
            Err(error) => {
                let why = look::first_error(&error);
                return self.remark = Some(format!("The clipboard holds no drawings: {why}."));
            }
        };
        let mut list = self.list.clone();
        let mut range = list.insert_copies(self.shown(), &copy.drawings);
        if copy.outermost(&(0..copy.drawings.len()).collect()).len() > 1 {
            range = list.group(range);
        }
        self.choose_tool(Tool::Select);
        self.replace(list, range.collect(), cx);
    }
}
