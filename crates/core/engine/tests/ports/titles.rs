//! Knowing Sierra's games, and mending them.

use daventry_engine::{Input, Key, Machine};
use daventry_formats::bytecode::IF;
use daventry_formats::commands::Action::*;
use daventry_formats::commands::Test;
use daventry_formats::{Flag, Var};
use daventry_loader::Platform;

use crate::making::*;

const CYCLES: Var = Var(100);

fn named(main: &[u8], id: &str, text: &str) -> Draft {
    Draft::new(main).logic(9, &code(&[(SetGameId, &[1])]), &[id, text])
}

fn full_size(draft: Draft) -> Draft {
    (10..70).fold(draft, |draft, number| draft.logic(number, &[], &[]))
}

fn sierras(main: &[u8], id: &str, text: &str) -> Machine {
    start(load(full_size(named(main, id, text)).files()))
}

#[test]
fn the_fourteen_are_known_and_get_their_interpreters() {
    for (id, text, is_version_3, title, profile) in [
        ("KQ1", "Daventry", false, "King's Quest I", "2.917"),
        ("KQ2", "Hagatha", false, "King's Quest II", "2.917"),
        ("KQ3", "Manannan", false, "King's Quest III", "2.936"),
        ("KQ4", "Rosella", true, "King's Quest IV", "3.002.086"),
        ("SQ", "The Sariens", false, "Space Quest I", "2.917"),
        ("SQ2", "Vohaul", false, "Space Quest II", "2.936"),
        ("LLLLL", "Larry", false, "Leisure Suit Larry", "2.440"),
        ("PQ", "Lytton", false, "Police Quest", "2.936"),
        ("MH", "ORB", true, "Manhunter: New York", "3.002.107"),
        ("MH2", "Orb", true, "Manhunter 2: San Francisco", "3.002.149"),
        ("GR", "gold", true, "Gold Rush!", "3.002.149"),
        ("BC", "Cauldron", false, "The Black Cauldron", "2.440"),
        ("BC", "Cauldron", true, "The Black Cauldron", "3.002.098"),
        ("MG", "Goose", false, "Mixed-Up Mother Goose", "2.917"),
        ("DP", "The playground", false, "Donald Duck's Playground", "2.440"),
    ] {
        let draft = match is_version_3 {
            true => named(&[], "", text).version_3(id),
            false => named(&[], id, text),
        };
        let game = load(full_size(draft).files());
        assert_eq!((game.sierra_title(), &*game.title), (Some(title), title));
        assert_eq!(game.profile.name, profile, "{title}");
    }
}

#[test]
fn manhunter_sets_no_id_and_is_known_by_its_name() {
    let texts = ["MANHUNTER:NEW YORK", "The Orbs"];
    let title = |draft: Draft| load(full_size(draft.logic(8, &[], &texts)).files()).sierra_title();
    assert_eq!(title(Draft::new(&[])), Some("Manhunter: New York"));
    assert_eq!(title(named(&[], "DEMO", "")), None);
}

#[test]
fn a_fan_game_that_borrows_from_sierra_is_not_taken_for_its() {
    for draft in [
        named(&[], "SQ", "Sariens"),
        full_size(named(&[], "SQ", "A tale of my own")),
        full_size(named(&[], "MINE", "Sariens").logic(8, &[], &["SQ"])),
    ] {
        let game = load(draft.files());
        assert_eq!(
            (game.sierra_title(), &*game.title, game.repairs().count()),
            (None, "folder", 0)
        );
    }
}

#[test]
fn a_copys_own_data_outranks_the_usual_version() {
    let profile = |main: &[u8], file: Option<(&str, &[u8])>| {
        let mut files = full_size(named(main, "SQ", "Sarien")).files();
        files.extend(file.map(|(name, data)| (name.into(), data.into())));
        load(files).profile.name
    };
    assert_eq!(profile(&[], Some(("AGIDATA.OVL", b"Version 2.426"))), "2.426");
    assert_eq!(profile(&[], Some(("OBJECT", OBJECT))), "2.272");
    assert_eq!(profile(&[Quit.opcode(), Set.opcode(), 200], Some(("OBJECT", OBJECT))), "2.089");
    assert_eq!(profile(&code(&[(SetPriBase, &[9])]), None), "2.936");
    assert_eq!(profile(&[], Some(("OBJECT", AMIGA_OBJECT))), "amiga-2.082");
}

