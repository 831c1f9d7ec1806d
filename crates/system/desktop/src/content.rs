//! What the window holds: a game, the library over it, and our messages. It knows nothing of winit.

use std::collections::VecDeque;
use std::path::Path;

use daventry_engine::{Input, Key, TICKS_PER_SECOND};
use daventry_formats::CodePage;
use daventry_player::{Binding, Command, Event, Intent, PadButton, Panel, Picture, Session};

use crate::overlay::{self, Overlay, Strip};
use crate::{Host, Next};

/// A notice stays for this long, and a little more for each character.
const NOTICE_TICKS: (usize, usize) = (2 * TICKS_PER_SECOND as usize, 3);
const MOST_NOTICES: usize = 3;

/// What only the window can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    FullScreen,
    Paste,
    /// Another game, or other settings.
    Present,
    Close,
}

pub(crate) struct Content<'a> {
    host: &'a mut dyn Host,
    pub(crate) session: Option<Session>,
    library: Option<Panel>,
    /// How many covers the library shows side by side.
    pub(crate) columns: usize,
    /// Then a game that ends goes back there.
    has_used_library: bool,
    /// Each with the ticks that it has left.
    notices: VecDeque<(String, usize)>,
    problem: Option<String>,
    pub(crate) requests: Vec<Request>,
    /// The session's version that was shown last. `None` once anything else has changed.
    shown: Option<u64>,
    announced: [Option<String>; 2],
}

impl<'a> Content<'a> {
    pub(crate) fn new(first: Next, host: &'a mut dyn Host) -> Self {
        let mut content = Self {
            host,
            session: None,
            library: None,
            columns: 1,
            has_used_library: false,
            notices: VecDeque::new(),
            problem: None,
            requests: Vec::new(),
            shown: None,
            announced: [None, None],
        };
        content.go(Ok(first));
        if let Some(session) = content.session.as_ref().filter(|it| !it.presentation().buttons) {
            content.notify(format!("{} opens Daventry's menu", session.key_of(Command::Menu)));
        }
        content
    }

    fn go(&mut self, next: Result<Next, String>) {
        self.shown = None;
        match next {
            Ok(Next::Play(session)) => {
                (self.session, self.library, self.problem) = (Some(*session), None, None);
                self.requests.push(Request::Present);
            }
            Ok(Next::Library(panel)) => (self.library, self.has_used_library) = (Some(panel), true),
            Ok(Next::Leave) if self.session.is_none() => self.requests.push(Request::Close),
            Ok(Next::Leave) => self.library = None,
            Ok(Next::Stay) => {}
            Err(problem) => self.notify(problem),
        }
    }

