//! Opening a file in another program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::Context;

pub struct Outside {
    /// The program that the author has named.
    editor: Option<String>,
    sender: Sender<String>,
    /// A program that starts may fail later, as `xdg-open` does with no program for the file.
    pub failures: Receiver<String>,
}

impl Outside {
    pub fn new(editor: Option<String>) -> Self {
        let (sender, failures) = mpsc::channel();
        Self { editor, sender, failures }
    }

    pub fn open(&self, folder: &Path, path: &str, context: &Context) {
        let (editor, file) = (self.editor.clone(), folder.join(path));
        let (sender, path, context) = (self.sender.clone(), path.to_owned(), context.clone());
        std::thread::spawn(move || {
            if let Err(cause) = run(editor.as_deref(), &file) {
                _ = sender.send(format!("{path} cannot be opened in another program: {cause}. Set DAVENTRY_EDITOR to your editor."));
                context.request_repaint();
            }
        });
    }
}

/// Waits for the program to end.
fn run(editor: Option<&str>, file: &Path) -> Result<(), String> {
    let usual = match std::env::consts::OS {
        "windows" => ("notepad", None),
        "macos" => ("open", Some("-t")),
        _ => ("xdg-open", None),
    };
    let (program, flag) = editor.map_or(usual, |name| (name, None));
    let status = Command::new(program).args(flag).arg(file).stdin(Stdio::null()).status();
    match status.map_err(|error| format!("{program}: {error}"))? {
        status if status.success() => Ok(()),
        status => Err(format!("{program} ended with {status}")),
    }
}
