// The lines between rooms on the map.

import { makeShape } from "./dom.js";
import { game, rooms } from "./game.js";

/** The map's grid, and a room on it, in units that the zoom multiplies. */
export const GRID = { width: 216, height: 136, margin: 84, roomWidth: 160, roomHeight: 84 };
/** @type {Record<Edge, [number, number]>} */
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const ARROW_OF = { north: "\u2191", east: "\u2192", south: "\u2193", west: "\u2190" };
/** A door to a room further off than this is named, and its line shows only while it is pointed at. */
const NEAR = 2.3;
/** How far a region's frame is from its rooms. */
const PADDING = [58, 34];

/** @param {Edge} edge */
export function arrowOf(edge) {
  return ARROW_OF[edge];
}

/** @param {{column: number, row: number}} room */
export function centreOf({ column, row }) {
  const { width, height, margin, roomWidth, roomHeight } = GRID;
  return [margin + column * width + roomWidth / 2, margin + row * height + roomHeight / 2];
}

/**
 * Where a line from a room's centre in this direction leaves its thumbnail.
 * @param {Room} room
 * @param {number[]} direction
 */
function rim(room, [dx, dy]) {
  const [x, y] = centreOf(room);
  const scale =
    1 / Math.max(Math.abs(dx) / (GRID.roomWidth / 2 + 3), Math.abs(dy) / (GRID.roomHeight / 2 + 3));
  return [x + dx * scale, y + dy * scale];
}

/** @param {Room} room */
function regionOf({ column, row }) {
  return game.regions.find(({ origin, size }) =>
    [column - origin[0], row - origin[1]].every((at, axis) => at >= 0 && at < size[axis]),
  );
}

/**
 * @param {Room} from
 * @param {Room} to
 * @param {Edge | null} edge
 */
function reachOf(from, to, edge) {
  const step = [to.column - from.column, to.row - from.row];
  const region = regionOf(from);
  if (region !== regionOf(to) || region?.isRemainder) return "far";
  if (edge) return String(STEPS[edge]) === String(step) ? "beside" : "far";
  if (Math.hypot(...step) < 1.5) return "beside";
  return Math.hypot(...step) <= NEAR ? "near" : "far";
}

/**
 * Rooms that are not side by side are joined by a curve, which cannot be taken for two links.
 * @param {Room} from
 * @param {Room} to
 * @param {Edge | null} edge
 */
function line(from, to, edge) {
  const [columns, rows] = [to.column - from.column, to.row - from.row];
  const distance = Math.hypot(columns, rows);
  const heading = edge ? STEPS[edge] : [columns * GRID.width, rows * GRID.height];
  const [start, end] = [rim(from, heading), rim(to, [-heading[0], -heading[1]])];
  // A way by an edge leaves on that side even where the map could not put its room there.
  const bow = [(rows / distance) * 130, (-columns / distance) * 80];
  const [out, back] = edge ? [80, -80].map((by) => heading.map((step) => step * by)) : [bow, bow];
  const controls = [start[0] + out[0], start[1] + out[1], end[0] + back[0], end[1] + back[1]];
  const reach = reachOf(from, to, edge);
  return makeShape("path", {
    d: reach === "beside" ? `M${start} L${end}` : `M${start} C${controls} ${end}`,
    class: `${edge ? "edge" : "door"} ${reach}`,
  });
}

/** One line for each way between two rooms, even if it goes both ways. */
function allLinks() {
  /** @type {Map<string, {ends: number[], shape: SVGElement}>} */
  const links = new Map();
  for (const from of game.rooms) {
    for (const { to, edge } of from.exits) {
      const goal = rooms.get(to);
      if (!goal || (!edge && from.exits.some((exit) => exit.to === to && exit.edge))) continue;
      const [dx, dy] = edge ? STEPS[edge] : [0, 0];
      const reverse = links.get(String([to, from.number, -dx, -dy]));
      reverse?.shape.classList.add("mutual");
      if (reverse) continue;
      const link = { ends: [from.number, to], shape: line(from, goal, edge) };
      links.set(String([from.number, to, dx, dy]), link);
    }
  }
  return [...links.values()];
}

