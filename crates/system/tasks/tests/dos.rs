use std::fs;
use std::path::Path;

use daventry_host::{Outputs, write_file};
use daventry_tasks::{Interpreter, Written, write_game};
use daventry_workspace::{Workspace, new_project};

/// Stand-ins for an interpreter's files, beside another game's.
fn release(scratch: &Path, version: &str, program: &str) -> anyhow::Result<Written> {
    let banner = format!("Version {version}");
    for (name, text) in
        [("agidata.ovl", &banner[..]), (program, "x"), ("ega_graf.ovl", "x"), ("vol.7", "x")]
    {
        write_file(&scratch.join("interpreter").join(name), text.as_bytes())?;
    }
    let game = Workspace::new(new_project("Moat"), "").build()?.unlinked()?;
    let interpreter = Interpreter::read(&scratch.join("interpreter"))?;
    write_game(game, Some(&interpreter), &Outputs::new("build", false), &scratch.join("dos"))
}

#[test]
fn a_release_has_the_interpreter_and_nothing_of_its_game() {
    let scratch = tempfile::tempdir().unwrap();
    let written = release(scratch.path(), "2.917", "Agi.exe").unwrap();
    assert!(written.warnings[0].message.starts_with("the interpreter is 2.917, but"));
    let has = |name: &str| fs::exists(scratch.path().join("dos").join(name)).unwrap();
    assert!(["AGI.EXE", "AGIDATA.OVL", "EGA_GRAF.OVL", "VOL.0", "LOGDIR"].into_iter().all(has));
    assert!(!has("VOL.7") && !has("vol.7"));
}

#[test]
fn an_interpreter_that_could_not_run_the_game_is_refused() {
    for (version, program, cause) in
        [("3.002.149", "AGI.EXE", "reads only v3 games"), ("2.936", "AGI", "holds no interpreter")]
    {
        let scratch = tempfile::tempdir().unwrap();
        let error = release(scratch.path(), version, program).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(!scratch.path().join("dos").exists());
    }
}
