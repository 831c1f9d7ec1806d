//! What the page's script is given. `page/src/types.d.ts` describes it.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use daventry_analysis::{Analysis, Mentions, Statement, Words};
use daventry_formats::Kind;
use daventry_formats::sound::Note;
use daventry_formats::view::Cel;
use daventry_graphics::{Palette, Priority};
use daventry_loader::{Envelope, Game};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::layout::{self, Square};
use crate::export::MOST_TICKS;
use crate::raster::Raster;
use crate::rooms::{self, Exit, Room};
use crate::scene::Scene;
use crate::sheet::{CelOrigin, Sheet};
use crate::words::{self, Concordance};

/// A room that works its picture's number out could claim any; the rest are under "Pictures".
const MOST_SCENES_IN_ROOM: usize = 12;

struct Sources<'a> {
    game: &'a Game,
    analysis: Analysis,
    rooms: BTreeMap<u8, Room>,
    words: Words,
    mentions: Mentions,
    concordance: Concordance,
    scenes: Vec<Scene>,
}

pub(super) fn collect(game: &Game, problems: &[String]) -> Value {
    let analysis = Analysis::of(game);
    let mut rooms = rooms::rooms(game, &analysis);
    rooms.values_mut().for_each(|room| room.scenes.truncate(MOST_SCENES_IN_ROOM));
    let (concordance, words) =
        (Concordance::default().used_by(game, &analysis), Words::new(&game.vocabulary));
    let (scenes, mentions) = (scenes(game, &rooms), words.mentions(game));
    let sources = Sources { game, analysis, rooms, words, mentions, concordance, scenes };
    let Sources { analysis, concordance, scenes, .. } = &sources;
    let first_room = analysis.rooms().first();
    let places = layout::place(&sources.rooms, first_room);
    let rooms = places.iter().map(|(&number, &cell)| sources.room(number, cell));
    let groups = concordance.groups.iter().map(|(&group, words)| {
        json!({"number": group.0, "words": words, "meaning": words::meaning(group)})
    });
    let items = game.inventory.items.iter().enumerate().map(|(number, item)| {
        json!({"number": number, "name": game.code_page.decode(&item.name), "room": item.room})
    });
    let each = |kind, describe: &(dyn Fn(u8) -> Option<Value> + Sync)| -> Value {
        Vec::from_iter(game.readable(kind))
            .into_par_iter()
            .filter_map(describe)
            .collect::<Vec<_>>()
            .into()
    };
    json!({
        "title": game.title,
        "profile": game.profile.name,
        "fades": game.profile.envelope != Envelope::Flat,
        "firstRoom": first_room,
        "everywhere": Value::from_iter(analysis.rooms().everywhere.iter()),
        "rooms": Value::from_iter(rooms),
        "scenes": scenes.par_iter().map(|&scene| sources.scene(scene)).collect::<Vec<_>>(),
        "logics": each(Kind::Logic, &|number| sources.logic(number)),
        "views": each(Kind::View, &|number| sources.view(number)),
        "sounds": each(Kind::Sound, &|number| sources.sound(number)),
        "groups": Value::from_iter(groups),
        "items": Value::from_iter(items),
        "problems": problems,
    })
}

/// Those of the rooms, and one for each picture that no room shows, by number.
fn scenes(game: &Game, rooms: &BTreeMap<u8, Room>) -> Vec<Scene> {
    let mut scenes: BTreeSet<Scene> =
        rooms.values().flat_map(|room| &room.scenes).copied().collect();
    let shown: BTreeSet<u8> = scenes.iter().flat_map(|scene| scene.pictures()).collect();
    let others = game.readable(Kind::Picture).filter(|number| !shown.contains(number));
    scenes.extend(others.map(Scene::of_picture));
    scenes.into_iter().collect()
}

fn data_url(image: &Raster, palette: &Palette) -> String {
    format!("data:image/png;base64,{}", BASE64.encode(image.to_png(palette)))
}

