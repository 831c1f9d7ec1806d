//! What the page's script is given. `page/src/types.d.ts` describes it.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use daventry_analysis::{Cell, Exit, Prop, Statement};
use daventry_formats::Kind;
use daventry_formats::sound::Note;
use daventry_formats::view::Cel;
use daventry_graphics::{Palette, Priority};
use daventry_loader::Envelope;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::cells::cells;
use super::events::{events, exit_ways};
use super::layout::{self, Layout, Link, Region};
use super::standing;
use super::survey::Survey;
use super::wording::Wording;
use crate::export::MOST_TICKS;
use crate::raster::Raster;
use crate::rooms::{self, Room};
use crate::scene::{Scene, cel_of};
use crate::sheet::{CelOrigin, Sheet};
use crate::words;

pub(super) fn collect(wording: &Wording<'_>) -> Value {
    let survey = wording.survey;
    let Survey { game, analysis, concordance, .. } = survey;
    let (scenes, layout) = (scenes(survey), layout::place(&survey.rooms));
    let mut rooms: Vec<Value> =
        survey.rooms.par_iter().map(|(&number, room)| survey.room(number, room, &scenes)).collect();
    for (json, (&number, room)) in rooms.iter_mut().zip(&survey.rooms) {
        let [column, row] = layout.cells[&number];
        (json["column"], json["row"]) = (column.into(), row.into());
        json["exits"] = exits(wording, number, room, &layout);
    }
    let regions = layout.regions.iter().map(|Region { origin, size, wraps, is_remainder }| {
        json!({"origin": origin, "size": size, "wraps": wraps, "isRemainder": is_remainder})
    });
    let groups = concordance.groups.iter().map(|(&group, words)| {
        json!({"number": group.0, "words": words, "meaning": words::meaning(group)})
    });
    let items = game.inventory.items.iter().enumerate().map(|(number, item)| {
        json!({"number": number, "name": game.code_page.decode(&item.name), "room": item.room})
    });
    let events = events(survey);
    let each = |kind, describe: &(dyn Fn(u8) -> Option<Value> + Sync)| -> Value {
        let numbers = Vec::from_iter(game.readable(kind));
        numbers.into_par_iter().filter_map(describe).collect::<Vec<_>>().into()
    };
    let mut data = json!({
        "title": game.title,
        "profile": game.profile.name,
        "fades": game.profile.envelope != Envelope::Flat,
        "firstRoom": analysis.rooms().first(),
        "maxScore": analysis.max_score(),
        "everywhere": Value::from_iter(analysis.rooms().everywhere.iter()),
        "regions": Value::from_iter(regions),
        "groups": Value::from_iter(groups),
        "items": Value::from_iter(items),
    });
    // The macro would copy these.
    data["rooms"] = rooms.into();
    data["scenes"] = scenes.par_iter().map(|scene| survey.scene(scene)).collect::<Vec<_>>().into();
    data["events"] = events.iter().map(|event| event.to_json(wording)).collect();
    data["flags"] = cells(wording, Cell::Flag);
    data["variables"] = cells(wording, Cell::Var);
    data["logics"] = each(Kind::Logic, &|number| survey.logic(number));
    data["views"] = each(Kind::View, &|number| survey.view(number));
    data["sounds"] = each(Kind::Sound, &|number| survey.sound(number));
    data
}

/// The first as the player sees it, with the room's objects.
fn scenes_of(room: &Room) -> impl Iterator<Item = Scene> {
    room.peopled().into_iter().chain(room.scenes.iter().skip(1).cloned())
}

/// Those of the rooms, and each picture bare, by number.
fn scenes(survey: &Survey<'_>) -> Vec<Scene> {
    let mut scenes = BTreeSet::from_iter(survey.rooms.values().flat_map(scenes_of));
    let furnished = scenes.iter().filter(|scene| !scene.props.is_empty());
    scenes.extend(Vec::from_iter(furnished.map(|it| Scene { props: Vec::new(), ..it.clone() })));
    let shown = BTreeSet::from_iter(scenes.iter().flat_map(|scene| scene.pictures()));
    let others = survey.game.readable(Kind::Picture).filter(|number| !shown.contains(number));
    scenes.extend(others.map(Scene::of_picture));
    scenes.into_iter().collect()
}

