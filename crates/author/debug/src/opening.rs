//! Getting past a game's title and introduction, which set up what its rooms rely on.

use daventry_drive::{Drive, Driver, Reply, Step};
use daventry_engine::{InputFocus, Key, Machine, TICKS_PER_SECOND};
use daventry_formats::Var;

/// Few introductions that cannot be skipped are longer.
const MOST_SECONDS: u32 = 300;

/// Whether the game has been handed over to the player.
pub(crate) fn is_in_play(machine: &Machine) -> bool {
    machine.var(Var::ROOM) != 0 && machine.takes_commands() && machine.player_steers()
}

/// Presses Enter as an impatient player would. A game that never takes commands is left in its first room.
pub(crate) fn skip_opening(machine: &Machine) -> Machine {
    let (mut driver, mut in_first_room) = (Driver::new(machine.clone(), ()), None);
    for tick in 1..=MOST_SECONDS * TICKS_PER_SECOND {
        if driver.machine.is_between_cycles() && driver.machine.var(Var::ROOM) != 0 {
            if is_in_play(&driver.machine) && !driver.machine.has_unread_input() {
                return driver.machine;
            }
            in_first_room.get_or_insert_with(|| driver.machine.clone());
        }
        match (driver.reply(), driver.machine.input_focus()) {
            (Reply::Press(key), _) => driver.key(key),
            (Reply::Stop, InputFocus::Number(_)) => _ = driver.take(Step::Type("1".into())),
            (Reply::Stop, _) => _ = driver.take(Step::Type("Ego".into())),
            (Reply::Wait, _) if tick % TICKS_PER_SECOND == 0 => driver.key(Key::ENTER),
            (Reply::Wait, _) => {}
        }
        if !driver.wait_tick() {
            break;
        }
    }
    in_first_room.unwrap_or_else(|| machine.clone())
}
