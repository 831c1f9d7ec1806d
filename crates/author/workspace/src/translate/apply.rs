use std::collections::{BTreeSet, HashMap};

use daventry_analysis::Analysis;
use daventry_formats::commands::Action;
use daventry_formats::encode::{self, EncodeError};
use daventry_formats::view::View;
use daventry_formats::words::{EXTENDED_FILE, Word};
use daventry_formats::{CodePage, InterpreterText, InterpreterTexts, Kind, letters};
use daventry_loader::{Game, MemoryFiles};
use daventry_logic::{Severity, SourceFile};

use super::po::{self, Message};
use super::{INTERPRETER, ITEM, TITLE, Use, WORDS, checks, is_game_id, spelling, uses, vocabulary};
use crate::{BuildError, Diagnostic, Unlinked, layout};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Translated {
    pub game: Unlinked,
    /// How many of the file's entries were put into the game.
    pub used: usize,
    pub entries: usize,
}

/// The game with the text of a PO file. With no `page`, it keeps its code page if that has all
/// the letters, and otherwise takes the first that does.
pub fn translate(
    game: &Game,
    po_name: &str,
    po: &[u8],
    page: Option<CodePage>,
) -> Result<Translated, BuildError> {
    let source = po::decode(po_name, po)?;
    let entries = po::read(&source)?;
    let page = page.unwrap_or_else(|| fitting_page(&entries, game.code_page));
    let mut translator = Translator::new(source, entries, game.code_page, page);
    let mut compiled = Unlinked::from_game(game);
    compiled.settings.code_page = page;
    if let Some(index) = translator.find(Some(TITLE), &game.title) {
        compiled.settings.title.clone_from(&translator.entries[index].translation);
    }
    compiled.settings.texts = translator.interpreter_texts(&game.texts);
    if page != game.code_page && compiled.loose_files.remove(Game::FONT_FILE).is_some() {
        let old = game.code_page.number();
        let message = format!("the game's font is for code page {old}, and is left out");
        translator.problems.push(Diagnostic::warning(message));
    }
    let analysis = Analysis::of(game);
    for (id, data) in &mut compiled.resources {
        let changed = match id.kind {
            Kind::Logic => translator.logic(game, &analysis, id.number),
            Kind::View => translator.view(game, id.number),
            Kind::Picture | Kind::Sound => None,
        };
        translator.keep(&id.to_string(), changed, data);
    }
    translator.words(game, &mut compiled.loose_files);
    if let Some(file) = compiled.loose_files.get_mut(layout::OBJECT) {
        let changed = translator.items(game);
        translator.keep(layout::OBJECT, changed, file);
    }
    let (used, entries) = (translator.used.len(), translator.entries.len());
    compiled.warnings.extend(BuildError::check(translator.finish())?);
    Ok(Translated { game: compiled, used, entries })
}

fn fitting_page(entries: &[Message], own: CodePage) -> CodePage {
    let misses = |page: &CodePage| {
        let lacks = |text: &str| spelling::encode(text, *page).1.is_some();
        let shown =
            entries.iter().filter(|it| !matches!(it.context.as_deref(), Some(WORDS | TITLE)));
        let left = shown.clone().filter(|it| it.translation.is_empty() && lacks(&it.original));
        let words = entries.iter().filter(|it| it.context.as_deref() == Some(WORDS));
        let untypable = words.filter(|it| lacks(&letters::plain(&it.translation))).count();
        (untypable + shown.filter(|it| lacks(&it.translation)).count(), left.count())
    };
    [own].into_iter().chain(CodePage::ALL).min_by_key(misses).unwrap_or(own)
}

/// A file or resource in translation, or `None` where it is the same.
type Changed = Option<Result<Vec<u8>, EncodeError>>;

pub(super) struct Translator {
    source: SourceFile,
    pub(super) entries: Vec<Message>,
    /// The entries that have a translation, by context and original.
    indexes: HashMap<(Option<String>, String), usize>,
    used: BTreeSet<usize>,
    from: CodePage,
    pub(super) to: CodePage,
    /// By entry, so that one used in many places is reported once.
    remarks: BTreeSet<(usize, Severity, String)>,
    problems: Vec<Diagnostic>,
}

impl Translator {
    fn new(source: SourceFile, entries: Vec<Message>, from: CodePage, to: CodePage) -> Self {
        let (mut indexes, mut remarks) = (HashMap::new(), BTreeSet::new());
        for (index, entry) in entries.iter().enumerate().filter(|it| !it.1.translation.is_empty()) {
            if indexes.insert((entry.context.clone(), entry.original.clone()), index).is_some() {
                remarks.insert((index, Severity::Error, "this text is translated twice".into()));
            }
        }
        Self {
            source,
            entries,
            indexes,
            used: BTreeSet::new(),
            from,
            to,
            remarks,
            problems: Vec::new(),
        }
    }

    pub(super) fn find(&mut self, context: Option<&str>, original: &str) -> Option<usize> {
        let index = *self.indexes.get(&(context.map(String::from), original.into()))?;
        self.used.insert(index);
        Some(index)
    }

    pub(super) fn warn(&mut self, index: usize, message: String) {
        self.remarks.insert((index, Severity::Warning, message));
    }

    pub(super) fn fail(&mut self, index: usize, message: String) {
        self.remarks.insert((index, Severity::Error, message));
    }

