//! A panel's rows as covers side by side, with their words under them.

use daventry_player::Panel;

use super::canvas::{Canvas, LINE, shorten, width_of};
use super::panel::paint_scroll_bar;
use super::{CHOSEN, EDGE, FAINT, INK, Layout, MARGIN, PAPER, Target, frame};
use crate::scale::Area;

const NARROWEST_CELL: usize = 140;
/// The title, and two of details.
const LINES: usize = 3;
const OPTIONS: &str = "...";

pub(super) fn paint(panel: &Panel, body: &Area, canvas: &mut Canvas<'_>, layout: &mut Layout) {
    let columns = (body.x.len() / NARROWEST_CELL).max(1);
    let width = body.x.len() / columns;
    let inner = width.saturating_sub(2 * MARGIN);
    let words = LINES * LINE + 2 * MARGIN;
    // Covers give up a little height for one more row of them.
    let shown = ((body.y.len() + inner / 4) / (inner * 3 / 4 + words)).max(1);
    let height = (body.y.len() / shown).min(inner * 3 / 4 + words);
    let cover = (height.saturating_sub(words) * 4 / 3, height.saturating_sub(words));

    let (all, selected) = (panel.rows.len().div_ceil(columns), panel.selected / columns);
    let before = layout.first_row / columns;
    let first = before
        .min(all.saturating_sub(shown))
        .min(selected)
        .max((selected + 1).saturating_sub(shown));
    (layout.first_row, layout.columns) = (first * columns, columns);
    for (index, row) in panel.rows.iter().enumerate().skip(first * columns).take(shown * columns) {
        let left = body.x.start + index % columns * width;
        let top = body.y.start + (index / columns - first) * height;
        let cell = Area { x: left..left + width, y: top..top + height };
        if index == panel.selected {
            canvas.fill(&cell, CHOSEN);
        }
        layout.targets.push((cell, Target::Row(index)));
        let (left, top) = (left + MARGIN, top + MARGIN);
        let picture = Area { x: left..left + cover.0, y: top..top + cover.1 };
        match &row.thumbnail {
            Some(thumbnail) => {
                canvas.fill(&picture, 0);
                canvas.stretch(&picture, thumbnail);
            }
            None => {
                frame(canvas, &picture, PAPER);
                let (x, y) = (left + cover.0 / 2, top + cover.1 / 2);
                canvas.fill(&Area { x: x.saturating_sub(8)..x + 8, y: y - 1..y + 1 }, FAINT);
                canvas.fill(&Area { x: x - 1..x + 1, y: y.saturating_sub(8)..y + 8 }, FAINT);
            }
        }
        let top = picture.y.end + 1;
        canvas.write(left, top, &shorten(&row.text, inner), INK);
        for (number, line) in (1..LINES).zip(row.detail.lines()) {
            canvas.write(left, top + number * LINE, &shorten(line, inner), FAINT);
        }
        if index == panel.selected && row.thumbnail.is_some() {
            let right = picture.x.end;
            let x = right.saturating_sub(width_of(OPTIONS) + 2 * MARGIN)..right;
            let button = Area { x, y: picture.y.start..picture.y.start + LINE + 2 };
            frame(canvas, &button, EDGE);
            canvas.write(button.x.start + MARGIN + 1, button.y.start - 1, OPTIONS, INK);
            layout.targets.push((button, Target::Options(index)));
        }
    }
    paint_scroll_bar(body, first * height, all * height, canvas);
}
