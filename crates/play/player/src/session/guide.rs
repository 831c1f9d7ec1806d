//! Hints and "can I still win?": the thinking that goes on while their panels are open.

use daventry_assist::{Advice, Adviser, Hint, Met, Question, Reply, Request, State, points_remark};
use daventry_engine::{InputFocus, Machine};
use daventry_formats::{Point, Var};
use daventry_graphics::Rgb;

use super::actions::Action;
use super::click_walk::{RING, mark};
use super::panels::{PanelKind, Rows};
use super::{Command, Session};
use crate::{Picture, Row, Script};

/// In cycles for each frame, which leaves time to draw one.
pub(super) const SLICE: u64 = 2000;
/// Few rooms are painted in it.
const PLACE: Rgb = [0xFF, 0x55, 0xFF];
#[rustfmt::skip]
const ARROW: [(i32, i32); 14] = [
    (0, -12), (0, -11), (0, -10), (0, -9), (0, -8), (0, -7), (0, -6), (0, -5),
    (-1, -6), (1, -6), (-2, -7), (2, -7), (-3, -8), (3, -8),
];

/// How much of a hint is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Telling {
    Nudge,
    Answer,
}

pub(super) struct GuideState {
    pub(super) adviser: Box<dyn Adviser>,
    thought: Option<Thought>,
    /// Where the last answer said to stand, with the room and the score that it is for.
    place: Option<(Point, [u8; 2])>,
}

/// All that has been worked out about one moment.
struct Thought {
    /// The machine's state.
    moment: Vec<u8>,
    progress: Progress,
    advice: Option<Advice>,
    /// `Some` once it has been looked for.
    hint: Option<Option<Hint>>,
}

/// Of the question in hand.
enum Progress {
    /// With the percentage of the budget that is spent.
    Thinking(u64),
    Answered,
    Failed(String),
}

fn circumstances(machine: &Machine) -> [u8; 2] {
    [Var::ROOM, Var::SCORE].map(|var| machine.var(var))
}

impl GuideState {
    pub(super) fn new(adviser: Box<dyn Adviser>) -> Self {
        Self { adviser, thought: None, place: None }
    }

    /// A search holds many snapshots.
    fn forget(&mut self) {
        if self.thought.take().is_some() {
            self.adviser.forget();
        }
    }

    /// Call it after each tick and each jump.
    pub(super) fn note(&mut self, machine: &Machine) {
        self.forget();
        self.place = self.place.filter(|it| it.1 == circumstances(machine));
    }

    pub(super) fn paint(&self, machine: &Machine, picture: &mut Picture) {
        let is_in_sight = machine.input_focus() == InputFocus::Game && !machine.shows_text_screen();
        if let Some((place, _)) = self.place.filter(|_| is_in_sight) {
            mark(machine, picture, place, &[&RING[..], &ARROW].concat(), PLACE);
        }
    }

    fn hint(&self) -> Option<&Hint> {
        self.thought.as_ref()?.hint.as_ref()?.as_ref()
    }
}

impl Session {
    /// Opens a panel whose answer has to be worked out.
    pub(super) fn ask(&mut self, kind: PanelKind) {
        self.hold_still();
        self.map.read();
        self.peril.give_way();
        let (guide, machine) = (&mut self.guide, self.player.machine());
        let moment = machine.save();
        if guide.thought.as_ref().is_some_and(|thought| thought.moment != moment) {
            guide.forget();
        }
        let new = Thought { moment, progress: Progress::Answered, advice: None, hint: None };
        let thought = guide.thought.get_or_insert(new);
        thought.progress = Progress::Answered;
        let question =
            if kind == PanelKind::CanIWin { Question::CanIWin } else { Question::WhatNext };
        if question == Question::CanIWin || thought.hint.is_none() {
            thought.progress = Progress::Thinking(0);
            guide.adviser.ask(Request::Advice(question), machine);
        }
        // The adviser has one question at a time.
        self.panels.retain(|open| {
            !matches!(open.kind, PanelKind::Hints(_) | PanelKind::CanIWin | PanelKind::Mistake)
        });
        if kind == PanelKind::Hints(Telling::Answer) {
            let place = self.guide.hint().and_then(|hint| hint.place);
            self.guide.place = place.map(|place| (place, circumstances(self.machine())));
        }
        self.open(kind);
    }

    /// Each press of the key tells more, and the last shows it.
    pub(super) fn next_hint(&mut self) {
        match (self.panels.last().map(|open| &open.kind), self.guide.hint()) {
            (Some(PanelKind::Hints(Telling::Nudge)), Some(_)) => {
                self.ask(PanelKind::Hints(Telling::Answer))
            }
            (Some(PanelKind::Hints(Telling::Answer)), Some(hint)) => self.show(&hint.steps.clone()),
            (Some(PanelKind::Hints(_)), None) => self.close_panels(),
            _ => self.ask(PanelKind::Hints(Telling::Nudge)),
        }
    }

