//! Finding text in the project and replacing it, and the list of a thing's uses.

use std::collections::BTreeMap;

use daventry_ide::{Change, Edit, Reference, Usage};
use daventry_logic::{Place, SourceFile};
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Button, FontId, Label, RichText, ScrollArea, Ui};

use crate::look;
use crate::page::{Cached, PageContext, Request};
use crate::project::Version;

/// Of a long line, the characters that are shown before a place.
const LEAD: usize = 60;

#[derive(Clone, Default, PartialEq, Eq)]
struct Pattern {
    text: String,
    matches_case: bool,
    is_whole_word: bool,
}

#[derive(Default)]
pub struct Search {
    pattern: Pattern,
    replacement: String,
    is_in_one_file: bool,
    wants_focus: bool,
    /// Which place Enter went to last.
    current: Option<usize>,
    found: BTreeMap<String, Cached<(Version, Pattern), Vec<Place>>>,
}

impl Pattern {
    /// Keeps every character's length, so that offsets hold in the text as it was.
    fn fold(&self, text: &str) -> String {
        let lower = |it: char| {
            it.to_lowercase().next().filter(|lower| lower.len_utf8() == it.len_utf8()).unwrap_or(it)
        };
        if self.matches_case { text.into() } else { text.chars().map(lower).collect() }
    }

    fn places(&self, source: &SourceFile) -> Vec<Place> {
        let (text, wanted) = (self.fold(source.text()), self.fold(&self.text));
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.';
        let spans = text.match_indices(&wanted).map(|(start, _)| start..start + wanted.len());
        let spans = spans.filter(|span| {
            let after = text[span.end..].trim_start_matches('.');
            !self.is_whole_word
                || !(text[..span.start].ends_with(is_in_word) || after.starts_with(is_in_word))
        });
        spans.map(|span| Place { source: source.clone(), span }).collect()
    }
}

impl Search {
    /// Starts from some selected text, if there is any.
    pub fn open(&mut self, selected: &str, is_in_one_file: bool) {
        if !selected.is_empty() && !selected.contains('\n') {
            self.pattern.text = selected.into();
        }
        (self.is_in_one_file, self.wants_focus, self.current) = (is_in_one_file, true, None);
    }

    fn places(&mut self, shown: Option<&str>, cx: &PageContext<'_>) -> Vec<Place> {
        let mut paths = cx.project.text_paths();
        paths.retain(|path| {
            !self.pattern.text.is_empty() && (!self.is_in_one_file || Some(&**path) == shown)
        });
        let mut places = Vec::new();
        for path in paths {
            let key = (cx.project.version(&path), self.pattern.clone());
            let find = || self.pattern.places(&cx.project.source(&path));
            places.extend_from_slice(self.found.entry(path.clone()).or_default().get(key, find));
        }
        places
    }

    /// `shown` is the file in the editor.
    pub fn ui(&mut self, ui: &mut Ui, shown: Option<&str>, cx: &mut PageContext<'_>) {
        let places = self.places(shown, cx);
        let mut replaced: &[Place] = &[];
        ui.horizontal_wrapped(|ui| {
            let entry = look::entry(ui, "Text to find", &mut self.pattern.text, 200.0);
            if std::mem::take(&mut self.wants_focus) {
                look::focus_and_select(&entry, &self.pattern.text);
            }
            self.current.take_if(|_| entry.changed());
            if look::is_entered(&entry) && !places.is_empty() {
                let next = self.current.map_or(0, |it| (it + 1) % places.len());
                cx.requests.push(Request::MarkPlace(places[next].clone()));
                self.current = Some(next);
                entry.request_focus();
            }
            ui.checkbox(&mut self.pattern.matches_case, "Match case");
            ui.checkbox(&mut self.pattern.is_whole_word, "Whole words");
            ui.checkbox(&mut self.is_in_one_file, "This file only");
            if cx.is_editable() {
                ui.separator();
                look::entry(ui, "Text to put instead", &mut self.replacement, 200.0);
                let current = self.current.and_then(|at| places.get(at..=at));
                if ui.add_enabled(current.is_some(), Button::new("Replace this")).clicked() {
                    replaced = current.unwrap_or_default();
                }
                let all = format!("Replace all {}", places.len());
                if ui.add_enabled(!places.is_empty(), Button::new(all)).clicked() {
                    replaced = &places;
                }
            }
        });
        if !replaced.is_empty() {
            let edits = replaced
                .iter()
                .map(|it| Edit { place: it.clone(), text: self.replacement.clone() });
            let title = format!("Replace {}", self.pattern.text);
            if let Err(problem) = cx.project.apply(&title, Change::from(edits.collect::<Vec<_>>()))
            {
                cx.project.notify(format!("Nothing is replaced: {problem}."));
            }
        }
        if places.is_empty() && !self.pattern.text.is_empty() {
            ui.weak("No logic, list or test has this text.");
        }
        let area =
            ScrollArea::vertical().id_salt("found").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, 22.0, places.len(), |ui, range| {
            for index in range {
                if ui
                    .horizontal(|ui| row(ui, &places[index], self.current == Some(index), cx))
                    .inner
                {
                    self.current = Some(index);
                }
            }
        });
    }
}

