//! What can be done at the cursor, from a key or a menu.

use daventry_ide::Query;
use daventry_logic::Place;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::colours::ROW;
use super::{Code, Focus};
use crate::page::{PageContext, Request};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Definition,
    Uses,
    Rename,
    Complete,
    Comment,
    Indent,
    Outdent,
    Format,
}

/// Of two with one key, that with more modifiers comes first.
const COMMANDS: [(Command, &str, Modifiers, Key); 8] = [
    (Command::Uses, "Where it is set and tested", Modifiers::SHIFT, Key::F12),
    (Command::Definition, "Go to its definition", Modifiers::NONE, Key::F12),
    (Command::Rename, "Name or rename it…", Modifiers::NONE, Key::F2),
    (Command::Complete, "Complete", Modifiers::CTRL, Key::Space),
    (Command::Comment, "Comment or uncomment", Modifiers::COMMAND, Key::Slash),
    (Command::Outdent, "Indent less", Modifiers::SHIFT, Key::Tab),
    (Command::Indent, "Indent more", Modifiers::NONE, Key::Tab),
    (Command::Format, "Format the file", Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::I),
];

impl Code {
    fn offers(&self, command: Command) -> bool {
        match command {
            Command::Definition | Command::Uses => self.is_logic,
            Command::Rename | Command::Complete | Command::Format => {
                self.is_logic && !self.buffer.is_read_only
            }
            Command::Comment | Command::Indent | Command::Outdent => !self.buffer.is_read_only,
        }
    }

    pub(super) fn command_keys(&mut self, ui: &Ui, cx: &mut PageContext<'_>) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        for (command, _, modifiers, key) in COMMANDS {
            let is_typing = command == Command::Indent && self.selected().is_empty();
            if self.offers(command) && !is_typing && pressed(modifiers, key) {
                self.run(command, cx);
            }
        }
        // The text box has no paging of its own.
        let (line, page) =
            (self.source.line_of(self.cursor()), (ui.available_height() / ROW * 0.8) as usize);
        let last = self.source.line_of(self.buffer.text.len());
        for (key, line) in [
            (Key::PageUp, line.saturating_sub(page).max(1)),
            (Key::PageDown, last.min(line + page)),
        ] {
            if let Some(bytes) = self.source.line(line).filter(|_| pressed(Modifiers::NONE, key)) {
                self.select(bytes.start..bytes.start, Focus::Take);
            }
        }
    }

    pub(super) fn command_menu(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        for (command, name, modifiers, key) in COMMANDS {
            let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
            if self.offers(command) && ui.add(Button::new(name).shortcut_text(keys)).clicked() {
                self.sets_selection = Some(Focus::Take);
                self.run(command, cx);
            }
        }
    }

    pub(super) fn pointer_commands(&mut self, output: &TextEditOutput, cx: &mut PageContext<'_>) {
        let response = &output.response;
        if response.clicked()
            && response.ctx.input(|input| input.modifiers.command)
            && self.is_logic
        {
            self.run(Command::Definition, cx);
        }
        response.context_menu(|ui| self.command_menu(ui, cx));
    }

    /// The cursor, as a place that a dialog can come back to.
    pub fn place(&self) -> Place {
        Place { source: self.source.clone(), span: self.selected() }
    }

    pub(super) fn run(&mut self, command: Command, cx: &mut PageContext<'_>) {
        self.completer.close();
        self.advice.refusal = self.try_to(command, cx).err().map(|it| (self.cursor(), it));
    }

    fn try_to(&mut self, command: Command, cx: &mut PageContext<'_>) -> Result<(), String> {
        let (selected, at) = (self.selected(), self.selected().start);
        let selection = match command {
            Command::Definition => {
                let build = cx.project.build()?;
                let place = Query::new(Some(&build), &self.source, at).definition();
                cx.requests.push(Request::ShowPlace(
                    place.ok_or("nothing here has a definition in the project")?,
                ));
                return Ok(());
            }
            Command::Uses => {
                let build = cx.project.build()?;
                let uses = Query::new(Some(&build), &self.source, at)
                    .references()
                    .filter(|it| !it.is_empty());
                cx.requests.push(Request::ShowUses(uses.ok_or("nothing here has uses to show")?));
                return Ok(());
            }
            Command::Rename => {
                let build = cx.project.build()?;
                cx.requests
                    .push(Request::Rename(Query::new(Some(&build), &self.source, at).renamable()?));
                return Ok(());
            }
            Command::Complete => {
                self.complete(cx.project, true);
                return Ok(());
            }
            Command::Format => {
                let edits = daventry_ide::format(&self.source)
                    .ok_or("a file with an error of syntax is not formatted")?;
                return cx.project.apply("Format", daventry_ide::Change::from(edits));
            }
            Command::Comment => self.buffer.toggle_comments(
                selected,
                if self.is_logic { self.source.language().comment_opener() } else { "#" },
            ),
            Command::Indent => self.buffer.indent(selected),
            Command::Outdent => self.buffer.outdent(selected),
        };
        self.select(selection, Focus::Take);
        cx.project.document(&self.path).end_step();
        self.commit(cx.project);
        cx.project.document(&self.path).end_step();
        Ok(())
    }
}
