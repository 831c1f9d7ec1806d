//! The running game's variables, flags, objects and items, by name and open to change.

use daventry_debug::{Debugger, Edit, Watch};
use daventry_engine::ObjectView;
use daventry_formats::commands::Operand;
use daventry_formats::inventory::CARRIED;
use daventry_formats::{Flag, Var};
use eframe::egui::{DragValue, Label, RichText, ScrollArea, Ui};

use super::Live;
use super::controls::place_link;
use crate::look::{self, Icon};
use crate::page::PageContext;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Variables,
    Flags,
    Objects,
    Items,
    Breakpoints,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Variables, "Variables"),
    (Tab::Flags, "Flags"),
    (Tab::Objects, "Objects"),
    (Tab::Items, "Item rooms"),
    (Tab::Breakpoints, "Breakpoints"),
];

#[derive(Default)]
pub struct State {
    tab: Tab,
    filter: String,
}

/// One thing in a list.
struct Row {
    number: u8,
    /// Such as `v30`.
    code: String,
    name: String,
}

impl Row {
    fn of(debugger: &Debugger, operand: Operand, number: u8) -> Self {
        let game = debugger.machine().game();
        let item =
            game.inventory.items.get(usize::from(number)).filter(|_| operand == Operand::Item);
        let name = item.map(|item| game.code_page.decode(&item.name).into_owned());
        let letter = match operand {
            Operand::Var => 'v',
            Operand::Flag => 'f',
            Operand::Item => 'i',
            _ => 'o',
        };
        let name = name.or(debugger.name(operand, number).map(Into::into)).unwrap_or_default();
        Self { number, code: format!("{letter}{number}"), name }
    }

    fn title(&self) -> &str {
        if self.name.is_empty() { &self.code } else { &self.name }
    }

    /// The name, with `controls` at the right end of its row.
    fn row(&self, ui: &mut Ui, meaning: Option<&str>, controls: impl FnOnce(&mut Ui)) {
        ui.push_id(&self.code, |ui| {
            ui.horizontal(|ui| {
                ui.add_sized(
                    [36.0, 22.0],
                    Label::new(RichText::new(&self.code).monospace().weak()),
                );
                look::at_right(ui, |ui| {
                    ui.add_space(10.0);
                    controls(ui);
                    look::at_left(ui, |ui| {
                        let name = ui.add(Label::new(&self.name).truncate());
                        meaning.map(|meaning| name.on_hover_text(meaning));
                    });
                });
            });
        });
    }

    /// Gives the new value, if it is changed.
    fn number(&self, ui: &mut Ui, what: &str, prefix: &str, mut value: u8) -> Option<u8> {
        let number =
            DragValue::new(&mut value).speed(0.2).update_while_editing(false).prefix(prefix);
        let response = ui.add(number).accessible_name(format!("{what} of {}", self.title()));
        response.changed().then_some(value)
    }

    fn watch(&self, ui: &mut Ui, debugger: &mut Debugger, watch: Watch) {
        let is_set = debugger.watches().contains(&watch);
        if Icon::WATCH.toggle(ui, &format!("Stop when {} changes", self.title()), is_set).clicked()
        {
            debugger.set_watch(watch, !is_set);
        }
    }

    fn variable(&self, ui: &mut Ui, debugger: &mut Debugger, edits: &mut Vec<Edit>) {
        let var = Var(self.number);
        self.row(ui, var.meaning(), |ui| {
            self.watch(ui, debugger, Watch::Var(var));
            edits.extend(
                self.number(ui, "Value", "", debugger.machine().var(var))
                    .map(|it| Edit::Var(var, it)),
            );
        });
    }

    fn flag(&self, ui: &mut Ui, debugger: &mut Debugger, edits: &mut Vec<Edit>) {
        let flag = Flag(self.number);
        self.row(ui, flag.meaning(), |ui| {
            self.watch(ui, debugger, Watch::Flag(flag));
            let mut is_set = debugger.machine().flag(flag);
            let check =
                ui.checkbox(&mut is_set, "").accessible_name(format!("{} is set", self.title()));
            edits.extend(check.changed().then_some(Edit::Flag(flag, is_set)));
        });
    }

    fn item(&self, ui: &mut Ui, room: u8, edits: &mut Vec<Edit>) {
        self.row(ui, None, |ui| {
            let moved = self.number(ui, "Room", "room ", room);
            let mut is_carried = room == CARRIED;
            let check = ui
                .checkbox(&mut is_carried, "Carried")
                .accessible_name(format!("{} is carried", self.title()));
            let taken = check.changed().then_some(if is_carried { CARRIED } else { 0 });
            edits.extend(moved.or(taken).map(|room| Edit::Item { item: self.number, room }));
        });
    }

