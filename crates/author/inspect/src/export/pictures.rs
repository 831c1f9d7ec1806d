use daventry_formats::picture::{self, BITMAP_LENGTH, Brushes, Command, WIDTH};
use daventry_graphics::{Painter, Palette, Redrawing, Scale, Screens};
use daventry_loader::{Game, Picture, ResourceError};

use super::{Exported, Options};
use crate::animation::{self, Frames, Pace};
use crate::raster::Raster;

/// A drawing takes eight seconds at most, and the finished picture stays for three.
const MOST_FRAMES: usize = 160;
const PACE: Pace = Pace { frame: 5, last_frame: 300 };

type PlaneOf = fn(&Screens) -> &[u8; BITMAP_LENGTH];

pub(super) fn export(
    game: &Game,
    number: u8,
    options: &Options,
) -> Result<Exported, ResourceError> {
    let image = |screen: &[u8]| Raster::of_screen(screen).stretched(options.pixel_width(), 1);
    let mut output = Exported::default();
    let data = match game.picture(number)? {
        Picture::Vector(data) => data,
        Picture::Bitmap(pixels) => {
            output.add(format!("pictures/{number:03}.png"), image(pixels).to_png(&options.palette));
            return Ok(output);
        }
    };
    let brushes = game.profile.brushes;
    let mut screens = Screens::default();
    screens.draw_picture(data, brushes);
    let both: [(&str, PlaneOf, &Palette); 2] = [
        ("", |screens| &screens.visual, &options.palette),
        (".priority", |screens| &screens.priority, &Palette::default()),
    ];
    for (suffix, screen, palette) in both {
        let stem = format!("pictures/{number:03}{suffix}");
        output.add(format!("{stem}.png"), image(screen(&screens)).to_png(palette));
        if options.animate {
            let mut frames = Vec::new();
            stages(data, brushes, screen, |stage| frames.push(image(stage)));
            let gif = animation::gif(&frames, Frames::Cumulative, PACE, palette);
            output.add(format!("{stem}.gif"), gif);
        }
    }
    redraw(data, brushes, options, &format!("pictures/{number:03}"), &mut output);
    Ok(output)
}

fn redraw(data: &[u8], brushes: Brushes, options: &Options, stem: &str, output: &mut Exported) {
    if options.redraw.is_empty() {
        return;
    }
    let mut redrawing = Redrawing::default();
    redrawing.draw_picture(data, brushes);
    for times in options.redraw.iter().map(|&times| usize::from(times).clamp(1, 16)) {
        let across = times * options.pixel_width();
        let (scale, width) = (Scale::new(across, times), WIDTH * across);
        let image = |pixels: Vec<u8>| Raster { width, height: pixels.len() / width, pixels };
        let visual = image(redrawing.visual(scale)).to_png(&options.palette);
        output.add(format!("{stem}.{times}x.png"), visual);
        let priority = image(redrawing.priority(scale)).to_png(&Palette::default());
        output.add(format!("{stem}.priority.{times}x.png"), priority);
    }
}

/// Shows a screen blank, then at even steps through the commands that change it, up to the last.
fn stages(data: &[u8], brushes: Brushes, screen: PlaneOf, mut show: impl FnMut(&[u8])) {
    let each_change = |changed: &mut dyn FnMut(&[u8])| {
        let (mut painter, mut screens) = (Painter::new(brushes), Screens::default());
        let mut before = *screen(&screens);
        for command in picture::commands(data).flat_map(one_fill_at_a_time) {
            painter.apply(command, &mut screens);
            if *screen(&screens) != before {
                before = *screen(&screens);
                changed(&before);
            }
        }
    };
    let mut left = 0_usize;
    each_change(&mut |_| left += 1);
    let stride = left.div_ceil(MOST_FRAMES);
    show(screen(&Screens::default()));
    each_change(&mut |stage| {
        left -= 1;
        if left.is_multiple_of(stride) {
            show(stage);
        }
    });
}

fn one_fill_at_a_time(command: Command<'_>) -> Vec<Command<'_>> {
    match command {
        Command::Fill(operands) => operands.chunks_exact(2).map(Command::Fill).collect(),
        _ => vec![command],
    }
}
