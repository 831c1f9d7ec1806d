//! One person playing one game. A part with a state of its own has a type of its own, and
//! [`Session`] passes input, time and events between them.

mod actions;
mod autosave;
mod buttons;
mod capture;
mod click_walk;
mod command;
mod controls;
mod dos_saves;
mod editor;
mod game_keys;
mod guide;
mod keys;
mod map;
mod map_picture;
mod marks;
mod mistake;
mod mouse;
mod pad;
mod panels;
mod peril;
mod resuming;
mod save_panels;
mod saves;
mod scrollback;
mod stored;
mod time;
mod typing;
mod vocabulary;
mod xray;

use std::collections::VecDeque;
use std::rc::Rc;

use daventry_assist::{Adviser, LocalAdviser};
use daventry_audio::{Chord, Device};
use daventry_engine::monitor::{Display, Monitor};
use daventry_engine::{Input, Machine};
use daventry_formats::Var;

pub use buttons::{ButtonKind, GameButton};
pub use command::Command;
pub use pad::PadButton;
pub use time::Timeline;
pub use typing::Line;

use crate::edition::Edition;
use crate::playthrough::Journal;
use crate::save_folder::SaveFolder;
use crate::settings::{Setting, Settings};
use crate::{Assist, Choice, Picture, Player, Record, Store, file_stem};
use stored::StoredPlay;

/// What a session needs its front end to do or to know.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// For a screen reader, once and in order: what the game showed or highlighted, and typed lines,
    /// which begin with `> `.
    Text(String),
    /// Ours, to be shown for a moment and spoken.
    Notice(String),
    /// For a terminal or a console.
    Warning(String),
    /// What the game's `log()` wrote.
    Log(Vec<u8>),
    /// Something that the player asked for, to be written or downloaded.
    File {
        name: String,
        data: Vec<u8>,
    },
    /// [`Session::presentation`] has changed.
    Presentation,
    FullScreen,
    /// Answer with [`Session::paste`].
    Paste,
    Library,
    /// The game is over, and has been autosaved.
    Quit,
}

/// The settings that a front end carries out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Presentation {
    /// 16:10, not the 4:3 of the monitors that games were drawn on.
    pub square_pixels: bool,
    pub device: Device,
    /// In percent.
    pub volume: u8,
    /// Whether gamepads are to be listened to.
    pub gamepad: bool,
    /// Whether a window has buttons under the picture.
    pub buttons: bool,
}

/// A game with everything round it. A front end gives it input and sixty calls of [`Self::advance`] a
/// second, and shows what it describes. Whatever it does to the game goes in as ordinary input.
pub struct Session {
    player: Player,
    record: Record,
    edition: Edition,
    saves: SaveFolder,
    settings: Settings,
    events: Vec<Event>,
    time: time::Time,
    autosave: autosave::Autosave,
    /// Input that waits for room in the game's short queue.
    outbox: VecDeque<Input>,
    vocabulary: vocabulary::Vocabulary,
    typing: typing::Typing,
    mouse: mouse::Mouse,
    click_walk: Option<click_walk::ClickWalk>,
    buttons: buttons::Buttons,
    guide: guide::GuideState,
    peril: peril::Peril,
    mistake: mistake::MistakeSearch,
    map: map::RoomMap,
    pad: pad::Pad,
    scrollback: scrollback::Scrollback,
    xray: xray::Xray,
    /// The last is on top.
    panels: Vec<panels::OpenPanel>,
    withheld: Vec<Command>,
    is_touch: bool,
    monitor: Monitor,
    picture: Picture,
    version: u64,
    /// The version that `picture` shows.
    painted: Option<u64>,
}

fn monitor(settings: &Settings, machine: &Machine) -> Monitor {
    Monitor::new(settings.values.display.unwrap_or(Display::native(&machine.game().profile)))
}

impl Session {
    /// The game's own Save and Restore use the store too.
    pub fn new(player: Player, store: Rc<dyn Store>) -> Self {
        Self::with_adviser(player, store, Box::new(LocalAdviser::new(guide::SLICE)))
    }

    /// For a front end that runs the solver apart from the game.
    pub fn with_adviser(player: Player, store: Rc<dyn Store>, adviser: Box<dyn Adviser>) -> Self {
        let game = player.machine().game();
        let edition = Edition::of(&store, &game.title, player.identity());
        let saves = SaveFolder::new(&edition);
        let mut problems = Vec::new();
        let settings = Settings::read(store, &edition.saves(), &mut problems);
        let mut record = Record::new(game.code_page);
        (record.unread, record.log) = (Some(Vec::new()), Some(Vec::new()));
        Self {
            vocabulary: vocabulary::Vocabulary::default(),
            monitor: monitor(&settings, player.machine()),
            player: player.with_slots(saves.clone()).with_history(),
            events: problems.into_iter().map(Event::Warning).collect(),
            time: time::Time::default(),
            autosave: autosave::Autosave::new(&edition, &saves, Journal::new(&edition)),
            outbox: VecDeque::new(),
            typing: typing::Typing::default(),
            mouse: mouse::Mouse::default(),
            click_walk: None,
            buttons: buttons::Buttons::default(),
            guide: guide::GuideState::new(adviser),
            peril: peril::Peril::default(),
            mistake: mistake::MistakeSearch::default(),
            map: map::RoomMap::new(&edition),
            pad: pad::Pad::default(),
            scrollback: scrollback::Scrollback::default(),
            xray: xray::Xray::default(),
            panels: Vec::new(),
            withheld: Vec::new(),
            is_touch: false,
            picture: Picture::default(),
            version: 0,
            painted: None,
            record,
            edition,
            saves,
            settings,
        }
    }

