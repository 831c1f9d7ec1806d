//! The test character. It walks by the engine's own rules, in a game of one room that is built for
//! the purpose from the picture as it is now.

use std::sync::Arc;
use std::time::Duration;

use daventry_engine::{Input, Key, Machine, ObjectView, Outcome, PreparedGame};
use daventry_formats::picture::Point;
use daventry_formats::{Direction, Flag, Kind, Var};
use daventry_graphics::{Screens, Sprite};
use daventry_loader::MemoryFiles;
use eframe::egui::{self, Ui};

use super::{PictureEditor, Room};
use crate::page::{PageContext, Ticker};
use crate::project::Version;

/// For a project that has no such view.
const STAND_IN: &str = "loop\ncel\n";
const STAND_IN_ROWS: [(&str, usize); 3] = [("..ccc..\n", 6), (".11111.\n", 12), ("..0.0..\n", 12)];
/// Enough for the room to be entered, and for ego to be put somewhere that it can stand.
const FIRST_TICKS: usize = 12;
const TICKS_IN_A_CYCLE: u32 = 3;

#[derive(Default)]
pub struct Walker {
    /// The middle of its feet.
    wanted: Option<Point>,
    /// What the machine was built from.
    built: Option<(Option<Version>, usize, Room)>,
    machine: Option<Result<Machine, String>>,
    ticker: Ticker,
}

impl Walker {
    pub fn put_at(&mut self, point: Point) {
        (self.wanted, self.built) = (Some(point), None);
    }

    fn ego(&self) -> Option<(&Machine, ObjectView)> {
        let machine = self.machine.as_ref()?.as_ref().ok()?;
        Some((machine, machine.objects().next()?))
    }

    pub fn report(&self) -> String {
        let Some((machine, ego)) = self.ego() else {
            let problem = self.machine.as_ref().and_then(|machine| machine.as_ref().err());
            return problem
                .map(|it| format!("The character cannot walk here: {it}"))
                .unwrap_or_default();
        };
        let flags = [
            (Flag::ON_WATER, ", on water"),
            (Flag::ON_SIGNAL, ", on a signal"),
            (Flag::EGO_HIDDEN, ", out of sight"),
        ];
        let notes: String = flags.iter().filter(|it| machine.flag(it.0)).map(|it| it.1).collect();
        format!("The character is at {},{} with priority {}{notes}.", ego.x, ego.y, ego.priority.0)
    }

    fn logic(room: Room, x: i16, y: i16) -> String {
        let Room { horizon, bands, ignores_blocks, stays_on_land, .. } = room;
        let only_if = |wanted: bool, command: String| if wanted { command } else { String::new() };
        let base = only_if(bands != Default::default(), format!("set.pri.base({});", bands.base));
        let blocks = only_if(ignores_blocks, "ignore.blocks(ego);".into());
        let land = only_if(stays_on_land, "object.on.land(ego);".into());
        format!(
            "if (currentRoom == 0) {{ new.room(1); }}
             if (newRoom) {{
               animationInterval = 1; set.horizon({horizon}); {base}
               load.pic(v40); draw.pic(v40); load.view(0);
               animate.obj(ego); set.view(ego, 0); {blocks} {land}
               position(ego, {x}, {y}); draw(ego); show.pic();
             }}
             {land}
             if (egoDir == 0) {{ stop.cycling(ego); }} else {{ start.cycling(ego); }}
             return();"
        )
    }

    fn build(
        &mut self,
        picture: &[u8],
        room: Room,
        cx: &PageContext<'_>,
    ) -> Result<Machine, String> {
        let feet = |point: Point| {
            ((i16::from(point.x) - i16::from(room.feet(cx) / 2)).max(0), point.y.into())
        };
        let standing = self.ego().map(|(_, ego)| (ego.x, ego.y));
        let (x, y) = self.wanted.take().map(feet).or(standing).unwrap_or((76, 150));
        let view = cx.game_index.game().and_then(|game| {
            game.view(room.ego_view).ok()?.cel(0, 0)?;
            Some(("views/0.bin", game.record(Kind::View.id(room.ego_view)).ok()?.data.clone()))
        });
        let rows: String = STAND_IN_ROWS.iter().map(|(row, count)| row.repeat(*count)).collect();
        let settings = format!("format = 1\nprofile = \"{}\"\n", cx.project.profile.name);
        let files = [
            ("daventry.toml", settings.into_bytes()),
            ("logics/0.lgc", Self::logic(room, x, y).into_bytes()),
            ("logics/1.lgc", b"return();".into()),
            ("pictures/0.bin", picture.to_vec()),
            view.unwrap_or_else(|| ("views/0.view", format!("{STAND_IN}{rows}").into_bytes())),
        ];
        let files: MemoryFiles =
            files.into_iter().map(|(path, file)| (path.into(), file)).collect();
        let game = daventry_workspace::build(&files, "Test").and_then(|mut built| built.load());
        let game = game.map_err(|error| crate::look::first_error(&error))?;
        let mut machine = Machine::new(Arc::new(PreparedGame::new(game)), 1);
        (0..FIRST_TICKS).for_each(|_| machine.tick(&mut ()));
        match machine.outcome() {
            Outcome::Fault(fault) => Err(fault.message.clone()),
            _ => Ok(machine),
        }
    }

    /// In AGI a key sets ego going and the same key stops it. Here it goes while the key is held.
    fn go(&mut self, heading: Direction, context: &egui::Context) {
        let Some(Ok(machine)) = &mut self.machine else { return };
        let going = |machine: &Machine| Direction::from_number(machine.var(Var::EGO_DIRECTION));
        if heading == Direction::Still && going(machine) == heading && !machine.has_unread_input() {
            self.ticker = Ticker::default();
            return;
        }
        // The briefest tap of a key is a step.
        let least = if going(machine) == heading { 0 } else { TICKS_IN_A_CYCLE };
        for _ in 0..self.ticker.ticks(context).max(least) {
            if going(machine) != heading && !machine.has_unread_input() {
                let key = Key::towards(if heading == Direction::Still {
                    going(machine)
                } else {
                    heading
                });
                machine.input(Input::Press(key));
                machine.input(Input::Release(key));
            }
            machine.tick(&mut ());
        }
        context.request_repaint_after(Duration::from_millis(33));
    }
}

impl PictureEditor {
    /// Moves the character on, and draws it.
    pub(super) fn walk(&mut self, ui: &Ui, cx: &PageContext<'_>, screens: &mut Screens) {
        let wanted = Some((self.version, self.shown(), self.room));
        if self.walker.built != wanted {
            let end = self
                .list
                .drawings
                .get(self.shown())
                .map_or(self.list.data.len(), |it| it.bytes.start);
            self.walker.machine = Some(self.walker.build(&self.list.data[..end], self.room, cx));
            self.walker.built = wanted;
            ui.ctx().request_repaint();
        }
        let held =
            |key| i16::from(cx.has_keys && ui.input(|it| it.key_down(key) || it.key_pressed(key)));
        let across = held(egui::Key::ArrowRight) - held(egui::Key::ArrowLeft);
        let down = held(egui::Key::ArrowDown) - held(egui::Key::ArrowUp);
        self.walker.go(Direction::towards(across, down), ui.ctx());
        if let Some((machine, ego)) = self.walker.ego()
            && let Some(cel) =
                machine.game().view(0).ok().and_then(|it| it.cel(ego.loop_number, ego.cel))
        {
            let scenery = screens.priority;
            Sprite { cel, x: ego.x, y: ego.y, priority: ego.priority }.draw(screens);
            if self.canvas.is_overlaid() {
                screens.priority = scenery;
            }
        }
    }
}
