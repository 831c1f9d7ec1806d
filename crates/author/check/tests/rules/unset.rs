use crate::{MAIN, Sample};

const TESTS_FLAG: &str = "#define open f40\nif (open) {}\nif (!open && newRoom) {}";
const TESTS_ITEMS: &str = "if (has(\"key\") && has(\"coat\")) {}";

#[test]
fn a_flag_is_set_by_many_commands_but_not_by_reset() {
    let sample = |setter| Sample::room(TESTS_FLAG).logic(2, setter);
    sample("reset(f40);").finds(&["1.lgc:2 flag-never-set: `open` (f40) is tested, but nothing"]);
    for setter in ["toggle(f40);", "end.of.loop(o1, f40);", "move.obj(o1, 1, 1, 1, f40);"] {
        sample(setter).finds(&[]);
    }
    sample("set.v(v50);").logic(3, "v51 = 40; call(4);").logic(4, "v50 = v51;").finds(&[]);
    sample("set.v(v50);").logic(3, "v50 = 41;").finds(&["1.lgc:2 flag-never-set"]);
}

#[test]
fn a_computed_flag_may_be_any_but_a_testers_is_none() {
    let computed = Sample::room(TESTS_FLAG).logic(2, "v50++;\nset.v(v50);");
    computed.finds(&[]);
    let note =
        "flag-never-set was not applied: at line 2, logic 2 sets a flag whose number is computed";
    assert_eq!(computed.report().notes, [note]);
    let tester = "get.num(\"flag:\", v50); set.v(v50); Next: get.v(v50); v50++; goto(Next);";
    Sample::room(&format!("{TESTS_FLAG}\n{TESTS_ITEMS}"))
        .logic(99, tester)
        .finds(&["1.lgc:2 flag-never-set", "1.lgc:4 unobtainable-item"]);
}

#[test]
fn a_templates_switch_for_cycling_is_no_mistake() {
    Sample::room("").logic(0, &format!("{MAIN} if (f31) {{ start.cycling(ego); }}")).finds(&[]);
}

#[test]
fn an_item_needs_a_giver_that_can_be_reached() {
    let sample = |more: &str| Sample::room(&format!("{TESTS_ITEMS} {more}"));
    sample("put(\"key\", currentRoom);")
        .finds(&[r#"1.lgc:1 unobtainable-item: "key" (i1) is tested, but nothing gives it"#]);
    sample("v40 = 255; put(\"key\", v40);").finds(&[]);
    sample("").logic(2, "get(\"key\");").finds(&[
        r#"1.lgc:1 unobtainable-item: "key" (i1) is tested, but nothing leads to logic 2"#,
    ]);
    sample("new.room(2);").logic(2, "get(\"key\");").finds(&[]);
}
