//! Editing the game's own input line. The game has no cursor, so an edit reaches it as backspaces
//! and the rest of the line typed again.

use std::ops::Range;

use daventry_engine::{Field, InputFocus, Key};

use super::editor::Editor;
use super::time::Flow;
use super::{Command, Event, Session};
use crate::settings::{Completion, Setting};

/// The line that is being typed. Places count characters.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub cursor: usize,
    pub limit: usize,
    /// Otherwise it is the answer to a question, and gets no advice.
    pub is_command: bool,
    /// The words that the game does not know.
    pub unknown: Vec<Range<usize>>,
    /// Whole lines, the best first.
    pub completions: Vec<String>,
    /// "Did you mean", as a whole line. With one, there are no completions.
    pub correction: Option<String>,
}

#[derive(Default)]
pub(super) struct Typing {
    pub(super) editor: Editor,
    /// Where the game shows it, and what we know of it.
    pub(super) shown: Option<(Field, Line)>,
    /// The completions that are being gone through, the one on the line first.
    round: Vec<String>,
    /// The session's version when `shown` was last worked out.
    followed: Option<u64>,
}

impl Typing {
    pub(super) fn forget_advice(&mut self) {
        (self.shown, self.followed) = (None, None);
    }
}

impl Session {
    /// `None` while the game takes no typing.
    pub fn line(&self) -> Option<&Line> {
        self.typing.shown.as_ref().map(|(_, line)| line)
    }

    /// Words that could come next, to be picked without a keyboard.
    pub fn next_words(&self) -> Vec<String> {
        let line = self
            .line()
            .filter(|it| it.is_command && self.settings.values.completion != Completion::Off);
        line.map(|line| {
            self.vocabulary.of(self.machine()).next_words(
                self.machine(),
                &line.text,
                self.offers_secrets(),
            )
        })
        .unwrap_or_default()
    }

    fn offers_secrets(&self) -> bool {
        // An author who forbids hints would not have passwords offered.
        self.settings.values.completion == Completion::WithSecrets
            && !self.settings.is_forbidden(Setting::Hints)
    }

    /// Once the game has read all its keys, its line is the true one: it may have refused some.
    pub(super) fn follow_field(&mut self) {
        let is_caught_up = self.is_caught_up();
        if self.typing.followed == Some(self.version) && is_caught_up {
            return;
        }
        let field = self.machine().field();
        if let Some(field) = field.as_ref().filter(|_| is_caught_up) {
            let text = self.player.machine().game().code_page.decode(&field.text);
            if !text.chars().eq(self.typing.editor.text.iter().copied()) {
                self.typing.editor.replace(text.chars());
            }
        }
        let shown = field.map(|field| (field.clone(), self.advise(&field)));
        if shown != self.typing.shown {
            self.typing.shown = shown;
            self.touch();
        }
        self.typing.followed = is_caught_up.then_some(self.version);
    }

    fn advise(&self, field: &Field) -> Line {
        let (machine, editor) = (self.machine(), &self.typing.editor);
        let (text, cursor, limit) = (editor.string(), editor.cursor, field.limit);
        let is_command = machine.input_focus() == InputFocus::Game;
        if let Some(line) = self.line().filter(|it| it.text == text && it.is_command == is_command)
        {
            return Line { cursor, limit, ..line.clone() };
        }
        let mut line = Line { text, cursor, limit, is_command, ..Line::default() };
        let wants_advice = is_command && !editor.text.is_empty();
        if wants_advice && self.settings.values.completion != Completion::Off {
            line.completions =
                self.vocabulary.of(machine).complete(machine, &line.text, self.offers_secrets());
        }
        if wants_advice && self.settings.values.spelling {
            line.unknown = self.vocabulary.of(machine).unknown(machine, &line.text);
        }
        if !line.unknown.is_empty() {
            line.correction =
                self.vocabulary.of(machine).correct(machine, &line.text, self.offers_secrets());
        }
        if line.correction.is_some() {
            line.completions.clear();
        } else if let [taken, others @ ..] = &self.typing.round[..]
            && *taken == line.text
            && !others.is_empty()
        {
            line.completions = others.iter().chain([taken]).cloned().collect();
        }
        line
    }

    /// A key that the game has mapped is the game's, except at a prompt.
    pub(super) fn is_mapped(&self, key: Key) -> bool {
        let machine = self.machine();
        machine.input_focus() == InputFocus::Game && machine.mapped_keys().any(|it| it.0 == key)
    }