    pub(crate) fn notify(&mut self, text: String) {
        self.notices.retain(|notice| notice.0 != text);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES - 1));
        let ticks = NOTICE_TICKS.0 + NOTICE_TICKS.1 * text.len();
        self.notices.push_back((text, ticks));
        self.shown = None;
    }

    pub(crate) fn warn(&mut self, text: &str) {
        self.host.take(Event::Warning(text.into()));
    }

    /// The game, unless the library is over it.
    pub(crate) fn playing(&mut self) -> Option<&mut Session> {
        self.session.as_mut().filter(|_| self.library.is_none())
    }

    pub(crate) fn advance(&mut self) {
        let count = self.notices.len();
        self.notices.retain_mut(|notice| {
            notice.1 -= 1;
            notice.1 > 0
        });
        let Some(session) = self.session.as_mut().filter(|_| self.library.is_none()) else {
            self.shown.take_if(|_| count != self.notices.len());
            return;
        };
        let problem = self.host.supervise(session);
        if problem != self.problem.as_deref() || count != self.notices.len() {
            (self.problem, self.shown) = (problem.map(String::from), None);
        }
        session.advance(crate::now());
        self.take_events();
    }

    fn take_events(&mut self) {
        for event in self.session.iter_mut().flat_map(Session::take_events).collect::<Vec<_>>() {
            match event {
                Event::FullScreen => self.requests.push(Request::FullScreen),
                Event::Paste => self.requests.push(Request::Paste),
                Event::Presentation => self.requests.push(Request::Present),
                Event::Quit if !self.has_used_library => self.requests.push(Request::Close),
                Event::Quit | Event::Library => {
                    if self.session.take_if(|_| event == Event::Quit).is_some() {
                        self.host.take(event);
                    }
                    let panel = self.host.open_library();
                    self.go(Ok(Next::Library(panel)));
                }
                Event::Text(_)
                | Event::Notice(_)
                | Event::Warning(_)
                | Event::Log(_)
                | Event::File { .. } => {
                    let own =
                        if let Event::Notice(text) = &event { Some(text.clone()) } else { None };
                    self.host.take(event).or(own).into_iter().for_each(|text| self.notify(text));
                }
            }
        }
    }

    pub(crate) fn autosave(&mut self) {
        self.session.iter_mut().for_each(Session::autosave);
        self.take_events();
    }

    pub(crate) fn receive(&mut self, path: &Path) {
        self.autosave();
        let next = self.host.receive(path, self.session.as_mut());
        self.go(next);
    }

    /// What keys are translated to.
    pub(crate) fn code_page(&self) -> CodePage {
        self.session.as_ref().map(|session| session.machine().game().code_page).unwrap_or_default()
    }

    pub(crate) fn input(&mut self, input: Input) {
        let code_page = self.code_page();
        match (&mut self.library, input) {
            (Some(panel), Input::Press(key)) => {
                self.shown = None;
                let intent = match key {
                    _ if panel.type_key(key, code_page) => None,
                    _ if panel.is_grid => panel.steer_grid(key, self.columns),
                    _ => panel.steer(key),
                };
                intent.into_iter().for_each(|intent| self.act(intent));
            }
            (Some(_), Input::Pointer { .. } | Input::Button { .. }) => {}
            _ => self.session.iter_mut().for_each(|session| session.input(input)),
        }
    }

    pub(crate) fn binding(&mut self, chord: &str) -> Option<Binding> {
        match self.playing() {
            Some(session) => session.binding(chord),
            None => Binding::usual(chord).filter(|&it| it == Binding::Command(Command::FullScreen)),
        }
    }

    pub(crate) fn command(&mut self, command: Command) {
        match (self.playing(), command) {
            (Some(session), _) => session.command(command),
            (None, Command::FullScreen) => self.requests.push(Request::FullScreen),
            _ => {}
        }
    }

    pub(crate) fn pad(&mut self, button: PadButton, down: bool) {
        let is_off = self.session.as_ref().is_some_and(|session| !session.presentation().gamepad);
        let key = match button {
            _ if is_off && down => return,
            _ if self.library.is_none() || !down => {
                return self.session.iter_mut().for_each(|session| session.pad(button, down));
            }
            PadButton::Up => Key::UP,
            PadButton::Down => Key::DOWN,
            PadButton::Left => Key::LEFT,
            PadButton::Right => Key::RIGHT,
            PadButton::North => {
                return self.act(Intent::Options(self.panel().map_or(0, |panel| panel.selected)));
            }
            PadButton::LeftShoulder => Key::PAGE_UP,
            PadButton::RightShoulder => Key::PAGE_DOWN,
            PadButton::South => Key::ENTER,
            PadButton::East => Key::ESCAPE,
            _ => return,
        };
        self.input(Input::Press(key));
    }

    pub(crate) fn panel(&self) -> Option<&Panel> {
        self.library.as_ref().or_else(|| self.session.as_ref()?.panel())
    }

    pub(crate) fn arrows_repeat(&self) -> bool {
        self.library.is_some() || self.session.as_ref().is_some_and(Session::arrows_repeat)
    }

    pub(crate) fn select(&mut self, row: usize) {
        match &mut self.library {
            Some(panel) if panel.selected == row => {}
            Some(panel) => (panel.selected, self.shown) = (row, None),
            None => self.session.iter_mut().for_each(|session| session.select(row)),
        }
    }

    pub(crate) fn act(&mut self, intent: Intent) {
        match self.playing() {
            Some(session) => session.act(intent),
            None => {
                let typed = self.library.as_ref().and_then(|panel| panel.field.as_deref());
                let next = self.host.act_in_library(intent, typed.unwrap_or_default());
                self.go(next);
            }
        }
    }

    /// Says whether anything may look different since this was last asked.
    pub(crate) fn take_change(&mut self) -> bool {
        let version = self.session.as_ref().map_or(0, Session::version);
        let has_changed = self.shown.replace(version) != Some(version);
        if has_changed {
            self.announce_panel();
        }
        has_changed
    }

    /// A screen reader cannot see the panel, so it is told of the heading and the selected row.
    fn announce_panel(&mut self) {
        let row = self.panel().and_then(|panel| panel.rows.get(panel.selected));
        let now =
            [self.panel().map(|it| (&it.title, &it.note)), row.map(|it| (&it.text, &it.detail))]
                .map(|parts| {
                    parts.map(|(main, rest)| format!("{main}. {}", rest.replace('\n', ". ")))
                });
        let before = std::mem::replace(&mut self.announced, now.clone());
        for (text, _) in now.into_iter().zip(before).filter(|(now, before)| now != before) {
            text.and_then(|text| self.host.take(Event::Text(format!("[{}]", text.trim_end()))));
        }
    }

    /// The picture is copied into the given one, so that both can be had at once.
    pub(crate) fn look(&mut self, picture: &mut Picture) -> Overlay<'_> {
        match self.playing() {
            Some(session) => {
                let shown = session.picture();
                picture.width = shown.width;
                picture.pixels.clone_from(&shown.pixels);
            }
            None => *picture = Picture { width: 1, pixels: vec![[0, 0, 0, 255]] },
        }
        let playing = self.session.as_ref().filter(|_| self.library.is_none());
        Overlay {
            panel: self.panel(),
            shows_picture: playing.is_some(),
            strip: playing.and_then(Strip::of),
            notices: self.notices.iter().map(|notice| &notice.0[..]).collect(),
            problem: self.problem.as_deref(),
            tip: playing.filter(|_| self.panel().is_none()).and_then(overlay::tip),
        }
    }
}
