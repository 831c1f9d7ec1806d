//! What a game needs, worked out from its data alone.

use std::ops::RangeInclusive;

use daventry_formats::commands::Action;
use daventry_formats::container::{Container, Storage};
use daventry_formats::logic::Logic;
use daventry_formats::picture::BITMAP_LENGTH;
use daventry_formats::view::View;
use daventry_formats::{Kind, TextKey};

use crate::Profile;
use crate::records::{self, Records};
use crate::survey::Survey;

/// The fan-made changes to Sierra's interpreter that a game relies on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extensions {
    /// `push.script` reads the mouse.
    pub mouse: bool,
    /// `shake.screen` loads palettes.
    pub palettes: bool,
    /// `set.simple` draws 256-colour bitmaps.
    pub bitmaps: bool,
    /// Views have 256 colours.
    pub rich_views: bool,
}

impl Extensions {
    /// The numbers that palette files have.
    pub(crate) const PALETTES: RangeInclusive<u8> = 100..=109;

    /// Whether an operand of `shake.screen` asks for a palette. Nobody means a minute of shaking.
    pub fn names_palette(operand: u8) -> bool {
        operand >= *Self::PALETTES.start()
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (self.mouse, "agimouse"),
            (self.palettes, "agipal"),
            (self.bitmaps, "agi256"),
            (self.rich_views, "agi256-2"),
        ];
        all.into_iter().filter_map(|(used, name)| used.then_some(name))
    }

    pub(crate) fn of(survey: &Survey<'_>, records: &Records) -> Self {
        let has_bitmap = records::of_kind(records, Kind::Picture)
            .any(|record| record.data.len() == BITMAP_LENGTH);
        Self {
            // A real `push.script` is of no use without its `pop.script`.
            mouse: survey.uses_mouse_vars
                && survey.uses(Action::PushScript)
                && !survey.uses(Action::PopScript),
            palettes: survey.actions().any(|(action, operands)| {
                action == Action::ShakeScreen && Self::names_palette(operands[0])
            }),
            bitmaps: has_bitmap && survey.uses(Action::SetSimple),
            rich_views: records::of_kind(records, Kind::View)
                .any(|record| View::is_256_colour(&record.data)),
        }
    }
}

/// The last interpreter for a container.
pub(crate) fn usual(container: Container) -> Profile {
    match container {
        Container::V2 => Profile::default(),
        Container::V3 => Profile::nearest(3149),
    }
}

/// For a game that comes without its interpreter: the `likely` version if the code fits it, or
/// else the container's last, unless the code only makes sense to the one whose operands differ.
pub(crate) fn profile(
    container: Container,
    likely: Option<u16>,
    survey: &mut Survey<'_>,
) -> Profile {
    let fits = |survey: &mut Survey<'_>, Profile { dialect, .. }: Profile| {
        let survey = survey.reread(dialect);
        !survey.has_errors && survey.actions().all(|(action, _)| dialect.has(action))
    };
    if let Some(likely) = likely.map(Profile::nearest).filter(|&likely| fits(survey, likely)) {
        return likely;
    }
    let usual = usual(container);
    let odd = Profile::nearest(if container == Container::V2 { 2089 } else { 3086 });
    if survey.reread(usual.dialect).has_errors && fits(survey, odd) { odd } else { usual }
}

/// The key under which most logics end on the zero byte that closes their last message.
pub(crate) fn text_key(records: &Records) -> TextKey {
    let fits = |key: TextKey| {
        let encrypted =
            records::of_kind(records, Kind::Logic).filter(|record| record.storage != Storage::Lzw);
        let texts = encrypted.filter_map(|record| Logic::message_text(&record.data));
        texts
            .filter(|text| {
                text.last().is_some_and(|&last| last == key.0[(text.len() - 1) % key.0.len()])
            })
            .count()
    };
    if fits(TextKey::AGDS) > fits(TextKey::SIERRA) { TextKey::AGDS } else { TextKey::SIERRA }
}

#[cfg(test)]
mod tests {
    use daventry_formats::commands::Dialect;

    use super::*;

    fn code(code: &[u8]) -> Logic {
        Logic { code: code.into(), messages: Vec::new() }
    }

    #[test]
    fn a_bare_quit_means_an_early_interpreter() {
        let name = |bytes: &[u8]| {
            profile(Container::V2, None, &mut Survey::of([&code(bytes)], Dialect::default())).name
        };
        let quit = Action::Quit.opcode();
        assert_eq!(name(&[quit, 1, 0]), "2.936");
        assert_eq!(name(&[quit, Action::Set.opcode(), 200, 0]), "2.089");
        assert_eq!(name(&[200]), "2.936");
    }

    #[test]
    fn the_mouse_needs_its_variables_and_no_pop() {
        let has_mouse = |bytes: &[u8]| {
            Extensions::of(&Survey::of([&code(bytes)], Dialect::default()), &Records::new()).mouse
        };
        let (push, pop, copy) =
            (Action::PushScript.opcode(), Action::PopScript.opcode(), Action::AssignV.opcode());
        assert!(has_mouse(&[push, copy, 50, 28, 0]));
        assert!(!has_mouse(&[push, copy, 50, 51, 0]));
        assert!(!has_mouse(&[push, copy, 50, 28, pop, 0]));
    }
}
