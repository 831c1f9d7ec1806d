//! Which editor a file gets.

use eframe::egui::Ui;

use crate::code::Code;
use crate::game::Live;
use crate::lists::{ItemsEditor, Renaming, WordsEditor};
use crate::look;
use crate::page::{Page, PageContext};
use crate::picture::PictureEditor;
use crate::problems::Problem;
use crate::project::{ITEMS, OpenProject, WORDS, has_extension, is_logic_text};
use crate::sound::SoundEditor;
use crate::thumbnails::Thumbnails;
use crate::view::ViewEditor;

pub enum Editor {
    Picture(Box<PictureEditor>),
    View(Box<ViewEditor>),
    Sound(Box<SoundEditor>),
    Words(Box<WordsEditor>),
    Items(Box<ItemsEditor>),
    Code(Box<Code>),
    /// An AGI256 picture, or a resource that is kept as bytes.
    Bytes,
}

/// Whether a file is text that has no editor of its own.
pub fn is_code(path: &str) -> bool {
    is_logic_text(path) || ["toml", "play", "po"].iter().any(|it| has_extension(path, it))
}

impl Editor {
    pub fn new(page: &Page, path: &str, cx: &mut PageContext<'_>) -> Self {
        if is_code(path) || matches!(page, Page::Text(_)) {
            return Self::code(path, cx.project);
        }
        let number = cx.project.id_of(path).map(|id| id.number);
        match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "pic" => Self::Picture(Box::new(PictureEditor::new(path, number, cx))),
            "view" => Self::View(Box::new(ViewEditor::new(path))),
            "snd" => Self::Sound(SoundEditor::new(path).into()),
            _ if path.eq_ignore_ascii_case(WORDS) => Self::Words(WordsEditor::new(path).into()),
            _ if path.eq_ignore_ascii_case(ITEMS) => Self::Items(ItemsEditor::new(path).into()),
            _ => Self::Bytes,
        }
    }

    pub fn code(path: &str, project: &mut OpenProject) -> Self {
        Self::Code(Code::new(path, project).into())
    }

    pub fn edits(&self) -> bool {
        !matches!(self, Self::Bytes)
    }

    /// Of a word or an item whose box has had the keys.
    pub fn renaming(&mut self) -> Option<&mut Option<Renaming>> {
        match self {
            Self::Words(editor) => Some(&mut editor.renaming),
            Self::Items(editor) => Some(&mut editor.renaming),
            _ => None,
        }
    }

    pub fn has_speaker(&self) -> bool {
        matches!(self, Self::Sound(editor) if editor.is_playing())
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        path: &str,
        live: &mut Live,
        problems: &[Problem],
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
            Self::Code(code) => code.ui(ui, live.debugger.as_mut(), problems, cx),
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
