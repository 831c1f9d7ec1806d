//! What can happen in a game: points, items and deaths, each with the ways to bring it about.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::{
    Analysis, Branch, ByteSet, Cell, EGO, Exit, Requirement, Site, Statement, Way,
};
use daventry_formats::commands::Action;
use daventry_formats::inventory::CARRIED;
use serde_json::{Value, json};

use super::survey::Survey;
use super::text::Text;
use super::wording::Wording;

/// For one exit or event.
const MOST_WAYS: usize = 6;

/// Statements that run together.
pub(super) struct Event {
    pub sites: Vec<Site>,
    points: Vec<i16>,
    gives: ByteSet,
    takes: ByteSet,
    is_death: bool,
    /// The statement that tells of it, if that is not among its own.
    notice: Option<Site>,
}

struct Events<'a> {
    analysis: &'a Analysis,
    by_guard: BTreeMap<(u8, Vec<Branch>), Event>,
}

impl Events<'_> {
    fn at(&mut self, site: Site) -> &mut Event {
        let key = (site.logic, self.analysis[site].guard.to_vec());
        let event = self.by_guard.entry(key).or_insert_with(|| {
            let (sites, points, gives, takes, is_death, notice) = Default::default();
            Event { sites, points, gives, takes, is_death, notice }
        });
        if !event.sites.contains(&site) {
            event.sites.push(site);
        }
        event
    }

    fn add_item(&mut self, item: u8) {
        let analysis = self.analysis;
        let is_in_play = |site: Site| !analysis.debug().covers(site);
        for (statement, effect) in
            analysis.writers(Cell::Item(item)).filter(|it| is_in_play(it.0.site))
        {
            if statement.stored(effect).only() == Some(CARRIED) {
                self.at(statement.site).gives.insert(item);
            } else if statement.is(Action::Drop) || needs(analysis, statement.site, item) {
                self.at(statement.site).takes.insert(item);
            }
        }
        // The first thing that changes under each test for it.
        for test in analysis.readers(Cell::Item(item)).filter(|it| is_in_play(it.site)) {
            let Some(code) = analysis.code(test.site.logic) else { continue };
            let changes = |it: &&Statement| {
                let sets_flag = it.is(Action::Set)
                    && it.effects().iter().any(|it| it.cell().is_some_and(|it| !it.is_reserved()));
                (sets_flag || it.is(Action::NewRoom))
                    && it.is_live
                    && needs(analysis, it.site, item)
            };
            if let Some(statement) = code[code.body(test)].iter().find(changes) {
                self.at(statement.site);
            }
        }
    }
}

fn needs(analysis: &Analysis, site: Site, item: u8) -> bool {
    let carried = Some((Cell::Item(item), ByteSet::one(CARRIED)));
    analysis.requirements(site).iter().any(|clause| clause.cell() == carried)
}

/// In the order of the code.
pub(super) fn events(survey: &Survey<'_>) -> Vec<Event> {
    let analysis = &*survey.analysis;
    let mut events = Events { analysis, by_guard: BTreeMap::new() };
    for points in analysis.points() {
        events.at(points.site).points.push(points.amount);
    }
    for death in &analysis.deaths().all {
        let event = events.at(death.site);
        (event.is_death, event.notice) = (true, death.notice);
    }
    (0..=u8::MAX)
        .filter(|&item| survey.named_item(item).is_some())
        .for_each(|item| events.add_item(item));
    let mut events = Vec::from_iter(events.by_guard.into_values());
    events.sort_by_key(|event| event.sites[0]);
    events
}

