//! Queues what can be done from a node.

use std::sync::Arc;

use daventry_analysis::Cell;
use daventry_formats::Var;

use super::Search;
use super::map::Way;
use super::node::Node;
use super::priority::{NEW_ROOM, RECIPE, SECOND_EXIT, UNTRIED_CHANGE, UNTRIED_EXIT};
use super::recipes::Recipe;
use super::stage::Work;
use crate::bits::hash;
use crate::chart::{Fact, Id, Scope};
use crate::code::Role;
use crate::forecast::forecast;
use crate::offers::{Kind, Offer, Situation};
use crate::play::Act;

/// In cycles, for the first wait for a fact. Each later one is twice as long, up to the last.
const SHORTEST_WAIT: u32 = 120;
const LONGEST_WAIT: u32 = 4000;

impl Search {
    pub(super) fn situation<'a>(&'a self, node: &'a Node) -> Situation<'a> {
        Situation {
            code: &self.code,
            phrases: &self.phrases,
            machine: &node.machine,
            terrain: node.terrain.as_deref(),
            familiar: &node.familiar,
            ambient: self.knowledge.ambient.get(&node.room()).filter(|_| node.steers()),
            entrance: std::iter::successors(Some(&*node.trail), |it| it.before.as_deref())
                .take(8)
                .find(|it| !it.entered.is_empty() && !matches!(it.play.act, Act::Gamble(..)))
                .map(|it| &it.play),
            has_waited: node.trail.play.act.is_wait(),
            lulls: node.lulls,
            side: self.knowledge.map.places[node.place].is_cut_off.then_some(node.place),
            answered: hash(&node.answers),
        }
    }

    pub(super) fn offers(&mut self, node: &Node) -> Vec<Offer> {
        let covered = self.wants_coverage.then_some(&self.found.covered);
        let (mut forecasts, mut work) = (std::mem::take(&mut self.forecasts), 0);
        let offers = self.situation(node).offers(|| {
            let key = self.code.tested_state(&node.machine);
            forecasts.get(key).unwrap_or_else(|| {
                let found = forecast(&self.code, &node.machine, covered);
                work = 7 * found.work;
                forecasts.keep(key, Arc::new(found))
            })
        });
        self.forecasts = forecasts;
        self.cost.work += work + 3000 + 400 * offers.len() as u64;
        offers
    }

