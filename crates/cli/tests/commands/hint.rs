use crate::Scratch;

#[test]
fn hints_alone_win_a_new_project() {
    let scratch = Scratch::new();
    let mut from = "";
    for _ in 0..8 {
        let advice = scratch.attempt(&format!("hint game --cycles 40000 --json{from}")).json();
        let Some(script) = advice["hints"][0]["script"].as_str() else { break };
        assert_eq!(advice["state"], "playing");
        assert_ne!(advice["winnable"], false);
        scratch.write("hint.play", script);
        scratch.run(&format!("run game --script hint.play --save now.save --force{from}"), 0);
        from = " --restore now.save";
    }
    let end = scratch.attempt("run game --restore now.save --json").json();
    assert!(end["score"] != 0 && end["score"] == end["max_score"], "{end}");
}

#[test]
fn the_same_arguments_give_the_same_answer() {
    let scratch = Scratch::new();
    let said = scratch.run("hint game --cycles 40000", 0);
    assert!(said.contains("Nudge:") && said.contains("Answer:"), "{said}");
    assert_eq!(scratch.run("hint game --cycles 40000", 0), said);
}

#[test]
fn a_script_that_fails_gives_no_hint_for_another_moment() {
    let scratch = Scratch::new();
    scratch.write("wrong.play", "expect room 77\n");
    let ended = scratch.attempt("hint game --script wrong.play");
    ended.complains(1, "wrong.play: line 1");
    assert_eq!(ended.stdout, "");
}
