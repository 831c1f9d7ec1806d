use crate::{MAIN, Sample};

#[test]
fn commands_are_held_to_the_interpreters_tables() {
    let within = "animate.obj(o16); s23 = \"a\"; parse(s11); if (controller(c49)) {}";
    Sample::room(within).finds(&[]);
    let past =
        "animate.obj(o17);\ns24 = \"a\";\nparse(s12);\nif (controller(c50)) {}\nshow.mouse();";
    Sample::room(past).finds(&[
        "1.lgc:1 dos-object",
        "1.lgc:2 dos-string",
        "1.lgc:3 dos-string",
        "1.lgc:4 dos-controller",
        "1.lgc:5 dos-command: Sierra's interpreter 2.936 has no `show.mouse`",
    ]);
}

#[test]
fn texts_and_keys_may_reach_their_limits_but_not_pass_them() {
    let string = |length| Sample::room(&format!("s1 = \"{}\";", "x".repeat(length)));
    string(39).finds(&[]);
    string(40).finds(&["1.lgc:1 dos-string: a string holds 39 characters, not 40"]);
    let window = |lines: usize| Sample::room(&format!("print(\"{}x\");", "\\n".repeat(lines - 1)));
    window(19).finds(&[]);
    window(20).finds(&["1.lgc:1 dos-window: message 1 takes 20 lines"]);
    let keys = |count| {
        Sample::room(&(0..count).map(|n| format!("set.key(0, {n}, c1);\n")).collect::<String>())
    };
    keys(39).finds(&[]);
    keys(41).finds(&["1.lgc:40 dos-controller"]);
}

#[test]
fn the_script_counts_what_is_done_on_one_way() {
    let cels = |count| "add.to.pic(1, 0, 0, 9, 99, 4, 4);\n".repeat(count);
    let full = Sample::room(&format!("load.view(1); {}", cels(13)));
    full.finds(&["1.lgc:13 dos-script: by here loads and drawing take 53 entries"]);
    full.logic(0, &format!("script.size(53); {MAIN}")).finds(&[]);
    Sample::room(&format!("load.view(1); if (f5) {{ {0} }} else {{ {0} }}", cels(12))).finds(&[]);
}

#[test]
fn memory_counts_what_is_loaded_at_once() {
    let sample = |between| {
        let room = format!("v40 = 1; load.pic(v40); {between}\nv40 = 2; load.pic(v40);");
        let picture = vec![0xFF; 30_000];
        Sample::room(&room).file("pictures/1.bin", picture.clone()).file("pictures/2.bin", picture)
    };
    sample("").finds(&["1.lgc:2 dos-memory"]);
    sample("discard.pic(v40);").finds(&[]);
}
