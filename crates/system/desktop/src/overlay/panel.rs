//! A panel in its part of the window, scrolled so that its selected row shows.

use daventry_player::{Panel, Row};

use super::canvas::{Canvas, LINE, shorten, width_of, wrap};
use super::{CHOSEN, EDGE, FAINT, GOLD, INK, Layout, MARGIN, PAPER, Target, frame, grid};
use crate::scale::Area;

const THUMBNAIL: (usize, usize) = (64, 48);
const MOST_NOTE_LINES: usize = 8;
/// The width of each of the two arrows that turn a setting.
const ARROW: usize = 12;
/// Left and right of the text.
const SIDES: usize = 4 * MARGIN;

struct TextLine {
    left: usize,
    top: usize,
    text: String,
    is_detail: bool,
}

/// A row broken into lines.
struct Lines {
    lines: Vec<TextLine>,
    height: usize,
}

fn indent(row: &Row) -> usize {
    row.thumbnail.as_ref().map_or(0, |_| THUMBNAIL.0 + MARGIN + 2)
}

fn break_row(row: &Row, width: usize) -> Lines {
    let (indent, width) =
        (indent(row), width.saturating_sub(if row.turns { 2 * ARROW } else { 0 }));
    let [text, detail] = [&row.text, &row.detail].map(|it| wrap(it, width.saturating_sub(indent)));
    let fits_beside = match (text.last(), &detail[..]) {
        (Some(text), [detail]) => {
            indent == 0 && width_of(text) + MARGIN + width_of(detail) <= width
        }
        _ => false,
    };
    let count = (text.len() + detail.len() - usize::from(fits_beside)).max(1);
    let height = (count * LINE).max(row.thumbnail.as_ref().map_or(0, |_| THUMBNAIL.1 + 2)) + 2;
    let top = (height - count * LINE) / 2;
    let all = text.into_iter().map(|it| (it, false)).chain(detail.into_iter().map(|it| (it, true)));
    let place = |(number, (text, is_detail)): (usize, (String, bool))| {
        let is_right = is_detail && indent == 0;
        let left = if is_right { width.saturating_sub(width_of(&text)) } else { indent };
        TextLine { left, top: top + number.min(count - 1) * LINE, text, is_detail }
    };
    Lines { lines: all.enumerate().map(place).collect(), height }
}

/// The lines under the title, each with its ink.
fn heading(panel: &Panel, width: usize) -> Vec<(String, u32)> {
    let note = wrap(&panel.note, width).into_iter().take(MOST_NOTE_LINES);
    let field = panel.field.iter().flat_map(|text| wrap(&format!("> {text}_"), width));
    note.map(|line| (line, FAINT)).chain(field.map(|line| (line, INK))).collect()
}

fn heading_height(lines: usize) -> usize {
    (1 + lines) * LINE + 2 * MARGIN + 2
}

/// The width at which no row would have to be broken.
pub(super) fn natural_width(panel: &Panel) -> usize {
    let widest = |text: &str| text.lines().map(width_of).max().unwrap_or(0);
    let width = |row: &Row| match (widest(&row.text), widest(&row.detail)) {
        (text, detail) if row.thumbnail.is_some() => indent(row) + text.max(detail),
        (text, detail) => text + MARGIN + detail + if row.turns { 2 * ARROW } else { 0 },
    };
    let heading = [widest(&panel.title), widest(&panel.note)];
    panel.rows.iter().map(width).chain(heading).max().unwrap_or(0) + SIDES
}

/// The height at which all of it would show.
pub(super) fn natural_height(panel: &Panel, width: usize) -> usize {
    let inner = width.saturating_sub(SIDES);
    let rows: usize = panel.rows.iter().map(|row| break_row(row, inner).height).sum();
    heading_height(heading(panel, inner).len()) + rows + MARGIN
}

/// The first row to show: as before if that will do, with no room wasted at the end.
fn first_row(rows: &[Lines], selected: usize, before: usize, room: usize) -> usize {
    let earliest_with = |last: usize| {
        let mut used = 0;
        let fitting = rows.iter().take(last + 1).rev().take_while(|row| {
            used += row.height;
            used <= room
        });
        last + 1 - fitting.count().max(1)
    };
    before
        .min(earliest_with(rows.len().saturating_sub(1)))
        .min(selected)
        .max(earliest_with(selected))
}

