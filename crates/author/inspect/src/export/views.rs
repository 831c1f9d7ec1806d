use daventry_formats::view::{Cel, Loop};
use daventry_loader::{Game, ResourceError};
use serde_json::json;

use super::{Exported, Options};
use crate::animation::{self, Frames, Pace};
use crate::raster::{CLEAR, Raster};
use crate::sheet::{CelOrigin, Sheet};

/// A cel a cycle, at the normal speed of most games.
const PACE: Pace = Pace { frame: 10, last_frame: 10 };

pub(super) fn export(
    game: &Game,
    number: u8,
    options: &Options,
) -> Result<Exported, ResourceError> {
    let view = game.view(number)?;
    let across = options.pixel_width();
    let sheet = Sheet::of(view);
    let describe = |(cel, place): (&Cel, &CelOrigin)| {
        json!({
            "x": place.x * across,
            "y": place.y,
            "width": usize::from(cel.width) * across,
            "height": cel.height,
            "transparent": cel.transparent,
        })
    };
    let loops = view.loops.iter().zip(&sheet.places).map(|(each, places)| {
        json!({"cels": each.cels.iter().zip(places).map(describe).collect::<Vec<_>>()})
    });
    let index = json!({
        "format": 1,
        "pixel_width": across,
        "description": view.description.as_ref().map(|text| game.code_page.decode(text)),
        "loops": loops.collect::<Vec<_>>(),
    });
    let stem = format!("views/{number:03}");
    let mut output = Exported::default();
    output.add(format!("{stem}.png"), sheet.image.stretched(across, 1).to_png(&options.palette));
    output.add(format!("{stem}.json"), format!("{index:#}\n"));
    let loops = view.loops.iter().enumerate();
    for (index, each) in loops.filter(|(_, each)| options.animate && !each.cels.is_empty()) {
        let gif = animation::gif(&frames(each, across), Frames::Separate, PACE, &options.palette);
        output.add(format!("{stem}.loop{index}.gif"), gif);
    }
    Ok(output)
}

/// Cels keep their bottom left corner in place, as they do in the game.
fn frames(Loop { cels }: &Loop, across: usize) -> Vec<Raster> {
    let most = |size: fn(&Cel) -> u8| usize::from(cels.iter().map(size).max().unwrap_or(0));
    let (width, height) = (most(|cel| cel.width), most(|cel| cel.height));
    let frame = |cel: &Cel| {
        let mut frame = Raster::filled(width, height, CLEAR);
        frame.draw_cel(cel, 0, height - usize::from(cel.height));
        frame.stretched(across, 1)
    };
    cels.iter().map(frame).collect()
}
