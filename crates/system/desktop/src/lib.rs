//! Daventry's window: a thin shell that gives a [`Session`] time and input, and shows and plays what
//! comes back.

mod app;
mod clock;
mod connect;
mod content;
mod display;
mod gamepad;
mod keyboard;
mod mouse;
mod overlay;
mod scale;
mod speaker;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

pub use connect::check_display;
use daventry_audio::SoundFont;
use daventry_player::{Event, Intent, Panel, Session};
pub use speaker::Speaker;

#[derive(Clone, Default)]
pub struct Options {
    pub full_screen: bool,
    /// Opens no sound device. The game does not know.
    pub mute: bool,
    pub sound_font: Option<SoundFont>,
    /// Setting it closes the window as its close button would.
    pub stop: Arc<AtomicBool>,
}

/// What the window needs of the world outside it. An error is a message for the player.
pub trait Host {
    /// Gets the texts, warnings, logs, files and quits, and may answer with a notice.
    fn take(&mut self, event: Event) -> Option<String>;

    fn open_library(&mut self) -> Panel;

    /// `typed` is what the panel's field holds, if it has one.
    fn act_in_library(&mut self, intent: Intent, typed: &str) -> Result<Next, String>;

    /// A file or a folder was dropped on the window.
    fn receive(&mut self, path: &Path, session: Option<&mut Session>) -> Result<Next, String>;

    /// Is called sixty times a second. What it gives stays on the screen.
    fn supervise(&mut self, session: &mut Session) -> Option<&str>;
}

pub enum Next {
    Play(Box<Session>),
    Library(Panel),
    /// Back to the game, if there is one.
    Leave,
    Stay,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn no_window(error: impl Display) -> Self {
        Self(format!("cannot open a window: {}", cause(error)))
    }

    fn window_lost(error: impl Display) -> Self {
        Self(format!("the window has failed: {}", cause(error)))
    }
}

/// Without the line of winit's source that its errors begin with.
fn cause(error: impl Display) -> String {
    let text = error.to_string();
    let located = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    located.map_or(&text[..], |(_, cause)| cause).into()
}

/// Milliseconds since 1970, as sessions are told the time.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

/// Plays until the game ends or the window is closed, and gives back the game that was open then,
/// autosaved. It can be called only once, and only on the main thread.
pub fn play(first: Next, host: &mut dyn Host, options: Options) -> Result<Option<Session>, Error> {
    let event_loop = connect::event_loop()?;
    let mut app = app::App::new(content::Content::new(first, host), options);
    match catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app))) {
        Ok(ran) => ran.map_err(Error::window_lost).and(app.finish()),
        Err(panic) => {
            app.content.session.iter_mut().for_each(Session::autosave_input);
            resume_unwind(panic)
        }
    }
}
