//! The moves that are worth making from a moment of the game.

mod answers;
mod phrases;
mod random;

use std::collections::BTreeSet;
use std::sync::Arc;

use daventry_engine::{Button, InputFocus, Key, Machine};
use daventry_formats::commands::Action;
use daventry_formats::{Direction, Point, Var};

use crate::bits::hash;
use crate::code::{Cell, Code, Role, Site};
use crate::forecast::{Control, Effect, Forecast, Forecasts, Intent};
use crate::play::{Act, Goal, Move};
use daventry_drive::{Marks, Terrain};
use daventry_formats::Area;
pub(crate) use phrases::Phrases;

/// Of the separate stretches of edge, signal line or water that one test could mean.
const MOST_PATCHES: usize = 6;
/// What acts on ego from further away than this cannot be walked round.
const MOST_BERTH: u8 = 40;
/// In cycles. A counter that starts at 255 runs out within it.
const USUAL_WAIT: u32 = 300;
const WAIT_IN_SCENE: u32 = 700;
/// How many such waits in a row a scene is given.
const MOST_LULLS: u8 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It only shows a message.
    Talk,
    Change,
    Exit(u8),
    /// The game will not go on without one of these.
    Answer,
    /// Whether there is a sign that something is coming.
    Wait {
        is_due: bool,
    },
    Random,
}

#[derive(Debug, Clone)]
pub(crate) struct Offer {
    /// The same for the same move with the same forecast, whenever it is offered.
    pub(crate) id: u64,
    /// The same in every room, if what answers the move is not the room's own logic.
    pub(crate) family: u64,
    pub(crate) kind: Kind,
    pub(crate) play: Move,
    /// The statements that it is forecast to run to some effect.
    pub(crate) sites: Vec<Site>,
    /// Its place among the answers to one question, the likeliest first.
    pub(crate) order: u32,
    /// Whether it wins points or an item, loses them for nothing, or neither.
    pub(crate) worth: std::cmp::Ordering,
    pub(crate) needs_luck: bool,
    /// A room that it is not forecast to lead to, but might.
    pub(crate) may_lead_to: Option<u8>,
}

impl Offer {
    /// Whether it is made to change something, and not to get somewhere or to hear something.
    pub(crate) fn is_deliberate(&self) -> bool {
        matches!(self.kind, Kind::Change | Kind::Answer) && !self.play.is_aside
    }

    /// Most boxes and lines that do something to whoever steps on them are hazards.
    pub(crate) fn is_mere_walk(&self) -> bool {
        self.kind == Kind::Change
            && matches!(self.play.act, Act::Nothing)
            && self.worth != std::cmp::Ordering::Greater
    }

    pub(crate) fn new(id: u64, kind: Kind, play: Move) -> Self {
        Self {
            id,
            family: id,
            kind,
            play,
            sites: Vec::new(),
            order: 0,
            worth: std::cmp::Ordering::Equal,
            needs_luck: false,
            may_lead_to: None,
        }
    }
}

/// A moment at which the player has a choice.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) code: &'a Code,
    pub(crate) phrases: &'a Phrases,
    pub(crate) machine: &'a Machine,
    pub(crate) terrain: Option<&'a Terrain>,
    /// What has run lately, sorted.
    pub(crate) familiar: &'a Arc<[Site]>,
    /// What often runs here by itself.
    pub(crate) ambient: Option<&'a BTreeSet<Site>>,
    /// The move that led into the room, if that was not long ago.
    pub(crate) entrance: Option<&'a Move>,
    /// Whether the last move was to wait.
    pub(crate) has_waited: bool,
    /// How many waits in a row ran out while the game was still busy.
    pub(crate) lulls: u8,
    /// Tells this part of the room from others, where a walk that kills from one may not from another.
    pub(crate) side: Option<usize>,
    /// Tells the way here from others, if it ends in answers to prompts.
    pub(crate) answered: u64,
}

