// Where to stand, drawn on a room's picture.

import { HEIGHT, SIGNAL, WIDTH } from "./depth.js";
import { clamp, make, makeShape } from "./dom.js";

/**
 * Something to do here, with the row of the page that tells of it.
 * @typedef {{kind: string, text: string, spots: Spot[], row: HTMLElement}} Marker
 */

/** Signal lines as a path, and the place of the first. @param {Uint8Array} values */
function signalLines(values) {
  const pixels = [...values.keys()].filter((at) => values[at] === SIGNAL);
  const places = pixels.map((at) => [at % WIDTH, Math.floor(at / WIDTH)]);
  return {
    path: places.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""),
    corner: places[places.length >> 1],
  };
}

/**
 * @param {Spot} spot
 * @param {Uint8Array} values The priority screen.
 * @returns {{path: string, corner: number[] | undefined}}
 */
function outline({ box, near }, values) {
  if (box) {
    const [left, top, right, bottom] = box;
    return { path: `M${left} ${top}H${right + 1}V${bottom + 1}H${left}z`, corner: [left, top] };
  }
  if (near) {
    // The game adds the distance across to the distance down.
    const [x, y, reach] = near;
    const path = `M${x - reach} ${y}l${reach} ${-reach}l${reach} ${reach}l${-reach} ${reach}z`;
    return { path, corner: [x - reach / 2, y - reach / 2] };
  }
  return signalLines(values);
}

/**
 * Pointing at a marker's row picks its places out.
 * @param {Marker[]} markers
 * @param {Uint8Array} values
 */
export function spotLayer(markers, values) {
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  const shapes = makeShape("svg", { ...frame, "aria-hidden": "true" });
  const layer = make("div", { class: "spots" }, shapes);
  /** The labels at each corner, so that those which share one stand side by side. */
  const corners = new Map();
  for (const { kind, text, spots, row } of markers) {
    // A test of a signal line together with a box means the line in that box.
    const areas = spots.filter((spot) => !spot.signal);
    const outlines = (areas.length > 0 ? areas : spots).map((spot) => outline(spot, values));
    const drawn = [...new Map(outlines.map((each) => [each.path, each])).values()];
    /** @type {Element[]} */
    const parts = drawn.map(({ path }) => makeShape("path", { d: path, class: kind }));
    shapes.append(...parts);
    const corner = drawn[0]?.corner;
    if (!corner) continue;
    const [x, y] = [clamp(corner[0], 0, WIDTH - 1), clamp(corner[1], 9, HEIGHT - 1)];
    const cell = String([Math.floor(x / 16), Math.floor(y / 10)]);
    if (!corners.has(cell)) {
      const side =
        x > 0.8 * WIDTH
          ? `right: 0`
          : `left: ${(100 * x) / WIDTH}%; max-width: ${100 - (100 * x) / WIDTH}%`;
      corners.set(cell, make("div", { style: `${side}; bottom: ${100 - (100 * y) / HEIGHT}%` }));
      layer.append(corners.get(cell));
    }
    const label = make("span", { class: `badge ${kind}` }, text);
    label.addEventListener("click", () => row.querySelector("a")?.focus());
    corners.get(cell).append(label);
    /** @param {boolean} isOn */
    const light = (isOn) => () => {
      layer.classList.toggle("picking", isOn);
      [...parts, label, row].forEach((part) => part.classList.toggle("picked", isOn));
    };
    for (const source of [row, label]) {
      for (const type of ["pointerenter", "focusin"]) source.addEventListener(type, light(true));
      for (const type of ["pointerleave", "focusout"]) source.addEventListener(type, light(false));
    }
  }
  return layer;
}
