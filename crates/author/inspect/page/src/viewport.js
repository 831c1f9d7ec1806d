// A window on a large sheet, which can be dragged and zoomed: the map, and the puzzle chart.

import { button, clamp, make } from "./dom.js";

const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.04, 2, 1.3];

export class Viewport {
  /**
   * @param {HTMLElement} sheet
   * @param {number[]} size The sheet's, at a zoom of 1.
   * @param {{zoom: number}} memory Keeps the zoom for the next visit.
   */
  constructor(sheet, [width, height], memory) {
    this.sheet = sheet;
    this.width = width;
    this.height = height;
    this.memory = memory;
    this.window = make("div", { class: "window scrolls", tabindex: -1 }, sheet);
    this.window.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomTo(memory.zoom * ZOOM_STEP ** clamp(-event.deltaY / 30, -1, 1), event);
    });
    this.window.addEventListener("pointerdown", (event) => this.pan(event));
    const zoomBy = (/** @type {number} */ factor) => () => this.zoomTo(memory.zoom * factor);
    const controls = [
      button("\u2212", zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out", "data-keys": "-" }),
      button("+", zoomBy(ZOOM_STEP), { "aria-label": "Zoom in", "data-keys": "+=" }),
      button("Fit", () => this.zoomTo(this.wholeZoom), { "data-keys": "0" }),
    ];
    const zoom = make("div", { class: "zoom" }, controls);
    this.element = make("div", { class: "viewport" }, this.window, zoom);
  }

  get wholeZoom() {
    const { clientWidth, clientHeight } = this.window;
    return Math.min((clientWidth - 1) / this.width, (clientHeight - 1) / this.height);
  }

  /**
   * Shows the whole sheet, as far as these zooms allow, or else comes back as it was left.
   * @param {number} least
   * @param {number} most
   */
  open(least, most) {
    this.zoomTo(this.memory.zoom || clamp(this.wholeZoom, least, most));
  }

  /** @param {number[]} point */
  centre(point) {
    const [x, y] = point.map((units) => units * this.memory.zoom);
    this.window.scrollTo(x - this.window.clientWidth / 2, y - this.window.clientHeight / 2);
  }

  /**
   * What is under the pointer, or else in the middle, stays there.
   * @param {number} wanted
   * @param {MouseEvent} [pointer]
   */
  zoomTo(wanted, pointer) {
    const frame = this.window.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.left + frame.width / 2;
    const y = pointer?.clientY ?? frame.top + frame.height / 2;
    const before = this.sheet.getBoundingClientRect();
    const zoom = (this.memory.zoom = clamp(wanted, LEAST_ZOOM, MOST_ZOOM));
    this.sheet.style.setProperty("--zoom", String(zoom));
    this.sheet.style.width = `${this.width * zoom}px`;
    this.sheet.style.height = `${this.height * zoom}px`;
    this.sheet.classList.toggle("tiny", zoom < 0.45);
    const after = this.sheet.getBoundingClientRect();
    const growth = after.width / (before.width || after.width);
    this.window.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  /**
   * A mouse drags the sheet as a finger does. Once it has, letting go is no click.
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
}

/**
 * What the lines and colours on a sheet mean.
 * @param {Record<string, string | false>} meanings By class.
 */
export function key(meanings) {
  const entries = Object.entries(meanings).filter(([, meaning]) => meaning);
  const marks = entries.map(([name, meaning]) => make("i", { class: name }, meaning));
  return make("span", { class: "key" }, marks);
}