    pub(super) fn expand(&mut self, node: &Arc<Node>, mut offers: Vec<Offer>) {
        let (place, room) = (node.place, node.room());
        // After a loss the search only sees a scene through, until it has chosen to accept that.
        if node.loss > 0 {
            offers.retain(|offer| matches!(offer.kind, Kind::Answer | Kind::Wait { .. }));
        }
        if node.loss == 0 && self.knowledge.has_odd_view(node) {
            offers.extend(self.situation(node).pushes(hash((place, node.ego_view()))));
        }
        offers.extend(self.roaming(node));
        let jobs = node.agenda.jobs.iter().copied();
        let jobs = Vec::from_iter(
            jobs.filter(|&it| self.chart().operator(it).is_some_and(|it| it.rooms.contains(room))),
        );
        let mut tasks = Vec::from_iter(node.to_repeat.and_then(|(id, _)| {
            let again = offers.iter().position(|it| Some(it.id) == id);
            let at = again.or(offers.iter().position(|it| matches!(it.play.act, Act::Wait(..))))?;
            Some(Work::Repeat(Arc::new(offers.remove(at))))
        }));
        if node.steers() {
            tasks.extend(self.wait_for_jobs(node, &jobs, &offers));
        }
        let (mut ways, mut untried) = (self.knowledge.map.places[place].exits.clone(), Vec::new());
        for offer in offers.into_iter().map(Arc::new) {
            let is_untried = self.knowledge.record(offer.family).tries == 0;
            match offer.kind {
                _ if !is_untried || node.loss > 0 => {}
                Kind::Exit(to) if !self.found.rooms.contains_key(&to) => {
                    untried.push((offer.family, NEW_ROOM))
                }
                Kind::Exit(to) if self.knowledge.map.leads_to(place, to) => {
                    untried.push((offer.family, SECOND_EXIT))
                }
                Kind::Exit(_) => untried.push((offer.family, UNTRIED_EXIT)),
                Kind::Change if offer.is_deliberate() && !offer.is_mere_walk() => {
                    untried.push((offer.family, UNTRIED_CHANGE))
                }
                _ => {}
            }
            if is_untried && self.wants_coverage && !offer.play.act.is_wait() {
                self.knowledge.note_leftover(node, &offer);
            }
            let map = &self.knowledge.map;
            let known = Vec::from_iter(ways.extract_if(.., |&mut way| {
                let Way { last_move, to, .. } = map.ways[way];
                let goes_elsewhere = matches!(offer.kind, Kind::Exit(room) if room != map.places[to].room && map.ways[way].with_openers.is_some() && !node.steers());
                last_move == offer.id && !offer.play.act.is_wait() && !goes_elsewhere
            }));
            let is_way = !known.is_empty() && matches!(offer.kind, Kind::Exit(_));
            tasks.extend(known.into_iter().map(|way| Work::Travel {
                way,
                offer: Arc::clone(&offer),
                retries: 0,
            }));
            // A way that is known is taken for where it leads, unless it also does something wanted.
            let does_more = |site: &u32| self.code.op(*site).role != Role::Leaves;
            let rank = match is_way {
                true => self.offer_rank(
                    node,
                    &Offer {
                        sites: offer.sites.iter().copied().filter(does_more).collect(),
                        ..Offer::clone(&offer)
                    },
                ),
                false => self.offer_rank(node, &offer),
            };
            // What a change has made possible goes on as urgently as that change was made.
            let key = hash(("offered", place, offer.id));
            let is_new = self.stage.tries.insert(key, 1).is_none();
            let follows = is_new
                && node.is_fresh
                && !is_way
                && offer.family == offer.id
                && offer.kind != Kind::Talk
                && self.knowledge.record(offer.family).idle < 2;
            let rank =
                if follows && !offer.play.is_aside { rank.min(node.momentum + 4) } else { rank };
            if (is_untried || offer.kind != Kind::Talk)
                && !(is_way && rank >= crate::chart::UNWANTED.into() && !self.is_target(&offer))
            {
                tasks.push(Work::Offer { offer, rank, retries: 0 });
            }
        }
        if node.loss == 0 {
            tasks.extend(self.prepared_ways(ways, &tasks));
            let recipes = self.knowledge.map.places[place].recipes.iter().filter(|it| {
                (node.depth == 0 || !node.trail.entered.is_empty()) && self.is_due(it, node)
            });
            let work = |it: &Recipe| Work::Offer {
                offer: Arc::clone(&it.offer),
                rank: RECIPE,
                retries: 0,
            };
            tasks.extend(recipes.map(work));
            let key = (place, self.signature(node, room));
            *self.knowledge.seen.entry(key).or_default() += u32::from(self.stage.swept.add(place));
            tasks.push(Work::Random(0));
            self.knowledge.map.places[place].untried = untried;
        }
        let has_entered = !node.trail.entered.is_empty() || node.depth == 0;
        if node.loss == 0 && (has_entered || self.stage.tries(Self::reach_key(node, place)) == 0) {
            *self.stage.tries.entry(Self::reach_key(node, place)).or_default() += 1;
        }
        self.needs.clear();
        for work in tasks {
            let priority = self.priority(node, &work);
            self.stage.push(priority, Arc::clone(node), work);
        }
        self.note_visit(node, &jobs);
    }

    /// For where ego climbs, crawls or the like.
    fn roaming(&mut self, node: &Node) -> Option<Offer> {
        let view = node.ego_view().filter(|&it| node.loss == 0 && !self.knowledge.is_usual(it))?;
        let map = &self.knowledge.map;
        let ways =
            map.places[node.place].exits.iter().map(|&way| map.places[map.ways[way].to].room);
        let known = ways.chain([node.machine.var(Var::PREVIOUS_ROOM)]).collect();
        let id = hash(("roam", node.place, view));
        Some(Offer::new(id, Kind::Change, Act::Roam(self.rng.roll(), known).into()))
    }

