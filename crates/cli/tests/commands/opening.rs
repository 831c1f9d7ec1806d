//! Games as people really have them, and things that are no game.

use std::fs;
use std::io::Write;
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{daventry, probe};

type Files = Vec<(String, Vec<u8>)>;

/// A small game's files, renamed.
fn game(rename: impl Fn(&str) -> String) -> Files {
    let paths = probe("sound-flags").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (rename(path.file_name().unwrap().to_str().unwrap()), fs::read(&path).unwrap()))
        .collect()
}

fn write_folder(folder: &Path, files: &Files) {
    for (name, data) in files {
        daventry_host::write_file(&folder.join(name), data).unwrap();
    }
}

fn write_zip(path: &Path, files: &Files) {
    let mut zip = ZipWriter::new(fs::File::create(path).unwrap());
    for (name, data) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(data).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn every_ordinary_form_plays_the_same() {
    let scratch = tempfile::tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    write_folder(&at("above/Mes jeux"), &game(str::to_lowercase));
    write_folder(&at("above/Mes jeux"), &vec![("docs/read.me".into(), b"Enjoy".into())]);
    fs::create_dir(at("downloads")).unwrap();
    let cluttered =
        [game(|name| format!("My Game\\{name}")), game(|name| format!("__MACOSX/My Game/{name}"))]
            .concat();
    write_zip(&at("downloads/GAME.ZIP"), &cluttered);

    let state = |path: &Path| {
        daventry(&[&"run", &path, &"--seconds=1", &"--json"]).json()["state_hash"].clone()
    };
    let clean = state(&probe("sound-flags"));
    for form in [
        "above",
        "above/Mes jeux",
        "above/Mes jeux/words.tok",
        "above/Mes jeux/docs/read.me",
        "downloads",
        "downloads/GAME.ZIP",
    ] {
        assert_eq!(state(&at(form)), clean, "{form}");
    }
}

#[test]
fn other_things_are_named() {
    let scratch = tempfile::tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    fs::create_dir(at("empty")).unwrap();
    let loose = ["sci/RESOURCE.MAP", "loose/kq1.img", "loose/notes.txt", "loose/cut.zip"];
    write_folder(scratch.path(), &loose.map(|name| (name.into(), b"PK".into())).into());
    write_folder(&at("shelf/first"), &game(str::to_owned));
    write_folder(&at("shelf/second"), &game(str::to_owned));
    for (path, cause) in [
        ("empty", "it is empty"),
        ("sci", "an SCI game"),
        ("loose/kq1.img", "its bytes are those of no disk"),
        ("loose/notes.txt", "not a zip"),
        ("loose/cut.zip", "damaged or unsupported zip"),
        ("shelf", "2 games"),
        ("shelf", "second"),
        ("absent", "absent"),
    ] {
        daventry(&[&"info", &at(path)]).complains(1, cause);
    }
}

#[test]
fn a_zip_that_expands_past_the_limit_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let mut files = game(str::to_owned);
    files.iter_mut().filter(|file| file.0 == "VOL.0").for_each(|file| file.1.resize(5 << 20, 0));
    write_zip(&scratch.path().join("big.zip"), &files);
    daventry(&[&"info", &scratch.path().join("big.zip")])
        .complains(1, "VOL.0 is larger than 4 MiB");
}

#[test]
fn a_zip_opens_however_it_is_compressed_or_says_why_not() {
    let info = |name: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/zips");
        daventry(&[&"info", &folder.join(name).with_extension("zip"), &"--json"])
    };
    for name in ["deflate64", "shrink", "bzip2", "lzma"] {
        let about = info(name).json();
        assert_eq!(about["logics"], serde_json::json!([0, 1, 90, 91]), "{name}");
        assert_eq!(about["problems"], serde_json::json!([]), "{name}");
    }
    info("password").complains(1, "is encrypted with a password");
    info("method-97").complains(1, "not supported: 97); unpack the zip first");
}

#[test]
fn damage_costs_only_the_damaged_resource() {
    let scratch = tempfile::tempdir().unwrap();
    let mut files = game(str::to_owned);
    // Sound 1 is now in a volume that is not there.
    files.iter_mut().filter(|file| file.0 == "SNDDIR").for_each(|file| file.1[3] |= 0x30);
    write_folder(scratch.path(), &files);
    let info = daventry(&[&"info", &scratch.path(), &"--json"]);
    assert_eq!(info.status, 0);
    assert_eq!(info.json()["sounds"], serde_json::json!([2]));
    assert_eq!(
        info.json()["problems"],
        serde_json::json!(["VOL.3 is missing, and with it 1 resource"])
    );
    assert_eq!(
        daventry(&[&"run", &scratch.path(), &"--seconds=60", &"--json"]).json()["outcome"],
        "quit"
    );

    let strict = daventry(&[&"run", &scratch.path(), &"--seconds=60", &"--json", &"--strict"]);
    strict.complains(3, "sound 1 is in VOL.3, which is missing");
    assert_eq!(
        strict.json()["fault"]["resource"],
        serde_json::json!({"kind": "sound", "number": 1})
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_bundled_game_says_so() {
    daventry(&[]).complains(1, "display");
}
