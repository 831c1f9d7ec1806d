use daventry_graphics::{Palette, Screens};
use daventry_loader::{Game, Picture, ResourceError};

/// What a room shows before any sprite is in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scene {
    pub(crate) picture: Option<u8>,
    pub(crate) overlay: Option<u8>,
    /// An AGI256 picture, which replaces the visual screen.
    pub(crate) bitmap: Option<u8>,
    /// The number of an AGIPAL file.
    pub(crate) palette: Option<u8>,
}

impl Scene {
    pub(crate) fn of_picture(number: u8) -> Self {
        Self { picture: Some(number), ..Self::default() }
    }

    pub(crate) fn pictures(self) -> impl Iterator<Item = u8> {
        [self.picture, self.overlay, self.bitmap].into_iter().flatten()
    }

    pub(crate) fn draw(self, game: &Game) -> Result<Box<Screens>, ResourceError> {
        let mut screens = Box::<Screens>::default();
        for number in self.pictures() {
            match game.picture(number)? {
                Picture::Vector(data) => screens.draw_picture(data, game.profile.brushes),
                Picture::Bitmap(pixels) => screens.visual = *pixels,
            }
        }
        Ok(screens)
    }

    pub(crate) fn colours(self, game: &Game) -> Palette {
        let colours = self.palette.and_then(|number| game.palette(number));
        colours.as_ref().map(Palette::with_vga_colours).unwrap_or_default()
    }
}
