use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;

use super::*;
use crate::container::{self, Container, Record, Storage};
use crate::inventory::{Inventory, Item};
use crate::logic::Logic;
use crate::sound::{Note, Sound};
use crate::view::{Cel, Loop, Mirroring, View};
use crate::words::{Group, Vocabulary, Word, stored_words};
use crate::{Kind, ResourceId, TextKey};

type Resources = BTreeMap<ResourceId, Vec<u8>>;

fn stored(resources: &Resources, container: Container) -> BTreeMap<String, Vec<u8>> {
    volumes(resources, Storing { container, prefix: "", key: TextKey::SIERRA }).unwrap()
}

fn read_back(resources: &Resources, container: Container) -> BTreeMap<ResourceId, Record> {
    let files = stored(resources, container);
    let tables = match container {
        Container::V2 => Kind::ALL.map(|kind| files[kind.directory_file()].as_slice()),
        Container::V3 => container::split_directory(&files["DIR"]).unwrap(),
    };
    let mut records = BTreeMap::new();
    for (kind, table) in Kind::ALL.into_iter().zip(tables) {
        for (number, entry) in container::read_directory(table, container) {
            let volume = &files[&format!("VOL.{}", entry.volume)];
            assert_eq!(volume[entry.offset + 2] & 15, entry.volume);
            let record = container::read_record(volume, entry.offset, container).unwrap();
            records.insert(kind.id(number), record);
        }
    }
    records
}

fn text() -> impl Strategy<Value = Vec<u8>> {
    vec(1..=255_u8, 0..12)
}

fn any_container() -> impl Strategy<Value = Container> {
    prop_oneof![Just(Container::V2), Just(Container::V3)]
}

fn any_loop(colours: std::ops::Range<u8>) -> impl Strategy<Value = Loop> {
    let cel = (0..40_u8, 0..4_u8, colours.clone(), vec((colours, 1..20_usize), 1..9)).prop_map(
        |(width, height, transparent, runs)| {
            let pixels = runs.iter().flat_map(|&(colour, length)| vec![colour; length]).cycle();
            let pixels = pixels.take(usize::from(width * height)).collect();
            Cel { width, height, transparent, pixels }
        },
    );
    vec(cel, 0..3).prop_map(|cels| Loop { cels })
}

fn mirrored(mut each: Loop) -> Loop {
    each.cels.iter_mut().for_each(Cel::mirror);
    each
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn any_bytes_survive_a_volume(
        container in any_container(),
        given in btree_map(
            (1..4_usize, any::<u8>()).prop_map(|(kind, number)| Kind::ALL[kind].id(number)),
            prop_oneof![vec(0..3_u8, 0..9000), vec(0..24_u8, 0..6000), vec(0xEF..=0xFF_u8, 0..6)],
            0..4,
        ),
    ) {
        let found = read_back(&given, container).into_iter().map(|(id, record)| (id, record.data));
        prop_assert_eq!(found.collect::<Resources>(), given);
    }

    #[test]
    fn logics_survive_a_volume(
        container in any_container(),
        code in vec(0..2_u8, 0..600),
        messages in vec(option::of(text()), 0..9),
    ) {
        let (id, given) = (Kind::Logic.id(7), Logic { code, messages });
        let records = read_back(&[(id, logic(&given).unwrap())].into(), container);
        prop_assert_eq!(Logic::from_record(&records[&id], TextKey::SIERRA), Ok(given));
    }

    #[test]
    fn words_survive_and_the_index_finds_them(list in vec(("[ 1abz]{1,4}", any::<u16>()), 0..40)) {
        let mut given: Vec<_> =
            list.into_iter().map(|(text, group)| Word { text, group: Group(group) }).collect();
        let file = words(&given).unwrap();
        given.sort_by_key(|word| word.text.clone());
        let found = Vocabulary::decode(&file).unwrap();
        prop_assert_eq!(found.words(), given);
        for (letter, &slot) in ('a'..='z').zip(file.as_chunks().0) {
            let first = stored_words(&file).find(|stored| stored.word.text.starts_with(letter));
            let offset = first.map_or(0, |stored| stored.bytes.start);
            prop_assert_eq!(usize::from(u16::from_be_bytes(slot)), offset);
        }
    }

    #[test]
    fn items_survive(
        items in vec((text(), any::<u8>()).prop_map(|(name, room)| Item { name, room }), 0..=256),
        last_object: u8,
        encrypted: bool,
    ) {
        let given = Inventory { last_object, items, encrypted };
        let file = inventory(&given, TextKey::SIERRA).unwrap();
        prop_assert_eq!(Inventory::decode(&file, TextKey::SIERRA), Ok(given));
    }

    #[test]
    fn sounds_survive(notes in vec((0..4_usize, 0..u16::MAX, 0..1024_u16, 0..16_u8), 0..30)) {
        let mut given = Sound::default();
        for (voice, duration, divisor, attenuation) in notes {
            let divisor = if voice == 3 { divisor % 8 } else { divisor };
            given.voices[voice].push(Note { duration, divisor, attenuation });
        }
        prop_assert_eq!(Sound::decode(&sound(&given).unwrap()), Ok(given));
    }

    #[test]
    fn views_survive_with_any_loops_mirrored(
        drawn in vec(any_loop(0..16), 3),
        picks in vec((0..3_usize, any::<bool>()), 0..12),
        description in option::of(text()),
        mirroring in prop_oneof![Just(Mirroring::InCels), Just(Mirroring::InLoops)],
    ) {
        let pick = |(index, turned): (usize, bool)| {
            if turned { mirrored(drawn[index].clone()) } else { drawn[index].clone() }
        };
        let loops = picks.into_iter().map(pick).collect();
        let given = View { loops, description, has_256_colours: false };
        prop_assert_eq!(View::decode(&view(&given, mirroring).unwrap(), mirroring), Ok(given));
    }

    #[test]
    fn views_of_256_colours_survive(loops in vec(any_loop(1..255), 0..4)) {
        let given = View { loops, description: None, has_256_colours: true };
        let data = view(&given, Mirroring::InCels).unwrap();
        prop_assert_eq!(View::decode(&data, Mirroring::InCels), Ok(given));
    }
}

