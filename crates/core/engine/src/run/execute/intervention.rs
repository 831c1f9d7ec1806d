//! Commands that come from a debugger instead of a logic.

use daventry_formats::commands::Action;
use daventry_formats::{Kind, Var};
use daventry_loader::Game;

use crate::Outcome;
use crate::run::Run;
use crate::run::drawing::Layer;
use crate::state::{Phase, Wait};

impl Run<'_> {
    pub(crate) fn go_to_room(&mut self, room: u8) {
        self.abandon_cycle();
        self.state.memory[Var::EGO_EDGE] = 0;
        self.new_room(room);
    }

    fn abandon_cycle(&mut self) {
        (self.state.wait, self.state.outcome) = (None, Outcome::Running);
        self.unsaved.request = None;
        self.state.scripts.calls.clear();
        self.state.scripts.phase = Phase::Resting;
        self.redraw_screen();
    }

    pub(crate) fn refresh_status_line(&mut self) {
        let is_covered = matches!(self.state.wait, Some(Wait::Menu | Wait::Inventory { .. }));
        if !is_covered && !self.state.screen.text_mode {
            self.draw_status_line();
        }
    }

    pub(crate) fn place_object(&mut self, number: u8, x: u8, y: u8) {
        // The first also forgets where it stood, or it would collide with all that lies between.
        for action in [Action::Position, Action::RepositionTo] {
            self.act(action, [number, x, y, 0, 0, 0, 0]);
        }
        self.show_changes();
    }

    pub(crate) fn dress_object(&mut self, number: u8, [view, loop_number, cel]: [u8; 3]) {
        self.load(Kind::View.id(view));
        self.set_view(number, view);
        self.set_loop(number, loop_number);
        self.set_cel(number, cel);
        self.show_changes();
    }

    pub(crate) fn follow_rebuild(&mut self, earlier: &Game) {
        if matches!(self.state.outcome, Outcome::Fault(_)) {
            self.abandon_cycle();
        }
        self.follow_items(earlier);
        self.fit_to_game();
        let game = self.game;
        let has_changed = |id| {
            let [before, now] = [earlier, game].map(|it| it.record(id).ok().map(|it| &it.data));
            before != now
        };
        for number in self.state.stage.numbers() {
            let object = self.state.stage[number];
            let is_dressed = object.has_view && self.loop_count(number) > 0;
            if is_dressed && has_changed(Kind::View.id(object.view)) {
                // This takes the cel's new size, and another cel if that one has gone.
                self.set_loop(number, object.loop_number.min(self.loop_count(number) - 1));
            }
        }
        let mut art = (0..=u8::MAX).flat_map(|it| [Kind::Picture.id(it), Kind::View.id(it)]);
        if art.any(has_changed) {
            self.show_changes();
        }
        self.state.screen.touch();
    }

    /// An item keeps its place under a new number. One that has not moved goes where it now starts.
    fn follow_items(&mut self, earlier: &Game) {
        let (before, now) = (&earlier.inventory.items, &self.game.inventory.items);
        let rooms = now.iter().enumerate().map(|(number, item)| {
            let is_namesake = |&old: &usize| before.get(old).is_some_and(|it| it.name == item.name);
            let is_renamed = || now.iter().all(|it| it.name != before[number].name);
            let old = std::iter::once(number).chain(0..before.len()).find(is_namesake);
            let old = old.or_else(|| (number < before.len() && is_renamed()).then_some(number));
            let room =
                |old: usize| self.state.memory.items.get(old).filter(|&&it| it != before[old].room);
            old.and_then(room).copied().unwrap_or(item.room)
        });
        self.state.memory.items = rooms.collect();
    }

    fn show_changes(&mut self) {
        self.redraw(Layer::Frozen, &[]);
        self.redraw_picture();
    }
}
