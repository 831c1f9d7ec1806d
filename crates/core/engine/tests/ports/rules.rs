//! What other machines' interpreters do differently.

use daventry_engine::{Frame, Input, Key, Machine, Outcome};
use daventry_formats::bytecode::IF;
use daventry_formats::commands::Action::*;
use daventry_formats::commands::Test;
use daventry_formats::{Flag, Var};

use crate::making::*;

const CYCLES: Var = Var(100);
const DONE: Flag = Flag(200);

fn sounding(data: &[u8], then: &[u8]) -> Draft {
    let play = code(&[(LoadSound, &[1]), (Sound, &[1, DONE.0])]);
    Draft::new(&once(&[&play, then].concat())).sounds(data)
}

fn ticks_until_done(mut machine: Machine) -> Option<u32> {
    (0..1000).find(|_| {
        machine = after(1, machine.clone());
        machine.flag(DONE)
    })
}

#[test]
fn each_machine_says_what_it_is() {
    let described = ["2.936", "coco3", "apple2", "atari-st-v2", "amiga-2.202", "mac-v2", "iigs-v2"]
        .map(|profile| Draft::new(&[]).start(profile))
        .map(|it| (it.var(Var::COMPUTER), it.var(Var::VOICES), it.flag(Flag::HAS_NOISE)));
    assert_eq!(described[..3], [(0, 1, false), (9, 1, false), (3, 1, false)]);
    assert_eq!(described[3..], [4, 5, 6, 7].map(|computer| (computer, 3, true)));
}

#[test]
fn the_iigs_waits_one_step_longer() {
    let draft = Draft::new(&code(&[(AssignN, &[Var::CYCLE_DELAY.0, 2])]));
    let cycles = |profile| after(181, draft.start(profile)).var(CYCLES);
    assert_eq!((cycles("2.936"), cycles("iigs-v2")), (31, 20));
}

fn waiting(mut machine: Machine) -> Machine {
    machine.input(Input::WaitForSounds(true));
    machine
}

#[test]
fn the_coco_stands_still_for_its_sounds_only_when_asked() {
    assert_eq!(after(30, sounding(COCO_SOUND, &[]).start("coco3")).var(CYCLES), 30);
    assert_eq!(after(30, waiting(sounding(PC_SOUND, &[]).start("2.440"))).var(CYCLES), 30);
    let mut machine = after(30, waiting(sounding(COCO_SOUND, &[]).start("coco3")));
    assert_eq!((machine.var(CYCLES), machine.flag(DONE)), (0, false));
    assert!(!machine.chord().unwrap().is_silent());
    let restored = Machine::restore(machine.prepared().clone(), &machine.save()).unwrap();
    assert_eq!([1, 2].map(|ticks| after(ticks, restored.clone()).var(CYCLES)), [0, 1]);
    machine.input(Input::Press(Key::ENTER));
    let machine = after(1, machine);
    assert_eq!((machine.var(CYCLES), machine.flag(DONE), machine.chord()), (1, true, None));
}

#[test]
fn the_letter_that_cuts_a_sound_short_is_typed() {
    let draft = sounding(COCO_SOUND, &[AcceptInput.opcode()]);
    let mut machine = after(5, waiting(draft.start("coco3")));
    machine.input(Input::Press(Key::character(b'l')));
    let machine = after(2, machine);
    assert_eq!((machine.typed(), machine.flag(DONE)), (&b"l"[..], true));
}

#[test]
fn the_pcs_keys_stand_for_the_cocos() {
    let count =
        |controller| [IF, Test::Controller.opcode(), controller, IF, 2, 0, Increment.opcode(), 50];
    let keys = code(&[(SetKey, &[b'5', 0, 1]), (SetKey, &[b'0', 0, 1]), (SetKey, &[250, 0, 1])]);
    let draft = Draft::new(&[&once(&keys), &count(1)[..]].concat());
    let reaches = |profile, name| {
        let mut machine = after(1, draft.start(profile));
        machine.input(Input::Press(Key::from_name(name).unwrap()));
        after(1, machine).var(Var(50)) == 1
    };
    let names = ["5", "f5", "f10", "alt+z", "f6", "alt+x"];
    assert_eq!(names.map(|name| reaches("coco3", name)), [true, true, true, true, false, false]);
    assert_eq!(names.map(|name| reaches("2.936", name)), [true, false, false, false, false, false]);
}

#[test]
fn the_coco_has_version_3s_actions_but_ignores_some() {
    let main =
        code(&[(ShakeScreen, &[9]), (DiscardSound, &[1]), (HoldKey, &[]), (AllowMenu, &[1])]);
    let mut machine = after(5, Draft::new(&main).start("coco3"));
    [Input::Press(Key::LEFT), Input::Release(Key::LEFT)]
        .into_iter()
        .for_each(|it| machine.input(it));
    let machine = after(1, machine);
    assert_eq!([CYCLES, Var::EGO_DIRECTION, Var::MONITOR].map(|it| machine.var(it)), [6, 7, 1]);
}

