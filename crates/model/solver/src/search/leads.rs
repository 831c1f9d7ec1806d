//! The first gains that the search has made from its start, each with how far play got after it.

use std::sync::Arc;

use daventry_analysis::ByteSet;
use daventry_drive::survival::is_left_in_peace;
use daventry_engine::Machine;

use super::loss::LOST_ENDING;
use super::map::PlaceId;
use super::node::Node;
use super::{Search, Trail};
use crate::code::Site;

/// Points that can be had in more rooms than this belong to none.
const FEW_ROOMS: usize = 4;
/// How much of a promise one unit of accepted loss takes away, as a divisor.
const LOSS_PER_MERIT: i32 = 4;

pub(crate) struct Lead {
    pub trail: Arc<Trail>,
    /// Where it ends, unless that is the end of the game.
    pub root: Option<Arc<Node>>,
    /// What was given up on the way to it.
    pub lost: u32,
    /// Whether it leaves the player safe, or play has got away from there.
    lives: bool,
    /// The rooms that its way leaves by a step with no step back, until play has got back to one.
    left_behind: Option<ByteSet>,
    /// The best that has come of it: whether the game was won, its promise, and its points.
    pub wins: bool,
    merit: i32,
    pub peak: i32,
}

impl Lead {
    /// Whether it may give up something, in the code or on the map.
    pub fn is_risky(&self) -> bool {
        self.lost > 0 || self.left_behind.is_some()
    }
}

fn gain_of(lead: &Lead) -> Option<Site> {
    lead.trail.legs().into_iter().find_map(|leg| leg.scored)
}

impl Search {
    /// Credits the first gain on the way to a root.
    pub(super) fn note_lead(&mut self, root: &Arc<Node>) {
        let merit = self.promise(root) - root.lost as i32 / LOSS_PER_MERIT;
        if let Some(lead) = self.lead_to(root) {
            (lead.merit, lead.peak) = (lead.merit.max(merit), lead.peak.max(root.trail.standing()));
            lead.lives |= lead.peak > lead.trail.standing();
        }
    }

    /// The open stage has given the player control, or has got to another room.
    pub(super) fn note_living_lead(&mut self) {
        let root = Arc::clone(&self.stage.root);
        self.lead_to(&root).into_iter().for_each(|lead| lead.lives = true);
    }

    /// The open stage has got to a new room with nothing lost.
    pub(super) fn note_place_after_lead(&mut self, place: PlaceId) {
        let root = Arc::clone(&self.stage.root);
        let onward = self.knowledge.map.plainly_reached(place);
        let endings = self.judge.ending_rooms();
        if let Some(lead) = self.lead_to(&root) {
            lead.left_behind.take_if(|rooms| onward.meets(*rooms | endings));
        }
    }

    /// The chart knows nothing of walls, so it cannot tell whether a hole can be got out of.
    fn left_behind(&self, trail: &Trail) -> Option<ByteSet> {
        let legs = trail.legs();
        let stops = legs.iter().filter(|leg| leg.signature.is_some()).map(|leg| leg.room);
        let start = Some(self.start.room()).filter(|_| self.start.steers());
        let rooms = Vec::from_iter(start.into_iter().chain(stops));
        let is_two_way = |pair: &[u8]| pair[0] == pair[1] || self.leads_to(pair[1], pair[0]);
        let step = rooms.windows(2).rposition(|pair| !is_two_way(pair))?;
        let before: ByteSet = rooms[..=step].iter().copied().collect();
        rooms[step + 1..].iter().all(|&it| !before.contains(it)).then_some(before)
    }

    fn leads_to(&self, from: u8, to: u8) -> bool {
        self.code.survey.exits[usize::from(from)].contains(to)
    }

    /// Whether every ending lies on the side that a lead has shown no way back to.
    fn strands(&self, lead: &Lead) -> bool {
        let neighbours = |room: u8| {
            let exits = self.code.survey.exits[usize::from(room)];
            exits.iter().filter(|&it| self.leads_to(it, room)).collect()
        };
        let (side, endings) = (lead.left_behind, self.judge.ending_rooms());
        side.is_some_and(|it| !endings.is_empty() && (endings - it.closure(neighbours)).is_empty())
    }

    /// For a trail that wins from the open stage.
    pub(super) fn note_winning_lead(&mut self, trail: &Arc<Trail>) {
        let (root, start) = (Arc::clone(&self.stage.root), self.start.trail.score);
        let merit = 16 * (trail.standing() + i32::from(u8::MAX));
        match self.lead_to(&root).filter(|lead| lead.trail.score > start) {
            Some(lead) => (lead.wins, lead.merit) = (true, lead.merit.max(merit)),
            None if trail.score >= start => self.leads.push(Lead {
                trail: Arc::clone(trail),
                root: None,
                lost: 0,
                lives: true,
                left_behind: None,
                wins: true,
                merit,
                peak: trail.standing(),
            }),
            None => {}
        }
    }

