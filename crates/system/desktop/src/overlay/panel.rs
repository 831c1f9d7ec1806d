//! A panel in the middle of the window, scrolled so that its selected row shows.

use daventry_player::{Panel, Row};

use super::canvas::{CHARACTER, Canvas, LINE, width_of, wrap};
use super::{CHOSEN, EDGE, FAINT, GOLD, INK, Layout, MARGIN, PAPER, Target, frame};
use crate::scale::Area;

const WIDEST: usize = 52 * CHARACTER + 4 * MARGIN;
const NARROW_COLUMNS: usize = 20;
const NARROW: usize = (NARROW_COLUMNS + 4) * CHARACTER + 4 * MARGIN;
const THUMBNAIL: (usize, usize) = (64, 48);
const MOST_NOTE_LINES: usize = 6;

/// A row broken into lines, each with its indent and whether it is a detail.
struct Lines {
    lines: Vec<(usize, usize, String, bool)>,
    height: usize,
}

fn break_row(row: &Row, width: usize) -> Lines {
    let indent = row.thumbnail.as_ref().map_or(0, |_| THUMBNAIL.0 + MARGIN + 2);
    let columns = width.saturating_sub(indent) / CHARACTER;
    let (text, detail) = (wrap(&row.text, columns), wrap(&row.detail, columns));
    let fits_beside = match (&text[..], &detail[..]) {
        ([text], [detail]) => indent == 0 && width_of(text) + CHARACTER + width_of(detail) <= width,
        _ => false,
    };
    let count = if fits_beside { 1 } else { (text.len() + detail.len()).max(1) };
    let height = (count * LINE).max(row.thumbnail.as_ref().map_or(0, |_| THUMBNAIL.1 + 2)) + 2;
    let top = (height - count * LINE) / 2;
    let all = text.into_iter().map(|it| (it, false)).chain(detail.into_iter().map(|it| (it, true)));
    let place = |(number, (text, is_detail)): (usize, (String, bool))| {
        let is_right = is_detail && indent == 0;
        let left = if is_right { width.saturating_sub(width_of(&text)) } else { indent };
        (left, top + number.min(count - 1) * LINE, text, is_detail)
    };
    Lines { lines: all.enumerate().map(place).collect(), height }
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

pub(super) fn paint(panel: &Panel, canvas: &mut Canvas<'_>, layout: &mut Layout) {
    // A list of words leaves the room in sight.
    let length =
        |row: &Row| row.text.len() + row.detail.len() + row.thumbnail.iter().count() * WIDEST;
    let is_narrow = panel.field.is_none()
        && panel.rows.iter().map(length).chain([panel.note.len()]).all(|it| it <= NARROW_COLUMNS);
    let width = if is_narrow { NARROW } else { WIDEST }.min(canvas.width);
    let (left, inner) = ((canvas.width - width) / 2, width.saturating_sub(4 * MARGIN));
    let columns = inner / CHARACTER;
    let mut note = wrap(&panel.note, columns);
    note.truncate(MOST_NOTE_LINES);
    let plain_lines = note.len();
    note.extend(panel.field.iter().flat_map(|text| wrap(&format!("> {text}_"), columns)));
    let head = (1 + note.len()) * LINE + 2 * MARGIN + 2;
    let rows: Vec<_> = panel.rows.iter().map(|row| break_row(row, inner)).collect();
    let all: usize = rows.iter().map(|row| row.height).sum();
    let room = all.min((canvas.height * 15 / 16).saturating_sub(head + MARGIN));
    let top = canvas.height.saturating_sub(head + room + MARGIN) / 2;
    let (text_left, body) = (left + 2 * MARGIN, top + head..top + head + room);

    canvas.dim();
    let whole = Area { x: left..left + width, y: top..body.end + MARGIN };
    frame(canvas, &whole, PAPER);
    layout.targets.push((whole, Target::Panel));
    let title = wrap(&panel.title, columns).into_iter().next().unwrap_or_default();
    canvas.write(text_left, top + MARGIN, &title, GOLD);
    for (number, line) in note.iter().enumerate() {
        let ink = if number < plain_lines { FAINT } else { INK };
        canvas.write(text_left, top + MARGIN + (1 + number) * LINE, line, ink);
    }
    canvas.fill(&Area { x: text_left..text_left + inner, y: body.start - 3..body.start - 2 }, EDGE);

    let before = if layout.scroll.0 == panel.title { layout.scroll.1 } else { 0 };
    let first = first_row(&rows, panel.selected.min(rows.len().saturating_sub(1)), before, room);
    layout.scroll = (panel.title.clone(), first);
    let mut top = body.start;
    for (index, (row, broken)) in panel.rows.iter().zip(&rows).enumerate().skip(first) {
        if top + broken.height > body.end && index > first {
            break;
        }
        let bottom = (top + broken.height).min(body.end);
        let area =
            Area { x: left + MARGIN..(left + width).saturating_sub(MARGIN + 1), y: top..bottom };
        if index == panel.selected {
            let bar = Area { x: area.x.start..area.x.start + 2, y: area.y.clone() };
            canvas.fill(if row.is_choice { &area } else { &bar }, CHOSEN);
        }
        if let Some(picture) = &row.thumbnail {
            let (x, y) = (text_left..text_left + THUMBNAIL.0, top + 2..top + 2 + THUMBNAIL.1);
            canvas.stretch(&Area { x, y }, picture);
        }
        for (x, y, text, is_detail) in
            broken.lines.iter().filter(|line| top + line.1 + LINE <= bottom)
        {
            let is_typed = !row.is_choice && row.text.starts_with("> ");
            let ink = if *is_detail {
                FAINT
            } else if is_typed {
                GOLD
            } else {
                INK
            };
            canvas.write(text_left + x, top + y, text, ink);
        }
        layout.targets.push((area, Target::Row(index)));
        top = bottom;
    }
    if all > room {
        let above: usize = rows[..first].iter().map(|row| row.height).sum();
        let length = (room * room / all).max(MARGIN);
        let start = body.start + (room * above / all).min(room.saturating_sub(length));
        let right = (left + width).saturating_sub(2);
        canvas.fill(&Area { x: right.saturating_sub(2)..right, y: start..start + length }, FAINT);
    }
}
