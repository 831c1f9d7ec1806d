//! The order of things in a tick, and in a cycle.

use daventry_formats::{Direction, Flag, Var};

use super::Run;
use crate::state::{EGO, Event, Motion, Phase, Wait};
use crate::{Key, Outcome};

impl Run<'_> {
    /// Most ticks have no cycle, so its parts are kept out of line and cost those nothing.
    pub(crate) fn tick(&mut self) {
        if !matches!(self.state.outcome, Outcome::Running) {
            return;
        }
        self.state.speaker.tick(&mut self.state.memory);
        if !self.state.wait.as_ref().is_some_and(Wait::pauses_clock) {
            self.state.clock.tick(&mut self.state.memory);
        }
        self.serve_wait();

        if self.is_at(Phase::Resting)
            && self.state.clock.beats_since_cycle
                >= self.cycle_delay(self.state.memory[Var::CYCLE_DELAY])
        {
            self.begin_cycle();
        }
        if self.is_at(Phase::Listening) {
            self.listen();
        }
        if self.is_at(Phase::Running) && self.run_logics() {
            self.end_cycle();
        }
        if self.mouse_read {
            self.state.mouse.clicked = 0;
        }
    }

    fn is_at(&self, phase: Phase) -> bool {
        self.state.scripts.phase == phase && self.can_go_on()
    }

    #[inline(never)]
    fn begin_cycle(&mut self) {
        self.unsaved.cycles += 1;
        self.state.scripts.phase = Phase::Listening;
        self.state.clock.beats_since_cycle = 0;
        self.state.keyboard.controllers.clear();
        let memory = &mut self.state.memory;
        memory[Flag::HAVE_INPUT] = false;
        memory[Flag::INPUT_MATCHED] = false;
        memory[Var::KEY_PRESSED] = 0;
        memory[Var::UNKNOWN_WORD] = 0;
        if self.game.profile.steers_before_input {
            self.steering().steer_objects();
        }
        self.open_menu_if_asked();
    }

    #[inline(never)]
    fn listen(&mut self) {
        while let Some(event) = self.state.keyboard.next_event() {
            self.take_event(event);
        }
        let (stage, memory) = (&mut self.state.stage, &mut self.state.memory);
        if stage.player_steers {
            stage[EGO].direction = Direction::from_number(memory[Var::EGO_DIRECTION]);
        } else {
            memory[Var::EGO_DIRECTION] = stage[EGO].direction.number();
        }
        if !self.game.profile.steers_before_input {
            self.steering().steer_objects();
        }
        self.state.console.noted_score = self.state.memory[Var::SCORE];
        self.state.console.noted_sound = self.state.memory[Flag::SOUND_ON];
        self.state.scripts.phase = Phase::Running;
    }

    fn take_event(&mut self, event: Event) {
        match event {
            Event::Controller { number } => {
                let controllers = &mut self.state.keyboard.controllers;
                if !controllers.is_full() {
                    controllers.push(number);
                }
            }
            Event::Walk { direction } => {
                let stage = &mut self.state.stage;
                // The key of the way that ego already walks stops it.
                let direction =
                    if direction == stage[EGO].direction { Direction::Still } else { direction };
                self.state.memory[Var::EGO_DIRECTION] = direction.number();
                if stage.player_steers {
                    stage[EGO].motion = Motion::Normal;
                }
            }
            Event::Key { key }
                if key.plain() == Key::ESCAPE && self.state.opens_menu(&self.game.profile) =>
            {
                self.state.menu.requested = true;
            }
            Event::Key { key } => {
                match self.state.keyboard.controller_of(key, &self.game.profile) {
                    Some(number) => self.take_event(Event::Controller { number }),
                    None => {
                        self.state.memory[Var::KEY_PRESSED] = key.byte();
                        self.type_key(key);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn end_cycle(&mut self) {
        self.state.scripts.phase = Phase::Resting;
        self.state.clock.unread_for = self.state.clock.unread_for.saturating_sub(1);
        let (memory, console) = (&mut self.state.memory, &self.state.console);
        self.state.stage[EGO].direction = Direction::from_number(memory[Var::EGO_DIRECTION]);
        memory[Var::EDGE_OBJECT] = 0;
        memory[Var::OBJECT_EDGE] = 0;
        for flag in [Flag::NEW_ROOM, Flag::RESTARTED, Flag::RESTORED] {
            memory[flag] = false;
        }
        if (console.noted_score, console.noted_sound)
            != (memory[Var::SCORE], memory[Flag::SOUND_ON])
        {
            self.draw_status_line();
        }
        if !self.state.screen.text_mode {
            self.update_objects();
        }
    }

    /// Abandons the running logics, so that logic 0 starts again within this cycle.
    pub(super) fn reenter(&mut self) {
        self.state.scripts.calls.clear();
        self.state.scripts.phase = Phase::Running;
        self.state.keyboard.controllers.clear();
        let memory = &mut self.state.memory;
        for var in [Var::UNKNOWN_WORD, Var::EDGE_OBJECT, Var::OBJECT_EDGE] {
            memory[var] = 0;
        }
        memory[Flag::HAVE_INPUT] = false;
        self.state.console.noted_score = memory[Var::SCORE];
    }
}
