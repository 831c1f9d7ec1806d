//! What the pointer rests on: its problem, its value in the game, and its meaning.

use std::ops::Range;

use daventry_debug::Debugger;
use daventry_formats::commands::Operand;
use daventry_formats::inventory::CARRIED;
use daventry_formats::{Flag, Var};
use daventry_ide::Marker;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{Pos2, RichText, Tooltip, Vec2};

use super::{Code, Finding};
use crate::look;
use crate::page::PageContext;
use crate::problems::describe;

pub struct Meaning {
    text: Option<String>,
    markers: Vec<Marker>,
}

/// What a variable, a flag, an item or an object is in the game now.
pub fn value(marker: &Marker, debugger: &Debugger) -> Option<String> {
    let (machine, name, number) = (debugger.machine(), marker.place.text(), marker.number);
    Some(match marker.operand {
        Operand::Var => format!("{name} = {}", machine.var(Var(number))),
        Operand::Flag if machine.flag(Flag(number)) => format!("{name} is set"),
        Operand::Flag => format!("{name} is not set"),
        Operand::Item => match *machine.item_rooms().get(usize::from(number))? {
            CARRIED => format!("{name} is carried"),
            room => format!("{name} is in room {room}"),
        },
        Operand::Object => {
            machine.position(number).map(|(x, y)| format!("{name} is at {x}, {y}"))?
        }
        _ => return None,
    })
}

impl Code {
    /// The character under the pointer.
    pub(super) fn character_at(
        &self,
        output: &TextEditOutput,
        pointer: Pos2,
    ) -> Option<Range<usize>> {
        let at = pointer - output.galley_pos;
        let cursor = output.galley.cursor_from_pos(at - Vec2::new(3.0, 0.0));
        let is_on_text = output
            .galley
            .pos_from_cursor(cursor)
            .expand2(Vec2::new(9.0, 0.0))
            .contains(at.to_pos2());
        let offset = self.buffer.offset(cursor);
        let character = self.buffer.text[offset..]
            .chars()
            .next()
            .filter(|it| is_on_text && !it.is_whitespace())?;
        Some(offset..offset + character.len_utf8())
    }

    pub(super) fn hover(
        &mut self,
        output: &TextEditOutput,
        findings: &[Finding<'_>],
        debugger: Option<&Debugger>,
        cx: &PageContext<'_>,
    ) {
        let response = &output.response;
        // A pointer that was left on the text must not cover what is being typed.
        let is_meant = response.ctx.input(|input| input.pointer.time_since_last_movement())
            < (response.ctx.input(|input| input.time) - self.last_typed) as f32;
        let pointer = response
            .hover_pos()
            .filter(|_| is_meant && Tooltip::should_show_tooltip(response, false));
        let Some(span) = pointer.and_then(|pointer| self.character_at(output, pointer)) else {
            return;
        };
        let mut hovered = std::mem::take(&mut self.hovered);
        let Meaning { text, markers } = hovered.get((self.version, span.start), || {
            let query = self.is_logic.then(|| self.query(cx.project, span.start));
            Meaning {
                text: query
                    .as_ref()
                    .and_then(|it| it.hover())
                    .filter(|it| it.place.span.end > span.start)
                    .map(|it| it.text),
                markers: query.map(|it| it.markers(&span)).unwrap_or_default(),
            }
        });
        let here = findings.iter().filter(|it| it.span.contains(&span.start));
        let mut lines: Vec<_> =
            here.map(|it| RichText::new(describe(it.diagnostic)).color(it.colour)).collect();
        let values = debugger
            .filter(|it| it.machine().cycles() > 0)
            .and_then(|it| value(markers.first()?, it));
        lines.extend(values.map(|it| RichText::new(it).monospace().color(look::WARNING)));
        lines.extend(text.as_ref().map(RichText::new));
        if !lines.is_empty() {
            Tooltip::for_widget(response).at_pointer().gap(12.0).show(|ui| {
                ui.set_max_width(480.0);
                lines.into_iter().for_each(|line| _ = ui.label(line));
            });
        }
        self.hovered = hovered;
    }
}