impl Event {
    pub fn to_json(&self, wording: &Wording<'_>) -> Value {
        let Wording { survey, .. } = wording;
        let (analysis, site) = (&survey.analysis, self.sites[0]);
        let mut rooms = analysis.rooms_running(site);
        let ways = analysis.ways(site, rooms);
        // Logic 0 may only finish what some room began.
        if survey.is_everywhere(rooms) {
            rooms = ways.iter().map(|way| way.rooms).collect();
        }
        let needed = |requirement: &Requirement| match *requirement {
            Requirement::Holds { cell: Cell::Item(item), values } => {
                (values.only() == Some(CARRIED)).then_some(item)
            }
            Requirement::Holds { cell, values } if !values.contains(0) => {
                wording.item_flags.get(&cell).copied()
            }
            _ => None,
        };
        let requirements = ways.iter().flat_map(Way::clauses).flat_map(|clause| &clause.any_of);
        let narration =
            self.notice.map(|it| &analysis[it]).or_else(|| narration(analysis, &ways[0]));
        json!({
            "lines": Value::from_iter(self.sites.iter().map(|&site| survey.cite(site))),
            "rooms": Value::from_iter(rooms.iter()),
            "points": self.points,
            "gives": Value::from_iter(self.gives.iter()),
            "takes": Value::from_iter(self.takes.iter()),
            "needs": BTreeSet::from_iter(requirements.filter_map(needed)),
            "isDeath": self.is_death,
            "says": narration.map(|it| json!([it.site.logic, it.message()])),
            "ways": ways_json(wording, &ways),
        })
    }
}

/// The last text that is shown along a way.
pub(super) fn narration<'a>(analysis: &'a Analysis, way: &Way) -> Option<&'a Statement> {
    way.stages.iter().rev().find_map(|stage| analysis.narration(stage.site))
}

/// One `Exit` for the page, from those that lead to the same room by the same edge.
pub(super) fn exit_ways(wording: &Wording<'_>, room: u8, exits: &[&Exit]) -> Value {
    let analysis = &wording.survey.analysis;
    let Some(room) = analysis.rooms().get(room) else { return json!([]) };
    let edge = exits.first().and_then(|exit| exit.cause.edge);
    let is_by_other_edge = |way: &Way| {
        let mut requirements =
            way.clauses().filter(|it| it.any_of.len() == 1).flat_map(|it| &it.any_of);
        requirements.any(|it| matches!(*it, Requirement::Edge(own) if Some(own) != edge))
    };
    let mut ways = Vec::new();
    for way in exits.iter().flat_map(|exit| analysis.ways_out(room, exit)) {
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
    if !ways.iter().all(is_by_other_edge) {
        ways.retain(|way| !is_by_other_edge(way));
    }
    ways_json(wording, &ways)
}

/// Ways that read the same are given once.
fn ways_json(wording: &Wording<'_>, ways: &[Way]) -> Value {
    let mut all: Vec<Value> = Vec::new();
    for way in ways.iter().map(|way| way_json(wording, way)) {
        let is_same = |known: &Value| {
            ["rooms", "acts", "conditions"].iter().all(|&key| known[key] == way[key])
        };
        if all.len() < MOST_WAYS && !all.iter().any(is_same) {
            all.push(way);
        }
    }
    all.into()
}

pub(super) fn way_json(wording: &Wording<'_>, way: &Way) -> Value {
    let survey = wording.survey;
    let texts = |texts: Vec<Text>| Value::from_iter(texts.iter().map(Text::to_json));
    let acts = way.clauses().filter(|clause| clause.is_act());
    let spots = acts.flat_map(|clause| &clause.any_of).filter_map(|it| spot(survey, way, it));
    json!({
        "rooms": (!survey.is_everywhere(way.rooms)).then(|| Value::from_iter(way.rooms.iter())),
        "acts": texts(wording.acts(way)),
        "conditions": texts(wording.conditions(way)),
        "spots": Value::from_iter(spots),
        "lines": Value::from_iter(way.stages.iter().map(|stage| survey.cite(stage.site))),
    })
}

/// Where to stand, as the page draws it.
fn spot(survey: &Survey<'_>, way: &Way, requirement: &Requirement) -> Option<Value> {
    match *requirement {
        Requirement::Place { object: EGO, area, is_inside: true } => {
            Some(json!({"box": [area.left, area.top, area.right, area.bottom]}))
        }
        Requirement::Distance { objects: [EGO, object], values } => {
            let number = way.rooms.only()?;
            let prop = survey.rooms.get(&number)?.objects.get(&object)?;
            let width = crate::scene::cel_of(survey.game, *prop)?.width;
            let stays = survey.analysis.stays_put(survey.analysis.rooms().get(number)?, object);
            let centre = u16::from(prop.x) + u16::from(width / 2);
            stays.then(|| json!({"near": [centre, prop.y, values.iter().last()]}))
        }
        Requirement::OnSignal => Some(json!({"signal": true})),
        _ => None,
    }
}
