// The lines between rooms on the map.

import { makeShape } from "./dom.js";
import { game, rooms } from "./game.js";

/** The map's grid, and a room on it, in units that the zoom multiplies. */
export const GRID = { width: 200, height: 124, margin: 30, roomWidth: 160, roomHeight: 84 };
/** @type {Record<Edge, [number, number]>} */
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
/** A line that spans more cells than this shows only while one of its rooms is pointed at. */
const NEAR = 4;

/** @param {Room} room */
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
  const isBeside = edge ? heading[0] === columns && heading[1] === rows : distance < 1.5;
  // A way by an edge leaves on that side even where the map could not put its room there.
  const bow = [(rows / distance) * 130, (-columns / distance) * 80];
  const [out, back] = edge ? [80, -80].map((by) => heading.map((step) => step * by)) : [bow, bow];
  const controls = [start[0] + out[0], start[1] + out[1], end[0] + back[0], end[1] + back[1]];
  const reach = isBeside ? "beside" : distance <= NEAR ? "near" : "far";
  return makeShape("path", {
    d: isBeside ? `M${start} L${end}` : `M${start} C${controls} ${end}`,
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
  under.append(arrow, ...links.map(({ shape }) => shape));
  /** @param {number | undefined} room */
  const light = (room) => {
    const lit = links.filter(({ ends }) => ends.includes(room ?? -1));
    under.append(...over.children);
    over.append(...lit.map(({ shape }) => shape));
    return new Set(lit.flatMap(({ ends }) => ends));
  };
  return { layers: [under, over], light };
}
