use daventry_debug::{Debugger, Edit, Stop};
use daventry_engine::{Frame, Machine};
use daventry_formats::Var;

use crate::{Debugged, ROOM, Sources, run, say};

const PLACE: (i16, i16) = (120, 150);

fn under_way(sources: &Sources) -> Debugger {
    let mut debugger = sources.debug();
    debugger.edit(Edit::Position { object: 0, x: 120, y: 150 }).unwrap();
    debugger
}

fn frame(machine: &Machine) -> Frame {
    let mut frame = Frame::default();
    machine.render(&mut frame);
    frame
}

#[test]
fn a_picture_and_a_view_show_at_once_as_a_fresh_game_would_show_them() {
    let mut debugger = under_way(&Sources::template());
    let before = (frame(debugger.machine()), debugger.machine().screen_version());
    let edited = Sources::template()
        .with("pictures/001-orchard.pic", "colour red\nfill 0,0\n")
        .with("views/000-hero.view", "loop\n  cel\n    eee\n    111\n");
    debugger.reload(edited.program());
    assert!(frame(debugger.machine()) != before.0);
    assert_ne!(debugger.machine().screen_version(), before.1);
    assert!(frame(debugger.machine()) == frame(under_way(&edited).machine()));
    assert_eq!(debugger.machine().objects().next().unwrap().width, 3);
}

#[test]
fn a_new_answer_takes_effect_without_entering_the_room_again() {
    let counting = "v99++; display(23, 0, \"Hi\"); show.pic();";
    let sources = Sources::template().replacing(ROOM, "show.pic();", counting);
    let mut debugger = under_way(&sources);
    say(&mut debugger, "look");
    let answer = "if (said(\"eat\")) { print(\"New.\"); }\nif (newRoom)";
    debugger.reload(sources.replacing(ROOM, "if (newRoom)", answer).program());
    assert!(!debugger.machine().shows_message());
    assert_eq!(say(&mut debugger, "eat"), ["New."]);
    assert_eq!((debugger.machine().var(Var(99)), debugger.machine().position(0)), (1, Some(PLACE)));
}

#[test]
fn new_setting_up_enters_the_room_again_with_ego_where_it_stood() {
    let mut debugger = under_way(&Sources::template());
    let setup = "print(\"Hello.\"); currentScore++; draw(fallenApple); show.pic();";
    debugger.reload(Sources::template().replacing(ROOM, "show.pic();", setup).program());
    let machine = debugger.machine();
    assert_eq!([0, 1].map(|it| machine.position(it)), [Some(PLACE), Some((62, 126))]);
    assert_eq!([Var::ROOM, Var::PREVIOUS_ROOM, Var::SCORE].map(|it| machine.var(it)), [1, 0, 0]);
    assert!(machine.is_between_cycles());
}

#[test]
fn mending_a_fault_lets_the_game_go_on() {
    let sources =
        Sources::template().replacing(ROOM, "print(\"It shakes", "call(50); print(\"It shakes");
    let mut debugger = under_way(&sources);
    say(&mut debugger, "climb tree");
    assert!(matches!(debugger.stop(), Some(Stop::Fault(message)) if message.contains("logic 50")));
    assert_eq!(debugger.call_stack()[0].place, Some(sources.place(ROOM, "call(50)")));
    debugger.reload(sources.with("logics/050.lgc", "return();").program());
    run(&mut debugger, 12);
    assert_eq!(say(&mut debugger, "climb tree").len(), 1);
    assert_eq!(debugger.machine().position(0), Some(PLACE));
}

#[test]
fn items_keep_their_places_under_new_numbers() {
    let items = |text| Sources::template().with("items.txt", text);
    let mut debugger = items("0 \"?\"\n1 \"apple\"\n2 \"key\" room 4\n3 \"hat\"").debug();
    debugger.edit(Edit::Item { item: 1, room: 255 }).unwrap();
    debugger.edit(Edit::Item { item: 3, room: 9 }).unwrap();
    let text = "0 \"?\"\n1 \"pear\" room 2\n2 \"apple\"\n3 \"cap\"\n4 \"key\" room 5";
    debugger.reload(items(text).program());
    assert_eq!(debugger.machine().item_rooms(), [0, 2, 255, 9, 5]);
}
