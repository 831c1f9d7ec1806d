//! Building a project whenever its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use daventry_workspace::{Build, BuildError, Workspace};
use notify::event::{AccessKind, AccessMode};
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode};

use crate::{Project, path_within};

/// A save is several events. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(8);
/// Files that never stop changing delay a build by no more than this.
const LONGEST_BURST: Duration = Duration::from_millis(500);
/// Some editors remove or empty a file before they write it, so a loss must last this long.
const GRACE: Duration = Duration::from_millis(200);
/// How often the files are looked at, where the system cannot report changes.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Makes of a build what the watcher's owner wants, and fails if it has errors.
type Load<T> = fn(&Build) -> Result<T, BuildError>;

#[derive(Debug, thiserror::Error)]
#[error("cannot watch {}: {cause}", folder.display())]
pub struct WatchError {
    folder: PathBuf,
    cause: String,
}

struct News<T> {
    outcome: Option<Result<T, BuildError>>,
    paths: BTreeSet<String>,
}

struct Shared<T> {
    news: Mutex<News<T>>,
    has_outcome: Condvar,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, News<T>> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Builds a project on a thread of its own: once at the start, and then after each change.
pub struct Watcher<T> {
    shared: Arc<Shared<T>>,
    /// Dropping it closes the channel, which ends the thread.
    _events: Box<dyn notify::Watcher + Send>,
}

impl<T: Send + 'static> Watcher<T> {
    pub fn new(project: Project, load: Load<T>) -> Result<Self, WatchError> {
        Self::waking(project, load, || {})
    }

    /// `wake` is called from the thread when there is anything to take.
    pub fn waking(
        project: Project,
        load: Load<T>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, WatchError> {
        let failed = |cause: &dyn ToString| WatchError {
            folder: project.folder().into(),
            cause: cause.to_string(),
        };
        let root = project.folder().canonicalize().map_err(|error| failed(&error))?;
        let (sender, changes) = mpsc::channel();
        let events = listen::<RecommendedWatcher>(&root, sender.clone())
            .or_else(|_| listen::<PollWatcher>(&root, sender))
            .map_err(|error| failed(&error))?;
        let news = Mutex::new(News { outcome: None, paths: BTreeSet::new() });
        let shared = Arc::new(Shared { news, has_outcome: Condvar::new() });
        let worker =
            Worker { project: project.clone(), load, changes, shared: Arc::clone(&shared) };
        let thread = std::thread::Builder::new().name("rebuild".into());
        thread.spawn(move || worker.run(wake)).map_err(|error| failed(&error))?;
        Ok(Self { shared, _events: events })
    }

    /// The newest build or failure that has not been taken. A change that makes no difference to
    /// either gives none.
    pub fn poll(&self) -> Option<Result<T, BuildError>> {
        self.shared.lock().outcome.take()
    }

    /// The same, after waiting up to this long for one.
    pub fn wait(&self, longest: Duration) -> Option<Result<T, BuildError>> {
        let (signal, news) = (&self.shared.has_outcome, self.shared.lock());
        let waited = signal.wait_timeout_while(news, longest, |news| news.outcome.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.outcome.take()
    }

    /// The files that have changed since the last call, from the project's folder.
    pub fn changed_paths(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().paths).into_iter().collect()
    }
}

fn listen<W: notify::Watcher + Send + 'static>(
    root: &Path,
    changes: Sender<Vec<String>>,
) -> notify::Result<Box<dyn notify::Watcher + Send>> {
    let folder = root.to_owned();
    let handle = move |event: notify::Result<Event>| {
        let paths = match event {
            Ok(event) if event.need_rescan() => Vec::new(),
            Ok(event) => match changed_by(&event, &folder) {
                paths if paths.is_empty() => return,
                paths => paths,
            },
            // Changes may have been missed.
            Err(_) => Vec::new(),
        };
        _ = changes.send(paths);
    };
    let config = Config::default().with_poll_interval(POLL_INTERVAL).with_compare_contents(true);
    let mut watcher = W::new(handle, config)?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    Ok(Box::new(watcher))
}

/// Leaves out hidden files, which no build reads, and the build's own reading.
fn changed_by(event: &Event, root: &Path) -> Vec<String> {
    if matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write)) {
        return Vec::new();
    }
    let inside = event.paths.iter().filter_map(|path| path_within(root, path));
    inside.filter(|path| !path.split('/').any(|part| part.starts_with('.'))).collect()
}

struct Worker<T> {
    project: Project,
    load: Load<T>,
    changes: Receiver<Vec<String>>,
    shared: Arc<Shared<T>>,
}

impl<T> Worker<T> {
    /// Ends, with `None`, when the watcher is dropped.
    fn run(self, wake: impl Fn()) -> Option<()> {
        let mut workspace = self.project.live_workspace();
        let mut last: Option<Result<Build, BuildError>> = None;
        loop {
            let mut built = self.build(&mut workspace);
            let may_be_half_saved = match (&last, &built) {
                (None, _) => false,
                (_, Err(_)) => true,
                (Some(last), Ok(now)) => last.as_ref().is_ok_and(|last| has_lost(last, now)),
            };
            if may_be_half_saved && self.gather(Some(GRACE))? {
                built = self.build(&mut workspace);
            }
            if !last.as_ref().is_some_and(|last| is_same(last, &built)) {
                let outcome = built.clone().and_then(|build| (self.load)(&build));
                self.shared.lock().outcome = Some(outcome);
                self.shared.has_outcome.notify_all();
                last = Some(built);
            }
            wake();
            self.gather(None)?;
        }
    }

    fn build(&self, workspace: &mut Workspace) -> Result<Build, BuildError> {
        workspace.reload(self.project.files()?);
        let build = workspace.build()?;
        BuildError::check(build.diagnostics()).and(Ok(build))
    }

    /// Waits for a burst of changes, and says whether one began in time.
    fn gather(&self, patience: Option<Duration>) -> Option<bool> {
        let mut next = match patience {
            Some(patience) => self.changes.recv_timeout(patience),
            None => self.changes.recv().map_err(RecvTimeoutError::from),
        };
        let (began, has_begun) = (Instant::now(), next.is_ok());
        while let Ok(paths) = next {
            self.shared.lock().paths.extend(paths);
            if began.elapsed() > LONGEST_BURST {
                return Some(true);
            }
            next = self.changes.recv_timeout(QUIET);
        }
        (next == Err(RecvTimeoutError::Timeout)).then_some(has_begun)
    }
}

/// Whether a resource has gone, or its file has been emptied, which gives a warning.
fn has_lost(last: &Build, now: &Build) -> bool {
    now.diagnostics().len() > last.diagnostics().len()
        || last.resource_files().keys().any(|id| !now.resource_files().contains_key(id))
}

fn is_same(last: &Result<Build, BuildError>, now: &Result<Build, BuildError>) -> bool {
    match (last, now) {
        (Ok(last), Ok(now)) => last.is_like(now),
        (Err(last), Err(now)) => last == now,
        (Ok(_), Err(_)) | (Err(_), Ok(_)) => false,
    }
}
