//! How the window is shared between the picture, a panel and the strip, and what a click hits.

use daventry_player::{Command, Panel};

use super::{Overlay, canvas, panel, strip};
use crate::scale::Area;

/// A panel beside the picture is at least this wide.
const NARROWEST_PANEL: usize = 130;
/// The most of the window that a panel takes, in percent: of its width, and of its height.
const MOST_SHARE: (usize, usize) = (55, 50);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Row(usize),
    /// The arrow that turns a row's setting back.
    TurnBack(usize),
    Options(usize),
    /// A part of a panel or of the strip that does nothing.
    Backing,
    Timeline,
    PlayOn,
    Command(Command),
    /// Has its place among the session's buttons.
    GameButton(usize),
}

impl Target {
    pub(crate) fn row(self) -> Option<usize> {
        match self {
            Self::Row(row) | Self::TurnBack(row) | Self::Options(row) => Some(row),
            _ => None,
        }
    }
}

/// Where things were painted last, in the canvas's units.
#[derive(Default)]
pub(crate) struct Layout {
    zoom: usize,
    /// What is left for the picture, or all of the window if none is shown.
    pub(super) stage: Area,
    pub(super) panel: Area,
    /// Those on top come last.
    pub(super) targets: Vec<(Area, Target)>,
    /// The ticks at the timeline's two ends.
    pub(super) ticks: (u32, u32),
    /// Of the panel.
    title: String,
    pub(super) first_row: usize,
    pub(crate) columns: usize,
    /// A panel that has been beside the picture stays there, at no less than this width, so that
    /// the picture does not jump about as the rows change.
    side_width: Option<usize>,
}

impl Layout {
    /// Gives the pixels that are left for the picture, which has the proportions of `shape`.
    pub(crate) fn arrange(
        &mut self,
        overlay: &Overlay<'_>,
        size: (usize, usize),
        shape: (usize, usize),
    ) -> Area {
        self.zoom = canvas::zoom(size);
        let strip = overlay.strip.as_ref().map_or(0, |_| strip::HEIGHT);
        let (width, height) = (size.0 / self.zoom, (size.1 / self.zoom).saturating_sub(strip));
        let title = overlay.panel.map_or("", |panel| &panel.title);
        if self.title != title {
            (self.title, self.first_row, self.side_width) = (title.into(), 0, None);
        }
        self.stage = Area { x: 0..width, y: 0..height };
        self.panel = self.stage.clone();
        if let Some(panel) = overlay.panel.filter(|_| overlay.shows_picture) {
            self.dock(panel, shape);
        }
        // The pixels that make no whole unit go to the picture.
        let end = |units: usize, pixels: usize| {
            if units == pixels / self.zoom { pixels } else { (units * self.zoom).max(1) }
        };
        Area { x: 0..end(self.stage.x.end, size.0), y: 0..end(self.stage.y.end, size.1) }
    }

    /// Beside the picture or under it, whichever leaves that larger.
    fn dock(&mut self, panel: &Panel, shape: (usize, usize)) {
        let (width, height) = (self.stage.x.end, self.stage.y.end);
        let picture_width = |width: usize, height: usize| width.min(height * shape.0 / shape.1);
        let wanted = if panel.is_grid { width } else { panel::natural_width(panel) };
        let beside = wanted.max(self.side_width.unwrap_or(NARROWEST_PANEL));
        let beside = beside.min(width * MOST_SHARE.0 / 100);
        let (tallest, natural) = (height * MOST_SHARE.1 / 100, panel::natural_height(panel, width));
        // In a tall window, a list that must scroll has more room under the picture too.
        let may_lie_under = height > width || natural <= tallest && !panel.is_grid;
        let under = natural.min(tallest);
        if may_lie_under
            && self.side_width.is_none()
            && picture_width(width, height - under) > picture_width(width - beside, height)
        {
            (self.stage.y.end, self.panel.y.start) = (height - under, height - under);
        } else {
            (self.stage.x.end, self.panel.x.start) = (width - beside, width - beside);
            self.side_width = Some(beside);
        }
    }

    pub(crate) fn target(&self, x: f64, y: f64) -> Option<Target> {
        let (x, y) = ((x as usize).checked_div(self.zoom)?, y as usize / self.zoom);
        let hit = self.targets.iter().rfind(|(area, _)| area.x.contains(&x) && area.y.contains(&y));
        hit.map(|hit| hit.1)
    }

    pub(crate) fn tick_at(&self, x: f64) -> Option<u32> {
        let (area, _) = self.targets.iter().find(|target| target.1 == Target::Timeline)?;
        let along = (x / self.zoom as f64 - area.x.start as f64) / area.x.len() as f64;
        Some(self.ticks.0 + (f64::from(self.ticks.1 - self.ticks.0) * along.clamp(0.0, 1.0)) as u32)
    }

    pub(crate) fn shown_rows(&self) -> Option<(usize, usize)> {
        Some((self.first_row, self.targets.iter().rev().find_map(|target| target.1.row())?))
    }
}
