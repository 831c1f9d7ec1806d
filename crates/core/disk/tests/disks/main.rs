mod damage;
mod made;
mod raw;
mod samples;

use daventry_disk::{Content, FileTree, read};

#[track_caller]
fn files(image: &[u8]) -> FileTree {
    match read(image).unwrap().content {
        Content::Files(files) => files,
        Content::Side(_) => panic!("the disk has no files"),
    }
}

/// Where these bytes first occur.
#[track_caller]
fn place_of(image: &[u8], bytes: &[u8]) -> usize {
    image.windows(bytes.len()).position(|it| it == bytes).unwrap()
}
