//! Sierra's syntax. The samples in `cases/` are each read after `sysdefs.cg`.

mod common;

use common::{assert_fresh, attempt, environment, logic_of};
use daventry_formats::logic::Logic;
use daventry_logic::{Compiled, Conversion, SourceFile, compile, format};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const SYSDEFS: &str = include_str!("cases/sysdefs.cg");
const ROOM: &str = include_str!("cases/room.cg");
const SLIPS: &str = include_str!("cases/slips.cg");

fn source(text: &str) -> SourceFile {
    SourceFile::new("RM1.CG", format!("%include \"sysdefs\"\n{text}"))
}

fn includes(_: &SourceFile, path: &str) -> Result<SourceFile, String> {
    match path.strip_prefix("deep").and_then(|level| level.parse::<u8>().ok()) {
        Some(0) => Ok(SourceFile::new(path, "")),
        Some(level) => Ok(SourceFile::new(path, format!("%include \"deep{}\"", level - 1))),
        None => Ok(SourceFile::new(path, SYSDEFS.replace("\r\n", "\n"))),
    }
}

fn compiled(source: &SourceFile) -> Compiled {
    compile(source, &environment(), &includes)
}

fn logic(text: &str) -> Logic {
    logic_of(compiled(&source(text)))
}

fn report(text: &str) -> String {
    let diagnostics = compiled(&source(&text.replace("\r\n", "\n"))).diagnostics;
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n\n")).collect()
}

/// The included file and the logic, in the fan syntax.
fn converted(text: &str) -> [String; 2] {
    let (sources, environment) = ([source(text)], environment());
    let conversion = Conversion::new(&sources, &environment, &includes);
    [&SourceFile::new("sysdefs", ""), &sources[0]].map(|it| conversion.text(it, |_| None).unwrap())
}

fn converted_logic(text: &str) -> Logic {
    let [names, main] = converted(text);
    let includes = |_: &SourceFile, path: &str| Ok(SourceFile::new(path, &names));
    logic_of(compile(&SourceFile::new("1.lgc", main), &environment(), &includes))
}

#[test]
fn every_form_gives_what_the_fan_syntax_does() {
    let fan = r#"
        #message 1 "A long text goes on in the next line.\nIt has \"quotes\", a \\%, a q and a line\nbreak."
        #message 3 "Locked."
        if (f5) {
          load.view(7); draw(o2); position.v(o0, v30, v31); set.key(0, 59, c2); set.string(s1, m1);
          v31 = 2; v31 = 255;
        } else { v31++; v30--; }
        Again:
        if (!f40 && (said("look", "tree") || controller(c2) || has(i1)) && v31 <= 3) {
          *v31 = 4; *v31 = v30; v30 = *v31; v31 += 1; v31 -= v30;
          get(i1); draw(o1); draw(o1); print(m3); goto(Again);
        }
        if (v31 != v30 && v31 == 2 && v31) { new.room(2); }
        return();"#;
    assert_eq!(report(ROOM), "");
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            logic(&ROOM.replace("\r\n", "\n").replace('\n', line_end)),
            logic_of(attempt(fan))
        );
    }
}

#[test]
fn the_slips_that_sierras_compiler_let_through_are_warnings() {
    let fan = r#"
        #message 1 "Sierra's compiler passed over the dot."
        if (f5) { v31 = 5; v31 = 44; goto(Out); print(m1); goto(Past); print(m2); Past: }
        if (said("look", 65535)) {}
        Out: return();"#;
    assert_eq!(logic(SLIPS), logic_of(attempt(fan)));
    assert_fresh("tests/cases/slips.txt", &report(SLIPS));
}

#[test]
fn one_run_reports_every_error() {
    assert_fresh("tests/cases/errors.txt", &report(include_str!("cases/errors.cg")));
}

#[test]
fn a_declaration_says_what_is_written() {
    assert_eq!(logic("anything(ego); anything(f1); return()").code, [1, 0, 1, 40, 0, 0]);
    let old = "%action quit() 134 %test said2(WORD, WORD) 200 if (said2(look, tree)) {quit()}";
    assert_eq!(logic(old).code, [255, 200, 2, 0, 3, 0, 255, 1, 0, 134, 0]);
    assert!(report(old).contains("the game's interpreter has no `said2`"));
    assert!(report(old).contains("declared with 0 parameters, and the game's interpreter reads 1"));
}

