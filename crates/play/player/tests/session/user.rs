use std::cell::Cell;
use std::io;
use std::rc::Rc;

use daventry_engine::{Button, Input, Key};
use daventry_fixture::Sources;
use daventry_formats::Var;
use daventry_player::{Command, Event, Intent, MemoryStore, Player, Session, Store};

/// A day in 2004, in milliseconds since 1970.
const EPOCH: u64 = 1 << 40;
const SETUP: &str = r#"
    v7 = 9; set(f13); set(f14); set.key(27, 0, c1); set.key(9, 0, c2); set.key(0, 63, c3); set.key(0, 65, c4);
    set.menu("File"); set.menu.item("Save", c3); set.menu.item("Restore", c4);
    set.menu("Fun"); set.menu.item("Nothing", c6); set.menu.item("Cheer", c5); set.menu.item("Quit", c7);
    submit.menu(); get(i1); get(i2); get(i3);"#;
const EACH_CYCLE: &str = r#"
    if (controller(c1)) { menu.input(); }
    if (controller(c2)) { status(); }
    if (controller(c3)) { save.game(); }
    if (controller(c4)) { restore.game(); }
    if (controller(c5)) { v40++; }
    if (controller(c7)) { quit(0); }
    random(0, 255, v41);
    call.v(v0);
    if (v2 != 0) { v42 = v0; v42++; if (v42 > 2) { v42 = 1; } new.room.v(v42); }"#;
const ROOM: &str = r#"
    if (said("look")) { print("A tree stands here."); }
    if (said("look", "tree")) { v3++; print("It is an oak."); }
    if (said("climb", "tree")) { get.string(s2, "How high? ", 22, 0, 20); }
    if (said("fall")) { call(99); }
    return();"#;

/// Two rooms, with a tree, menus and three items.
pub fn orchard() -> Sources {
    furnished(Sources::room(SETUP, EACH_CYCLE))
}

fn furnished(sources: Sources) -> Sources {
    sources
        .with("logics/001.lgc", ROOM)
        .with("logics/002.lgc", ROOM)
        .with("words.txt", "0: the\n1: anyword\n9999: rol\n2: look\n3: tree\n4: climb\n5: fall\n")
        .with("items.txt", "0 \"?\"\n1 \"key\"\n2 \"rope\"\n3 \"apple\"\n")
}

/// The orchard, where "climb" begins a long fall to one's death, and F9 restarts.
pub fn cliff() -> Sources {
    let setup = format!("{SETUP} set.key(0, 67, c8);");
    let each_cycle = format!(
        r#"if (controller(c8)) {{ restart.game(); }}
        if (said("climb")) {{ set(f100); stop.motion(o0); }}
        if (f100) {{
          if (v50 < 100) {{ v50++; if (v50 == 100) {{ print("You are dead."); }} }}
          if (f2) {{ set(f4); print("The dead cannot do that."); }}
        }}
        {EACH_CYCLE}"#
    );
    furnished(Sources::room(&setup, &each_cycle))
}

#[derive(Default)]
pub struct Disk {
    pub files: MemoryStore,
    pub is_full: Cell<bool>,
    /// How many more writes are made. The last is cut short if it is an append, as by a kill.
    pub writes_left: Cell<Option<usize>>,
    /// In milliseconds. Each frame of any window moves it on.
    pub clock: Cell<u64>,
}

impl Disk {
    pub fn keys(&self, folder: &str) -> Vec<String> {
        let within = |key: String| if key.ends_with('/') { self.keys(&key) } else { vec![key] };
        self.list(folder).unwrap().into_iter().flat_map(within).collect()
    }

    pub fn key_of(&self, name: &str) -> String {
        self.keys("").into_iter().rfind(|key| key.contains(name)).unwrap()
    }

    pub fn is_dead(&self) -> bool {
        self.writes_left.get() == Some(0)
    }

    fn count_write(&self) -> io::Result<()> {
        if self.is_full.get() || self.is_dead() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.writes_left.set(self.writes_left.get().map(|left| left - 1));
        Ok(())
    }
}