#[test]
fn the_coco_has_61_notes_and_rests_on_any_number() {
    let sound = [60, 0x3F, 0, 30, 99, 0, 0, 10, 0xFF, 0, 0x30];
    let game = load(Draft::new(&[]).sounds(&sound).files());
    assert_eq!((game.profile.platform.name(), game.content_problems()), ("coco3", vec![]));
    assert_eq!(game.tune(1).unwrap().voices[0][0].hertz().round(), 4186.0);
}

#[test]
fn a_second_submit_menu_goes_back_to_the_first_item() {
    let item = (SetMenuItem, &[1, 1][..]);
    let menus = code(&[(SetMenu, &[1]), item, item, (SetMenu, &[1]), item, (Set, &[14])]);
    let each_cycle = code(&[(SubmitMenu, &[]), (MenuInput, &[])]);
    let opened = after(2, Draft::new(&[once(&menus), each_cycle].concat()).start("2.936"));
    let mut machine = opened.clone();
    let frame = |machine: &Machine| {
        let mut frame = Frame::default();
        machine.render(&mut frame);
        frame
    };
    [Key::DOWN, Key::RIGHT].into_iter().for_each(|key| machine.input(Input::Press(key)));
    machine = after(1, machine);
    assert!(frame(&machine) != frame(&opened));
    machine.input(Input::Press(Key::ESCAPE));
    assert!(frame(&after(3, machine)) == frame(&opened));
}

#[test]
fn the_iigs_fades_and_discards_sounds() {
    let long = [2, 0, 0, 0x90, 69, 64, 200, 0xFC];
    let length = |then: &[u8]| ticks_until_done(sounding(&long, then).start("iigs-v2")).unwrap();
    let (fade, fade_by_var) = ([0xAF, 2], [AssignN.opcode(), 50, 5, 0xB0, 50]);
    assert_eq!([length(&[]), length(&fade), length(&fade_by_var)], [203, 35, 83]);
    let heard = |then: &[u8], ticks| after(ticks, sounding(&long, then).start("iigs-v2")).chord();
    assert_eq!(heard(&fade_by_var, 10), heard(&[], 10));
    assert_ne!(heard(&fade_by_var, 70), heard(&[], 70));

    let mut machine = sounding(&long, &[0xAE, 1, Sound.opcode(), 1, 0]).start("iigs-v2");
    (0..3).for_each(|_| machine.tick(&mut ()));
    assert!(matches!(machine.outcome(), Outcome::Fault(it) if it.message.contains("being loaded")));
}

#[test]
fn a_sample_that_repeats_never_sets_its_flag() {
    let mut sample = vec![1, 0, 60, 0, 127, 0, 0x2C, 0, 0, 1];
    sample.resize(54, 0);
    sample.extend([0x90; 256]);
    assert_eq!(ticks_until_done(sounding(&sample, &[]).start("iigs-v2")), None);
    sample[45] = 2;
    assert_eq!(ticks_until_done(sounding(&sample, &[]).start("iigs-v2")), Some(4));
}

#[test]
fn extra_opcodes_take_their_operands() {
    let count = Increment.opcode();
    let clicks = [0xB6, 0xFF, 0xFF, IF, 0x13, IF, 2, 0, count, 100];
    for (profile, main) in
        [("amiga-2.333", &clicks[..]), ("atari-st-v3", &clicks), ("iigs-v3", &[0xB0, 0, 0xB2, 0])]
    {
        let machine = after(9, Draft::new(main).start(profile));
        assert!(machine.cycles() > 0 && u64::from(machine.var(CYCLES)) == machine.cycles());
    }
    let mut on_a_pc = Draft::new(&clicks).start("3.002.149");
    on_a_pc.tick(&mut ());
    assert!(matches!(on_a_pc.outcome(), Outcome::Fault(it) if it.message.contains("0xB6")));
}

#[test]
fn wanderers_turn_sooner_on_the_amiga() {
    let setup = code(&[
        (LoadView, &[1]),
        (AnimateObj, &[1]),
        (SetView, &[1, 1]),
        (Position, &[1, 80, 100]),
        (AssignN, &[50, 1]),
        (StepTime, &[1, 50]),
        (StepSize, &[1, 50]),
        (Draw, &[1]),
        (Wander, &[1]),
    ]);
    // The object is put back in each cycle, so that no edge turns it.
    let each_cycle = code(&[(GetDir, &[1, 51]), (Position, &[1, 80, 100])]);
    let longest_walk = |profile| {
        let mut machine = Draft::new(&[once(&setup), each_cycle.clone()].concat()).start(profile);
        let directions = Vec::from_iter((0..600).map(|_| {
            machine.tick(&mut ());
            machine.var(Var(51))
        }));
        directions.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap()
    };
    assert!(longest_walk("2.936") >= 255 && longest_walk("amiga-2.202") < 150);
}
