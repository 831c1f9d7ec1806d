use daventry_engine::Frame;
use daventry_graphics::font::glyph_of;
use daventry_player::{Player, Record, Script};

use super::Scratch;

/// Exports the new game's text, and fills in these translations.
fn translated(pairs: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.run("build game -o english", 0);
    scratch.run("translate export english -o new.po", 0);
    for (original, translation) in pairs {
        let entry = |text: &str| format!("msgid \"{original}\"\nmsgstr \"{text}\"\n");
        scratch.edit("new.po", &entry(""), &entry(translation));
    }
    scratch
}

const BUILD: &str = "translate build english new.po -o out";
const PICK_UP: &str = "You pick up the apple.";

#[test]
fn a_translated_game_is_played_in_its_language() {
    let scratch = translated(&[
        (PICK_UP, "Tu ramasses la pomme tombée…"),
        ("A red apple, hardly bruised.", "À peine abîmée."),
        ("apple", "pomme"),
        ("get, pick, pick up, take", "Récupère, prends"),
        ("apple, apples, fruit", "pomme"),
    ]);
    scratch.expect(BUILD, 0, &["translated 5 of", "code page 1252"]);
    let script = "wait 1s\nkey left\nuntil ego 0 0 56 167\nkey up\nuntil ego 0 0 159 128\nkey up\n\
        type shake tree\nuntil window\nkey enter\ntype récupère pomme\n\
        until message pomme tombée…\nkey enter\nuntil message won\nkey enter\nexpect has pomme\n\
        type look apple\nuntil message À peine abîmée.";
    scratch.write("french.play", script);
    scratch.run("run out --script french.play", 0);
}

#[test]
fn the_code_page_follows_the_letters() {
    translated(&[(PICK_UP, "Größer – ja")]).expect(BUILD, 0, &["code page 437"]);
    let russian = translated(&[(PICK_UP, "Яблоко")]);
    russian.expect(BUILD, 0, &["code page 866"]);
    russian.expect(&format!("{BUILD} --code-page 437"), 1, &["437 has no 'Я'", "new.po:"]);
    translated(&[(PICK_UP, "Jabłko")]).expect(BUILD, 0, &["code page 1250"]);
    translated(&[("fence", "φράχτης")]).expect(BUILD, 0, &["code page 1253"]);
    translated(&[(PICK_UP, "りんご")]).expect(BUILD, 1, &["has no 'り'"]);
}

#[test]
fn what_would_break_the_game_is_pointed_out() {
    let scratch = translated(&[
        ("You have won, with all %v7 points!", "Gewonnen!"),
        ("Speed", "Die Geschwindigkeit des ganzen Spiels"),
        ("fence", "Zaun"),
        ("path, road", "Weg, Zaun"),
    ]);
    scratch.write("new.po", scratch.read("new.po") + "msgid \"Gone.\"\nmsgstr \"Weg.\"\n");
    let wanted = [
        "lacks the original's %v7",
        "too long for the bar",
        "\"zaun\" means this now, and no longer \"fence\"",
        "the game has no text for this translation",
    ];
    scratch.expect(BUILD, 0, &wanted);
    let wide = translated(&[("Sound:off", "Ton ist ausgeschaltet")]);
    wide.expect(BUILD, 1, &["21 characters, and there is room for 14"]);
}

#[test]
fn a_context_gives_one_logic_a_translation_of_its_own() {
    let scratch = translated(&[(PICK_UP, "Everywhere")]);
    let entry = format!("msgctxt \"logic 1\"\nmsgid \"{PICK_UP}\"\nmsgstr \"Here\"\n");
    scratch.write("new.po", scratch.read("new.po") + &entry);
    scratch.run(BUILD, 0);
    scratch.run("unpack out -o source", 0);
    assert!(scratch.read("source/logics/001.lgc").contains("print(\"Here\")"));
}

