use daventry_debug::{Debugger, Edit, SourceLine, Step, Stop, Watch};
use daventry_engine::{Input, Key, Machine};
use daventry_formats::commands::Operand;
use daventry_formats::{Flag, Var};

use crate::{Debugged, MAIN, ROOM, Sources, run, say};

const APPLE_FELL: Flag = Flag(30);

fn here(debugger: &Debugger) -> SourceLine {
    debugger.call_stack().remove(0).place.unwrap()
}

fn step(debugger: &mut Debugger, step: Step) -> SourceLine {
    debugger.step(step);
    run(debugger, 12);
    here(debugger)
}

fn by_the_tree(sources: &Sources) -> Debugger {
    let mut debugger = sources.debug();
    debugger.edit(Edit::Position { object: 0, x: 55, y: 130 }).unwrap();
    debugger
}

#[test]
fn a_breakpoint_stops_before_its_line_with_the_call_stack() {
    let sources = Sources::template();
    let mut debugger = by_the_tree(&sources);
    let scoring = sources.place(ROOM, "currentScore += 2");
    debugger.set_breakpoint(scoring.clone(), true);
    assert!(say(&mut debugger, "shake tree").is_empty());
    assert_eq!(debugger.stop(), Some(&Stop::Breakpoint));
    let stack: Vec<_> = debugger.call_stack().into_iter().map(|call| call.place.unwrap()).collect();
    assert_eq!(stack, [scoring, sources.place(MAIN, "call.v")]);
    assert!(debugger.machine().flag(APPLE_FELL));
    assert_eq!(debugger.machine().var(Var::SCORE), 0);

    debugger.resume();
    assert_eq!(run(&mut debugger, 12), ["An apple thumps onto the grass."]);
    assert_eq!((debugger.stop(), debugger.machine().var(Var::SCORE)), (None, 2));
    assert_eq!(here(&debugger), sources.place(ROOM, "thumps"));
}

#[test]
fn steps_go_into_over_and_out_and_back() {
    let sources = Sources::template();
    let mut debugger = sources.debug();
    let call = sources.place(MAIN, "call.v");
    debugger.set_breakpoint(sources.place(MAIN, "// A room's logic"), true);
    run(&mut debugger, 12);
    assert_eq!(here(&debugger), call);
    assert_eq!(step(&mut debugger, Step::Into), sources.place(ROOM, "if (newRoom)"));
    assert_eq!(step(&mut debugger, Step::Over), sources.place(ROOM, "said(\"look\")"));
    assert_eq!(step(&mut debugger, Step::Out), sources.place(MAIN, "if (newRoom)"));

    assert!(debugger.step_back(Step::Into));
    assert_eq!(here(&debugger), sources.place(ROOM, "return()"));
    assert!(debugger.step_back(Step::Out));
    assert_eq!(here(&debugger), call);
    assert_eq!(step(&mut debugger, Step::Over), sources.place(MAIN, "if (newRoom)"));
    assert!(debugger.step_back(Step::Over));
    assert_eq!(here(&debugger), call);
}

#[test]
fn stepping_back_meets_every_state_again_across_cycles() {
    let mut debugger = Debugger::new(Sources::template().program(), 1);
    debugger.pause();
    let mut trail = Vec::new();
    for _ in 0..200 {
        trail.push((step(&mut debugger, Step::Into), debugger.machine().save()));
    }
    assert!(debugger.machine().cycles() > 2);
    for earlier in trail.iter().rev().skip(1) {
        assert!(debugger.step_back(Step::Into));
        assert!((here(&debugger), debugger.machine().save()) == *earlier, "{}", earlier.0);
    }
    assert!(!debugger.step_back(Step::Into));
    for later in &trail[1..] {
        assert!((step(&mut debugger, Step::Into), debugger.machine().save()) == *later);
    }
}

