//! Daventry's own buttons, panels and messages, round the game's picture.

mod canvas;
mod grid;
mod layout;
mod panel;
mod strip;

use daventry_player::{Command, Panel, Session};

pub(crate) use canvas::Canvas;
use canvas::{LINE, width_of, wrap};
pub(crate) use layout::{Layout, Target};
pub(crate) use strip::Strip;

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
    /// Otherwise a panel has the whole window.
    pub(crate) shows_picture: bool,
    pub(crate) strip: Option<Strip>,
    pub(crate) notices: Vec<&'a str>,
    pub(crate) problem: Option<&'a str>,
    pub(crate) tip: Option<String>,
}

/// The height of the strip under a picture of this size. Both are in pixels.
pub(crate) fn strip_height(picture: (usize, usize)) -> usize {
    strip::HEIGHT * canvas::zoom(picture)
}

/// What the key for completing would do, or else the session's status.
pub(crate) fn tip(session: &Session) -> Option<String> {
    if session.timeline().is_some_and(|timeline| timeline.is_active) {
        return None;
    }
    let advice = session.line().and_then(|line| {
        let text = match (&line.correction, line.completions.split_first()) {
            (Some(correction), _) => format!("Did you mean \"{correction}\"?"),
            (None, Some((first, []))) => format!("\"{first}\""),
            (None, Some((first, others))) => {
                let last_words = others.iter().filter_map(|it| it.rsplit(' ').next());
                format!("\"{first}\", or {}", last_words.take(2).collect::<Vec<_>>().join(", "))
            }
            (None, None) => return None,
        };
        Some(format!("{text}  {}", session.key_of(Command::Complete)).trim_end().to_owned())
    });
    advice.or_else(|| session.status())
}

impl Overlay<'_> {
    /// Whether the picture and the strip are all that there is.
    pub(crate) fn is_plain(&self) -> bool {
        self.panel.is_none()
            && self.notices.is_empty()
            && self.problem.is_none()
            && self.tip.is_none()
    }

    /// Call [`Layout::arrange`] first.
    pub(crate) fn paint(&self, canvas: &mut Canvas<'_>, layout: &mut Layout) {
        layout.targets.clear();
        if let Some(strip) = &self.strip {
            strip.paint(canvas, layout);
        }
        if let Some(panel) = self.panel {
            panel::paint(panel, &layout.panel.clone(), canvas, layout);
        }
        let stage = layout.stage.clone();
        let width = stage.x.len().saturating_sub(4 * MARGIN);
        if let Some(lines) = self.tip.as_ref().map(|text| wrap(text, width)) {
            let top = stage.y.end.saturating_sub(lines.len() * LINE + MARGIN);
            label(canvas, &stage, top, &lines, (PAPER, FAINT));
        }
        let mut top = if self.panel.is_some() { 0 } else { canvas.height / 20 };
        if let Some(mut lines) = self.problem.map(|text| wrap(text, width)) {
            lines.truncate(MOST_PROBLEM_LINES);
            top = label(canvas, &stage, top, &lines, (ALARM, INK)) + 1;
        }
        for notice in &self.notices {
            top = label(canvas, &stage, top, &wrap(notice, width), (PAPER, GOLD)) + 1;
        }
    }
}

/// A box in the middle of an area's width. Gives its bottom.
fn label(
    canvas: &mut Canvas<'_>,
    within: &Area,
    top: usize,
    lines: &[String],
    (paper, ink): (u32, u32),
) -> usize {
    let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 2 * MARGIN;
    let left = within.x.start + within.x.len().saturating_sub(width) / 2;
    let bottom = top + lines.len() * LINE + MARGIN;
    frame(canvas, &Area { x: left..left + width, y: top..bottom }, paper);
    for (top, line) in (top + 1..).step_by(LINE).zip(lines) {
        canvas.write(left + MARGIN + 1, top, line, ink);
    }
    bottom
}

fn frame(canvas: &mut Canvas<'_>, area: &Area, paper: u32) {
    canvas.fill(area, EDGE);
    let inside = |span: &std::ops::Range<usize>| span.start + 1..span.end.saturating_sub(1);
    canvas.fill(&Area { x: inside(&area.x), y: inside(&area.y) }, paper);
}

#[cfg(test)]
mod tests {
    use daventry_player::{Picture, Row};

    use super::*;

    const SIZES: [(usize, usize); 4] = [(320, 200), (960, 764), (1921, 1080), (333, 999)];

    fn long_panel() -> Panel {
        let mut rows: Vec<_> = (0..99).map(|at| Row::new("word ".repeat(at), "é\u{7}字")).collect();
        rows[70].thumbnail = Some(Picture { width: 2, pixels: vec![[9; 4]; 4] });
        rows[3].turns = true;
        Panel::new(
            "A title that is far too long for the smallest of windows",
            "█".repeat(200),
            rows,
        )
    }

    /// Gives the pixels, and the part of them that is left for the picture.
    fn painted(panel: &Panel, size: (usize, usize), layout: &mut Layout) -> (Vec<u32>, Area) {
        let (mut pixels, strip) = (vec![0; size.0 * size.1], Some(Strip::default()));
        let overlay =
            Overlay { panel: Some(panel), shows_picture: true, strip, ..Overlay::default() };
        let stage = layout.arrange(&overlay, size, (4, 3));
        overlay.paint(&mut Canvas::new(&mut pixels, size), layout);
        (pixels, stage)
    }

    #[test]
    fn the_selected_row_can_be_clicked_at_any_size() {
        let (mut panel, mut layout) = (long_panel(), Layout::default());
        for (size, is_grid) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
            for selected in [0, 70, 98, 3] {
                (panel.selected, panel.is_grid) = (selected, is_grid);
                let (pixels, _) = painted(&panel, size, &mut layout);
                let lit = pixels.iter().position(|&pixel| pixel == CHOSEN).unwrap();
                let target = layout.target((lit % size.0) as f64, (lit / size.0) as f64);
                assert_eq!(target, Some(Target::Row(selected)), "{size:?}");
            }
        }
    }

    #[test]
    fn no_panel_covers_the_picture_or_leaves_it_under_two_fifths_of_the_width() {
        let short = Panel::new("Hints", "Think of the tree.", vec![Row::new("Tell me more", "")]);
        for (panel, size) in
            [short, long_panel()].iter().flat_map(|it| SIZES.map(|size| (it, size)))
        {
            let (pixels, stage) = painted(panel, size, &mut Layout::default());
            let mut rows = stage.y.clone().map(|y| &pixels[y * size.0..][stage.x.clone()]);
            assert!(rows.all(|row| row.iter().all(|&pixel| pixel == 0)), "{size:?}");
            assert!(stage.x.len().min(stage.y.len() * 4 / 3) >= size.0 * 2 / 5, "{size:?}");
        }
    }

    #[test]
    fn a_window_smaller_than_its_margins_is_only_covered() {
        for is_grid in [false, true] {
            let panel = Panel { is_grid, ..long_panel() };
            assert!(painted(&panel, (3, 2), &mut Layout::default()).0.contains(&PAPER));
        }
    }
}
