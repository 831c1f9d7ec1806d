//! Every moment of a play: all the input, and a snapshot now and then to replay it from.
//!
//! Tick `n` of a history is the state after `n` ticks, before the input that came next. A snapshot
//! outranks a replay, so a history that other rules or another build made keeps to what happened.

mod landmarks;
mod recording;
mod trail;

use std::sync::Arc;

use daventry_engine::{Frame, Input, Machine, Observer, PreparedGame, Request, TICKS_PER_SECOND};

use landmarks::Landmarks;
pub(crate) use landmarks::{Landmark, LandmarkObserver, Mark};
pub(crate) use trail::{Snapshot, Trail};

/// Running backwards seeks sixty times a second, so a seek leaves closer snapshots on its way.
const NEAR_SPACING: u32 = TICKS_PER_SECOND;
const MOST_NEAR: u32 = trail::SPACING / NEAR_SPACING;

/// A restart or a load that left much play behind.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FreshStart {
    /// The last tick of the earlier play.
    pub(crate) after: u32,
    /// Where to go on with that play.
    pub(crate) run_up: u32,
}

pub(crate) struct History {
    /// What tick 0 was started with, if it is of a game just switched on.
    pub(crate) seed: Option<u32>,
    pub(crate) trail: Trail,
    /// The earliest tick whose future was replaced, until it is taken.
    pub(crate) cut: Option<u32>,
    /// Until they are taken.
    pub(crate) fresh_starts: Vec<FreshStart>,
    inputs: Vec<(u32, Input)>,
    near: Vec<(u32, Machine)>,
    landmarks: Landmarks,
    now: u32,
    end: u32,
    /// Whether the machine has had the input that is noted for this tick.
    is_live: bool,
}

/// Answers as a host would that has no saves and stores none. A tick that went otherwise is a seam.
pub(crate) fn serve_nothing(machine: &mut Machine, first: Option<Request>) {
    if first == Some(Request::ListSlots) {
        machine.offer_slots(Vec::new(), &mut ());
        machine.take_request();
    }
}

impl History {
    pub(crate) fn new(trail: Trail, seed: Option<u32>) -> Self {
        let start = trail.start();
        Self { is_live: true, ..Self::stored(trail, seed, Vec::new(), Vec::new(), start) }
    }

    /// It stands at its end, and has nothing before its first snapshot.
    pub(crate) fn stored(
        trail: Trail,
        seed: Option<u32>,
        mut inputs: Vec<(u32, Input)>,
        mut marks: Vec<Mark>,
        end: u32,
    ) -> Self {
        let start = trail.start();
        inputs.retain(|&(tick, _)| tick >= start);
        marks.retain(|mark| mark.before >= start);
        Self {
            seed: seed.filter(|_| start == 0),
            trail,
            cut: None,
            fresh_starts: Vec::new(),
            inputs,
            near: Vec::new(),
            landmarks: Landmarks::new(marks, end),
            now: end,
            end,
            is_live: false,
        }
    }

    pub(crate) fn set_build(&mut self, prepared: Arc<PreparedGame>, build: u64) {
        self.trail.set_build(prepared, build);
        self.near.clear();
    }

    pub(crate) fn start(&self) -> u32 {
        self.trail.start()
    }

    pub(crate) fn now(&self) -> u32 {
        self.now
    }

    pub(crate) fn end(&self) -> u32 {
        self.end
    }

    pub(crate) fn marks(&self) -> &[Mark] {
        self.landmarks.marks()
    }

    /// The ticks just before each of one kind, oldest first.
    pub(crate) fn landmarks(&self, kind: Landmark) -> impl DoubleEndedIterator<Item = u32> {
        self.marks().iter().filter(move |mark| mark.kind == kind).map(|mark| mark.before)
    }

    /// A little before whatever was last typed, chosen or shown.
    pub(crate) fn run_up(&self) -> u32 {
        self.landmarks.run_up().min(self.now).max(self.start())
    }

