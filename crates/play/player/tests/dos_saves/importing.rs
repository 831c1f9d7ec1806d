use daventry_engine::dos::{self, ImportError};
use daventry_engine::{Input, Key};
use daventry_formats::{Flag, Kind, Var};

use super::*;

fn import(sources: Sources) -> Result<Machine, ImportError> {
    Ok(dos::import(prepared(sources), SIERRAS_SAVE)?.1)
}

fn differences(sources: Sources) -> Vec<String> {
    dos::differences(&prepared(sources), SIERRAS_SAVE)
}

#[test]
fn the_game_goes_on_as_it_did_in_sierras_interpreter() {
    assert!(dos::is_save(SIERRAS_SAVE));
    let (description, machine) = dos::import(prepared(sources()), SIERRAS_SAVE).unwrap();
    assert_eq!((description.as_str(), machine.var(Var::ROOM)), ("at ten", 1));
    assert!(machine.flag(Flag::RESTORED));
    assert_eq!(differences(sources()), [""; 0]);
    assert_eq!(log_of(machine).as_bytes(), SIERRAS_LOG);
}

#[test]
fn the_screen_is_that_of_a_save_of_our_own() {
    let mut own = at_the_save(sources(), "2.936");
    own.adopt(own.clone(), &mut ());
    assert!(frame_of(&import(sources()).unwrap()) == frame_of(&own));
}

#[test]
fn an_imported_game_can_be_saved_and_restored() {
    let machine = import(sources()).unwrap();
    let restored = Machine::restore(Arc::clone(machine.prepared()), &machine.save()).unwrap();
    assert_eq!(log_of(restored).as_bytes(), SIERRAS_LOG);
}

#[test]
fn the_menus_are_there_even_if_the_opening_waits_for_the_player() {
    let waiting = edited("logics/000.lgc", "v10 = 1;", "if (!have.key()) { return(); }");
    for sources in [sources(), waiting] {
        let mut machine = import(sources).unwrap();
        assert!(machine.carries(2));
        for key in [Key::ESCAPE, Key::ENTER] {
            machine.input(Input::Press(key));
            (0..10).for_each(|_| machine.tick(&mut ()));
        }
        assert!(!machine.carries(2));
    }
}

#[test]
fn another_build_is_told_by_its_cels_logics_and_objects() {
    let taller = edited("views/001.view", "e..\n", "e..\n    e..\n");
    assert_eq!(differences(taller.clone()), ["view 1 has changed"]);
    assert_eq!(import(taller).unwrap().position(4), Some((140, 160)));

    // The old offset would be in the middle of a command.
    let longer = edited("logics/002.lgc", "v101++;", "v101 += 1;");
    assert_eq!(differences(longer.clone()), ["logic 2 has changed"]);
    assert!(log_of(import(longer).unwrap()).ends_with("5 7 2 99"));

    let busier = edited("daventry.toml", "last_object = 7", "last_object = 20");
    assert_eq!(differences(busier), ["it has 8 screen objects, and this build 21"]);
}

#[test]
fn the_items_of_another_build_are_followed_by_name() {
    let items = "0 \"?\"\n1 \"rope\"\n2 \"Lamp\"\n3 \"map\" carried\n4 \"brass key\"\n5 \"hat\"\n";
    let build = sources().with("items.txt", items);
    assert_eq!(differences(build.clone()), ["its list of items differs"]);
    let machine = import(build).unwrap();
    assert_eq!([1, 2, 3, 4, 5].map(|item| machine.carries(item)), [false, true, true, true, false]);

    let renamed = edited("items.txt", "brass key", "iron key");
    assert_eq!(
        differences(renamed.clone()),
        ["it has an item \"brass key\", which this build lacks"]
    );
    assert!(import(renamed).unwrap().carries(1));
}

#[test]
fn another_game_is_refused() {
    let refusal = |sources| import(sources).err().unwrap();
    let strangers = sources().with("items.txt", "0 \"?\"\n1 \"sword\"\n2 \"lamp\"\n3 \"cake\"\n");
    assert_eq!(
        refusal(strangers).to_string(),
        "it is a save of another game: most of its items, such as \"brass key\", are not in this one"
    );
    let bare = Sources::new("").with("items.txt", source("items.txt"));
    assert_eq!(refusal(bare), ImportError::Lacking(Kind::Picture.id(1)));

    let named = |id| edited("logics/000.lgc", "v10 = 1;", &format!("set.game.id(\"{id}\");"));
    let machine = at_the_save(named("Moat"), "2.936");
    assert_eq!(dos::file_name(&machine, 3), "MOATSG.3");
    let save = dos::export(&machine, "x").unwrap();
    assert!(dos::import(prepared(named("Moat")), &save).is_ok());
    assert_eq!(
        dos::import(prepared(named("KQ1")), &save).err().unwrap().to_string(),
        "it is a save of another game: \"Moat\", not \"KQ1\""
    );
}

#[test]
fn a_room_gets_the_palette_that_its_logic_names() {
    let tinted = edited("logics/001.lgc", "show.pic();", "show.pic(); shake.screen(101);")
        .with(
            "logics/000.lgc",
            source("logics/000.lgc").replace("v10 = 1;", "if (!have.key()) { return(); }"),
        )
        .with("files/PAL.101", [0, 0, 63].repeat(64));
    assert_eq!(frame_of(&import(tinted).unwrap()).palette.0[2], [0, 0, 255]);
}
