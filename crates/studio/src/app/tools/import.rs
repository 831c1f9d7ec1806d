//! The dialog that shows what an image or a MIDI file would become, and adds that to the project.

use std::path::PathBuf;

use daventry_formats::Kind;
use daventry_formats::picture::Brushes;
use daventry_import::{Art, Framing, Imported, Slicing};
use daventry_tasks::{import_file, picture_data, view_files};
use daventry_workspace::text::{picture_text, sound_text};
use eframe::egui::{DragValue, ScrollArea, TextWrapMode, Ui};

use super::explain;
use super::job::Job;
use super::preview::Preview;
use crate::app::chooser::Wanted;
use crate::app::dialogs::Form;
use crate::app::path_box::PathBox;
use crate::app::session::Session;
use crate::look;
use crate::page::{PageContext, Request};
use crate::project::{Addition, OpenProject};

const PREVIEW: f32 = 240.0;
const IMAGES: Wanted = Wanted::Files(&["png", "ase", "aseprite"]);

/// All that decides what comes out.
#[derive(Clone, PartialEq)]
struct Recipe {
    kind: Kind,
    file: PathBuf,
    priority: Option<PathBuf>,
    framing: Framing,
    /// Zero leaves the image uncut.
    cel: [usize; 2],
    double_wide: bool,
    background: Option<[u8; 3]>,
}

struct Converted {
    /// Each with its extension.
    files: Vec<(&'static str, Vec<u8>)>,
    approximations: Vec<String>,
    preview: Preview,
}

pub struct Import {
    file: PathBox,
    priority: PathBox,
    recipe: Recipe,
    number: u8,
    name: String,
    makes_room: bool,
    /// What the latest job was given.
    tried: Option<Recipe>,
    job: Option<Job<Converted>>,
    converted: Option<Result<Converted, String>>,
}

impl Recipe {
    fn convert(&self, brushes: Brushes) -> anyhow::Result<Converted> {
        Ok(match self.kind {
            Kind::Picture => {
                let screen = |path| {
                    import_file(path, |file| {
                        daventry_import::screen(&Art::decode(file)?, self.framing)
                    })
                };
                let (visual, priority) =
                    (screen(&self.file)?, self.priority.as_deref().map(screen).transpose()?);
                let data = picture_data(
                    &self.file,
                    &visual.resource,
                    priority.as_ref().map(|it| &it.resource),
                )?;
                Converted {
                    files: vec![("pic", picture_text(&data).into())],
                    preview: Preview::of_picture(&data, brushes),
                    approximations: [Some(visual), priority]
                        .into_iter()
                        .flatten()
                        .flat_map(|it| it.approximations)
                        .collect(),
                }
            }
            Kind::View => {
                let Self { cel: [width, height], double_wide, background, .. } = *self;
                let cell = (width > 0 && height > 0).then_some((width, height));
                let slicing = Slicing { cell, double_wide, background };
                let Imported { resource, approximations } = import_file(&self.file, |file| {
                    daventry_import::view(&Art::decode(file)?, slicing)
                })?;
                let source = view_files(&self.file, &resource)?;
                let files = vec![("png", source.sheet), ("view", source.text.into())];
                Converted { files, approximations, preview: Preview::of_view(&resource) }
            }
            Kind::Sound | Kind::Logic => {
                let Imported { resource, approximations } =
                    import_file(&self.file, daventry_import::sound)?;
                let files = vec![("snd", sound_text(&resource).into())];
                Converted { files, approximations, preview: Preview::of_sound(resource) }
            }
        })
    }
}

impl Import {
    pub fn new(kind: Kind, project: &OpenProject) -> Self {
        let (name, wanted) = if kind == Kind::Sound {
            ("MIDI file", Wanted::Files(&["mid", "midi"]))
        } else {
            ("PNG or Aseprite file", IMAGES)
        };
        let framing = Framing::Crop { top: Framing::USUAL_TOP };
        let (file, priority, cel, double_wide, background) = Default::default();
        let addition = if kind == Kind::Picture { Addition::Room } else { Addition::One(kind) };
        Self {
            file: PathBox::to_read(name, wanted, &project.origin),
            priority: PathBox::to_read(
                "Image of the priority screen, if any",
                IMAGES,
                &project.origin,
            ),
            recipe: Recipe { kind, file, priority, framing, cel, double_wide, background },
            number: project.free_number(addition),
            name: String::new(),
            makes_room: kind == Kind::Picture,
            tried: None,
            job: None,
            converted: None,
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        let Recipe { kind, framing, cel: [width, height], double_wide, background, .. } =
            &mut self.recipe;
        if *kind == Kind::Picture {
            ui.label("If it is another size:");
            if ui.radio(*framing != Framing::Fit, "Crop").clicked() {
                *framing = Framing::Crop { top: Framing::USUAL_TOP };
            }
            if let Framing::Crop { top } = framing {
                ui.add(DragValue::new(top).speed(0.2).prefix("from row "))
                    .accessible_name("First row");
            }
            ui.radio_value(framing, Framing::Fit, "Fit");
            ui.separator();
            ui.checkbox(&mut self.makes_room, "Make a room of it");
        } else if *kind == Kind::View {
            ui.label("Cut into cels of");
            ui.add(DragValue::new(width).speed(0.2)).accessible_name("Width of a cel");
            ui.label("by");
            ui.add(DragValue::new(height).speed(0.2)).accessible_name("Height of a cel");
            ui.checkbox(double_wide, "Double-wide pixels");
            let mut has_background = background.is_some();
            ui.checkbox(&mut has_background, "Clear this colour");
            let mut colour = background.unwrap_or([0xFF, 0, 0xFF]);
            ui.add_enabled_ui(has_background, |ui| ui.color_edit_button_srgb(&mut colour));
            *background = has_background.then_some(colour);
        }
    }

    fn preview(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        match &mut self.converted {
            None if self.job.is_some() => _ = ui.weak("Converting…"),
            None => _ = ui.weak("What the file becomes is shown here."),
            Some(Err(problem)) => _ = ui.colored_label(look::ERROR, &*problem),
            Some(Ok(converted)) => {
                converted
                    .approximations
                    .iter()
                    .for_each(|it| _ = ui.colored_label(look::WARNING, it));
                converted.preview.ui(ui, cx);
            }
        }
    }

    /// One job runs at a time, and the next starts from the recipe as it is then.
    fn convert(&mut self, ui: &Ui, project: &OpenProject) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            (self.job, self.converted) = (None, Some(result.map_err(|error| explain(&error))));
        }
        self.recipe.file = project.origin.join(self.file.path());
        self.recipe.priority = self.priority.required().ok().map(|it| project.origin.join(it));
        if self.job.is_none() && self.tried.as_ref() != Some(&self.recipe) {
            let (recipe, brushes) = (self.recipe.clone(), project.profile.brushes);
            self.job = recipe
                .file
                .is_file()
                .then(|| Job::start(ui.ctx(), move |_| recipe.convert(brushes)));
            self.converted.take_if(|_| self.job.is_none());
            self.tried = Some(self.recipe.clone());
        }
    }
}

