//! What `do` does: types a line, and reads on through the reply.

use daventry_engine::{Input, InputFocus, Key, Machine};

use crate::driver::{MOST_WINDOWS, has_read_input, send, type_line};
use crate::{Drive, PATIENCE};

pub(crate) fn enter_command(driver: &mut (impl Drive + ?Sized), text: &str) -> Result<(), String> {
    let is_ready =
        |machine: &Machine| machine.takes_commands() && machine.input_focus() == InputFocus::Game;
    read_on(driver, |machine| is_ready(machine) && !machine.has_unread_input());
    if !driver.is_running() || !is_ready(driver.machine()) {
        return Err("the game does not take commands".into());
    }
    type_line(driver, text);
    driver.tick_until(PATIENCE, has_read_input);
    read_on(driver, Machine::is_between_cycles);
    Ok(())
}

/// Closes what only wants to be read. A question or a menu is left for the next step to answer.
fn read_on(driver: &mut (impl Drive + ?Sized), done: impl Fn(&Machine) -> bool) {
    for _ in 0..MOST_WINDOWS {
        driver.tick_until(PATIENCE, |it| {
            let is_busy =
                matches!(it.machine().input_focus(), InputFocus::Game | InputFocus::Nothing);
            done(it.machine()) || !is_busy
        });
        match driver.machine().input_focus() {
            InputFocus::Message { .. } | InputFocus::Inventory | InputFocus::AnyKey => {
                send(driver, &[Input::Press(Key::ENTER), Input::Release(Key::ENTER)]);
                driver.tick_until(1, |_| false);
            }
            _ => return,
        }
    }
}
