//! What was opened lately. Losing this list loses nothing, so its errors are not reported.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const FILE: &str = "recent.json";
const MOST: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    paths: Vec<PathBuf>,
}

/// The latest first, without those that have gone.
pub fn read(home: &Path) -> Vec<PathBuf> {
    let stored = std::fs::read(home.join(FILE))
        .ok()
        .and_then(|it| serde_json::from_slice::<Stored>(&it).ok());
    let paths = stored.filter(|stored| stored.format == FORMAT).into_iter().flat_map(|it| it.paths);
    paths.filter(|path| path.exists()).collect()
}

pub fn add(home: &Path, path: &Path) -> Vec<PathBuf> {
    let others = read(home).into_iter().filter(|other| other != path);
    let paths = std::iter::once(path.to_owned()).chain(others).take(MOST).collect();
    let stored = Stored { format: FORMAT, paths };
    if let Ok(json) = serde_json::to_vec_pretty(&stored) {
        _ = daventry_host::write_file(&home.join(FILE), &json);
    }
    stored.paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_is_read_and_the_latest_comes_first() {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join(FILE), r#"{"format": 1, "paths": [".", "gone", ".."]}"#)
            .unwrap();
        add(home.path(), Path::new(".."));
        assert_eq!(read(home.path()), ["..", "."].map(PathBuf::from));
    }
}
