use daventry_drive::{Approach, Progress, Reach, walkable};
use daventry_formats::Var;

use crate::machine;

/// How the walk ended, where the middle of ego then was, and the last edge that it touched.
fn click(x: u8, y: u8) -> (Progress, (i16, i16), u8) {
    let mut machine = machine();
    let mut walker = Approach::careful(&machine, x, y);
    let (promised, mut inputs) = (walker.route().unwrap().last(), Vec::new());
    assert_eq!(walker.route().unwrap().next(), Some((23, 100)));
    for _ in 0..2000 {
        let progress = walker.steer(&machine, &mut inputs);
        inputs.drain(..).for_each(|input| machine.input(input));
        machine.tick(&mut ());
        if progress != Progress::Walking {
            let middle = machine.position(0).map(|(x, y)| (x + 3, y));
            assert_eq!(middle, promised);
            return (progress, middle.unwrap(), machine.var(Var(100)));
        }
    }
    panic!("the walk to ({x}, {y}) never ended");
}

#[test]
fn a_click_places_the_middle_of_the_baseline() {
    assert_eq!(click(50, 120), (Progress::Arrived, (50, 120), 0));
    assert_eq!(click(3, 120), (Progress::Arrived, (3, 120), 0));
}

#[test]
fn a_click_near_an_edge_or_on_the_sky_leaves() {
    assert_eq!(click(2, 120), (Progress::Arrived, (3, 120), 4));
    assert_eq!(click(40, 165), (Progress::Arrived, (40, 167), 3));
    assert_eq!(click(40, 30), (Progress::Arrived, (40, 61), 1));
}

#[test]
fn a_click_out_of_reach_ends_at_the_nearest_place() {
    assert_eq!(click(120, 90), (Progress::Blocked, (76, 90), 0));
    assert_eq!(click(159, 90), (Progress::Blocked, (76, 90), 0));
    assert_eq!(click(140, 30), (Progress::Blocked, (76, 61), 0));
}

#[test]
fn the_walkable_pixels_lie_between_the_wall_and_the_horizon() {
    let expected: Vec<bool> = (0..160 * 168).map(|at| at % 160 < 80 && at / 160 > 60).collect();
    assert!(walkable(&machine()).iter().map(|&reach| reach == Reach::Freely).eq(expected));
}
