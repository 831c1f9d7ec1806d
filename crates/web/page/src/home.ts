// The site's first page: the library, and the ways to add to it.

import { storageTrouble } from "./database";
import { box, button, chooseFiles, make, named, pngUrl, refill } from "./dom";
import { icon } from "./icons";
import { chosen } from "./intake";
import { type Card, FEATURED, type Library, nameOf } from "./library";
import type { PickedFiles } from "./picked";
import { TOUCH } from "./view";
import { findGames } from "./worker";

const DAY = 86_400_000;

export function addressOf(key: string): string {
  return `#play=${key}`;
}

function lastPlay({ played }: Card): string {
  if (!played) return "Not played yet";
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(played) - midnight(Date.now())) / DAY);
  return `Played ${new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day")}`;
}

function cover(card: Card): HTMLElement {
  return make("img", { className: "cover", alt: "", src: pngUrl(card.cover) });
}

export class Home {
  readonly element: HTMLElement;
  #library: Library;
  #featured = box("featured");
  #games = make("ul", { className: "games" });
  #report = make("div", { role: "status" });

  constructor(library: Library) {
    this.#library = library;
    this.element = box(
      "home",
      make(
        "header",
        {},
        make("h1", { ariaLabel: "Daventry" }, icon("wordmark")),
        make("p", {}, "Sierra’s AGI adventures, and all that fans have made since."),
      ),
      this.#featured,
      make("h2", {}, "Your games"),
      box(
        "report",
        this.#report,
        named(
          "Dismiss",
          button("", () => this.clear(), icon("close")),
        ),
      ),
      this.#games,
      make("footer", {}, "Games and saves stay in this browser. Nothing is uploaded."),
    );
  }

  async refresh(): Promise<void> {
    const cards = await this.#library.cards();
    const featured = cards.find(([key]) => key === FEATURED)?.[1];
    this.#featured.hidden = !featured;
    if (featured) this.#feature(featured);
    const others = cards.filter(([key]) => key !== FEATURED);
    refill(this.#games, ...others.map(([key, card]) => this.#item(key, card)), this.#adder());
  }

  say(text: string, isProblem = false): void {
    this.#report.append(make("p", { className: isProblem ? "problem" : "" }, text));
  }

  clear(): void {
    refill(this.#report);
  }

  async take(picked: PickedFiles): Promise<void> {
    this.clear();
    const added = [];
    for await (const found of findGames(picked)) {
      if (typeof found === "string") {
        this.say(found, true);
        continue;
      }
      const [damage] = found.problems;
      const { title, trouble } = await this.#library.add(found);
      if (damage) this.say(`${title} is damaged: ${damage}`, true);
      if (trouble) this.say(`${title} will be gone when this page closes: ${trouble}.`, true);
      added.push(title);
      await this.refresh();
    }
    if (added.length === 0) return;
    this.say(added.length === 1 ? `Added ${added[0]}.` : `Added ${added.length} games.`);
    this.#games.querySelector("a")?.focus();
    // Otherwise a browser may clear the library when the disk fills.
    void navigator.storage?.persist?.();
  }

  #feature(card: Card): void {
    const href = addressOf(FEATURED);
    const verb = card.played ? "Continue" : "Play";
    const ariaLabel = `${verb} ${card.title}`;
    refill(
      this.#featured,
      make("a", { href, tabIndex: -1, ariaHidden: "true" }, cover(card)),
      box(
        "pitch",
        make("p", { className: "eyebrow" }, "Comes with Daventry"),
        make("h2", {}, card.title),
        make(
          "p",
          {},
          (TOUCH.matches
            ? "Tap where to walk, and tap words to say what to do. "
            : "Walk with the arrows or a click, and type what to do. ") +
            "Stuck? Ask for a hint. Fell off a cliff? Rewind.",
        ),
        make("a", { className: "button primary", href, ariaLabel }, icon("play"), verb),
      ),
    );
  }

  /** Says how a change to a game went. */
  async #change(work: Promise<void>, done: string, undone: string): Promise<void> {
    this.clear();
    await work.then(
      () => this.say(done),
      (error) => this.say(`${undone}: ${storageTrouble(error)}.`, true),
    );
    await this.refresh();
  }

  #item(key: string, card: Card): HTMLElement {
    const name = nameOf(card);
    const remove = () => {
      if (!confirm(`Remove ${name} from the library? Its saves are kept.`)) return;
      void this.#change(this.#library.remove(key), `Removed ${name}.`, `${name} was not removed`);
    };
    const rename = () => {
      const typed = prompt(`With no name, it is ${card.title}.`, name)?.trim();
      if (typed === undefined) return;
      const done = `Renamed to ${typed || card.title}.`;
      void this.#change(this.#library.rename(key, card, typed), done, `${name} was not renamed`);
    };
    const details = [card.edition, lastPlay(card)].map((text) => make("small", {}, text));
    return make(
      "li",
      {},
      make(
        "a",
        { href: addressOf(key), title: name },
        cover(card),
        make("strong", {}, name),
        ...details,
      ),
      box(
        "edits",
        named(`Rename ${name}`, button("", rename, icon("pen"))),
        named(`Remove ${name}`, button("", remove, icon("close"))),
      ),
    );
  }

  #adder(): HTMLElement {
    const chooser = (label: string, properties: Partial<HTMLInputElement>) =>
      button("", () => chooseFiles(properties, (files) => void this.take(chosen(files))), label);
    return make(
      "li",
      { className: "adder" },
      icon("add"),
      make("p", {}, "Drop a game’s zip, folder or disk images here"),
      box(
        "choosers",
        chooser("Choose a zip or disks", { multiple: true }),
        chooser("Choose a folder", { webkitdirectory: true }),
      ),
    );
  }
}
