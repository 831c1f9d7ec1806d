// From the browser's keys to commands and to the PC's keys.

import type { Play } from "./view";

/** The browser's own ways to paste, which end in a `paste` event. */
const PASTES = ["ctrl+v", "ctrl+shift+v", "shift+insert"];
const WALKS = /^(up|down|left|right|home|end|pageup|pagedown)$/;

/** Such as `ctrl+shift+s`, `pageup` or `é`. */
export function nameOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, altKey, shiftKey } = event;
  const isCharacter = [...key].length === 1;
  // Some systems report AltGr as both Ctrl and Alt.
  if (isCharacter && ctrlKey === altKey) return key;
  let base = key === " " ? "space" : key.toLowerCase().replace(/^arrow/, "");
  if (code === "Numpad5" && !isCharacter) base = "keypad5";
  // By its place, so that chords work in any alphabet, and digits with Shift.
  if (isCharacter && !/^[a-z]$/.test(base)) {
    base = /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase() ?? base;
  }
  return `${ctrlKey ? "ctrl+" : ""}${altKey ? "alt+" : ""}${shiftKey ? "shift+" : ""}${base}`;
}

export class Keyboard {
  #play: Play;
  /** A key is let go as what it was pressed as, whatever the modifiers have done since. */
  #held = new Map<string, () => void>();

  constructor(play: Play) {
    this.#play = play;
  }

  press(event: KeyboardEvent): void {
    // A form that is filled in for the user sends one with no key.
    if (!event.key || event.metaKey || event.isComposing || event.defaultPrevented) return;
    const name = nameOf(event);
    if (!event.repeat && this.#play.learnChord(name)) return this.#hold(event, () => {});
    const isMapped = this.#play.isMapped(name);
    if (!isMapped && PASTES.includes(name)) return;
    const target = event.target as HTMLElement;
    const isBound = this.#play.isBound(name);
    const isOurs =
      (isMapped || isBound) && name.length === 1 && isField(target) && !target.closest("dialog");
    if (isForControl(name, target) && !isOurs) return;

    if (isBound) {
      this.#play.pressChord(name, event.code, event.repeat);
      return this.#hold(event, () => this.#play.releaseChord(event.code));
    }
    // Only typing repeats: an arrow would stop ego, and Enter dismiss the answer to a command.
    const types = name.length === 1 || name === "backspace";
    const repeats = types || (WALKS.test(name) && this.#play.arrowsRepeat());
    const key = name.replace(/^shift\+(?!f\d)/, "");
    if (event.repeat && !repeats && this.#held.has(event.code)) return event.preventDefault();
    if (!this.#play.key(key, true)) return;
    this.#held.set(event.code, () => this.#play.key(key, false));
    // The browser keeps its own Ctrl+L and the like, unless the game wants them.
    if (isMapped || !/^(ctrl|alt)\+/.test(name)) event.preventDefault();
  }

  #hold(event: KeyboardEvent, release: () => void): void {
    if (!event.repeat) this.#held.set(event.code, release);
    event.preventDefault();
  }

  release({ code }: KeyboardEvent): void {
    this.#held.get(code)?.();
    this.#held.delete(code);
  }

  releaseAll(): void {
    this.#held.forEach((release) => release());
    this.#held.clear();
  }
}

function isField(target: HTMLElement): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === "text";
}

/** Whether the element with the focus has its own use for a key. */
function isForControl(name: string, target: HTMLElement): boolean {
  // Tab is most games' key for the inventory, so this is the way out of the game.
  if (name === "shift+tab") return true;
  if (isField(target)) {
    const moves = /^(ctrl\+)?(shift\+)?(left|right|home|end)$/.test(name) && target.value !== "";
    const edits = /^(ctrl\+)?(backspace|delete)$|^ctrl\+[acxyz]$/.test(name);
    return name.length === 1 || name === "tab" || moves || edits;
  }
  if (target.matches("[type=range]")) return name === "tab" || WALKS.test(name);
  if (target.matches("button, input")) return ["tab", "enter", " "].includes(name);
  return name === "tab" && target.closest("dialog") !== null;
}
