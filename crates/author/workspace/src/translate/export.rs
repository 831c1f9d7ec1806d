use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use daventry_analysis::Analysis;
use daventry_formats::words::Group;
use daventry_formats::{InterpreterText, Kind};
use daventry_loader::{Game, ResourceError};
use daventry_logic::Diagnostic;

use super::po::write_field;
use super::{INTERPRETER, ITEM, TITLE, WORDS, is_game_id, uses, vocabulary};

const ADVICE: &str = "\
# Keep codes such as %v3, %s1, %w1 and %m12: the game fills them in.
# For words, list all that a player might type, with commas between.
";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exported {
    /// The PO file.
    pub text: String,
    pub entries: usize,
    /// What could not be read, and so is not there.
    pub problems: Vec<Diagnostic>,
}

#[derive(Default)]
struct Template {
    context: Option<&'static str>,
    text: String,
    places: Vec<String>,
    notes: BTreeSet<&'static str>,
}

/// One entry for each distinct text, in the order of the game.
#[derive(Default)]
struct Catalogue {
    entries: Vec<Template>,
    indexes: HashMap<(Option<&'static str>, String), usize>,
}

pub fn export(game: &Game) -> Exported {
    let mut catalogue = Catalogue::default();
    catalogue.add(Some(TITLE), &game.title, "title".into(), []);
    for &text in InterpreterText::ALL {
        let place = format!("interpreter:{}", text.name());
        catalogue.add(Some(INTERPRETER), game.texts.get(text), place, [text.place()]);
    }
    let mut problems = game.problems();
    let (analysis, mut failures) = (Analysis::of(game), Vec::new());
    failures.extend(
        game.readable(Kind::Logic).map(|number| catalogue.add_logic(game, &analysis, number)),
    );
    failures.extend(game.readable(Kind::View).map(|number| catalogue.add_view(game, number)));
    problems.extend(failures.into_iter().filter_map(Result::err).map(|error| error.to_string()));
    for (number, item) in game.inventory.items.iter().enumerate().filter(|it| it.1.name != b"?") {
        catalogue.add(Some(ITEM), &game.code_page.decode(&item.name), format!("item:{number}"), []);
    }
    for (group, text) in vocabulary::listed_groups(&game.vocabulary) {
        let note = (group == Group::IGNORED).then_some("words that the parser drops");
        catalogue.add(Some(WORDS), &text, format!("group:{}", group.0), note);
    }
    Exported {
        text: catalogue.text(&game.title),
        entries: catalogue.entries.len(),
        problems: problems.into_iter().map(Diagnostic::error).collect(),
    }
}

impl Catalogue {
    fn add(
        &mut self,
        context: Option<&'static str>,
        text: &str,
        place: String,
        notes: impl IntoIterator<Item = &'static str>,
    ) {
        if text.trim().is_empty() {
            return;
        }
        let index = *self.indexes.entry((context, text.into())).or_insert(self.entries.len());
        if index == self.entries.len() {
            self.entries.push(Template { context, text: text.into(), ..Template::default() });
        }
        self.entries[index].places.push(place);
        self.entries[index].notes.extend(notes);
    }

    fn add_logic(
        &mut self,
        game: &Game,
        analysis: &Analysis,
        number: u8,
    ) -> Result<(), ResourceError> {
        let logic = game.logic(number)?;
        let mut uses = uses(analysis, number);
        for (message, text) in logic.numbered_messages() {
            let uses = uses.remove(&message).unwrap_or_default();
            if !is_game_id(&uses) {
                let commands = uses.iter().map(|(action, _)| action.name());
                let place = format!("logic.{number}:{message}");
                self.add(None, &game.code_page.decode(text), place, commands);
            }
        }
        Ok(())
    }

    fn add_view(&mut self, game: &Game, number: u8) -> Result<(), ResourceError> {
        if let Some(text) = &game.view(number)?.description {
            self.add(None, &game.code_page.decode(text), format!("view.{number}"), ["show.obj"]);
        }
        Ok(())
    }

    fn text(&self, title: &str) -> String {
        let mut file = String::from(ADVICE);
        let header = format!(
            "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n\
             Language: \nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n\
             Content-Transfer-Encoding: 8bit\n",
            title.replace('\n', " ")
        );
        write_field(&mut file, "msgid", "");
        write_field(&mut file, "msgstr", &header);
        for Template { context, text, places, notes } in &self.entries {
            file.push('\n');
            notes.iter().for_each(|note| _ = writeln!(file, "#. {note}"));
            places.chunks(5).for_each(|line| _ = writeln!(file, "#: {}", line.join(" ")));
            context.iter().for_each(|context| write_field(&mut file, "msgctxt", context));
            write_field(&mut file, "msgid", text);
            write_field(&mut file, "msgstr", "");
        }
        file
    }
}
