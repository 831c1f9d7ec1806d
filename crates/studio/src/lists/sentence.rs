//! What the game's parser makes of a sentence, with the words as they are now.

use daventry_formats::parser::{self, Sentence};
use daventry_formats::words::Group;
use eframe::egui::{RichText, Ui};

use super::{WordsEditor, show_uses};
use crate::look;
use crate::page::PageContext;

/// The game's own input line takes 40.
const LONGEST: usize = 200;

impl WordsEditor {
    pub(super) fn try_sentence(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        look::caption(ui, "Try a sentence");
        let width = ui.available_width();
        look::entry(ui, "What a player might type", &mut self.sentence, width);
        let typed = &self.sentence[..self.sentence.floor_char_boundary(LONGEST)];
        let sentence = Sentence::parse(typed.as_bytes(), &self.vocabulary);
        let text = |token: &parser::Token| {
            String::from_utf8_lossy(&sentence.text[token.span.clone()]).to_lowercase()
        };
        if sentence.tokens.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for token in &sentence.tokens {
                ui.label(match token.group {
                    None => RichText::new(text(token)).color(look::ERROR).underline(),
                    Some(Group::IGNORED) => RichText::new(text(token)).weak().strikethrough(),
                    Some(_) => RichText::new(text(token)).color(look::GOOD).underline(),
                });
            }
        });
        if let Some(unknown) = sentence.tokens.iter().find(|token| token.group.is_none()) {
            ui.label(format!("The parser stops at \"{}\", which it does not know.", text(unknown)));
            return;
        }
        // A word that is new since the last build can match only as any word.
        let built = sentence
            .words()
            .map(|it| self.built_group_of(&text(it), cx).unwrap_or(Group::ANY_WORD));
        let groups: Vec<Group> = built.collect();
        let game_index = cx.game_index;
        let tests = game_index
            .uses()
            .phrases
            .iter()
            .filter(|it| !groups.is_empty() && parser::matches(&it.what, &groups));
        let tests: Vec<_> = tests.collect();
        ui.label(match tests.len() {
            _ if groups.is_empty() => "No word counts, so the game sees no input.".into(),
            0 => "No logic answers it.".into(),
            count => format!("It satisfies {}:", look::counted(count, "said test")),
        });
        ui.scope(|ui| {
            ui.set_max_height(200.0);
            show_uses(ui, cx, "answers", &tests, |phrase| game_index.spell(phrase));
        });
    }
}
