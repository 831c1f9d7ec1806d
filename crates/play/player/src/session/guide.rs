//! Hints and "can I still win?": the thinking that goes on while their panels are open.

use std::cell::OnceCell;
use std::sync::Arc;

use daventry_analysis::Analysis;
use daventry_assist::{Guide, Hint, Met, Question, State, USUAL_BUDGET, points_remark};
use daventry_engine::{InputFocus, Machine};
use daventry_formats::{Point, Var};
use daventry_graphics::Rgb;

use super::actions::Action;
use super::click_walk::{RING, mark};
use super::panels::{PanelKind, Rows};
use super::{Command, Session};
use crate::{Picture, Row};

/// In cycles for each frame, which leaves time to draw one.
const SLICE: u64 = 2000;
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

#[derive(Default)]
pub(super) struct GuideState {
    analysis: OnceCell<Arc<Analysis>>,
    thought: Option<Thought>,
    /// Where the last answer said to stand, with the room and the score that it is for.
    place: Option<(Point, [u8; 2])>,
}

/// All that has been worked out about one moment.
struct Thought {
    /// The machine's state.
    moment: Vec<u8>,
    guide: Guide,
    /// Of the budget. `None` once the question in hand is answered.
    percent: Option<u64>,
    /// `Some` once it has been looked for.
    hint: Option<Option<Hint>>,
    is_winnable: Option<bool>,
}

fn circumstances(machine: &Machine) -> [u8; 2] {
    [Var::ROOM, Var::SCORE].map(|var| machine.var(var))
}

impl GuideState {
    pub(super) fn analysis(&self, machine: &Machine) -> &Arc<Analysis> {
        self.analysis.get_or_init(|| Arc::new(Analysis::of(machine.game())))
    }

    /// Call it after each tick and each jump.
    pub(super) fn note(&mut self, machine: &Machine) {
        // A search holds many snapshots.
        self.thought = None;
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
    fn question(&self) -> Option<Question> {
        match self.panels.last()?.kind {
            PanelKind::Hints(_) => Some(Question::WhatNext),
            PanelKind::CanIWin => Some(Question::CanIWin),
            _ => None,
        }
    }

    /// Opens a panel whose answer has to be worked out.
    pub(super) fn ask(&mut self, kind: PanelKind) {
        self.hold_still();
        self.map.read();
        let moment = self.machine().save();
        self.guide.thought.take_if(|thought| thought.moment != moment);
        if let Some(thought) = &mut self.guide.thought {
            let is_known = kind != PanelKind::CanIWin && thought.hint.is_some();
            thought.percent = (!is_known).then_some(0);
        }
        self.panels.pop_if(|open| matches!(open.kind, PanelKind::Hints(_) | PanelKind::CanIWin));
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
        let Some(question) = self.question() else { return };
        let machine = self.player.machine();
        let Some(thought) = &mut self.guide.thought else {
            let guide = Guide::new(self.guide.analysis(machine), machine, USUAL_BUDGET);
            let moment = machine.save();
            self.guide.thought =
                Some(Thought { moment, guide, percent: Some(0), hint: None, is_winnable: None });
            return;
        };
        let Some(before) = thought.percent else { return };
        thought.percent = thought.guide.think(question, SLICE);
        if thought.percent.is_none() {
            thought.is_winnable = thought.guide.is_winnable();
            if question == Question::WhatNext {
                let met = Met { words: self.vocabulary.of(machine), rooms: self.map.seen() };
                thought.hint = Some(thought.guide.hints(met, 1).pop());
            }
        }
        if thought.percent != Some(before) {
            let is_answered = thought.percent.is_none();
            self.refresh(None);
            if is_answered {
                self.select(0);
            }
            self.touch();
        }
    }

    /// `telling` is `None` for "can I still win?".
    pub(super) fn guide_panel(&self, telling: Option<Telling>, rows: &mut Rows) -> String {
        let thought = self.guide.thought.as_ref();
        let Some(thought) = thought.filter(|it| it.percent.is_none()) else {
            rows.choice("Stop thinking", "Esc", Action::CloseAll);
            return match thought.and_then(|it| it.percent) {
                Some(percent @ 4..) => format!("Playing ahead: {percent}% of the longest search."),
                _ => "Playing ahead.".into(),
            };
        };
        let state = thought.guide.state();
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
            (Some(_), None) if state == State::Playing && thought.is_winnable != Some(false) => {
                "No way on was found from here. Look about, and ask again somewhere else.".into()
            }
            _ => state.verdict(thought.is_winnable).into(),
        };
        match state {
            _ if thought.is_winnable != Some(false) || !self.settings.values.rewind => {}
            State::Playing => rows.choice("Go back to before the mistake", "", Action::UndoMistake),
            State::Dead | State::Won => {
                rows.choice(Command::SafeMoment.label(), "", Action::Command(Command::SafeMoment));
            }
        }
        let is_open = state == State::Playing && thought.is_winnable != Some(false);
        if is_open && telling.is_some() {
            rows.choice("Any points left here?", "", Action::Open(PanelKind::PointsLeft));
            rows.choice(Command::CanIWin.label(), "", Action::Command(Command::CanIWin));
        }
        rows.choice("Play on", "Esc", Action::CloseAll);
        note
    }

    pub(super) fn points_panel(&self, rows: &mut Rows) -> String {
        rows.choice("Back", "Esc", Action::Back);
        let points = self.guide.thought.as_ref().map(|it| it.guide.points_left());
        points.map(points_remark).unwrap_or_default().into()
    }

    /// Goes back to the last moment from which the game could be won.
    pub(super) fn undo_mistake(&mut self) {
        let Some(mut thought) = self.guide.thought.take() else { return };
        self.go_back_to(
            |machine| thought.guide.may_win(machine),
            "The mistake lies before this playthrough began",
        );
    }
}
