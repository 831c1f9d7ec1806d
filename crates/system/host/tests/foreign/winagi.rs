//! What only WinAGI's projects have: ids, exported files and version 1's game file.

use std::fs;

use daventry_formats::Kind;
use daventry_loader::Game;

use crate::{Folder, logic, text};

#[test]
fn an_id_that_hides_a_reserved_name_means_whichever_fits() {
    for id in ["Ego", "ego"] {
        let wag = format!("[General]\nResDir = src\n[View3]\nID = {id}");
        let source = format!("set.view({id}, {id}); return();");
        let folder = Folder::with(&[("a.wag", &wag), ("src/Logic0.lgc", &source)]);
        assert_eq!(folder.game().logic(0), Ok(&logic("set.view(o0, 3); return();")));
        assert!(text(&folder.converted(), "logics/000.lgc").contains(&format!(", {id});")));
    }
}

#[test]
fn winagi_1_has_a_binary_file_and_names_of_its_own() {
    let record =
        |head: [u8; 3], text: &str| [&head[..], &[text.len() as u8, 0], text.as_bytes()].concat();
    let records = [
        record([131, 0, 0], "MOAT"),
        record([132, 0, 0], "3.002086"),
        record([137, 0, 0], "code"),
        record([192, 0, 1], "Hall"),
        record([192, 3, 1], "1DBD1A34"),
    ];
    let source = "if (new_room) { ego_dir = downleft; call(Hall); v9 = num_invobjects; } return();";
    let folder = Folder::with(&[("code/Hall.lgc", source)]);
    folder.write("a.wag", &[&records.concat()[..], b"WINAGI v1.0     "].concat());
    let game = folder.game();
    assert_eq!(game.logic(1), Ok(&logic("if (f5) { v6 = 6; call(1); v9 = 2; } return();")));
    assert_eq!((game.title.as_str(), game.profile.name), ("MOAT", "3.002.086"));
    assert!(text(&folder.converted(), "logics/001-Hall.lgc").ends_with(source));

    folder.write("a.wag", &[&records.concat()[..7], b"WINAGI v1.0     "].concat());
    assert_eq!(folder.problems().unwrap_err(), ["a.wag: one of its records runs past its end"]);
}

#[test]
fn an_exported_resource_stands_in_for_what_the_volumes_lack() {
    let picture =
        |game: &Game, number| game.record(Kind::Picture.id(number)).ok().map(|it| it.data.clone());
    let wag = "[General]\nResDir = src\n[Picture1]\nID = Hall\n[Picture2]\nID = Moat";
    let folder = Folder::with(&[("a.wag", wag), ("src/Logic0.lgc", "return();")]);
    let drawn = vec![0xF1, 0xFF];
    for name in ["Hall.agp", "Moat.AGP", "Picture3.agp", "picture.004"] {
        folder.write(&format!("src/{name}"), &drawn);
    }
    let pictures = |folder: &Folder| [1, 2, 3, 4].map(|number| picture(&folder.game(), number));
    let file = Some(drawn.clone());
    assert_eq!(pictures(&folder), [Some(vec![0xFF]), file.clone(), None, file.clone()]);
    let warning = "files that differ from the volumes are not used: src/Hall.agp".to_owned();
    assert!(folder.problems().unwrap().contains(&warning));

    for name in ["vol.0", "logdir", "picdir", "viewdir", "snddir"] {
        fs::remove_file(folder.join(name)).unwrap();
    }
    assert_eq!(pictures(&folder), [0; 4].map(|_| file.clone()));
    assert_eq!(folder.game().logic(0), Ok(&logic("return();")));
}
