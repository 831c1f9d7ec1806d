//! The sources in `cases/`, each beside what becomes of it. `DAVENTRY_REFRESH=1` rewrites those.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

mod common;

use common::{assert_fresh, attempt, environment, logic_of};
use daventry_formats::logic::Logic;
use daventry_logic::{Compiled, SourceFile, compile, decompile, format};

fn case(name: &str) -> String {
    let path = format!("{}/tests/cases/{name}.lgc", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn report(compiled: &Compiled) -> String {
    compiled.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n\n")).collect()
}

fn first_error(compiled: Compiled) -> String {
    assert_eq!(compiled.logic, None);
    compiled.diagnostics.into_iter().find(|it| it.is_error()).unwrap().message
}

#[test]
fn one_run_reports_every_mistake() {
    let compiled = attempt(&case("mistakes"));
    assert_eq!(compiled.logic, None);
    assert_fresh("tests/cases/mistakes.txt", &report(&compiled));
    let with_bare_cr = attempt(&case("mistakes").replace('\n', "\r"));
    assert_eq!(report(&with_bare_cr), report(&compiled));
}

#[test]
fn what_is_only_suspect_compiles() {
    let compiled = attempt(&case("suspect"));
    assert!(compiled.logic.is_some());
    assert_fresh("tests/cases/suspect.txt", &report(&compiled));
}

#[test]
fn there_is_a_draft_when_only_words_and_items_are_missing() {
    let draft = |text| attempt(text).draft.map(|logic| logic.code);
    assert_eq!(
        draft("get(\"sword\"); if (said(\"xyzzy\")) {}").unwrap()[..7],
        [92, 0, 255, 14, 1, 0, 0]
    );
    assert_eq!(draft("get(\"lampp\");"), None);
    assert_eq!(draft("get(\"lampp\"); get(\"sword\");"), Some(vec![92, 0, 92, 0]));
    assert_eq!(draft("get(\"sword\"); oops();"), None);
}

#[test]
fn formatting_keeps_comments_and_meaning() {
    let tidy = |text: &str| format(&SourceFile::new("test.lgc", text)).unwrap();
    let untidy = &case("untidy");
    let once = tidy(untidy);
    assert_fresh("tests/cases/untidy.txt", &once);
    assert_eq!(tidy(&once), once);
    assert_eq!(logic_of(attempt(&once)), logic_of(attempt(untidy)));
    assert_eq!(tidy(&untidy.replace('\n', "\r\n")), once.replace('\n', "\r\n"));
    assert_eq!(tidy("v9++;\x1a"), "v9++;\n");
    assert_eq!(tidy("v9++;\x1anotes"), "v9++;\n\x1anotes");
    assert_eq!(format(&SourceFile::new("test.lgc", "if (f1) {")).unwrap_err().len(), 1);
}

#[test]
fn decompiled_text_is_what_an_author_would_write() {
    let text = &case("decompiled");
    assert_eq!(decompile(1, &logic_of(attempt(text)), &environment()).unwrap(), *text);
}

#[test]
fn a_quit_whose_operand_is_a_jump_target_has_none() {
    let text = "if (have.key()) {\n  quit();\n}\n\nreturn();\n";
    assert_eq!(decompile(1, &logic_of(attempt(text)), &environment()).unwrap(), text);
}

#[test]
fn messages_that_are_found_by_number_keep_it() {
    let pinned = |number, text| {
        decompile(number, &logic_of(attempt(text)), &environment()).unwrap().contains("#message 1")
    };
    assert!(!pinned(1, "print(\"a\");"));
    assert!(pinned(0, "print(\"a\");"));
    assert!(pinned(1, "print(\"a\"); print.v(v30);"));
    assert!(pinned(1, "print(\"a\"); print(\"%m1\");"));
}

#[test]
fn any_text_of_a_full_logic_can_be_edited() {
    let prints = (1..=255).chain([1]).rev().map(|number| format!("print(\"text {number}\");"));
    let declared = (1..=255).map(|number| format!("#message {number} \"text {number}\"\n"));
    let logic = logic_of(attempt(&prints.chain(declared).collect::<String>()));
    let text = decompile(1, &logic, &environment()).unwrap();
    for old in ["\"text 1\"", "\"text 100\"", "\"text 255\""] {
        let edited = logic_of(attempt(&text.replacen(old, "\"new\"", 1)));
        assert!(edited.messages.contains(&Some(b"new".into())), "{old}");
    }
}

#[test]
fn a_jump_into_the_middle_of_a_command_is_written_as_bytes_past_a_label() {
    let else_astray = [0xFF, 13, 0xFF, 3, 0, 0xFE, 3, 0, 1, 9, 1, 9, 0];
    for code in [&[0xFE, 1, 0, 1, 9, 0][..], &[0xFF, 13, 0xFF, 1, 0, 1, 9, 0], &else_astray] {
        let logic = Logic { code: code.into(), messages: Vec::new() };
        let text = decompile(1, &logic, &environment()).unwrap();
        assert!(text.contains("goto(Label1 + 1);"), "{text}");
        assert_eq!(logic_of(attempt(&text)).code, code);
    }
    let error = first_error(attempt("End: goto(End + 9);"));
    assert_eq!(error, "this jump leads out of the logic");
}

#[test]
fn code_that_no_source_gives_is_refused() {
    let refusal = |code: &[u8]| {
        let logic = Logic { code: code.into(), messages: Vec::new() };
        decompile(1, &logic, &environment()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[0xFE, 9, 0, 1, 9, 0]), "a jump out of the logic at offset 1");
    assert_eq!(
        refusal(&[0xFF, 13, 0xFD, 0xFF, 0, 0]),
        "a NOT that stands before no test at offset 2"
    );
}

#[test]
fn absurd_sizes_are_refused_clearly() {
    let nested = |depth| format!("{}{}", "if (f1) {".repeat(depth), "}".repeat(depth));
    assert!(attempt(&nested(100)).logic.is_some());
    assert_eq!(first_error(attempt(&nested(100_000))), "blocks are nested more than 100 deep");
    assert_eq!(first_error(attempt(&" ".repeat(5 << 20))), "the file is larger than 4 MB");
    assert!(first_error(attempt(&"v9++;".repeat(40_000))).contains("65535 is the most"));
    let prints: String = (0..256).map(|number| format!("print(\"{number}\");")).collect();
    assert!(first_error(attempt(&prints)).contains("255 messages"));
    let bomb = format!("#define t \"{}\"\n{}", "a".repeat(1 << 20), "print(t);".repeat(100_000));
    assert_eq!(first_error(attempt(&bomb)), "names stand for over 32 MB of text");
    let flood = attempt(&"oops();\n".repeat(1000)).diagnostics;
    assert_eq!((flood.len(), flood[200].message.as_str()), (201, "800 more errors are not listed"));
}

#[test]
fn runaway_includes_are_refused_clearly() {
    let refusal = |includes: fn(&SourceFile, &str) -> Result<SourceFile, String>| {
        first_error(compile(&SourceFile::new("a", "#include \"b\""), &environment(), &includes))
    };
    let cycle = refusal(|_, path| Ok(SourceFile::new(path, "#include \"a\"")));
    assert_eq!(cycle, "cannot include `a`: it includes itself (a > b > a)");
    let endless = refusal(|from, _| Ok(SourceFile::new(format!("{}b", from.name()), from.text())));
    assert!(endless.ends_with("nested more than 16 deep"), "{endless}");
    let wide = refusal(|from, _| {
        let text = if from.name().len() < 9 { "#include \"b\"\n".repeat(9) } else { String::new() };
        Ok(SourceFile::new(format!("{}b", from.name()), text))
    });
    assert!(wide.ends_with("256 files at most"), "{wide}");
}
