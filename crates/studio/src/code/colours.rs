//! A text in the colours of its syntax.

use daventry_logic::SourceFile;
use daventry_logic::editing::{Class, Role};
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Color32, FontId};

use crate::look;

pub const ROW: f32 = 18.0;
const KEYWORD: Color32 = Color32::from_rgb(0xd2, 0xa8, 0xff);
const NUMBER: Color32 = Color32::from_rgb(0xff, 0xb0, 0x7a);

pub fn font() -> FontId {
    FontId::monospace(13.0)
}

/// In files other than logics, only the comments stand out.
pub fn coloured(source: &SourceFile, is_logic: bool) -> LayoutJob {
    let text = source.text();
    let mut runs: Vec<(usize, Color32)> = Vec::new();
    let mut paint_to = |end, colour| match runs.last_mut() {
        Some(last) if last.1 == colour => last.0 = end,
        _ => runs.push((end, colour)),
    };
    if is_logic {
        for lexeme in &source.syntax().lexemes {
            let is_number = text.as_bytes()[lexeme.span.start].is_ascii_digit();
            let colour = match lexeme.class {
                Class::Comment => look::FAINT,
                Class::Text => look::GOOD,
                Class::Keyword => KEYWORD,
                Class::Word if lexeme.role == Role::Command => look::ACCENT,
                Class::Word if is_number => NUMBER,
                Class::Word | Class::Symbol => look::TEXT,
            };
            paint_to(lexeme.span.end, colour);
        }
    } else {
        let mut end = 0;
        for line in text.split_inclusive('\n') {
            end += line.len();
            paint_to(
                end,
                if line.trim_start().starts_with('#') { look::FAINT } else { look::TEXT },
            );
        }
    }
    paint_to(text.len(), look::TEXT);
    let (mut job, mut start) =
        (LayoutJob { keep_trailing_whitespace: true, ..Default::default() }, 0);
    for (end, colour) in runs {
        let format = TextFormat { line_height: Some(ROW), ..TextFormat::simple(font(), colour) };
        job.append(&text[start..end], 0.0, format);
        start = end;
    }
    job
}
