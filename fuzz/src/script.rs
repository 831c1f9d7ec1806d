//! Scripts, read and then played.

use std::sync::LazyLock;

use daventry_loader::{MemoryFiles, load};
use daventry_player::{DEFAULT_SEED, Player, Record, Script};
use daventry_workspace::build;

use crate::{Samples, starter_project};

/// It never waits for a key and soon quits, so a script that waits for hours still ends at once.
const BRIEF_GAME: &str = r#"
    if (v200 == 0) {
        load.view(0); animate.obj(o0); set.view(o0, 0); position(o0, 80, 120); draw(o0);
        v201 = 1; step.size(o0, v201); step.time(o0, v201); show.pic(); accept.input();
    }
    if (isset(f2)) { set(f15); print("You said %w1."); get(i1); }
    v200++;
    if (v200 == 200) { quit(1); }
    return();
"#;

static GAME: LazyLock<MemoryFiles> = LazyLock::new(|| {
    let mut files = starter_project();
    files.retain(|name, _| !name.starts_with("logics/"));
    files.insert("logics/000.lgc".into(), BRIEF_GAME.into());
    build(&files, "").unwrap().files
});

pub fn check(input: &[u8]) {
    let Ok(script) = Script::parse(input) else { return };
    let game = load(&mut GAME.clone(), "", None).unwrap();
    let mut record = Record::new(game.code_page);
    _ = script.play(&mut Player::new(game, script.seed().unwrap_or(DEFAULT_SEED)), &mut record);
}

/// A few lines at a time, as a script stops at the first step that fails.
pub fn seeds(samples: &Samples) -> Vec<Vec<u8>> {
    let pieces = |script: &[u8]| -> Vec<_> {
        let lines: Vec<_> = script.split_inclusive(|&byte| byte == b'\n').collect();
        lines.chunks(4).take(30).map(<[_]>::concat).collect()
    };
    samples.with_extension("play").flat_map(pieces).collect()
}
