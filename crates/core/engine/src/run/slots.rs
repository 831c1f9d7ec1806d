//! The dialogs of the game's own Save and Restore. The host does the storing.

use daventry_formats::InterpreterText;

use super::Run;
use super::windows::WindowPlacement;
use crate::state::{Answer, Event, Purpose, SlotList, Wait};
use crate::text::{Colours, fit};
use crate::{Key, Request, SLOT_COUNT, Shown, Slot};

const LONGEST_NAME: u8 = 30;
/// Room for a pointer, a slot's number and its name.
const DIALOG_WIDTH: usize = LONGEST_NAME as usize + 5;
const DIALOG: WindowPlacement = WindowPlacement { corner: None, width: DIALOG_WIDTH as u8 + 1 };

impl Run<'_> {
    pub(super) fn ask_for_slots(&mut self, saving: bool) {
        self.stop_sound();
        self.state.wait = Some(Wait::Slots(SlotList { saving, ..SlotList::default() }));
        self.unsaved.request = Some(Request::ListSlots);
    }

    /// The slot saved last comes first in `stored`, and is the one selected.
    pub(crate) fn offer_slots(&mut self, stored: Vec<Slot>) {
        let Some(Wait::Slots(SlotList { saving, .. })) = self.state.wait else { return };
        self.state.wait = None;
        let find = |number| stored.iter().find(|slot| slot.number == number).cloned();
        let row = |number| find(number).or(saving.then(|| Slot { number, ..Slot::default() }));
        let slots: Vec<Slot> = (1..=SLOT_COUNT).filter_map(row).collect();

        let simple_name = self.state.console.simple_name.clone();
        let name = self.game.code_page.decode(&simple_name);
        let named = stored.iter().find(|slot| slot.name == name.trim());
        let free = slots.iter().find(|slot| find(slot.number).is_none());
        match named.or(free).filter(|_| !name.is_empty()) {
            Some(slot) if saving => self.request_save(slot.number, &simple_name),
            Some(slot) => self.request_restore(slot),
            None if slots.is_empty() => {
                self.tell(&self.wording(InterpreterText::NoSaves), Purpose::Pause)
            }
            None => {
                let latest = slots.iter().position(|slot| Some(slot) == stored.first());
                let list = SlotList { saving, slots, selected: latest.unwrap_or(0) as u8 };
                self.observer.text(Shown::Prompt, &self.wording(list.heading()));
                self.show_slots(list);
            }
        }
    }

    fn show_slots(&mut self, list: SlotList) {
        let rows = list.slots.iter().map(|slot| {
            let name: String =
                slot.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME.into()).collect();
            let row = format!(" {:>2}. {name}", slot.number);
            self.game.code_page.encode_lossy(&format!("{row:<DIALOG_WIDTH$}"))
        });
        let rows: Vec<Vec<u8>> = rows.collect();
        let text = [&self.wording(list.heading())[..], b"\n\n", &rows.join(&b'\n')].concat();
        let corner = self.open_window(&text, DIALOG);
        if let Some(row) = rows.get(usize::from(list.selected)) {
            let line = corner.below(SlotList::HEADING_ROWS).below(list.selected);
            self.write(line, row, Colours::INVERSE);
        }
        self.state.wait = Some(Wait::Slots(list));
    }

    pub(super) fn steer_slots(&mut self, event: Event) {
        let Some(Wait::Slots(mut list)) = self.state.wait.take() else { return };
        match event {
            Event::Key { key: Key::ESCAPE } => return self.close_window(),
            Event::Key { key: Key::ENTER } => {
                self.close_window();
                return match list.current() {
                    Some(slot) if list.saving => self.ask_for_name(slot),
                    Some(slot) => self.request_restore(slot),
                    None => {}
                };
            }
            Event::Walk { direction } => list.steer(direction),
            Event::Key { .. } | Event::Controller { .. } => {}
        }
        self.show_slots(list);
    }

    fn ask_for_name(&mut self, slot: &Slot) {
        let question = self.wording(InterpreterText::NameSave);
        let field = [b' '; LONGEST_NAME as usize + 1];
        self.observer.text(Shown::Prompt, &question);
        let corner = self.open_window(&[&question[..], b"\n\n", &field].concat(), DIALOG);
        let width = question.len().max(field.len()) as u8;
        let column = if corner.is_mirrored {
            corner.column
        } else {
            self.direction().left_of(corner.column, width)
        };
        let start = self.direction().caret(corner.row, column).below(2);
        self.write(start, &field, Colours::INVERSE);
        let name = fit::<{ LONGEST_NAME as usize }>(&self.game.code_page.encode_lossy(&slot.name));
        self.await_answer(start, Answer::SaveName { slot: slot.number }, LONGEST_NAME, fit(&name));
    }

    pub(super) fn request_save(&mut self, slot: u8, name: &[u8]) {
        let name = match self.game.code_page.decode(name).trim() {
            "" => self.game.code_page.decode(&self.wording(InterpreterText::UnnamedSave)).into(),
            name => name.into(),
        };
        self.unsaved.request = Some(Request::Save { slot, name });
    }

    fn request_restore(&mut self, slot: &Slot) {
        if slot.other_build {
            let warning = self.wording(InterpreterText::OtherBuild);
            self.tell(&warning, Purpose::Restore { slot: slot.number });
        } else {
            self.unsaved.request = Some(Request::Restore { slot: slot.number });
        }
    }
}
