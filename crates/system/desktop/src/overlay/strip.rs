//! The strip under the picture: buttons, or the timeline while time stands still.

use daventry_player::{ButtonKind, Command, Session, Timeline};

use super::canvas::{Canvas, LINE, shorten, width_of};
use super::{CHOSEN, EDGE, FAINT, GOLD, INK, Layout, MARGIN, PAPER, Target, frame};
use crate::scale::Area;

pub(super) const HEIGHT: usize = 22;
const BUTTON_HEIGHT: usize = 14;
const GAP: usize = 3;
/// From the right-hand end, by the names of their commands.
const TOOLS: [(&str, &str); 3] = [("menu", "Menu"), ("hints", "Hints"), ("map", "Map")];

#[derive(Debug, Clone, PartialEq, Eq)]
struct Button {
    text: String,
    target: Target,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Strip {
    rewind: Option<Button>,
    /// As many are shown as fit.
    middle: Vec<Button>,
    /// Leads to the keys that are not shown.
    more: Option<Button>,
    tools: Vec<Button>,
    timeline: Option<(Timeline, String)>,
}

impl Button {
    fn new(text: &str, target: Target) -> Self {
        Self { text: text.into(), target }
    }

    fn width(&self) -> usize {
        width_of(&self.text) + 2 * MARGIN
    }

    fn paint(&self, left: usize, top: usize, canvas: &mut Canvas<'_>, layout: &mut Layout) {
        let area = Area { x: left..left + self.width(), y: top..top + BUTTON_HEIGHT };
        let is_games = matches!(
            self.target,
            Target::GameButton(_) | Target::PlayOn | Target::Command(Command::SafeMoment)
        );
        frame(canvas, &area, if is_games { CHOSEN } else { PAPER });
        canvas.write(left + MARGIN + 1, top + 1, &self.text, if is_games { INK } else { FAINT });
        layout.targets.push((area, self.target));
    }
}

impl Strip {
    /// `None` where the picture has the whole window.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        let has_buttons = session.presentation().buttons;
        let offer = |command: Command, text| {
            let is_offered = has_buttons && session.offers(command);
            is_offered.then(|| Button::new(text, Target::Command(command)))
        };
        let mut strip = Self { rewind: offer(Command::Rewind, "Rewind"), ..Self::default() };
        if let Some(timeline) = session.timeline().filter(|timeline| timeline.is_active) {
            strip.timeline = Some((timeline, session.status().unwrap_or_default()));
            strip.tools.push(Button::new("Play on", Target::PlayOn));
            return Some(strip);
        }
        if session.panel().is_some_and(|panel| panel.is_question) {
            return has_buttons.then(Self::default);
        }
        let tools = TOOLS.iter().filter_map(|&(name, text)| offer(Command::from_name(name)?, text));
        strip.tools = tools.collect();
        if session.is_over() {
            strip.middle.extend(offer(Command::SafeMoment, "Go back"));
        }
        if let Some(line) = session.line() {
            let text = if line.is_command { "Words" } else { "Letters" };
            strip.middle.extend(offer(Command::Words, text));
        }
        for (index, button) in session.buttons().iter().enumerate() {
            if button.kind == ButtonKind::Story {
                strip.middle.push(Button::new(&button.text, Target::GameButton(index)));
            }
            if matches!(button.kind, ButtonKind::Story | ButtonKind::Housekeeping) {
                strip.more = offer(Command::GameKeys, "Keys");
            }
        }
        has_buttons.then_some(strip)
    }

    pub(super) fn paint(&self, canvas: &mut Canvas<'_>, layout: &mut Layout) {
        let top = canvas.height.saturating_sub(HEIGHT);
        let whole = Area { x: 0..canvas.width + 1, y: top..canvas.height + 1 };
        canvas.fill(&whole, PAPER);
        layout.targets.push((whole, Target::Backing));
        let spare = HEIGHT - BUTTON_HEIGHT;
        let row = top + if self.timeline.is_some() { spare - 1 } else { spare / 2 };
        let (mut left, mut right) = (MARGIN, canvas.width.saturating_sub(MARGIN - GAP));
        if let Some(rewind) = &self.rewind {
            rewind.paint(left, row, canvas, layout);
            left += rewind.width() + 3 * GAP;
        }
        for button in self.tools.iter().chain(&self.more) {
            right = right.saturating_sub(button.width() + GAP);
            button.paint(right, row, canvas, layout);
        }
        for button in &self.middle {
            if left + button.width() + GAP > right {
                break;
            }
            button.paint(left, row, canvas, layout);
            left += button.width() + GAP;
        }
        if let Some((timeline, status)) = &self.timeline {
            let status = shorten(status, right.saturating_sub(left + GAP));
            canvas.write(left, row + (BUTTON_HEIGHT - LINE) / 2, &status, FAINT);
            paint_timeline(timeline, top, canvas, layout);
        }
    }
}

fn paint_timeline(timeline: &Timeline, top: usize, canvas: &mut Canvas<'_>, layout: &mut Layout) {
    let track = MARGIN + 2..canvas.width.saturating_sub(MARGIN + 2).max(MARGIN + 3);
    let place = |tick: u32| {
        let (gone, all) = (tick.saturating_sub(timeline.start), timeline.end - timeline.start);
        track.start + (u64::from(gone) * track.len() as u64 / u64::from(all.max(1))) as usize
    };
    let now = place(timeline.now);
    canvas.fill(&Area { x: track.clone(), y: top + 2..top + 4 }, EDGE);
    canvas.fill(&Area { x: track.start..now, y: top + 2..top + 4 }, GOLD);
    for x in timeline.rooms.iter().map(|&tick| place(tick)) {
        canvas.fill(&Area { x: x..x + 1, y: top + 1..top + 5 }, FAINT);
    }
    canvas.fill(&Area { x: now - 2..now + 2, y: top..top + 6 }, INK);
    layout.ticks = (timeline.start, timeline.end);
    // A little above it too, as it is thin and a click on the picture would play on.
    layout.targets.push((Area { x: track, y: top.saturating_sub(3)..top + 7 }, Target::Timeline));
}
