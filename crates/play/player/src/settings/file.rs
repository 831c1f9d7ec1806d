//! One file of settings, which has a `name = value` on each line.

use std::collections::BTreeMap;
use std::io;

use daventry_formats::CodePage;

use super::{Binding, Choice, Setting, Trigger};
use crate::Store;

const FORMAT: u32 = 1;

#[derive(Default)]
pub(super) struct SettingsFile {
    key: String,
    /// Indexes of [`Setting::values`].
    pub(super) values: BTreeMap<Setting, usize>,
    /// `None` takes a usual binding away.
    pub(super) bindings: Vec<(Trigger, Option<Binding>)>,
}

/// In lower case, without quotes, a comment or the spaces in `ctrl + q`.
pub(super) fn split(line: &str) -> Option<(String, String)> {
    let (name, value) = line.split('#').next()?.split_once('=')?;
    let tidy = |text: &str| {
        let parts = text.trim().trim_matches(['"', '\'', '“', '”']).split('+').map(str::trim);
        parts.collect::<Vec<_>>().join("+").to_lowercase()
    };
    Some((tidy(name), tidy(value)))
}

impl SettingsFile {
    /// A line that cannot be understood is skipped, and goes to `problems`.
    pub(super) fn read(store: &dyn Store, key: String, problems: &mut Vec<String>) -> Self {
        let mut file = Self { key, ..Self::default() };
        let text = file.text(store).unwrap_or_else(|error| {
            problems.push(format!("{} cannot be read: {error}", file.key));
            String::new()
        });
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Err(why) = file.take_line(line) {
                problems.push(format!("{}, line {number}: {why}", file.key));
            }
        }
        file
    }

    fn text(&self, store: &dyn Store) -> io::Result<String> {
        match store.read(&self.key) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(format!("format = {FORMAT}\n"))
            }
            file => daventry_formats::decode_text(&file?, Some(CodePage::Windows1252))
                .map_err(io::Error::other),
        }
    }

    fn take_line(&mut self, line: &str) -> Result<(), String> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if line.contains('=') && split(line).is_none() {
            return Err("`#` begins a comment; that key is written `hash`".into());
        }
        let (name, value) = split(line).unwrap_or_default();
        if name == "format" {
            if value.parse() != Ok(FORMAT) {
                return Err(format!("format {value} needs a newer Daventry"));
            }
        } else if let Some(trigger) = Trigger::parse(&name).transpose()? {
            if trigger.is_fixed() {
                return Err(format!("{} cannot be rebound", trigger.label()));
            }
            let binding = Binding::parse(&value)?;
            self.bindings.retain(|(earlier, _)| *earlier != trigger);
            self.bindings.push((trigger, binding));
        } else {
            let Choice(setting, value) = line.parse()?;
            self.values.insert(setting, value);
        }
        Ok(())
    }

    /// Changes one line, or with no value removes it. The file is read again, so that comments stay,
    /// and so does what another window has set.
    pub(super) fn write(
        &self,
        store: &dyn Store,
        name: &str,
        value: Option<&str>,
    ) -> io::Result<()> {
        let is_named = |(own, _): (String, String)| match Trigger::parse(&own) {
            Some(Ok(trigger)) => trigger.name() == name,
            _ => own == name,
        };
        let mut new = value.map(|value| format!("{name} = {value}"));
        let mut lines = Vec::new();
        for line in self.text(store)?.lines() {
            if split(line).is_some_and(is_named) {
                let comment = line.find('#').map(|at| line[at..].to_owned());
                let parts: Vec<_> = new.take().into_iter().chain(comment).collect();
                lines.extend((!parts.is_empty()).then(|| parts.join("  ")));
            } else {
                lines.push(line.to_owned());
            }
        }
        let text: String = lines.into_iter().chain(new).map(|line| line + "\n").collect();
        store.write(&self.key, text.as_bytes())
    }
}