    /// Call it once a frame.
    pub(super) fn think(&mut self) {
        match self.kind() {
            Some(PanelKind::Hints(_)) => self.await_advice(Question::WhatNext),
            Some(PanelKind::CanIWin) => self.await_advice(Question::CanIWin),
            Some(PanelKind::Mistake) => self.look_for_mistake(),
            _ => self.await_dead_end_check(),
        }
    }

    fn await_advice(&mut self, question: Question) {
        let Some(thought) = &mut self.guide.thought else {
            // The game was rebuilt under the panel.
            return self.kind().cloned().into_iter().for_each(|kind| self.ask(kind));
        };
        let Progress::Thinking(before) = thought.progress else { return };
        thought.progress = match self.guide.adviser.poll() {
            Some(Reply::Progress(percent)) if percent != before => Progress::Thinking(percent),
            Some(Reply::Failure(cause)) => Progress::Failed(cause),
            Some(Reply::Advice(advice)) => {
                if question == Question::WhatNext {
                    let machine = self.player.machine();
                    let met = Met { words: self.vocabulary.of(machine), rooms: self.map.seen() };
                    thought.hint = Some(hint_of(&advice, machine, met));
                }
                thought.advice = Some(advice);
                Progress::Answered
            }
            _ => return,
        };
        self.refresh(None);
        self.select(0);
        self.touch();
    }

    /// `telling` is `None` for "can I still win?".
    pub(super) fn guide_panel(&self, telling: Option<Telling>, rows: &mut Rows) -> String {
        let thought = self.guide.thought.as_ref().map(|it| (&it.progress, &it.advice));
        let &Advice { state, is_winnable, .. } = match thought {
            Some((Progress::Answered, Some(advice))) => advice,
            Some((Progress::Failed(cause), _)) => {
                rows.choice("Play on", "Esc", Action::CloseAll);
                return format!("There is no answer: {cause}.");
            }
            _ => {
                rows.choice("Stop thinking", "Esc", Action::CloseAll);
                return match thought {
                    Some((Progress::Thinking(percent @ 4..), _)) => {
                        format!("Playing ahead: {percent}% of the longest search.")
                    }
                    _ => "Playing ahead.".into(),
                };
            }
        };
        let (key, more) = (self.key_of(Command::Hints), Action::Command(Command::Hints));
        let note = match (telling, self.guide.hint()) {
            (Some(Telling::Nudge), Some(hint)) => {
                let thumbnail = hint.room.and_then(|room| self.map.thumbnails.get(&room)).cloned();
                rows.add(Row { thumbnail, ..Row::new("Tell me the answer", key) }, more);
                hint.nudge.clone()
            }
            (Some(Telling::Answer), Some(hint)) => {
                rows.choice("Show me", key, more);
                hint.answer.clone()
            }
            (Some(_), None) if state == State::Playing && is_winnable != Some(false) => {
                "No way on was found from here. Look about, and ask again somewhere else.".into()
            }
            _ => state.verdict(is_winnable).into(),
        };
        match state {
            _ if is_winnable != Some(false) || !self.settings.values.rewind => {}
            State::Playing => rows.choice("Go back to before the mistake", "", Action::UndoMistake),
            State::Dead | State::Won => {
                rows.choice(Command::SafeMoment.label(), "", Action::Command(Command::SafeMoment));
            }
        }
        let is_open = state == State::Playing && is_winnable != Some(false);
        if is_open && telling.is_some() {
            rows.choice("Any points left here?", "", Action::Open(PanelKind::PointsLeft));
            rows.choice(Command::CanIWin.label(), "", Action::Command(Command::CanIWin));
        }
        rows.choice("Play on", "Esc", Action::CloseAll);
        note
    }

    pub(super) fn points_panel(&self, rows: &mut Rows) -> String {
        rows.choice("Back", "Esc", Action::Back);
        let advice = self.guide.thought.as_ref().and_then(|it| it.advice.as_ref());
        advice.map(|it| points_remark(it.points_left)).unwrap_or_default().into()
    }
}

fn hint_of(advice: &Advice, machine: &Machine, met: Met<'_>) -> Option<Hint> {
    let script = Script::parse(advice.script.as_ref()?.as_bytes()).ok()?;
    Some(Hint::of(machine, script.steps().map(|(_, step)| step.clone()).collect(), met))
}
