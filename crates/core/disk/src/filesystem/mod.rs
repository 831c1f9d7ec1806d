//! The file systems, and the one walk over their folders.

pub(crate) mod amiga;
pub(crate) mod fat;
pub(crate) mod hfs;
pub(crate) mod os9;
pub(crate) mod prodos;

use std::collections::BTreeMap;

use crate::DiskError;
use crate::medium::Visited;

/// Files and folders on one disk.
pub const MOST_ENTRIES: usize = 10_000;
/// Folders that lie deeper are not entered.
pub const DEEPEST: usize = 8;

/// By path, with `/` between folders. A file or a folder that cannot be read has the cause.
pub type FileTree = BTreeMap<String, Result<Vec<u8>, DiskError>>;

struct Entry<F> {
    name: Vec<u8>,
    node: Node<F>,
}

enum Node<F> {
    /// With a number that no other folder has.
    Folder(usize),
    File(F),
}

trait FileSystem {
    /// What is needed to read a file.
    type File;

    fn entries(&self, folder: usize) -> Result<Vec<Entry<Self::File>>, DiskError>;

    fn read(&self, file: Self::File) -> Result<Vec<u8>, DiskError>;
}

/// Damage costs only the file or folder that has it, but a loop among folders costs the disk.
fn walk(system: &impl FileSystem, root: usize) -> Result<FileTree, DiskError> {
    let (mut tree, mut count) = (FileTree::new(), 0);
    let mut visited = Visited::new("its tree of folders");
    let mut folders = vec![(String::new(), root)];
    while let Some((above, folder)) = folders.pop() {
        visited.visit(folder)?;
        let entries = match system.entries(folder) {
            Ok(entries) => entries,
            Err(error @ (DiskError::Loop(_) | DiskError::CrossLinked)) => return Err(error),
            Err(error) if folder == root => return Err(error),
            Err(error) => {
                tree.insert(above.trim_end_matches('/').into(), Err(error));
                continue;
            }
        };
        count += entries.len();
        if count > MOST_ENTRIES {
            return Err(DiskError::TooManyEntries);
        }
        for Entry { name, node } in entries {
            let path = format!("{above}{}", printable(&name));
            match node {
                Node::Folder(_) if above.matches('/').count() == DEEPEST => {}
                Node::Folder(inner) => folders.push((path + "/", inner)),
                Node::File(file) => match system.read(file) {
                    Err(DiskError::CrossLinked) => return Err(DiskError::CrossLinked),
                    data => _ = tree.entry(path).or_insert(data),
                },
            }
        }
    }
    Ok(tree)
}

/// A name that is safe to show and to use as one part of a path. A game's own are ASCII.
fn printable(name: &[u8]) -> String {
    if name.iter().all(|&byte| byte == b'.') {
        return "_".into();
    }
    let is_plain = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'/' | b'\\');
    name.iter().map(|&byte| if is_plain(byte) { byte.into() } else { '_' }).collect()
}

const SHORT_FILE: DiskError = DiskError::Damaged("a file has fewer sectors than its length needs");

#[cfg(test)]
mod tests {
    use super::*;

    /// Folder `n` holds a file, and the folder that `next` gives.
    struct Nest(fn(usize) -> usize);

    impl FileSystem for Nest {
        type File = ();

        fn entries(&self, folder: usize) -> Result<Vec<Entry<()>>, DiskError> {
            let file = Entry { name: b"a/\x1b[2J".into(), node: Node::File(()) };
            Ok(vec![file, Entry { name: b"..".into(), node: Node::Folder(self.0(folder)) }])
        }

        fn read(&self, (): ()) -> Result<Vec<u8>, DiskError> {
            Ok(Vec::new())
        }
    }

    #[test]
    fn a_walk_stops_at_its_depth_and_tames_names() {
        let tree = walk(&Nest(|folder| folder + 1), 0).unwrap();
        assert_eq!(tree.len(), DEEPEST + 1);
        assert!(tree.contains_key("_/a__[2J"));
    }

    #[test]
    fn a_folder_inside_itself_is_refused() {
        assert!(matches!(walk(&Nest(|folder| 1 - folder), 0), Err(DiskError::Loop(_))));
    }
}
