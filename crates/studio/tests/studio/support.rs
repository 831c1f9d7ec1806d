use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use daventry_studio::Studio;
use daventry_workspace::new_project;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

pub const PICTURE: &str = "pictures/001-orchard.pic";
pub const LOGIC: &str = "logics/001-orchard.lgc";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// Someone at the studio, with a folder of their own.
pub struct Author {
    pub window: Harness<'static, Studio>,
    pub scratch: TempDir,
}

fn window(scratch: &Path) -> Harness<'static, Studio> {
    let studio = Studio::new(Some(scratch.join("home"))).muted().with_editor(Some("false".into()));
    let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(0.1);
    builder.build_ui_state(|ui, studio: &mut Studio| studio.ui(ui), studio)
}

impl Author {
    pub fn with_nothing_open() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        Self { window: window(scratch.path()), scratch }
    }

    /// In a new project, with these files in place of its own.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut author = Self::with_nothing_open();
        let mut project = new_project("Orchard");
        project.extend(files.iter().map(|&(path, text)| (path.into(), text.into())));
        daventry_host::Outputs::default().write_project(&author.project(), &project).unwrap();
        author.open(&author.project());
        author
    }

    pub fn project(&self) -> PathBuf {
        self.scratch.path().join("project")
    }

    pub fn open(&mut self, path: &Path) {
        let context = self.window.ctx.clone();
        self.window.state_mut().open(path, &context).unwrap();
        self.window.step();
        self.wait_until_gone("Building…");
        self.settle();
    }

    /// The studio ends with no chance to save, and is started again after `meanwhile`.
    pub fn crash(&mut self, meanwhile: impl FnOnce(&Self)) {
        self.window = window(self.scratch.path());
        meanwhile(self);
        self.open(&self.project());
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.project().join(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: &str) {
        daventry_host::write_file(&self.project().join(path), text.as_bytes()).unwrap();
    }

    /// Saves, and gives a file as it is then.
    pub fn saved(&mut self, path: &str) -> String {
        self.press_ctrl(Key::S);
        self.read(path)
    }

    pub fn settle(&mut self) {
        self.window.run_steps(3);
    }

    pub fn click(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.settle();
    }

    /// The one button or link whose label has this in it.
    pub fn click_part(&mut self, part: &str) {
        self.window.get_by_label_contains(part).click();
        self.settle();
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.window.get_by_label(label).rect()
    }

    pub fn value(&self, label: &str) -> f64 {
        self.window.get_by_label(label).accesskit_node().numeric_value().unwrap()
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// A key at a time, with Enter and Tab for their characters.
    pub fn type_keys(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' => self.window.key_press(Key::Enter),
                '\t' => self.window.key_press(Key::Tab),
                _ => self.window.event(Event::Text(character.into())),
            }
            self.window.step();
        }
        self.settle();
    }

    /// In the editor of a file, so many characters from its start.
    pub fn put_cursor(&mut self, path: &str, offset: usize) {
        self.click(&format!("Text of {path}"));
        self.press_with(Modifiers::CTRL, Key::Home);
        let before = self.read(path)[..offset].to_owned();
        before.matches('\n').for_each(|_| self.window.key_press(Key::ArrowDown));
        before
            .rsplit('\n')
            .next()
            .unwrap()
            .chars()
            .for_each(|_| self.window.key_press(Key::ArrowRight));
        self.settle();
    }

    /// Rests the pointer where the cursor is.
    pub fn hover_cursor(&mut self) {
        let cursor = self.window.output().platform_output.ime.unwrap().cursor_rect;
        self.window.hover_at(cursor.center());
        self.settle();
    }

    /// A row of the list of resources, whose name the heading may have too.
    pub fn row<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        self.window.get_by_role_and_label(eframe::egui::Role::Button, label)
    }

    pub fn press(&mut self, key: Key) {
        self.window.key_press(key);
        self.settle();
    }

    pub fn press_ctrl(&mut self, key: Key) {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Replaces the text of a box.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press_ctrl(Key::A);
        self.type_text(text);
    }

    pub fn type_text(&mut self, text: &str) {
        self.window.event(Event::Text(text.into()));
        self.settle();
    }

    /// All the text that a screen reader would find.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.window.root().children_recursive().map(|node| node.accesskit_node());
        nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect()
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// Lets frames go by until some text shows.
    #[track_caller]
    pub fn wait_for(&mut self, part: &str) {
        self.wait_until(part, true);
    }

    #[track_caller]
    pub fn wait_until_gone(&mut self, part: &str) {
        self.wait_until(part, false);
    }

    #[track_caller]
    fn wait_until(&mut self, part: &str, is_seen: bool) {
        let began = Instant::now();
        while self.sees(part) != is_seen {
            assert!(
                began.elapsed() < PATIENCE,
                "waited in vain for {part:?} in {:#?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(5));
            self.window.step();
        }
    }

    #[track_caller]
    pub fn expect(&self, part: &str) {
        assert!(self.sees(part), "{part:?} is not among {:#?}", self.texts());
    }

    /// The middle of a pixel, in an image of this size.
    pub fn pixel(&self, image: &str, size: Vec2, (x, y): (u8, u8)) -> Pos2 {
        let rect = self.window.get_by_label(image).rect();
        rect.min + rect.size() * vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) / size
    }

    /// Presses at the first place, and lets go at the last.
    pub fn drag(&mut self, places: &[Pos2], modifiers: Modifiers) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        self.window.hover_at(places[0]);
        self.window.event(button(places[0], true));
        places[1..].iter().for_each(|&place| self.window.hover_at(place));
        self.window.event(button(places[places.len() - 1], false));
        self.settle();
    }

    /// Drags through points of the picture. One point is a click.
    pub fn stroke(&mut self, points: &[(u8, u8)]) {
        self.stroke_with(points, Modifiers::NONE);
    }

    pub fn stroke_with(&mut self, points: &[(u8, u8)], modifiers: Modifiers) {
        let places = points.iter().map(|&it| self.pixel("Visual screen", vec2(160.0, 168.0), it));
        self.drag(&places.collect::<Vec<_>>(), modifiers);
    }

    pub fn click_points(&mut self, points: &[(u8, u8)]) {
        points.iter().for_each(|&point| self.stroke(&[point]));
    }
}
