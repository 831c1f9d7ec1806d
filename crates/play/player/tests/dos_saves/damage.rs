use daventry_engine::dos::{self, ImportError};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;

#[test]
fn a_save_that_is_cut_short_says_where() {
    let prepared = prepared(sources());
    let refusal = |file: &[u8]| dos::import(Arc::clone(&prepared), file).err();
    for length in (33..SIERRAS_SAVE.len()).step_by(19) {
        assert!(dos::is_save(&SIERRAS_SAVE[..length]));
        assert!(matches!(refusal(&SIERRAS_SAVE[..length]), Some(ImportError::CutShort(_))));
    }
    let message = refusal(&SIERRAS_SAVE[..1600]).unwrap().to_string();
    assert_eq!(message, "it is cut short in its screen objects");
    // Old ways of copying files padded them.
    assert_eq!(refusal(&[SIERRAS_SAVE, &[0x1A; 44]].concat()), None);
}

#[test]
fn other_files_are_told_apart() {
    let own = sources().start().player.save();
    for file in [&[][..], &[0; 3000], &own, source("logics/001.lgc").as_bytes()] {
        assert!(!dos::is_save(file));
    }
    let mut wider = SIERRAS_SAVE.to_vec();
    wider.splice(31..33, [&1536_u16.to_le_bytes()[..], &[0; 31]].concat());
    let refusal = dos::import(prepared(sources()), &wider).err();
    assert_eq!(refusal, Some(ImportError::OtherInterpreter(1536)));
}

#[test]
fn a_script_longer_than_any_game_can_ask_for_is_refused() {
    let refusal = |entries: u16| {
        let mut parts: Vec<_> = blocks(SIERRAS_SAVE).into_iter().map(Vec::from).collect();
        parts[0][0x141..0x143].copy_from_slice(&entries.to_le_bytes());
        parts[3] = [1, 1].repeat(entries.into());
        let framed =
            parts.iter().flat_map(|it| [&(it.len() as u16).to_le_bytes(), &it[..]].concat());
        dos::import(prepared(sources()), &[&[0; 31], &Vec::from_iter(framed)[..]].concat()).err()
    };
    assert_eq!([255, 256].map(refusal), [None, Some(ImportError::Damaged("list of resources"))]);
}

#[test]
fn a_damaged_save_is_refused_or_plays() {
    let prepared = prepared(sources());
    // Past the strings, nearly every byte matters.
    let place = prop_oneof![31..450_usize, 1510..SIERRAS_SAVE.len()];
    let changes =
        prop::collection::vec((place, prop_oneof![any::<u8>(), 0..9_u8, Just(255)]), 1..24);
    let config = ProptestConfig::with_cases(400);
    let played = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&changes, |changes| {
        let mut file = SIERRAS_SAVE.to_vec();
        changes.into_iter().for_each(|(at, byte)| file[at] = byte);
        dos::differences(&prepared, &file);
        if let Ok((_, mut machine)) = dos::import(Arc::clone(&prepared), &file) {
            prop_assert!(Machine::restore(Arc::clone(&prepared), &machine.save()).is_ok());
            (0..12).for_each(|_| machine.tick(&mut ()));
            frame_of(&machine);
            dos::export(&machine, "").ok();
            played.set(played.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!((100..400).contains(&played.get()), "{} played", played.get());
}
