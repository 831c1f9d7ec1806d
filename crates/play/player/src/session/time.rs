//! How time passes: live, paused, backwards, faster, or along a recording.

use daventry_drive::Step;
use daventry_engine::{Button, Input, InputFocus, Key, Outcome, Shown, TICKS_PER_SECOND};

use super::click_walk::ClickWalk;
use super::panels::PanelKind;
use super::{Event, Session};
use crate::history::Landmark;
use crate::panel::clock_time;
use crate::settings::Setting;
use crate::{MemorySlots, Record, Script, Unmet};

const FAST_FORWARD: u32 = 8;
/// Rewinding gathers speed, up to this many ticks a frame.
const FASTEST_REWIND: u32 = 30;
/// Rewind that is let go within this many frames was clicked, not held.
const CLICK_FRAMES: u32 = 15;
/// In frames: what the guide allows for reading a window, and for each letter read or typed.
const GLANCE: u32 = 60;
const PER_LETTER: u32 = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Flow {
    #[default]
    Live,
    /// Standing still after a rewind or a load, so that the same fate does not follow at once.
    /// Any key plays on.
    Waiting,
    /// Standing still, with the arrows moving along the timeline.
    Paused,
    /// Living the history again. Any key takes over.
    Replaying,
}

#[derive(Default)]
pub(super) struct Time {
    pub(super) flow: Flow,
    /// For how many frames the rewind key has been held.
    pub(super) rewound: Option<u32>,
    pub(super) is_fast: bool,
    /// The tick that Continue went on from, until play goes on.
    pub(super) resumed_at: Option<u32>,
    /// While the guide shows something: for how many frames it waits, so that a person can read.
    reading: Option<u32>,
    /// Hundredths of a tick that are due.
    owed: u32,
}

/// In ticks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Timeline {
    pub start: u32,
    pub now: u32,
    pub end: u32,
    /// Just before each new room.
    pub rooms: Vec<u32>,
    /// Whether it is in use. A small screen need not show it otherwise.
    pub is_active: bool,
}

