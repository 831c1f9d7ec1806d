use daventry_formats::picture::{self, BITMAP_LENGTH, Brushes, WIDTH};

use crate::{Control, Footing, Painter, Priority};

/// The colour of a cleared visual screen, and the only one that a fill spreads through.
pub(crate) const WHITE: u8 = 15;

pub(crate) type Screen = [u8; BITMAP_LENGTH];

/// The two 160x168 screens of a room, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Screens {
    /// Palette indexes.
    pub visual: [u8; BITMAP_LENGTH],
    /// Control values 0 to 3 and priorities 4 to 15.
    pub priority: [u8; BITMAP_LENGTH],
}

impl Default for Screens {
    fn default() -> Self {
        Self { visual: [WHITE; BITMAP_LENGTH], priority: [Priority::BACKGROUND.0; BITMAP_LENGTH] }
    }
}

impl Screens {
    pub fn clear(&mut self) {
        self.visual.fill(WHITE);
        self.priority.fill(Priority::BACKGROUND.0);
    }

    /// Draws a picture resource over what is there.
    pub fn draw_picture(&mut self, data: &[u8], brushes: Brushes) {
        let mut painter = Painter::new(brushes);
        picture::commands(data).for_each(|command| painter.apply(command, self));
    }

    /// The priority that a sprite must reach to show at a pixel. Under a wall or a signal line it
    /// is the first other value further down.
    #[inline]
    pub fn depth_at(&self, x: usize, y: usize) -> Priority {
        let mut column = (y..).map_while(|y| self.priority.get(y * WIDTH + x).copied());
        Priority(column.find(|&value| !Control::is_line(value)).unwrap_or(0))
    }

    /// The priority values under a baseline, as far as it lies in the picture.
    #[inline]
    pub fn baseline(&self, x: i16, y: i16, width: u8) -> &[u8] {
        let row = usize::try_from(y).ok().and_then(|y| self.priority.as_chunks::<WIDTH>().0.get(y));
        let column = |x: i16| x.clamp(0, WIDTH as i16) as usize;
        row.map_or(&[], |row| &row[column(x)..column(x.saturating_add(width.into()))])
    }

    #[inline]
    pub fn footing(&self, x: i16, y: i16, width: u8) -> Footing {
        Footing::on(self.baseline(x, y, width))
    }
}
