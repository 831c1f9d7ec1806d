use daventry_analysis::Words;
use daventry_assist::Completer;

use crate::{machine, say};

#[test]
fn completion_keeps_secrets_until_they_are_met() {
    let machine = machine();
    let mut completer = Completer::new(machine.game());
    assert_eq!(completer.complete(&machine, "Look at pa", false), ["Look at painting"]);
    for (line, whole) in [("say sw", "say swordfish"), ("talk bar", "talk bartholomew")] {
        assert!(completer.complete(&machine, line, false).is_empty());
        assert_eq!(completer.complete(&machine, line, true), [whole]);
        completer.notice(&format!("He mutters: \"{}!\"", whole.to_uppercase()));
        assert_eq!(completer.complete(&machine, line, false), [whole]);
    }
}

#[test]
fn debug_words_stay_hidden_even_when_met() {
    let machine = machine();
    let mut completer = Completer::new(machine.game());
    completer.notice("gimme");
    assert!(completer.complete(&machine, "gi", false).is_empty());
    assert_eq!(completer.correct(&machine, "gimmy", false), None);
    assert_eq!(completer.complete(&machine, "gi", true), ["gimme"]);
}

#[test]
fn an_entry_of_two_words_is_completed_from_its_first() {
    let machine = machine();
    let completer = Completer::new(machine.game());
    for line in ["get magic w", "get magic ", "get mag"] {
        assert_eq!(completer.complete(&machine, line, true), ["get magic wand"]);
        assert_eq!(completer.unknown(&machine, line), []);
    }
    assert!(completer.complete(&machine, "get any", true).is_empty());
}

#[test]
fn every_unknown_word_is_marked_by_its_characters() {
    let machine = machine();
    let completer = Completer::new(machine.game());
    let unknown = |line: &str| completer.unknown(&machine, line);
    assert_eq!(unknown("café, a do'or zork la"), [0..4, 14..18]);
    assert_eq!(unknown("PICK UP la magic "), std::slice::from_ref(&(8..10)));
    assert_eq!(unknown(&"door ".repeat(12)), []);
    assert_eq!(unknown(&("door ".repeat(12) + "zork la ")), [60..64, 65..67]);
    assert_eq!(unknown(" -' "), []);
}

#[test]
fn slips_are_mended_only_if_all_can_be() {
    let machine = machine();
    let completer = Completer::new(machine.game());
    let correct = |line| completer.correct(&machine, line, false);
    assert_eq!(correct("lok at teh Dor!").as_deref(), Some("look at the door!"));
    assert_eq!(correct("opendoor").as_deref(), Some("open door"));
    assert_eq!(correct("opn do").as_deref(), Some("open door"));
    for line in ["look door", "lok zork", "look poor", "say swordfsh", "éé€ ж"] {
        assert_eq!(correct(line), None, "{line}");
    }
}

#[test]
fn the_picker_offers_verbs_and_then_what_is_at_hand() {
    let machine = machine();
    let completer = Completer::new(machine.game());
    let verbs = completer.next_words(&machine, "", false);
    assert_eq!(verbs, ["look", "get", "rub", "say", "talk", "open", "lift"]);
    let nouns = completer.next_words(&machine, "get ", false);
    assert_eq!(nouns, ["door", "lantern", "man", "painting", "ring"]);
    assert_eq!(completer.next_words(&machine, "say", true)[0], "swordfish");
    assert!(completer.next_words(&machine, "open door", false).contains(&"with".into()));
    assert!(completer.next_words(&machine, "look painting", false).is_empty());
}

#[test]
fn the_picker_offers_the_words_that_the_game_has_just_used() {
    let machine = machine();
    let mut completer = Completer::new(machine.game());
    completer.notice("He points at the hatch. \"Curse it! Swordfish is the word, and gimme.\"");
    assert_eq!(completer.next_words(&machine, "say ", false)[..2], ["hatch", "swordfish"]);
    let verbs = completer.next_words(&machine, "", false);
    assert!(verbs.contains(&"curse".into()) && !verbs.contains(&"gimme".into()), "{verbs:?}");
    (0..3).for_each(|_| completer.notice("Time passes."));
    assert!(!completer.next_words(&machine, "", false).contains(&"curse".into()));
}

#[test]
fn an_answer_to_a_question_is_left_alone() {
    let mut machine = machine();
    let completer = Completer::new(machine.game());
    say(&mut machine, "lift");
    assert_eq!(completer.unknown(&machine, "12 "), []);
    assert!(completer.complete(&machine, "lo", true).is_empty());
}

#[test]
fn a_pattern_is_spelled_as_its_logic_would() {
    let machine = machine();
    let game = machine.game();
    let (words, group) = (Words::new(&game.vocabulary), |word: &&str| {
        game.vocabulary.group_of(word.as_bytes()).unwrap()
    });
    let mut mentions = words.no_mentions();
    words.count_in_logic(game, 1, 1, &mut mentions);
    let spell =
        |line: &[&str]| words.spell(game, &Vec::from_iter(line.iter().map(group)), &mentions);
    assert_eq!(spell(&["acquire", "beacon", "rol"]).unwrap(), "get lantern");
    assert_eq!(spell(&["anyword", "hatch"]).unwrap(), "look door");
    assert_eq!(spell(&["look", "the"]), None);
}
