//! The conversation with the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use daventry_host::{Project, path_within, read_file};
use daventry_logic::SourceFile;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types as lsp;
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{Initialize, RegisterCapability, Request as _, Shutdown};

use crate::client::Client;
use crate::documents::{Document, Documents, path_of};
use crate::listing::Listing;
use crate::projects::OpenProject;
use crate::requests::{Refusal, Requests, capabilities};

/// The files of a project that are not LOGIC, though an editor may send them.
const OTHER_FILES: [&str; 3] = ["words.txt", "items.txt", "daventry.toml"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for a shutdown first.
    Orderly,
    Abrupt,
}

/// Serves one editor until it says `exit` or closes the input.
pub fn serve(mut input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<Ending> {
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(read) = Message::read(&mut input).transpose() {
            let is_fatal = read.as_ref().is_err_and(|it| it.kind() != ErrorKind::InvalidData);
            if sender.send(read).is_err() || is_fatal {
                break;
            }
        }
    });
    let mut server = Server::new(output);
    // Diagnostics wait until no message does, so that quick typing is compiled once.
    while let Some(read) = match messages.try_recv() {
        Ok(read) => Some(read),
        Err(_) => server.publish().map(|()| messages.recv().ok())?,
    } {
        match read {
            Ok(Message::Notification(it)) if it.method == notice::Exit::METHOD => break,
            Ok(Message::Notification(it)) => server.note(it)?,
            Ok(Message::Request(request)) => server.answer(request)?,
            Ok(Message::Response(_)) => {}
            Err(error) if error.kind() == ErrorKind::InvalidData => server.complain(error)?,
            Err(error) => return Err(error),
        }
    }
    Ok(if server.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving(Client),
    ShutDown,
}

struct Server<W> {
    output: W,
    phase: Phase,
    documents: Documents,
    /// By their folders.
    projects: BTreeMap<PathBuf, OpenProject>,
    /// By the same. `None` has the files that belong to no project.
    published: BTreeMap<Option<PathBuf>, Listing>,
    /// The projects whose diagnostics may have changed, and the documents that have.
    unpublished: BTreeSet<Option<PathBuf>>,
    touched: BTreeSet<PathBuf>,
}

impl<W: Write> Server<W> {
    fn new(output: W) -> Self {
        let (documents, projects, published, unpublished, touched) = Default::default();
        Self {
            output,
            phase: Phase::Starting,
            documents,
            projects,
            published,
            unpublished,
            touched,
        }
    }

    fn notify<N: notice::Notification>(&mut self, params: N::Params) -> io::Result<()> {
        Message::from(Notification::new(N::METHOD.into(), params)).write(&mut self.output)
    }

    fn complain(&mut self, error: impl std::fmt::Display) -> io::Result<()> {
        let message = format!("a message from the editor could not be read: {error}");
        self.notify::<notice::LogMessage>(lsp::LogMessageParams {
            typ: lsp::MessageType::ERROR,
            message,
        })
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let result = match (self.phase, method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                let client = Client::of(&params["capabilities"]);
                self.phase = Phase::Serving(client);
                let version = Some(env!("CARGO_PKG_VERSION").into());
                let server_info = Some(lsp::ServerInfo { name: "daventry".into(), version });
                Ok(serde_json::to_value(lsp::InitializeResult {
                    capabilities: capabilities(client),
                    server_info,
                })?)
            }
            (Phase::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::ShutDown, _) | (_, Initialize::METHOD) => {
                Err(Refusal(ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(serde_json::Value::Null)
            }
            (Phase::Serving(client), _) => {
                self.refresh();
                let Self { documents, projects, published, .. } = &*self;
                Requests { client, documents, projects, published }.answer(&method, params)
            }
        };
        let response = match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        };
        Message::from(response).write(&mut self.output)
    }

    fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        use serde_json::from_value;
        let Phase::Serving(client) = self.phase else { return Ok(()) };
        let noted = match method.as_str() {
            notice::Initialized::METHOD if client.watches_files => return self.ask_to_watch(),
            notice::DidOpenTextDocument::METHOD => from_value(params).map(|it| self.open(it)),
            notice::DidChangeTextDocument::METHOD => from_value(params).map(|it| self.change(it)),
            notice::DidSaveTextDocument::METHOD => {
                from_value(params).map(|it: lsp::DidSaveTextDocumentParams| {
                    self.touch(path_of(&it.text_document.uri), true)
                })
            }
            notice::DidCloseTextDocument::METHOD => from_value(params).map(|it| self.close(it)),
            _ => Ok(()),
        };
        if method != notice::DidChangeTextDocument::METHOD {
            self.projects.values_mut().for_each(OpenProject::doubt_disk);
        }
        noted.or_else(|error| self.complain(error))
    }

    fn ask_to_watch(&mut self) -> io::Result<()> {
        let watcher =
            lsp::FileSystemWatcher { glob_pattern: String::from("**/*").into(), kind: None };
        let options = lsp::DidChangeWatchedFilesRegistrationOptions { watchers: vec![watcher] };
        let registrations = vec![lsp::Registration {
            id: "files".into(),
            method: notice::DidChangeWatchedFiles::METHOD.into(),
            register_options: Some(serde_json::to_value(options)?),
        }];
        let params = lsp::RegistrationParams { registrations };
        Message::from(Request::new(1.into(), RegisterCapability::METHOD.into(), params))
            .write(&mut self.output)
    }

    fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let lsp::TextDocumentItem { uri, version, text, .. } = params.text_document;
        let path = path_of(&uri);
        // A file that has never been saved belongs to the project of its folder.
        let existing = path.ancestors().find(|it| path.is_absolute() && it.exists());
        let project = existing.and_then(Project::around);
        let root = project.as_ref().map(|project| project.folder().to_owned());
        let name = root.as_ref().and_then(|root| path_within(root, &path));
        let name = name.unwrap_or_else(|| path.display().to_string());
        if OTHER_FILES.contains(&name.as_str()) {
            return;
        }
        let mut document = Document::new(uri, version, root, SourceFile::new(name, text));
        if let Some(project) = project {
            let open = self
                .projects
                .entry(project.folder().into())
                .or_insert_with(|| OpenProject::new(project));
            open.refresh();
            if let Some(build) = &open.build {
                document.set_language(build.language());
            }
            let page = open.build.as_ref().and_then(|build| build.source_code_page());
            if let (Some(page), Ok(Some(file))) = (page, read_file(&path)) {
                document.compare_with(&file, page);
            }
        }
        self.documents.0.insert(path.clone(), document);
        self.touch(path, true);
    }

    fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let path = path_of(&params.text_document.uri);
        let Some(document) = self.documents.0.get_mut(&path) else { return };
        document.version = params.text_document.version;
        document.apply(params.content_changes);
        self.touch(path, true);
    }

    fn close(&mut self, params: lsp::DidCloseTextDocumentParams) {
        let path = path_of(&params.text_document.uri);
        self.touch(path.clone(), false);
        self.documents.0.remove(&path);
    }

    /// Gives a document's text to its project, or takes it back.
    fn touch(&mut self, path: PathBuf, stays_open: bool) {
        let Some(Document { root, source, .. }) = self.documents.0.get(&path) else { return };
        if let Some(project) = root.as_ref().and_then(|root| self.projects.get_mut(root)) {
            project.set_text(source.name(), stays_open.then(|| source.text()));
        }
        self.unpublished.insert(root.clone());
        self.touched.insert(path);
    }

    fn refresh(&mut self) {
        for (root, project) in &mut self.projects {
            if project.refresh() {
                self.unpublished.insert(Some(root.clone()));
            }
        }
    }

    /// Sends the diagnostics that have changed, and in any case those of an edited document.
    fn publish(&mut self) -> io::Result<()> {
        let Phase::Serving(client) = self.phase else { return Ok(()) };
        self.refresh();
        let mut updates: BTreeMap<_, _> =
            std::mem::take(&mut self.touched).into_iter().map(|path| (path, Vec::new())).collect();
        for root in std::mem::take(&mut self.unpublished) {
            let project = root.as_ref().and_then(|root| self.projects.get_mut(root));
            let new = Listing::new(root.as_deref(), project, &self.documents);
            let old = self.published.remove(&root).unwrap_or_default();
            for path in old.by_file.keys().chain(new.by_file.keys()) {
                let diagnostics = new.by_file.get(path);
                if diagnostics != old.by_file.get(path) || updates.contains_key(path) {
                    updates.insert(path.clone(), diagnostics.cloned().unwrap_or_default());
                }
            }
            for message in new.general.iter().filter(|message| !old.general.contains(message)) {
                let (typ, message) = (lsp::MessageType::ERROR, message.clone());
                self.notify::<notice::ShowMessage>(lsp::ShowMessageParams { typ, message })?;
            }
            self.published.insert(root, new);
        }
        for (path, diagnostics) in updates {
            let Some(uri) = self.documents.uri(&path) else { continue };
            let open = self.documents.0.get(&path).filter(|_| client.has_diagnostic_versions);
            let version = open.map(|document| document.version);
            let params = lsp::PublishDiagnosticsParams { uri, diagnostics, version };
            self.notify::<notice::PublishDiagnostics>(params)?;
        }
        Ok(())
    }
}
