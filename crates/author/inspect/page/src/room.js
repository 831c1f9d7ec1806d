// A room's page, and those of the pictures.

import { logicLinks, pager, roomCard, thumbnail } from "./cards.js";
import { aside, button, count, make, refill, section } from "./dom.js";
import { roomFindings } from "./findings.js";
import { description, game, logics, rooms, sounds, views } from "./game.js";
import { itemChips } from "./items.js";
import { bookmark } from "./map.js";
import { soundButton } from "./sounds.js";
import { stage } from "./stage.js";
import { answerRows, foldedAnswers, messageRows } from "./text.js";
import { viewCards } from "./views.js";

const ARROW_OF = { north: "\u2191", east: "\u2192", south: "\u2193", west: "\u2190" };

/** @param {Scene} scene */
function sceneName({ pictures }) {
  return `Picture ${pictures.at(-1)}`;
}

/** @param {Room} room */
function scenery(room) {
  const scenes = room.scenes.map((index) => game.scenes[index]);
  if (scenes.length === 0) return aside("No picture of this room was found.");
  const holder = make("div");
  const choices = scenes.map((scene, index) => button(sceneName(scene), () => show(index)));
  /** @param {number} chosen */
  const show = (chosen) => {
    refill(holder, stage(scenes[chosen], room));
    choices.forEach((choice, index) => (choice.ariaPressed = String(index === chosen)));
  };
  show(0);
  return [choices.length > 1 && make("div", { class: "chips" }, choices), holder];
}

/** @param {Exit} exit */
function exitCard({ to, edge, phrases }) {
  const said = phrases.slice(0, 2).map((phrase) => `\u201c${phrase}\u201d`);
  const card = roomCard(to, edge ? `${ARROW_OF[edge]} ${edge}` : said.join(", "));
  if (edge && rooms.has(to)) card.dataset.keys = edge[0];
  return card;
}

/** @type {PageMaker} */
export function roomPage(argument, leaving) {
  const room = rooms.get(Number(argument));
  const logic = logics.get(Number(argument));
  if (!room || !logic) return undefined;
  bookmark.room = room.number;
  const title = `Room ${room.number}`;
  const isExit = (/** @type {Room} */ other) => room.exits.some(({ to }) => to === other.number);
  const entrances = game.rooms.filter(({ exits }) => exits.some(({ to }) => to === room.number));
  const oneWay = entrances.filter((other) => !isExit(other)).map(({ number }) => roomCard(number));
  const side = [
    roomFindings(room.number),
    section("Exits", "cards", room.exits.map(exitCard)),
    section(room.exits.length ? "Also reached from" : "Reached from", "cards", oneWay),
    section("Items", "chips", itemChips(room)),
    section(
      "Sounds",
      "chips",
      room.sounds.flatMap((each) => sounds.get(each) ?? []).map(soundButton),
    ),
    section(
      "Views",
      "views small",
      viewCards(
        room.views.flatMap((each) => views.get(each) ?? []),
        leaving,
      ),
    ),
    room.logics.length > 0 && aside("Also runs ", logicLinks(room.logics)),
  ];
  const phrases = [
    answerRows(logic),
    foldedAnswers(room.logics, "more"),
    foldedAnswers(game.everywhere, "for all rooms"),
  ];
  const text = [
    section("Phrases", "rows", phrases),
    section("Messages", "rows", messageRows(logic)),
  ];
  const blurb = description(room);
  const content = [
    pager("room", title, [...rooms.keys()], room.number),
    make(
      "div",
      { class: "room" },
      make("div", {}, scenery(room), blurb && make("blockquote", {}, blurb)),
      make("div", { class: "side" }, side),
      make("div", {}, text),
    ),
  ];
  return { title, content };
}

/** The first scene that shows each picture, by the picture's number. */
function scenesByPicture() {
  const pairs = game.scenes.map(
    (scene) => /** @type {const} */ ([scene.pictures.at(-1) ?? 0, scene]),
  );
  return new Map(pairs.reverse().sort(([one], [other]) => one - other));
}

/** @param {number} picture */
function roomsShowing(picture) {
  return game.rooms.filter(({ scenes }) =>
    scenes.some((index) => game.scenes[index].pictures.includes(picture)),
  );
}

/** @type {PageMaker} */
export function picturesPage() {
  const cards = [...scenesByPicture()].map(([number, scene]) => {
    const users = roomsShowing(number);
    const note = users.length === 1 ? `room ${users[0].number}` : count(users.length, "room");
    const caption = [make("b", {}, sceneName(scene)), users.length > 0 && make("i", {}, note)];
    const attributes = { class: "card", href: `#picture/${number}` };
    return make("a", attributes, thumbnail(scene), make("span", {}, caption));
  });
  const total = make("span", { class: "note" }, count(cards.length, "picture"));
  const bar = make("div", { class: "bar" }, make("h1", {}, "Pictures"), total);
  return { title: "Pictures", content: [bar, make("div", { class: "cards large" }, cards)] };
}

/** @type {PageMaker} */
export function picturePage(argument) {
  const [scenes, number] = [scenesByPicture(), Number(argument)];
  const scene = scenes.get(number);
  if (!scene) return undefined;
  const users = roomsShowing(number);
  const bandTops = Array.from({ length: 11 }, (_, band) => 48 + 12 * band);
  const egoView = game.rooms[0]?.egoView ?? null;
  const setting = users[0] ?? { horizon: 36, bandTops, egoView, egoAt: null };
  const side = section(
    "Shown in",
    "cards",
    users.map((room) => roomCard(room.number)),
  );
  const content = [
    pager("picture", sceneName(scene), [...scenes.keys()], number),
    make(
      "div",
      { class: "room" },
      stage(scene, setting),
      make("div", { class: "side" }, side || aside("No room was found that draws it.")),
    ),
  ];
  return { title: sceneName(scene), content };
}
