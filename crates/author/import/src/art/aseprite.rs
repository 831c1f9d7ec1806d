//! Aseprite's files. The `aseprite-loader` crate panics on damaged ones and shows hidden groups.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use flate2::read::ZlibDecoder;

use super::{Art, MOST_PIXELS, Rgba, check_size};
use crate::Error;

const HEADER_LENGTH: usize = 128;
const FRAME_HEADER_LENGTH: usize = 16;
const CHUNK_HEADER_LENGTH: usize = 6;
const MOST_TAGS: u16 = 255;

mod chunk {
    pub const OLD_PALETTE: u16 = 0x0004;
    pub const LAYER: u16 = 0x2004;
    pub const CEL: u16 = 0x2005;
    pub const TAGS: u16 = 0x2018;
    pub const PALETTE: u16 = 0x2019;
}

fn damaged() -> Error {
    Error::new("the Aseprite file is damaged or cut short")
}

/// A record with little-endian fields at known offsets.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes<const N: usize>(self, at: usize) -> Result<[u8; N], Error> {
        self.from(at)?.0.first_chunk().copied().ok_or_else(damaged)
    }

    fn byte(self, at: usize) -> Result<u8, Error> {
        Ok(self.bytes::<1>(at)?[0])
    }

    fn word(self, at: usize) -> Result<u16, Error> {
        Ok(u16::from_le_bytes(self.bytes(at)?))
    }

    fn long(self, at: usize) -> Result<usize, Error> {
        Ok(u32::from_le_bytes(self.bytes(at)?) as usize)
    }

    fn from(self, at: usize) -> Result<Self, Error> {
        self.0.get(at..).map(Self).ok_or_else(damaged)
    }

    /// Splits off a frame or a chunk, which begins with its length.
    fn split_record(&mut self, header_length: usize) -> Result<Self, Error> {
        let length = self.long(0)?.max(header_length);
        self.0.split_off(..length).map(Self).ok_or_else(damaged)
    }
}

struct Layer {
    shown: bool,
    is_background: bool,
    blends: bool,
    opacity: u8,
}

struct Document<'a> {
    header: Fields<'a>,
    palette: [Rgba; 256],
    layers: Vec<Layer>,
    /// The depth of the hidden group that the next layer may lie in.
    hidden_below: Option<u16>,
    /// By frame and layer.
    cels: BTreeMap<(u16, u16), Fields<'a>>,
    animations: Vec<Vec<usize>>,
    approximations: BTreeSet<&'static str>,
    /// How many more pixels of cels may be unpacked.
    budget: usize,
}

pub(super) fn decode(file: &[u8]) -> Result<Art, Error> {
    let header = Fields(file);
    let frame_count = header.word(6)?;
    let (width, height) = (header.word(8)?.into(), header.word(10)?.into());
    check_size(width, height, frame_count.into())?;
    let mut document = Document {
        header,
        palette: [[0; 4]; 256],
        layers: Vec::new(),
        hidden_below: None,
        cels: BTreeMap::new(),
        animations: Vec::new(),
        approximations: BTreeSet::new(),
        budget: 4 * MOST_PIXELS,
    };
    let mut rest = header.from(HEADER_LENGTH)?;
    for frame in 0..frame_count {
        document.read_frame(frame, rest.split_record(FRAME_HEADER_LENGTH)?)?;
    }
    let frames = (0..frame_count).map(|frame| document.merge(frame, width, height));
    let frames = frames.collect::<Result<_, _>>()?;
    let approximations = document.approximations.into_iter().map(String::from).collect();
    Ok(Art { width, height, frames, animations: document.animations, approximations })
}

