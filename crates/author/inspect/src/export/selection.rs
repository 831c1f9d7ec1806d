use std::collections::BTreeSet;
use std::str::FromStr;

use daventry_formats::{Kind, ResourceId};
use daventry_loader::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// Of a logic, its messages.
    Resource(ResourceId),
    Items,
}

/// Some of what can be exported, such as `pictures`, `sound:3` or `view:10-19`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection(Selected);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Selected {
    /// Wanted by name, so its absence is an error.
    One(Part),
    /// Those that the game has, from the first to the last.
    Range(Kind, u8, u8),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadSelection {
    #[error("{0:?} is not one of pictures, views, sounds, messages and items")]
    Kind(String),
    #[error("{0:?} is not a number from 0 to 255, nor a range such as 10-19")]
    Numbers(String),
    #[error("items are exported together, so they take no number")]
    NumberedItems,
}

impl FromStr for Selection {
    type Err = BadSelection;

    fn from_str(text: &str) -> Result<Self, BadSelection> {
        let (name, numbers) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let lower = name.trim().to_ascii_lowercase();
        let kind = match lower.strip_suffix('s').unwrap_or(&lower) {
            "picture" => Kind::Picture,
            "view" => Kind::View,
            "sound" => Kind::Sound,
            "message" | "logic" => Kind::Logic,
            "item" if numbers.is_none() => return Ok(Self(Selected::One(Part::Items))),
            "item" => return Err(BadSelection::NumberedItems),
            _ => return Err(BadSelection::Kind(name.into())),
        };
        let Some(numbers) = numbers else { return Ok(Self(Selected::Range(kind, 0, u8::MAX))) };
        let ends: Option<Vec<u8>> = numbers.split('-').map(|end| end.trim().parse().ok()).collect();
        match ends.as_deref() {
            Some(&[number]) => Ok(Self(Selected::One(Part::Resource(kind.id(number))))),
            Some(&[first, last]) if first <= last => Ok(Self(Selected::Range(kind, first, last))),
            _ => Err(BadSelection::Numbers(numbers.into())),
        }
    }
}

/// Whether a range of this kind is wanted.
pub(crate) fn has(only: &[Selection], kind: Kind) -> bool {
    only.is_empty() || only.iter().any(|it| matches!(it.0, Selected::Range(of, ..) if of == kind))
}

pub(crate) fn parts(game: &Game, only: &[Selection]) -> Vec<Part> {
    let kinds = Kind::ALL.map(|kind| Selected::Range(kind, 0, u8::MAX));
    let everything = kinds.into_iter().chain([Selected::One(Part::Items)]);
    let choices = only.iter().map(|each| each.0).chain(everything.filter(|_| only.is_empty()));
    let mut parts = BTreeSet::new();
    for choice in choices {
        match choice {
            Selected::One(part) => parts.extend([part]),
            Selected::Range(kind, first, last) => {
                let numbers = game.listed(kind).filter(|number| (first..=last).contains(number));
                parts.extend(numbers.map(|number| Part::Resource(kind.id(number))));
            }
        }
    }
    parts.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(text: &str) -> Result<Selected, BadSelection> {
        text.parse().map(|Selection(choice)| choice)
    }

    #[test]
    fn kinds_numbers_and_ranges_are_read() {
        assert_eq!(choice("Pictures"), Ok(Selected::Range(Kind::Picture, 0, 255)));
        assert_eq!(choice(" sound:003"), Ok(Selected::One(Part::Resource(Kind::Sound.id(3)))));
        assert_eq!(choice("views:10-19"), Ok(Selected::Range(Kind::View, 10, 19)));
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!(choice("sprites"), Err(BadSelection::Kind("sprites".into())));
        assert_eq!(choice("item:1"), Err(BadSelection::NumberedItems));
        for numbers in ["256", "", "5-4", "1-2-3"] {
            let error = BadSelection::Numbers(numbers.into());
            assert_eq!(choice(&format!("view:{numbers}")), Err(error));
        }
    }
}
