//! Putting pictures and objects on the screen.

use arrayvec::ArrayVec;
use daventry_formats::commands::Operands;
use daventry_formats::picture::HEIGHT;
use daventry_formats::{Flag, Kind};
use daventry_graphics::{Priority, Rect, spiral};
use daventry_loader::Extensions;

use super::Run;
use crate::screen::{Drawing, DrawnObject, PlacedCel};
use crate::state::{EGO, Object, Wait};

/// What drawing counts for against a tick's budget, so that a loop of it stays responsive.
const PICTURE_COST: u32 = 2000;
const SPRITES_COST: u32 = 100;

/// Frozen objects are drawn first, and updating ones over them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Frozen,
    Updating,
}

impl Layer {
    /// Whether redrawing from this layer up takes in an object.
    fn reaches(self, updating: bool) -> bool {
        updating || self == Self::Frozen
    }
}

impl Run<'_> {
    pub(super) fn draw_picture(&mut self, drawing: Drawing) {
        let (Drawing::Picture { number } | Drawing::Overlay { number }) = drawing else { return };
        let Some(picture) = self.require(self.game.picture(number)) else { return };
        if matches!(picture, daventry_loader::Picture::Vector(_)) {
            self.expect_loaded(Kind::Picture.id(number));
        }
        self.spent += PICTURE_COST;
        self.state.screen.add_drawing(drawing, self.game);
        self.state.screen.picture_shown = false;
        self.redraw(Layer::Frozen, &[]);
    }

    pub(super) fn show_picture(&mut self) {
        if self.game.profile.leaves_windows {
            self.state.memory[Flag::LEAVE_WINDOW] = false;
            self.close_window();
        }
        self.spent += SPRITES_COST;
        self.state.screen.picture_shown = true;
        self.state.screen.reveal(Rect::PICTURE);
    }

    pub(super) fn show_priority_screen(&mut self) {
        if !self.state.screen.text_mode {
            self.state.screen.show_priorities(self.game);
        }
        self.state.wait = Some(Wait::PriorityScreen);
    }

    pub(super) fn shake_screen(&mut self, count: u8) {
        if self.game.extensions.palettes && Extensions::names_palette(count) {
            // Some games come without their palette files, and keep the colours that they have.
            if self.game.palette(count).is_some()
                && self.state.screen.palette.replace(count) != Some(count)
            {
                self.state.screen.touch();
            }
        } else if count != 0 {
            self.state.wait = Some(Wait::shake(count));
        }
    }

    pub(super) fn add_to_picture(
        &mut self,
        [view, loop_number, cel, x, y, priority, margin]: Operands,
    ) {
        let Some(loops) = self.require(self.game.view(view)).map(|view| &view.loops) else {
            return;
        };
        self.expect_loaded(Kind::View.id(view));
        let last_of = |count: usize| count.saturating_sub(1) as u8;
        let chosen_loop = loop_number.min(last_of(loops.len()));
        let cels = loops.get(usize::from(chosen_loop)).map_or(&[][..], |each| &each.cels);
        let chosen_cel = cel.min(last_of(cels.len()));
        if (chosen_loop, chosen_cel) != (loop_number, cel) || cels.is_empty() {
            self.warn(format_args!("view {view} has no cel {cel} in a loop {loop_number}"));
        }
        let Some(image) = cels.get(usize::from(chosen_cel)) else { return };

        let fits = |&(x, y): &(i16, i16)| {
            Rect::PICTURE.contains(Rect::standing(x, y, image.width, image.height))
        };
        let (x, y) =
            spiral(x.into(), y.into()).inspect(|_| self.spent += 1).find(fits).unwrap_or_default();

        // The original packs the two into one byte.
        let (base, priority) = ((priority >> 4 | margin) & 15, priority & 15);
        let bands = self.state.stage.bands();
        let priority = if priority == 0 { bands.priority_at(y) } else { Priority(priority) };
        let placed = PlacedCel { view, loop_number: chosen_loop, cel: chosen_cel, x, y, priority };
        // The original places and draws the cel as an object numbered 0, which sets ego's flags.
        (self.state.memory[Flag::ON_WATER], self.state.memory[Flag::ON_SIGNAL]) = (false, false);
        self.note_if_hidden(placed, &[]);
        self.state
            .screen
            .add_drawing(Drawing::Cel { placed, base, band_base: bands.base }, self.game);
        self.redraw(Layer::Frozen, &[Rect::standing(x, y, image.width, image.height)]);
    }

    pub(super) fn draw_object(&mut self, number: u8) {
        let Object { drawn, has_view, .. } = self.state.stage[number];
        if !has_view {
            return self.warn(format_args!("object {number} is drawn before it has a view"));
        }
        if drawn {
            return;
        }
        self.state.stage[number].updating = true;
        self.find_position(number);
        let object = &mut self.state.stage[number];
        (object.previous_x, object.previous_y) = (object.x, object.y);
        (object.shown_width, object.shown_height) = (object.width, object.height);
        (object.drawn, object.holds_cel) = (true, false);
        self.redraw_object(number);
    }

    pub(super) fn erase_object(&mut self, number: u8) {
        if std::mem::take(&mut self.state.stage[number].drawn) {
            self.redraw_object(number);
        }
    }

    /// Brings one object's part of the display up to date.
    pub(super) fn redraw_object(&mut self, number: u8) {
        let object = &mut self.state.stage[number];
        let (layer, area) = (
            if object.updating { Layer::Updating } else { Layer::Frozen },
            object.take_changed_area(),
        );
        self.redraw(layer, &[area]);
    }

    pub(super) fn set_updating(&mut self, number: u8, updating: bool) {
        if std::mem::replace(&mut self.state.stage[number].updating, updating) != updating {
            self.redraw(Layer::Frozen, &[]);
        }
    }

    /// The original redraws everything whenever it loads or frees memory. That brings frozen
    /// objects up to date, unseen until something passes over them.
    pub(super) fn redraw_for_memory(&mut self) {
        if self.state.screen.scene.sprites.first().is_some_and(|drawn| !drawn.updating) {
            self.redraw(Layer::Frozen, &[]);
        }
    }

    pub(super) fn force_update(&mut self) {
        self.redraw_and_show(Layer::Frozen);
    }

    /// Their images stay on the display until something is drawn there.
    pub(super) fn unanimate_all(&mut self) {
        for object in &mut self.state.stage.objects {
            (object.animated, object.drawn) = (false, false);
        }
        self.redraw(Layer::Frozen, &[]);
    }

    /// Redraws the objects from a layer up, displays them, and notes which have not moved.
    pub(super) fn redraw_and_show(&mut self, layer: Layer) {
        let mut areas = ArrayVec::<Rect, 256>::new();
        for object in &mut self.state.stage.objects {
            if object.is_shown() && layer.reaches(object.updating) {
                areas.push(object.take_changed_area());
                if object.step_countdown == object.step_time {
                    object.stuck = (object.x, object.y) == (object.previous_x, object.previous_y);
                    (object.previous_x, object.previous_y) = (object.x, object.y);
                }
            }
        }
        self.redraw(layer, &areas);
    }

    /// Redraws the objects from a layer up. The display follows only inside `shown`.
    pub(super) fn redraw(&mut self, layer: Layer, shown: &[Rect]) {
        self.spent += SPRITES_COST;
        // An object set going while frozen is in both layers until the frozen one is redrawn.
        let mut sprites = ArrayVec::<DrawnObject, 512>::new();
        let kept =
            self.state.screen.scene.sprites.iter().filter(|drawn| !layer.reaches(drawn.updating));
        sprites.extend(kept.copied().take(256));
        for (number, object) in self.state.stage.objects.iter().enumerate() {
            if object.is_shown() && layer.reaches(object.updating) {
                sprites.push(self.as_drawn(number as u8, object));
            }
        }
        sprites.sort_unstable_by_key(|drawn| (drawn.updating, drawn.rank, drawn.object));
        self.state.screen.set_sprites(&sprites, shown, self.game);

        if let Some(ego) =
            sprites.iter().rposition(|drawn| drawn.object == EGO && layer.reaches(drawn.updating))
        {
            self.note_if_hidden(sprites[ego].placed, &sprites[..ego]);
        }
    }

    fn note_if_hidden(&mut self, placed: PlacedCel, earlier: &[DrawnObject]) {
        let shows = self.state.screen.scene.shows(placed, earlier, self.game);
        self.state.memory[Flag::EGO_HIDDEN] = !shows;
    }

    fn as_drawn(&self, number: u8, object: &Object) -> DrawnObject {
        let &Object { view, loop_number, cel, x, y, priority, updating, .. } = object;
        let (stage, profile) = (&self.state.stage, &self.game.profile);
        let rank = match stage.band_base {
            _ if !updating && !profile.sorts_frozen_objects => 0,
            _ if !object.fixed_priority => y,
            None => 12 * (i16::from(priority.0) - 1),
            Some(_) if profile.new_bands_missort => HEIGHT as i16,
            Some(_) => stage.bands().top_of(priority) - 1,
        };
        let placed =
            PlacedCel { view, loop_number, cel, x, y, priority: Priority(priority.0 & 15) };
        DrawnObject { object: number, updating, rank, placed }
    }
}
