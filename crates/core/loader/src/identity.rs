//! Which game this is, in a way that survives a rebuild.

use std::collections::BTreeSet;

use daventry_formats::Kind;
use daventry_formats::picture::opcode;
use daventry_formats::view::View;
use sha2::{Digest, Sha256};

use crate::{Game, Picture};

/// Fingerprints of the pictures, views and logics that come with common templates, one a line.
const TEMPLATE_PARTS: &str = include_str!("template_parts.txt");
/// A game with fewer pictures and views of its own is known by its logics too.
const LEAST_ART: usize = 4;

/// The first eight bytes of SHA-256.
pub fn fingerprint(data: &[u8]) -> u64 {
    let digest: [u8; 32] = Sha256::digest(data).into();
    u64::from_be_bytes(digest.as_chunks().0[0])
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    /// The id of the project that the game was built from.
    pub id: Option<String>,
    /// Changes with any resource, word or item.
    pub build: u64,
    /// Fingerprints of its own pictures and views: of what they show, not of how they are stored.
    /// Where there are hardly any, those of its own logics are here too.
    pub art: BTreeSet<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuildMatch {
    OtherGame,
    OtherBuild,
    SameBuild,
}

impl Identity {
    pub fn of(game: &Game) -> Self {
        let mut parts = Vec::new();
        for kind in Kind::ALL {
            for (number, record) in
                game.listed(kind).filter_map(|n| Some((n, game.record(kind.id(n)).ok()?)))
            {
                parts.extend([kind as u8, number]);
                parts.extend(fingerprint(&record.data).to_be_bytes());
            }
        }
        parts.extend(game.loose_files.values().flat_map(|file| fingerprint(file).to_be_bytes()));
        let templates: BTreeSet<u64> =
            TEMPLATE_PARTS.lines().filter_map(|line| u64::from_str_radix(line, 16).ok()).collect();
        let mut art = &Self::all_art(game) - &templates;
        if art.len() < LEAST_ART {
            art.extend(&Self::all_logics(game) - &templates);
        }
        Self { id: game.id.clone(), build: fingerprint(&parts), art }
    }

    /// The fingerprints of all pictures and views, those of templates too.
    pub fn all_art(game: &Game) -> BTreeSet<u64> {
        let pictures =
            game.listed(Kind::Picture).filter_map(|number| match game.picture(number).ok()? {
                Picture::Vector(data) => {
                    data.split(|&byte| byte == opcode::END).next().map(fingerprint)
                }
                Picture::Bitmap(pixels) => Some(fingerprint(pixels)),
            });
        // Decoded afresh, so that the game does not keep every view in memory.
        let views = game.listed(Kind::View).filter_map(|number| {
            let view = View::decode(
                &game.record(Kind::View.id(number)).ok()?.data,
                game.profile.mirroring,
            )
            .ok()?;
            let cels = view.loops.iter().flat_map(|each| &each.cels);
            Some(fingerprint(
                &cels.flat_map(|cel| fingerprint(&cel.pixels).to_be_bytes()).collect::<Vec<_>>(),
            ))
        });
        pictures.chain(views).collect()
    }

    /// The fingerprints of all logics, of their code and their messages.
    pub fn all_logics(game: &Game) -> BTreeSet<u64> {
        let logics = game.listed(Kind::Logic).filter_map(|number| game.logic(number).ok());
        let content = logics.map(|logic| {
            logic
                .numbered_messages()
                .fold(logic.code.clone(), |all, (_, text)| [&all, text].concat())
        });
        content.map(|content| fingerprint(&content)).collect()
    }

    /// Ids decide where both games have one. Otherwise most of the art must be shared.
    pub fn build_match(&self, other: &Self) -> BuildMatch {
        let same_build = self.build == other.build;
        let same_game = match (&self.id, &other.id) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => {
                same_build
                    || 2 * self.art.intersection(&other.art).count()
                        > self.art.len().max(other.art.len())
            }
        };
        match (same_game, same_build) {
            (false, _) => BuildMatch::OtherGame,
            (true, false) => BuildMatch::OtherBuild,
            (true, true) => BuildMatch::SameBuild,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(id: Option<&str>, build: u64, art: &[u64]) -> Identity {
        Identity { id: id.map(String::from), build, art: art.iter().copied().collect() }
    }

    #[test]
    fn shared_art_makes_one_game() {
        let game = identity(None, 1, &[1, 2, 3, 4]);
        assert_eq!(game.build_match(&game), BuildMatch::SameBuild);
        assert_eq!(
            game.build_match(&identity(Some("moat"), 2, &[1, 2, 3, 9])),
            BuildMatch::OtherBuild
        );
        assert_eq!(game.build_match(&identity(None, 2, &[1, 2, 8, 9])), BuildMatch::OtherGame);
        assert_eq!(
            identity(None, 1, &[]).build_match(&identity(None, 2, &[])),
            BuildMatch::OtherGame
        );
    }

    #[test]
    fn ids_outrank_art() {
        let game = identity(Some("moat"), 1, &[1]);
        assert_eq!(game.build_match(&identity(Some("moat"), 2, &[2])), BuildMatch::OtherBuild);
        assert_eq!(game.build_match(&identity(Some("keep"), 2, &[1])), BuildMatch::OtherGame);
    }
}
