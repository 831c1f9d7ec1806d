//! What the pointer does on the roll.

use daventry_formats::sound::{NOISE_VOICE, Note, Sound};
use eframe::egui::{Align, Color32, CursorIcon, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use super::roll::{Bar, MARGIN, Roll, bars, sound_of};
use super::timeline::{Placed, all_placed};
use super::{Before, Selection, SoundEditor};
use crate::look::{self, PointerEvent};
use crate::marquee::dashed_rect;
use crate::page::PageContext;

/// How much of a bar's right end drags its length, in the window's points.
const END: f32 = 6.0;

pub enum Gesture {
    /// Of the white line.
    Seek,
    Box {
        from: Pos2,
        to: Pos2,
        kept: Selection,
    },
    Notes(Box<Held>),
}

pub struct Held {
    before: Before,
    /// What is taken from the sound as it was, and what is dragged: the same, or a new note.
    removed: Vec<Placed>,
    notes: Vec<Placed>,
    /// The one under the pointer, which is kept to the grid.
    lead: Placed,
    from: Pos2,
    sets_length: bool,
}

fn is_at_end(place: Rect, at: Pos2) -> bool {
    at.x >= place.right() - END.min(place.width() / 3.0)
}

impl SoundEditor {
    pub(super) fn roll(
        &mut self,
        ui: &mut Ui,
        mut roll: Roll,
        sound: &Sound,
        cx: &mut PageContext<'_>,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(roll.rect.max.to_vec2(), Sense::CLICK | Sense::DRAG);
        roll.rect = roll.rect.translate(rect.min.to_vec2());
        let mut bars = bars(sound);
        bars.retain(|bar| !self.is_muted[bar.placed.voice]);
        let heard = bars.iter().filter(|bar| !bar.placed.is_rest()).count();
        response
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, look::counted(heard, "note")));
        let middle_c = Rect::from_min_size(roll.corner(0, 60), roll.unit);
        let origin = ui.interact(middle_c, ui.scope_id().with("origin"), Sense::hover());
        origin.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The start of C4"));
        let painter = ui.painter_at(rect);
        let grid = Rect::from_min_max(painter.clip_rect().min + MARGIN, painter.clip_rect().max);
        for event in look::pointer_events(&response, &mut self.is_held) {
            match event {
                PointerEvent::Press { at, .. } if !grid.contains(at) => {
                    self.gesture = Some(Gesture::Seek);
                    self.drag(at, roll, &bars, cx);
                }
                PointerEvent::Press { at, is_secondary, modifiers } => {
                    match self.bar_at(at, roll, &bars) {
                        Some(bar) if is_secondary => {
                            self.change(&self.before(cx), &[bar.placed], &[], cx)
                        }
                        Some(bar) if modifiers.shift => self.toggle(bar.placed),
                        Some(bar) => self.grasp(bar.placed, at, is_at_end(roll.place(bar), at), cx),
                        None if is_secondary => {}
                        None if self.draws && cx.is_editable() && !modifiers.shift => {
                            self.place_note(at, roll, cx)
                        }
                        None => {
                            self.selection.retain(|_| modifiers.shift);
                            self.tick = self.on_grid(roll.tick_at(at));
                            self.gesture = Some(Gesture::Box {
                                from: at,
                                to: at,
                                kept: self.selection.clone(),
                            });
                        }
                    }
                }
                PointerEvent::Drag(at) => self.drag(at, roll, &bars, cx),
                PointerEvent::Release => self.gesture = None,
            }
            ui.ctx().request_repaint();
        }
        roll.paint_grid(&painter, self.step);
        for bar in &bars {
            roll.paint_bar(&painter, bar, self.is_selected(bar.placed));
        }
        if let Some(Gesture::Box { from, to, .. }) = self.gesture {
            dashed_rect(&painter, Rect::from_two_pos(from, to));
        }
        roll.paint_margins(&painter);
        let x = roll.corner(self.tick, 0).x;
        painter.vline(x, rect.y_range(), (1.5, Color32::WHITE));
        let head = Rect::from_center_size([x, grid.center().y].into(), Vec2::splat(1.0));
        if self.playing.is_some() && !ui.is_rect_visible(head) {
            ui.scroll_to_rect(head.translate([-MARGIN.x, 0.0].into()), Some(Align::Min));
        }
        if let Some(at) =
            response.hover_pos().filter(|it| grid.contains(*it) && self.gesture.is_none())
            && let Some(bar) = self.bar_at(at, roll, &bars)
        {
            if is_at_end(roll.place(bar), at) {
                ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            }
            response.on_hover_text_at_pointer(bar.describe());
        }
    }

    /// The pencil draws over rests. Of notes that overlap, the chosen voice's is taken.
    fn bar_at<'a>(&self, at: Pos2, roll: Roll, bars: &'a [Bar]) -> Option<&'a Bar> {
        let under = bars.iter().filter(|bar| roll.place(bar).expand(0.5).contains(at));
        let under = under.filter(|bar| !self.draws || !bar.placed.is_rest());
        under.max_by_key(|bar| (!bar.placed.is_rest(), bar.placed.voice == self.voice))
    }

    fn on_grid(&self, tick: f32) -> u32 {
        (tick / self.step as f32).round() as u32 * self.step
    }

    fn toggle(&mut self, note: Placed) {
        if !self.selection.remove(&(note.voice, note.start)) {
            self.selection.insert((note.voice, note.start));
        }
    }

    fn grasp(&mut self, lead: Placed, from: Pos2, sets_length: bool, cx: &mut PageContext<'_>) {
        if !self.is_selected(lead) {
            self.select(&[lead]);
        }
        if lead.voice != NOISE_VOICE {
            self.voice = lead.voice;
        }
        self.tick = lead.start;
        self.try_out(lead);
        let before = self.before(cx);
        let mut notes = self.selected(&before.sound);
        notes.retain(|it| !it.is_rest());
        let held = Held { before, removed: notes.clone(), notes, lead, from, sets_length };
        self.gesture =
            Some(Gesture::Notes(Box::new(held))).filter(|_| cx.is_editable() && !lead.is_rest());
    }

    /// One step of the grid long, and as loud as the voice's note before it.
    fn place_note(&mut self, at: Pos2, roll: Roll, cx: &mut PageContext<'_>) {
        let Some((voice, divisor)) = sound_of(roll.key_at(at), self.voice) else { return };
        let (before, start) = (self.before(cx), roll.tick_at(at) as u32 / self.step * self.step);
        let heard = all_placed(&before.sound).filter(|it| it.voice == voice && !it.is_rest());
        let nearest = heard.min_by_key(|it| (it.start > start, it.start.abs_diff(start)));
        let attenuation = nearest.map_or(0, |it| it.note.attenuation);
        let lead = Placed {
            voice,
            start,
            note: Note { duration: self.step as u16, divisor, attenuation },
        };
        self.is_muted[voice] = false;
        self.change(&before, &[], &[lead], cx);
        self.try_out(lead);
        let held = Held {
            before,
            removed: Vec::new(),
            notes: vec![lead],
            lead,
            from: at,
            sets_length: true,
        };
        self.gesture = Some(Gesture::Notes(Box::new(held)));
    }

    fn drag(&mut self, at: Pos2, roll: Roll, bars: &[Bar], cx: &mut PageContext<'_>) {
        let Some(mut gesture) = self.gesture.take() else { return };
        match &mut gesture {
            Gesture::Seek => self.tick = self.on_grid(roll.tick_at(at)),
            Gesture::Box { from, to, kept } => {
                *to = at;
                let area = Rect::from_two_pos(*from, at);
                let boxed = bars
                    .iter()
                    .filter(|it| !it.placed.is_rest() && area.intersects(roll.place(it)));
                self.selection = boxed.map(|it| (it.placed.voice, it.placed.start)).collect();
                self.selection.extend(&*kept);
            }
            Gesture::Notes(held) => self.drag_notes(held, at, roll, cx),
        }
        self.gesture = Some(gesture);
    }

    /// A note that lies off the grid stays there until it is dragged half a step.
    fn drag_notes(&mut self, held: &Held, at: Pos2, roll: Roll, cx: &mut PageContext<'_>) {
        let ticks = (at.x - held.from.x) / roll.unit.x;
        let edge = if held.sets_length { held.lead.end() } else { held.lead.start };
        let is_far = 2.0 * ticks.abs() >= self.step as f32;
        let goal = if is_far { self.on_grid(edge as f32 + ticks) } else { edge };
        let later = i64::from(goal) - i64::from(edge);
        let earliest = held.notes.iter().map(|it| i64::from(it.start)).min().unwrap_or(0);
        let higher = roll.key_at(at) - roll.key_at(held.from);
        let dragged = |note: Placed| {
            let length = i64::from(note.note.ticks());
            if held.sets_length {
                note.lasting((length + later).max(length.min(self.step.into())))
            } else {
                let start = (i64::from(note.start) + later.max(-earliest)) as u32;
                Placed { start, ..note.raised(higher) }
            }
        };
        let (lead, notes) =
            (dragged(held.lead), Vec::from_iter(held.notes.iter().copied().map(dragged)));
        self.change(&held.before, &held.removed, &notes, cx);
        if self.tried != Some(lead.note.divisor) {
            self.try_out(lead);
        }
    }
}