    fn object(&self, ui: &mut Ui, seen: ObjectView, edits: &mut Vec<Edit>) {
        self.row(ui, None, |ui| _ = ui.weak(format!("priority {}", seen.priority.0)));
        ui.horizontal(|ui| {
            ui.add_space(42.0);
            let (object, x, y) = (self.number, seen.x as u8, seen.y as u8);
            let ObjectView { view, loop_number, cel, .. } = seen;
            edits.extend(self.number(ui, "X", "x ", x).map(|x| Edit::Position { object, x, y }));
            edits.extend(self.number(ui, "Y", "y ", y).map(|y| Edit::Position { object, x, y }));
            let looks = [
                self.number(ui, "View", "view ", view).map(|view| (view, 0, 0)),
                self.number(ui, "Loop", "loop ", loop_number)
                    .map(|loop_number| (view, loop_number, 0)),
                self.number(ui, "Cel", "cel ", cel).map(|cel| (view, loop_number, cel)),
            ];
            let change = |(view, loop_number, cel)| Edit::View { object, view, loop_number, cel };
            edits.extend(looks.into_iter().flatten().map(change));
        });
    }
}

impl Live {
    pub(super) fn state(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        let Some(debugger) = &mut self.debugger else { return };
        let State { tab, filter } = &mut self.state;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (value, name) in TABS {
                if ui.selectable_value(tab, value, name).changed() {
                    filter.clear();
                }
            }
        });
        let machine = debugger.machine();
        let (objects, rooms): (Vec<_>, _) =
            (machine.objects().collect(), machine.item_rooms().to_vec());
        let (operand, numbers): (_, Vec<u8>) = match tab {
            Tab::Variables => (Operand::Var, (0..=u8::MAX).collect()),
            Tab::Flags => (Operand::Flag, (0..=u8::MAX).collect()),
            Tab::Objects => (Operand::Object, objects.iter().map(|it| it.number).collect()),
            Tab::Items => (Operand::Item, (0..=u8::MAX).take(rooms.len()).collect()),
            Tab::Breakpoints => return breakpoints(ui, debugger, cx),
        };
        let width = ui.available_width();
        look::entry(ui, "Find in the game's state", filter, width);
        let wanted = filter.trim().to_lowercase();
        let mut entries: Vec<_> =
            numbers.into_iter().map(|it| Row::of(debugger, operand, it)).collect();
        entries.retain(|it| {
            it.name != "?"
                && (it.name.to_lowercase().contains(&wanted) || it.code.contains(&wanted))
        });
        // The author's own names come first.
        let is_reserved = |number| match tab {
            Tab::Variables => Var(number).meaning().is_some(),
            Tab::Flags => Flag(number).meaning().is_some(),
            Tab::Objects | Tab::Items | Tab::Breakpoints => false,
        };
        entries.sort_by_key(|it| (it.name.is_empty(), is_reserved(it.number)));
        let mut edits = Vec::new();
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = if *tab == Tab::Objects { 46.0 } else { 24.0 };
        ScrollArea::vertical().id_salt(*tab as u8).auto_shrink(false).show_rows(
            ui,
            height,
            entries.len(),
            |ui, range| {
                for entry in &entries[range] {
                    match (*tab, objects.iter().find(|it| it.number == entry.number)) {
                        (Tab::Variables, _) => entry.variable(ui, debugger, &mut edits),
                        (Tab::Flags, _) => entry.flag(ui, debugger, &mut edits),
                        (Tab::Objects, Some(&seen)) => entry.object(ui, seen, &mut edits),
                        _ => entry.item(ui, rooms[usize::from(entry.number)], &mut edits),
                    }
                }
            },
        );
        edits.into_iter().for_each(|edit| self.edit(edit));
    }
}

fn breakpoints(ui: &mut Ui, debugger: &mut Debugger, cx: &mut PageContext<'_>) {
    if debugger.breakpoints().is_empty() && debugger.watches().is_empty() {
        ui.weak("Click a line's number in a logic, or the eye beside a variable or a flag.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for place in debugger.breakpoints().clone() {
            ui.horizontal(|ui| {
                let is_removed =
                    Icon::CLOSE.button(ui, &format!("Remove the breakpoint at {place}"), true);
                place_link(ui, &place, cx);
                debugger.set_breakpoint(place, !is_removed);
            });
        }
        for watch in debugger.watches().clone() {
            let entry = match watch {
                Watch::Var(Var(number)) => Row::of(debugger, Operand::Var, number),
                Watch::Flag(Flag(number)) => Row::of(debugger, Operand::Flag, number),
            };
            ui.horizontal(|ui| {
                if Icon::CLOSE.button(ui, &format!("Stop watching {}", entry.title()), true) {
                    debugger.set_watch(watch, false);
                }
                ui.label(format!("when {} changes", entry.title()));
            });
        }
    });
}