#[test]
fn gold_rush_is_given_a_speed_in_room_1() {
    let measured = |room, platform| {
        let main = once(&code(&[(Set, &[172]), (NewRoom, &[room])]));
        let mut game = load(full_size(named(&main, "GR", "gold")).files());
        game.set_platform(platform);
        let machine = after(9, start(game));
        (machine.var(Var(165)), machine.var(Var(167)), machine.flag(Flag(172)))
    };
    assert_eq!(measured(1, Platform::Pc), (20, 60, false));
    assert_eq!(measured(1, Platform::Amiga), (20, 60, true));
    assert_eq!(measured(1, Platform::Iigs), (10, 10, true));
    assert_eq!(measured(1, Platform::Coco3), (0, 0, true));
    assert_eq!(measured(2, Platform::Pc), (0, 0, true));
}

#[test]
fn flags_that_scripts_leave_set_are_cleared() {
    let main = once(&code(&[
        (Set, &[36]),
        (Set, &[103]),
        (AssignN, &[50, 20]),
        (LoadPic, &[50]),
        (DrawPic, &[50]),
        (NewRoom, &[2]),
    ]));
    let flags = |id, text| [36, 103].map(|it| after(1, sierras(&main, id, text)).flag(Flag(it)));
    assert_eq!(flags("LLLLL", "Larry"), [false, true]);
    assert_eq!(flags("SQ", "Sarien"), [true, false]);
    assert_eq!(flags("KQ1", "Daventry"), [true, true]);
}

/// Runs `body` in the cycle with this number, from 0.
fn in_cycle(number: u8, body: &[u8]) -> Vec<u8> {
    let body = [&code(&[(Increment, &[CYCLES.0])]), body].concat();
    [&[IF, Test::EqualN.opcode(), CYCLES.0, number, IF, body.len() as u8, 0], &*body].concat()
}

#[test]
fn mother_goose_counts_whole_seconds_from_zero() {
    let main = in_cycle(44, &code(&[(AssignN, &[Var::SECONDS.0, 0])]));
    let seconds = |id, text| [104, 105].map(|it| after(it, sierras(&main, id, text)).var(Var(11)));
    assert_eq!((seconds("MG", "Goose"), seconds("KQ1", "Daventry")), ([0, 1], [1, 1]));
}

#[test]
fn most_games_on_the_iigs_are_held_to_ten_cycles_a_second() {
    let cycles = |id, text| {
        let game = load(full_size(named(&[], id, text)).sounds(IIGS_SOUND).files());
        after(60, start(game)).var(CYCLES)
    };
    assert_eq!((cycles("PQ", "Lytton"), cycles("KQ2", "Hagatha")), (10, 20));
}

#[test]
fn text_that_a_new_room_would_wipe_out_stays_to_be_read() {
    let draft = |row, between: &[u8], cycle| {
        let text = once(&[&code(&[(Display, &[row, 5, 1])]), between].concat());
        [text, in_cycle(cycle, &code(&[(NewRoom, &[2])]))].concat()
    };
    let lost_ticks = |main: &[u8], id, text| 200 - after(200, sierras(main, id, text)).cycles();
    assert_eq!(lost_ticks(&draft(10, &[], 1), "SQ2", "Vohaul"), 120);
    assert_eq!(lost_ticks(&draft(10, &[], 1), "KQ1", "Daventry"), 0);
    assert_eq!(lost_ticks(&draft(10, &[], 3), "SQ2", "Vohaul"), 0, "it has been on show");
    assert_eq!(lost_ticks(&draft(24, &[], 1), "SQ2", "Vohaul"), 0, "it is below the picture");
    let cleared = code(&[(ClearLines, &[10, 10, 0])]);
    assert_eq!(lost_ticks(&draft(10, &cleared, 1), "SQ2", "Vohaul"), 0);

    let machine = after(50, sierras(&draft(10, &[], 1), "SQ2", "Vohaul"));
    let mut restored = Machine::restore(machine.prepared().clone(), &machine.save()).unwrap();
    assert_eq!(after(150, restored.clone()).save(), after(150, machine).save());
    restored.input(Input::Press(Key::ENTER));
    assert_eq!(after(10, restored).cycles(), 9);
}

#[test]
fn text_that_shows_nothing_new_holds_nothing_up_with_or_without_a_save() {
    // The scenery is black before the first picture, and so is this text.
    let setup = once(&code(&[(SetTextAttribute, &[0, 0]), (ShowPic, &[])]));
    let text = in_cycle(3, &code(&[(Display, &[10, 5, 1]), (NewRoom, &[2])]));
    let machine = after(1, sierras(&[setup, text].concat(), "SQ2", "Vohaul"));
    let restored = Machine::restore(machine.prepared().clone(), &machine.save()).unwrap();
    let ends = [machine, restored].map(|it| after(20, it));
    assert_eq!((ends[0].var(Var::ROOM), ends[0].var(CYCLES)), (2, 22));
    assert!(ends[0].save() == ends[1].save());
}
