//! The manual's pages on the language. `DAVENTRY_REFRESH=1` rewrites `docs/commands.md`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the samples are files")]

mod common;

use std::fmt::Write;
use std::fs;

use common::{assert_fresh, attempt, environment, logic_of};
use daventry_formats::bytecode::IF;
use daventry_formats::commands::{Action, Operand, Test};
use daventry_formats::logic::Logic;
use daventry_loader::Profile;
use daventry_logic::{NoIncludes, SourceFile, compile, decompile};

const INTRODUCTION: &str = "\
<!-- Made from the command table: DAVENTRY_REFRESH=1 cargo test -p daventry-logic --test manual -->

# Commands

Every action and test of [the LOGIC language](language.md). An argument is shown by its kind;
`logic`, `view` and `sound` are the numbers of resources. \"Since\" is the first of Sierra's
interpreters to have an action, unless all do. `unknown170` to `unknown181`, as AGI Studio calls the
last actions, are accepted too.
";

fn signature(name: &str, operands: &[Operand]) -> String {
    let kind = |operand: &Operand| match operand {
        Operand::Resource(kind) => kind.name().into(),
        other => format!("{other:?}").to_lowercase(),
    };
    format!("{name}({})", operands.iter().map(kind).collect::<Vec<_>>().join(", "))
}

/// What the decompiler writes in place of the command's name, if anything.
fn shorthand(name: &str, before: &[u8], operands: &[Operand], after: &[u8]) -> String {
    let bytes = (30..).take(operands.len());
    let code = before.iter().copied().chain(bytes).chain(after.iter().copied()).collect();
    let text = decompile(1, &Logic { code, messages: Vec::new() }, &environment()).unwrap();
    let line = text.lines().next().unwrap();
    let line = line.strip_prefix("if (").and_then(|it| it.strip_suffix(") {")).unwrap_or(line);
    if line.starts_with(name) { String::new() } else { format!(" Also `{line}`") }
}

fn since(action: Action) -> &'static str {
    let has = |name: &&str| name.parse::<Profile>().unwrap().dialect.has(action);
    let first = Profile::names().find(has);
    if first == Profile::names().next() { "" } else { first.unwrap() }
}

#[test]
fn the_reference_is_up_to_date() {
    let mut page = format!("{INTRODUCTION}\n## Actions\n\n");
    page += "| Code | Action | What it does | Since |\n| --- | --- | --- | --- |\n";
    for &action in Action::ALL {
        let (code, name, operands) = (action.opcode(), action.name(), action.operands());
        let is_on_pc = Action::ON_PC.contains(&action);
        let also = if is_on_pc { shorthand(name, &[code], operands, &[]) } else { String::new() };
        let call = signature(name, operands);
        _ = writeln!(
            page,
            "| {code} | `{call}` | {}{also} | {} |",
            action.summary(),
            since(action)
        );
    }
    page += "\n## Tests\n\n| Code | Test | When it holds |\n| --- | --- | --- |\n";
    for &test in Test::ALL {
        let (code, name, operands) = (test.opcode(), test.name(), test.operands());
        let (call, also) = match test {
            Test::Said => ("said(word, …)".into(), String::new()),
            Test::WalksToClick => (signature(name, operands), " Amiga and ST only.".into()),
            _ => (signature(name, operands), shorthand(name, &[IF, code], operands, &[IF, 0, 0])),
        };
        _ = writeln!(page, "| {code} | `{call}` | {}{also} |", test.summary());
    }
    assert_fresh("../../../docs/commands.md", &page);
}

fn language_page() -> String {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/language.md");
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn examples<'p>(page: &'p str, fence: &str) -> Vec<&'p str> {
    page.split(fence).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

#[test]
fn the_examples_compile_without_a_warning() {
    let page = language_page();
    let examples = examples(&page, "```lgc\n");
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(attempt(example).diagnostics, []);
    }
}

#[test]
fn the_sample_error_is_a_real_one() {
    let source = SourceFile::new("logics/002.lgc", "set(dorOpen);\n#define doorOpen f40");
    let error = &compile(&source, &environment(), &NoIncludes).diagnostics[0];
    assert_eq!(examples(&language_page(), "```text\n"), [format!("{error}\n")]);
}

#[test]
fn the_reserved_names_are_as_listed() {
    let page = language_page();
    let section = page.split("## Reserved names").nth(1).unwrap().split("\n## ").next().unwrap();
    let number = |name: &str| logic_of(attempt(&format!("v30 = &{name};"))).code[2];
    let mut checked = 0;
    for row in section.lines().filter(|line| line.starts_with('|')) {
        let names: Vec<_> = row.split('`').skip(1).step_by(2).collect();
        if row.starts_with("| `") {
            assert_eq!(number(names[0]), number(names[1]), "{row}");
            checked += 1;
        } else {
            assert!(names.iter().map(|name| usize::from(number(name))).eq(0..names.len()), "{row}");
            checked += names.len();
        }
    }
    assert_eq!(checked, 91);
}
