//! Which editor a file gets.

use std::path::Path;
use std::process::{Command, Stdio};

use daventry_workspace::Diagnostic;
use eframe::egui::Ui;

use crate::code::Code;
use crate::game::Live;
use crate::lists::{ItemsEditor, WordsEditor};
use crate::look;
use crate::page::PageContext;
use crate::picture::PictureEditor;
use crate::project::{ITEMS, WORDS, has_extension};
use crate::sound::SoundEditor;
use crate::thumbnails::Thumbnails;
use crate::view::ViewEditor;

pub enum Editor {
    Picture(Box<PictureEditor>),
    View(Box<ViewEditor>),
    Sound(SoundEditor),
    Words(WordsEditor),
    Items(ItemsEditor),
    Code(Code),
    /// An AGI256 picture, or a resource that is kept as bytes.
    Bytes,
}

impl Editor {
    pub fn new(path: &str, cx: &PageContext<'_>) -> Self {
        let number = cx.project.id_of(path).map(|id| id.number);
        match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "pic" => Self::Picture(Box::new(PictureEditor::new(path, number, cx))),
            "view" => Self::View(Box::new(ViewEditor::new(path))),
            "snd" => Self::Sound(SoundEditor::new(path)),
            _ if path.eq_ignore_ascii_case(WORDS) => Self::Words(WordsEditor::new(path)),
            _ if path.eq_ignore_ascii_case(ITEMS) => Self::Items(ItemsEditor::new(path)),
            _ => Self::code(path).unwrap_or(Self::Bytes),
        }
    }

    /// For a text file that has no editor of its own.
    pub fn code(path: &str) -> Option<Self> {
        let is_list = [WORDS, ITEMS].iter().any(|list| path.eq_ignore_ascii_case(list));
        let is_code =
            !["pic", "view", "snd", "png", "bin"].iter().any(|it| has_extension(path, it));
        (is_code && !is_list).then(|| Self::Code(Code::new(path)))
    }

    pub fn edits(&self) -> bool {
        !matches!(self, Self::Code(_) | Self::Bytes)
    }

    pub fn has_speaker(&self) -> bool {
        matches!(self, Self::Sound(editor) if editor.is_playing())
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        path: &str,
        live: &mut Live,
        diagnostics: &[Diagnostic],
        thumbnails: &mut Thumbnails,
        cx: &mut PageContext<'_>,
    ) {
        let note = |ui: &mut Ui, text: String| ui.vertical_centered(|ui| ui.weak(text));
        match self {
            Self::Words(editor) => editor.ui(ui, cx),
            Self::Items(editor) => editor.ui(ui, cx),
            _ if !cx.project.has(path) => {
                _ = look::well().show(ui, |ui| note(ui, format!("{path} is no longer there.")))
            }
            Self::Picture(editor) => editor.ui(ui, cx),
            Self::View(editor) => editor.ui(ui, cx),
            Self::Sound(editor) => editor.ui(ui, cx),
            Self::Code(code) => code.ui(ui, live.debugger.as_mut(), diagnostics, cx),
            Self::Bytes => {
                look::well().show(ui, |ui| {
                    note(ui, format!("{path} is not text, so it is not edited here."));
                    let id = cx.project.id_of(path);
                    if let Some(texture) =
                        id.and_then(|id| thumbnails.get(id, cx.project, cx.game_index.game()))
                    {
                        texture.paint_within(
                            ui.painter(),
                            ui.available_rect_before_wrap(),
                            f32::MAX,
                        );
                    }
                });
            }
        }
    }
}

/// With the program that `DAVENTRY_EDITOR` names, or else the one that the system has for the file.
pub fn open_outside(path: &Path) -> Result<(), String> {
    let usual = match std::env::consts::OS {
        "windows" => ("explorer", None),
        "macos" => ("open", Some("-t")),
        _ => ("xdg-open", None),
    };
    let chosen = std::env::var("DAVENTRY_EDITOR").ok().filter(|name| !name.is_empty());
    let (program, flag) = chosen.as_deref().map_or(usual, |name| (name, None));
    let started = Command::new(program).args(flag).arg(path).stdin(Stdio::null()).spawn();
    let mut child = started
        .map_err(|error| format!("{program}: {error}; set DAVENTRY_EDITOR to your editor"))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
