// Chips under the picture: words for the input line, the game's keys, or the items of its menus.

import { type Child, box, button, make, named, refill } from "./dom";
import { type GameButton, type Line, type Play, TOUCH, type View, tap } from "./view";

const OTHER_KEYS = [...Array.from({ length: 10 }, (_, index) => `F${index + 1}`), "Y", "N"];
/** A question may want a number, a name or a password, none of which is a word of the game's. */
const ANSWER_KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";

export class Chips {
  readonly element: HTMLElement;
  #list = make("div", { className: "chips", role: "toolbar", ariaLabel: "Words and keys" });
  #more = button("more", () => this.#expand(!this.#isExpanded));
  #play: Play;
  #replace: (line: string) => void;
  #fallback: HTMLElement;
  #view?: View;
  /** The words on the game's screen, which a phone shows at a size that can be read. */
  #caption = "";
  /** What the chips were made for. */
  #shown = "";
  #showsKeys = false;
  #isExpanded = false;

  /** `replace` sets the input line. The focus goes to `fallback` when the last chip has gone. */
  constructor(play: Play, replace: (line: string) => void, fallback: HTMLElement) {
    [this.#play, this.#replace, this.#fallback] = [play, replace, fallback];
    this.element = box("offers", this.#list, this.#more);
    // The arrows reach every chip without it.
    this.#more.tabIndex = -1;
    // Firefox makes a stop for Tab of anything that scrolls.
    this.#list.tabIndex = -1;
    this.#list.onkeydown = (event) => this.#steer(event);
    new ResizeObserver(() => this.#count()).observe(this.element);
  }

  toggleKeys(): void {
    this.#showsKeys = !this.#showsKeys;
    this.#offer();
    this.#expand(this.#showsKeys);
  }

  /** `hasNews` is whether the game has said anything, which may have brought new words. */
  show(view: View, hasNews: boolean): void {
    const before = this.#view;
    this.#view = view;
    this.#caption = TOUCH.matches && !view.line ? this.#play.caption() : "";
    const shown = JSON.stringify([view.line, view.room, view.buttons, this.#caption]);
    if (shown === this.#shown && !hasNews) return;
    this.#shown = shown;
    this.#offer();
    if (before?.line?.isCommand !== view.line?.isCommand && !this.#showsKeys) this.#expand(false);
  }

  #expand(isExpanded: boolean): void {
    this.#isExpanded = isExpanded;
    this.element.classList.toggle("expanded", isExpanded);
    this.#list.scrollTop = 0;
    if (!isExpanded && this.#showsKeys) this.toggleKeys();
    this.#count();
  }

  /** Says how many chips are out of sight. */
  #count(): void {
    const [list, more] = [this.#list, this.#more];
    more.hidden = !this.#isExpanded;
    if (list.scrollHeight > list.clientHeight + 2) more.hidden = false;
    const edge = list.getBoundingClientRect().bottom - list.scrollTop;
    const isCut = (chip: Element) => chip.getBoundingClientRect().bottom > edge + 2;
    const count = [...list.querySelectorAll("button")].filter(isCut).length;
    more.textContent = this.#isExpanded ? "Less" : count > 0 ? `+${count}` : "More";
    more.setAttribute("aria-expanded", String(this.#isExpanded));
    named(this.#isExpanded ? "Show less" : "Show more", more);
  }

  #gameButtons(...kinds: GameButton["kind"][]): Child[] {
    return (this.#view?.buttons ?? []).map(({ text, key, kind, isHighlighted }, index) => {
      // A touch screen always has a large Enter.
      if (!kinds.includes(kind) || (TOUCH.matches && text === "Enter" && kind === "story"))
        return null;
      const push = () => {
        this.#play.pushButton(index);
        if (this.#showsKeys) this.toggleKeys();
      };
      const chip = button(kind, push, text);
      if (key) chip.title = key;
      if (isHighlighted) chip.setAttribute("aria-current", "true");
      return chip;
    });
  }

  #keys(): Child[] {
    const press = (key: string) => {
      tap(this.#play, key.toLowerCase());
      this.toggleKeys();
    };
    const plain = OTHER_KEYS.map((key) => button("", () => press(key), key));
    return [...this.#gameButtons("story", "housekeeping"), ...plain];
  }

  #words({ text, unknown, correction, completions }: Line): Child[] {
    const chip = (label: string, line: string, className = "") =>
      button(className, () => this.#replace(`${line.trim()} `), label);
    const start = text.lastIndexOf(" ") + 1;
    const isMidWord = start < text.length;
    const endings = isMidWord ? completions.map((line) => chip(line.slice(start), line)) : [];
    const next = unknown.length > 0 ? [] : this.#play.nextWords();
    return [
      unknown.length > 0 &&
        endings.length === 0 &&
        make("span", { className: "unknown" }, `Unknown: ${unknown.join(", ")}`),
      ...endings,
      correction && chip(`${correction}?`, correction, "correction"),
      ...(endings.length > 0 ? [] : next.map((word) => chip(word, `${text.trim()} ${word}`))),
      ...(text ? [] : this.#gameButtons("story")),
    ];
  }

  #chips(): Child[] {
    const line = this.#view?.line;
    const caption =
      this.#caption && make("p", { className: "caption", ariaHidden: "true" }, this.#caption);
    if (this.#showsKeys) return this.#keys();
    if (line?.isCommand) return this.#words(line);
    if (line)
      return [...ANSWER_KEYS].map((key) => button("", () => this.#replace(line.text + key), key));
    const [titles, items] = [this.#gameButtons("title"), this.#gameButtons("item")];
    if (titles.some(Boolean)) return [box("titles", ...titles), ...items];
    return items.some(Boolean) ? items : [...this.#gameButtons("story"), caption];
  }

  /** The chips are one stop for Tab, and the arrows move among them. */
  #offer(): void {
    const hadFocus = this.#list.contains(document.activeElement);
    refill(this.#list, ...this.#chips());
    this.#list.scrollTop = 0;
    const [first, ...others] = this.#list.querySelectorAll("button");
    others.forEach((other) => (other.tabIndex = -1));
    if (hadFocus) (first ?? this.#fallback).focus();
    this.#count();
  }

  #steer(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const chips = [...this.#list.querySelectorAll("button")];
    chips[chips.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  }
}