/// Where a thing is declared, set and tested, in that order.
pub fn uses(ui: &mut Ui, uses: &[Reference], cx: &mut PageContext<'_>) {
    if uses.is_empty() {
        ui.weak("Shift+F12 on a name, a marker, a word or an item lists its uses here.");
    }
    let area =
        ScrollArea::vertical().id_salt("uses").auto_shrink([false, true]).min_scrolled_height(0.0);
    area.show_rows(ui, 22.0, uses.len(), |ui, range| {
        for Reference { place, usage } in &uses[range] {
            let (name, colour) = match usage {
                Usage::Declared => ("defined", look::FAINT),
                Usage::Set => ("set", look::WARNING),
                Usage::Tested => ("tested", look::GOOD),
                Usage::Other => ("used", look::FAINT),
            };
            ui.horizontal(|ui| {
                ui.add_sized([62.0, 22.0], Label::new(RichText::new(name).color(colour)));
                row(ui, place, false, cx);
            });
        }
    });
}

/// A place's line, as a link to it. Says whether it is clicked.
fn row(ui: &mut Ui, place: &Place, is_current: bool, cx: &mut PageContext<'_>) -> bool {
    let Place { source, span } = place;
    let (text, line) = (source.text(), source.line(place.line()).unwrap_or_default());
    let start =
        text.ceil_char_boundary(line.start.max(span.start.saturating_sub(LEAD))).min(span.start);
    let plain = TextFormat::simple(FontId::monospace(13.0), look::TEXT);
    let background = look::SELECTED.gamma_multiply(if is_current { 1.0 } else { 0.5 });
    let mut job = LayoutJob::default();
    job.append(text[start..span.start].trim_start(), 0.0, plain.clone());
    job.append(place.text(), 0.0, TextFormat { background, ..plain.clone() });
    job.append(&text[span.end..line.end.max(span.end)], 0.0, plain);
    let is_linked = look::place_link(ui, source.name(), place.line());
    let is_clicked = look::rest_of_row(ui, job) || is_linked;
    cx.requests.extend(is_clicked.then(|| Request::ShowPlace(place.clone())));
    is_clicked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_whole_words_are_as_asked() {
        let source = SourceFile::new("", "İ Ключ ключи v8 v84 door.open door.");
        let found = |text: &str, matches_case, is_whole_word| {
            let places = Pattern { text: text.into(), matches_case, is_whole_word }.places(&source);
            places.iter().map(|it| format!("{}@{}", it.text(), it.column())).collect::<Vec<_>>()
        };
        assert_eq!(found("ключ", false, false), ["Ключ@3", "ключ@8"]);
        assert_eq!(found("ключ", true, false), ["ключ@8"]);
        assert_eq!(found("V8", false, true), ["v8@14"]);
        assert_eq!(found("door", false, true), ["door@31"]);
    }
}
