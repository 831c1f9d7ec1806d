// The map of rooms.

import { firstScene, thumbnail } from "./cards.js";
import { aside, count, make, searchBox } from "./dom.js";
import { isMissed } from "./findings.js";
import { description, game, logics, rooms } from "./game.js";
import { GRID, centreOf, drawLinks } from "./links.js";
import { answersTo } from "./phrases.js";
import { Viewport, key } from "./viewport.js";
import { ARROWS } from "./walker.js";

/** The map opens whole, unless that would make its rooms smaller than this. */
const LEAST_OPENING_ZOOM = 0.55;

/** The first room of the largest region, where a game's first room is only its title. */
function openingRoom() {
  const [region] = game.regions;
  const isInside = (/** @type {Room} */ { column, row }) =>
    column < region.size[0] && row < region.size[1];
  const reached = new Set([game.firstRoom ?? game.rooms[0]?.number]);
  for (const number of reached) {
    const room = rooms.get(number);
    if (room && isInside(room)) return number;
    room?.exits.forEach(({ to }) => reached.add(to));
  }
  return game.rooms.find(isInside)?.number ?? 0;
}

/** The map comes back as it was left, at the room that was last seen. */
export const bookmark = { room: openingRoom(), zoom: 0 };

class RoomMap {
  constructor() {
    const [right, bottom] = [0, 1].map((axis) =>
      Math.max(...game.rooms.map((room) => centreOf(room)[axis])),
    );
    this.width = right + GRID.roomWidth / 2 + GRID.margin;
    this.height = bottom + GRID.roomHeight / 2 + GRID.margin;
    this.links = drawLinks(this.width, this.height);
    this.tiles = new Map(game.rooms.map((room) => [room, this.tile(room)]));
    const sheet = make("div", { class: "sheet map" }, this.links.layers, [...this.tiles.values()]);
    this.viewport = new Viewport(sheet, [this.width, this.height], bookmark);
  }

  /** @param {Room} room */
  tile(room) {
    const [x, y] = centreOf(room);
    const place = `left: ${(100 * x) / this.width}%; top: ${(100 * y) / this.height}%`;
    const isFirst = room.number === game.firstRoom;
    const tile = make(
      "a",
      {
        class: isFirst ? "tile first" : "tile",
        href: `#room/${room.number}`,
        style: place,
        title: description(room),
        "aria-label": `Room ${room.number}${isMissed(room.number) ? ", not reached" : ""}`,
        draggable: "false",
        tabindex: -1,
      },
      thumbnail(firstScene(room)),
      make("b", {}, room.number, isFirst && make("span", {}, " start")),
    );
    tile.classList.toggle("missed", isMissed(room.number));
    tile.addEventListener("pointerenter", () => this.light(room));
    tile.addEventListener("pointerleave", () => this.light(undefined));
    tile.addEventListener("blur", () => this.light(undefined));
    tile.addEventListener("focus", () => {
      this.choose(room);
      this.light(room);
    });
    tile.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      this.visit(neighbour(room, arrow) ?? room);
    });
    return tile;
  }

  /** @param {Room | undefined} room */
  light(room) {
    const linked = this.links.light(room?.number);
    this.tiles.forEach((tile, { number }) => tile.classList.toggle("linked", linked.has(number)));
  }

  /**
   * One room is the map's stop for the Tab key.
   * @param {Room} room
   */
  choose(room) {
    bookmark.room = room.number;
    this.tiles.forEach((tile, each) => (tile.tabIndex = each === room ? 0 : -1));
  }

  /** @param {Room} room */
  visit(room) {
    this.tiles.get(room)?.focus({ preventScroll: true });
    this.tiles.get(room)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Room} room */
  centre(room) {
    this.choose(room);
    this.viewport.centre(centreOf(room));
  }

  /**
   * Dims the rooms that do not fit, and gives those that do.
   * @param {string} query
   */
  find(query) {
    const answering = new Set(answersTo(query).exact.map(({ logic }) => logic));
    const mentions = (/** @type {Room} */ { number }) =>
      answering.has(number) ||
      logics.get(number)?.messages.some(([, text]) => text.toLowerCase().includes(query));
    const exact = /^\d+$/.test(query) && rooms.get(Number(query));
    const found = exact ? [exact] : game.rooms.filter((room) => !query || mentions(room));
    this.tiles.forEach((tile, room) => tile.classList.toggle("dim", !found.includes(room)));
    return found;
  }
}

/**
 * The room that an arrow key leads to: the nearest that way.
 * @param {Room} from
 * @param {[number, number]} arrow
 */
function neighbour(from, [dx, dy]) {
  const ahead = (/** @type {Room} */ to) =>
    (to.column - from.column) * dx + (to.row - from.row) * dy;
  const astray = (/** @type {Room} */ to) =>
    Math.abs((to.column - from.column) * dy + (to.row - from.row) * dx);
  const cost = (/** @type {Room} */ to) => ahead(to) + 3 * astray(to);
  const candidates = game.rooms.filter((room) => ahead(room) > 0);
  return candidates.sort((one, other) => cost(one) - cost(other)).at(0);
}

/** @type {PageMaker} */
export function mapPage(argument, leaving) {
  const heading = make("h1", {}, "Map");
  const current = rooms.get(bookmark.room);
  if (!current) return { title: "Map", content: [heading, aside("No rooms were found.")] };
  const map = new RoomMap();
  const total = make("span", { class: "note", role: "status" });
  let found = game.rooms;
  const search = searchBox("Room, phrase or text", argument, (query) => {
    found = map.find(query);
    total.textContent = count(found.length, "room");
    if (query && found.length > 0 && map.viewport.window.isConnected) map.centre(found[0]);
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || found.length === 0) return;
    event.preventDefault();
    map.visit(found[0]);
  });
  const meanings = key({
    edge: "screen edge",
    door: "other way",
    wrap: game.regions.some(({ wraps }) => wraps.includes(true)) && "wraps round",
    missed: game.rooms.some(({ number }) => isMissed(number)) && "not reached",
  });
  const bar = make("div", { class: "bar" }, heading, search, total, meanings);
  const content = make("div", { class: "full" }, bar, map.viewport.element);
  /** @param {KeyboardEvent} event */
  const enter = (event) => {
    const room = rooms.get(bookmark.room);
    const isIdle = !document.activeElement?.matches("input, .tile");
    if (!room || !ARROWS[event.key] || event.altKey || !isIdle) return;
    event.preventDefault();
    map.visit(room);
  };
  document.addEventListener("keydown", enter, { signal: leaving });
  const shown = () => {
    map.viewport.open(LEAST_OPENING_ZOOM, 1.5);
    map.centre((argument && found[0]) || current);
  };
  return { title: "Map", content, shown };
}
