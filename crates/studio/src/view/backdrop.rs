//! The chosen loop in one of the game's rooms, behind whatever would hide it there.

use daventry_formats::Kind;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_graphics::{Screens, Sprite};
use eframe::egui::{ComboBox, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo};

use super::ViewEditor;
use crate::browser::title;
use crate::look::{self, Grid, Pixels, PointerEvent, Texture};
use crate::marquee::dashed_rect;
use crate::page::{Cached, PageContext};
use crate::picture::{bands_of, screens_of};
use crate::project::Version;

#[derive(Default)]
pub struct Backdrop {
    pub picture: Option<u8>,
    /// The middle of the cel's baseline, once it has been put somewhere.
    feet: Option<(i32, i32)>,
    screens: Cached<(u8, Version), Option<Box<Screens>>>,
    texture: Texture,
    is_held: bool,
}

impl Backdrop {
    pub fn chooser(&mut self, ui: &mut Ui, cx: &PageContext<'_>) {
        let name = |picture: Option<u8>| {
            let found =
                picture.and_then(|it| cx.project.resources.get_key_value(&Kind::Picture.id(it)));
            found.map_or("In no room".into(), |(&id, path)| {
                format!("In {}", title(id, path).to_lowercase())
            })
        };
        let pictures = cx.project.resources.keys().filter(|id| id.kind == Kind::Picture);
        let combo = ComboBox::from_id_salt("backdrop").width(ui.available_width()).truncate();
        let shown = combo.selected_text(name(self.picture)).show_ui(ui, |ui| {
            for choice in std::iter::once(None).chain(pictures.map(|id| Some(id.number))) {
                ui.selectable_value(&mut self.picture, choice, name(choice));
            }
        });
        shown.response.accessible_name("Room of the preview");
    }
}

impl ViewEditor {
    pub(super) fn show_in_room(&mut self, ui: &mut Ui, pane: Rect, cx: &PageContext<'_>) {
        let (moment, backdrop) = (self.previewed_cel(ui), &mut self.backdrop);
        let Some(id) = backdrop.picture.map(|it| Kind::Picture.id(it)) else { return };
        let Some(path) = cx.project.resources.get(&id) else { return backdrop.picture = None };
        let draw = || screens_of(id.number, cx.project, cx.game_index.game());
        let screens = backdrop.screens.get((id.number, cx.project.version(path)), draw);
        let mut screens = screens.clone().unwrap_or_default();
        let grid = Grid::fitting([WIDTH, HEIGHT], pane, f32::MAX);
        let response =
            ui.interact(grid.rect, ui.scope_id().with("room"), Sense::CLICK | Sense::DRAG);
        for event in look::pointer_events(&response, &mut backdrop.is_held) {
            if let PointerEvent::Press { at, .. } | PointerEvent::Drag(at) = event {
                backdrop.feet = Some(grid.pixel_at(at));
            }
        }
        let (Some(first), Some(cel)) =
            (self.outline.cel(self.number, 0), self.outline.cel(self.number, moment))
        else {
            return;
        };
        let (x, y) = backdrop.feet.unwrap_or((80, 140));
        let x = (x - i32::from(first.width / 2)).min(WIDTH as i32 - i32::from(first.width)).max(0)
            as i16;
        let y = y.max(i32::from(first.height) - 1).min(HEIGHT as i32 - 1) as i16;
        let priority = bands_of(id.number, cx).priority_at(y);
        let (sprite, bare) = (Sprite { cel, x, y, priority }, screens.visual);
        sprite.draw(&mut screens);
        backdrop.texture.set(Pixels::of_screen(&screens.visual));
        backdrop.texture.paint(ui.painter(), grid.rect, 1.0);
        if screens.visual == bare {
            let daventry_graphics::Rect { left, top, right, bottom } = sprite.rect();
            let corners =
                [(left, top), (right, bottom)].map(|(x, y)| grid.corner(x.into(), y.into()));
            dashed_rect(ui.painter(), corners.into());
        }
        let place = format!("At {x},{y} with priority {}. Drag it.", priority.0);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Room"));
        response.on_hover_cursor(CursorIcon::Grab);
        let below = Rect::from_min_size(grid.rect.left_bottom(), [grid.rect.width(), 24.0].into());
        ui.place(below, eframe::egui::Label::new(eframe::egui::RichText::new(place).weak()));
    }
}
