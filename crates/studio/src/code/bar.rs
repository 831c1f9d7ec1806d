//! The bars of the editor: its tools above, and below it advice about the place of the cursor.

use std::ops::Range;

use daventry_ide::{Fix, Renamable, Signature};
use daventry_logic::Diagnostic;
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Button, Key, KeyboardShortcut, Label, Modifiers, RichText, Ui};

use super::colours::font;
use super::commands::Command;
use super::{Code, Finding, Focus};
use crate::look;
use crate::page::{Cached, PageContext, Request};
use crate::problems::{Script, describe};
use crate::project::Version;

pub const HEIGHT: f32 = 62.0;
const FIX_KEYS: [Key; 3] = [Key::Num1, Key::Num2, Key::Num3];

#[derive(Default)]
pub struct Advice {
    /// Why the last command did nothing, for as long as the cursor stays there.
    pub refusal: Option<(usize, String)>,
    at_cursor: Cached<(Option<Version>, usize), AtCursor>,
    fixes: Cached<(Diagnostic, Version), Vec<Fix>>,
}

struct AtCursor {
    signature: Option<(Signature, usize)>,
    bare_marker: Option<Renamable>,
}

fn signature_text(signature: &Signature, active: usize) -> LayoutJob {
    let (label, mut job) = (&signature.label, LayoutJob::default());
    let Range { start, end } = signature.parameters.get(active).cloned().unwrap_or_default();
    for (text, colour) in [
        (&label[..start], look::TEXT),
        (&label[start..end], look::WARNING),
        (&label[end..], look::TEXT),
    ] {
        job.append(text, 0.0, TextFormat::simple(font(), colour));
    }
    job
}

impl Code {
    pub(super) fn tools(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        ui.horizontal(|ui| {
            if self.is_logic || !self.buffer.is_read_only {
                ui.menu_button("At the cursor", |ui| self.command_menu(ui, cx));
            }
            if crate::project::has_extension(&self.path, "play")
                && ui.button("Replay in the game").clicked()
            {
                cx.requests.push(Request::Replay(Script::Test(self.path.clone())));
            }
            if cx.project.is_on_disk(&self.path) && ui.button("Open in your editor").clicked() {
                cx.requests.push(Request::OpenOutside(self.path.clone()));
            }
        });
    }

    pub(super) fn advise(
        &mut self,
        ui: &mut Ui,
        findings: &[Finding<'_>],
        cx: &mut PageContext<'_>,
    ) {
        let (cursor, mut advice) = (self.cursor(), std::mem::take(&mut self.advice));
        advice.refusal.take_if(|(at, _)| *at != cursor);
        let AtCursor { signature, bare_marker } =
            advice.at_cursor.get((self.version, cursor), || {
                let query = self.is_logic.then(|| self.query(cx.project, cursor));
                let renamable = query.as_ref().and_then(|it| it.renamable().ok());
                AtCursor {
                    signature: query.and_then(|it| it.signature()),
                    bare_marker: renamable
                        .filter(|it| it.naming.is_some() && !self.buffer.is_read_only),
                }
            });
        let line = self.source.line_of(cursor);
        let on_line = findings.iter().filter(|it| self.source.line_of(it.span.start) == line);
        // Half-typed code always has errors, and what is wanted then is the signature.
        let finding = on_line.min_by_key(|it| !(it.span.start..=it.span.end).contains(&cursor));
        let finding = finding.filter(|_| !self.is_typing);
        let (mut fix, mut names) = (None, false);
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        if let Some((_, refusal)) = &advice.refusal {
            ui.colored_label(look::WARNING, format!("That was not done: {refusal}."));
        } else if let Some(finding) = finding {
            ui.colored_label(finding.colour, describe(finding.diagnostic));
            let key = (finding.diagnostic.clone(), cx.project.built_at());
            let fixes = advice
                .fixes
                .get(key, || daventry_ide::fixes(cx.project.latest_build(), finding.diagnostic));
            fix = self.fix_buttons(ui, fixes);
        } else {
            ui.horizontal(|ui| {
                if let Some(Renamable { place, .. }) = bare_marker {
                    names = ui.add(Button::new(format!("Name {}…", place.text())).shortcut_text("F2")).clicked();
                }
                match signature {
                    Some((signature, active)) => _ = ui.add(Label::new(signature_text(signature, *active))),
                    None if self.is_logic => _ = ui.weak("Right-click a name for what can be done with it. Click a line's number to stop there."),
                    None => {}
                }
            });
            signature.iter().for_each(|(it, _)| _ = ui.label(RichText::new(it.summary).weak()));
        }
        self.advice = advice;
        if names {
            self.run(Command::Rename, cx);
        }
        if let Some(Fix { title, change }) = fix {
            self.advice.refusal = cx.project.apply(&title, change).err().map(|it| (cursor, it));
            self.follow(cx.project);
            self.sets_selection = Some(Focus::Take);
        }
    }

    fn fix_buttons(&self, ui: &mut Ui, fixes: &[Fix]) -> Option<Fix> {
        let mut chosen = None;
        let has_keys = Self::has_focus(&self.path, ui.ctx());
        ui.horizontal(|ui| {
            for (fix, key) in fixes.iter().zip(FIX_KEYS).filter(|_| !self.buffer.is_read_only) {
                let shortcut = KeyboardShortcut::new(Modifiers::COMMAND, key);
                let button =
                    Button::new(&fix.title).shortcut_text(ui.ctx().format_shortcut(&shortcut));
                if ui.add(button).clicked()
                    || (has_keys && ui.input_mut(|it| it.consume_shortcut(&shortcut)))
                {
                    chosen = Some(fix.clone());
                }
            }
        });
        chosen
    }
}
