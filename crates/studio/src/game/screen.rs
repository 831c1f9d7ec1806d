//! The game's screen, which takes the keys while it has the focus.

use daventry_debug::Debugger;
use daventry_engine::{Button, Frame, Input, Key};
use eframe::egui::{
    Color32, Context, Event, EventFilter, Id, PointerButton, Pos2, Response, Role, Sense,
    StrokeKind, Ui, WidgetInfo, vec2,
};

use super::keys;
use crate::look::{self, Pixels, Texture};

const EVERY_KEY: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

#[derive(Default)]
pub struct GameView {
    pub wants_focus: bool,
    frame: Frame,
    texture: Texture,
    /// The keys that the game believes to be down.
    held: Vec<Key>,
}

fn id() -> Id {
    Id::unique("game screen")
}

impl GameView {
    pub fn has_focus(context: &Context) -> bool {
        context.memory(|memory| memory.has_focus(id()))
    }

    pub fn ui(&mut self, ui: &mut Ui, debugger: &mut Debugger, is_running: bool) {
        let width = ui.available_width().min(ui.available_height());
        let (_, room) = ui.allocate_space(vec2(ui.available_width(), width / 1.6));
        let rect = room.shrink2(vec2((room.width() - width) / 2.0, 0.0));
        let response = ui.interact(rect, id(), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Game screen"));
        if std::mem::take(&mut self.wants_focus)
            || response.is_pointer_button_down_on()
            || response.clicked()
        {
            response.request_focus();
        } else if ui.input(|input| input.pointer.any_pressed()) {
            response.surrender_focus();
        }
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), EVERY_KEY));
        let listens = is_running && response.has_focus();
        if listens {
            self.listen(&response, debugger);
        } else {
            self.held.drain(..).for_each(|key| debugger.input(Input::Release(key)));
        }
        self.render(debugger);
        self.texture.paint(ui.painter(), rect, 1.0);
        let border = if listens { look::ACCENT } else { look::RAISED };
        ui.painter().rect_stroke(rect, 0, (2.0, border), StrokeKind::Outside);
    }

    fn render(&mut self, debugger: &Debugger) {
        let before = (self.frame.pixels.clone(), self.frame.palette.clone());
        debugger.machine().render(&mut self.frame);
        if before.0 != self.frame.pixels
            || before.1 != self.frame.palette
            || self.texture.size() == [0, 0]
        {
            let palette =
                self.frame.palette.0.map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
            // At twice the size, it is smoothed evenly wherever it is shown smaller than that.
            let mut colours = Vec::with_capacity(4 * self.frame.pixels.len());
            for row in self.frame.pixels.chunks(Frame::WIDTH) {
                row.iter().for_each(|&it| colours.extend([palette[usize::from(it)]; 2]));
                colours.extend_from_within(colours.len() - 2 * Frame::WIDTH..);
            }
            self.texture.set(Pixels { size: [2 * Frame::WIDTH, 2 * Frame::HEIGHT], colours });
        }
    }

    fn listen(&mut self, response: &Response, debugger: &mut Debugger) {
        let page = debugger.machine().game().code_page;
        let has_mouse = debugger.machine().game().extensions.mouse;
        let pointer = |at: Pos2| {
            let at = (at - response.rect.min) / response.rect.width() * Frame::WIDTH as f32;
            Input::Pointer { x: at.x as u16, y: at.y as u16 }
        };
        let (events, modifiers) =
            response.ctx.input(|input| (input.events.clone(), input.modifiers));
        let inputs = events.iter().flat_map(|event| match *event {
            Event::PointerMoved(at) if has_mouse && response.rect.contains(at) => vec![pointer(at)],
            Event::PointerButton { pos, button, pressed, .. }
                if has_mouse && (response.hovered() || !pressed) =>
            {
                let button =
                    if button == PointerButton::Secondary { Button::Right } else { Button::Left };
                vec![pointer(pos), Input::Button { button, down: pressed }]
            }
            _ => keys::inputs(event, modifiers, page),
        });
        for input in inputs {
            match input {
                Input::Press(key) if !self.held.contains(&key) => self.held.push(key),
                Input::Release(key) => self.held.retain(|held| *held != key),
                _ => {}
            }
            debugger.input(input);
        }
    }
}
