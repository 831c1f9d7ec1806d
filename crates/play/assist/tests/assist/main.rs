//! The assists, on a small game that has a password, a name and the usual debug commands.

mod guide;
mod typing;
mod walking;

use std::sync::Arc;

use daventry_engine::{Machine, PreparedGame};
use daventry_fixture::Sources;

const WORDS: &str = "0: the, at\n1: anyword\n9999: rol\nlook, examine, l\nget, acquire, pick up\n\
    say\ntalk\nopen\nrub\ncurse\nwith\nsave\ndoor, hatch\nlamp, beacon, lantern\nmagic wand\nstone\n\
    man, bartholomew\nswordfish\ntp\nshow\nvar\nmem\nwizard mode\ngimme\nlift\npainting\nring";

const MAIN: &str = r#"
    if (v0 == 0) { v24 = 39; accept.input(); get("ring"); new.room(1); }
    if (controller(c1) || said("save")) { save.game(); }
    if (controller(c2) || said("wizard mode")) { set(f32); }
    call.v(v0);
    if (f32) { call(99); }
    if (f2 && !f4) { call(90); }
    if (f2 && !f4) { random(1, 3, v200); if (v200 == 1) { print("Eh?"); } }"#;

const ROOM: &str = r#"
    if (f5) {
      load.pic(v0); draw.pic(v0); show.pic(); set.horizon(60);
      load.view(0); animate.obj(o0); set.view(o0, 0); position(o0, 20, 100); draw(o0);
    }
    if (v2 > 0) { v100 = v2; }
    if (said("look", "lamp")) { print("A lantern, by the door."); }
    if (said("look", "painting")) { print("It is a painting of Bartholomew."); }
    if (said("look", "man") || said("talk", "man")) { random(1, 2, v201); if (v201 == 1) { print("Hm."); } }
    if (said("open", "door", "with", "magic wand")) { if (f40) { print("It is open."); } set(f40); }
    if (said("get", "stone")) { if (posn(o0, 0, 150, 9, 160)) { v3 += 1; } else { print("Too far."); } }
    if (said("get", "lamp", "rol")) { get("lamp"); }
    if (said("say", "swordfish")) { v3 += 5; }
    if (said("lift")) { get.num("Floor?", v202); v202 += 1; new.room.v(v202); }
    if (said("gimme")) { v255 = 0; again: get.v(v255); v255++; if (v255 < 3) { goto(again); } }"#;

const SHARED: &str = r#"
    if (said("rub", "ring")) { print("It shines."); }
    if (said("rub", "stone")) { print("You have none."); }
    if (said("curse")) { new.room(2); }"#;

const DEBUG: &str = r#"
    if (said("tp")) { get.num("Room:", v255); new.room.v(v255); }
    if (said("show", "var")) { get.num("Var:", v255); v254 = *v255; }
    if (said("show", "mem") || controller(c3)) { show.mem(); }
    if (said("show", "tp") || said("look", "lamp")) { toggle(f35); }"#;

/// A wall from (80, 0) to (80, 167): the right half of the room cannot be reached.
const PICTURE: [u8; 8] = [0xF2, 0, 0xF6, 80, 0, 80, 167, 0xFF];

/// Ego is 7 pixels wide, and stands at (20, 100).
fn machine() -> Machine {
    let game = Sources::bare()
        .with("words.txt", WORDS)
        .with("items.txt", "0 \"?\"\n1 \"lamp\"\n2 \"ring\"")
        .with_logics([(0, MAIN), (1, ROOM), (2, ""), (90, SHARED), (99, DEBUG)])
        .with("pictures/001.bin", PICTURE)
        .with("views/000.view", "loop\n  cel\n    eeeeeee\n")
        .game();
    let mut machine = Machine::new(Arc::new(PreparedGame::new(game)), 1);
    (0..5).for_each(|_| machine.tick(&mut ()));
    machine
}

/// Leaves any answer on the screen.
fn say(machine: &mut Machine, line: &str) {
    machine.suppose_line(line.as_bytes());
    machine.tick(&mut ());
}
