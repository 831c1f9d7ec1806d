//! A resource that is not in the project yet, to look at or to hear.

use daventry_audio::{Cue, TICKS_PER_SECOND};
use daventry_formats::picture::Brushes;
use daventry_formats::sound::Sound;
use daventry_formats::view::View;
use daventry_graphics::Screens;
use eframe::egui::{Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::look::{self, Pixels, Texture, counted};
use crate::page::{PageContext, Ticker};

pub enum Preview {
    /// Rows of images, each row with its caption, and the height of a pixel.
    Images(Vec<(String, Vec<Texture>)>, f32),
    /// With the tick that is being played.
    Sound(Box<Sound>, Option<(Ticker, u32)>),
}

impl Preview {
    pub fn of_picture(data: &[u8], brushes: Brushes) -> Self {
        let mut screens = Box::<Screens>::default();
        screens.draw_picture(data, brushes);
        let both =
            [&screens.visual, &screens.priority].map(|it| Texture::of(Pixels::of_screen(it)));
        let caption = format!("The picture and its priorities, in {}", counted(data.len(), "byte"));
        Self::Images(vec![(caption, both.into())], 1.0)
    }

    pub fn of_view(view: &View) -> Self {
        let rows = view.loops.iter().enumerate().map(|(number, each)| {
            let cels = each.cels.iter().map(|cel| Texture::of(Pixels::of_cel(cel)));
            (format!("Loop {number}, of {}", counted(each.cels.len(), "cel")), cels.collect())
        });
        Self::Images(rows.collect(), 2.0)
    }

    pub fn of_sound(sound: Sound) -> Self {
        Self::Sound(sound.into(), None)
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PageContext<'_>) {
        match self {
            Self::Images(rows, scale) => {
                for (caption, images) in rows {
                    ui.weak(&*caption);
                    ui.horizontal(|ui| images.iter_mut().for_each(|it| image(ui, it, *scale)));
                }
            }
            Self::Sound(sound, playing) => {
                let seconds = f64::from(sound.ticks()) / f64::from(TICKS_PER_SECOND);
                let text = if playing.is_some() {
                    "Stop".into()
                } else {
                    format!("Hear its {seconds:.1} seconds")
                };
                if ui.button(text).clicked() {
                    *playing = playing.is_none().then(Default::default);
                }
                if let Some((ticker, tick)) = playing {
                    for _ in 0..ticker.ticks(ui.ctx()) {
                        let envelope = cx.project.profile.envelope;
                        cx.speaker.tick(Some(
                            Cue { sound, tick: *tick, attenuation: 0, envelope }.chord(),
                        ));
                        *tick += 1;
                    }
                    ui.ctx().request_repaint();
                }
                playing.take_if(|(_, tick)| *tick >= sound.ticks());
            }
        }
    }
}

fn image(ui: &mut Ui, texture: &mut Texture, scale: f32) {
    let size = Vec2::from(texture.size().map(|it| it as f32)) * vec2(2.0, 1.0) * scale;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Preview"));
    look::chequer(ui.painter(), rect, 8.0);
    texture.paint(ui.painter(), rect, 1.0);
}
