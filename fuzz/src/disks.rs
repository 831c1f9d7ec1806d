//! Disk images. The first byte chooses a reader. An image is far longer than an input, so the rest
//! changes that reader's sample: three bytes for a place and one for its value, over and over.
//! Past the last reader, the rest is an image in itself.

#[path = "../../crates/core/disk/tests/disks/made.rs"]
mod made;

use std::sync::LazyLock;

use daventry_loader::{MemoryFiles, load, mount};

use crate::Samples;

/// Each reader's image, with the places in it that are worth changing.
static IMAGES: LazyLock<Vec<(Vec<u8>, Vec<usize>)>> = LazyLock::new(|| {
    let game = made::dos_files(&made::volumes(2, 0));
    let images = made::READERS.iter().map(|(_, make)| make()).chain([made::fat(0xEB, &game)]);
    images.map(|image| (image.clone(), made::telling_places(&image))).collect()
});

pub fn check(input: &[u8]) {
    let [reader, rest @ ..] = input else { return };
    let image = match IMAGES.get(usize::from(*reader) % (IMAGES.len() + 1)) {
        Some((image, places)) => changed(image.clone(), places, rest),
        None => rest.into(),
    };
    for mut game in mount(&mut MemoryFiles::from([("disk".into(), image)])).unwrap_or_default() {
        if let Ok(game) = load(&mut game, "", None) {
            game.problems();
        }
    }
}

/// Bytes left over say where the image is cut.
fn changed(mut image: Vec<u8>, places: &[usize], changes: &[u8]) -> Vec<u8> {
    let place = |bytes| places[u32::from_be_bytes(bytes) as usize % places.len()];
    let (changes, rest) = changes.as_chunks();
    for &[high, middle, low, value] in changes {
        image[place([0, high, middle, low])] = value;
    }
    if let &[high, middle, low] = rest {
        image.truncate(place([0, high, middle, low]));
    }
    image
}

pub fn seeds(_: &Samples) -> Vec<Vec<u8>> {
    let unchanged = (0..IMAGES.len() as u8).map(|reader| vec![reader]);
    let start = |image: &Vec<u8>| [&[IMAGES.len() as u8], &image[..4096]].concat();
    unchanged.chain(IMAGES.iter().map(|(image, _)| start(image))).collect()
}
