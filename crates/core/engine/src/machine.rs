use std::sync::Arc;

use daventry_formats::inventory::CARRIED;
use daventry_formats::{Flag, Var};
use daventry_loader::Game;

use crate::run::{Run, Unsaved, WalkRules};
use crate::state::{EGO, Motion, Phase, Purpose, Random, State, Wait};
use crate::{BadState, Frame, Input, Key, Observer, Outcome, PreparedGame, Request, Slot, save};

/// A running game. Cloning it is cheap, and gives a snapshot.
#[derive(Clone)]
pub struct Machine {
    pub(crate) prepared: Arc<PreparedGame>,
    pub(crate) state: State,
    pub(crate) unsaved: Unsaved,
}

impl Machine {
    pub fn new(prepared: Arc<PreparedGame>, seed: u32) -> Self {
        let state = State { random: Random::new(seed), ..State::default() };
        let mut machine = Self { prepared, state, unsaved: Unsaved::default() };
        machine.run(&mut ()).start();
        machine
    }

    /// Goes on from what [`Self::save`] gave. If a logic that was running has changed since, the
    /// cycle starts again.
    pub fn restore(prepared: Arc<PreparedGame>, saved: &[u8]) -> Result<Self, BadState> {
        let mut machine =
            Self { state: save::decode(saved)?, prepared, unsaved: Unsaved::default() };
        machine.run(&mut ()).fit_to_game();
        Ok(machine)
    }

    /// All the state that decides what happens next. Equal states give equal bytes.
    pub fn save(&self) -> Vec<u8> {
        save::encode(&self.state, self.game())
    }

    /// Shows the room as this build draws it, round any open window. A restored screen is otherwise
    /// the very one that was saved.
    pub fn redraw_picture(&mut self) {
        self.run(&mut ()).redraw_picture();
    }

    /// Makes a fault of whatever would have stopped Sierra's interpreter, instead of a warning.
    pub fn set_strict(&mut self, strict: bool) {
        self.unsaved.strict = strict;
    }

    pub fn is_strict(&self) -> bool {
        self.unsaved.strict
    }

    /// Makes ticks call [`Observer::step`], at some cost in speed.
    pub fn set_followed(&mut self, followed: bool) {
        self.unsaved.followed = followed;
    }

    /// Makes ticks call [`Observer::action`], which costs much less than following every step.
    pub fn set_reports_actions(&mut self, reports: bool) {
        self.unsaved.reports_actions = reports;
    }

    pub(crate) fn run<'a>(&'a mut self, observer: &'a mut dyn Observer) -> Run<'a> {
        Run::new(&self.prepared, &mut self.state, &mut self.unsaved, observer)
    }

    /// Advances by a sixtieth of a second.
    pub fn tick(&mut self, observer: &mut dyn Observer) {
        self.run(observer).tick();
    }

    pub fn input(&mut self, input: Input) {
        let has_mouse = self.game().extensions.mouse;
        let has_stop_key = self.game().profile.has_stop_key;
        let State { keyboard, mouse, speaker, wait, .. } = &mut self.state;
        match input {
            Input::Press(Key::SCROLL_LOCK) => self.run(&mut ()).toggle_trace(),
            Input::Press(Key::KEYPAD_5) if !has_stop_key => {}
            Input::Press(key) => keyboard.press(key),
            Input::Release(key) => keyboard.release(key),
            Input::WaitForSounds(waits) => speaker.is_waited_for = waits,
            Input::Pointer { .. } | Input::Button { .. } if !has_mouse => {}
            Input::Pointer { x, y } => {
                mouse.x = (x.min(Frame::WIDTH as u16 - 1) / 2) as u8;
                mouse.y = y.min(Frame::HEIGHT as u16 - 1) as u8;
            }
            Input::Button { down: false, .. } => mouse.held = 0,
            Input::Button { button, down: true } => match wait {
                None => (mouse.held, mouse.clicked) = (button as u8, button as u8),
                // Someone playing with the mouse should not need the keyboard to read on.
                Some(Wait::Message {
                    purpose: Purpose::Read | Purpose::ShowObj { .. }, ..
                }) => keyboard.press(Key::ENTER),
                Some(_) => {}
            },
        }
    }

