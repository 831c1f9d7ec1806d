use super::{EncodeError, count, patch, push_text, word};
use crate::picture::{HEIGHT, WIDTH};
use crate::view::{Cel, Loop, Mirroring, View};

const LOOP_TABLE: usize = 5;
const LONGEST_RUN: usize = 15;

/// A loop that is the mirror image of an earlier one shares its bytes, where the format allows.
pub fn view(view: &View, mirroring: Mirroring) -> Result<Vec<u8>, EncodeError> {
    let mut data = if view.has_256_colours { vec![0x0F, 0xF0] } else { vec![1, 1] };
    data.push(count(view.loops.len(), u8::MAX, "loops")?);
    data.resize(LOOP_TABLE + 2 * view.loops.len(), 0);
    let sources = mirror_sources(view, mirroring);
    let mut starts = Vec::new();
    for (number, each) in view.loops.iter().enumerate() {
        starts.push(sources[number].map_or(data.len(), |source| starts[source]));
        patch(&mut data, LOOP_TABLE + 2 * number, starts[number]);
        if sources[number].is_none() {
            let layout = LoopWriter {
                mirroring,
                has_256_colours: view.has_256_colours,
                shared_as: sources.contains(&Some(number)).then_some(number as u8),
            };
            layout
                .push_loop(&mut data, each)
                .map_err(|error| EncodeError(format!("in loop {number}, {error}")))?;
        }
    }
    if let Some(description) = &view.description {
        let offset = data.len();
        patch(&mut data, 3, offset);
        push_text(&mut data, description)?;
    }
    word(data.len(), "the view")?;
    Ok(data)
}

/// For each loop, the one whose bytes it shares. The interpreter turns shared cels round in
/// place and notes the loop in two or three bits, so only early loops share, and only in pairs.
fn mirror_sources(view: &View, mirroring: Mirroring) -> Vec<Option<usize>> {
    let early = match mirroring {
        _ if view.has_256_colours => 0,
        Mirroring::Never => 0,
        Mirroring::InCels => 8,
        Mirroring::InLoops => 4,
    };
    let mut sources = vec![None; view.loops.len()];
    for (number, each) in view.loops.iter().enumerate().take(early) {
        let is_free = |source: usize| sources[source].is_none() && !sources.contains(&Some(source));
        sources[number] =
            (0..number).find(|&source| is_free(source) && each.mirrors(&view.loops[source]));
    }
    sources
}

impl Loop {
    /// Whether each cel is the mirror image of the other loop's.
    pub fn mirrors(&self, other: &Self) -> bool {
        let mirrors = |(a, b): (&Cel, &Cel)| {
            (a.width, a.height, a.transparent) == (b.width, b.height, b.transparent)
                && a.rows().zip(b.rows()).all(|(a, b)| a.iter().eq(b.iter().rev()))
        };
        !self.cels.is_empty()
            && self.cels.len() == other.cels.len()
            && self.cels.iter().zip(&other.cels).all(mirrors)
    }
}

struct LoopWriter {
    mirroring: Mirroring,
    has_256_colours: bool,
    /// The loop's own number, if another loop shows it mirrored.
    shared_as: Option<u8>,
}

impl LoopWriter {
    fn push_loop(&self, data: &mut Vec<u8>, each: &Loop) -> Result<(), EncodeError> {
        let (limit, lead_bits, control_bits) = match (self.mirroring, self.shared_as) {
            (Mirroring::InCels | Mirroring::Never, shared) => {
                (255, 0, shared.map_or(0, |number| 0x80 | number << 4))
            }
            (Mirroring::InLoops, shared) => (15, shared.map_or(0, |number| 0xC0 | number << 4), 0),
        };
        let start = data.len();
        data.push(count(each.cels.len(), limit, "cels")? | lead_bits);
        data.resize(start + 1 + 2 * each.cels.len(), 0);
        for (number, cel) in each.cels.iter().enumerate() {
            self.check(cel).map_err(|problem| EncodeError(format!("cel {number} {problem}")))?;
            let offset = data.len() - start;
            patch(data, start + 1 + 2 * number, offset);
            data.extend([cel.width, cel.height, cel.transparent | control_bits]);
            self.push_rows(data, cel);
        }
        Ok(())
    }

    fn check(&self, cel: &Cel) -> Result<(), &'static str> {
        let (width, height) = (usize::from(cel.width), usize::from(cel.height));
        if width > WIDTH || height > HEIGHT {
            return Err("is larger than 160x168");
        }
        if cel.pixels.len() != width * height {
            return Err("has the wrong number of pixels");
        }
        if self.has_256_colours {
            let hides_zero = |row| visible(row, cel.transparent).contains(&0);
            if cel.rows().any(hides_zero) {
                return Err("uses colour 0, which ends a row in a view of 256 colours");
            }
        } else if cel.pixels.iter().fold(cel.transparent, |all, pixel| all | pixel) > 15 {
            return Err("uses a colour above 15");
        }
        Ok(())
    }

    fn push_rows(&self, data: &mut Vec<u8>, cel: &Cel) {
        let start = data.len();
        for row in cel.rows() {
            let row = visible(row, cel.transparent);
            if self.has_256_colours {
                data.extend(row);
            } else {
                runs(row).for_each(|run| data.push(run[0] << 4 | run.len() as u8));
            }
            data.push(0);
        }
        if cel.width == 0 {
            data.resize(start + usize::from(cel.height), 0);
        }
        if self.shared_as.is_some() {
            // Turned round in place, the cel may need more room than it does now.
            let turned: usize = cel.rows().map(|row| turned_length(row, cel.transparent)).sum();
            data.resize(data.len().max(start + turned), 0);
        }
    }
}

/// Transparent pixels at the end of a row are not stored.
fn visible(row: &[u8], transparent: u8) -> &[u8] {
    &row[..row.iter().rposition(|&pixel| pixel != transparent).map_or(0, |last| last + 1)]
}

fn runs(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    row.chunk_by(u8::eq).flat_map(|run| run.chunks(LONGEST_RUN))
}

fn turned_length(row: &[u8], transparent: u8) -> usize {
    let margin = row.iter().take_while(|&&pixel| pixel == transparent).count();
    runs(&row[margin..]).count() + 1
}