impl Store for Disk {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        self.files.read(key)
    }

    fn write(&self, key: &str, data: &[u8]) -> io::Result<()> {
        self.count_write()?;
        self.files.write(key, data)
    }

    fn append(&self, key: &str, data: &[u8]) -> io::Result<()> {
        let was_dead = self.is_dead();
        let counted = self.count_write();
        let is_torn = counted.is_err() || self.is_dead();
        if !was_dead {
            self.files.append(key, &data[..if is_torn { data.len() / 2 } else { data.len() }])?;
        }
        counted
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        if self.is_dead() { Ok(()) } else { self.files.remove(key) }
    }
}

/// Someone at a session.
pub struct User {
    pub session: Session,
    pub disk: Rc<Disk>,
    pub events: Vec<Event>,
}

impl User {
    pub fn new() -> Self {
        Self::with(orchard(), &Rc::default())
    }

    pub fn with(sources: Sources, disk: &Rc<Disk>) -> Self {
        let mut session = Session::new(Player::new(sources.game_as("2.936"), 1), disk.clone());
        session.offer_to_resume(EPOCH + disk.clock.get());
        let mut user = Self { session, disk: disk.clone(), events: Vec::new() };
        user.wait(6);
        user
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.disk.clock.update(|time| time + 16);
            self.session.advance(EPOCH + self.disk.clock.get());
        }
        self.events.extend(self.session.take_events());
        self
    }

    /// Key names, with spaces between them.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for key in names.split(' ').map(|name| Key::from_name(name).unwrap()) {
            self.session.input(Input::Press(key));
            self.session.input(Input::Release(key));
            self.wait(7);
        }
        self
    }

    /// All within one tick.
    pub fn write(&mut self, text: &str) -> &mut Self {
        text.bytes().for_each(|byte| self.session.input(Input::Press(Key::character(byte))));
        self.wait(12)
    }

    pub fn score_a_point(&mut self) -> &mut Self {
        self.write("look tree").keys("enter enter")
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.session.command(command);
        self.wait(12)
    }

    pub fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.session.input(Input::Pointer { x, y });
        for down in [true, false] {
            self.session.input(Input::Button { button: Button::Left, down });
        }
        self.wait(12)
    }

    pub fn rows(&self) -> Vec<&str> {
        self.session.panel().iter().flat_map(|it| &it.rows).map(|row| &row.text[..]).collect()
    }

    #[track_caller]
    pub fn choose(&mut self, text: &str) -> &mut Self {
        let Some(row) = self.rows().iter().position(|row| row.starts_with(text)) else {
            panic!("no {text} among {:?}", self.rows());
        };
        self.session.act(Intent::Choose(row));
        self.wait(12)
    }

    /// The score in each row whose text begins so.
    pub fn scores(&self, text: &str) -> Vec<u8> {
        let rows =
            self.session.panel().unwrap().rows.iter().filter(|row| row.text.starts_with(text));
        let scores = rows.filter_map(|row| row.detail.split("score ").nth(1));
        scores.map(|rest| rest.split(' ').next().unwrap().parse().unwrap()).collect()
    }

    pub fn now(&self) -> u32 {
        self.session.timeline().unwrap().now
    }

    pub fn var(&self, number: u8) -> u8 {
        self.session.machine().var(Var(number))
    }

    pub fn typed(&self) -> &str {
        std::str::from_utf8(self.session.machine().typed()).unwrap()
    }

    pub fn last_notice(&self) -> &str {
        let notice = self.events.iter().rev().find_map(|event| match event {
            Event::Notice(text) => Some(text),
            _ => None,
        });
        notice.map_or("", String::as_str)
    }

    pub fn file(&mut self, command: Command) -> Vec<u8> {
        self.session.command(command);
        let Some(Event::File { data, .. }) = self.session.take_events().pop() else {
            panic!("{command:?} made no file");
        };
        data
    }
}