    /// What [`Input::WaitForSounds`] last said. A save keeps it.
    pub fn waits_for_sounds(&self) -> bool {
        self.state.speaker.is_waited_for
    }

    /// Whether a further key would be kept. The queue is short, and only a cycle empties it.
    pub fn has_room_for_key(&self) -> bool {
        !self.state.keyboard.queue.is_full()
    }

    /// Whether keys or a click are still on their way to the game's logic.
    pub fn has_unread_input(&self) -> bool {
        !self.state.keyboard.queue.is_empty() || self.state.mouse.clicked != 0
    }

    #[inline]
    pub fn take_request(&mut self) -> Option<Request> {
        self.unsaved.request.take()
    }

    pub fn offer_slots(&mut self, slots: Vec<Slot>, observer: &mut dyn Observer) {
        self.run(observer).offer_slots(slots);
    }

    /// Carries on from a saved machine as the game's own Restore does: logic 0 starts with f12 set.
    pub fn adopt(&mut self, saved: Self, observer: &mut dyn Observer) {
        self.run(observer).adopt(saved.state);
    }

    /// Shows a message of the host's, such as why a request failed.
    pub fn tell(&mut self, message: &str, observer: &mut dyn Observer) {
        let message = self.game().code_page.encode_lossy(message);
        self.run(observer).tell(&message, Purpose::Pause);
    }

    pub fn prepared(&self) -> &Arc<PreparedGame> {
        &self.prepared
    }

    pub fn game(&self) -> &Game {
        self.prepared.game()
    }

    pub fn outcome(&self) -> &Outcome {
        &self.state.outcome
    }

    /// How many cycles have begun since this machine was made or restored.
    pub fn cycles(&self) -> u64 {
        self.unsaved.cycles
    }

    pub fn var(&self, var: Var) -> u8 {
        self.state.memory[var]
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.state.memory[flag]
    }

    pub fn carries(&self, item: u8) -> bool {
        self.state.memory.items.get(usize::from(item)) == Some(&CARRIED)
    }

    /// The left end of an object's baseline, if it is on the screen.
    pub fn position(&self, object: u8) -> Option<(i16, i16)> {
        let object = &self.state.stage[object];
        object.is_shown().then_some((object.x, object.y))
    }

    /// Whether the next cycle has yet to begin, with no window or menu in its way.
    pub fn is_between_cycles(&self) -> bool {
        self.state.scripts.phase == Phase::Resting && self.state.wait.is_none()
    }

    /// Whether the direction keys move ego now.
    pub fn player_steers(&self) -> bool {
        let State { stage, screen, wait, .. } = &self.state;
        stage.player_steers
            && stage[EGO].is_active()
            && stage[EGO].motion == Motion::Normal
            && !screen.text_mode
            && wait.is_none()
    }

    /// The steps that ego could take. Its water or land limit is found by running a copy of the
    /// game for a cycle, as it does not last from one to the next.
    pub fn walk_rules(&self) -> WalkRules<'_> {
        let mut ahead = self.clone();
        ahead.unsaved.ego_limits = (false, false);
        ahead.state.clock.beats_since_cycle = u8::MAX;
        ahead.tick(&mut ());
        WalkRules::new(&self.state, self.game(), ahead.unsaved.ego_limits)
    }

    /// Whether a message window is open.
    pub fn shows_message(&self) -> bool {
        self.state.console.window.is_some()
            && matches!(self.state.wait, None | Some(Wait::Message { .. }))
    }

    /// Changes whenever the frame may have, so that a still screen need not be rendered again.
    pub fn screen_version(&self) -> u64 {
        self.state.screen.version()
    }

    pub fn render(&self, frame: &mut Frame) {
        let screen = &self.state.screen;
        screen.render(self.game(), &mut frame.pixels);
        frame.palette = screen.colours(self.game());
        if self.state.is_shaken() {
            crate::screen::displace(&mut *frame.pixels, 1);
        }
    }
}
