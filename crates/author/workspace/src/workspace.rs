//! A project while it changes. Work is kept by what it read, never by a file's date.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use daventry_loader::{Files, MemoryFiles, Profile};
use daventry_logic::{Diagnostic, Language};

use crate::check::Checked;
use crate::compilation::{Compilation, Compilations};
use crate::files::ProjectFiles;
use crate::layout::{ProjectKind, is_logic_text, locate};
use crate::native::ArtCache;
use crate::plan::Plan;
use crate::{Build, BuildError, Formatting, Linked, Report, Unpacked, foreign, native};

/// Calls a job with each number below a count, in any order and on any threads.
pub type Runner = fn(usize, &(dyn Fn(usize) + Sync));

/// Builds the one project among `files`. `name` is its title if it states none.
pub fn build(files: &MemoryFiles, name: &str) -> Result<Linked, BuildError> {
    Workspace::new(files.clone(), name).build()?.link()
}

pub struct Workspace {
    name: String,
    shown: String,
    kind: Result<ProjectKind, Diagnostic>,
    files: ProjectFiles,
    runner: Runner,
    /// The last that could be made, and whether a file that its plan rests on has changed since.
    latest: Option<Build>,
    needs_plan: bool,
    art: ArtCache,
    checked: Option<Checked>,
}

impl Workspace {
    /// Of the one project among `files`. `name` is its title if it states none.
    pub fn new(files: impl Files + Send + 'static, name: &str) -> Self {
        Self::shown_as(files, name, "")
    }

    /// `shown` goes before each path in the name of a source, and so in diagnostics.
    pub fn shown_as(files: impl Files + Send + 'static, name: &str, shown: &str) -> Self {
        let (root, kind) = locate(&files.names(), shown);
        Self {
            name: name.into(),
            shown: shown.into(),
            kind,
            files: ProjectFiles::new(files, &root, shown),
            runner: |count, job| (0..count).for_each(job),
            latest: None,
            needs_plan: true,
            art: ArtCache::default(),
            checked: None,
        }
    }

    /// Has logics compiled side by side.
    pub fn with_runner(self, runner: Runner) -> Self {
        Self { runner, ..self }
    }

    /// Takes the files as they are stored now. Unsaved text stays.
    pub fn reload(&mut self, files: impl Files + Send + 'static) {
        let (root, kind) = locate(&files.names(), &self.shown);
        let mut files = ProjectFiles::new(files, &root, &self.shown);
        self.files.unsaved().for_each(|(path, text)| files.set_text(path, Some(text)));
        (self.files, self.kind, self.needs_plan) = (files, kind, true);
    }

    /// An editor's text stands for the file, which need not be stored. `None` takes it back.
    pub fn set_text(&mut self, path: &str, text: Option<&str>) {
        let existed = self.files.find(path).is_some();
        self.files.set_text(path, text);
        let is_only_compiled =
            self.latest.as_ref().is_some_and(|build| match &build.plan.foreign {
                Some(_) => {
                    !foreign::is_globals(path)
                        && build.logic_with(&build.files.shown(path)).is_some()
                }
                None => is_logic_text(path),
            });
        self.needs_plan |= !(existed && self.files.find(path).is_some() && is_only_compiled);
    }

    /// Goes on after errors, which the build then holds. Fails only where no game can be made at
    /// all, as with a broken `daventry.toml`.
    pub fn build(&mut self) -> Result<Build, BuildError> {
        let (plan, mut logics) = match &self.latest {
            Some(latest) if !self.needs_plan => (Arc::clone(&latest.plan), latest.logics.clone()),
            _ => self.plan()?,
        };
        let mut build = Build { files: self.files.clone(), plan, logics: BTreeMap::new() };
        let paths = &build.plan.logics;
        logics.retain(|number, it| {
            paths.get(number).is_some_and(|path| it.still_holds(path, &build))
        });
        let stale = paths.iter().filter(|(number, _)| !logics.contains_key(number));
        let jobs: Vec<_> = stale.map(|(&number, path)| (number, path, OnceLock::new())).collect();
        (self.runner)(jobs.len(), &|index| {
            let (number, path, result) = &jobs[index];
            result.get_or_init(|| Arc::new(Compilation::new(*number, path, &build)));
        });
        logics.extend(
            jobs.into_iter().filter_map(|(number, _, it)| Some((number, it.into_inner()?))),
        );
        build.logics = logics;
        (self.latest, self.needs_plan) = (Some(build.clone()), false);
        Ok(build)
    }

    /// Gives the compilations that the new plan leaves valid, too.
    fn plan(&mut self) -> Result<(Arc<Plan>, Compilations), Diagnostic> {
        (self.files.code_page, self.files.language) = (None, Language::Fan);
        let mut plan = match self.kind.clone()? {
            ProjectKind::Native => native::plan(&mut self.files, &self.name, &mut self.art)?,
            ProjectKind::Foreign => foreign::plan(&mut self.files, &self.name)?,
        };
        if let Some(latest) = self.latest.as_ref().filter(|it| it.plan.compiles_like(&plan)) {
            plan.environment = Arc::clone(&latest.plan.environment);
            return Ok((Arc::new(plan), latest.logics.clone()));
        }
        foreign::settle_spacing(&mut plan, &self.files);
        Ok((Arc::new(plan), BTreeMap::new()))
    }

    /// All that a build has to say, and the findings of `check`. A `profile` overrides the project's.
    ///
    /// A logic with errors has no findings, and the others are checked against its last good version.
    pub fn check(&mut self, profile: Option<Profile>) -> Report {
        match self.build() {
            Ok(build) => Checked::update(&mut self.checked, &build, profile),
            Err(failure) => Report { diagnostics: failure.problems, ..Report::default() },
        }
    }

    /// Lays out the logics' files whose names are `wanted`.
    pub fn format(&mut self, wanted: impl Fn(&str) -> bool) -> Result<Formatting, BuildError> {
        if self.kind.clone()? == ProjectKind::Native {
            native::read_settings(&mut self.files, &self.name)?;
            let is_wanted = |path: &str| is_logic_text(path) && wanted(&self.files.shown(path));
            return Ok(Formatting::of_project(&self.files, is_wanted)?);
        }
        let build = self.build()?;
        if build.language() == Language::Fan {
            let why = "another tool's project is only read; `daventry unpack` converts it";
            return Err(Diagnostic::error(why).into());
        }
        // Sierra's included files have any name, so only a build tells them from other text.
        let is_source = |name: String| wanted(&name) && build.logic_with(&name).is_some();
        Ok(Formatting::of_project(&build.files, |path| is_source(build.files.shown(path)))?)
    }

    /// Another tool's project as one of ours. `None` for one of ours.
    pub fn convert(&mut self) -> Option<Result<Unpacked, BuildError>> {
        if self.kind != Ok(ProjectKind::Foreign) {
            return None;
        }
        match self.build() {
            Ok(build) => Some(foreign::convert(&build, build.plan.foreign.as_ref()?)),
            Err(failure) => Some(Err(failure)),
        }
    }

    /// The paths of the files that building has read since they were last reloaded.
    pub fn read_paths(&self) -> impl Iterator<Item = &str> {
        self.files.read_paths()
    }
}
