//! What is stored of a game, and which of it Continue goes on from.

use daventry_drive::survival;
use daventry_engine::{Machine, TICKS_PER_SECOND};
use daventry_loader::BuildMatch;

use crate::edition::Edition;
use crate::order::sort_descending;
use crate::panel::clock_time;
use crate::playthrough::{Opened, Playthroughs, last_living_tick};
use crate::save_file::SaveFile;
use crate::save_folder::{SaveFolder, StoredSave};
use crate::{Player, SaveError};

/// Of the saves that are newer than every playthrough, this many are tried for one that lives.
const MOST_TRIED: usize = 6;

/// What Continue goes on from.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Continuation {
    /// Its history stands at the machine.
    Playthrough {
        opened: Box<Opened>,
        machine: Box<Machine>,
    },
    Save {
        stored: StoredSave,
        skips_death: bool,
    },
}

impl Continuation {
    pub(super) fn of(mut opened: Opened) -> Self {
        let tick = last_living_tick(&mut opened.history, opened.resume);
        let machine = Box::new(opened.history.seek(tick));
        Self::Playthrough { opened: Box::new(opened), machine }
    }

    /// For the player, if a death is skipped.
    pub(super) fn remark(&self) -> Option<String> {
        match self {
            Self::Playthrough { opened, .. } => {
                let back = opened.resume - opened.history.now();
                let time = clock_time(back.max(TICKS_PER_SECOND).into());
                (back > 0).then(|| {
                    format!("Play goes on from {time} earlier, before a death or the ending")
                })
            }
            Self::Save { skips_death, .. } => skips_death
                .then(|| "Play goes on from an earlier save, before a death or the ending".into()),
        }
    }
}

/// A game's saves and playthroughs, as `player` would go on from them.
pub(super) struct StoredPlay<'a> {
    pub(super) player: &'a Player,
    pub(super) edition: &'a Edition,
    pub(super) saves: &'a SaveFolder,
}

impl StoredPlay<'_> {
    pub(super) fn saved_machine(&self, stored: &StoredSave) -> Result<Machine, SaveError> {
        self.player.saved_machine(stored.save.as_ref().map_err(Clone::clone)?)
    }

    /// What cannot be read may have been the newest, so it is named in `problems`.
    pub(super) fn continuation(&self, problems: &mut Vec<String>) -> Option<Continuation> {
        let playthroughs = Playthroughs::read(self.edition)
            .inspect_err(|error| problems.push(format!("The playthroughs cannot be read: {error}")))
            .ok();
        let mut opened = None;
        if let Some(all) = &playthroughs {
            for name in all.all().into_iter().map(|playthrough| playthrough.name) {
                let problem = match opened {
                    Some(_) => all.problem(&name),
                    None => all.open(&name, self.player).map(|it| opened = Some(it)).err(),
                };
                problems.extend(problem.map(|it| format!("{name}.log cannot be loaded: {it}")));
            }
        }
        let played_until = playthroughs.filter(|_| opened.is_some()).map(|all| all.written_at());

        let mut saves = Vec::new();
        for stored in self.saves.all().unwrap_or_default() {
            match self.saved_machine(&stored) {
                _ if stored.save.is_ok()
                    && (Some(stored.saved_at()) <= played_until || saves.len() == MOST_TRIED) => {}
                Ok(machine) => saves.push((stored, machine)),
                Err(error) => {
                    problems.push(format!("{} cannot be loaded: {error}", stored.file_name()))
                }
            }
        }
        let save = |stored, skips_death| Continuation::Save { stored, skips_death };
        match (saves.iter().position(|(_, machine)| survival::can_live(machine)), opened) {
            (Some(index), _) => Some(save(saves.swap_remove(index).0, index > 0)),
            (None, Some(opened)) => Some(Continuation::of(opened)),
            (None, None) if !saves.is_empty() => Some(save(saves.swap_remove(0).0, false)),
            (None, None) => self.other_editions().into_iter().next().map(|it| save(it, false)),
        }
    }

    /// Their saves, and where each of their playthroughs was left, the newest first.
    pub(super) fn other_editions(&self) -> Vec<StoredSave> {
        let mut all = Vec::new();
        for other in self.edition.others(self.player.identity()) {
            all.extend(SaveFolder::new(&other).all().unwrap_or_default());
            if let Ok(playthroughs) = Playthroughs::read(&other) {
                let listed = playthroughs.all();
                let keys = listed.iter().filter_map(|it| playthroughs.last_snapshot(&it.name));
                all.extend(keys.map(|key| self.saves.get(&key)));
            }
        }
        let is_kin = |save: &SaveFile| self.player.build_match(save) != BuildMatch::OtherGame;
        all.retain(|stored| stored.save.as_ref().is_ok_and(is_kin));
        sort_descending(&mut all, |stored| stored.saved_at());
        all
    }
}
