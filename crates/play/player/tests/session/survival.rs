use std::path::Path;

use daventry_drive::survival::{can_live, is_safe};
use daventry_fixture::Sources;
use daventry_player::{Player, Record, Script};

use crate::support::Start;

const FROZEN: &str = "stop.motion(o0);";

/// Whether the player can live, and whether without acting at once.
fn judge(setup: &str, each_cycle: &str) -> [bool; 2] {
    let game = Sources::room(setup, each_cycle).start().play("wait 1s");
    [can_live, is_safe].map(|judge| judge(game.machine()))
}

#[test]
fn what_only_takes_control_away_for_a_while_is_no_death() {
    let scenes = [
        (
            "a long cut scene",
            FROZEN,
            r#"if (v11 == 9) { print("Behold"); } if (v12 == 3 && v11 == 50) { start.motion(o0); }"#,
        ),
        (
            "a title screen",
            "if (v0 == 1) { erase(o0); prevent.input(); }",
            "if (v0 == 1 && have.key()) { new.room(2); }",
        ),
        ("a close-up", "erase(o0);", r#"if (said("look", "tree")) { new.room(2); }"#),
        ("a question", FROZEN, r#"if (v11 == 5) { get.num("How many?", v40); }"#),
        (
            "a cursor",
            "program.control(); prevent.input(); set.key(49, 0, c1);",
            "if (controller(c1)) { v3++; }",
        ),
    ];
    for (name, setup, each_cycle) in scenes {
        assert_eq!(judge(setup, each_cycle), [true; 2], "{name}");
    }
}

#[test]
fn what_leads_only_to_restarting_restoring_and_quitting_is() {
    let deaths = [
        r#"if (said("look")) { print("You are dead."); }"#,
        r#"if (said("look")) { restart.game(); } if (said("tree")) { restore.game(); }"#,
        "if (v19 == 114) { set(f16); restart.game(); } if (v19 == 113) { quit(1); }",
        "if (v11 == 3 && v0 == 1) { new.room(2); }",
        "if (v11 == 3) { quit(1); }",
    ];
    for each_cycle in deaths {
        assert_eq!(judge(FROZEN, each_cycle), [false; 2], "{each_cycle}");
    }
}

#[test]
fn a_threat_is_doom_only_if_nothing_escapes_it() {
    assert_eq!(judge("", "if (v11 == 4) { stop.motion(o0); }"), [false; 2]);
    let falling_rock = "if (v11 == 4 && posn(o0, 70, 0, 159, 167)) { stop.motion(o0); }";
    assert_eq!(judge("", falling_rock), [true, false]);
    let troll = r#"if (said("look", "tree")) { v3 = 1; } if (v11 == 4 && v3 == 0) { quit(1); }"#;
    assert_eq!(judge("", troll), [true, false]);
}

/// A walkthrough wins, so each of its moments is alive until the ending begins.
#[test]
#[ignore = "needs DAVENTRY_CORPUS"]
#[allow(clippy::disallowed_methods, reason = "the games are files")]
fn nearly_every_moment_on_the_way_to_winning_a_real_game_is_alive() {
    let games = Path::new(&std::env::var("DAVENTRY_CORPUS").unwrap()).join("games");
    let walkthroughs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../walkthroughs");
    let (mut judged, mut doomed) = (0, Vec::new());
    for path in std::fs::read_dir(walkthroughs).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "play") {
            continue;
        }
        let zip = games.join(path.file_name().unwrap()).with_extension("zip");
        let script = Script::parse(&std::fs::read(&path).unwrap()).unwrap();
        let game = daventry_host::open(&zip, None).unwrap();
        let mut player = Player::for_script(game, &script).with_history();
        script.play(&mut player, &mut Record::default()).unwrap_or_default();
        let end = player.seek(u32::MAX);
        for percent in (0..75).step_by(3) {
            player.seek(end / 100 * percent);
            judged += 1;
            if !can_live(player.machine()) {
                doomed.push(format!("{:?} at {percent}%", zip.file_name().unwrap()));
            }
        }
    }
    println!("{} of {judged} moments were taken for doomed: {doomed:?}", doomed.len());
    assert!(judged > 0 && 50 * doomed.len() < judged);
}
