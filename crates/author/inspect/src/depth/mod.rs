//! A room's depth: its two screens side by side, and what they mean for a sprite.

mod figure;
mod stance;

use daventry_formats::{Kind, USUAL_HORIZON, counted};
use daventry_graphics::{Bands, Priority, Screens, Sprite};
use daventry_loader::{Game, ResourceError};
use serde_json::json;

use crate::prose::numbered;
use crate::rooms::{Room, rooms};
use crate::scene::Scene;
use stance::Stance;

/// What each value of the priority screen is.
const CONTROLS: [&str; 4] = ["wall", "conditional wall", "signal", "water"];

/// The colour in which a value of the priority screen is shown.
fn colour_name(value: u8) -> String {
    daventry_formats::picture::COLOUR_NAMES[usize::from(value)].replace('-', " ")
}

/// What is left out comes from the room's logic, or else is what the interpreter starts with.
#[derive(Debug, Clone, Copy, Default)]
pub struct Question {
    pub room: Option<u8>,
    pub picture: Option<u8>,
    pub horizon: Option<u8>,
    /// The first row of priority 5.
    pub band_base: Option<u8>,
    pub sprite: Option<Placement>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Placement {
    /// Ego's, if there is none.
    pub view: Option<u8>,
    pub loop_number: u8,
    pub cel: u8,
    /// The bottom left pixel.
    pub x: u8,
    pub y: u8,
    /// A fixed priority, in place of the row's.
    pub priority: Option<u8>,
    pub ignores_blocks: bool,
    pub ignores_horizon: bool,
}

#[derive(Debug, Clone)]
pub struct Explanation {
    pub png: Vec<u8>,
    pub text: String,
    pub json: serde_json::Value,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error("it cannot be told which picture logic {0} draws; name a picture")]
    NoPicture(u8),
    #[error("view {view} has no loop {wanted}; it has {}, numbered from 0", counted(*loops, "loop"))]
    NoLoop { view: u8, wanted: u8, loops: usize },
    #[error("that loop of view {view} has no cel {wanted}; it has {}, numbered from 0", counted(*cels, "cel"))]
    NoCel { view: u8, wanted: u8, cels: usize },
}

/// A picture, with the settings that give its priority screen a meaning.
struct Setting {
    screens: Box<Screens>,
    horizon: u8,
    bands: Bands,
}

impl Setting {
    fn pixels_of(&self, value: u8) -> usize {
        self.screens.priority.iter().filter(|&&pixel| pixel == value).count()
    }

    /// The first and last row on which an object gets this priority.
    fn rows_of(&self, value: u8) -> Option<(i16, i16)> {
        let top = |value| self.bands.top_of(Priority(value));
        let rows = (top(value), top(value + 1) - 1);
        (value >= Priority::BACKGROUND.0 && rows.0 <= rows.1).then_some(rows)
    }
}

pub fn explain(game: &Game, question: &Question) -> Result<Explanation, Error> {
    let room = room(game, question.room)?;
    let scene = match question.picture {
        Some(number) => Scene::of_picture(number),
        None => room.scenes.first().cloned().ok_or(Error::NoPicture(question.room.unwrap_or(0)))?,
    };
    let setting = Setting {
        screens: scene.draw(game)?,
        horizon: question.horizon.unwrap_or(room.horizon),
        bands: question.band_base.map_or(room.bands, |base| Bands { base }),
    };
    let stance = question.sprite.map(|placement| {
        let view = placement.view.or(room.ego_view).or(game.readable(Kind::View).next());
        place(game, &setting, view.unwrap_or(0), placement)
    });
    let stance = stance.transpose()?;
    let subject = numbered("picture", scene.pictures());
    let title = match question.room {
        Some(room) => format!("Room {room}, {subject}, horizon {}", setting.horizon),
        None => format!("The screens of {subject}, horizon {}", setting.horizon),
    };
    let sentences = stance.as_ref().map(Stance::sentences).unwrap_or_default();
    let details = if stance.is_some() { sentences.clone() } else { census(&setting) };
    let values = (0..16).map(|value| json!({"value": value, "pixels": setting.pixels_of(value)}));
    Ok(Explanation {
        png: figure::draw(&setting, stance.as_ref(), &title, &sentences)
            .to_png(&Default::default()),
        text: format!("{title}.\n{}", details.join("\n")),
        json: json!({
            "room": question.room,
            "picture": scene.pictures().next(),
            "horizon": setting.horizon,
            "band_base": setting.bands.base,
            "values": values.collect::<Vec<_>>(),
            "sprite": stance.as_ref().map(Stance::to_json),
        }),
    })
}

fn room(game: &Game, number: Option<u8>) -> Result<Room, Error> {
    let plain = Room { horizon: USUAL_HORIZON, ..Room::default() };
    let Some(number) = number else { return Ok(plain) };
    game.logic(number)?;
    Ok(rooms(game, &daventry_analysis::Analysis::of(game)).remove(&number).unwrap_or(plain))
}

fn place<'a>(
    game: &'a Game,
    setting: &Setting,
    view: u8,
    at: Placement,
) -> Result<Stance<'a>, Error> {
    let loops = &game.view(view)?.loops;
    let no_loop = Error::NoLoop { view, wanted: at.loop_number, loops: loops.len() };
    let cels = &loops.get(usize::from(at.loop_number)).ok_or(no_loop)?.cels;
    let no_cel = Error::NoCel { view, wanted: at.cel, cels: cels.len() };
    let cel = cels.get(usize::from(at.cel)).ok_or(no_cel)?;
    let (x, y) = (at.x.into(), at.y.into());
    let priority = at.priority.map_or(setting.bands.priority_at(y), Priority);
    Ok(Stance::of(setting, view, at, Sprite { cel, x, y, priority }))
}

/// A line for each value that the priority screen holds.
fn census(setting: &Setting) -> Vec<String> {
    let line = |value: u8| {
        let meaning =
            match (CONTROLS.get(usize::from(value)), setting.bands.top_of(Priority(value))) {
                (Some(control), _) => (*control).into(),
                (None, 0) => "hides nothing".into(),
                (None, 168..) => "hides what stands on any row".into(),
                (None, top) => format!("hides what stands above row {top}"),
            };
        let (colour, pixels) = (colour_name(value), counted(setting.pixels_of(value), "pixel"));
        format!("{value:>2}  {colour:<13} {pixels:>12}  {meaning}")
    };
    (0..16).filter(|&value| setting.pixels_of(value) > 0).map(line).collect()
}
