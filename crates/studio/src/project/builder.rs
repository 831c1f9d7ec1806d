//! Building and checking the project with its unsaved edits, on a thread of its own.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};

use daventry_host::Project;
use daventry_workspace::{Build, BuildError, Diagnostic, Workspace};
use eframe::egui::Context;

use super::{OpenProject, Version};

enum Order {
    /// The files on disk have changed.
    Reload,
    /// `None` takes unsaved text back.
    Text(String, Option<String>),
    Reply(Sender<Result<Build, BuildError>>),
    /// Ends each batch of orders.
    Go,
}

enum News {
    /// With its errors, which need not wait for `check`.
    Built(Build, Vec<Diagnostic>),
    Checked(Vec<Diagnostic>),
}

pub(super) struct Builder {
    orders: Sender<Order>,
    news: Receiver<News>,
    /// What the thread has been told of: the disk, and each unsaved text.
    refreshed: Option<Version>,
    texts: BTreeMap<String, Version>,
    latest: Option<Build>,
    built_at: Version,
    diagnostics: Option<Vec<Diagnostic>>,
}

impl Builder {
    fn start(project: &OpenProject, context: Context) -> Self {
        let on_disk = project.on_disk.clone();
        let workspace = match &on_disk {
            Some(on_disk) => on_disk.live_workspace(),
            None => Workspace::new(project.files.clone(), &project.title),
        };
        let ((orders, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let tell = move |news| {
            _ = outbox.send(news);
            context.request_repaint();
        };
        std::thread::spawn(move || work(workspace, on_disk.as_ref(), &inbox, tell));
        let (refreshed, texts, latest, built_at, diagnostics) = Default::default();
        Self { orders, news, refreshed, texts, latest, built_at, diagnostics }
    }
}

/// Ends when the builder is dropped.
fn work(
    mut workspace: Workspace,
    on_disk: Option<&Project>,
    orders: &Receiver<Order>,
    tell: impl Fn(News),
) {
    let (mut replies, mut reloads, mut next) = (Vec::new(), false, orders.recv().ok());
    while let Some(order) = next.take() {
        let ends_batch = matches!(order, Order::Go);
        match order {
            Order::Reload => reloads = true,
            Order::Text(path, text) => workspace.set_text(&path, text.as_deref()),
            Order::Reply(reply) => replies.push(reply),
            Order::Go => {}
        }
        // Quick typing is compiled once.
        next = orders.try_recv().ok();
        if ends_batch && next.is_none() {
            if let Some(project) = on_disk.filter(|_| std::mem::take(&mut reloads)) {
                workspace.reload(project.files().unwrap_or_default());
            }
            let built = workspace.build();
            replies.drain(..).for_each(|reply| _ = reply.send(built.clone()));
            if let Ok(build) = built {
                let errors = build.diagnostics().into_iter().filter(Diagnostic::is_error).collect();
                tell(News::Built(build, errors));
            }
            tell(News::Checked(workspace.check(None).diagnostics));
        }
        next = next.or_else(|| orders.recv().ok());
    }
}

impl OpenProject {
    /// Has the edits since the last call built, and takes up what has been found. Never waits.
    pub fn follow_edits(&mut self, context: &Context) {
        if self.builder.is_none() {
            self.builder = Some(Builder::start(self, context.clone()));
        }
        self.order(None);
        let Some(builder) = &mut self.builder else { return };
        for news in builder.news.try_iter() {
            match news {
                News::Built(build, errors) => {
                    (builder.latest, builder.built_at) = (Some(build), Version::next());
                    if let Some(diagnostics) = &mut builder.diagnostics {
                        diagnostics.retain(|it| it.rule.is_some() || !it.is_error());
                        diagnostics.extend(errors);
                    }
                }
                News::Checked(diagnostics) => builder.diagnostics = Some(diagnostics),
            }
        }
    }

    fn order(&mut self, reply: Option<Order>) {
        let unsaved = self.documents.iter().filter(|(_, document)| document.is_unsaved());
        let texts: BTreeMap<_, _> =
            unsaved.map(|(path, it)| (path.clone(), it.version())).collect();
        let Some(builder) = &mut self.builder else { return };
        let mut orders = Vec::from_iter(reply);
        if builder.refreshed.replace(self.refreshed) != Some(self.refreshed) {
            orders.push(Order::Reload);
        }
        for path in builder.texts.keys().filter(|path| !texts.contains_key(*path)) {
            orders.push(Order::Text(path.clone(), None));
        }
        for (path, _) in texts.iter().filter(|(path, it)| builder.texts.get(*path) != Some(it)) {
            orders.push(Order::Text(path.clone(), Some(self.documents[path].text().into())));
        }
        builder.texts = texts;
        if !orders.is_empty() {
            orders.into_iter().chain([Order::Go]).for_each(|it| _ = builder.orders.send(it));
        }
    }

    /// Of the text as it is now, unsaved edits included. Waits for what has to be compiled.
    pub fn build(&mut self) -> Result<Build, String> {
        let (reply, answer) = mpsc::channel();
        self.order(Some(Order::Reply(reply)));
        let built = answer.recv().map_err(|_| "the project is not being built")?;
        built.map_err(|error| crate::look::first_error(&error))
    }

    /// A moment behind the text while the author types.
    pub fn latest_build(&self) -> Option<&Build> {
        self.builder.as_ref()?.latest.as_ref()
    }

    /// Of [`Self::latest_build`].
    pub fn built_at(&self) -> Version {
        self.builder.as_ref().map_or_else(Version::default, |builder| builder.built_at)
    }

    /// What the compiler and `check` say of the latest build. `None` until the first is checked.
    pub fn diagnostics(&self) -> Option<&[Diagnostic]> {
        self.builder.as_ref()?.diagnostics.as_deref()
    }
}
