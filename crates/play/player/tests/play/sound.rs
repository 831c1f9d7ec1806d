use crate::support::Start;
use daventry_fixture::Sources;

#[test]
fn the_flag_is_set_when_the_longest_voice_ends() {
    let session =
        Sources::room("sound(1, f40);", "").start().play("wait 61t; expect flag 40 clear");
    assert_eq!(session.machine().sound().map(|cue| cue.tick), Some(59));
    assert!(session.play("wait 1t; expect flag 40").machine().sound().is_none());
}

#[test]
fn sound_goes_on_under_a_message() {
    Sources::room("sound(1, f40); print(\"Listen\");", "")
        .start()
        .play("until flag 40 within 2s; expect window");
}

#[test]
fn a_game_that_starts_at_15_means_loudest() {
    let attenuation = |setup: &str, later: &str| {
        let sources = Sources::room(
            &format!("{setup} sound(1, f40);"),
            &format!("v50++; if (v50 == 3) {{ {later} }}"),
        );
        sources.start().play("wait 20t").machine().sound().unwrap().attenuation
    };
    assert_eq!(attenuation("v23 = 15;", ""), 0);
    assert_eq!(attenuation("v23 = 15;", "v23 -= 4;"), 4);
    assert_eq!(attenuation("v23 = 15;", "v23 = 0;"), 0);
    assert_eq!(attenuation("v23 = 3;", ""), 3);
    assert_eq!(attenuation("", "v23 = 15;"), 15);
}
