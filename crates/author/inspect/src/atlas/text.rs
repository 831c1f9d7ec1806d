//! English with links in it.

use std::fmt;

use daventry_analysis::ByteSet;
use serde_json::{Value, json};

use crate::prose::joined;

/// Each piece of text with the address in the atlas that it leads to, if any.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Text(Vec<(String, Option<String>)>);

impl Text {
    pub fn link(text: impl Into<String>, address: String) -> Self {
        Self(vec![(text.into(), Some(address))])
    }

    pub fn room(number: u8) -> Self {
        Self::link(format!("room {number}"), format!("room/{number}"))
    }

    pub fn and(mut self, more: impl Into<Self>) -> Self {
        for (text, address) in more.into().0 {
            match (self.0.last_mut(), &address) {
                (Some((last, None)), None) => last.push_str(&text),
                _ => self.0.push((text, address)),
            }
        }
        self
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        parts.into_iter().reduce(|all, part| all.and(between).and(part)).unwrap_or_default()
    }

    pub fn to_json(&self) -> Value {
        let piece = |(text, address): &(String, Option<String>)| match address {
            Some(address) => json!([text, address]),
            None => json!(text),
        };
        self.0.iter().map(piece).collect()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(vec![(text, None)])
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(text, _)| f.write_str(text))
    }
}

/// Such as `3`, `not 0`, `under 20`, `5 to 9` or `1, 4 or 7`.
pub(super) fn values(set: ByteSet) -> String {
    let runs = |set: ByteSet| {
        let numbers = Vec::from_iter(set.iter());
        let runs = numbers.chunk_by(|&one, &next| next - one == 1);
        Vec::from_iter(runs.map(|run| (run[0], run[run.len() - 1])))
    };
    let listed = |set: ByteSet| {
        let run = |(first, last): (u8, u8)| match (first, last) {
            _ if first == last => first.to_string(),
            (0, _) => format!("under {}", u16::from(last) + 1),
            (_, u8::MAX) => format!("over {}", first - 1),
            _ => format!("{first} to {last}"),
        };
        joined(runs(set).into_iter().map(run), " or ")
    };
    if (!set).len() == 1 || runs(!set).len() < runs(set).len() && set != ByteSet::ALL {
        format!("not {}", listed(!set))
    } else {
        listed(set)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_of_numbers_are_put_briefly() {
        let of = |numbers: &[u8]| ByteSet::from_iter(numbers.iter().copied());
        let sets = [
            of(&[3]),
            !of(&[0]),
            ByteSet::below(20),
            ByteSet::above(7),
            of(&[1, 5, 6, 7]),
            !of(&[2, 9]),
        ];
        let expected = ["3", "not 0", "under 20", "over 7", "1 or 5 to 7", "not 2 or 9"];
        assert_eq!(sets.map(values), expected);
    }
}
