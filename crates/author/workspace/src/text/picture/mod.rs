//! A picture as text. Each command is one command of the resource, so every byte survives.

mod read;
mod write;

pub(super) use read::is_operand;
pub(crate) use read::{read, read_with_ends};
pub use write::picture_text;

const COLOURS: [(&str, u8); 18] = [
    ("black", 0),
    ("blue", 1),
    ("green", 2),
    ("cyan", 3),
    ("red", 4),
    ("magenta", 5),
    ("brown", 6),
    ("grey", 7),
    ("dark-grey", 8),
    ("light-blue", 9),
    ("light-green", 10),
    ("light-cyan", 11),
    ("light-red", 12),
    ("light-magenta", 13),
    ("yellow", 14),
    ("white", 15),
    ("gray", 7),
    ("dark-gray", 8),
];
const CONTROLS: [(&str, u8); 4] = [("wall", 0), ("gate", 1), ("signal", 2), ("water", 3)];
/// Set in a step's nibble when it goes left or up.
const BACKWARDS: u8 = 8;

pub(super) use read::colour;

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::tokens::sample;
    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_bytes_survive_as_text(
            data in vec(prop_oneof![6 => any::<u8>(), 3 => 0..64_u8, 2 => 0xF0..=0xFA_u8], 0..300),
        ) {
            prop_assert_eq!(sample(&picture_text(&data), read), Ok(data));
        }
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
            ("end\nfill 1,1", "sample:2: only `bytes` can follow the end"),
        ] {
            assert_eq!(sample(text, read).unwrap_err(), expected);
        }
    }
}