    /// Says whether it has dealt with the key.
    pub(super) fn edit(&mut self, key: Key) -> bool {
        self.follow_field();
        let Some(limit) = self.line().map(|line| line.limit).filter(|_| !self.is_mapped(key))
        else {
            return false;
        };
        if Some(key) == Key::ctrl('v') && self.settings.values.editing {
            self.events.push(Event::Paste);
            return true;
        }
        let code_page = self.machine().game().code_page;
        let editor = &mut self.typing.editor;
        let (old, was_at_end) = (editor.text.clone(), editor.is_at_end());
        self.typing.round.clear();
        match (key, u8::try_from(key.0)) {
            (Key::BACKSPACE, _) => editor.backspace(),
            (Key::DELETE, _) => editor.delete(),
            (_, Ok(byte @ b' '..)) if old.len() < limit => {
                code_page.decode(&[byte]).chars().for_each(|character| editor.insert(character));
            }
            (Key::ENTER, _) => {
                editor.replace(std::iter::empty());
                return false;
            }
            _ => return false,
        }
        if !was_at_end {
            self.retype(&old);
        }
        self.typing.followed = None;
        !was_at_end
    }

    /// Makes the game's line, which will be `old`, into the editor's.
    fn retype(&mut self, old: &[char]) {
        let new = self.typing.editor.text.clone();
        let shared = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        (shared..old.len()).for_each(|_| self.tap(Key::BACKSPACE));
        let keys: Vec<_> = new[shared..].iter().filter_map(|&it| self.key_for(it)).collect();
        keys.into_iter().for_each(|key| self.tap(key));
        self.typing.followed = None;
        self.follow_field();
    }

    fn key_for(&self, character: char) -> Option<Key> {
        let byte = self.machine().game().code_page.key_for(character);
        byte.filter(|&byte| byte >= b' ').map(Key::character).filter(|&key| !self.is_mapped(key))
    }

    /// As much of a text as keys could type, on one line and in `room` characters.
    fn typable(&self, text: &str, room: usize) -> Vec<char> {
        let plain = text.chars().map(|character| match character {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ if character.is_whitespace() => ' ',
            _ => character,
        });
        plain.filter(|&character| self.key_for(character).is_some()).take(room).collect()
    }

    /// Plays on if need be, and gives the length that the line may have.
    fn reach_line(&mut self) -> Option<usize> {
        if self.time.flow != Flow::Live {
            self.take_over();
        }
        self.follow_field();
        self.line().map(|line| line.limit)
    }

    /// Replaces the whole line, or the text of a panel that asks for one, as a real text field does.
    pub fn set_line(&mut self, text: &str) {
        if self.edit_field(|field| *field = text.into()) {
            return;
        }
        if let Some(limit) = self.reach_line() {
            let old = self.typing.editor.text.clone();
            let new = self.typable(text, limit);
            self.typing.editor.replace(new.into_iter());
            self.retype(&old);
        }
    }

    /// Inserts the first line of a text at the cursor.
    pub fn paste(&mut self, text: &str) {
        if self.edit_field(|field| field.push_str(text)) {
            return;
        }
        if let Some(limit) = self.reach_line() {
            let old = self.typing.editor.text.clone();
            let first = text.trim_start_matches(['\r', '\n']).lines().next().unwrap_or_default();
            let added = self.typable(first, limit.saturating_sub(old.len()));
            added.into_iter().for_each(|character| self.typing.editor.insert(character));
            self.retype(&old);
        }
    }

    pub(super) fn edit_by(&mut self, command: Command) {
        let allowed = command == Command::Complete || self.allows(Setting::Editing);
        if self.arrows_repeat() || !allowed || self.reach_line().is_none() {
            return;
        }
        let editor = &mut self.typing.editor;
        match command {
            Command::Paste => self.events.push(Event::Paste),
            Command::CursorLeft => editor.cursor = editor.cursor.saturating_sub(1),
            Command::CursorRight if !editor.is_at_end() => editor.cursor += 1,
            Command::LineStart => editor.cursor = 0,
            Command::LineEnd => editor.cursor = editor.text.len(),
            Command::EarlierLine | Command::LaterLine => {
                let line = editor.recall(command == Command::EarlierLine);
                self.set_line(&line);
            }
            _ => self.complete(),
        }
    }

    /// Takes what the line offers first. Again and again, it goes round the completions.
    fn complete(&mut self) {
        let Some(Line { correction, completions, .. }) = self.line().cloned() else { return };
        if let Some(text) = correction.or(completions.first().cloned()) {
            self.typing.round = completions;
            self.set_line(&text);
        }
    }
}
