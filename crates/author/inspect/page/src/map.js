// The map of rooms.

import { firstScene, thumbnail } from "./cards.js";
import { aside, button, clamp, count, make, searchBox } from "./dom.js";
import { isMissed } from "./findings.js";
import { description, game, logics, rooms } from "./game.js";
import { GRID, centreOf, drawLinks } from "./links.js";
import { ARROWS } from "./walker.js";

const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.08, 2, 1.3];
/** The map opens whole, unless that would make its rooms smaller than this. */
const LEAST_OPENING_ZOOM = 0.55;

/** The map comes back as it was left, at the room that was last seen. */
export const bookmark = { room: game.firstRoom ?? game.rooms[0]?.number, zoom: 0 };

class Chart {
  constructor() {
    const [right, bottom] = [0, 1].map((axis) =>
      Math.max(...game.rooms.map((room) => centreOf(room)[axis])),
    );
    this.width = right + GRID.roomWidth / 2 + GRID.margin;
    this.height = bottom + GRID.roomHeight / 2 + GRID.margin;
    this.links = drawLinks(this.width, this.height);
    this.tiles = new Map(game.rooms.map((room) => [room, this.tile(room)]));
    this.sheet = make("div", { class: "sheet" }, this.links.layers, [...this.tiles.values()]);
    this.window = make("div", { class: "chart", tabindex: -1 }, this.sheet);
    this.window.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomTo(bookmark.zoom * ZOOM_STEP ** clamp(-event.deltaY / 30, -1, 1), event);
    });
    this.window.addEventListener("pointerdown", (event) => this.pan(event));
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
        "aria-label": `Room ${room.number}`,
        draggable: "false",
        tabindex: -1,
      },
      thumbnail(firstScene(room)),
      make("b", {}, room.number, isFirst && " start", isMissed(room.number) && " not reached"),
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
    const [x, y] = centreOf(room).map((units) => units * bookmark.zoom);
    this.window.scrollTo(x - this.window.clientWidth / 2, y - this.window.clientHeight / 2);
  }

  get wholeZoom() {
    const { clientWidth, clientHeight } = this.window;
    return Math.min((clientWidth - 1) / this.width, (clientHeight - 1) / this.height);
  }

  /**
   * What is under the pointer, or else in the middle, stays there.
   * @param {number} zoom
   * @param {MouseEvent} [pointer]
   */
  zoomTo(zoom, pointer) {
    const frame = this.window.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.left + frame.width / 2;
    const y = pointer?.clientY ?? frame.top + frame.height / 2;
    const before = this.sheet.getBoundingClientRect();
    bookmark.zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.sheet.style.setProperty("--zoom", String(bookmark.zoom));
    this.sheet.style.width = `${this.width * bookmark.zoom}px`;
    this.sheet.style.height = `${this.height * bookmark.zoom}px`;
    this.sheet.classList.toggle("tiny", bookmark.zoom < 0.25);
    const after = this.sheet.getBoundingClientRect();
    const growth = after.width / (before.width || after.width);
    this.window.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  /**
   * A mouse drags the map as a finger does. Once it has, letting go is no click.
   * @param {PointerEvent} start
   */
  pan(start) {
    const { window: view } = this;
    if (start.pointerType !== "mouse" || start.button !== 0) return;
    const [left, top] = [view.scrollLeft, view.scrollTop];
    view.onpointermove = (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (event.buttons === 0) view.onpointermove = null;
      else if (Math.hypot(dx, dy) > 5) view.setPointerCapture(event.pointerId);
      if (view.hasPointerCapture(event.pointerId)) view.scrollTo(left - dx, top - dy);
    };
  }

  /**
   * Dims the rooms that do not fit, and gives those that do.
   * @param {string} query
   */
  find(query) {
    const mentions = (/** @type {Room} */ { number }) =>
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
  const chart = new Chart();
  const total = make("span", { class: "note", role: "status" });
  let found = game.rooms;
  const search = searchBox("Room or text", argument, (query) => {
    found = chart.find(query);
    total.textContent = count(found.length, "room");
    if (query && found.length > 0 && chart.window.isConnected) chart.centre(found[0]);
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || found.length === 0) return;
    event.preventDefault();
    chart.visit(found[0]);
  });
  const zoomBy = (/** @type {number} */ factor) => () => chart.zoomTo(bookmark.zoom * factor);
  const zoom = [
    button("\u2212", zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out", "data-keys": "-" }),
    button("+", zoomBy(ZOOM_STEP), { "aria-label": "Zoom in", "data-keys": "+=" }),
    button("Fit", () => chart.zoomTo(chart.wholeZoom), { "data-keys": "0" }),
  ];
  const key = [
    make("i", { class: "edge" }, "screen edge"),
    make("i", { class: "door" }, "other way"),
  ];
  const content = make(
    "div",
    { class: "map" },
    make("div", { class: "bar" }, heading, search, total, make("span", { class: "key" }, key)),
    chart.window,
    make("div", { class: "zoom" }, zoom),
  );
  /** @param {KeyboardEvent} event */
  const enter = (event) => {
    const room = rooms.get(bookmark.room);
    const isIdle = !document.activeElement?.matches("input, .tile");
    if (!room || !ARROWS[event.key] || event.altKey || !isIdle) return;
    event.preventDefault();
    chart.visit(room);
  };
  document.addEventListener("keydown", enter, { signal: leaving });
  const shown = () => {
    chart.zoomTo(bookmark.zoom || clamp(chart.wholeZoom, LEAST_OPENING_ZOOM, 1.5));
    chart.centre(current);
  };
  return { title: "Map", content, shown };
}
