//! Whatever the bytes, a decoder gives a sound result or an error.

use daventry_formats::TextKey;
use daventry_formats::bytecode;
use daventry_formats::commands::Dialect;
use daventry_formats::container::{self, Container};
use daventry_formats::inventory::Inventory;
use daventry_formats::logic::Logic;
use daventry_formats::parser::{MOST_WORDS, Sentence};
use daventry_formats::picture::{self, Command};
use daventry_formats::sound::Sound;
use daventry_formats::tune::{MOST_VOICES, Tune, TuneFormat};
use daventry_formats::view::{Mirroring, View};
use daventry_formats::words::Vocabulary;
use proptest::prelude::*;

/// Mostly small numbers and markers, so that offsets and counts often make sense.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(
        prop_oneof![4 => Just(0), 4 => 0..24_u8, 1 => 0xF0..=0xFF_u8, 2 => any::<u8>()],
        0..200,
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_record_has_the_length_that_it_declares(marker: u8, length in 0..300_u16, stored in bytes()) {
        // agikit gives a picture's packed length in both fields, and so declares no other.
        prop_assume!(marker < 0x80 || stored.len() != usize::from(length));
        let header = [[0x12, 0x34].as_slice(), &[marker], &length.to_le_bytes(), &(stored.len() as u16).to_le_bytes()];
        let volume = [header.concat(), stored].concat();
        for container in [Container::V2, Container::V3] {
            if let Ok(record) = container::read_record(&volume, 0, container) {
                prop_assert_eq!(record.data.len(), usize::from(length));
            }
        }
    }

    #[test]
    fn a_directory_s_sections_lie_inside_it(file in bytes()) {
        if let Ok(tables) = container::split_directory(&file) {
            prop_assert!(tables.concat().len() + 8 <= file.len());
        }
    }

    #[test]
    fn every_cel_has_all_its_pixels(data in bytes(), mirroring in prop::sample::select(&[Mirroring::InCels, Mirroring::InLoops][..])) {
        for cel in View::decode(&data, mirroring).iter().flat_map(|view| &view.loops).flat_map(|each| &each.cels) {
            prop_assert_eq!(cel.pixels.len(), usize::from(cel.width) * usize::from(cel.height));
        }
    }

    #[test]
    fn every_point_is_in_the_picture(data in bytes()) {
        for command in picture::commands(&data) {
            if let Command::Path(path, operands) = command {
                prop_assert!(path.points(operands).all(|point| point.x < 160 && point.y < 168));
            }
        }
    }

    #[test]
    fn every_note_fits_the_chip(data in bytes()) {
        for note in Sound::decode(&data).iter().flat_map(|sound| &sound.voices).flatten() {
            prop_assert!(note.divisor < 1024 && note.attenuation < 16);
        }
    }

    #[test]
    fn a_tunes_voices_are_in_order_and_inside_its_length(kind in 1..=2_u8, data in bytes()) {
        use TuneFormat::*;
        let marked = [&[kind, 0], &*data].concat();
        for (format, data) in [(Iigs, &marked), (AppleII, &data), (Coco, &data), (SlowCoco, &data)] {
            let Ok(tune) = Tune::decode(data, format) else { continue };
            prop_assert!(tune.voices.len() <= MOST_VOICES);
            for tones in &tune.voices {
                let times = tones.iter().flat_map(|tone| [tone.start, tone.end]);
                prop_assert!(times.chain([tune.ticks]).is_sorted());
            }
            prop_assert_eq!(tune.to_sound().ticks(), tune.ticks);
        }
    }

    #[test]
    fn messages_and_names_hold_no_terminator(data in bytes()) {
        for logic in Logic::decode(&data, Some(TextKey::SIERRA)).iter() {
            prop_assert!(logic.numbered_messages().all(|(_, text)| !text.contains(&0)));
        }
        for inventory in Inventory::decode(&data, TextKey::SIERRA).iter() {
            prop_assert!(inventory.items.iter().all(|item| !item.name.contains(&0)));
        }
    }

    #[test]
    fn every_jump_lands_on_something_decoded(code in bytes()) {
        let found = bytecode::reachable(&code, Dialect::default());
        for target in found.values().flatten().flat_map(bytecode::Instruction::successors).flatten() {
            prop_assert!(target == code.len() || found.contains_key(&target));
        }
    }

    #[test]
    fn every_word_can_be_found_and_any_line_parsed(file in bytes(), line in "[a-c ,'é]{0,60}") {
        let vocabulary = Vocabulary::decode(&file).unwrap_or_default();
        prop_assert!(vocabulary.words().iter().all(|word| vocabulary.group_of(word.text.as_bytes()).is_some()));
        prop_assert!(Sentence::parse(line.as_bytes(), &vocabulary).words().count() <= MOST_WORDS);
    }
}
