//! The view editor.

mod art;
mod backdrop;
mod canvas;
mod loops;
mod outline;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_logic::SourceFile;
use daventry_workspace::BuildError;
use eframe::egui::{DragValue, Painter, Panel, Rect, Sense, Ui, vec2};

use crate::look::{self, Icon, Pixels, Texture};
use crate::page::PageContext;
use crate::project::Version;
use art::Art;
use backdrop::Backdrop;
use canvas::Canvas;
use outline::Outline;

/// How long a cel of the preview lasts, as at a game's normal speed.
const CEL_TIME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct ViewEditor {
    path: String,
    version: Option<Version>,
    outline: Outline,
    error: Option<BuildError>,
    /// Why the last change was not made.
    refusal: Option<String>,
    /// The chosen loop and cel.
    number: usize,
    cel: usize,
    canvas: Canvas,
    backdrop: Backdrop,
    is_still: bool,
    textures: BTreeMap<(usize, usize), Texture>,
}

impl ViewEditor {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        if self.version != Some(cx.project.version(&self.path)) {
            self.load(cx);
        }
        if let Some(error) = &self.error {
            return cx.show_broken(ui, &self.path, error);
        }
        // Undo, or another cel, leaves a selection with nothing to stand on.
        let art = self.art();
        self.canvas.selection.take_if(|selection| Some(selection.laid()) != art);
        self.selection_keys(ui, cx);
        Panel::top("view tools").frame(look::bar()).show(ui, |ui| self.tools(ui, cx));
        let loops = Panel::bottom("view loops").frame(look::bar()).resizable(true);
        loops.default_size(300.0).min_size(120.0).show(ui, |ui| self.loops(ui, cx));
        let side = Panel::right("view side").frame(look::bar()).resizable(false);
        side.exact_size(228.0).show(ui, |ui| self.side(ui, cx));
        look::well().show(ui, |ui| {
            let mut pane = ui.max_rect();
            if self.backdrop.picture.is_some() {
                let (cel, room) = pane.split_left_right_at_fraction(0.4);
                pane = cel;
                self.show_in_room(ui, room.shrink2(vec2(6.0, 24.0)), cx);
            }
            self.canvas(ui, pane, cx);
        });
    }

    fn load(&mut self, cx: &PageContext<'_>) {
        self.version = Some(cx.project.version(&self.path));
        let source = cx.project.source(&self.path);
        (self.outline, self.error) = match cx.project.view(&self.path, &source) {
            Ok(view) => (Outline::read(source.text(), view), None),
            Err(error) => (Outline::default(), Some(error)),
        };
        self.textures.clear();
        self.choose(self.number, self.cel);
    }

    fn choose(&mut self, number: usize, cel: usize) {
        self.number = number.min(self.outline.view.loops.len().saturating_sub(1));
        self.cel = cel.min(self.cel_count().saturating_sub(1));
    }

    fn cel_count(&self) -> usize {
        self.outline.view.loops.get(self.number).map_or(0, |each| each.cels.len())
    }

    fn art(&self) -> Option<Art> {
        self.outline.cel(self.number, self.cel).map(Art::of)
    }

    /// Rows of pixels have sixteen colours, so the others can be painted only on the sheet.
    fn can_paint(&self, cx: &PageContext<'_>) -> bool {
        cx.is_editable() && !self.outline.view.has_256_colours
    }

    /// `change` is given the chosen loop and cel.
    fn edit(&mut self, cx: &mut PageContext<'_>, change: impl FnOnce(&mut Outline, usize, usize)) {
        change(&mut self.outline, self.number, self.cel);
        self.write(cx, self.outline.text());
    }

    fn draw(&mut self, cx: &mut PageContext<'_>, art: &Art) {
        self.edit(cx, |outline, number, cel| outline.draw(number, cel, art));
    }

    /// Text that would not build is refused.
    fn write(&mut self, cx: &mut PageContext<'_>, text: String) {
        let built = cx.project.view(&self.path, &SourceFile::new(&self.path, &text));
        self.refusal = built.err().map(|error| look::first_error(&error));
        if self.refusal.is_none() {
            cx.project.document(&self.path).edit(text);
        }
        self.load(cx);
    }

    fn texture(&mut self, number: usize, cel: usize) -> Option<&mut Texture> {
        let found = self.outline.cel(number, cel)?;
        Some(
            self.textures
                .entry((number, cel))
                .or_insert_with(|| Texture::of(Pixels::of_cel(found))),
        )
    }

    /// Cels of any size stand on one baseline, with their left ends together.
    fn paint_standing(
        &mut self,
        painter: &Painter,
        room: Rect,
        (number, cel): (usize, usize),
        largest: f32,
    ) {
        let cels = || self.outline.view.loops.get(number).into_iter().flat_map(|each| &each.cels);
        let most = [cels().map(|it| it.width).max(), cels().map(|it| it.height).max()];
        let grid = look::Grid::fitting(most.map(|it| it.unwrap_or(1).into()), room, largest);
        if let Some(texture) = self.texture(number, cel) {
            let [width, height] = texture.size().map(|it| it as f32);
            let foot = grid.rect.left_bottom();
            texture.paint(
                painter,
                Rect::from_two_pos(foot, foot + grid.pixel * vec2(width, -height)),
                1.0,
            );
        }
    }

    fn previewed_cel(&self, ui: &Ui) -> usize {
        if self.is_still || self.cel_count() < 2 {
            return self.cel;
        }
        ui.ctx().request_repaint_after(CEL_TIME);
        (ui.input(|input| input.time) / CEL_TIME.as_secs_f64()) as usize % self.cel_count()
    }

    fn side(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal(|ui| {
            look::caption(ui, "Preview");
            let (icon, name) =
                if self.is_still { (Icon::PLAY, "Animate") } else { (Icon::PAUSE, "Hold still") };
            self.is_still ^= look::at_right(ui, |ui| icon.button(ui, name, true));
        });
        let (rect, preview) =
            ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::hover());
        look::chequer(ui.painter(), rect, 10.0);
        let cel = self.previewed_cel(ui);
        let name = format!("Preview of cel {cel}");
        preview.widget_info(|| {
            eframe::egui::WidgetInfo::labeled(eframe::egui::Role::Image, true, &name)
        });
        self.paint_standing(&ui.painter_at(rect), rect.shrink(8.0), (self.number, cel), 4.0);
        self.backdrop.chooser(ui, cx);
        if let Some(art) = self.art() {
            ui.add_space(6.0);
            look::caption(ui, &format!("Loop {}, cel {}", self.number, self.cel));
            ui.add_enabled_ui(self.can_paint(cx), |ui| ui.horizontal(|ui| self.size(ui, &art, cx)));
        }
        ui.add_space(6.0);
        look::caption(ui, "Description");
        ui.add_enabled_ui(cx.is_editable(), |ui| self.description(ui, cx));
        if let Some(refusal) = &self.refusal {
            ui.colored_label(look::WARNING, format!("That change was not made: {refusal}."));
        }
    }

    fn size(&mut self, ui: &mut Ui, art: &Art, cx: &mut PageContext<'_>) {
        let mut side = |mut value: usize, most: usize, name: &str| {
            let number = DragValue::new(&mut value).range(1..=most).clamp_existing_to_range(false);
            ui.add(number.speed(0.1).update_while_editing(false).prefix(format!("{name} ")))
                .accessible_name(name);
            value
        };
        let size = (side(art.width, WIDTH, "Width"), side(art.height, HEIGHT, "Height"));
        if size != (art.width, art.height) {
            self.draw(cx, &art.resized(size.0, size.1));
        }
    }

    fn description(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let page = cx.project.code_page;
        let shown =
            page.decode(self.outline.view.description.as_deref().unwrap_or_default()).into_owned();
        let width = ui.available_width();
        let field = look::field(ui, "Description", &shown, width, |typed| {
            let bytes = page
                .encode(typed)
                .map_err(|it| format!("Code page {} has no {it:?}", page.number()))?;
            let quoted = (!bytes.is_empty()).then(|| daventry_logic::quote(&bytes, page));
            self.write(cx, outline::described(&self.outline.text(), quoted));
            Ok(())
        });
        field.on_hover_text("What show.obj prints");
    }
}
