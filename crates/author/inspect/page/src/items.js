// Items, and where they lie.

import { roomCard } from "./cards.js";
import { count, make, marked, refill, searchBox } from "./dom.js";
import { game, rooms } from "./game.js";

const [NOWHERE, CARRIED] = [0, 255];

/** A name of "?" marks a number that is not in use. */
const namedItems = game.items.filter(({ name }) => !["", "?"].includes(name.trim()));

/**
 * @param {Item} item
 * @param {Room} room
 */
function liesIn(item, room) {
  return item.room === room.number && item.room !== CARRIED;
}

/** @param {Room} room */
export function itemChips(room) {
  return namedItems
    .filter((item) => liesIn(item, room) || room.gives.includes(item.number))
    .map(({ name }) => {
      return make("a", { class: "phrase", href: `#items/${encodeURIComponent(name)}` }, name);
    });
}

/** @param {Item} item */
function whereabouts({ room }) {
  if (room === CARRIED) return "Carried from the start";
  if (room === NOWHERE) return "Starts in no room";
  return rooms.has(room) ? `Starts in room ${room}` : `Starts out of play, in ${room}`;
}

/**
 * @param {Item} item
 * @param {string} query
 */
function itemPanel(item, query) {
  const cards = game.rooms.map((room) => {
    const notes = [
      liesIn(item, room) && "lies here",
      room.gives.includes(item.number) && "got here",
    ];
    return notes.some(Boolean) && roomCard(room.number, notes.filter(Boolean).join(", "));
  });
  return make(
    "article",
    { class: "item" },
    make("h2", {}, marked(item.name, query)),
    make("p", { class: "note" }, `Item ${item.number}. ${whereabouts(item)}.`),
    make("div", { class: "cards" }, cards),
  );
}

/** @type {PageMaker} */
export function itemsPage(argument) {
  const list = make("div", { class: "items" });
  const total = make("span", { class: "note", role: "status" });
  const search = searchBox("Search items", argument, (query) => {
    const found = namedItems.filter(({ name }) => name.toLowerCase().includes(query));
    total.textContent = count(found.length, "item");
    refill(
      list,
      found.map((item) => itemPanel(item, query)),
    );
  });
  const bar = make("div", { class: "bar" }, make("h1", {}, "Items"), search, total);
  return { title: "Items", content: [bar, list] };
}