impl Session {
    /// Lets a sixtieth of a second pass. `now` is in milliseconds since 1970, for dating saves.
    pub fn advance(&mut self, now: u64) {
        self.player.time = now;
        if let Some(frames) = self.time.rewound {
            self.time.rewound = Some(frames + 1);
            if let Some(held) = frames.checked_sub(CLICK_FRAMES) {
                self.seek(self.now().saturating_sub((2 + held / 30).min(FASTEST_REWIND)));
            }
        }
        if self.is_moving() {
            self.time.owed +=
                self.settings.values.speed * if self.time.is_fast { FAST_FORWARD } else { 1 };
        }
        while self.time.owed >= 100 {
            self.time.owed -= 100;
            if self.is_moving() {
                self.tick();
            }
        }
        self.think();
        let has_failed = matches!(self.machine().outcome(), Outcome::Fault(_));
        if has_failed && self.time.flow == Flow::Live && self.panels.is_empty() {
            self.open(PanelKind::Fault);
        }
        if let Some(key) = self.pad.repeat(self.is_in_list()) {
            self.tap_direction(key);
        }
        self.follow_field();
        self.follow_buttons();
        if self.autosave.is_due() {
            self.write_playthrough(false);
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        let is_running = *self.machine().outcome() == Outcome::Running;
        self.panels.is_empty()
            && self.time.rewound.is_none()
            && (self.time.flow == Flow::Replaying || self.time.flow == Flow::Live && is_running)
    }

    fn tick(&mut self) {
        let before = self.machine().screen_version();
        if self.time.flow == Flow::Replaying {
            if let Some(frames @ 1..) = &mut self.time.reading {
                *frames -= 1;
                return;
            }
            self.follow_history();
        } else {
            self.apply_sound_wait();
            self.resolve_mouse();
            self.empty_outbox();
            self.steer_by_assists();
            self.player.is_steered = self.click_walk.as_ref().is_some_and(ClickWalk::moves_ego);
            self.player.tick(&mut self.record);
            self.attend_to_quit();
            self.watch_for_peril();
        }
        self.guide.note(self.player.machine());
        if self.settings.values.map {
            let stores = self.settings.values.autosave && self.autosave.is_played();
            self.map.note(self.player.machine(), stores);
        }
        if self.machine().screen_version() != before {
            self.touch();
        }
        self.report();
    }

    fn follow_history(&mut self) {
        let typed = self.machine().typed().len();
        if !self.player.follow(&mut self.record) {
            self.time.flow = Flow::Waiting;
        }
        if let Some(frames) = &mut self.time.reading {
            let machine = self.player.machine();
            let shown = self.record.unread.iter().flatten().filter(|it| it.0 != Shown::Typed);
            let letters: usize = shown.map(|(_, text)| text.len()).sum();
            if letters > 0 && machine.input_focus() != InputFocus::Game {
                *frames = GLANCE + PER_LETTER * letters as u32;
            } else {
                *frames = 2 * PER_LETTER * machine.typed().len().saturating_sub(typed) as u32;
            }
        }
        self.touch();
    }

    fn steer_by_assists(&mut self) {
        let mut inputs = Vec::new();
        if let Some(walk) = self.click_walk.take() {
            let (was_walking, was_warning) = (walk.is_walking(), walk.is_warning());
            self.click_walk = walk.steer(self.player.machine(), &mut inputs);
            if !was_warning && self.click_walk.as_ref().is_some_and(ClickWalk::is_warning) {
                self.notice("That way is not safe. Click there again to go on");
            }
            if self.click_walk.as_ref().is_none_or(|walk| walk.is_walking() != was_walking) {
                self.touch();
            }
            inputs.drain(..).for_each(|input| self.send(input));
        }
        if self.is_caught_up() && self.click_walk.is_none() {
            self.pad.steer(self.player.machine(), &mut inputs);
            inputs.into_iter().for_each(|input| self.send(input));
        }
    }

    /// Passes on what the last tick brought.
    fn report(&mut self) {
        let machine = self.player.machine();
        let mut texts = self.record.unread.replace(Vec::new()).unwrap_or_default();
        texts.retain(|(how, text)| self.scrollback.is_news(*how, text));
        for (how, text) in texts {
            self.vocabulary.notice(machine, &text);
            if how == Shown::Typed {
                self.typing.editor.remember(&text);
                self.map.map.note_command(&text);
                self.peril.judged = None;
            }
            self.events.push(Event::Text(self.scrollback.add(how, text)));
        }
        self.events.extend(self.scrollback.new_highlight(machine).map(Event::Text));
        self.events.extend(self.record.warnings.drain(..).map(Event::Warning));
        let log = self.record.log.replace(Vec::new());
        self.events.extend(log.filter(|log| !log.is_empty()).map(Event::Log));
    }

    fn attend_to_quit(&mut self) {
        if *self.machine().outcome() == Outcome::Quit {
            self.autosave();
            self.events.push(Event::Quit);
        }
    }

    pub(super) fn now(&self) -> u32 {
        self.player.history().map_or(0, |history| history.now())
    }

    /// `None` while rewinding is switched off.
    pub fn timeline(&self) -> Option<Timeline> {
        let history = self.player.history().filter(|_| self.settings.values.rewind)?;
        Some(Timeline {
            start: history.start(),
            now: history.now(),
            end: history.end(),
            rooms: history.landmarks(Landmark::Room).collect(),
            is_active: self.time.flow != Flow::Live && self.panels.is_empty(),
        })
    }

    /// Stands still at a tick of the timeline.
    pub fn scrub(&mut self, tick: u32) {
        if self.allows(Setting::Rewind) {
            self.seek(tick);
        }
    }

    pub(super) fn seek(&mut self, tick: u32) {
        self.player.seek(tick);
        self.after_jump();
    }

    /// Drops whatever the assists were in the middle of.
    pub(super) fn after_jump(&mut self) {
        if self.time.flow != Flow::Paused {
            self.time.flow = Flow::Waiting;
        }
        self.time.reading = None;
        self.guide.note(self.player.machine());
        self.peril = Default::default();
        self.map.map.lose_track();
        self.outbox.clear();
        self.click_walk = None;
        self.player.is_steered = false;
        self.mouse.pending = None;
        self.typing.forget_advice();
        self.buttons.forget();
        self.touch();
    }

    pub(super) fn undo(&mut self, kind: Landmark, if_none: &str) {
        let now = self.now();
        let earlier = self.player.history().and_then(|it| it.landmarks(kind).rfind(|&at| at < now));
        match earlier {
            _ if !self.allows(Setting::Rewind) => {}
            Some(tick) => self.seek(tick),
            None => self.notice(if_none),
        }
    }

    /// Plays on from here, with no key or button still down from another time.
    pub(super) fn take_over(&mut self) {
        if std::mem::take(&mut self.time.flow) != Flow::Live {
            self.time.rewound = None;
            // The future is about to be replaced, and may be worth keeping to its very end.
            self.write_playthrough(false);
            if self.time.resumed_at.take() == Some(self.now()) {
                self.player.stand();
            }
            self.autosave.note_press(self.player.time);
            self.machine().held_key().into_iter().for_each(|key| self.send(Input::Release(key)));
            if self.machine().game().extensions.mouse {
                self.send(Input::Button { button: Button::Left, down: false });
            }
            self.touch();
            self.attend_to_quit();
        }
    }

    pub(super) fn begin_rewind(&mut self) {
        self.time.rewound.get_or_insert(0);
    }

    /// A click opens the timeline, and each further one goes back a second.
    pub(super) fn end_rewind(&mut self) {
        if self.time.rewound.take().is_some_and(|frames| frames <= CLICK_FRAMES) {
            let was_paused = std::mem::replace(&mut self.time.flow, Flow::Paused) == Flow::Paused;
            if was_paused {
                self.seek(self.now().saturating_sub(TICKS_PER_SECOND));
            }
        }
    }

    /// Makes the machine what it will be when play goes on, so that a plan made for it holds.
    pub(super) fn hold_still(&mut self) {
        if self.time.flow != Flow::Live {
            self.take_over();
            self.time.flow = Flow::Waiting;
        }
    }

    /// Plays steps that were planned for this very moment, slowly enough to be read.
    pub(super) fn show(&mut self, steps: &[Step]) {
        if let Err(unmet) = self.replay(&Script::from_iter(steps.iter().cloned())) {
            self.events.push(Event::Warning(unmet.to_string()));
        }
        self.time.reading = Some(0);
    }

    pub(super) fn toggle_pause(&mut self) {
        let has_future = self.player.history().is_some_and(|it| it.now() < it.end());
        match self.time.flow {
            Flow::Paused if has_future => self.time.flow = Flow::Replaying,
            Flow::Paused => self.take_over(),
            _ => self.time.flow = Flow::Paused,
        }
        self.touch();
    }

    pub(super) fn steer_timeline(&mut self, key: Key) {
        let (now, second) = (self.now(), TICKS_PER_SECOND);
        match key {
            Key::ENTER => self.take_over(),
            Key::ESCAPE => {
                if self.player.history().is_some_and(|history| now < history.end()) {
                    self.seek(u32::MAX);
                }
                self.take_over();
            }
            Key::LEFT => self.scrub(now.saturating_sub(second)),
            Key::RIGHT => self.scrub(now + second),
            Key::DOWN => self.scrub(now.saturating_sub(30 * second)),
            Key::UP => self.scrub(now + 30 * second),
            Key::HOME => self.scrub(0),
            Key::END => self.scrub(u32::MAX),
            _ if key == Key::character(b' ') => self.toggle_pause(),
            _ => {}
        }
    }

    /// Shows a script being played, until the viewer takes over. If a step fails, it is shown as far
    /// as that. The script's saves do not reach the store.
    pub fn replay(&mut self, script: &Script) -> Result<(), Unmet> {
        let (start, code_page) = (self.now(), self.machine().game().code_page);
        let slots = std::mem::replace(&mut self.player.slots, Box::new(MemorySlots::default()));
        let played = script.play(&mut self.player, &mut Record::new(code_page));
        self.player.slots = slots;
        self.close_panels();
        self.seek(start);
        self.time.flow = Flow::Replaying;
        played
    }

    pub(super) fn time_status(&self) -> Option<String> {
        let behind = self.player.history().map_or(0, |history| history.end() - history.now());
        let back = format!("{} back", clock_time(behind.into()));
        Some(match self.time.flow {
            _ if self.time.rewound > Some(CLICK_FRAMES) => format!("Rewinding: {back}"),
            Flow::Live if self.peril.is_over && self.is_touch => "The game is over".into(),
            Flow::Live if self.peril.is_over => "Backspace: back to the last safe moment".into(),
            Flow::Live => return self.time.is_fast.then(|| "Fast-forward".into()),
            Flow::Replaying => {
                let doing =
                    if self.time.reading.is_some() { "Showing the way" } else { "Replaying" };
                let input = if self.is_touch { "A tap" } else { "Any key" };
                format!("{doing}. {input} takes over")
            }
            Flow::Waiting | Flow::Paused if self.is_touch && behind == 0 => "Paused".into(),
            Flow::Waiting | Flow::Paused if self.is_touch => back,
            Flow::Waiting if behind == 0 => "Any key plays on".into(),
            Flow::Waiting => format!("{back}. Any key plays on"),
            Flow::Paused if behind == 0 => "Paused. Arrows move in time, Enter plays on".into(),
            Flow::Paused => format!("{back}. Enter plays here, Space replays, Esc returns"),
        })
    }
}