impl<'a> Document<'a> {
    fn read_frame(&mut self, frame: u16, record: Fields<'a>) -> Result<(), Error> {
        let mut rest = record.from(FRAME_HEADER_LENGTH)?;
        let mut has_new_palette = false;
        while !rest.0.is_empty() {
            let record = rest.split_record(CHUNK_HEADER_LENGTH)?;
            let data = record.from(CHUNK_HEADER_LENGTH)?;
            match record.word(4)? {
                chunk::OLD_PALETTE if !has_new_palette => self.read_old_palette(data)?,
                chunk::PALETTE => {
                    self.read_palette(data)?;
                    has_new_palette = true;
                }
                chunk::LAYER => self.read_layer(data)?,
                chunk::CEL => _ = self.cels.insert((frame, data.word(0)?), data),
                chunk::TAGS => self.read_tags(data)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_old_palette(&mut self, data: Fields<'_>) -> Result<(), Error> {
        let (mut at, mut index) = (2, 0_u8);
        for _ in 0..data.word(0)? {
            let [skip, count] = data.bytes(at)?;
            (at, index) = (at + 2, index.wrapping_add(skip));
            // A count of zero stands for 256.
            for _ in 0..=count.wrapping_sub(1) {
                let [red, green, blue] = data.bytes(at)?;
                self.palette[usize::from(index)] = [red, green, blue, u8::MAX];
                (at, index) = (at + 3, index.wrapping_add(1));
            }
        }
        Ok(())
    }

    fn read_palette(&mut self, data: Fields<'_>) -> Result<(), Error> {
        let mut entry = data.from(20)?;
        for index in data.long(4)?..=data.long(8)?.min(255) {
            self.palette[index] = entry.bytes(2)?;
            let is_named = entry.word(0)? & 1 != 0;
            entry = entry.from(if is_named { 8 + usize::from(entry.word(6)?) } else { 6 })?;
        }
        Ok(())
    }

    fn read_layer(&mut self, data: Fields<'_>) -> Result<(), Error> {
        let (flags, depth) = (data.word(0)?, data.word(4)?);
        let [is_visible, is_background, is_reference] = [1, 8, 64].map(|bit| flags & bit != 0);
        self.hidden_below =
            (self.hidden_below.filter(|&hidden| depth > hidden)).or((!is_visible).then_some(depth));
        let has_opacity = self.header.long(14)? & 1 != 0;
        self.layers.push(Layer {
            shown: self.hidden_below.is_none() && !is_reference,
            is_background,
            blends: data.word(10)? != 0,
            opacity: if has_opacity { data.byte(12)? } else { u8::MAX },
        });
        Ok(())
    }

    fn read_tags(&mut self, data: Fields<'_>) -> Result<(), Error> {
        if data.word(0)? > MOST_TAGS {
            return Err(Error::new(format!("it has more than {MOST_TAGS} tags")));
        }
        self.animations.clear();
        let last_frame = self.header.word(6)? - 1;
        let mut tag = data.from(10)?;
        for _ in 0..data.word(0)? {
            let [first, last] = [tag.word(0)?, tag.word(2)?].map(|frame| frame.min(last_frame));
            let mut frames = Vec::from_iter((first..=last.max(first)).map(usize::from));
            let [is_reversed, returns] = [1, 2].map(|bit| tag.byte(4).map(|way| way & bit != 0));
            if is_reversed? {
                frames.reverse();
            }
            if returns? && let [_, between @ .., _] = frames.clone().as_slice() {
                frames.extend(between.iter().rev());
            }
            self.animations.push(frames);
            tag = tag.from(19 + usize::from(tag.word(17)?))?;
        }
        Ok(())
    }

    /// Lays the shown cels of a frame over one another.
    fn merge(&mut self, frame: u16, width: usize, height: usize) -> Result<Vec<Rgba>, Error> {
        let mut stack = Vec::new();
        for (&(_, layer), &cel) in self.cels.range((frame, 0)..=(frame, u16::MAX)) {
            let raised = i16::from_le_bytes(cel.bytes(9)?);
            if self.layers.get(usize::from(layer)).ok_or_else(damaged)?.shown {
                stack.push((i32::from(layer) + i32::from(raised), raised, layer, cel));
            }
        }
        stack.sort_by_key(|&(order, raised, ..)| (order, raised));
        let mut canvas = vec![[0; 4]; width * height];
        for (_, _, layer, cel) in stack {
            let (cel_width, pixels) = self.cel_pixels(layer, cel)?;
            let [left, top] = [cel.bytes(2)?, cel.bytes(4)?].map(i16::from_le_bytes);
            let Layer { opacity, blends, .. } = self.layers[usize::from(layer)];
            let opacity = f32::from(opacity) * f32::from(cel.byte(6)?) / (255.0 * 255.0);
            if blends {
                self.approximations.insert("layers with a blend mode were merged as normal ones");
            }
            for (index, pixel) in pixels.into_iter().enumerate() {
                let x = (index % cel_width).wrapping_add_signed(left.into());
                let y = (index / cel_width).wrapping_add_signed(top.into());
                if x < width && y < height {
                    lay_over(&mut canvas[y * width + x], pixel, opacity);
                }
            }
        }
        Ok(canvas)
    }

    /// Also gives the cel's width.
    fn cel_pixels(&mut self, layer: u16, mut cel: Fields<'a>) -> Result<(usize, Vec<Rgba>), Error> {
        let [raw, linked, compressed] = [0, 1, 2];
        if cel.word(7)? == linked {
            cel = *self.cels.get(&(cel.word(16)?, layer)).ok_or_else(damaged)?;
        }
        let stored = cel.from(20)?.0;
        let source: Box<dyn Read> = match cel.word(7)? {
            kind if kind == raw => Box::new(stored),
            kind if kind == compressed => Box::new(ZlibDecoder::new(stored)),
            _ => return Err(Error::new("it has a tilemap layer; convert that to a normal one")),
        };
        let width = usize::from(cel.word(16)?);
        let count = width * usize::from(cel.word(18)?);
        self.budget = (self.budget.checked_sub(count)).ok_or_else(|| {
            Error::new(format!("its layers have more than {} pixels", 4 * MOST_PIXELS))
        })?;
        let depth = usize::from(self.header.word(12)? / 8);
        if ![1, 2, 4].contains(&depth) {
            return Err(damaged());
        }
        let mut bytes = Vec::new();
        let length = source.take((count * depth) as u64).read_to_end(&mut bytes);
        length.ok().filter(|&length| length == count * depth).ok_or_else(damaged)?;
        let clear =
            (!self.layers[usize::from(layer)].is_background).then_some(self.header.byte(28)?);
        let pixels = bytes.chunks_exact(depth).map(|pixel| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if Some(index) != clear => self.palette[usize::from(index)],
            _ => [0; 4],
        });
        Ok((width, pixels.collect()))
    }
}

fn lay_over(below: &mut Rgba, above: Rgba, opacity: f32) {
    let cover = f32::from(above[3]) / 255.0 * opacity;
    let through = f32::from(below[3]) / 255.0 * (1.0 - cover);
    if cover > 0.0 {
        let mix = |at: usize| f32::from(above[at]) * cover + f32::from(below[at]) * through;
        let [red, green, blue] = [0, 1, 2].map(|at| mix(at) / (cover + through));
        *below = [red, green, blue, 255.0 * (cover + through)].map(|level| level.round() as u8);
    }
}
