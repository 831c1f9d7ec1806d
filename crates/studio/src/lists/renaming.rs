//! Changing the uses of a word or an item, once its new name has been typed in full.

use daventry_ide::{Change, Edit, item_edits, word_edits};
use daventry_logic::SourceFile;
use daventry_workspace::text::lines::Lines;
use daventry_workspace::{Build, text};
use eframe::egui::{Context, Id, Response};

use crate::project::{Changes, OpenProject};

pub enum Entry {
    /// A line's place in the file, and its words.
    Words(usize, Vec<String>),
    Item(u8),
}

/// The project as it was when a box took the keys.
pub struct Renaming {
    field: Id,
    entry: Entry,
    list: SourceFile,
    build: Build,
}

impl Renaming {
    /// Starts one if the box has the focus and there is none.
    pub fn watch(
        slot: &mut Option<Self>,
        field: &Response,
        path: &str,
        project: &mut OpenProject,
        entry: impl FnOnce() -> Entry,
    ) {
        if field.has_focus() && slot.as_ref().is_none_or(|it| it.field != field.id) {
            slot.take().into_iter().for_each(|earlier| earlier.finish(project));
            let list = project.source(path);
            *slot = project.build().ok().map(|build| Self {
                field: field.id,
                entry: entry(),
                list,
                build,
            });
        }
    }

    pub fn is_going_on(&self, context: &Context) -> bool {
        context.memory(|memory| memory.has_focus(self.field))
    }

    /// The typing and the changes to the uses become one step to undo.
    pub fn finish(self, project: &mut OpenProject) {
        let (path, now) = (self.list.name(), project.source(self.list.name()));
        if now == self.list {
            return;
        }
        let outcome = self.edits(&now, project).and_then(|edits| {
            let Some(old) = edits.first().map(|edit| edit.place.text().to_owned()) else {
                return Ok(());
            };
            project.document(path).edit(self.list.text().into());
            let changes = Changes::from(Change::from(edits)).text(path, now.text().into());
            project
                .apply(&format!("Rename {old}"), changes)
                .inspect_err(|_| project.document(path).edit(now.text().into()))
        });
        if let Err(problem) = outcome {
            project.notify(format!("The logics keep the old name: {problem}."));
        }
    }

    fn edits(&self, now: &SourceFile, project: &OpenProject) -> Result<Vec<Edit>, String> {
        match &self.entry {
            Entry::Item(number) => {
                let items = text::read_items(now, project.code_page).unwrap_or_default();
                let [old, new] =
                    [&self.build.inventory().items, &items].map(|it| it.get(usize::from(*number)));
                match new.filter(|new| old.is_some_and(|old| old.name != new.name)) {
                    Some(new) => {
                        item_edits(&self.build, *number, &project.code_page.decode(&new.name))
                    }
                    None => Ok(Vec::new()),
                }
            }
            Entry::Words(at, old) => {
                let lines = Lines::of(now.text());
                let code = lines.statements().find(|line| line.0 == *at).map(|line| line.1);
                let new = super::words::words_of(&code.unwrap_or_default())?;
                let vocabulary = text::read_words(now).unwrap_or_default();
                // A word that has gone gives way to one that has come, or else to a synonym.
                let gone = old.iter().filter(|word| vocabulary.group_of(word.as_bytes()).is_none());
                let heirs = new
                    .iter()
                    .filter(|word| !old.contains(word))
                    .chain(new.first().into_iter().cycle());
                Ok(gone
                    .zip(heirs)
                    .flat_map(|(old, new)| word_edits(&self.build, old, new))
                    .collect())
            }
        }
    }
}