    /// An item is a gain only on a way that has no points yet.
    fn lead_to(&mut self, root: &Arc<Node>) -> Option<&mut Lead> {
        let start = &self.start;
        let has_points = |node: &&Arc<Node>| {
            node.trail.score > start.trail.score && node.trail.standing() > start.trail.standing()
        };
        let has_item = |node: &&Arc<Node>| {
            node.trail.score == start.trail.score
                && node.carries_more_than(start)
                && !start.carries_more_than(node)
        };
        let first = root.checkpoints().filter(has_points).last();
        let first = first.or_else(|| root.checkpoints().filter(has_item).last())?;
        let known = self.leads.iter().position(|it| Arc::ptr_eq(&it.trail, &first.trail));
        let at = known.unwrap_or(self.leads.len());
        if known.is_none() {
            self.leads.push(Lead {
                trail: Arc::clone(&first.trail),
                root: Some(Arc::clone(first)),
                lost: first.lost,
                lives: !start.steers() || is_left_in_peace(&first.machine),
                left_behind: self.left_behind(&first.trail),
                wins: false,
                merit: i32::MIN,
                peak: first.trail.standing(),
            });
        }
        self.leads.get_mut(at)
    }

    /// Best first, without those that give up the ending, leave it behind or end in a death.
    pub fn ranked_leads(&self) -> Vec<&Lead> {
        let is_sound = |it: &&Lead| {
            // No item is worth giving anything up for.
            let most = if it.trail.score > self.start.trail.score { LOST_ENDING } else { 1 };
            it.wins || it.lives && it.lost < most && !self.strands(it)
        };
        let mut leads = Vec::from_iter(self.leads.iter().filter(is_sound));
        leads.sort_by_key(|lead| {
            let has_points = lead.trail.score > self.start.trail.score && !self.repeats(lead);
            std::cmp::Reverse((
                has_points || lead.root.is_none(),
                lead.wins,
                !lead.is_risky(),
                lead.lost == 0,
                lead.merit,
            ))
        });
        leads
    }

    /// Whether its points have turned out to be of the kind that can be won again and again.
    pub fn repeats(&self, lead: &Lead) -> bool {
        gain_of(lead).is_some_and(|site| self.found.repeatable.contains(&site))
    }

    /// The shortest known way to the same gain as a lead's.
    pub fn shortest_like<'a>(&'a self, lead: &'a Lead) -> &'a Lead {
        let is_alike = |other: &&Lead| {
            let roots = lead.root.as_ref().zip(other.root.as_ref());
            gain_of(other) == gain_of(lead)
                && other.lost <= lead.lost
                && (lead.is_risky() || !other.is_risky())
                && other.lives
                && roots.is_some_and(|(own, other)| self.is_as_good(own, &other.machine))
        };
        let alike = self.leads.iter().filter(is_alike);
        alike.min_by_key(|it| (it.trail.repeated, it.trail.ticks)).unwrap_or(lead)
    }

    /// Plays from the start again, which goes more directly now that the way is known.
    pub fn start_over(&mut self) {
        self.begin_episode_from(Some(Arc::clone(&self.start)));
        self.policy.noise = 0;
    }

    /// Whether the chart has points in reach of the start that belong to a room.
    pub fn may_score_in(&self, room: u8) -> bool {
        let is_open = |site: Site| {
            self.chart().operators_at(site, room).any(|(id, operator)| {
                operator.rooms.len() <= FEW_ROOMS && self.start.agenda.reachable.has(id as usize)
            })
        };
        let analysis = &self.code.analysis;
        analysis.points().iter().any(|it| it.amount > 0 && is_open(analysis.id(it.site) as Site))
    }

    /// Whether all that can be had after a lead can still be had in another state.
    pub fn is_as_good(&self, root: &Node, other: &Machine) -> bool {
        let chart = self.chart();
        let [own, theirs] =
            [&root.machine, other].map(|it| chart.estimate(&chart.state_of(it), &[]));
        let mut open = chart.goals.iter().enumerate().filter(|it| !root.progress.goals.has(it.0));
        root.machine.player_steers() == other.player_steers()
            && (0..=u8::MAX).all(|item| other.carries(item) || !root.machine.carries(item))
            && open.all(|(_, goal)| theirs.reaches(goal.id) || !own.reaches(goal.id))
    }
}
