//! What each form of the language compiles to.

mod common;

use common::{attempt, environment, logic_of};
use daventry_formats::commands::{Action, Dialect};
use daventry_formats::{CodePage, inventory::Inventory, words::Vocabulary};
use daventry_logic::{Environment, NoIncludes, SourceFile, compile};

fn code(text: &str) -> Vec<u8> {
    logic_of(attempt(text)).code
}

fn messages(text: &str) -> Vec<(u8, String)> {
    let logic = logic_of(attempt(text));
    let texts = logic.numbered_messages();
    texts.map(|(number, text)| (number, CodePage::Dos437.decode(text).into())).collect()
}

fn code_in(environment: &Environment, text: &str) -> Vec<u8> {
    logic_of(compile(&SourceFile::new("test.lgc", text), environment, &NoIncludes)).code
}

#[track_caller]
fn alike(short: &str, long: &str) {
    assert_eq!(logic_of(attempt(short)), logic_of(attempt(long)), "{short}");
}

#[test]
fn shorthand_actions() {
    for (short, long) in [
        (
            "v30++; ++v30; v30--; --v30;",
            "increment(v30); increment(v30); decrement(v30); decrement(v30);",
        ),
        ("v30 = 4; v30 = v32;", "assignn(v30, 4); assign.v(v30, v32);"),
        ("v30 += 4; v30 = v30 + v32;", "addn(v30, 4); addv(v30, v32);"),
        ("v30 = v30 - 4; v30 -= v32;", "subn(v30, 4); subv(v30, v32);"),
        ("v30 *= 4; v30 = v30 * v32;", "mul.n(v30, 4); mul.v(v30, v32);"),
        ("v30 = v30 / 4; v30 /= v32;", "div.n(v30, 4); div.v(v30, v32);"),
        ("v30 = v31 + 2;", "assignv(v30, v31); addn(v30, 2);"),
        (
            "*v30 = 4; *v30 = v32; v30 = *v32;",
            "lindirectn(v30, 4); lindirectv(v30, v32); rindirect(v30, v32);",
        ),
        ("s5 = \"hi\"; f99 = true; f99 = FALSE;", "set.string(s5, \"hi\"); set(f99); reset(f99);"),
        ("#define t v101\nv99 = &t; v99 = &s4;", "v99 = 101; v99 = 4;"),
        ("v30 = -1; v30 = -128;", "v30 = 255; v30 = 128;"),
        ("unknown180(27, v28); unknown171();", "mouse.posn(v27, v28); push.script();"),
    ] {
        alike(short, long);
    }
}

#[test]
fn shorthand_tests() {
    for (short, long) in [
        ("v30 == 4 && v30 != v32", "equaln(v30, 4) && !equalv(v30, v32)"),
        ("v30 > 4 && v30 <= v32", "greatern(v30, 4) && !greaterv(v30, v32)"),
        ("v30 < v32 && v30 >= 4", "lessv(v30, v32) && !lessn(v30, 4)"),
        ("f6 && !v30", "isset(f6) && !greatern(v30, 0)"),
        ("f1 || f2", "(f1 || f2)"),
        ("said(\"LOOK\", \"anyword\", \"rol\")", "said(2, 1, 9999)"),
        ("has(\"brass key\") && has(\"lamp\")", "has(i1) && has(i2)"),
        ("newRoom && edgeEgoHit == LEFT_EDGE && v9 < numberOfItems", "f5 && v2 == 4 && v9 < 4"),
    ] {
        alike(&format!("if ({short}) {{}}"), &format!("if ({long}) {{}}"));
    }
}

#[test]
fn blocks_and_jumps() {
    assert_eq!(code("if ((f1)) {}"), [0xFF, 0xFC, 7, 1, 0xFC, 0xFF, 0, 0]);
    assert_eq!(
        code("if (!f1) { v9++; } else { v9--; } return();"),
        [0xFF, 0xFD, 7, 1, 0xFF, 5, 0, 1, 9, 0xFE, 2, 0, 2, 9, 0]
    );
    assert_eq!(code("Top: goto(End); goto(top); :End"), [0xFE, 3, 0, 0xFE, 0xFA, 0xFF]);
    alike(
        "if (f1) {} else if (f2) { v9++; } else {}",
        "if (f1) {} else { if (f2) { v9++; } else {} }",
    );
    alike("if (f1) else goto(End); v9++; End:", "if (f1) { v9++; }");
    alike("#define there End\ngoto(there); End:", "goto(End); End:");
}

#[test]
fn a_literal_takes_the_lowest_equal_message_or_the_first_free_number() {
    let text = r#"print("b"); print("new"); print("newer"); print("new");
                  #message 5 "b"
                  #message 3 "b"
                  #message 1 "a""#;
    assert_eq!(code(text), [0x65, 3, 0x65, 2, 0x65, 4, 0x65, 2]);
    let expected = [(1, "a"), (2, "new"), (3, "b"), (4, "newer"), (5, "b")];
    assert_eq!(messages(text), expected.map(|(number, text)| (number, text.into())));
}

