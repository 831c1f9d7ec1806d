use daventry_debug::{Debugger, Edit, Replay, Stop};
use daventry_drive::Script;
use daventry_engine::{Input, Key};
use daventry_formats::Var;

use crate::{Debugged, MAIN, ROOM, Sources, run, say};

const HALL: &str = "logics/002.lgc";
const ENTRANCE: &str = "if (newRoom) { load.view(0); animate.obj(ego); set.view(ego, 0); \
                        position(ego, 20, 140); draw(ego); }";

fn sources(answers: &str) -> Sources {
    let main = "if (v0 == 0) { new.room(1); } call.v(v0); return();";
    let room =
        format!("{ENTRANCE}\nif (newRoom) {{ v10 = 1; accept.input(); }}\n{answers}\nreturn();");
    Sources::template()
        .with(MAIN, main)
        .with(ROOM, room)
        .with(HALL, format!("{ENTRANCE} return();"))
}

fn replay(sources: &Sources, script: &str) -> Replay {
    Replay::new(sources.program(), &Script::parse(script.as_bytes()).unwrap(), 1).unwrap()
}

fn press(debugger: &mut Debugger, key: Key, ticks: u32) {
    [Input::Press(key), Input::Release(key)].into_iter().for_each(|it| debugger.input(it));
    run(debugger, ticks);
}

#[test]
fn a_replay_stops_at_breakpoints_and_ends_where_its_script_does() {
    let sources = sources("if (said(\"shake\")) {\nv3 += 2; }");
    let mut debugger = sources.debug();
    debugger.set_breakpoint(sources.place(ROOM, "v3 += 2"), true);
    debugger.start_replay(replay(&sources, "wait 1s\nwalk 40 140\ntype shake\nexpect score 3"));
    assert_eq!(debugger.replay().unwrap().unmet().unwrap().line, 4);
    press(&mut debugger, Key::UP, 600);
    assert_eq!(debugger.stop(), Some(&Stop::Breakpoint));
    debugger.resume();
    run(&mut debugger, 10);
    assert!(debugger.replay().is_none());
    assert_eq!(
        (debugger.machine().var(Var::SCORE), debugger.machine().position(0)),
        (2, Some((40, 140)))
    );

    debugger.start_replay(replay(&sources, "wait 1s\nwalk 60 150"));
    debugger.skip_replay();
    assert_eq!(debugger.machine().position(0), Some((60, 150)));
}

#[test]
fn a_recording_is_written_as_walks_lines_and_what_came_of_them() {
    let answers = "if (said(\"get\", \"apple\")) { get(\"apple\"); v3 = 2; print(\"Got it.\"); }\n\
                   if (v2 == 4) { new.room(2); }";
    let mut debugger = sources(answers).debug();
    debugger.start_recording();
    run(&mut debugger, 30);
    press(&mut debugger, Key::RIGHT, 30);
    press(&mut debugger, Key::RIGHT, 30);
    say(&mut debugger, "take apple");
    press(&mut debugger, Key::ENTER, 30);
    press(&mut debugger, Key::LEFT, 200);
    debugger.edit(Edit::Var(Var::SCORE, 9)).unwrap();
    run(&mut debugger, 10);
    let expected = "# Apple\nseed 1\n\nuntil room 1\nuntil score 0\nwalk 30 140\ndo take apple\n\
                    expect message Got it.\nuntil has apple\nuntil score 2\nwalk 30 140\nkey left\n\nuntil room 2\n";
    assert_eq!(debugger.recording().unwrap().script("Apple"), expected);
}

#[test]
fn a_recording_whose_timing_matters_keeps_its_very_keys() {
    let sources = sources("if (said(\"shake\") && v11 == 5) { v3 = 1; }");
    let mut debugger = sources.debug();
    debugger.start_recording();
    run(&mut debugger, 310);
    say(&mut debugger, "shake");
    let script = debugger.take_recording().unwrap().script("Late");
    assert!(script.contains("wait 310t\n") && script.ends_with("expect score 1\n"), "{script}");
    assert_eq!(replay(&sources, &script).unmet(), None);
}

#[test]
fn going_to_a_room_first_passes_the_title() {
    let title = "if (newRoom) { prevent.input(); } if (have.key()) { get.string(s1, \"Name?\", 0, 0, 9); \
                 new.room(1); } return();";
    let sources =
        sources("").with("logics/003.lgc", title).replacing(MAIN, "new.room(1)", "new.room(3)");
    let mut debugger = sources.debug();
    assert!(!debugger.machine().takes_commands());
    debugger.edit(Edit::Room(2)).unwrap();
    run(&mut debugger, 12);
    assert_eq!((debugger.machine().var(Var::ROOM), debugger.machine().takes_commands()), (2, true));
}
