//! Which keys a game listens for now. A copy of the machine runs a cycle, to see which of the
//! game's key tests are reached. Where one takes any character, each is tried on a copy too.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use daventry_analysis::{Analysis, KeyTest};
use daventry_assist::menus::menu_name;
use daventry_engine::{Input, InputFocus, Key, Machine, ObjectView, Observer, Outcome, Shown};
use daventry_formats::Var;

use crate::order::sort_descending;

use crate::settings::Trigger;

/// A copy runs for at most this many ticks for each cycle that is wanted of it.
const TICKS_A_CYCLE: u64 = 20;
/// A followed copy stops after this many steps, as a game may be in a loop.
const MOST_STEPS: u32 = 20_000;
/// A key's effect may take a few cycles to show.
const TRIAL_CYCLES: u64 = 4;
/// What a game does with this is what it does with any key that means nothing to it.
const NEUTRAL: Key = Key::character(b'~');
/// A controller stays for this many looks after its last test, as an arcade scene tests only between blows.
const LINGER: u32 = 8;
const ARROWS: [Key; 4] = [Key::LEFT, Key::UP, Key::DOWN, Key::RIGHT];

/// A logic, and an offset in it.
type Address = (u8, u16);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct GameKey {
    pub(super) key: Key,
    /// From the game's menus.
    pub(super) name: Option<String>,
    /// Otherwise it is for saving, help, speed and the like.
    pub(super) is_for_story: bool,
}

#[derive(Default)]
pub(super) struct Listener {
    /// Finding them takes a pass over all the logics, which a title screen should not wait for.
    tests: OnceCell<BTreeMap<Address, KeyTest>>,
    /// The tests of characters that were reached at the last trials, and the keys that those found.
    tried: Option<(Vec<Address>, Vec<Key>)>,
    /// Those that have been tested of late, in this room.
    controllers: BTreeMap<u8, Heard>,
    room: u8,
}

#[derive(Default)]
struct Heard {
    looks_ago: u32,
    is_for_story: bool,
}

struct Reached<'a> {
    tests: &'a BTreeMap<Address, KeyTest>,
    places: BTreeSet<Address>,
    steps: u32,
}

