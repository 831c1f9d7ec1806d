//! Settings and key bindings, for all games, for one game and for one run.

mod bindings;
mod file;
mod table;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::str::FromStr;
use std::{fmt, io};

use crate::Store;
use crate::order::sort_descending;
pub use bindings::Binding;
pub(crate) use bindings::Trigger;
use file::{SettingsFile, split};
pub(crate) use table::{Completion, Setting, Values};

pub(crate) const FILE: &str = "settings.txt";

/// A setting and one of its values, read from `name=value`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice(Setting, usize);

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = split(text).ok_or("expected NAME = VALUE")?;
        let setting =
            Setting::ALL.iter().find(|setting| setting.name() == name).ok_or_else(|| {
                let names: Vec<_> = Setting::ALL.iter().map(|setting| setting.name()).collect();
                format!("there is no setting `{name}`; there are {}", names.join(", "))
            })?;
        let values: Vec<_> = setting.values().iter().map(|value| value.0).collect();
        let known = values.iter().position(|known| *known == value.trim_end_matches('%'));
        let refusal = || format!("`{name}` cannot be `{value}`; it can be {}", values.join(", "));
        known.map(|value| Self(*setting, value)).ok_or_else(refusal)
    }
}

/// One of the settings that the plain original does without, read from its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Assist(Setting);

impl Assist {
    pub const HINTS: Self = Self(Setting::Hints);

    pub fn all() -> impl Iterator<Item = Self> {
        Setting::ALL.iter().filter(|setting| setting.is_assist()).map(|&setting| Self(setting))
    }

    /// All but autosave, which helps with no puzzle, and without which a closed tab loses the play.
    pub fn of_play() -> impl Iterator<Item = Self> {
        Self::all().filter(|assist| assist.0 != Setting::Autosave)
    }
}

impl FromStr for Assist {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|it| it.0.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|assist| assist.0.name()).collect();
            format!("there is no assist `{name}`; there are {}", names.join(", "))
        })
    }
}

impl fmt::Display for Assist {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0.name())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllGames,
    ThisGame,
}

impl Scope {
    pub(crate) fn label(self) -> &'static str {
        if self == Self::AllGames { "All games" } else { "This game only" }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::AllGames { Self::ThisGame } else { Self::AllGames }
    }
}

pub(crate) struct Settings {
    store: Rc<dyn Store>,
    /// One for each scope.
    files: [SettingsFile; 2],
    /// Indexes of [`Setting::values`].
    this_run: BTreeMap<Setting, usize>,
    /// The assists that the game's author has switched off.
    forbidden: Vec<Setting>,
    pub(crate) values: Values,
}

impl Settings {
    /// A line that cannot be understood is skipped, and goes to `problems`.
    pub(crate) fn read(store: Rc<dyn Store>, folder: &str, problems: &mut Vec<String>) -> Self {
        let keys = [FILE.into(), format!("{folder}{FILE}")];
        let mut settings = Self {
            files: keys.map(|key| SettingsFile::read(&*store, key, problems)),
            store,
            this_run: BTreeMap::new(),
            forbidden: Vec::new(),
            values: Values::new(|_| 0),
        };
        settings.settle();
        settings
    }

    fn settle(&mut self) {
        self.values = Values::new(|setting| self.chosen(setting));
        self.values = Values::new(|setting| self.in_force(setting));
    }

    fn stored(&self, setting: Setting, scope: Scope) -> usize {
        let mut layers = self.files[..=scope as usize].iter().rev();
        layers.find_map(|file| file.values.get(&setting).copied()).unwrap_or(0)
    }

    fn chosen(&self, setting: Setting) -> usize {
        self.this_run.get(&setting).copied().unwrap_or(self.stored(setting, Scope::ThisGame))
    }

    fn in_force(&self, setting: Setting) -> usize {
        if self.values.plain && setting.is_assist() || self.is_forbidden(setting) {
            return setting.values().len() - 1;
        }
        self.chosen(setting)
    }

    pub(crate) fn allows(&self, assist: Setting) -> bool {
        self.in_force(assist) < assist.values().len() - 1
    }

