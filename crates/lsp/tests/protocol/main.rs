//! The server as an editor meets it: through framed messages on a pair of pipes.

mod capabilities;
mod diagnostics;
mod features;
mod lifecycle;
mod renaming;
mod sierra;
mod winagi;

use std::collections::BTreeMap;
use std::io::{self, BufReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use daventry_lsp::{Ending, serve};
use daventry_workspace::new_project;
use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

const ROOM: &str = "logics/001-orchard.lgc";
const MAIN: &str = "logics/000-main.lgc";
const NAMES: &str = "logics/names.lgh";
/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn uri_of(path: &Path) -> String {
    lsp_types::Url::from_file_path(path).unwrap().into()
}

struct Editor {
    folder: TempDir,
    input: PipeWriter,
    output: Receiver<Message>,
    server: JoinHandle<io::Result<Ending>>,
    /// The latest of each file, by its URI.
    diagnostics: BTreeMap<String, Vec<Value>>,
    shown: Vec<String>,
    version: i64,
}

impl Editor {
    /// With an empty folder, before `initialize`.
    fn connect() -> Self {
        let ((from_editor, input), (from_server, to_editor)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let server = thread::spawn(|| serve(BufReader::new(from_editor), to_editor));
        let (sender, output) = mpsc::channel();
        let mut from_server = BufReader::new(from_server);
        thread::spawn(move || {
            while Message::read(&mut from_server).unwrap().is_some_and(|it| sender.send(it).is_ok())
            {
            }
        });
        let folder = tempfile::Builder::new().prefix("Où #1 ").tempdir().unwrap();
        let (diagnostics, shown) = Default::default();
        Self { folder, input, output, server, diagnostics, shown, version: 0 }
    }

    fn with_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut editor = Self::connect();
        files.into_iter().for_each(|(name, data)| editor.write(&name, data));
        let kinds = json!({"valueSet": Vec::from_iter(1..=25)});
        let capabilities = json!({
            "textDocument": {
                "publishDiagnostics": {"versionSupport": true},
                "completion": {"completionItemKind": kinds},
                "documentSymbol": {"symbolKind": kinds},
                "hover": {"contentFormat": ["markdown", "plaintext"]},
                "signatureHelp": {
                    "signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}},
                },
                "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
                "rename": {"prepareSupport": true},
            },
            "workspace": {
                "symbol": {"symbolKind": kinds},
                "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename"]},
                "fileOperations": {"willRename": true},
            },
        });
        editor.request("initialize", json!({"capabilities": capabilities})).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    /// In the project that `daventry new` makes.
    fn new() -> Self {
        Self::with_files(new_project("Test"))
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn uri(&self, file: &str) -> String {
        uri_of(&self.path(file))
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, data: impl AsRef<[u8]>) {
        daventry_host::write_file(&self.path(file), data.as_ref()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification { method: method.into(), params })
            .write(&mut self.input)
            .unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(PATIENCE).unwrap();
        if let Message::Notification(Notification { params, .. }) = &message {
            match (params["uri"].as_str(), params["diagnostics"].as_array()) {
                (Some(uri), Some(list)) => _ = self.diagnostics.insert(uri.into(), list.clone()),
                _ => self.shown.push(params["message"].as_str().unwrap().into()),
            }
        }
        message
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(7.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    /// Tells of an event in a document, and takes in all the diagnostics that follow from it.
    fn tell(&mut self, event: &str, uri: &str, mut params: Value) {
        self.version += 1;
        params["textDocument"]["uri"] = uri.into();
        params["textDocument"]["version"] = self.version.into();
        params["textDocument"]["languageId"] = "agi".into();
        self.notify(&format!("textDocument/{event}"), params);
        while !matches!(self.receive(), Message::Notification(it) if it.params["uri"] == uri) {}
        self.request("the end of those", Value::Null).unwrap_err();
    }

    fn open(&mut self, file: &str, text: &str) {
        self.tell("didOpen", &self.uri(file), json!({"textDocument": {"text": text}}));
    }

    fn replace(&mut self, file: &str, text: &str) {
        self.tell("didChange", &self.uri(file), json!({"contentChanges": [{"text": text}]}));
    }

    /// Opens a text whose last `|` is the cursor, and asks something there.
    fn ask_with(
        &mut self,
        method: &str,
        file: &str,
        text: &str,
        mut params: Value,
    ) -> Result<Value, String> {
        let (before, after) = text.rsplit_once('|').unwrap();
        self.open(file, &format!("{before}{after}"));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["position"] = json!({"line": before.matches('\n').count(), "character": character});
        params["textDocument"] = json!({"uri": self.uri(file)});
        params["options"] = json!({"tabSize": 2, "insertSpaces": true});
        if method == "references" {
            params["context"] = json!({"includeDeclaration": true});
        }
        self.request(&format!("textDocument/{method}"), params).map_err(|error| error.message)
    }

    /// In room 1, whose second line is `text`.
    fn ask(&mut self, method: &str, text: &str) -> Value {
        self.ask_with(method, ROOM, &format!("#include \"names.lgh\"\n{text}"), json!({})).unwrap()
    }

    /// Such as `logics/names.lgh:4:8`, counted from 0 as the protocol does.
    fn place(&self, uri: &str, range: &Value) -> String {
        let file = uri.strip_prefix(&format!("{}/", uri_of(self.folder.path()))).unwrap_or(uri);
        format!("{file}:{}:{}", range["start"]["line"], range["start"]["character"])
    }

    fn places(&self, locations: &Value) -> Vec<String> {
        let list = locations.as_array().map_or(std::slice::from_ref(locations), Vec::as_slice);
        list.iter().map(|it| self.place(it["uri"].as_str().unwrap(), &it["range"])).collect()
    }

    /// Each is given by the start of its place and message.
    #[track_caller]
    fn shows(&self, expected: &[&str]) {
        let all =
            self.diagnostics.iter().flat_map(|(uri, list)| list.iter().map(move |it| (uri, it)));
        let describe = |(uri, it): (&String, &Value)| {
            format!("{} {}", self.place(uri, &it["range"]), it["message"].as_str().unwrap())
        };
        let found: Vec<_> = all.map(describe).collect();
        let fit = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(fit && found.len() == expected.len(), "found {found:#?}");
    }
}

/// One field of each element of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().into_iter().flatten().map(|it| it[field].as_str().unwrap()).collect()
}

/// Applies edits to an ASCII text.
fn edited(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + position["character"].as_u64().unwrap() as usize
    };
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
    }
    result
}
