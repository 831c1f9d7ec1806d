//! A picture as text. Each command of the resource has a statement, so every byte survives.
//! `solid` and `group` are only ever written by authors.

mod area;
mod group;
mod read;
mod write;

pub use area::{enclosed_area, inside_of};
pub use read::PictureStatement;
pub(super) use read::is_operand;
pub(crate) use read::{read, read_by_statement};
pub use write::picture_text;

const CONTROLS: [(&str, u8); 4] = [("wall", 0), ("gate", 1), ("signal", 2), ("water", 3)];
/// Set in a step's nibble when it goes left or up.
const BACKWARDS: u8 = 8;

pub(super) use read::colour;

#[cfg(test)]
mod tests {
    use daventry_graphics::Screens;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::tokens::sample;
    use super::*;

    fn drawn(text: &str) -> Screens {
        let mut screens = Screens::default();
        screens.draw_picture(&sample(text, read).unwrap(), Default::default());
        screens
    }

    fn points(points: &[(u8, u8)]) -> String {
        points.iter().map(|(x, y)| format!(" {x},{y}")).collect()
    }

    proptest! {
        #[test]
        fn any_bytes_survive_as_text(
            data in vec(prop_oneof![6 => any::<u8>(), 3 => 0..64_u8, 2 => 0xF0..=0xFA_u8], 0..300),
        ) {
            prop_assert_eq!(sample(&picture_text(&data), read), Ok(data));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn a_solid_is_all_that_a_fill_from_outside_leaves(corners in vec((1..159_u8, 1..120_u8), 1..9)) {
            let corners = points(&corners);
            let solid = drawn(&format!("colour red\nfill 0,0\ncolour white\nsolid polygon{corners}"));
            let left = drawn(&format!("colour blue\npolygon{corners}\ncolour red\nfill 0,0"));
            let wanted = left.visual.map(|it| if it == 4 { 4 } else { 15 });
            prop_assert!(solid.visual == wanted);
        }

        #[test]
        fn a_group_on_a_blank_picture_draws_what_its_commands_do(
            corners in vec((1..159_u8, 1..120_u8), 3..9),
            seeds in vec((40..120_u8, 30..90_u8), 1..4),
            ink in prop::sample::select(&["", "colour red", "priority 9", "colour off"][..]),
        ) {
            let (corners, seeds) = (points(&corners), points(&seeds));
            let plain = format!("colour blue\npriority 7\npolygon{corners}\n{ink}\nfill{seeds}");
            let grouped = format!("group\n{plain}\nend group");
            prop_assert!(drawn(&grouped) == drawn(&plain));
        }
    }

    #[test]
    fn a_fill_covers_what_its_own_group_encloses() {
        let pond = "colour blue\npriority water\nbox 10,10 50,50\nfill 20,20\n";
        let ground = "colour green\npriority 5\nfill 0,0\ncolour red\nline 0,30 159,30\n";
        let solid = drawn(&format!("{ground}colour blue\npriority water\nsolid box 10,10 50,50"));
        assert_eq!((solid.visual[30 * 160 + 30], solid.priority[30 * 160 + 30]), (1, 3));
        assert!(drawn(&format!("{ground}group the pond\n{pond}end group")) == solid);
        assert!(drawn(&format!("group\n{ground}group\n{pond}end group\nend group")) == solid);
        assert!(drawn(&format!("{ground}{pond}")) != solid);
    }

    #[test]
    fn a_solid_takes_two_bytes_for_each_row_or_column() {
        let size = |text| sample(text, read).unwrap().len();
        assert!(size("solid polygon 80,10 150,30 80,50 10,30") <= 2 * 39 + 16);
        assert!(size("solid box 10,0 20,167") <= 2 * 9 + 12);
    }

    #[test]
    fn each_command_has_its_bytes() {
        let text = "colour red\npriority water\nline 1,2 3,4\nsteps 5,6 +1,-2 -0,+7\n\
            corners 1,2 x3 y4\ncorners 1,2 y3\nfill 9,8\npen square 2 spray\nplot 7,7*114\n\n\
            colour off\npriority off\n";
        let data = [
            [0xF0, 4, 0xF2, 3, 0xF6, 1, 2, 3, 4, 0xF7, 5, 6, 0x1A, 0x87].as_slice(),
            &[0xF5, 1, 2, 3, 4, 0xF4, 1, 2, 3, 0xF8, 9, 8, 0xF9, 0x32, 0xFA, 114, 7, 7],
            &[0xF1, 0xF3, 0xFF],
        ]
        .concat();
        assert_eq!(sample(text, read).unwrap(), data);
        assert_eq!(picture_text(&data), text);
    }

    #[test]
    fn shapes_are_closed_and_lines_go_on() {
        let data = sample("Polygon 1, 2 # roof\n\n  3,4, 5,6\nbox 1,2 3,4", read).unwrap();
        assert_eq!(data, [0xF6, 1, 2, 3, 4, 5, 6, 1, 2, 0xF5, 1, 2, 3, 4, 1, 2, 0xFF]);
    }

    #[test]
    fn faults_name_their_line() {
        for (text, expected) in [
            ("\nfil 1,1", "sample:2: expected a drawing command; did you mean `fill`?"),
            ("line 1,2\n 3,240", "sample:2: expected a y from 0 to 167"),
            ("steps 9,9 -7,0", "sample:1: expected a step from -6 to 7"),
            ("corners 1,1 x2 x3", "sample:1: expected a y, such as y30: x and y take turns"),
            ("plot 1,1*4", "sample:1: only a spray takes a pattern"),
            ("line 1 2", "sample:1: expected a point, such as 80,100"),
            ("solid line 1,1", "sample:1: expected a shape: polygon, box"),
            ("\ngroup pond\nfill 1,1", "sample:2: this group has no `end group`"),
            ("end group", "sample:1: no group is open here"),
            (&"group\n".repeat(9), "sample:9: groups can lie only 8 deep"),
            ("end\nfill 1,1", "sample:2: only `bytes` can follow the end"),
        ] {
            assert_eq!(sample(text, read).unwrap_err(), expected);
        }
    }
}
