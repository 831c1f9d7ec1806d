//! Settings, for all games, for one game and for one run. A file has a `name = value` on each line.

mod table;

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::str::FromStr;

use daventry_formats::CodePage;

use crate::Store;
pub(crate) use table::{Completion, Setting, Values};

pub(crate) const FILE: &str = "settings.txt";
const FORMAT: u32 = 1;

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

/// In lower case, without quotes or a comment.
fn split(line: &str) -> Option<(String, String)> {
    let (name, value) = line.split('#').next()?.split_once('=')?;
    let tidy = |text: &str| text.trim().trim_matches(['"', '\'', '“', '”']).to_lowercase();
    Some((tidy(name), tidy(value)))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllGames,
    ThisGame,
}

/// Indexes of [`Setting::values`].
type Layer = BTreeMap<Setting, usize>;

pub(crate) struct Settings {
    store: Rc<dyn Store>,
    /// The key and the content of each scope's file.
    files: [(String, Layer); 2],
    this_run: Layer,
    pub(crate) values: Values,
}

impl Settings {
    /// A line that cannot be understood is skipped, and goes to `problems`.
    pub(crate) fn read(store: Rc<dyn Store>, folder: &str, problems: &mut Vec<String>) -> Self {
        let files = [FILE.into(), format!("{folder}{FILE}")].map(|key: String| {
            let text = read_text(&*store, &key).unwrap_or_else(|error| {
                problems.push(format!("{key} cannot be read: {error}"));
                String::new()
            });
            let layer =
                parse(&text, |line, why| problems.push(format!("{key}, line {line}: {why}")));
            (key, layer)
        });
        let mut settings =
            Self { store, files, this_run: Layer::new(), values: Values::new(|_| 0) };
        settings.settle();
        settings
    }

    fn settle(&mut self) {
        self.values = Values::new(|setting| self.chosen(setting));
        self.values = Values::new(|setting| self.in_force(setting));
    }

    fn stored(&self, setting: Setting, scope: Scope) -> usize {
        let mut layers = self.files[..=scope as usize].iter().rev();
        layers.find_map(|file| file.1.get(&setting).copied()).unwrap_or(0)
    }

    fn chosen(&self, setting: Setting) -> usize {
        self.this_run.get(&setting).copied().unwrap_or(self.stored(setting, Scope::ThisGame))
    }

    fn in_force(&self, setting: Setting) -> usize {
        if self.values.plain && setting.is_assist() {
            return setting.values().len() - 1;
        }
        self.chosen(setting)
    }

    pub(crate) fn allows(&self, assist: Setting) -> bool {
        self.in_force(assist) < assist.values().len() - 1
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
        let layer = &mut self.files[scope as usize].1;
        layer.remove(&setting);
        layer.extend((!follows).then_some((setting, value)));
        self.this_run.remove(&setting);
        self.settle();

        // Read again, so that comments stay, and so does what another window has set.
        let key = &self.files[scope as usize].0;
        let text =
            rewrite(&read_text(&*self.store, key)?, setting, (!follows).then_some(values[value].0));
        self.store.write(key, text.as_bytes())
    }
}

fn read_text(store: &dyn Store, key: &str) -> io::Result<String> {
    match store.read(key) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(format!("format = {FORMAT}\n")),
        file => daventry_formats::decode_text(&file?, Some(CodePage::Windows1252))
            .map_err(io::Error::other),
    }
}

fn parse(text: &str, mut complain: impl FnMut(usize, String)) -> Layer {
    let mut layer = Layer::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        match split(line).filter(|(name, _)| name == "format") {
            Some((_, format)) if format.parse() == Ok(FORMAT) => {}
            Some((_, format)) => {
                complain(number, format!("format {format} needs a newer Daventry"))
            }
            None if line.is_empty() || line.starts_with('#') => {}
            None => match line.parse() {
                Ok(Choice(setting, value)) => _ = layer.insert(setting, value),
                Err(why) => complain(number, why),
            },
        }
    }
    layer
}

fn rewrite(text: &str, setting: Setting, value: Option<&str>) -> String {
    let mut new = value.map(|value| format!("{} = {value}", setting.name()));
    let mut lines = Vec::new();
    for line in text.lines() {
        if split(line).is_none_or(|(name, _)| name != setting.name()) {
            lines.push(line.to_owned());
        } else {
            let comment = line.find('#').map(|at| line[at..].to_owned());
            let parts: Vec<_> = new.take().into_iter().chain(comment).collect();
            lines.extend((!parts.is_empty()).then(|| parts.join("  ")));
        }
    }
    lines.into_iter().chain(new).map(|line| line + "\n").collect()
}
