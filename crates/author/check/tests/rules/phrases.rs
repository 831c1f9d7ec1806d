use daventry_formats::encode;
use daventry_formats::words::{Group, Word};

use crate::{MAIN, Sample, WORDS};

fn tests(conditions: &[&str]) -> Sample {
    Sample::room(&conditions.iter().map(|it| format!("if ({it}) {{}}\n")).collect::<String>())
}

#[test]
fn a_phrase_needs_words_that_reach_it() {
    let long = format!("said({})", ["\"tree\""; 11].join(", "));
    tests(&[r#"said("look", "at", "tree")"#, "said(77)", r#"said("pick", "up")"#, &long]).finds(&[
        r#"1.lgc:1 unmatchable-phrase: said("look", 0, "tree") does not match its own words: the parser drops word 2"#,
        "1.lgc:2 unmatchable-phrase: said(77) can never match: the vocabulary has no word in group 77",
        r#"1.lgc:3 unmatchable-phrase: said("pick", "up") does not match its own words: the parser takes "pick up""#,
        "1.lgc:4 unmatchable-phrase",
    ]);
}

#[test]
fn an_alternative_that_takes_the_same_line_makes_up_for_it() {
    let conditions = [
        r#"said("look", "at", "tree") || said("look", "tree")"#,
        r#"said("pick", "up") || said("get")"#,
        r#"said("look") || said("examine")"#,
    ];
    tests(&conditions).finds(&[]);
}

#[test]
fn a_said_takes_its_line_even_when_the_rest_of_its_if_fails() {
    tests(&[r#"said("look") && f5"#, r#"said("examine")"#]).finds(&[
        r#"1.lgc:2 shadowed-phrase: said("look") can never match: said("look") at line 1 takes"#,
    ]);
    tests(&[r#"f5 && said("look")"#, r#"said("look")"#]).finds(&[]);
}

#[test]
fn wildcards_shadow_only_what_they_cover() {
    let (rest, any, tree) =
        (r#"said("look", "rol")"#, r#"said("look", "anyword")"#, r#"said("look", "tree")"#);
    tests(&[rest, r#"said("look")"#]).finds(&["1.lgc:2 shadowed-phrase"]);
    tests(&[any, tree]).finds(&["1.lgc:2 shadowed-phrase"]);
    tests(&[tree, any, r#"said("look")"#, rest]).finds(&[]);
}

#[test]
fn a_line_matches_once_unless_the_logic_lets_it_match_again() {
    let nested =
        |between| format!("if (said(\"look\", \"rol\")) {{ {between}\nif (said(\"get\")) {{}} }}");
    Sample::room(&nested("")).finds(&["1.lgc:2 shadowed-phrase"]);
    Sample::room(&nested("reset(haveMatch);")).finds(&[]);
    Sample::room(&nested("call(2);")).logic(2, "parse(s1);").finds(&[]);
}

#[test]
fn logic_0_shadows_a_room_only_before_it_calls_it() {
    let look = "if (said(\"look\")) {}";
    Sample::room(look).logic(0, &format!("{look}\n{MAIN}")).finds(&[
        r#"1.lgc:1 shadowed-phrase: said("look") can never match: said("look") at line 1 of logic 0"#,
    ]);
    Sample::room(look).logic(0, &format!("{MAIN}\n{look}")).finds(&[]);
}

#[test]
fn faults_of_the_vocabulary_have_their_lines() {
    let words = format!("{WORDS}\ngate, door\n\"it's\"\n\"don't\", dont\n4th, fourth");
    Sample::room("").file("words.txt", words).finds(&[
        r#"words.txt:11 dos-word: Sierra's interpreter does not find "4th""#,
        r#"words.txt:8 duplicate-word: "door" is in groups 7 and 8"#,
        r#"words.txt:9 untypable-word: "it's" is never found: the parser looks it up as "its""#,
    ]);
}

/// Both are as Sierra's interpreter 2.936 was seen to behave.
#[test]
fn a_search_of_the_file_passes_over_digits_and_ends_at_disorder() {
    let words =
        ["1", "axe", "vase", "wall"].map(|text| Word { text: text.into(), group: Group(5) });
    let mut file = encode::words(&words).unwrap();
    let slot = |letter: u8| 2 * usize::from(letter - b'a') + 1;
    file[slot(b'a')] = 52;
    file[slot(b'v')] = file[slot(b'w')];
    let mut sample = Sample::room("").file("files/WORDS.TOK", file);
    sample.0.0.remove("words.txt");
    sample.finds(&[
        r#"WORDS.TOK dos-word: Sierra's interpreter does not find "1": it looks up only"#,
        r#"WORDS.TOK dos-word: Sierra's interpreter does not find "vase": the file"#,
    ]);
}
