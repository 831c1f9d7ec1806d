//! What the values on the priority screen mean.

use daventry_formats::picture::HEIGHT;
use serde::{Deserialize, Serialize};

/// How near the viewer something is: it hides what has a lower priority.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Priority(pub u8);

impl Priority {
    /// That of a cleared screen, which hides nothing.
    pub const BACKGROUND: Self = Self(4);
    /// Scenery of this priority hides everything; an object of it ignores control lines.
    pub const TOP: Self = Self(15);
}

/// The four lowest values, which steer movement and say nothing of depth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Wall,
    /// A wall that `ignore.blocks` opens.
    ConditionalWall,
    /// Sets f3 while ego touches it.
    Signal,
    Water,
}

impl Control {
    pub const fn from_value(value: u8) -> Option<Self> {
        match value {
            0 => Some(Self::Wall),
            1 => Some(Self::ConditionalWall),
            2 => Some(Self::Signal),
            3 => Some(Self::Water),
            _ => None,
        }
    }

    /// Walls and signals survive under a sprite; water does not.
    pub const fn is_line(value: u8) -> bool {
        value < Self::Water as u8
    }
}

/// Which values lie under an object's baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Footing(u16);

impl Footing {
    pub fn on(values: &[u8]) -> Self {
        Self(values.iter().fold(0, |seen, value| seen | 1 << (value & 15)))
    }

    pub const fn touches(self, control: Control) -> bool {
        self.0 & 1 << control as u8 != 0
    }

    pub const fn is_all_water(self) -> bool {
        self.0 == 1 << Control::Water as u8
    }

    pub const fn is_barred(self, ignores_blocks: bool) -> bool {
        self.touches(Control::Wall) || (!ignores_blocks && self.touches(Control::ConditionalWall))
    }
}

/// The priority that each row gives an object standing on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bands {
    /// The first row of priority 5. The ten bands from there share the rows below.
    pub base: u8,
}

impl Default for Bands {
    fn default() -> Self {
        Self { base: 48 }
    }
}

impl Bands {
    const ROWS: i32 = HEIGHT as i32;

    pub fn priority_at(self, y: i16) -> Priority {
        let below = i32::from(y).min(Self::ROWS - 1) - i32::from(self.base);
        if below < 0 {
            return Priority::BACKGROUND;
        }
        // A band's height in 168ths of a row, rounded down as in the original.
        let band = (Self::ROWS - i32::from(self.base)) * Self::ROWS / 10;
        Priority((5 + below * Self::ROWS / band).min(15) as u8)
    }

    /// The first row with this priority or a higher one; 168 if there is none.
    pub fn top_of(self, priority: Priority) -> i16 {
        (0..HEIGHT as i16).find(|&y| self.priority_at(y) >= priority).unwrap_or(HEIGHT as i16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_bands_are_twelve_rows_high() {
        let priorities = [-3, 47, 48, 59, 60, 167, 255].map(|y| Bands::default().priority_at(y).0);
        assert_eq!(priorities, [4, 4, 5, 5, 6, 14, 14]);
        assert_eq!(Bands::default().top_of(Priority(9)), 96);
    }

    #[test]
    fn a_base_below_the_picture_leaves_one_band() {
        assert_eq!(Bands { base: 168 }.priority_at(200), Priority::BACKGROUND);
    }

    #[test]
    fn water_counts_only_under_the_whole_baseline() {
        assert!(Footing::on(&[3, 3]).is_all_water());
        assert!(!Footing::on(&[3, 4]).is_all_water());
        assert!(Footing::on(&[2, 4]).touches(Control::Signal));
    }
}
