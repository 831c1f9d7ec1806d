//! Which moves and clicks of the mouse are meant for a panel.

use std::time::{Duration, Instant};

/// A second click this soon, within this many pixels, is part of a double click.
const DOUBLE_CLICK: (Duration, f64) = (Duration::from_millis(500), 8.0);

#[derive(Default)]
pub(crate) struct Pointer {
    /// `None` until the system has said where it is.
    place: Option<(f64, f64)>,
    /// The click that last opened or closed a panel.
    turning_click: Option<(Instant, (f64, f64))>,
}

impl Pointer {
    pub(crate) fn place(&self) -> (f64, f64) {
        self.place.unwrap_or_default()
    }

    /// Says whether it has moved. A window that opens under a resting pointer is told its place too.
    pub(crate) fn put(&mut self, place: (f64, f64)) -> bool {
        self.place.replace(place).is_some_and(|before| before != place)
    }

    pub(crate) fn note_turning_click(&mut self, now: Instant) {
        self.turning_click = Some((now, self.place()));
    }

    /// Whether a click would land on something that came up only with the first half of a double click.
    pub(crate) fn is_second_click(&self, now: Instant) -> bool {
        let (x, y) = self.place();
        self.turning_click.is_some_and(|(then, at)| {
            now - then < DOUBLE_CLICK.0 && (x - at.0).hypot(y - at.1) <= DOUBLE_CLICK.1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_pointer_has_not_moved() {
        let mut pointer = Pointer::default();
        assert_eq!(
            [(5.0, 5.0), (5.0, 5.0), (5.0, 6.0)].map(|at| pointer.put(at)),
            [false, false, true]
        );
    }

    #[test]
    fn only_a_quick_click_in_the_same_place_is_a_second_one() {
        let (mut pointer, start) = (Pointer::default(), Instant::now());
        pointer.put((50.0, 50.0));
        assert!(!pointer.is_second_click(start));
        pointer.note_turning_click(start);
        pointer.put((52.0, 50.0));
        assert!(pointer.is_second_click(start + Duration::from_millis(200)));
        assert!(!pointer.is_second_click(start + Duration::from_millis(700)));
        pointer.put((52.0, 80.0));
        assert!(!pointer.is_second_click(start + Duration::from_millis(200)));
    }
}