impl Situation<'_> {
    /// `forecast` is called only if one is needed.
    pub(crate) fn offers(self, forecast: impl FnOnce() -> Arc<Forecasts>) -> Vec<Offer> {
        if self.machine.input_focus() != InputFocus::Game {
            return self.answers();
        }
        // A search may also start in mid-cycle, or with keys on their way.
        if self.terrain.is_none() && self.machine.player_steers() && self.familiar.is_empty() {
            return vec![Offer::new(hash("settle"), Kind::Answer, Act::Nothing.into())];
        }
        if !self.machine.is_between_cycles() {
            return [self.awaited_keys(), vec![self.wait(&[])]].concat();
        }
        let outlook = forecast();
        let risks: Arc<[Area]> =
            outlook.forecasts.iter().filter_map(|each| self.risk(each)).collect();
        let mut offers = Vec::new();
        for forecast in &outlook.forecasts {
            self.add_offers(forecast, &risks, &mut offers);
        }
        offers.extend(self.closed_exits(&offers, &risks));
        offers.extend(self.meetings());
        if self.terrain.is_some() && offers.iter().all(|it| !matches!(it.kind, Kind::Exit(_))) {
            offers.extend(self.dodge());
        }
        offers.extend(self.gamble(&offers));
        offers.push(self.wait(&outlook.ticking));
        offers
    }

    fn room(self) -> u8 {
        self.machine.var(Var::ROOM)
    }

    /// Waits that are for the same things are the same move.
    fn wait(self, ticking: &[Site]) -> Offer {
        let is_idle = self.terrain.is_some();
        let is_pending = |&&site: &&Site| match self.code.op(site) {
            op if !op.is_weighty => !is_idle && op.role == Role::Talks,
            op if self.has_waited || !is_idle => op.role.has_effect(),
            op => matches!(op.role, Role::Starts(flag) if !self.machine.flags()[usize::from(flag)]),
        };
        let is_rare = |site: &&Site| self.ambient.is_none_or(|it| !it.contains(site));
        let pending = Vec::from_iter(self.familiar.iter().filter(is_pending).filter(is_rare));
        let has_started =
            pending.iter().any(|&&site| matches!(self.code.op(site).role, Role::Starts(_)));
        let is_due = !is_idle || has_started || !ticking.is_empty();
        let lulls = self.lulls.min(if is_idle { 1 } else { MOST_LULLS });
        let id = hash(("wait", self.room(), is_due.then_some((pending, ticking, lulls))));
        let cycles = if is_idle { USUAL_WAIT } else { WAIT_IN_SCENE };
        let mut usual =
            Vec::from_iter(self.familiar.iter().chain(self.ambient.into_iter().flatten()).copied());
        usual.sort_unstable();
        Offer::new(id, Kind::Wait { is_due }, Act::Wait(cycles, usual.into()).into())
    }

    /// The surroundings of something that acts when ego comes near, which other walks had best avoid.
    fn risk(self, Forecast { intent, effects, .. }: &Forecast) -> Option<Area> {
        let (object, reach) =
            intent.near.filter(|near| near.1 <= MOST_BERTH && !intent.has_input())?;
        let is_weighty = effects.iter().any(|effect| self.code.op(effect.site).is_weighty);
        Some(Area::around(self.machine.position(object).filter(|_| is_weighty)?, reach.into()))
    }

    fn add_offers(self, forecast: &Forecast, risks: &Arc<[Area]>, offers: &mut Vec<Offer>) {
        let Forecast { intent, effects, unheard, .. } = forecast;
        let Some(act) = self.act(forecast) else { return };
        let Some(openers) = self.selecting(intent.item) else { return };
        let mut offer = Offer::new(0, Kind::Change, Move { openers, ..act.into() });
        let (mut gains, mut loses, mut does_more) = (false, false, false);
        for effect in effects {
            let op = self.code.op(effect.site);
            offer.sites.push(effect.site);
            let takes_away = matches!(
                op.action(),
                Some((
                    Action::SubN | Action::SubV | Action::Decrement | Action::Drop | Action::Put,
                    _
                ))
            );
            match op.role {
                Role::Leaves if effect.value != self.room() => {
                    offer.kind = Kind::Exit(effect.value)
                }
                Role::Starts(flag) if op.is_weighty => offer.play.awaited.push(flag),
                _ => {}
            }
            match op.role {
                Role::Writes(Cell::Item(_) | Cell::SCORE) if takes_away => loses = true,
                Role::Writes(Cell::Item(_) | Cell::SCORE) => gains = true,
                role => does_more |= role != Role::Stirs,
            }
        }
        offer.worth = gains.cmp(&(loses && !gains && !does_more));
        offer.needs_luck = !intent.luck.is_empty();
        offer.play.is_aside = effects.iter().all(|effect| !self.code.op(effect.site).is_weighty);
        // What else is going on changes the lesser effects of a move, and what its counters come to.
        let essence =
            Vec::from_iter(effects.iter().filter_map(|effect| match self.code.op(effect.site) {
                op if op.role == Role::Leaves
                    || op.role == Role::WritesAny
                    || effects.len() == 1 && !op.counts() =>
                {
                    Some(*effect)
                }
                op if op.is_weighty && op.needs_player => Some(Effect { value: 0, ..*effect }),
                _ => None,
            }));
        let uncounted = |effect: &Effect| match self.code.op(effect.site).counts() {
            true => Effect { value: 0, ..*effect },
            false => *effect,
        };
        let essence =
            if essence.is_empty() { effects.iter().map(uncounted).collect() } else { essence };
        let id = match effects[..] {
            [] => hash(unheard),
            _ if offer.play.is_aside => hash(&offer.sites),
            _ => hash((self.room(), &essence, intent.mouse.area)),
        };
        if effects.is_empty() {
            offer.kind = Kind::Talk;
        }
        let is_idle = matches!(offer.play.act, Act::Nothing);
        if !intent.has_place()
            && (!is_idle || intent.ego.avoided.is_empty() || offer.kind == Kind::Talk)
        {
            let is_own =
                effects.iter().any(|effect| self.code.op(effect.site).site.logic == self.room());
            let sites = Vec::from_iter(essence.iter().map(|effect| effect.site));
            let family = if is_own || offer.kind == Kind::Talk {
                id
            } else {
                hash((sites, matches!(offer.kind, Kind::Exit(_)).then_some(&essence)))
            };
            offers.extend((!is_idle).then(|| Offer { id, family, ..offer.clone() }));
            // The forecast took ego to be outside a box that it is in.
            let is_misplaced = self.machine.position(0).is_some_and(|at| intent.ego.avoids(at));
            if !(is_misplaced && is_own && offer.is_deliberate()) {
                return;
            }
        }
        for goal in self.goals(intent, risks) {
            let id = hash((
                id,
                goal.spot.area.map(|area| {
                    [area.left, area.top, area.right, area.bottom].map(|side| side / 8)
                }),
                goal.marks,
                self.side,
            ));
            let play = Move { goals: vec![goal], ..offer.play.clone() };
            offers.push(Offer { id, family: id, play, ..offer.clone() });
        }
    }

    fn controller(self, wanted: u8) -> Option<Act> {
        let key = self.machine.mapped_keys().find(|each| each.1 == wanted);
        let item = || self.machine.menu_items().find(|each| each.3 == wanted);
        key.map(|key| Act::Key(key.0)).or_else(|| item().map(|item| Act::Menu(item.0, item.1)))
    }

    /// The moves that take an item in hand.
    fn selecting(self, item: Option<u8>) -> Option<Arc<[Move]>> {
        let Some((selection, item)) = self.code.survey.selection.zip(item) else {
            return Some(Arc::default());
        };
        Some([self.controller(selection.controller)?, Act::Choose(item)].map(Move::from).into())
    }

    /// `None` if the player has no way to do it.
    fn act(self, Forecast { intent, phrase, .. }: &Forecast) -> Option<Act> {
        let direction = Direction::from_number(intent.control(Control::Direction));
        Some(if intent.types {
            let (phrase, logic) = phrase.as_ref()?;
            Act::Type(self.spell(phrase, *logic)?)
        } else if let Some(wanted) = intent.controller {
            self.controller(wanted)?
        } else if intent.clicks() {
            let area = intent.mouse.area.unwrap_or(Area::SCREEN);
            let mut points = [area.centre()].into_iter().chain(area.points().step_by(7));
            let (x, y) = points.find(|&point| !intent.mouse.avoids(point)).unwrap_or(area.centre());
            let buttons = [Button::Left, Button::Right, Button::Middle];
            Act::Click(
                2 * x as u16,
                y as u16,
                *buttons.get(usize::from(intent.control(Control::Button)) - 1)?,
            )
        } else if intent.control(Control::Key) != 0 {
            // A key that is mapped to a controller does not count as a key.
            let keys = [intent.control(Control::Key), b' ', b'z'].map(Key::character);
            Act::Key(
                keys.into_iter().find(|&key| self.machine.mapped_keys().all(|it| it.0 != key))?,
            )
        } else if direction != Direction::Still && intent.control(Control::Edge) == 0 {
            Act::Push(direction, 2)
        } else {
            Act::Nothing
        })
    }

    /// Where the scenery covers most of ego and of what is just beside it.
    fn hiding_place(self, terrain: &Terrain, area: Area, marks: Marks) -> Option<Point> {
        let ego = self.machine.objects().next()?;
        let (width, height) = (i16::from(ego.width), i16::from(ego.height));
        let (scenery, bands) = (self.machine.scenery(), self.machine.bands());
        let cover = |&(x, y): &Point| {
            let covers = |&at: &Point| {
                Area::PICTURE.contains(at)
                    && scenery.depth_at(at.0 as usize, at.1 as usize) > bands.priority_at(y)
            };
            let outline = Area { left: x - 1, top: y - height, right: x + width, bottom: y };
            let is_likely = [y, y - height + 1].iter().all(|&y| covers(&(x + width / 2, y)));
            is_likely.then(|| outline.points().filter(covers).count())
        };
        let places = terrain.places(area, marks).filter(|(x, y)| (x + y) % 3 == 0);
        places.filter_map(|place| Some((cover(&place)?, place))).max().map(|it| it.1)
    }

    /// One for each separate place that fits and that ego can get to.
    fn goals(self, intent: &Intent<'_>, risks: &Arc<[Area]>) -> Vec<Goal> {
        let Some(terrain) = self.terrain else { return Vec::new() };
        let edge = Marks::edge(intent.control(Control::Edge));
        let marks = edge
            | Marks::SIGNAL.when(intent.on_signal)
            | Marks::WATER.when(intent.on_water == Some(true));
        let mut whole = intent.ego.area.unwrap_or(Area::PICTURE);
        if intent.is_hidden {
            let Some(place) = self.hiding_place(terrain, whole, marks) else { return Vec::new() };
            whole = Area::around(place, 0);
        }
        let first_mark = marks.first();
        let patches = terrain.patches.iter().filter(|patch| patch.0 == first_mark);
        let mut areas: Vec<Area> =
            patches.filter_map(|patch| patch.1.intersection(whole)).collect();
        if marks == Marks::NONE || areas.len() > MOST_PATCHES {
            areas.sort_by_key(|area| std::cmp::Reverse(area.size()));
            areas.truncate(MOST_PATCHES);
            areas.push(whole);
        }
        let goal = |area| {
            let spot =
                crate::forecast::Spot { area: Some(area), avoided: intent.ego.avoided.clone() };
            Goal {
                spot,
                marks,
                near: intent.near,
                risks: Arc::clone(risks),
                is_wary: false,
                is_strict: false,
                aim: None,
                is_dry: intent.on_water == Some(false),
            }
        };
        let is_in_reach = |goal: &Goal| {
            goal.region(self.machine)
                .is_some_and(|(area, fits)| terrain.places(area, marks).any(fits))
        };
        areas.into_iter().map(goal).filter(is_in_reach).collect()
    }
}