/// The final screen's text, as far as it is drawn in the letters of `alphabet`, black on white or
/// the other way round.
fn screen(scratch: &Scratch, script: &str, alphabet: &str) -> Vec<String> {
    let game = daventry_host::open(&scratch.path("out"), None).unwrap();
    let (mut player, mut frame) = (Player::new(game, 1), Frame::default());
    let script = Script::parse(script.replace("; ", "\n").as_bytes()).unwrap();
    script.play(&mut player, &mut Record::default()).unwrap();
    player.machine().render(&mut frame);
    let cell = |row: usize, column: usize| {
        let white: [u8; 8] = std::array::from_fn(|y| {
            let pixels = &frame.pixels[(8 * row + y) * Frame::WIDTH + 8 * column..][..8];
            pixels.iter().rfold(0, |bits, &pixel| bits << 1 | u8::from(pixel == 15))
        });
        let shapes = [white, white.map(|bits| !bits)];
        alphabet.chars().find(|&it| shapes.contains(&glyph_of(it).unwrap())).unwrap_or(' ')
    };
    (0..25).map(|row| (0..40).map(|column| cell(row, column)).collect()).collect()
}

#[test]
fn the_interpreter_speaks_the_language_too_and_a_project_keeps_that() {
    let scratch = translated(&[
        ("Score:%v3 of %v7", "Points: %v3/%v7"),
        ("You are carrying:", "Tu portes déjà:"),
        ("nothing", "rien"),
        ("There are no saved games to restore.", "Aucune partie."),
        ("apple tree, branch, branches, tree, trunk", "arbre"),
    ]);
    scratch.run(BUILD, 0);
    assert!(screen(&scratch, "wait 1s", "Points:0/5")[0].starts_with(" Points: 0/5 "));
    scratch.run("unpack out -o source", 0);
    let script = "do inventory\nexpect message tu portes déjà: rien\ndo restore\n\
        expect message aucune partie\ndo look l'arbre\nexpect message wobbly";
    scratch.write("french.play", script);
    scratch.run("run source --script french.play", 0);
}

#[test]
fn words_of_another_alphabet_are_understood_and_survive_unpacking() {
    let scratch = translated(&[
        ("examine, l, look, look at, x", "Осмотреть"),
        ("apple tree, branch, branches, tree, trunk", "дерево, ёлку"),
    ]);
    scratch.expect(BUILD, 0, &["code page 866"]);
    scratch.write(
        "russian.play",
        "do осмотреть ЁЛКУ\nexpect message wobbly\ndo ель\nexpect message \"ель\".",
    );
    scratch.run("run out --script russian.play", 0);
    scratch.run("unpack out -o source", 0);
    scratch.run("run source --script russian.play", 0);
    scratch.expect("check source --strict", 0, &[]);
}

#[test]
fn hebrew_runs_from_right_to_left() {
    let scratch = translated(&[
        ("Score:%v3 of %v7", "ניקוד %v3 (%v7)"),
        ("You cannot do that here.", r"אי אפשר\nכאן."),
        ("fence", "גדר"),
        ("Game", "משחק"),
        ("Action", "פעולה"),
    ]);
    scratch.expect(BUILD, 0, &["code page 1255"]);
    let shown = |script| screen(&scratch, script, "ניקודאפשרכןגמחעלה05().<_");
    let typed = shown("wait 1s; key code+226; key code+227; wait 1s");
    assert!(typed[0].ends_with(" (5) 0 דוקינ "), "{typed:#?}");
    assert!(typed[22].ends_with(" _דג<"), "{typed:#?}");
    let window = shown("wait 1s; type גדר; until window");
    assert_eq!([&window[10], &window[11]].map(|it| it.trim_end().chars().count()), [23; 2]);
    assert_eq!([window[10].trim(), window[11].trim()], ["רשפא יא", ".ןאכ"]);
    assert!(shown("wait 1s; key escape; wait 1s")[0].ends_with("הלועפ קחשמ "));
    // The second menu lies to the left, and its first item is the inventory.
    scratch.write(
        "menu.play",
        "wait 1s\nkey escape\nwait 1s\nkey left\nkey enter\nuntil message carrying",
    );
    scratch.run("run out --script menu.play", 0);
}

#[test]
fn a_games_own_font_is_used() {
    let scratch = Scratch::new();
    let mut font = [0; 2048];
    let rows = glyph_of('Z').unwrap().map(u8::reverse_bits);
    font[8 * usize::from(b'S')..][..8].copy_from_slice(&rows);
    scratch.write("game/files/agi-font-dos.bin", font);
    scratch.run("build game -o out", 0);
    assert!(screen(&scratch, "wait 1s", "SZcore")[0].starts_with(" Z    "));
    scratch.write("out/agi-font-dos.bin", [0; 9]);
    scratch.expect("run out", 0, &["AGI-FONT-DOS.BIN is not used"]);
}
