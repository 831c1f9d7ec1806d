//! What each room shows, as the atlas and `depth` draw it.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::{self as analysis, Analysis, Cause, EGO, Rooms, Site, Statement};
use daventry_formats::commands::{Action, Operand};
use daventry_formats::{Kind, USUAL_HORIZON};
use daventry_graphics::Bands;
use daventry_loader::{Extensions, Game, Picture};

use crate::scene::Scene;

/// A picture of no more bytes than this is a fill or two.
const BLANK_PICTURE: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Exit {
    pub(crate) to: u8,
    pub(crate) cause: Cause,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Room {
    /// The likeliest first.
    pub(crate) scenes: Vec<Scene>,
    pub(crate) exits: BTreeSet<Exit>,
    pub(crate) horizon: u8,
    pub(crate) bands: Bands,
    pub(crate) ego_view: Option<u8>,
    pub(crate) ego_at: Option<(u8, u8)>,
    /// The logics that run here and not everywhere, but for its own.
    pub(crate) logics: BTreeSet<u8>,
    pub(crate) views: BTreeSet<u8>,
    pub(crate) sounds: BTreeSet<u8>,
    /// The items that the player can be given.
    pub(crate) gives: BTreeSet<u8>,
}

pub(crate) fn rooms(game: &Game, analysis: &Analysis) -> BTreeMap<u8, Room> {
    let all = analysis.rooms();
    let room = |(&number, room)| (number, Room::of(game, analysis, all, room));
    let mut rooms: BTreeMap<u8, Room> = all.by_number.iter().map(room).collect();
    // The view that most rooms give ego, or else the one that the game starts with.
    let at_start = Room::of(game, analysis, &Rooms::default(), &all.opening).ego_view;
    let chosen: Vec<u8> = rooms.values().filter_map(|room| room.ego_view).collect();
    let uses = |view: &u8| chosen.iter().filter(|each| *each == view).count();
    let favourite =
        chosen.iter().copied().max_by_key(uses).filter(|view| 3 * uses(view) > rooms.len());
    let usual = favourite.or(at_start).or(game.readable(Kind::View).next());
    rooms.values_mut().for_each(|room| room.ego_view = room.ego_view.or(usual));
    rooms
}

/// The messages that an `if` which tests the typed line may print in answer.
pub(crate) fn replies(analysis: &Analysis, logic: u8) -> BTreeMap<Site, Vec<u8>> {
    let mut replies = BTreeMap::<Site, Vec<u8>>::new();
    let Some(code) = analysis.code(logic) else { return replies };
    for statement in code.live().filter(|it| it.shows_text()) {
        let answers = |branch: &analysis::Branch| {
            let mut conditions = analysis[branch.site].conditions();
            conditions.any(|it| !it.phrase.is_empty() && it.negated != branch.holds)
        };
        if let Some((test, messages)) =
            code.branches_to(statement).find(answers).zip(statement.named(Operand::Message))
        {
            let known = replies.entry(test.site).or_default();
            known.extend(Vec::from_iter(
                messages.candidates().iter().filter(|it| !known.contains(it)),
            ));
        }
    }
    replies
}

impl Room {
    fn of(game: &Game, analysis: &Analysis, all: &Rooms, source: &analysis::Room) -> Self {
        let number = source.number;
        let is_common = |site: Site| !source.own.contains(site.logic) && all.is_common(site);
        // The room's own come first, then what logic 0 does here, then what it does everywhere.
        let mut statements = Vec::from_iter(source.live.iter().map(|&site| &analysis[site]));
        statements.retain(|statement| statement.action().is_some());
        statements.sort_by_key(|Statement { site, .. }| {
            (site.logic != number, !source.own.contains(site.logic), is_common(*site))
        });
        let mut room = Self { horizon: USUAL_HORIZON, ..Self::default() };
        for statement in statements.iter().rev() {
            let numbers = |index| source.operand(statement, index).candidates().iter();
            let is_readable = |view: &u8| game.view(*view).is_ok();
            let Some((action, [a, b, c, ..])) = statement.action() else { continue };
            match action.plain_form() {
                Action::SetHorizon => room.horizon = a,
                Action::SetPriBase => room.bands = Bands { base: a },
                _ if is_common(statement.site) => {}
                Action::SetView if a == EGO => {
                    room.ego_view = numbers(1).find(is_readable).or(room.ego_view)
                }
                Action::Position if a == EGO && action == Action::Position => {
                    room.ego_at = Some((b, c))
                }
                Action::LoadView | Action::ShowObj => {
                    room.views.extend(numbers(0).filter(is_readable))
                }
                Action::Sound => room.sounds.extend(game.sound(a).and(Ok(a))),
                Action::Get => room.gives.extend(numbers(0)),
                _ => {}
            }
        }
        let others = (source.logics() - all.everywhere).iter();
        room.logics = others.filter(|&it| it != number && game.logic(it).is_ok()).collect();
        let exits = || source.exits.iter().filter(|exit| !exit.is_common && exit.to != number);
        let has_cause = |to| exits().any(|exit| exit.to == to && exit.cause != Cause::default());
        let exits = exits().filter(|exit| exit.cause != Cause::default() || !has_cause(exit.to));
        room.exits = exits.map(|exit| Exit { to: exit.to, cause: exit.cause }).collect();
        // Logic 0 may draw each room's picture by the room's number.
        let is_own_picture =
            |it: &Statement| it.is(Action::DrawPic) && source.operand(it, 0).only() == Some(number);
        statements.retain(|it| !is_common(it.site) || is_own_picture(it));
        room.scenes = scenes(game, source, &statements);
        room
    }
}

fn scenes(game: &Game, room: &analysis::Room, statements: &[&Statement]) -> Vec<Scene> {
    let palette = statements.iter().find_map(|statement| match statement.action()? {
        (Action::ShakeScreen, [number, ..]) if Extensions::names_palette(number) => {
            game.palette(number).and(Some(number))
        }
        _ => None,
    });
    let mut scenes: Vec<Scene> = Vec::new();
    for statement in statements {
        let Some((action @ (Action::DrawPic | Action::OverlayPic | Action::SetSimple), [var, ..])) =
            statement.action()
        else {
            continue;
        };
        let mut numbers = match action {
            // With AGI256, its operand names a variable.
            Action::SetSimple if game.extensions.bitmaps => room.var(statement, var).candidates(),
            Action::SetSimple => continue,
            _ => room.operand(statement, 0).candidates(),
        };
        // By custom a room's picture has the room's number.
        if numbers.is_empty() && action != Action::OverlayPic {
            numbers.insert(room.number);
        }
        for number in numbers.iter() {
            let scene = match (action, game.picture(number)) {
                (Action::DrawPic, Ok(Picture::Vector(_))) => {
                    Scene { picture: Some(number), palette, ..Scene::default() }
                }
                (Action::OverlayPic, Ok(Picture::Vector(_))) => {
                    Scene { overlay: Some(number), ..scenes.first().copied().unwrap_or_default() }
                }
                (Action::DrawPic | Action::SetSimple, Ok(Picture::Bitmap(_))) => {
                    let under = scenes.pop_if(|last| last.bitmap.is_none());
                    Scene { bitmap: Some(number), ..under.unwrap_or_default() }
                }
                _ => continue,
            };
            if !scenes.contains(&scene) {
                scenes.push(scene);
            }
        }
    }
    // A blank picture, as for a fade or a page of text, says least about a room.
    let is_blank = |scene: &Scene| {
        let size = |number| game.record(Kind::Picture.id(number)).map_or(0, |it| it.data.len());
        scene.pictures().map(size).sum::<usize>() <= BLANK_PICTURE
    };
    scenes.sort_by_key(|scene| (is_blank(scene), scene.picture != Some(room.number)));
    scenes
}
