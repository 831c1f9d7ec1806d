//! What a click on the picture does: a walk that has been tried on a copy of the game first.

mod click;
mod detour;
mod trial;

use daventry_engine::{Input, Key, Machine, TICKS_PER_SECOND};
use daventry_formats::{Direction, Point, Var};

use crate::driver::LONGEST_WALK;
use crate::{Drive, Progress, Walker};
use click::Click;
use trial::{Trial, Verdict};

/// A way out of the room that is this near to a click is the one that was meant.
const DOORWAY: u16 = 16;

/// A walk to a click, after which ego stands still, also if the walk leads into another room.
#[derive(Debug, Clone)]
pub struct Approach {
    phase: Phase,
    /// Where the middle of ego's baseline is meant to go.
    target: Point,
    danger: Option<Point>,
}

#[derive(Debug, Clone)]
enum Phase {
    Walking(Walker),
    /// A room or a window came between. Ego would walk on this way, so it is stopped when it can be.
    Stopping(Direction),
    Over(Progress),
}

impl Approach {
    /// For a pixel of the picture. It takes a way on which ego neither dies nor falls, or else stops
    /// short of the danger.
    pub fn careful(machine: &Machine, x: u8, y: u8) -> Self {
        let click = Click::new(machine, x, y);
        let direct = Self::along(click.walker(machine), &click);
        let trial = Trial::of(machine, direct.clone());
        let is_meant = trial.has_left_by(click.exit) || click.distance(trial.last_place) <= DOORWAY;
        match trial.verdict {
            Verdict::Safe if is_meant || !trial.has_left => direct,
            verdict => {
                let (walker, end) = detour::find(machine, &click);
                let is_short = !end.leaves
                    && (click.exit.is_some()
                        || click.distance(end.place) > click.distance(trial.last_place));
                let danger = is_short.then(|| click.middle_of(trial.last_place));
                if is_short && verdict == Verdict::Safe {
                    return direct;
                }
                Self { danger, ..Self::along(walker, &click) }
            }
        }
    }

    /// The same walk, whatever comes of it.
    pub fn reckless(machine: &Machine, x: u8, y: u8) -> Self {
        let click = Click::new(machine, x, y);
        Self::along(click.walker(machine), &click)
    }

    fn along(walker: Walker, click: &Click) -> Self {
        Self { phase: Phase::Walking(walker), target: click.middle_of(click.place), danger: None }
    }

    /// The click itself, or the place in front of the thing that was clicked.
    pub fn target(&self) -> Point {
        self.target
    }

    /// Where ego would have come to harm, if the walk stops short for that reason.
    pub fn danger(&self) -> Option<Point> {
        self.danger
    }

    /// While ego walks: see [`Walker::route`].
    pub fn route(&self) -> Option<impl Iterator<Item = Point>> {
        match &self.phase {
            Phase::Walking(walker) => Some(walker.route()),
            Phase::Stopping(_) | Phase::Over(_) => None,
        }
    }

    /// Walks until ego stands still, or until the game has been in control for a second.
    pub fn follow(&mut self, driver: &mut (impl Drive + ?Sized), mut watch: impl FnMut(&Machine)) {
        let (mut inputs, mut unsteered) = (Vec::new(), 0);
        for _ in 0..LONGEST_WALK {
            let progress = self.steer(driver.machine(), &mut inputs);
            inputs.drain(..).for_each(|input| driver.input(input));
            unsteered += u32::from(!driver.machine().player_steers());
            if progress != Progress::Walking || unsteered > TICKS_PER_SECOND || !driver.is_running()
            {
                return;
            }
            driver.tick();
            watch(driver.machine());
        }
    }

    /// Call it before each tick until it is over, and give the machine the inputs that it adds.
    pub fn steer(&mut self, machine: &Machine, inputs: &mut Vec<Input>) -> Progress {
        let heading = Direction::from_number(machine.var(Var::EGO_DIRECTION));
        match &mut self.phase {
            Phase::Walking(walker) => match walker.steer(machine, inputs) {
                Progress::Walking => {}
                Progress::Blocked => self.phase = Phase::Over(Progress::Blocked),
                Progress::Arrived if heading == Direction::Still => {
                    self.phase = Phase::Over(Progress::Arrived);
                }
                Progress::Arrived | Progress::Interrupted => self.phase = Phase::Stopping(heading),
            },
            Phase::Stopping(way) if *way == Direction::Still || heading != *way => {
                self.phase = Phase::Over(Progress::Interrupted);
            }
            Phase::Stopping(way) if machine.player_steers() && !machine.has_unread_input() => {
                let key = Key::towards(*way);
                inputs.extend([Input::Press(key), Input::Release(key)]);
                self.phase = Phase::Over(Progress::Interrupted);
            }
            Phase::Stopping(_) | Phase::Over(_) => {}
        }
        if let Phase::Over(progress) = self.phase { progress } else { Progress::Walking }
    }
}
