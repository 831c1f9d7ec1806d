//! Broken logics: what stops a game, and what is forgiven.

use daventry_engine::Outcome;
use daventry_fixture::Sources;
use daventry_formats::Kind;

use crate::support::{Session, Start};

fn fault_of(mut session: Session) -> String {
    session.attempt("wait 1s").unwrap();
    session.fault().expect("it should have stopped").into()
}

#[test]
fn endless_recursion_names_the_logic_and_offset() {
    let sources = Sources::new("call(1);").with("logics/001.lgc", "v40++; call(1); return();");
    assert_eq!(
        fault_of(sources.start()),
        "logic 1, offset 2: calls to logic 1 nest more than 256 deep"
    );
}

#[test]
fn bad_bytecode_names_the_logic_and_offset() {
    let fault = |code: &[u8]| fault_of(Sources::new("call(2);").with_bytecode(code).start());
    assert_eq!(fault(&[1, 40, 0xC8]), "logic 2: unknown action 0xC8 at offset 2");
    assert_eq!(fault(&[0xFE, 0x00, 0x70]), "logic 2: a jump out of the logic at offset 1");
}

#[test]
fn bad_bytecode_that_is_never_reached_does_no_harm() {
    let skip_unless_f40 = [0xFF, 7, 40, 0xFF, 1, 0, 0xC8, 1, 41, 0];
    Sources::new("call(2);")
        .with_bytecode(&skip_unless_f40)
        .start()
        .play("wait 3t; expect var 41 3");
}

#[test]
fn an_absent_room_is_the_resource_behind_the_fault() {
    let mut session = Sources::new("new.room(40);").start();
    session.attempt("wait 1t").unwrap();
    let Outcome::Fault(fault) = session.machine().outcome() else {
        panic!("it should have stopped")
    };
    assert_eq!(fault.resource, Some(Kind::Logic.id(40)));
}

#[test]
fn endless_loops_let_time_pass() {
    for logic in
        ["top: goto(top);", "top: v40++; goto(top);", "new.room(1);", "set(f16); restart.game();"]
    {
        let session = Sources::new(logic).start().play("wait 20t");
        assert_eq!(session.machine().cycles(), 1, "{logic}");
    }
    Sources::new("top: if (v11 < 2) { goto(top); } quit(1);")
        .start()
        .play("wait 119t; expect not quit; wait 1t; expect quit");
}

#[test]
fn plain_mistakes_are_warnings_unless_strict() {
    for (mistake, warning) in [
        ("discard.view(1); set.view(o0, 1);", "view 1 is used without being loaded"),
        ("set.cel(o0, 9);", "object 0 is given cel 9, which view 1 lacks"),
        ("v40 = 77; print.v(v40);", "there is no message 77"),
        ("div.v(v3, v40);", "v3 is divided by zero"),
        ("v40 = 9; get.v(v40);", "there is no item 9"),
        ("set.string(s150, \"far\");", "s150 is past the last string"),
        ("load.sound(7);", "the game has no sound 7"),
        (
            "object.on.water(o0); reposition.to(o0, 5, 99);",
            "there is no place where object 0 may stand",
        ),
    ] {
        let sources = Sources::room(mistake, "v41 = 1;");
        let forgiven = sources.clone().start().play("wait 5t; expect var 41 1");
        assert!(forgiven.record.warnings[0].ends_with(warning), "{:?}", forgiven.record.warnings);
        let strict = sources.start();
        assert!(
            fault_of(Session { player: strict.player.with_strictness(true), ..strict })
                .ends_with(warning)
        );
    }
}

#[test]
fn a_wrong_game_id_stops_nothing() {
    let session = Sources::room("set.game.id(\"WRONG\");", "v41 = 1;")
        .start()
        .play("wait 5t; expect var 41 1");
    assert_eq!(session.record.warnings, [] as [&str; 0]);
}

#[test]
fn a_message_that_inserts_itself_ends() {
    let session = Sources::room("set.string(s1, \"x%s1%s1\"); print(\"%s1\");", "")
        .start()
        .play("wait 5t; expect window");
    assert!(session.record.last_texts(1)[0].starts_with("xxxx"));
}
