//! Which key or button does what, and the panels that show and change it.

use daventry_engine::{Input, InputFocus, Key};

use super::actions::Action;
use super::panels::{PanelKind, Rows};
use super::{Command, Session};
use crate::settings::{Binding, Scope, Trigger};

const TOUCH_HELP: [(&str, &str); 8] = [
    ("Walk there, or read on", "Tap the picture"),
    ("Walk", "Hold an arrow"),
    ("Say something", "Tap words, then Enter"),
    ("Type it instead", "Tap the line"),
    ("The game's menu", "Esc"),
    ("The game's other keys", "Keys"),
    ("Go back in time", "Hold Rewind"),
    ("The timeline", "Tap Rewind"),
];
const MOUSE_HELP: [(&str, &str); 3] = [
    ("Walk, choose or read on", "Click"),
    ("Words, the game's keys, or cancel", "Right click"),
    ("Walk, in games with a mouse", "Shift+Click"),
];
/// These mean something in every game.
const COMMON_KEYS: [(Key, &str); 8] = [
    (Key::ENTER, "Enter"),
    (Key::ESCAPE, "Esc"),
    (Key::TAB, "Tab"),
    (Key::character(b' '), "Space"),
    (Key::UP, "Walk up"),
    (Key::DOWN, "Walk down"),
    (Key::LEFT, "Walk left"),
    (Key::RIGHT, "Walk right"),
];

impl Session {
    /// The screen is worked by touch, so keys are not named.
    pub fn set_touch(&mut self, is_touch: bool) {
        self.is_touch = is_touch;
        self.touch();
    }

    /// The first key for a command, as a player would write it. Empty if there is none.
    pub fn key_of(&self, command: Command) -> String {
        let triggers = self.settings.triggers(Binding::Command(command), Scope::ThisGame);
        match triggers.into_iter().next() {
            Some(Trigger::Chord(chord)) if !self.is_touch => chord,
            _ => String::new(),
        }
    }

    /// What a chord such as `ctrl+shift+s` stands for now. With `None` it is itself, for the game.
    pub fn binding(&self, chord: &str) -> Option<Binding> {
        let trigger = Trigger::chord(chord)?;
        let binding = self.settings.binding(&trigger, Scope::ThisGame)?;
        let own = trigger.game_key();
        if own.is_some_and(|key| self.is_mapped(key)) && !self.settings.is_rebound(&trigger) {
            return None;
        }
        let is_text = |key: Key| u8::try_from(key.0).is_ok_and(|it| it >= b' ');
        let is_sign = |key: Key| u8::try_from(key.0).is_ok_and(|it| it.is_ascii_punctuation());
        let types = own.is_some_and(is_text) || trigger.label().chars().count() == 1;
        let is_taken = match self.machine().input_focus() {
            _ if !self.panels.is_empty() => own.is_some() || types,
            InputFocus::String(_) | InputFocus::Number(_) | InputFocus::SaveName => types,
            // No command needs a sign, but any other character may be part of one.
            InputFocus::Game => types && self.line().is_some() && !own.is_some_and(is_sign),
            _ => false,
        };
        let is_wanted = match binding {
            Binding::Command(command) => self.offers(command) || own.is_none(),
            Binding::Key(_) => true,
        };
        (is_wanted && !is_taken).then_some(binding)
    }

    /// The key or the button of a binding goes down, or up.
    pub fn hold(&mut self, binding: Binding, down: bool) {
        match binding {
            Binding::Command(command) if down => self.command(command),
            Binding::Command(command) => self.let_go(command),
            Binding::Key(key) if down => self.input(Input::Press(key.untyped())),
            Binding::Key(key) => self.input(Input::Release(key.untyped())),
        }
    }

    /// Offer every chord here first. Says whether a panel was waiting for one, and has taken it.
    pub fn learn_chord(&mut self, chord: &str) -> bool {
        Trigger::chord(chord).is_some_and(|trigger| self.learn(trigger))
    }

    pub(super) fn learn(&mut self, trigger: Trigger) -> bool {
        let Some(&PanelKind::NewTrigger(binding, scope)) = self.kind() else { return false };
        if trigger.is_fixed() {
            return false;
        }
        let before = self.settings.binding(&trigger, scope).filter(|&before| before != binding);
        if let Some(before) = before {
            self.notice(format!("{} was for: {}", trigger.label(), self.label_of(before)));
        }
        self.panels.pop();
        self.rebind(&[(trigger, Some(binding))], scope);
        true
    }

    pub(super) fn rebind(&mut self, changes: &[(Trigger, Option<Binding>)], scope: Scope) {
        for (trigger, binding) in changes {
            if let Err(error) = self.settings.bind(trigger, *binding, scope) {
                self.notice(format!("The change lasts only for now: {error}"));
            }
        }
        self.refresh(None);
        self.touch();
    }

    pub(super) fn label_of(&self, binding: Binding) -> String {
        match binding {
            Binding::Command(command) => command.label().into(),
            Binding::Key(key) => match COMMON_KEYS.iter().find(|common| common.0 == key) {
                Some((_, label)) => (*label).into(),
                None => super::game_keys::describe(self.machine(), key),
            },
        }
    }

    pub(super) fn help_panel(&self, rows: &mut Rows) -> String {
        TOUCH_HELP.iter().for_each(|&(what, how)| rows.text(what, how));
        rows.choice("Keyboard and gamepad", "", Action::Open(PanelKind::Keys(Scope::AllGames)));
        String::new()
    }

    pub(super) fn keys_panel(&self, scope: Scope, rows: &mut Rows) -> String {
        rows.choice("Keys for", scope.label(), Action::SwitchScope);
        let commands = Command::all().filter(|&it| self.offers(it) && it != Command::WalkToPointer);
        let mut keys = COMMON_KEYS.map(|common| common.0).to_vec();
        for key in super::game_keys::in_menus(self.machine()) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        for binding in commands.map(Binding::Command).chain(keys.into_iter().map(Binding::Key)) {
            let triggers = self.settings.triggers(binding, scope);
            let labels: Vec<_> = triggers.iter().map(Trigger::label).collect();
            let action = Action::Open(PanelKind::Triggers(binding, scope));
            rows.choice(self.label_of(binding), labels.join(", "), action);
        }
        MOUSE_HELP.iter().for_each(|&(what, how)| rows.text(what, how));
        "Choose a row to change its keys. Any other key is the game's: usually Esc for its menu, \
         Tab for what you carry, F1 for help."
            .into()
    }

    pub(super) fn triggers_panel(&self, binding: Binding, scope: Scope, rows: &mut Rows) -> String {
        let new = PanelKind::NewTrigger(binding, scope);
        rows.choice("Add a key or a pad button", "", Action::Open(new));
        for trigger in self.settings.triggers(binding, scope) {
            if trigger.is_fixed() {
                rows.text(trigger.label(), "Always");
            } else {
                let text = format!("Remove {}", trigger.label());
                rows.choice(text, "", Action::Rebind(vec![(trigger, None)], scope));
            }
        }
        let undoing = self.settings.undoing(binding, scope);
        if !undoing.is_empty() {
            rows.choice("Undo my changes", "", Action::Rebind(undoing, scope));
        }
        rows.choice("Back", "Esc", Action::Back);
        format!("{}.", scope.label())
    }
}