    /// Translates in place by the first of the `contexts` that has an entry, and says which.
    /// Text that has none is still moved to the new code page.
    fn text(
        &mut self,
        text: &mut Vec<u8>,
        contexts: &[Option<&str>],
        uses: &[Use],
    ) -> Option<usize> {
        let original = self.from.decode(text).into_owned();
        let found = contexts.iter().find_map(|&context| self.find(context, &original));
        let wanted = found.map_or(&original, |index| &self.entries[index].translation);
        let (bytes, lacking) = spelling::encode(wanted, self.to);
        let lacking = lacking.map(|it| format!("code page {} has no {it:?}", self.to.number()));
        if let Some(index) = found {
            let codes = checks::changed_codes(&original, wanted);
            codes
                .into_iter()
                .chain(checks::too_wide(text, &bytes, uses))
                .for_each(|it| self.warn(index, it));
            lacking.into_iter().for_each(|message| self.fail(index, message));
        } else if let Some(lacking) = lacking {
            let place = contexts[0].unwrap_or_default();
            self.problems.push(Diagnostic::warning(format!("{lacking}, which {place} still uses")));
        }
        *text = bytes;
        found
    }

    fn logic(&mut self, game: &Game, analysis: &Analysis, number: u8) -> Changed {
        let old = game.logic(number).ok()?;
        let (mut logic, mut uses) = (old.clone(), uses(analysis, number));
        let place = Kind::Logic.id(number).to_string();
        let mut menus = Vec::new();
        for (message, text) in (1..=u8::MAX).zip(&mut logic.messages) {
            let uses = uses.remove(&message).unwrap_or_default();
            let Some(text) = text.as_mut().filter(|_| !is_game_id(&uses)) else { continue };
            let old_length = text.len();
            let index = self.text(text, &[Some(&place), None], &uses);
            if uses.iter().any(|&(action, _)| action == Action::SetMenu) {
                menus.push((index, old_length, text.len()));
            }
        }
        if let Some(index) = menus.iter().rev().find_map(|menu| menu.0)
            && checks::overfull_bar(menus.iter().map(|menu| menu.1)).is_none()
            && let Some(over) = checks::overfull_bar(menus.iter().map(|menu| menu.2))
        {
            self.warn(index, format!("the menus' names are too long for the bar, by {over}"));
        }
        (logic != *old).then(|| encode::logic(&logic))
    }

    fn view(&mut self, game: &Game, number: u8) -> Changed {
        let old = game.view(number).ok()?;
        let mut text = old.description.clone()?;
        self.text(&mut text, &[Some(&Kind::View.id(number).to_string()), None], &[]);
        let description = Some(text);
        (description != old.description)
            .then(|| encode::view(&View { description, ..old.clone() }, game.profile.mirroring))
    }

    fn items(&mut self, game: &Game) -> Changed {
        let mut inventory = game.inventory.clone();
        for item in &mut inventory.items {
            self.text(&mut item.name, &[Some(ITEM)], &[]);
        }
        (inventory != game.inventory).then(|| encode::inventory(&inventory, game.key))
    }

    fn interpreter_texts(&mut self, old: &InterpreterTexts) -> InterpreterTexts {
        let mut texts = InterpreterTexts::default();
        for &text in InterpreterText::ALL {
            let mut bytes = self.from.encode_lossy(old.get(text));
            let found = self.text(&mut bytes, &[Some(INTERPRETER)], &[]);
            let wording = self.to.decode(&bytes).into_owned();
            if let Some((index, why)) = found.zip(text.overflow(&wording)) {
                self.fail(index, why);
            }
            if wording != text.english() {
                texts.0.insert(text.name().into(), wording);
            }
        }
        texts
    }

    /// Words of another alphabet move to the new code page, even if none is translated.
    fn words(&mut self, game: &Game, files: &mut MemoryFiles) {
        let moved = files.contains_key(EXTENDED_FILE).then(|| game.vocabulary.words().to_vec());
        let Some(words) = vocabulary::translate(&game.vocabulary, self).or(moved) else { return };
        let is_typable = |word: &Word| self.to.encode(&word.text).is_ok();
        let words: Vec<Word> = words.into_iter().filter(is_typable).collect();
        files.remove(EXTENDED_FILE);
        match encode::word_files(&words, self.to) {
            Ok(made) => files.extend(made.into_iter().map(|(name, data)| (name.into(), data))),
            Err(error) => {
                self.problems.push(Diagnostic::error(format!("{}: {error}", layout::WORDS)))
            }
        }
    }

    fn keep(&mut self, what: &str, changed: Changed, data: &mut Vec<u8>) {
        match changed {
            Some(Ok(new)) => *data = new,
            Some(Err(error)) => self.problems.push(Diagnostic::error(format!("{what}: {error}"))),
            None => {}
        }
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        let unused: BTreeSet<usize> =
            self.indexes.values().copied().filter(|index| !self.used.contains(index)).collect();
        if let Some(&first) = unused.first() {
            let others = match unused.len() - 1 {
                0 => String::new(),
                count => format!(", nor for {count} more"),
            };
            self.warn(first, format!("the game has no text for this translation{others}"));
        }
        self.problems.dedup();
        let remarks = self.remarks.into_iter().map(|(index, severity, message)| {
            let span = self.entries[index].span.clone();
            Diagnostic::in_text(severity, &self.source, span, message)
        });
        self.problems.into_iter().chain(remarks).collect()
    }
}
