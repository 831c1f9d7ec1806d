//! The findings of `check`, in one list with those of the build.

use std::sync::Arc;

use daventry_check::{Checker, Report};
use daventry_loader::{Game, Profile};

use crate::{Build, BuildError};

/// Kept while only logics change, so that an edit costs no linking and one logic's reading.
pub(crate) struct Checked {
    /// What the checker has been told of.
    build: Build,
    profile: Option<Profile>,
    game: Game,
    checker: Checker,
}

impl Checked {
    pub fn update(kept: &mut Option<Self>, build: &Build, profile: Option<Profile>) -> Report {
        let mut diagnostics = build.diagnostics();
        let reusable = kept.take().filter(|it| it.profile == profile && it.can_follow(build));
        let mut checked = match reusable.map_or_else(|| Self::new(build, profile), Ok) {
            Ok(checked) => checked,
            Err(failure) => {
                diagnostics.extend(failure.problems);
                return Report { diagnostics, ..Report::default() };
            }
        };
        for (&number, logic) in build.logics.iter().filter(|(_, logic)| !logic.is_leftover) {
            if checked.build.logics.get(&number).is_none_or(|told| !Arc::ptr_eq(told, logic)) {
                checked.checker.set_logic(number, &logic.compiled);
            }
        }
        checked.build = build.clone();
        let report = checked.checker.report(&checked.game, diagnostics);
        *kept = Some(checked);
        report
    }

    fn new(build: &Build, profile: Option<Profile>) -> Result<Self, BuildError> {
        let mut game = build.assemble(Vec::new()).link()?.load()?;
        game.profile = profile.unwrap_or(game.profile);
        let checker = Checker::new(&game, build.words());
        let build = Build { logics: Default::default(), ..build.clone() };
        Ok(Self { build, profile, game, checker })
    }

    fn can_follow(&self, build: &Build) -> bool {
        let [old, new] = [&self.build, build].map(|it| it.logics.values().map(|it| it.is_leftover));
        self.build.plan.is_like(&build.plan) && old.eq(new)
    }
}