#[test]
fn a_mirrored_loop_is_shared_with_room_to_turn() {
    let cel = Cel { width: 3, height: 1, transparent: 5, pixels: vec![1, 2, 5] };
    let right = Loop { cels: vec![cel] };
    let given = View { loops: vec![right.clone(), mirrored(right)], ..View::default() };
    let expected = [1, 1, 2, 0, 0, 9, 0, 9, 0, 1, 3, 0, 3, 1, 0x85, 0x11, 0x21, 0, 0];
    assert_eq!(view(&given, Mirroring::InCels).unwrap(), expected);
}

#[test]
fn version_3_compresses_what_it_can() {
    let text = Logic { code: vec![0], messages: vec![Some(vec![b'a'; 200])] };
    let resources = Resources::from([
        (Kind::Logic.id(0), logic(&text).unwrap()),
        (Kind::Logic.id(1), logic(&Logic::default()).unwrap()),
        (Kind::Picture.id(0), vec![0xF0, 10, 0xF2, 11, 0xFF]),
        (Kind::Picture.id(1), vec![0xF0, 10, 0xF2, 0x9D, 0xFF]),
    ]);
    let records = read_back(&resources, Container::V3);
    let storage: Vec<_> = records.values().map(|record| record.storage).collect();
    assert_eq!(storage, [Storage::Lzw, Storage::Plain, Storage::Nibbles, Storage::Plain]);
}

#[test]
fn lzw_ends_well_at_every_length() {
    let noise: Vec<u8> = (0..2200_u32).map(|at| (at * at / 7 + at / 256) as u8).collect();
    for length in (0..noise.len()).filter(|length| length % 256 > 250 || length % 256 < 40) {
        let data = [vec![0; 9000], noise[..length].to_vec()].concat();
        let records = read_back(&[(Kind::View.id(0), data.clone())].into(), Container::V3);
        assert_eq!(records[&Kind::View.id(0)], Record { data, storage: Storage::Lzw });
    }
}

#[test]
fn volumes_are_split_until_there_are_no_more() {
    let sounds = |last| (0..=last).map(|n| (Kind::Sound.id(n), vec![n; 65_000])).collect();
    let resources: Resources = sounds(40);
    assert_eq!(stored(&resources, Container::V2)["VOL.2"].len(), 9 * 65_005);
    assert_eq!(read_back(&resources, Container::V2)[&Kind::Sound.id(40)].data, [40; 65_000]);
    let storing = Storing { container: Container::V2, prefix: "", key: TextKey::SIERRA };
    let error = volumes(&sounds(255), storing).unwrap_err().to_string();
    assert_eq!(error, "sound 240 does not fit: a game has 15 volumes of 1 MiB");
}

#[test]
fn what_does_not_fit_is_refused() {
    let wordy = Logic { code: vec![0], messages: vec![Some(vec![b'a'; 300]); 250] };
    let error = logic(&wordy).unwrap_err().to_string();
    assert_eq!(error, "the logic takes 75756 bytes, and the limit is 65535");
    assert!(words(&[Word { text: "café".into(), group: Group(2) }]).is_err());
}