#[test]
fn strings_continue_and_escape() {
    let text = "print(\"a [b] // \\\"c\\\" \" [ why\n \"\\\\%\\n\\x01é\");";
    assert_eq!(messages(text), [(1, "a [b] // \"c\" \\%\n\x01é".into())]);
}

#[test]
fn comments_line_ends_and_case_do_not_matter() {
    let plain = "#define door f30\nif (door) { v9++; }\nreturn();";
    alike("\u{feff}#DEFINE Door F30 [ one\rIf (DOOR) { // two\r\nV9++; }Return();\x1a junk", plain);
    alike("#define door f30 /* a /* b */ } */ if(door){v9++;}return();", plain);
    alike("if (door) { v9++; } return();\n#define door lock\n#define lock f30", plain);
}

#[test]
fn the_nearest_definition_counts() {
    let mut environment = environment();
    environment.define_number("rm.Hall!", 3);
    let globals = SourceFile::new(
        "globals.txt",
        "#define gold v40\n#define ptr &gold\n#define x 1\n#define gameID \"A \\\"é\\\"\"",
    );
    assert_eq!(environment.add_defines(&globals), []);
    let text = "#define x 2\n#define up 9\ngold = rm.Hall!; gold = ptr; gold = x; gold = UP;";
    assert_eq!(code_in(&environment, text), code("v40 = 3; v40 = 40; v40 = 2; v40 = 1;"));
    let logic =
        logic_of(compile(&SourceFile::new("a", "print(gameID);"), &environment, &NoIncludes));
    assert_eq!(logic.message(1), Some(&b"A \"\x82\""[..]));
    assert_eq!(
        code_in(&environment.ignoring_case(), text),
        code("v40 = 3; v40 = 40; v40 = 2; v40 = 9;")
    );
}

#[test]
fn an_included_file_stands_where_it_is_named() {
    let includes = |from: &SourceFile, path: &str| match (from.name(), path) {
        ("main", "..\\a.txt") => Ok(SourceFile::new("a", "#define n 1\nv9 = n;\n#include \"b\"")),
        ("a", "b") => Ok(SourceFile::new("b", "v8 = n;")),
        _ => Err("no such file".into()),
    };
    let main = SourceFile::new("main", "#define n 2\nif (f1) {\n#include \"..\\a.txt\"\n}");
    let logic = logic_of(compile(&main, &environment(), &includes));
    assert_eq!(logic.code, code("if (f1) { v9 = 2; v8 = 2; }"));
}

#[test]
fn winagi_counts_typed_words_from_one() {
    let winagi = environment().with_words_from_one();
    let text = "#include \"C:\\x.txt\" // w1\nword.to.string(s1, w1); v9 = &w1;";
    let respelled = winagi.respell(&SourceFile::new("", text), |path| Some(path[3..].into()));
    assert_eq!(respelled, "#include \"x.txt\" // w1\nword.to.string(s1, w0); v9 = &w1;");
    assert_eq!(code_in(&winagi, "word.to.string(s1, w1);"), code("word.to.string(s1, w0);"));
}

#[test]
fn the_interpreter_decides_what_is_suspect() {
    let mut dialect = Dialect::PC.ending_at(Action::Log.opcode());
    dialect.quit_has_operand = false;
    let (words, items) = (Vocabulary::default(), Inventory::default());
    let old = Environment::new(&words, &items, dialect, CodePage::Dos437);
    let source = SourceFile::new("old", "quit(); menu.input(); parse(s24); return();");
    let compiled = compile(&source, &old, &NoIncludes);
    let warnings: Vec<_> = compiled.diagnostics.iter().map(|it| it.message.as_str()).collect();
    let expected = [
        "the game's interpreter has no `menu.input`",
        "there is no s24: the interpreter has 24 strings",
    ];
    assert_eq!(warnings, expected);
    assert_eq!(logic_of(compiled).code, [0x86, 0xA1, 0x75, 24, 0]);
}

#[test]
fn a_test_may_have_parentheses_of_its_own() {
    alike("if ((v9 == 1) || ((f1)) || !(v9 > 2)) {}", "if (v9 == 1 || f1 || !v9 > 2) {}");
    alike("if (f2 && ((f1) || (f3))) {}", "if (f2 && (f1 || f3)) {}");
}

#[test]
fn a_word_that_the_parser_drops_is_never_suggested() {
    use daventry_formats::words::{Group, Word};
    let words =
        [("the", 0), ("tree", 3)].map(|(text, it)| Word { text: text.into(), group: Group(it) });
    let (words, page) = (Vocabulary::new(words.into()), CodePage::Dos437);
    let environment = Environment::new(&words, &Inventory::default(), Dialect::default(), page);
    let source = SourceFile::new("test.lgc", "if (said(\"tre\")) {} return();");
    let diagnostics = compile(&source, &environment, &NoIncludes).diagnostics;
    assert_eq!(diagnostics[0].replacement.as_deref(), Some("\"tree\""));
}

#[test]
fn agikit_writes_a_word_for_the_string_of_word_to_string() {
    alike("word.to.string(\"look\", s1);", "word.to.string(s2, w1);");
}
