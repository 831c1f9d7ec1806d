import { read, readAll, storageTrouble, write } from "./database";
import { type Game, gameOf, ownFiles, using } from "./engine";
import type { Files, FoundGame } from "./jobs";

/** The key of the game that came with the page. */
export const FEATURED = "featured";

/** A row of the table `cards`. */
export interface Card {
  title: string;
  /** What the player has renamed it to. */
  name?: string;
  /** Such as `PC 2.917`. The first release stored none. */
  edition?: string;
  /** A PNG of the title screen. */
  cover: Uint8Array<ArrayBuffer>;
  /** In milliseconds since 1970. */
  added: number;
  played?: number;
}

function cardOf(files: Files): Card {
  const game = gameOf(files);
  const [title, edition] = [game.title(), game.edition()];
  return { title, edition, added: Date.now(), cover: game.intoCover().slice() };
}

export function nameOf(card: Card): string {
  return card.name ?? card.title;
}

/** The games in this browser. One that cannot be stored stays until the page closes. */
export class Library {
  #unstored = new Map<string, { card: Card; files: Files }>();
  #featured?: Card;

  /** The featured game, and then those last played or added first. */
  async cards(): Promise<[string, Card][]> {
    const cards = await readAll<Card>("cards").catch(() => new Map<string, Card>());
    for (const [key, { card }] of this.#unstored) cards.set(key, card);
    const files = this.#featured ? undefined : await ownFiles();
    this.#featured ??= files && cardOf(files);
    const played = cards.get(FEATURED)?.played;
    cards.delete(FEATURED);
    for (const [key, card] of cards) card.edition ??= await this.#findEdition(key, card);
    const time = (card: Card) => card.played ?? card.added;
    const others = [...cards].sort((one, other) => time(other[1]) - time(one[1]));
    return this.#featured ? [[FEATURED, { ...this.#featured, played }], ...others] : others;
  }

  /** Says why if the game could not be stored. */
  async add({ key, files }: FoundGame): Promise<{ title: string; trouble?: string }> {
    const { played, name } = (await this.#card(key)) ?? {};
    const card = { ...cardOf(files), played, name };
    try {
      await write(["cards", key, card], ["games", key, files]);
      this.#unstored.delete(key);
      return { title: nameOf(card) };
    } catch (error) {
      this.#unstored.set(key, { card, files });
      return { title: nameOf(card), trouble: storageTrouble(error) };
    }
  }

  /** With no name, it has its own title again. */
  async rename(key: string, card: Card, name: string): Promise<void> {
    const renamed = { ...card, name: name && name !== card.title ? name : undefined };
    const unstored = this.#unstored.get(key);
    if (unstored) unstored.card = renamed;
    else await write(["cards", key, renamed]);
  }

  /** Its saves stay, and are found again if it is added again. */
  async remove(key: string): Promise<void> {
    if (this.#unstored.delete(key)) return;
    await write(["cards", key, undefined], ["games", key, undefined]);
  }

  async open(key: string): Promise<{ game: Game; files: Files } | undefined> {
    const files = await this.#files(key);
    if (!files) return;
    const name = key === FEATURED ? undefined : (await this.#card(key))?.name;
    const game = gameOf(files);
    if (name) game.rename(name);
    return { game, files };
  }

  async #files(key: string): Promise<Files | undefined> {
    if (key === FEATURED) return ownFiles();
    return this.#unstored.get(key)?.files ?? read<Files>("games", key);
  }

  async #findEdition(key: string, card: Card): Promise<string | undefined> {
    const opened = await this.open(key).catch(() => undefined);
    const edition = opened && using(opened.game, (it) => it.edition());
    if (edition) await write(["cards", key, { ...card, edition }]).catch(() => {});
    return edition;
  }

  /** A failure is not reported here: that of the first save says more. */
  async notePlayed(key: string): Promise<void> {
    const card = key === FEATURED ? {} : await this.#card(key);
    if (card && !this.#unstored.has(key))
      await write(["cards", key, { ...card, played: Date.now() }]).catch(() => {});
  }

  async #card(key: string): Promise<Card | undefined> {
    return this.#unstored.get(key)?.card ?? read<Card>("cards", key).catch(() => undefined);
  }
}
