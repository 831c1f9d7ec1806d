//! The first block: variables, flags, keys, strings and settings.

use daventry_formats::Var;

use super::file::{GlobalsLayout, before_zero};
use super::transfer::Transfer;
use crate::Key;
use crate::screen::{BLACK, WHITE};
use crate::state::{Binding, Block, EGO, State};

pub(super) const ID_LENGTH: usize = 7;
const STRING_LENGTH: usize = 40;
/// The later layouts have room for this many keys, whether or not they use them.
const KEY_PLACES: usize = 49;
/// A word that the interpreter starts with and never reads.
const RESERVED: u8 = 15;
const BEATS_PER_SECOND: u32 = 20;
const PICTURE_ROWS: u8 = 21;

/// What the block says about the script.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ScriptHeader {
    /// The last picture that `draw.pic` drew.
    pub(super) picture: u8,
    /// These three count entries.
    pub(super) capacity: u16,
    pub(super) length: u16,
    pub(super) mark: u16,
}

pub(super) fn transfer(
    block: &mut Transfer<'_>,
    layout: GlobalsLayout,
    state: &mut State,
    header: &mut ScriptHeader,
) {
    let mut id = padded::<ID_LENGTH>(&state.scripts.game_id);
    block.bytes(&mut id);
    state.scripts.game_id = before_zero(&id).to_vec();
    block.bytes(&mut state.memory.vars);
    for flags in state.memory.flags.chunks_exact_mut(8) {
        let mut bits = flags.iter().fold(0, |bits, &flag| bits << 1 | u8::from(flag));
        block.byte(&mut bits);
        (0..).zip(flags).for_each(|(index, flag)| *flag = bits << index & 0x80 != 0);
    }
    timer(block, state);
    stage(block, layout, state, header);
    block.small(&mut { RESERVED });
    block.word(&mut header.capacity);
    block.word(&mut header.length);
    keys(block, layout, state);
    block.skip(4);
    for slot in 0..layout.strings {
        let mut text = padded::<STRING_LENGTH>(state.memory.string(slot));
        block.bytes(&mut text);
        if before_zero(&text) != state.memory.string(slot) {
            state.memory.set_string(slot, before_zero(&text));
        }
    }
    console(block, state);
    block.word(&mut header.mark);
    let mut allows_menu = !state.menu.held_back;
    block.switch(&mut allows_menu);
    state.menu.held_back = !allows_menu;
    let mut holds = u8::from(state.keyboard.release_stops);
    block.byte(&mut holds);
    state.keyboard.release_stops = holds != 0;
}

fn padded<const LENGTH: usize>(text: &[u8]) -> [u8; LENGTH] {
    std::array::from_fn(|index| text.get(index).copied().unwrap_or(0))
}

/// The twentieths of a second that the game has run for. Only waits are timed by it.
fn timer(block: &mut Transfer<'_>, state: &mut State) {
    let units = [(Var::DAYS, 1), (Var::HOURS, 24), (Var::MINUTES, 60), (Var::SECONDS, 60)];
    let seconds = units.iter().fold(0, |sum, &(var, per)| sum * per + u32::from(state.memory[var]));
    let mut bytes = (seconds * BEATS_PER_SECOND + u32::from(state.clock.beats)).to_le_bytes();
    block.bytes(&mut bytes);
    state.clock.beats = (u32::from_le_bytes(bytes) % BEATS_PER_SECOND) as u8;
}

fn stage(
    block: &mut Transfer<'_>,
    layout: GlobalsLayout,
    state: &mut State,
    header: &mut ScriptHeader,
) {
    let stage = &mut state.stage;
    if layout.is_early {
        // Which of the CGA's palettes is in use.
        block.skip(2);
    }
    block.small(&mut stage.horizon);
    block.skip(2);
    let mut is_set = stage.block.is_some();
    let mut area = stage.block.unwrap_or(Block { left: 0, top: 0, right: 0, bottom: 0 });
    for edge in [&mut area.left, &mut area.top, &mut area.right, &mut area.bottom] {
        block.small(edge);
    }
    block.switch(&mut stage.player_steers);
    block.small(&mut header.picture);
    if layout.is_early {
        block.small(&mut stage[EGO].direction.number());
    }
    block.switch(&mut is_set);
    stage.block = is_set.then_some(area);
}

fn keys(block: &mut Transfer<'_>, layout: GlobalsLayout, state: &mut State) {
    let keyboard = &mut state.keyboard;
    let mut earlier = std::mem::take(&mut keyboard.bindings).into_iter();
    for _ in 0..layout.keys {
        let mut binding = earlier.next().unwrap_or(Binding { key: Key(0), controller: 0 });
        block.word(&mut binding.key.0);
        block.small(&mut binding.controller);
        if binding.key.0 != 0 && !keyboard.binds(binding.key) {
            keyboard.bindings.push(binding);
        }
    }
    if !layout.is_early {
        block.skip(4 * (KEY_PLACES - layout.keys));
    }
}

fn console(block: &mut Transfer<'_>, state: &mut State) {
    let console = &mut state.console;
    // Over the picture, any background but black is all ones, and gives inverse text.
    let (mut background, mut attribute) = match console.background {
        BLACK => (0, console.foreground),
        _ => (0xFF, 0x8F),
    };
    block.small(&mut console.foreground);
    block.small(&mut background);
    block.small(&mut attribute);
    console.foreground &= 15;
    console.background = if background == 0 { BLACK } else { WHITE };
    block.switch(&mut console.input_shown);
    block.small(&mut console.input_row);
    block.small(&mut console.cursor);
    block.switch(&mut console.status_shown);
    block.small(&mut console.status_row);
    block.small(&mut state.screen.picture_row);
    block.small(&mut state.screen.picture_row.saturating_add(PICTURE_ROWS));
}
