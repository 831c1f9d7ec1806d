// Gamepads, and the buttons that stand in for one on a touch screen.

import { box, button, make } from "./dom";
import { icon } from "./icons";
import { type Play, tap } from "./view";

/** The standard gamepad's numbers. */
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
const DEAD_ZONE = 0.5;
/** A tap lasts at least this many frames, or a game at its usual speed would never see it. */
const SHORTEST_HOLD = 9;

/** Row by row: the label, the key, and the turn of the arrow in degrees. */
const WAYS = [
  ["Up and left", "home", -45],
  ["Up", "up", 0],
  ["Up and right", "pageup", 45],
  ["Left", "left", -90],
  null,
  ["Right", "right", 90],
  ["Down and left", "end", -135],
  ["Down", "down", 180],
  ["Down and right", "pagedown", 135],
] as const;

function leaning(x: number, y: number, least: number): number[] {
  const ways = [y < -least && UP, y > least && DOWN, x < -least && LEFT, x > least && RIGHT];
  return ways.filter((way) => way !== false);
}

function gamepadButtons(): number[] {
  try {
    return navigator.getGamepads().flatMap((pad) => {
      const pressed = pad?.buttons.flatMap((it, number) => (it.pressed ? [number] : [])) ?? [];
      return [...pressed, ...leaning(pad?.axes[0] ?? 0, pad?.axes[1] ?? 0, DEAD_ZONE)];
    });
  } catch {
    // Plain http:// has no gamepads, and a frame may be denied them.
    return [];
  }
}

export class Pad {
  readonly element: HTMLElement;
  #play: Play;
  #down = new Set<number>();
  #touched: number[] = [];
  #isTouching = false;
  #framesOwed = 0;

  constructor(play: Play) {
    this.#play = play;
    const cells = WAYS.map((way) => {
      if (!way) return box("hub");
      const [ariaLabel, key, turn] = way;
      const arrow = icon("up");
      arrow.style.rotate = `${turn}deg`;
      // A click with no pointer comes from a keyboard or a screen reader, which cannot hold.
      const onclick = (event: MouseEvent) => event.detail === 0 && tap(play, key);
      return make("button", { ariaLabel, onclick }, arrow);
    });
    const lift = () => (this.#isTouching = false);
    this.element = make("div", { className: "pad", role: "group", ariaLabel: "Walk" }, ...cells);
    this.element.onpointerdown = (event) => {
      this.#isTouching = true;
      this.#framesOwed = SHORTEST_HOLD;
      this.#touch(event);
    };
    this.element.onpointermove = (event) => this.#isTouching && this.#touch(event);
    this.element.onpointerup = this.element.onpointercancel = this.element.onpointerleave = lift;
  }

  /** Call it before each tick. Says whether a button went down. */
  poll(hearsGamepads: boolean): boolean {
    if (this.#framesOwed-- <= 0 && !this.#isTouching) this.#touched = [];
    const down = new Set([...this.#touched, ...(hearsGamepads ? gamepadButtons() : [])]);
    const pressed = [...down].filter((number) => !this.#down.has(number));
    this.#down.forEach((number) => down.has(number) || this.#play.pad(number, false));
    pressed.forEach((number) => this.#play.pad(number, true));
    this.#down = down;
    return pressed.length > 0;
  }

  /** A thumb may slide from one arrow to another. */
  #touch({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    this.#touched = leaning((clientX - left) / width - 0.5, (clientY - top) / height - 0.5, 1 / 6);
  }
}

/** The keys that most games ask for. `showMore` offers this game's own. */
export function touchKeys(play: Play, showMore: () => void, enter: () => void): HTMLElement {
  const key = (label: string, name: string) => button("", () => tap(play, name), label);
  return make(
    "div",
    { className: "keys", role: "group", ariaLabel: "Keys" },
    key("Esc", "untyped+escape"),
    key("Tab", "untyped+tab"),
    key("Space", "space"),
    button("", showMore, "Keys"),
    button("primary", enter, "Enter"),
  );
}
