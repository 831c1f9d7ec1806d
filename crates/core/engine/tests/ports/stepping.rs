//! A machine that is followed checks every step. One that is not must come to the same.

use std::ops::ControlFlow;

use daventry_engine::{Input, Key, Machine, Observer};
use daventry_formats::bytecode::{self, GOTO, IF, NOT, Operation};
use daventry_formats::commands::{Action, Dialect, Test};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::making::{Draft, code, once};

const ACTIONS: [Action; 6] =
    [Action::AddN, Action::AssignV, Action::MulN, Action::Toggle, Action::Set, Action::Reset];
const TESTS: [Test; 7] = [
    Test::IsSet,
    Test::EqualN,
    Test::LessN,
    Test::GreaterN,
    Test::Controller,
    Test::Said,
    Test::HaveKey,
];
const KEYS: [Key; 3] = [Key::character(b'c'), Key::character(b'x'), Key::ENTER];

/// An instruction, and where it jumps if it does: so many on, or else to any.
type Line = (Vec<u8>, Option<(usize, Option<Index>)>);

fn line() -> impl Strategy<Value = Line> {
    let operands = || [select(&[1_u8, 2, 3, 4][..]), select(&[0, 1, 2, 255][..])];
    let action = (select(&ACTIONS[..]), operands())
        .prop_map(|(action, operands)| code(&[(action, &operands[..action.operands().len()])]));
    let test = (select(&TESTS[..]), any::<bool>(), operands()).prop_map(|(test, not, operands)| {
        let any_word = [1, 1, 0];
        let operands =
            if test == Test::Said { &any_word } else { &operands[..test.operands().len()] };
        [&[IF], &[NOT][..not.into()], &[test.opcode()], operands, &[IF, 0, 0]].concat()
    });
    let target = || (0..3_usize, prop::option::weighted(0.1, any::<Index>())).prop_map(Some);
    prop_oneof![4 => (action, Just(None)), 6 => (test, target()), 1 => (Just(vec![GOTO, 0, 0]), target())]
}

fn assemble(lines: &[Line]) -> Vec<u8> {
    let offset = |line: usize| lines.iter().take(line).map(|it| it.0.len() as u16).sum::<u16>();
    let mut bytes = Vec::new();
    for (after, (instruction, jump)) in (1..).zip(lines) {
        bytes.extend(instruction);
        if let Some((onward, anywhere)) = jump {
            let target = anywhere.map_or(after + onward, |it| it.index(lines.len()));
            bytes.truncate(bytes.len() - 2);
            bytes.extend(offset(target).wrapping_sub(offset(after)).to_le_bytes());
        }
    }
    bytes
}

#[derive(Default)]
struct Heard {
    offsets: Vec<u16>,
    steps: usize,
}

impl Observer for Heard {
    fn step(&mut self, _: u8, offset: u16) -> ControlFlow<()> {
        self.offsets.push(offset);
        self.steps += 1;
        ControlFlow::Continue(())
    }

    fn action(&mut self, _: u8, offset: u16) {
        self.offsets.push(offset);
    }

    fn steps_taken(&mut self, count: u32) {
        self.steps += count as usize;
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn any_logic_takes_the_same_steps_whether_it_is_followed_or_not(
        lines in prop::collection::vec(line(), 1..30),
        keys in prop::collection::vec(prop::option::of(select(&KEYS[..])), 12),
    ) {
        let start = once(&code(&[(Action::SetKey, &[b'c', 0, 1]), (Action::AcceptInput, &[])]));
        let machine = Draft::new(&[start, assemble(&lines)].concat()).start("2.936");
        let play = |listen: fn(&mut Machine, bool)| {
            let (mut machine, mut heard) = (machine.clone(), Heard::default());
            listen(&mut machine, true);
            for key in &keys {
                key.iter().for_each(|&key| machine.input(Input::Press(key)));
                machine.tick(&mut heard);
            }
            (machine.save(), heard)
        };
        let (checked, mut followed) = play(Machine::set_followed);
        let (quick, reported) = play(Machine::set_reports_actions);
        prop_assert!(quick == checked);
        prop_assert_eq!(reported.steps, followed.steps);

        let logic = bytecode::reachable(&machine.game().logic(0).unwrap().code, Dialect::PC);
        followed.offsets.retain(|&offset| {
            let instruction = logic.get(&offset.into()).map(|it| it.as_ref().unwrap());
            instruction.is_some_and(|it| matches!(it.operation, Operation::Action(..)))
        });
        prop_assert!(reported.offsets == followed.offsets);
    }
}
