//! Undo and redo, of one file's edits and of the steps that changed several.
//!
//! Each file keeps its own history, which holds its part of a larger step under that step's time.

use super::changes::FileChange;
use super::{Document, OpenProject, Version};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

pub(super) struct Step {
    pub time: Version,
    pub title: String,
    /// Of the texts that it changed, once its files are moved.
    pub paths: Vec<String>,
    /// What would take it back, or once it is undone, what would make it again.
    pub files: Vec<FileChange>,
}

#[derive(Default)]
pub(super) struct Steps {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl Steps {
    pub fn push(&mut self, step: Step) {
        self.done.push(step);
        self.undone.clear();
    }

    fn next(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Undo => self.done.last(),
            Direction::Redo => self.undone.last(),
        }
    }
}

enum Next<'a> {
    OfFile,
    OfProject(&'a Step),
}

impl OpenProject {
    fn next_time(&self, direction: Direction, path: &str) -> Option<Version> {
        let history = self.documents.get(path)?.history();
        match direction {
            Direction::Undo => history.next_undo(),
            Direction::Redo => history.next_redo(),
        }
    }

    /// A file of a step that has been edited since. They are counted first, as some may have moved.
    fn obstacle<'s>(&self, direction: Direction, step: &'s Step) -> Option<&'s String> {
        let ready =
            self.documents.keys().filter(|it| self.next_time(direction, it) == Some(step.time));
        if ready.count() == step.paths.len() {
            return None;
        }
        step.paths.iter().find(|path| self.next_time(direction, path) != Some(step.time))
    }

    fn next(&self, direction: Direction, path: Option<&str>) -> Option<Next<'_>> {
        let step = self.steps.next(direction);
        let Some(own) = path.and_then(|path| self.next_time(direction, path)) else {
            return step.map(Next::OfProject);
        };
        let Some(step) = step else { return Some(Next::OfFile) };
        let is_shared = self.steps.done.iter().chain(&self.steps.undone).any(|it| it.time == own);
        let comes_first =
            if direction == Direction::Undo { step.time > own } else { step.time < own };
        let is_next = is_shared || (comes_first && self.obstacle(direction, step).is_none());
        Some(if is_next { Next::OfProject(step) } else { Next::OfFile })
    }

    /// The title of the step that would be taken while this file is shown. That of an edit is empty.
    pub fn next_step(&self, direction: Direction, path: Option<&str>) -> Option<&str> {
        Some(match self.next(direction, path)? {
            Next::OfFile => "",
            Next::OfProject(step) => &step.title,
        })
    }

    /// Undoes the shown file's last edit or the project's last step, whichever came later.
    pub fn take_step(&mut self, direction: Direction, path: Option<&str>) {
        self.documents.values_mut().for_each(Document::end_step);
        let outcome = match (self.next(direction, path), path) {
            (Some(Next::OfProject(step)), _) => match self.obstacle(direction, step) {
                Some(path) => Err(format!("{path} has been edited since; undo that first")),
                None => self.take_whole_step(direction),
            },
            (Some(Next::OfFile), Some(path)) => {
                step_file(self.document(path), direction);
                Ok(())
            }
            (Some(Next::OfFile), None) | (None, _) => Ok(()),
        };
        if let Err(problem) = outcome {
            let title = self.steps.next(direction).map_or("", |step| &step.title);
            let verb = if direction == Direction::Undo { "undone" } else { "redone" };
            self.notify(format!("\"{title}\" is not {verb}: {problem}."));
        }
    }

    fn take_whole_step(&mut self, direction: Direction) -> Result<(), String> {
        let mut steps = std::mem::take(&mut self.steps);
        let (from, to) = match direction {
            Direction::Undo => (&mut steps.done, &mut steps.undone),
            Direction::Redo => (&mut steps.undone, &mut steps.done),
        };
        let outcome = from.last_mut().map_or(Ok(()), |step| self.change_files(&mut step.files));
        if let Some(step) = from.pop_if(|_| outcome.is_ok()) {
            let paths =
                self.documents.keys().filter(|it| self.next_time(direction, it) == Some(step.time));
            let paths: Vec<_> = paths.cloned().collect();
            paths.iter().for_each(|path| step_file(self.document(path), direction));
            if !step.files.is_empty() {
                self.save_some(&paths);
            }
            to.push(step);
        }
        self.steps = steps;
        outcome
    }
}

fn step_file(document: &mut Document, direction: Direction) {
    match direction {
        Direction::Undo => document.undo(),
        Direction::Redo => document.redo(),
    }
}
