//! Generated programs, and junk.

mod common;

use common::{attempt, environment, logic_of, trimmed};
use daventry_formats::bytecode::{GOTO, IF, NOT, OR};
use daventry_formats::commands::{Action, Test};
use daventry_formats::logic::Logic;
use daventry_logic::{SourceFile, decompile, format};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Low numbers are where names, messages and words are.
fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![3 => 0..8_u8, 1 => any::<u8>()]
}

fn action() -> impl Strategy<Value = Vec<u8>> {
    let actions = prop_oneof![Just(Action::Print), select(Action::ON_PC)];
    (actions, vec(byte(), 7)).prop_map(|(action, bytes)| {
        [&[action.opcode()], &bytes[..action.operands().len()]].concat()
    })
}

fn test() -> impl Strategy<Value = Vec<u8>> {
    (0..3_usize, select(Test::ON_PC), vec(byte(), 5)).prop_map(|(negations, test, bytes)| {
        let operands = match test {
            Test::Said => vec![2, bytes[0], 0, bytes[1], bytes[2]],
            _ => bytes[..test.operands().len()].into(),
        };
        [vec![NOT; negations], vec![test.opcode()], operands].concat()
    })
}

/// The bytes of an `if` up to its distance.
fn conditions() -> impl Strategy<Value = Vec<u8>> {
    let any_of = vec(test(), 0..4).prop_map(|tests| [vec![OR], tests.concat(), vec![OR]].concat());
    vec(prop_oneof![3 => test(), 1 => any_of], 0..4)
        .prop_map(|clauses| [vec![IF], clauses.concat(), vec![IF]].concat())
}

/// Instructions whose jumps go to any other, most often a little way on.
fn code() -> impl Strategy<Value = Vec<u8>> {
    let jump = (prop_oneof![2 => conditions(), 1 => Just(vec![GOTO])], any::<Index>(), 0..9_usize);
    let step = prop_oneof![
        action().prop_map(|bytes| (bytes, None)),
        jump.prop_map(|(bytes, far, near)| ([bytes, vec![0, 0]].concat(), Some((far, near)))),
    ];
    vec(step, 0..30).prop_map(|steps| {
        let mut offsets = vec![0];
        steps.iter().for_each(|(bytes, _)| offsets.push(offsets[offsets.len() - 1] + bytes.len()));
        let mut code = Vec::new();
        for (at, (bytes, jump)) in steps.iter().enumerate() {
            code.extend(bytes);
            if let Some((far, near)) = jump {
                let target = if *near == 0 { far.index(offsets.len()) } else { at + near };
                let distance = offsets[target.min(steps.len())].wrapping_sub(code.len()) as u16;
                code.splice(code.len() - 2.., distance.to_le_bytes());
            }
        }
        code
    })
}

fn messages() -> impl Strategy<Value = Vec<Option<Vec<u8>>>> {
    let common = select(&["", "a", "b", "%m2"][..]).prop_map(Vec::from);
    vec(proptest::option::weighted(0.9, prop_oneof![common, vec(1..=255_u8, 0..150)]), 0..8)
}

const STATEMENTS: &[&str] = &[
    "v9 = v8 - -1 ;",
    "* v9 = & v7 ;",
    "v9 = * v8 ;",
    "++ v9 ;",
    "v9 -- ;",
    "print ( \"a\" \"b\" ) ;",
    "position ( ego , 1 , 2 ) ; ;",
    "if ( ! f1 && ( v9 >= 2 || said ( \"look\" ) ) ) { v9 *= 2 ; }",
    "if ( f1 ) { if ( f2 ) { } } else if ( f3 ) { goto ( End ) ; } else { goto End ; }",
    "if ( f1 ) else goto ( End ) ;",
    "#define~n~-5",
    "#define~p~& v5",
    "#message 9 \"c\" \"d\"",
];
const GAPS: &[&str] =
    &[" ", " ", "\t ", "\n", "\n\n\n", " // c \n", "\n[ c\n", " /* c */ ", "\n/* c \n c */\n\n"];
const JUNK: &[&str] = &[
    "if",
    "else",
    "goto",
    "#define",
    "#include",
    "#message",
    "(",
    ")",
    "{",
    "}",
    ",",
    ";",
    ":",
    "!",
    "&&",
    "||",
    "&",
    "=",
    "==",
    "<=",
    "+",
    "-",
    "*",
    "/",
    "++",
    "+=",
    "\"",
    "\"é\"",
    "\"\\x",
    "\\",
    "[",
    "/*",
    "*/",
    "\n",
    "\r",
    " ",
    " ",
    "\t",
    "v1",
    "f1",
    "m0",
    "w1",
    "99999999999",
    "x",
    "said",
    "print",
    "quit",
    "ж",
    "\u{feff}",
    "\u{1a}",
    "\0",
];

fn tidy(text: &str) -> Option<String> {
    format(&SourceFile::new("test.lgc", text)).ok()
}

fn check_formatting(text: &str, once: &str) {
    assert_eq!(tidy(once).as_deref(), Some(once));
    assert_eq!(attempt(once).logic, attempt(text).logic);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn any_well_formed_logic_comes_back(number in 0..3_u8, code in code(), messages in messages()) {
        let logic = Logic { code, messages };
        let text = decompile(number, &logic, &environment()).unwrap();
        prop_assert_eq!(logic_of(attempt(&text)), trimmed(&logic), "{}", text);
        prop_assert_eq!(tidy(&text), Some(text));
    }

    #[test]
    fn any_bytes_are_refused_or_come_back(code in vec(prop_oneof![byte(), 0xFC..=0xFF_u8], 0..12)) {
        let logic = Logic { code, messages: Vec::new() };
        if let Ok(text) = decompile(1, &logic, &environment()) {
            prop_assert_eq!(logic_of(attempt(&text)), logic, "{}", text);
        }
    }

    #[test]
    fn formatting_keeps_comments_and_meaning_whatever_the_layout(
        statements in vec(select(STATEMENTS), 0..6),
        gaps in vec(select(GAPS), 1..40),
    ) {
        let program = format!("{} :End if ( f1 ) {{ Inner: }}", statements.join(" "));
        let spaced = program.split(' ').zip(gaps.iter().cycle()).flat_map(|(token, gap)| [token, gap]);
        let text = spaced.collect::<String>().replace('~', " ");
        logic_of(attempt(&text));
        let once = tidy(&text).unwrap();
        check_formatting(&text, &once);
        let visible = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(visible(&once), visible(&text));
    }

    #[test]
    fn any_text_compiles_or_has_an_error(pieces in vec(select(JUNK), 0..20), tail in any::<String>()) {
        for text in [pieces.concat(), pieces.join(" "), pieces.concat() + &tail] {
            let compiled = attempt(&text);
            let reports: Vec<_> = compiled.diagnostics.iter().map(ToString::to_string).collect();
            let failed = reports.iter().any(|report| report.starts_with("error"));
            prop_assert_eq!(compiled.logic.is_none(), failed);
            if let Some(once) = tidy(&text) {
                check_formatting(&text, &once);
            }
        }
    }
}

#[test]
fn blocks_too_deep_for_source_become_jumps() {
    let code = (0..300_u16).rev().flat_map(|inner| {
        let [low, high] = (5 * inner).to_le_bytes();
        [IF, Test::HaveKey.opcode(), IF, low, high]
    });
    let logic = Logic { code: code.collect(), messages: Vec::new() };
    assert_eq!(logic_of(attempt(&decompile(1, &logic, &environment()).unwrap())), logic);
}
