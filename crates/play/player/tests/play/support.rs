use daventry_engine::{Frame, Machine, Outcome};
use daventry_formats::Var;
use daventry_loader::{Game, MemoryFiles};
use daventry_player::{Player, Record, Script};

/// A yellow block 4 wide and 2 high, in five loops.
const BLOCK: &str = "loop\n  cel\n    eeee\n    eeee\n";

/// A project in memory, with one picture, one view, one sound and two empty rooms.
#[derive(Clone)]
pub struct Sources(MemoryFiles);

impl Sources {
    pub fn new(main_logic: &str) -> Self {
        Self(MemoryFiles::new())
            .with("daventry.toml", "format = 1\ntitle = \"Moat\"\n")
            .with("words.txt", "0: the\n1: anyword\n9999: rol\n2: look\n3: tree\n")
            .with("items.txt", "0 \"?\"\n1 \"brass key\" room 2\n")
            .with("logics/000.lgc", format!("{main_logic}\nreturn();\n"))
            .with("logics/001.lgc", "return();\n")
            .with("logics/002.lgc", "return();\n")
            .with("pictures/000.pic", "colour green\nfill 0,0\n")
            .with("views/001.view", BLOCK.repeat(5))
            .with("sounds/001.snd", "voice 1\n  A4 30\nvoice 3\n  C5 60\n")
    }

    /// Runs `setup` on entering room 1, with ego on the picture, and `each_cycle` after it.
    pub fn room(setup: &str, each_cycle: &str) -> Self {
        Self::new(&format!(
            "if (v0 == 0) {{ v10 = 1; configure.screen(1, 22, 0); new.room(1); }}
            if (f5) {{
              load.pic(v255); draw.pic(v255); show.pic(); load.view(1); load.sound(1);
              animate.obj(o0); set.view(o0, 1); position(o0, 80, 100); draw(o0); accept.input();
              {setup}
            }}
            {each_cycle}"
        ))
    }

    pub fn with(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), content.into());
        self
    }

    /// Makes logic 2 exactly this bytecode.
    pub fn with_bytecode(mut self, code: &[u8]) -> Self {
        self.0.remove("logics/002.lgc");
        self.with("logics/002.bin", [&(code.len() as u16).to_le_bytes(), code, &[0, 2, 0]].concat())
    }

    pub fn files(&self) -> MemoryFiles {
        daventry_workspace::build(&self.0, "test").unwrap().files
    }

    pub fn game(self, profile: &str) -> Game {
        daventry_loader::load(&mut self.files(), "test", Some(profile.parse().unwrap())).unwrap()
    }

    pub fn start(self) -> Session {
        Session::new(self.game("2.936"))
    }
}

pub struct Session {
    pub player: Player,
    pub record: Record,
}

impl Session {
    pub fn new(game: Game) -> Self {
        let mut record = Record::new(game.code_page);
        (record.transcript, record.log) = (Some(String::new()), Some(Vec::new()));
        Self { player: Player::new(game, 1), record }
    }

    /// Plays steps that are separated by semicolons, and gives any that failed.
    pub fn attempt(&mut self, steps: &str) -> Result<(), String> {
        let script = Script::parse(steps.replace(';', "\n").as_bytes()).unwrap();
        script.play(&mut self.player, &mut self.record).map_err(|unmet| unmet.to_string())
    }

    #[track_caller]
    pub fn play(mut self, steps: &str) -> Self {
        assert_eq!(self.attempt(steps), Ok(()));
        assert_eq!(self.fault(), None);
        self
    }

    pub fn machine(&self) -> &Machine {
        self.player.machine()
    }

    pub fn var(&self, number: u8) -> u8 {
        self.machine().var(Var(number))
    }

    pub fn fault(&self) -> Option<&str> {
        match self.machine().outcome() {
            Outcome::Fault(fault) => Some(&fault.message),
            _ => None,
        }
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        self.machine().render(&mut frame);
        frame
    }

    /// The colour of a pixel of the screen.
    pub fn colour_at(&self, x: usize, y: usize) -> [u8; 3] {
        let frame = self.frame();
        frame.palette.0[usize::from(frame.pixels[y * Frame::WIDTH + x])]
    }
}
