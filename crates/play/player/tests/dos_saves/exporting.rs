use daventry_engine::dos::{self, ExportError};
use daventry_formats::TextKey;
use daventry_loader::{Platform, Profile};

use super::*;

fn export(sources: Sources, steps: &str) -> Result<Vec<u8>, ExportError> {
    dos::export(sources.start().play(steps).machine(), "x")
}

#[test]
fn a_save_is_sierras_but_for_its_pointers_and_the_order_of_its_script() {
    let save = dos::export(&at_the_save(sources(), "2.936"), "at ten").unwrap();
    assert_eq!((&save[..31], save.len()), (&SIERRAS_SAVE[..31], SIERRAS_SAVE.len()));
    let (ours, sierras) = (blocks(&save), blocks(SIERRAS_SAVE));
    let differing = |block: usize| {
        let pairs = ours[block].iter().zip(sierras[block]).enumerate();
        pairs.filter(|(_, (ours, sierras))| ours != sierras).map(|(at, _)| at).collect::<Vec<_>>()
    };
    // v8, which is free memory, and the timer.
    assert_eq!(differing(0), [7 + 8, 0x127]);
    assert!(differing(1).iter().all(|at| matches!(at % 43, 8 | 9 | 12 | 13 | 16..22)));
    assert_eq!([ours[2], ours[4]], [sierras[2], sierras[4]]);
    #[rustfmt::skip]
    let script = [
        2, 1,  4, 1,  6, 1,  2, 2,  8, 2,  6, 2,
        1, 2,  5, 0, 2, 0, 0, 100, 100, 0x09,  5, 0, 2, 0, 0, 58, 90, 0x49,  7, 2,
        0, 1,  1, 1,  3, 1,  0, 2,
    ];
    assert_eq!(ours[3][..script.len()], script);
}

#[test]
fn version_3_is_read_and_written_as_sierras_interpreters_have_it() {
    for (version, sierras) in VERSION_3_SAVES {
        let machine = at_the_save(sources(), version);
        let save = dos::export(&machine, "at ten").unwrap();
        let (ours, theirs) = (blocks(&save), blocks(sierras));
        assert_eq!((save.len(), ours[2], ours[4]), (sierras.len(), theirs[2], theirs[4]));
        // But for v8 and the timer.
        for part in [0..7 + 8, 7 + 9..0x127, 0x12B..theirs[0].len()] {
            assert_eq!(ours[0][part.clone()], theirs[0][part], "{version}");
        }
        let (_, imported) = dos::import(Arc::clone(machine.prepared()), sierras).unwrap();
        assert_eq!(log_of(imported).as_bytes(), SIERRAS_LOG, "{version}");
    }
}

#[test]
fn each_version_gets_its_layout_and_reads_it_back() {
    for name in Profile::names() {
        let machine = at_the_save(sources(), name);
        if machine.game().profile.platform != Platform::Pc || name == "2.001" {
            assert_eq!(dos::export(&machine, "x"), Err(ExportError::OtherPlatform));
            continue;
        }
        let save = dos::export(&machine, "x").unwrap();
        let blocks = blocks(&save);
        let (first, objects, count) = match name {
            "2.089" => (0x3DB, 7, 4),
            "2.230" | "2.272" => (0x3DB, 8, 4),
            _ if name.starts_with("2.4") => (0x5DF, 8, 5),
            "3.002.098" | "3.002.102" | "3.002.107" => (0x5E4, 8, 5),
            "3.002.149" => (0x404, 8, 5),
            _ => (0x5E1, 8, 5),
        };
        assert_eq!((blocks[0].len(), blocks[1].len(), blocks.len()), (first, 43 * objects, count));
        // Each field that follows a difference: the horizon, the script's size, s1 and the input row.
        let places = match first {
            0x3DB => [0x12D, 0x143, 0x20F, 0x3CF],
            0x404 => [0x12B, 0x13F, 0x233, 0x3F3],
            _ => [0x12B, 0x13F, 0x233, 0x5D3],
        };
        assert_eq!(places.map(|at| blocks[0][at]), [72, 30, b'T', 22], "{name}");
        let mut items = blocks[2].to_vec();
        if name.starts_with('3') {
            TextKey::SIERRA.apply(&mut items);
        }
        assert_eq!(items, self::blocks(SIERRAS_SAVE)[2], "{name}");

        let (_, imported) = dos::import(Arc::clone(machine.prepared()), &save).unwrap();
        // Four blocks keep no scan starts.
        let tail = if count == 4 { "5 7 2 99" } else { "5 7 1 99" };
        assert!(log_of(imported).ends_with(&format!("Tamsin, the last string, {tail}")), "{name}");
    }
}

#[test]
fn an_imported_save_is_exported_alike() {
    let first = dos::export(&at_the_save(sources(), "2.936"), "x").unwrap();
    let (_, machine) = dos::import(prepared(sources()), &first).unwrap();
    let second = dos::export(&machine, "x").unwrap();
    assert_eq!(blocks(&first)[1..], blocks(&second)[1..]);
    assert_eq!(log_of(machine).as_bytes(), SIERRAS_LOG);
}

#[test]
fn a_description_is_put_in_the_code_page_and_cut() {
    let machine = at_the_save(sources(), "2.936");
    let save = dos::export(&machine, "Café ☃\n and a great deal more than will fit").unwrap();
    let (description, _) = dos::import(prepared(sources()), &save).unwrap();
    assert_eq!(description, "Café ?? and a great deal more");
}

#[test]
fn a_moment_that_the_format_cannot_hold_is_refused() {
    let room = |setup| Sources::room(setup, "");
    assert!(export(room(""), "wait 1s").is_ok());
    assert_eq!(export(room("print(\"Hi\");"), "wait 1s"), Err(ExportError::InLogic(0)));
    assert!(export(room("print(\"Hi\");"), "wait 1s; key enter; wait 1s").is_ok());
    assert_eq!(export(room("text.screen();"), "wait 1s"), Err(ExportError::TextScreen));
    assert_eq!(export(room("quit(1);"), "wait 1s"), Err(ExportError::Ended));
    let cels = "add.to.pic(1, 0, 0, 9, 99, 0, 4);".repeat(12);
    assert_eq!(export(room(&cels), "wait 1s"), Err(ExportError::ScriptFull(50)));
    assert!(export(room("set.string(s23, \"kept\");"), "wait 1s").is_ok());
    let lost = Err(ExportError::TooManyStrings { slot: 24, room: 24 });
    assert_eq!(export(room("set.string(s24, \"lost\");"), "wait 1s"), lost);
    let crowd = "animate.obj(o17); set.view(o17, 1); position(o17, 9, 99); draw(o17);";
    assert_eq!(export(room(crowd), "wait 1s"), Err(ExportError::TooManyObjects(17)));
}

#[test]
fn a_view_that_is_shown_is_loaded_again_even_if_it_was_not_recorded() {
    let setup = "set(f7); load.view(2); load.logics(2); set.view(o0, 2); reset(f7);";
    let sources = Sources::room(setup, "").with("views/002.view", source("views/002.view"));
    let save = export(sources, "wait 1s").unwrap();
    assert_eq!(blocks(&save)[3][..14], [0, 1, 2, 0, 4, 0, 1, 1, 3, 1, 1, 2, 0, 0]);
}
