//! The event loop.

use std::time::Instant;

use daventry_engine::Button;
use daventry_formats::CodePage;
use daventry_player::{Picture, Session};
use winit::application::ApplicationHandler;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents};
use winit::window::WindowId;

use crate::clock::Clock;
use crate::content::{Content, Request};
use crate::display::Display;
use crate::gamepad::Gamepads;
use crate::keyboard::{Keyboard, Keystroke, Meaning};
use crate::mouse::Mouse;
use crate::speaker::Speaker;
use crate::{Error, Options};

/// A touchpad's scrolling moves a row for this many pixels.
const PIXELS_A_ROW: f64 = 24.0;

pub(crate) struct App<'a> {
    pub(crate) content: Content<'a>,
    options: Options,
    keyboard: Keyboard,
    gamepads: Gamepads,
    clock: Clock,
    picture: Picture,
    display: Option<Display>,
    speaker: Option<Speaker>,
    mouse: Mouse,
    has_focus: bool,
    failure: Option<Error>,
}

impl<'a> App<'a> {
    pub(crate) fn new(content: Content<'a>, options: Options) -> Self {
        Self {
            keyboard: Keyboard::new(CodePage::default()),
            gamepads: Gamepads::listen(),
            clock: Clock { next_tick: Instant::now() },
            picture: Picture::default(),
            display: None,
            speaker: None,
            mouse: Mouse::default(),
            has_focus: true,
            failure: None,
            content,
            options,
        }
    }

    pub(crate) fn finish(self) -> Result<Option<Session>, Error> {
        self.failure.map_or(Ok(self.content.session), Err)
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        // Or every move of the mouse, anywhere on the desktop, would wake the loop.
        event_loop.listen_device_events(DeviceEvents::Never);
        let presentation = self.content.session.as_ref().map(Session::presentation);
        let square_pixels = presentation.is_some_and(|it| it.square_pixels);
        let has_strip = presentation.is_none_or(|it| it.buttons);
        let display =
            Display::open(event_loop, square_pixels, has_strip, self.options.full_screen)?;
        display.window().request_redraw();
        self.display = Some(display);
        if !self.options.mute {
            self.speaker = Speaker::open();
            if self.speaker.is_none() {
                self.content.warn("no sound device was found, so the game plays silently");
            }
        }
        self.clock.next_tick = Instant::now();
        Ok(())
    }

    /// Follows the game that is open, and its settings.
    fn present(&mut self) {
        let (Some(session), Some(display)) = (&self.content.session, &mut self.display) else {
            return;
        };
        let (game, presentation) = (session.machine().game(), session.presentation());
        let title = game.title.replace(char::is_control, " ");
        display.window().set_title(&format!("{title} - Daventry"));
        display.set_square_pixels(presentation.square_pixels);
        if let Some(speaker) = &mut self.speaker {
            speaker.set_device(presentation.device, self.options.sound_font.clone());
            speaker.set_volume(presentation.volume);
        }
    }

    fn paste(&mut self) {
        match arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
            Ok(text) => self.content.playing().into_iter().for_each(|session| session.paste(&text)),
            Err(arboard::Error::ContentNotAvailable) => {
                self.content.notify("There is no text to paste".into())
            }
            Err(error) => self.content.notify(format!("Nothing can be pasted: {error}")),
        }
    }

    fn advance(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        self.content.columns = self.display.as_ref().map_or(1, |display| display.layout.columns);
        for (button, down) in self.gamepads.take() {
            if self.has_focus || !down {
                self.content.pad(button, down);
            }
        }
        for _ in 0..self.clock.take_due(Instant::now()) {
            self.content.advance();
            if let Some(speaker) = &mut self.speaker {
                speaker.tick(self.content.playing().and_then(|session| session.sound()));
            }
        }
        for request in std::mem::take(&mut self.content.requests) {
            match request {
                Request::FullScreen => self.display.iter().for_each(Display::toggle_full_screen),
                Request::Paste => self.paste(),
                Request::Present => self.present(),
                Request::Close => event_loop.exit(),
            }
        }
        if let Some(display) = &mut self.display
            && self.content.take_change()
            && !display.defers()
        {
            let overlay = self.content.look(&mut self.picture);
            display.draw(&self.picture, &overlay, false).map_err(Error::window_lost)?;
        }
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Error> {
        let Some(display) = &mut self.display else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => {
                let overlay = self.content.look(&mut self.picture);
                display.redraw(&self.picture, &overlay).map_err(Error::window_lost)?;
            }
            WindowEvent::Resized(_) => display.window().request_redraw(),
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            // A synthetic event tells of a key that was pressed in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                self.keyboard.release_all().into_iter().for_each(|meaning| self.obey(meaning));
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                self.keyboard.code_page = self.content.code_page();
                self.keyboard.compose(&text).into_iter().for_each(|meaning| self.obey(meaning));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = display.locate(position);
                self.mouse.point(position.into(), pixel, &display.layout, &mut self.content);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Right => Button::Right,
                    MouseButton::Middle => Button::Middle,
                    _ => return Ok(()),
                };
                if state.is_pressed() {
                    let with_shift = self.keyboard.modifiers.shift_key();
                    self.mouse.press(button, with_shift, &display.layout, &mut self.content);
                } else {
                    self.mouse.release(button, &mut self.content);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let rows_up = match delta {
                    MouseScrollDelta::LineDelta(_, rows) => rows.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_ROW,
                };
                self.mouse.scroll(rows_up, &display.layout, &mut self.content);
            }
            WindowEvent::DroppedFile(path) => self.content.receive(&path),
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let stroke = Keystroke {
            place: event.physical_key,
            symbol: &event.logical_key,
            text: event.text.as_deref(),
            is_repeat: event.repeat,
        };
        self.keyboard.code_page = self.content.code_page();
        self.keyboard.arrows_repeat = self.content.arrows_repeat();
        let meaning = if event.state.is_pressed() {
            let chord = self.keyboard.chord(&stroke).unwrap_or_default();
            if !stroke.is_repeat && self.content.playing().is_some_and(|it| it.learn_chord(&chord))
            {
                return self.keyboard.swallow(stroke.place);
            }
            self.keyboard.press(&stroke, self.content.binding(&chord))
        } else {
            self.keyboard.release(stroke.place)
        };
        meaning.into_iter().for_each(|meaning| self.obey(meaning));
    }

    fn obey(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Input(input) => self.content.input(input),
            Meaning::Command(command) => self.content.command(command),
            Meaning::LetGo(command) => {
                self.content.session.iter_mut().for_each(|it| it.let_go(command))
            }
        }
    }

    fn stop_on_error(&mut self, result: Result<(), Error>, event_loop: &ActiveEventLoop) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let result = self.open(event_loop);
            self.stop_on_error(result, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            return event_loop.exit();
        }
        let result = self.handle(event);
        self.stop_on_error(result, event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.options.stop.load(std::sync::atomic::Ordering::Relaxed) {
            event_loop.exit();
        }
        if !event_loop.exiting() {
            let result = self.advance(event_loop);
            self.stop_on_error(result, event_loop);
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.next_tick));
        }
    }

    /// After Cmd+Q on a Mac, the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.content.autosave();
        // The window must go before its connection does.
        self.display = None;
    }
}
