//! agikit's projects.

use daventry_formats::Kind;

use crate::{Folder, logic, text};

#[test]
fn an_agikit_project_has_a_file_for_everything() {
    let picture = r#"{"commands": [
        {"type": "SetPictureColor", "colorNumber": 4}, {"type": "DisablePriorityDraw"},
        {"type": "RelativeLine", "startPosition": {"x": 9, "y": 8}, "relativePoints": [{"x": -1, "y": 2}]},
        {"type": "DrawXCorner", "startPosition": {"x": 1, "y": 2}, "steps": [{"axis": "x", "position": 3}]},
        {"type": "ChangePen", "settings": {"splatter": true, "shape": "rectangle", "size": 2}},
        {"type": "PlotWithPen", "points": [{"texture": 6, "position": {"x": 5, "y": 7}}]}]}"#;
    let items = r#"{"maxAnimatedObjects": 9, "objects": [{"name": "?", "startingRoomNumber": 0},
        {"name": "lamp", "startingRoomNumber": 255}]}"#;
    let folder = Folder::without_volumes(&[
        ("agikit-project.json", r#"{"agiVersion": {"major": 3, "minor": 2086}, "gameId": "MOAT"}"#),
        ("src/words.txt", "0: a the\n2: look \"look at\"\n"),
        ("src/object.json", items),
        ("src/logic/defines.agilogic", "#define gold v40"),
        (
            "src/logic/0.agilogic",
            "#include \"defines.agilogic\"\nif (said(\"look at\")) { gold++; get(\"lamp\"); } return();",
        ),
        ("src/pic/7.agipic", picture),
    ]);
    let game = folder.game();
    assert_eq!(game.logic(0), Ok(&logic("if (said(\"look\")) { v40++; get(i1); } return();")));
    let drawn = [0xF0, 4, 0xF3, 0xF7, 9, 8, 0x92, 0xF5, 1, 2, 3, 0xF9, 0x32, 0xFA, 6, 5, 7, 0xFF];
    assert_eq!(game.record(Kind::Picture.id(7)).unwrap().data, drawn);
    assert_eq!(
        (game.profile.name, &*game.prefix, game.inventory.last_object),
        ("3.002.086", "MOAT", 9)
    );
    assert_eq!(text(&folder.converted(), "logics/defines.lgh"), "#define gold v40");

    folder.write("src/pic/7.agipic", picture.replace("-1", "-8").as_bytes());
    assert_eq!(
        folder.problems().unwrap_err(),
        ["src/pic/7.agipic: command 3: a step is from -7 to 7"]
    );
    folder.write("src/object.json", items.replace("255", "256").as_bytes());
    assert!(folder.problems().unwrap_err()[0].starts_with("src/object.json:2: invalid value"));
}
