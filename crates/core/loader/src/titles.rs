//! Sierra's fourteen games, and how each is known by its data.

use daventry_formats::container::Container;

use crate::survey::Survey;

/// Fan games borrow Sierra's ids and its characters, but seldom at this size.
const USUAL_LEAST_LOGICS: usize = 50;
/// The last interpreter whose OBJECT was not encrypted.
const LAST_IN_CLEAR: u16 = 2272;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Title {
    pub(crate) name: &'static str,
    /// What it gives `set.game.id`, or begins its file names with.
    ids: &'static [&'static str],
    /// In lower case: something that its messages cannot do without.
    word: &'static str,
    /// For a game that sets no id, its name as its messages spell it, in lower case.
    spelt: Option<&'static str>,
    least_logics: usize,
    /// The last PC interpreter that it came with, in each container that it came in.
    versions: &'static [u16],
    pub(crate) amiga_version: Option<u16>,
}

const fn title(
    name: &'static str,
    ids: &'static [&'static str],
    word: &'static str,
    versions: &'static [u16],
) -> Title {
    Title {
        name,
        ids,
        word,
        spelt: None,
        least_logics: USUAL_LEAST_LOGICS,
        versions,
        amiga_version: None,
    }
}

pub(crate) const KQ1: Title = title("King's Quest I", &["KQ1"], "daventry", &[2917]);
pub(crate) const KQ2: Title =
    Title { amiga_version: Some(2176), ..title("King's Quest II", &["KQ2"], "hagatha", &[2917]) };
pub(crate) const KQ3: Title = title("King's Quest III", &["KQ3"], "manannan", &[2936]);
pub(crate) const KQ4: Title = title("King's Quest IV", &["KQ4"], "rosella", &[3086]);
pub(crate) const SQ1: Title = Title {
    amiga_version: Some(2082),
    ..title("Space Quest I", &["SQ", "SQ1"], "sarien", &[2917])
};
pub(crate) const SQ2: Title = title("Space Quest II", &["SQ2"], "vohaul", &[2936]);
pub(crate) const LARRY: Title = title("Leisure Suit Larry", &["LLLLL"], "larry", &[2440]);
pub(crate) const POLICE: Title = title("Police Quest", &["PQ", "PQ1"], "lytton", &[2936]);
pub(crate) const MH1: Title = Title {
    spelt: Some("manhunter:new york"),
    ..title("Manhunter: New York", &["MH", "MH1"], "orb", &[3107])
};
pub(crate) const MH2: Title = title("Manhunter 2: San Francisco", &["MH2"], "orb", &[3149]);
pub(crate) const GOLD_RUSH: Title = title("Gold Rush!", &["GR"], "gold", &[3149]);
pub(crate) const CAULDRON: Title = title("The Black Cauldron", &["BC"], "cauldron", &[2440, 3098]);
pub(crate) const GOOSE: Title = title("Mixed-Up Mother Goose", &["MG", "MUMG"], "goose", &[2917]);
pub(crate) const DONALD: Title = Title {
    least_logics: 10,
    ..title("Donald Duck's Playground", &["DP", "DDP"], "playground", &[2440])
};

const TITLES: [&Title; 14] = [
    &KQ1, &KQ2, &KQ3, &KQ4, &SQ1, &SQ2, &LARRY, &POLICE, &MH1, &MH2, &GOLD_RUSH, &CAULDRON, &GOOSE,
    &DONALD,
];

impl Title {
    pub(crate) fn with_id(id: &str) -> Option<&'static Self> {
        TITLES.into_iter().find(|title| title.ids.iter().any(|it| it.eq_ignore_ascii_case(id)))
    }

    /// `prefix` is that of the file names. No hash is used, so that every release is known, on
    /// every machine, and a copy that has been patched or rebuilt is too. The logics that are
    /// `on_missing_disks` count towards its size.
    pub(crate) fn recognise(
        prefix: &str,
        survey: &Survey<'_>,
        on_missing_disks: usize,
    ) -> Option<&'static Self> {
        let logics = &survey.logics;
        let says = |word: &str| {
            let is_word = |part: &[u8]| part.eq_ignore_ascii_case(word.as_bytes());
            let mut messages = logics.iter().flat_map(|it| it.logic.numbered_messages());
            messages.any(|(_, text)| text.windows(word.len()).any(is_word))
        };
        let mut ids: Vec<&str> = survey.game_ids().collect();
        if !prefix.is_empty() {
            ids.insert(0, prefix);
        }
        let unnamed = TITLES.into_iter().filter(|it| ids.is_empty() && it.spelt.is_some_and(says));
        let mut candidates = ids.iter().filter_map(|id| Self::with_id(id)).chain(unnamed);
        candidates
            .find(|title| logics.len() + on_missing_disks >= title.least_logics && says(title.word))
    }

    /// The PC interpreter that a copy most likely came with.
    pub(crate) fn version(&self, container: Container, items_are_encrypted: bool) -> Option<u16> {
        let is_v2 = container == Container::V2;
        let last = self.versions.iter().copied().find(|&version| (version < 3000) == is_v2)?;
        Some(if is_v2 && !items_are_encrypted { LAST_IN_CLEAR } else { last })
    }
}
