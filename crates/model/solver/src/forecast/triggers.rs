//! What merely standing in a place would set off, so that a walk can keep out of it.

use daventry_analysis::{Cell, EGO};
use daventry_engine::{Machine, WalkStep};
use daventry_formats::commands::Action;
use daventry_formats::{Area, Flag};
use rustc_hash::FxHashSet;

use super::intent::Intent;
use super::reading::Reading;
use super::start::Start;
use crate::code::{Code, Op, Role, Site};

/// In steps: for a place that takes control of ego, one that changes its look, as water does, and
/// one that changes anything else.
const TAKES_CONTROL: u32 = 400;
const CHANGES_EGO: u32 = 12;
const CHANGES_STATE: u32 = 2;
/// Bounds the time that a room of very many boxes takes.
const MOST_READINGS: usize = 150;

/// Whether ego is on water, and whether on a signal line.
type Footing = (bool, bool);

pub(crate) struct Triggers<'a> {
    start: Start<'a, 'a>,
    /// What happens where ego stands now, which no other place can be blamed for.
    usual: Vec<Site>,
    /// The boxes in which every test of ego's place comes out the same, with their tolls.
    known: Vec<(Footing, Area, u32)>,
    pub work: u64,
}

impl<'a> Triggers<'a> {
    pub fn of(code: &'a Code, machine: &'a Machine) -> Self {
        let mut triggers =
            Self { start: Start::of(code, machine), usual: Vec::new(), known: Vec::new(), work: 0 };
        let footing = (machine.flag(Flag::ON_WATER), machine.flag(Flag::ON_SIGNAL));
        let (sites, area) =
            triggers.read(Area::around(machine.position(EGO).unwrap_or_default(), 0), footing);
        (triggers.usual, triggers.known) = (sites, vec![(footing, area, 0)]);
        triggers
    }

    /// What a step costs for what it sets off, in steps.
    pub fn toll(&mut self, WalkStep { to, on_water, on_signal, .. }: WalkStep) -> u32 {
        let footing = (on_water, on_signal);
        if let Some(at) = self.known.iter().position(|it| it.0 == footing && it.1.contains(to)) {
            // The next step is most likely in the same box.
            self.known.swap(0, at);
            return self.known[0].2;
        }
        if self.known.len() == MOST_READINGS {
            return if on_signal || on_water { CHANGES_EGO } else { 0 };
        }
        let (sites, area) = self.read(Area::around(to, 0), footing);
        let fresh = sites.into_iter().filter(|site| !self.usual.contains(site));
        let toll = fresh.map(|site| toll_of(self.start.code.op(site))).max().unwrap_or(0);
        // A line that seems to do nothing may do it later.
        let toll = toll.max(u32::from(on_signal) * CHANGES_STATE);
        self.known.push((footing, area, toll));
        toll
    }

    /// Two cycles, since one often acts on a flag that the one before it set.
    fn read(&mut self, place: Area, (on_water, on_signal): Footing) -> (Vec<Site>, Area) {
        let mut intent = Intent::default();
        (intent.ego.area, intent.on_water, intent.on_signal) =
            (Some(place), Some(on_water), on_signal);
        let mut reading = Reading::new(&self.start, intent, None);
        for _ in 0..2 {
            reading.run(&self.start, &FxHashSet::default(), &|_, _| false);
        }
        self.work += 3 * u64::from(reading.work);
        (reading.effects.iter().map(|effect| effect.site).collect(), reading.alike.get())
    }
}

fn toll_of(op: &Op) -> u32 {
    use Action::*;
    let Some((action, [object, ..])) = op.action() else { return 0 };
    match (action.plain_form(), op.role) {
        (NewRoom | ProgramControl, _) => TAKES_CONTROL,
        (StopMotion | MoveObj | Erase | Position | RepositionTo | EndOfLoop, _)
            if object == EGO =>
        {
            TAKES_CONTROL
        }
        (SubN | Decrement, Role::Writes(Cell::SCORE)) | (Drop, _) => TAKES_CONTROL,
        (SetView, _) if object == EGO => CHANGES_EGO,
        (FollowEgo, _) => CHANGES_EGO,
        (_, Role::Writes(_) | Role::Starts(_)) if op.is_weighty => CHANGES_STATE,
        _ => 0,
    }
}