#[test]
fn stopping_does_not_disturb_the_game() {
    let sources =
        Sources::template().replacing(ROOM, "return();", "random(0, 255, v99);\nreturn();");
    let mut debugger = Debugger::new(sources.program(), 7);
    let mut machine = Machine::new(debugger.program().prepared().clone(), 7);
    debugger.set_breakpoint(sources.place(ROOM, "random"), true);
    let mut stops = 0;
    for tick in 0..200 {
        if tick == 20 {
            machine.input(Input::Press(Key::LEFT));
            debugger.input(Input::Press(Key::LEFT));
        }
        machine.tick(&mut ());
        debugger.tick(&mut ());
        if debugger.stop().is_some() {
            stops += 1;
            debugger.resume();
            debugger.tick(&mut ());
        }
    }
    assert_eq!(stops, machine.cycles());
    assert!(debugger.machine().save() == machine.save());
}

#[test]
fn a_watch_names_the_line_that_made_the_change_even_afterwards() {
    let sources = Sources::template();
    let mut debugger = by_the_tree(&sources);
    assert_eq!(say(&mut debugger, "shake tree").len(), 1);
    say(&mut debugger, "");
    let watch = Watch::Flag(APPLE_FELL);
    debugger.set_watch(watch, true);
    assert!(debugger.run_back());
    let by = Some(sources.place(ROOM, "set(appleFell)"));
    let changed = Stop::Changed { watch, from: 0, to: 1, by };
    assert_eq!(debugger.stop(), Some(&changed));
    assert!(!debugger.run_back());

    // The typed line is retraced, so the change comes again.
    (0..40).for_each(|_| assert!(debugger.step_back(Step::Into)));
    assert!(!debugger.machine().flag(APPLE_FELL));
    debugger.resume();
    run(&mut debugger, 30);
    assert_eq!(debugger.stop(), Some(&changed));
}

#[test]
fn a_watch_sees_a_change_that_is_undone_and_one_by_the_interpreter() {
    let sources = Sources::template().replacing(ROOM, "return();", "v99 = 5;\nv99 = 0;\nreturn();");
    let mut debugger = sources.debug();
    debugger.set_watch(Watch::Var(Var(99)), true);
    run(&mut debugger, 12);
    let place = sources.place(ROOM, "v99 = 5");
    assert_eq!(debugger.stop().unwrap().to_string(), format!("v99 went from 0 to 5 at {place}"));

    debugger.set_watch(Watch::Var(Var(99)), false);
    debugger.set_watch(Watch::Var(Var::SECONDS), true);
    for second in 1..=2 {
        debugger.resume();
        run(&mut debugger, 70);
        let expected = format!("v11 went from {} to {second} by the interpreter", second - 1);
        assert_eq!(debugger.stop().unwrap().to_string(), expected);
    }
}

#[test]
fn an_edit_changes_what_happens_next_and_can_be_stepped_back_over() {
    let sources = Sources::template();
    let mut debugger = by_the_tree(&sources);
    let test = sources.place(ROOM, "else if (appleFell)");
    debugger.set_breakpoint(test.clone(), true);
    say(&mut debugger, "shake tree");
    debugger.edit(Edit::Flag(APPLE_FELL, true)).unwrap();
    debugger.edit(Edit::Var(Var(99), 1)).unwrap();
    assert_eq!(here(&debugger), test);
    assert!(debugger.step_back(Step::Over));
    assert_eq!(step(&mut debugger, Step::Over), test);
    assert_eq!(debugger.machine().var(Var(99)), 1);
    assert_eq!(step(&mut debugger, Step::Over), sources.place(ROOM, "Only leaves"));

    assert!(debugger.step_back(Step::Over) && debugger.machine().flag(APPLE_FELL));
    assert_eq!(here(&debugger), test);
    assert!(debugger.step_back(Step::Over) && !debugger.machine().flag(APPLE_FELL));
    assert_eq!(step(&mut debugger, Step::Over), test);
    debugger.resume();
    assert_eq!(run(&mut debugger, 12), ["Only leaves come down."]);
}

