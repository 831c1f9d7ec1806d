//! What the window asks of the terminal and the disk.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use daventry_desktop::{Next, now};
use daventry_engine::{PreparedGame, dos};
use daventry_player::{
    Choice, Event, Intent, LARGEST_SAVE, MemoryStore, Panel, Player, Session, Store,
};
use daventry_storage::{DiskStore, Library, Location, LogFile, Response, keep_capture};

use super::watch::Watch;
use crate::output;
use crate::session::read_limited;

pub(super) struct Host {
    /// `None` where nothing can be kept.
    folder: Option<PathBuf>,
    store: Rc<dyn Store>,
    library: Library,
    /// `None` once it has failed, so that this is said only once.
    log: Option<LogFile>,
    /// The place of the game that is open, if one is.
    playing: Option<Option<Location>>,
    choices: Vec<Choice>,
    streams_text: bool,
    pub(super) watch: Option<Watch>,
}

pub(super) fn random_seed() -> u32 {
    RandomState::new().hash_one(()) as u32
}

impl Host {
    pub(super) fn new(choices: Vec<Choice>, streams_text: bool) -> Self {
        let folder = daventry_storage::data_folder()
            .inspect_err(|error| {
                output::warn(format_args!("saves will be lost when the game ends: {error}"))
            })
            .ok();
        let store: Rc<dyn Store> = match &folder {
            Some(folder) => Rc::new(DiskStore::new(folder)),
            None => Rc::new(MemoryStore::default()),
        };
        let library = Library::new(Rc::clone(&store));
        Self {
            folder,
            store,
            library,
            log: None,
            playing: None,
            choices,
            streams_text,
            watch: None,
        }
    }

    /// `place` is `None` for the bundled game.
    pub(super) fn begin(&mut self, player: Player, place: Option<Location>) -> Session {
        let machine = player.machine();
        self.playing = Some(place.clone());
        if let Err(error) = self.library.note(place, machine.prepared(), Some(now())) {
            output::warn(format_args!("the game is not added to the library: {error}"));
        }
        self.log = self.folder.as_ref().map(|folder| LogFile::new(folder, &machine.game().title));
        let mut session = Session::new(player, Rc::clone(&self.store));
        self.choices.iter().for_each(|&choice| session.set(choice));
        session
    }

    pub(super) fn add_to_library(&mut self, path: &Path) -> bool {
        let (added, problems) = self.library.add(path);
        problems.iter().for_each(output::warn);
        !added.is_empty()
    }

    fn carry_on(&mut self, place: Option<Location>) -> Result<Next, String> {
        let mut notice = None;
        let mut game = match &place {
            Some(place) => {
                place.open_to_play(|text| notice = Some(text)).map_err(|error| error.to_string())?
            }
            None => daventry_bundled::game().map_err(|error| error.to_string())?,
        };
        game.title = self.library.name_of(place.clone()).unwrap_or(game.title);
        game.problems().iter().for_each(output::warn);
        let mut session = self.begin(Player::new(game, random_seed()), place);
        session.resume(now());
        notice.into_iter().for_each(|text| session.alert(text));
        self.watch = None;
        Ok(Next::Play(Box::new(session)))
    }

    fn append_to_log(&mut self, entry: &[u8]) {
        if let Some(log) = &self.log
            && let Err(error) = log.append(entry)
        {
            let path = log.path().display();
            output::warn(format_args!("cannot write the game's log to {path}: {error}"));
            self.log = None;
        }
    }

    fn speak(&mut self, text: &str) {
        self.streams_text = self.streams_text && output::print(text).is_ok();
    }
}

impl daventry_desktop::Host for Host {
    fn take(&mut self, event: Event) -> Option<String> {
        match event {
            Event::Text(text) => self.speak(&text),
            Event::Notice(text) => self.speak(&format!("[{text}]")),
            Event::Warning(text) => output::warn(text),
            Event::Quit => self.playing = None,
            Event::Log(entry) => self.append_to_log(&entry),
            Event::File { name, data } => {
                let kept =
                    keep_capture(self.folder.as_deref().unwrap_or(Path::new(".")), &name, &data);
                let notice = kept
                    .map_or_else(|it| it.to_string(), |it| format!("Written: {}", it.display()));
                self.speak(&format!("[{notice}]"));
                return Some(notice);
            }
            Event::Presentation | Event::FullScreen | Event::Paste | Event::Library => {}
        }
        None
    }

    fn open_library(&mut self) -> Panel {
        if let Ok(game) = daventry_bundled::game() {
            // If it cannot be noted, the list is the poorer by one game.
            _ = self.library.note(None, &Arc::new(PreparedGame::new(game)), None);
        }
        self.library.panel(now())
    }

    fn act_in_library(&mut self, intent: Intent, typed: &str) -> Result<Next, String> {
        match self.library.act(intent, typed, now()).map_err(|error| error.to_string())? {
            Response::Show(panel) => Ok(Next::Library(panel)),
            Response::Play(place) if self.playing.as_ref() == Some(&place) => Ok(Next::Leave),
            Response::Play(place) => self.carry_on(place),
            Response::Leave => Ok(Next::Leave),
            Response::Stay => Ok(Next::Stay),
        }
    }

    fn receive(&mut self, path: &Path, session: Option<&mut Session>) -> Result<Next, String> {
        let file = read_limited(path, LARGEST_SAVE).unwrap_or_default();
        if !dos::is_save(&file) && path.extension().is_none_or(|extension| extension != "save") {
            return Ok(Next::Library(self.library.add_and_show(path, now())));
        }
        let session = session.ok_or("Start the game first, and then drop its save")?;
        let name = path.file_name().unwrap_or_default().display();
        session.import_save(&file).map_err(|error| format!("{name} cannot be loaded: {error}"))?;
        Ok(Next::Leave)
    }

    fn supervise(&mut self, session: &mut Session) -> Option<&str> {
        self.watch.as_mut()?.follow(session)
    }
}
