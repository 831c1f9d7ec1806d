//! What a move adds to the report and to the map.

use super::attempt::Attempt;
use super::map::Way;
use super::node::Node;
use super::{Search, Trail};
use crate::code::Role;
use crate::offers::{Kind, Offer};
use crate::play::Move;
use daventry_analysis::ByteSet;
use daventry_engine::Outcome;
use std::sync::Arc;

impl Search {
    /// Says whether there was anything new in it.
    pub(super) fn note_findings(&mut self, result: &Attempt) -> bool {
        let Node { trail, machine, .. } = &result.node;
        let (mut is_news, mut is_new_to_campaign) = (false, false);
        for &site in &result.sites {
            let op = self.code.op(site);
            let counts = op.role.has_effect() && op.is_weighty;
            is_news |= self.found.covered.add(site as usize) && counts;
            is_new_to_campaign |= self.campaign.ran.add(site as usize) && counts;
        }
        trail.entered.iter().for_each(|&(room, _)| self.found.note_room(room, trail));
        if let Some(before) = trail.before.as_ref().filter(|it| trail.points > it.peak) {
            self.found.scoring_rooms.insert(if trail.entered.is_empty() {
                before.room
            } else {
                trail.room
            });
        }
        if trail.is_won {
            self.note_winning_lead(trail);
        }
        let items = (0..=u8::MAX).take(machine.item_rooms().len());
        let held = ByteSet::from_iter(items.filter(|&it| machine.carries(it)));
        // A new item may be what a room was lacking.
        if !(held - self.found.items_held).is_empty() {
            self.knowledge.effort.values_mut().for_each(|it| *it /= 4);
        }
        self.found.items_held |= held;
        match machine.outcome() {
            Outcome::Fault(fault) => self.found.note_fault(&fault.message, trail),
            _ if self.found.note_score(trail) => {
                is_news = true;
                self.best = Some(Arc::clone(&self.stage.root));
            }
            _ => {}
        }
        if is_news {
            self.last_news = self.spent;
        }
        self.note_campaign_score(trail.standing());
        let is_news = is_news || is_new_to_campaign;
        // One more way to die is no reason to go on with a stage.
        if is_news && result.node.loss == 0 && result.has_arrived {
            (self.stage.spent, self.last_gain) = (0, self.total.cycles);
        }
        is_news
    }

    /// Whether only restoring, restarting and quitting are left to a player who does not steer ego.
    pub(super) fn has_no_way_on(&self, node: &Node, offers: &[Offer]) -> bool {
        let leads_on = |offer: &Offer| match offer.kind {
            Kind::Answer => true,
            Kind::Exit(_) | Kind::Change => {
                !offer.play.is_aside && offer.sites.iter().any(|&it| self.code.is_of_story(it))
            }
            _ => false,
        };
        !node.steers() && !offers.iter().any(leads_on)
    }

    /// The game has come to a stop, which is an ending if one was passed on the way and else a death.
    pub(super) fn note_end(&mut self, from: &Node, result: &Attempt) {
        let trail = &result.node.trail;
        if trail.is_won || matches!(result.node.machine.outcome(), Outcome::Fault(_)) {
            self.is_episode_over |= trail.is_won;
        } else if self.has_passed_ending(&result.node) {
            self.note_win(trail);
        } else {
            self.stage.deaths += 1;
            self.knowledge.record_mut(result.node.opener).has_killed = true;
            self.found.note_death(from.room(), trail);
        }
    }

    pub(super) fn note_win(&mut self, trail: &Trail) {
        let trail = Arc::new(Trail {
            is_won: true,
            before: trail.before.clone(),
            play: trail.play.clone(),
            steps: trail.steps.clone(),
            entered: trail.entered.clone(),
            message: None,
            ..*trail
        });
        self.note_winning_lead(&trail);
        self.strike_lesser_endings(&trail);
        if self.found.note_score(&trail) {
            (self.best, self.last_news) = (Some(Arc::clone(&self.stage.root)), self.spent);
        }
        self.is_episode_over = true;
    }

    pub(super) fn note_way(&mut self, from: &Node, offer: &Offer, result: &Attempt) {
        let (to, room) = (result.node.place, from.room());
        let left_by = result.sites.iter().find(|&&site| self.code.op(site).role == Role::Leaves);
        let exit = left_by.zip(result.node.trail.entered.first()).map(|(&site, &(next, _))| {
            let known = self
                .chart()
                .operators_at(site, room)
                .find(|it| it.1.exit == Some(next))
                .map(|it| it.0);
            known.unwrap_or_else(|| self.builder.add_exit(self.code.op(site).site, room, next))
        });
        let is_repeatable = result.has_arrived && offer.kind != Kind::Random;
        let is_prepared = !from.openers.is_empty() || !offer.play.openers.is_empty();
        let is_plain = is_repeatable
            && offer.play.openers.is_empty()
            && (!is_prepared || offer.kind != Kind::Change && !self.knowledge.has_odd_view(from));
        let with_openers =
            (is_prepared || !is_repeatable || offer.kind == Kind::Change).then(|| {
                let openers = if offer.play.openers.is_empty() {
                    from.openers[..].into()
                } else {
                    Arc::clone(&offer.play.openers)
                };
                Arc::new(Offer { play: Move { openers, ..offer.play.clone() }, ..offer.clone() })
            });
        if is_repeatable || !self.knowledge.map.joins(from.place, to) {
            let cost = 3 + (result.cycles / 60).min(40) as u32 + if is_repeatable { 0 } else { 15 };
            self.knowledge.map.add(Way {
                from: from.place,
                to,
                last_move: offer.id,
                with_openers,
                is_plain,
                exit,
                cost,
                failures: 0,
            });
            exit.into_iter().for_each(|exit| _ = self.knowledge.taken.add(exit as usize));
        }
    }
}
