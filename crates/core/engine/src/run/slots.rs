//! The dialogs of the game's own Save and Restore. The host does the storing.

use super::Run;
use super::windows::WindowPlacement;
use crate::state::{Answer, Event, Purpose, SlotList, Wait};
use crate::text::{Caret, Colours, fit};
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
                self.tell("There are no saved games to restore.", Purpose::Pause)
            }
            None => {
                let latest = slots.iter().position(|slot| Some(slot) == stored.first());
                let list = SlotList { saving, slots, selected: latest.unwrap_or(0) as u8 };
                self.observer.text(Shown::Prompt, list.heading().as_bytes());
                self.show_slots(list);
            }
        }
    }

    fn show_slots(&mut self, list: SlotList) {
        let rows = list.slots.iter().map(|slot| {
            let name: String =
                slot.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME.into()).collect();
            self.encode(&format!("{:<DIALOG_WIDTH$}", format!(" {:>2}. {name}", slot.number)))
        });
        let rows: Vec<Vec<u8>> = rows.collect();
        let text = [format!("{}\n\n", list.heading()).into_bytes(), rows.join(&b'\n')].concat();
        let corner = self.open_window(&text, DIALOG);
        if let Some(row) = rows.get(usize::from(list.selected)) {
            let line =
                (corner.row.saturating_add(SlotList::HEADING_ROWS)).saturating_add(list.selected);
            self.write(Caret::at(line, corner.column), row, Colours::INVERSE);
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
        const QUESTION: &str = "What shall this save be called?";
        let field = [b' '; LONGEST_NAME as usize + 1];
        self.observer.text(Shown::Prompt, QUESTION.as_bytes());
        let corner = self.open_window(&[QUESTION.as_bytes(), b"\n\n", &field].concat(), DIALOG);
        let start = Caret::at(corner.row.saturating_add(2), corner.column);
        self.write(start, &field, Colours::INVERSE);
        let name = fit::<{ LONGEST_NAME as usize }>(&self.encode(&slot.name));
        self.await_answer(start, Answer::SaveName { slot: slot.number }, LONGEST_NAME, fit(&name));
    }

    pub(super) fn request_save(&mut self, slot: u8, name: &[u8]) {
        let name = match self.game.code_page.decode(name).trim() {
            "" => format!("Room {}", self.state.memory[daventry_formats::Var::ROOM]),
            name => name.into(),
        };
        self.unsaved.request = Some(Request::Save { slot, name });
    }

    fn request_restore(&mut self, slot: &Slot) {
        if slot.other_build {
            let warning = "This was saved from another build of the game, and may not play properly.\n\n\
                Press ENTER to restore it, or ESC to cancel.";
            self.tell(warning, Purpose::Restore { slot: slot.number });
        } else {
            self.unsaved.request = Some(Request::Restore { slot: slot.number });
        }
    }
}
