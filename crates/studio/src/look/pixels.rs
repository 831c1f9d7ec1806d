//! AGI's pixels on the studio's screen, and the pointer among them.

use std::sync::LazyLock;

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::view::Cel;
use daventry_graphics::Palette;
use eframe::egui::{
    Color32, ColorImage, Event, Modifiers, Painter, PointerButton, Pos2, Rect, Response,
    TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

static COLOURS: LazyLock<[Color32; 256]> = LazyLock::new(|| {
    Palette::default().0.map(|[red, green, blue]| Color32::from_rgb(red, green, blue))
});

pub fn colour(index: u8) -> Color32 {
    COLOURS[usize::from(index)]
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pixels {
    pub size: [usize; 2],
    pub colours: Vec<Color32>,
}

impl Pixels {
    pub fn of_screen(screen: &[u8]) -> Self {
        let colours = &*COLOURS;
        Self {
            size: [WIDTH, HEIGHT],
            colours: screen.iter().map(|&it| colours[usize::from(it)]).collect(),
        }
    }

    pub fn of_cel(cel: &Cel) -> Self {
        let shown =
            |&it: &u8| if it == cel.transparent { Color32::TRANSPARENT } else { colour(it) };
        Self {
            size: [cel.width.into(), cel.height.into()],
            colours: cel.pixels.iter().map(shown).collect(),
        }
    }
}

/// Pixels that go to the graphics card only when they change.
#[derive(Default)]
pub struct Texture {
    pixels: Pixels,
    handle: Option<TextureHandle>,
    is_sent: bool,
}

impl Texture {
    pub fn of(pixels: Pixels) -> Self {
        Self { pixels, ..Self::default() }
    }

    pub fn set(&mut self, pixels: Pixels) {
        self.is_sent &= pixels == self.pixels;
        self.pixels = pixels;
    }

    pub fn size(&self) -> [usize; 2] {
        self.pixels.size
    }

    pub fn paint(&mut self, painter: &Painter, rect: Rect, opacity: f32) {
        const SHARP: TextureOptions = TextureOptions {
            minification: eframe::egui::TextureFilter::Linear,
            ..TextureOptions::NEAREST
        };
        if self.pixels.colours.is_empty() {
            return;
        }
        let image = || ColorImage::new(self.pixels.size, self.pixels.colours.clone());
        match &mut self.handle {
            Some(_) if self.is_sent => {}
            Some(handle) => handle.set(image(), SHARP),
            None => self.handle = Some(painter.ctx().load_texture("pixels", image(), SHARP)),
        }
        self.is_sent = true;
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        if let Some(handle) = &self.handle {
            painter.image(handle.id(), rect, whole, Color32::WHITE.gamma_multiply(opacity));
        }
    }

    /// In the middle of `room`, as large as fits with pixels no higher than `largest`.
    pub fn paint_within(&mut self, painter: &Painter, room: Rect, largest: f32) {
        self.paint(painter, Grid::fitting(self.size(), room, largest).rect, 1.0);
    }
}

/// Where an image of double-wide pixels lies.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub rect: Rect,
    pub pixel: Vec2,
}

impl Grid {
    pub fn new(size: [usize; 2], centre: Pos2, height: f32) -> Self {
        let pixel = vec2(2.0 * height, height);
        let size = pixel * vec2(size[0] as f32, size[1] as f32);
        Self { rect: Rect::from_min_size((centre - size / 2.0).round(), size), pixel }
    }

    pub fn fitting(size: [usize; 2], room: Rect, largest: f32) -> Self {
        let most = room.size() / vec2(2.0 * size[0].max(1) as f32, size[1].max(1) as f32);
        let height = most.min_elem().clamp(0.01, largest);
        Self::new(size, room.center(), if height >= 4.0 { height.floor() } else { height })
    }

    /// The pixel may lie outside the image.
    pub fn pixel_at(self, place: Pos2) -> (i32, i32) {
        let at = ((place - self.rect.min) / self.pixel).floor();
        (at.x as i32, at.y as i32)
    }

    pub fn corner(self, x: f32, y: f32) -> Pos2 {
        self.rect.min + self.pixel * vec2(x, y)
    }

    pub fn middle(self, x: u8, y: u8) -> Pos2 {
        self.corner(f32::from(x) + 0.5, f32::from(y) + 0.5)
    }
}

/// What shows through clear pixels.
pub fn chequer(painter: &Painter, rect: Rect, side: f32) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0, Color32::from_rgb(0x41, 0x45, 0x50));
    let (across, down) =
        ((rect.width() / side).ceil() as usize, (rect.height() / side).ceil() as usize);
    for (x, y) in (0..down).flat_map(|y| (y % 2..across).step_by(2).map(move |x| (x, y))) {
        let square =
            Rect::from_min_size(rect.min + side * vec2(x as f32, y as f32), Vec2::splat(side));
        painter.rect_filled(square, 0, Color32::from_rgb(0x4b, 0x50, 0x5c));
    }
}

#[derive(Debug, Clone, Copy)]
pub enum PointerEvent {
    Press { at: Pos2, is_secondary: bool, modifiers: Modifiers },
    Drag(Pos2),
    Release,
}

/// All that the pointer did on a widget since the last frame, so that a slow frame loses no click
/// and no bend of a stroke. `is_held` lasts from frame to frame.
pub fn pointer_events(response: &Response, is_held: &mut bool) -> Vec<PointerEvent> {
    let is_open =
        response.enabled() && response.contains_pointer() && !response.ctx.any_popup_open();
    let convert = |event: &Event| match *event {
        Event::PointerButton { button: PointerButton::Middle, .. } => None,
        Event::PointerButton { pos, button, pressed: true, modifiers } => {
            *is_held = is_open && response.interact_rect.contains(pos);
            let is_secondary = button == PointerButton::Secondary;
            is_held.then_some(PointerEvent::Press { at: pos, is_secondary, modifiers })
        }
        Event::PointerButton { .. } => std::mem::take(is_held).then_some(PointerEvent::Release),
        Event::PointerMoved(at) => is_held.then_some(PointerEvent::Drag(at)),
        _ => None,
    };
    response.ctx.input(|input| input.events.iter().filter_map(convert).collect())
}
