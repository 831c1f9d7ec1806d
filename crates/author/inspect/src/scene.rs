use daventry_analysis::Prop;
use daventry_formats::view::Cel;
use daventry_graphics::{Bands, Control, Palette, Priority, Rect, Screens, Sprite, spiral};
use daventry_loader::{Game, Picture, ResourceError};

/// What a room shows before ego is in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scene {
    pub(crate) picture: Option<u8>,
    pub(crate) overlay: Option<u8>,
    /// An AGI256 picture, which replaces the visual screen.
    pub(crate) bitmap: Option<u8>,
    /// The number of an AGIPAL file.
    pub(crate) palette: Option<u8>,
    /// The cels that are added to the picture, each with the control value of its base.
    pub(crate) props: Vec<(Prop, u8)>,
    /// The first row of priority 5, for props that take their priority from their row.
    pub(crate) band_base: u8,
}

/// A value for the base of a prop that has none.
pub(crate) const NO_BASE: u8 = 4;

impl Scene {
    pub(crate) fn of_picture(number: u8) -> Self {
        Self { picture: Some(number), ..Self::default() }
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = u8> + use<> {
        [self.picture, self.overlay, self.bitmap].into_iter().flatten()
    }

    pub(crate) fn draw(&self, game: &Game) -> Result<Box<Screens>, ResourceError> {
        let mut screens = Box::<Screens>::default();
        for number in self.pictures() {
            match game.picture(number)? {
                Picture::Vector(data) => screens.draw_picture(data, game.profile.brushes),
                Picture::Bitmap(pixels) => screens.visual = *pixels,
            }
        }
        let bands = Bands { base: self.band_base };
        for &(prop, base) in &self.props {
            let Some(sprite) = sprite_of(game, prop, bands) else { continue };
            sprite.draw(&mut screens);
            if let Some(control) = Control::from_value(base) {
                sprite.draw_base(&mut screens, control, bands);
            }
        }
        Ok(screens)
    }

    pub(crate) fn colours(&self, game: &Game) -> Palette {
        let colours = self.palette.and_then(|number| game.palette(number));
        colours.as_ref().map(Palette::with_vga_colours).unwrap_or_default()
    }
}

/// A loop or a cel that the view lacks stands for its last, as in the game.
pub(crate) fn cel_of(game: &Game, prop: Prop) -> Option<&Cel> {
    let loops = &game.view(prop.view).ok()?.loops;
    let cels = &loops.get(usize::from(prop.loop_number)).or(loops.last())?.cels;
    cels.get(usize::from(prop.cel)).or(cels.last())
}

fn sprite_of(game: &Game, prop: Prop, bands: Bands) -> Option<Sprite<'_>> {
    let cel = cel_of(game, prop)?;
    let fits =
        |&(x, y): &(i16, i16)| Rect::PICTURE.contains(Rect::standing(x, y, cel.width, cel.height));
    let (x, y) = spiral(prop.x.into(), prop.y.into()).find(fits)?;
    let priority = if prop.priority == 0 { bands.priority_at(y) } else { Priority(prop.priority) };
    Some(Sprite { cel, x, y, priority })
}
