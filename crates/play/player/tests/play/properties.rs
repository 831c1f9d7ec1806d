//! Any code, any keys and any save: nothing panics, and a save is as good as playing on.

use std::sync::Arc;

use daventry_engine::{Frame, Machine, PreparedGame};
use daventry_fixture::Sources;
use daventry_formats::commands::Action;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::Start;

/// Those that would end most runs at once, because they name an absent resource.
const FATAL: [Action; 6] = [
    Action::Return,
    Action::NewRoomV,
    Action::CallV,
    Action::Call,
    Action::SetViewV,
    Action::AddToPicV,
];
const STEPS: [&str; 9] = [
    "key enter",
    "key enter",
    "key escape",
    "key down",
    "key right",
    "key scrolllock",
    "type look",
    "wait 7t",
    "wait 1t",
];

fn command() -> impl Strategy<Value = Vec<u8>> {
    let operand = prop_oneof![4 => 0..3_u8, 2 => 0..170_u8, 1 => any::<u8>()];
    let actions: Vec<Action> =
        Action::ON_PC.iter().copied().filter(|action| !FATAL.contains(action)).collect();
    (select(actions), prop::collection::vec(operand, 7)).prop_map(|(action, mut operands)| {
        match action {
            Action::AddToPic | Action::NewRoom => operands[0] = 1,
            Action::SetView => operands[1] = 1,
            Action::DrawPic | Action::OverlayPic => operands[0] = 255,
            _ => {}
        }
        [&[action.opcode()], &operands[..action.operands().len()]].concat()
    })
}

fn chaos(commands: &[Vec<u8>]) -> Sources {
    let cast =
        "animate.obj(o1); set.view(o1, 1); position(o1, 70, 99); draw(o1); set(f10); set(f14);";
    Sources::room(cast, "if (!f5) { call(2); }").with_bytecode(&commands.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn a_save_is_as_good_as_playing_on(
        commands in prop::collection::vec(command(), 1..40),
        before in prop::collection::vec(select(&STEPS[..]), 0..20),
        after in prop::collection::vec(select(&STEPS[..]), 0..20),
    ) {
        let (mut whole, mut resumed) = (chaos(&commands).start(), chaos(&commands).start());
        whole.attempt(&before.join(";")).unwrap();
        resumed.player.restore(&whole.player.save()).unwrap();
        whole.attempt(&after.join(";")).unwrap();
        resumed.attempt(&after.join(";")).unwrap();
        prop_assert_eq!(resumed.player.state_hash(), whole.player.state_hash());
    }

    #[test]
    fn a_state_with_wrong_values_is_refused_or_harmless(
        commands in prop::collection::vec(command(), 1..20),
        changes in prop::collection::vec((any::<Index>(), 0..24_u8), 1..12),
    ) {
        let prepared = Arc::new(PreparedGame::new(chaos(&commands).game_as("2.936")));
        let mut machine = Machine::new(Arc::clone(&prepared), 1);
        (0..20).for_each(|_| machine.tick(&mut ()));
        let mut state = machine.save();
        // Small numbers take one byte, after the last letter of their key.
        let numbers: Vec<usize> = (1..state.len()).filter(|&at| state[at] < 24 && state[at - 1].is_ascii_lowercase()).collect();
        changes.iter().for_each(|(place, value)| state[*place.get(&numbers)] = *value);
        if let Ok(mut machine) = Machine::restore(Arc::clone(&prepared), &state) {
            (0..20).for_each(|_| machine.tick(&mut ()));
            machine.render(&mut Frame::default());
            prop_assert!(Machine::restore(prepared, &machine.save()).is_ok());
        }
    }
}
