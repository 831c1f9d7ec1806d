// What a priority screen does to a sprite, by the engine's rules.

import { bytesOf } from "./game.js";

export const WIDTH = 160;
export const HEIGHT = 168;
export const EGA = "000 00a 0a0 0aa a00 a0a a50 aaa 555 55f 5f5 5ff f55 f5f ff5 fff"
  .split(" ")
  .map((digits) => `#${digits}`);
const CONTROLS = ["wall", "conditional wall", "signal", "water"];
const [WALL, CONDITIONAL_WALL, WATER] = [0, 1, 3];
export const SIGNAL = 2;
const TOP_PRIORITY = 15;

/** @param {number} value */
export function valueName(value) {
  const control = CONTROLS[value];
  return control ? `control ${value}: ${control}` : `priority ${value}`;
}

export class Ground {
  /**
   * @param {Scene} scene
   * @param {Setting} setting
   */
  constructor(scene, setting) {
    this.setting = setting;
    this.values = new Uint8Array(WIDTH * HEIGHT);
    const runs = bytesOf(scene.priority);
    for (let index = 0, start = 0; index < runs.length; index += 2) {
      this.values.fill(runs[index], start, (start += runs[index + 1]));
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  valueAt(x, y) {
    return this.values[y * WIDTH + x];
  }

  /**
   * Under a wall or a signal line, the depth is the first other value further down.
   * @param {number} x
   * @param {number} y
   */
  depthAt(x, y) {
    while (y < HEIGHT && this.valueAt(x, y) < WATER) y++;
    return y < HEIGHT ? this.valueAt(x, y) : 0;
  }

  /** @param {number} y */
  priorityOfRow(y) {
    return 4 + this.setting.bandTops.filter((top) => top <= y).length;
  }

  /**
   * Whether a baseline may lie here, and what it lies on.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @returns {[canStand: boolean, remark: string]}
   */
  footing(x, y, width) {
    if (y <= this.setting.horizon) return [false, "Cannot stand above the horizon"];
    if (this.priorityOfRow(y) === TOP_PRIORITY) return [true, "Can stand"];
    const under = this.values.subarray(y * WIDTH + x, y * WIDTH + x + width);
    if (under.includes(WALL)) return [false, "Cannot stand on a wall"];
    if (under.includes(CONDITIONAL_WALL)) return [false, "Cannot stand on a conditional wall"];
    if (under.includes(SIGNAL)) return [true, "Can stand, on a signal"];
    return [true, under.every((value) => value === WATER) ? "Can stand, in water" : "Can stand"];
  }
}
