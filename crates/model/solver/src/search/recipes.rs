//! The moves that have won points or money, kept for other trails to make again.

use std::sync::Arc;

use super::Search;
use super::attempt::Attempt;
use super::node::Node;
use crate::bits::{Bits, distinct, hash};
use crate::chart::GoalKind;
use crate::offers::{Kind, Offer};
use crate::play::{Act, Move, RICH};

/// A place that has been looked at less often than this may well have more to it.
const FEW_ARRIVALS: u32 = 6;

/// It begins where its place is entered.
pub(super) struct Recipe {
    prize: Prize,
    pub offer: Arc<Offer>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Prize {
    /// By its index in the chart.
    Goal(usize),
    Money,
}

impl Search {
    pub(super) fn note_recipe(&mut self, from: &Node, offer: &Offer, result: &Attempt) {
        let (chart, scored) = (self.chart(), result.node.trail.scored);
        let is_points = |&&it: &&usize| matches!(chart.goals[it].kind, GoalKind::Points(_));
        let goal = scored.and_then(|site| chart.goals_at(site).iter().find(is_points));
        let wealth = result.node.wealth(&self.code);
        let prize = match goal {
            Some(&goal) => Prize::Goal(goal),
            None if matches!(offer.play.act, Act::Gamble(..))
                && wealth > from.wealth(&self.code) =>
            {
                if self.knowledge.gambled_at.is_none() {
                    self.last_news = self.spent + self.cost.charge();
                }
                self.knowledge.gambled_at = Some(from.trail.standing());
                Prize::Money
            }
            None => return,
        };
        let id = hash(("recipe", from.place, prize));
        if offer.id == id {
            return;
        }
        let openers = from.openers.iter().chain(offer.play.openers.iter()).cloned().collect();
        let offer = Offer::new(id, Kind::Change, Move { openers, ..offer.play.clone() });
        let offer = Offer { sites: Vec::from_iter(scored), needs_luck: true, ..offer };
        let recipes = &mut self.knowledge.map.places[from.place].recipes;
        recipes.retain(|it| it.prize != prize);
        recipes.push(Recipe { prize, offer: Arc::new(offer) });
        self.knowledge.note_hit(id, from.circumstances);
    }

    /// Whether a node leads to a place that is not `swept`, and that has points or is yet to be seen.
    pub(super) fn has_more_behind(&self, node: &Node, swept: &Bits) -> bool {
        let map = &self.knowledge.map;
        let places = map.closure(node.place, None).filter(|_| !swept.has(node.place));
        let places = places.into_iter().flatten().filter(|&it| !swept.has(it));
        places.map(|it| &map.places[it]).any(|place| {
            place.steers && place.arrivals < FEW_ARRIVALS
                || place.recipes.iter().any(|it| self.is_due(it, node))
        })
    }

    /// The points that other trails have won, and that a node lacks, in places that it has ways to.
    pub(super) fn known_points(&self, node: &Node) -> i32 {
        let map = &self.knowledge.map;
        let places = map.closure(node.place, None).into_iter().flatten();
        let recipes = places.flat_map(|it| &map.places[it].recipes);
        let goals = recipes.filter(|it| self.is_due(it, node)).filter_map(|it| match it.prize {
            Prize::Goal(goal) => Some(goal),
            Prize::Money => None,
        });
        let amounts = distinct(goals).into_iter().map(|it| match self.chart().goals[it].kind {
            GoalKind::Points(amount) => i32::from(amount),
            _ => 0,
        });
        amounts.sum()
    }

    /// Whether a trail lacks what it gives, and could have that.
    pub(super) fn is_due(&self, recipe: &Recipe, node: &Node) -> bool {
        match recipe.prize {
            Prize::Goal(goal) if let Some((id, _)) = self.policy.target => {
                self.chart().goals[goal].id == id
            }
            _ if self.policy.target.is_some() => false,
            Prize::Goal(goal) => {
                !node.progress.goals.has(goal)
                    && node.agenda.reachable.has(self.chart().goals[goal].id as usize)
            }
            Prize::Money => {
                3 * node.wealth(&self.code) < 2 * RICH
                    || node.wealth(&self.code) < RICH
                        && Some(node.trail.standing()) <= self.knowledge.gambled_at
            }
        }
    }
}
