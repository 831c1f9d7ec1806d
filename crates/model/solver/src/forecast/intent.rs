//! Something that the player might do, as far as the tests on the way have pinned it down.

use daventry_formats::words::Group;

use crate::code::Site;
use daventry_formats::{Area, Point};

/// How many boxes to keep out of are remembered. The last are the likeliest to count.
const MOST_AVOIDED: usize = 8;

/// A number that the player sets, and that is zero otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Edge,
    Direction,
    Key,
    Button,
}

/// Where ego or the mouse should be.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub(crate) area: Option<Area>,
    /// Boxes that were taken not to hold it. They are kept out of if that can be done.
    pub(crate) avoided: Vec<Area>,
}

impl Spot {
    /// Whether it is surely in the box, surely outside it, or `None` for either.
    pub(super) fn is_in(&self, area: Area) -> Option<bool> {
        let own = self.area.unwrap_or(Area::SCREEN);
        match own.intersection(area) {
            Some(common) => (common == own).then_some(true),
            None => Some(false),
        }
    }

    pub(super) fn enter(&mut self, area: Area) -> Option<()> {
        self.area = Some(self.area.unwrap_or(Area::SCREEN).intersection(area)?);
        Some(())
    }

    pub(super) fn avoid(&mut self, area: Area) {
        if self.avoided.len() == MOST_AVOIDED {
            self.avoided.remove(0);
        }
        self.avoided.push(area);
    }

    pub(crate) fn avoids(&self, point: Point) -> bool {
        self.avoided.iter().any(|area| area.contains(point))
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Intent<'a> {
    /// Something is typed, though perhaps no `said` has yet told what.
    pub(crate) types: bool,
    /// With the logic that tests it.
    pub(crate) phrase: Option<(&'a [Group], u8)>,
    pub(crate) controller: Option<u8>,
    /// The item to take in hand first, where a game acts with one.
    pub(crate) item: Option<u8>,
    pub(crate) ego: Spot,
    pub(crate) mouse: Spot,
    /// An object, and the greatest distance from it.
    pub(crate) near: Option<(u8, u8)>,
    pub(crate) on_signal: bool,
    /// Ego is behind something, so that none of it shows.
    pub(crate) is_hidden: bool,
    /// `None` is as ego stands now.
    pub(crate) on_water: Option<bool>,
    /// Tests of chance that must hold, each as its `if` and its place in that.
    pub(crate) luck: Vec<(Site, usize)>,
    controls: [u8; 4],
}

/// One more thing to ask of the player.
#[derive(Debug, Clone, Copy)]
pub(super) enum Demand<'a> {
    Typing,
    Phrase(&'a [Group], u8),
    /// In place of the one that is typed.
    Rephrase(&'a [Group], u8),
    Controller(u8),
    Ego(Area),
    Mouse(Area),
    Near(u8, u8),
    Signal,
    Hidden,
    Water(bool),
    Control(Control, u8),
    Luck(Site, usize),
}

impl<'a> Intent<'a> {
    /// The same, for keeping apart from the code.
    pub(super) fn without_phrase(self) -> Intent<'static> {
        let Self { types, controller, item, ego, mouse, near, on_signal, on_water, .. } = self;
        let (phrase, luck, controls, is_hidden) = (None, self.luck, self.controls, self.is_hidden);
        Intent {
            types,
            phrase,
            controller,
            item,
            ego,
            mouse,
            near,
            on_signal,
            is_hidden,
            on_water,
            luck,
            controls,
        }
    }

    pub(crate) fn control(&self, control: Control) -> u8 {
        self.controls[control as usize]
    }

    /// Whether a line, a key or a click is part of it. A cycle takes one of those.
    pub(crate) fn has_input(&self) -> bool {
        self.types || self.controller.is_some() || self.clicks() || self.control(Control::Key) != 0
    }

    pub(crate) fn clicks(&self) -> bool {
        self.control(Control::Button) != 0
    }

    pub(crate) fn has_place(&self) -> bool {
        let is_marked =
            self.on_signal || self.on_water.is_some() || self.control(Control::Edge) != 0;
        is_marked || self.is_hidden || self.ego.area.is_some() || self.near.is_some()
    }

    /// `None` if that cannot be done as well.
    pub(super) fn add(&mut self, demand: Demand<'a>) -> Option<()> {
        let is_free = !self.has_input();
        match demand {
            Demand::Typing if is_free || self.types => self.types = true,
            Demand::Phrase(phrase, logic) if is_free || (self.types && self.phrase.is_none()) => {
                (self.types, self.phrase) = (true, Some((phrase, logic)));
            }
            Demand::Rephrase(phrase, logic) => self.phrase = Some((phrase, logic)),
            Demand::Controller(number) if is_free => self.controller = Some(number),
            Demand::Ego(area) => self.ego.enter(area)?,
            Demand::Mouse(area) if is_free || self.clicks() => {
                self.mouse.enter(area)?;
                self.controls[Control::Button as usize] = self.control(Control::Button).max(1);
            }
            Demand::Near(object, reach) if self.near.is_none_or(|near| near.0 == object) => {
                self.near = Some((object, reach));
            }
            Demand::Signal => self.on_signal = true,
            Demand::Hidden => self.is_hidden = true,
            Demand::Water(is_on) if self.on_water.is_none() => self.on_water = Some(is_on),
            Demand::Control(control, value) => {
                let is_possible = match control {
                    Control::Edge | Control::Direction => true,
                    Control::Key | Control::Button => is_free || self.control(control) != 0,
                };
                self.controls[control as usize] = is_possible.then_some(value)?;
            }
            Demand::Luck(site, index) => self.luck.push((site, index)),
            _ => return None,
        }
        Some(())
    }
}

impl Demand<'_> {
    /// Ways of turning an `if` that differ in this are all tried, as some may be out of reach.
    pub(super) fn place(self) -> u64 {
        match self {
            Self::Ego(area) | Self::Mouse(area) => crate::bits::hash(area),
            Self::Control(Control::Edge | Control::Direction, value) => value.into(),
            Self::Signal => 256,
            Self::Water(_) => 257,
            Self::Hidden => 258,
            _ => 0,
        }
    }
}
