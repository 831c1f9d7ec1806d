use std::collections::BTreeSet;

use daventry_formats::counted;
use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::view::{Cel, Loop, View};
use daventry_graphics::{Rgb, Rgba};

use crate::colours::Matcher;
use crate::{Art, Error, Imported};

/// Of loops in a view, and of cels in a loop.
const MOST: usize = 255;
/// A view's 64 KiB hold fewer than this, at fifteen pixels a byte and with every loop mirrored.
const MOST_PIXELS: usize = 2 << 20;

/// How an image is cut into cels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slicing {
    /// The width and height of the grid's cells, in the image's pixels. Each row is a loop.
    /// Without it each frame is one cel, and each tag a loop.
    pub cell: Option<(usize, usize)>,
    /// Two pixels side by side are one of the cel.
    pub double_wide: bool,
    /// A colour that stands for transparency.
    pub background: Option<Rgb>,
}

/// A cel before it has a transparent colour.
type Slice = Vec<Option<u8>>;

pub fn view(art: &Art, slicing: Slicing) -> Result<Imported<View>, Error> {
    let mut slicer = Slicer::new(art, slicing)?;
    let mut approximations = art.approximations.clone();
    let tagged = BTreeSet::from_iter(art.animations.iter().flatten()).len();
    let unused = match slicing.cell {
        Some(_) => art.frames.len() - 1,
        None if tagged == 0 => 0,
        None => art.frames.len() - tagged,
    };
    if unused > 0 {
        approximations.push(format!("the loops leave out {}", counted(unused, "frame")));
    }
    let rows = if slicing.cell.is_some() { slicer.grid() } else { slicer.animations()? };
    if rows.iter().flatten().all(is_clear) {
        return Err(Error::new("all of it is transparent"));
    }
    if rows.len() > MOST || rows.iter().any(|row| row.len() > MOST) {
        return Err(Error::new(format!("a view has at most {MOST} loops of {MOST} cels")));
    }
    let to_loop = |row: &Vec<Slice>| Loop { cels: row.iter().map(|cut| slicer.cel(cut)).collect() };
    let loops = rows.iter().map(to_loop).collect();
    approximations.extend(slicer.matcher.approximations());
    if slicer.crowded > 0 {
        approximations.push(format!(
            "the rarest colour was replaced in {} with all 16, as one must stand for transparency",
            counted(slicer.crowded, "cel")
        ));
    }
    Ok(Imported { resource: View { loops, ..View::default() }, approximations })
}

fn is_clear(cutting: &Slice) -> bool {
    cutting.iter().all(Option::is_none)
}

struct Slicer<'a> {
    art: &'a Art,
    /// Of a cell, in the image's pixels.
    width: usize,
    height: usize,
    /// How many of them make one pixel of a cel.
    stretch: usize,
    matcher: Matcher,
    /// How many cels had no colour to spare.
    crowded: usize,
}

impl<'a> Slicer<'a> {
    fn new(art: &'a Art, slicing: Slicing) -> Result<Self, Error> {
        let (width, height) = slicing.cell.unwrap_or((art.width, art.height));
        let stretch = 1 + usize::from(slicing.double_wide);
        let problem = if !art.width.is_multiple_of(width) || !art.height.is_multiple_of(height) {
            format!("it is {}x{}, which is no grid of {width}x{height} cels", art.width, art.height)
        } else if width % stretch != 0 {
            format!("a double-wide cel cannot be {width} pixels wide")
        } else if width / stretch > WIDTH || height > HEIGHT {
            format!(
                "a cel of {}x{height} is larger than the {WIDTH}x{HEIGHT} picture",
                width / stretch
            )
        } else if art.width / width * (art.height / height) > MOST * MOST {
            format!("a view has at most {MOST} loops of {MOST} cels")
        } else {
            let matcher = Matcher::with_key(slicing.background);
            return Ok(Self { art, width, height, stretch, matcher, crowded: 0 });
        };
        Err(Error::new(problem))
    }

    /// Clear cells at the end of a row, and clear rows at the bottom, are padding.
    fn grid(&mut self) -> Vec<Vec<Slice>> {
        let art = self.art;
        let mut rows = Vec::new();
        for band in art.frames[0].chunks(art.width * self.height) {
            let mut row: Vec<_> =
                (0..art.width).step_by(self.width).map(|left| self.cut(&band[left..])).collect();
            row.truncate(row.iter().rposition(|cut| !is_clear(cut)).map_or(1, |last| last + 1));
            rows.push(row);
        }
        while rows.pop_if(|row| row.iter().all(is_clear)).is_some() {}
        rows
    }

    fn animations(&mut self) -> Result<Vec<Vec<Slice>>, Error> {
        let art = self.art;
        let everything = [Vec::from_iter(0..art.frames.len())];
        let tags = if art.animations.is_empty() { &everything[..] } else { &art.animations };
        if tags.iter().map(Vec::len).sum::<usize>()
            > MOST_PIXELS / (self.width / self.stretch * self.height)
        {
            return Err(Error::new(format!("its loops have more than {MOST_PIXELS} pixels")));
        }
        let mut cuttings = vec![None; art.frames.len()];
        let mut cut = |&frame: &usize| {
            cuttings[frame].get_or_insert_with(|| self.cut(&art.frames[frame])).clone()
        };
        Ok(tags.iter().map(|frames| frames.iter().map(&mut cut).collect()).collect())
    }

    fn cut(&mut self, from_corner: &[Rgba]) -> Slice {
        let rows = from_corner.chunks(self.art.width).take(self.height);
        let blocks = rows.flat_map(|row| row[..self.width].chunks(self.stretch));
        blocks.map(|block| self.matcher.block(block.iter().copied())).collect()
    }

    fn cel(&mut self, cutting: &Slice) -> Cel {
        let mut uses = [0_usize; 16];
        cutting.iter().flatten().for_each(|&colour| uses[usize::from(colour)] += 1);
        let transparent = (0..16).min_by_key(|&colour| uses[usize::from(colour)]).unwrap_or(0);
        self.crowded += usize::from(!uses.contains(&0));
        let others = (0..16).filter(|&colour| colour != transparent);
        let substitute = self.matcher.nearest(self.matcher.colour(transparent), others);
        let pixels = cutting.iter().map(|&pixel| match pixel {
            Some(colour) if colour == transparent => substitute,
            pixel => pixel.unwrap_or(transparent),
        });
        let (width, height) = ((self.width / self.stretch) as u8, self.height as u8);
        Cel { width, height, transparent, pixels: pixels.collect() }
    }
}
