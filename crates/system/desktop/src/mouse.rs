//! What the mouse does in the window: to the strip, to a panel, or to the game.

use std::time::{Duration, Instant};

use daventry_engine::{Button, Input, Key};
use daventry_player::{Command, Intent};

use crate::content::Content;
use crate::overlay::{Layout, Target};

/// A second click this soon, within this many pixels, is part of a double click.
const DOUBLE_CLICK: (Duration, f64) = (Duration::from_millis(500), 8.0);

/// What a click was on: the panel's title and the row's text, or a button's.
type Subject = [Option<String>; 2];

struct Click {
    time: Instant,
    place: (f64, f64),
    subject: Subject,
}

#[derive(Default)]
pub(crate) struct Mouse {
    /// `None` until the system has said where it is.
    place: Option<(f64, f64)>,
    last_click: Option<Click>,
    /// What the left button went down on, until it comes up.
    pressed: Option<Target>,
    /// Rows that the wheel has turned by, but not whole ones yet.
    scrolled: f64,
}

fn subject(target: Option<Target>, content: &Content<'_>) -> Subject {
    let text = match target {
        // The button stays where it is while its panel opens and closes.
        Some(Target::Command(command)) => return [None, Some(command.name().into())],
        Some(Target::GameButton(index)) => {
            content.session.as_ref().and_then(|it| Some(it.buttons().get(index)?.text.clone()))
        }
        Some(Target::PlayOn) => Some(String::new()),
        _ => target.and_then(|it| Some(content.panel()?.rows.get(it.row()?)?.text.clone())),
    };
    [content.panel().map(|panel| panel.title.clone()), text]
}

impl Mouse {
    fn target(&self, layout: &Layout) -> Option<Target> {
        self.place.and_then(|(x, y)| layout.target(x, y))
    }

    /// Says whether it has moved. A window that opens under a resting pointer is told its place too.
    fn put(&mut self, place: (f64, f64)) -> bool {
        self.place.replace(place).is_some_and(|before| before != place)
    }

    /// Says whether the click counts. The second half of a double click must not land on something
    /// that came up only with the first.
    fn note_click(&mut self, subject: Subject, time: Instant) -> bool {
        let place = self.place.unwrap_or_default();
        let is_stray = self.last_click.as_ref().is_some_and(|last| {
            let distance = (place.0 - last.place.0).hypot(place.1 - last.place.1);
            time - last.time < DOUBLE_CLICK.0
                && distance <= DOUBLE_CLICK.1
                && last.subject != subject
        });
        if !is_stray {
            self.last_click = Some(Click { time, place, subject });
        }
        !is_stray
    }

    /// `pixel` is the nearest of the game's screen.
    pub(crate) fn point(
        &mut self,
        place: (f64, f64),
        pixel: (u16, u16),
        layout: &Layout,
        content: &mut Content<'_>,
    ) {
        let has_moved = self.put(place);
        if self.pressed == Some(Target::Timeline) {
            self.scrub(layout, content);
        } else if let Some(row) = self.target(layout).and_then(Target::row).filter(|_| has_moved) {
            content.select(row);
        }
        content.input(Input::Pointer { x: pixel.0, y: pixel.1 });
    }

    fn scrub(&self, layout: &Layout, content: &mut Content<'_>) {
        let tick = self.place.and_then(|place| layout.tick_at(place.0));
        if let Some((session, tick)) = content.playing().zip(tick) {
            session.scrub(tick);
        }
    }

    pub(crate) fn release(&mut self, button: Button, content: &mut Content<'_>) {
        if let Some(Target::Command(command)) = self.pressed.take() {
            content.session.iter_mut().for_each(|session| session.let_go(command));
        }
        content.input(Input::Button { button, down: false });
    }

    pub(crate) fn press(
        &mut self,
        button: Button,
        with_shift: bool,
        layout: &Layout,
        content: &mut Content<'_>,
    ) {
        let target = self.target(layout);
        if !self.note_click(subject(target, content), Instant::now()) {
            return;
        }
        let panel = content.panel();
        let row = target.and_then(|it| Some((it.row()?, panel?.rows.get(it.row()?)?.turns)));
        match (target, row) {
            (Some(target), _) if button == Button::Left => self.activate(target, layout, content),
            (_, Some((row, true))) => content.act(Intent::Turn { row, onward: false }),
            (_, Some((row, _))) if panel.is_some_and(|it| it.is_grid) => {
                content.act(Intent::Options(row))
            }
            // With no game behind it, a stray click would close the window.
            _ if panel.is_some() && content.session.is_none() => {}
            _ if panel.is_some() => content.act(Intent::Dismiss),
            (Some(_), _) => {}
            _ if button == Button::Left && with_shift => content.command(Command::WalkToPointer),
            _ => content.input(Input::Button { button, down: true }),
        }
    }

    fn activate(&mut self, target: Target, layout: &Layout, content: &mut Content<'_>) {
        self.pressed = Some(target);
        match target {
            Target::Row(row) => content.act(Intent::Choose(row)),
            Target::TurnBack(row) => content.act(Intent::Turn { row, onward: false }),
            Target::Options(row) => content.act(Intent::Options(row)),
            Target::Backing => {}
            Target::Timeline => self.scrub(layout, content),
            Target::PlayOn => content.input(Input::Press(Key::ENTER)),
            Target::Command(command) => content.command(command),
            Target::GameButton(index) => {
                content.playing().into_iter().for_each(|session| session.push_button(index));
            }
        }
    }

    pub(crate) fn scroll(&mut self, rows_up: f64, layout: &Layout, content: &mut Content<'_>) {
        self.scrolled -= rows_up;
        let rows = self.scrolled.trunc();
        self.scrolled -= rows;
        let Some(panel) = content.panel().filter(|_| rows != 0.0) else { return };
        // From the edge of what is shown, so that the list moves at once.
        let (first, last) = layout.shown_rows().unwrap_or_default();
        let row = if rows < 0.0 { first } else { last };
        let row = row.saturating_add_signed(rows as isize * layout.columns as isize);
        content.select(row.min(panel.rows.len().saturating_sub(1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_pointer_has_not_moved() {
        let mut mouse = Mouse::default();
        assert_eq!(
            [(5.0, 5.0), (5.0, 5.0), (5.0, 6.0)].map(|at| mouse.put(at)),
            [false, false, true]
        );
    }

    #[test]
    fn a_quick_click_in_the_same_place_counts_only_on_the_same_row() {
        let (mut mouse, start) = (Mouse::default(), Instant::now());
        let mut click = |milliseconds, y, text: &str| {
            mouse.put((50.0, y));
            let subject = [Some("Hints".into()), Some(text.into())];
            mouse.note_click(subject, start + Duration::from_millis(milliseconds))
        };
        assert!(click(0, 50.0, "More") && click(100, 50.0, "More"));
        assert!(!click(200, 52.0, "Show me"));
        assert!(click(700, 52.0, "Show me") && click(800, 80.0, "Close"));
    }
}
