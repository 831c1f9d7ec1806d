// A picture's two screens, with a slider between them.

import { EGA, Ground, HEIGHT, WIDTH, valueName } from "./depth.js";
import { clamp, make, refill, surface } from "./dom.js";
import { game, views } from "./game.js";
import { spotLayer } from "./spots.js";
import { Walker, swatch } from "./walker.js";

/** These stay as they are from room to room. */
const preferences = { split: 100, showsHidden: false, showsSpots: true };

/**
 * @param {Scene} scene
 * @param {Setting} setting
 * @param {import("./spots.js").Marker[]} markers
 */
export function stage(scene, setting, markers = []) {
  const ground = new Ground(scene, setting);
  const horizon = `top: ${(100 * (setting.horizon + 1)) / HEIGHT}%`;
  const screen = make(
    "div",
    { class: "screen" },
    make("img", { src: scene.visual, alt: "The visual screen", draggable: "false" }),
    make(
      "div",
      { class: "priority", role: "img", "aria-label": "The priority screen" },
      priorityCanvas(ground),
      make("div", { class: "horizon", style: horizon }, make("span", {}, "horizon")),
    ),
  );
  const spots = spotLayer(markers, ground.values);
  screen.append(spots);
  const split = slider(screen);
  const view = views.get(setting.egoView ?? -1) ?? game.views[0];
  const walker = view ? addWalker(screen, ground, view) : undefined;
  const values = [...new Set(ground.values)].sort((low, high) => low - high);
  const legend = values.map((value) => make("li", {}, swatch(value), valueName(value)));
  return make(
    "div",
    { class: "stage" },
    make("div", { class: "framed" }, screen, ruler(setting)),
    split,
    probe(screen, ground),
    walker?.report,
    make(
      "div",
      { class: "controls" },
      spots.childElementCount > 1 && spotControl(spots),
      walker && spriteControls(walker),
    ),
    make("ul", { class: "legend", "aria-label": "Values on the priority screen" }, legend),
  );
}

/** @param {HTMLElement} spots */
function spotControl(spots) {
  const box = make("input", { type: "checkbox" });
  const show = () => (spots.hidden = !(preferences.showsSpots = box.checked));
  box.checked = preferences.showsSpots;
  box.addEventListener("change", show);
  show();
  return make("label", {}, box, "Where to stand");
}

/** @param {Ground} ground */
function priorityCanvas({ values }) {
  const context = surface(WIDTH, HEIGHT);
  const image = context.createImageData(WIDTH, HEIGHT);
  const colours = EGA.map((code) =>
    [...`${code.slice(1)}f`].map((digit) => 17 * parseInt(digit, 16)),
  );
  values.forEach((value, at) => image.data.set(colours[value], 4 * at));
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/**
 * The priority that each row gives a sprite.
 * @param {Setting} setting
 */
function ruler({ bandTops }) {
  const tops = [0, ...bandTops, HEIGHT];
  const bands = tops.slice(1).map((bottom, index) => {
    const [value, rows] = [4 + index, bottom - tops[index]];
    const ink = [4, 5, 6, 8, 9].includes(value) ? "#fff" : "#000";
    const style = `flex: ${rows}; background: ${EGA[value]}; color: ${ink}`;
    const title = `Rows ${tops[index]} to ${bottom - 1} give priority ${value}`;
    return rows > 0 && make("span", { style, title }, value);
  });
  return make("div", { class: "ruler", "aria-hidden": "true" }, bands);
}

/**
 * The pixel under the pointer, which may be outside the picture.
 * @param {HTMLElement} screen
 * @param {PointerEvent} event
 */
function pixelUnder(screen, event) {
  const { left, top, width, height } = screen.getBoundingClientRect();
  const [across, down] = [(event.clientX - left) / width, (event.clientY - top) / height];
  return [Math.floor(across * WIDTH), Math.floor(down * HEIGHT)];
}

/**
 * @param {HTMLElement} element
 * @param {(start: PointerEvent) => (event: PointerEvent) => void} begin Gives what each move does.
 */
function onDrag(element, begin) {
  element.addEventListener("pointerdown", (start) => {
    if (start.button !== 0) return;
    element.setPointerCapture(start.pointerId);
    element.onpointermove = begin(start);
  });
  element.addEventListener("lostpointercapture", () => (element.onpointermove = null));
}

/** @param {HTMLElement} screen */
function slider(screen) {
  const label = "How much of the visual screen shows";
  const input = make("input", { type: "range", min: 0, max: 100, "aria-label": label });
  const divider = make("div", { class: "divider" });
  /** @param {number} percent */
  const set = (percent) => {
    preferences.split = input.valueAsNumber = clamp(percent, 0, 100);
    screen.style.setProperty("--split", `${preferences.split}%`);
  };
  set(preferences.split);
  input.addEventListener("input", () => set(input.valueAsNumber));
  onDrag(divider, () => (event) => set((100 * pixelUnder(screen, event)[0]) / WIDTH));
  screen.append(divider);
  return make(
    "div",
    { class: "split" },
    input,
    make("span", {}, "\u2190 all priority"),
    make("span", {}, "all visual \u2192"),
  );
}

/**
 * @param {HTMLElement} screen
 * @param {Ground} ground
 */
function probe(screen, ground) {
  const line = make(
    "p",
    { class: "probe" },
    "Point at the picture to read it, or drag the sprite.",
  );
  /** @param {PointerEvent} event */
  const read = (event) => {
    const [column, row] = pixelUnder(screen, event);
    const [x, y] = [clamp(column, 0, WIDTH - 1), clamp(row, 0, HEIGHT - 1)];
    const value = ground.valueAt(x, y);
    refill(line, `Pointer at ${x},${y} is on `, swatch(value), `${valueName(value)}.`);
  };
  screen.addEventListener("pointermove", read);
  screen.addEventListener("pointerdown", read);
  return line;
}

/**
 * @param {HTMLElement} screen
 * @param {Ground} ground
 * @param {View} view
 */
function addWalker(screen, ground, view) {
  const walker = new Walker(ground);
  walker.showsHidden = preferences.showsHidden;
  walker.wear(view);
  screen.append(walker.layer.canvas, walker.handle);
  onDrag(walker.handle, (start) => {
    const [grabX, grabY] = pixelUnder(screen, start);
    const [offsetX, offsetY] = [walker.x - grabX, walker.y - grabY];
    return (event) => {
      const [x, y] = pixelUnder(screen, event);
      walker.moveTo(x + offsetX, y + offsetY);
    };
  });
  return walker;
}

/** @param {Walker} walker */
function spriteControls(walker) {
  const options = game.views.map(({ number }) => make("option", {}, number));
  const choice = make("select", {}, options);
  choice.value = String(walker.view?.number);
  choice.addEventListener("change", () => walker.wear(game.views[choice.selectedIndex]));
  const ghost = make("input", { type: "checkbox" });
  ghost.checked = preferences.showsHidden;
  ghost.addEventListener("change", () => {
    preferences.showsHidden = walker.showsHidden = ghost.checked;
    walker.draw();
  });
  const labels = [
    ["View", choice],
    [ghost, "Show what is hidden"],
  ];
  return labels.map((label) => make("label", {}, label));
}