#[test]
fn names_are_mapped_by_what_the_interpreter_takes_them_for() {
    use daventry_formats::commands::Operand::{Controller, Item, Object};
    let text = "%object key 1 %define c.help 2 get(key); draw(key); set.key(0, 59, c.help);";
    let map = compiled(&source(text)).map;
    let expected = [(Item, 1, "key"), (Object, 1, "key"), (Controller, 2, "c.help")];
    assert_eq!(Vec::from_iter(map.names()), expected);
    assert_eq!(map.place(2).unwrap().text(), "draw(key)");
}

#[test]
fn nesting_is_limited() {
    let blocks = |depth: usize| "if (f1) {".repeat(depth) + &"}".repeat(depth);
    assert_eq!(report(&blocks(100)), "");
    for text in [blocks(101), blocks(5000), "else {".repeat(5000)] {
        let diagnostics = compiled(&source(&text)).diagnostics;
        assert!(diagnostics.iter().any(|it| it.message == "blocks are nested more than 100 deep"));
    }
    assert_eq!(report("%include \"deep15\""), "");
    assert!(report("%include \"deep16\"").contains("includes are nested more than 16 deep"));
    assert!(report("%define a b %define b a a();").contains("unknown command `a`"));
}

#[test]
fn formatting_keeps_the_syntax() {
    let tidy = |text: &str| format(&SourceFile::new("RM1.CG", text)).unwrap();
    let all = [SYSDEFS, ROOM, SLIPS].concat().replace("\r\n", "\n");
    assert_fresh("tests/cases/room-formatted.txt", &tidy(&all));
    assert_eq!(tidy(&all.replace('\n', "\r\n")), tidy(&all).replace('\n', "\r\n"));
}

#[test]
fn converting_keeps_names_and_comments() {
    let [room, slips] = [ROOM, SLIPS].map(|text| text.replace("\r\n", "\n"));
    let texts = [converted(&room).concat(), converted(&slips)[1].clone()];
    assert_fresh("tests/cases/room-converted.txt", &texts.concat());
    for text in [room, slips] {
        assert_eq!(converted_logic(&text), logic(&text));
    }
}

const STATEMENTS: &[&str] = &[
    "work = -1",
    "work @= v30 ;",
    "v30 =@ work ,",
    "++ work",
    "work -= ego ; ;",
    "position.f ( ego ; work , v30 )",
    "set.key ( 0 , two , two )",
    "say ( two ) )",
    "get ( ego ) ; draw ( ego )",
    "if ( ! f1 && ( work != 2 || said ( look , else ) ) ) { { work += two }",
    "if ( f1 ) { if ( work ) { } } else { goto end }",
    "; else { load.view ( v.door/open ) }",
    "%define~n~-5",
    "#view~w~two",
    "%action stop ( ) 0",
    "%message two \"c\nd\" ;",
];
const GAPS: &[&str] = &[" ", " ", "\t ", "\n", "\n\n\n", " [ c \n", "\n[ \"c\n"];
const JUNK: &str = "if else goto %define #var %object %action %test %include %tokens %message ( ) { } \
    , ; : ! && || & = == < + - ++ += @= =@ @ \" \"é\" \\ [ \n \r \t work f1 ego said look print VAR \
    WORDLIST WORD 1 -1 3x 99999999999 x ж \u{feff} \u{1a} \0";

fn check_formatting(source: &SourceFile) {
    let Ok(once) = format(source) else { return };
    let tidy = source.with_text(&once);
    assert_eq!(format(&tidy).ok(), Some(once));
    assert_eq!(compiled(&tidy).logic, compiled(source).logic);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn formatting_and_converting_keep_the_meaning_whatever_the_layout(
        statements in vec(select(STATEMENTS), 0..6),
        gaps in vec(select(GAPS), 1..40),
    ) {
        let program = format!("%define~two~2 {} :end", statements.join(" "));
        let spaced = program.split(' ').zip(gaps.iter().cycle()).flat_map(|(token, gap)| [token, gap]);
        let text = spaced.collect::<String>().replace('~', " ");
        prop_assert_eq!(converted_logic(&text), logic(&text), "{}", converted(&text)[1]);
        let source = source(&text);
        check_formatting(&source);
        let visible = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(visible(&format(&source).unwrap()), visible(source.text()));
    }

    #[test]
    fn any_text_compiles_or_has_an_error(
        pieces in vec(select(Vec::from_iter(JUNK.split(' '))), 0..12),
        tail in any::<String>(),
    ) {
        for text in [pieces.concat(), pieces.join(" "), pieces.concat() + &tail] {
            let source = source(&text);
            let compiled = compiled(&source);
            let failed = compiled.diagnostics.iter().any(|it| it.to_string().starts_with("error"));
            prop_assert_eq!(compiled.logic.is_none(), failed);
            check_formatting(&source);
            if !failed {
                converted(&text);
            }
        }
    }
}
