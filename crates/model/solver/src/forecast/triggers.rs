//! What merely standing in a place would set off, so that a walk can keep out of it.

use std::cmp::Ordering;

use daventry_analysis::{Cell, EGO};
use daventry_engine::{Machine, WalkStep};
use daventry_formats::commands::Action;
use daventry_formats::{Area, Flag, Point};
use rustc_hash::FxHashSet;

use super::intent::Intent;
use super::reading::Reading;
use super::start::Start;
use crate::bits::distinct;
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

/// The places at which every test of ego's place comes out the same.
struct Zone {
    footing: Footing,
    area: Area,
    /// Each test of ego's distance from an object, and whether it holds.
    distances: Vec<((u8, Ordering, u8), bool)>,
}

pub(crate) struct Triggers<'a> {
    start: Start<'a, 'a>,
    /// What happens where ego stands now, which no other place can be blamed for.
    usual: Vec<Site>,
    /// With their tolls.
    known: Vec<(Zone, u32)>,
    pub work: u64,
}

impl<'a> Triggers<'a> {
    pub fn of(code: &'a Code, machine: &'a Machine) -> Self {
        let mut triggers =
            Self { start: Start::of(code, machine), usual: Vec::new(), known: Vec::new(), work: 0 };
        let footing = (machine.flag(Flag::ON_WATER), machine.flag(Flag::ON_SIGNAL));
        let (sites, zone) = triggers.read(machine.position(EGO).unwrap_or_default(), footing);
        (triggers.usual, triggers.known) = (sites, vec![(zone, 0)]);
        triggers
    }

    /// What a step costs for what it sets off, in steps.
    pub fn toll(&mut self, WalkStep { to, on_water, on_signal, .. }: WalkStep) -> u32 {
        let footing = (on_water, on_signal);
        let is_here = |zone: &Zone| {
            zone.footing == footing
                && zone.area.contains(to)
                && zone.distances.iter().all(|it| self.holds(to, it.0) == it.1)
        };
        if let Some(at) = self.known.iter().position(|it| is_here(&it.0)) {
            // The next step is most likely in the same box.
            self.known.swap(0, at);
            return self.known[0].1;
        }
        if self.known.len() == MOST_READINGS {
            return if on_signal || on_water { CHANGES_EGO } else { 0 };
        }
        let (sites, zone) = self.read(to, footing);
        let fresh = sites.into_iter().filter(|site| !self.usual.contains(site));
        let toll = fresh.map(|site| toll_of(self.start.code.op(site))).max().unwrap_or(0);
        // A line that seems to do nothing may do it later.
        let toll = toll.max(u32::from(on_signal) * CHANGES_STATE);
        self.known.push((zone, toll));
        toll
    }

    fn holds(&self, at: Point, (object, order, bound): (u8, Ordering, u8)) -> bool {
        self.start.distance(at, object).is_some_and(|it| it.cmp(&bound) == order)
    }

    /// Two cycles, since one often acts on a flag that the one before it set.
    fn read(&mut self, at: Point, footing @ (on_water, on_signal): Footing) -> (Vec<Site>, Zone) {
        let mut intent = Intent::default();
        (intent.ego.area, intent.on_water, intent.on_signal) =
            (Some(Area::around(at, 0)), Some(on_water), on_signal);
        let mut reading = Reading::new(&self.start, intent, None);
        for _ in 0..2 {
            reading.run(&self.start, &FxHashSet::default(), &|_, _| false);
        }
        self.work += 3 * u64::from(reading.work);
        let distances = distinct(reading.distances.take()).into_iter();
        let distances = distances.map(|test| (test, self.holds(at, test)));
        let zone = Zone { footing, area: reading.alike.get(), distances: distances.collect() };
        (reading.effects.iter().map(|effect| effect.site).collect(), zone)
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
