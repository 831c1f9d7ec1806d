//! Where the hero stands on a room's page: somewhere to walk, on land and in full view.

use daventry_formats::picture::{HEIGHT, WIDTH};
use daventry_formats::view::Cel;
use daventry_formats::{Area, Point};
use daventry_graphics::{Control, Rect, Screens, Sprite};

use crate::rooms::Room;

/// For a room whose code gives ego no place.
const MIDDLE: Point = (76, 130);
/// Ground of fewer places than this is a gap in the scenery, even if the room puts ego there.
const SMALLEST_FLOOR: usize = 200;

pub(super) fn place(screens: &Screens, room: &Room, cel: &Cel) -> Point {
    let given = room.ego_at.map(|(x, y)| (i16::from(x), i16::from(y)));
    let floors = floors(screens, room, cel);
    let is_land = |&(x, y): &Point| !screens.footing(x, y, cel.width).touches(Control::Water);
    let entered = |floor: &&Vec<Point>| {
        floor.len() >= SMALLEST_FLOOR && given.is_some_and(|it| floor.contains(&it))
    };
    let widest = || floors.iter().max_by_key(|floor| floor.iter().filter(|it| is_land(it)).count());
    let (goal_x, goal_y) = given.unwrap_or(MIDDLE);
    let Some(floor) = floors.iter().find(entered).or_else(widest) else { return (goal_x, goal_y) };
    let mut places = floor.clone();
    places.sort_by_cached_key(|place @ &(x, y)| {
        (!is_land(place), 2 * (x - goal_x).abs() + (y - goal_y).abs())
    });
    let shows = |&(x, y): &Point| {
        let sprite = Sprite { cel, x, y, priority: room.bands.priority_at(y) };
        sprite.opaque_pixels().all(|(x, y, _)| screens.depth_at(x, y) <= sprite.priority)
    };
    places.iter().copied().find(shows).unwrap_or(places[0])
}

/// The places where the cel can stand, in groups that can be walked between without touching a line.
fn floors(screens: &Screens, room: &Room, cel: &Cel) -> Vec<Vec<Point>> {
    let index = |(x, y): Point| y as usize * WIDTH + x as usize;
    let mut is_open = vec![false; WIDTH * HEIGHT];
    for (x, y) in Area::PICTURE.points().filter(|&(_, y)| y > room.horizon.into()) {
        is_open[index((x, y))] = Rect::PICTURE
            .contains(Rect::standing(x, y, cel.width, cel.height))
            && !screens.baseline(x, y, cel.width).iter().any(|&value| Control::is_line(value));
    }
    let mut floors = Vec::new();
    for start in Area::PICTURE.points() {
        let (mut floor, mut pending) = (Vec::new(), vec![start]);
        while let Some(place @ (x, y)) = pending.pop() {
            if Area::PICTURE.contains(place) && std::mem::take(&mut is_open[index(place)]) {
                floor.push(place);
                pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        if !floor.is_empty() {
            floors.push(floor);
        }
    }
    floors
}
