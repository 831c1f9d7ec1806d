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
        type shake tree\nuntil window\nkey enter\ntype recupere pomme\n\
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
    translated(&[(PICK_UP, "Jabłko")]).expect(BUILD, 1, &["has no 'ł'"]);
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
    translated(&[("fence", "забор")]).expect(BUILD, 1, &["the parser knows only ASCII"]);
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