#[test]
fn items_objects_and_rooms_are_edited_or_the_cause_is_named() {
    let mut debugger =
        Sources::template().with("logics/002.lgc", "print(\"Two.\"); return();").debug();
    debugger.edit(Edit::Item { item: 1, room: 255 }).unwrap();
    debugger.edit(Edit::View { object: 0, view: 1, loop_number: 0, cel: 0 }).unwrap();
    assert!(debugger.machine().carries(1));
    assert_eq!(debugger.machine().objects().next().unwrap().view, 1);

    let before = debugger.machine().save();
    for (edit, cause) in [
        (Edit::Item { item: 9, room: 1 }, "no item 9"),
        (Edit::Position { object: 5, x: 1, y: 1 }, "object 5 is not on the screen"),
        (Edit::Position { object: 0, x: 160, y: 1 }, "outside the picture"),
        (Edit::View { object: 0, view: 9, loop_number: 0, cel: 0 }, "view 9"),
        (Edit::View { object: 0, view: 1, loop_number: 0, cel: 9 }, "no cel 9"),
        (Edit::Room(77), "logic 77"),
    ] {
        let error = debugger.edit(edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(debugger.machine().save() == before);

    say(&mut debugger, "look");
    debugger.pause();
    debugger.edit(Edit::Room(2)).unwrap();
    assert_eq!(run(&mut debugger, 3), ["Two."]);
}

#[test]
fn a_rooms_own_names_hold_only_there() {
    let other = "#define goatFed f200\nif (goatFed) { }\nreturn();";
    let mut debugger = Sources::template().with("logics/002.lgc", other).debug();
    let names = |debugger: &Debugger| {
        let asked =
            [(Operand::Flag, 30), (Operand::Flag, 200), (Operand::Var, 11), (Operand::Item, 1)];
        asked.map(|(operand, number)| debugger.name(operand, number).unwrap_or("-").to_owned())
    };
    assert_eq!(names(&debugger), ["appleFell", "-", "elapsedSeconds", "apple"]);
    debugger.edit(Edit::Room(2)).unwrap();
    assert_eq!(names(&debugger), ["appleFell", "goatFed", "elapsedSeconds", "apple"]);
}

#[test]
fn breakpoints_follow_their_lines_and_work_in_included_files() {
    let sources = Sources::template();
    let mut debugger = sources.debug();
    debugger.set_breakpoint(sources.place(ROOM, "It shakes so much"), true);
    let sources = sources
        .replacing(ROOM, "if (newRoom)", "// One.\n// Two.\nif (newRoom)")
        .replacing(ROOM, "return();", "#include \"end.lgh\"")
        .with("logics/end.lgh", "\nreturn();");
    debugger.reload(sources.program());
    say(&mut debugger, "climb tree");
    assert_eq!(here(&debugger), sources.place(ROOM, "It shakes so much"));

    debugger.set_breakpoint(SourceLine { path: "logics/end.lgh".into(), line: 1 }, true);
    debugger.resume();
    say(&mut debugger, "");
    assert_eq!(here(&debugger), sources.place("logics/end.lgh", "return"));
}

#[test]
fn the_games_own_saves_last_through_a_restart() {
    let mut debugger = Sources::template().debug();
    debugger.edit(Edit::Var(Var(99), 42)).unwrap();
    for line in ["save", "", "mine", ""] {
        say(&mut debugger, line);
    }
    debugger.restart();
    run(&mut debugger, 12);
    assert_eq!(debugger.machine().var(Var(99)), 0);
    for line in ["restore", "", ""] {
        say(&mut debugger, line);
    }
    assert_eq!(debugger.machine().var(Var(99)), 42);
}

#[test]
fn sierras_sources_give_their_lines_and_names() {
    let main = "%include \"sysdefs\"\n\nset( door.open)\n++cycles\n";
    let sources = Sources(Default::default())
        .with("SRC/SYSDEFS", "%action set(FLAG) 12\n%flag door.open 40\n%var cycles 50")
        .with("SRC/RM0.CG", main)
        .with("WORDS.TXT", "")
        .with("OBJECT.TXT", "");
    let mut debugger = sources.debug();
    let place = sources.place("SRC/RM0.CG", "++cycles");
    debugger.set_breakpoint(place.clone(), true);
    run(&mut debugger, 12);
    assert_eq!(here(&debugger), place);
    assert_eq!(debugger.name(Operand::Flag, 40), Some("door.open"));
    assert_eq!(debugger.name(Operand::Var, 50), Some("cycles"));
}
