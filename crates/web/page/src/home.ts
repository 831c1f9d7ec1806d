// The site's first page: the library, and the ways to add to it.

import { storageTrouble } from "./database";
import { box, button, chooseFiles, make, named, pngUrl, refill } from "./dom";
import { icon } from "./icons";
import { type PickedFiles, chosen, findGames } from "./intake";
import { type Card, FEATURED, type Library } from "./library";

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
  #report = make("div", { className: "report", role: "status" });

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
      this.#report,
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

  async take(picked: PickedFiles): Promise<void> {
    refill(this.#report);
    const added = [];
    for await (const found of findGames(picked)) {
      if (typeof found === "string") {
        this.say(found, true);
        continue;
      }
      const [damage] = found.problems();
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
          "Walk with the arrows or a click, and type what to do. " +
            "Stuck? Ask for a hint. Fell off a cliff? Rewind.",
        ),
        make("a", { className: "button primary", href, ariaLabel }, icon("play"), verb),
      ),
    );
  }

  #item(key: string, card: Card): HTMLElement {
    const remove = async () => {
      if (!confirm(`Remove ${card.title} from the library? Its saves are kept.`)) return;
      refill(this.#report);
      await this.#library.remove(key).then(
        () => this.say(`Removed ${card.title}.`),
        (error) => this.say(`${card.title} was not removed: ${storageTrouble(error)}.`, true),
      );
      await this.refresh();
    };
    const words = [make("strong", {}, card.title), make("small", {}, lastPlay(card))];
    return make(
      "li",
      {},
      make("a", { href: addressOf(key) }, cover(card), ...words),
      named(
        `Remove ${card.title}`,
        button("remove", () => void remove(), icon("close")),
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
      make("p", {}, "Drop a game’s zip or folder here"),
      box(
        "choosers",
        chooser("Choose a zip", { multiple: true }),
        chooser("Choose a folder", { webkitdirectory: true }),
      ),
    );
  }
}
