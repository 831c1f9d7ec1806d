//! Games from bytecode, since the compiler knows only the PC's.

use std::collections::BTreeMap;
use std::sync::Arc;

use daventry_engine::{Machine, Outcome, PreparedGame};
use daventry_formats::bytecode::{IF, NOT};
use daventry_formats::commands::{Action, Test};
use daventry_formats::container::Container;
use daventry_formats::encode::{self, Storing};
use daventry_formats::logic::Logic;
use daventry_formats::{Kind, ResourceId, TextKey};
use daventry_loader::{Game, MemoryFiles};

pub const OBJECT: &[u8] = b"\x06\0\x10\x06\0\0\x08\0\x02?\0key\0";
pub const AMIGA_OBJECT: &[u8] = b"\x08\0\x10\0\x08\0\0\0\x0a\0\x02\0?\0key\0";
/// Each of these is one A of 30 units.
pub const PC_SOUND: &[u8] =
    b"\x08\0\x0f\0\x11\0\x13\0\x1e\0\x0f\x8e\x90\xff\xff\xff\xff\xff\xff\xff\xff";
pub const COCO_SOUND: &[u8] = &[21, 0x3F, 0, 30, 0xFF, 0, 0x30];
pub const IIGS_SOUND: &[u8] = &[2, 0, 0, 0x90, 69, 64, 30, 0xFC];
/// One cel of one pixel.
const VIEW: &[u8] = &[1, 1, 1, 0, 0, 7, 0, 1, 3, 0, 1, 1, 0, 0xE1, 0];

pub fn code(actions: &[(Action, &[u8])]) -> Vec<u8> {
    actions.iter().flat_map(|(action, operands)| [&[action.opcode()], *operands].concat()).collect()
}

/// Runs `body` in the first cycle only.
pub fn once(body: &[u8]) -> Vec<u8> {
    let [low, high] = (body.len() as u16 + 2).to_le_bytes();
    let test = [IF, NOT, Test::IsSet.opcode(), 255, IF, low, high, Action::Set.opcode(), 255];
    [&test, body].concat()
}

#[derive(Clone)]
pub struct Draft {
    resources: BTreeMap<ResourceId, Vec<u8>>,
    object: Vec<u8>,
    /// That of a version 3 game.
    prefix: Option<&'static str>,
}

impl Draft {
    /// Logic 0 is `main`, and then counts its cycles in v100.
    pub fn new(main: &[u8]) -> Self {
        let draft = Self { resources: BTreeMap::new(), object: OBJECT.into(), prefix: None };
        let main = [main, &code(&[(Action::Increment, &[100])])].concat();
        let draft = draft.logic(0, &main, &["Hello"]).logic(1, &[], &[]).logic(2, &[], &[]);
        draft.with(Kind::View.id(1), VIEW).with(Kind::Picture.id(20), &[0xFF]).sounds(PC_SOUND)
    }

    pub fn with(mut self, id: ResourceId, data: &[u8]) -> Self {
        self.resources.insert(id, data.into());
        self
    }

    pub fn logic(self, number: u8, code: &[u8], messages: &[&str]) -> Self {
        let messages = messages.iter().map(|text| Some(text.as_bytes().into())).collect();
        let logic = Logic { code: [code, &[Action::Return.opcode()]].concat(), messages };
        self.with(Kind::Logic.id(number), &encode::logic(&logic).unwrap())
    }

    /// Sounds 1 to 4.
    pub fn sounds(self, data: &[u8]) -> Self {
        (1..=4).fold(self, |draft, number| draft.with(Kind::Sound.id(number), data))
    }

    pub fn object(self, file: &[u8]) -> Self {
        Self { object: file.into(), ..self }
    }

    pub fn version_3(self, prefix: &'static str) -> Self {
        Self { prefix: Some(prefix), ..self }
    }

    /// Under the PC's names.
    pub fn files(&self) -> MemoryFiles {
        let container = if self.prefix.is_some() { Container::V3 } else { Container::V2 };
        let storing =
            Storing { container, prefix: self.prefix.unwrap_or(""), key: TextKey::SIERRA };
        let mut files = encode::volumes(&self.resources, storing).unwrap();
        let mut object = self.object.clone();
        TextKey::SIERRA.apply(&mut object);
        files
            .extend([("OBJECT".into(), object), ("WORDS.TOK".into(), encode::words(&[]).unwrap())]);
        files
    }

    pub fn start(&self, profile: &str) -> Machine {
        start(daventry_loader::load(&mut self.files(), "", profile.parse().ok()).unwrap())
    }
}

pub fn load(mut files: MemoryFiles) -> Game {
    daventry_loader::load(&mut files, "folder", None).unwrap()
}

/// Whatever would be a warning is a fault.
pub fn start(game: Game) -> Machine {
    let mut machine = Machine::new(Arc::new(PreparedGame::new(game)), 1);
    machine.set_strict(true);
    machine
}

#[track_caller]
pub fn after(ticks: u32, mut machine: Machine) -> Machine {
    (0..ticks).for_each(|_| machine.tick(&mut ()));
    assert_eq!(machine.outcome(), &Outcome::Running);
    machine
}
