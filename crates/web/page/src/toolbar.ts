import { make } from "./dom";
import { type Icon, icon } from "./icons";
import type { Play, View } from "./view";

/** The command, its icon and its label. A small screen leaves the spare ones to the menu. */
const TOOLS: [command: string, Icon, label: string, className?: string][] = [
  ["undo-command", "undo", "Undo"],
  ["rewind", "rewind", "Rewind"],
  ["pause", "pause", "Pause", "spare"],
  ["fast-forward", "forward", "Faster", "spare faster"],
  ["hints", "hints", "Hints"],
  ["map", "map", "Map"],
  ["xray", "xray", "X-ray", "spare"],
  ["saves", "saves", "Saves"],
  ["full-screen", "full", "Full screen", "spare"],
  ["menu", "more", "Menu"],
];
/** What each says of itself, and for how long a key or a screen reader, which cannot hold, holds it. */
const HELD: Record<string, { advice: string; pressMs: number }> = {
  rewind: { advice: ": hold it, or click for the timeline", pressMs: 0 },
  "fast-forward": { advice: ", while held", pressMs: 500 },
};

/** Buttons for the commands that the session offers. */
export class Toolbar {
  readonly element: HTMLElement;
  #play: Play;
  #tools: { command: string; label: string; element: HTMLElement }[] = [];

  constructor(play: Play, title: string) {
    this.#play = play;
    this.element = make(
      "nav",
      { className: "bar", ariaLabel: "Tools" },
      this.#tool("library", "back", "Library"),
      make("h1", {}, title),
      ...TOOLS.map((row) => this.#tool(...row)),
    );
  }

  show({ commands }: View): void {
    for (const { command, label, element } of this.#tools) {
      const key = commands.find(([name]) => name === command)?.[1];
      const title = `${label}${HELD[command]?.advice ?? ""}${key ? ` (${key})` : ""}`;
      element.toggleAttribute("hidden", key === undefined);
      if (element.title !== title) element.title = title;
    }
  }

  #tool(command: string, picture: Icon, label: string, className = ""): HTMLElement {
    const held = HELD[command];
    const element = make(
      "button",
      { className, ariaLabel: label },
      icon(picture),
      make("span", {}, label),
    );
    const [start, stop] = [() => this.#play.command(command), () => this.#play.letGo(command)];
    element.onclick = ({ detail }) => {
      if (!held || detail === 0) start();
      if (held && detail === 0) setTimeout(() => element.isConnected && stop(), held.pressMs);
    };
    if (held) {
      element.onpointerdown = ({ pointerId }) => {
        element.setPointerCapture(pointerId);
        start();
      };
      element.onlostpointercapture = stop;
    }
    this.#tools.push({ command, label, element });
    return element;
  }
}
