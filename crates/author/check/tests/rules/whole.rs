//! The checker as a whole: on our own games, on edits, and on any bytes.

use daventry_check::{Checker, Report, Rule};
use daventry_fixture::Sources;
use daventry_formats::encode;
use daventry_formats::logic::Logic;
use daventry_logic::{Address, NoIncludes, SourceFile, compile};
use proptest::prelude::*;

use crate::{Sample, environment};

#[test]
fn the_template_and_the_bundled_game_are_clean() {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bundled/game");
    let bundled = daventry_host::open(bundled.as_ref(), None).unwrap();
    for game in [Sources::template().game(), bundled] {
        assert_eq!(Report::of_game(&game), Default::default());
    }
}

#[test]
fn a_built_game_has_logics_and_offsets() {
    let game = Sample::room("v40 = 1; call(9);").0.game();
    let report = Report::of_game(&game);
    assert_eq!(report.diagnostics[0].address, Some(Address::Code { logic: 1, offset: 3 }));
}

#[test]
fn a_source_with_errors_keeps_its_last_good_meaning() {
    let game = Sample::room("if (f40) {}").logic(2, "set(f40); call(9);").0.game();
    let mut checker = Checker::new(&game, None);
    let mut rules_after = |text: &str| {
        let compiled = compile(&SourceFile::new("2", text), &environment(&game), &NoIncludes);
        checker.set_logic(2, &compiled);
        checker
            .report(&game, Vec::new())
            .diagnostics
            .iter()
            .map(|it| it.rule.and_then(Rule::from_name).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(rules_after("set(f40"), []);
    assert_eq!(rules_after("return();"), [Rule::FlagNeverSet]);
}

#[test]
fn an_empty_source_hides_nothing_but_one_that_never_compiled_may_set_anything() {
    let sample = Sample::room("if (f40) {}").file("logics/2.lgc", "");
    sample.finds(&["1.lgc:1 flag-never-set"]);
    let game = sample.0.game();
    let mut checker = Checker::new(&game, None);
    let broken = compile(&SourceFile::new("2", "set(f40"), &environment(&game), &NoIncludes);
    checker.set_logic(2, &broken);
    assert_eq!(checker.report(&game, Vec::new()).diagnostics, []);
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../../../docs/checking.md");
    for rule in Rule::ALL {
        assert!(manual.contains(&format!("| `{}` |", rule.name())), "{rule:?}");
    }
}

/// Small operands, jumps and tests, so that much of it decodes.
fn code() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        4 => (1..=0xB5_u8, [0..45_u8, 0..45_u8]).prop_map(|(opcode, [a, b])| vec![opcode, a, b]),
        2 => (1..=5_u8, 0..45_u8, 0..9_u8).prop_map(|(test, a, skip)| vec![0xFF, test, a, 1, 0xFF, skip, 0]),
        1 => (0..9_u8, 0..9_u8).prop_map(|(word, skip)| vec![0xFF, 0x0E, 1, word, 0, 0xFF, skip, 0]),
        1 => (-9..9_i16).prop_map(|by| [&[0xFE][..], &by.to_le_bytes()].concat()),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #[test]
    fn findings_lie_inside_any_code(code in code(), text in any::<Vec<u8>>()) {
        let length = code.len();
        let logic = Logic { code, messages: vec![Some(text.into_iter().filter(|&it| it != 0).collect())] };
        let game = Sample::room("call(2);").file("logics/2.bin", encode::logic(&logic).unwrap()).0.game();
        for finding in Report::of_game(&game).diagnostics {
            let is_inside = matches!(finding.address, Some(Address::Code { logic: 2, offset }) if offset < length);
            prop_assert!(is_inside, "{finding:?}");
        }
    }
}