/// Those by an edge first.
fn exits(wording: &Wording<'_>, from: u8, room: &Room, layout: &Layout) -> Value {
    let mut groups = BTreeMap::<_, Vec<&Exit>>::new();
    for exit in &room.exits {
        groups.entry((exit.cause.edge.is_none(), exit.cause.edge, exit.to)).or_default().push(exit);
    }
    let exits = groups.into_iter().map(|((_, edge, to), exits)| {
        json!({
            "to": to,
            "edge": edge.map(|edge| edge.name()),
            "wraps": layout.wrapping.contains(&Link { from, to, edge }),
            "ways": exit_ways(wording, from, &exits),
        })
    });
    exits.collect()
}

fn data_url(image: &Raster, palette: &Palette) -> String {
    format!("data:image/png;base64,{}", BASE64.encode(image.to_png(palette)))
}

impl Survey<'_> {
    fn room(&self, number: u8, room: &Room, scenes: &[Scene]) -> Value {
        let indexes = scenes_of(room).filter_map(|scene| scenes.binary_search(&scene).ok());
        let place = || {
            let cel = cel_of(self.game, Prop { view: room.ego_view?, ..Prop::default() })?;
            let screens = room.peopled()?.draw(self.game).ok()?;
            Some(standing::place(&screens, room, cel))
        };
        json!({
            "number": number,
            "scenes": Value::from_iter(indexes),
            "horizon": room.horizon,
            "bandTops": Value::from_iter((5..=15).map(|value| room.bands.top_of(Priority(value)))),
            "egoView": room.ego_view,
            "egoAt": place(),
            "isDeadly": self.analysis.deaths().rooms.contains(number),
            "logics": room.logics,
            "views": room.views,
            "sounds": room.sounds,
        })
    }

    /// The priority screen is given as numbers, since some browsers blur what is read from a canvas.
    fn scene(&self, scene: &Scene) -> Value {
        let screens = scene.draw(self.game).unwrap_or_default();
        let runs = screens.priority.chunk_by(u8::eq).flat_map(|run| run.chunks(255));
        let runs: Vec<u8> = runs.flat_map(|run| [run[0], run.len() as u8]).collect();
        json!({
            "pictures": Value::from_iter(scene.pictures()),
            "isBare": scene.props.is_empty(),
            "visual": data_url(&Raster::of_screen(&screens.visual), &scene.colours(self.game)),
            "priority": BASE64.encode(runs),
        })
    }

    fn logic(&self, number: u8) -> Option<Value> {
        let logic = self.game.logic(number).ok()?;
        let messages = logic.numbered_messages();
        let messages = (messages.filter(|(_, text)| !text.is_empty()))
            .map(|(number, text)| json!([number, self.game.code_page.decode(text)]));
        let mut replies = rooms::replies(&self.analysis, number);
        let answer = |test: &Statement| {
            let phrases = test.conditions().filter(|it| !it.phrase.is_empty()).map(|said| {
                let text = self.spell(&said.phrase, number);
                json!({"text": text, "groups": Value::from_iter(said.phrase.iter().map(|it| it.0))})
            });
            let (phrases, replies) = (Vec::from_iter(phrases), replies.remove(&test.site));
            (!phrases.is_empty()).then(|| {
                let line = self.listings.line(number, test.offset);
                json!({"phrases": phrases, "replies": replies.unwrap_or_default(), "line": line})
            })
        };
        let answers =
            Value::from_iter(self.analysis.statements_of(number).iter().filter_map(answer));
        Some(
            json!({"number": number, "messages": Value::from_iter(messages), "answers": answers, "source": self.listings.text(number)}),
        )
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