/**
 * The numbers of the rooms that no line leads to, on the sides that they lie beyond.
 * @param {Room} room
 */
function signposts(room) {
  const [x, y] = centreOf(room);
  const [across, down] = [GRID.roomWidth / 2, GRID.roomHeight / 2];
  /** @type {[Edge | null, number, number, string][]} */
  const sides = [
    ["north", x + 8, y - down - 7, "start"],
    ["east", x + across + 3, y - 10, "start"],
    ["south", x - 8, y + down + 19, "end"],
    ["west", x - across - 3, y + 24, "end"],
    [null, x + across, y + down + 19, "end"],
  ];
  return sides.flatMap(([side, x, y, anchor]) => {
    const exits = room.exits.filter(({ to, edge }) => {
      const goal = rooms.get(to);
      const isByEdge = !edge && room.exits.some((exit) => exit.to === to && exit.edge);
      return edge === side && goal && !isByEdge && reachOf(room, goal, edge) === "far";
    });
    if (exits.length === 0) return [];
    exits.sort((one, other) => Number(other.wraps) - Number(one.wraps));
    const most = side === "east" || side === "west" ? 1 : 2;
    const numbers = exits
      .slice(0, most)
      .map(({ to, wraps }, index) =>
        makeShape("tspan", { class: wraps ? "wrap" : "" }, index > 0 && ",", to),
      );
    const kind = exits[0].wraps ? "wrap" : side ? "edge" : "door";
    const arrow = side ? arrowOf(side) : "\u2198";
    const attributes = { x, y, "text-anchor": anchor, class: `signpost ${kind}` };
    return makeShape("text", attributes, arrow, numbers, exits.length > most && "\u2026");
  });
}

/** @param {Region} region */
function frameOf({ origin, size, wraps, isRemainder }) {
  const [x, y] = centreOf({ column: origin[0], row: origin[1] });
  const [left, top] = [x - GRID.roomWidth / 2 - PADDING[0], y - GRID.roomHeight / 2 - PADDING[1]];
  const width = (size[0] - 1) * GRID.width + 2 * (x - left);
  const height = (size[1] - 1) * GRID.height + 2 * (y - top);
  const [right, bottom] = [left + width, top + height];
  const seams = [
    wraps[0] && `M${left} ${top}V${bottom}M${right} ${top}V${bottom}`,
    wraps[1] && `M${left} ${top}H${right}M${left} ${bottom}H${right}`,
  ].filter(Boolean);
  const ways = ["east to west", "north to south"].filter((_, axis) => wraps[axis]).join(" and ");
  const caption = isRemainder ? "Single rooms" : ways && `${size.join(" by ")}, wraps ${ways}`;
  return [
    makeShape("rect", { x: left, y: top, width, height, rx: 12, class: "region" }),
    seams.length > 0 && makeShape("path", { d: seams.join(""), class: "seam" }),
    caption && makeShape("text", { x: left + 4, y: top - 12, class: "caption" }, caption),
  ];
}

/**
 * Two layers, for under the rooms and over them, and a way to raise one room's lines.
 * @param {number} width
 * @param {number} height
 */
export function drawLinks(width, height) {
  const frame = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  const [under, over] = ["", "lit"].map((name) => makeShape("svg", { ...frame, class: name }));
  const size = { markerWidth: 11, markerHeight: 11, markerUnits: "userSpaceOnUse" };
  const tip = { viewBox: "0 0 10 10", refX: 7, refY: 5, orient: "auto-start-reverse" };
  const arrow = makeShape("marker", { id: "arrow", ...size, ...tip });
  arrow.append(makeShape("polygon", { points: "0,0 10,5 0,10" }));
  const links = allLinks();
  const frames = makeShape("g", {}, game.regions.map(frameOf), game.rooms.map(signposts));
  under.append(arrow, frames, ...links.map(({ shape }) => shape));
  /** @param {number | undefined} room */
  const light = (room) => {
    const lit = links.filter(({ ends }) => ends.includes(room ?? -1));
    under.append(...over.children);
    over.append(...lit.map(({ shape }) => shape));
    return new Set(lit.flatMap(({ ends }) => ends));
  };
  return { layers: [under, over], light };
}
