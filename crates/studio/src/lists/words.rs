//! The groups of synonyms.

use daventry_formats::words::{Group, Vocabulary};
use daventry_logic::SourceFile;
use daventry_workspace::text::lines::{self, Lines};
use daventry_workspace::{BuildError, text};
use eframe::egui::{Panel, ScrollArea, Ui};

use super::renaming::{Entry, Renaming};
use super::{ROW, count_button, edit_lines, number_label, show_uses, side_panel};
use crate::look::{self, Icon};
use crate::page::PageContext;
use crate::project::Version;

/// A line of the file.
struct Row {
    at: usize,
    /// If the line states one.
    number: Option<u16>,
    /// As it is written.
    written: String,
    words: Vec<String>,
    heading: Option<String>,
}

#[derive(Default)]
pub struct WordsEditor {
    path: String,
    version: Option<Version>,
    rows: Vec<Row>,
    pub(super) vocabulary: Vocabulary,
    error: Option<BuildError>,
    /// The `at` of a row.
    chosen: Option<usize>,
    filter: String,
    addition: String,
    refusal: Option<String>,
    pub(super) sentence: String,
    reveals_last: bool,
    pub renaming: Option<Renaming>,
}

pub(super) fn words_of(code: &str) -> Result<Vec<String>, String> {
    let vocabulary =
        text::read_words(&SourceFile::new("", code)).map_err(|it| look::first_error(&it))?;
    Ok(vocabulary.words().iter().map(|word| word.text.clone()).collect())
}

impl Row {
    /// Lines with no number get another when one is added before them, so words are what count.
    fn built_group(&self, cx: &PageContext<'_>) -> Option<Group> {
        let built = &cx.game_index.game()?.vocabulary;
        self.number
            .map(Group)
            .or_else(|| self.words.iter().find_map(|it| built.group_of(it.as_bytes())))
    }

    fn meaning(&self) -> Option<&'static str> {
        match Group(self.number?) {
            Group::IGNORED => Some("The parser drops these words."),
            Group::ANY_WORD => Some("In said, this stands for any one word."),
            Group::REST_OF_LINE => Some("In said, this stands for the rest of the line."),
            _ => None,
        }
    }
}