    /// Of the ways that are not on offer, the two best to each place that no offer surely leads to.
    fn prepared_ways(&self, mut ways: Vec<usize>, offered: &[Work]) -> Vec<Work> {
        let known = &self.knowledge.map.ways;
        let mut served = Vec::from_iter(offered.iter().filter_map(|work| match *work {
            Work::Travel { way, .. } if known[way].failures < 2 => Some([known[way].to; 2]),
            _ => None,
        }))
        .concat();
        ways.sort_by_key(|&way| known[way].cost + 4 * known[way].failures);
        let travel = |way: usize| {
            let offer = known[way].with_openers.clone()?;
            served.push(known[way].to);
            let count = served.iter().filter(|&&to| to == known[way].to).count();
            (count <= 2).then_some(Work::Travel { way, offer, retries: 0 })
        };
        ways.into_iter().filter_map(travel).collect()
    }

    /// What was ready here and is still to do is a little less likely to be doable here.
    fn note_visit(&mut self, node: &Node, jobs: &[Id]) {
        if node.loss > 0 {
            return;
        }
        let here = self.needs(node).onward[node.place];
        let is_thorough =
            !node.trail.entered.is_empty() || matches!(node.trail.play.act, Act::Await(..));
        self.knowledge.map.places[node.place].arrivals += 1;
        let weight = if is_thorough && node.steers() { 3 } else { 1 };
        for &job in jobs {
            let place = self.job_place(job, node.place);
            // One that is not yet in turn has not been tried.
            if self.job_rank(&node.agenda, job, place) <= here + 40 {
                self.knowledge.set_visits(job, place, self.knowledge.visits(job, place) + weight);
            }
        }
        self.knowledge.map.places[node.place].visits += weight * u32::from(here >= UNTRIED_CHANGE);
    }

    /// For the operators that are ready and that no move runs. They may come with time.
    fn wait_for_jobs(&self, node: &Node, jobs: &[Id], offers: &[Offer]) -> Option<Work> {
        let chart = self.chart();
        let is_offered = |job: Id| {
            let site = chart.operator(job).map(|it| it.site);
            offers.iter().any(|offer| site.is_some_and(|site| offer.sites.contains(&site)))
        };
        let may_come = |&job: &Id| {
            let site = chart.operator(job).map_or(0, |it| it.site);
            !is_offered(job) && self.code.ops.get(site as usize).is_none_or(|op| !op.needs_player)
        };
        let rank = |job: Id| self.job_rank(&node.agenda, job, self.job_place(job, node.place));
        let best = jobs.iter().copied().filter(may_come).min_by_key(|&job| rank(job))?;
        let is_soon = |&&id: &&Id| u32::from(node.agenda.rank(id)) <= rank(best) + 30;
        let facts = node.agenda.subgoals.iter().filter(is_soon).filter_map(|&id| chart.fact(id));
        let may_come = |fact: &&Fact| match fact.scope {
            Scope::Global => !matches!(fact.cell, Cell::Item(_) | Cell::ROOM),
            Scope::Local(room) | Scope::Borrowed(room) => room == node.room(),
            Scope::Entering(_) | Scope::Scratch(..) | Scope::Tally(_) => false,
        };
        let facts: Arc<[Fact]> = facts.filter(may_come).copied().collect();
        let id = hash(("await", node.room(), best));
        let cycles = (SHORTEST_WAIT << self.knowledge.record(id).idle.min(6)).min(LONGEST_WAIT);
        let offer = Offer::new(id, Kind::Wait { is_due: false }, Act::Await(cycles, facts).into());
        Some(Work::Offer { offer: Arc::new(offer), rank: rank(best) + 4, retries: 0 })
    }
}