    /// Overrides a setting, without storing it.
    pub fn set(&mut self, choice: Choice) {
        self.settings.choose_for_this_run(choice);
        self.apply_settings();
    }

    /// Takes away a command that the front end cannot carry out.
    pub fn withhold(&mut self, command: Command) {
        self.withheld.push(command);
    }

    /// Takes away an assist, whatever the settings say, as a game's author may.
    pub fn forbid(&mut self, assist: Assist) {
        self.settings.forbid(assist);
        self.apply_settings();
    }

    /// Whether a command is there to be asked for: neither withheld nor switched off.
    pub fn offers(&self, command: Command) -> bool {
        !self.withheld.contains(&command)
            && command.assist().is_none_or(|assist| self.settings.allows(assist))
    }

    fn apply_settings(&mut self) {
        self.monitor = monitor(&self.settings, self.machine());
        self.typing.forget_advice();
        self.events.push(Event::Presentation);
        self.touch();
    }

    pub fn presentation(&self) -> Presentation {
        Presentation {
            square_pixels: self.settings.values.square_pixels,
            device: self.settings.values.device,
            gamepad: self.settings.values.gamepad,
            buttons: self.settings.values.buttons,
            volume: self.settings.values.volume,
        }
    }

    pub fn machine(&self) -> &Machine {
        self.player.machine()
    }

    /// Goes on in another build of the game.
    pub fn rebuilt(&mut self, machine: Machine) {
        self.vocabulary = vocabulary::Vocabulary::default();
        self.buttons = buttons::Buttons::default();
        self.map.analysis.take();
        self.player.rebuilt(machine);
        self.drop_fault_panel();
        self.after_jump();
        self.apply_settings();
        self.take_over();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn notice(&mut self, text: impl Into<String>) {
        self.events.push(Event::Notice(text.into()));
    }

    /// The window may be gone before a notice is seen, so it goes to the terminal too.
    pub fn alert(&mut self, text: String) {
        self.events.push(Event::Warning(text.clone()));
        self.notice(text);
    }

    fn hand_over(&mut self, extension: &str, data: Vec<u8>) {
        let name = format!("{}.{extension}", file_stem(&self.machine().game().title));
        self.events.push(Event::File { name, data });
    }

    fn stored(&self) -> StoredPlay<'_> {
        StoredPlay { player: &self.player, edition: &self.edition, saves: &self.saves }
    }

    /// Says so if an assist is switched off.
    fn allows(&mut self, assist: Setting) -> bool {
        let is_on = self.settings.allows(assist);
        if self.settings.is_forbidden(assist) {
            self.notice(format!("{} is off in this game", assist.label()));
        } else if !is_on {
            self.notice(format!("{} is off in the settings", assist.label()));
        }
        is_on
    }

    /// Changes whenever the picture, the panel, the line, the status or the timeline may have.
    pub fn version(&self) -> u64 {
        self.version
    }

    fn touch(&mut self) {
        self.version += 1;
    }

    /// The game's screen, with the X-ray, the route and the marks on the input line.
    pub fn picture(&mut self) -> &Picture {
        if self.painted.replace(self.version) != Some(self.version) {
            let machine = self.player.machine();
            self.picture.replace(self.monitor.show(machine));
            if self.settings.values.xray {
                self.xray.paint(machine, &mut self.picture);
            }
            self.click_walk
                .iter()
                .for_each(|click_walk| click_walk.paint(machine, &mut self.picture));
            self.guide.paint(machine, &mut self.picture);
            self.typing.paint(machine.game().is_right_to_left, &mut self.picture);
            if let Some(room) = self.room_in_view() {
                let (analysis, here) = (self.map.analysis(machine), machine.var(Var::ROOM));
                self.map.paint(analysis, room, here, &mut self.picture);
            }
        }
        &self.picture
    }

    /// What should be heard after the last [`Self::advance`].
    pub fn sound(&self) -> Option<Chord> {
        self.machine().chord().filter(|_| self.is_moving() && !self.time.is_fast)
    }

    /// A few words to keep in a corner of the screen, while something unusual is going on.
    pub fn status(&self) -> Option<String> {
        let xray = self.xray.legend().filter(|_| self.settings.values.xray);
        self.time_status().or(xray.map(String::from)).filter(|_| self.panels.is_empty())
    }
}