    pub(crate) fn forbid(&mut self, Assist(setting): Assist) {
        self.forbidden.push(setting);
        self.settle();
    }

    pub(crate) fn is_forbidden(&self, setting: Setting) -> bool {
        self.forbidden.contains(&setting)
    }

    pub(crate) fn choose_for_this_run(&mut self, Choice(setting, value): Choice) {
        self.this_run.insert(setting, value);
        self.settle();
    }

    /// What a scope has, and a word about what outranks it.
    pub(crate) fn describe(&self, setting: Setting, scope: Scope) -> String {
        let label = |value: usize| setting.values()[value].1;
        let (here, now) = (self.stored(setting, scope), self.in_force(setting));
        if here == now {
            label(here).into()
        } else {
            format!("{} (now {})", label(here), label(now))
        }
    }

    /// Moves to the next value, or the one before. It holds for this run even if it cannot be stored.
    pub(crate) fn turn(&mut self, setting: Setting, scope: Scope, onward: bool) -> io::Result<()> {
        let values = setting.values();
        let step = if onward { 1 } else { values.len() - 1 };
        let value = (self.stored(setting, scope) + step) % values.len();
        // A game that is set back to what all have follows them again.
        let follows = scope == Scope::ThisGame && value == self.stored(setting, Scope::AllGames);
        let layer = &mut self.files[scope as usize].values;
        layer.remove(&setting);
        layer.extend((!follows).then_some((setting, value)));
        self.this_run.remove(&setting);
        self.settle();
        let value = (!follows).then_some(values[value].0);
        self.files[scope as usize].write(&*self.store, setting.name(), value)
    }

    /// What a trigger stands for with only the first so many files.
    fn bound_by(&self, files: usize, trigger: &Trigger) -> Option<Binding> {
        let mut lines = self.files[..files].iter().rev().flat_map(|file| &file.bindings);
        lines.find(|line| line.0 == *trigger).map_or_else(|| trigger.usual(), |line| line.1)
    }

    pub(crate) fn binding(&self, trigger: &Trigger, scope: Scope) -> Option<Binding> {
        self.bound_by(scope as usize + 1, trigger)
    }

    pub(crate) fn is_rebound(&self, trigger: &Trigger) -> bool {
        self.files.iter().flat_map(|file| &file.bindings).any(|line| line.0 == *trigger)
    }

    /// Keys come before pad buttons, and the player's own before the usual ones.
    pub(crate) fn triggers(&self, binding: Binding, scope: Scope) -> Vec<Trigger> {
        let own = self.files.iter().rev().flat_map(|file| &file.bindings).map(|it| it.0.clone());
        let usual = Trigger::all_usual().filter(|it| it.1 == binding).map(|it| it.0);
        let mut triggers = Vec::new();
        for trigger in own.chain(usual) {
            if self.binding(&trigger, scope) == Some(binding) && !triggers.contains(&trigger) {
                triggers.push(trigger);
            }
        }
        sort_descending(&mut triggers, |trigger| matches!(trigger, Trigger::Chord(_)).into());
        triggers
    }

    /// The changes that would give a binding the triggers that it has without a scope's file.
    pub(crate) fn undoing(
        &self,
        binding: Binding,
        scope: Scope,
    ) -> Vec<(Trigger, Option<Binding>)> {
        let mut changes = Vec::new();
        for (trigger, own) in &self.files[scope as usize].bindings {
            let inherited = self.bound_by(scope as usize, trigger);
            if [*own, inherited].contains(&Some(binding)) {
                changes.push((trigger.clone(), inherited));
            }
        }
        changes
    }

    /// The change holds for this run even if it cannot be stored.
    pub(crate) fn bind(
        &mut self,
        trigger: &Trigger,
        binding: Option<Binding>,
        scope: Scope,
    ) -> io::Result<()> {
        let follows = binding == self.bound_by(scope as usize, trigger);
        let file = &mut self.files[scope as usize];
        file.bindings.retain(|line| line.0 != *trigger);
        file.bindings.extend((!follows).then(|| (trigger.clone(), binding)));
        let value = binding.map_or("none".into(), Binding::name);
        file.write(&*self.store, &trigger.name(), (!follows).then_some(&value))
    }
}