impl Form for Import {
    fn words(&self) -> (String, &'static str) {
        (format!("Import a {}", self.recipe.kind.name()), "Import")
    }

    fn width(&self) -> f32 {
        680.0
    }

    fn fields(&mut self, ui: &mut Ui, is_new: bool, cx: &mut PageContext<'_>) -> bool {
        self.file.ui(ui, is_new);
        if self.recipe.kind == Kind::Picture {
            self.priority.ui(ui, false);
        }
        ui.horizontal(|ui| self.options(ui));
        self.convert(ui, cx.project);
        if !self.file.is_browsing() && !self.priority.is_browsing() {
            // Of one height, so that the buttons stay where they are.
            let area = ScrollArea::both().id_salt("preview").auto_shrink(false);
            area.min_scrolled_height(PREVIEW)
                .max_height(PREVIEW)
                .show(ui, |ui| self.preview(ui, cx));
        }
        let row = ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.number).speed(0.1).prefix("Number "))
                .accessible_name("Number");
            look::is_entered(&look::entry(ui, "Name, if not the file's", &mut self.name, 260.0))
        });
        row.inner
    }

    fn confirm(&mut self, session: &mut Session) -> Result<(), String> {
        let converted = match &self.converted {
            _ if self.job.is_some() => return Err("The file is still being converted.".into()),
            None => return Err("There is no such file.".into()),
            Some(converted) => converted.as_ref().map_err(|_| "This cannot be imported.")?,
        };
        let stem = self.recipe.file.file_stem().unwrap_or_default().to_string_lossy();
        let name = if self.name.trim().is_empty() { &stem } else { self.name.as_str() };
        let addition =
            if self.makes_room { Addition::Room } else { Addition::One(self.recipe.kind) };
        let id = session.project.add_with(addition, self.number, name, &converted.files)?;
        session.requests.push(Request::ShowResource(id));
        Ok(())
    }
}
