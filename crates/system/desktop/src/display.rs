//! The window and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use daventry_player::Picture;
use softbuffer::{Context, Rect, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Window};

use crate::Error;
use crate::overlay::{self, Canvas, Layout, Overlay, Strip};
use crate::scale::{self, Area, Scaler};

/// A new window is the smallest one times this, where the monitor has room.
const USUAL_ZOOM: u32 = 3;

pub(crate) struct Display {
    surface: Surface<Rc<Window>, Rc<Window>>,
    /// The proportions of the game's screen, as the smallest window.
    shape: (usize, usize),
    size: (usize, usize),
    /// The part of the window that the picture has.
    stage: Area,
    /// `None` after a change of size or shape.
    scaler: Option<Scaler>,
    /// What the window shows.
    shown: Picture,
    shown_strip: Option<Strip>,
    shows_overlay: bool,
    pub(crate) layout: Layout,
    /// What the last drawing changed. A system with two buffers has yet to see it in the other.
    last_changes: Option<Vec<Area>>,
    /// Wayland says when to draw, and drawing sooner can block.
    is_paced: bool,
    /// Any other request to draw means that the window's content was lost.
    has_asked_to_draw: bool,
}

impl Display {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        square_pixels: bool,
        has_strip: bool,
        full_screen: bool,
    ) -> Result<Self, Error> {
        let shape = shape(square_pixels);
        let smallest = LogicalSize::new(shape.0 as u32, shape.1 as u32);
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let scale = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let room = monitor.map(|monitor| monitor.size().to_logical::<u32>(scale));
        // A sixth of the height is left for the strip, the title bar and the desktop's panels.
        let fits = room
            .map(|room| (room.width / smallest.width).min(room.height * 5 / 6 / smallest.height));
        let zoom = fits.filter(|&zoom| zoom > 0).unwrap_or(USUAL_ZOOM).min(USUAL_ZOOM);
        let picture = LogicalSize::new(smallest.width * zoom, smallest.height * zoom);
        let mut size = picture.to_physical::<u32>(scale);
        if has_strip {
            size.height +=
                overlay::strip_height((size.width as usize, size.height as usize)) as u32;
        }
        let attributes = Window::default_attributes()
            .with_title("Daventry")
            .with_min_inner_size(smallest)
            .with_inner_size(size.to_logical::<f64>(scale))
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        // By this name a desktop finds the window's entry and icon.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "daventry", "daventry",
        );
        let window = Rc::new(event_loop.create_window(attributes).map_err(Error::no_window)?);
        // A Mac makes accented letters only so. Elsewhere dead keys work without, and an input method
        // for Chinese or Japanese would swallow the letters of a command.
        window.set_ime_allowed(cfg!(target_os = "macos"));
        let handle = window.display_handle().map(|handle| handle.as_raw());
        let is_paced = matches!(handle, Ok(RawDisplayHandle::Wayland(_)));
        let context = Context::new(window.clone()).map_err(Error::no_window)?;
        Ok(Self {
            surface: Surface::new(&context, window).map_err(Error::no_window)?,
            shape,
            size: (0, 0),
            stage: Area::default(),
            scaler: None,
            shown: Picture::default(),
            shown_strip: None,
            shows_overlay: false,
            layout: Layout::default(),
            last_changes: None,
            is_paced,
            has_asked_to_draw: false,
        })
    }

    pub(crate) fn window(&self) -> &Window {
        self.surface.window()
    }

    pub(crate) fn toggle_full_screen(&self) {
        let window = self.window();
        window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
    }

    pub(crate) fn set_square_pixels(&mut self, square_pixels: bool) {
        (self.shape, self.scaler) = (shape(square_pixels), None);
        self.window().request_redraw();
    }

    pub(crate) fn locate(&self, position: PhysicalPosition<f64>) -> (u16, u16) {
        self.scaler.as_ref().map_or((0, 0), |scaler| scaler.locate(position.x, position.y))
    }

    /// Something may have changed. Says whether drawing it must wait for the system to ask.
    pub(crate) fn defers(&mut self) -> bool {
        if self.is_paced {
            self.has_asked_to_draw = true;
            self.window().request_redraw();
        }
        self.is_paced
    }

    /// The system asks for the window's content.
    pub(crate) fn redraw(
        &mut self,
        picture: &Picture,
        overlay: &Overlay<'_>,
    ) -> Result<(), SoftBufferError> {
        self.fit()?;
        let is_lost = !std::mem::take(&mut self.has_asked_to_draw);
        self.draw(picture, overlay, is_lost)
    }

    /// Follows the window's size.
    fn fit(&mut self) -> Result<(), SoftBufferError> {
        let inner = self.window().inner_size();
        let size = (inner.width as usize, inner.height as usize);
        let sides = NonZeroU32::new(inner.width).zip(NonZeroU32::new(inner.height));
        if let Some((width, height)) = sides.filter(|_| size != self.size) {
            self.surface.resize(width, height)?;
            (self.size, self.scaler) = (size, None);
        }
        Ok(())
    }

    /// With nothing over the game, only what has changed is painted.
    pub(crate) fn draw(
        &mut self,
        picture: &Picture,
        overlay: &Overlay<'_>,
        everything: bool,
    ) -> Result<(), SoftBufferError> {
        if self.size == (0, 0) {
            return Ok(());
        }
        let stage = self.layout.arrange(overlay, self.size, self.shape);
        let has_moved = std::mem::replace(&mut self.stage, stage) != self.stage;
        self.scaler.take_if(|_| has_moved || Area::of(picture) != Area::of(&self.shown));
        let had_overlay = std::mem::replace(&mut self.shows_overlay, !overlay.is_plain());
        let everything = everything || self.shown_strip != overlay.strip;
        self.shown_strip.clone_from(&overlay.strip);
        let is_plain = !(everything || had_overlay || self.shows_overlay || self.scaler.is_none());
        let changes = is_plain.then(|| scale::changes(&self.shown, picture));
        if changes.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        let room = (self.stage.x.end, self.stage.y.end);
        let scaler =
            self.scaler.get_or_insert_with(|| Scaler::new(picture, self.size.0, room, self.shape));
        self.shown.width = picture.width;
        self.shown.pixels.clone_from(&picture.pixels);
        let window = self.surface.window().clone();
        let mut buffer = self.surface.buffer_mut()?;
        let stale = match (buffer.age(), &changes, &self.last_changes) {
            (1, Some(changes), _) => Some(changes.clone()),
            (2, Some(changes), Some(before)) => Some([&changes[..], before].concat()),
            _ => None,
        };
        self.last_changes = changes;
        window.pre_present_notify();
        let Some(stale) = stale else {
            buffer.fill(0);
            scaler.paint(picture, &Area::of(picture), &mut buffer);
            overlay.paint(&mut Canvas::new(&mut buffer, self.size), &mut self.layout);
            return buffer.present();
        };
        let paint = |area| scaler.paint(picture, area, &mut buffer);
        let damage: Vec<_> = stale.iter().map(paint).filter_map(rectangle).collect();
        buffer.present_with_damage(&damage)
    }
}

fn shape(square_pixels: bool) -> (usize, usize) {
    (320, if square_pixels { 200 } else { 240 })
}

fn rectangle(Area { x, y }: Area) -> Option<Rect> {
    let (width, height) = (NonZeroU32::new(x.len() as u32)?, NonZeroU32::new(y.len() as u32)?);
    Some(Rect { x: x.start as u32, y: y.start as u32, width, height })
}