    pub(crate) fn inputs(&self, ticks: std::ops::Range<u32>) -> &[(u32, Input)] {
        let index = |tick| self.inputs.partition_point(|&(noted, _)| noted < tick);
        &self.inputs[index(ticks.start)..index(ticks.end)]
    }

    /// Forgets the future, if there is one.
    pub(crate) fn go_live(&mut self) {
        if !std::mem::replace(&mut self.is_live, true) {
            let now = self.now;
            self.inputs.truncate(self.inputs(0..now).len());
            self.trail.forget_after(now);
            self.near.clear();
            self.landmarks.forget_after(now);
            self.fresh_starts.retain(|start| start.after < now);
            self.cut = Some(self.cut.map_or(now, |cut| cut.min(now)));
            self.end = now;
        }
    }

    pub(crate) fn note_input(&mut self, mut input: Input) {
        self.go_live();
        if let Input::Pointer { x, y } = &mut input {
            (*x, *y) = ((*x).min(Frame::WIDTH as u16 - 1), (*y).min(Frame::HEIGHT as u16 - 1));
            // Only where the mouse has come to rest counts.
            self.inputs
                .pop_if(|last| last.0 == self.now && matches!(last.1, Input::Pointer { .. }));
        }
        self.inputs.push((self.now, input));
    }

    /// `seen` is what a [`LandmarkObserver`] heard during the tick.
    pub(crate) fn note_tick(&mut self, machine: &Machine, seen: &[Landmark]) {
        self.landmarks.note_tick(self.now, machine, seen);
        self.now += 1;
        self.end = self.now;
    }

    /// A load takes a tick, so that what came before can be had back. Follow it with a seam.
    pub(crate) fn note_jump(&mut self, machine: &Machine) {
        self.go_live();
        self.landmarks.note_jump(self.now + 1);
        self.note_tick(machine, &[]);
    }

    /// Takes a machine from `tick` to the next.
    pub(crate) fn relive(&self, machine: &mut Machine, tick: u32, observer: &mut dyn Observer) {
        self.inputs(tick..tick + 1).iter().for_each(|&(_, input)| machine.input(input));
        machine.tick(observer);
        let request = machine.take_request();
        serve_nothing(machine, request);
        if let Some(snapshot) = self.trail.exactly_at(tick + 1) {
            *machine = snapshot;
        }
    }

    /// The machine at a tick within the history, which stays where it is.
    pub(crate) fn machine_at(&mut self, tick: u32) -> Machine {
        let start = self.trail.before(tick).tick;
        self.near.retain(|(near, _)| (start..=tick).contains(near));
        let (from, mut machine) =
            self.near.last().cloned().unwrap_or_else(|| self.trail.machine_before(tick));
        for now in from + 1..=tick {
            self.relive(&mut machine, now - 1, &mut ());
            if now.is_multiple_of(NEAR_SPACING) && tick - now < trail::SPACING {
                self.near.push((now, machine.clone()));
            }
        }
        self.near.drain(..self.near.len().saturating_sub(MOST_NEAR as usize));
        machine
    }

    /// Ticks of play that led to a tick, those before a save included.
    pub(crate) fn played_at(&self, tick: u32) -> u64 {
        let snapshot = self.trail.before(tick);
        snapshot.played.saturating_add((tick - snapshot.tick).into())
    }

    pub(crate) fn is_of_other_build(&self) -> bool {
        self.trail.is_of_other_build(self.now)
    }

    pub(crate) fn seek(&mut self, tick: u32) -> Machine {
        (self.now, self.is_live) = (tick.clamp(self.start(), self.end), false);
        self.machine_at(self.now)
    }

    /// Says whether there was a tick to live again.
    pub(crate) fn follow(&mut self, machine: &mut Machine, observer: &mut dyn Observer) -> bool {
        let has_future = self.now < self.end;
        if has_future {
            self.relive(machine, self.now, observer);
            self.now += 1;
        }
        has_future
    }
}
