//! The studio's colours, and the small widgets that its editors share.

mod icon;
mod pixels;

pub use daventry_formats::counted;
use daventry_workspace::BuildError;
use eframe::egui::{
    self, Align, Align2, Color32, Context, CornerRadius, FontId, Frame, Layout, Response, RichText,
    Role, Sense, Stroke, StrokeKind, TextEdit, TextStyle, Theme, Ui, WidgetInfo, vec2,
};
pub use icon::Icon;
pub use pixels::{Grid, Pixels, PointerEvent, Texture, chequer, colour, pointer_events};

pub const PANEL: Color32 = Color32::from_rgb(0x24, 0x27, 0x2e);
/// Behind what is being worked on.
pub const WELL: Color32 = Color32::from_rgb(0x17, 0x19, 0x1e);
pub const RAISED: Color32 = Color32::from_rgb(0x34, 0x38, 0x42);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe0, 0xe6);
pub const FAINT: Color32 = Color32::from_rgb(0x97, 0x9d, 0xaa);
pub const SELECTED: Color32 = Color32::from_rgb(0x2d, 0x5b, 0x9e);
pub const ACCENT: Color32 = Color32::from_rgb(0x7d, 0xb5, 0xff);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x5b);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7b, 0x72);
pub const GOOD: Color32 = Color32::from_rgb(0x8b, 0xd4, 0x9c);

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.text_styles.insert(TextStyle::Body, FontId::proportional(14.0));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(14.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(FAINT), ACCENT);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (SELECTED, Color32::WHITE);
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        widgets.inactive.fg_stroke.color = TEXT;
        (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (RAISED, RAISED);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.corner_radius = CornerRadius::same(4);
        }
    });
}

pub fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(10, 7))
}

pub fn well() -> egui::CentralPanel {
    egui::CentralPanel::no_frame().frame(Frame::new().fill(WELL).inner_margin(10))
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).small().color(FAINT).extra_letter_spacing(0.6));
}

/// A few words on a dark plate, over a picture.
pub fn tag(painter: &egui::Painter, at: egui::Pos2, anchor: Align2, text: String, colour: Color32) {
    let label = painter.layout_no_wrap(text, FontId::proportional(11.5), colour);
    let plate = anchor.anchor_size(at, label.size() + vec2(8.0, 2.0));
    painter.rect_filled(plate, 2, Color32::from_black_alpha(185));
    painter.galley(plate.min + vec2(4.0, 1.0), label, colour);
}

/// Lays widgets out from the right end of a row.
pub fn at_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// The rest of a row that [`at_right`] lays out, from its left end.
pub fn at_left<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::left_to_right(Align::Center), add).inner
}

/// A colour to choose, with a mark on it. `None` is crossed out.
pub fn swatch(ui: &mut Ui, value: Option<u8>, mark: &str, name: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, name));
    let (painter, fill) = (ui.painter(), value.map_or(WELL, colour));
    let inner = rect.shrink(if is_chosen { 3.5 } else { 1.0 });
    painter.rect(
        inner,
        3,
        fill,
        Stroke::new(1.0, Color32::from_white_alpha(30)),
        StrokeKind::Inside,
    );
    if value.is_none() {
        painter.line_segment([inner.left_bottom(), inner.right_top()], Stroke::new(1.5, ERROR));
    }
    let ink = if fill.intensity() > 0.45 { Color32::BLACK } else { Color32::WHITE };
    painter.text(rect.center(), Align2::CENTER_CENTER, mark, FontId::proportional(11.5), ink);
    if is_chosen || response.hovered() {
        let ring = Stroke::new(2.0, if is_chosen { Color32::WHITE } else { FAINT });
        painter.rect_stroke(rect, 5, ring, StrokeKind::Inside);
    }
    response.on_hover_text(name)
}

/// A whole row of a list, for the caller to paint on.
pub fn row(ui: &mut Ui, height: f32, name: &str, is_selected: bool, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, if is_selected { SELECTED } else { RAISED });
    }
    response
}

#[derive(Clone)]
struct Typing {
    text: String,
    refusal: Option<String>,
    /// What the text stands for, unless it has just been typed in. If that is changed elsewhere,
    /// the text is stale.
    value: Option<String>,
}

/// A line of text to edit, which keeps what is being typed even while `apply` refuses it. The
/// reason for a refusal is shown under it.
pub fn field(
    ui: &mut Ui,
    name: &str,
    value: &str,
    width: f32,
    apply: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = egui::Id::unique(("field", name));
    let was_refused =
        ui.data(|data| data.get_temp::<Typing>(id)).is_some_and(|it| it.refusal.is_some());
    let mut typing = (ui.data(|data| data.get_temp::<Typing>(id)))
        .filter(|it| it.value.as_ref().is_none_or(|last| last == value))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or_else(|| Typing { text: value.into(), refusal: None, value: None });
    let edit = TextEdit::singleline(&mut typing.text).id(id).desired_width(width);
    let edit = edit.margin(vec2(6.0, 3.0)).text_color_opt(typing.refusal.as_ref().map(|_| ERROR));
    let response = ui.add(edit).accessible_name(name);
    if response.gained_focus() {
        ui.data_mut(|data| data.insert_temp(id, value.to_owned()));
    }
    if response.changed() {
        typing.refusal = apply(&typing.text).err();
        ui.ctx().request_repaint();
    } else if was_refused
        && response.lost_focus()
        && let Some(first) = ui.data(|data| data.get_temp::<String>(id))
    {
        // Each key on the way to the refused text was taken, and none of that was meant.
        _ = apply(&first);
    }
    if let Some(refusal) = &typing.refusal {
        response.show_tooltip_text(refusal);
    }
    typing.value = (!response.changed()).then(|| value.into());
    ui.data_mut(|data| data.insert_temp(id, typing));
    response
}

/// A box for text that goes nowhere until it is used.
pub fn entry(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let edit = TextEdit::singleline(text).hint_text(name).desired_width(width);
    ui.add(edit.margin(vec2(6.0, 3.0))).accessible_name(name)
}

/// Whether Enter was pressed in a box.
pub fn is_entered(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// The first error, without its place.
pub fn first_error(error: &BuildError) -> String {
    error.errors().next().map(|it| it.message.clone()).unwrap_or_default()
}

/// The first box of a dialog, which has the keys from the start. Says whether Enter was pressed in it.
pub fn first_entry(ui: &mut Ui, name: &str, text: &mut String, is_new: bool) -> bool {
    caption(ui, name);
    let width = ui.available_width();
    let entry = entry(ui, name, text, width);
    if is_new {
        focus_and_select(&entry, text);
    }
    is_entered(&entry)
}

pub fn focus_and_select(entry: &Response, text: &str) {
    entry.request_focus();
    let mut state = TextEdit::load_state(&entry.ctx, entry.id).unwrap_or_default();
    state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all_str(text)));
    state.store(&entry.ctx, entry.id);
}

/// Text that takes the rest of a row, and says whether that is clicked.
pub fn rest_of_row(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> bool {
    let label = ui.add(egui::Label::new(text).truncate().sense(Sense::click()));
    let blank = ui.allocate_response(vec2(ui.available_width(), label.rect.height()), Sense::CLICK);
    (label | blank).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A line of a file, without its folder.
pub fn short_place(path: &str, line: usize) -> String {
    format!("{}:{line}", path.rsplit('/').next().unwrap_or_default())
}

/// Says whether it is clicked.
pub fn place_link(ui: &mut Ui, path: &str, line: usize) -> bool {
    ui.link(short_place(path, line)).clicked()
}