impl Sources<'_> {
    fn room(&self, number: u8, (column, row): Square) -> Value {
        let room: &Room = &self.rooms[&number];
        let scenes = room.scenes.iter().filter_map(|scene| self.scenes.binary_search(scene).ok());
        let phrase = |exit: &Exit| {
            Some(
                self.concordance.spell(
                    &self.analysis[exit.cause.said?]
                        .conditions()
                        .find(|it| !it.phrase.is_empty())?
                        .phrase,
                ),
            )
        };
        let mut exits = BTreeMap::<_, BTreeSet<String>>::new();
        for exit in &room.exits {
            let edge = exit.cause.edge;
            exits.entry((edge.is_none(), edge, exit.to)).or_default().extend(phrase(exit));
        }
        let exits = exits.into_iter().map(|((_, edge, to), phrases)| {
            json!({"to": to, "edge": edge.map(|edge| edge.name()), "phrases": phrases})
        });
        json!({
            "number": number,
            "column": column,
            "row": row,
            "scenes": Value::from_iter(scenes),
            "exits": Value::from_iter(exits),
            "horizon": room.horizon,
            "bandTops": Value::from_iter((5..=15).map(|value| room.bands.top_of(Priority(value)))),
            "egoView": room.ego_view,
            "egoAt": room.ego_at,
            "logics": room.logics,
            "views": room.views,
            "sounds": room.sounds,
            "gives": room.gives,
        })
    }

    /// The priority screen is given as numbers, since some browsers blur what is read from a canvas.
    fn scene(&self, scene: Scene) -> Value {
        let screens = scene.draw(self.game).unwrap_or_default();
        let runs = screens.priority.chunk_by(u8::eq).flat_map(|run| run.chunks(255));
        let runs: Vec<u8> = runs.flat_map(|run| [run[0], run.len() as u8]).collect();
        json!({
            "pictures": Value::from_iter(scene.pictures()),
            "visual": data_url(&Raster::of_screen(&screens.visual), &scene.colours(self.game)),
            "priority": BASE64.encode(runs),
        })
    }

    fn logic(&self, number: u8) -> Option<Value> {
        let logic = self.game.logic(number).ok()?;
        let mut mentions = self.mentions.clone();
        self.words.count_in_logic(self.game, number, u16::MAX.into(), &mut mentions);
        let messages = logic.numbered_messages();
        let messages = (messages.filter(|(_, text)| !text.is_empty()))
            .map(|(number, text)| json!([number, self.game.code_page.decode(text)]));
        let mut replies = rooms::replies(&self.analysis, number);
        let answer = |test: &Statement| {
            let phrases = test.conditions().filter(|it| !it.phrase.is_empty()).map(|said| {
                let text = self.concordance.spell_as_in(&said.phrase, &self.words, &mentions);
                json!({"text": text, "groups": Value::from_iter(said.phrase.iter().map(|it| it.0))})
            });
            let (phrases, replies) = (Vec::from_iter(phrases), replies.remove(&test.site));
            (!phrases.is_empty())
                .then(|| json!({"phrases": phrases, "replies": replies.unwrap_or_default()}))
        };
        let answers =
            Value::from_iter(self.analysis.statements_of(number).iter().filter_map(answer));
        Some(json!({"number": number, "messages": Value::from_iter(messages), "answers": answers}))
    }

    fn view(&self, number: u8) -> Option<Value> {
        let view = self.game.view(number).ok()?;
        let sheet = Sheet::of(view);
        let cel =
            |(cel, place): (&Cel, &CelOrigin)| json!([place.x, place.y, cel.width, cel.height]);
        let loops = (view.loops.iter().zip(&sheet.places))
            .map(|(each, places)| Value::from_iter(each.cels.iter().zip(places).map(cel)));
        Some(json!({
            "number": number,
            "description": view.description.as_ref().map(|text| self.game.code_page.decode(text)),
            "sheet": data_url(&sheet.image, &Palette::default()),
            "loops": Value::from_iter(loops),
        }))
    }

    /// Four bytes a note: its length, then its divisor above its attenuation.
    fn sound(&self, number: u8) -> Option<Value> {
        let sound = self.game.sound(number).ok()?;
        let voice = |notes: &Vec<Note>| {
            let (mut bytes, mut left) = (Vec::new(), MOST_TICKS);
            for note in notes {
                let ticks = note.ticks().min(left);
                left -= ticks;
                let words = [ticks as u16, note.divisor << 4 | u16::from(note.attenuation)];
                bytes
                    .extend(words.iter().filter(|_| ticks > 0).flat_map(|word| word.to_le_bytes()));
            }
            BASE64.encode(bytes)
        };
        Some(json!({
            "number": number,
            "ticks": sound.ticks().min(MOST_TICKS),
            "isCut": sound.ticks() > MOST_TICKS,
            "voices": Value::from_iter(sound.voices.iter().map(voice)),
        }))
    }
}
