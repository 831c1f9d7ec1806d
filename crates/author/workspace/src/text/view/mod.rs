//! A view as a description of its loops, with the cels on a sheet or drawn in place.

mod read;
mod write;

pub(super) use read::is_row;
pub(crate) use read::read;
pub use write::{SheetTooLarge, ViewSource, view_source};

#[cfg(test)]
mod tests {
    use daventry_formats::CodePage;
    use daventry_formats::view::{Cel, Loop, View};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::tokens::sample;
    use super::*;

    fn view(text: &str, sheet: Option<&[u8]>) -> Result<View, String> {
        sample(text, |source, problems| read(source, sheet, CodePage::Dos437, problems))
    }

    fn any_view(has_256_colours: bool) -> impl Strategy<Value = View> {
        let colours = if has_256_colours { 1..=255_u8 } else { 0..=15 };
        let cel = (0..4_u8, 0..3_u8, colours.clone(), vec(colours, 6)).prop_map(
            |(width, height, transparent, mut pixels)| {
                pixels.truncate(usize::from(width * height));
                Cel { width, height, transparent, pixels }
            },
        );
        let loops = vec(vec(cel, 0..4).prop_map(|cels| Loop { cels }), 0..4);
        (loops, proptest::option::of(vec(1..=255_u8, 0..9))).prop_map(
            move |(mut loops, description)| {
                loops.extend(loops.first().cloned().map(|mut first| {
                    first.cels.iter_mut().for_each(Cel::mirror);
                    first
                }));
                View { loops, description, has_256_colours }
            },
        )
    }

    proptest! {
        #[test]
        fn any_view_survives_as_source(given in prop_oneof![any_view(false), any_view(true)]) {
            let source = view_source(&given, CodePage::Dos437).unwrap();
            prop_assert_eq!(view(&source.text, Some(&source.sheet)), Ok(given));
        }
    }

    #[test]
    fn cels_are_drawn_in_place_and_mirrored() {
        let found = view("loop\n cel\n  .f\n  1e # feet\nloop mirror 0", None).unwrap();
        let cel =
            |pixels: [u8; 4]| Cel { width: 2, height: 2, transparent: 13, pixels: pixels.into() };
        assert_eq!(found.loops[0].cels, [cel([13, 15, 1, 14])]);
        assert_eq!(found.loops[1].cels, [cel([15, 13, 14, 1])]);
        let source = view_source(&found, CodePage::Dos437).unwrap();
        assert_eq!(source.text, "loop # 0\n  cel 0,0 2x2 transparent 13\nloop mirror 0 # 1\n");
    }

    #[test]
    fn faults_name_their_line() {
        let sheet = super::super::sheet::encode(2, &[0; 4], 16, None);
        for (text, expected) in [
            ("cel 0,0 1x1", "sample:1: a cel belongs in a loop; put `loop` before it"),
            ("loop\ncels 2 1,0 1x2", "sample:2: this reaches outside the sheet, which is 2x2"),
            ("loop\ncel\n..\n...", "sample:4: this row has 3 pixels, and the first has 2"),
            (
                "loop\ncel\n0123456789abcdef.",
                "sample:2: all colours are used, so none is left for transparency",
            ),
            ("loop mirror 0", "sample:1: a loop can only mirror an earlier one"),
        ] {
            assert_eq!(view(text, Some(&sheet)).unwrap_err(), expected);
        }
        let error = view("loop\ncel 0,0 1x1", None).unwrap_err();
        assert_eq!(error, "sample:2: there is no sheet: it is the PNG with this file's name");
    }
}
