use crate::{Sample, WORDS};

#[test]
fn a_comment_allows_its_own_line_or_the_next() {
    let room = "if (f40) {} // check: allow flag-never-set because it is for later\nif (f41) {}\n\
                [ check: allow absent-logic, flag-never-set\n// Part two.\nif (f42) { call(9); }\n\
                call(8); /* check: allow absent-view */";
    let sample = Sample::room(room);
    sample.finds(&["1.lgc:2 flag-never-set", "1.lgc:6 absent-logic"]);
    assert_eq!(sample.report().allowed, 3);
}

#[test]
fn a_whole_file_can_be_allowed_and_so_can_a_word() {
    Sample::room("call(8);\ncall(9);\n// check: allow-file absent-logic")
        .logic(2, "call(9);")
        .file("words.txt", format!("{WORDS}\n42 # check: allow dos-word"))
        .finds(&["2.lgc:1 absent-logic"]);
}

#[test]
fn a_slip_in_a_rules_name_is_a_finding_and_a_message_is_no_comment() {
    Sample::room("call(8); // check: allow absent-logik\nprint(\"check: allow me\");")
        .finds(&["1.lgc:1 absent-logic", "1.lgc:1 unknown-rule: there is no rule `absent-logik`"]);
}