pub(super) fn paint(panel: &Panel, area: &Area, canvas: &mut Canvas<'_>, layout: &mut Layout) {
    frame(canvas, area, PAPER);
    layout.targets.push((area.clone(), Target::Backing));
    let (left, top) = (area.x.start + 2 * MARGIN, area.y.start + MARGIN);
    let inner = area.x.len().saturating_sub(SIDES);
    canvas.write(left, top, &shorten(&panel.title, inner), GOLD);
    let heading = heading(panel, inner);
    for (number, (line, ink)) in heading.iter().enumerate() {
        canvas.write(left, top + (1 + number) * LINE, line, *ink);
    }
    let start = area.y.start + heading_height(heading.len());
    canvas.fill(&Area { x: left..left + inner, y: start - 3..start - 2 }, EDGE);
    let x = area.x.start + MARGIN..area.x.end.saturating_sub(MARGIN + 1);
    let body = Area { x, y: start..area.y.end.saturating_sub(MARGIN).max(start) };
    if panel.is_grid {
        grid::paint(panel, &body, canvas, layout);
    } else {
        paint_list(panel, &body, inner, canvas, layout);
    }
}

fn paint_list(
    panel: &Panel,
    body: &Area,
    width: usize,
    canvas: &mut Canvas<'_>,
    layout: &mut Layout,
) {
    let rows: Vec<_> = panel.rows.iter().map(|row| break_row(row, width)).collect();
    let selected = panel.selected.min(rows.len().saturating_sub(1));
    let first = first_row(&rows, selected, layout.first_row, body.y.len());
    (layout.first_row, layout.columns) = (first, 1);
    let (left, mut top) = (body.x.start + MARGIN, body.y.start);
    for (index, (row, broken)) in panel.rows.iter().zip(&rows).enumerate().skip(first) {
        if top + broken.height > body.y.end && index > first {
            break;
        }
        let bottom = (top + broken.height).min(body.y.end);
        let area = Area { x: body.x.clone(), y: top..bottom };
        if index == panel.selected {
            let bar = Area { x: area.x.start..area.x.start + 2, y: area.y.clone() };
            canvas.fill(if row.is_choice { &area } else { &bar }, CHOSEN);
        }
        layout.targets.push((area, Target::Row(index)));
        if let Some(picture) = &row.thumbnail {
            let (x, y) = (left..left + THUMBNAIL.0, top + 2..top + 2 + THUMBNAIL.1);
            canvas.stretch(&Area { x, y }, picture);
        }
        let ink = if !row.is_choice && row.text.starts_with("> ") { GOLD } else { INK };
        for line in broken.lines.iter().filter(|line| top + line.top + LINE <= bottom) {
            let ink = if line.is_detail { FAINT } else { ink };
            canvas.write(left + line.left, top + line.top, &line.text, ink);
        }
        if row.turns {
            let back = (left + width + 2).saturating_sub(2 * ARROW);
            for (left, arrow) in [(back, "◄"), (back + ARROW, "►")] {
                canvas.write(left + 3, bottom.saturating_sub(LINE + 1), arrow, FAINT);
            }
            layout
                .targets
                .push((Area { x: back..back + ARROW, y: top..bottom }, Target::TurnBack(index)));
        }
        top = bottom;
    }
    let height = |rows: &[Lines]| rows.iter().map(|row| row.height).sum();
    paint_scroll_bar(body, height(&rows[..first]), height(&rows), canvas);
}

/// To the right of the body, if not `all` of the height fits in it.
pub(super) fn paint_scroll_bar(body: &Area, above: usize, all: usize, canvas: &mut Canvas<'_>) {
    let room = body.y.len();
    if all > room {
        let length = (room * room / all).max(MARGIN);
        let start = body.y.start + (room * above / all).min(room.saturating_sub(length));
        canvas.fill(&Area { x: body.x.end + 1..body.x.end + 3, y: start..start + length }, FAINT);
    }
}
