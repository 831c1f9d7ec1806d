//! Daventry's own messages and panels, over the game.

mod canvas;
mod panel;

use daventry_player::{Command, Line, Panel, Timeline};

pub(crate) use canvas::Canvas;
use canvas::{CHARACTER, LINE, width_of, wrap};

use crate::scale::Area;

const PAPER: u32 = 0x14_1A2E;
const EDGE: u32 = 0x4A_5A8C;
const INK: u32 = 0xF2_F0E6;
const FAINT: u32 = 0x9A_A6C8;
const GOLD: u32 = 0xFF_D75E;
const CHOSEN: u32 = 0x2E_4A9E;
const ALARM: u32 = 0x8C_1C1C;
const MARGIN: usize = 4;
/// An error may be long, and the game should still be seen.
const MOST_PROBLEM_LINES: usize = 10;

#[derive(Default)]
pub(crate) struct Overlay<'a> {
    pub(crate) panel: Option<&'a Panel>,
    pub(crate) notices: Vec<&'a str>,
    pub(crate) problem: Option<&'a str>,
    pub(crate) status: Option<String>,
    pub(crate) timeline: Option<Timeline>,
    pub(crate) line: Option<&'a Line>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Row(usize),
    Panel,
    Timeline,
}

/// Where things were painted last.
#[derive(Default)]
pub(crate) struct Layout {
    zoom: usize,
    /// Those on top come last.
    targets: Vec<(Area, Target)>,
    /// The ticks at the timeline's two ends.
    ticks: (u32, u32),
    /// The panel's title, and the first of its rows that is shown.
    scroll: (String, usize),
}

impl Layout {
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
        let Some((_, Target::Row(last))) = self.targets.last() else { return None };
        Some((self.scroll.1, *last))
    }
}

impl Overlay<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.panel.is_none()
            && self.notices.is_empty()
            && self.problem.is_none()
            && self.timeline.is_none()
            && self.footer().is_none()
    }

    fn footer(&self) -> Option<String> {
        let advice = self.line.and_then(|line| {
            let key = Command::Complete.keys()[0];
            let last_words = line.completions.iter().filter_map(|it| it.rsplit(' ').next());
            match &line.correction {
                Some(correction) => Some(format!("Did you mean \"{correction}\"? {key}")),
                None if line.completions.is_empty() => None,
                None => {
                    Some(format!("{key}: {}", last_words.take(3).collect::<Vec<_>>().join(", ")))
                }
            }
        });
        // While time stands still, that matters more.
        if self.timeline.is_some() { self.status.clone() } else { advice.or(self.status.clone()) }
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas<'_>, layout: &mut Layout) {
        layout.zoom = canvas.zoom;
        layout.targets.clear();
        let columns = canvas.width.saturating_sub(4 * MARGIN) / CHARACTER;
        let mut bottom = canvas.height;
        if let Some(timeline) = &self.timeline {
            bottom = paint_timeline(timeline, canvas, layout);
        }
        if let Some(lines) = self.footer().map(|text| wrap(&text, columns)) {
            label(canvas, bottom.saturating_sub(lines.len() * LINE + MARGIN), &lines, PAPER, FAINT);
        }
        match self.panel {
            Some(panel) => panel::paint(panel, canvas, layout),
            None => layout.scroll = Default::default(),
        }
        let mut top = if self.panel.is_some() { 0 } else { canvas.height / 20 };
        if let Some(mut lines) = self.problem.map(|text| wrap(text, columns)) {
            lines.truncate(MOST_PROBLEM_LINES);
            top = label(canvas, top, &lines, ALARM, INK) + 1;
        }
        for notice in &self.notices {
            top = label(canvas, top, &wrap(notice, columns), PAPER, GOLD) + 1;
        }
    }
}