impl WordsEditor {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    fn load(&mut self, cx: &PageContext<'_>) {
        self.version = Some(cx.project.version(&self.path));
        let source = cx.project.source(&self.path);
        let read = text::read_words(&source);
        (self.error, self.vocabulary) = (read.clone().err(), read.unwrap_or_default());
        let row = |(at, code, heading): (usize, String, Option<&str>)| {
            let numbered = code
                .split_once(':')
                .and_then(|(number, rest)| Some((number.trim().parse().ok()?, rest)));
            let written = numbered.map_or(&code[..], |(_, rest)| rest).trim().into();
            let (words, heading) = (words_of(&code).unwrap_or_default(), heading.map(Into::into));
            Row { at, number: numbered.map(|(number, _)| number), written, words, heading }
        };
        self.rows = Lines::of(source.text()).statements().map(row).collect();
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        if self.version != Some(cx.project.version(&self.path)) {
            self.load(cx);
        }
        if let Some(error) = &self.error {
            return cx.show_broken(ui, &self.path, error);
        }
        side_panel(ui).show(ui, |ui| {
            self.try_sentence(ui, cx);
            ui.separator();
            self.uses(ui, cx);
        });
        Panel::top("words tools")
            .frame(look::bar())
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.tools(ui, cx)));
        eframe::egui::CentralPanel::no_frame().frame(look::bar()).show(ui, |ui| self.list(ui, cx));
    }

    /// The group that a word had in the last build, or else that one of its synonyms had.
    pub(super) fn built_group_of(&self, word: &str, cx: &PageContext<'_>) -> Option<Group> {
        self.rows.iter().find(|row| row.words.iter().any(|it| it == word))?.built_group(cx)
    }

    /// Why a line cannot stand in place of the one `at`, or at the end.
    fn check(&self, code: &str, at: Option<usize>) -> Result<(), String> {
        if lines::code(code) != code.trim() {
            return Err("A word that begins with # needs quotes".into());
        }
        let words = words_of(code)?;
        let (own, others): (Vec<&Row>, _) = self.rows.iter().partition(|row| Some(row.at) == at);
        let new = words.iter().filter(|word| !own.iter().any(|row| row.words.contains(word)));
        let mut clashes =
            new.filter_map(|word| Some((word, others.iter().find(|it| it.words.contains(word))?)));
        match clashes.next() {
            Some((word, other)) => {
                Err(format!("\"{word}\" is in a group already: {}", other.written))
            }
            None if words.is_empty() => Err("A group needs a word".into()),
            None => Ok(()),
        }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        look::entry(ui, "Find a word", &mut self.filter, 130.0);
        if cx.is_editable() {
            ui.separator();
            let entry = look::entry(ui, "New synonyms, with commas", &mut self.addition, 220.0);
            self.refusal.take_if(|_| entry.changed());
            if ui.button("Add group").clicked() || look::is_entered(&entry) {
                self.refusal = self.check(&self.addition, None).err();
                if self.refusal.is_none() {
                    let code = std::mem::take(&mut self.addition);
                    edit_lines(&self.path, cx, |lines| lines.with_last(code.trim()));
                    self.filter.clear();
                    self.reveals_last = true;
                    self.load(cx);
                }
                entry.request_focus();
            }
        }
        match &self.refusal {
            Some(refusal) => ui.colored_label(look::WARNING, refusal),
            None => ui.weak(look::counted(self.vocabulary.words().len(), "word")),
        };
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let filter = self.filter.trim().to_lowercase();
        let is_found = |row: &&Row| {
            row.words.iter().any(|it| it.contains(&filter)) || self.chosen == Some(row.at)
        };
        let found = self.rows.iter().filter(|row| filter.is_empty() || is_found(row));
        let lines = found.flat_map(|row| {
            let heading = row.heading.as_ref().filter(|_| filter.is_empty());
            heading.map(Err).into_iter().chain([Ok(row)])
        });
        let lines: Vec<Result<&Row, &String>> = lines.collect();
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if std::mem::take(&mut self.reveals_last) {
            list = list.vertical_scroll_offset((2.0 * ROW * lines.len() as f32).max(0.0));
        }
        let (mut chosen, mut renaming) = (self.chosen, self.renaming.take());
        list.show_rows(ui, ROW, lines.len(), |ui, range| {
            for line in &lines[range] {
                ui.horizontal(|ui| match line {
                    Ok(row) => {
                        chosen = self.row(ui, row, &mut renaming, cx).then_some(row.at).or(chosen)
                    }
                    Err(heading) => {
                        number_label(ui, "");
                        ui.add(
                            eframe::egui::Label::new(
                                eframe::egui::RichText::new(*heading).color(look::GOOD),
                            )
                            .truncate(),
                        );
                    }
                });
            }
        });
        (self.chosen, self.renaming) = (chosen, renaming);
    }

    /// Says whether it is chosen now.
    fn row(
        &self,
        ui: &mut Ui,
        row: &Row,
        renaming: &mut Option<Renaming>,
        cx: &mut PageContext<'_>,
    ) -> bool {
        let number = row.number.map(|number| number.to_string());
        number_label(ui, number.as_deref().unwrap_or_default());
        let (name, width) =
            (format!("Words on line {}", row.at + 1), (ui.available_width() - 128.0).max(60.0));
        let field = look::field(ui, &name, &row.written, width, |typed| {
            let code =
                number.map_or(typed.trim().into(), |number| format!("{number}: {}", typed.trim()));
            self.check(&code, Some(row.at))?;
            if !cx.is_editable() {
                return Err("Unpack the game to change it".into());
            }
            edit_lines(&self.path, cx, |lines| lines.with(row.at, Some(code)));
            Ok(())
        });
        Renaming::watch(renaming, &field, &self.path, cx.project, || {
            Entry::Words(row.at, row.words.clone())
        });
        let group = row.built_group(cx);
        let uses = cx
            .game_index
            .uses()
            .phrases
            .iter()
            .filter(|it| group.is_some_and(|group| it.what.contains(&group)));
        let first = row.words.first().map_or("", String::as_str);
        let is_clicked = count_button(ui, uses.count(), first, self.chosen == Some(row.at));
        if Icon::DELETE.button(ui, &format!("Delete {first}"), cx.is_editable()) {
            edit_lines(&self.path, cx, |lines| lines.with(row.at, None));
        }
        is_clicked || field.gained_focus()
    }

    fn uses(&self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let Some(row) = self.rows.iter().find(|row| Some(row.at) == self.chosen) else {
            look::caption(ui, "Uses");
            ui.weak("Choose a group to see where logics test it.");
            return;
        };
        look::caption(ui, &format!("Uses of {}", row.words.first().map_or("", String::as_str)));
        let (group, game_index) = (row.built_group(cx), cx.game_index);
        let uses = game_index
            .uses()
            .phrases
            .iter()
            .filter(|it| group.is_some_and(|group| it.what.contains(&group)));
        let uses: Vec<_> = uses.collect();
        if let Some(note) =
            row.meaning().or(uses.is_empty().then_some("No logic tests these words."))
        {
            ui.weak(note);
        }
        show_uses(ui, cx, "uses", &uses, |phrase| game_index.spell(phrase));
    }
}
