use crate::Sample;

fn name_findings(shared: &str, first: &str, second: &str) -> Vec<String> {
    let sample = Sample::room(&format!("#include \"names.lgh\"\n{first} call(2);"))
        .logic(2, &format!("#include \"names.lgh\"\n{second}"))
        .file("logics/names.lgh", shared);
    let report = sample.0.workspace().check(None);
    report
        .diagnostics
        .iter()
        .filter(|it| it.rule.is_some())
        .map(|finding| finding.summary())
        .collect()
}

#[test]
fn two_names_in_use_for_one_flag_are_found_at_the_second() {
    let shared = "#define doorOpen f40\n#define goatFed f40\n#define unused f40";
    let expected = "logics/names.lgh:2: `goatFed` is f40, and so is `doorOpen` \
        (logics/names.lgh:1); a change of one changes the other";
    assert_eq!(name_findings(shared, "set(goatFed);", "set(doorOpen);"), [expected]);
    let local = name_findings("#define mood v40", "mood = 1;", "#define x v40\nx = 2;");
    assert!(local[0].starts_with("logics/2.lgc:2: `x` is v40, and so is `mood`"), "{local:?}");
}

#[test]
fn aliases_and_each_rooms_own_names_are_meant() {
    let none = [""; 0];
    assert_eq!(name_findings("#define a f40\n#define b a", "set(a);", "set(b);"), none);
    assert_eq!(name_findings("", "#define a f40\nset(a);", "#define b f40\nset(b);"), none);
    assert_eq!(name_findings("#define first f5", "set(first);", "set(newRoom);"), none);
}

#[test]
fn the_points_must_add_up_to_the_maximum() {
    const GAINS: &str = "if (f2) { v3 += 4; } if (f4) { v3 += 5; v3 -= 1; }";
    Sample::room(&format!("v7 = 9; {GAINS}")).finds(&[]);
    Sample::room(&format!("v7 = 10; {GAINS}")).finds(&[
        "1.lgc:1 unreachable-score: the maximum score is 10, but all the points add up to 9",
    ]);
}

#[test]
fn points_that_are_meant_to_repeat_count_each_time() {
    let game = |text: &str| Sample::room(&format!("v7 = 4; {text}")).logic(2, "v3 += 2;");
    game("if (f2) { call(2); }").finds(&["1.lgc:1 unreachable-score"]);
    game("if (f2) { call(2); } if (f4) { call(2); }").finds(&[]);
    game("if (v40 < 9) { v40 += 1; v3 += 1; }").finds(&[]);
    game("if (f2) { set(f40); } if (f4) { set(f40); } if (f40) { reset(f40); v3 += 1; }")
        .finds(&[]);
    game("if (f2) { v3 = v7; }").finds(&[]);
    game("get.posn(o0, v40, v41); v3 += v40;").finds(&[]);
}
