// Items: what gets each, and what it is for.

import { logicLink, pager, roomCard } from "./cards.js";
import { aside, count, make, marked, refill, searchBox, section } from "./dom.js";
import { eventRow, whereText } from "./events.js";
import { game, itemName, rooms } from "./game.js";
import { stepLink } from "./puzzles.js";

const [NOWHERE, CARRIED] = [0, 255];

/** A name of "?" marks a number that is not in use. */
const namedItems = game.items.filter(({ name }) => !["", "?"].includes(name.trim()));

/** @param {number} item */
function eventsOf(item) {
  const giving = game.events.filter(({ gives }) => gives.includes(item));
  const using = game.events.filter(
    (event) => !giving.includes(event) && [...event.needs, ...event.takes].includes(item),
  );
  return { giving, using };
}

/** @param {Room} room */
export function itemChips(room) {
  const isHere = (/** @type {Item} */ item) =>
    (item.room === room.number && item.room !== CARRIED) ||
    eventsOf(item.number).giving.some(
      ({ rooms }) => rooms.length <= 3 && rooms.includes(room.number),
    );
  return namedItems
    .filter(isHere)
    .map(({ name, number }) => make("a", { class: "phrase", href: `#item/${number}` }, name));
}

/**
 * @param {Item} item
 * @returns {Child}
 */
function whereabouts({ room }) {
  if (room === CARRIED) return "Carried from the start";
  if (room === NOWHERE) return "Starts in no room";
  return rooms.has(room) ? ["Starts in ", logicLink(room)] : `Starts out of play, in ${room}`;
}

/** @param {GameEvent[]} events */
function places(events) {
  // What can be done anywhere would hide the rooms that matter.
  const local = events.filter(({ rooms }) => rooms.length <= 3);
  const all = (local.length > 0 ? local : events).flatMap((event) => event.rooms);
  return whereText([...new Set(all)].sort((low, high) => low - high));
}

/**
 * @param {Item} item
 * @param {string} query
 */
function itemPanel(item, query) {
  const { giving, using } = eventsOf(item.number);
  return make(
    "article",
    { class: "item" },
    make("h2", {}, make("a", { href: `#item/${item.number}` }, marked(item.name, query))),
    make("p", { class: "note" }, `Item ${item.number}. `, whereabouts(item), "."),
    giving.length > 0 && make("p", {}, "Got in ", places(giving), "."),
    using.length > 0 && make("p", {}, "Used in ", places(using), "."),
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

/** @type {PageMaker} */
export function itemPage(argument) {
  const item = game.items.find(({ number }) => String(number) === argument);
  if (!item) return undefined;
  const { giving, using } = eventsOf(item.number);
  const isUseful = (/** @type {GameEvent} */ { points, isDeath }) =>
    !isDeath && !points.some((amount) => amount < 0);
  const rows = (/** @type {GameEvent[]} */ events) => events.map((event) => eventRow(event));
  const steps = [...game.steps.keys()].filter((at) =>
    game.steps[at].needs.some((need) => need.item === item.number && !need.isForTravel),
  );
  const homes = new Set(giving.flatMap(({ rooms }) => (rooms.length <= 3 ? rooms : [])));
  homes.delete(NOWHERE);
  const title = itemName(item.number);
  const content = [
    pager(
      "item",
      title,
      namedItems.map(({ number }) => number),
      item.number,
    ),
    make("p", { class: "note" }, `Item ${item.number}. `, whereabouts(item), "."),
    section("What gets it", "rows", rows(giving)) ||
      (item.room !== CARRIED && aside("No statement was found that gives it.")),
    section("What it is for", "rows", rows(using.filter(isUseful))) ||
      aside("No use for it was found."),
    section("At a cost", "rows", rows(using.filter((event) => !isUseful(event)))),
    section(
      "Steps that need it",
      "rows",
      steps.map((at) => make("p", {}, stepLink(at))),
    ),
    section(
      "Found in",
      "cards",
      [...homes].map((room) => roomCard(room)),
    ),
  ];
  return { title, content };
}
