//! `words`, `export`, `depth` and `atlas`, on a small game of the project's own.

use std::fs;

use serde_json::{Value, json};

use crate::{Scratch, daventry};

const GARDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../author/inspect/tests/garden");

/// The garden, built into `game`.
fn garden() -> Scratch {
    let scratch = Scratch::empty();
    assert_eq!(daventry(&[&"build", &GARDEN, &"-o", &scratch.path("game")]).status, 0);
    scratch
}

impl Scratch {
    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Gives standard output.
    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let ended = self.attempt(line);
        assert_eq!(ended.status, 0, "{}", ended.stderr);
        ended.stdout
    }

    fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).parse().unwrap()
    }

    fn sprite(&self, options: &str) -> Value {
        self.json(&format!("depth game --room 1 --at {options}"))["sprite"].take()
    }
}

fn png_size(file: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(*file[at..].first_chunk().unwrap()))
}

#[test]
fn a_word_is_shown_with_its_synonyms_and_phrases() {
    let expected = "    3  get, pick up, take
         get <any word>  logic 0
         get key         logic 1
";
    let scratch = garden();
    assert_eq!(scratch.ok("words game TAKE"), expected);
    assert_eq!(scratch.ok("words game/WORDS.TOK --group 3"), expected);
    let found = scratch.json("words game --prefix o");
    assert_eq!(found["words"], json!([{"word": "oak", "group": 4}, {"word": "open", "group": 6}]));
    scratch.attempt("words game xyzzy").complains(1, "no word \"xyzzy\"");
}

#[test]
fn unused_words_are_found_and_stay_text_in_a_spreadsheet() {
    let table = garden().ok("words game --unused --csv");
    assert_eq!(table, "word,group,meaning,logics,phrases\n'=1+1,8,,,\nsing,8,,,\n");
}

#[test]
fn a_sentence_is_parsed_as_the_game_would() {
    let scratch = garden();
    let expected = "\
Pick up  matched  group 3 (get)
the      ignored
shiny    unknown  the parser stops here, and sets v9 to 2
key      unread

It satisfies:
  get <any word>  logic 0
";
    assert_eq!(scratch.ok("words game --parse Pick|up|the|shiny|key!"), expected);
    assert_eq!(scratch.json("words game --parse the")["matches"], json!([]));
}

#[test]
fn a_lone_file_is_explained_to_its_last_byte() {
    let scratch = garden();
    let file = scratch.bytes("game/WORDS.TOK");
    scratch.write("words.tok", &file);
    let explained = scratch.json("words words.tok --explain");
    let fields = explained["fields"].as_array().unwrap();
    let bytes = fields.iter().flat_map(|field| field["bytes"].as_array().unwrap().clone());
    assert_eq!(Value::from_iter(bytes), json!(file));
    let text = scratch.ok("words words.tok open --explain");
    assert!(text.contains("01     shares 1 letter with \"oak\": \"o\""), "{text}");
    assert!(text.contains("91     11 XOR 7F = 6E, 'n'; the end bit, 80, is set"), "{text}");
    scratch.attempt("words words.tok --unused").complains(1, "name the game");
}

#[test]
fn a_vocabulary_that_is_cut_short_says_so() {
    let scratch = garden();
    let file = scratch.bytes("game/WORDS.TOK");
    scratch.write("cut.tok", &file[..56]);
    scratch.attempt("words cut.tok").complains(0, "ends inside a word, at offset 52");
    scratch.write("cut.tok", &file[..20]);
    scratch.attempt("words cut.tok").complains(1, "ends inside its index");
}

#[test]
fn images_are_double_wide_unless_native() {
    let scratch = garden();
    for (folder, option, across) in [("wide", "--animate", 2), ("native", "--native", 1)] {
        scratch.ok(&format!("export game --only picture:1,views --redraw 3 -o {folder} {option}"));
        let size = |name: &str| png_size(&scratch.bytes(&format!("{folder}/{name}.png")));
        assert_eq!(size("pictures/001.priority"), [160 * across, 168]);
        assert_eq!(size("pictures/001.3x"), [480 * across, 504]);
        let index: Value = scratch.read(&format!("{folder}/views/000.json")).parse().unwrap();
        let cel = json!({"x": 5 * across, "y": 5, "width": 4 * across, "height": 4});
        for (key, value) in cel.as_object().unwrap() {
            assert_eq!(&index["loops"][1]["cels"][1][key], value);
        }
    }
    assert_eq!(scratch.names("wide"), [".daventry-outputs", "pictures", "views"]);
    assert_eq!(
        scratch.names("wide/views"),
        ["000.json", "000.loop0.gif", "000.loop1.gif", "000.png"]
    );
}

#[test]
fn text_is_read_in_the_code_page_asked_for() {
    let scratch = garden();
    for (page, word) in [("437", "café"), ("866", "cafВ")] {
        scratch.ok(&format!("export game -o {page} --only messages,items --code-page {page}"));
        let messages = scratch.read(&format!("{page}/messages/001.txt"));
        assert!(messages.starts_with(&format!("  1  \"An oak stands by a {word}.\"\n")));
    }
    assert!(scratch.read("437/items.txt").contains("1  room   1  \"brass key\""));
}

#[test]
fn a_sound_of_hours_is_cut_with_a_warning() {
    let scratch = garden();
    let warning = "warning: sound 2 claims to last 1 h 13 min, and is cut at 10 minutes";
    scratch.attempt("export game -o out --only sounds").complains(0, warning);
    let seconds = |name| fs::metadata(scratch.path(name)).unwrap().len() / (2 * 44_100);
    assert_eq!([seconds("out/sounds/001.wav"), seconds("out/sounds/002.wav")], [2, 600]);
}

