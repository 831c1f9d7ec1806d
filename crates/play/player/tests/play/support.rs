use daventry_engine::{Frame, Machine, Outcome};
use daventry_fixture::Sources;
use daventry_formats::Var;
use daventry_loader::Game;
use daventry_player::{Player, Record, Script};

pub trait Start {
    fn start(self) -> Session;
}

impl Start for Sources {
    fn start(self) -> Session {
        Session::new(self.game_as("2.936"))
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
