//! How a sprite fares at one place.

use std::collections::BTreeMap;

use daventry_formats::counted;
use daventry_graphics::{Control, Footing, Priority, Rect, Sprite, spiral};
use serde_json::json;

use super::{Placement, Setting, colour_name};
use crate::prose::joined;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    Edge,
    Horizon,
    Wall,
    ConditionalWall,
}

impl Obstacle {
    fn name(self) -> &'static str {
        ["edge", "horizon", "wall", "conditional wall"][self as usize]
    }

    fn complaint(self) -> &'static str {
        match self {
            Self::Edge => "part of it is outside the picture",
            Self::Horizon => "its baseline is not below the horizon",
            Self::Wall => "its baseline touches a wall",
            Self::ConditionalWall => "its baseline touches a conditional wall",
        }
    }
}

pub(super) struct Stance<'a> {
    pub(super) sprite: Sprite<'a>,
    view: u8,
    placement: Placement,
    band: Option<(i16, i16)>,
    pixels: usize,
    /// How many of its pixels the scenery of each priority hides.
    hidden: BTreeMap<Priority, usize>,
    obstacles: Vec<Obstacle>,
    /// `None` at priority 15, where control lines do not count.
    footing: Option<Footing>,
    /// Where `draw` would put it instead, if it cannot stand here and can elsewhere.
    refuge: Option<(i16, i16)>,
}

impl<'a> Stance<'a> {
    pub(super) fn of(
        setting: &Setting,
        view: u8,
        placement: Placement,
        sprite: Sprite<'a>,
    ) -> Self {
        let mut hidden = BTreeMap::new();
        let depths = sprite.opaque_pixels().map(|(x, y, _)| setting.screens.depth_at(x, y));
        for depth in depths.filter(|&depth| depth > sprite.priority) {
            *hidden.entry(depth).or_default() += 1;
        }
        let obstacles_at = |x, y| obstacles(setting, placement, Sprite { x, y, ..sprite });
        let lowest = if placement.ignores_horizon { 0 } else { i16::from(setting.horizon) + 1 };
        let mut places = spiral(sprite.x, sprite.y.max(lowest));
        let found = places.find(|&(x, y)| obstacles_at(x, y).is_empty());
        Self {
            sprite,
            view,
            placement,
            band: setting.rows_of(sprite.priority.0),
            pixels: sprite.opaque_pixels().count(),
            hidden,
            obstacles: obstacles_at(sprite.x, sprite.y),
            footing: footing(setting, placement, sprite),
            refuge: found.filter(|&place| place != (sprite.x, sprite.y)),
        }
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.priority(), self.cover(), self.standing()];
        sentences.extend(self.ground().into_iter().map(String::from));
        sentences
    }

    fn priority(&self) -> String {
        let Placement { loop_number, cel, x, y, priority: fixed, .. } = self.placement;
        let subject = format!("View {} (loop {loop_number}, cel {cel}) at {x},{y}", self.view);
        let priority = self.sprite.priority.0;
        match self.band.filter(|_| fixed.is_none()) {
            Some((top, bottom)) => {
                format!("{subject} has priority {priority}, that of rows {top} to {bottom}.")
            }
            None => format!("{subject} has the fixed priority {priority}."),
        }
    }

    fn cover(&self) -> String {
        let name =
            |priority: &Priority| format!("priority {} ({})", priority.0, colour_name(priority.0));
        let share = |(priority, pixels)| format!("{} hides {pixels}", name(priority));
        let total: usize = self.hidden.values().sum();
        let amount = if total == self.pixels { "all".into() } else { total.to_string() };
        let amount = format!("{amount} of its {}", counted(self.pixels, "pixel"));
        match Vec::from_iter(self.hidden.keys())[..] {
            [] => "Nothing hides it.".into(),
            [only] => format!("Scenery of {} hides {amount}.", name(only)),
            _ => {
                format!("Scenery hides {amount}: {}.", joined(self.hidden.iter().map(share), ", "))
            }
        }
    }

    fn standing(&self) -> String {
        if self.obstacles.is_empty() {
            return "It can stand there.".into();
        }
        let why = joined(self.obstacles.iter().map(|each| each.complaint()), ", and ");
        let instead = match self.refuge {
            Some((x, y)) => format!("The draw command would move it to {x},{y}."),
            None => "Nor can it anywhere else.".into(),
        };
        format!("It cannot stand there: {why}. {instead}")
    }

    fn ground(&self) -> Vec<&'static str> {
        let Some(footing) = self.footing else {
            return vec!["At priority 15 it ignores control lines."];
        };
        let is_wading = footing.touches(Control::Water) && !footing.is_all_water();
        let notes = [
            (
                footing.touches(Control::Signal),
                "Its baseline touches a signal: for ego, f3 is set.",
            ),
            (footing.is_all_water(), "All of its baseline is on water: for ego, f0 is set."),
            (is_wading, "Only part of its baseline is on water, which counts as land."),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let cover =
            |(priority, pixels): (&Priority, _)| json!({"priority": priority.0, "pixels": pixels});
        json!({
            "view": self.view,
            "loop": self.placement.loop_number,
            "cel": self.placement.cel,
            "x": self.sprite.x,
            "y": self.sprite.y,
            "priority": self.sprite.priority.0,
            "pixels": self.pixels,
            "hidden_by": self.hidden.iter().map(cover).collect::<Vec<_>>(),
            "can_stand": self.obstacles.is_empty(),
            "obstacles": self.obstacles.iter().map(|each| each.name()).collect::<Vec<_>>(),
            "moved_to": self.refuge.map(|(x, y)| json!({"x": x, "y": y})),
            "on_signal": self.footing.is_some_and(|footing| footing.touches(Control::Signal)),
            "on_water": self.footing.is_some_and(Footing::is_all_water),
        })
    }
}

fn footing(setting: &Setting, placement: Placement, sprite: Sprite<'_>) -> Option<Footing> {
    let priority = placement.priority.map_or(setting.bands.priority_at(sprite.y), Priority);
    (priority != Priority::TOP)
        .then(|| setting.screens.footing(sprite.x, sprite.y, sprite.cel.width))
}

fn obstacles(setting: &Setting, placement: Placement, sprite: Sprite<'_>) -> Vec<Obstacle> {
    let footing = footing(setting, placement, sprite);
    let touches = |control| footing.is_some_and(|footing| footing.touches(control));
    let all = [
        (Obstacle::Edge, !Rect::PICTURE.contains(sprite.rect())),
        (Obstacle::Horizon, !placement.ignores_horizon && sprite.y <= setting.horizon.into()),
        (Obstacle::Wall, touches(Control::Wall)),
        (Obstacle::ConditionalWall, !placement.ignores_blocks && touches(Control::ConditionalWall)),
    ];
    all.into_iter().filter_map(|(obstacle, is_there)| is_there.then_some(obstacle)).collect()
}