#[test]
fn what_is_readable_is_written_though_something_is_not() {
    let scratch = garden();
    fs::remove_file(scratch.path("game/OBJECT")).unwrap();
    let errors = "no view 9\nerror: OBJECT is missing";
    scratch.attempt("export game -o out --only items,view:9,picture:2").complains(1, errors);
    assert_eq!(scratch.names("out/pictures"), ["002.png", "002.priority.png"]);
    scratch.attempt("atlas game -o atlas.html").complains(1, "OBJECT");
    assert!(scratch.read("atlas.html").starts_with("<!doctype html>"));
}

#[test]
fn depth_says_what_hides_a_sprite() {
    let scratch = garden();
    let expected = "\
Room 1, picture 1, horizon 50.
View 0 (loop 0, cel 0) at 68,100 has priority 9, that of rows 96 to 107.
Scenery of priority 11 (light cyan) hides 6 of its 12 pixels.
It can stand there.
";
    assert_eq!(scratch.ok("depth game --room 1 --at 68,100 -o a.png"), expected);
    assert!(png_size(&scratch.bytes("a.png"))[0] > 2 * 640);
    assert_eq!(scratch.sprite("72,123")["hidden_by"], json!([]));
    assert_eq!(scratch.sprite("68,100 --priority 11")["hidden_by"], json!([]));
}

#[test]
fn depth_says_where_a_sprite_can_stand() {
    let scratch = garden();
    let verdict = |options| {
        let sprite = scratch.sprite(options);
        json!([sprite["obstacles"], sprite["moved_to"]])
    };
    assert_eq!(verdict("72,125"), json!([["wall"], {"x": 71, "y": 126}]));
    assert_eq!(verdict("72,125 --priority 15"), json!([[], null]));
    assert_eq!(verdict("20,50"), json!([["horizon"], {"x": 20, "y": 51}]));
    assert_eq!(verdict("20,50 --ignore-horizon"), json!([[], null]));
    assert_eq!(verdict("157,90"), json!([["edge"], {"x": 156, "y": 90}]));
    assert_eq!(verdict("104,100")[0], json!(["conditional wall"]));
    assert_eq!(verdict("104,100 --ignore-blocks"), json!([[], null]));
    assert_eq!(verdict("255,255 --horizon 200"), json!([["edge"], null]));
    assert_eq!(scratch.sprite("98,110")["on_signal"], true);
    assert_eq!(
        ["120,150", "119,150"].map(|at| scratch.sprite(at)["on_water"].take()),
        [true, false]
    );
}

#[test]
fn depth_names_what_the_game_lacks() {
    let scratch = garden();
    scratch.attempt("depth game --picture 9").complains(1, "no picture 9");
    scratch
        .attempt("depth game --room 1 --at 1,99 --loop 2")
        .complains(1, "has no loop 2; it has 2 loops");
}

#[test]
fn nothing_in_a_game_becomes_markup_in_its_atlas() {
    let scratch = garden();
    assert_eq!(daventry(&[&"atlas", &GARDEN, &"-o", &scratch.path("atlas.html")]).status, 0);
    let page = scratch.read("atlas.html");
    assert_eq!(page.matches("</script").count(), 2);
    let data = page.split_once("id=\"game\">").unwrap().1.split_once("</script>").unwrap().0;
    assert!(!data.contains('<'));
    assert_eq!(data.parse::<Value>().unwrap()["title"], "</title></script><h1 id=injected>Garden");
}

#[test]
fn the_puzzle_chart_is_written_in_the_form_that_its_name_says() {
    let scratch = garden();
    for _ in 0..2 {
        scratch.ok("atlas game --chart chart.svg --chart chart.dot");
    }
    assert!(scratch.read("chart.svg").starts_with("<svg "));
    assert!(scratch.read("chart.dot").contains("get key"));
    scratch.attempt("atlas game -o atlas.html --chart chart.png").complains(1, ".svg, .dot or .gv");
    assert!(!scratch.path("atlas.html").exists());
}

#[test]
fn the_device_changes_a_sounds_samples_but_not_its_notes() {
    let scratch = garden();
    let [tandy, speaker] = ["tandy", "speaker"].map(|device| {
        scratch.ok(&format!("export game -o {device} --only sound:1 --device {device}"));
        ["wav", "mid"].map(|kind| scratch.bytes(&format!("{device}/sounds/001.{kind}")))
    });
    assert!(tandy[0] != speaker[0] && tandy[0].len() == speaker[0].len() && tandy[1] == speaker[1]);
    scratch.attempt("export game -o out --device adlib").complains(2, "tandy, pcjr, speaker, midi");
    scratch.attempt("export game -o out --soundfont game/OBJECT").complains(1, "not a SoundFont");
    assert!(!scratch.path("out").exists());
}

#[test]
fn the_platform_is_reported_and_can_be_named() {
    let scratch = garden();
    let edition = |line| ["platform", "profile"].map(|key| scratch.json(line)[key].take());
    assert_eq!(edition("info game"), ["pc", "2.936"]);
    assert_eq!(edition("info game --platform mac"), ["mac", "mac-v2"]);
    assert_eq!(edition("info game --profile amiga-2.176"), ["amiga", "amiga-2.176"]);
    scratch.attempt("info game --platform mac --profile 2.440").complains(2, "cannot be used with");
}
