//! What each room shows, as the atlas and `depth` draw it.

use std::collections::{BTreeMap, BTreeSet};

use daventry_analysis::{self as analysis, Analysis, Cause, Exit, Prop, Site, Statement};
use daventry_formats::commands::{Action, Operand};
use daventry_formats::{Kind, USUAL_HORIZON};
use daventry_graphics::Bands;
use daventry_loader::{Extensions, Game, Picture};

use crate::scene::{NO_BASE, Scene};

/// A picture of no more bytes than this is a fill or two.
const BLANK_PICTURE: usize = 16;
/// A view for walking has a loop for each way.
const WALKING_LOOPS: usize = 4;
/// One that fewer rooms than this give ego is for a mishap or a spell.
const FEWEST_ROOMS: usize = 3;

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
    /// The objects that are drawn as it is first entered, by number.
    pub(crate) objects: BTreeMap<u8, Prop>,
}

pub(crate) fn rooms(game: &Game, analysis: &Analysis) -> BTreeMap<u8, Room> {
    let room = |(&number, room)| (number, Room::of(game, analysis, room));
    let mut rooms: BTreeMap<u8, Room> = analysis.rooms().by_number.iter().map(room).collect();
    // The hero is the view that most rooms give ego. Another must look like someone walking.
    let walks = |view: &u8| game.view(*view).is_ok_and(|it| it.loops.len() >= WALKING_LOOPS);
    let given = Vec::from_iter(rooms.values().filter_map(|room| room.ego_view));
    let uses = |view: &u8| given.iter().filter(|each| *each == view).count();
    let hero = given.iter().copied().max_by_key(|view| (walks(view), uses(view)));
    let hero = hero.or(game.readable(Kind::View).next());
    let is_usual = |view: &u8| walks(view) && uses(view) >= FEWEST_ROOMS;
    rooms.values_mut().for_each(|room| room.ego_view = room.ego_view.filter(is_usual).or(hero));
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
    fn of(game: &Game, analysis: &Analysis, source: &analysis::Room) -> Self {
        let (all, number) = (analysis.rooms(), source.number);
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
            let Some((action, [a, ..])) = statement.action() else { continue };
            match action.plain_form() {
                Action::SetHorizon => room.horizon = a,
                Action::SetPriBase => room.bands = Bands { base: a },
                _ if is_common(statement.site) => {}
                Action::LoadView | Action::ShowObj => {
                    room.views.extend(numbers(0).filter(is_readable))
                }
                Action::Sound => room.sounds.extend(game.sound(a).and(Ok(a))),
                _ => {}
            }
        }
        let others = (source.logics() - all.everywhere).iter();
        room.logics = others.filter(|&it| it != number && game.logic(it).is_ok()).collect();
        room.exits = analysis.own_exits(source).copied().filter(|exit| exit.to != number).collect();
        let caused = room.exits.iter().filter(|exit| exit.cause != Cause::default());
        let caused = BTreeSet::from_iter(caused.map(|exit| exit.to));
        room.exits.retain(|exit| exit.cause != Cause::default() || !caused.contains(&exit.to));
        // Logic 0 may draw each room's picture by the room's number.
        let is_own_picture =
            |it: &Statement| it.is(Action::DrawPic) && source.operand(it, 0).only() == Some(number);
        statements.retain(|it| !is_common(it.site) || is_own_picture(it));
        room.scenes = scenes(game, source, &statements);
        room.furnish(game, analysis.arrival(game, source));
        room
    }

    /// Puts the scene that the player first sees first, with its scenery.
    fn furnish(&mut self, game: &Game, arrival: analysis::Arrival) {
        self.ego_view = arrival.ego_view.filter(|&view| game.view(view).is_ok());
        self.ego_at = arrival.ego_at;
        let is_first = |scene: &Scene| scene.picture.is_some() && scene.picture == arrival.picture;
        let exact = self.scenes.iter().position(|it| is_first(it) && it.overlay == arrival.overlay);
        let at = exact.or_else(|| self.scenes.iter().position(is_first));
        if let Some(at) = at.filter(|&at| at == 0 || !is_blank(game, &self.scenes[at])) {
            self.scenes[..=at].rotate_right(1);
            (self.scenes[0].props, self.scenes[0].band_base) = (arrival.scenery, self.bands.base);
            self.objects = arrival.objects;
        }
    }

    /// The first scene with the room's objects in it too, the furthest drawn first.
    pub(crate) fn peopled(&self) -> Option<Scene> {
        let mut scene = self.scenes.first()?.clone();
        let mut objects = Vec::from_iter(self.objects.values().map(|&prop| (prop, NO_BASE)));
        objects.sort_by_key(|(prop, _)| prop.y);
        scene.props.extend(objects);
        Some(scene)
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
                    Scene { overlay: Some(number), ..scenes.first().cloned().unwrap_or_default() }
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
    scenes.sort_by_key(|scene| (is_blank(game, scene), scene.picture != Some(room.number)));
    scenes
}

/// A blank picture, as for a fade or a page of text, says least about a room.
fn is_blank(game: &Game, scene: &Scene) -> bool {
    let size = |number| game.record(Kind::Picture.id(number)).map_or(0, |it| it.data.len());
    scene.pictures().map(size).sum::<usize>() <= BLANK_PICTURE
}