/// A box in the middle of the window's width. Gives its bottom.
fn label(canvas: &mut Canvas<'_>, top: usize, lines: &[String], paper: u32, ink: u32) -> usize {
    let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 2 * MARGIN;
    let (left, bottom) =
        (canvas.width.saturating_sub(width) / 2, top + lines.len() * LINE + MARGIN);
    frame(canvas, &Area { x: left..left + width, y: top..bottom }, paper);
    for (top, line) in (top + 1..).step_by(LINE).zip(lines) {
        canvas.write(left + MARGIN, top, line, ink);
    }
    bottom
}

fn frame(canvas: &mut Canvas<'_>, area: &Area, paper: u32) {
    canvas.fill(area, EDGE);
    let inside = |span: &std::ops::Range<usize>| span.start + 1..span.end.saturating_sub(1);
    canvas.fill(&Area { x: inside(&area.x), y: inside(&area.y) }, paper);
}

/// Along the bottom. Gives its top.
fn paint_timeline(timeline: &Timeline, canvas: &mut Canvas<'_>, layout: &mut Layout) -> usize {
    let top = canvas.height.saturating_sub(12);
    let track = 2 * MARGIN..canvas.width.saturating_sub(2 * MARGIN).max(2 * MARGIN + 1);
    let place = |tick: u32| {
        let (gone, all) = (tick.saturating_sub(timeline.start), timeline.end - timeline.start);
        track.start + (u64::from(gone) * track.len() as u64 / u64::from(all.max(1))) as usize
    };
    let now = place(timeline.now);
    canvas.fill(&Area { x: 0..canvas.width + 1, y: top..canvas.height + 1 }, PAPER);
    canvas.fill(&Area { x: track.clone(), y: top + 5..top + 7 }, EDGE);
    canvas.fill(&Area { x: track.start..now, y: top + 5..top + 7 }, GOLD);
    for x in timeline.rooms.iter().map(|&tick| place(tick)) {
        canvas.fill(&Area { x: x..x + 1, y: top + 3..top + 9 }, FAINT);
    }
    canvas.fill(&Area { x: now - 2..now + 2, y: top + 1..top + 11 }, INK);
    layout.ticks = (timeline.start, timeline.end);
    layout.targets.push((Area { x: track, y: top..canvas.height + 1 }, Target::Timeline));
    top
}

#[cfg(test)]
mod tests {
    use daventry_player::{Picture, Row};

    use super::*;

    fn long_panel() -> Panel {
        let mut rows: Vec<_> = (0..99).map(|at| Row::new("word ".repeat(at), "é\u{7}字")).collect();
        rows[70].thumbnail = Some(Picture { width: 2, pixels: vec![[9; 4]; 4] });
        Panel::new(
            "A title that is far too long for the smallest of windows",
            "█".repeat(200),
            rows,
        )
    }

    #[test]
    fn the_selected_row_can_be_clicked_at_any_size() {
        let (mut panel, mut layout) = (long_panel(), Layout::default());
        for size in [(320, 200), (960, 720), (1921, 1080), (333, 999)] {
            for selected in [0, 70, 98, 3] {
                panel.selected = selected;
                let mut pixels = vec![0; size.0 * size.1];
                let overlay = Overlay { panel: Some(&panel), ..Overlay::default() };
                overlay.paint(&mut Canvas::new(&mut pixels, size), &mut layout);
                let lit = pixels.iter().position(|&pixel| pixel == CHOSEN).unwrap();
                let target = layout.target((lit % size.0) as f64, (lit / size.0) as f64);
                assert_eq!(target, Some(Target::Row(selected)), "{size:?}");
            }
        }
    }

    #[test]
    fn a_window_smaller_than_its_margins_is_only_covered() {
        let (panel, mut pixels) = (long_panel(), [0; 6]);
        let overlay = Overlay { panel: Some(&panel), notices: vec!["Saved"], ..Overlay::default() };
        overlay.paint(&mut Canvas::new(&mut pixels, (3, 2)), &mut Layout::default());
        assert!(pixels.contains(&EDGE));
    }
}
