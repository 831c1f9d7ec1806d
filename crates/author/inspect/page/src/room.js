// A room's page.

import { logicLinks, pager, roomCard, sceneName } from "./cards.js";
import { aside, button, count, folded, make, refill, section } from "./dom.js";
import { badgeOf, eventRow, isEverywhere, wayText, waysIn } from "./events.js";
import { roomFindings } from "./findings.js";
import { description, game, logics, rooms, sounds, views } from "./game.js";
import { itemChips } from "./items.js";
import { arrowOf } from "./links.js";
import { bookmark } from "./map.js";
import { soundButton } from "./sounds.js";
import { stage } from "./stage.js";
import { answerRows, foldedAnswers, messageRows, targetIn } from "./text.js";
import { viewCards } from "./views.js";

/** @typedef {import("./spots.js").Marker} Marker */

/** What can happen in more rooms than this is folded away in each. */
const FEW_ROOMS = 8;

/**
 * @param {Room} room
 * @param {Marker[]} markers
 */
function scenery(room, markers) {
  const scenes = room.scenes.map((index) => game.scenes[index]);
  if (scenes.length === 0) return aside("No picture of this room was found.");
  const holder = make("div");
  const choices = scenes.map((scene, index) => button(sceneName(scene), () => show(index)));
  /** @param {number} chosen */
  const show = (chosen) => {
    refill(holder, stage(scenes[chosen], room, markers));
    choices.forEach((choice, index) => (choice.ariaPressed = String(index === chosen)));
  };
  show(0);
  return [choices.length > 1 && make("div", { class: "chips" }, choices), holder];
}

/**
 * @param {Exit} exit
 * @returns {Marker}
 */
function exitMarker({ to, edge, wraps, ways }) {
  const notes = [
    edge && `${arrowOf(edge)} ${edge}`,
    wraps && "wraps",
    rooms.get(to)?.isDeadly && "death",
  ];
  const card = roomCard(to, notes.filter(Boolean).join(", "));
  if (edge && rooms.has(to)) card.dataset.keys = edge[0];
  const row = make(
    "div",
    { class: "exit" },
    card,
    make(
      "div",
      {},
      ways.map((way) => wayText(way)),
    ),
  );
  return { kind: "exit", text: `to ${to}`, spots: ways.flatMap(({ spots }) => spots), row };
}

/**
 * @param {GameEvent} event
 * @param {number} room
 * @returns {Marker & {event: GameEvent}}
 */
function eventMarker(event, room) {
  const spots = waysIn(event.ways, room).flatMap((way) => way.spots);
  return { ...badgeOf(event), spots, row: eventRow(event, room), event };
}

/**
 * The sections on what can happen in a room.
 * @param {number} room
 */
function happenings(room) {
  const here = game.events.filter((event) => event.rooms.includes(room));
  const isOwn = (/** @type {GameEvent} */ { rooms }) =>
    rooms.length <= FEW_ROOMS && !isEverywhere(rooms);
  const markers = here.filter(isOwn).map((event) => eventMarker(event, room));
  /**
   * @param {string} title
   * @param {string} noun
   * @param {(event: GameEvent) => boolean} belongs
   */
  const part = (title, noun, belongs) => {
    const own = markers.filter(({ event }) => belongs(event)).map(({ row }) => row);
    const shared = here.filter((event) => !isOwn(event) && belongs(event));
    const summary = `${count(shared.length, noun)} that other rooms have too`;
    const rows = () =>
      make(
        "div",
        { class: "rows" },
        shared.map((event) => eventRow(event, room)),
      );
    return section(title, "rows", [own, shared.length > 0 && folded(summary, rows)]);
  };
  const sections = [
    part("Points", "change", ({ points, isDeath }) => points.length > 0 && !isDeath),
    part("Items got and used", "way", ({ points, isDeath }) => points.length === 0 && !isDeath),
    part("Deaths", "death", ({ isDeath }) => isDeath),
  ];
  return { markers, sections };
}

/** @type {PageMaker} */
export function roomPage(argument, leaving, [spot]) {
  const room = rooms.get(Number(argument));
  const logic = logics.get(Number(argument));
  if (!room || !logic) return undefined;
  bookmark.room = room.number;
  const title = `Room ${room.number}`;
  const isExit = (/** @type {Room} */ other) => room.exits.some(({ to }) => to === other.number);
  const entrances = game.rooms.filter(({ exits }) => exits.some(({ to }) => to === room.number));
  const oneWay = entrances.filter((other) => !isExit(other)).map(({ number }) => roomCard(number));
  const exits = room.exits.map(exitMarker);
  const { markers, sections } = happenings(room.number);
  const side = [
    roomFindings(room.number),
    section(
      "Exits",
      "rows",
      exits.map(({ row }) => row),
    ),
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
  const text = make(
    "div",
    {},
    section("Phrases", "rows", phrases),
    section("Messages", "rows", messageRows(logic)),
  );
  const blurb = description(room);
  const bar = pager("room", title, [...rooms.keys()], room.number);
  bar.append(make("a", { href: `#code/${room.number}` }, "Code"));
  const content = [
    bar,
    make(
      "div",
      { class: "room" },
      make(
        "div",
        {},
        scenery(room, [...markers, ...exits]),
        blurb && make("blockquote", {}, blurb),
        sections,
      ),
      make("div", { class: "side" }, side),
      text,
    ),
  ];
  return { title, content, target: targetIn(text, spot) };
}
