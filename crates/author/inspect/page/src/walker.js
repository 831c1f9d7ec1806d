// The sprite that can be dragged about a room.

import { EGA, HEIGHT, WIDTH } from "./depth.js";
import { clamp, make, refill, surface } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowRight: [1, 0],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowUp: [0, -1],
};
const GHOST_ALPHA = 70;

export class Walker {
  /** @param {import("./depth.js").Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.x = ground.setting.egoAt?.[0] ?? 76;
    this.y = ground.setting.egoAt?.[1] ?? 130;
    this.loop = 0;
    this.steps = 0;
    this.showsHidden = false;
    /** @type {View | undefined} */
    this.view = undefined;
    this.sheet = new Image();
    this.layer = surface(WIDTH, HEIGHT);
    this.report = make("p", { class: "report", role: "status" });
    this.handle = make("div", {
      class: "handle",
      tabindex: 0,
      role: "application",
      "aria-label": "Sprite. The arrow keys move it, and with Shift further.",
    });
    this.handle.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      const stride = event.shiftKey ? 8 : 1;
      this.moveTo(this.x + arrow[0] * stride, this.y + arrow[1] * stride);
    });
  }

  /** @param {View} view */
  wear(view) {
    this.view = view;
    this.loop = 0;
    this.sheet.onload = () => this.moveTo(this.x, this.y);
    this.sheet.src = view.sheet;
  }

  /** @returns {Cel} */
  get cel() {
    const cels = this.view?.loops[this.loop] ?? [];
    return cels[Math.floor(this.steps / 2) % cels.length] ?? [0, 0, 0, 0];
  }

  /**
   * It turns and walks as it goes, and stays inside the picture.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    const [across, down] = [x - this.x, y - this.y];
    const loops = this.view?.loops.length ?? 0;
    if (across !== 0 || down !== 0) this.steps++;
    if (loops >= 4 && Math.abs(down) > Math.abs(across)) this.loop = down > 0 ? 2 : 3;
    else if (loops >= 2 && across !== 0) this.loop = across > 0 ? 0 : 1;
    const [, , width, height] = this.cel;
    this.x = clamp(x, 0, WIDTH - width);
    this.y = clamp(y, Math.max(height - 1, 0), HEIGHT - 1);
    this.draw();
  }

  draw() {
    const [left, top, width, height] = this.cel;
    const row = this.y + 1 - height;
    const priority = this.ground.priorityOfRow(this.y);
    this.layer.clearRect(0, 0, WIDTH, HEIGHT);
    this.layer.drawImage(this.sheet, left, top, width, height, this.x, row, width, height);
    const hiders = this.hideBehindScenery(priority);
    const box = { left: this.x / WIDTH, width: width / WIDTH, top: row / HEIGHT };
    for (const [side, share] of Object.entries({ ...box, height: height / HEIGHT })) {
      this.handle.style.setProperty(side, `${100 * share}%`);
    }
    const [canStand, remark] = this.ground.footing(this.x, this.y, width);
    this.handle.classList.toggle("barred", !canStand);
    refill(
      this.report,
      `Sprite at ${this.x},${this.y} has `,
      [swatch(priority), `priority ${priority}. ${hiders}. `],
      make("span", { class: canStand ? "" : "barred" }, `${remark}.`),
    );
  }

  /**
   * Rubs out what is hidden, and says what hides it.
   * @param {number} priority
   */
  hideBehindScenery(priority) {
    const image = this.layer.getImageData(0, 0, WIDTH, HEIGHT);
    /** @type {Set<number>} */
    const hiders = new Set();
    let [all, hidden] = [0, 0];
    for (let at = 0; at < WIDTH * HEIGHT; at++) {
      if (image.data[4 * at + 3] < 128) continue;
      all++;
      const depth = this.ground.depthAt(at % WIDTH, Math.floor(at / WIDTH));
      if (depth <= priority) continue;
      hidden++;
      hiders.add(depth);
      image.data[4 * at + 3] = this.showsHidden ? GHOST_ALPHA : 0;
    }
    this.layer.putImageData(image, 0, 0);
    const which = [...hiders].sort((low, high) => low - high).join(", ");
    return hidden
      ? `Scenery of priority ${which} hides ${hidden} of ${all} pixels`
      : "In full view";
  }
}

/** @param {number} value */
export function swatch(value) {
  return make("span", { class: "swatch", style: `background: ${EGA[value]}` });
}