impl Observer for Reached<'_> {
    fn step(&mut self, logic: u8, offset: u16) -> ControlFlow<()> {
        if self.tests.contains_key(&(logic, offset)) {
            self.places.insert((logic, offset));
        }
        self.steps += 1;
        if self.steps < MOST_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn run(copy: &mut Machine, cycles: u64, observer: &mut dyn Observer) {
    let last = copy.cycles() + cycles;
    for _ in 0..cycles * TICKS_A_CYCLE {
        copy.tick(observer);
        if copy.input_focus() != InputFocus::Game
            || copy.cycles() >= last && copy.is_between_cycles()
        {
            break;
        }
    }
}

impl Listener {
    /// The next look tries the characters afresh.
    pub(super) fn forget_trials(&mut self) {
        self.tried = None;
    }

    /// Those of the story come first.
    pub(super) fn keys(&mut self, machine: &Machine) -> Vec<GameKey> {
        let tests = self.tests.get_or_init(|| Analysis::of(machine.game()).key_tests());
        let mut reached = Reached { tests, places: BTreeSet::new(), steps: 0 };
        let mut copy = machine.clone();
        copy.set_followed(true);
        run(&mut copy, 1, &mut reached);

        let room = machine.var(Var::ROOM);
        let is_same_room = std::mem::replace(&mut self.room, room) == room;
        self.controllers.retain(|_, heard| {
            heard.looks_ago += 1;
            is_same_room && heard.looks_ago <= LINGER
        });
        let mut character_tests = Vec::new();
        for place in reached.places {
            let test = &tests[&place];
            let Some(controller) = test.controller else {
                character_tests.push(place);
                continue;
            };
            let heard = self.controllers.entry(controller).or_default();
            heard.looks_ago = 0;
            // A room may quit or restart for a key of the story, as an arcade game does.
            heard.is_for_story |=
                !test.is_for_interpreter || place.0 != 0 && !machine.takes_commands();
        }
        let mut keys = Vec::new();
        if !machine.takes_commands() {
            self.tried.take_if(|(places, _)| *places != character_tests);
            let (_, found) = self.tried.get_or_insert_with(|| {
                let found = try_keys(machine, !character_tests.is_empty());
                (character_tests, found)
            });
            keys.extend(found.iter().map(|&key| GameKey { key, name: None, is_for_story: true }));
        }
        for key in of_controllers(machine, &self.controllers) {
            // Games map a letter twice, for its capital.
            if keys.iter().all(|other| caption(other.key) != caption(key.key)) {
                keys.push(key);
            }
        }
        sort_descending(&mut keys, |it| {
            u64::from(it.key == Key::ENTER) + u64::from(it.key != Key::TAB)
        });
        sort_descending(&mut keys, |it| it.is_for_story.into());
        keys
    }
}

/// In the order of the menus, and then of the mapping.
fn of_controllers(machine: &Machine, controllers: &BTreeMap<u8, Heard>) -> Vec<GameKey> {
    let in_menus = machine.menu_items().map(|(.., controller)| controller);
    let (mut keys, mut done) = (Vec::new(), BTreeSet::new());
    for controller in in_menus.chain(machine.mapped_keys().map(|it| it.1)) {
        let (Some(heard), Some(key)) = (controllers.get(&controller), key_of(machine, controller))
        else {
            continue;
        };
        if done.insert(controller) {
            // By Sierra's custom, F1 and the first of several menus are for help and credits.
            let menu = machine.menu_items().find(|item| item.3 == controller).map(|item| item.0);
            let is_help = Some(key) == Key::function(1)
                || menu == Some(0) && machine.menu_items().any(|item| item.0 > 0);
            let is_for_story = heard.is_for_story && !is_help && !caption(key).contains('+');
            keys.push(GameKey { key, name: menu_name(machine, controller), is_for_story });
        }
    }
    keys
}

/// Of the keys that set a controller off, the one that a player of the PC would know.
fn key_of(machine: &Machine, controller: u8) -> Option<Key> {
    // A key that is mapped twice keeps its first controller.
    let first_for = |key| machine.mapped_keys().find(|it| it.0 == key).map(|it| it.1);
    let keys =
        machine.mapped_keys().map(|it| it.0).filter(|&key| first_for(key) == Some(controller));
    let keys = keys.filter(|&key| !caption(key).is_empty());
    keys.min_by_key(|&key| (key != Key::ENTER, key.0 < 0x100))
}

/// Such as `Enter`, `C` or `Alt+Z`. Empty for a joystick's button and the like.
pub(super) fn caption(key: Key) -> String {
    match Trigger::chord(&key.name()) {
        _ if key == Key::ESCAPE => "Esc".into(),
        Some(trigger) => trigger.label().into(),
        None => String::new(),
    }
}

/// The keys of the items in the game's menus.
pub(super) fn in_menus(machine: &Machine) -> impl Iterator<Item = Key> {
    machine.menu_items().filter_map(|(.., controller)| key_of(machine, controller))
}

/// Such as `Save (F5)`.
pub(super) fn describe(machine: &Machine, key: Key) -> String {
    let controller = machine.mapped_keys().find(|it| it.0 == key).map(|it| it.1);
    match controller.and_then(|controller| menu_name(machine, controller)) {
        Some(name) => format!("{name} ({})", caption(key)),
        None => caption(key),
    }
}

/// What a player would see of a key. Memory is left out, since games copy whatever was typed.
#[derive(PartialEq)]
struct Response {
    texts: Texts,
    room_and_score: [u8; 2],
    input_focus: InputFocus,
    outcome: Outcome,
    objects: Vec<ObjectView>,
    items: Vec<u8>,
    screen: u64,
}

#[derive(Default, PartialEq)]
struct Texts(Vec<u8>);

impl Observer for Texts {
    fn text(&mut self, _: Shown, text: &[u8]) {
        self.0.extend_from_slice(text);
    }
}

fn response(machine: &Machine, key: Option<Key>) -> Response {
    let (mut copy, mut texts) = (machine.clone(), Texts::default());
    key.into_iter().for_each(|key| copy.input(Input::Press(key)));
    run(&mut copy, TRIAL_CYCLES, &mut texts);
    Response {
        texts,
        room_and_score: [Var::ROOM, Var::SCORE].map(|var| copy.var(var)),
        input_focus: copy.input_focus(),
        outcome: copy.outcome().clone(),
        objects: copy.objects().collect(),
        items: copy.item_rooms().to_vec(),
        screen: copy.screen_version(),
    }
}

/// The keys that do something of their own. Where any key will do, Enter stands for them all.
fn try_keys(machine: &Machine, reads_characters: bool) -> Vec<Key> {
    let mut keys = Vec::new();
    if !reads_characters && machine.player_steers() {
        return keys;
    }
    let idle = response(machine, None);
    if !machine.player_steers() {
        keys.extend(ARROWS.into_iter().filter(|&key| response(machine, Some(key)) != idle));
    }
    if reads_characters {
        let usual = response(machine, Some(NEUTRAL));
        let is_free = |&key: &Key| machine.mapped_keys().all(|mapped| mapped.0 != key);
        let is_special = |&key: &Key| {
            let own = response(machine, Some(key));
            own != usual && own != idle
        };
        let letters = (b'a'..=b'z').filter_map(|letter| {
            let cases = [letter, letter.to_ascii_uppercase()].map(Key::character);
            cases.into_iter().filter(is_free).find(is_special)
        });
        let others = (b'0'..=b'9').chain(*b" \r\x1B").map(Key::character);
        keys.extend(letters.chain(others.filter(is_free).filter(is_special)));
        if usual != idle
            && !keys.contains(&Key::ENTER)
            && response(machine, Some(Key::ENTER)) != idle
        {
            keys.push(Key::ENTER);
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::{Player, Record, Script};

    /// Walking and reading on are left out, as a click on the picture does those.
    #[test]
    #[ignore = "needs DAVENTRY_SIERRA"]
    #[allow(clippy::disallowed_methods, reason = "the games and their scripts are on disk")]
    fn each_key_of_a_walkthrough_is_offered_at_its_moment_needs_sierra() {
        let games = PathBuf::from(std::env::var_os("DAVENTRY_SIERRA").expect("DAVENTRY_SIERRA"));
        let scripts =
            PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../walkthroughs/sierra");
        let (mut pressed, mut missing) = (0, Vec::new());
        for name in ["cauldron", "mh1", "mh2", "larry", "donald"] {
            let game = daventry_host::open(&games.join(name), None).unwrap();
            let (mut record, mut listener) = (Record::new(game.code_page), Listener::default());
            let mut player = Player::new(game, 1);
            let script = std::fs::read_to_string(scripts.join(format!("{name}.play"))).unwrap();
            for (number, line) in (1..).zip(script.lines()) {
                let (machine, mut words) = (player.machine(), line.split(' '));
                let key = words
                    .next()
                    .filter(|&it| it == "key")
                    .and(words.next())
                    .and_then(Key::from_name);
                let is_for_logic =
                    machine.input_focus() == InputFocus::Game && !machine.takes_commands();
                if let Some(key) = key.filter(|key| is_for_logic && key.direction().is_none()) {
                    let controller =
                        |key| machine.mapped_keys().find(|it| it.0 == key).map(|it| it.1);
                    let does_as_well = |it: &GameKey| {
                        caption(it.key) == caption(key)
                            || controller(key).is_some() && controller(it.key) == controller(key)
                    };
                    listener.forget_trials();
                    let does_nothing = || response(machine, Some(key)) == response(machine, None);
                    if !listener.keys(machine).iter().any(does_as_well) && !does_nothing() {
                        missing.push(format!("{name}.play, line {number}: {line}"));
                    }
                    pressed += 1;
                }
                let mut play = |line: &str, player: &mut Player| {
                    Script::parse(line.as_bytes()).unwrap().play(player, &mut record).unwrap();
                };
                // A wait is listened through as in a session. After any other step, nothing lingers.
                let wait = line.strip_prefix("wait ").and_then(|it| it.strip_suffix('t'));
                if let Some(ticks) = wait.and_then(|ticks| ticks.parse::<u32>().ok()) {
                    for start in (0..ticks).step_by(15) {
                        play(&format!("wait {}t", (ticks - start).min(15)), &mut player);
                        listener.keys(player.machine());
                    }
                } else {
                    play(line, &mut player);
                    listener.controllers.retain(|_, _| line.starts_with("key "));
                }
            }
        }
        assert!(pressed > 500 && missing.is_empty(), "of {pressed}: {missing:#?}");
    }
}
