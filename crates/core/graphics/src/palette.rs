pub type Rgb = [u8; 3];

/// The colour of each index. The first sixteen are all that most games use.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Palette(pub [Rgb; 256]);

const EGA: [u32; 16] = [
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555,
    0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];
const VGA_GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
/// The five levels of a channel in each of the VGA's nine rings of 24 hues.
const VGA_RINGS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];

impl Default for Palette {
    /// The EGA's colours, then the rest of the VGA's start-up palette, which AGI256 games use.
    fn default() -> Self {
        let ega = EGA.map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8));
        let greys = VGA_GREYS.map(|level| widen([level; 3]));
        let hues = VGA_RINGS.into_iter().flat_map(|levels| {
            (0..24).map(move |hue| widen([0, 16, 8].map(|phase| levels[ring_level(hue + phase)])))
        });
        let mut colours = ega.into_iter().chain(greys).chain(hues);
        Self(std::array::from_fn(|_| colours.next().unwrap_or_default()))
    }
}

impl Palette {
    /// The first of the entries `among` that are nearest to a colour.
    pub fn nearest(&self, colour: Rgb, among: impl Iterator<Item = u8>) -> u8 {
        among.min_by_key(|&index| colour_distance(self.0[usize::from(index)], colour)).unwrap_or(0)
    }

    /// With the first sixteen colours replaced by ones of six bits a channel, as AGIPAL has them.
    pub fn with_vga_colours(colours: &[Rgb; 16]) -> Self {
        let mut palette = Self::default();
        palette.0[..16].copy_from_slice(&colours.map(widen));
        palette
    }
}

/// The square of the distance between two colours.
#[inline]
pub fn colour_distance(first: Rgb, second: Rgb) -> u32 {
    first.iter().zip(second).map(|(first, second)| u32::from(first.abs_diff(second)).pow(2)).sum()
}

/// Round a ring, a channel rises for four hues, stays for eight, falls for four and rests.
fn ring_level(hue: usize) -> usize {
    let hue = hue % 24;
    hue.min(4).min(16_usize.saturating_sub(hue))
}

fn widen(colour: Rgb) -> Rgb {
    colour.map(|level| level << 2 | (level & 63) >> 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_ring_runs_blue_red_green() {
        let Palette(colours) = Palette::default();
        assert_eq!(colours[6], [0xAA, 0x55, 0]);
        assert_eq!(
            [colours[32], colours[40], colours[48]],
            [[0, 0, 255], [255, 0, 0], [0, 255, 0]]
        );
        assert_eq!(colours[44], [255, 255, 0]);
    }
}
